//! Decides which candidates are steps towards a fix, and keeps the best of them.
//!
//! A step breaks no test and fixes a whole kind of failure, which is at least a third of all. Counting the tests that pass is not enough:
//! that rewards edits which only shift the wrong answers.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::evaluator::{CandidatePatch, PatchEvaluator};
use super::prioritizer::BaselineResults;
use crate::diagnose::causes::keeps_the_logic;

/// Breaking nothing shows little with fewer passing tests than this, unless the tests that are fixed
/// have that many different answers.
const MIN_REGRESSION_TESTS: usize = 4;
const MIN_FIXED: usize = 2;
/// A mutation that costs more helps too often by chance.
const MAX_COST: u8 = 5;

#[derive(Default)]
pub struct Steps {
    /// The chains of steps so far, each with how many tests it passed when it was found.
    chains: Vec<(usize, CandidatePatch)>,
    /// The mutations that are no step, whatever tests they pass.
    excluded: HashSet<usize>,
}

impl Steps {
    /// Keeps `candidate` if it is a step from the patch that `baseline` belongs to. It must have run
    /// on every test. Returns whether it passes more tests than any so far.
    pub fn consider(
        &mut self,
        evaluator: &PatchEvaluator,
        candidate: &[usize],
        baseline: &BaselineResults,
    ) -> bool {
        let passes = |&test: &usize| evaluator.passes(candidate, test) == Some(true);
        let failures = || baseline.failing.iter().zip(&baseline.kinds);
        let fixed = Vec::from_iter(baseline.failing.iter().copied().filter(passes));
        let fixes_a_kind = baseline.kinds.iter().any(|kind| {
            let of_kind = failures().filter(|(_, other)| *other == kind).map(|(test, _)| test);
            of_kind.clone().count() >= MIN_FIXED && of_kind.clone().all(passes)
        });
        let answers =
            HashSet::<_>::from_iter(fixed.iter().map(|&it| &evaluator.tests[it].case.expected));
        let is_tested = baseline.passing.len().max(answers.len()) >= MIN_REGRESSION_TESTS;
        let changes = evaluator.changes(candidate);
        let is_natural = changes.iter().all(|&it| evaluator.mutations[it].cost <= MAX_COST);
        let is_certain =
            changes.last().is_some_and(|&it| keeps_the_logic(evaluator.mutations[it].reason));
        let helps = match is_certain {
            true => !fixed.is_empty(),
            false => {
                is_natural
                    && is_tested
                    && fixed.len() * 3 >= baseline.failing.len()
                    && (fixes_a_kind || fixed.len() * 4 > baseline.failing.len() * 3)
            }
        };
        let count = fixed.len() + baseline.passing.len();
        let is_allowed = candidate.iter().all(|it| !self.excluded.contains(it));
        let is_step =
            helps && is_allowed && baseline.passing.iter().all(passes) && !self.holds(candidate);
        let is_best = self.chains.iter().all(|&(other, _)| other < count);
        self.chains.extend(is_step.then(|| (count, candidate.into())));
        is_step && is_best
    }

    /// Keeps no chain that has one of these `mutations`, now or later.
    pub fn exclude(&mut self, mutations: impl IntoIterator<Item = usize>) {
        self.excluded.extend(mutations);
        self.chains.retain(|(_, chain)| chain.iter().all(|it| !self.excluded.contains(it)));
    }

    pub fn holds(&self, candidate: &[usize]) -> bool {
        self.chains.iter().any(|(_, known)| known == candidate)
    }

    /// Returns the chains that break none of the present tests, those first that pass most.
    pub fn best_first(&self, evaluator: &PatchEvaluator, start: &[usize]) -> Vec<CandidatePatch> {
        let results = |candidate: &[usize]| {
            Vec::from_iter((0..evaluator.tests.len()).map(|test| evaluator.passes(candidate, test)))
        };
        let before = results(start);
        let mut chains = Vec::from_iter(self.chains.iter().map(|(_, candidate)| candidate.clone()));
        chains.retain(|it| {
            !results(it).iter().zip(&before).any(|pair| pair == (&Some(false), &Some(true)))
        });
        chains.sort_by_cached_key(|it| {
            let cost: usize = it.iter().map(|&it| usize::from(evaluator.mutations[it].cost)).sum();
            (Reverse(results(it).into_iter().filter(|&it| it == Some(true)).count()), cost)
        });
        chains
    }
}
