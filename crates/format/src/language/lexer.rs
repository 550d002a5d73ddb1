//! Splits the text of a format into lines of tokens.

use tiltile_i18n::plain_form;

use super::error::{Cause, FormatError};
use super::{Number, Operator, Place, Property};

/// These bound the work, and the depth, of everything that is done with a format.
const MAX_LINES: usize = 200;
const MAX_TOKENS: usize = 600;
const MARKS: [&str; 21] = [
    "..", "<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", ",",
    ":", "|", "?",
];
/// What people type, or paste from a statement, for one of the marks.
const OTHER_SPELLINGS: [(char, &str); 7] =
    [('≤', "<="), ('≥', ">="), ('≠', "!="), ('=', "=="), ('~', ".."), ('×', "*"), ('−', "-")];
const KEYWORDS: [&str; 14] = [
    "lines", "cases", "until", "end", "blank", "index", "length", "decimals", "of", "in", "has",
    "sum", "require", "no",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Lexeme {
    Word(String),
    Number(Number),
    Quoted(String),
    Mark(&'static str),
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub lexeme: Lexeme,
    /// The width of the white space before it. For a line's first token, that is its indent.
    pub gap: usize,
    line: usize,
    column: usize,
}

impl Token {
    pub fn is(&self, code: &str) -> bool {
        match &self.lexeme {
            Lexeme::Word(word) => word == code,
            Lexeme::Mark(mark) => *mark == code,
            _ => false,
        }
    }

    /// Returns the word, if it can name a variable.
    pub fn name(&self) -> Option<&str> {
        match &self.lexeme {
            Lexeme::Word(word) if is_free_name(word) => Some(word),
            _ => None,
        }
    }

    pub fn offset(&self, text: &str) -> usize {
        super::guess::offset(text, self.line, self.column)
    }

    pub fn error(&self, cause: Cause) -> FormatError {
        FormatError { line: self.line, column: self.column, cause }
    }
}

/// Whether a word can name a variable.
pub fn is_free_name(word: &str) -> bool {
    let mut reserved = (KEYWORDS.into_iter())
        .chain(Operator::FUNCTIONS.map(|it| it.0))
        .chain(Place::ALL.map(|it| it.0))
        .chain(Property::ALL.map(|it| it.0));
    word.starts_with(char::is_alphabetic)
        && word.chars().all(|it| it.is_alphanumeric() || it == '_')
        && !reserved.any(|it| it == word)
}

/// Returns the lines that have tokens, each with [`Lexeme::End`] last. A line that ends with a comma
/// goes on in the next.
pub fn lines(text: &str) -> Result<Vec<Vec<Token>>, FormatError> {
    let mut lines: Vec<Vec<Token>> = Vec::new();
    for (text, number) in text.lines().zip(1..) {
        let tokens = tokens(text, number)?;
        let too_large = tokens[0].error(Cause::TooLarge);
        match lines.last_mut() {
            _ if tokens.len() == 1 => continue,
            Some(last) if last[last.len() - 2].is(",") => {
                drop(last.splice(last.len() - 1.., tokens))
            }
            _ => lines.push(tokens),
        }
        if lines.len() > MAX_LINES || lines[lines.len() - 1].len() > MAX_TOKENS {
            return Err(too_large);
        }
    }
    Ok(lines)
}

fn tokens(text: &str, line: usize) -> Result<Vec<Token>, FormatError> {
    let (mut tokens, mut rest, mut column) = (Vec::new(), text, 1);
    loop {
        let start =
            rest.trim_start_matches(|it: char| it.is_whitespace() || plain_form(it).is_some());
        let spaces = rest[..rest.len() - start.len()].chars();
        let width = |it| if it == '\t' { 4 } else { plain_form(it).map_or(1, str::len) };
        column += spaces.clone().count();
        let mut token = Token { lexeme: Lexeme::End, gap: spaces.map(width).sum(), line, column };
        if start.is_empty() || start.starts_with('#') {
            tokens.push(token);
            return Ok(tokens);
        } else if tokens.len() > MAX_TOKENS {
            return Err(token.error(Cause::TooLarge));
        }
        (token.lexeme, rest) = first_lexeme(start).map_err(|cause| token.error(cause))?;
        column += start[..start.len() - rest.len()].chars().count();
        tokens.push(token);
    }
}

/// Returns the lexeme that `text` starts with, and the text after it.
fn first_lexeme(text: &str) -> Result<(Lexeme, &str), Cause> {
    let word_end =
        |text: &str| text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len());
    let is_digit = |it: char| it.is_ascii_digit();
    if let Some(mark) = MARKS.into_iter().find(|mark| text.starts_with(mark)) {
        Ok((Lexeme::Mark(mark), &text[mark.len()..]))
    } else if let Some((other, mark)) =
        OTHER_SPELLINGS.into_iter().find(|it| text.starts_with(it.0))
    {
        Ok((Lexeme::Mark(mark), &text[other.len_utf8()..]))
    } else if let Some(inside) = text.strip_prefix(['"', '“']) {
        quoted(inside, if text.starts_with('"') { '"' } else { '”' })
    } else if text.starts_with(is_digit) {
        let mut end = word_end(text);
        if let Some(fraction) = text[end..].strip_prefix('.').filter(|it| it.starts_with(is_digit))
        {
            end += 1 + word_end(fraction);
        }
        // In `1..100,000` the comma would otherwise end the rule at 100.
        let is_grouped = text[end..].strip_prefix(',').is_some_and(|it| it.starts_with(is_digit));
        let number = number(&text[..end].replace('_', "")).filter(|_| !is_grouped);
        Ok((Lexeme::Number(number.ok_or(Cause::BadNumber)?), &text[end..]))
    } else {
        let end = word_end(text).max(text.chars().next().map_or(0, char::len_utf8));
        Ok((Lexeme::Word(text[..end].into()), &text[end..]))
    }
}

fn number(text: &str) -> Option<Number> {
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else {
        return Number::parse(text);
    };
    let power = 10i128.checked_pow(exponent.parse().ok()?)?;
    let number = Number::parse(mantissa)?.times(power.into())?;
    Some(number.floor(0).into()).filter(|whole| *whole == number)
}

fn quoted(inside: &str, closing: char) -> Result<(Lexeme, &str), Cause> {
    let (mut text, mut characters) = (String::new(), inside.chars());
    loop {
        match characters.next().ok_or(Cause::OpenQuote)? {
            '\\' => text.push(characters.next().ok_or(Cause::OpenQuote)?),
            last if last == closing => return Ok((Lexeme::Quoted(text), characters.as_str())),
            other => text.push(other),
        }
    }
}
