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
//! ```
//! use tiltile::marble::Board;
//! use tiltile::{Language, Localize};
//!
//! let error = "R.B".parse::<Board>().unwrap_err();
//! assert!(error.localize(Language::English).contains("no hole"));
//! assert!(error.localize(Language::Korean).contains("구멍"));
//! ```
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `threads` | yes | [`Search::threads`] takes effect |
//! | `cli` | yes | the `tiltile` program; building it needs a C compiler |
//!
//! With `default-features = false` the library opens no file, reads no clock, starts no thread,
//! and builds for WebAssembly.

#![warn(missing_docs)]

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod page;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use tiltile_i18n::{Language, Localize};
pub use tiltile_puzzles::problem::Problem;
pub use tiltile_puzzles::problem::check::CheckError;
#[cfg(fuzzing)]
pub use tiltile_puzzles::puzzle::agreement::assert_readers_agree;
pub use tiltile_puzzles::puzzle::{Puzzle, Reader};
pub use tiltile_puzzles::search::{GaveUp, Outcome, Progress, Reason, Search};
pub use tiltile_puzzles::text::{Cause, InputError, Place};
#[doc(inline)]
pub use tiltile_puzzles::{domino, marble};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;
