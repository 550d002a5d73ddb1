//! Why a board has its answer: the search's levels, the true reason when nothing wins, where another
//! route goes wrong, and hints.

mod obstacle;
mod review;
#[cfg(test)]
mod tests;

pub use obstacle::Obstacle;
pub use review::{BadTilt, End, Hint, Review};

use num_bigint::BigUint;

use super::route::Replay;
use super::{Board, Route, Status, Tilt};
use crate::search::{GaveUp, Outcome, Reason, Search};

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
    pub counts: Option<Counts>,
}

/// What a breadth-first search meets.
#[derive(Clone, Debug)]
pub struct Counts {
    /// How many open positions are first reached by each number of tilts, from 0.
    pub levels: Vec<u64>,
    pub shortest_routes: BigUint,
}

/// How the game stands after each tilt.
pub fn standings(tilts: &[Tilt]) -> impl Iterator<Item = Status> + '_ {
    tilts.iter().scan(Status::Open, |status, tilt| {
        *status = status.after(tilt);
        Some(*status)
    })
}

impl Board {
    /// Looks past the search's move limit too, since a longer route is the reason for a -1.
    pub(crate) fn explain(&self, search: &Search) -> Result<Explanation, GaveUp> {
        let unlimited = search.max_moves(None);
        let (outcome, reach) = match self.solve(&unlimited) {
            Err(GaveUp { reason: Reason::Memory { .. }, .. }) if search.max_moves.is_some() => {
                (self.solve(search)?, search)
            }
            outcome => (outcome?, &unlimited),
        };
        let census = match self.census(reach) {
            Err(GaveUp { reason: Reason::Memory { .. }, .. }) => None,
            census => Some(census?),
        };
        let limit = search.max_moves.unwrap_or(usize::MAX);
        let verdict = match outcome {
            Outcome::Solved(route) if route.len() <= limit => Conclusion::Solved(route),
            Outcome::Solved(route) => Conclusion::OverLimit { limit, route },
            Outcome::NoneWithinLimit => Conclusion::NoneWithinLimit { limit },
            Outcome::Unsolvable => Conclusion::Unsolvable(
                match census.as_ref().map(|census| census.red_drops_with_blue.clone()) {
                    Some(Some(route)) => Obstacle::RedDropsWithBlue(route),
                    Some(None) => obstacle::find(self, search)?,
                    None => obstacle::without_search(self),
                },
            ),
        };
        let shown = match &verdict {
            Conclusion::Unsolvable(obstacle) => obstacle.route(),
            verdict => verdict.shortest(),
        };
        let tilts =
            self.record(self.play(shown.map_or(&[], |route| route)).past_the_end(), search)?;
        let counts = census.map(|census| Counts {
            levels: census.levels,
            shortest_routes: census.shortest_routes,
        });
        Ok(Explanation { verdict, tilts, counts })
    }

    /// Keeps every tilt of `replay`, within the search's memory.
    fn record(&self, mut replay: Replay, search: &Search) -> Result<Vec<Tilt>, GaveUp> {
        let marble = size_of::<super::Roll>() + size_of::<super::Marble>();
        let tilt = size_of::<Tilt>() + marble * self.start().marbles().len();
        let mut tilts = Vec::new();
        while !replay.is_over() {
            search.afford((tilts.len() as u64 + 1) * tilt as u64, Default::default())?;
            tilts.extend(replay.next().map(|(tilt, _)| tilt));
        }
        Ok(tilts)
    }
}
