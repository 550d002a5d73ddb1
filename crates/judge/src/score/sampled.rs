//! Estimates a score from samples of each kind of input, with few runs of a slow program.

use std::collections::HashSet;

use tiltile_exec::JudgeError;

use super::run_until;
use crate::context::Stage;
use crate::problem::{EXTRA_OUTPUT, TestCase, TestGroup};
use crate::report::Marks;
use crate::run::{Runner, TestResult};

/// Scoring ends after this many runs that were stopped at a limit, since each takes the whole
/// limit.
const MAX_STOPS: usize = 2;

/// Scores a program that was rejected for `failure`. That run counts in its group too, so the marks
/// always show where points were lost.
pub async fn marks(
    runner: &mut Runner<'_>,
    failure: &TestResult,
    group_of: fn(&TestCase) -> usize,
) -> Result<Option<Marks>, JudgeError> {
    let problem = runner.problem.clone();
    let (mut marks, mut answers, mut stops) = (Vec::new(), HashSet::new(), 0);
    for (number, TestGroup { weight, cases, .. }) in problem.groups().into_iter().enumerate() {
        let cases = runner.cases(Stage::Scoring, cases).await?;
        let wanted = if stops < MAX_STOPS { &cases[..] } else { &[] };
        let Some(results) =
            run_until(runner, wanted, failure, |it| it.verdict.is_stopped()).await?
        else {
            return Ok(None);
        };
        stops += usize::from(results.last().is_some_and(|last| last.verdict.is_stopped()));
        for result in results.iter().filter(|result| !result.verdict.is_stopped()) {
            let answer =
                result.answer().map(|output| problem.answers_within(&result.case, output)[1]);
            answers.insert(answer.map(|answer| answer.trim_ascii().to_vec()));
        }
        let others = results.iter().filter(|result| result.case != failure.case);
        let mut earned: usize = others.map(|result| half_points(result)).sum();
        let mut count = cases.len();
        if number == group_of(&failure.case) {
            earned += half_points(failure);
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

/// Returns what a test earns, out of 2. A right answer with extra output earns half.
fn half_points(result: &TestResult) -> usize {
    if result.class() == Some(EXTRA_OUTPUT) { 1 } else { 2 * usize::from(result.is_accepted()) }
}
