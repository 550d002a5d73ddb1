//! Chooses the search that suits a board.

mod bitboard;
mod census;
mod graph;
mod levels;
mod lists;
mod piece;
mod seen;
mod small;
mod space;
mod stretches;
#[cfg(test)]
mod tests;
mod tree;
mod window;

pub use census::Census;
pub use graph::{Graph, Start};
use levels::FindRoute;
pub use small::{SmallBoard, SmallSolver};
use space::{Pruning, Step};
use window::Window;

use super::{Board, Direction, Route};
use crate::search::{GaveUp, Outcome, Progress, Search};

impl Board {
    /// Finds a shortest route that drops every red marble and no blue one.
    ///
    /// Of several shortest routes it gives the first in dictionary order, with the letters ranked
    /// `L`, `R`, `U`, `D`. Time and memory follow the number of positions reached.
    ///
    /// ```
    /// use tiltile::marble::Board;
    /// use tiltile::{Outcome, Search};
    ///
    /// let board: Board = "R..\n.#.\nB#O".parse()?;
    /// assert_eq!(board.solve(&Search::new())?, Outcome::Solved("RD".parse()?));
    ///
    /// let blue_follows: Board = "BR.O".parse()?;
    /// assert_eq!(blue_follows.solve(&Search::new())?, Outcome::Unsolvable);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, search: &Search) -> Result<Outcome<Route>, GaveUp> {
        search.check_cancelled(Progress::default())?;
        if let Some(small) = SmallBoard::of(self) {
            return Ok(within_limit(SmallSolver::default().solve(small), search)
                .map(|route| route.to_vec().into()));
        }
        self.find_route(search, Step::Won)
    }

    /// The first tilt of the route that [`Board::solve`] gives, or `None` if it gives none.
    pub fn hint(&self, search: &Search) -> Result<Option<Direction>, GaveUp> {
        Ok(self.solve(search)?.route().and_then(|route| route.first().copied()))
    }

    /// The first shortest route whose last tilt drops the last red marble, and a blue one with it.
    pub(crate) fn route_dropping_blue_too(&self, search: &Search) -> Result<Option<Route>, GaveUp> {
        Ok(self.find_route(search, Step::WonButForBlue)?.route())
    }

    fn find_route(&self, search: &Search, goal: Step) -> Result<Outcome<Route>, GaveUp> {
        let search = &search.holding(self.memory());
        search.afford(space::memory_to_build(self), Progress::default())?;
        space::with_space(self, Pruning::Stranded, FindRoute::new(search, goal))
    }
}

/// The outcome under `search`'s move limit, given the shortest route under none.
#[inline(always)]
pub fn within_limit<'a>(
    route: Option<&'a [Direction]>,
    search: &Search,
) -> Outcome<&'a [Direction]> {
    match route {
        None => Outcome::Unsolvable,
        Some(route) if search.allows(route.len()) => Outcome::Solved(route),
        Some(_) => Outcome::NoneWithinLimit,
    }
}
