//! The wording of the library's errors, other than those of reading.

use std::{error, fmt};

use tiltile_i18n::{Language, Localize, byte_size, grouped, printable, say};

use crate::domino::tiles::NotATile;
use crate::domino::{Floor, FloorError, PathError};
use crate::marble::{Board, BoardError, Cell, RouteError};
use crate::problem::check::{CheckError, ErrorKind};
use crate::search::{GaveUp, Reason};
use crate::text::InputError;

macro_rules! errors_in_english {
    ($($error:ty),*) => {$(
        impl fmt::Display for $error {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(&self.localize(Language::English))
            }
        }

        impl error::Error for $error {}
    )*};
}
errors_in_english!(InputError, BoardError, RouteError, FloorError, PathError, GaveUp, CheckError);

impl Localize for NotATile {
    fn localize(&self, language: Language) -> String {
        say!(language, explain::not_a_tile, step = self.step, found = printable(&self.found))
    }
}

impl Localize for BoardError {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::TooLarge => say!(language, input::board_too_large, limit = Board::MAX_SIDE),
            Self::WrongSquareCount => say!(language, errors::wrong_square_count),
            Self::NoRed => say!(language, input::no_red),
            Self::NoHole => say!(language, input::no_hole),
            Self::MisplacedMarble(Cell { row, column }) => {
                say!(language, errors::misplaced_marble, row, column)
            }
        }
    }
}

impl Localize for CheckError {
    fn localize(&self, language: Language) -> String {
        match &self.0 {
            ErrorKind::Output(rejection) => rejection.localize(language),
            ErrorKind::Puzzle(problem) => say!(language, errors::other_puzzle, problem),
            ErrorKind::Search(gave_up) => gave_up.localize(language),
        }
    }
}

impl Localize for RouteError {
    fn localize(&self, language: Language) -> String {
        match *self {
            Self::NotADirection { step, found } => {
                say!(language, errors::not_a_direction, step, found = printable(&found.to_string()))
            }
            Self::AfterTheEnd { step } => say!(language, errors::after_the_end, step),
        }
    }
}

impl Localize for FloorError {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::SizeOutOfRange => {
                say!(language, errors::floor_size, limit = grouped(Floor::MAX_SIZE))
            }
            Self::WrongTileCount { expected, found } => {
                say!(language, errors::wrong_tile_count, expected, found)
            }
        }
    }
}

impl Localize for PathError {
    fn localize(&self, language: Language) -> String {
        match *self {
            Self::WrongStart => say!(language, errors::wrong_start),
            Self::NoSuchTile { tile, .. } => say!(language, errors::no_such_tile, tile),
            Self::NotTouching { from, to, .. } => say!(language, errors::not_touching, from, to),
            Self::PipsDiffer { from, to, pips: (from_pips, to_pips), .. } => {
                say!(language, errors::pips_differ, from, to, from_pips, to_pips)
            }
        }
    }
}

impl Localize for GaveUp {
    fn localize(&self, language: Language) -> String {
        let positions = grouped(self.progress.positions);
        match self.reason {
            Reason::Memory { limit } => {
                say!(language, errors::out_of_memory, limit = byte_size(limit), positions)
            }
            Reason::Cancelled => say!(language, errors::cancelled, positions),
        }
    }
}
