//! Chooses the inputs that put a suspected mistake to the test.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::growth;
use crate::problem::check::Checker;
use crate::problem::mistakes::Variant;
use crate::problem::suite::{self, Case};
use crate::problem::{Problem, PuzzleKind};
use crate::puzzle::Puzzle;

/// Generated puzzles to choose from, besides the suite's.
const GENERATED: usize = 600;
/// The models are plain solvers, and slow on larger floors.
const LARGEST_SIZE: usize = 100;
/// From this N on, a floor has many turns to get wrong.
const ROOMY_SIZE: usize = 10;
const FOR_EACH_RIVAL: usize = 3;

/// Puzzles to choose from, each made when it is first looked at.
pub struct Pool {
    problem: Problem,
    suite: OnceCell<Vec<Puzzle>>,
    generated: Vec<OnceCell<Puzzle>>,
}

/// How many probes of each kind to choose.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// Where the suspect must fail.
    pub failures: usize,
    /// Where it must be right.
    pub controls: usize,
    /// Where it rules out the right path.
    pub others: usize,
}

pub struct Probes {
    pub puzzles: Vec<Puzzle>,
    /// Those of them on which the suspect fails.
    pub aimed: Vec<Puzzle>,
}

pub fn is_small(puzzle: &Puzzle) -> bool {
    growth::size(puzzle) <= LARGEST_SIZE
}

impl Pool {
    pub fn new(problem: Problem) -> Self {
        Self { problem, suite: OnceCell::new(), generated: vec![OnceCell::new(); GENERATED] }
    }

    /// Inputs not yet `seen`: where `chief` is right, where it fails, and where rivals differ.
    pub fn choose(
        &self,
        chief: Variant,
        suspects: &[Variant],
        seen: &HashSet<Puzzle>,
        wanted: Wanted,
    ) -> Probes {
        let is_new = |puzzle: &&Puzzle| !seen.contains(puzzle);
        let (suite, generated) = (self.suite().filter(is_new), self.generated().filter(is_new));
        let all = suite.clone().chain(generated.clone());

        let (wrong, right): (Vec<_>, Vec<_>) = suite.partition(|puzzle| fails(chief, puzzle));
        let mut aimed = spread(&wrong, wanted.failures);
        let further = generated.clone().filter(|puzzle| fails(chief, puzzle));
        aimed.extend(further.take(wanted.failures - aimed.len()));
        let mut chosen = [spread(&right, wanted.controls), aimed.clone()].concat();

        match self.problem.kind() {
            // A model allows many paths, and other faults often pick one of them.
            PuzzleKind::Domino if wanted.others > 0 => {
                let forced = all.clone().filter(|puzzle| rules_out_the_answer(chief, puzzle));
                let roomy = generated.filter(|puzzle| growth::size(puzzle) >= ROOMY_SIZE);
                chosen.extend(forced.take(wanted.others).chain(roomy.take(wanted.controls)));
            }
            PuzzleKind::Domino | PuzzleKind::Marble => {}
        }
        for rival in rivals(chief, suspects) {
            let telling = all.clone().filter(|puzzle| differ(chief, rival, puzzle));
            chosen.extend(telling.take(FOR_EACH_RIVAL));
        }

        let mut once = HashSet::new();
        chosen.retain(|&puzzle| once.insert(puzzle));
        let [puzzles, aimed] = [chosen, aimed].map(|list| list.into_iter().cloned().collect());
        Probes { puzzles, aimed }
    }

    fn suite(&self) -> impl Iterator<Item = &Puzzle> + Clone {
        let small =
            || suite::cases(self.problem).iter().map(Case::puzzle).take_while(is_small).collect();
        self.suite.get_or_init(small).iter()
    }

    fn generated(&self) -> impl Iterator<Item = &Puzzle> + Clone {
        (self.generated.iter().zip(0..)).map(|(slot, number)| {
            slot.get_or_init(|| suite::random(self.problem, u64::MAX, number).puzzle())
        })
    }
}

fn fails(model: Variant, puzzle: &Puzzle) -> bool {
    model.fails(puzzle, &Checker::new(model.problem, puzzle))
}

fn rules_out_the_answer(model: Variant, puzzle: &Puzzle) -> bool {
    !model.agrees(puzzle, Some(Checker::new(model.problem, puzzle).expected().as_bytes()))
}

fn differ(chief: Variant, rival: Variant, puzzle: &Puzzle) -> bool {
    !chief.agrees(puzzle, Some(rival.output(puzzle).as_bytes()))
}

/// One variant of each other mistake that is still suspected.
fn rivals(chief: Variant, suspects: &[Variant]) -> Vec<Variant> {
    let mut rivals = suspects.to_vec();
    rivals.retain(|rival| rival.mistake != chief.mistake);
    rivals.dedup_by_key(|rival| rival.mistake);
    rivals
}

/// At most `count` of the items, evenly spaced.
fn spread<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|step| items[step * items.len() / count]).collect()
}
