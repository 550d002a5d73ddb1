//! The paragraphs about the lines to look at, and the fix.

use std::ops::Range;

use super::report::{Part, clipped};
use crate::judge::{Fix, Pointer, Reason};
use crate::messages::{Language, Localize, grouped, printable, say};
use crate::repair::Topic;
use crate::source::Source;

/// As much of a long line as is kept on either side of its mark.
const MARGIN: usize = 200;

/// One line of the user's file, printable, with a stretch of it marked.
pub struct Excerpt {
    pub file: String,
    pub line: usize,
    /// What stands before the mark, under it, and after it.
    pub pieces: [String; 3],
    pub label: String,
}

impl Excerpt {
    pub fn new(source: &Source, place: &Range<usize>, label: String) -> Self {
        let line = source.line_at(place.start);
        let (text, start) = (source.line(line), source.line_start(line));
        let (before, rest) = text.split_at((place.start - start).min(text.len()));
        let (marked, after) = rest.split_at(place.len().min(rest.len()));
        let before = &before[before.char_indices().nth_back(MARGIN).map_or(0, |(at, _)| at)..];
        let pieces = [printable(before), clipped(marked), clipped(after)];
        Self { file: printable(&source.name), line, pieces, label }
    }
}

pub fn lines(pointers: &[Pointer], source: &Source, language: Language) -> Vec<Part<'static>> {
    let shown = pointers.iter().filter(|pointer| pointer.reason != Reason::Defect);
    let excerpts = shown
        .map(|it| Part::Excerpt(Excerpt::new(source, &it.place, it.reason.localize(language))));
    let mut parts: Vec<_> = excerpts.collect();
    if !parts.is_empty() {
        parts.insert(0, Part::Labelled(say!(language, mend::look_at), String::new()));
    }
    parts
}

pub fn fix(fix: &Fix, source: &Source, language: Language) -> Vec<Part<'static>> {
    let diff = fix.patch.diff(source, 1);
    let hunks =
        diff.split(['\r', '\n']).skip(2).filter(|line| !line.is_empty() && !line.starts_with('\\'));
    let hunks = hunks.map(|line| printable(&line.replace('\t', "    ").replace('\u{feff}', "")));
    vec![
        Part::Labelled(say!(language, mend::fix), String::new()),
        Part::Diff(hunks.collect()),
        Part::Text(say!(language, mend::proved, cases = grouped(fix.cases))),
    ]
}

impl Localize for Reason {
    fn localize(&self, language: Language) -> String {
        match *self {
            Self::Fix { adds: false } => say!(language, mend::fix_is_here),
            Self::Fix { adds: true } => say!(language, mend::missing_here),
            Self::Helps { mended, failures } => say!(language, mend::helps, mended, failures),
            Self::Prints => say!(language, mend::prints),
            Self::Crash => say!(language, mend::crash),
            Self::Stuck => say!(language, mend::stuck),
            Self::Defect => String::new(),
            Self::Array => say!(language, mend::array),
            Self::WrongStep => say!(language, mend::wrong_step),
            Self::About(topic) => say!(language, mend::looks_like, part = topic.localize(language)),
        }
    }
}

impl Localize for Topic {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::Limit => say!(language, mend::limit),
            Self::Visited => say!(language, mend::visited),
            Self::Hole => say!(language, mend::hole),
            Self::BlueDrop => say!(language, mend::blue_drop),
            Self::Roll => say!(language, mend::roll),
            Self::Collision => say!(language, mend::collision),
            Self::Floor => say!(language, mend::floor),
            Self::Directions => say!(language, mend::directions),
            Self::Taking => say!(language, mend::taking),
            Self::PathCopy => say!(language, mend::path_copy),
            Self::Answer => say!(language, mend::answer),
            Self::Failure => say!(language, mend::failure),
            Self::Input => say!(language, mend::input),
        }
    }
}
