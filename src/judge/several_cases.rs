//! Runs two cases in one input, for a program that reads a count of cases. That finds the state
//! that it forgets to reset, such as its visited set or its best answer so far.

use std::rc::Rc;

use super::context::Stage;
use super::executor::{JudgeError, Limits, Start};
use super::runner::{Batch, Runner, Target};
use super::stress_test::FailedCase;
use super::test_result::{TestResult, Verdict};
use super::{growth, score};
use crate::problem::Problem;
use crate::problem::check::{Checker, check};
use crate::puzzle::Puzzle;

const CASE_NAME: &str = "two-cases";
/// The largest N to use. A larger floor shows no more, and is too long to read.
const MAX_FLOOR_SIZE: usize = 12;

pub enum Outcome {
    Passed,
    Failed(Box<PairFailure>),
    /// The deadline came first.
    Unfinished,
}

pub struct PairFailure {
    pub first_case: Puzzle,
    /// The second case, with the output of both.
    pub failed_case: FailedCase,
}

/// Runs every pair of a few cases of the suite, all of which the program has passed alone. One that
/// never goes on to a second case only skips the count, and has nothing to get wrong there.
pub async fn run_pairs(runner: &mut Runner<'_>) -> Result<Outcome, JudgeError> {
    let (problem, cases) = (runner.problem, cases(runner.problem));
    let (mut failure, mut takes_second_case) = (None, false);
    for first in &cases {
        for second in &cases {
            let Some(result) = run_pair(runner, first, second).await? else {
                return Ok(Outcome::Unfinished);
            };
            let rest = after_right_answer(problem, first, &result.output);
            let has_ended_well = result.answer().is_some();
            takes_second_case |=
                rest.is_some_and(|rest| !has_ended_well || !rest.trim_ascii().is_empty());
            let is_right = rest.is_some_and(|rest| check(problem, second, rest).is_ok());
            if failure.is_none() && !(has_ended_well && is_right) {
                let verdict = if has_ended_well { Verdict::WrongAnswer } else { result.verdict };
                let result =
                    Rc::new(TestResult { verdict, rejection: None, ..TestResult::clone(&result) });
                let failed_case =
                    FailedCase { case: CASE_NAME.into(), is_users_test: false, result };
                failure = Some(PairFailure { first_case: first.clone(), failed_case });
            }
            if let Some(failure) = failure.take_if(|_| takes_second_case) {
                return Ok(Outcome::Failed(failure.into()));
            }
            // Skip the other pairs with this first case: each would take the whole limit too.
            if result.verdict.is_about_cost() {
                break;
            }
        }
    }
    Ok(Outcome::Passed)
}

/// Returns the smallest case with each kind of answer, and a large one, which leaves the most state
/// behind.
fn cases(problem: Problem) -> Vec<Puzzle> {
    let is_readable =
        |it: &Puzzle| !matches!(it, Puzzle::Floor(floor) if floor.size() > MAX_FLOOR_SIZE);
    let groups = score::groups(problem).into_iter();
    let groups = Vec::from_iter(groups.map(|group| group.puzzles));
    let smallest = groups.iter().filter_map(|puzzles| puzzles.first());
    let largest =
        groups.iter().flatten().filter(|it| is_readable(it)).max_by_key(|it| growth::size(it));
    smallest.filter(|it| is_readable(it)).chain(largest).cloned().collect()
}

/// Runs both cases in one input, alone. Returns `None` if the deadline comes first.
async fn run_pair(
    runner: &mut Runner<'_>,
    first: &Puzzle,
    second: &Puzzle,
) -> Result<Option<Rc<TestResult>>, JudgeError> {
    let limits = Limits { time: runner.judged.limits.time * 2, ..runner.judged.limits };
    let puzzle = |_| Some(second.clone());
    let batch = Batch {
        stop_when: &|_| true,
        start: Start::Alone,
        target: Some(Target { limits, ..runner.judged }),
        ..runner.plan(Stage::Suite, 1, &puzzle)
    };
    runner.context.first_case = Some(first.clone());
    let batch_result = runner.run_batch(batch).await;
    runner.context.first_case = None;
    Ok(batch_result?.stopped_at)
}

/// Returns the rest of `output`, if it starts with a right answer. All right answers have the same
/// number of words.
fn after_right_answer<'a>(problem: Problem, puzzle: &Puzzle, output: &'a [u8]) -> Option<&'a [u8]> {
    let checker = Checker::new(problem, puzzle);
    let rest = checker.expected().split_whitespace().fold(output, |rest, _| {
        let rest = rest.trim_ascii_start();
        &rest[rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len())..]
    });
    checker.check(&output[..output.len() - rest.len()]).is_ok().then_some(rest)
}
