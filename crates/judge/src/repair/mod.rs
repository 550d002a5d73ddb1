//! Repair, by generate and validate: searches for a few mutations with which the program
//! is accepted.
//!
//! ```text
//! instrument → remove debug output → try candidates on the repair tests → minimise → validate
//!                                              ↑──────── a case that fails it ──────────┘
//! ```
//!
//! A candidate that passes the repair tests is plausible. Only validation makes it a tested fix.

mod debug_output;
mod dispatch;
mod evaluator;
mod minimize;
mod mutant_builder;
mod ranking;
mod search;
mod special_cases;
mod test_admission;
mod test_selection;
mod validation;

use std::time::Duration;

use evaluator::PatchEvaluator;
use log::debug;
use search::Search;
use tiltile_exec::JudgeError;
use tiltile_lang::mutation::{Code, Span};
use tiltile_lang::toolchain::Submission;
use validation::Validation;

use crate::expert::Expert;
use crate::report::{Fix, RepairResult};
use crate::run::{Runner, TestResult};
use crate::sanitizer::SanitizerRunner;
use crate::settings::LastStage;

/// A flaky program is repaired only if it fails this many tests. Otherwise any patch could pass by
/// luck.
const MIN_FLAKY_FAILURES: usize = 5;

/// The program to repair, and what is known of its failure.
#[derive(Clone, Copy)]
pub struct RepairTarget<'a> {
    pub submission: &'a Submission,
    pub code: Code<'a>,
    pub failure: &'a TestResult,
    pub is_flaky: bool,
    pub expert: &'a dyn Expert,
    /// The code to mutate first.
    pub suspects: &'a [Span],
    /// The names of its known mistakes.
    pub causes: &'a [&'static str],
    /// Gets the result so far, before any patch is tried.
    pub on_start: &'a dyn Fn(&RepairResult),
}

/// Why the search ends early.
enum SearchEnd {
    OutOfBudget,
    Error(JudgeError),
}

impl From<JudgeError> for SearchEnd {
    fn from(error: JudgeError) -> Self {
        Self::Error(error)
    }
}

/// Searches for a fix until `cutoff`, and fills in `found`. Returns whether the budget ended the
/// search.
pub async fn repair(
    runner: &mut Runner<'_>,
    target: RepairTarget<'_>,
    sanitizer: &mut Option<SanitizerRunner<'_>>,
    cutoff: Duration,
    found: &mut RepairResult,
) -> Result<bool, JudgeError> {
    match look_for_fix(runner, target, sanitizer, cutoff, found).await {
        Ok(()) => Ok(false),
        Err(SearchEnd::OutOfBudget) => Ok(true),
        Err(SearchEnd::Error(error)) => Err(error),
    }
}

async fn look_for_fix(
    runner: &mut Runner<'_>,
    target: RepairTarget<'_>,
    sanitizer: &mut Option<SanitizerRunner<'_>>,
    cutoff: Duration,
    found: &mut RepairResult,
) -> Result<(), SearchEnd> {
    let time_left = cutoff.saturating_sub(runner.context.now());
    let last_try = cutoff - runner.budget.validation.time.min(time_left / 4);
    let tests = test_selection::choose(runner, target).await?;
    let mut evaluator = PatchEvaluator::open(runner, target, tests.cost, last_try).await?;
    found.stuck = evaluator.where_stuck().await?;
    if evaluator.runner.settings.last_stage < LastStage::Repair {
        return Ok(());
    }
    (target.on_start)(found);
    evaluator.add_tests(tests.cases).await?;
    debug!(
        "{} mutations; {} repair tests, of which {} fail; {}",
        evaluator.mutations.len(),
        evaluator.tests.len(),
        evaluator.failing_cases().len(),
        evaluator.cost.name(),
    );
    if target.is_flaky && evaluator.failing_cases().len() < MIN_FLAKY_FAILURES {
        debug!("no fix: the program is flaky and seldom fails, so any patch could pass by luck");
        return Ok(());
    }
    let silencing = debug_output::silence(&mut evaluator).await?;
    found.prints = evaluator.node_edits(&silencing).iter().map(|edit| edit.focus()).collect();

    let mut search = Search::new(silencing);
    while let Some(plausible) =
        search.next_plausible(&mut evaluator, &mut found.partial_fix).await?
    {
        let runs = evaluator.runs.get();
        debug!("plausible after {runs} runs: {}", evaluator.describe(&plausible));
        let failures = evaluator.failing_cases();
        let aimed = target.expert.validation_cases(&failures);
        let mut counterexample = evaluator.screen(&plausible, &aimed).await?;
        if counterexample.is_none() {
            for trimmed in minimize::shortest_first(&mut evaluator, &plausible).await? {
                if special_cases::fits_only_the_tests(&mut evaluator, &trimmed).await? {
                    debug!(
                        "that patch may only fit the few tests: {}",
                        evaluator.describe(&trimmed)
                    );
                    break;
                }
                let patch = evaluator.patch(&trimmed);
                match validation::validate_patch(
                    evaluator.runner,
                    &patch,
                    sanitizer,
                    &failures,
                    &aimed,
                    cutoff,
                )
                .await?
                {
                    Validation::Passed { cases } => {
                        debug!("tested fix, on {cases} cases: {}", evaluator.describe(&trimmed));
                        found.fix = Some(Fix { patch, cases, spans: evaluator.spans(&trimmed) });
                        return Ok(());
                    }
                    Validation::Unfinished => {
                        debug!("no fix: time ran out while that patch was being validated");
                        return Err(SearchEnd::OutOfBudget);
                    }
                    Validation::Failed(case) => counterexample = case,
                }
            }
        }
        match &counterexample {
            Some(case) => debug!("that patch fails on {:?}", case.input),
            None => debug!("that patch is dropped, though no case refutes it"),
        }
        found.partial_fix = None;
        search.reject(&mut evaluator, plausible, counterexample).await?;
    }
    debug!("no fix: every candidate has been tried, in {} runs", evaluator.runs.get());
    Ok(())
}
