//! One program's report, as paragraphs that a terminal or a page lays out in its own way.

use tiltile_i18n::{Language, Localize, byte_size, grouped, opening, printable, say, some_of};
use tiltile_lang::toolchain::BuildErrorKind;

use super::counterexample::{Context, counterexample};
use super::{advice_in, against, milliseconds, warnings};
use crate::detect::DetectedBy;
use crate::paragraph::{Advice, Outlet, Part};
use crate::report::{Findings, JudgeOutcome, Report, TestCounts, Work};

const COMPILER_LINES: usize = 30;

/// Returns the report's paragraphs, or none if there is no verdict. The cause comes last, where the
/// eye rests in a terminal.
pub fn paragraphs(
    report: &Report,
    name: &str,
    outlet: Outlet,
    language: Language,
) -> Vec<Vec<Part>> {
    let Some(verdict) = report.verdict() else { return Vec::new() };
    let headline = format!("{}: {}", verdict.code(), verdict.localize(language));
    let toolchain = report.toolchain.map(|toolchain| toolchain.name.to_owned());
    let accepted = report.unknowns().map(|it| some_of(&it.accepted_programs()));
    let accepted = accepted.map(|names| say!(language, against::compared_with, names));
    let about = [Some(printable(name)), toolchain, problem(report, outlet, language), accepted];
    let about = about.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let mut paragraphs = vec![vec![Part::Headline(verdict, headline), Part::Text(about)]];

    let advice = advice_in(report);
    match (&report.outcome, &report.problem) {
        (JudgeOutcome::Tested(findings), Some(detected)) => match &findings.counterexample {
            Some(found) if found.build_error().is_some() => {
                let (messages, kind) = (&found.result.errors, found.build_error());
                paragraphs.extend(build_error_paragraphs(messages, kind, advice, language));
            }
            Some(found) => {
                let (expert, limits) = (detected.expert(), findings.limits);
                let context = Context { expert, limits, outlet, language };
                paragraphs.extend(counterexample(found, report, context));
            }
            None => match report.unknowns() {
                Some(unknowns) => {
                    let mut tried = against::tried(unknowns, &findings.counts, language);
                    tried.push(Part::Text(worst_cost(findings, outlet, language)));
                    paragraphs.extend([tried, against::format(unknowns, outlet, language)]);
                }
                None => {
                    let mut parts = acceptance(findings, outlet, language);
                    if !super::has_random_cases(report) {
                        parts.push(Part::Text(say!(language, judge::only_fixed_tests)));
                    }
                    paragraphs.push(parts);
                }
            },
        },
        (JudgeOutcome::Refused(messages), _) => {
            let kind = BuildErrorKind::in_build(messages);
            paragraphs.extend(build_error_paragraphs(messages, kind, advice, language));
        }
        (JudgeOutcome::Tested(_) | JudgeOutcome::Unfinished(_), _) => {}
    }
    paragraphs.extend(warnings::paragraphs(report, outlet, language));
    let cuts = report.cut_short().iter().map(|&work| cut_short(work, outlet, language));
    paragraphs.push(cuts.map(Part::Text).collect());
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}

/// Returns the messages of a program that did not build or start, and advice on them.
fn build_error_paragraphs(
    messages: &str,
    build_error: Option<BuildErrorKind>,
    advice: Advice,
    language: Language,
) -> [Vec<Part>; 2] {
    let messages = match messages.trim_end() {
        "" => Part::Text(say!(language, judge::compiler_stopped)),
        messages => Part::Verbatim(opening(messages, COMPILER_LINES, language)),
    };
    let remedy = build_error.and_then(|it| advice.text(it.localize(language)));
    [
        vec![messages],
        Vec::from_iter(remedy.map(|it| Part::Labelled(say!(language, advice::label), it))),
    ]
}

/// Returns why there is no verdict, and how to go on.
pub fn unfinished(counts: &TestCounts, language: Language) -> [String; 2] {
    let [passed, total] = [counts.total(), counts.total() + counts.skipped].map(grouped);
    [say!(language, judge::unfinished, passed, total), say!(language, judge::lift_the_deadline)]
}

/// Returns what ended early, and what the reader of this outlet can do about that.
pub fn cut_short(work: Work, outlet: Outlet, language: Language) -> String {
    let (statement, option) = match work {
        Work::Diagnosis if outlet == Outlet::Playground => {
            (say!(language, browser::diagnosis_cut_short), None)
        }
        Work::Fix if outlet == Outlet::Playground => (say!(language, browser::fix_cut_short), None),
        Work::Checks => (say!(language, judge::checks_cut_short), None),
        Work::Shrinking => (say!(language, judge::shrinking_cut_short), None),
        Work::Diagnosis => (
            say!(language, judge::diagnosis_cut_short),
            Some(say!(language, judge::longer_diagnosis)),
        ),
        Work::Fix => {
            (say!(language, repair::cut_short), Some(say!(language, repair::longer_search)))
        }
    };
    match option.filter(|_| outlet.has_options()) {
        Some(option) => format!("{statement} {option}"),
        None => statement,
    }
}

fn problem(report: &Report, outlet: Outlet, language: Language) -> Option<String> {
    let problem = printable(&report.problem_name()?.to_string());
    Some(match report.problem.as_ref()?.detected_by {
        DetectedBy::Asked => report.problem_name()?.localize(language),
        DetectedBy::Path => say!(language, judge::problem_by_path, problem),
        DetectedBy::Comment => say!(language, judge::problem_by_comment, problem),
        DetectedBy::Answers if outlet == Outlet::Playground => {
            say!(language, browser::problem_by_answers, problem)
        }
        DetectedBy::Guess if outlet == Outlet::Playground => {
            say!(language, browser::problem_by_guess, problem)
        }
        DetectedBy::Answers => say!(language, judge::problem_by_answers, problem),
        DetectedBy::Guess => say!(language, judge::problem_by_guess, problem),
    })
}

fn acceptance(findings: &Findings, outlet: Outlet, language: Language) -> Vec<Part> {
    let counts = &findings.counts;
    let [total, built_in, tests, random] =
        [counts.total(), counts.built_in, counts.tests, counts.random].map(grouped);
    let passed = match counts.tests {
        0 => say!(language, judge::passed, total, built_in, random),
        _ => say!(language, judge::passed_with_tests, total, built_in, tests, random),
    };
    let mut lines = vec![passed, worst_cost(findings, outlet, language)];
    if counts.random > 0 && outlet.has_options() {
        let seconds = format!("{:.1}", counts.random_time.as_secs_f64());
        lines.push(say!(language, judge::random_budget, seconds));
    }
    lines.into_iter().map(Part::Text).collect()
}

fn worst_cost(
    Findings { worst, limits, .. }: &Findings,
    outlet: Outlet,
    language: Language,
) -> String {
    let [time, time_limit] = [worst.time, limits.time].map(milliseconds);
    let [memory, memory_limit] = [worst.memory, limits.memory].map(byte_size);
    match outlet {
        Outlet::Playground => say!(language, browser::worst, time, time_limit),
        _ => say!(language, judge::worst, time, time_limit, memory, memory_limit),
    }
}
