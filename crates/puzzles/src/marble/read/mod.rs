//! Reads a board from text as people bring it.

pub mod clean;

use std::cmp::Ordering;
use std::io::Read;

use super::{Board, BoardError, Notation, Square};
use crate::text::{Cause, Glyph, InputError, Kind, Line, Lines};

/// Which pieces a board may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pieces {
    Any,
    /// One red marble, one blue marble and one hole.
    Judged,
}

/// Which boards are read, and not refused.
#[derive(Clone, Copy, Debug)]
pub struct Allowed {
    pub pieces: Pieces,
    pub max_memory: u64,
}

/// A board of fewer bytes is read under any limit, and its search decides.
const NEGLIGIBLE_MEMORY: u64 = 1 << 20;
const TOO_LARGE: Cause = Cause::BoardTooLarge { limit: Board::MAX_SIDE };

/// Reads the rows under `size_line`, which says `rows` and `columns`.
pub fn sized(
    lines: &mut Lines<impl Read>,
    size_line: &Line,
    (rows, columns): (usize, usize),
    allowed: Allowed,
) -> Result<Board, InputError> {
    if rows > Board::MAX_SIDE || columns > Board::MAX_SIDE {
        return Err(size_line.error(TOO_LARGE));
    }
    let mut found: Vec<Row> = Vec::new();
    // At a terminal the board is judged as soon as it is complete, or cannot become so.
    let is_over =
        |found: &[Row]| found.len() == rows || found.iter().any(|row| row.width() != columns);
    while !(lines.interactive && is_over(&found)) && found.len() <= rows.max(columns) {
        let belongs = |line: &Line| {
            line.kind == Kind::Row
                || (found.len() < rows && line.likeness().could_be_row(columns))
                || line.likeness().is_extra_row(columns)
        };
        let Some(line) = lines.next_if(belongs)? else { break };
        let leftover =
            (found.len() >= rows).then(|| line.error(Cause::TooManyRows { expected: rows }));
        found.push(Row::new(line).map_err(|error| leftover.unwrap_or(error))?);
    }

    if let Some(ragged) = found.iter().take(rows).find(|row| row.width() != columns) {
        let width = ragged.width();
        if found.iter().take(rows).any(|row| row.width() != width) {
            return Err(ragged.wrong_width(columns));
        } else if width == rows && (lines.interactive || found.len() == columns) {
            return Err(size_line.error(Cause::SwappedSize { rows, columns }));
        }
        return Err(size_line.error(Cause::WrongWidth { expected: columns, found: width }));
    }
    if let Some(extra) = found.get(rows) {
        return Err(extra.line.error(Cause::TooManyRows { expected: rows }));
    } else if found.len() < rows {
        lines.refuse_interruption(|line| line.kind == Kind::Row)?;
        return Err(size_line.error(Cause::TooFewRows { expected: rows, found: found.len() }));
    }
    assemble(&found, size_line, allowed)
}

/// Reads a board with no size line, from its `first` row to the first line that is no row.
///
/// `above` is the prose that was skipped just before it.
pub fn without_size(
    lines: &mut Lines<impl Read>,
    first: Line,
    above: Option<&Line>,
    allowed: Allowed,
) -> Result<Board, InputError> {
    let mut found = vec![Row::new(first)?];
    let width = found[0].width();
    // One line of code may hold several rows.
    let touches = |upper: &Line, lower: &Line| upper.number + 1 >= lower.number;
    let could_be_row = |line: &Line| {
        line.likeness().could_be_outer_row(width) || line.is_in_code && line.kind == Kind::Prose
    };
    if let Some(above) = above.filter(|it| touches(it, &found[0].line) && could_be_row(it)) {
        found.insert(0, Row::new(above.clone())?);
    }
    while !(lines.interactive && lines.peek_any()?.is_none_or(|line| line.kind == Kind::Blank)) {
        let last = &found[found.len() - 1].line;
        let belongs =
            |line: &Line| line.kind == Kind::Row || (touches(last, line) && could_be_row(line));
        let Some(line) = lines.next_if(belongs)? else { break };
        if found.len() == Board::MAX_SIDE {
            return Err(line.error(TOO_LARGE));
        }
        found.push(Row::new(line)?);
    }

    let after_gap = found.windows(2).find(|pair| !touches(&pair[0].line, &pair[1].line));
    if let Some(pair) = after_gap.filter(|_| !is_double_spaced(&found)) {
        return Err(pair[1].line.error(Cause::UnsizedBoardNotAlone));
    }
    let rows_of = |width| found.iter().filter(|row| row.width() == width).count();
    let usual =
        found.iter().rev().map(Row::width).max_by_key(|&width| rows_of(width)).unwrap_or(width);
    if let Some(ragged) = found.iter().find(|row| row.width() != usual) {
        return Err(ragged.wrong_width(usual));
    }
    refuse_words(&found)?;
    above.map_or(Ok(()), |above| check_skipped_size(above, found.len(), usual))?;
    assemble(&found, &found[0].line, allowed)
}

/// Fails if an outer row may be a word. A first or last row of letters alone may be a word, unless
/// its case is that of the other rows.
fn refuse_words(rows: &[Row]) -> Result<(), InputError> {
    let has = |row: &Row, test: fn(&char) -> bool| row.line.cells().any(|it| test(&it.letter));
    let has_capitals = rows.iter().any(|row| has(row, char::is_ascii_uppercase));
    let is_word = |row: &&Row| {
        row.line.plain().trim().chars().all(|letter| letter.is_ascii_alphabetic())
            && has(row, char::is_ascii_lowercase)
    };
    let edges = [rows.first(), rows.last()].into_iter().flatten();
    let word = edges.filter(|_| rows.len() > 1 && has_capitals).find(is_word);
    word.map_or(Ok(()), |row| Err(row.line.error(Cause::WordOrRow)))
}

