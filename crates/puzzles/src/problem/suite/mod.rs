//! Each problem's built-in tests, and an endless supply of random ones.

mod boards;
#[cfg(test)]
mod collision_tests;
mod floors;
mod staircase;
#[cfg(test)]
mod tests;

use super::mistakes::Mistake;
use super::{Problem, PuzzleKind};
use crate::puzzle::Puzzle;
use crate::random::Random;

/// A valid input that is built only when it is asked for.
pub struct Case {
    /// What it probes, in kebab case. No two in a suite are the same.
    pub name: String,
    /// Rows times columns, or N.
    scale: usize,
    priority: Priority,
    build: Box<dyn Fn(&mut Random) -> Puzzle + Send + Sync>,
}

/// Why a case should be met early, the strongest reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// It is a mistake's smallest counterexample.
    Counterexample,
    /// It is aimed at a mistake that a counterexample may miss.
    Aimed,
    /// It is large enough for most faults to show, and still quick.
    MidSized,
    /// It stops a program that is too slow before that crawls through the rest.
    Costly,
    /// It shows one part of the rule.
    Rule,
    Ordinary,
}

impl Case {
    fn new(
        name: impl Into<String>,
        scale: usize,
        build: impl Fn(&mut Random) -> Puzzle + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), scale, priority: Priority::Ordinary, build: Box::new(build) }
    }

    fn with_priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    fn fixed(name: impl Into<String>, puzzle: Puzzle) -> Self {
        let scale = match &puzzle {
            Puzzle::Board(board) => board.squares().len(),
            Puzzle::Floor(floor) => floor.size(),
        };
        Self::new(name, scale, move |_| puzzle.clone())
    }

    /// Builds the puzzle. The name is the seed, so that adding a case changes no other.
    pub fn puzzle(&self) -> Puzzle {
        let mix = |seed: u64, byte| seed.wrapping_mul(0x100_0000_01b3) ^ u64::from(byte);
        (self.build)(&mut Random::new(self.name.bytes().fold(0, mix)))
    }
}

/// The built-in suite, from small to large.
pub fn cases(problem: Problem) -> Vec<Case> {
    let counterexample = |mistake: Mistake| {
        let puzzle = mistake.counterexample(problem)?.puzzle;
        Some(Case::fixed(mistake.name(), puzzle).with_priority(Priority::Counterexample))
    };
    let mistakes = Mistake::of(problem).filter(|&mistake| needs_own_case(mistake));
    let mut cases: Vec<_> = mistakes.filter_map(counterexample).collect();
    cases.extend(match problem.kind() {
        PuzzleKind::Marble => boards::cases(),
        PuzzleKind::Domino => floors::cases(),
    });
    cases.sort_by_key(|case| case.scale);
    cases
}

/// Whether the suite has a case for this mistake alone. The cases of the other mistakes show these
/// too, or no small input does.
fn needs_own_case(mistake: Mistake) -> bool {
    use Mistake::*;
    let is_shown_by_others = matches!(
        mistake,
        ExtraOutput
            | NoMoveLimit
            | HoleNeverSeen
            | StartLettersBlock
            | WrongMarbleFirst
            | WrongFailureOutput
            | OffByOne
            | TiltDiscarded
            | TiltEndsEarly
            | SeenEndsLoop
            | TiltNotUndone
            | ShortPath
            | MissingDirection
            | IgnoresInput
    );
    !is_shown_by_others && mistake.verdict().is_none()
}

/// The same cases in the order for judging, so that a slow program meets its failure early.
pub fn most_telling_first(problem: Problem) -> Vec<Case> {
    let mut cases = cases(problem);
    cases.sort_by_key(|case| case.priority);
    cases
}

/// The `index`th of the random cases of `seed`. They are varied, quick to build and mostly hard.
pub fn random(problem: Problem, seed: u64, index: u64) -> Case {
    Case::new(format!("random-{seed}-{index}"), 0, move |random| match problem.kind() {
        PuzzleKind::Marble => boards::random(problem, random),
        PuzzleKind::Domino => Puzzle::Floor(floors::random(random)),
    })
}
