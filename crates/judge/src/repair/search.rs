//! Chooses which candidate patches to try next.
//!
//! First come single mutations that might fix every test. Then a candidate that fixes more tests
//! than it breaks becomes a base, and the search goes on from it too, for a second fault.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::slice;

use log::debug;
use tiltile_lang::mutation::{Coverage, Mutation, Purpose};

use super::SearchEnd;
use super::evaluator::{CandidatePatch, PatchEvaluator};
use super::ranking::{BaselineResults, KEYS, ScoredCandidate, TestPrioritizer};
use crate::problem::TestCase;
use crate::report::PartialFix;

/// The most mutations in a patch, besides those that remove debug output.
const MAX_CHANGES: usize = 3;
/// The first tier is this many of the cheapest mutations. The second is the rest up to the cost
/// [`CHEAP`].
const LIKELIEST: usize = 160;
const CHEAP: u8 = 5;
const TIERS: usize = 3;
/// How many candidates are tried together. A job gives at most [`OWN_BUILDS`] a build of their own.
const CHUNK: usize = 32;
const OWN_BUILDS: usize = 4;
/// How many passing tests a partial fix must keep passing. With fewer, that shows little.
const MIN_REGRESSION_TESTS: usize = 4;
/// The priority boost for jobs that are queued after a patch fails validation.
const RETRY_PRIORITY: f64 = 0.2;
const BASES_FOR_EACH_JOB: usize = 3;
/// The work of trying every mutation of one tier on top of one base.
struct Job {
    base: CandidatePatch,
    /// The key to pass. With `None`, a candidate must pass every test.
    key: Option<usize>,
    tier: usize,
    /// Lower goes first.
    rank: f64,
    base_rank: f64,
}

pub struct Search {
    silencing: CandidatePatch,
    jobs: Vec<Job>,
    prioritizer: TestPrioritizer,
    /// Each base's results on the current tests.
    baselines: HashMap<CandidatePatch, Rc<BaselineResults>>,
    rejected: HashSet<CandidatePatch>,
    /// The mutations that have helped some base, which are tried first on the others.
    helpful: Vec<usize>,
    /// The tests that each base passes. A second base that passes the same ones is skipped.
    explored: HashSet<Vec<bool>>,
    /// The bases and tiers for which a schema has been built.
    built_for: HashSet<(CandidatePatch, usize)>,
}

impl Search {
    pub fn new(silencing: CandidatePatch) -> Self {
        Self {
            jobs: jobs_for(&silencing, 0.0).collect(),
            silencing,
            prioritizer: TestPrioritizer::default(),
            baselines: HashMap::new(),
            rejected: HashSet::new(),
            helpful: Vec::new(),
            explored: HashSet::new(),
            built_for: HashSet::new(),
        }
    }

