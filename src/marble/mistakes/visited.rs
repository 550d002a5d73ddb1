//! A visited set as programs write it.

use super::Marbles;
use crate::marble::{Board, Cell};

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

pub struct Visited {
    key: Key,
    columns: usize,
    /// One more than the board has, for a blue marble that is gone.
    cells: usize,
    marks: Vec<bool>,
}

impl Visited {
    pub fn new(board: &Board, key: Key) -> Self {
        let cells = board.squares().len() + 1;
        let marks = match key {
            Key::Position => cells * cells,
            Key::RedCell | Key::EitherCell | Key::BothCells => 2 * cells,
            Key::Nothing => 0,
        };
        Self { key, columns: board.columns(), cells, marks: vec![false; marks] }
    }

    pub fn is_new(&self, marbles: Marbles) -> bool {
        let Some([first, second]) = self.slots(marbles) else { return true };
        match self.key == Key::BothCells {
            true => !self.marks[first] && !self.marks[second],
            false => !self.marks[first] || !self.marks[second],
        }
    }

    pub fn mark(&mut self, marbles: Marbles) {
        if let Some([first, second]) = self.slots(marbles) {
            (self.marks[first], self.marks[second]) = (true, true);
        }
    }

    /// A number that no other position has, whatever the key.
    pub fn number(&self, marbles: Marbles) -> usize {
        let [red, blue] = self.cell_numbers(marbles);
        red * self.cells + blue
    }

    fn slots(&self, marbles: Marbles) -> Option<[usize; 2]> {
        let [red, blue] = self.cell_numbers(marbles);
        match self.key {
            Key::Position => Some([self.number(marbles); 2]),
            Key::RedCell => Some([red; 2]),
            Key::EitherCell | Key::BothCells => Some([red, self.cells + blue]),
            Key::Nothing => None,
        }
    }

    fn cell_numbers(&self, Marbles { red, blue }: Marbles) -> [usize; 2] {
        let number = |cell: Cell| cell.row * self.columns + cell.column;
        [number(red), blue.map_or(self.cells - 1, number)]
    }
}
