//! Score: marks out of 100 for a program that is not accepted. docs/grade.md states the rule.

use std::collections::HashSet;
use std::rc::Rc;

use tiltile_exec::JudgeError;

use crate::context::Stage;
use crate::problem::{EXTRA_OUTPUT, TestCase, TestGroup};
use crate::report::Marks;
use crate::run::{Batch, Runner, TestResult, Verdict};

/// Scoring ends after this many runs that were stopped at a limit, since each takes the whole
/// limit.
const MAX_STOPS: usize = 2;

/// Scores a program that was rejected for `failure`. That run counts in its group too, so the marks
/// always show where points were lost. Returns `None` if the deadline comes first.
pub async fn marks(
    runner: &mut Runner<'_>,
    failure: &TestResult,
) -> Result<Option<Marks>, JudgeError> {
    // Give scoring a deadline of its own: its cases are few, and finding the failure may have used
    // up the time.
    runner.deadline = runner.settings.deadline.map(|time| runner.context.now() + time);
    let problem = runner.problem.clone();
    let (mut marks, mut answers, mut stops) = (Vec::new(), HashSet::new(), 0);
    for (number, TestGroup { weight, cases }) in problem.groups().into_iter().enumerate() {
        let cases = runner.cases(cases).await?;
        let wanted = if stops < MAX_STOPS { &cases[..] } else { &[] };
        let Some(results) = run_until_stopped(runner, wanted, failure.verdict).await? else {
            return Ok(None);
        };
        stops += usize::from(results.last().is_some_and(|last| last.verdict.is_stopped()));
        for result in results.iter().filter(|result| !result.verdict.is_stopped()) {
            let answer =
                result.answer().map(|output| problem.answers_within(&result.case, output)[1]);
            answers.insert(answer.map(|answer| answer.trim_ascii().to_vec()));
        }
        let others = results.iter().filter(|result| result.case != failure.case);
        let mut earned: usize = others.map(|result| halves(result)).sum();
        let mut count = cases.len();
        if number == problem.group_of(&failure.case) {
            earned += halves(failure);
            count += usize::from(!cases.contains(&failure.case));
        }
        marks.push((weight * earned).checked_div(2 * count).unwrap_or(0));
    }
    // Give no points for a constant output: it is right by chance alone.
    if answers.len() < 2 {
        marks.fill(0);
    }
    Ok(Some(marks))
}

fn halves(result: &TestResult) -> usize {
    if result.class() == Some(EXTRA_OUTPUT) { 1 } else { 2 * usize::from(result.is_accepted()) }
}

/// Runs the cases in order, up to the first that is stopped at a limit.
async fn run_until_stopped(
    runner: &mut Runner<'_>,
    cases: &[TestCase],
    verdict: Verdict,
) -> Result<Option<Vec<Rc<TestResult>>>, JudgeError> {
    // Keep these runs out of the log, so that the diagnosis is the same as in `judge`.
    let (target, mut results) = (Some(runner.judged), Vec::<Rc<TestResult>>::new());
    let stop_when = &|result: &TestResult| result.verdict.is_stopped();
    while results.len() < cases.len() && !results.last().is_some_and(|last| stop_when(last)) {
        let rest = &cases[results.len()..];
        let case = |number: usize| Some(rest[number].clone().into());
        let plan = runner.plan(Stage::Scoring, rest.len(), &case);
        let batch = Batch { stop_when, keeps_results: true, target, ..plan };
        let outcome = runner.run_batch(batch).await?;
        if !outcome.is_whole {
            return Ok(None);
        }
        results.extend(outcome.results.into_values());
        // Repeat a time-out alone: the other runs may be to blame.
        let is_in_doubt =
            |last: &mut Rc<TestResult>| last.verdict.is_about_cost() && last.verdict != verdict;
        if let Some(last) = results.pop_if(is_in_doubt) {
            let alone = runner.run_alone(Stage::Scoring, target, &last.case, runner.deadline);
            let Some(alone) = alone.await? else { return Ok(None) };
            results.push(alone);
        }
    }
    Ok(Some(results))
}
