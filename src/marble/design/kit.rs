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
    pub most_walls: usize,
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
        most_walls: 6,
        is_tilt: true,
    };

    /// The cells that the fewest pieces take. A kit is of use only if the board has as many.
    pub fn least_cells(&self) -> usize {
        self.red.start() + self.blue.start() + self.holes
    }

    pub fn random(&self, random: &mut Random) -> Draft {
        let cells = self.rows * self.columns;
        let mut draft = vec![Square::Hole; self.holes];
        for (square, range) in [(Square::Red, &self.red), (Square::Blue, &self.blue)] {
            draft.extend(std::iter::repeat_n(square, random.between(*range.start(), *range.end())));
        }
        let spare = cells - draft.len();
        let walls = random.between(spare / 8, spare.min(spare / 2 + 2)).min(self.most_walls);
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

    /// The draft with a piece moved, added or taken away, as far as the kit allows.
    pub fn varied(&self, draft: &Draft, random: &mut Random) -> Draft {
        let mut varied = draft.clone();
        for _ in 0..8 {
            let (a, b) = (random.below(draft.len()), random.below(draft.len()));
            if random.chance(70) {
                varied.swap(a, b);
            } else {
                let pieces = [
                    Square::Wall,
                    Square::Wall,
                    Square::Floor,
                    Square::Floor,
                    Square::Red,
                    Square::Blue,
                ];
                varied[a] = *random.pick(&pieces);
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
            && count(Square::Wall) <= self.most_walls
            && (!self.is_tilt || draft[draft.len() / 2] == Square::Hole)
    }

    pub fn board(&self, draft: &Draft) -> Option<Board> {
        if self.is_tilt {
            return Some(
                Board::new(self.rows, self.columns, draft.clone())
                    .ok()?
                    .with_notation(Notation::Tilt),
            );
        }
        let (rows, columns) = (self.rows + 2, self.columns + 2);
        let mut squares = vec![Square::Wall; rows * columns];
        for (row, inner) in squares.chunks_mut(columns).skip(1).zip(draft.chunks(self.columns)) {
            row[1..=self.columns].copy_from_slice(inner);
        }
        Board::new(rows, columns, squares).ok()
    }
}
