//! Removes from a plausible patch the mutations that it does not need.

use tiltile_exec::JudgeError;

use super::SearchEnd;
use super::evaluator::{CandidatePatch, PatchEvaluator, without};
use super::outcome::{coverage, is_pass};
use super::prioritizer::{BaselineResults, TestPrioritizer};

/// Returns the candidates to validate in turn, from the shortest to `plausible` itself. A mutation
/// that the repair tests do not need may be needed on other inputs.
pub async fn shortest_first(
    evaluator: &mut PatchEvaluator<'_, '_>,
    plausible: &CandidatePatch,
) -> Result<Vec<CandidatePatch>, JudgeError> {
    let mut trimmed = plausible.clone();
    let trimming = async {
        trim(evaluator, &mut trimmed).await?;
        without_builds(evaluator, &trimmed).await
    };
    let shortest = match trimming.await {
        Ok(shortest) => shortest,
        // Go on without minimising: validation has time of its own.
        Err(SearchEnd::OutOfBudget) => None,
        Err(SearchEnd::Error(error)) => return Err(error),
    };
    let mut candidates = Vec::from_iter(shortest.into_iter().chain([trimmed, plausible.clone()]));
    candidates.dedup();
    Ok(candidates)
}

/// Drops each mutation without which the repair tests still pass.
async fn trim(
    evaluator: &mut PatchEvaluator<'_, '_>,
    candidate: &mut CandidatePatch,
) -> Result<(), SearchEnd> {
    let changes = evaluator.changes(candidate);
    let (failing, passing) =
        (0..evaluator.tests.len()).partition(|&test| evaluator.tests[test].fails);
    let baseline = BaselineResults { failing, passing, ..BaselineResults::default() };
    let mut prioritizer = TestPrioritizer::default();
    prioritizer.add_new_tests(evaluator);
    // Skip the last mutation: it was needed when it was added.
    for &number in changes.iter().rev().skip(1) {
        let fewer = without(candidate, number);
        if let Some(fewer) = prioritizer.first_plausible(evaluator, vec![fewer], &baseline).await? {
            *candidate = fewer;
        }
    }
    Ok(())
}

/// Returns `candidate` without the mutations that need their own build, if it then fails only by
/// running out of fuel. Such a build has no probes, so it seems to fix those runs.
async fn without_builds(
    evaluator: &mut PatchEvaluator<'_, '_>,
    candidate: &CandidatePatch,
) -> Result<Option<CandidatePatch>, SearchEnd> {
    let fewer = CandidatePatch::from_iter(
        candidate.iter().copied().filter(|&it| !evaluator.mutations[it].needs_build()),
    );
    if fewer.is_empty() || evaluator.is_shared(candidate) || !evaluator.is_shared(&fewer) {
        return Ok(None);
    }
    let results = evaluator.observe(&fewer, 0..evaluator.tests.len()).await?;
    let mut failures = results.iter().filter(|result| !is_pass(result));
    let only_ran_out =
        failures.all(|it| it.as_deref().is_some_and(|it| coverage(it).is_out_of_fuel));
    Ok(only_ran_out.then_some(fewer))
}
