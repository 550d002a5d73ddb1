//! Among the patches that pass the repair tests, chooses the one that a person would make.

use std::collections::HashSet;

use log::debug;
use tiltile_lang::mutation::{ChangeReason, Coverage};
use tiltile_lang::source::{Kind, Node, Slot};

use super::SearchEnd;
use super::evaluator::{CandidatePatch, PatchEvaluator};
use super::outcome::coverage;
use super::prioritizer::{BaselineResults, TestPrioritizer};

/// How many simpler candidates are tried, and how many of them may need a build.
const MAX_RIVALS: usize = 300;
const MAX_BUILDS: usize = 4;

/// Tries other changes in place of a plausible patch's last one.
pub struct Rivals<'s> {
    /// The patch without that change, and its results.
    pub base: &'s [usize],
    pub baseline: &'s BaselineResults,
    pub prioritizer: &'s mut TestPrioritizer,
    pub rejected: &'s mut HashSet<CandidatePatch>,
}

impl Rivals<'_> {
    /// Returns the most natural plausible patch. If that only disables a test, and the test cannot be
    /// deleted instead, it passes by accident: it is rejected, and `None` is returned.
    pub async fn most_natural(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        plausible: CandidatePatch,
    ) -> Result<Option<CandidatePatch>, SearchEnd> {
        let change = plausible[self.base.len()];
        let simpler = simpler_than(evaluator, change);
        let best = self.first_plausible(evaluator, simpler).await?.unwrap_or(plausible);

        let disabled = self.disabled_tests(evaluator, &best).await?;
        let change = &evaluator.mutations[best[self.base.len()]];
        let is_in_test =
            |node| disabled.iter().filter_map(|it| it.condition()).any(|test| test.holds(node));
        // A new bound may only be out of the repair tests' reach.
        let is_accident =
            change.node_edits.iter().any(|it| is_in_test(it.node) && !it.node.is(Kind::Number));
        let deletes_one = |&number: &usize| {
            let mutation = &evaluator.mutations[number];
            let dropped = mutation.node_edits[0].node;
            // No probe tells which way a conditional expression went, so any change to one may disable it.
            let may_be_disabled = dropped.is(Kind::Ternary)
                && change.node_edits.iter().all(|it| it.node != dropped && dropped.holds(it.node));
            matches!(mutation.reason, ChangeReason::NeedlessTest)
                && (disabled.contains(&dropped) || may_be_disabled)
        };
        let deletions = Vec::from_iter((0..evaluator.mutations.len()).filter(deletes_one));
        let deletion = self.first_plausible(evaluator, deletions).await?;
        if deletion.is_none() && is_accident {
            debug!("that patch only disables a test: {}", evaluator.describe(&best));
            self.rejected.insert(best);
            return Ok(None);
        }
        Ok(Some(deletion.unwrap_or(best)))
    }

    async fn first_plausible(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        numbers: Vec<usize>,
    ) -> Result<Option<CandidatePatch>, SearchEnd> {
        let rivals = numbers.into_iter().filter(|&it| evaluator.fits(self.base, it));
        let rivals =
            rivals.map(|it| [self.base, &[it]].concat()).filter(|it| !self.rejected.contains(it));
        let (mut shared, mut own): (Vec<_>, Vec<_>) =
            rivals.partition(|it| evaluator.is_shared(it));
        shared.truncate(MAX_RIVALS);
        own.truncate(MAX_BUILDS);
        for group in [&shared[..]].into_iter().chain(own.chunks(2)) {
            if let Some(rival) =
                self.prioritizer.first_plausible(evaluator, group.into(), self.baseline).await?
            {
                debug!("more natural: {}", evaluator.describe(&rival));
                return Ok(Some(rival));
            }
        }
        Ok(None)
    }

    /// Returns the branches that went both ways before `patch` and go one way with it, and the loops
    /// that no longer run.
    async fn disabled_tests<'a>(
        &self,
        evaluator: &mut PatchEvaluator<'a, '_>,
        patch: &[usize],
    ) -> Result<Vec<Node<'a>>, SearchEnd> {
        if !evaluator.is_shared(patch) || evaluator.needs_build(patch) {
            return Ok(Vec::new());
        }
        let results = evaluator.observe(patch, 0..evaluator.tests.len()).await?;
        let after = Vec::from_iter(results.iter().flatten().map(|it| coverage(it)));
        let (instrumented, spectrum) = (&evaluator.builder.instrumented, &self.baseline.spectrum);
        let taken = |probes: &[usize], runs: &[&[Coverage]]| {
            let is_taken =
                |probe: &&usize| runs.iter().copied().flatten().any(|it| it.passed.contains(probe));
            probes.iter().filter(is_taken).count()
        };
        let is_disabled = |node: &Node| {
            let probes = match node.is(Kind::Loop) {
                true => {
                    Vec::from_iter(node.child(Slot::Body).and_then(|it| instrumented.site_of(it)))
                }
                false => instrumented.outcomes_of(*node).map(Vec::from).unwrap_or_default(),
            };
            taken(&probes, &[&spectrum.failing, &spectrum.passing]) == probes.len()
                && taken(&probes, &[&after]) + 1 == probes.len()
        };
        let code = evaluator.target.code;
        Ok(code.branches().chain(code.root.all(Kind::Loop)).filter(is_disabled).collect())
    }
}

/// Returns the mutations that make a part of a change, or cost less and need no build. The most
/// natural come first.
fn simpler_than(evaluator: &PatchEvaluator, change: usize) -> Vec<usize> {
    let (mutations, change) = (&evaluator.mutations, &evaluator.mutations[change]);
    // A run that is too slow takes long, so only the parts of its fix are worth one.
    let is_cheaper = |it: usize| {
        mutations[it].cost < change.cost
            && !change.reason.is_about_speed()
            && evaluator.is_shared(&[it])
    };
    let is_simpler = |&it: &usize| mutations[it].is_part_of(change) || is_cheaper(it);
    let mut numbers = Vec::from_iter((0..mutations.len()).filter(is_simpler));
    numbers.sort_by_key(|&it| (mutations[it].cost, mutations[it].node_edits.len()));
    numbers
}
