//! The paragraphs about the lines to look at, and the fix.

use tiltile_i18n::{Language, Localize, grouped, printable, say};
use tiltile_lang::source::{CellLine, Source};

use crate::paragraph::{Excerpt, Part};
use crate::report::{Counterexample, Fix, Reason, Report};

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
        Part::Text(match super::has_random_cases(report) {
            true if report.unknowns().is_some() => say!(language, against::tested, cases),
            true => say!(language, repair::tested, cases),
            false => say!(language, repair::thinly_tested, cases),
        }),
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
            Self::About(ref look) => {
                say!(language, repair::looks_like, part = look.localize(language))
            }
        }
    }
}
