//! A board without its marbles, in one word.

use std::fmt;

use crate::marble::{Board, Square};
use crate::random::Random;

/// The rows and columns of a judged board, with its border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    pub const LARGEST: Self = Self { rows: 10, columns: 10 };

    /// Returns a size, or `None` unless the sides are 3 to 10 and leave room for the three pieces.
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        let fits = [rows, columns].iter().all(|side| (3..=10).contains(side));
        (fits && (rows - 2) * (columns - 2) >= 3).then_some(Self { rows, columns })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (3..=10).flat_map(|rows| (3..=10).filter_map(move |columns| Self::new(rows, columns)))
    }

    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    /// The cells inside the border, as bit numbers.
    pub(super) fn cells(self) -> impl Iterator<Item = u8> {
        (0..64).filter(move |&cell| self.holds(cell))
    }

    fn holds(self, cell: u8) -> bool {
        usize::from(cell / 8) < self.rows - 2 && usize::from(cell % 8) < self.columns - 2
    }

    fn random_cell(self, random: &mut Random) -> u8 {
        (8 * random.below(self.rows - 2) + random.below(self.columns - 2)) as u8
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.rows, self.columns)
    }
}

/// A cell inside the border is bit `8 * row + column`. The hole is not floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub(super) floor: u64,
    pub(super) hole: u8,
}

impl Layout {
    /// Has floor for at least two marbles.
    pub(super) fn random(size: Size, random: &mut Random) -> Self {
        loop {
            let (hole, walls) = (size.random_cell(random), random.between(5, 40));
            let open = size.cells().filter(|&cell| cell != hole && !random.chance(walls));
            let floor = open.fold(0u64, |floor, cell| floor | 1 << cell);
            if floor.count_ones() >= 2 {
                return Self { floor, hole };
            }
        }
    }

    /// Moves the hole, or turns one or two cells from wall to floor or back.
    pub(super) fn varied(self, size: Size, random: &mut Random) -> Self {
        let Self { mut floor, mut hole } = self;
        let cell = size.random_cell(random);
        match random.below(16) {
            0 => {
                floor |= (random.bits() & 1) << hole;
                hole = cell;
            }
            1..=7 => floor ^= 1 << cell,
            _ => {
                let near = cell.wrapping_add_signed(*random.pick(&[-9, -8, -7, -1, 1, 7, 8, 9]));
                let other = if size.holds(near) { near } else { size.random_cell(random) };
                floor ^= 1 << cell | 1 << other;
            }
        }
        Self { floor: floor & !(1 << hole), hole }
    }

    pub(super) fn floor_cells(self) -> impl Iterator<Item = u8> {
        (0..64).filter(move |cell| self.floor >> cell & 1 == 1)
    }

    pub(super) fn board(self, size: Size, red: u8, blue: u8) -> Board {
        let mut squares = vec![Square::Wall; size.area()];
        let floor = self.floor_cells().map(|cell| (cell, Square::Floor));
        let pieces = [(self.hole, Square::Hole), (red, Square::Red), (blue, Square::Blue)];
        for (cell, square) in floor.chain(pieces) {
            squares[usize::from(cell / 8 + 1) * size.columns + usize::from(cell % 8 + 1)] = square;
        }
        Board::new(size.rows, size.columns, squares).expect("it has a red marble and a hole")
    }

    /// Red and blue on either side of the hole.
    pub(super) fn one_tilt(size: Size) -> Board {
        let [first, second, third] = Self::chain(size);
        Self { floor: 0, hole: second }.board(size, first, third)
    }

    /// Blue between red and the hole.
    pub(super) fn blue_in_the_way(size: Size) -> Board {
        let [first, second, third] = Self::chain(size);
        Self { floor: 0, hole: third }.board(size, first, second)
    }

    /// Three cells, of which the second touches the others.
    fn chain(size: Size) -> [u8; 3] {
        let fits = |cells: &[u8; 3]| cells.iter().all(|&cell| size.holds(cell));
        [[0, 1, 2], [0, 8, 16]].into_iter().find(fits).unwrap_or([0, 1, 9])
    }
}
