//! Tells a student's programs from their other code, and ranks them.

use std::cmp::Reverse;
use std::collections::HashSet;

use tiltile_builtin::named_in;
use tiltile_i18n::decode;
use tiltile_lang::source::{Source, has_any};
use tiltile_lang::toolchain::Toolchain;
use tiltile_puzzles::problem::{Problem, PuzzleKind};

use super::attempts::AttemptRules;
use super::intake::{Content, Entry};
use super::names::{stem, toolchain};

/// Words in a path that mark a file as a draft.
const DRAFTS: [&str; 9] =
    ["test", "old", "backup", "copy", "temp", "draft", "복사본", "연습", "백업"];
/// How a script reads its input, and how it writes its answer.
const READING: [&str; 4] = ["input (", "stdin", "open ( 0", "readFileSync ("];
const WRITING: [&str; 3] = ["print (", "console . log", "stdout"];

/// What a file's tokens show.
struct Code<'a> {
    entry: &'a Entry,
    text: String,
    is_script: bool,
    can_start: bool,
    /// Whether it would do as a part of another program, and not by itself.
    is_part: bool,
    has_pieces: bool,
    /// The words that may name another file.
    mentions: HashSet<String>,
}

fn read(entry: &Entry) -> Option<Code<'_>> {
    // A header has no toolchain of its own.
    let toolchain = toolchain(entry.name()).or(Toolchain::of_source("a.cpp".as_ref()))?;
    let (bytes, is_script) = (entry.bytes()?, toolchain.is_script);
    let notebook = Source::of_notebook(String::new(), bytes);
    let source = notebook.unwrap_or_else(|_| Source::new(String::new(), bytes));
    let syntax = toolchain.parse(&source.text);
    let has = |phrases: &[&str]| has_any(&syntax.tokens, phrases);
    let has_literal = |text| syntax.tokens.iter().any(|it| it.is_literal() && it.text == text);
    let mentions: HashSet<_> = match is_script {
        true => (syntax.python_imports().iter().flat_map(|name| words(name)))
            .chain(syntax.javascript_imports().flat_map(|name| words(name.text)))
            .collect(),
        false => syntax.tokens.iter().flat_map(|token| words(token.text)).collect(),
    };
    let may_hide_main = syntax.has_errors() && !syntax.has_all_tokens();
    let can_start = entry.is_source() && (is_script || has(&["main"]) || may_hide_main);
    let is_part = match is_script {
        true => !has(&READING) || !has(&WRITING),
        false => !can_start && mentions.contains(stem(entry.name())),
    };
    let has_pieces = has_literal("R") && has_literal("B");
    Some(Code { entry, text: decode(bytes), is_script, can_start, is_part, has_pieces, mentions })
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|character: char| !character.is_alphanumeric() && character != '_');
    words
        .filter(|word| word.starts_with(|character: char| !character.is_ascii_digit()))
        .map(Into::into)
}

/// The headers among `files`, and the parts that another source uses.
pub fn supporting<'a>(files: &[&'a Entry]) -> Vec<&'a Entry> {
    let code = Vec::from_iter(files.iter().copied().filter_map(read));
    let mentions = code.iter().flat_map(|it| {
        let others =
            it.mentions.iter().map(String::as_str).filter(|&word| word != stem(it.entry.name()));
        others.map(|word| (word, it.is_script))
    });
    let mentioned = HashSet::<_>::from_iter(mentions);
    let is_support = |it: &&Code| {
        let is_used = mentioned.contains(&(stem(it.entry.name()), it.is_script));
        matches!(it.entry.content, Content::Header(_)) || is_used && it.is_part
    };
    code.iter().filter(is_support).map(|it| it.entry).collect()
}

/// Whether any of `files` can be run by itself.
pub fn has_program(files: &[Entry]) -> bool {
    files.iter().filter_map(read).any(|it| it.can_start)
}

/// The programs among `files` that may count, the likeliest to be for a built-in `problem` first.
pub fn ranked(files: &[Entry], problem: Option<Problem>, attempts: AttemptRules) -> Vec<&Entry> {
    let sources = Vec::from_iter(files.iter().filter(|entry| entry.is_source()));
    let support = supporting(&sources);
    let mut code = Vec::from_iter(sources.into_iter().filter_map(read));
    prefer(&mut code, |it| !it.text.trim().is_empty());
    prefer(&mut code, |it| it.can_start);
    prefer(&mut code, |it| support.iter().all(|&other| !std::ptr::eq(other, it.entry)));
    let mut counted = Vec::from_iter(code.iter().map(|it| it.entry));
    attempts.select(&mut counted);
    code.retain(|it| counted.iter().any(|&entry| std::ptr::eq(entry, it.entry)));
    let named = |it: &Code| it.entry.path.iter().rev().find_map(|part| named_in(part));
    code.sort_by_cached_key(|it| {
        let path = it.entry.shown().to_lowercase();
        Reverse((
            problem.map(|problem| {
                (
                    named(it).is_none_or(|named| named == problem),
                    named(it).or_else(|| named_in(&it.text)) == Some(problem),
                    it.has_pieces == (problem.kind() == PuzzleKind::Marble),
                )
            }),
            // Of two programs with the same score, the one that is on time counts.
            !attempts.is_late(it.entry),
            !DRAFTS.iter().any(|word| path.contains(word)),
            stem(it.entry.name()).eq_ignore_ascii_case("main"),
            // Versions are mostly numbered or dated upwards.
            path,
        ))
    });
    // Copies of one text may differ in the files beside them, if there are any.
    let has_parts = files.iter().filter(|entry| entry.bytes().is_some()).count() > code.len();
    let mut texts = HashSet::new();
    code.iter().filter(|it| has_parts || texts.insert(&it.text)).map(|it| it.entry).collect()
}

/// Keeps only those that `holds` for, unless there are none.
fn prefer<T>(items: &mut Vec<T>, holds: impl Fn(&T) -> bool) {
    if items.iter().any(&holds) {
        items.retain(holds);
    }
}
