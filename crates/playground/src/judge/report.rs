//! A report as the page shows it: the command line's paragraphs, and what can be done with them.

use serde::Serialize;
use tiltile_i18n::{Language, Localize, say};
use tiltile_judge::paragraph::{Excerpt, Outlet, Part};
use tiltile_judge::problem::ProblemName;
use tiltile_judge::report::Report;
use tiltile_judge::run::Verdict;
use tiltile_judge::wording::{notes, paragraphs};
use tiltile_puzzles::problem::mistakes::Mistake;
use tiltile_puzzles::problem::{Problem, PuzzleKind};

use crate::reply::{Suspect, Tone};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownReport {
    verdict: &'static str,
    meaning: String,
    tone: Tone,
    /// What works here, but would fail on the online judge. It stands beside the verdict.
    refusals: Vec<String>,
    /// Whether the search for mistakes has ended. That for a fix may go on.
    has_causes: bool,
    mistakes: Vec<Suspect>,
    problem: Option<u32>,
    is_floor: bool,
    paragraphs: Vec<Vec<Block>>,
    lines: Vec<usize>,
    counterexample: Option<String>,
    /// The whole program with its fix.
    fixed_program: Option<String>,
}

/// A `Part`. Sentences have their code between backticks, and a picture is an SVG document.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum Block {
    Text { label: String, text: String },
    Listing { heading: String, text: String },
    Picture { svg: String },
    Excerpt { place: String, line: usize, pieces: [String; 3], label: String },
    Diff { lines: Vec<String> },
}

impl ShownReport {
    pub fn new(report: &Report, has_causes: bool, language: Language) -> Option<Self> {
        let (verdict, name) = (report.verdict()?, &report.submission.as_ref()?.source.name);
        // Green tells a student to submit, so an AC with any warning is not shown in it.
        let tone = match verdict {
            Verdict::Accepted if !report.warnings().is_empty() => Tone::Warning,
            _ => Tone::of(verdict == Verdict::Accepted),
        };
        let meaning = match verdict {
            Verdict::Accepted if !report.portability_warnings.is_empty() => {
                say!(language, playground::would_be_refused)
            }
            _ => verdict.localize(language),
        };
        let paragraphs = paragraphs(report, name, Outlet::Playground, language);
        let blocks =
            |parts: Vec<Part>| parts.into_iter().flat_map(|it| block(it, language)).collect();
        let mistakes = report.mistakes().into_iter().filter_map(Mistake::named);
        let problem = match report.problem_name() {
            Some(ProblemName::Number(number)) => Problem::from_id(number),
            Some(ProblemName::Title(_)) | None => None,
        };
        let found = report.counterexample().filter(|found| found.build_error().is_none());
        Some(Self {
            verdict: verdict.code(),
            meaning,
            tone,
            refusals: notes(report, language),
            has_causes,
            mistakes: mistakes.map(|mistake| Suspect::new(mistake, language)).collect(),
            problem: problem.map(Problem::id),
            is_floor: problem.is_some_and(|problem| problem.kind() == PuzzleKind::Domino),
            paragraphs: paragraphs.into_iter().map(blocks).collect(),
            lines: report.lines(),
            counterexample: found.map(|found| found.input()),
            fixed_program: report.fix().map(|(fix, source)| source.file_text(&fix.patch.edits)),
        })
    }
}

/// Converts a part of the report. A headline is left out, since the page has its own.
fn block(part: Part, language: Language) -> Option<Block> {
    Some(match part {
        Part::Headline(..) => return None,
        Part::Text(text) => Block::Text { label: String::new(), text },
        Part::Labelled(label, text) => Block::Text { label, text },
        Part::Verbatim(text) => Block::Listing { heading: String::new(), text },
        Part::Listing(heading, text) => Block::Listing { heading, text },
        Part::Picture(picture) => Block::Picture { svg: picture.svg(language)? },
        Part::Excerpt(Excerpt { file, line, code_line, pieces, label }) => {
            Block::Excerpt { place: format!("{file}:{line}"), line: code_line, pieces, label }
        }
        Part::Diff(lines) => Block::Diff { lines },
    })
}