/// Fails if a skipped size line contradicts the rows. A size line with a remark or a label, such as
/// `3x3` or `입력: 3 3`, is skipped as prose. If it fits the board's width and not its height, rows
/// are missing or left over all the same.
fn check_skipped_size(line: &Line, rows: usize, width: usize) -> Result<(), InputError> {
    let plain = line.plain();
    let numbers: Vec<usize> =
        plain.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse).collect();
    let expected = match numbers[..] {
        [side] if line.kind == Kind::Numbers && side == width => side,
        [height, across] | [across, height] if across == width && height <= Board::MAX_SIDE => {
            height
        }
        _ => rows,
    };
    match rows.cmp(&expected) {
        Ordering::Less => Err(line.error(Cause::TooFewRows { expected, found: rows })),
        Ordering::Greater => Err(line.error(Cause::TooManyRows { expected })),
        Ordering::Equal => Ok(()),
    }
}

/// Whether the rows are one board with blank lines between them. Copying from a web page can put a
/// blank line after every row. Only a wall that closes round all the rows shows that they are one
/// board.
fn is_double_spaced(rows: &[Row]) -> bool {
    let gaps: Vec<u64> =
        rows.windows(2).map(|pair| pair[1].line.number - pair[0].line.number).collect();
    let is_wall = |row: &Row| row.squares.iter().all(|&square| square == Square::Wall);
    gaps.iter().all(|&gap| gap == gaps[0])
        && rows.first().is_some_and(is_wall)
        && rows.last().is_some_and(is_wall)
}

struct Row {
    line: Line,
    squares: Vec<Square>,
}

impl Row {
    fn new(line: Line) -> Result<Self, InputError> {
        let square = |glyph: Glyph| square_of(glyph.letter).ok_or_else(|| unknown(&line, glyph));
        let squares = line.cells().map(square).collect::<Result<Vec<_>, _>>()?;
        if squares.len() > Board::MAX_SIDE {
            return Err(line.error(TOO_LARGE));
        } else if line.continues {
            return Err(line.error(Cause::LineTooLong));
        }
        Ok(Self { line, squares })
    }

    fn width(&self) -> usize {
        self.squares.len()
    }

    fn wrong_width(&self, expected: usize) -> InputError {
        let cause = Cause::RaggedRow { expected, found: self.width() };
        match self.line.cells().nth(expected) {
            Some(extra) => self.line.error_at(extra.column, 1, cause),
            None => self.line.error_at_end(cause),
        }
    }
}

fn square_of(letter: char) -> Option<Square> {
    match letter.to_ascii_uppercase() {
        '#' | '*' => Some(Square::Wall),
        _ if letter == 'X' => Some(Square::Wall),
        '.' => Some(Square::Floor),
        'O' | '0' => Some(Square::Hole),
        'R' | 'G' => Some(Square::Red),
        'B' => Some(Square::Blue),
        _ => None,
    }
}

fn unknown(line: &Line, glyph: Glyph) -> InputError {
    line.error_at(glyph.column, 1, Cause::UnknownCharacter { found: glyph.letter })
}

/// Returns the notation that the cells are in. A board has one letter for its walls, and one for
/// the marbles that must drop. `R` goes with `#`.
fn notation<'a>(
    glyphs: impl Iterator<Item = (&'a Line, Glyph)> + Clone,
) -> Result<Notation, InputError> {
    let first = |letters: &str| glyphs.clone().find(|(_, glyph)| letters.contains(glyph.letter));
    let (foreign, notation) = match (first("Rr"), first("#"), first("*")) {
        (Some(_), ..) => ("*XGg", Notation::Judge),
        (None, Some(_), _) => ("*X", Notation::Tilt),
        (None, None, Some(_)) => ("X", Notation::Tilt),
        (None, None, None) => ("", Notation::Tilt),
    };
    first(foreign).map_or(Ok(notation), |(line, glyph)| Err(unknown(line, glyph)))
}

/// Checks what only the whole board shows. Faults with no place of their own point at `top`.
fn assemble(rows: &[Row], top: &Line, allowed: Allowed) -> Result<Board, InputError> {
    let glyphs =
        || rows.iter().flat_map(|row| row.line.cells().map(move |glyph| (&row.line, glyph)));
    let notation = notation(glyphs())?;

    let squares: Vec<_> = rows.iter().flat_map(|row| row.squares.iter().copied()).collect();
    let (needed, limit) = (Board::memory_for(&squares), allowed.max_memory);
    if needed > limit.max(NEGLIGIBLE_MEMORY) {
        return Err(top.error(Cause::BoardOverMemory { needed, limit }));
    }
    let board = Board::new(rows.len(), rows[0].width(), squares).map_err(|error| {
        top.error(if error == BoardError::NoRed { Cause::NoRed } else { Cause::NoHole })
    })?;
    if allowed.pieces == Pieces::Judged && !board.has_judged_pieces() {
        let second =
            |piece| glyphs().filter(|(_, glyph)| square_of(glyph.letter) == Some(piece)).nth(1);
        let extra = [Square::Red, Square::Blue, Square::Hole].into_iter().find_map(second);
        return Err(extra.map_or(top.error(Cause::NoBlue), |(line, Glyph { letter, column })| {
            line.error_at(column, 1, Cause::ExtraPiece { piece: letter })
        }));
    }
    Ok(board.with_notation(notation))
}
