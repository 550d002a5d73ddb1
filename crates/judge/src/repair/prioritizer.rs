//! Runs many candidate patches on the repair tests, and drops each at its first disqualifying
//! result. Nearly all end at their first test.

use std::cmp::Reverse;

use super::SearchEnd;
use super::evaluator::{CandidatePatch, PatchEvaluator};
use super::outcome::{coverage, is_pass};
use super::test_selection::FailureKind;
use crate::localize::{Spectrum, one_of_each};

/// How many failing tests serve as key tests. A partial fix must pass one before it runs on others.
pub const KEY_TESTS: usize = 3;
/// How many further tests, half of them failing ones, a partial fix gets in each round of the
/// prefilter.
const PREFILTER_ROUNDS: [usize; 2] = [2, 8];
/// How many of the candidates that pass the prefilter run on all the tests.
const FULLY_SCORED: usize = 8;

/// The results of a base patch on the repair tests.
#[derive(Default)]
pub struct BaselineResults {
    /// The failing tests, with one of each kind of failure first.
    pub failing: Vec<usize>,
    pub passing: Vec<usize>,
    /// The kind of each failure.
    pub kinds: Vec<Option<FailureKind>>,
    /// The coverage of each test, in the same order.
    pub spectrum: Spectrum,
}

/// A candidate, with the numbers of tests that it fixes and breaks compared with its base.
pub struct ScoredCandidate {
    pub candidate: CandidatePatch,
    pub fixed: usize,
    pub broken: usize,
}

/// Counts how many candidates each test has rejected, and runs the strictest tests first.
#[derive(Default)]
pub struct TestPrioritizer {
    rejections: Vec<usize>,
}

impl BaselineResults {
    pub async fn of(
        evaluator: &mut PatchEvaluator<'_, '_>,
        base: &[usize],
    ) -> Result<Self, SearchEnd> {
        let results = evaluator.observe(base, 0..evaluator.tests.len()).await?;
        let passes = |&test: &usize| is_pass(&results[test]);
        let (passing, failing): (Vec<_>, Vec<_>) = (0..results.len()).partition(passes);
        let kind = |&test: &usize| results[test].as_deref().map(FailureKind::of);
        let failing =
            Vec::from_iter(one_of_each(failing.into_iter().map(|test| (kind(&test), test))));
        let coverage = |&test: &usize| results[test].as_deref().map(coverage).unwrap_or_default();
        let [of_failing, of_passing] =
            [&failing, &passing].map(|tests| tests.iter().map(coverage).collect());
        let spectrum = Spectrum { failing: of_failing, passing: of_passing };
        Ok(Self { kinds: failing.iter().map(kind).collect(), failing, passing, spectrum })
    }
}

impl ScoredCandidate {
    pub fn gain(&self) -> isize {
        self.fixed as isize - 2 * self.broken as isize
    }
}

impl TestPrioritizer {
    /// Takes in the tests that were added since, and puts them first: each has refuted a plausible
    /// patch.
    pub fn add_new_tests(&mut self, evaluator: &PatchEvaluator) {
        let highest = self.rejections.iter().max().map_or(0, |highest| highest + 1);
        self.rejections.resize(evaluator.tests.len(), highest);
    }

    /// Returns the first of `candidates` that passes every test.
    pub async fn first_plausible(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        mut candidates: Vec<CandidatePatch>,
        baseline: &BaselineResults,
    ) -> Result<Option<CandidatePatch>, SearchEnd> {
        let mut tests = [&baseline.failing[..], &baseline.passing].concat();
        let first = tests.len().min(1);
        tests[first..].sort_by_key(|&test| Reverse(self.rejections[test]));
        let (mut rest, mut count) = (&tests[..], 1);
        while !rest.is_empty() && !candidates.is_empty() {
            let round;
            (round, rest) = rest.split_at(count.min(rest.len()));
            // After a few tests, go on with the likeliest candidate alone: it is probably right.
            let group_size = if count > 4 { 1 } else { candidates.len() };
            let waiting = candidates.split_off(group_size);
            let mut outcomes = evaluator.evaluate(&candidates, round).await?.into_iter();
            candidates.retain(|_| {
                let failed =
                    outcomes.next().and_then(|outcomes| outcomes.iter().position(|passes| !passes));
                failed.inspect(|&at| self.rejections[round[at]] += 1).is_none()
            });
            if candidates.is_empty() {
                (rest, count) = (&tests, 1);
            } else {
                count = tests.len() - rest.len();
            }
            candidates.extend(waiting);
        }
        Ok(candidates.into_iter().next())
    }

    /// Returns the candidates that fix the `key_test` and, on a few more tests, fix more than they
    /// break.
    pub async fn prefilter(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        candidates: Vec<CandidatePatch>,
        baseline: &BaselineResults,
        key_test: usize,
    ) -> Result<Vec<ScoredCandidate>, SearchEnd> {
        let key_test = baseline.failing[key_test];
        let outcomes = evaluator.evaluate(&candidates, &[key_test]).await?;
        let fixing = candidates.into_iter().zip(outcomes).filter(|(_, outcomes)| outcomes[0]);
        let mut ranked: Vec<_> = fixing
            .map(|(candidate, _)| ScoredCandidate { candidate, fixed: 1, broken: 0 })
            .collect();
        let mut regression_tests = baseline.passing.clone();
        regression_tests.sort_by_key(|&test| Reverse(self.rejections[test]));
        let mut regression_tests = regression_tests.into_iter();
        let mut failing = baseline.failing.iter().copied().filter(|&it| it != key_test);
        for count in PREFILTER_ROUNDS {
            let tests = [
                Vec::from_iter(failing.by_ref().take(count / 2)),
                regression_tests.by_ref().take(count / 2).collect(),
            ];
            self.score(evaluator, &mut ranked, [&tests[0], &tests[1]]).await?;
            ranked.retain(|scored| scored.fixed > scored.broken);
        }
        Ok(ranked)
    }

    /// Scores the best of `ranked` on all the tests, and returns those that help, the
    /// most helpful first.
    pub async fn score_all(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        mut ranked: Vec<ScoredCandidate>,
        baseline: &BaselineResults,
    ) -> Result<Vec<ScoredCandidate>, SearchEnd> {
        ranked.sort_by_key(|scored| -scored.gain());
        ranked.truncate(FULLY_SCORED);
        ranked.iter_mut().for_each(|scored| (scored.fixed, scored.broken) = (0, 0));
        self.score(evaluator, &mut ranked, [&baseline.failing, &baseline.passing]).await?;
        ranked.retain(|scored| scored.gain() > 0);
        ranked.sort_by_key(|scored| -scored.gain());
        Ok(ranked)
    }

    async fn score(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        ranked: &mut [ScoredCandidate],
        [failing, regression_tests]: [&[usize]; 2],
    ) -> Result<(), SearchEnd> {
        let candidates: Vec<_> = ranked.iter().map(|scored| scored.candidate.clone()).collect();
        let outcomes =
            evaluator.evaluate(&candidates, &[failing, regression_tests].concat()).await?;
        for (scored, outcomes) in ranked.iter_mut().zip(outcomes) {
            let (on_failing, on_regression_tests) = outcomes.split_at(failing.len());
            scored.fixed += on_failing.iter().filter(|&&passes| passes).count();
            for (&regression_test, _) in
                regression_tests.iter().zip(on_regression_tests).filter(|(_, passes)| !**passes)
            {
                scored.broken += 1;
                self.rejections[regression_test] += 1;
            }
        }
        Ok(())
    }
}
