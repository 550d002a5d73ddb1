//! Runs a list of cases up to the first failure that no other run can have caused.

use std::rc::Rc;
use std::time::Duration;

use tiltile_exec::{JudgeError, Start};

use crate::context::Stage;
use crate::problem::NamedCase;
use crate::report::Counterexample;
use crate::run::{Batch, Runner, TestResult, Verdict};

pub struct Cases<'a> {
    pub stage: Stage,
    pub count: usize,
    pub case: &'a dyn Fn(usize) -> NamedCase,
    pub start: Start,
    pub last_start: Option<Duration>,
}

impl<'a> Cases<'a> {
    pub fn new(stage: Stage, count: usize, case: &'a dyn Fn(usize) -> NamedCase) -> Self {
        Self { stage, count, case, start: Start::Warm, last_start: None }
    }
}

pub struct Outcome {
    pub failure: Option<Counterexample>,
    /// How many cases ran, including the failing one.
    pub ran: usize,
    /// How many were never reached.
    pub left: usize,
}

pub async fn first_failure(
    runner: &mut Runner<'_>,
    cases: Cases<'_>,
) -> Result<Outcome, JudgeError> {
    let Cases { stage, count, case, start, last_start } = cases;
    let mut outcome = Outcome { failure: None, ran: 0, left: count };
    while outcome.failure.is_none() {
        let first = count - outcome.left;
        let rest = |number| Some(case(first + number).case);
        let batch = Batch { start, last_start, ..runner.plan(stage, outcome.left, &rest) };
        let batch_result = runner.run_batch(batch).await?;
        outcome.ran += batch_result.runs - usize::from(batch_result.stopped_at.is_some());
        outcome.left -= batch_result.reached;
        runner.log.drop_over_limit();
        let Some(suspect) = batch_result.stopped_at else { break };
        let Some(result) = alone_if_costly(runner, suspect).await? else { break };
        (outcome.ran, outcome.left) = (outcome.ran + 1, outcome.left - 1);
        if !result.is_accepted() {
            let name = case(first + batch_result.reached).name;
            outcome.failure = Some(Counterexample::new(name, result));
        }
    }
    Ok(outcome)
}

/// Runs a list of fixed cases, up to the first failure.
pub async fn first_failure_in(
    runner: &mut Runner<'_>,
    list: &[NamedCase],
) -> Result<Outcome, JudgeError> {
    first_failure(runner, Cases::new(Stage::Suite, list.len(), &|number| list[number].clone()))
        .await
}

/// Repeats a TLE or MLE alone, since other runs may have caused it. Returns `None` if the deadline
/// ends it.
pub async fn alone_if_costly(
    runner: &mut Runner<'_>,
    suspect: Rc<TestResult>,
) -> Result<Option<Rc<TestResult>>, JudgeError> {
    let had_margin = suspect.verdict == Verdict::TimeLimit && runner.context.time_factor() > 1;
    if !suspect.verdict.is_about_cost() || had_margin {
        return Ok(Some(suspect));
    }
    let alone = runner.run_alone(Stage::Confirming, None, &suspect.case, runner.deadline).await?;
    runner.has_unconfirmed_failure |= alone.is_none();
    Ok(alone)
}
