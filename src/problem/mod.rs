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
use crate::puzzle::Expect;

/// A judged problem, named for what it asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

impl Problem {
    pub const ALL: [Self; 5] =
        [Self::WinsInTen, Self::FewestInTen, Self::RouteInTen, Self::Fewest, Self::Totem];

    pub const fn id(self) -> u32 {
        match self {
            Self::WinsInTen => 13459,
            Self::FewestInTen => 13460,
            Self::RouteInTen => 15644,
            Self::Fewest => 15653,
            Self::Totem => 5213,
        }
    }

    pub fn from_id(id: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|problem| problem.id() == id)
    }

    pub const fn max_moves(self) -> Option<usize> {
        match self {
            Self::WinsInTen | Self::FewestInTen | Self::RouteInTen => Some(10),
            Self::Fewest | Self::Totem => None,
        }
    }

    /// The largest N of a judged floor.
    pub const MAX_FLOOR_SIZE: usize = 500;

    /// The time that a program may take, before any allowance for its language.
    pub const fn time_limit(self) -> Duration {
        Duration::from_secs(if matches!(self, Self::Totem) { 1 } else { 2 })
    }

    /// The bytes that a program may use, before any allowance for its language.
    pub const fn memory_limit(self) -> u64 {
        (if matches!(self, Self::Totem) { 256 } else { 512 }) << 20
    }

    /// The puzzles that the tolerant reader accepts for `problem`, or for no problem in particular.
    pub const fn expects(problem: Option<Self>) -> Expect {
        match problem {
            None => Expect::Either,
            Some(Self::Totem) => Expect::Floor,
            Some(_) => Expect::Board(Pieces::Judged),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id().fmt(formatter)
    }
}
