//! Finds the files whose names a program computes, as in `open(os.path.join(folder, name))`.
//!
//! The source cannot show what such an expression gives, so only a run decides whether it is the input.

use std::ops::Range;

use super::{INPUT_FILE, Streams};
use crate::source::{Edit, Token, begins_with};

/// No name takes more tokens, and the bound keeps the search linear.
const MAX_NAME_TOKENS: usize = 64;
/// An argument with one of these is a stream or a buffer, and no name.
const NO_NAME: [&str; 5] = ["stdin", "in", "fd", "fileno", "mut"];

/// For each such place in a statement that writes no file, the edit that makes it the input.
pub fn edits(tokens: &[Token], streams: &Streams) -> Vec<Edit> {
    let edit = |at: usize| {
        let rest = &tokens[at..];
        if let Some(path) = streams.path_object.filter(|_| is_read_by_method(rest)) {
            let receiver = Some(rest[0].parent_start..rest[0].start).filter(|it| !it.is_empty());
            return Some(Edit::new(receiver?, path.replace('#', INPUT_FILE)));
        }
        let joins = streams.joins.iter().find(|phrase| begins_with(rest, phrase));
        let is_definition = tokens[..at]
            .last()
            .is_some_and(|it| it.is_any(&["def", "fn", "func", "function", "void"]));
        // Visual Studio's forms take the name second.
        let is_opener = (rest[0].is_any(streams.reads) || rest[0].is_any(&["open", "openSync"]))
            && !is_definition
            && !rest[0].text.ends_with("_s");
        let bracket = match joins {
            Some(phrase) => phrase.matches(' ').count(),
            // A stream of C++ has its variable's name before the bracket.
            None if is_opener => rest
                .iter()
                .take(3)
                .position(|it| it.is("("))
                .filter(|&at| at == 1 || rest[1].is_word())?,
            None => return None,
        };
        let name = argument(&rest[bracket..], joins.is_some())?;
        Some(Edit::new(name, format!("\"{INPUT_FILE}\"")))
    };
    (0..tokens.len()).filter_map(edit).collect()
}

/// Returns the first argument after the bracket that `tokens` start with, or `all`, unless that is
/// plain.
fn argument(tokens: &[Token], all: bool) -> Option<Range<usize>> {
    let mut depth = 0;
    let end = tokens.iter().take(MAX_NAME_TOKENS).position(|token| {
        depth += isize::from(token.is_any(&["(", "["])) - isize::from(token.is_any(&[")", "]"]));
        depth == 0 || depth == 1 && token.is(",") && !all
    })?;
    let is_plain = match &tokens[1..end] {
        [] => true,
        [only] if only.is_literal() => !only.text.contains('{'),
        [only] => only.text.parse::<u8>().is_ok() || only.is_any(&NO_NAME),
        several => several.iter().any(|token| token.is_any(&NO_NAME)),
    };
    (!is_plain).then(|| tokens[0].range().end..tokens[end].start)
}

fn is_read_by_method(tokens: &[Token]) -> bool {
    let has_only_a_mode =
        tokens.get(3).is_some_and(|it| it.is(")") || ["r", "rt", "encoding"].contains(&it.text));
    begins_with(tokens, ". read_text (") || begins_with(tokens, ". open (") && has_only_a_mode
}
