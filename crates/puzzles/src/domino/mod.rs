//! The domino floor: walk from the first tile to the last, stepping only between equal halves.
//!
//! Tiles lie like bricks in N rows, and are numbered from 1, row by row. For N = 3:
//!
//! ```text
//! [ 1 ][ 2 ][ 3 ]
//!    [ 4 ][ 5 ]
//! [ 6 ][ 7 ][ 8 ]
//! ```
//!
//! When the last tile cannot be reached, the goal is the highest-numbered tile that can.
//!
//! ```
//! use tiltile::Search;
//! use tiltile::domino::Floor;
//!
//! let floor: Floor = "2\n1 2\n2 5\n6 2".parse()?;
//! let path = floor.solve(&Search::new())?.route().expect("there is no move limit");
//! assert_eq!(path.to_string(), "1 2 3");
//! floor.replay(path.tiles())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod explain;
mod floor;
#[doc(hidden)]
pub mod generate;
mod links;
#[doc(hidden)]
pub mod mistakes;
mod path;
#[doc(hidden)]
pub mod read;
mod rule;
mod solver;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod tiles;

pub use floor::{Domino, Floor, FloorError, Tile};
pub use path::Path;
pub use rule::{PathError, Side};
