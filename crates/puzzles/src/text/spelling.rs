//! How exactly an answer must be written.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// As a judge compares a program's output: `+1`, `01` and `1.0` are not 1, and `l` is not `L`.
    Exact,
    /// As a person types: in either case, with spaces or commas between steps.
    Loose,
}

impl Spelling {
    /// Whether `character` only separates one step from the next.
    pub fn skips(self, character: char) -> bool {
        self == Self::Loose && (character.is_whitespace() || character == ',')
    }

    pub fn words(self, text: &str) -> impl Iterator<Item = &str> {
        text.split(move |character| self.skips(character)).filter(|word| !word.is_empty())
    }

    pub fn number<T: FromStr>(self, word: &str) -> Option<T> {
        let is_plain =
            matches!(word.as_bytes(), [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
        word.parse().ok().filter(|_| is_plain || self == Self::Loose)
    }
}
