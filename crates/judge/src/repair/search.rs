//! Chooses which candidate patches to try next.
//!
//! The mutations are tried in tiers, first for a whole fix and then for a part of one. A candidate that fixes
//! more tests than it breaks becomes a base, from which the search tests, localises and goes on too. Where no
//! single mutation helps, related ones are tried in pairs.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::slice;

use log::debug;

use super::SearchEnd;
use super::evaluator::{CandidatePatch, PatchEvaluator, without};
use super::naturalness::Rivals;
use super::pairs::related_pairs;
use super::prioritizer::{BaselineResults, KEY_TESTS, ScoredCandidate, TestPrioritizer};
use super::steps::Steps;
use super::tiers::{CHUNK, Goal, TIERS, Tiers};
use crate::problem::TestCase;
use crate::report::SuspiciousLine;

/// The most mutations in a patch, besides those that remove debug output.
const MAX_CHANGES: usize = 4;
/// How long the jobs of each tier wait. They look for a whole fix, for one of the first failure, and for
/// one of another.
const DELAYS: [[f64; 3]; TIERS.len()] =
    [[0.0, 0.05, 0.2], [0.1, 0.25, 0.9], [0.4, 1.0, 2.0], [1.1, 2.2, 3.2], [3.3; 3]];
const PAIR_DELAY: f64 = 1.2;
/// How long the jobs that go on from a step wait. One change that does it all is more natural than two.
const STEP_DELAY: f64 = 0.15;
/// The priority boost for jobs that are queued after a patch fails validation.
const RETRY_PRIORITY: f64 = 0.2;
const BASES_FOR_EACH_JOB: usize = 3;

/// The work of trying every mutation of one tier on top of one base.
struct Job {
    base: CandidatePatch,
    /// Which of the failing tests to pass. With `None`, a candidate must pass every test.
    key_test: Option<usize>,
    tier: usize,
    /// Whether the tier's mutations are tried two at a time.
    is_paired: bool,
    /// Lower goes first.
    rank: f64,
    base_rank: f64,
}

pub struct Search {
    /// The mutations that remove debug output, which every candidate has.
    pub silencing: CandidatePatch,
    pub steps: Steps,
    jobs: Vec<Job>,
    prioritizer: TestPrioritizer,
    /// Each base's results on the current tests.
    baselines: HashMap<CandidatePatch, Rc<BaselineResults>>,
    rejected: HashSet<CandidatePatch>,
    /// Those of them that failed validation. The others seemed to disable a test.
    invalid: HashSet<CandidatePatch>,
    /// The tests that each base passes. A second base that passes the same ones is skipped.
    explored: HashSet<Vec<bool>>,
    tiers: Tiers,
}

impl Search {
    pub fn new(silencing: CandidatePatch) -> Self {
        let pairs =
            jobs_for(&silencing, PAIR_DELAY).take(1).map(|job| Job { is_paired: true, ..job });
        Self {
            jobs: jobs_for(&silencing, 0.0).chain(pairs).collect(),
            silencing,
            prioritizer: TestPrioritizer::default(),
            baselines: HashMap::new(),
            rejected: HashSet::new(),
            invalid: HashSet::new(),
            explored: HashSet::new(),
            tiers: Tiers::default(),
            steps: Steps::default(),
        }
    }

    /// Returns the next candidate that passes all the repair tests.
    pub async fn next_plausible(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
    ) -> Result<Option<CandidatePatch>, SearchEnd> {
        self.prioritizer.add_new_tests(evaluator);
        while let Some(job) = self.next_job() {
            if let Some(plausible) = self.run_job(evaluator, &job).await? {
                // Queue the job again, in case validation fails. Its results so far are cached.
                self.jobs.push(job);
                return Ok(Some(plausible));
            }
        }
        Ok(None)
    }

    /// Returns the lines that the runs point at once `base` is applied, or else before any step.
    pub fn ranked_lines(&self, evaluator: &PatchEvaluator, base: &[usize]) -> Vec<SuspiciousLine> {
        let is_searched =
            |it: &&[usize]| self.tiers.has_begun(it) && self.baselines.contains_key(*it);
        let Some(base) = [base, &self.silencing].into_iter().find(is_searched) else {
            return Vec::new();
        };
        let suspicion = evaluator.suspicion(base, &self.baselines[base]);
        suspicion.ranked_lines(evaluator.target.has_wrong_value())
    }

