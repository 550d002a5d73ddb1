//! Either kind of puzzle: recognising it, and reading a stream of them.

#[cfg(any(test, fuzzing))]
pub mod agreement;
mod prose;
mod reader;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

pub use prose::Skipped;
pub use reader::{Expect, Reader};

use crate::domino::Floor;
use crate::marble::Board;
use crate::marble::read::Pieces;
use crate::text::{Cause, InputError};

/// A puzzle of either kind.
///
/// Parsing takes text that holds exactly one puzzle, with the same tolerance as a [`Reader`].
///
/// ```
/// use tiltile::Puzzle;
///
/// assert!(matches!("1 3\nRBO".parse()?, Puzzle::Board(_)));
/// assert!(matches!("1\n6 6".parse()?, Puzzle::Floor(_)));
/// # Ok::<(), tiltile::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Puzzle {
    /// A marble board.
    Board(Board),
    /// A domino floor.
    Floor(Floor),
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(board) => board.fmt(formatter),
            Self::Floor(floor) => floor.fmt(formatter),
        }
    }
}

impl FromStr for Puzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Reader::new(text.as_bytes()).only(drop)
    }
}

impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match Reader::new(text.as_bytes()).expecting(Expect::Board(Pieces::Any)).only(drop)? {
            Puzzle::Board(board) => Ok(board),
            Puzzle::Floor(_) => Err(InputError::new(Cause::ExpectedBoard, None)),
        }
    }
}

impl FromStr for Floor {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match Reader::new(text.as_bytes()).expecting(Expect::Floor).only(drop)? {
            Puzzle::Floor(floor) => Ok(floor),
            Puzzle::Board(_) => Err(InputError::new(Cause::ExpectedFloor, None)),
        }
    }
}
