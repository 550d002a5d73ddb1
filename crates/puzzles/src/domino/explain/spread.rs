//! The plain breadth-first search of a floor, which keeps every tile's distance.

use crate::cpu::Cpu;
use crate::domino::{Floor, Tile, links};
use crate::memory;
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
    const SIDES: u8 = (1 << 6) - 1;
    /// The search tests this bit and not the distance, which lies in a table four times as large.
    const SEEN: u8 = 1 << 6;
    const MARK: u8 = 1 << 7;

    fn of(floor: &Floor) -> Self {
        let mut sides = vec![0; floor.dominoes().len()];
        memory::will_fill(&sides);
        links::find(floor, &mut sides, Cpu::detect());
        Self { offsets: links::offsets(floor.size()), sides }
    }

    /// The tiles one step away, lowest first.
    #[inline]
    pub fn neighbours(&self, tile: Tile) -> impl Iterator<Item = Tile> + use<> {
        let (offsets, mut open) = (self.offsets, self.sides[tile.index()] & Self::SIDES);
        std::iter::from_fn(move || {
            let offset = *offsets.get(open.trailing_zeros() as usize)?;
            open &= open - 1;
            Some(Tile(tile.0.wrapping_add_signed(offset)))
        })
    }

    /// Returns whether this is the search's first visit to `tile`.
    #[inline]
    fn visit(&mut self, tile: Tile) -> bool {
        let byte = &mut self.sides[tile.index()];
        let is_new = *byte & Self::SEEN == 0;
        *byte |= Self::SEEN;
        is_new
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
        let (mut links, mut levels) = (Links::of(floor), Vec::new());
        // A level crosses thousands of rows, and with small pages each would miss the address cache.
        let mut distances = Vec::with_capacity(floor.dominoes().len());
        memory::will_fill(distances.spare_capacity_mut());
        distances.resize(floor.dominoes().len(), UNREACHED);
        let (mut level, mut next) = (vec![start], Vec::new());
        links.visit(start);
        while !level.is_empty() {
            if levels.len() == levels.capacity() {
                let more = levels.len() / 4 + 16;
                meter.hold(4 * more)?;
                levels.reserve_exact(more);
            }
            meter.progress.positions += level.len() as u64;
            meter.level(levels.len(), level.len(), 4 * (level.capacity() + 12 * level.len()))?;
            for &tile in &level {
                distances[tile.index()] = levels.len() as u32;
                for neighbour in links.neighbours(tile) {
                    if links.visit(neighbour) {
                        next.push(neighbour);
                    }
                }
            }
            levels.push(level.len() as u32);
            level.clear();
            std::mem::swap(&mut level, &mut next);
        }
        Ok(Self { distances, levels, links })
    }
}
