//! What the user should know beside the verdict.

use super::repair::Excerpt;
use super::report::{Outlet, Part, clipped, cut_short};
use super::{Advice, some_of};
use crate::judge::{Report, Warning};
use crate::messages::{Language, Localize, say};
use crate::source::PortabilityWarning;
use crate::toolchain::checks::{Defect, DefectKind, Witness};

/// Returns the notes outside the report: what the online judge would refuse, and tests that were
/// skipped.
pub fn notes(report: &Report, language: Language) -> Vec<String> {
    let mut notes: Vec<_> = report
        .portability_warnings
        .iter()
        .map(|portability_warning| portability_warning.localize(language))
        .collect();
    if let Some(counts) = report.counts().filter(|counts| !counts.invalid_tests.is_empty()) {
        let (count, names) = (counts.invalid_tests.len(), some_of(&counts.invalid_tests));
        notes.push(say!(language, judge::invalid_tests, count, names));
    }
    notes
}

/// Returns the notes, and one line for each warning, where only a row or JSON is shown.
pub fn summary_notes(report: &Report, language: Language) -> Vec<String> {
    let warnings = findings(report).map(|warning| warning.localize(language));
    let cut_short = report
        .cut_short()
        .iter()
        .map(|&work| cut_short(work, Outlet::CommandLine { is_saved: false }, language));
    notes(report, language).into_iter().chain(warnings).chain(cut_short).collect()
}

pub fn paragraphs(report: &Report, outlet: Outlet, language: Language) -> Vec<Vec<Part<'static>>> {
    let paragraph = |warning: Warning| {
        let label = say!(language, judge::warning, name = warning.name());
        match warning {
            Warning::Defect(found) => defect(found, label, report, language),
            Warning::Fails13460 if outlet == Outlet::Playground => {
                vec![Part::Labelled(label, say!(language, browser::fails_13460))]
            }
            _ => vec![Part::Labelled(label, warning.localize(language))],
        }
    };
    findings(report).map(paragraph).collect()
}

/// Returns the warnings that running the program has shown.
fn findings(report: &Report) -> impl Iterator<Item = Warning<'_>> {
    report.warnings().into_iter().filter(|warning| !matches!(warning, Warning::Portability(_)))
}

/// Returns what is wrong, the user's own line, and what to do about it.
pub fn defect(
    defect: &Defect,
    label: String,
    report: &Report,
    language: Language,
) -> Vec<Part<'static>> {
    let excerpt = defect.line.zip(report.submission.as_ref()).map(|(line, submission)| {
        let source = &submission.source;
        Part::Excerpt(Excerpt::new(source, &source.stretch(line), String::new(), language))
    });
    let advice = match defect.kind {
        DefectKind::OutOfBounds => say!(language, judge::out_of_bounds_advice),
        DefectKind::FreedMemory => say!(language, judge::freed_memory_advice),
        DefectKind::BadAddress => say!(language, judge::bad_memory_access),
        DefectKind::MissingReturn => say!(language, judge::missing_return_advice),
        DefectKind::UnsetVariable => say!(language, judge::unset_variable_advice),
    };
    let statement = Part::Labelled(label, defect.localize(language));
    [statement].into_iter().chain(excerpt).chain(Advice::of(report).part(advice)).collect()
}

impl Localize for Warning<'_> {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::Portability(portability_warning) => portability_warning.localize(language),
            Self::Flaky => say!(language, judge::flaky),
            Self::Fails13460 => say!(language, judge::fails_13460),
            Self::NotEdited(effect) => effect.localize(language),
            Self::Defect(defect) => defect.localize(language),
        }
    }
}

impl Localize for PortabilityWarning {
    fn localize(&self, language: Language) -> String {
        clipped(&match self {
            Self::ClassNotMain(name) => say!(language, judge::class_not_main, name),
            Self::Package(name) => say!(language, judge::package, name),
            Self::FixedInput(name) => say!(language, judge::fixed_input, name),
            Self::FixedOutput(name) => say!(language, judge::fixed_output, name),
            Self::VisualStudio(names) => {
                say!(language, forms::visual_studio, names = some_of(names))
            }
            Self::OddSpaces { line } => say!(language, forms::odd_spaces, line),
            Self::SeveralFiles(names) => {
                say!(language, forms::several_files, names = some_of(names))
            }
            Self::Notebook => say!(language, forms::notebook),
            Self::CaseCount => say!(language, forms::case_count),
        })
    }
}

impl Localize for Defect {
    fn localize(&self, language: Language) -> String {
        let is_foreseen = self.witness == Witness::Compiler;
        let what = match (self.kind, self.name.as_deref().map(clipped)) {
            (DefectKind::OutOfBounds, _) if is_foreseen => say!(language, judge::may_overrun),
            (DefectKind::OutOfBounds, _) => say!(language, judge::out_of_bounds),
            (DefectKind::FreedMemory, _) => say!(language, judge::freed_memory),
            (DefectKind::BadAddress, _) => say!(language, judge::bad_address),
            (DefectKind::MissingReturn, name) => {
                let function = name.map_or(say!(language, judge::a_function), |it| it + "()");
                match is_foreseen {
                    true => say!(language, judge::may_lack_return, function),
                    false => say!(language, judge::missing_return, function),
                }
            }
            (DefectKind::UnsetVariable, Some(name)) if is_foreseen => {
                say!(language, judge::may_be_unset, name)
            }
            (DefectKind::UnsetVariable, Some(name)) => say!(language, judge::unset_variable, name),
            (DefectKind::UnsetVariable, None) => say!(language, judge::some_unset_variable),
        };
        match self.line {
            Some(line) => say!(language, judge::on_line, what, line),
            None => format!("{what}."),
        }
    }
}
