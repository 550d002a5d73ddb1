//! Looks for a failing input: in the suite, then in the user's tests, then at random.

use std::cmp::Reverse;
use std::rc::Rc;
use std::time::Duration;

use super::Settings;
use super::executor::{Start, Trouble};
use super::lab::Stage;
use super::runner::{Runner, Sweep};
use super::trial::{Trial, Verdict};
use crate::problem::suite::{self, Case};
use crate::problem::validate;
use crate::puzzle::Puzzle;

/// AC needs this many random cases, unless the user sets another number or a time.
pub const RANDOM_CASES: usize = 3000;
pub const EARLIER_CASE: &str = "earlier";
/// How many of the slowest warm runs are timed in a new process, besides the largest.
const MEASURED: usize = 3;

/// How many cases of each kind ran.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub built_in: usize,
    pub tests: usize,
    pub random: usize,
    pub random_time: Duration,
    /// How many of the earlier counterexamples passed before one failed. They are in no total.
    pub retried: usize,
    /// The cases that AC needs and for which the deadline left no time.
    pub skipped: usize,
    /// The names of the user's tests that are no valid input of the problem.
    pub invalid_tests: Vec<String>,
}

impl Tally {
    pub fn total(&self) -> usize {
        self.built_in + self.tests + self.random
    }
}

/// The first run that failed.
pub struct Catch {
    pub case: String,
    pub is_users_test: bool,
    pub trial: Rc<Trial>,
}

/// Puzzles with their names, made only when their turn comes.
struct Batch<'a> {
    stage: Stage,
    count: usize,
    name: &'a dyn Fn(usize) -> String,
    puzzle: &'a dyn Fn(usize) -> Puzzle,
    start: Start,
    last_start: Option<Duration>,
}

impl<'a> Batch<'a> {
    fn new(
        stage: Stage,
        count: usize,
        name: &'a dyn Fn(usize) -> String,
        puzzle: &'a dyn Fn(usize) -> Puzzle,
    ) -> Self {
        Self { stage, count, name, puzzle, start: Start::Warm, last_start: None }
    }
}

/// Runs the suite, the user's tests, and the `earlier` inputs
/// that failed before the problem was known.
pub async fn required_cases(
    runner: &mut Runner<'_>,
    suite: &[Case],
    settings: &Settings,
    earlier: &[Puzzle],
    tally: &mut Tally,
) -> Result<Option<Catch>, Trouble> {
    let is_valid = |(_, puzzle): &&(_, Puzzle)| validate::puzzle(runner.problem, puzzle).is_ok();
    let (tests, invalid): (Vec<_>, Vec<_>) = settings.tests.iter().partition(is_valid);
    tally.invalid_tests = invalid.into_iter().map(|(name, _)| name.clone()).collect();

    let (name, puzzle) = (|at: usize| suite[at].name.clone(), |at: usize| suite[at].puzzle());
    let batch = Batch::new(Stage::Suite, suite.len(), &name, &puzzle);
    if let Some(catch) = first_failure(runner, batch, &mut tally.built_in).await? {
        return Ok(Some(catch));
    }
    let (name, puzzle) = (|at: usize| tests[at].0.clone(), |at: usize| tests[at].1.clone());
    let batch = Batch::new(Stage::Suite, tests.len(), &name, &puzzle);
    if let Some(catch) = first_failure(runner, batch, &mut tally.tests).await? {
        return Ok(Some(Catch { is_users_test: true, ..catch }));
    }
    let (mut repeated, name) = (0, |at| format!("probe-{at}"));
    let puzzle = |at: usize| earlier[at].clone();
    let batch = Batch::new(Stage::Suite, earlier.len(), &name, &puzzle);
    let catch = first_failure(runner, batch, &mut repeated).await?;
    if catch.is_none() {
        tally.skipped = suite.len() + tests.len() + earlier.len() - tally.total() - repeated;
    }
    Ok(catch)
}

/// Runs the counterexamples to earlier versions, up to the first that is for another problem.
pub async fn earlier_counterexamples(
    runner: &mut Runner<'_>,
    puzzles: &[Puzzle],
    tally: &mut Tally,
) -> Result<Option<Catch>, Trouble> {
    let count =
        puzzles.iter().take_while(|it| validate::puzzle(runner.problem, it).is_ok()).count();
    let (name, puzzle) = (|_| EARLIER_CASE.to_owned(), |at: usize| puzzles[at].clone());
    let batch = Batch::new(Stage::Suite, count, &name, &puzzle);
    let catch = first_failure(runner, batch, &mut tally.retried).await?;
    tally.retried -= usize::from(catch.is_some());
    Ok(catch)
}

