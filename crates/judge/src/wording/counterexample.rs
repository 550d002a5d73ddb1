//! The paragraphs about a failing input.

use tiltile_exec::{Ending, Limits};
use tiltile_i18n::{
    Language, Localize, byte_size, clipped, decode, excerpt, grouped, is_clipped, opening,
    printable, say,
};

use super::crash::{crash, crash_advice};
use super::{advice_in, against, difference, milliseconds, repair, side_by_side, warnings};
use crate::expert::{Expert, Wording};
use crate::paragraph::{Outlet, Part};
use crate::report::{Counterexample, Report};
use crate::run::{Cost, TestResult, Verdict};

/// A longer input is no longer one to paste.
const INPUT_LINES: usize = 150;
const OUTPUT_LINES: usize = 8;
/// Fewer failed patches say nothing about the program.
const MIN_TRIED_PATCHES: usize = 20;

/// What the words about a failure depend on.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub expert: &'a dyn Expert,
    pub limits: Limits,
    pub outlet: Outlet,
    pub language: Language,
}

pub fn counterexample(found: &Counterexample, report: &Report, context: Context) -> Vec<Vec<Part>> {
    let Context { expert, outlet, language, .. } = context;
    let advice = advice_in(report);
    let mut paragraphs = match found.is_hidden {
        true => vec![hidden_run(found, context)],
        false => shown_run(found, context),
    };
    paragraphs.push(against::assumptions(found, outlet, language));
    paragraphs.extend(report.unknowns().map(|it| against::format(it, outlet, language)));
    let source = report.submission.as_ref().map(|submission| &submission.source);
    let (wording, diagnosis) = (Wording { language, advice, source }, &found.diagnosis);
    let causes = diagnosis.causes.iter().map(|cause| &cause.explanation);
    for explanation in diagnosis.symptoms.iter().chain(causes) {
        paragraphs.extend(explanation.paragraphs(wording));
    }
    if found.first_case.is_some() {
        paragraphs.push(vec![Part::Text(say!(language, forms::fails_after_a_case))]);
    }
    if let Some(usual) = usual_causes(found, expert, language).and_then(|it| advice.part(it)) {
        paragraphs.push(vec![usual]);
    }
    for defect in &found.causes {
        paragraphs.push(warnings::defect(defect, say!(language, judge::cause), report, language));
    }
    if let Some(step) = &found.wrong_step {
        paragraphs.extend(step.explanation.paragraphs(wording));
    }
    let Some(source) = source else { return paragraphs };
    paragraphs.push(repair::lines(found, source, language));
    paragraphs.extend(found.fix.iter().map(|fix| repair::fix(fix, source, report, language)));
    if let Some(fix) = &found.partial_fix {
        paragraphs.push(repair::partial_fix(fix, source, report, language));
        paragraphs.extend(fix.remaining.iter().map(|it| remaining_failure(it, context)));
    } else if found.fix.is_none()
        && !found.has_known_cause()
        && found.tried_patches >= MIN_TRIED_PATCHES
    {
        let count = grouped(found.tried_patches);
        paragraphs.push(vec![Part::Text(say!(language, repair::no_small_change, count))]);
    }
    paragraphs
}

/// Returns the input that a partial fix still fails on, and how.
fn remaining_failure(found: &Counterexample, context: Context) -> Vec<Part> {
    let Context { outlet, language, .. } = context;
    if found.is_hidden {
        return vec![Part::Text(say!(language, repair::still_fails_hidden))];
    }
    let lines = if found.result.case.is_small() { INPUT_LINES } else { 4 };
    let (heading, whole) = (say!(language, repair::still_fails), found.input());
    let input = Part::Input { heading, shown: excerpt(&whole, lines, language), whole };
    let result = comparison(found, context);
    [input].into_iter().chain(result).chain(against::assumptions(found, outlet, language)).collect()
}

