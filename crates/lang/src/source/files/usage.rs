//! Finds the literals that name files, and what the program does with each.

use std::collections::HashMap;
use std::ops::BitOr;

use super::{Streams, computed};
use crate::source::preprocessor::Preprocessor;
use crate::source::scan::begins_with;
use crate::source::{Edit, Lexeme, Scan, Token};

const DATA_EXTENSIONS: [&str; 5] = ["txt", "in", "inp", "out", "dat"];
/// These take in a file when the program is built.
const INCLUDES: [&str; 3] = ["include", "include_str", "include_bytes"];

pub struct FileUse<'a> {
    pub mentions: Vec<Mention<'a>>,
    /// The edits that make each file with a computed name the input.
    pub computed: Vec<Edit>,
    pub uses_input: bool,
    pub asks_where: bool,
}

/// A literal that names a file.
pub struct Mention<'a> {
    pub name: Token<'a>,
    pub is_written: bool,
    /// Whether the file takes the place of standard input, output and error.
    pub replaces: [bool; 3],
    /// Whether the literal is added to another string.
    pub is_appended: bool,
    pub is_surely_compiled: bool,
}

/// What a statement does with the files that it names or holds in variables.
#[derive(Clone, Copy, Default)]
struct FileEffects {
    writes: bool,
    replaces: [bool; 3],
}

impl BitOr for FileEffects {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        let replaces = [0, 1, 2].map(|stream| self.replaces[stream] || other.replaces[stream]);
        Self { writes: self.writes || other.writes, replaces }
    }
}

struct Statement<'s, 'a> {
    tokens: &'s [Token<'a>],
    effects: FileEffects,
    is_surely_compiled: bool,
}

impl<'a> FileUse<'a> {
    pub fn new(scan: &Scan<'a>, streams: &Streams) -> Self {
        let mut usage = Self {
            mentions: Vec::new(),
            computed: Vec::new(),
            uses_input: false,
            asks_where: false,
        };
        let (mut preprocessor, mut statements) = (Preprocessor::new(), Vec::new());
        for tokens in split(&scan.tokens) {
            let is_directive = preprocessor.read(tokens);
            let is_surely_compiled = preprocessor.is_surely_compiled();
            usage.uses_input |= says(tokens, streams.uses_input);
            usage.asks_where |= !is_directive && asks_where(tokens, streams);
            statements.push(Statement {
                tokens,
                effects: effects(tokens, streams),
                is_surely_compiled,
            });
        }
        follow_variables(&mut statements, streams);
        for statement in &statements {
            usage.mentions.extend(statement.mentions(streams));
            if statement.is_surely_compiled && !statement.effects.writes {
                usage.computed.extend(computed::edits(statement.tokens, streams));
            }
        }
        usage
    }
}

/// Statements end at a semicolon, a brace, or a line's end outside parentheses.
fn split<'s, 'a>(tokens: &'s [Token<'a>]) -> impl Iterator<Item = &'s [Token<'a>]> {
    let mut depth = 0usize;
    let statements = tokens.split(move |token| {
        let is_end =
            token.is_any(&[";", "{", "}"]) || token.lexeme == Lexeme::LineEnd && depth == 0;
        depth = match token.text {
            _ if is_end => 0,
            "(" if token.lexeme == Lexeme::Mark => depth + 1,
            ")" if token.lexeme == Lexeme::Mark => depth.saturating_sub(1),
            _ => depth,
        };
        is_end
    });
    statements.filter(|statement| !statement.is_empty())
}

fn says(tokens: &[Token], phrases: &[&str]) -> bool {
    (0..tokens.len()).any(|at| phrases.iter().any(|phrase| begins_with(&tokens[at..], phrase)))
}

fn asks_where(tokens: &[Token], streams: &Streams) -> bool {
    let is_sign = |token: &Token| {
        token.text == "/dev/stdin" || Preprocessor::JUDGES_NAMES.contains(&token.text)
    };
    tokens.iter().any(is_sign) || says(tokens, streams.asks_where)
}

fn effects(tokens: &[Token], streams: &Streams) -> FileEffects {
    let has_writing_mode = (1..tokens.len()).any(|at| mode(&tokens[at..]) == Some(Mode::Write));
    FileEffects {
        writes: has_writing_mode || says(tokens, streams.writes),
        replaces: streams.replaces.map(|phrases| says(tokens, phrases)),
    }
}

#[derive(PartialEq)]
enum Mode {
    Read,
    Write,
}