    /// Handles a patch that failed validation. Its counterexample joins the tests, which makes it a
    /// partial fix like any other.
    pub async fn reject(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        plausible: CandidatePatch,
        counterexample: Option<TestCase>,
    ) -> Result<(), SearchEnd> {
        let known = evaluator.tests.len();
        let is_new = |case: &TestCase| evaluator.tests.iter().all(|test| test.case != *case);
        evaluator.add_tests(Vec::from_iter(counterexample.filter(is_new))).await?;
        let added = Vec::from_iter(known..evaluator.tests.len());
        if evaluator.evaluate(slice::from_ref(&plausible), &added).await? == [[false]] {
            // The new case may take the branch that a patch seemed to disable.
            self.rejected.clone_from(&self.invalid);
            self.baselines.clear();
            self.baseline(evaluator, &self.silencing.clone()).await?;
            self.retry_each_change(evaluator, &plausible);
        } else {
            self.invalid.insert(plausible.clone());
            self.rejected.insert(plausible);
        }
        Ok(())
    }

    /// Searches anew for each mutation of a rejected patch, on top of the others: one may have been
    /// only nearly right.
    fn retry_each_change(&mut self, evaluator: &PatchEvaluator, plausible: &CandidatePatch) {
        let changes = evaluator.changes(plausible);
        let next = self.jobs.iter().map(|job| job.rank).fold(0.0, f64::min);
        for &change in changes.iter().rev().skip(1) {
            let others = without(plausible, change);
            let jobs = jobs_for(&others, next - RETRY_PRIORITY);
            self.jobs.extend(jobs.filter(|job| job.key_test.is_none() && job.tier < 2));
        }
    }

    fn next_job(&mut self) -> Option<Job> {
        let rank = |&at: &usize| self.jobs[at].rank;
        let at = (0..self.jobs.len()).min_by(|one, other| rank(one).total_cmp(&rank(other)))?;
        Some(self.jobs.remove(at))
    }

    async fn run_job(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        job: &Job,
    ) -> Result<Option<CandidatePatch>, SearchEnd> {
        let baseline = self.baseline(evaluator, &job.base).await?;
        if baseline.failing.is_empty() {
            let is_new = !job.base.is_empty() && !self.rejected.contains(&job.base);
            return Ok(is_new.then(|| job.base.clone()));
        }
        let goal =
            Goal { base: &job.base, baseline: &baseline, tier: job.tier, key_test: job.key_test };
        let mut candidates = self.tiers.candidates(evaluator, goal, &self.rejected).await?;
        if job.is_paired {
            let mut pairs =
                related_pairs(evaluator, &job.base, &candidates.concat(), baseline.failing[0]);
            pairs.retain(|it| !self.rejected.contains(it));
            candidates = pairs.chunks(CHUNK).map(<[CandidatePatch]>::to_vec).collect();
        }
        if candidates.is_empty() {
            return Ok(None);
        }
        debug!(
            "trying {} {} of tier {}, for {} fix, on top of: {}",
            candidates.iter().map(Vec::len).sum::<usize>(),
            if job.is_paired { "pairs" } else { "mutations" },
            job.tier,
            if job.key_test.is_some() { "a partial" } else { "a whole" },
            evaluator.describe(&job.base),
        );
        let mut ranked = Vec::new();
        for chunk in candidates {
            match job.key_test {
                Some(key_test) => ranked.extend(
                    self.prioritizer.prefilter(evaluator, chunk, &baseline, key_test).await?,
                ),
                None => {
                    if let Some(plausible) =
                        self.best_plausible(evaluator, chunk, &job.base, &baseline).await?
                    {
                        return Ok(Some(plausible));
                    }
                }
            }
        }
        let partial_fixes = self.prioritizer.score_all(evaluator, ranked, &baseline).await?;
        for partial_fix in &partial_fixes {
            let ScoredCandidate { candidate, fixed, broken } = partial_fix;
            debug!("fixes {fixed} tests and breaks {broken}: {}", evaluator.describe(candidate));
            self.record_step(evaluator, candidate, &job.base, &baseline);
        }
        self.queue_next_steps(evaluator, &partial_fixes, job, &baseline).await?;
        Ok(None)
    }

