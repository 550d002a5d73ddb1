//! Keeps the puzzles that are the same for every program. Searching for one takes longer than most runs on
//! it, and each patch and each student of a class needs them again.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use tiltile_puzzles::problem::{Problem, suite};
use tiltile_puzzles::puzzle::Puzzle;

static MADE: Mutex<BTreeMap<(Problem, Key), Puzzle>> = Mutex::new(BTreeMap::new());

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// The name of a case of the suite.
    Suite(String),
    /// A number in the diagnosis's mix.
    Mix(usize),
}

/// Returns the puzzle of `key`, and calls `make` only if this process has not made it yet.
pub fn cached(problem: Problem, key: Key, make: impl FnOnce() -> Puzzle) -> Puzzle {
    let (key, made) = ((problem, key), || MADE.lock().unwrap_or_else(PoisonError::into_inner));
    // Hold no lock while making it, so that other threads can go on.
    let known = made().get(&key).cloned();
    known.unwrap_or_else(|| {
        let puzzle = make();
        made().insert(key, puzzle.clone());
        puzzle
    })
}

pub fn of_suite(problem: Problem, case: &suite::Case) -> Puzzle {
    cached(problem, Key::Suite(case.name.clone()), || case.puzzle())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kept_puzzle_is_the_one_that_its_case_builds() {
        let early =
            |problem| suite::cases(problem).into_iter().take(40).map(move |it| (problem, it));
        for (problem, case) in Problem::ALL.into_iter().flat_map(early) {
            let built = case.puzzle();
            assert_eq!(of_suite(problem, &case), built);
            assert_eq!(cached(problem, Key::Suite(case.name), || unreachable!()), built);
        }
    }
}
