//! Each problem's built-in tests, and an endless supply of random ones.

mod boards;
mod floors;
#[cfg(test)]
mod tests;

use super::Problem;
use super::mistakes::Mistake;
use crate::puzzle::Puzzle;
use crate::random::Random;

/// A valid input that is built only when it is asked for.
pub struct Case {
    /// What it probes, in kebab case. No two in a suite are the same.
    pub name: String,
    /// Rows times columns, or N.
    scale: usize,
    build: Box<dyn Fn(&mut Random) -> Puzzle + Send + Sync>,
}

impl Case {
    fn new(
        name: impl Into<String>,
        scale: usize,
        build: impl Fn(&mut Random) -> Puzzle + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), scale, build: Box::new(build) }
    }

    fn fixed(name: impl Into<String>, puzzle: Puzzle) -> Self {
        let scale = match &puzzle {
            Puzzle::Board(board) => board.squares().len(),
            Puzzle::Floor(floor) => floor.size(),
        };
        Self::new(name, scale, move |_| puzzle.clone())
    }

    /// The name is the seed, so that adding a case changes no other.
    pub fn puzzle(&self) -> Puzzle {
        let mix = |seed: u64, byte| seed.wrapping_mul(0x100_0000_01b3) ^ u64::from(byte);
        (self.build)(&mut Random::new(self.name.bytes().fold(0, mix)))
    }
}

/// The built-in suite, from small to large.
pub fn cases(problem: Problem) -> Vec<Case> {
    let counterexample = |mistake: Mistake| {
        Some(Case::fixed(mistake.name(), mistake.counterexample(problem)?.puzzle))
    };
    // Any case shows extra output, and the case for one tilt too many also shows a missing limit.
    let mistakes = Mistake::of(problem)
        .filter(|mistake| !matches!(mistake, Mistake::ExtraOutput | Mistake::NoMoveLimit));
    let mut cases: Vec<_> = mistakes.filter_map(counterexample).collect();
    cases.extend(if problem == Problem::Totem { floors::cases() } else { boards::cases() });
    cases.sort_by_key(|case| case.scale);
    cases
}

/// The `index`th of the random cases of `seed`. They are varied, quick to build and mostly hard.
pub fn random(problem: Problem, seed: u64, index: u64) -> Case {
    Case::new(format!("random-{seed}-{index}"), 0, move |random| match problem {
        Problem::Totem => Puzzle::Floor(floors::random(random)),
        _ => Puzzle::Board(boards::random(problem, random)),
    })
}
