//! Writes an edited puzzle over the old one in the page's text, and leaves the text around it alone.

use std::ops::Range;

use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::text::{Kind, Line, Lines};

/// The bytes of each cell of a row, each half of a tile, or each number of a size line.
type Fields = Vec<Range<usize>>;

/// `text` with `new` in place of `old`, which stands on `lines` (from 1). `None` if its parts cannot
/// be found. The caller must read the result back, since the text around a puzzle can change its meaning.
pub fn replace_puzzle(text: &str, lines: Range<u64>, old: &Puzzle, new: &Puzzle) -> Option<String> {
    let offset_of = |line: u64| {
        let above = usize::try_from(line.saturating_sub(1)).unwrap_or(usize::MAX);
        text.split_inclusive('\n').take(above).map(str::len).sum::<usize>()
    };
    let (before, rest) = text.split_at(offset_of(lines.start));
    let own = rest[..offset_of(lines.end).saturating_sub(before.len())].trim_end();
    if own.is_empty() || !own.chars().all(is_puzzle_character) {
        return Some(before.to_owned() + &replace_in_code(rest, old, new)?);
    }
    let after = rest[own.len()..].split_once('\n').map_or("", |(_, after)| after);
    Some(format!("{before}{new}{after}"))
}

/// Lines that hold only these have no code or remark that would be lost by writing them anew.
fn is_puzzle_character(character: char) -> bool {
    character.is_ascii_digit() || character.is_whitespace() || "#*.,;RGBOXrgbo…".contains(character)
}

/// Replaces the cells and numbers of a puzzle that starts on the first line of `text`, inside strings,
/// lists or comments. Added rows copy the punctuation of the others. `None` if a comment would be lost.
fn replace_in_code(text: &str, old: &Puzzle, new: &Puzzle) -> Option<String> {
    let (size, rows) = locate(text, old)?;
    let printed = new.to_string();
    let (new_size, new_rows) = printed.split_once('\n')?;
    let new_rows = Vec::from_iter(new_rows.lines());
    let span = |fields: &Fields| Some(fields.first()?.start..fields.last()?.end);
    let gap = |fields: &Fields| text.get(fields.first()?.end..fields.get(1)?.start);
    let styled = |row: &str, like: &Fields| {
        let cells = row.chars().filter(|&character| character != ' ').map(String::from);
        Vec::from_iter(cells).join(gap(like).unwrap_or_default())
    };
    let spans = rows.iter().map(span).collect::<Option<Vec<_>>>()?;
    let separators = spans.windows(2).map(|pair| text.get(pair[0].end..pair[1].start));
    let separators = separators.collect::<Option<Vec<_>>>()?;
    // Rows are added or removed above the last, which closes the string or the list.
    let (last, kept) = (rows.len().checked_sub(1)?, rows.len().min(new_rows.len()) - 1);
    if separators[kept..].iter().any(|it| without_comment(it) != **it) {
        return None;
    }
    // With one row, only what stands under the size line shows how rows are separated.
    let under_size = || text.get(size.last()?.end..spans[0].start);
    let separator = separators.last().copied().or_else(under_size).map(without_comment);
    let tail = Vec::from_iter(new_rows[kept..].iter().map(|row| styled(row, &rows[last])));
    let tail = if tail.len() > 1 { tail.join(&separator?) } else { tail.concat() };

    let mut edits = Vec::new();
    edits.extend(span(&size).map(|at| (at, new_size.replace(' ', gap(&size).unwrap_or(" ")))));
    edits.extend((0..kept).map(|at| (spans[at].clone(), styled(new_rows[at], &rows[at]))));
    edits.push((spans[kept].start..spans[last].end, tail));

    let (mut result, mut copied) = (String::new(), 0);
    for (bytes, replacement) in edits {
        result.extend([text.get(copied..bytes.start)?, &replacement]);
        copied = bytes.end;
    }
    Some(result + &text[copied..])
}

/// The text between two rows, without a comment at the end of the upper row's line.
fn without_comment(separator: &str) -> String {
    let (line, rest) = separator.split_at(separator.find('\n').unwrap_or(separator.len()));
    line.split_once(['/', '#']).map_or(line, |(code, _)| code.trim_end()).to_owned() + rest
}

/// The fields of the size line, which a board may lack, and those of each row or tile.
fn locate(text: &str, puzzle: &Puzzle) -> Option<(Fields, Vec<Fields>)> {
    let (mut lines, mut cursor) = (Lines::new(text.as_bytes()), Cursor::new(text));
    lines.look_inside(None).ok()?;
    let mut numbers = Fields::new();
    if let Some(line) = lines.next_if(|line| line.kind == Kind::Numbers).ok()? {
        numbers = cursor.numbers(&line)?;
        lines.look_inside(line.numbers().last().and_then(|number| number.value)).ok()?;
    }
    match puzzle {
        Puzzle::Board(board) => {
            let rows = (0..board.rows()).map(|_| {
                let line = lines.next_line().ok()??;
                line.cells().map(|cell| cursor.seek(line.number, cell.column)).collect()
            });
            Some((numbers, rows.collect::<Option<_>>()?))
        }
        Puzzle::Floor(floor) => {
            let count = 1 + 2 * floor.dominoes().len();
            while numbers.len() < count {
                numbers.extend(cursor.numbers(&lines.next_line().ok()??)?);
            }
            Some((numbers[..1].to_vec(), numbers[1..count].chunks(2).map(Vec::from).collect()))
        }
    }
}

/// Turns lines and columns into byte offsets. It only moves forward, so a text is walked once.
struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    place: (u64, usize),
}

impl<'a> Cursor<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, offset: 0, place: (1, 1) }
    }

    /// The bytes of the character at that place.
    fn seek(&mut self, line: u64, column: usize) -> Option<Range<usize>> {
        loop {
            let character = self.text[self.offset..].chars().next()?;
            if self.place >= (line, column) {
                return Some(self.offset..self.offset + character.len_utf8());
            }
            let (line, column) = self.place;
            self.place = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
            self.offset += character.len_utf8();
        }
    }

    /// The bytes of each run of digits on a line.
    fn numbers(&mut self, line: &Line) -> Option<Fields> {
        let mut numbers = Fields::new();
        for digit in line.cells().filter(|glyph| glyph.letter.is_ascii_digit()) {
            let bytes = self.seek(line.number, digit.column)?;
            match numbers.last_mut() {
                Some(number) if number.end == bytes.start => number.end = bytes.end,
                _ => numbers.push(bytes),
            }
        }
        Some(numbers)
    }
}
