//! Every tile's distance, and the number of shortest paths.

use num_bigint::BigUint;

use super::count::{Count, RoundedCount};
use super::spread::{Links, Meter, Spread};
use crate::domino::{Floor, Side, Tile};
use crate::search::{GaveUp, Search};

/// All that a search learns about a floor.
#[derive(Clone, Debug)]
pub struct Survey {
    /// Each tile's steps from tile 1, or [`super::UNREACHED`].
    pub distances: Vec<u32>,
    /// How many tiles lie at each distance, over all that can be reached.
    pub levels: Vec<u32>,
    /// The path that [`Floor::solve`] gives.
    pub path: Vec<Tile>,
    /// Past 38 digits only the leading ones are right, unless it is from [`Floor::exact_survey`].
    pub shortest_routes: BigUint,
    /// A tile is marked when some shortest path to the goal crosses it.
    links: Links,
}

impl Floor {
    /// Searches the whole floor, whatever the move limit, in about six bytes a tile.
    #[doc(hidden)]
    pub fn survey(&self, search: &Search) -> Result<Survey, GaveUp> {
        self.survey_counting::<RoundedCount>(search)
    }

    /// As [`Self::survey`], with every digit of the number of shortest paths.
    #[doc(hidden)]
    pub fn exact_survey(&self, search: &Search) -> Result<Survey, GaveUp> {
        self.survey_counting::<BigUint>(search)
    }

    fn survey_counting<C: Count>(&self, search: &Search) -> Result<Survey, GaveUp> {
        // Only the solver chooses the goal and breaks ties. It takes a fraction of the time below.
        let solved =
            self.solve(&search.max_moves(None))?.route().expect("a floor always has a path");
        let mut meter = Meter::new(search);
        meter.hold(size_of::<Tile>() * solved.tile_count())?;
        let path: Vec<Tile> = solved.tiles().collect();
        drop(solved);

        let Spread { distances, levels, links } = Spread::over(self, Tile::FIRST, &mut meter)?;
        let mut survey = Survey { distances, levels, path, shortest_routes: BigUint::ZERO, links };
        survey.count_paths::<C>(&mut meter)?;
        Ok(survey)
    }
}

impl Survey {
    pub fn goal(&self) -> Tile {
        self.path[self.path.len() - 1]
    }

    /// Whether the last tile is out of reach, so that the goal is the highest that is not.
    pub fn is_fallback(&self) -> bool {
        self.goal().index() + 1 != self.distances.len()
    }

    pub fn reachable(&self) -> usize {
        self.levels.iter().map(|&tiles| tiles as usize).sum()
    }

    /// Whether some shortest path to the goal enters `tile` after `steps` steps.
    pub(super) fn is_on_shortest(&self, tile: Tile, steps: usize) -> bool {
        self.links.is_marked(tile) && self.distances[tile.index()] as usize == steps
    }

    /// The tiles one step away, lowest first.
    pub(super) fn neighbours(&self, tile: Tile) -> impl Iterator<Item = Tile> + use<> {
        self.links.neighbours(tile)
    }

    /// The bytes that it holds.
    pub fn memory(&self) -> u64 {
        let numbers = self.distances.len() + self.levels.len() + self.path.len();
        (size_of::<u32>() * numbers + self.distances.len()) as u64
    }

    /// Counts the shortest paths and marks their tiles. It goes back from the goal level by level,
    /// so only two levels' counts are held at a time.
    /// Counts may be long, so they are added in place and their memory is used again.
    fn count_paths<C: Count>(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        /// While a tile is in the next level, its distance is this bit and its index there.
        const QUEUED: u32 = 1 << 31;

        let goal = self.goal();
        self.links.mark(goal);
        let (mut level, mut counts) = (vec![goal], vec![C::from(1)]);
        let (mut next, mut next_counts) = (Vec::new(), Vec::<C>::new());
        for depth in (0..self.distances[goal.index()]).rev() {
            let longest = counts.iter().map(C::heap_bytes).max().unwrap_or(0);
            let held = counts.len() + next_counts.len().max(Side::ALL.len() * level.len());
            meter.level(depth as usize, level.len(), held * (longest + 64))?;
            for (&tile, count) in level.iter().zip(&counts) {
                for to in self.links.neighbours(tile) {
                    let distance = &mut self.distances[to.index()];
                    if *distance == depth {
                        *distance = QUEUED | next.len() as u32;
                        match next_counts.get_mut(next.len()) {
                            Some(unused) => unused.clone_from(count),
                            None => next_counts.push(count.clone()),
                        }
                        next.push(to);
                    } else if *distance & QUEUED != 0 {
                        next_counts[(*distance & !QUEUED) as usize] += count;
                    }
                }
            }
            for &tile in &next {
                self.distances[tile.index()] = depth;
                self.links.mark(tile);
            }
            next_counts.truncate(next.len());
            level.clear();
            std::mem::swap(&mut level, &mut next);
            std::mem::swap(&mut counts, &mut next_counts);
        }
        self.shortest_routes = counts.swap_remove(0).into();
        Ok(())
    }
}
