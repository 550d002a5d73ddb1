//! Splits a source into words, literals and marks, in one pass, closely enough for every language.

use std::ops::Range;

/// How a language writes comments and literals.
#[derive(Clone, Copy)]
pub struct Syntax {
    /// `//`, which brings `/* */` with it, or `#`.
    pub line_comment: &'static str,
    /// Whether single quotes hold any text, and not one character.
    pub has_single_quoted_strings: bool,
}

impl Syntax {
    pub const LIKE_C: Self = Self { line_comment: "//", has_single_quoted_strings: false };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme {
    /// A name, a keyword or a number.
    Word,
    /// What stands between two quotation marks.
    Literal,
    /// Any other single character.
    Mark,
    LineEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub lexeme: Lexeme,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    /// Whether this is that word or mark.
    pub fn is(&self, code: &str) -> bool {
        self.lexeme != Lexeme::Literal && self.text == code
    }

    pub fn is_any(&self, codes: &[&str]) -> bool {
        codes.iter().any(|code| self.is(code))
    }

    pub fn is_word(&self) -> bool {
        self.lexeme == Lexeme::Word
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub struct Scan<'a> {
    pub tokens: Vec<Token<'a>>,
    /// With the text between triple quotes, where people also keep their notes.
    pub comments: String,
    comment_ranges: Vec<Range<usize>>,
}

impl<'a> Scan<'a> {
    pub fn new(text: &'a str, syntax: Syntax) -> Self {
        let mut scan =
            Self { tokens: Vec::new(), comments: String::new(), comment_ranges: Vec::new() };
        let mut at = 0;
        while at < text.len() {
            let rest = &text[at..];
            if let Some(length) = comment(rest, syntax) {
                scan.comments.extend([&rest[..length], "\n"]);
                scan.comment_ranges.push(at..at + length);
                at += length;
                continue;
            }
            let (length, token) = token(rest, syntax);
            scan.tokens.extend(token.map(|token| Token { start: at + token.start, ..token }));
            at += length;
        }
        scan
    }

    pub fn is_in_comment(&self, offset: usize) -> bool {
        let begun = self.comment_ranges.partition_point(|comment| comment.start < offset);
        self.comment_ranges[..begun].last().is_some_and(|comment| offset <= comment.end)
    }

    pub fn is_in_literal(&self, offset: usize) -> bool {
        let begun = self.tokens.partition_point(|token| token.start <= offset);
        let last = self.tokens[..begun].last();
        last.is_some_and(|token| token.lexeme == Lexeme::Literal && offset < token.range().end)
    }

    /// Returns the tokens without the line ends.
    pub fn code(&self) -> Vec<Token<'a>> {
        self.tokens.iter().copied().filter(|token| token.lexeme != Lexeme::LineEnd).collect()
    }
}

/// Whether `tokens` begin with `phrase`, whose words and marks have spaces between them.
pub fn begins_with(tokens: &[Token], phrase: &str) -> bool {
    let mut tokens = tokens.iter();
    phrase.split(' ').all(|code| tokens.next().is_some_and(|token| token.is(code)))
}

/// Returns the tokens that stand outside all braces, each with those that follow it.
pub fn top_level<'s, 'a>(code: &'s [Token<'a>]) -> impl Iterator<Item = &'s [Token<'a>]> {
    let mut depth = 0usize;
    (0..code.len()).map(|at| &code[at..]).filter(move |rest| {
        depth = (depth + usize::from(rest[0].is("{"))).saturating_sub(rest[0].is("}").into());
        depth == 0
    })
}

/// Returns the length of the comment that `text` starts with.
fn comment(text: &str, syntax: Syntax) -> Option<usize> {
    if text.starts_with(syntax.line_comment) {
        return Some(text.find(['\r', '\n']).unwrap_or(text.len()));
    }
    let block = if syntax.line_comment == "#" { ("'''", "'''") } else { ("/*", "*/") };
    let (open, close) =
        [block, ("\"\"\"", "\"\"\"")].into_iter().find(|(open, _)| text.starts_with(open))?;
    Some(text[open.len()..].find(close).map_or(text.len(), |at| open.len() + at + close.len()))
}

/// Returns how many bytes to go on by, and the token that they hold.
fn token(text: &str, syntax: Syntax) -> (usize, Option<Token<'_>>) {
    let is_in_word =
        |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
    let whole = |lexeme, length| (length, Some(Token { lexeme, text: &text[..length], start: 0 }));
    match text.chars().next().unwrap_or_default() {
        '\r' | '\n' => whole(Lexeme::LineEnd, 1),
        '\'' if !syntax.has_single_quoted_strings && !is_character(text) => whole(Lexeme::Mark, 1),
        quote @ ('"' | '\'' | '`') => literal(text, quote),
        space if space.is_whitespace() => (space.len_utf8(), None),
        character if is_in_word(character) => {
            whole(Lexeme::Word, text.find(|character| !is_in_word(character)).unwrap_or(text.len()))
        }
        mark => whole(Lexeme::Mark, mark.len_utf8()),
    }
}

/// Any other single quote starts a lifetime, or stands in a number like 1'000'000.
fn is_character(text: &str) -> bool {
    let mut characters = text.chars().skip(1);
    characters.next() == Some('\\') || characters.next() == Some('\'')
}

/// A literal that is never closed is skipped whole, so that no byte is read twice.
fn literal(text: &str, quote: char) -> (usize, Option<Token<'_>>) {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '\r' | '\n' if quote != '`' => return (at, None),
            _ if character == quote => {
                let inside = Token { lexeme: Lexeme::Literal, text: &text[1..at], start: 1 };
                return (at + 1, Some(inside));
            }
            _ => {}
        }
    }
    (text.len(), None)
}
