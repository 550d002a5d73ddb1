//! The paragraphs about a failing input.

use super::crash::{crash, crash_advice};
use super::report::{Outlet, Part, clipped, excerpt, opening};
use super::{Advice, causes, milliseconds, repair, step, warnings};
use crate::judge::executor::{Ending, Limits, OUTPUT_LIMIT};
use crate::judge::{Cost, Counterexample, Report, TestResult, Verdict};
use crate::messages::{Language, Localize, byte_size, printable, say};
use crate::problem::check::Rejection;
use crate::problem::{Problem, PuzzleKind};
use crate::source::decode;

/// A longer input is no longer one to paste.
const INPUT_LINES: usize = 150;
const OUTPUT_LINES: usize = 8;

pub fn counterexample<'a>(
    found: &'a Counterexample,
    (report, problem, limits): (&Report, Problem, Limits),
    outlet: Outlet,
    language: Language,
) -> Vec<Vec<Part<'a>>> {
    let (result, case) = (&found.result, printable(&found.case));
    let (text, advice) = (found.input(), Advice::of(report));
    let is_whole = text.lines().count() <= INPUT_LINES;
    // Do not show a built-in case's name: it says what the case probes, which may not be the
    // mistake.
    let heading = match found.is_shrunk {
        _ if !found.is_users_test => say!(language, judge::input),
        true => say!(language, judge::input_shrunk_from, case),
        false => say!(language, judge::input_from, case),
    };
    let shown = excerpt(&text, if is_whole { INPUT_LINES } else { 4 }, language);
    let mut input = vec![Part::Listing(heading, shown)];
    let is_lost = !is_whole && outlet == Outlet::CommandLine { is_saved: false };
    input.extend(is_lost.then(|| Part::Text(say!(language, judge::save_for_all))));

    let has_picture = is_whole && found.first_case.is_none();
    let mut paragraphs = vec![
        input,
        comparison(found, problem, limits, outlet, language),
        Vec::from_iter(has_picture.then_some(Part::Picture(&result.puzzle, problem))),
        Vec::from_iter(error_stream(result, language)),
        growth(found, problem, language),
    ];
    paragraphs.extend(causes::paragraphs(&found.diagnosis, problem, advice, language));
    paragraphs.extend(
        found
            .first_case
            .iter()
            .map(|_| vec![Part::Text(say!(language, forms::fails_after_a_case))]),
    );
    paragraphs.extend(
        usual_causes(found, problem, language).and_then(|it| advice.part(it)).map(|it| vec![it]),
    );
    paragraphs
        .extend(found.shown.iter().map(|&(it, sign)| causes::shown(it, sign, advice, language)));
    let label = || say!(language, judge::cause);
    paragraphs
        .extend(found.causes.iter().map(|it| warnings::defect(it, label(), report, language)));
    let source = report.submission.as_ref().map(|it| &it.source);
    paragraphs
        .extend(found.wrong_step.iter().map(|it| step::paragraph(it, source, advice, language)));
    if let Some(source) = source {
        paragraphs.push(repair::lines(&found.suspicious_lines, source, language));
        paragraphs.extend(found.fix.iter().map(|fix| repair::fix(fix, source, language)));
    }
    paragraphs
}

fn comparison(
    found: &Counterexample,
    problem: Problem,
    limits: Limits,
    outlet: Outlet,
    language: Language,
) -> Vec<Part<'static>> {
    let (result, output) = (&found.result, decode(&found.result.output));
    let expected = found.expected(problem);
    let mut parts = vec![labelled(say!(language, judge::expected), &expected, excerpt, language)];
    if result.verdict == Verdict::WrongAnswer || !output.trim().is_empty() {
        // Of a run that crashed or was stopped, only the start of the output is kept.
        let shorten = if result.answer().is_some() { excerpt } else { opening };
        parts.push(labelled(say!(language, judge::actual), &output, shorten, language));
    }
    if let Some(other) = &found.conflicting_run {
        let result = other.answer().map_or(other.verdict.localize(language), decode);
        parts.push(labelled(say!(language, judge::another_run), &result, excerpt, language));
    }
    parts.extend(reason(found, limits, outlet, language).map(Part::Text));
    parts
}

