//! Removes the prints that are no part of the answer, so that candidate patches can be judged at
//! all.

use tiltile_lang::mutation::Purpose;

use super::SearchEnd;
use super::evaluator::{CandidatePatch, PatchEvaluator};

const CASES: usize = 16;
const MAX_PRINTS: usize = 60;

/// How many of a sample of runs printed each kind of output.
#[derive(Clone, Copy, Default)]
struct OutputCounts {
    bytes: usize,
    /// Runs that ended normally.
    ended: usize,
    /// Outputs that are not blank.
    printed: usize,
    /// Outputs that are an answer and nothing else.
    clean: usize,
    /// Outputs that hold what could be an answer.
    answered: usize,
    /// Outputs that hold the right one.
    right: usize,
    /// Runs that printed the first word of the answer first, and then crashed or were stopped.
    begun: usize,
}

/// Returns the mutations that remove debug output. It is empty unless they leave more outputs
/// clean, or most runs crash anyway.
pub async fn silence(evaluator: &mut PatchEvaluator<'_, '_>) -> Result<CandidatePatch, SearchEnd> {
    let first = count_outputs(evaluator, &[]).await?;
    if first.clean == first.printed {
        return Ok(CandidatePatch::new());
    }
    let prints = (0..evaluator.mutations.len())
        .filter(|&it| evaluator.mutations[it].purpose == Purpose::Silence);
    let (mut silencing, mut counts) = (CandidatePatch::new(), first);
    for print in Vec::from_iter(prints.take(MAX_PRINTS)) {
        let more = [&silencing[..], &[print]].concat();
        if silencing.iter().any(|&it| evaluator.mutations[it].clashes(&evaluator.mutations[print]))
            || !evaluator.is_shared(&more)
        {
            continue;
        }
        let left = count_outputs(evaluator, &more).await?;
        if left.is_better_than(counts) {
            (silencing, counts) = (more, left);
        }
    }
    Ok(if counts.clean > first.clean || first.ended * 2 < first.printed {
        silencing
    } else {
        CandidatePatch::new()
    })
}

async fn count_outputs(
    evaluator: &mut PatchEvaluator<'_, '_>,
    candidate: &[usize],
) -> Result<OutputCounts, SearchEnd> {
    let mut counts = OutputCounts::default();
    for result in evaluator.outputs(candidate, CASES).await?.iter().flatten() {
        let (case, output) = (&result.case, result.answer().unwrap_or_default());
        let [first, last] = evaluator.runner.problem.answers_within(case, output);
        let is_answer = |text| evaluator.runner.problem.is_answer(case, text);
        counts.bytes += result.output.len();
        counts.printed += usize::from(!result.output.trim_ascii().is_empty());
        counts.ended += usize::from(result.answer().is_some());
        let is_begun = first_word(&result.output) == first_word(case.expected.as_bytes());
        counts.begun += usize::from(is_begun && result.answer().is_none());
        counts.clean += usize::from(is_answer(output));
        counts.answered += usize::from(is_answer(first) || is_answer(last));
        counts.right += usize::from(
            evaluator.runner.is_right(case, first).await?
                || evaluator.runner.is_right(case, last).await?,
        );
    }
    Ok(counts)
}

fn first_word(text: &[u8]) -> Option<&[u8]> {
    text.trim_ascii_start().split(u8::is_ascii_whitespace).next()
}

impl OutputCounts {
    /// Whether it has less debug output and keeps its answers. A few may go, since debug output can
    /// end with a number by chance.
    fn is_better_than(self, before: Self) -> bool {
        let lost = before
            .right
            .saturating_sub(self.right)
            .max(before.answered.saturating_sub(self.answered));
        let loses_the_start = before.begun.saturating_sub(self.begun) * 2 > before.printed;
        !loses_the_start && self.bytes < before.bytes && self.clean >= before.clean + 3 * lost
    }
}
