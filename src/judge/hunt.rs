//! Looks for a failing input: in the suite, then in the user's tests, then at random.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::runner::{Runner, Sweep, Until};
use super::{Settings, Stage, Trial, Trouble};
use crate::problem::suite::{self, Case};
use crate::problem::validate;
use crate::puzzle::Puzzle;

/// How many cases of each kind ran.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub built_in: usize,
    pub tests: usize,
    pub random: usize,
    pub random_time: Duration,
    /// Cases of the suite and the tests for which the deadline left no time.
    pub skipped: usize,
    /// The names of the user's tests that are no valid input of the problem.
    pub invalid_tests: Vec<String>,
}

impl Tally {
    pub fn total(&self) -> usize {
        self.built_in + self.tests + self.random
    }
}

/// The name of the failing case, and its run.
type Failure = (String, Arc<Trial>);

pub fn hunt(
    runner: &mut Runner,
    suite: &[Case],
    settings: &Settings,
    random_time: Option<Duration>,
    deadline: Instant,
) -> Result<(Tally, Option<Failure>), Trouble> {
    let (problem, now) = (runner.problem(), Instant::now());
    let (tests, invalid): (Vec<_>, Vec<_>) =
        settings.tests.iter().partition(|(_, puzzle)| validate::puzzle(problem, puzzle).is_ok());
    let invalid_tests = invalid.into_iter().map(|(name, _)| name.clone()).collect();
    let mut tally = Tally { invalid_tests, ..Tally::default() };

    // The last case may still time out, and then has to be confirmed.
    let left = deadline.saturating_duration_since(now);
    let usable = left - (runner.limits().time * 2).min(left / 2);
    let test = |index: usize| tests[index - suite.len()];
    let name = |index: usize| suite.get(index).map_or_else(|| &test(index).0, |case| &case.name);
    let input = |index: usize| suite.get(index).map_or_else(|| test(index).1.clone(), Case::puzzle);
    let mut waiting: Vec<_> = (0..suite.len() + tests.len()).collect();
    // A program too slow for all of them meets the largest before the time is up. However short
    // the time, it meets the first.
    for time in [(usable / 2).max(Duration::from_millis(500)), usable] {
        let until = Until::LastStart(now + time);
        let puzzle = |number: usize| input(waiting[number]);
        let (ran, failed) = first_failure(runner, Stage::Suite, waiting.len(), &puzzle, until)?;
        let built_in = waiting[..ran].iter().filter(|&&index| index < suite.len()).count();
        tally.built_in += built_in;
        tally.tests += ran - built_in;
        if let Some(trial) = failed {
            return Ok((tally, Some((name(waiting[ran - 1]).clone(), trial))));
        }
        waiting = waiting[ran..].iter().rev().copied().collect();
    }
    tally.skipped = waiting.len();

    let until =
        Until::LastStart((now + usable).min(Instant::now() + random_time.unwrap_or(usable)));
    let started = Instant::now();
    let count = settings.random_cases.unwrap_or(usize::MAX);
    let case = |number: usize| suite::random(problem, settings.seed, number as u64);
    let puzzle = |number| case(number).puzzle();
    let (ran, failed) = first_failure(runner, Stage::Random, count, &puzzle, until)?;
    (tally.random, tally.random_time) = (ran, started.elapsed());
    Ok((tally, failed.map(|trial| (case(ran - 1).name, trial))))
}

/// How many of the puzzles ran, the last of them being the failure if there is one.
fn first_failure(
    runner: &mut Runner,
    stage: Stage,
    count: usize,
    puzzle: &(dyn Fn(usize) -> Puzzle + Sync),
    until: Until,
) -> Result<(usize, Option<Arc<Trial>>), Trouble> {
    let is_hit = &|trial: &Trial| !trial.is_accepted();
    let mut ran = 0;
    loop {
        let puzzle = &move |number| Some(puzzle(ran + number));
        let swept = runner.sweep(Sweep {
            stage,
            count: count - ran,
            puzzle,
            is_hit,
            alone: false,
            until,
        })?;
        ran += swept.reached + usize::from(swept.hit.is_some());
        runner.log.forget_cut_short();
        let Some(suspect) = swept.hit.clone().filter(|trial| trial.verdict.is_about_cost()) else {
            return Ok((ran, swept.hit));
        };
        let puzzle = &|_| Some(suspect.puzzle.clone());
        let (stage, until) = (Stage::Confirming, Until::Done);
        let again = runner.sweep(Sweep { stage, count: 1, puzzle, is_hit, alone: true, until })?;
        if again.hit.is_some() {
            return Ok((ran, again.hit));
        }
    }
}
