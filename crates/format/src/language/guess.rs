//! Where the guesses stand in the text of a format.

use std::ops::Range;

/// A rule that ends with `?`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    /// Its bytes, with the mark.
    pub place: Range<usize>,
    /// Whether it is the guess that the problem has no further rules.
    pub is_completeness: bool,
}

impl Guess {
    /// Returns the rule without its mark.
    pub fn rule<'t>(&self, text: &'t str) -> &'t str {
        text[self.place.start..self.place.end - 1].trim_end()
    }

    /// Returns `text` with this guess confirmed, and all else as it was written.
    pub fn confirmed(&self, text: &str) -> String {
        [&text[..self.place.start], self.rule(text), &text[self.place.end..]].concat()
    }
}

/// Returns the offset of a line and a column, which both count from 1.
pub(super) fn offset(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    start + text[start..].chars().take(column - 1).map(char::len_utf8).sum::<usize>()
}
