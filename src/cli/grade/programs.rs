//! Tells a student's programs from their other code, and ranks them.

use std::cmp::Reverse;
use std::collections::HashSet;

use tiltile_builtin::named_in;
use tiltile_lang::source::decode;
use tiltile_puzzles::problem::{Problem, PuzzleKind};

use super::intake::{Content, Entry};
use super::names::{stem, toolchain};

/// Words in a path that mark a file as a draft.
const DRAFTS: [&str; 9] =
    ["test", "old", "backup", "copy", "temp", "draft", "복사본", "연습", "백업"];
/// How a script reads its input, and how it writes its answer.
const READING: [&str; 4] = ["input(", "stdin", "open(0", "readFileSync("];
const WRITING: [&str; 3] = ["print(", "console.log", "stdout"];

struct Code<'a> {
    entry: &'a Entry,
    text: String,
    is_script: bool,
}

fn read<'a>(files: &[&'a Entry]) -> Vec<Code<'a>> {
    let code = |&entry: &&'a Entry| {
        let is_script = toolchain(entry.name()).is_some_and(|it| it.is_script);
        Some(Code { entry, text: decode(entry.bytes()?), is_script })
    };
    files.iter().filter_map(code).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| word.starts_with(|letter: char| !letter.is_ascii_digit()))
}

impl Code<'_> {
    fn can_start(&self) -> bool {
        self.entry.is_source() && (self.is_script || words(&self.text).any(|word| word == "main"))
    }

    /// Whether it would do as a part of another program, and not by itself.
    fn is_part(&self) -> bool {
        let has = |marks: &[&str]| marks.iter().any(|mark| self.text.contains(mark));
        match self.is_script {
            true => !has(&READING) || !has(&WRITING),
            false => !self.can_start() && words(&self.text).any(|it| it == stem(self.entry.name())),
        }
    }

    /// The words that may name another file.
    fn mentions(&self) -> impl Iterator<Item = &str> {
        let is_import = |statement: &&str| {
            let start = statement.trim_start();
            start.starts_with("import ") || start.starts_with("from ") || start.contains("require(")
        };
        let statements = self.text.split(['\n', ';']);
        statements.filter(move |it| !self.is_script || is_import(it)).flat_map(words)
    }
}

/// The headers among `files`, and the parts that another source uses.
pub fn supporting<'a>(files: &[&'a Entry]) -> Vec<&'a Entry> {
    let code = read(files);
    let mentions = code.iter().flat_map(|it| {
        let others = it.mentions().filter(|&word| word != stem(it.entry.name()));
        others.map(|word| (word, it.is_script))
    });
    let mentioned = HashSet::<_>::from_iter(mentions);
    let is_support = |it: &&Code| {
        let is_used = mentioned.contains(&(stem(it.entry.name()), it.is_script));
        matches!(it.entry.content, Content::Header(_)) || is_used && it.is_part()
    };
    code.iter().filter(is_support).map(|it| it.entry).collect()
}

/// Whether any of `files` can be run by itself.
pub fn has_program(files: &[Entry]) -> bool {
    read(&Vec::from_iter(files)).iter().any(Code::can_start)
}

/// The programs among `files`, the likeliest to be for `problem` first.
pub fn ranked(files: &[Entry], problem: Problem) -> Vec<&Entry> {
    let sources = Vec::from_iter(files.iter().filter(|entry| entry.is_source()));
    let (support, mut code) = (supporting(&sources), read(&sources));
    prefer(&mut code, |it| !it.text.trim().is_empty());
    prefer(&mut code, |it| it.can_start());
    prefer(&mut code, |it| support.iter().all(|&other| !std::ptr::eq(other, it.entry)));
    let named = |it: &Code| it.entry.path.iter().rev().find_map(|part| named_in(part));
    code.sort_by_cached_key(|it| {
        let path = it.entry.shown().to_lowercase();
        let has_pieces = ['R', 'B'].iter().all(|piece| {
            it.text.contains(&format!("'{piece}'")) || it.text.contains(&format!("\"{piece}\""))
        });
        Reverse((
            named(it).is_none_or(|named| named == problem),
            named(it).or_else(|| named_in(&it.text)) == Some(problem),
            has_pieces == (problem.kind() == PuzzleKind::Marble),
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
