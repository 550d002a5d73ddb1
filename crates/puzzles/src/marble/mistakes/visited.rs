//! A visited set as programs write it.

use super::grid::{Grid, Marbles};

/// What must be new for a position to count as new.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Position,
    RedCell,
    /// Each marble has a set of its own, and one new cell is enough.
    EitherCell,
    /// Each marble has a set of its own, and both cells must be new.
    BothCells,
    /// There is no visited set.
    Nothing,
}

/// When a position is marked. It is always tested on arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marking {
    /// On arrival, and the start at once.
    OnArrival,
    /// On arrival, with the start forgotten.
    OnArrivalButNotStart,
    /// Until then it can enter the queue again.
    WhenTaken,
}

pub struct Visited<'a> {
    key: Key,
    grid: &'a Grid,
    marks: Vec<u64>,
}

impl<'a> Visited<'a> {
    pub fn new(grid: &'a Grid, key: Key) -> Self {
        let marks = match key {
            Key::Position => grid.spots() * grid.spots(),
            Key::RedCell | Key::EitherCell | Key::BothCells => 2 * grid.spots(),
            Key::Nothing => 0,
        };
        Self { key, grid, marks: vec![0; marks.div_ceil(64)] }
    }

    pub fn is_new(&self, marbles: Marbles) -> bool {
        let Some([first, second]) = self.slots(marbles) else { return true };
        let is_clear = |slot: usize| self.marks[slot / 64] >> (slot % 64) & 1 == 0;
        match self.key == Key::BothCells {
            true => is_clear(first) && is_clear(second),
            false => is_clear(first) || is_clear(second),
        }
    }

    pub fn mark(&mut self, marbles: Marbles) {
        if let Some([first, second]) = self.slots(marbles) {
            self.marks[first / 64] |= 1 << (first % 64);
            self.marks[second / 64] |= 1 << (second % 64);
        }
    }

    fn slots(&self, marbles @ Marbles { red, blue }: Marbles) -> Option<[usize; 2]> {
        match self.key {
            Key::Position => Some([self.grid.number(marbles); 2]),
            Key::RedCell => Some([red; 2]),
            Key::EitherCell | Key::BothCells => Some([red, self.grid.spots() + blue.unwrap_or(0)]),
            Key::Nothing => None,
        }
    }
}
