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

    /// Marks the position if it counts as new, and says whether it did.
    pub fn insert(&mut self, marbles: Marbles) -> bool {
        let [red, blue] = self.cell_numbers(marbles);
        let [first, second] = match self.key {
            Key::Position => [self.number(marbles); 2],
            Key::RedCell => [red; 2],
            Key::EitherCell | Key::BothCells => [red, self.cells + blue],
            Key::Nothing => return true,
        };
        let is_new = match self.key == Key::BothCells {
            true => !self.marks[first] && !self.marks[second],
            false => !self.marks[first] || !self.marks[second],
        };
        if is_new {
            (self.marks[first], self.marks[second]) = (true, true);
        }
        is_new
    }

    /// A number that no other position has, whatever the key.
    pub fn number(&self, marbles: Marbles) -> usize {
        let [red, blue] = self.cell_numbers(marbles);
        red * self.cells + blue
    }

    fn cell_numbers(&self, Marbles { red, blue }: Marbles) -> [usize; 2] {
        let number = |cell: Cell| cell.row * self.columns + cell.column;
        [number(red), blue.map_or(self.cells - 1, number)]
    }
}
