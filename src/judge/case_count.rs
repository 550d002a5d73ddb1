//! Supports programs that read a count of cases first and print `#1` before the answer, as for
//! Samsung's SW Expert Academy. Such a program gets a count before its input, and its labels are
//! removed.

use std::time::Duration;

use super::context::Stage;
use super::executor::{JudgeError, Start};
use super::identify;
use super::runner::{Batch, Runner};
use super::test_result::TestResult;
use crate::problem::Problem;
use crate::puzzle::Puzzle;

pub const COUNT: &str = "1\n";
const LABELS: [&[u8]; 2] = [b"#1", b"#2"];
/// The time limit of a probe. A program that gets the wrong form may hang, and any other is quick.
const PATIENCE: Duration = Duration::from_millis(1500);
/// How many answers must be right to show the form, when there is no label.
const PROBES: usize = 3;

/// Returns the start of a two-case input: the count and the first case.
pub fn before_second_case(first: &Puzzle) -> String {
    format!("2\n{first}")
}

pub fn without_label(output: &[u8]) -> Vec<u8> {
    output
        .split_inclusive(|&byte| byte == b'\n')
        .flat_map(|line| after_label(line).unwrap_or(line))
        .copied()
        .collect()
}

fn after_label(line: &[u8]) -> Option<&[u8]> {
    let rest = LABELS.iter().find_map(|&label| line.strip_prefix(label))?;
    let is_whole = rest.first().is_some_and(|&byte| byte.is_ascii_whitespace() || byte == b':');
    is_whole.then(|| rest.trim_ascii_start().strip_prefix(b":").unwrap_or(rest).trim_ascii_start())
}

/// Whether the program answers easy puzzles only when a count comes first.
pub async fn wants_a_count(
    runner: &mut Runner<'_>,
    problem: Option<Problem>,
) -> Result<bool, JudgeError> {
    let readings = problem.map_or(vec![Problem::FewestInTen, Problem::Totem], |it| vec![it]);
    for reading in readings {
        runner.problem = reading;
        let puzzles = identify::easy_puzzles(reading.kind());
        let plain = probe(runner, &puzzles[0], false).await?;
        if plain.as_ref().is_some_and(|result| !result.fails_every_reading()) {
            return Ok(false);
        }
        // Use puzzles with different answers, so that a constant output cannot pass.
        let mut problems = Vec::from_iter(reading.kind().problems());
        for puzzle in puzzles.iter().step_by(2).take(PROBES) {
            let Some(result) = probe(runner, puzzle, true).await? else {
                problems.clear();
                break;
            };
            let bare = TestResult { output: without_label(&result.output), ..result.clone() };
            let is_labelled = bare.output != result.output;
            let is_new_form =
                is_only_a_label(&result) && !plain.as_ref().is_some_and(is_only_a_label);
            if is_new_form || is_labelled && !bare.fails_every_reading() {
                return Ok(true);
            }
            problems.retain(|&problem| result.is_right_for(problem));
            if problems.is_empty() && !is_labelled {
                break;
            }
        }
        if !problems.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the output is the label and one number, right or wrong.
fn is_only_a_label(result: &TestResult) -> bool {
    let number = result.answer().and_then(after_label).and_then(|it| str::from_utf8(it).ok());
    number.is_some_and(|number| number.trim().parse::<i64>().is_ok())
}

async fn probe(
    runner: &mut Runner<'_>,
    puzzle: &Puzzle,
    is_counted: bool,
) -> Result<Option<TestResult>, JudgeError> {
    let puzzle = |_| Some(puzzle.clone());
    let batch = Batch {
        stop_when: &|_| true,
        start: Start::Fresh,
        target: Some(runner.judged),
        time_limit: Some(PATIENCE),
        ..runner.plan(Stage::Identifying, 1, &puzzle)
    };
    runner.context.case_count_header =
        if is_counted { CaseCountHeader::Count } else { CaseCountHeader::Plain };
    let batch_result = runner.run_batch(batch).await;
    runner.context.case_count_header = CaseCountHeader::Plain;
    Ok(batch_result?.stopped_at.as_deref().cloned())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseCountHeader {
    Plain,
    /// The input gets the count, and the output stays as it is.
    Count,
    CountAndLabel,
}
