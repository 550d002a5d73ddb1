//! One program's report, for a person. The mistake comes last, where a terminal leaves the eye.

use super::words::{self, bold};
use crate::cli::explain::terminal_picture;
use crate::judge::process::{Ending, Limits, OUTPUT_LIMIT};
use crate::judge::{Cost, Counterexample, Findings, Report, Tally, Trial, Verdict, decode};
use crate::messages::{Language, Localize, byte_size, grouped, printable, say};
use crate::problem::Problem;
use crate::problem::check::{Checker, Rejection};
use crate::puzzle::Puzzle;

/// A longer input is no longer one to paste.
const INPUT_LINES: usize = 150;
const OUTPUT_LINES: usize = 8;
const COMPILER_LINES: usize = 30;
const LINE_WIDTH: usize = 200;

pub fn text(report: &Report, name: &str, is_saved: bool, language: Language) -> String {
    let verdict = report.verdict();
    let headline = format!("{}: {}", verdict.code(), words::verdict(verdict, language));
    let toolchain = report.toolchain.map(|toolchain| toolchain.names().0.to_owned());
    let about = [Some(printable(name)), toolchain, words::problem(report, language)];
    let about = about.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let mut blocks = vec![format!("{}\n{about}", words::coloured(verdict, &headline))];

    match (&report.findings, report.problem) {
        (Some(Findings { counterexample: Some(found), limits, .. }), Some((problem, _))) => {
            blocks.extend(counterexample(found, problem, *limits, is_saved, language));
        }
        (Some(findings), _) => blocks.push(acceptance(findings, language)),
        (None, _) => {
            blocks.push(match report.compile_error.as_deref().unwrap_or_default().trim_end() {
                "" => say!(language, judge::compiler_stopped),
                said => excerpt(said, COMPILER_LINES, language),
            })
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn acceptance(Findings { tally, worst, limits, .. }: &Findings, language: Language) -> String {
    let Tally { built_in, tests, random, .. } = *tally;
    let [total, built_in, random] = [tally.total(), built_in, random].map(grouped);
    let passed = match tests {
        0 => say!(language, judge::passed, total, built_in, random),
        _ => say!(
            language,
            judge::passed_with_tests,
            total,
            built_in,
            tests = grouped(tests),
            random
        ),
    };
    let [time, time_limit] = [worst.time, limits.time].map(words::time);
    let [memory, memory_limit] = [worst.memory, limits.memory].map(byte_size);
    let mut lines =
        vec![passed, say!(language, judge::worst, time, time_limit, memory, memory_limit)];
    if tally.random > 0 {
        let seconds = format!("{:.1}", tally.random_time.as_secs_f64());
        lines.push(say!(language, judge::random_budget, seconds));
    }
    lines.join("\n")
}

fn counterexample(
    found: &Counterexample,
    problem: Problem,
    limits: Limits,
    is_saved: bool,
    language: Language,
) -> Vec<String> {
    let (trial, case) = (&*found.trial, printable(&found.case));
    let input = trial.puzzle.to_string();
    let is_whole = input.lines().count() <= INPUT_LINES;
    // A case is named for what it probes, which above a different diagnosis would mislead.
    let heading = match found.is_shrunk {
        _ if !found.is_users_test => say!(language, judge::input),
        true => say!(language, judge::input_shrunk_from, case),
        false => say!(language, judge::input_from, case),
    };
    let mut input = excerpt(&input, if is_whole { INPUT_LINES } else { 4 }, language);
    if !is_whole && !is_saved {
        input = format!("{input}\n{}", say!(language, judge::save_for_all));
    }

    let output = decode(&trial.output);
    let mut comparison = vec![labelled(
        say!(language, judge::expected),
        &Checker::new(problem, &trial.puzzle).expected(),
        language,
    )];
    if trial.verdict == Verdict::WrongAnswer || !output.trim().is_empty() {
        comparison.push(labelled(say!(language, judge::actual), &output, language));
    }
    comparison.extend(reason(trial, limits, language));
    let picture = if is_whole {
        terminal_picture(&trial.puzzle, Some(problem), language)
    } else {
        String::new()
    };
    vec![
        format!("{}\n{input}", bold(&heading)),
        comparison.join("\n"),
        picture.trim_end().to_owned(),
        error_stream(trial, language),
        growth(found, language),
        diagnosis(found, language),
    ]
}

/// Why the run failed, unless the two answers already say it all.
fn reason(trial: &Trial, limits: Limits, language: Language) -> Option<String> {
    let time = words::time(limits.time);
    match trial.verdict {
        Verdict::TimeLimit if trial.usage.ending == Ending::Stalled => {
            Some(say!(language, judge::stalled, time))
        }
        Verdict::TimeLimit => Some(say!(language, judge::over_time, time)),
        Verdict::MemoryLimit => {
            Some(say!(language, judge::over_memory, memory = byte_size(limits.memory)))
        }
        Verdict::OutputLimit => {
            Some(say!(language, judge::over_output, size = byte_size(OUTPUT_LIMIT)))
        }
        Verdict::RuntimeError => words::crash(trial.usage.ending, language),
        _ => {
            let telling =
                trial.rejection.as_ref().filter(|it| !matches!(it, Rejection::WrongNumber { .. }));
            Some(say!(language, judge::why, reason = telling?.localize(language)))
        }
    }
}

/// Tracebacks put what matters first or last, so a long one keeps both ends.
fn error_stream(trial: &Trial, language: Language) -> String {
    let lines: Vec<_> = trial.errors.trim_end().lines().map(clipped).collect();
    let shown = match lines.len().checked_sub(2 * OUTPUT_LINES) {
        _ if lines.is_empty() => return String::new(),
        None | Some(0 | 1) => lines,
        Some(count) => {
            let gap = [say!(language, judge::more_lines, count = grouped(count))];
            [&lines[..OUTPUT_LINES], &gap, &lines[lines.len() - OUTPUT_LINES..]].concat()
        }
    };
    format!("{}\n{}", bold(&say!(language, judge::error_stream)), shown.join("\n"))
}

fn growth(found: &Counterexample, language: Language) -> String {
    let is_floor = matches!(found.trial.puzzle, Puzzle::Floor(_));
    let row = |cost: &Cost| {
        let size = format!("{:>3}", cost.size);
        let size =
            if is_floor { format!("N = {size}") } else { say!(language, judge::cells, size) };
        let row =
            format!("  {size}  {:>9}  {:>10}", words::time(cost.time), byte_size(cost.memory));
        if cost.is_accepted { row } else { format!("{row}  {}", found.trial.verdict.code()) }
    };
    let Some(last) = found.growth.last() else { return String::new() };
    let advice = match is_floor {
        _ if found.diagnosis.is_some() => None,
        true if last.size > 30 => Some(say!(language, judge::floor_cost_advice)),
        false if found.growth.len() > 2 => Some(say!(language, judge::board_cost_advice)),
        _ => Some(say!(language, judge::endless_advice)),
    };
    let rows = found.growth.iter().map(row).chain(advice).collect::<Vec<_>>();
    format!("{}\n{}", bold(&say!(language, judge::growth)), rows.join("\n"))
}

fn diagnosis(found: &Counterexample, language: Language) -> String {
    let Some(diagnosis) = found.diagnosis else {
        return if found.growth.is_empty() { say!(language, judge::no_fit) } else { String::new() };
    };
    let mistake = diagnosis.variant.mistake;
    let evidence = say!(
        language,
        judge::evidence,
        agreed = grouped(diagnosis.agreed),
        failures = diagnosis.failures
    );
    let heading = bold(&say!(language, judge::mistake, name = mistake.name()));
    let advice = diagnosis.variant.advice(language);
    format!("{heading} {}\n{advice}\n{evidence}", mistake.localize(language))
}

/// One line stays beside its label, and more go under it.
fn labelled(label: String, text: &str, language: Language) -> String {
    let text = text.trim_end();
    let gap = if text.contains('\n') { "\n" } else { " " };
    let shown = if text.is_empty() {
        say!(language, judge::nothing)
    } else {
        excerpt(text, OUTPUT_LINES, language)
    };
    format!("{}{gap}{shown}", bold(if gap == " " { &label } else { label.trim_end() }))
}

fn excerpt(text: &str, most: usize, language: Language) -> String {
    let mut lines: Vec<_> = text.lines().take(most).map(clipped).collect();
    let count = text.lines().count() - lines.len();
    if count > 0 {
        lines.push(say!(language, judge::more_lines, count = grouped(count)));
    }
    lines.join("\n")
}

fn clipped(line: &str) -> String {
    match line.char_indices().nth(LINE_WIDTH) {
        Some((at, _)) => printable(&line[..at]) + "…",
        None => printable(line),
    }
}
