//! The paragraphs about the lines to look at, and the fix.

use std::ops::Range;

use super::report::{Part, clipped};
use crate::judge::{Fix, Reason, SuspiciousLine};
use crate::messages::{Language, Localize, grouped, printable, say};
use crate::mutation::Topic;
use crate::source::{CellLine, Source};

/// As much of a long line as is kept on either side of its mark.
const MARGIN: usize = 200;

/// One line of the user's file, printable, with a stretch of it marked.
pub struct Excerpt {
    pub file: String,
    /// As the user's editor numbers it, which in a notebook is within its cell.
    pub line: usize,
    /// Among all the lines of the code.
    pub code_line: usize,
    /// What stands before the mark, under it, and after it.
    pub pieces: [String; 3],
    pub label: String,
}

impl Excerpt {
    pub fn new(source: &Source, place: &Range<usize>, label: String, language: Language) -> Self {
        let line = source.line_at(place.start);
        let (text, start) = (source.line(line), source.line_start(line));
        let (before, rest) = text.split_at((place.start - start).min(text.len()));
        let (marked, after) = rest.split_at(place.len().min(rest.len()));
        let before = &before[before.char_indices().nth_back(MARGIN).map_or(0, |(at, _)| at)..];
        let pieces = [printable(before), clipped(marked), clipped(after)];
        let (file, in_cell) = (printable(&source.name), source.in_cell(line));
        let file =
            in_cell.map_or(file.clone(), |it| say!(language, forms::in_cell, file, cell = it.cell));
        Self { file, line: in_cell.map_or(line, |it| it.line), code_line: line, pieces, label }
    }
}

pub fn lines(
    suspicious_lines: &[SuspiciousLine],
    source: &Source,
    language: Language,
) -> Vec<Part<'static>> {
    let shown = suspicious_lines.iter().filter(|suspicious| suspicious.reason != Reason::Defect);
    let excerpts = shown.map(|it| {
        Part::Excerpt(Excerpt::new(source, &it.place, it.reason.localize(language), language))
    });
    let mut parts: Vec<_> = excerpts.collect();
    if !parts.is_empty() {
        parts.insert(0, Part::Labelled(say!(language, repair::look_at), String::new()));
    }
    parts
}

pub fn fix(fix: &Fix, source: &Source, language: Language) -> Vec<Part<'static>> {
    let diff = fix.patch.short_diff(source);
    let hunks =
        diff.split(['\r', '\n']).skip(2).filter(|line| !line.is_empty() && !line.starts_with('\\'));
    let in_cell = |line: &str| {
        let start = line.strip_prefix("@@ -")?.split([',', ' ']).next()?.parse().ok()?;
        let CellLine { cell, line } = source.in_cell(start)?;
        Some(format!("@@ {} @@", say!(language, forms::cell_line, cell, line)))
    };
    let hunks =
        hunks.map(|line| in_cell(line).unwrap_or_else(|| printable(&line.replace('\t', "    "))));
    vec![
        Part::Labelled(say!(language, repair::fix), String::new()),
        Part::Diff(hunks.collect()),
        Part::Text(say!(language, repair::tested, cases = grouped(fix.cases))),
    ]
}

impl Localize for Reason {
    fn localize(&self, language: Language) -> String {
        match *self {
            Self::Fix { adds: false } => say!(language, repair::fix_is_here),
            Self::Fix { adds: true } => say!(language, repair::missing_here),
            Self::Helps { fixed, failures } => say!(language, repair::helps, fixed, failures),
            Self::Prints => say!(language, repair::prints),
            Self::Crash => say!(language, repair::crash),
            Self::Stuck => say!(language, repair::stuck),
            Self::Defect => String::new(),
            Self::Array => say!(language, repair::array),
            Self::WrongStep => say!(language, repair::wrong_step),
            Self::About(topic) => {
                say!(language, repair::looks_like, part = topic.localize(language))
            }
        }
    }
}

impl Localize for Topic {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::Limit => say!(language, repair::limit),
            Self::Visited => say!(language, repair::visited),
            Self::Hole => say!(language, repair::hole),
            Self::BlueDrop => say!(language, repair::blue_drop),
            Self::Roll => say!(language, repair::roll),
            Self::Collision => say!(language, repair::collision),
            Self::Floor => say!(language, repair::floor),
            Self::Directions => say!(language, repair::directions),
            Self::Taking => say!(language, repair::taking),
            Self::PathCopy => say!(language, repair::path_copy),
            Self::Answer => say!(language, repair::answer),
            Self::Failure => say!(language, repair::failure),
            Self::Input => say!(language, repair::input),
        }
    }
}
