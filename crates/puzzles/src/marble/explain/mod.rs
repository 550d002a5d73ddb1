//! Why a board has its answer: the search's levels, the true reason when nothing wins, where another
//! route goes wrong, and hints.

mod obstacle;
mod review;
#[cfg(test)]
mod tests;

pub use obstacle::Obstacle;
pub use review::{BadTilt, End, Hint, Review};

use super::route::Replay;
use super::solver::Census;
use super::{Board, Marble, Roll, Route, Status, Tilt};
use crate::search::{GaveUp, Outcome, Progress, Reason, Search};

/// A board's answer, with its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Solved(Route),
    /// The shortest route is longer than the limit.
    OverLimit {
        limit: usize,
        route: Route,
    },
    /// Nothing wins within the limit, and looking further would take too much memory.
    NoneWithinLimit {
        limit: usize,
    },
    Unsolvable(Obstacle),
}

impl Conclusion {
    /// A shortest winning route, even if it is over the limit.
    pub fn shortest(&self) -> Option<&Route> {
        match self {
            Self::Solved(route) | Self::OverLimit { route, .. } => Some(route),
            Self::NoneWithinLimit { .. } | Self::Unsolvable(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Explanation {
    pub verdict: Conclusion,
    /// The tilts that show the verdict: a shortest route, or the nearest thing to a win.
    pub tilts: Vec<Tilt>,
    /// `None` if the answer fitted in the memory limit, but counting did not.
    pub counts: Option<Census>,
}

impl Explanation {
    /// The bytes that it holds.
    pub fn memory(&self) -> u64 {
        let reach = match &self.verdict {
            Conclusion::Unsolvable(Obstacle::RedNeverDrops { reach }) => size_of_val(&reach[..]),
            _ => 0,
        };
        reach as u64 + memory_of(&self.tilts)
    }
}

fn memory_of(tilts: &[Tilt]) -> u64 {
    tilts.iter().map(|tilt| tilt_memory(tilt.rolls.len())).sum()
}

/// The bytes of a tilt in which so many marbles take part.
fn tilt_memory(marbles: usize) -> u64 {
    const BOOKKEEPING: usize = 32;
    (size_of::<Tilt>() + BOOKKEEPING + marbles * (size_of::<Roll>() + size_of::<Marble>())) as u64
}

/// How the game stands after each tilt.
pub fn statuses(tilts: &[Tilt]) -> impl Iterator<Item = Status> + '_ {
    tilts.iter().scan(Status::Open, |status, tilt| {
        *status = status.after(tilt);
        Some(*status)
    })
}

impl Board {
    /// Looks past the search's move limit too, since a longer route is the reason for a -1.
    #[doc(hidden)]
    pub fn explain(&self, search: &Search) -> Result<Explanation, GaveUp> {
        let unlimited = search.max_moves(None);
        let (outcome, reach) = match self.solve(&unlimited) {
            Err(GaveUp { reason: Reason::Memory { .. }, .. }) if search.max_moves.is_some() => {
                (self.solve(search)?, search)
            }
            outcome => (outcome?, &unlimited),
        };
        let counts = match self.census(&outcome, reach) {
            Err(GaveUp { reason: Reason::Memory { .. }, .. }) => None,
            census => Some(census?),
        };
        let limit = search.max_moves.unwrap_or(usize::MAX);
        let verdict = match outcome {
            Outcome::Solved(route) if route.len() <= limit => Conclusion::Solved(route),
            Outcome::Solved(route) => Conclusion::OverLimit { limit, route },
            Outcome::NoneWithinLimit => Conclusion::NoneWithinLimit { limit },
            Outcome::Unsolvable => Conclusion::Unsolvable(obstacle::find(self, reach)?),
        };
        let shown = match &verdict {
            Conclusion::Unsolvable(obstacle) => obstacle.route(),
            verdict => verdict.shortest(),
        };
        let tilts =
            self.record(self.play(shown.map_or(&[], |route| route)).past_the_end(), search)?;
        Ok(Explanation { verdict, tilts, counts })
    }

    /// Keeps every tilt of `replay`, within the search's memory.
    fn record(&self, mut replay: Replay, search: &Search) -> Result<Vec<Tilt>, GaveUp> {
        let (marbles, position) = (self.start().marbles().len(), self.start().memory());
        // The rule sorts a copy of the position, and after the first tilt the replay has one too.
        let (mut tilts, mut held) = (Vec::new(), self.memory() + position);
        while !replay.is_over() {
            held += tilt_memory(marbles) + if tilts.len() == 1 { position } else { 0 };
            search.afford(held, Progress::default())?;
            tilts.extend(replay.next().map(|(tilt, _)| tilt));
        }
        Ok(tilts)
    }
}
