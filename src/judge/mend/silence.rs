//! Takes out the prints that are no part of the answer, so that the answers can be judged at all.

use std::rc::Rc;

use super::Halt;
use super::bench::{Bench, Combo};
use crate::judge::runner::Runner;
use crate::judge::trial::Trial;
use crate::problem::check::{Checker, Claim, answers_under};
use crate::problem::{Problem, PuzzleKind};
use crate::repair::Purpose;

const CASES: usize = 16;
const MOST_PRINTS: usize = 60;

/// What some runs printed.
#[derive(Clone, Copy, Default)]
struct Noise {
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
}

/// There are no moves unless they leave more outputs clean, or the runs do not end with one anyway.
pub async fn silence(bench: &mut Bench<'_>, runner: &mut Runner<'_>) -> Result<Combo, Halt> {
    let first = listen(bench, runner, &[]).await?;
    if first.clean == first.printed {
        return Ok(Combo::new());
    }
    let prints = (0..bench.moves.len()).filter(|&it| bench.moves[it].purpose == Purpose::Silence);
    let (mut quiet, mut noise) = (Combo::new(), first);
    for print in Vec::from_iter(prints.take(MOST_PRINTS)) {
        let more = [&quiet[..], &[print]].concat();
        if quiet.iter().any(|&it| bench.moves[it].clashes(&bench.moves[print]))
            || !bench.is_shared(&more)
        {
            continue;
        }
        let left = listen(bench, runner, &more).await?;
        if left.is_better_than(noise) {
            (quiet, noise) = (more, left);
        }
    }
    Ok(if noise.clean > first.clean || first.ended * 2 < first.printed {
        quiet
    } else {
        Combo::new()
    })
}

async fn listen(
    bench: &mut Bench<'_>,
    runner: &mut Runner<'_>,
    combo: &[usize],
) -> Result<Noise, Halt> {
    Ok(Noise::of(runner.problem, &bench.outputs(runner, combo, CASES).await?))
}

impl Noise {
    fn of(problem: Problem, trials: &[Option<Rc<Trial>>]) -> Self {
        let mut noise = Self::default();
        for trial in trials.iter().flatten() {
            let output = trial.answer().unwrap_or_default();
            let (answers, checker) =
                (answers_under(problem, output), Checker::new(problem, &trial.puzzle));
            noise.bytes += trial.output.len();
            noise.printed += usize::from(!trial.output.trim_ascii().is_empty());
            noise.ended += usize::from(trial.answer().is_some());
            noise.clean += usize::from(is_answer(problem, output));
            noise.answered += usize::from(answers.iter().any(|it| is_answer(problem, it)));
            noise.right += usize::from(answers.iter().any(|it| checker.check(it).is_ok()));
        }
        noise
    }

    /// Debug output may end with a number by chance, so a few answers may go if outputs become clean.
    fn is_better_than(self, before: Self) -> bool {
        let lost = before
            .right
            .saturating_sub(self.right)
            .max(before.answered.saturating_sub(self.answered));
        self.bytes < before.bytes && self.clean >= before.clean + 3 * lost
    }
}

/// Whether `text` is an answer, right or wrong, and nothing else.
fn is_answer(problem: Problem, text: &[u8]) -> bool {
    let has_path = |claim: &Claim| problem.kind() == PuzzleKind::Marble || !claim.path.is_empty();
    Claim::read(problem, text).is_ok_and(|claim| claim.extra.is_none() && has_path(&claim))
}
