//! Stress test: looks for a failing input in the suite, then in the user's tests, then in random
//! cases.

use std::cmp::Reverse;
use std::rc::Rc;
use std::time::Duration;

use super::Settings;
use super::context::Stage;
use super::executor::{JudgeError, Start};
use super::runner::{Batch, Runner};
use super::test_result::{TestResult, Verdict};
use crate::problem::suite::{self, Case};
use crate::problem::validate;
use crate::puzzle::Puzzle;

/// AC needs this many random cases, unless the user sets another number or a time.
pub const RANDOM_CASES: usize = 3000;
pub const EARLIER_CASE: &str = "earlier";
/// How many of the slowest warm runs are timed in a new process, besides the largest.
const MEASURED: usize = 3;

/// How many cases of each kind ran.
#[derive(Clone, Debug, Default)]
pub struct TestCounts {
    pub built_in: usize,
    pub tests: usize,
    pub random: usize,
    pub random_time: Duration,
    /// How many of the earlier counterexamples passed before one failed. They are in no total.
    pub retried: usize,
    /// The cases that AC needs and for which the deadline left no time.
    pub skipped: usize,
    /// The names of the user's tests that are no valid input of the problem.
    pub invalid_tests: Vec<String>,
}

impl TestCounts {
    pub fn total(&self) -> usize {
        self.built_in + self.tests + self.random
    }
}

/// The first run that failed.
pub struct FailedCase {
    pub case: String,
    pub is_users_test: bool,
    pub result: Rc<TestResult>,
}

/// Puzzles with their names, made only when their turn comes.
struct NamedCases<'a> {
    stage: Stage,
    count: usize,
    name: &'a dyn Fn(usize) -> String,
    puzzle: &'a dyn Fn(usize) -> Puzzle,
    start: Start,
    last_start: Option<Duration>,
}

impl<'a> NamedCases<'a> {
    fn new(
        stage: Stage,
        count: usize,
        name: &'a dyn Fn(usize) -> String,
        puzzle: &'a dyn Fn(usize) -> Puzzle,
    ) -> Self {
        Self { stage, count, name, puzzle, start: Start::Warm, last_start: None }
    }
}

/// Runs the suite, the user's tests, and the `earlier` inputs
/// that failed before the problem was known.
pub async fn required_cases(
    runner: &mut Runner<'_>,
    suite: &[Case],
    settings: &Settings,
    earlier: &[Puzzle],
    counts: &mut TestCounts,
) -> Result<Option<FailedCase>, JudgeError> {
    let is_valid = |(_, puzzle): &&(_, Puzzle)| validate::puzzle(runner.problem, puzzle).is_ok();
    let (tests, invalid): (Vec<_>, Vec<_>) = settings.tests.iter().partition(is_valid);
    counts.invalid_tests = invalid.into_iter().map(|(name, _)| name.clone()).collect();

    let (name, puzzle) = (|at: usize| suite[at].name.clone(), |at: usize| suite[at].puzzle());
    let cases = NamedCases::new(Stage::Suite, suite.len(), &name, &puzzle);
    if let Some(failed_case) = first_failure(runner, cases, &mut counts.built_in).await? {
        return Ok(Some(failed_case));
    }
    let (name, puzzle) = (|at: usize| tests[at].0.clone(), |at: usize| tests[at].1.clone());
    let cases = NamedCases::new(Stage::Suite, tests.len(), &name, &puzzle);
    if let Some(failed_case) = first_failure(runner, cases, &mut counts.tests).await? {
        return Ok(Some(FailedCase { is_users_test: true, ..failed_case }));
    }
    let (mut repeated, name) = (0, |at| format!("probe-{at}"));
    let puzzle = |at: usize| earlier[at].clone();
    let cases = NamedCases::new(Stage::Suite, earlier.len(), &name, &puzzle);
    let failed_case = first_failure(runner, cases, &mut repeated).await?;
    if failed_case.is_none() {
        counts.skipped = suite.len() + tests.len() + earlier.len() - counts.total() - repeated;
    }
    Ok(failed_case)
}

/// Runs the counterexamples to earlier versions, up to the first that is for another problem.
pub async fn earlier_counterexamples(
    runner: &mut Runner<'_>,
    puzzles: &[Puzzle],
    counts: &mut TestCounts,
) -> Result<Option<FailedCase>, JudgeError> {
    let count =
        puzzles.iter().take_while(|it| validate::puzzle(runner.problem, it).is_ok()).count();
    let (name, puzzle) = (|_| EARLIER_CASE.to_owned(), |at: usize| puzzles[at].clone());
    let cases = NamedCases::new(Stage::Suite, count, &name, &puzzle);
    let failed_case = first_failure(runner, cases, &mut counts.retried).await?;
    counts.retried -= usize::from(failed_case.is_some());
    Ok(failed_case)
}

