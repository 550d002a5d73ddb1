//! The format of a problem's input: a small language, and what can be done with it.
//!
//! A [`Format`] is parsed from text, or [`infer`]red from samples, a [`Statement`] and the source of
//! an accepted program. An [`InputModel`] generates and shrinks inputs by it, and knows which guesses
//! an input relies on. docs/formats.md describes the language.
//!
//! This is logic alone: it opens no file and runs no program.

#![forbid(unsafe_code)]

// Each module imports only from those above it.
mod language;

mod instance;
mod read;

mod check;

mod generate;
mod shrink;

mod statement;

mod infer;

mod model;

#[cfg(test)]
mod tests;

pub use check::Violation;
pub use generate::{Phase, Schedule};
pub use infer::{ProgramReads, infer};
pub use language::{Format, FormatError, Guess};
pub use model::{Assumption, InputModel};
pub use shrink::{Candidate, Candidates};
pub use statement::{Sample, Statement};
