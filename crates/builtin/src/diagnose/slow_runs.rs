//! Keeps a program that hangs, or is slow on some inputs, from using up the time for its diagnosis.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use tiltile_judge::run::{TestResult, Verdict};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::puzzle::Puzzle;

use super::puzzles;
use crate::case::{measure, puzzle_of};

const MIN_TIME_LIMIT: Duration = Duration::from_millis(400);
/// After this many runs over a limit, puzzles that take as many steps or more are left out.
const STOPS_PER_CLASS: usize = 3;

/// For each class of puzzle, its runs that finished and those that were stopped.
#[derive(Default)]
pub struct SlowRuns(RefCell<[[usize; 2]; 5]>);

impl SlowRuns {
    pub fn count(&self, problem: Problem, result: &TestResult) {
        let is_stopped = result.answer().is_none() && result.verdict != Verdict::RuntimeError;
        self.0.borrow_mut()[class(problem, &puzzle_of(&result.case))][usize::from(is_stopped)] += 1;
    }

    pub fn allow(&self, problem: Problem, puzzle: &Puzzle) -> bool {
        let is_costly =
            |&[finished, stopped]: &[usize; 2]| stopped >= STOPS_PER_CLASS + finished / 4;
        let first_costly = self.0.borrow().iter().position(is_costly);
        first_costly.is_none_or(|costly| class(problem, puzzle) < costly)
    }
}

/// Returns several times what small inputs have taken in new processes, but a small part of `time`
/// in all.
pub fn time_limit(results: &[Rc<TestResult>], time: Duration) -> Duration {
    let is_timed = |it: &&Rc<TestResult>| {
        !it.is_warm && !it.verdict.is_about_cost() && puzzles::is_small(&puzzle_of(&it.case))
    };
    let mut times: Vec<_> =
        results.iter().filter(is_timed).map(|result| result.usage.time).collect();
    times.sort_unstable();
    let tenth = |tenths: usize| times.get(times.len() * tenths / 10).copied().unwrap_or_default();
    (tenth(9) * 4).min(time / 20).max(tenth(0) * 4).max(MIN_TIME_LIMIT)
}

fn class(problem: Problem, puzzle: &Puzzle) -> usize {
    let facts = measure(problem, puzzle);
    if facts.is_winnable { (facts.steps.unwrap_or(0) / 3).min(3) } else { 4 }
}
