//! Any board: a position is the list of its marbles in reading order, packed into words.
//!
//! Reading order puts the marble in front first for a tilt left or up, and last for the other two.
//! So each marble in turn goes to the end of its stretch, or to just behind the last one that
//! stopped in its line, whichever is nearer. Only a vertical tilt can disturb the order.

use super::space::{Axes, Space, Step};
use super::stretches::Stretches;
use crate::marble::{Board, Cell, Color, Direction, Square};

/// From the top: row + 1 and column, which are its place, and then [`RED`]. Never zero, which pads
/// a key.
type Code = u32;

const RED: Code = 1;
const DROPS: Code = 0;

/// Up to this many marbles are sorted by counting, in vector instructions and with no branch.
const FEW: usize = 16;

/// Keys have `WORDS` words, or as many as they need if that is 0.
pub struct Lists<const WORDS: usize> {
    layout: Layout,
    /// For each direction and place, the code of a lone blue marble once it has stopped.
    ends: [Vec<Code>; 4],
    /// For each place, or empty if no place is.
    stranded: Vec<bool>,
    start: Vec<Code>,
}

#[derive(Clone, Copy)]
struct Layout {
    column_bits: u32,
    code_bits: u32,
    codes_per_word: usize,
    words: usize,
    /// The [`RED`] bit of each code in a word.
    red_bits: u64,
}

pub struct Scratch {
    before: Vec<Code>,
    after: Vec<Code>,
    key: Vec<u64>,
    /// For each column, how near its front the next marble may stop. Zero between tilts.
    filled: Vec<Code>,
}

impl Layout {
    fn of(board: &Board) -> Self {
        let bits_for = |highest: usize| usize::BITS - highest.leading_zeros();
        let column_bits = bits_for(board.columns() - 1);
        let code_bits = bits_for(board.rows()) + column_bits + 1;
        let codes_per_word = (u64::BITS / code_bits) as usize;
        let words = board.start().marbles().len().div_ceil(codes_per_word);
        let red_bits = (0..codes_per_word as u32).map(|index| 1 << (index * code_bits)).sum();
        Self { column_bits, code_bits, codes_per_word, words, red_bits }
    }

    #[inline(always)]
    fn code(self, cell: Cell, red: Code) -> Code {
        ((cell.row as Code + 1) << self.column_bits | cell.column as Code) << 1 | red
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
        let places = (board.rows() + 1) << layout.column_bits;
        let place = |cell| (layout.code(cell, 0) >> 1) as usize;
        let ends = Direction::ALL.map(|direction| {
            let mut ends = vec![DROPS; places];
            for cell in board.cells() {
                if let Some(end) = stretches.end(cell, direction) {
                    ends[place(cell)] = layout.code(end, 0);
                }
            }
            ends
        });
        let mut stranded = Vec::new();
        for cell in board
            .cells()
            .filter(|&cell| board.square(cell) != Square::Wall && stretches.is_stranded(cell))
        {
            stranded.resize(places, false);
            stranded[place(cell)] = true;
        }
        let marbles = board.start().marbles().iter();
        let start = marbles
            .map(|marble| layout.code(marble.cell, Code::from(marble.color == Color::Red)))
            .collect();
        Self { layout, ends, stranded, start }
    }

    /// An upper bound on the bytes of the tables for `board`.
    pub fn memory_for(board: &Board) -> usize {
        17 * ((board.rows() + 1) << Layout::of(board).column_bits)
            + 4 * board.start().marbles().len()
    }

    /// Tilts the first `count` marbles of `scratch.before`, and if play goes on, fills `scratch.key`.
    #[inline(always)]
    fn tilt(&self, direction: Direction, count: usize, scratch: &mut Scratch) -> Step {
        let vertical = matches!(direction, Direction::Up | Direction::Down);
        let backwards = matches!(direction, Direction::Right | Direction::Down);
        // With their bits flipped, places grow away from the front on a backward tilt as well.
        let flip = if backwards { !RED } else { 0 };
        let column_mask = (1 << self.layout.column_bits) - 1;
        let ends = &self.ends[direction as usize][..];
        let stride = if vertical { 2 << self.layout.column_bits } else { 2 };
        let (before, after, filled) =
            (&scratch.before[..count], &mut scratch.after[..], &mut scratch.filled[..]);

        let (mut kept, mut filled_in_row, mut dropped, mut colors) = (0, 0, [false; 2], 0);
        for index in 0..count {
            let code = before[if backwards { count - 1 - index } else { index }];
            let (place, red) = ((code >> 1) as usize, code & RED);
            if ends[place] == DROPS {
                dropped[red as usize] = true;
                continue;
            }
            // Rows come one after another, so a marble of an earlier row is never in the way.
            let filled =
                if vertical { &mut filled[place & column_mask] } else { &mut filled_in_row };
            let stop = (ends[place] ^ flip).max(*filled);
            *filled = stop.wrapping_add(stride);
            after[kept] = stop ^ flip | red;
            (kept, colors) = (kept + 1, colors | red);
        }
        if vertical {
            for &code in before {
                filled[(code >> 1) as usize & column_mask] = 0;
            }
        }

        let is_stranded = |&code: &Code| code & RED != 0 && self.stranded[(code >> 1) as usize];
        let red_stranded = !self.stranded.is_empty() && after[..kept].iter().any(is_stranded);
        let step = Step::of(dropped[1], dropped[0], colors != 0, red_stranded);
        if matches!(step, Step::Moved | Step::DroppedRed) {
            if vertical {
                sort(after, kept);
            } else if backwards {
                after[..kept].reverse();
            }
            self.layout.pack(&after[..kept], &mut scratch.key[..self.words()]);
        }
        step
    }
}

/// Sorts the first `count` codes.
#[inline(always)]
fn sort(codes: &mut [Code], count: usize) {
    let Some(&unsorted) = codes.first_chunk::<FEW>().filter(|_| count <= FEW) else {
        return codes[..count].sort_unstable();
    };
    let mut ranks = [0u32; FEW];
    for &code in &codes[..count] {
        for lane in 0..FEW {
            ranks[lane] += u32::from((code as i32) < unsorted[lane] as i32);
        }
    }
    for (&rank, &code) in ranks.iter().zip(&unsorted).take(count) {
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
        let codes = vec![0; self.start.len().max(FEW)];
        let filled = vec![0; 1 << self.layout.column_bits];
        Scratch { before: codes.clone(), after: codes, key: vec![0; self.words()], filled }
    }

    fn scratch_memory(&self) -> u64 {
        12 * self.start.len() as u64
    }

    fn memory(&self) -> u64 {
        (16 * self.ends[0].len() + self.stranded.len() + 16 * self.start.len()) as u64
    }

    #[inline(always)]
    fn may_drop_all_red(&self, key: &[u64]) -> bool {
        let bits = self.layout.code_bits;
        key.iter().all(|&word| {
            let reds = word & self.layout.red_bits;
            let first_red = (word >> (reds.trailing_zeros() % 64) & ((1 << bits) - 1)) as usize;
            reds == 0 || self.ends.iter().any(|ends| ends[first_red >> 1] == DROPS)
        })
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
