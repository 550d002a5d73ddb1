//! Repair, by generate and validate: searches for a few mutations with which the program
//! is accepted.
//!
//! ```text
//! instrument → remove debug output → localise → try candidates → choose a natural one → validate
//!                                      ↑── a step ───┘    ↑──────── a case that fails it ────┘
//! ```
//!
//! A candidate that passes the repair tests is plausible. Only validation makes it a tested fix. If none
//! is found, the best steps are the partial fix.

mod debug_output;
mod dispatch;
mod evaluator;
mod evidence;
mod explanation;
mod guidance;
mod minimize;
mod mutant_builder;
mod naturalness;
mod outcome;
mod pairs;
mod prioritizer;
mod search;
mod special_cases;
mod steps;
mod test_admission;
mod test_selection;
mod tiers;
mod validation;

use std::time::Duration;

use evaluator::PatchEvaluator;
use log::debug;
use search::Search;
use tiltile_exec::JudgeError;
use tiltile_i18n::{Language, opening};
use tiltile_lang::mutation::{Code, Mutation, Purpose, Span};
use tiltile_lang::toolchain::Submission;
use validation::Validation;

use crate::budget::Budget;
use crate::expert::{CaseMaker, Expert};
use crate::report::{Fix, RepairResult};
use crate::run::{Runner, TestResult, Verdict};
use crate::sanitizer::SanitizerRunner;
use crate::settings::LastStage;

/// A flaky program is repaired only if it fails this many tests. Otherwise any patch could pass by
/// luck.
const MIN_FLAKY_FAILURES: usize = 5;
/// The cost that is added to a mutation outside the suspects.
const UNSUSPECTED: u8 = 2;

/// The program to repair, and what is known of its failure.
#[derive(Clone, Copy)]
pub struct RepairTarget<'a> {
    pub submission: &'a Submission,
    pub code: Code<'a>,
    pub failure: &'a TestResult,
    pub is_flaky: bool,
    pub expert: &'a dyn Expert,
    /// The line at which it crashes, or has the defect that makes it fail.
    pub failing_line: Option<usize>,
    /// Whether a sanitizer has seen a bad index.
    pub may_overrun: bool,
    /// The code to mutate first.
    pub suspects: &'a [Span],
    /// The names of its known mistakes.
    pub causes: &'a [&'static str],
    /// Gets the result so far, before any patch is tried.
    pub on_start: &'a dyn Fn(&RepairResult),
}

impl RepairTarget<'_> {
    /// Whether the failure shows a wrong value: in its answer, or on the line at which it fails.
    fn has_wrong_value(&self) -> bool {
        self.failure.answer().is_some() || self.failing_line.is_some()
    }

    /// Returns what a mutation costs before any has run. That is less at a suspect, and for one that is
    /// made for this failure.
    fn first_cost(&self, mutation: &Mutation) -> u8 {
        let mut nodes = mutation.node_edits.iter().map(|edit| edit.node);
        let is_suspect = nodes.any(|node| self.suspects.iter().any(|span| span.touches(node)));
        let is_aimed = is_suspect || mutation.is_remedy || mutation.purpose == Purpose::Silence;
        mutation.cost + if is_aimed { 0 } else { UNSUSPECTED }
    }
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
    let mut evaluator = PatchEvaluator::open(runner, target, &tests, last_try).await?;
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

    evaluator.wrong_values = evaluator.find_wrong_values(&silencing).await?;

    let mut search = Search::new(silencing);
    evaluator.renew_budget();
    let mut outcome =
        test_plausible_patches(&mut evaluator, &mut search, sanitizer, cutoff, found).await;
    found.tried = evaluator.outcomes.len().saturating_sub(1);

    let mut base = search.silencing.clone();
    if found.fix.is_none()
        && found.partial_fix.is_none()
        && !matches!(outcome, Err(SearchEnd::Error(_)))
    {
        (evaluator.time.end, evaluator.max_runs) = (cutoff, usize::MAX);
        let cases = validation_cases(&evaluator);
        match evaluator.partial_fix(&search, &cases, cutoff).await {
            Ok(Some((chain, partial_fix))) => {
                (base, found.partial_fix) = (chain, Some(partial_fix))
            }
            Ok(None) => {}
            Err(end) => outcome = Err(end),
        }
    }
    // Rank the lines even after Ctrl-C, or when time has run out.
    found.ranked_lines = search.ranked_lines(&evaluator, &base);
    outcome
}

