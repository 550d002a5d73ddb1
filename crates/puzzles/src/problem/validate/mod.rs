//! The strict reader: a problem's exact format and limits, as its judge's tests have them.

#[cfg(test)]
mod tests;

use super::{Problem, PuzzleKind};
use crate::domino::{Domino, Floor};
use crate::marble::{Board, Square};
use crate::puzzle::Puzzle;
use crate::text::Place;

/// No valid input is this long, so the first violation lies within this many bytes.
pub const ENOUGH_BYTES: u64 = 1 << 20;

/// The first thing that is wrong with an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub rule: Rule,
    /// `None` for a missing piece, which has no place.
    pub place: Option<Place>,
}

/// The rule that an input breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The file starts with a byte-order mark, or is UTF-16.
    Encoding,
    /// A line ends with CR or CRLF.
    CarriageReturn,
    /// The format calls for something else than `found`, which is `None` at the end of the input.
    Expected {
        wanted: Wanted,
        found: Option<char>,
    },
    LeadingZero,
    OutOfRange {
        quantity: Quantity,
        low: usize,
        high: usize,
    },
    OpenBorder,
    SecondPiece(char),
    MissingPiece(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Number(Quantity),
    Space,
    LineEnd,
    /// A cell of a board that has this many rows and columns.
    Cell {
        rows: usize,
        columns: usize,
    },
    InputEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    N,
    M,
    /// The pips of this tile, of so many.
    Pips {
        tile: usize,
        of: usize,
    },
}

/// Reads `input`, which must be exactly as the problem states it.
pub fn text(problem: Problem, input: &[u8]) -> Result<Puzzle, Violation> {
    if encoding_rs::Encoding::for_bom(input).is_some()
        || matches!(input, [1..=127, 0, ..] | [0, 1..=127, ..])
    {
        return Err(Violation { rule: Rule::Encoding, place: None });
    }
    let mut cursor = Cursor { input, at: 0 };
    let puzzle = match problem.kind() {
        PuzzleKind::Marble => Puzzle::Board(board(&mut cursor)?),
        PuzzleKind::Domino => Puzzle::Floor(floor(&mut cursor)?),
    };
    if cursor.at < input.len() {
        return Err(cursor.unexpected(Wanted::InputEnd));
    }
    Ok(puzzle)
}

/// Whether the puzzle's own text is a valid input.
pub fn puzzle(problem: Problem, puzzle: &Puzzle) -> Result<(), Violation> {
    text(problem, puzzle.to_string().as_bytes()).map(drop)
}

fn board(cursor: &mut Cursor) -> Result<Board, Violation> {
    const PIECES: [(Square, char); 3] =
        [(Square::Red, 'R'), (Square::Blue, 'B'), (Square::Hole, 'O')];
    let rows = cursor.number(Quantity::N, 3, 10)?;
    cursor.expect(b' ', Wanted::Space)?;
    let columns = cursor.number(Quantity::M, 3, 10)?;
    cursor.expect(b'\n', Wanted::LineEnd)?;

    let mut squares = Vec::new();
    for row in 0..rows {
        for column in 0..columns {
            let letter = cursor.peek().map(char::from);
            let piece = PIECES.into_iter().find(|&(_, other)| Some(other) == letter);
            let square = match (letter, piece) {
                (Some('#'), _) => Square::Wall,
                (Some('.'), _) => Square::Floor,
                (_, Some((square, _))) => square,
                _ => return Err(cursor.unexpected(Wanted::Cell { rows, columns })),
            };
            let is_border = row % (rows - 1) == 0 || column % (columns - 1) == 0;
            if is_border && square != Square::Wall {
                return Err(cursor.violation(Rule::OpenBorder, 1));
            } else if let Some((_, letter)) = piece.filter(|_| squares.contains(&square)) {
                return Err(cursor.violation(Rule::SecondPiece(letter), 1));
            }
            squares.push(square);
            cursor.at += 1;
        }
        cursor.expect(b'\n', Wanted::LineEnd)?;
    }
    if let Some((_, letter)) = PIECES.into_iter().find(|(piece, _)| !squares.contains(piece)) {
        return Err(Violation { rule: Rule::MissingPiece(letter), place: None });
    }
    Ok(Board::new(rows, columns, squares).expect("its size and pieces were checked"))
}

fn floor(cursor: &mut Cursor) -> Result<Floor, Violation> {
    let size = cursor.number(Quantity::N, 1, Problem::MAX_FLOOR_SIZE)?;
    cursor.expect(b'\n', Wanted::LineEnd)?;
    let of = Floor::tiles_for(size);
    let mut dominoes = Vec::with_capacity(of);
    for tile in 1..=of {
        let left = cursor.number(Quantity::Pips { tile, of }, 1, 6)?;
        cursor.expect(b' ', Wanted::Space)?;
        let right = cursor.number(Quantity::Pips { tile, of }, 1, 6)?;
        cursor.expect(b'\n', Wanted::LineEnd)?;
        dominoes.extend(Domino::new(left as u8, right as u8));
    }
    Ok(Floor::new(size, dominoes).expect("its size and pips were checked"))
}

struct Cursor<'a> {
    input: &'a [u8],
    at: usize,
}

impl Cursor<'_> {
    fn peek(&self) -> Option<u8> {
        self.input.get(self.at).copied()
    }

    fn expect(&mut self, byte: u8, wanted: Wanted) -> Result<(), Violation> {
        if self.peek() != Some(byte) {
            return Err(self.unexpected(wanted));
        }
        self.at += 1;
        Ok(())
    }

    fn number(&mut self, quantity: Quantity, low: usize, high: usize) -> Result<usize, Violation> {
        let rest = &self.input[self.at..];
        let digits = &rest[..rest.iter().take_while(|byte| byte.is_ascii_digit()).count()];
        let value = digits.iter().fold(0usize, |value, digit| {
            value.saturating_mul(10).saturating_add(usize::from(digit - b'0'))
        });
        let rule = match digits {
            [] => return Err(self.unexpected(Wanted::Number(quantity))),
            [b'0', _, ..] => Rule::LeadingZero,
            _ if !(low..=high).contains(&value) => Rule::OutOfRange { quantity, low, high },
            _ => {
                self.at += digits.len();
                return Ok(value);
            }
        };
        Err(self.violation(rule, digits.len()))
    }

    fn unexpected(&self, wanted: Wanted) -> Violation {
        let rest = &self.input[self.at..];
        let rule = match String::from_utf8_lossy(&rest[..rest.len().min(4)]).chars().next() {
            Some('\r') => Rule::CarriageReturn,
            found => Rule::Expected { wanted, found },
        };
        self.violation(rule, 1)
    }

    /// Returns a violation at the cursor. All that comes before the cursor is valid, and so is
    /// ASCII in short lines.
    fn violation(&self, rule: Rule, length: usize) -> Violation {
        const EXCERPT: usize = 72;
        let before = &self.input[..self.at];
        let start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let line = self.input[start..].iter().take_while(|byte| !b"\r\n".contains(byte));
        let line: Vec<u8> = line.take(EXCERPT).copied().collect();
        let place = Place {
            line: 1 + before.iter().filter(|&&byte| byte == b'\n').count() as u64,
            column: 1 + self.at - start,
            length,
            excerpt: String::from_utf8_lossy(&line).into_owned(),
            excerpt_column: 1,
        };
        Violation { rule, place: Some(place) }
    }
}
