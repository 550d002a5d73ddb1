//! A leaf of a syntax tree, and searches in a list of them.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme {
    /// A name, a keyword or a number.
    Word,
    /// What stands between the quotes of a string or a character.
    Literal,
    /// Anything else, such as `>>`, `#include` or `<stdio.h>`.
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub lexeme: Lexeme,
    pub text: &'a str,
    pub start: usize,
    /// Where its parent node starts. For the dot of `f(x).y`, that is at `f`.
    pub parent_start: usize,
    pub starts_line: bool,
    /// False under an `#if` that the online judge would or might skip.
    pub is_compiled: bool,
}

impl Token<'_> {
    /// Whether this is that word or mark. A directive may have spaces after its `#`.
    pub fn is(&self, code: &str) -> bool {
        let bytes = self.text.bytes().filter(|byte| !byte.is_ascii_whitespace());
        self.lexeme != Lexeme::Literal && bytes.eq(code.bytes())
    }

    pub fn is_any(&self, codes: &[&str]) -> bool {
        codes.iter().any(|code| self.is(code))
    }

    pub fn is_word(&self) -> bool {
        self.lexeme == Lexeme::Word
    }

    pub fn is_literal(&self) -> bool {
        self.lexeme == Lexeme::Literal
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// Whether `tokens` begin with `phrase`, whose words and marks have spaces between them. A line
/// feed matches the first token of a line.
pub fn begins_with(tokens: &[Token], phrase: &str) -> bool {
    let mut tokens = tokens.iter();
    phrase
        .split(' ')
        .all(|code| tokens.next().is_some_and(|it| it.is(code) || code == "\n" && it.starts_line))
}

/// Splits `text` at every character that no name can have.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_')
}

/// Whether any of `phrases` stands anywhere in `tokens`.
pub fn has_any(tokens: &[Token], phrases: &[&str]) -> bool {
    (0..tokens.len()).any(|at| phrases.iter().any(|phrase| begins_with(&tokens[at..], phrase)))
}
