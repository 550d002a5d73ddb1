//! Validates a plausible patch. It is a tested fix only if a real build of it passes the problem's
//! tests, and thousands of cases that are aimed at where such patches go wrong.

use std::time::Duration;

use tiltile_exec::JudgeError;
use tiltile_lang::mutation::Patch;
use tiltile_lang::toolchain::checks::Profile;

use crate::context::Stage;
use crate::problem::{CaseRequest, NamedCase, TestCase};
use crate::report::TestCounts;
use crate::run::{Runner, WarmScreening};
use crate::sanitizer::SanitizerRunner;
use crate::stress::{self, Cases};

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
    let runner = &mut runner.for_copy(&patch.edits, Stage::Validating, cutoff);
    let checked =
        sanitizer.as_mut().map(|sanitizer| (sanitizer, runner.build(Profile::Checked, &[])));
    runner.screen = match runner.built(runner.judged.build, Stage::Validating, Some(cutoff)).await?
    {
        None => return Ok(Validation::Unfinished),
        Some(built) if built.is_refused => return Ok(Validation::Failed(None)),
        Some(built) => WarmScreening::new(built.can_run_warm && !runner.settings.is_fresh),
    };
    let is_late = |runner: &Runner| runner.context.is_past(Some(cutoff));

    let failures = failures.iter().cloned().map(CaseRequest::from);
    let mut counts = TestCounts::default();
    if let Some(found) = stress::required_cases(runner, failures.collect(), &mut counts).await? {
        return Ok(Validation::Failed(Some(found.result.case)));
    }
    if let Some(found) = stress::hidden_cases(runner, &mut counts).await? {
        return Ok(Validation::Failed(Some(found.result.case)));
    }
    if let Some((sanitizer, checked)) = checked
        && sanitizer.is_made_worse(runner, checked).await?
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
    let is_whole = aimed.left == 0 && !runner.has_open_suspect && !is_late(runner);
    if failure.is_none() && is_whole {
        // Run the budget's random cases even if the user asked for fewer.
        let budget = runner.budget.random_validation;
        failure = stress::random_cases(runner, budget.runs, Some(budget.time), &mut counts).await?;
    }
    Ok(match failure {
        Some(found) => Validation::Failed(Some(found.result.case)),
        None if is_whole && !runner.has_open_suspect => {
            Validation::Passed { cases: counts.total() + aimed.ran }
        }
        None => Validation::Unfinished,
    })
}
