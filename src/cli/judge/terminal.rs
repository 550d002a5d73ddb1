//! Lays a report out for a terminal.

use crate::cli::explain::terminal_picture;
use crate::judge::{Report, Verdict};
use crate::messages::Language;
use crate::messages::judge::{Part, paragraphs};

pub fn text(report: &Report, name: &str, is_saved: bool, language: Language) -> String {
    let lines = |part| match part {
        Part::Headline(verdict, text) => coloured(verdict, &text),
        Part::Text(text) => text,
        Part::Labelled(label, text) => format!("{} {text}", bold(&label)),
        Part::Listing(heading, text) => format!("{}\n{text}", bold(&heading)),
        Part::Picture(puzzle, problem) => {
            terminal_picture(puzzle, Some(problem), language).trim_end().to_owned()
        }
        Part::Step(step) => crate::draw::step::text(step, language).trim_end().to_owned(),
    };
    let paragraph =
        |parts: Vec<_>| parts.into_iter().map(lines).collect::<Vec<_>>().join("\n") + "\n";
    let paragraphs = paragraphs(report, name, is_saved, language).into_iter().map(paragraph);
    paragraphs.filter(|text| text != "\n").collect::<Vec<_>>().join("\n")
}

pub fn bold(text: &str) -> String {
    format!("\x1b[1m{text}\x1b[0m")
}

pub fn coloured(verdict: Verdict, text: &str) -> String {
    format!("\x1b[1;{}m{text}\x1b[0m", if verdict == Verdict::Accepted { 32 } else { 31 })
}