    /// Returns the next candidate that passes all the repair tests, and keeps the best partial fix
    /// in `best`.
    pub async fn next_plausible(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        best: &mut Option<PartialFix>,
    ) -> Result<Option<CandidatePatch>, SearchEnd> {
        self.prioritizer.follow(evaluator);
        while let Some(job) = self.next_job() {
            if let Some(plausible) = self.work(evaluator, &job, best).await? {
                self.note(evaluator, &plausible, best).await?;
                // Queue the job again, in case validation fails. Its results so far are cached.
                self.jobs.push(job);
                return Ok(Some(plausible));
            }
        }
        Ok(None)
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
            self.baselines.clear();
            self.retry_each_change(evaluator, &plausible);
        } else {
            self.rejected.insert(plausible);
        }
        Ok(())
    }

    /// Searches anew for each mutation of a rejected patch, on top of the others: one may have been
    /// only nearly right.
    fn retry_each_change(&mut self, evaluator: &PatchEvaluator, plausible: &CandidatePatch) {
        let changes =
            plausible.iter().filter(|&&it| evaluator.mutations[it].purpose == Purpose::Fix);
        let next = self.jobs.iter().map(|job| job.rank).fold(0.0, f64::min);
        for change in changes.rev().skip(1) {
            let others =
                CandidatePatch::from_iter(plausible.iter().copied().filter(|it| it != change));
            let jobs = jobs_for(&others, next - RETRY_PRIORITY);
            self.jobs.extend(jobs.filter(|job| job.key.is_none() && job.tier < 2));
        }
    }

    fn next_job(&mut self) -> Option<Job> {
        let rank = |&at: &usize| self.jobs[at].rank;
        let at = (0..self.jobs.len()).min_by(|one, other| rank(one).total_cmp(&rank(other)))?;
        Some(self.jobs.remove(at))
    }

    async fn work(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        job: &Job,
        best: &mut Option<PartialFix>,
    ) -> Result<Option<CandidatePatch>, SearchEnd> {
        let baseline = self.baseline(evaluator, &job.base).await?;
        if baseline.failing.is_empty() {
            let is_new = !job.base.is_empty() && !self.rejected.contains(&job.base);
            return Ok(is_new.then(|| job.base.clone()));
        }
        let numbers = self.mutations_of(evaluator, job);
        if self.built_for.insert((job.base.clone(), job.tier)) {
            evaluator.build_on(&job.base, &numbers).await?;
        }
        let candidates = self.candidates(evaluator, job, &numbers, &baseline);
        debug!(
            "trying {} of {} mutations of tier {}, for {} fix, on top of: {}",
            candidates.iter().map(Vec::len).sum::<usize>(),
            numbers.len(),
            job.tier,
            if job.key.is_some() { "a partial" } else { "a whole" },
            evaluator.describe(&job.base),
        );
        let mut ranked = Vec::new();
        for chunk in candidates {
            match job.key {
                Some(key) => ranked
                    .extend(self.prioritizer.prefilter(evaluator, chunk, &baseline, key).await?),
                None => {
                    if let Some(plausible) =
                        self.prioritizer.first_plausible(evaluator, chunk, &baseline).await?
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
            self.note(evaluator, candidate, best).await?;
        }
        self.follow(evaluator, &partial_fixes, job, &baseline).await?;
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

    /// Returns the mutations that have helped elsewhere, and then those of the job's tier.
    fn mutations_of(&self, evaluator: &PatchEvaluator, job: &Job) -> Vec<usize> {
        let is_in_tier = |number: &usize| {
            let Mutation { cost, purpose, .. } = evaluator.mutations[*number];
            let tier = if *number < LIKELIEST { 0 } else { 1 + usize::from(cost > CHEAP) };
            tier == job.tier && purpose == Purpose::Fix && !self.helpful.contains(number)
        };
        let fits = |&number: &usize| {
            job.base.iter().all(|&it| {
                it != number && !evaluator.mutations[it].clashes(&evaluator.mutations[number])
            })
        };
        let tier = (0..evaluator.mutations.len()).filter(is_in_tier);
        self.helpful.iter().copied().chain(tier).filter(fits).collect()
    }

    /// Returns the job's candidates, in the groups in which they are tried. A mutation that a
    /// failing run does not cover cannot fix it, and is left out.
    fn candidates(
        &self,
        evaluator: &PatchEvaluator,
        job: &Job,
        numbers: &[usize],
        baseline: &BaselineResults,
    ) -> Vec<Vec<CandidatePatch>> {
        let coverages =
            job.key.map_or(Some(&baseline.coverages[..]), |key| baseline.coverages.get(key..=key));
        let Some(coverages) = coverages else { return Vec::new() };
        let reaches = |coverage: &Coverage, found: &Mutation| {
            let mut sites = found
                .node_edits
                .iter()
                .map(|edit| evaluator.builder.instrumented.site_of(edit.node));
            coverage.passed.is_empty()
                || sites.any(|site| site.is_none_or(|site| coverage.passed.contains(&site)))
        };
        let reached = numbers.iter().filter(|&&it| {
            coverages.iter().all(|coverage| reaches(coverage, &evaluator.mutations[it]))
        });
        let candidates = reached.map(|&number| [&job.base[..], &[number]].concat());
        let (shared, own): (Vec<_>, Vec<_>) = candidates
            .filter(|it| !self.rejected.contains(it))
            .partition(|it| evaluator.is_shared(it));
        // With no instrumented build, every candidate needs its own, so allow more of those.
        let is_instrumented = evaluator.is_shared(&[]);
        let builds = match job.key {
            _ if job.tier > 1 => 0,
            None if !is_instrumented => 4 * OWN_BUILDS,
            None => OWN_BUILDS,
            Some(0) if job.tier == 0 => OWN_BUILDS,
            Some(_) => 0,
        };
        let is_unswitchable = |candidate: &CandidatePatch| {
            !is_instrumented
                || candidate.last().is_some_and(|&it| evaluator.mutations[it].needs_build())
        };
        let own: Vec<_> = own.into_iter().filter(is_unswitchable).take(builds).collect();
        shared.chunks(CHUNK).chain(own.chunks(2)).map(<[CandidatePatch]>::to_vec).collect()
    }

    /// Keeps `candidate` as the best partial fix, if it fixes most failures and breaks nothing.
    async fn note(
        &self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        candidate: &CandidatePatch,
        best: &mut Option<PartialFix>,
    ) -> Result<(), SearchEnd> {
        let all = Vec::from_iter(0..evaluator.tests.len());
        let outcomes =
            evaluator.evaluate(&[self.silencing.clone(), candidate.clone()], &all).await?;
        let count = |before, after| {
            outcomes[0]
                .iter()
                .zip(&outcomes[1])
                .filter(|&(&a, &b)| (a, b) == (before, after))
                .count()
        };
        let (fixed, failures) = (count(false, true), count(false, true) + count(false, false));
        let is_best = best.as_ref().is_none_or(|best| fixed > best.fixed);
        if count(true, false) == 0
            && count(true, true) >= MIN_REGRESSION_TESTS
            && fixed * 2 > failures
            && is_best
        {
            *best = Some(PartialFix { spans: evaluator.spans(candidate), fixed, failures });
        }
        Ok(())
    }

    /// Queues the jobs that go on from the best of `partial_fixes`. The more one fixes, the sooner
    /// they run.
    async fn follow(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        partial_fixes: &[ScoredCandidate],
        job: &Job,
        baseline: &BaselineResults,
    ) -> Result<(), SearchEnd> {
        let (all, mut followed) = (Vec::from_iter(0..evaluator.tests.len()), 0);
        for partial_fix in partial_fixes {
            self.helpful.extend(
                partial_fix.candidate.last().filter(|it| !self.helpful.contains(it)).copied(),
            );
            let passes =
                evaluator.evaluate(slice::from_ref(&partial_fix.candidate), &all).await?.remove(0);
            let has_room = partial_fix.candidate.len() - self.silencing.len() < MAX_CHANGES;
            if has_room && followed < BASES_FOR_EACH_JOB && self.explored.insert(passes) {
                let share = partial_fix.gain() as f64 / baseline.failing.len() as f64;
                let rank = job.base_rank + 1.4 - 2.0 * share + 0.8 * followed as f64;
                self.jobs.extend(jobs_for(&partial_fix.candidate, rank));
                followed += 1;
            }
        }
        Ok(())
    }
}

/// Returns a job for each tier, for a whole fix and for each key. Those for a key wait longer, since
/// they run many more tests.
fn jobs_for(base: &CandidatePatch, base_rank: f64) -> impl Iterator<Item = Job> {
    let keys = [None].into_iter().chain((0..KEYS).map(Some));
    keys.flat_map(move |key| {
        (0..TIERS).map(move |tier| {
            let delay = if key.is_some() { 0.2 + tier as f64 } else { 0.1 * tier as f64 };
            Job { base: base.clone(), key, tier, rank: base_rank + delay, base_rank }
        })
    })
}
