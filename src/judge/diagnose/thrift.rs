//! Keeps a program that hangs, or is slow on some inputs, from using up the survey's time.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::observation::measure;
use super::puzzles;
use crate::judge::trial::{Trial, Verdict};
use crate::problem::Problem;
use crate::puzzle::Puzzle;

const LEAST_TIME_LIMIT: Duration = Duration::from_millis(400);
/// After this many runs over a limit, puzzles that take as many steps or more are left out.
const STOPS_PER_CLASS: usize = 3;

/// For each class of puzzle, its runs that finished and those that were stopped.
#[derive(Default)]
pub struct Stops(RefCell<[[usize; 2]; 5]>);

impl Stops {
    pub fn count(&self, problem: Problem, trial: &Trial) {
        let is_stopped = trial.answer().is_none() && trial.verdict != Verdict::RuntimeError;
        self.0.borrow_mut()[class(problem, &trial.puzzle)][usize::from(is_stopped)] += 1;
    }

    pub fn allow(&self, problem: Problem, puzzle: &Puzzle) -> bool {
        let is_costly =
            |&[finished, stopped]: &[usize; 2]| stopped >= STOPS_PER_CLASS + finished / 4;
        let first_costly = self.0.borrow().iter().position(is_costly);
        first_costly.is_none_or(|costly| class(problem, puzzle) < costly)
    }
}

/// Several times what small inputs have taken in new processes, but a small part of `time` in all.
pub fn time_limit(trials: &[Rc<Trial>], time: Duration) -> Duration {
    let is_timed = |it: &&Rc<Trial>| {
        !it.is_warm && !it.verdict.is_about_cost() && puzzles::is_small(&it.puzzle)
    };
    let mut times: Vec<_> = trials.iter().filter(is_timed).map(|trial| trial.usage.time).collect();
    times.sort_unstable();
    let tenth = |tenths: usize| times.get(times.len() * tenths / 10).copied().unwrap_or_default();
    (tenth(9) * 4).min(time / 20).max(tenth(0) * 4).max(LEAST_TIME_LIMIT)
}

fn class(problem: Problem, puzzle: &Puzzle) -> usize {
    match measure(problem, puzzle) {
        (_, false) => 4,
        (steps, true) => (steps.unwrap_or(0) / 3).min(3),
    }
}
