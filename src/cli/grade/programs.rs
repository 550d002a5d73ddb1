//! Tells a student's programs from their other code, and ranks them.

use std::cmp::Reverse;

use super::intake::{Content, Entry, toolchain};
use super::roster::stem;
use crate::judge::named_in;
use crate::problem::{Problem, PuzzleKind};
use crate::source::decode;

/// Words in a path that mark a file as a draft.
const DRAFTS: [&str; 9] =
    ["test", "old", "backup", "copy", "temp", "draft", "복사본", "연습", "백업"];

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

fn has_word(text: &str, word: &str) -> bool {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|it| it == word)
}

impl Code<'_> {
    fn can_start(&self) -> bool {
        self.entry.is_source() && (self.is_script || has_word(&self.text, "main"))
    }

    fn supports(&self, other: &Self) -> bool {
        let name = stem(self.entry.name());
        let imports = |line: &str| {
            let start = line.trim_start();
            let is_import = start.starts_with("import ")
                || start.starts_with("from ")
                || line.contains("require(");
            is_import && has_word(line, name)
        };
        match self.is_script {
            _ if std::ptr::eq(self, other) || self.is_script != other.is_script => false,
            true => other.text.lines().any(imports),
            false => !self.can_start() && has_word(&other.text, name),
        }
    }
}

/// The headers among `files`, and the sources that another one uses.
pub fn supporting<'a>(files: &[&'a Entry]) -> Vec<&'a Entry> {
    let code = read(files);
    let is_support = |own: &&Code| {
        matches!(own.entry.content, Content::Header(_))
            || code.iter().any(|other| own.supports(other))
    };
    code.iter().filter(is_support).map(|it| it.entry).collect()
}

/// The programs that may be for `problem`, the likeliest first, and each text once.
pub fn ranked(files: &[Entry], problem: Problem) -> Vec<&Entry> {
    let sources = Vec::from_iter(files.iter().filter(|entry| entry.is_source()));
    let (support, mut code) = (supporting(&sources), read(&sources));
    prefer(&mut code, |it| !it.text.trim().is_empty());
    prefer(&mut code, |it| it.can_start());
    prefer(&mut code, |it| support.iter().all(|&other| !std::ptr::eq(other, it.entry)));
    let named = |it: &Code| it.entry.path.iter().rev().find_map(|part| named_in(part));
    prefer(&mut code, |it| named(it).is_none_or(|named| named == problem));
    code.sort_by_cached_key(|it| {
        let path = it.entry.shown().to_lowercase();
        let has_pieces = ['R', 'B'].iter().all(|piece| {
            it.text.contains(&format!("'{piece}'")) || it.text.contains(&format!("\"{piece}\""))
        });
        Reverse((
            named(it).or_else(|| named_in(&it.text)) == Some(problem),
            has_pieces == (problem.kind() == PuzzleKind::Marble),
            !DRAFTS.iter().any(|word| path.contains(word)),
            stem(it.entry.name()).eq_ignore_ascii_case("main"),
            // Versions are mostly numbered or dated upwards.
            path,
        ))
    });
    let is_first =
        |&(at, own): &(usize, &Code)| code[..at].iter().all(|other| other.text != own.text);
    code.iter().enumerate().filter(is_first).map(|(_, it)| it.entry).collect()
}

/// Keeps only those that `holds` for, unless there are none.
fn prefer<T>(items: &mut Vec<T>, holds: impl Fn(&T) -> bool) {
    if items.iter().any(&holds) {
        items.retain(holds);
    }
}
