//! The pieces that a report is written in. A terminal or a page lays them out in its own way.

use std::ops::Range;
use std::rc::Rc;

use tiltile_i18n::{Language, clipped, printable, say};
use tiltile_lang::source::Source;

use crate::run::Verdict;

/// As much of a long line as is kept on either side of its mark.
const MARGIN: usize = 200;

/// What starts on a line of its own. Users' text in it is already printable.
pub enum Part {
    Headline(Verdict, String),
    Text(String),
    /// Lines that keep their spacing.
    Verbatim(String),
    /// A label, and one line beside it.
    Labelled(String, String),
    /// A heading, and lines under it that keep their spacing.
    Listing(String, String),
    /// A failing input. What is `shown` of it may be cut short.
    Input {
        heading: String,
        shown: String,
        whole: String,
    },
    /// The right answer and the output, for an outlet that can set them side by side.
    Outputs([MarkedOutput; 2]),
    Picture(Rc<dyn Picture>),
    Excerpt(Excerpt),
    /// The lines of a unified diff, without its header.
    Diff(Vec<String>),
}

/// The lines of an output round its first difference from another.
pub struct MarkedOutput {
    pub label: String,
    /// What stands before the difference, in it, and after it.
    pub pieces: [String; 3],
}

impl MarkedOutput {
    /// Returns it without its mark.
    pub fn listing(self) -> Part {
        Part::Listing(self.label, self.pieces.concat())
    }
}

pub trait Picture {
    /// Returns it in ANSI colours, at most `width` columns wide where it can be.
    fn text(&self, width: usize, language: Language) -> String;

    fn svg(&self, language: Language) -> Option<String>;
}

/// Where a report is shown, which decides the remedies that it can offer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outlet {
    CommandLine {
        /// Whether the counterexample goes into a file too.
        is_saved: bool,
    },
    /// A page that a teacher sends to a student, who ran no command.
    StudentPage,
    /// It has no options, runs programs more slowly, and shows the input's format by itself.
    Playground,
}

impl Outlet {
    /// Whether its reader can judge again with other options.
    pub fn has_options(self) -> bool {
        matches!(self, Self::CommandLine { .. })
    }
}

/// Whether a report gives advice. Every sentence of advice goes through this.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Advice {
    Given,
    Withheld,
}

impl Advice {
    pub fn text(self, advice: String) -> Option<String> {
        (self == Self::Given).then_some(advice)
    }

    pub fn part(self, advice: String) -> Option<Part> {
        self.text(advice).map(Part::Text)
    }
}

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
