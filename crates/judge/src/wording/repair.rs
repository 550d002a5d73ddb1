//! The paragraphs about the lines to look at, and the fix.

use tiltile_i18n::{Language, Localize, clipped, grouped, printable, say};
use tiltile_lang::mutation::Patch;
use tiltile_lang::source::{CellLine, Source};

use crate::diagnose::causes;
use crate::paragraph::{Excerpt, Part};
use crate::report::{Change, Counterexample, Fix, PartialFix, Reason, Report};

pub fn lines(found: &Counterexample, source: &Source, language: Language) -> Vec<Part> {
    let shown = found.suspicious_lines.iter().filter(|it| !matches!(it.reason, Reason::Defect));
    let excerpts = shown.map(|it| {
        let label = match it.reason {
            Reason::Fix { .. } if !found.assumptions.is_empty() => {
                say!(language, against::differs_here)
            }
            _ => it.reason.localize(language),
        };
        Part::Excerpt(Excerpt::new(source, &it.place, label, language))
    });
    let mut parts: Vec<_> = excerpts.collect();
    if !parts.is_empty() {
        parts.insert(0, Part::Labelled(say!(language, repair::look_at), String::new()));
    }
    parts
}

pub fn fix(fix: &Fix, source: &Source, report: &Report, language: Language) -> Vec<Part> {
    let cases = grouped(fix.cases);
    let mut parts = patch(say!(language, repair::fix), &fix.patch, source, language);
    parts.extend(fix.changes.iter().flat_map(|it| change(it, source, report, language)));
    parts.push(Part::Text(match super::has_random_cases(report) {
        true if report.unknowns().is_some() => say!(language, against::tested, cases),
        true => say!(language, repair::tested, cases),
        false => say!(language, repair::thinly_tested, cases),
    }));
    parts
}

/// Returns the steps and how far they go. The input that still fails has paragraphs of its own.
pub fn partial_fix(
    fix: &PartialFix,
    source: &Source,
    report: &Report,
    language: Language,
) -> Vec<Part> {
    let PartialFix { fixed, failures, .. } = *fix;
    let (heading, result) = match fix.remaining {
        Some(_) => (
            say!(language, repair::partial_fix),
            say!(language, repair::partly_mends, fixed, failures),
        ),
        None => (say!(language, repair::untested_fix), say!(language, repair::not_fully_tested)),
    };
    let mut parts = patch(heading, &fix.patch, source, language);
    parts.extend(fix.changes.iter().flat_map(|it| change(it, source, report, language)));
    parts.push(Part::Text(result));
    parts
}

/// Returns a change's reason, and the input that needs it.
fn change(change: &Change, source: &Source, report: &Report, language: Language) -> Vec<Part> {
    let texts = change.texts.each_ref().map(|text| clipped(text));
    let sentence = change.reason.sentence(texts.each_ref().map(String::as_str), language);
    let line = Excerpt::new(source, &change.spans[0].place, String::new(), language).line;
    let label = match causes::name_of(change.reason).filter(|it| report.mistakes().contains(it)) {
        Some(name) => say!(language, repair::line_and_cause, line, name),
        None => say!(language, repair::line, line),
    };
    let example = change.example.iter().filter(|case| case.is_small()).map(|case| {
        let lines = Vec::from_iter(case.input.lines().map(clipped)).join("\n");
        Part::Listing(say!(language, repair::needed_for), lines)
    });
    [Part::Labelled(label, sentence)].into_iter().chain(example).collect()
}

fn patch(heading: String, patch: &Patch, source: &Source, language: Language) -> Vec<Part> {
    let diff = patch.short_diff(source);
    let hunks =
        diff.split(['\r', '\n']).skip(2).filter(|line| !line.is_empty() && !line.starts_with('\\'));
    let in_cell = |line: &str| {
        let start = line.strip_prefix("@@ -")?.split([',', ' ']).next()?.parse().ok()?;
        let CellLine { cell, line } = source.in_cell(start)?;
        Some(format!("@@ {} @@", say!(language, forms::cell_line, cell, line)))
    };
    let hunks =
        hunks.map(|line| in_cell(line).unwrap_or_else(|| printable(&line.replace('\t', "    "))));
    vec![Part::Labelled(heading, String::new()), Part::Diff(hunks.collect())]
}

impl Localize for Reason {
    fn localize(&self, language: Language) -> String {
        match *self {
            Self::Fix { adds: false } => say!(language, repair::fix_is_here),
            Self::Fix { adds: true } => say!(language, repair::missing_here),
            Self::PartialFix => say!(language, repair::step_is_here),
            Self::Prints => say!(language, repair::prints),
            Self::Crash => say!(language, repair::crash),
            Self::Stuck => say!(language, repair::stuck),
            Self::Defect => String::new(),
            Self::Array => say!(language, repair::array),
            Self::HotLoop => say!(language, repair::hot_loop),
            Self::Covered { failing: [failing, failures], passing: [passing, passes] } => {
                say!(language, repair::covered, failing, failures, passing, passes)
            }
            Self::Decides => say!(language, repair::decides),
            Self::Affects => say!(language, repair::affects),
            Self::Feeds => say!(language, repair::feeds),
        }
    }
}
