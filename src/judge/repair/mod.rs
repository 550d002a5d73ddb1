//! Program repair by generate and validate: searches for a few mutations with which the program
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
mod test_admission;
mod test_selection;
mod validation;

use std::ops::Range;
use std::time::Duration;

use log::debug;

use super::LastStage;
use super::executor::JudgeError;
use super::runner::Runner;
use super::test_result::TestResult;
use crate::mutation::{ChangedSpan, Code, Patch, Suspects};
use crate::toolchain::Submission;
use evaluator::PatchEvaluator;
use search::Search;
pub use test_selection::one_of_each;
use validation::Validation;
pub use validation::ValidationConfig;

/// A flaky program is repaired only if it fails this many tests. Otherwise any patch could pass by
/// luck.
const MIN_FLAKY_FAILURES: usize = 5;

/// What the search has found. It is filled in step by step, so that Ctrl-C loses none of it.
#[derive(Clone, Default)]
pub struct RepairResult {
    pub fix: Option<Fix>,
    /// The most helpful candidate that is no tested fix.
    pub partial_fix: Option<PartialFix>,
    /// The statements that print more than the answer.
    pub prints: Vec<Range<usize>>,
    pub stuck: Option<Stuck>,
}

#[derive(Clone)]
pub struct Fix {
    pub patch: Patch,
    /// How many cases the patched program passed.
    pub cases: usize,
    /// The spans that it changes, other than the prints that it removes.
    pub spans: Vec<ChangedSpan>,
}

#[derive(Clone)]
pub struct PartialFix {
    pub spans: Vec<ChangedSpan>,
    /// How many of the `failures` it fixes. It breaks no test that passed.
    pub fixed: usize,
    pub failures: usize,
}

/// The loop or function that a program was still in when it reached a limit.
#[derive(Clone)]
pub struct Stuck {
    pub place: Range<usize>,
    /// Whether it is the loop that rolls a marble, and went round more often than any board allows.
    pub is_roll: bool,
}

/// The program to repair, and what is known of its failure.
#[derive(Clone, Copy)]
pub struct RepairTarget<'a> {
    pub submission: &'a Submission,
    pub code: Code<'a>,
    pub failure: &'a TestResult,
    pub is_flaky: bool,
    pub suspects: &'a Suspects,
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

/// Searches for a fix until `cutoff`, and fills in `found`. Returns `false` if the budget ended the
/// search.
pub async fn repair(
    runner: &mut Runner<'_>,
    target: RepairTarget<'_>,
    config: &mut ValidationConfig<'_, '_>,
    cutoff: Duration,
    found: &mut RepairResult,
) -> Result<bool, JudgeError> {
    match look_for_fix(runner, target, config, cutoff, found).await {
        Ok(()) => Ok(true),
        Err(SearchEnd::OutOfBudget) => Ok(false),
        Err(SearchEnd::Error(error)) => Err(error),
    }
}

async fn look_for_fix(
    runner: &mut Runner<'_>,
    target: RepairTarget<'_>,
    config: &mut ValidationConfig<'_, '_>,
    cutoff: Duration,
    found: &mut RepairResult,
) -> Result<(), SearchEnd> {
    let time_left = cutoff.saturating_sub(runner.context.now());
    let last_try = cutoff - runner.budget.validation.time.min(time_left / 4);
    let tests = test_selection::choose(runner, target);
    let mut evaluator = PatchEvaluator::open(runner, target, tests.cost, last_try).await?;
    found.stuck = evaluator.where_stuck(runner).await?;
    if config.settings.last_stage < LastStage::Repair {
        return Ok(());
    }
    (target.on_start)(found);
    evaluator.add_tests(runner, tests.puzzles).await?;
    debug!(
        "{} mutations; {} repair tests, of which {} fail; cost {:?}",
        evaluator.mutations.len(),
        evaluator.tests.len(),
        evaluator.failing_puzzles().len(),
        evaluator.cost,
    );
    if target.is_flaky && evaluator.failing_puzzles().len() < MIN_FLAKY_FAILURES {
        debug!("no fix: the program is flaky and seldom fails, so any patch could pass by luck");
        return Ok(());
    }
    let silencing = debug_output::silence(&mut evaluator, runner).await?;
    found.prints =
        evaluator.node_edits(&silencing).iter().map(|node_edit| node_edit.focus()).collect();

    let mut search = Search::new(silencing);
    while let Some(plausible) =
        search.next_plausible(&mut evaluator, runner, &mut found.partial_fix).await?
    {
        let runs = evaluator.runs.get();
        debug!("plausible after {runs} runs: {}", evaluator.describe(&plausible));
        let failures = evaluator.failing_puzzles();
        let mut counterexample = evaluator
            .screen(runner, &plausible, validation::further(runner.problem, &failures))
            .await?;
        if counterexample.is_none() {
            for trimmed in minimize::shortest_first(&mut evaluator, runner, &plausible).await? {
                let patch = evaluator.patch(&trimmed);
                match validation::validate_patch(runner, &patch, config, &failures, cutoff).await? {
                    Validation::Passed { cases } => {
                        debug!("tested fix, on {cases} cases: {}", evaluator.describe(&trimmed));
                        found.fix = Some(Fix { patch, cases, spans: evaluator.spans(&trimmed) });
                        return Ok(());
                    }
                    Validation::Unfinished => {
                        debug!("no fix: time ran out while that patch was being validated");
                        return Err(SearchEnd::OutOfBudget);
                    }
                    Validation::Failed(puzzle) => counterexample = puzzle,
                }
            }
        }
        match &counterexample {
            Some(puzzle) => debug!("that patch fails on {:?}", puzzle.to_string()),
            None => debug!("that patch does not compile, or adds undefined behaviour"),
        }
        found.partial_fix = None;
        search.reject(&mut evaluator, runner, plausible, counterexample).await?;
    }
    debug!("no fix: every candidate has been tried, in {} runs", evaluator.runs.get());
    Ok(())
}
