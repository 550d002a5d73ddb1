//! Breadth-first search through millions of positions, on all threads, with the result of one.
//!
//! A level is taken a block at a time, in three phases:
//!
//! ```text
//! parents, in pieces --tilt--> buckets by hash --look up, a shard a thread--> new children, in order
//! ```
//!
//! Each shard meets its keys in the order in which a single queue would have, so the same parent
//! wins each child, and the route is the first in dictionary order. The sizes of pieces, blocks and
//! shards are fixed, so the memory that is counted does not depend on the threads either.

use std::ops::Range;

use super::piece::{self, Bucket, Level, Piece, SHARDS};
use super::seen::{self, Seen};
use super::space::{Axes, OnSpace, Space, Step};
use super::tree;
use crate::cpu::Cpu;
use crate::marble::Route;
use crate::memory;
use crate::search::{GaveUp, Outcome, Progress, Search, parallel};

const PIECES_PER_BLOCK: usize = 16;

/// The search for the first shortest route whose last step is `goal`.
pub struct FindRoute<'a> {
    pub search: &'a Search<'a>,
    pub goal: Step,
    pub cpu: Cpu,
    /// The words of parents in a piece.
    pub piece_words: usize,
}

impl<'a> FindRoute<'a> {
    pub fn new(search: &'a Search<'a>, goal: Step) -> Self {
        Self { search, goal, cpu: Cpu::detect(), piece_words: 4096 }
    }
}

impl OnSpace for FindRoute<'_> {
    type Output = Result<Outcome<Route>, GaveUp>;

    fn run(self, space: &impl Space) -> Self::Output {
        let start = space.start();
        let mut seen: [Seen; SHARDS] = Default::default();
        let shard = &mut seen[seen::hash(&start) as usize % SHARDS];
        shard.grow(2, space.words());
        shard.insert(&start);
        Levels {
            space,
            piece_length: (self.piece_words / space.words()).max(1),
            task: self,
            seen,
            level: Level { keys: start, axes: vec![Axes::BOTH] },
            next: Level::default(),
            children: Vec::new(),
            pieces: Vec::new(),
            depth: 0,
            level_start: 0,
        }
        .search()
    }
}

struct Levels<'a, S> {
    space: &'a S,
    task: FindRoute<'a>,
    piece_length: usize,
    seen: [Seen; SHARDS],
    level: Level,
    next: Level,
    /// The record that [`tree`] reads, for every position that has been tilted.
    children: Vec<u8>,
    pieces: Vec<Piece>,
    depth: usize,
    /// The number of the level's first position.
    level_start: usize,
}

