//! The marble board: tilt it so that every red marble drops into a hole and no blue one does.
//!
//! A tilt rolls all marbles at once, each until a wall, the board's edge or a stopped marble blocks
//! it. A marble that reaches a hole drops, and the hole stays open. A tilt that drops a blue marble
//! loses, even if it also drops the last red one.
//!
//! ```
//! use tiltile::Search;
//! use tiltile::marble::{Board, Status};
//!
//! let board: Board = "R..\n.#.\nB#O".parse()?;
//! let route = board.solve(&Search::new())?.route().expect("this board can be won");
//! assert_eq!(route.to_string(), "RD");
//! assert_eq!(board.replay(&route)?[1].status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
#[doc(hidden)]
pub mod design;
mod direction;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod generate;
#[doc(hidden)]
pub mod mistakes;
#[doc(hidden)]
pub mod plain_search;
#[doc(hidden)]
pub mod read;
mod route;
mod rule;
#[doc(hidden)]
pub mod solver;

#[doc(hidden)]
pub use board::Notation;
pub use board::{Board, BoardError, Cell, Color, Marble, Position, Square};
pub use direction::Direction;
pub use route::{Route, RouteError};
pub use rule::{Roll, Status, Stop, Tilt};
