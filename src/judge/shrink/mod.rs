//! Makes a failing input smaller for as long as it stays valid and fails in the same way.

mod board;
mod floor;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;
use std::time::Duration;

use super::executor::{Start, Trouble};
use super::growth;
use super::lab::Stage;
use super::runner::{Runner, Sweep};
use super::trial::{Trial, Verdict};
use crate::marble::Square;
use crate::problem::{Problem, validate};
use crate::puzzle::Puzzle;

const SHORT_LIMIT: Duration = Duration::from_millis(600);

/// Made only when its turn comes, since a floor can be large.
type Candidate<'a> = Box<dyn Fn() -> Option<Puzzle> + 'a>;

struct Shrinker {
    problem: Problem,
    best: Rc<Trial>,
    /// Whether the failure must stay one whichever problem the program is for.
    spans_readings: bool,
    /// The fingerprints of the inputs that have passed, and how much of the log they cover.
    passed: HashSet<u64>,
    read: usize,
    cutoff: Duration,
}

/// `spans_readings` keeps a failure that is one under every reading of the problem so. A time-out
/// that is returned may be of a shorter limit than the real one.
pub async fn shrink(
    runner: &mut Runner<'_>,
    best: Rc<Trial>,
    spans_readings: bool,
    cutoff: Duration,
) -> Result<Rc<Trial>, Trouble> {
    let (problem, passed) = (runner.problem, HashSet::new());
    let spans_readings = spans_readings && best.fails_every_reading();
    let mut shrinker = Shrinker { problem, best, spans_readings, passed, read: 0, cutoff };
    loop {
        while shrinker.step(runner, &cuts(&shrinker.best.clone().puzzle)).await?.is_some() {}
        // Each simplification that fails to help is not tried again until the next lap.
        let (before, mut from) = (weight(&shrinker.best.puzzle), 0);
        while let Some(helped) =
            shrinker.step(runner, &simplifications(&shrinker.best.clone().puzzle)[from..]).await?
        {
            from += helped + 1;
        }
        if weight(&shrinker.best.puzzle) == before {
            return Ok(shrinker.best);
        }
    }
}

impl Shrinker {
    /// Takes the first candidate that fails in the same way, and returns its number.
    async fn step(
        &mut self,
        runner: &mut Runner<'_>,
        candidates: &[Candidate<'_>],
    ) -> Result<Option<usize>, Trouble> {
        let passed = runner.log.trials[self.read..].iter().filter(|trial| trial.is_accepted());
        self.passed.extend(passed.map(|trial| fingerprint(&trial.puzzle)));
        self.read = runner.log.trials.len();

        let puzzle = |at: usize| candidates[at]().filter(|puzzle| self.is_worth_a_run(puzzle));
        // A small board takes either no time or all of it, so there a short limit tells as much.
        let (start, time_limit) = match (self.best.verdict, &self.best.puzzle) {
            (Verdict::TimeLimit, Puzzle::Board(_)) => (Start::Fresh, Some(SHORT_LIMIT)),
            (verdict, _) if verdict.is_about_cost() => (Start::Alone, None),
            _ => (Start::Warm, None),
        };
        let sweep = Sweep {
            is_hit: &|trial| self.is_same_failure(trial),
            start,
            time_limit,
            cutoff: Some(self.cutoff),
            ..runner.plan(Stage::Shrinking, candidates.len(), &puzzle)
        };
        let swept = runner.sweep(sweep).await?;
        if time_limit.is_some() {
            runner.log.forget_cut_short();
            self.read = 0;
        }
        let Some(smaller) = swept.hit else { return Ok(None) };
        self.best = smaller;
        Ok(Some(swept.reached))
    }

    fn is_worth_a_run(&self, puzzle: &Puzzle) -> bool {
        // Small steps would creep up to the limit, and end on an input that only just fails.
        let size = growth::size(&self.best.puzzle);
        let is_coarse = self.best.verdict.is_about_cost()
            && matches!(puzzle, Puzzle::Floor(_))
            && size > floor::READABLE;
        weight(puzzle) < weight(&self.best.puzzle)
            && growth::size(puzzle) <= if is_coarse { size - size / 4 } else { size }
            && !self.passed.contains(&fingerprint(puzzle))
            && validate::puzzle(self.problem, puzzle).is_ok()
    }

    fn is_same_failure(&self, trial: &Trial) -> bool {
        trial.fails_like(&self.best) && (!self.spans_readings || trial.fails_every_reading())
    }
}

fn fingerprint(puzzle: &Puzzle) -> u64 {
    let mut hasher = DefaultHasher::new();
    puzzle.hash(&mut hasher);
    hasher.finish()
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
