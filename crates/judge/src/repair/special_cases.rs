//! Refuses patches that could pass a problem's few fixed tests by special-casing them. With a
//! generator, fresh random cases refute such a patch.

use std::collections::HashSet;

use tiltile_lang::mutation::Purpose;

use super::SearchEnd;
use super::evaluator::{CandidatePatch, PatchEvaluator, without};

/// Whether a plausible patch is too little tested to be shown. A change that may be a special case
/// must be needed by two tests with different answers, and any change needs two such tests to exist.
pub async fn fits_only_the_tests(
    evaluator: &mut PatchEvaluator<'_, '_>,
    patch: &CandidatePatch,
) -> Result<bool, SearchEnd> {
    if evaluator.runner.problem.random_cases() > 0 {
        return Ok(false);
    }
    let all = Vec::from_iter(0..evaluator.tests.len());
    for &change in patch {
        let mutation = &evaluator.mutations[change];
        let evidence = match mutation.purpose {
            Purpose::Silence => continue,
            Purpose::Fix if mutation.may_be_special_case() => {
                let passes = evaluator.evaluate_fully(&without(patch, change)).await?;
                all.iter().copied().filter(|&test| !passes[test]).collect()
            }
            Purpose::Fix => all.clone(),
        };
        let answers = evidence.iter().map(|&test| evaluator.tests[test].case.expected.trim());
        if HashSet::<_>::from_iter(answers).len() < 2 {
            return Ok(true);
        }
    }
    Ok(false)
}
