//! What has changed since a program was last judged.

use tiltile_i18n::{Language, say};

use crate::report::Report;

/// Returns a line for each change. `open` are the mistakes beside the last counterexample, if that
/// has not passed yet.
pub fn changes(report: &Report, open: Option<&[&str]>, language: Language) -> Vec<String> {
    let Some(passed) = report.counts().map(|counts| counts.retried) else { return Vec::new() };
    let fails_one = report.counterexample().is_some_and(|it| it.is_earlier());
    let last = open.and_then(|names| match names {
        _ if passed == 0 => fails_one.then(|| say!(language, watch::still_fails)),
        [] => Some(say!(language, watch::fixed)),
        _ => Some(say!(language, watch::fixed_mistakes, names = names.join(", "))),
    });
    let is_relapse = fails_one && (passed > 0 || open.is_none());
    last.into_iter().chain(is_relapse.then(|| say!(language, watch::fails_again))).collect()
}
