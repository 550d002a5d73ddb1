//! Breadth-first search over a floor in one byte a tile, with no parent links.
//!
//! Six bits of a tile's byte are its links. The other two are 0 until the tile is reached, and then
//! hold its distance modulo 3. Neighbours' distances differ by at most one, so that is enough to
//! tell which neighbours lie nearer the start, and to walk back from the goal.
//!
//! On a random floor, a branch for each link is mispredicted about once a tile. A wide level is
//! therefore advanced without branches, in two passes: list the unreached neighbours of all its
//! tiles, then keep the first mention of each.

use super::{Floor, Path, Side, links};
use crate::cpu::{self, Cpu};
use crate::search::{GaveUp, Outcome, Progress, Search};

const LINKS: u8 = 0b0011_1111;
const STAMP: u8 = !LINKS;
/// Corridors are predictable, and faster with branches.
const NARROW_LEVEL: usize = 4;
const TILES_BETWEEN_REPORTS: u64 = 1 << 20;
/// Neighbours are written eight at a time, whatever their number.
const LANES: usize = 8;

/// The stamp of the tiles that are `depth` steps from the start.
const fn stamp(depth: usize) -> u8 {
    (depth % 3 + 1) as u8 * (LINKS + 1)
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
        let (goal, steps, progress) = cpu.run(
            #[inline(always)]
            || flood.spread(search, memory),
        )?;
        if !search.allows(steps) {
            return Ok(Outcome::NoneWithinLimit);
        }
        search.afford(memory + steps as u64, progress)?;
        Ok(Outcome::Solved(Path::new(self.size(), flood.walk_back(goal, steps))))
    }

    /// The bytes that a floor and its search take before the first step.
    pub(crate) const fn least_memory(size: usize) -> u64 {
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
        cpu::prefer_huge_pages(&marks);
        links::find(floor, &mut marks[size..size + count], cpu);

        let offsets = links::offsets(size);
        let offsets_of = std::array::from_fn(|sides| {
            let mut chosen = (0..6).filter(|side| sides >> side & 1 == 1);
            std::array::from_fn(|_| chosen.next().map_or(0, |side| offsets[side] as u32))
        });
        Self { size, marks, offsets_of }
    }

    /// Stamps tiles level by level. Returns the goal's place in `marks` and its distance.
    #[inline(always)]
    fn spread(&mut self, search: &Search, memory: u64) -> Result<(u32, usize, Progress), GaveUp> {
        let (first, last) = (self.size as u32, (self.marks.len() - self.size - 1) as u32);
        let (mut level, mut next) = (vec![first], Vec::new());
        let (mut width, mut goal, mut goal_depth) = (1, first, 0);
        let mut progress = Progress { depth: 0, positions: 1, memory };
        let mut report_at = TILES_BETWEEN_REPORTS;
        self.marks[first as usize] |= stamp(0);

        while width > 0 && goal != last {
            let room = 6 * width + LANES;
            if next.len() < room {
                // Half as much again, so that a widening search seldom has to ask.
                let room = room + room / 2;
                progress.memory = memory + 4 * (level.len() + next.len() + room) as u64;
                search.afford(progress.memory, progress)?;
                next = vec![0; room];
            }
            progress.depth += 1;
            width = if width <= NARROW_LEVEL {
                self.advance_narrow(&level[..width], &mut next, stamp(progress.depth))
            } else {
                self.advance_wide(&level[..width], &mut next, stamp(progress.depth))
            };
            std::mem::swap(&mut level, &mut next);

            let highest = level[..width].iter().fold(goal, |highest, &tile| highest.max(tile));
            if highest > goal {
                (goal, goal_depth) = (highest, progress.depth);
            }
            progress.positions += width as u64;
            if progress.positions >= report_at {
                report_at += TILES_BETWEEN_REPORTS;
                search.report(progress)?;
            }
        }
        Ok((goal, goal_depth, progress))
    }

    #[inline(always)]
    fn advance_narrow(&mut self, level: &[u32], next: &mut [u32], stamp: u8) -> usize {
        let mut width = 0;
        for &tile in level {
            let links = self.marks[tile as usize];
            for (side, offset) in links::offsets(self.size).into_iter().enumerate() {
                let neighbour = tile.wrapping_add_signed(offset);
                if links >> side & 1 == 1 && self.marks[neighbour as usize] & STAMP == 0 {
                    self.marks[neighbour as usize] |= stamp;
                    next[width] = neighbour;
                    width += 1;
                }
            }
        }
        width
    }

    #[inline(always)]
    fn advance_wide(&mut self, level: &[u32], next: &mut [u32], stamp: u8) -> usize {
        let (size, marks) = (self.size, self.marks.as_mut_slice());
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

    /// The sides that lead from the start to `goal`, which is `steps` away.
    fn walk_back(&self, goal: u32, steps: usize) -> Vec<Side> {
        let offsets = links::offsets(self.size);
        let mut sides = vec![Side::Right; steps];
        let mut tile = goal;
        for (depth, forward) in sides.iter_mut().enumerate().rev() {
            let links = self.marks[tile as usize];
            for (side, offset) in Side::ALL.into_iter().zip(offsets) {
                let neighbour = tile.wrapping_add_signed(offset);
                if links >> side as u8 & 1 == 1
                    && self.marks[neighbour as usize] & STAMP == stamp(depth)
                {
                    (tile, *forward) = (neighbour, side.opposite());
                    break;
                }
            }
        }
        sides
    }
}
