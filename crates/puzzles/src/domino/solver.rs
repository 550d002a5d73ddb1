//! Breadth-first search over a floor in one byte a tile, with no parent links.
//!
//! Six bits of a tile's byte are its links. The other two are 0 until the tile is reached, and then
//! hold its distance modulo 3. Neighbours' distances differ by at most one, so that is enough to
//! tell which neighbours lie nearer the start, and to walk back from the goal.
//!
//! On a random floor, a branch for each link is mispredicted about once a tile. A wide level is
//! therefore advanced without branches, in two passes: list the unreached neighbours of all its
//! tiles, then keep the first mention of each. Corridors and regular floors are faster with branches.

use super::{Floor, Path, Side, links};
use crate::cpu::{self, Cpu};
use crate::search::{GaveUp, Outcome, Progress, Search};

const LINKS: u8 = 0b0011_1111;
const STAMP: u8 = !LINKS;
/// Stamps count up from this to `STAMP`, and start again.
const FIRST_STAMP: u8 = LINKS + 1;
const NARROW_LEVEL: usize = 4;
const TILES_BETWEEN_REPORTS: u64 = 1 << 20;
/// Neighbours are written eight at a time, whatever their number.
const LANES: usize = 8;

const fn stamp_after(stamp: u8) -> u8 {
    if stamp == STAMP { FIRST_STAMP } else { stamp + FIRST_STAMP }
}

impl Floor {
    /// Finds a shortest path from tile 1 to the last tile or, when that cannot be reached, to the
    /// highest-numbered tile that can. A floor is thus never [`Outcome::Unsolvable`].
    ///
    /// Of several shortest paths it gives the one that, read backwards from the goal, always steps
    /// to the lowest-numbered tile. Time is linear in the tiles. The memory counted against
    /// [`Search::max_memory`] is about two bytes a tile, one of them the floor's own.
    ///
    /// ```
    /// use tiltile::Search;
    /// use tiltile::domino::{Floor, Tile};
    ///
    /// // Nothing matches the last tile, so the goal is tile 2.
    /// let floor: Floor = "2\n1 2\n2 5\n6 6".parse()?;
    /// let path = floor.solve(&Search::new())?.route().expect("there is no move limit");
    /// assert_eq!(path.goal(), Tile(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, search: &Search) -> Result<Outcome<Path>, GaveUp> {
        self.solve_on(Cpu::detect(), search)
    }

    pub(super) fn solve_on(&self, cpu: Cpu, search: &Search) -> Result<Outcome<Path>, GaveUp> {
        let memory = Self::least_memory(self.size());
        search.check_cancelled(Progress::default())?;
        search.afford(memory, Progress::default())?;

        let mut flood = Flood::new(self, cpu);
        let progress = cpu.run(
            #[inline(always)]
            || flood.spread(search, memory),
        )?;
        search.afford(memory + progress.depth as u64, progress)?;
        let sides = flood.walk_back(progress.depth);
        if !search.allows(sides.len()) {
            return Ok(Outcome::NoneWithinLimit);
        }
        Ok(Outcome::Solved(Path::new(self.size(), sides)))
    }

    /// The bytes that a floor and its search take before the first step.
    #[doc(hidden)]
    pub const fn least_memory(size: usize) -> u64 {
        2 * Self::tiles_for(size) as u64
    }
}

struct Flood {
    size: usize,
    /// A byte a tile, between margins of `size` bytes that keep every neighbour in bounds.
    marks: Vec<u8>,
    /// For each set of sides, their offsets.
    offsets_of: [[u32; LANES]; 64],
}

impl Flood {
    fn new(floor: &Floor, cpu: Cpu) -> Self {
        let (size, count) = (floor.size(), floor.dominoes().len());
        let mut marks = vec![0; count + 2 * size];
        crate::memory::will_fill(&marks);
        links::find(floor, &mut marks[size..size + count], cpu);

        let offsets = links::offsets(size);
        let offsets_of = std::array::from_fn(|sides| {
            let mut chosen = (0..6).filter(|side| sides >> side & 1 == 1);
            std::array::from_fn(|_| chosen.next().map_or(0, |side| offsets[side] as u32))
        });
        Self { size, marks, offsets_of }
    }

    /// Whether nearly every tile of a sample has the links of the tile before it.
    fn is_regular(&self) -> bool {
        const SAMPLE: usize = 256;
        let tiles = &self.marks[self.size..self.marks.len() - self.size];
        let pairs = tiles.windows(2).step_by((tiles.len() / SAMPLE) | 1);
        pairs.filter(|pair| pair[0] != pair[1]).count() < SAMPLE / 16
    }

