//! Among the patches that pass the repair tests, chooses the one that a person would make.

use std::collections::HashSet;

use log::debug;
use tiltile_lang::mutation::{ChangeReason, Coverage};

use super::SearchEnd;
use super::evaluator::{CandidatePatch, PatchEvaluator, coverage};
use super::prioritizer::{BaselineResults, TestPrioritizer};

/// How many more natural candidates are tried, and how many of them may need a build.
const MAX_RIVALS: usize = 300;
const MAX_BUILDS: usize = 4;

/// Returns a more natural plausible patch with the same base, or else `plausible`. `baseline` has the
/// results of that base.
pub async fn most_natural(
    evaluator: &mut PatchEvaluator<'_, '_>,
    prioritizer: &mut TestPrioritizer,
    (plausible, baseline): (CandidatePatch, &BaselineResults),
    rejected: &HashSet<CandidatePatch>,
) -> Result<CandidatePatch, SearchEnd> {
    let Some((_, base)) = plausible.split_last() else { return Ok(plausible) };
    let mut best = plausible.clone();
    for asks_for_deletion in [false, true] {
        let change = best[base.len()];
        let numbers = match asks_for_deletion {
            false => simpler_than(evaluator, change),
            true => deletions_of_constant_tests(evaluator, &best, baseline).await?,
        };
        let rivals = numbers.into_iter().filter(|&it| it != change && evaluator.fits(base, it));
        let rivals = rivals.map(|it| [base, &[it]].concat()).filter(|it| !rejected.contains(it));
        let (shared, own): (Vec<_>, Vec<_>) = rivals.partition(|it| evaluator.is_shared(it));
        let is_worth_a_build = |it: &CandidatePatch| {
            asks_for_deletion
                || evaluator.mutations[it[base.len()]].is_part_of(&evaluator.mutations[change])
        };
        let own = Vec::from_iter(own.into_iter().filter(is_worth_a_build).take(MAX_BUILDS));
        for group in [&shared[..shared.len().min(MAX_RIVALS)]].into_iter().chain(own.chunks(2)) {
            if let Some(rival) =
                prioritizer.first_plausible(evaluator, group.into(), baseline).await?
            {
                debug!("more natural: {}", evaluator.describe(&rival));
                best = rival;
                break;
            }
        }
    }
    Ok(best)
}

/// Returns the mutations that make a part of a change or cost less, the most natural first.
fn simpler_than(evaluator: &PatchEvaluator, change: usize) -> Vec<usize> {
    let (mutations, change) = (&evaluator.mutations, &evaluator.mutations[change]);
    // A run that is too slow takes long, so only the parts of its fix are worth one.
    let is_cheaper = |cost| cost < change.cost && !change.reason.is_about_speed();
    let is_simpler =
        |&it: &usize| mutations[it].is_part_of(change) || is_cheaper(mutations[it].cost);
    let mut numbers = Vec::from_iter((0..mutations.len()).filter(is_simpler));
    numbers.sort_by_key(|&it| (mutations[it].cost, mutations[it].node_edits.len()));
    numbers
}

/// Returns the mutations that delete a test which went both ways before `patch`, and goes only one
/// way with it. If one of them does as well, the patch has only disabled that test.
async fn deletions_of_constant_tests(
    evaluator: &mut PatchEvaluator<'_, '_>,
    patch: &[usize],
    baseline: &BaselineResults,
) -> Result<Vec<usize>, SearchEnd> {
    if !evaluator.is_shared(patch) || evaluator.needs_build(patch) {
        return Ok(Vec::new());
    }
    let results = evaluator.observe(patch, 0..evaluator.tests.len()).await?;
    let after = Vec::from_iter(results.iter().flatten().map(|it| coverage(it)));
    let (instrumented, spectrum) = (&evaluator.builder.instrumented, &baseline.spectrum);
    let ways = |probes: [usize; 2], runs: &[&[Coverage]]| {
        let is_taken =
            |probe: &&usize| runs.iter().copied().flatten().any(|it| it.passed.contains(probe));
        probes.iter().filter(is_taken).count()
    };
    let is_made_constant = |probes| {
        ways(probes, &[&spectrum.failing, &spectrum.passing]) == 2 && ways(probes, &[&after]) == 1
    };
    let deletes_one = |&number: &usize| {
        let mutation = &evaluator.mutations[number];
        matches!(mutation.reason, ChangeReason::NeedlessTest)
            && instrumented.outcomes_of(mutation.node_edits[0].node).is_some_and(is_made_constant)
    };
    Ok((0..evaluator.mutations.len()).filter(deletes_one).collect())
}
