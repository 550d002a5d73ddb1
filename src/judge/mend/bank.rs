//! Chooses the few dozen cases that each change is tried on.

use std::collections::{BTreeMap, HashSet};

use crate::judge::growth;
use crate::judge::runner::Runner;
use crate::judge::trial::Trial;
use crate::problem::check::{Checker, Rejection};
use crate::problem::{Problem, suite};
use crate::puzzle::Puzzle;

const FROM_THE_LOG: usize = 56;
const FROM_THE_SUITE: usize = 24;
/// A larger floor shows little more, and costs much more.
const LARGEST_FLOOR: usize = 12;

/// The failure first, and then a mix of what has run so far, right and wrong.
pub fn choose(runner: &Runner, failure: &Trial) -> Vec<Puzzle> {
    let is_small = |puzzle: &Puzzle| match puzzle {
        Puzzle::Board(_) => true,
        Puzzle::Floor(_) => growth::size(puzzle) <= LARGEST_FLOOR,
    };
    let known = runner.log.trials.iter().filter(|trial| is_small(&trial.puzzle));
    let kinds = known.map(|trial| {
        (
            (trial.is_accepted(), length(runner.problem, &trial.puzzle), failing(trial)),
            &trial.puzzle,
        )
    });
    let suite = suite::most_telling_first(runner.problem);
    let built_in = suite.iter().take(FROM_THE_SUITE).map(suite::Case::puzzle).filter(is_small);
    let mut seen = HashSet::new();
    let chosen = [&failure.puzzle].into_iter().chain(one_of_each(kinds).take(FROM_THE_LOG));
    chosen.cloned().chain(built_in).filter(|puzzle| seen.insert(puzzle.clone())).collect()
}

/// How a run went wrong, roughly enough for runs with one cause to come out alike.
pub fn failing(trial: &Trial) -> (&'static str, [bool; 3]) {
    let numbers = match trial.rejection {
        Some(Rejection::WrongNumber { expected, found }) => {
            [expected > 0, found > 0, found > expected]
        }
        _ => [false; 3],
    };
    (trial.verdict.code(), numbers)
}

/// The first line of the right answer, with all long ones alike.
fn length(problem: Problem, puzzle: &Puzzle) -> i64 {
    let expected = Checker::new(problem, puzzle).expected();
    expected.lines().next().and_then(|line| line.parse().ok()).unwrap_or(0).min(11)
}

/// The first item of each kind, then the second of each, and so on.
pub fn one_of_each<K: Ord, T>(items: impl Iterator<Item = (K, T)>) -> impl Iterator<Item = T> {
    let mut counts = BTreeMap::new();
    let rank =
        |(kind, item)| (*counts.entry(kind).and_modify(|count| *count += 1).or_insert(0), item);
    let mut ranked: Vec<(usize, T)> = items.map(rank).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, item)| item)
}
