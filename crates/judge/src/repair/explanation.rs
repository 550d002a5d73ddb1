//! Gives each change of a patch its reason and its input, and makes a partial fix of the best steps.

use std::time::Duration;

use log::debug;
use tiltile_lang::mutation::ChangedSpan;

use super::evaluator::{CandidatePatch, PatchEvaluator, without};
use super::search::Search;
use super::{SearchEnd, validation};
use crate::problem::{CaseRequest, TestCase};
use crate::report::{Change, PartialFix};

/// How many chains of steps are checked before none is shown.
const MAX_CHAINS: usize = 2;

impl PatchEvaluator<'_, '_> {
    /// Returns the changes of a patch, without their examples.
    pub fn explain(&self, patch: &[usize]) -> Vec<Change> {
        let change = |number: usize| {
            let mutation = &self.mutations[number];
            Change {
                spans: ChangedSpan::of(mutation),
                reason: mutation.reason,
                texts: mutation.node_edits[0].texts(),
                example: None,
            }
        };
        self.changes(patch).into_iter().map(change).collect()
    }

    /// Gives each of several changes the smallest test that needs it, as far as the budget goes.
    pub async fn add_examples(
        &mut self,
        patch: &[usize],
        changes: &mut [Change],
    ) -> Result<(), SearchEnd> {
        if changes.len() < 2 || !self.runner.problem.hidden_tests().is_empty() {
            return Ok(());
        }
        for (number, change) in self.changes(patch).into_iter().zip(changes) {
            change.example = match self.example_for(patch, number).await {
                Err(SearchEnd::OutOfBudget) => break,
                outcome => outcome?,
            };
        }
        Ok(())
    }

    async fn example_for(
        &mut self,
        patch: &[usize],
        change: usize,
    ) -> Result<Option<TestCase>, SearchEnd> {
        let others = without(patch, change);
        let mut tests = Vec::from_iter(
            (0..self.tests.len()).filter(|&it| self.passes(patch, it) != Some(false)),
        );
        tests.sort_by_key(|&test| self.tests[test].case.input.len());
        for group in tests.chunks(8) {
            let outcomes = self.evaluate(&[patch.into(), others.clone()], group).await?;
            if let Some(at) = (0..group.len()).find(|&at| outcomes[0][at] && !outcomes[1][at]) {
                return Ok(Some(self.tests[group[at]].case.clone()));
            }
        }
        Ok(None)
    }

    /// Returns the best chain of steps that breaks none of some further cases, with an input on which a
    /// real build of it still fails.
    pub async fn partial_fix(
        &mut self,
        search: &Search,
        cases: &dyn Fn(usize) -> CaseRequest,
        cutoff: Duration,
    ) -> Result<Option<(CandidatePatch, PartialFix)>, SearchEnd> {
        let chains = search.steps.best_first(self, &search.silencing).into_iter().take(MAX_CHAINS);
        // Removing debug output is a step too.
        for chain in chains.chain([search.silencing.clone()]).filter(|it| !it.is_empty()) {
            let passes = self.evaluate_fully(&chain).await?;
            let before = self.evaluate_fully(&search.silencing).await?;
            let breaks_a_test =
                before.iter().zip(&passes).any(|(&before, &after)| before && !after);
            let is_changed = chain != search.silencing;
            if breaks_a_test
                || is_changed && self.breaks_any([&search.silencing, &chain], cases).await?
            {
                debug!("that step breaks another case: {}", self.describe(&chain));
                continue;
            }
            if !self.tests.iter().zip(&passes).any(|(test, &passes)| test.fails && passes) {
                continue;
            }
            let failing = self.tests.iter().zip(&passes).filter(|(_, passes)| !**passes);
            let mut failing = Vec::from_iter(failing.map(|(test, _)| test.case.clone()));
            failing.sort_by_key(|case| case.input.len());
            let patch = self.patch(&chain);
            if let Some(remaining) =
                validation::remaining_failure(self.runner, &patch, &failing, cutoff).await?
            {
                let mut partial_fix = self.unfinished_fix(&chain).await?;
                partial_fix.remaining = Some(remaining.into());
                return Ok(Some((chain, partial_fix)));
            }
        }
        Ok(None)
    }

    /// Returns a patch as a partial fix that no input is known to refute.
    pub async fn unfinished_fix(&mut self, patch: &[usize]) -> Result<PartialFix, SearchEnd> {
        let failing = Vec::from_iter((0..self.tests.len()).filter(|&it| self.tests[it].fails));
        let fixed = failing.iter().filter(|&&it| self.passes(patch, it) == Some(true)).count();
        let mut changes = self.explain(patch);
        self.add_examples(patch, &mut changes).await?;
        let failures = failing.len();
        Ok(PartialFix { patch: self.patch(patch), changes, fixed, failures, remaining: None })
    }
}
