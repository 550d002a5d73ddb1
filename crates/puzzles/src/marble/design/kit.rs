//! The board and the pieces that a puzzle may be built from, and random ways to lay them out.

use std::ops::RangeInclusive;

use crate::marble::{Board, Notation, Square};
use crate::random::Random;

#[derive(Clone, Debug)]
pub struct Kit {
    /// The size without any border.
    pub rows: usize,
    pub columns: usize,
    pub red: RangeInclusive<usize>,
    pub blue: RangeInclusive<usize>,
    pub holes: usize,
    pub max_walls: usize,
    /// Whether it is the physical game: the hole in the centre, Tilt's letters, and no border.
    pub is_tilt: bool,
}

/// The squares inside the border, row by row.
pub type Draft = Vec<Square>;

impl Kit {
    /// What is in the box of ThinkFun's Tilt.
    pub const TILT: Self = Self {
        rows: 5,
        columns: 5,
        red: 1..=2,
        blue: 0..=4,
        holes: 1,
        max_walls: 6,
        is_tilt: true,
    };

    /// The most tilts that a puzzle from that box needs. `examples/longest_tilt.rs` proves it.
    pub const LONGEST_TILT: usize = 65;

    /// The cells that the fewest pieces take. A kit is of use only if the board has as many.
    pub fn min_cells(&self) -> usize {
        self.red.start() + self.blue.start() + self.holes
    }

    pub fn random(&self, random: &mut Random) -> Draft {
        let cells = self.rows * self.columns;
        let mut draft = vec![Square::Hole; self.holes];
        for (square, range) in [(Square::Red, &self.red), (Square::Blue, &self.blue)] {
            draft.extend(std::iter::repeat_n(square, random.between(*range.start(), *range.end())));
        }
        let spare = cells - draft.len();
        let walls = random.between(spare / 8, spare.min(spare / 2 + 2)).min(self.max_walls);
        draft.extend(std::iter::repeat_n(Square::Wall, walls));
        draft.resize(cells, Square::Floor);
        random.shuffle(&mut draft);
        if self.is_tilt
            && let Some(hole) = draft.iter().position(|&square| square == Square::Hole)
        {
            draft.swap(hole, cells / 2);
        }
        draft
    }

    /// A draft that is likely to be won at once: the red marbles lie next to a hole, first in its row.
    pub fn gathered(&self, random: &mut Random) -> Draft {
        let mut draft = self.random(random);
        let hole = draft.iter().position(|&square| square == Square::Hole).unwrap_or_default();
        let apart = |at: usize| {
            (
                (at / self.columns).abs_diff(hole / self.columns),
                (at % self.columns).abs_diff(hole % self.columns),
            )
        };
        let mut cells = Vec::from_iter((0..draft.len()).filter(|&at| draft[at] != Square::Hole));
        cells.sort_by_key(|&at| apart(at));
        let mut squares = Vec::from_iter(cells.iter().map(|&at| draft[at]));
        squares.sort_by_key(|&square| square != Square::Red);
        cells.into_iter().zip(squares).for_each(|(at, square)| draft[at] = square);
        draft
    }

    /// Two cells within a few of one marble or hole.
    fn close_pair(&self, draft: &Draft, random: &mut Random) -> (usize, usize) {
        const REACH: usize = 3;
        let is_piece = |&at: &usize| !matches!(draft[at], Square::Wall | Square::Floor);
        let piece = *random.pick(&Vec::from_iter((0..draft.len()).filter(is_piece)));
        let mut near = |at: usize| {
            let [row, column] = [(at / self.columns, self.rows), (at % self.columns, self.columns)]
                .map(|(at, count)| {
                    random.between(at.saturating_sub(REACH), (at + REACH).min(count - 1))
                });
            row * self.columns + column
        };
        let (first, second) = (near(piece), near(piece));
        (if random.chance(30) { piece } else { first }, second)
    }

    /// The draft with a piece moved, added or taken away, as far as the kit allows. On a large board
    /// few changes matter unless they are `close` to the marbles.
    pub fn varied(&self, draft: &Draft, close: bool, random: &mut Random) -> Draft {
        let mut varied = draft.clone();
        for _ in 0..8 {
            let (a, b) = match close {
                true => self.close_pair(draft, random),
                false => (random.below(draft.len()), random.below(draft.len())),
            };
            if random.chance(70) {
                varied.swap(a, b);
            } else {
                use Square::{Blue, Floor, Red, Wall};
                varied[a] = *random.pick(&[Wall, Wall, Floor, Floor, Red, Blue]);
            }
            if varied != *draft && self.allows(&varied) {
                break;
            }
            varied.clone_from(draft);
        }
        varied
    }

    pub fn allows(&self, draft: &[Square]) -> bool {
        let count = |square| draft.iter().filter(|&&other| other == square).count();
        self.red.contains(&count(Square::Red))
            && self.blue.contains(&count(Square::Blue))
            && count(Square::Hole) == self.holes
            && count(Square::Wall) <= self.max_walls
            && (!self.is_tilt || draft[draft.len() / 2] == Square::Hole)
    }

    pub fn board(&self, draft: &Draft) -> Option<Board> {
        if self.is_tilt {
            let board = Board::new(self.rows, self.columns, draft.clone()).ok()?;
            return Some(board.with_notation(Notation::Tilt));
        }
        let (rows, columns) = (self.rows + 2, self.columns + 2);
        let mut squares = vec![Square::Wall; rows * columns];
        for (row, inner) in squares.chunks_mut(columns).skip(1).zip(draft.chunks(self.columns)) {
            row[1..=self.columns].copy_from_slice(inner);
        }
        Board::new(rows, columns, squares).ok()
    }
}
