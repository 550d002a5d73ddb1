//! A report as the page shows it: the command line's paragraphs, and what can be done with them.

use serde::Serialize;
use tiltile_folder::AgainstProblem;
use tiltile_i18n::{Language, Localize, say};
use tiltile_judge::paragraph::{Excerpt, MarkedOutput, Outlet, Part};
use tiltile_judge::problem::ProblemName;
use tiltile_judge::report::{Counterexample, Report};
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
    causes: Vec<&'static str>,
    /// Those of the causes that are among the puzzle's known mistakes.
    mistakes: Vec<Suspect>,
    problem: Option<u32>,
    is_floor: bool,
    paragraphs: Vec<Vec<Block>>,
    lines: Vec<usize>,
    /// The whole program with its fix, or else with its partial fix.
    fixed_program: Option<String>,
}

/// A `Part`. Sentences have their code between backticks, and a picture is an SVG document.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum Block {
    Text { label: String, text: String },
    Listing { heading: String, text: String },
    Input { heading: String, shown: String, whole: String },
    Outputs { labels: [String; 2], pieces: [[String; 3]; 2] },
    Picture { svg: String },
    Excerpt { place: String, line: usize, pieces: [String; 3], label: String },
    Diff { lines: Vec<String> },
}

impl ShownReport {
    pub fn new(
        report: &Report,
        compared: Option<&AgainstProblem>,
        has_causes: bool,
        language: Language,
    ) -> Option<Self> {
        let (verdict, source) = (report.verdict()?, &report.submission.as_ref()?.source);
        // Green tells a student to submit, so an AC with any warning is not shown in it.
        let tone = match verdict {
            Verdict::Accepted if !report.warnings().is_empty() => Tone::Warning,
            Verdict::Same => Tone::Plain,
            _ => Tone::of(verdict == Verdict::Accepted),
        };
        let meaning = match verdict {
            Verdict::Accepted if !report.portability_warnings.is_empty() => {
                say!(language, playground::would_be_refused)
            }
            _ => verdict.localize(language),
        };
        let mut paragraphs = paragraphs(report, &source.name, Outlet::Playground, language);
        if let Some(problem) = compared {
            let no_format = (!problem.can_generate()).then(|| say!(language, browser::no_format));
            let notes =
                problem.package().notes.iter().map(|it| it.localize(language)).chain(no_format);
            paragraphs.extend(notes.map(|it| vec![Part::Text(it)]));
        }
        let blocks =
            |parts: Vec<Part>| parts.into_iter().flat_map(|it| Block::of(it, language)).collect();
        let causes = report.mistakes();
        let mistakes =
            causes.iter().copied().filter_map(Mistake::named).filter(|_| compared.is_none());
        let mistakes = mistakes.map(|mistake| Suspect::new(mistake, language)).collect();
        let problem = match report.problem_name() {
            Some(ProblemName::Number(number)) => Problem::from_id(number),
            Some(ProblemName::Title(_)) | None => None,
        };
        let patch = report.counterexample().and_then(Counterexample::patch);
        Some(Self {
            verdict: verdict.code(),
            meaning,
            tone,
            refusals: notes(report, language),
            has_causes,
            causes,
            mistakes,
            problem: problem.map(Problem::id),
            is_floor: problem.is_some_and(|problem| problem.kind() == PuzzleKind::Domino),
            paragraphs: paragraphs.into_iter().map(blocks).collect(),
            lines: report.lines(),
            fixed_program: patch.map(|patch| source.file_text(&patch.edits)),
        })
    }
}

impl Block {
    pub fn text(text: String) -> Self {
        Self::Text { label: String::new(), text }
    }

    pub fn verbatim(text: String) -> Self {
        Self::Listing { heading: String::new(), text }
    }

    /// Converts a part of the report. A headline is left out, since the page has its own.
    pub fn of(part: Part, language: Language) -> Option<Self> {
        Some(match part {
            Part::Headline(..) => return None,
            Part::Text(text) => Self::text(text),
            Part::Labelled(label, text) => Self::Text { label, text },
            Part::Verbatim(text) => Self::verbatim(text),
            Part::Listing(heading, text) => Self::Listing { heading, text },
            Part::Input { heading, shown, whole } => Self::Input { heading, shown, whole },
            Part::Outputs([MarkedOutput { label, pieces }, other]) => {
                Self::Outputs { labels: [label, other.label], pieces: [pieces, other.pieces] }
            }
            Part::Picture(picture) => Self::Picture { svg: picture.svg(language)? },
            Part::Excerpt(Excerpt { file, line, code_line, pieces, label }) => {
                Self::Excerpt { place: format!("{file}:{line}"), line: code_line, pieces, label }
            }
            Part::Diff(lines) => Self::Diff { lines },
        })
    }
}
