//! One line of text: what sort of line it is, and its characters and numbers with their columns.

use std::ops::{Bound, Range, RangeBounds};

use tiltile_i18n::plain_form;

use super::likeness::{Likeness, is_clean_row};
use super::wrapper::is_quote;
use super::{Cause, InputError, Place};

/// What a line looks like by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    /// Numbers and separators only.
    Numbers,
    /// A row of a board, perhaps with a typing mistake: skipping that would change the puzzle.
    Row,
    Prose,
}

/// A line, or one piece of a line that is too long to hold.
#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub number: u64,
    pub kind: Kind,
    /// Whether another piece of the same line follows.
    pub continues: bool,
    /// Whether it came out of a string or a list, where nothing is a remark.
    pub is_in_code: bool,
    first_column: usize,
}

/// A visible character or a space, in its plain ASCII form if it has one.
#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub letter: char,
    pub column: usize,
}

/// The text between two separators.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    /// `None` unless it is all digits. Saturates.
    pub value: Option<usize>,
    column: usize,
    length: usize,
}

impl Line {
    pub(super) fn new(text: String, number: u64, first_column: usize, continues: bool) -> Self {
        Self { text, number, kind: Kind::Blank, continues, is_in_code: false, first_column }
            .classified()
    }

    fn classified(mut self) -> Self {
        self.kind = self.classify();
        self
    }

    /// Some of its bytes, as a line that keeps their place.
    pub(super) fn part(&self, bytes: impl RangeBounds<usize>) -> Self {
        let bytes = (bytes.start_bound().cloned(), bytes.end_bound().cloned());
        let start = if let Bound::Included(start) = bytes.0 { start } else { 0 };
        let column = self.first_column + self.text[..start].chars().count();
        Self::new(self.text[bytes].to_owned(), self.number, column, false)
    }

    /// Returns the contents of strings and lists, which are in order, as lines. Blank ones are left
    /// out.
    pub(super) fn parts_in_code(&self, parts: &[Range<usize>]) -> Vec<Self> {
        let (mut counted, mut first_column) = (0, self.first_column);
        let part = |bytes: &Range<usize>| {
            first_column += self.text[counted..bytes.start].chars().count();
            counted = bytes.start;
            let text = self.text[bytes.clone()].to_owned();
            Self { text, is_in_code: true, first_column, ..*self }.classified()
        };
        parts.iter().map(part).filter(|line| line.kind != Kind::Blank).collect()
    }

