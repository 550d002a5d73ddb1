//! Why a floor has its answer: the search's levels, its shortest paths, and where another goes wrong.

mod count;
mod review;
mod spread;
mod survey;
#[cfg(test)]
mod tests;

pub use review::{BadStep, Review};
pub use spread::UNREACHED;
use spread::{Meter, Spread};
pub use survey::Survey;

use super::{Floor, Side, Tile};
use crate::search::{GaveUp, Search};

impl Floor {
    /// The side of `from` that `to` touches, whatever their pips.
    pub(crate) fn side_between(&self, from: Tile, to: Tile) -> Option<Side> {
        let touches = |&side: &Side| self.contact(from, side).is_some_and(|it| it.neighbour == to);
        Side::ALL.into_iter().find(touches)
    }

    /// The first step of a shortest path from `from` to `goal`, unless there is none to take.
    #[doc(hidden)]
    pub fn step_towards(
        &self,
        from: Tile,
        goal: Tile,
        search: &Search,
    ) -> Result<Option<(Side, Tile)>, GaveUp> {
        let distances = Spread::over(self, goal, &mut Meter::new(search))?.distances;
        let mut steps =
            Side::ALL.into_iter().filter_map(|side| Some((side, self.step(from, side)?)));
        Ok(steps.find(|(_, to)| distances[to.index()] < distances[from.index()]))
    }

    /// The row and column of each half that `route` crosses, from its first tile's left half to its
    /// last tile's right half. It jumps between tiles that do not touch, and skips unknown ones.
    pub(crate) fn halves_along<'a>(
        &'a self,
        route: &'a [Tile],
    ) -> impl Iterator<Item = (usize, usize)> + 'a {
        let known = route.iter().enumerate().filter(|(_, tile)| self.domino(**tile).is_some());
        known.flat_map(move |(index, &tile)| {
            let half_towards = |other: usize| {
                route.get(other).and_then(|&other| self.side_between(tile, other)).map(Side::half)
            };
            let entry = half_towards(index.wrapping_sub(1)).unwrap_or(0);
            let exit = half_towards(index + 1).unwrap_or(1);
            let (row, left) = self.place(tile);
            [(row, left + entry), (row, left + exit)]
                .into_iter()
                .take(1 + usize::from(entry != exit))
        })
    }

    /// The length that a search over halves would give `route`, if each of its tiles touches the next.
    #[doc(hidden)]
    pub fn length_in_halves(&self, route: &[Tile]) -> Option<usize> {
        self.domino(*route.first()?)?;
        let is_joined = route.windows(2).all(|pair| self.side_between(pair[0], pair[1]).is_some());
        is_joined.then(|| self.halves_along(route).count())
    }
}
