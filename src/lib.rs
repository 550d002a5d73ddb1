//! Exact, fast solvers for two shortest-path puzzles.
//!
//! - [`marble`]: tilt a board so that every red marble drops into a hole and no blue one does.
//! - [`domino`]: walk across a floor of dominoes, stepping only between equal halves.
//!
//! Text is checked once, when it becomes a [`marble::Board`] or a [`domino::Floor`]. After that a
//! puzzle can be played move by move, or solved under the limits of a [`Search`].
//!
//! ```
//! use tiltile::marble::Board;
//! use tiltile::{Outcome, Search};
//!
//! let board: Board = "
//!     R..
//!     .#.
//!     B#O
//! ".parse()?;
//! let Outcome::Solved(route) = board.solve(&Search::new())? else { panic!("it has a solution") };
//! assert_eq!(route.to_string(), "RD");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Reader`] takes any number of puzzles of either kind from a stream, as people paste them.
//! A [`Problem`] checks a program's output as the online judge would.
//! Errors are data, and [`Localize`] words them in English or Korean.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `threads` | yes | [`Search::threads`] takes effect |
//! | `cli` | yes | the `tiltile` program |
//! | `parsers` | yes | its lines and fixes; building them needs a C compiler |
//!
//! With `default-features = false` the library opens no file, reads no clock, starts no thread,
//! and builds for WebAssembly.

// Much of the crate serves only the program, and is checked for dead code when that is built.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module imports only from those above it.
mod cpu;
mod memory;

mod random;

mod text;

mod search;

pub mod domino;
pub mod marble;

mod puzzle;

mod problem;

mod source;

mod toolchain;

mod mutation;

mod judge;

#[cfg(feature = "cli")]
mod native;

mod messages;

mod draw;

#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod playground;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use messages::{Language, Localize};
pub use problem::Problem;
pub use problem::check::CheckError;
#[cfg(fuzzing)]
pub use puzzle::agreement::assert_readers_agree;
pub use puzzle::{Puzzle, Reader};
pub use search::{GaveUp, Outcome, Progress, Reason, Search};
pub use text::{Cause, InputError, Place};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;
