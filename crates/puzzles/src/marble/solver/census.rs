//! Counts the positions at each depth and the shortest routes, for explaining a search.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use num_bigint::BigUint;

use super::seen::{self, Seen};
use super::space::{self, Axes, OnSpace, Pruning, Space, Step};
use crate::marble::{Board, Route};
use crate::search::{GaveUp, Outcome, Progress, Search};

const PARENTS_BETWEEN_CHECKS: usize = 4096;

/// What a board's breadth-first search meets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    /// The open positions first reached at each depth from 0: before the winning depth, up to the
    /// move limit, or until none is left.
    pub levels: Vec<u64>,
    /// Zero unless the board is solved.
    pub shortest_routes: BigUint,
}

impl Board {
    /// Counts the positions and the shortest routes. `outcome` is what [`Board::solve`] gave for
    /// the same search.
    #[doc(hidden)]
    pub fn census(&self, outcome: &Outcome<Route>, search: &Search) -> Result<Census, GaveUp> {
        let shortest = outcome.as_ref().route();
        let deepest = shortest.map(|route| route.len() - 1).or(search.max_moves);
        let search = &search.holding(self.memory());
        search.afford(space::memory_to_build(self), Progress::default())?;
        let (levels, wins) = space::with_space(self, Pruning::None, Count { search, deepest })?;
        Ok(Census {
            levels,
            shortest_routes: if shortest.is_some() { wins } else { BigUint::ZERO },
        })
    }
}

/// Gives the sizes of the levels down to `deepest`, and the routes that win from the last of them.
struct Count<'a> {
    search: &'a Search<'a>,
    deepest: Option<usize>,
}

/// For each position of a level, the axes worth trying and the shortest routes that reach it.
type Level = HashMap<Box<[u64]>, (Axes, BigUint), BuildHasherDefault<KeyHasher>>;

impl OnSpace for Count<'_> {
    type Output = Result<(Vec<u64>, BigUint), GaveUp>;

    fn run(self, space: &impl Space) -> Self::Output {
        let (words, mut scratch) = (space.words(), space.scratch());
        let (mut seen, mut level) = (Seen::default(), Level::default());
        seen.grow(2, words);
        seen.insert(&space.start());
        level.insert(space.start().into(), (Axes::BOTH, BigUint::from(1u8)));
        let (mut levels, mut wins, mut positions) = (Vec::new(), BigUint::ZERO, 1);

        while !level.is_empty() {
            let depth = levels.len();
            levels.push(level.len() as u64);
            let is_last = self.deepest == Some(depth);
            let mut next = Level::default();
            let block = (PARENTS_BETWEEN_CHECKS / words).max(1);
            for (index, (key, (axes, routes))) in level.iter().enumerate() {
                if index % block == 0 {
                    let incoming = 4 * block.min(level.len() - index);
                    let slots = seen.slots_needed(incoming).map(|slots| 2 * slots);
                    // A map may be half empty, and holds its old table too while it grows.
                    let entry =
                        3 * size_of::<(Box<[u64]>, (Axes, BigUint))>() + 8 * words + 32 + depth / 8;
                    let maps = (level.len() + next.len() + incoming) * entry;
                    let memory = space.memory()
                        + seen.memory()
                        + (maps + slots.unwrap_or(0) * 8 * words) as u64;
                    let progress = Progress { depth, positions, memory };
                    self.search.afford(memory, progress)?;
                    self.search.report(progress)?;
                    if let Some(slots) = slots {
                        seen.grow(slots, words);
                    }
                }
                space.expand(key, *axes, &mut scratch, |direction, step, child| {
                    let axes = step.next_axes(direction);
                    if step == Step::Won {
                        wins += routes;
                    } else if axes == Axes::NONE || is_last {
                    } else if seen.insert(child) {
                        next.insert(child.into(), (axes, routes.clone()));
                        positions += 1;
                    } else if let Some((_, others)) = next.get_mut(child) {
                        *others += routes;
                    }
                });
            }
            level = next;
        }
        Ok((levels, wins))
    }
}

#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
            // Not the hash that orders `Seen`: inserting in that order would make it cluster.
            self.0 = seen::hash(&[!self.0, word]);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
