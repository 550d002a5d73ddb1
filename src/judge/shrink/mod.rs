//! Makes a failing input smaller for as long as it stays valid and fails in the same way.

mod board;
mod floor;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;
use std::time::Duration;

use super::context::Stage;
use super::executor::{JudgeError, Start};
use super::growth;
use super::runner::{Batch, Runner};
use super::test_result::{TestResult, Verdict};
use crate::marble::Square;
use crate::problem::{Problem, validate};
use crate::puzzle::Puzzle;

const SHORT_LIMIT: Duration = Duration::from_millis(600);

/// Makes a smaller input on demand, since a floor can be large.
type Candidate<'a> = Box<dyn Fn() -> Option<Puzzle> + 'a>;

struct Shrinker {
    problem: Problem,
    best: Rc<TestResult>,
    /// Whether the input must keep failing for all four marble problems, because the problem is a
    /// guess.
    spans_readings: bool,
    /// The fingerprints of the inputs that have passed, and how much of the log they cover.
    passed: HashSet<u64>,
    read: usize,
    cutoff: Duration,
    runs_left: usize,
}

pub struct Shrunk {
    pub result: Rc<TestResult>,
    /// Whether the budget ran out while there were smaller inputs left to try.
    pub is_cut_short: bool,
}

/// Shrinks the input of `best`. With `spans_readings`, one that fails for all four marble problems
/// keeps doing so. A time-out that is returned may be of a shorter limit than the real one.
pub async fn shrink(
    runner: &mut Runner<'_>,
    best: Rc<TestResult>,
    spans_readings: bool,
    cutoff: Duration,
) -> Result<Shrunk, JudgeError> {
    let (problem, passed) = (runner.problem, HashSet::new());
    let spans_readings = spans_readings && best.fails_every_reading();
    let mut shrinker = Shrinker {
        problem,
        best,
        spans_readings,
        passed,
        read: 0,
        cutoff,
        runs_left: runner.budget.shrinking.runs,
    };
    loop {
        while shrinker.step(runner, &cuts(&shrinker.best.clone().puzzle)).await?.is_some() {}
        // Go on from the last simplification that helped, and retry earlier ones only in the next
        // round.
        let (before, mut from) = (weight(&shrinker.best.puzzle), 0);
        while let Some(helped) =
            shrinker.step(runner, &simplifications(&shrinker.best.clone().puzzle)[from..]).await?
        {
            from += helped + 1;
        }
        if weight(&shrinker.best.puzzle) == before {
            let is_cut_short = shrinker.runs_left == 0 || runner.context.is_past(Some(cutoff));
            return Ok(Shrunk { result: shrinker.best, is_cut_short });
        }
    }
}

impl Shrinker {
    /// Takes the first candidate that fails in the same way, and returns its number.
    async fn step(
        &mut self,
        runner: &mut Runner<'_>,
        candidates: &[Candidate<'_>],
    ) -> Result<Option<usize>, JudgeError> {
        if self.runs_left == 0 {
            return Ok(None);
        }
        let passed = runner.log.results[self.read..].iter().filter(|result| result.is_accepted());
        self.passed.extend(passed.map(|result| fingerprint(&result.puzzle)));
        self.read = runner.log.results.len();

        let puzzle = |at: usize| candidates[at]().filter(|puzzle| self.is_worth_a_run(puzzle));
        // Use a short time limit for boards: a run either ends at once or never.
        let (start, time_limit) = match (self.best.verdict, &self.best.puzzle) {
            (Verdict::TimeLimit, Puzzle::Board(_)) => (Start::Fresh, Some(SHORT_LIMIT)),
            (verdict, _) if verdict.is_about_cost() => (Start::Alone, None),
            _ => (Start::Warm, None),
        };
        let batch = Batch {
            stop_when: &|result| self.is_same_failure(result),
            start,
            time_limit,
            cutoff: Some(self.cutoff),
            ..runner.plan(Stage::Shrinking, candidates.len(), &puzzle)
        };
        let batch_result = runner.run_batch(batch).await?;
        self.runs_left = self.runs_left.saturating_sub(batch_result.runs);
        if time_limit.is_some() {
            runner.log.forget_cut_short();
            self.read = 0;
        }
        let Some(smaller) = batch_result.stopped_at else { return Ok(None) };
        self.best = smaller;
        Ok(Some(batch_result.reached))
    }

    fn is_worth_a_run(&self, puzzle: &Puzzle) -> bool {
        // Cut a slow floor in large steps: small ones would end on an input that only just times
        // out.
        let size = growth::size(&self.best.puzzle);
        let is_coarse = self.best.verdict.is_about_cost()
            && matches!(puzzle, Puzzle::Floor(_))
            && size > floor::READABLE;
        weight(puzzle) < weight(&self.best.puzzle)
            && growth::size(puzzle) <= if is_coarse { size - size / 4 } else { size }
            && !self.passed.contains(&fingerprint(puzzle))
            && validate::puzzle(self.problem, puzzle).is_ok()
    }

    fn is_same_failure(&self, result: &TestResult) -> bool {
        result.fails_like(&self.best) && (!self.spans_readings || result.fails_every_reading())
    }
}

fn fingerprint(puzzle: &Puzzle) -> u64 {
    let mut hasher = DefaultHasher::new();
    puzzle.hash(&mut hasher);
    hasher.finish()
}

/// Returns puzzles with fewer rows or columns.
fn cuts(puzzle: &Puzzle) -> Vec<Candidate<'_>> {
    match puzzle {
        Puzzle::Board(board) => board::cuts(board),
        Puzzle::Floor(floor) => floor::cuts(floor),
    }
}

/// Returns puzzles of the same size with fewer walls or lower pips. Their number depends only on
/// the size.
fn simplifications(puzzle: &Puzzle) -> Vec<Candidate<'_>> {
    match puzzle {
        Puzzle::Board(board) => board::simplifications(board),
        Puzzle::Floor(floor) => floor::simplifications(floor),
    }
}

/// Returns the size and the clutter of a puzzle. Every step must lower this, so shrinking ends.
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
