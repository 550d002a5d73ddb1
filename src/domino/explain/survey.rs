//! A breadth-first search that keeps every tile's distance, and counts the shortest paths.

use num_bigint::BigUint;

use crate::cpu::Cpu;
use crate::domino::{Floor, Tile, links};
use crate::search::{GaveUp, Progress, Search};

/// The distance of a tile that no path reaches.
pub const UNREACHED: u32 = u32::MAX;

/// Set beside a tile's six links when some shortest path to the goal crosses it.
const ON_SHORTEST: u8 = 1 << 7;
const TILES_BETWEEN_REPORTS: u64 = 1 << 16;

/// All that a search learns about a floor.
#[derive(Clone, Debug)]
pub struct Survey {
    /// Each tile's steps from tile 1, or [`UNREACHED`].
    pub distances: Vec<u32>,
    /// How many tiles lie at each distance, over all that can be reached.
    pub levels: Vec<u32>,
    /// The path that [`Floor::solve`] gives.
    pub path: Vec<Tile>,
    pub shortest_routes: BigUint,
    offsets: [i32; 6],
    links: Vec<u8>,
}

/// Counts tiles and bytes against a search's limits.
struct Meter<'a> {
    search: &'a Search<'a>,
    progress: Progress,
    work: u64,
}

impl Meter<'_> {
    fn hold(&mut self, bytes: usize) -> Result<(), GaveUp> {
        self.progress.memory += bytes as u64;
        self.search.afford(self.progress.memory, self.progress)
    }

    /// Ends a level of `tiles` tiles, after which the next needs `bytes` for a while.
    fn level(&mut self, tiles: usize, bytes: usize) -> Result<(), GaveUp> {
        self.search.afford(self.progress.memory + bytes as u64, self.progress)?;
        self.work += tiles as u64;
        if self.work < TILES_BETWEEN_REPORTS {
            return Ok(());
        }
        self.work = 0;
        self.search.report(self.progress)
    }
}

impl Floor {
    /// Searches the whole floor, whatever the move limit, in about six bytes a tile.
    pub(crate) fn survey(&self, search: &Search) -> Result<Survey, GaveUp> {
        let count = self.dominoes().len();
        let mut meter = Meter { search, progress: Progress::default(), work: 0 };
        search.check_cancelled(meter.progress)?;
        meter.hold(6 * count)?;
        let mut survey = Survey {
            distances: vec![UNREACHED; count],
            levels: Vec::new(),
            path: Vec::new(),
            shortest_routes: BigUint::ZERO,
            offsets: links::offsets(self.size()),
            links: vec![0; count],
        };
        links::find(self, &mut survey.links, Cpu::detect());
        survey.spread(&mut meter)?;
        survey.walk_back(&mut meter)?;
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
        self.links[tile.index()] & ON_SHORTEST != 0
            && self.distances[tile.index()] as usize == steps
    }

    /// The tiles one step away, lowest first.
    pub(super) fn neighbours(&self, tile: Tile) -> impl Iterator<Item = Tile> + use<> {
        let links = self.links[tile.index()];
        let open =
            self.offsets.into_iter().enumerate().filter(move |(side, _)| links >> side & 1 == 1);
        open.map(move |(_, offset)| Tile(tile.0.wrapping_add_signed(offset)))
    }

    fn spread(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        let (mut level, mut next) = (vec![Tile::FIRST], Vec::new());
        self.distances[0] = 0;
        while !level.is_empty() {
            if self.levels.len() == self.levels.capacity() {
                let more = self.levels.len() / 4 + 16;
                meter.hold(4 * more)?;
                self.levels.reserve_exact(more);
            }
            meter.progress.depth = self.levels.len();
            meter.progress.positions += level.len() as u64;
            meter.level(level.len(), 4 * (level.capacity() + 12 * level.len()))?;
            self.levels.push(level.len() as u32);
            for tile in level.drain(..) {
                for neighbour in self.neighbours(tile) {
                    if self.distances[neighbour.index()] == UNREACHED {
                        self.distances[neighbour.index()] = self.levels.len() as u32;
                        next.push(neighbour);
                    }
                }
            }
            std::mem::swap(&mut level, &mut next);
        }
        Ok(())
    }

    /// Goes back from the goal level by level, so only two levels' counts are held at a time.
    fn walk_back(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        let goal = self.distances.iter().rposition(|&steps| steps != UNREACHED).unwrap_or(0);
        let steps = self.distances[goal];
        meter.hold(4 * (steps as usize + 1))?;
        self.path = vec![Tile::from_index(goal); steps as usize + 1];
        self.links[goal] |= ON_SHORTEST;

        let mut level = vec![(Tile::from_index(goal), BigUint::from(1u8))];
        let mut arrivals = Vec::new();
        for depth in (0..steps).rev() {
            let is_nearer = |tile: &Tile| self.distances[tile.index()] == depth;
            let nearer = self.neighbours(self.path[depth as usize + 1]).find(is_nearer);
            self.path[depth as usize] = nearer.unwrap_or(Tile::FIRST);

            arrivals.clear();
            for (index, (tile, _)) in level.iter().enumerate() {
                arrivals.extend(self.neighbours(*tile).filter(is_nearer).map(|to| (to, index)));
            }
            arrivals.sort_unstable();
            let longest = level.iter().map(|(_, ways)| ways.bits()).max().unwrap_or(0) as usize / 8;
            meter.progress.depth = depth as usize;
            meter.level(level.len(), (level.len() + arrivals.len()) * (longest + 64))?;
            let merged = arrivals.chunk_by(|a, b| a.0 == b.0).map(|arrivals| {
                self.links[arrivals[0].0.index()] |= ON_SHORTEST;
                (arrivals[0].0, arrivals.iter().map(|&(_, index)| &level[index].1).sum())
            });
            level = merged.collect();
        }
        self.shortest_routes = level.swap_remove(0).1;
        Ok(())
    }
}
