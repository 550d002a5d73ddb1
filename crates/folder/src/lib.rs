//! A problem that is kept as a folder: plain tests, a folder of testcase.ac, or a Kattis package.
//!
//! [`Package::read`] turns any of those layouts into one description. An [`Oracle`] runs its
//! programs, and [`FolderProblem::prepare`] checks them and gives the judge its `Problem`.
//! Where the answers come only from programs that were accepted elsewhere, [`AgainstProblem`] does.
//!
//! As in the judge, this opens no file and starts no process. It asks [`ProblemFiles`] and the
//! judge's context.

#![forbid(unsafe_code)]

// Each module imports only from those above it.
mod fault;
mod files;
mod program;

mod package;

mod constants;

mod layout;

mod against;
mod oracle;
mod problem;

pub use against::{AgainstProblem, Trial};
pub use fault::{Fault, FolderError};
pub use files::{MAX_FILE_BYTES, ProblemFiles, TESTLIB, name_words, plain_text, statement_text};
pub use layout::{PastedFile, SETTINGS_FILES, SuppliedFile, SuppliedParts};
pub use oracle::{Oracle, Preparation, Violation};
pub use package::{Package, Unscorable, digest};
pub use problem::FolderProblem;
pub use program::Role;
