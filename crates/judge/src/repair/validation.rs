//! Validates a plausible patch. It is a tested fix only if a real build of it passes the problem's
//! tests, and thousands of cases that are aimed at where such patches go wrong.

use std::time::Duration;

use tiltile_exec::JudgeError;
use tiltile_lang::mutation::Patch;
use tiltile_lang::toolchain::checks::Profile;

use crate::context::Stage;
use crate::detect::DetectedBy;
use crate::expert::{CaseMaker, VALIDATION_SEED};
use crate::problem::{CaseRequest, NamedCase, TestCase};
use crate::report::{Counterexample, TestCounts};
use crate::run::Runner;
use crate::sanitizer::SanitizerRunner;
use crate::shrink;
use crate::stress::{self, Cases};

/// How many failures on large inputs a patch is tested on, besides the counterexample.
const LARGE_FAILURES: usize = 2;
/// How many of the last random cases are all run. A generator that grows puts its largest there.
const LAST_CASES: usize = 12;

pub enum Validation {
    Passed {
        cases: usize,
    },
    /// It failed, on this input if there is one.
    Failed(Option<TestCase>),
    Unfinished,
}

/// Builds and tests `patch`. `failures` are the cases that the program got wrong before it.
pub async fn validate_patch(
    runner: &Runner<'_>,
    patch: &Patch,
    sanitizer: &mut Option<SanitizerRunner<'_>>,
    failures: &[TestCase],
    aimed: &dyn Fn(usize) -> CaseRequest,
    cutoff: Duration,
) -> Result<Validation, JudgeError> {
    let logged = runner.log.results.iter().filter(|it| !it.is_accepted() && !it.case.is_small());
    let failures = Vec::from_iter(
        failures.iter().chain(logged.map(|it| &it.case).take(LARGE_FAILURES)).cloned(),
    );
    let runner = &mut runner.patched(&patch.edits, cutoff);
    let checked =
        sanitizer.as_mut().map(|sanitizer| (sanitizer, runner.build(Profile::Checked, &[])));
    let Some(built) = runner.finish_build().await? else { return Ok(Validation::Unfinished) };
    if built.is_refused {
        return Ok(Validation::Failed(None));
    }
    let is_late = |runner: &Runner| runner.context.is_past(Some(cutoff));

    let requests = failures.iter().cloned().map(CaseRequest::from);
    let mut counts = TestCounts::default();
    if let Some(found) = stress::required_cases(runner, requests.collect(), &mut counts).await? {
        return Ok(Validation::Failed(Some(found.result.case)));
    }
    if let Some(found) = stress::hidden_cases(runner, &mut counts).await? {
        return Ok(Validation::Failed(Some(found.result.case)));
    }
    if let Some((sanitizer, checked)) = checked
        && sanitizer.is_made_worse(runner, checked, &failures).await?
    {
        return Ok(if is_late(runner) { Validation::Unfinished } else { Validation::Failed(None) });
    }
    let case = |number| NamedCase { name: String::new(), case: aimed(number) };
    // A problem with a slow generator asks for few random cases, and more would never finish.
    let count = runner.budget.validation.runs.min(runner.problem.random_cases());
    let cases = Cases::new(Stage::Random, count, &case);
    let aimed = stress::first_failure(runner, cases).await?;
    let mut failure = aimed.failure;
    if failure.is_none() {
        failure = stress::measure(runner, &[usize::MAX]).await?;
    }
    let is_whole = aimed.left == 0 && !runner.has_unconfirmed_failure && !is_late(runner);
    if failure.is_none() && is_whole {
        // Run the budget's random cases even if the user asked for fewer.
        let budget = runner.budget.random_validation;
        failure = stress::random_cases(runner, budget.runs, Some(budget.time), &mut counts).await?;
    }
    Ok(match failure {
        Some(found) => Validation::Failed(Some(found.result.case)),
        None if is_whole && !runner.has_unconfirmed_failure => {
            Validation::Passed { cases: counts.total() + aimed.ran }
        }
        None => Validation::Unfinished,
    })
}

/// Returns a maker of random cases that span all the problem's, from the smallest to the largest.
pub fn cases_of_every_size(runner: &Runner) -> CaseMaker {
    let total = runner.problem.random_cases();
    let count = runner.budget.validation.runs.clamp(1, total.max(1));
    Box::new(move |number| {
        let number = match count.checked_sub(number) {
            Some(left @ 1..=LAST_CASES) => total.saturating_sub(left),
            _ => number.saturating_mul(total) / count,
        };
        CaseRequest::Random { seed: VALIDATION_SEED, number: number as u64 }
    })
}

/// Whether a real build of `patch` gets `case` right with a third of the time limit to spare.
pub async fn has_time_to_spare(
    runner: &Runner<'_>,
    patch: &Patch,
    case: &TestCase,
    cutoff: Duration,
) -> Result<bool, JudgeError> {
    let Some(mut runner) = patched_runner(runner, patch, cutoff).await? else { return Ok(false) };
    let limit = runner.judged.limits.time;
    let result = runner.run_alone(Stage::Validating, None, case, Some(cutoff)).await?;
    Ok(result.is_some_and(|it| it.is_accepted() && it.usage.time * 3 <= limit * 2))
}

/// Returns a runner for a real build of `patch`, unless that is refused or late.
async fn patched_runner<'r>(
    runner: &Runner<'r>,
    patch: &Patch,
    cutoff: Duration,
) -> Result<Option<Runner<'r>>, JudgeError> {
    let mut runner = runner.patched(&patch.edits, cutoff);
    Ok(runner.finish_build().await?.is_some_and(|built| !built.is_refused).then_some(runner))
}

/// Returns the first of `cases` that a real build of `patch` fails, shrunk.
pub async fn remaining_failure(
    runner: &Runner<'_>,
    patch: &Patch,
    cases: &[TestCase],
    cutoff: Duration,
) -> Result<Option<Counterexample>, JudgeError> {
    let Some(runner) = &mut patched_runner(runner, patch, cutoff).await? else { return Ok(None) };
    let unnamed = |case: &TestCase| NamedCase { name: String::new(), case: case.clone().into() };
    let outcome =
        stress::first_failure_in(runner, &Vec::from_iter(cases.iter().map(unnamed))).await?;
    let Some(mut found) = outcome.failure else { return Ok(None) };
    found.note_assumptions(&*runner.problem);
    found.is_hidden = !runner.problem.hidden_tests().is_empty();
    if !found.result.verdict.is_about_cost() {
        let end = cutoff.min(runner.context.now() + runner.budget.partial_fix.time);
        shrink::shrink(runner, &mut found, DetectedBy::Asked, end).await?;
    }
    Ok(Some(found))
}
