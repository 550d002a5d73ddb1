//! The plain breadth-first search of a floor, which keeps every tile's distance.

use crate::cpu::Cpu;
use crate::domino::{Floor, Tile, links};
use crate::search::{GaveUp, Progress, Search};

/// The distance of a tile that no path reaches.
pub const UNREACHED: u32 = u32::MAX;

/// The floor's own byte, its links, and its distance.
const BYTES_PER_TILE: usize = 6;
const TILES_BETWEEN_REPORTS: u64 = 1 << 16;

pub struct Spread {
    /// Each tile's steps from the start, or [`UNREACHED`].
    pub distances: Vec<u32>,
    /// How many tiles lie at each distance.
    pub levels: Vec<u32>,
    pub links: Links,
}

/// The open steps of every tile, and a mark for each in the same byte.
#[derive(Clone, Debug)]
pub struct Links {
    offsets: [i32; 6],
    sides: Vec<u8>,
}

impl Links {
    const MARK: u8 = 1 << 7;

    fn of(floor: &Floor) -> Self {
        let mut sides = vec![0; floor.dominoes().len()];
        links::find(floor, &mut sides, Cpu::detect());
        Self { offsets: links::offsets(floor.size()), sides }
    }

    /// The tiles one step away, lowest first.
    pub fn neighbours(&self, tile: Tile) -> impl Iterator<Item = Tile> + use<> {
        let sides = self.sides[tile.index()];
        let open =
            self.offsets.into_iter().enumerate().filter(move |(side, _)| sides >> side & 1 == 1);
        open.map(move |(_, offset)| Tile(tile.0.wrapping_add_signed(offset)))
    }

    pub fn mark(&mut self, tile: Tile) {
        self.sides[tile.index()] |= Self::MARK;
    }

    pub fn is_marked(&self, tile: Tile) -> bool {
        self.sides[tile.index()] & Self::MARK != 0
    }
}

/// Counts tiles and bytes against a search's limits.
pub struct Meter<'a> {
    search: &'a Search<'a>,
    progress: Progress,
    work: u64,
}

impl<'a> Meter<'a> {
    pub fn new(search: &'a Search<'a>) -> Self {
        Self { search, progress: Progress::default(), work: 0 }
    }

    pub fn hold(&mut self, bytes: usize) -> Result<(), GaveUp> {
        self.progress.memory += bytes as u64;
        self.search.afford(self.progress.memory, self.progress)
    }

    /// Ends the level at `depth`, of `tiles` tiles, after which the next needs `bytes` for a while.
    pub fn level(&mut self, depth: usize, tiles: usize, bytes: usize) -> Result<(), GaveUp> {
        self.progress.depth = depth;
        self.search.afford(self.progress.memory + bytes as u64, self.progress)?;
        self.work += tiles as u64;
        if self.work < TILES_BETWEEN_REPORTS {
            return Ok(());
        }
        self.work = 0;
        self.search.report(self.progress)
    }
}

impl Spread {
    pub fn over(floor: &Floor, start: Tile, meter: &mut Meter) -> Result<Self, GaveUp> {
        meter.hold(BYTES_PER_TILE * floor.dominoes().len())?;
        let (links, mut levels) = (Links::of(floor), Vec::new());
        let mut distances = vec![UNREACHED; floor.dominoes().len()];
        let (mut level, mut next) = (vec![start], Vec::new());
        distances[start.index()] = 0;
        while !level.is_empty() {
            if levels.len() == levels.capacity() {
                let more = levels.len() / 4 + 16;
                meter.hold(4 * more)?;
                levels.reserve_exact(more);
            }
            meter.progress.positions += level.len() as u64;
            meter.level(levels.len(), level.len(), 4 * (level.capacity() + 12 * level.len()))?;
            levels.push(level.len() as u32);
            for neighbour in level.drain(..).flat_map(|tile| links.neighbours(tile)) {
                if distances[neighbour.index()] == UNREACHED {
                    distances[neighbour.index()] = levels.len() as u32;
                    next.push(neighbour);
                }
            }
            std::mem::swap(&mut level, &mut next);
        }
        Ok(Self { distances, levels, links })
    }
}
