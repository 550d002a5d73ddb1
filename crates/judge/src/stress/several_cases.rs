//! Runs two cases in one input, for a program that reads a count of cases. That finds the state
//! that it forgets to reset, such as its visited set or its best answer so far.

use std::rc::Rc;

use tiltile_exec::{JudgeError, Limits};

use crate::context::Stage;
use crate::problem::TestCase;
use crate::report::{Counterexample, TestCounts};
use crate::run::{Runner, Target, TestResult, Verdict};

const CASE_NAME: &str = "two-cases";

/// Runs every pair of a few tests, all of which the program has passed alone. One that never goes
/// on to a second case only skips the count, and has nothing to get wrong there.
pub async fn run_pairs(
    runner: &mut Runner<'_>,
    counts: &mut TestCounts,
) -> Result<Option<Counterexample>, JudgeError> {
    let cases = cases(runner).await?;
    let (mut failure, mut takes_second_case) = (None, false);
    for first in &cases {
        for second in &cases {
            let Some(result) = run_pair(runner, first, second).await? else {
                counts.skipped = 1;
                return Ok(None);
            };
            let (answer, rest) = split_after_answer(first, &result.output);
            let is_first_right = runner.is_right(first, answer).await?;
            let has_ended_well = result.answer().is_some();
            takes_second_case |=
                is_first_right && (!has_ended_well || !rest.trim_ascii().is_empty());
            let is_right =
                has_ended_well && is_first_right && runner.is_right(second, rest).await?;
            if failure.is_none() && !is_right {
                let verdict = if has_ended_well { Verdict::WrongAnswer } else { result.verdict };
                let result = TestResult { verdict, rejection: None, ..TestResult::clone(&result) };
                let found = Counterexample::new(CASE_NAME.into(), result.into());
                failure = Some(Counterexample { first_case: Some(first.clone()), ..found });
            }
            if takes_second_case && failure.is_some() {
                return Ok(failure);
            }
            // Skip the other pairs with this first case: each would take the whole limit too.
            if result.verdict.is_about_cost() {
                break;
            }
        }
    }
    Ok(None)
}

/// Returns the smallest case of each group, and a large one, which leaves the most state behind.
/// All are short enough to read.
async fn cases(runner: &Runner<'_>) -> Result<Vec<TestCase>, JudgeError> {
    let mut groups = Vec::new();
    for group in runner.problem.groups() {
        groups.push(runner.cases(Stage::Suite, group.cases).await?);
    }
    let smallest = groups.iter().filter_map(|cases| cases.first()).filter(|case| case.is_small());
    let largest =
        groups.iter().flatten().filter(|case| case.is_small()).max_by_key(|case| case.size);
    Ok(smallest.chain(largest).cloned().collect())
}

/// Runs both cases in one input, alone. Returns `None` if the deadline comes first.
async fn run_pair(
    runner: &mut Runner<'_>,
    first: &TestCase,
    second: &TestCase,
) -> Result<Option<Rc<TestResult>>, JudgeError> {
    let limits = Limits { time: runner.judged.limits.time * 2, ..runner.judged.limits };
    let target = Target { limits, ..runner.judged };
    runner.adaptation.first_case = Some(first.clone());
    let result = runner.run_alone(Stage::Suite, Some(target), second, runner.deadline).await;
    runner.adaptation.first_case = None;
    result
}

/// Splits `output` after as many words as the answer to `case` has.
fn split_after_answer<'a>(case: &TestCase, output: &'a [u8]) -> (&'a [u8], &'a [u8]) {
    let rest = case.expected.split_whitespace().fold(output, |rest, _| {
        let rest = rest.trim_ascii_start();
        &rest[rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len())..]
    });
    output.split_at(output.len() - rest.len())
}
