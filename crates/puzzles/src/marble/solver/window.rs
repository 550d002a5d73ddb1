use crate::marble::{Board, Cell, Square};

/// A board whose open cells fit in 8 x 8, as one word for each kind of square. Bit
/// `8 * row + column` counts from the first row and column that are not all wall.
pub struct Window {
    corner: Cell,
    words: [u64; 5],
}

impl Window {
    pub fn of(board: &Board) -> Option<Self> {
        let open = || board.cells().filter(|&cell| board.square(cell) != Square::Wall);
        // With more than 64 open cells the corner may be wrong, but then nothing fits.
        let corner = Cell {
            row: open().next()?.row,
            column: open().take(64).map(|cell| cell.column).min()?,
        };
        let mut words = [0; 5];
        for cell in open() {
            let (row, column) = (cell.row - corner.row, cell.column.checked_sub(corner.column)?);
            if row >= 8 || column >= 8 {
                return None;
            }
            words[board.square(cell) as usize] |= 1 << (8 * row + column);
        }
        Some(Self { corner, words })
    }

    pub fn bits(&self, square: Square) -> u64 {
        self.words[square as usize]
    }

    pub fn open(&self) -> u64 {
        self.words.iter().sum()
    }

    /// The open cells that pass `test`.
    pub fn filter(&self, test: impl Fn(Cell) -> bool) -> u64 {
        let cell = |bit: usize| Cell {
            row: self.corner.row + bit / 8,
            column: self.corner.column + bit % 8,
        };
        let (mut rest, mut passed) = (self.open(), 0);
        while rest != 0 {
            let bit = rest.trailing_zeros() as usize;
            passed |= u64::from(test(cell(bit))) << bit;
            rest &= rest - 1;
        }
        passed
    }
}
