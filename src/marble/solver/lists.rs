//! Any board: a position is the list of its marbles in reading order, packed into words.
//!
//! Reading order puts the marble in front first for a tilt left or up, and last for the other two.
//! So each marble in turn goes to the end of its stretch, or to just behind the last one that
//! stopped in its line, whichever is nearer. Only a vertical tilt can disturb the order.

use super::space::{Axes, Space, Step};
use super::stretches::{HOLE, Stretches};
use crate::marble::{Board, Cell, Color, Direction};

/// From the top: row + 1, column, and a bit that is set for red. Never zero, which pads a key.
type Code = u32;

/// Up to this many marbles are sorted by counting, in vector instructions and with no branch.
const FEW: usize = 16;

/// Keys have `WORDS` words, or as many as they need if that is 0.
pub struct Lists<const WORDS: usize> {
    stretches: Stretches,
    layout: Layout,
    lines: usize,
    start: Vec<Code>,
}

#[derive(Clone, Copy)]
struct Layout {
    column_bits: u32,
    code_bits: u32,
    codes_per_word: usize,
    words: usize,
}

pub struct Scratch {
    before: Vec<Code>,
    after: Vec<Code>,
    key: Vec<u64>,
    /// For each line, how near its front the next marble may stop. Zero between tilts.
    filled: Vec<u16>,
}

impl Layout {
    fn of(board: &Board) -> Self {
        let bits_for = |highest: usize| usize::BITS - highest.leading_zeros();
        let column_bits = bits_for(board.columns() - 1);
        let code_bits = bits_for(board.rows()) + column_bits + 1;
        let codes_per_word = (u64::BITS / code_bits) as usize;
        let words = board.start().marbles().len().div_ceil(codes_per_word);
        Self { column_bits, code_bits, codes_per_word, words }
    }

    #[inline(always)]
    fn code(self, cell: Cell, red: Code) -> Code {
        ((cell.row as Code + 1) << self.column_bits | cell.column as Code) << 1 | red
    }

    #[inline(always)]
    fn cell(self, code: Code) -> Cell {
        let place = (code >> 1) as usize;
        Cell { row: (place >> self.column_bits) - 1, column: place & ((1 << self.column_bits) - 1) }
    }

    #[inline(always)]
    fn pack(self, codes: &[Code], key: &mut [u64]) {
        let mut groups = codes.chunks(self.codes_per_word);
        for word in key {
            let group = groups.next().unwrap_or_default();
            *word =
                group.iter().rev().fold(0, |word, &code| word << self.code_bits | u64::from(code));
        }
    }

    /// Returns the number of marbles.
    #[inline(always)]
    fn unpack(self, key: &[u64], codes: &mut [Code]) -> usize {
        let mut count = 0;
        for mut word in key.iter().copied() {
            while word != 0 {
                codes[count] = (word & ((1 << self.code_bits) - 1)) as Code;
                (count, word) = (count + 1, word >> self.code_bits);
            }
        }
        count
    }
}

impl<const WORDS: usize> Lists<WORDS> {
    pub fn words_for(board: &Board) -> usize {
        Layout::of(board).words
    }

    pub fn new(board: &Board, stretches: Stretches) -> Self {
        let layout = Layout::of(board);
        let marbles = board.start().marbles().iter();
        let start = marbles
            .map(|marble| layout.code(marble.cell, Code::from(marble.color == Color::Red)))
            .collect();
        Self { stretches, layout, lines: board.rows().max(board.columns()), start }
    }

    /// Tilts the first `count` marbles of `scratch.before`, and if play goes on, fills `scratch.key`.
    #[inline(always)]
    fn tilt(&self, direction: Direction, count: usize, scratch: &mut Scratch) -> Step {
        let vertical = matches!(direction, Direction::Up | Direction::Down);
        let backwards = matches!(direction, Direction::Right | Direction::Down);
        // Measured from the front, both ways of an axis are alike.
        let from_front =
            |place: u16| if backwards { Board::MAX_SIDE as u16 - place } else { place };
        let line_of = |cell: Cell| if vertical { cell.column } else { cell.row };
        let (before, after) = (&scratch.before[..count], &mut scratch.after[..]);

        let (mut kept, mut dropped, mut red_left, mut red_stranded) = (0, [false; 2], false, false);
        for index in 0..count {
            let code = before[if backwards { count - 1 - index } else { index }];
            let (cell, red) = (self.layout.cell(code), code & 1);
            let end = self.stretches.end(cell, direction);
            if end == HOLE {
                dropped[red as usize] = true;
                continue;
            }
            let filled = &mut scratch.filled[line_of(cell)];
            let stop = from_front(end).max(*filled);
            *filled = stop + 1;
            let place = usize::from(from_front(stop));
            let cell =
                if vertical { Cell { row: place, ..cell } } else { Cell { column: place, ..cell } };
            after[kept] = self.layout.code(cell, red);
            kept += 1;
            red_left |= red == 1;
            red_stranded |= (red == 1) & self.stretches.is_stranded(cell);
        }
        for &code in before {
            scratch.filled[line_of(self.layout.cell(code))] = 0;
        }

        let step = Step::of(dropped[1], dropped[0], red_left, red_stranded);
        if matches!(step, Step::Moved | Step::DroppedRed) {
            if vertical {
                sort(&mut after[..kept]);
            } else if backwards {
                after[..kept].reverse();
            }
            self.layout.pack(&after[..kept], &mut scratch.key[..self.words()]);
        }
        step
    }
}

#[inline(always)]
fn sort(codes: &mut [Code]) {
    if codes.len() > FEW {
        return codes.sort_unstable();
    }
    let unsorted: [Code; FEW] = std::array::from_fn(|index| codes.get(index).copied().unwrap_or(0));
    let mut ranks = [0u32; FEW];
    for &code in &*codes {
        for (rank, &other) in ranks.iter_mut().zip(&unsorted) {
            *rank += u32::from((code as i32) < other as i32);
        }
    }
    for (&rank, &code) in ranks.iter().zip(&unsorted).take(codes.len()) {
        codes[rank as usize] = code;
    }
}

impl<const WORDS: usize> Space for Lists<WORDS> {
    type Scratch = Scratch;

    #[inline(always)]
    fn words(&self) -> usize {
        if WORDS == 0 { self.layout.words } else { WORDS }
    }

    fn start(&self) -> Vec<u64> {
        let mut key = vec![0; self.words()];
        self.layout.pack(&self.start, &mut key);
        key
    }

    fn scratch(&self) -> Scratch {
        let codes = vec![0; self.start.len()];
        Scratch {
            before: codes.clone(),
            after: codes,
            key: vec![0; self.words()],
            filled: vec![0; self.lines],
        }
    }

    fn memory(&self) -> u64 {
        self.stretches.memory()
            + (3 * size_of_val(&self.start[..]) + 8 * self.words() + 2 * self.lines) as u64
    }

    #[inline(always)]
    fn expand(
        &self,
        key: &[u64],
        axes: Axes,
        scratch: &mut Scratch,
        mut visit: impl FnMut(Direction, Step, &[u64]),
    ) {
        let count = self.layout.unpack(key, &mut scratch.before);
        // Written out, so that each tilt is compiled for its own direction.
        macro_rules! tilt {
            ($($direction:ident),*) => {{$(
                let step = self.tilt(Direction::$direction, count, scratch);
                visit(Direction::$direction, step, &scratch.key[..self.words()]);
            )*}};
        }
        if axes.has(Axes::HORIZONTAL) {
            tilt!(Left, Right);
        }
        if axes.has(Axes::VERTICAL) {
            tilt!(Up, Down);
        }
    }
}