/// Returns the input, and what the program did on it.
fn shown_run(found: &Counterexample, context: Context) -> Vec<Vec<Part>> {
    let Context { expert, outlet, language, .. } = context;
    let (result, case, text) = (&found.result, printable(&found.case), found.input());
    let has_few_lines = text.lines().count() <= INPUT_LINES;
    let is_whole = has_few_lines && text.lines().all(|line| !is_clipped(line));
    let heading = match found.is_shrunk {
        _ if !found.shows_name => say!(language, judge::input),
        true => say!(language, judge::input_shrunk_from, case),
        false => say!(language, judge::input_from, case),
    };
    let shown = match text.is_empty() {
        true => say!(language, judge::nothing),
        false => excerpt(&text, if has_few_lines { INPUT_LINES } else { 4 }, language),
    };
    let mut input = vec![Part::Input { heading, shown, whole: text }];
    let is_lost = !is_whole && outlet == Outlet::CommandLine { is_saved: false };
    input.extend(is_lost.then(|| Part::Text(say!(language, judge::save_for_all))));

    let has_picture = has_few_lines && found.first_case.is_none();
    let difference = difference::marked(result, against::labels(found, language), language);
    vec![
        input,
        comparison(found, context),
        Vec::from_iter(difference.filter(|_| outlet != Outlet::Playground)),
        Vec::from_iter(expert.picture(&result.case).filter(|_| has_picture).map(Part::Picture)),
        Vec::from_iter(error_stream(result, language)),
        growth(found, expert, language),
    ]
}

/// Says that a hidden test has failed, and at most which limit was passed. An exit code or a
/// checker's message could give the test away.
fn hidden_run(found: &Counterexample, context: Context) -> Vec<Part> {
    let limit = reason(found, context).filter(|_| found.result.verdict.is_stopped());
    let statement = say!(context.language, judge::fails_hidden_test);
    [statement].into_iter().chain(limit).map(Part::Text).collect()
}

fn comparison(found: &Counterexample, context: Context) -> Vec<Part> {
    let Context { outlet, language, .. } = context;
    let (result, output) = (&found.result, decode(&found.result.output));
    let (labels, answer) = (against::labels(found, language), found.expected());
    let mut parts = Vec::new();
    if outlet == Outlet::Playground {
        let difference = result.rejection.as_ref().and_then(|it| it.difference.as_ref());
        let difference = difference.filter(|_| found.first_case.is_none());
        parts = side_by_side(labels, [&answer, &output], difference, language);
    } else {
        let [expected, actual] = labels;
        parts.push(labelled(expected, &answer, excerpt, language));
        if result.verdict == Verdict::WrongAnswer || !output.trim().is_empty() {
            // Of a run that crashed or was stopped, only the start of the output is kept.
            let shorten = if result.answer().is_some() { excerpt } else { opening };
            parts.push(labelled(actual, &output, shorten, language));
        }
    }
    if let Some(other) = &found.conflicting_run {
        let result = other.answer().map_or(other.verdict.localize(language), decode);
        parts.push(labelled(say!(language, judge::another_run), &result, excerpt, language));
    }
    parts.extend(reason(found, context).map(Part::Text));
    parts
}

/// Returns why the run failed, unless the two answers already say it all.
fn reason(found: &Counterexample, context: Context) -> Option<String> {
    let Context { limits, outlet, language, .. } = context;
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
            Some(say!(language, judge::over_output, size = byte_size(limits.output)))
        }
        Verdict::RuntimeError => crash(result.usage.ending, language),
        _ => {
            let reason = result.rejection.as_ref()?.reason.as_ref()?.localize(language);
            Some(say!(language, judge::why, reason))
        }
    }
}

/// Tracebacks put what matters first or last, so a long one keeps both ends. Only the end of the
/// stream is kept, so the lines left out cannot be counted.
fn error_stream(result: &TestResult, language: Language) -> Option<Part> {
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

fn growth(found: &Counterexample, expert: &dyn Expert, language: Language) -> Vec<Part> {
    let row = |cost: &Cost| {
        let size = expert.size_label(&format!("{:>3}", cost.size), language);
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
fn usual_causes(found: &Counterexample, expert: &dyn Expert, language: Language) -> Option<String> {
    if !found.is_final || found.has_known_cause() {
        None
    } else if found.first_case.is_some() {
        Some(say!(language, forms::reset_advice))
    } else if found.result.verdict == Verdict::RuntimeError {
        crash_advice(found.result.usage.ending, language)
    } else {
        expert.cost_advice(&found.growth, language).filter(|_| found.diagnosis.symptoms.is_some())
    }
}

/// Returns a labelled text. One line stays beside its label, and more go under it.
fn labelled(
    label: String,
    text: &str,
    shorten: fn(&str, usize, Language) -> String,
    language: Language,
) -> Part {
    match text.trim_end() {
        "" => Part::Labelled(label, say!(language, judge::nothing)),
        line if !line.contains('\n') => Part::Labelled(label, clipped(line)),
        lines => Part::Listing(label.trim_end().into(), shorten(lines, OUTPUT_LINES, language)),
    }
}
