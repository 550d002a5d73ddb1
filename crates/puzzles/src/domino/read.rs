//! Reads a floor's tiles from text as people bring it.
//!
//! However a file is indented or its lines are ended, all its tile lines tend to look alike. The
//! first one becomes a pattern, and the lines that match it cost one comparison each.

use std::io::Read;

use super::{Domino, Floor};
use crate::cpu::Cpu;
use crate::text::{Cause, InputError, Kind, Line, Lines};

/// Reads the tiles of a floor whose `size` is the first number on `size_line`.
pub fn tiles(
    lines: &mut Lines<impl Read>,
    size_line: &Line,
    size: usize,
    cpu: Cpu,
) -> Result<Floor, InputError> {
    let expected = Floor::tiles_for(size);
    // Enough for any judged floor. More is allocated only as tiles really come.
    let mut dominoes = Vec::with_capacity(expected.min(1 << 18));
    crate::memory::will_fill(dominoes.spare_capacity_mut());
    let mut tiles = Tiles { dominoes, expected };

    let on_one_line = size_line.continues || size_line.numbers().nth(1).is_some();
    if on_one_line {
        tiles.take_line(lines, size_line, 1)?;
    }
    while (!on_one_line || tiles.dominoes.is_empty()) && tiles.missing() > 0 {
        let (bytes, count) = cpu.run(
            #[inline(always)]
            || tiles.take_alike(lines.buffered()),
        );
        lines.skip(bytes, count);
        if tiles.missing() == 0 {
            break;
        }
        let is_tile = |line: &Line| line.kind == Kind::Numbers || line.starts_with_digit();
        let Some(line) = lines.next_if(is_tile)? else {
            lines.refuse_interruption(|line| line.numbers().count() == 2)?;
            break;
        };
        tiles.take_line(lines, &line, 0)?;
    }
    let found = tiles.dominoes.len();
    Floor::new(size, tiles.dominoes)
        .map_err(|_| size_line.error(Cause::TooFewTiles { expected, found }))
}

struct Tiles {
    dominoes: Vec<Domino>,
    expected: usize,
}

impl Tiles {
    fn missing(&self) -> usize {
        self.expected - self.dominoes.len()
    }

    /// Takes the tiles on one line, in all its pieces, after the first `skip` numbers.
    fn take_line(
        &mut self,
        lines: &mut Lines<impl Read>,
        first: &Line,
        skip: usize,
    ) -> Result<(), InputError> {
        let mut left = None;
        self.take_piece(first, skip, &mut left)?;
        let mut last = None;
        while last.as_ref().unwrap_or(first).continues && lines.peek_any()?.is_some() {
            let Some(piece) = lines.next_if(|line| line.number == first.number)? else { break };
            self.take_piece(&piece, 0, &mut left)?;
            last = Some(piece);
        }
        match left {
            Some(_) => Err(last.as_ref().unwrap_or(first).error_at_end(Cause::HalfATile)),
            None => Ok(()),
        }
    }

    fn take_piece(
        &mut self,
        line: &Line,
        skip: usize,
        left: &mut Option<u8>,
    ) -> Result<(), InputError> {
        for number in line.numbers().skip(skip) {
            if self.missing() == 0 {
                return Err(
                    line.error_at_number(number, Cause::TooManyTiles { expected: self.expected })
                );
            }
            let Some(pips @ 1..=6) = number.value else {
                return Err(line.error_at_number(number, Cause::BadPips));
            };
            match left.take() {
                Some(left) => self.dominoes.extend(Domino::new(left, pips as u8)),
                None => *left = Some(pips as u8),
            }
        }
        Ok(())
    }

    /// Takes the lines at the start of `text` that are laid out alike, each with one tile. Returns
    /// their bytes and their number.
    #[inline(always)]
    fn take_alike(&mut self, text: &[u8]) -> (usize, usize) {
        let before = self.dominoes.len();
        let Some(pattern) = Pattern::of(text) else { return (0, 0) };
        if pattern.blank == u64::from(CLEAN_BLANK) {
            self.take_clean_blocks(text);
        }
        let mut at = (self.dominoes.len() - before) * pattern.length;
        while self.missing() > 0
            && let Some(domino) = text[at..].first_chunk().and_then(|line| pattern.read(*line))
        {
            self.dominoes.push(domino);
            at += pattern.length;
        }
        (at, self.dominoes.len() - before)
    }

    /// Reads lines of the form `A B\n`, which are 32-bit words, a block of vectors at a time.
    #[inline(always)]
    fn take_clean_blocks(&mut self, text: &[u8]) {
        const BLOCK: usize = 64;
        const PIPS: u32 = 0x0007_0007;
        let blocks = text.as_chunks::<4>().0.as_chunks::<BLOCK>().0;
        for block in blocks.iter().take(self.missing() / BLOCK) {
            let mut faults = 0;
            let mut dominoes = [Domino(0); BLOCK];
            for (domino, line) in dominoes.iter_mut().zip(block) {
                let line = u32::from_le_bytes(*line);
                // Adding 1 turns 0 into 1 and 7 into 8, which alone have neither of the middle bits.
                let middle = ((line & PIPS) + 0x0001_0001) & 0x0006_0006;
                let in_range = (middle + 0x0006_0006) & 0x0008_0008;
                faults |= (line & !PIPS ^ CLEAN_BLANK) | (in_range ^ 0x0008_0008);
                *domino = Domino((line & 7 | line >> 12 & 0x70) as u8);
            }
            if faults != 0 {
                return;
            }
            self.dominoes.extend_from_slice(&dominoes);
        }
    }
}

const CLEAN_BLANK: u32 = u32::from_le_bytes(*b"0 0\n");

/// The layout of a line of up to eight bytes that holds one tile.
struct Pattern {
    length: usize,
    /// The line with both pips zero, and the bits in which another line must agree with it.
    blank: u64,
    fixed: u64,
    shifts: [usize; 2],
}

impl Pattern {
    fn of(text: &[u8]) -> Option<Self> {
        let word = text.first_chunk::<8>()?;
        let length = word.iter().position(|&byte| byte == b'\n')? + 1;
        let body = word[..length - 1].strip_suffix(b"\r").unwrap_or(&word[..length - 1]);
        let mut marks = (0..body.len()).filter(|&at| !b" \t,;".contains(&body[at]));
        let (left, right) = (marks.next()?, marks.next()?);
        let is_pips = |at: usize| matches!(body[at], b'1'..=b'6');
        if marks.next().is_some() || right == left + 1 || !is_pips(left) || !is_pips(right) {
            return None;
        }
        let fixed = u64::MAX >> (64 - 8 * length) & !(7 << (8 * left) | 7 << (8 * right));
        Some(Self {
            length,
            blank: u64::from_le_bytes(*word) & fixed,
            fixed,
            shifts: [8 * left, 8 * right],
        })
    }

    #[inline(always)]
    fn read(&self, line: [u8; 8]) -> Option<Domino> {
        let line = u64::from_le_bytes(line);
        let [left, right] = self.shifts.map(|shift| (line >> shift & 7) as u8);
        Domino::new(left, right).filter(|_| line & self.fixed == self.blank)
    }
}
