//! Makes a failing input smaller for as long as it stays valid and fails in the same way.

mod board;
mod floor;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Instant;

use super::runner::{Runner, Sweep, Until};
use super::{Stage, Trial, Trouble, growth};
use crate::marble::Square;
use crate::problem::check::Checker;
use crate::problem::mistakes::Variant;
use crate::problem::{Problem, validate};
use crate::puzzle::Puzzle;

/// Made only when its turn comes, since a floor can be large.
type Candidate<'a> = Box<dyn Fn() -> Option<Puzzle> + Sync + 'a>;

/// With the `guide` of a known mistake, only inputs on which it fails are worth a run.
pub fn shrink(
    runner: &mut Runner,
    mut best: Arc<Trial>,
    guide: Option<Variant>,
    cutoff: Instant,
) -> Result<Arc<Trial>, Trouble> {
    let problem = runner.problem();
    let (hasher, mut passed) = (RandomState::new(), HashSet::new());
    let mut attempt = |best: &Trial, candidates: &[Candidate]| {
        let trials = runner.log.trials.iter().filter(|trial| trial.is_accepted());
        let known = passed.len();
        passed.extend(trials.skip(known).map(|trial| hasher.hash_one(&trial.puzzle)));
        // Small steps would creep up to the limit, and end on an input that only just fails.
        let size = growth::size(&best.puzzle);
        let is_coarse =
            best.verdict.is_about_cost() && problem == Problem::Totem && size > floor::READABLE;
        let largest = if is_coarse { size - size / 4 } else { size };
        let is_worth_a_run = |puzzle: &Puzzle| {
            weight(puzzle) < weight(&best.puzzle)
                && growth::size(puzzle) <= largest
                && !passed.contains(&hasher.hash_one(puzzle))
                && validate::puzzle(problem, puzzle).is_ok()
                && guide.is_none_or(|guide| guide.fails(puzzle, &Checker::new(problem, puzzle)))
        };
        runner.sweep(Sweep {
            stage: Stage::Shrinking,
            count: candidates.len(),
            puzzle: &|number| candidates[number]().filter(is_worth_a_run),
            is_hit: &|trial| trial.fails_like(best),
            alone: best.verdict.is_about_cost(),
            until: Until::Cutoff(cutoff),
        })
    };

    if let Some(known) = guide.and_then(|guide| guide.mistake.counterexample(problem)) {
        let smallest: Candidate = Box::new(|| Some(known.puzzle.clone()));
        best = attempt(&best, &[smallest])?.hit.unwrap_or(best);
    }
    loop {
        while let Some(smaller) = attempt(&best.clone(), &cuts(&best.clone().puzzle))?.hit {
            best = smaller;
        }
        // Each simplification that fails to help is not tried again until the next lap.
        let (before, mut from) = (weight(&best.puzzle), 0);
        loop {
            let current = best.clone();
            let swept = attempt(&current, &simplifications(&current.puzzle)[from..])?;
            let Some(simpler) = swept.hit else { break };
            (best, from) = (simpler, from + swept.reached + 1);
        }
        if weight(&best.puzzle) == before {
            return Ok(best);
        }
    }
}

/// Puzzles with fewer rows or columns.
fn cuts(puzzle: &Puzzle) -> Vec<Candidate<'_>> {
    match puzzle {
        Puzzle::Board(board) => board::cuts(board),
        Puzzle::Floor(floor) => floor::cuts(floor),
    }
}

/// Puzzles of the same size with fewer walls or lower pips. Their number follows the size alone.
fn simplifications(puzzle: &Puzzle) -> Vec<Candidate<'_>> {
    match puzzle {
        Puzzle::Board(board) => board::simplifications(board),
        Puzzle::Floor(floor) => floor::simplifications(floor),
    }
}

/// Every step lowers this, so shrinking ends.
fn weight(puzzle: &Puzzle) -> (usize, usize) {
    let clutter = match puzzle {
        Puzzle::Board(board) => board.count(Square::Wall),
        Puzzle::Floor(floor) => {
            floor.dominoes().iter().map(|it| usize::from(it.left() + it.right())).sum()
        }
    };
    (growth::size(puzzle), clutter)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::suite;

    #[test]
    fn cuts_are_smaller_and_simplifications_keep_the_size() {
        for problem in [Problem::Fewest, Problem::Totem] {
            let (mut smaller, mut simpler) = (0, 0);
            for number in 0..40 {
                let puzzle = suite::random(problem, 0, number).puzzle();
                for cut in cuts(&puzzle).iter().filter_map(|make| make()) {
                    assert!(weight(&cut).0 < weight(&puzzle).0, "{puzzle}{cut}");
                    assert!(validate::puzzle(problem, &cut).is_ok(), "{puzzle}{cut}");
                    smaller += 1;
                }
                for other in simplifications(&puzzle).iter().filter_map(|make| make()) {
                    assert_eq!(weight(&other).0, weight(&puzzle).0, "{puzzle}{other}");
                    assert!(validate::puzzle(problem, &other).is_ok(), "{puzzle}{other}");
                    simpler += usize::from(weight(&other) < weight(&puzzle));
                }
            }
            assert!(smaller > 40 && simpler > 40);
        }
    }
}