    /// Returns the most natural patch that does as well as the first plausible one of `candidates`.
    async fn best_plausible(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        mut candidates: Vec<CandidatePatch>,
        base: &[usize],
        baseline: &BaselineResults,
    ) -> Result<Option<CandidatePatch>, SearchEnd> {
        while let Some(plausible) =
            self.prioritizer.first_plausible(evaluator, candidates.clone(), baseline).await?
        {
            evaluator.renew_budget();
            let Self { prioritizer, rejected, .. } = self;
            let others = &plausible[..plausible.len() - 1];
            let mut rivals = Rivals { base: others, baseline, prioritizer, rejected };
            let best = match rivals.most_natural(evaluator, plausible.clone()).await {
                // Keep what has been found: validation has time of its own.
                Err(SearchEnd::OutOfBudget) => Some(plausible.clone()),
                outcome => outcome?,
            };
            if let Some(best) = best {
                self.record_step(evaluator, &best, base, baseline);
                return Ok(Some(best));
            }
            candidates.retain(|it| !self.rejected.contains(it));
        }
        Ok(None)
    }

    async fn baseline(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        base: &CandidatePatch,
    ) -> Result<Rc<BaselineResults>, SearchEnd> {
        if !self.baselines.contains_key(base) {
            self.baselines.insert(base.clone(), BaselineResults::of(evaluator, base).await?.into());
        }
        Ok(self.baselines[base].clone())
    }

    /// Keeps `candidate` if it is a step from `base`, and `base` is the start or a step itself. The best
    /// step so far earns the search more time.
    fn record_step(
        &mut self,
        evaluator: &mut PatchEvaluator,
        candidate: &[usize],
        base: &[usize],
        baseline: &BaselineResults,
    ) {
        let is_chain = (base == self.silencing || self.steps.holds(base))
            && !self.rejected.contains(candidate);
        if is_chain && self.steps.consider(evaluator, candidate, baseline) {
            debug!("step: {}", evaluator.describe(candidate));
            evaluator.renew_budget();
        }
    }

    /// Queues the jobs that go on from the best of `partial_fixes`. The more one fixes, the sooner
    /// they run.
    async fn queue_next_steps(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        partial_fixes: &[ScoredCandidate],
        job: &Job,
        baseline: &BaselineResults,
    ) -> Result<(), SearchEnd> {
        let mut followed = 0;
        for partial_fix in partial_fixes {
            self.tiers.note_helpful(&partial_fix.candidate);
            let passes = evaluator.evaluate_fully(&partial_fix.candidate).await?;
            let has_room = partial_fix.candidate.len() - self.silencing.len() < MAX_CHANGES;
            if has_room && followed < BASES_FOR_EACH_JOB && self.explored.insert(passes) {
                let share = partial_fix.gain() as f64 / baseline.failing.len() as f64;
                let is_step = self.steps.holds(&partial_fix.candidate);
                let delay = if is_step { STEP_DELAY } else { (1.4 - 2.0 * share).max(STEP_DELAY) };
                let rank = job.base_rank + delay + 0.8 * followed as f64;
                self.jobs.extend(jobs_for(&partial_fix.candidate, rank));
                followed += 1;
            }
        }
        Ok(())
    }
}

/// Returns a job for each tier, for a whole fix and for each key test. The latter wait longer, since
/// they run many more tests.
fn jobs_for(base: &CandidatePatch, base_rank: f64) -> impl Iterator<Item = Job> {
    let key_tests = [None].into_iter().chain((0..KEY_TESTS).map(Some));
    key_tests.flat_map(move |key_test| {
        DELAYS.iter().enumerate().map(move |(tier, delays)| {
            let rank = base_rank + delays[key_test.map_or(0, |key_test| key_test.min(1) + 1)];
            Job { base: base.clone(), key_test, tier, is_paired: false, rank, base_rank }
        })
    })
}
