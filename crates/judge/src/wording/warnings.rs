//! What the user should know beside the verdict.

use tiltile_i18n::{Language, Localize, say, some_of};
use tiltile_lang::toolchain::checks::{Defect, DefectKind};

use super::advice_in;
use super::report::cut_short;
use crate::paragraph::{Excerpt, Outlet, Part};
use crate::report::{Report, Warning};
use crate::run::Verdict;

/// Returns the notes outside the report: what the online judge would refuse, and tests that were
/// skipped.
pub fn notes(report: &Report, language: Language) -> Vec<String> {
    let mut notes: Vec<_> =
        report.portability_warnings.iter().map(|warning| warning.localize(language)).collect();
    if let Some(counts) = report.counts().filter(|counts| !counts.invalid_tests.is_empty()) {
        let (count, names) = (counts.invalid_tests.len(), some_of(&counts.invalid_tests));
        notes.push(say!(language, judge::invalid_tests, count, names));
    }
    notes
}

/// Returns the notes, and one line for each warning, where only a row or JSON is shown.
pub fn summary_notes(report: &Report, language: Language) -> Vec<String> {
    let warnings = findings(report).map(|warning| warning.localize(language));
    let outlet = Outlet::CommandLine { is_saved: false };
    let cut_short = report.cut_short().iter().map(|&work| cut_short(work, outlet, language));
    let is_thin =
        report.verdict() == Some(Verdict::Same) && report.counts().is_some_and(|it| it.random == 0);
    let thin = is_thin.then(|| say!(language, against::only_samples));
    notes(report, language).into_iter().chain(warnings).chain(cut_short).chain(thin).collect()
}

pub fn paragraphs(report: &Report, outlet: Outlet, language: Language) -> Vec<Vec<Part>> {
    let paragraph = |warning: Warning| {
        let label = say!(language, judge::warning, name = warning.name());
        match warning {
            Warning::Defect(found) => defect(found, label, report, language),
            Warning::Caveat(caveat) => {
                vec![Part::Labelled(label, (caveat.words)(outlet, language))]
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
pub fn defect(defect: &Defect, label: String, report: &Report, language: Language) -> Vec<Part> {
    let excerpt = defect.line.zip(report.submission.as_ref()).map(|(line, submission)| {
        let source = &submission.source;
        Part::Excerpt(Excerpt::new(
            source,
            &source.trimmed_line_range(line),
            String::new(),
            language,
        ))
    });
    let advice = match defect.kind {
        DefectKind::OutOfBounds => say!(language, judge::out_of_bounds_advice),
        DefectKind::FreedMemory => say!(language, judge::freed_memory_advice),
        DefectKind::BadAddress => say!(language, judge::bad_memory_access),
        DefectKind::MissingReturn => say!(language, judge::missing_return_advice),
        DefectKind::UnsetVariable => say!(language, judge::unset_variable_advice),
    };
    let statement = Part::Labelled(label, defect.localize(language));
    [statement].into_iter().chain(excerpt).chain(advice_in(report).part(advice)).collect()
}

impl Localize for Warning<'_> {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::Portability(warning) => warning.localize(language),
            Self::Flaky => say!(language, judge::flaky),
            Self::Caveat(caveat) => {
                (caveat.words)(Outlet::CommandLine { is_saved: false }, language)
            }
            Self::NotEdited(effect) => effect.localize(language),
            Self::Defect(defect) => defect.localize(language),
        }
    }
}
