//! The five judged problems.

pub mod answer;
pub mod check;
pub mod mistakes;
mod sketch;
pub mod suite;
pub mod validate;

use std::fmt;
use std::time::Duration;

use crate::marble::read::Pieces;
use crate::puzzle::{Expect, Puzzle};

/// A judged problem, named for what it asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// 13459: whether ten tilts or fewer win.
    WinsInTen,
    /// 13460: the fewest tilts, up to ten.
    FewestInTen,
    /// 15644: the fewest tilts, up to ten, and the tilts themselves.
    RouteInTen,
    /// 15653: the fewest tilts, with no limit.
    Fewest,
    /// 5213: a shortest path across a floor.
    Totem,
}

/// The puzzle that a problem is about. Match on it in full, so that a new one cannot pass for
/// either of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PuzzleKind {
    Marble,
    Domino,
}

impl PuzzleKind {
    pub fn of(puzzle: &Puzzle) -> Self {
        match puzzle {
            Puzzle::Board(_) => Self::Marble,
            Puzzle::Floor(_) => Self::Domino,
        }
    }

    /// The problems about this puzzle.
    pub fn problems(self) -> impl Iterator<Item = Problem> {
        Problem::ALL.into_iter().filter(move |problem| problem.kind() == self)
    }
}

impl Problem {
    #[doc(hidden)]
    pub const ALL: [Self; 5] =
        [Self::WinsInTen, Self::FewestInTen, Self::RouteInTen, Self::Fewest, Self::Totem];

    /// Its number on the online judge.
    pub const fn id(self) -> u32 {
        match self {
            Self::WinsInTen => 13459,
            Self::FewestInTen => 13460,
            Self::RouteInTen => 15644,
            Self::Fewest => 15653,
            Self::Totem => 5213,
        }
    }

    #[doc(hidden)]
    pub const fn kind(self) -> PuzzleKind {
        match self {
            Self::WinsInTen | Self::FewestInTen | Self::RouteInTen | Self::Fewest => {
                PuzzleKind::Marble
            }
            Self::Totem => PuzzleKind::Domino,
        }
    }

    /// The problem of that number, if it is one of these.
    pub fn from_id(id: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|problem| problem.id() == id)
    }

    #[doc(hidden)]
    pub const fn max_moves(self) -> Option<usize> {
        match self {
            Self::WinsInTen | Self::FewestInTen | Self::RouteInTen => Some(10),
            Self::Fewest | Self::Totem => None,
        }
    }

    /// Whether an answer lists a route or a path, so that several outputs can be right.
    #[doc(hidden)]
    pub const fn lists_steps(self) -> bool {
        match self {
            Self::RouteInTen | Self::Totem => true,
            Self::WinsInTen | Self::FewestInTen | Self::Fewest => false,
        }
    }

    /// The largest N of a judged floor.
    #[doc(hidden)]
    pub const MAX_FLOOR_SIZE: usize = 500;

    /// The time that a program may take, before any allowance for its language.
    #[doc(hidden)]
    pub const fn time_limit(self) -> Duration {
        match self.kind() {
            PuzzleKind::Marble => Duration::from_secs(2),
            PuzzleKind::Domino => Duration::from_secs(1),
        }
    }

    /// The bytes that a program may use, before any allowance for its language.
    #[doc(hidden)]
    pub const fn memory_limit(self) -> u64 {
        match self.kind() {
            PuzzleKind::Marble => 512 << 20,
            PuzzleKind::Domino => 256 << 20,
        }
    }

    /// The puzzles that the tolerant reader accepts for `problem`, or for no problem in particular.
    #[doc(hidden)]
    pub const fn expects(problem: Option<Self>) -> Expect {
        let Some(problem) = problem else { return Expect::Either };
        match problem.kind() {
            PuzzleKind::Marble => Expect::Board(Pieces::Judged),
            PuzzleKind::Domino => Expect::Floor,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id().fmt(formatter)
    }
}
