//! Takes a puzzle's lines out of the code or the post that they stand in.
//!
//! One line says little: `# 3 5` may be a heading, and `* . G` is a row as it is. So a wrapper counts
//! only when two lines in a row have it, and hold what a puzzle starts with.

use std::ops::Range;

use super::likeness::is_cell;
use super::{Kind, Line};

/// These stand before a comment or a quotation, and are no cells.
const MARKS: [&str; 4] = ["//", ">", "--", "%"];
/// These are cells too, so they count only with a space after them.
const CELL_MARKS: [&str; 2] = ["#", "*"];
/// What makes a row of a string or a list, and so may start any line of a longer list.
const CONSTRUCTORS: [&str; 4] = ["", "list", "new", "vec"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wrapper {
    Margin(&'static str),
    /// Strings or lists, in a statement that starts with this word.
    Code(String),
}

impl Wrapper {
    /// The wrapper that `line` may have, and the lines inside it.
    pub fn of(line: &Line) -> Option<(Self, Vec<Line>)> {
        if line.continues || line.kind == Kind::Numbers {
            return None;
        }
        let text = line.text.trim_start();
        let is_spaced =
            |mark: &&str| text[mark.len()..].chars().next().is_none_or(char::is_whitespace);
        let mark = MARKS.into_iter().find(|mark| text.starts_with(mark)).or_else(|| {
            CELL_MARKS.into_iter().filter(|mark| text.starts_with(mark)).find(is_spaced)
        });
        if let Some(mark) = mark {
            let is_margin = |symbol: char| mark.contains(symbol) || mark == ">" && symbol == ' ';
            let inside = line.part(line.text.len() - text.trim_start_matches(is_margin).len()..);
            return Some((Self::Margin(mark), vec![inside_block(&inside).unwrap_or(inside)]));
        }
        let head = text.split(|symbol: char| !symbol.is_alphabetic()).next()?;
        let lines = line.parts_in_code(&in_code(&line.text));
        (!lines.is_empty()).then(|| (Self::Code(head.to_owned()), lines))
    }

    /// The lines inside `line`, if it goes on in this wrapper.
    pub fn open(&self, line: &Line) -> Option<Vec<Line>> {
        let (other, lines) = Self::of(line)?;
        let is_in_list = match (self, &other) {
            (Self::Code(_), Self::Code(head)) => CONSTRUCTORS.contains(&head.as_str()),
            _ => false,
        };
        (other == *self || is_in_list).then_some(lines)
    }

    /// Whether these two lines from inside it are of a puzzle. `stated` is the last number of the
    /// size line above them, if there is one.
    pub fn holds_a_puzzle(&self, [first, second]: [&Line; 2], stated: Option<usize>) -> bool {
        let is_one_word = |line: &Line| line.plain().split_whitespace().count() == 1;
        let (width, is_code) = (second.cells().count(), matches!(self, Self::Code(_)));
        let is_doubtful = matches!(self, Self::Margin(mark) if CELL_MARKS.contains(mark));
        match (first.kind, second.kind) {
            (Kind::Numbers, Kind::Row) => true,
            (Kind::Numbers, Kind::Numbers) if stated.is_some() => true,
            (Kind::Numbers, Kind::Numbers) => {
                first.lone_number() > Some(is_code.into()) && second.numbers().count() == 2
            }
            (_, Kind::Row) if is_doubtful => {
                width > 1 && stated != Some(width + 1) && is_one_word(first) && is_one_word(second)
            }
            // The first may be a row with a typing mistake.
            (Kind::Prose, Kind::Row) if !is_code => first.cells().count() == width,
            (_, Kind::Row) => width > 1,
            _ => false,
        }
    }
}

/// What shares its line with the start or the end of a long string or comment.
pub fn inside_block(line: &Line) -> Option<Line> {
    let text = line.text.trim_end();
    let marks = ["\"\"\"", "'''", "`", "/*", "*/"];
    let mark = marks.into_iter().find(|mark| text.matches(mark).count() == 1)?;
    let (before, after) = text.split_once(mark)?;
    let opens = match before.trim() {
        _ if mark == "*/" => false,
        "" => true,
        before => before.trim_end_matches(['r', 'f']).trim_end().ends_with(['=', '(']),
    };
    let goes_on =
        after.starts_with([';', ',', ')']) || after.starts_with('.') && after.contains('(');
    let inside = match opens {
        true if mark == "/*" => line.part(text.len() - after.trim_start_matches('*').len()..),
        true => line.part(text.len() - after.len()..),
        false if mark != "/*" && (after.is_empty() || goes_on) => line.part(..before.len()),
        false => return None,
    };
    let is_content = inside.cells().any(|glyph| !"*\\/;,)".contains(glyph.letter));
    (is_content && !line.continues).then_some(inside)
}

/// The bytes of each line that strings or lists hold.
fn in_code(text: &str) -> Vec<Range<usize>> {
    let label = text[..text.find(is_quote).unwrap_or(text.len())].rfind('=').map_or(0, |at| at + 1);
    if text.contains(is_quote) { in_strings(text, label) } else { in_brackets(text, label) }
}

pub fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

/// Returns the bytes of each line that strings hold. Each string is a line or several, except that
/// a list of single characters is one. There are none if words stand between the strings, as in a
/// sentence about `#` and `.`.
fn in_strings(text: &str, mut at: usize) -> Vec<Range<usize>> {
    let (mut lines, mut is_in_row) = (Vec::<Range<usize>>::new(), false);
    loop {
        let quote = text[at..].char_indices().find(|&(_, it)| is_quote(it));
        let between = &text[at..quote.map_or(text.len(), |(gap, _)| at + gap)];
        let comment = ["//", "# "].iter().filter_map(|mark| between.find(mark)).min();
        for word in bare_words(&between[..comment.unwrap_or(between.len())]) {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            // A row that has lost its quotation marks is a row all the same.
            if word.contains('#') || word.len() > 1 && word.chars().all(is_cell) {
                lines.push(start..start + word.len());
            } else if !lines.is_empty() && word.starts_with(char::is_alphabetic) && word != "new" {
                return Vec::new();
            }
        }
        let Some((gap, quote)) = quote.filter(|_| comment.is_none()) else { break };
        let start = at + gap + quote.len_utf8();
        let closing = text[start..].char_indices().find(|&(_, symbol)| is_quote(symbol));
        let end = closing.map_or(text.len(), |(length, _)| start + length);
        at = end + closing.map_or(0, |(_, quote)| quote.len_utf8());

        let is_cell = text[start..end].chars().count() == 1;
        let goes_on = is_cell && is_in_row && between.chars().all(|it| it == ',' || it == ' ');
        is_in_row = is_cell;
        if let Some(row) = lines.last_mut().filter(|_| goes_on) {
            row.end = end;
            continue;
        }
        let mut from = start;
        for line in text[start..end].split("\\n") {
            lines.push(from..from + line.trim_end_matches("\\r").len());
            from += line.len() + "\\n".len();
        }
    }
    lines
}

/// The words that are not called or indexed.
fn bare_words(code: &str) -> impl Iterator<Item = &str> {
    let is_end = |symbol: char| symbol.is_whitespace() || "[]{}(),;:+".contains(symbol);
    let words = code.split_inclusive(is_end).filter(|word| !word.ends_with(['(', '[']));
    words.map(move |word| word.trim_end_matches(is_end))
}

/// The innermost lists, if nothing but punctuation stands round them.
fn in_brackets(text: &str, label: usize) -> Vec<Range<usize>> {
    let (mut lines, mut start, mut has_text) = (Vec::new(), None, false);
    for (at, symbol) in text[label..].char_indices().map(|(at, symbol)| (label + at, symbol)) {
        match symbol {
            '[' | '{' | '(' if has_text => return Vec::new(),
            '[' | '{' | '(' => start = Some(at + 1),
            ']' | '}' | ')' if start.is_some() => {
                lines.extend(start.take().map(|start| start..at));
                has_text = false;
            }
            ']' | '}' | ')' | ',' | ';' | ' ' | '\t' => {}
            _ => has_text = true,
        }
    }
    if has_text { Vec::new() } else { lines }
}