/// Returns the first case of the suite on which the program is wrong for all four marble problems.
pub async fn failure_under_every_reading(
    runner: &mut Runner<'_>,
    suite: &[Case],
    counts: &mut TestCounts,
) -> Result<Option<FailedCase>, JudgeError> {
    let puzzle = |at: usize| Some(suite[at].puzzle());
    let stop_when = &TestResult::fails_every_reading;
    let batch_result =
        runner.run_batch(Batch { stop_when, ..runner.plan(Stage::Suite, suite.len(), &puzzle) });
    let batch_result = batch_result.await?;
    runner.log.forget_cut_short();
    let Some(suspect) = batch_result.stopped_at else { return Ok(None) };
    let confirmed = confirm(runner, suspect).await?.filter(|result| stop_when(result));
    Ok(confirmed.map(|result| {
        counts.built_in = batch_result.reached + 1;
        FailedCase { case: suite[batch_result.reached].name.clone(), is_users_test: false, result }
    }))
}

pub async fn random_cases(
    runner: &mut Runner<'_>,
    settings: &Settings,
    counts: &mut TestCounts,
) -> Result<Option<FailedCase>, JudgeError> {
    let time = settings.random_time;
    let count = match time {
        Some(_) => settings.random_cases.unwrap_or(usize::MAX),
        None => settings.required_random_cases(),
    };
    let (problem, began) = (runner.problem, runner.context.now());
    let case = |number: usize| suite::random(problem, settings.seed, number as u64);
    let (name, puzzle) = (|number| case(number).name, |number| case(number).puzzle());
    let last_start = time.map(|time| began + time);
    let cases = NamedCases { last_start, ..NamedCases::new(Stage::Random, count, &name, &puzzle) };
    let failed_case = first_failure(runner, cases, &mut counts.random).await;
    counts.random_time = runner.context.now() - began;
    failed_case
}

/// Runs `count` puzzles of the caller's making, and counts in `ran` those that did.
pub async fn further_cases(
    runner: &mut Runner<'_>,
    count: usize,
    puzzle: &dyn Fn(usize) -> Puzzle,
    ran: &mut usize,
) -> Result<Option<FailedCase>, JudgeError> {
    let name = |number| format!("further-{number}");
    first_failure(runner, NamedCases::new(Stage::Random, count, &name, puzzle), ran).await
}

/// Repeats the costliest warm runs up to each of `sizes` in a new process, since only that can be
/// timed.
pub async fn measure(
    runner: &mut Runner<'_>,
    sizes: &[usize],
) -> Result<Option<FailedCase>, JudgeError> {
    let mut chosen = Vec::new();
    for &size in sizes {
        let larger = runner.log.unmeasured.split_off(&size.saturating_add(1));
        let within = std::mem::replace(&mut runner.log.unmeasured, larger);
        let mut results: Vec<_> = within.into_values().collect();
        chosen.extend(results.pop());
        results.sort_by_key(|result| Reverse(result.usage.time));
        chosen.extend(results.into_iter().take(MEASURED));
    }
    let (name, puzzle) = (|_| "costliest".to_owned(), |at: usize| chosen[at].puzzle.clone());
    let cases = NamedCases::new(Stage::Measuring, chosen.len(), &name, &puzzle);
    first_failure(runner, NamedCases { start: Start::Fresh, ..cases }, &mut 0).await
}

/// Runs the cases up to the first confirmed failure, and counts in `ran` those that ran, including
/// that one.
async fn first_failure(
    runner: &mut Runner<'_>,
    cases: NamedCases<'_>,
    ran: &mut usize,
) -> Result<Option<FailedCase>, JudgeError> {
    let NamedCases { stage, count, name, puzzle, start, last_start } = cases;
    loop {
        let first = *ran;
        let rest = |number| Some(puzzle(first + number));
        let batch = Batch { start, last_start, ..runner.plan(stage, count - first, &rest) };
        let batch_result = runner.run_batch(batch).await?;
        *ran += batch_result.reached;
        runner.log.forget_cut_short();
        let Some(suspect) = batch_result.stopped_at else { return Ok(None) };
        let Some(result) = confirm(runner, suspect).await? else { return Ok(None) };
        *ran += 1;
        if !result.is_accepted() {
            return Ok(Some(FailedCase { case: name(*ran - 1), is_users_test: false, result }));
        }
    }
}

/// Repeats a TLE or MLE alone, since other runs may have caused it. Returns `None` if the deadline
/// ends it.
async fn confirm(
    runner: &mut Runner<'_>,
    suspect: Rc<TestResult>,
) -> Result<Option<Rc<TestResult>>, JudgeError> {
    let had_margin =
        suspect.verdict == Verdict::TimeLimit && runner.context.executor.time_factor() > 1;
    if !suspect.verdict.is_about_cost() || had_margin {
        return Ok(Some(suspect));
    }
    let alone = runner.run_alone(Stage::Confirming, None, &suspect.puzzle, runner.deadline).await?;
    runner.has_open_suspect |= alone.is_none();
    Ok(alone)
}
