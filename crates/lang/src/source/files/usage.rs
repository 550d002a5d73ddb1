//! Finds the literals that name files, and what the program does with each.

use std::collections::HashMap;
use std::ops::BitOr;

use super::{Streams, computed};
use crate::source::conditionals::JUDGE_MACROS;
use crate::source::{Edit, Syntax, Token, begins_with, has_any};

const DATA_EXTENSIONS: [&str; 5] = ["txt", "in", "inp", "out", "dat"];
/// These take in a file when the program is built.
const INCLUDES: [&str; 3] = ["#include", "include_str", "include_bytes"];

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
}

impl<'a> FileUse<'a> {
    pub fn new(syntax: &Syntax<'a>, streams: &Streams) -> Self {
        let statement = |tokens| Statement { tokens, effects: effects(tokens, streams) };
        let mut statements = Vec::from_iter(split(&syntax.tokens).map(statement));
        follow_variables(&mut statements, streams);
        let reading = statements.iter().filter(|it| it.tokens[0].is_compiled && !it.effects.writes);
        Self {
            mentions: statements.iter().flat_map(|it| it.mentions(streams)).collect(),
            computed: reading.flat_map(|it| computed::edits(it.tokens, streams)).collect(),
            uses_input: has_any(&syntax.tokens, streams.uses_input),
            asks_where: statements.iter().any(|it| asks_where(it.tokens, streams)),
        }
    }
}

/// Statements end at a semicolon, a brace, or a line's end outside parentheses.
fn split<'s, 'a>(tokens: &'s [Token<'a>]) -> impl Iterator<Item = &'s [Token<'a>]> {
    tokens.split(|token| token.is_any(&[";", "{", "}"])).flat_map(|part| {
        let mut depth = 0usize;
        part.chunk_by(move |token, next| {
            depth = (depth + usize::from(token.is("("))).saturating_sub(token.is(")").into());
            depth > 0 || !next.starts_line
        })
    })
}

fn asks_where(tokens: &[Token], streams: &Streams) -> bool {
    let is_sign = |token: &Token| token.text == "/dev/stdin" || JUDGE_MACROS.contains(&token.text);
    let is_directive = tokens[0].text.starts_with('#') && !tokens[0].is_literal();
    !is_directive && (tokens.iter().any(is_sign) || has_any(tokens, streams.asks_where))
}

fn effects(tokens: &[Token], streams: &Streams) -> FileEffects {
    let has_writing_mode = (1..tokens.len()).any(|at| mode(&tokens[at..]) == Some(Mode::Write));
    FileEffects {
        writes: has_writing_mode || has_any(tokens, streams.writes),
        replaces: streams.replaces.map(|phrases| has_any(tokens, phrases)),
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
    let mode = tokens.get(opening.split(' ').count()).filter(|it| it.is_literal())?;
    match mode.text.trim_end_matches(['b', 't', '+']) {
        "r" => Some(Mode::Read),
        "w" | "a" => Some(Mode::Write),
        _ => None,
    }
}

/// Adds to each statement what is done with the variable that it sets. Going backward carries
/// that through a chain: from `sys.stdout = file` to `file = open(path)` to `path = "a.txt"`.
fn follow_variables(statements: &mut [Statement], streams: &Streams) {
    let mut effects_by_name = HashMap::new();
    // In C++ a stream is declared, as one for writing, before it is opened.
    statements.iter().for_each(|statement| statement.record_effects(&mut effects_by_name));
    for statement in statements.iter_mut().rev() {
        let Some(&later) = variable(statement.tokens).and_then(|it| effects_by_name.get(it)) else {
            continue;
        };
        // One variable often holds the input first, and then the output.
        let is_read = !statement.effects.writes && has_any(statement.tokens, streams.reads);
        statement.effects =
            statement.effects | FileEffects { writes: later.writes && !is_read, ..later };
        statement.record_effects(&mut effects_by_name);
    }
}

/// Returns the name that a statement gives to what it opens or computes.
fn variable<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    let name_at = |at: usize| {
        let (token, rest) = (&tokens[at], &tokens[at + 1..]);
        let previous = tokens[..at].last();
        let is_named = ["=", ":=", ". open ("].iter().any(|phrase| begins_with(rest, phrase))
            || previous.is_some_and(|it| it.is_any(&["as", "#define"]))
            || previous.is_some_and(|it| it.text.ends_with("stream")) && begins_with(rest, "(");
        (token.is_word() && is_named).then_some(token.text)
    };
    (0..tokens.len()).find_map(name_at)
}

impl<'a> Statement<'_, 'a> {
    fn record_effects(&self, effects_by_name: &mut HashMap<&'a str, FileEffects>) {
        if !self.effects.writes && !self.effects.replaces.contains(&true) {
            return;
        }
        for word in self.tokens.iter().filter(|token| token.is_word()) {
            let known = effects_by_name.entry(word.text).or_default();
            *known = *known | self.effects;
        }
    }

    fn mentions(&self, streams: &Streams) -> Vec<Mention<'a>> {
        let tokens = self.tokens;
        let has_literals = tokens.iter().any(Token::is_literal);
        if !has_literals || has_any(tokens, &INCLUDES) {
            return Vec::new();
        }
        let has_writer = has_any(tokens, streams.writes);
        let has_reader = has_any(tokens, streams.reads);
        let mention = |at: usize| {
            let (before, name, after) = (&tokens[..at], tokens[at], &tokens[at + 1..]);
            let is_whole = !begins_with(after, "+");
            let is_file = name.is_literal()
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

/// Whether `tokens` end where a file's name is due, as in `open(` and `ifstream in(`.
fn is_opening(tokens: &[Token], streams: &Streams) -> bool {
    let [call @ .., bracket] = tokens else { return false };
    let is_opener = |token: &Token| {
        [streams.opens, streams.reads, streams.writes].iter().any(|calls| token.is_any(calls))
    };
    bracket.is("(") && call.iter().rev().take(2).take_while(|it| it.is_word()).any(is_opener)
}