fn validation_cases(evaluator: &PatchEvaluator) -> CaseMaker {
    let aimed = evaluator.target.expert.validation_cases(&evaluator.failing_cases());
    aimed.unwrap_or_else(|| validation::cases_of_every_size(evaluator.runner))
}

/// Whether `candidate` is about speed, and not clearly in time on the counterexample. Shrinking leaves an
/// input that only just times out, so passing that alone would name a false cause.
async fn may_pass_by_noise(
    evaluator: &PatchEvaluator<'_, '_>,
    candidate: &[usize],
    cutoff: Duration,
) -> Result<bool, JudgeError> {
    let failure = evaluator.target.failure;
    if failure.verdict != Verdict::TimeLimit || !evaluator.is_about_speed(candidate) {
        return Ok(false);
    }
    let patch = evaluator.patch(candidate);
    Ok(!validation::has_time_to_spare(evaluator.runner, &patch, &failure.case, cutoff).await?)
}

/// Validates each plausible patch that the search finds, until one is a tested fix.
async fn test_plausible_patches(
    evaluator: &mut PatchEvaluator<'_, '_>,
    search: &mut Search,
    sanitizer: &mut Option<SanitizerRunner<'_>>,
    cutoff: Duration,
    found: &mut RepairResult,
) -> Result<(), SearchEnd> {
    while let Some(plausible) = search.next_plausible(evaluator).await? {
        debug!("plausible after {} runs: {}", evaluator.runs.get(), evaluator.describe(&plausible));
        let may_be_noise = may_pass_by_noise(evaluator, &plausible, cutoff).await?;
        if may_be_noise {
            debug!("that patch saves too little time to be a partial fix");
            search
                .steps
                .exclude(plausible.iter().copied().filter(|&it| evaluator.is_about_speed(&[it])));
        }
        let (failures, aimed) = (evaluator.failing_cases(), validation_cases(evaluator));
        let mut counterexample = match evaluator.screen(&plausible, &aimed).await {
            // Go on without screening: validation has time of its own.
            Err(SearchEnd::OutOfBudget) => None,
            outcome => outcome?,
        };
        let trimmed = match counterexample {
            None => minimize::shortest_first(evaluator, &plausible).await?,
            Some(_) => Vec::new(),
        };
        for candidate in trimmed {
            if special_cases::fits_only_the_tests(evaluator, &candidate).await? {
                debug!("that patch may only fit the few tests: {}", evaluator.describe(&candidate));
                break;
            }
            let (patch, runner) = (evaluator.patch(&candidate), &*evaluator.runner);
            let end = match runner.settings.deadline {
                Some(_) => cutoff,
                None => cutoff.max(runner.context.now() + Budget::VALIDATION_TIME),
            };
            let validation =
                validation::validate_patch(runner, &patch, sanitizer, &failures, &aimed, end)
                    .await?;
            evaluator.renew_budget();
            match validation {
                Validation::Passed { cases } => {
                    debug!("tested fix, on {cases} cases: {}", evaluator.describe(&candidate));
                    (evaluator.time.end, evaluator.max_runs) = (end, usize::MAX);
                    let changes = evaluator.explain(&candidate);
                    let fix = found.fix.insert(Fix { patch, cases, changes });
                    return evaluator.add_examples(&candidate, &mut fix.changes).await;
                }
                Validation::Unfinished => {
                    debug!("no fix: time ran out while that patch was being validated");
                    if !may_be_noise {
                        found.partial_fix = Some(evaluator.unfinished_fix(&candidate).await?);
                    }
                    return Err(SearchEnd::OutOfBudget);
                }
                Validation::Failed(case) => counterexample = case,
            }
        }
        match &counterexample {
            Some(case) => {
                debug!("that patch fails on {:?}", opening(&case.input, 12, Language::English))
            }
            None => debug!("that patch is dropped, though no case refutes it"),
        }
        search.reject(evaluator, plausible, counterexample).await?;
    }
    debug!("no fix: every candidate has been tried, in {} runs", evaluator.runs.get());
    Ok(())
}
