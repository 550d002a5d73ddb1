//! Lays a report out for a terminal, as it grows.

use std::cell::RefCell;
use std::collections::HashSet;
use std::env;
use std::io::{self, IsTerminal};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use tiltile_i18n::Language;
use tiltile_judge::paragraph::{Excerpt, Outlet, Part};
use tiltile_judge::report::Report;
use tiltile_judge::run::Verdict;
use tiltile_judge::wording::paragraphs;
use tiltile_puzzles::draw::terminal::wrapped;

use crate::cli::explain::terminal_width;

/// Remembers the paragraphs that have been shown.
pub struct Transcript<'a> {
    name: &'a str,
    is_saved: bool,
    language: Language,
    shown: RefCell<HashSet<String>>,
}

impl<'a> Transcript<'a> {
    pub fn new(name: &'a str, is_saved: bool, language: Language) -> Self {
        Self { name, is_saved, language, shown: RefCell::default() }
    }

    /// Returns those of the `preface` and the paragraphs of `report` that have not been shown yet.
    pub fn news(&self, preface: Vec<String>, report: &Report) -> String {
        let (mut shown, mut text) = (self.shown.borrow_mut(), String::new());
        let preface = Vec::from_iter(preface.into_iter().map(Part::Text));
        let outlet = Outlet::CommandLine { is_saved: self.is_saved };
        let body = paragraphs(report, self.name, outlet, self.language);
        for parts in [preface].into_iter().chain(body) {
            let paragraph =
                Vec::from_iter(parts.into_iter().map(|it| lines(it, self.language))).join("\n");
            let gap = if shown.is_empty() { "" } else { "\n" };
            if !paragraph.is_empty() && shown.insert(paragraph.clone()) {
                text += &format!("{gap}{paragraph}\n");
            }
        }
        text
    }
}

fn lines(part: Part, language: Language) -> String {
    match part {
        Part::Headline(verdict, text) => coloured(verdict, &text),
        Part::Text(text) => wrapped_for_terminal(&text),
        Part::Verbatim(text) => text,
        Part::Labelled(label, text) if text.is_empty() => bold(&label),
        Part::Labelled(label, text) => {
            let line = wrapped_for_terminal(&format!("{label} {text}"));
            line.strip_prefix(&label).map_or(line.clone(), |rest| bold(&label) + rest)
        }
        Part::Listing(heading, text) | Part::Input { heading, shown: text, .. } => {
            format!("{}\n{text}", bold(&heading))
        }
        Part::Outputs(outputs) => outputs.map(|it| lines(it.listing(), language)).join("\n"),
        Part::Picture(picture) => picture.text(terminal_width(), language).trim_end().to_owned(),
        Part::Excerpt(excerpt) => marked(&excerpt),
        Part::Diff(lines) => Vec::from_iter(lines.iter().map(|line| diff_line(line))).join("\n"),
    }
}

/// Wraps text for a terminal, which would break a line in the middle of a word. A file or a pipe
/// gets it whole.
fn wrapped_for_terminal(text: &str) -> String {
    match io::stdout().is_terminal() || env::var_os("COLUMNS").is_some() {
        true => wrapped("", text, terminal_width()).trim_end().to_owned(),
        false => text.to_owned(),
    }
}

fn marked(Excerpt { file, line, pieces, label, .. }: &Excerpt) -> String {
    let (text, start) = (pieces.concat(), pieces[0].len());
    let mark = AnnotationKind::Primary
        .span(start..start + pieces[1].len())
        .label(Some(label).filter(|it| !it.is_empty()));
    let snippet = Snippet::source(&text).line_start(*line).path(file).annotation(mark);
    let renderer = Renderer::styled().term_width(terminal_width().max(100));
    renderer.render(&[Group::with_level(Level::ERROR).element(snippet)])
}

fn diff_line(line: &str) -> String {
    match line.chars().next() {
        Some('+') => format!("\x1b[32m{line}\x1b[0m"),
        Some('-') => format!("\x1b[31m{line}\x1b[0m"),
        _ => line.to_owned(),
    }
}

pub fn bold(text: &str) -> String {
    format!("\x1b[1m{text}\x1b[0m")
}

pub fn coloured(verdict: Verdict, text: &str) -> String {
    let colour = match verdict {
        Verdict::Different => 33,
        _ if verdict.is_pass() => 32,
        _ => 31,
    };
    format!("\x1b[1;{colour}m{text}\x1b[0m")
}
