//! The fast reader, for boards written exactly as the judged problems write them.
//!
//! Such a board fits in 128 bytes, so each letter's places are one 128-bit mask, and a few
//! comparisons with the masks that its size calls for check all of it. Anything else is declined,
//! and goes to the tolerant reader.

use crate::cpu::Cpu;
use crate::marble::solver::SmallBoard;

const SIZE_LINE: usize = 8;
const GRID: usize = 128;

/// Where each kind of byte belongs under one size line. Boards in a row tend to share it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    size_line: u64,
    size_line_mask: u64,
    size_line_length: usize,
    rows: usize,
    /// The bytes in a row, with its line end.
    stride: usize,
    interior: u128,
    border: u128,
    line_feeds: u128,
    carriage_returns: u128,
}

/// A board, and the text that it took.
pub struct Scanned {
    pub board: SmallBoard,
    pub bytes: usize,
    pub lines: usize,
}

/// Reads the board at the start of `text`, if it is clean and the next line starts with a size,
/// which shows that no row is left over. `shape` carries over from one call to the next.
#[inline(always)]
pub fn scan(text: &[u8], shape: &mut Shape, cpu: Cpu) -> Option<Scanned> {
    let size_line = text.first_chunk::<SIZE_LINE>()?;
    if shape.rows == 0 || u64::from_le_bytes(*size_line) & shape.size_line_mask != shape.size_line {
        *shape = Shape::under(size_line)?;
    }
    let grid = text[shape.size_line_length..].first_chunk::<GRID>()?;

    let walls = cpu.find_byte(grid, b'#');
    let red = cpu.find_byte(grid, b'R') & shape.interior;
    let blue = cpu.find_byte(grid, b'B') & shape.interior;
    let hole = cpu.find_byte(grid, b'O') & shape.interior;
    let missing = shape.interior & !(walls | cpu.find_byte(grid, b'.') | red | blue | hole)
        | shape.border & !walls
        | shape.line_feeds & !cpu.find_byte(grid, b'\n');
    if missing != 0
        || !(red.is_power_of_two() & blue.is_power_of_two() & hole.is_power_of_two())
        || (shape.carriage_returns != 0
            && shape.carriage_returns & !cpu.find_byte(grid, b'\r') != 0)
    {
        return None;
    }

    let mut bytes = shape.size_line_length + shape.rows * shape.stride;
    let mut lines = shape.rows + 1;
    loop {
        bytes += match text[bytes..] {
            [b'1'..=b'9', ..] => break,
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return None,
        };
        lines += 1;
    }
    let board = SmallBoard {
        walls: !shape.gather(shape.interior & !walls),
        red: shape.cell(red),
        blue: shape.cell(blue),
        hole: shape.cell(hole),
    };
    Some(Scanned { board, bytes, lines })
}

impl Shape {
    fn under(size_line: &[u8; SIZE_LINE]) -> Option<Self> {
        fn side(text: &[u8]) -> Option<(usize, &[u8])> {
            match text {
                [b'1', b'0', rest @ ..] => Some((10, rest)),
                [digit @ b'3'..=b'9', rest @ ..] => Some((usize::from(digit - b'0'), rest)),
                _ => None,
            }
        }
        let (rows, rest) = side(size_line)?;
        let (columns, rest) = side(rest.strip_prefix(b" ")?)?;
        let line_end = match rest {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return None,
        };
        let size_line_length = SIZE_LINE - rest.len() + line_end;
        let size_line_mask = (1 << (8 * size_line_length)) - 1;
        let stride = columns + line_end;

        let row_starts = |rows: std::ops::Range<usize>| rows.map(|row| 1 << (row * stride)).sum();
        let (every_row, inner_rows): (u128, u128) = (row_starts(0..rows), row_starts(1..rows - 1));
        let interior = inner_rows * ((1 << (columns - 1)) - 2);
        Some(Self {
            size_line: u64::from_le_bytes(*size_line) & size_line_mask,
            size_line_mask,
            size_line_length,
            rows,
            stride,
            interior,
            border: (every_row * ((1 << columns) - 1)) & !interior,
            line_feeds: every_row << (stride - 1),
            carriage_returns: if line_end == 2 { every_row << columns } else { 0 },
        })
    }

    /// Moves bits of the interior from their places in the text to their places in an 8 x 8 word.
    #[inline(always)]
    fn gather(&self, bits: u128) -> u64 {
        let row_mask = (1 << (self.stride - 1).min(8)) - 1;
        let four_rows = |first: usize| {
            let bits = (bits >> (first * self.stride + 1)) as u64;
            (0..4).map(|row| (bits >> (row * self.stride) & row_mask) << (8 * row)).sum::<u64>()
        };
        four_rows(1) | four_rows(5) << 32
    }

    #[inline(always)]
    fn cell(&self, bit: u128) -> u8 {
        let (at, stride) = (bit.trailing_zeros() as u8, self.stride as u8);
        (at / stride - 1) * 8 + (at % stride - 1)
    }
}