impl<S: Space> Levels<'_, S> {
    fn search(mut self) -> Result<Outcome<Route>, GaveUp> {
        while !self.level.axes.is_empty() {
            if !self.task.search.allows(self.depth + 1) {
                return Ok(Outcome::NoneWithinLimit);
            }
            self.task.search.report(self.progress())?;
            if let Some(route) = self.route_to_goal()? {
                return Ok(Outcome::Solved(route));
            }
            let width = self.level.axes.len();
            let block_length = self.piece_length * PIECES_PER_BLOCK;
            for first in (0..width).step_by(block_length) {
                if first > 0 {
                    self.task.search.report(self.progress())?;
                }
                self.advance(first..width.min(first + block_length))?;
            }
            std::mem::swap(&mut self.level, &mut self.next);
            self.next.keys.clear();
            self.next.axes.clear();
            (self.depth, self.level_start) = (self.depth + 1, self.level_start + width);
        }
        Ok(Outcome::Unsolvable)
    }

    /// Returns the route to a goal that one more tilt reaches. The last level is the widest.
    /// Looking for the goal first, which is quick, spares making it.
    fn route_to_goal(&self) -> Result<Option<Route>, GaveUp> {
        const POSITIONS_BETWEEN_CHECKS: usize = 1 << 16;
        let (mut scratch, mut last) = (self.space.scratch(), None);
        for (index, key) in self.level.keys.chunks_exact(self.space.words()).enumerate() {
            if index % POSITIONS_BETWEEN_CHECKS == POSITIONS_BETWEEN_CHECKS - 1 {
                self.task.search.check_cancelled(self.progress())?;
            }
            if !self.space.may_drop_all_red(key) {
                continue;
            }
            self.space.expand(key, self.level.axes[index], &mut scratch, |direction, step, _| {
                last = last.or((step == self.task.goal).then_some(direction));
            });
            if let Some(last) = last {
                return Ok(Some(tree::route(&self.children, self.level_start + index, last)));
            }
        }
        Ok(None)
    }

    fn advance(&mut self, block: Range<usize>) -> Result<(), GaveUp> {
        let (space, cpu, length) = (self.space, self.task.cpu, self.piece_length);
        let used = block.len().div_ceil(length);
        let threads = if used > 1 { self.task.search.threads } else { 1 };
        if self.pieces.len() < used {
            self.pieces.resize_with(used, Piece::default);
        }
        // Four children a parent is about twice the usual, which covers the buckets' spare room.
        let buckets = (block.len() * 4 * (8 * space.words() + 9)) as u64;
        let more = buckets.saturating_sub(self.pieces.iter().map(Piece::memory).sum());
        self.afford(more)?;
        // Each thread needs a scratch, which on a crowded board is megabytes.
        let scratches = (threads.min(used) - 1) as u64 * space.scratch_memory();
        let tilters =
            if scratches == 0 || self.afford(more + scratches).is_ok() { threads } else { 1 };

        let keys = self.level.keys[block.start * space.words()..block.end * space.words()]
            .chunks(length * space.words());
        let shares =
            self.pieces.iter_mut().zip(keys.zip(self.level.axes[block.clone()].chunks(length)));
        parallel::map(tilters, shares.collect(), |(piece, (keys, axes))| {
            cpu.run(
                #[inline(always)]
                || piece.expand(space, keys, axes),
            );
        });

        self.make_room_in_shards(used, threads)?;
        let mut shards: Vec<(&mut Seen, Vec<&mut Bucket>)> =
            self.seen.iter_mut().map(|seen| (seen, Vec::new())).collect();
        for piece in &mut self.pieces[..used] {
            for (shard, bucket) in
                shards.iter_mut().zip(&mut piece.buckets).filter(|(_, bucket)| !bucket.is_empty())
            {
                shard.1.push(bucket);
            }
        }
        parallel::map(threads, shards, |(seen, buckets)| {
            cpu.run(
                #[inline(always)]
                || {
                    for bucket in buckets {
                        piece::strike_out_seen(bucket, seen, space.words());
                    }
                },
            );
        });

        self.make_room_in_lists(
            block.len(),
            self.pieces[..used].iter().map(Piece::child_count).sum(),
        )?;
        let recorded = self.children.len();
        self.children.resize(recorded + block.len(), 0);
        for (piece, children) in
            self.pieces.iter().zip(self.children[recorded..].chunks_mut(length))
        {
            piece.collect(space.words(), &mut self.next, children);
        }
        Ok(())
    }

    /// Grows the shards that could overflow: to twice the need, or by less when memory is short.
    fn make_room_in_shards(&mut self, used: usize, threads: usize) -> Result<(), GaveUp> {
        let (space, cpu) = (self.space, self.task.cpu);
        let needs: [Option<usize>; SHARDS] = std::array::from_fn(|shard| {
            let entries: usize =
                self.pieces[..used].iter().map(|piece| piece.buckets[shard].len()).sum();
            self.seen[shard].slots_needed(entries / (space.words() + 1))
        });
        if needs.iter().all(Option::is_none) {
            return Ok(());
        }
        let old_tables =
            || self.seen.iter().zip(needs).filter_map(|(seen, need)| need.and(Some(seen.memory())));
        let (all_old, largest_old) = (old_tables().sum::<u64>(), old_tables().max().unwrap_or(0));
        let new_tables = |eighths: usize| {
            (needs.iter().flatten().map(|slots| slots * eighths / 8).sum::<usize>()
                * 8
                * space.words()) as u64
        };

        // A table is freed as soon as it has been copied, so one thread needs the least memory.
        let one_by_one = |eighths| self.afford(new_tables(eighths) - all_old + largest_old);
        let eighths =
            [16, 12, 10].into_iter().find(|&eighths| one_by_one(eighths).is_ok()).unwrap_or(9);
        one_by_one(eighths)?;
        let threads = if self.afford(new_tables(eighths)).is_ok() { threads } else { 1 };

        let growing = self
            .seen
            .iter_mut()
            .zip(needs)
            .filter_map(|(seen, need)| Some((seen, need? * eighths / 8)));
        parallel::map(threads, growing.collect(), |(seen, slots)| {
            cpu.run(
                #[inline(always)]
                || seen.grow(slots, space.words()),
            );
        });
        Ok(())
    }

    fn make_room_in_lists(&mut self, parents: usize, children: usize) -> Result<(), GaveUp> {
        let words = self.space.words();
        let bytes = growth(&self.children, parents)
            + growth(&self.next.axes, children)
            + 8 * growth(&self.next.keys, children * words);
        self.afford(bytes as u64)?;
        grow(&mut self.children, parents);
        grow(&mut self.next.axes, children);
        grow(&mut self.next.keys, children * words);
        Ok(())
    }

    fn afford(&self, more: u64) -> Result<(), GaveUp> {
        let progress = self.progress();
        self.task.search.afford(progress.memory + more, progress)
    }

    fn progress(&self) -> Progress {
        let lists = [&self.level, &self.next]
            .map(|level| 8 * level.keys.capacity() + level.axes.capacity());
        let memory = self.space.memory()
            + (lists[0] + lists[1] + self.children.capacity()) as u64
            + self.seen.iter().map(Seen::memory).sum::<u64>()
            + self.pieces.iter().map(Piece::memory).sum::<u64>();
        let positions = self.level_start + self.level.axes.len() + self.next.axes.len();
        Progress { depth: self.depth, positions: positions as u64, memory }
    }
}

/// The capacity that [`grow`] would allocate. Until the copy is done, the old one is held as well.
fn growth<T>(list: &Vec<T>, more: usize) -> usize {
    let needed = list.len() + more;
    if needed <= list.capacity() { 0 } else { needed + needed / 2 }
}

fn grow<T>(list: &mut Vec<T>, more: usize) {
    let capacity = growth(list, more);
    if capacity > 0 {
        list.reserve_exact(capacity - list.len());
        memory::will_grow_into(list.spare_capacity_mut());
    }
}