/// The first case of the suite on which the program is wrong whichever problem it is for.
pub async fn failure_under_every_reading(
    runner: &mut Runner<'_>,
    suite: &[Case],
    tally: &mut Tally,
) -> Result<Option<Catch>, Trouble> {
    let puzzle = |at: usize| Some(suite[at].puzzle());
    let is_hit = &Trial::fails_every_reading;
    let swept = runner.sweep(Sweep { is_hit, ..runner.plan(Stage::Suite, suite.len(), &puzzle) });
    let swept = swept.await?;
    runner.log.forget_cut_short();
    let Some(suspect) = swept.hit else { return Ok(None) };
    let confirmed = confirm(runner, suspect).await?.filter(|trial| is_hit(trial));
    Ok(confirmed.map(|trial| {
        tally.built_in = swept.reached + 1;
        Catch { case: suite[swept.reached].name.clone(), is_users_test: false, trial }
    }))
}

pub async fn random_cases(
    runner: &mut Runner<'_>,
    settings: &Settings,
    tally: &mut Tally,
) -> Result<Option<Catch>, Trouble> {
    let time = settings.random_time;
    let count = match time {
        Some(_) => settings.random_cases.unwrap_or(usize::MAX),
        None => settings.required_random_cases(),
    };
    let (problem, began) = (runner.problem, runner.lab.now());
    let case = |number: usize| suite::random(problem, settings.seed, number as u64);
    let (name, puzzle) = (|number| case(number).name, |number| case(number).puzzle());
    let last_start = time.map(|time| began + time);
    let batch = Batch { last_start, ..Batch::new(Stage::Random, count, &name, &puzzle) };
    let catch = first_failure(runner, batch, &mut tally.random).await;
    tally.random_time = runner.lab.now() - began;
    catch
}

/// Runs `count` puzzles of the caller's making, and counts in `ran` those that did.
pub async fn further_cases(
    runner: &mut Runner<'_>,
    count: usize,
    puzzle: &dyn Fn(usize) -> Puzzle,
    ran: &mut usize,
) -> Result<Option<Catch>, Trouble> {
    let name = |number| format!("further-{number}");
    first_failure(runner, Batch::new(Stage::Random, count, &name, puzzle), ran).await
}

/// Gives the costliest warm runs up to each of `sizes` a new process, since only that can be timed.
pub async fn measure(runner: &mut Runner<'_>, sizes: &[usize]) -> Result<Option<Catch>, Trouble> {
    let mut chosen = Vec::new();
    for &size in sizes {
        let larger = runner.log.unmeasured.split_off(&size.saturating_add(1));
        let within = std::mem::replace(&mut runner.log.unmeasured, larger);
        let mut trials: Vec<_> = within.into_values().collect();
        chosen.extend(trials.pop());
        trials.sort_by_key(|trial| Reverse(trial.usage.time));
        chosen.extend(trials.into_iter().take(MEASURED));
    }
    let (name, puzzle) = (|_| "costliest".to_owned(), |at: usize| chosen[at].puzzle.clone());
    let batch = Batch::new(Stage::Measuring, chosen.len(), &name, &puzzle);
    first_failure(runner, Batch { start: Start::Fresh, ..batch }, &mut 0).await
}

/// Counts in `ran` the puzzles that ran, the last of them being the failure if there is one.
async fn first_failure(
    runner: &mut Runner<'_>,
    batch: Batch<'_>,
    ran: &mut usize,
) -> Result<Option<Catch>, Trouble> {
    let Batch { stage, count, name, puzzle, start, last_start } = batch;
    loop {
        let first = *ran;
        let rest = |number| Some(puzzle(first + number));
        let sweep = Sweep { start, last_start, ..runner.plan(stage, count - first, &rest) };
        let swept = runner.sweep(sweep).await?;
        *ran += swept.reached;
        runner.log.forget_cut_short();
        let Some(suspect) = swept.hit else { return Ok(None) };
        let Some(trial) = confirm(runner, suspect).await? else { return Ok(None) };
        *ran += 1;
        if !trial.is_accepted() {
            return Ok(Some(Catch { case: name(*ran - 1), is_users_test: false, trial }));
        }
    }
}

/// A run that may have suffered from the others counts only alone, and not if the deadline ends it.
async fn confirm(
    runner: &mut Runner<'_>,
    suspect: Rc<Trial>,
) -> Result<Option<Rc<Trial>>, Trouble> {
    let had_margin = suspect.verdict == Verdict::TimeLimit && runner.lab.executor.time_factor() > 1;
    if !suspect.verdict.is_about_cost() || had_margin {
        return Ok(Some(suspect));
    }
    let alone = runner.run_alone(Stage::Confirming, None, &suspect.puzzle, runner.deadline).await?;
    runner.has_open_suspect |= alone.is_none();
    Ok(alone)
}
