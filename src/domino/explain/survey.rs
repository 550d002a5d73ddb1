//! Every tile's distance, and the number of shortest paths.

use num_bigint::BigUint;

use super::spread::{Links, Meter, Spread};
use crate::domino::{Floor, Tile};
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
    pub shortest_routes: BigUint,
    /// A tile is marked when some shortest path to the goal crosses it.
    links: Links,
}

impl Floor {
    /// Searches the whole floor, whatever the move limit, in about six bytes a tile.
    pub(crate) fn survey(&self, search: &Search) -> Result<Survey, GaveUp> {
        // Only the solver chooses the goal and breaks ties. It takes a fraction of the time below.
        let solved =
            self.solve(&search.max_moves(None))?.route().expect("a floor always has a path");
        let mut meter = Meter::new(search);
        meter.hold(size_of::<Tile>() * solved.tile_count())?;
        let path: Vec<Tile> = solved.tiles().collect();
        drop(solved);

        let Spread { distances, levels, links } = Spread::over(self, Tile::FIRST, &mut meter)?;
        let mut survey = Survey { distances, levels, path, shortest_routes: BigUint::ZERO, links };
        survey.count_paths(&mut meter)?;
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

    /// Goes back from the goal level by level, so only two levels' counts are held at a time.
    fn count_paths(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        let goal = self.goal();
        self.links.mark(goal);
        let (mut level, mut arrivals) = (vec![(goal, BigUint::from(1u8))], Vec::new());
        for depth in (0..self.distances[goal.index()]).rev() {
            let is_nearer = |tile: &Tile| self.distances[tile.index()] == depth;
            arrivals.clear();
            for (index, (tile, _)) in level.iter().enumerate() {
                arrivals.extend(self.neighbours(*tile).filter(is_nearer).map(|to| (to, index)));
            }
            arrivals.sort_unstable();
            let longest = level.iter().map(|(_, ways)| ways.bits()).max().unwrap_or(0) as usize / 8;
            meter.level(
                depth as usize,
                level.len(),
                (level.len() + arrivals.len()) * (longest + 64),
            )?;
            let merged = arrivals.chunk_by(|a, b| a.0 == b.0).map(|arrivals| {
                self.links.mark(arrivals[0].0);
                (arrivals[0].0, arrivals.iter().map(|&(_, index)| &level[index].1).sum())
            });
            level = merged.collect();
        }
        self.shortest_routes = level.swap_remove(0).1;
        Ok(())
    }
}
