//! Shrink: makes a failing input smaller for as long as it stays legal and fails in the same way.

use std::cell::Cell;
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;
use std::time::Duration;

use log::debug;
use tiltile_exec::{JudgeError, Start};

use crate::confirm::run_again;
use crate::context::Stage;
use crate::detect::DetectedBy;
use crate::problem::{Candidate, CaseRequest};
use crate::report::Counterexample;
use crate::run::{Batch, Runner, TestResult, Verdict, growth};
use crate::stress;

/// The time limit while a small input that times out is shrunk. Such a run ends at once or never.
const SHORT_LIMIT: Duration = Duration::from_millis(600);
/// Shrinking a time-out needs room for this many runs like it, since confirming one takes the
/// whole limit.
const CONFIRMING_RUNS: u32 = 4;
/// Making a candidate that is then refused costs as much as reading the input, and no run counts it. In a
/// browser the clock stands still meanwhile, so that work has a bound of its own.
const MAX_REFUSED_BYTES: usize = 32 << 20;

struct Shrinker {
    best: Rc<TestResult>,
    /// Whether the input must keep failing for every variant of the problem, which is a guess.
    spans_variants: bool,
    time_limit: Option<Duration>,
    /// The fingerprints of the inputs that have passed, and how much of the log they cover.
    passed: HashSet<u64>,
    read: usize,
    cutoff: Duration,
    runs_left: usize,
    refused_bytes: Cell<usize>,
}

/// Shrinks the input of `found`, and measures how a cost grows up to it. Returns whether the budget
/// ran out while there were smaller inputs left to try.
pub async fn shrink(
    runner: &mut Runner<'_>,
    found: &mut Counterexample,
    detected_by: DetectedBy,
    end: Duration,
) -> Result<bool, JudgeError> {
    let (failure, now) = (&found.result, runner.context.now());
    let is_costly = failure.verdict.is_about_cost();
    let is_hang = failure.is_costly_though_small();
    let is_late = is_hang && now + failure.usage.time * CONFIRMING_RUNS > end;
    let sometimes_passes = found.conflicting_run.as_ref().is_some_and(|run| run.is_accepted());
    let mut is_cut_short = false;
    if !is_late && !sometimes_passes && !found.is_hidden {
        let budget = runner.budget;
        let time = if is_hang { budget.costly_shrinking_time } else { budget.shrinking.time };
        let mut shrinker = Shrinker {
            best: Rc::new(failure.clone()),
            spans_variants: detected_by == DetectedBy::Guess
                && failure.fails_every_variant(&*runner.problem),
            time_limit: (is_hang && failure.verdict == Verdict::TimeLimit).then_some(SHORT_LIMIT),
            passed: HashSet::new(),
            read: 0,
            cutoff: end.min(now + time),
            runs_left: budget.shrinking.runs,
            refused_bytes: Cell::new(0),
        };
        is_cut_short = shrinker.search(runner).await?;
        adopt(runner, found, shrinker.best).await?;
    }
    debug!("the input has size {}", found.result.case.size);
    if is_costly {
        stress::measure(runner, &growth::steps_below(found.result.case.size)).await?;
    }
    found.growth = growth::leading_to(&found.result, &runner.log.costs);
    Ok(is_cut_short)
}

/// Runs the `smaller` failure again, and makes it the counterexample if it holds.
async fn adopt(
    runner: &mut Runner<'_>,
    found: &mut Counterexample,
    smaller: Rc<TestResult>,
) -> Result<(), JudgeError> {
    if smaller.case == found.result.case {
        return Ok(());
    }
    let (result, conflicting_run) = if smaller.verdict.is_about_cost() {
        // Use the real limit: it may have been stopped early, or only just fail.
        let again = runner.run_alone(Stage::Confirming, None, &smaller.case, None).await?;
        let Some(again) = again.filter(|again| again.fails_like(&smaller)) else { return Ok(()) };
        (again, None)
    } else {
        (smaller.clone(), run_again(runner, &smaller).await?)
    };
    found.result = Rc::unwrap_or_clone(result);
    found.conflicting_run = conflicting_run;
    found.is_shrunk = true;
    found.note_assumptions(&*runner.problem);
    Ok(())
}

impl Shrinker {
    /// Takes simpler inputs until none fails. Returns whether the budget ended that.
    async fn search(&mut self, runner: &mut Runner<'_>) -> Result<bool, JudgeError> {
        let problem = runner.problem.clone();
        loop {
            while self.step(runner, &problem.simpler_inputs(&self.best.case).cuts).await?.is_some()
            {
            }
            // Go on from the last simplification that helped, and retry earlier ones only in the
            // next round.
            let mut from = 0;
            loop {
                let all = problem.simpler_inputs(&self.best.case).simplifications;
                let Some(helped) = self.step(runner, all.get(from..).unwrap_or_default()).await?
                else {
                    break;
                };
                from += helped + 1;
            }
            if from == 0 {
                return Ok(self.is_spent() || runner.context.is_past(Some(self.cutoff)));
            }
        }
    }

    /// Takes the first candidate that fails in the same way, and returns its number.
    async fn step(
        &mut self,
        runner: &mut Runner<'_>,
        candidates: &[Candidate],
    ) -> Result<Option<usize>, JudgeError> {
        if self.is_spent() {
            return Ok(None);
        }
        let passed = runner.log.results[self.read..].iter().filter(|result| result.is_accepted());
        self.passed.extend(passed.map(|result| fingerprint(&*result.case.input)));
        self.read = runner.log.results.len();

        let problem = runner.problem.clone();
        let case = |number: usize| {
            let input =
                (!self.is_spent()).then(&candidates[number])?.filter(|it| self.is_worth_a_run(it));
            if input.is_none() {
                self.refused_bytes.update(|bytes| bytes + self.best.case.input.len());
            }
            input.map(CaseRequest::Input)
        };
        let is_same_failure = |result: &TestResult| {
            result.fails_like(&self.best)
                && (!self.spans_variants || result.fails_every_variant(&*problem))
        };
        let start = match self.time_limit {
            Some(_) => Start::Fresh,
            None if self.best.verdict.is_about_cost() => Start::Alone,
            None => Start::Warm,
        };
        let batch = Batch {
            stop_when: &is_same_failure,
            start,
            time_limit: self.time_limit,
            cutoff: Some(self.cutoff),
            ..runner.plan(Stage::Shrinking, candidates.len(), &case)
        };
        let outcome = runner.run_batch(batch).await?;
        self.runs_left = self.runs_left.saturating_sub(outcome.runs);
        if self.time_limit.is_some() {
            runner.log.drop_over_limit();
            self.read = 0;
        }
        let Some(smaller) = outcome.stopped_at else { return Ok(None) };
        self.best = smaller;
        Ok(Some(outcome.reached))
    }

    fn is_spent(&self) -> bool {
        self.runs_left == 0 || self.refused_bytes.get() > MAX_REFUSED_BYTES
    }

    fn is_worth_a_run(&self, input: &str) -> bool {
        // Cut a large, slow input in large steps: small ones would end on an input that only just
        // times out.
        let is_coarse = self.best.verdict.is_about_cost() && !self.best.case.is_small();
        (!is_coarse || input.len() * 3 <= self.best.case.input.len() * 2)
            && !self.passed.contains(&fingerprint(input))
    }
}

pub fn fingerprint(value: &(impl Hash + ?Sized)) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