/// Returns why the run failed, unless the two answers already say it all.
fn reason(
    found: &Counterexample,
    limits: Limits,
    outlet: Outlet,
    language: Language,
) -> Option<String> {
    let (result, time) = (&found.result, milliseconds(limits.time));
    match result.verdict {
        Verdict::TimeLimit if result.usage.ending == Ending::Stalled => {
            Some(say!(language, judge::stalled, time))
        }
        Verdict::TimeLimit if outlet == Outlet::Playground => {
            Some(say!(language, browser::over_time, time))
        }
        Verdict::MemoryLimit if result.usage.memory == 0 && outlet == Outlet::Playground => {
            Some(say!(language, browser::over_memory))
        }
        Verdict::TimeLimit => Some(say!(language, judge::over_time, time)),
        Verdict::MemoryLimit => {
            Some(say!(language, judge::over_memory, memory = byte_size(limits.memory)))
        }
        Verdict::OutputLimit => {
            Some(say!(language, judge::over_output, size = byte_size(OUTPUT_LIMIT)))
        }
        Verdict::RuntimeError => crash(result.usage.ending, language),
        Verdict::WrongAnswer | Verdict::Accepted | Verdict::CompileError => {
            let telling =
                result.rejection.as_ref().filter(|it| !matches!(it, Rejection::WrongNumber { .. }));
            Some(say!(language, judge::why, reason = telling?.localize(language)))
        }
    }
}

/// Tracebacks put what matters first or last, so a long one keeps both ends. Only the end of the
/// stream is kept, so the lines left out cannot be counted.
fn error_stream(result: &TestResult, language: Language) -> Option<Part<'static>> {
    let lines: Vec<_> = result.errors.trim_end().lines().map(clipped).collect();
    let shown = match lines.len().checked_sub(2 * OUTPUT_LINES) {
        _ if lines.is_empty() => return None,
        None | Some(0 | 1) => lines,
        Some(_) => {
            let gap = [say!(language, judge::lines_left_out)];
            [&lines[..OUTPUT_LINES], &gap, &lines[lines.len() - OUTPUT_LINES..]].concat()
        }
    };
    Some(Part::Listing(say!(language, judge::error_stream), shown.join("\n")))
}

fn growth(found: &Counterexample, problem: Problem, language: Language) -> Vec<Part<'static>> {
    let row = |cost: &Cost| {
        let size = format!("{:>3}", cost.size);
        let size = match problem.kind() {
            PuzzleKind::Marble => say!(language, judge::cells, size),
            PuzzleKind::Domino => format!("N = {size}"),
        };
        // A browser does not tell what a script in JavaScript holds.
        let memory = if cost.memory == 0 { String::new() } else { byte_size(cost.memory) };
        let time = milliseconds(cost.time);
        let row = format!("  {size}  {time:>9}  {memory:>10}");
        if cost.is_accepted { row } else { format!("{row}  {}", found.result.verdict.code()) }
    };
    let rows = found.growth.iter().map(row).collect::<Vec<_>>().join("\n");
    Vec::from_iter((!rows.is_empty()).then(|| Part::Listing(say!(language, judge::growth), rows)))
}

/// Returns the usual causes of such a failure, once the analysis has ended without finding one. A
/// terminal prints each paragraph as it comes, so none may say what a later finding would take
/// back.
fn usual_causes(found: &Counterexample, problem: Problem, language: Language) -> Option<String> {
    if !found.is_final || !found.mistakes().is_empty() || !found.causes.is_empty() {
        None
    } else if found.first_case.is_some() {
        Some(say!(language, forms::reset_advice))
    } else if found.result.verdict == Verdict::RuntimeError {
        crash_advice(found.result.usage.ending, language)
    } else {
        cost_advice(found, problem, language)
    }
}

fn cost_advice(found: &Counterexample, problem: Problem, language: Language) -> Option<String> {
    let last = found.growth.last().filter(|_| !found.diagnosis.symptoms.is_empty())?;
    Some(match problem.kind() {
        PuzzleKind::Domino if last.size > 30 => say!(language, judge::floor_cost_advice),
        PuzzleKind::Marble if found.growth.len() > 2 => say!(language, judge::board_cost_advice),
        PuzzleKind::Domino | PuzzleKind::Marble => say!(language, judge::endless_advice),
    })
}

/// Returns a labelled text. One line stays beside its label, and more go under it.
fn labelled(
    label: String,
    text: &str,
    shorten: fn(&str, usize, Language) -> String,
    language: Language,
) -> Part<'static> {
    match text.trim_end() {
        "" => Part::Labelled(label, say!(language, judge::nothing)),
        line if !line.contains('\n') => Part::Labelled(label, clipped(line)),
        lines => Part::Listing(label.trim_end().into(), shorten(lines, OUTPUT_LINES, language)),
    }
}
