//! Score: marks out of 100 for a program that is not accepted. docs/grade.md states the rules.

mod exact;
mod sampled;

use std::rc::Rc;

use tiltile_exec::JudgeError;

use crate::context::Stage;
use crate::problem::{Scoring, TestCase};
use crate::report::Marks;
use crate::run::{Batch, Runner, TestResult};

/// Scores a program that was rejected for `failure`. Returns `None` if the deadline comes first.
pub async fn marks(
    runner: &mut Runner<'_>,
    failure: &TestResult,
) -> Result<Option<Marks>, JudgeError> {
    // Give scoring a deadline of its own: finding the failure may have used up the time.
    runner.deadline = runner.settings.deadline.map(|time| runner.context.now() + time);
    match runner.problem.scoring() {
        Scoring::Exact => exact::marks(runner, failure).await,
        Scoring::Sampled { group_of } => sampled::marks(runner, failure, group_of).await,
    }
}

/// Runs the cases in order, up to the first whose result `is_last`. Returns `None` if the deadline
/// comes first.
async fn run_until(
    runner: &mut Runner<'_>,
    cases: &[TestCase],
    failure: &TestResult,
    is_last: fn(&TestResult) -> bool,
) -> Result<Option<Vec<Rc<TestResult>>>, JudgeError> {
    // Keep these runs out of the log, so that the diagnosis is the same as in `judge`.
    let (target, mut results) = (Some(runner.judged), Vec::<Rc<TestResult>>::new());
    // The other runs may be to blame for a time-out, unless the program has had one alone.
    let is_in_doubt = |it: &TestResult| it.verdict.is_about_cost() && it.verdict != failure.verdict;
    let stop_when = &|result: &TestResult| is_last(result) || is_in_doubt(result);
    while results.len() < cases.len() && !results.last().is_some_and(|last| is_last(last)) {
        let rest = &cases[results.len()..];
        let case = |number: usize| Some(rest[number].clone().into());
        let plan = runner.plan(Stage::Scoring, rest.len(), &case);
        let batch = Batch { stop_when, keeps_results: true, target, ..plan };
        let outcome = runner.run_batch(batch).await?;
        if !outcome.is_whole {
            return Ok(None);
        }
        results.extend(outcome.results.into_values());
        if let Some(last) = results.pop_if(|last| is_in_doubt(last)) {
            let alone = runner.run_alone(Stage::Scoring, target, &last.case, runner.deadline);
            let Some(alone) = alone.await? else { return Ok(None) };
            results.push(alone);
        }
    }
    Ok(Some(results))
}
