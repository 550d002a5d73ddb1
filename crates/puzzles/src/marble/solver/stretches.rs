//! Where a lone marble stops from each cell, and the cells from which no marble can ever drop.

use super::space::Pruning;
use crate::marble::{Board, Cell, Direction, Square};

/// In place of an end: the marble drops.
const HOLE: u16 = u16::MAX;

pub struct Stretches {
    columns: usize,
    /// For each cell and direction, the column or row at which a lone marble stops.
    ends: Vec<[u16; 4]>,
    stranded: Vec<bool>,
}

impl Stretches {
    /// The ends and the flags, and at worst a cell's place on the stack that finds the flags.
    pub const BYTES_PER_CELL: usize = 8 + 2 + 8;

    pub fn of(board: &Board, pruning: Pruning) -> Self {
        let (count, columns) = (board.squares().len(), board.columns());
        let mut stretches =
            Self { columns, ends: vec![[0; 4]; count], stranded: vec![false; count] };
        // Each cell takes its end from the neighbour ahead, so that one must come first.
        for (backwards, directions) in
            [(false, [Direction::Left, Direction::Up]), (true, [Direction::Right, Direction::Down])]
        {
            let order = move |length: usize| {
                (0..length).map(move |at| if backwards { length - 1 - at } else { at })
            };
            for row in order(board.rows()) {
                for cell in order(columns).map(|column| Cell { row, column }) {
                    for direction in directions {
                        let end = match board.open_neighbour(cell, direction) {
                            None => along(cell, direction) as u16,
                            Some(next) if board.square(next) == Square::Hole => HOLE,
                            Some(next) => stretches.raw_end(next, direction),
                        };
                        stretches.ends[row * columns + cell.column][direction as usize] = end;
                    }
                }
            }
        }
        if pruning == Pruning::Stranded {
            stretches.find_stranded(board);
        }
        stretches
    }

    /// Where a lone marble stops, unless it drops.
    pub fn end(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        match (self.raw_end(cell, direction), direction) {
            (HOLE, _) => None,
            (column, Direction::Left | Direction::Right) => {
                Some(Cell { column: column.into(), ..cell })
            }
            (row, Direction::Up | Direction::Down) => Some(Cell { row: row.into(), ..cell }),
        }
    }

    fn raw_end(&self, cell: Cell, direction: Direction) -> u16 {
        self.ends[cell.row * self.columns + cell.column][direction as usize]
    }

    pub fn is_stranded(&self, cell: Cell) -> bool {
        self.stranded[cell.row * self.columns + cell.column]
    }

    /// Marks the cells from which no marble can reach a hole. Among k marbles, one that does not
    /// drop stops fewer than k cells from the end of its stretch. Supposing that it can stop on any
    /// such cell only adds to its routes, so a cell that leads to no hole even then is certainly
    /// hopeless.
    fn find_stranded(&mut self, board: &Board) {
        let marbles = board.start().marbles().len();
        let index = |cell: Cell| cell.row * board.columns() + cell.column;
        // For each cell, a bit for each axis: whether its stretch on that axis leads to a hole.
        let mut leads_out = vec![0u8; self.stranded.len()];
        let mut stack: Vec<u32> = Vec::new();
        let mut holes = board.cells().filter(|&cell| board.square(cell) == Square::Hole);

        let cell_at = |at: u32| Cell {
            row: at as usize / board.columns(),
            column: at as usize % board.columns(),
        };
        while let Some(target) = stack.pop().map(cell_at).or_else(|| holes.next()) {
            for (axis, directions) in [(1, &Direction::ALL[..2]), (2, &Direction::ALL[2..])] {
                let can_end_here = board.square(target) == Square::Hole
                    || directions.iter().any(|&direction| {
                        let end = self.raw_end(target, direction);
                        end != HOLE && along(target, direction).abs_diff(end.into()) < marbles
                    });
                if !can_end_here || leads_out[index(target)] & axis != 0 {
                    continue;
                }
                leads_out[index(target)] |= axis;
                for &direction in directions {
                    let mut cell = target;
                    while let Some(next) = board
                        .open_neighbour(cell, direction)
                        .filter(|&next| board.square(next) != Square::Hole)
                    {
                        if leads_out[index(next)] == 0 {
                            stack.push(index(next) as u32);
                        }
                        leads_out[index(next)] |= axis;
                        cell = next;
                    }
                }
            }
        }
        self.stranded = leads_out.into_iter().map(|axes| axes == 0).collect();
    }
}

/// The coordinate that a roll in `direction` changes.
fn along(cell: Cell, direction: Direction) -> usize {
    match direction {
        Direction::Left | Direction::Right => cell.column,
        Direction::Up | Direction::Down => cell.row,
    }
}