    /// Stamps tiles level by level, until the last one is reached or no new one is.
    #[inline(always)]
    fn spread(&mut self, search: &Search, memory: u64) -> Result<Progress, GaveUp> {
        let (first, last) = (self.size, self.marks.len() - self.size - 1);
        let widest_with_branches = if self.is_regular() { usize::MAX } else { NARROW_LEVEL };
        let (mut level, mut next, mut width) = (vec![first as u32], Vec::new(), 1);
        let mut progress = Progress { depth: 0, positions: 1, memory };
        let (mut report_at, mut stamp) = (TILES_BETWEEN_REPORTS, FIRST_STAMP);
        self.marks[first] |= stamp;

        while width > 0 && self.marks[last] & STAMP == 0 {
            let room = 6 * width + LANES;
            if next.len() < room {
                // Twice as much, so that a widening search seldom has to ask.
                progress.memory = memory + 4 * (level.len() + next.len() + 2 * room) as u64;
                search.afford(progress.memory, progress)?;
                next = vec![0; 2 * room];
            }
            if width == 1 {
                let steps = self.follow_corridor(&mut level[0], &mut stamp);
                progress.depth += steps;
                progress.positions += steps as u64;
            }
            stamp = stamp_after(stamp);
            width = if width <= widest_with_branches {
                self.advance_with_branches(&level[..width], &mut next, stamp)
            } else {
                self.advance_without_branches(&level[..width], &mut next, stamp)
            };
            std::mem::swap(&mut level, &mut next);

            progress.depth += 1;
            progress.positions += width as u64;
            if progress.positions >= report_at {
                report_at += TILES_BETWEEN_REPORTS;
                search.report(progress)?;
            }
        }
        Ok(progress)
    }

    /// Moves a level of one `tile` along a row for as long as it has no choice. Returns the steps.
    #[inline(always)]
    fn follow_corridor(&mut self, tile: &mut u32, stamp: &mut u8) -> usize {
        const ALONG_THE_ROW: u8 = 1 << Side::Left as u8 | 1 << Side::Right as u8;
        let (start, marks) = (*tile as usize, self.marks.as_mut_slice());
        let is_reached = |mark: u8| mark & STAMP != 0;
        let step = match (is_reached(marks[start - 1]), is_reached(marks[start + 1])) {
            (true, false) => 1,
            (false, true) => -1,
            _ => return 0,
        };
        let mut at = start;
        while marks[at] & LINKS == ALONG_THE_ROW && !is_reached(marks[at.wrapping_add_signed(step)])
        {
            (at, *stamp) = (at.wrapping_add_signed(step), stamp_after(*stamp));
            marks[at] |= *stamp;
        }
        *tile = at as u32;
        at.abs_diff(start)
    }

    #[inline(always)]
    fn advance_with_branches(&mut self, level: &[u32], next: &mut [u32], stamp: u8) -> usize {
        // Knowing the range of the size spares the loop most of its bounds checks.
        let (size, marks) = (self.size.clamp(1, Floor::MAX_SIZE), self.marks.as_mut_slice());
        let mut width = 0;
        for &tile in level {
            let above = tile as usize - size;
            let around = &mut marks[above..][..=2 * size];
            let links = around[size];
            let mut visit = |at: usize| {
                if around[at] & STAMP == 0 {
                    around[at] |= stamp;
                    next[width] = (above + at) as u32;
                    width += 1;
                }
            };
            let neighbours = [0, 1, size - 1, size + 1, 2 * size - 1, 2 * size];
            if links & LINKS == LINKS {
                neighbours.into_iter().rev().for_each(visit);
                continue;
            }
            for (side, at) in neighbours.into_iter().enumerate().rev() {
                if links >> side & 1 == 1 {
                    visit(at);
                }
            }
        }
        width
    }

    #[inline(always)]
    fn advance_without_branches(&mut self, level: &[u32], next: &mut [u32], stamp: u8) -> usize {
        let (size, marks) = (self.size.clamp(1, Floor::MAX_SIZE), self.marks.as_mut_slice());
        let mut listed = 0;
        for &tile in level {
            let around = &marks[tile as usize - size..][..=2 * size];
            let pair = |at: usize| u64::from(u16::from_le_bytes([around[at], around[at + 1]]));
            let (left, right) = (u64::from(around[size - 1]), u64::from(around[size + 1]));
            let neighbours = pair(0) | left << 16 | right << 24 | pair(2 * size - 1) << 32;
            let reached = cpu::top_bits(neighbours | neighbours << 1);
            let sides = around[size] & !reached & LINKS;
            let tiles = self.offsets_of[sides as usize].map(|offset| tile.wrapping_add(offset));
            next[listed..listed + LANES].copy_from_slice(&tiles);
            listed += sides.count_ones() as usize;
        }

        let mut width = 0;
        for index in 0..listed {
            let tile = next[index];
            let mark = &mut marks[tile as usize];
            next[width] = tile;
            width += usize::from(*mark & STAMP == 0);
            *mark |= stamp;
        }
        width
    }

    /// The sides that lead from the start to the highest tile reached, in at most `most` steps.
    fn walk_back(&self, most: usize) -> Vec<Side> {
        let offsets = links::offsets(self.size);
        let mut tile = self.marks.iter().rposition(|mark| mark & STAMP != 0).unwrap_or(self.size);
        let mut stamp = self.marks[tile] & STAMP;
        let mut sides = Vec::with_capacity(most);
        crate::memory::will_fill(sides.spare_capacity_mut());
        'walk: loop {
            stamp = if stamp == FIRST_STAMP { STAMP } else { stamp - FIRST_STAMP };
            for (side, offset) in Side::ALL.into_iter().zip(offsets) {
                let neighbour = tile.wrapping_add_signed(offset as isize);
                if self.marks[tile] >> side as u8 & 1 == 1 && self.marks[neighbour] & STAMP == stamp
                {
                    sides.push(side.opposite());
                    tile = neighbour;
                    continue 'walk;
                }
            }
            // Only the start has no neighbour that is nearer.
            sides.reverse();
            return sides;
        }
    }
}
