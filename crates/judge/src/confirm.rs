//! Confirm: runs a failing input again, to tell whether the program is flaky.

use std::rc::Rc;

use log::debug;
use tiltile_exec::JudgeError;

use crate::context::Stage;
use crate::report::Counterexample;
use crate::run::{Runner, TestResult};

pub async fn confirm(
    runner: &mut Runner<'_>,
    found: &mut Counterexample,
) -> Result<(), JudgeError> {
    // Skip a time-out, which has been seen twice already, and a failure that needs another case.
    if !found.result.verdict.is_about_cost() && found.first_case.is_none() {
        found.conflicting_run = run_again(runner, &found.result).await?;
    }
    let doubt = if found.is_flaky() { ", but the program is flaky" } else { "" };
    debug!("{} on case {:?}{doubt}", found.result.verdict.code(), found.case);
    Ok(())
}

/// Runs the input again, and returns a run with a different result if the program is flaky. It runs
/// at least once, even past the deadline.
pub async fn run_again(
    runner: &mut Runner<'_>,
    result: &TestResult,
) -> Result<Option<Rc<TestResult>>, JudgeError> {
    let end = runner.context.now() + runner.budget.confirming.time;
    for _ in 0..runner.budget.confirming.runs {
        let again = runner.run_alone(Stage::Confirming, None, &result.case, None).await?;
        if again.as_ref().is_some_and(|again| !result.repeats(again)) {
            return Ok(again);
        } else if runner.context.is_past(Some(end)) || runner.context.is_past(runner.deadline) {
            break;
        }
    }
    Ok(None)
}