/// Returns the mode that `tokens` give as a next argument, such as `, "w"` or `, mode="rb"`.
fn mode(tokens: &[Token]) -> Option<Mode> {
    let opening = [", mode =", ","].into_iter().find(|phrase| begins_with(tokens, phrase))?;
    let mode = tokens.get(opening.split(' ').count()).filter(|it| it.lexeme == Lexeme::Literal)?;
    match mode.text.trim_end_matches(['b', 't', '+']) {
        "r" => Some(Mode::Read),
        "w" | "a" => Some(Mode::Write),
        _ => None,
    }
}

/// Adds to each statement what is done with the variable that it sets. Going backward carries
/// that through a chain: from `sys.stdout = file` to `file = open(path)` to `path = "a.txt"`.
fn follow_variables(statements: &mut [Statement], streams: &Streams) {
    let mut done_with = HashMap::new();
    // In C++ a stream is declared, as one for writing, before it is opened.
    statements.iter().for_each(|statement| statement.credit_words(&mut done_with));
    for statement in statements.iter_mut().rev() {
        let Some(&later) = variable(statement.tokens).and_then(|it| done_with.get(it)) else {
            continue;
        };
        // One variable often holds the input first, and then the output.
        let is_read = !statement.effects.writes && says(statement.tokens, streams.reads);
        statement.effects =
            statement.effects | FileEffects { writes: later.writes && !is_read, ..later };
        statement.credit_words(&mut done_with);
    }
}

/// Returns the name that a statement gives to what it opens or computes.
fn variable<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    let name_at = |at: usize| {
        let (token, rest) = (&tokens[at], &tokens[at + 1..]);
        let previous = tokens[..at].last();
        let is_named = ["=", ": =", ". open ("].iter().any(|phrase| begins_with(rest, phrase))
            || previous.is_some_and(|it| it.is_any(&["as", "define"]))
            || previous.is_some_and(|it| it.text.ends_with("stream")) && begins_with(rest, "(");
        (token.is_word() && is_named).then_some(token.text)
    };
    (0..tokens.len()).find_map(name_at)
}

impl<'a> Statement<'_, 'a> {
    fn credit_words(&self, done_with: &mut HashMap<&'a str, FileEffects>) {
        if !self.effects.writes && !self.effects.replaces.contains(&true) {
            return;
        }
        for word in self.tokens.iter().filter(|token| token.is_word()) {
            let known = done_with.entry(word.text).or_default();
            *known = *known | self.effects;
        }
    }

    fn mentions(&self, streams: &Streams) -> Vec<Mention<'a>> {
        let tokens = self.tokens;
        let has_literals = tokens.iter().any(|token| token.lexeme == Lexeme::Literal);
        if !has_literals || says(tokens, &INCLUDES) {
            return Vec::new();
        }
        let (has_writer, has_reader) = (says(tokens, streams.writes), says(tokens, streams.reads));
        let mention = |at: usize| {
            let (before, name, after) = (&tokens[..at], tokens[at], &tokens[at + 1..]);
            let is_whole = !begins_with(after, "+");
            let is_file = name.lexeme == Lexeme::Literal
                && is_path(name.text)
                && (is_data_file(name.text) || is_whole && is_opening(before, streams));
            is_file.then(|| Mention {
                name,
                is_written: match mode(after) {
                    Some(mode) => mode == Mode::Write,
                    None => has_writer || self.effects.writes && !has_reader,
                },
                replaces: self.effects.replaces,
                is_appended: before.last().is_some_and(|token| token.is("+")),
                is_surely_compiled: self.is_surely_compiled,
            })
        };
        (0..tokens.len()).filter_map(mention).collect()
    }
}

fn is_path(text: &str) -> bool {
    let is_device = text.trim_start_matches(['.', '/']).starts_with("dev/");
    !(text.is_empty() || text.contains(['\r', '\n']) || is_device)
}

fn is_data_file(name: &str) -> bool {
    let has_extension = |(stem, extension): (&str, &str)| {
        DATA_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
            && stem.ends_with(|character: char| character != '.' && !character.is_whitespace())
    };
    name == "./input" || name.rsplit_once('.').is_some_and(has_extension)
}

/// Whether `tokens` end where a file's name is due, as in `open(`, `open(r` and `ifstream in(`.
fn is_opening(tokens: &[Token], streams: &Streams) -> bool {
    let tokens = match tokens {
        [rest @ .., prefix] if prefix.is("r") => rest,
        _ => tokens,
    };
    let [call @ .., bracket] = tokens else { return false };
    let is_opener = |token: &Token| {
        [streams.opens, streams.reads, streams.writes].iter().any(|calls| token.is_any(calls))
    };
    bracket.is("(") && call.iter().rev().take(2).take_while(|it| it.is_word()).any(is_opener)
}