    /// Drops what cannot be seen, and undoes what editors and Korean keyboards put in.
    fn glyphs(&self) -> impl Iterator<Item = Glyph> + Clone + '_ {
        self.text.chars().zip(self.first_column..).flat_map(|(letter, column)| {
            let (letter, times) = match letter {
                _ if self.is_in_code && (letter == ',' || is_quote(letter)) => (' ', 1),
                ' '..='~' => (letter, 1),
                _ if letter == '\x1a' || plain_form(letter) == Some("") => (' ', 0),
                '…' | '⋯' => ('.', 3),
                '！'..='～' => (char::from((letter as u32 - 0xfee0) as u8), 1),
                _ if letter.is_whitespace() => (' ', 1),
                _ => (letter, 1),
            };
            std::iter::repeat_n(Glyph { letter, column }, times)
        })
    }

    /// The characters that are not spaces.
    pub fn cells(&self) -> impl Iterator<Item = Glyph> + Clone + '_ {
        self.glyphs().filter(|glyph| glyph.letter != ' ')
    }

    /// The text with every character in its plain form.
    pub fn plain(&self) -> String {
        self.glyphs().map(|glyph| glyph.letter).collect()
    }

    pub fn numbers(&self) -> impl Iterator<Item = Number> + '_ {
        let mut glyphs = self.glyphs().peekable();
        std::iter::from_fn(move || {
            while glyphs.next_if(|glyph| is_separator(glyph.letter)).is_some() {}
            let mut number = Number { value: Some(0), column: glyphs.peek()?.column, length: 0 };
            while let Some(glyph) = glyphs.next_if(|glyph| !is_separator(glyph.letter)) {
                let both = number.value.zip(glyph.letter.to_digit(10));
                number.value = both
                    .map(|(value, digit)| value.saturating_mul(10).saturating_add(digit as usize));
                number.length = glyph.column + 1 - number.column;
            }
            Some(number)
        })
    }

    /// The number that is all of the line.
    pub fn lone_number(&self) -> Option<usize> {
        let mut numbers = self.numbers();
        let is_whole = self.kind == Kind::Numbers && !self.continues;
        is_whole.then(|| numbers.next()?.value.filter(|_| numbers.next().is_none()))?
    }

    pub fn likeness(&self) -> Likeness {
        Likeness::of(&self.plain())
    }

    /// Whether it is a row, perhaps mistyped, where one of `width` cells is due.
    pub fn is_row_for(&self, width: usize) -> bool {
        let is_mistyped = || !self.starts_with_digit() && self.likeness().could_be_row(width);
        self.kind == Kind::Row || self.is_holes(width) || is_mistyped()
    }

    /// Whether it is `width` zeros, which no size and no tile is.
    pub fn is_holes(&self, width: usize) -> bool {
        self.cells().all(|glyph| glyph.letter == '0') && self.cells().count() == width
    }

    pub fn starts_with_digit(&self) -> bool {
        self.cells().next().is_some_and(|glyph| glyph.letter.is_ascii_digit())
    }

    fn classify(&self) -> Kind {
        if is_clean_row(&self.text) { Kind::Row } else { self.classify_tolerantly() }
    }

    fn classify_tolerantly(&self) -> Kind {
        if self.cells().next().is_none() {
            return Kind::Blank;
        }
        // A minus sign makes a wrong number, but a dash anywhere else makes prose, such as a date.
        let plain = self.plain();
        let is_number = |word: &str| {
            word != "-"
                && word.strip_prefix('-').unwrap_or(word).bytes().all(|byte| byte.is_ascii_digit())
        };
        if plain.split(is_separator).all(is_number) && self.numbers().next().is_some() {
            return Kind::Numbers;
        }
        if Likeness::of(&plain).is_row() { Kind::Row } else { Kind::Prose }
    }

    /// An error about all the text of this line.
    pub fn error(&self, cause: Cause) -> InputError {
        let first = self.cells().next().map_or(self.first_column, |glyph| glyph.column);
        let last = self.cells().last().map_or(first, |glyph| glyph.column);
        self.error_at(first, last + 1 - first, cause)
    }

    /// An error about something that should have come after this line's text.
    pub fn error_at_end(&self, cause: Cause) -> InputError {
        let end = self.cells().last().map_or(self.first_column, |glyph| glyph.column + 1);
        self.error_at(end, 1, cause)
    }

    pub fn error_at_number(&self, number: Number, cause: Cause) -> InputError {
        self.error_at(number.column, number.length, cause)
    }

    pub fn error_at(&self, column: usize, length: usize, cause: Cause) -> InputError {
        const EXCERPT: usize = 72;
        let offset = column - self.first_column;
        let skipped = if offset < EXCERPT { 0 } else { offset - EXCERPT / 2 };
        let excerpt = self.text.chars().skip(skipped).take(EXCERPT).collect();
        let excerpt_column = self.first_column + skipped;
        let place = Place { line: self.number, column, length, excerpt, excerpt_column };
        InputError::new(cause, Some(place))
    }
}

fn is_separator(letter: char) -> bool {
    matches!(letter, ' ' | ',' | ';')
}

#[cfg(test)]
mod tests {
    use super::Line;

    #[test]
    fn the_shortcut_for_clean_rows_changes_no_kind() {
        const LETTERS: [char; 9] = [' ', '#', '*', '.', 'R', 'o', '0', '1', 'x'];
        for number in 0..LETTERS.len().pow(4) {
            let letter = |place| LETTERS[number / LETTERS.len().pow(place) % LETTERS.len()];
            let line = Line::new((0..4).map(letter).collect(), 1, 1, false);
            assert_eq!(line.kind, line.classify_tolerantly(), "{:?}", line.text);
        }
    }
}
