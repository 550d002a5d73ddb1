//! Goes on past the first failure, as quickly as the program allows.

use std::cell::RefCell;
use std::collections::HashSet;
use std::mem;
use std::rc::Rc;
use std::time::Duration;

use super::observation::{Observation, Place};
use super::puzzles;
use super::thrift::{Stops, time_limit};
use crate::judge::executor::{Start, Trouble};
use crate::judge::lab::Stage;
use crate::judge::runner::{Runner, Sweep};
use crate::judge::trial::{Trial, Verdict};
use crate::problem::Problem;
use crate::puzzle::Puzzle;

const LOOK_ALIKES: usize = 12;
/// More of the passes from before the survey would only slow the fit.
const EARLIER_PASSES: usize = 100;
/// A survey of fewer runs was cut short.
const LEAST_RUNS: usize = 100;

pub struct Survey {
    /// One for each input.
    pub observations: Vec<Observation>,
    pub cutoff: Duration,
    /// Scaled from the runs that finished, so that a hang costs little.
    pub time_limit: Duration,
    pub is_cut_short: bool,
    /// The inputs that were not made from others, and so count as separate evidence.
    pub independent: HashSet<Puzzle>,
    seen: HashSet<Puzzle>,
    place: Place,
    stops: Stops,
}

impl Survey {
    pub async fn conduct(
        runner: &mut Runner<'_>,
        failure: &Trial,
        cutoff: Duration,
    ) -> Result<Self, Trouble> {
        let (problem, now) = (runner.problem, runner.lab.now());
        let time = cutoff.saturating_sub(now);
        let mut trials = earlier(&runner.log.trials, failure);
        let mut survey = Self {
            observations: Vec::new(),
            cutoff,
            time_limit: time_limit(&trials, time).min(runner.judged.limits.time),
            is_cut_short: false,
            seen: trials.iter().map(|trial| trial.puzzle.clone()).collect(),
            independent: HashSet::new(),
            place: Place::Last,
            stops: Stops::default(),
        };
        // These come first, since a search that repeats itself spends all its time on a few others.
        let easy = puzzles::easy_numbers(problem);
        let puzzle = |at: usize| puzzles::of_mix(problem, easy[at]);
        let (mut ran, _) = survey.sweep(runner, easy.len(), &puzzle, now + time / 6).await?;

        let similar = similar(problem, failure);
        let count = similar.len() + puzzles::mix_size(problem);
        // The two kinds take turns for as long as both last.
        let puzzle = |number: usize| match similar.get(number / 2) {
            Some(puzzle) if number.is_multiple_of(2) => puzzle.clone(),
            Some(_) => puzzles::of_mix(problem, number / 2),
            None => puzzles::of_mix(problem, number - similar.len()),
        };
        let (rest, is_whole) = survey.sweep(runner, count, &puzzle, now + time / 2).await?;
        ran.extend(rest);
        let has_answers = ran.is_empty() || ran.iter().any(|trial| trial.answer().is_some());
        survey.is_cut_short = !is_whole && ran.len() < LEAST_RUNS && has_answers;
        let inputs = ran.iter().map(|trial| &trial.puzzle);
        survey.independent.extend(inputs.filter(|it| !similar.contains(it)).cloned());
        trials.extend(ran);
        survey.place = Place::best(problem, &trials);
        survey.observe(runner, trials);
        if !failure.verdict.is_about_cost() {
            survey.doubt_time_outs(runner).await?;
        }
        Ok(survey)
    }

    pub fn has_seen(&self, puzzle: &Puzzle) -> bool {
        self.seen.contains(puzzle)
    }

    pub async fn extend(
        &mut self,
        runner: &mut Runner<'_>,
        more: &[Puzzle],
    ) -> Result<(), Trouble> {
        let puzzle = |at: usize| more[at].clone();
        let (ran, is_whole) = self.sweep(runner, more.len(), &puzzle, self.cutoff).await?;
        self.is_cut_short |= !is_whole;
        self.observe(
            runner,
            ran.into_iter().filter(|it| it.verdict != Verdict::TimeLimit).collect(),
        );
        Ok(())
    }

    /// The runs, and whether there was time for all.
    async fn sweep(
        &mut self,
        runner: &mut Runner<'_>,
        count: usize,
        puzzle: &dyn Fn(usize) -> Puzzle,
        last_start: Duration,
    ) -> Result<(Vec<Rc<Trial>>, bool), Trouble> {
        let (problem, stops, seen) = (runner.problem, &self.stops, RefCell::new(&mut self.seen));
        let is_wanted =
            |it: &Puzzle| stops.allow(problem, it) && seen.borrow_mut().insert(it.clone());
        let puzzle = |number| Some(puzzle(number)).filter(is_wanted);
        let count_in = |trial: &Trial| {
            stops.count(problem, trial);
            false
        };
        let sweep = Sweep {
            is_hit: &count_in,
            trusts_warm: true,
            time_limit: Some(self.time_limit),
            last_start: Some(last_start),
            cutoff: Some(self.cutoff),
            ..runner.plan(Stage::Diagnosing, count, &puzzle)
        };
        // A log that is full keeps no more passes, and the survey needs its own.
        let before = mem::take(&mut runner.log.trials);
        let swept = runner.sweep(sweep).await;
        let ran = mem::replace(&mut runner.log.trials, before);
        runner.log.trials.extend(ran.iter().filter(|it| !it.verdict.is_about_cost()).cloned());
        Ok((ran, swept?.is_whole))
    }

    fn observe(&mut self, runner: &mut Runner, trials: Vec<Rc<Trial>>) {
        let observe = |trial| Observation::new(runner.problem, trial, self.place);
        self.observations.extend(trials.into_iter().map(observe));
        if !runner.screen.is_trusted() {
            let stands = |trial: &Trial| !trial.is_warm || trial.is_accepted();
            self.observations.retain(|it| stands(&it.trial));
            runner.log.trials.retain(|trial| stands(trial));
        }
    }

    /// Forgets the time-outs if the easiest of them ends when it is given longer.
    async fn doubt_time_outs(&mut self, runner: &mut Runner<'_>) -> Result<(), Trouble> {
        let is_late = |it: &Observation| it.trial.verdict == Verdict::TimeLimit;
        let late = self.observations.iter().filter(|it| is_late(it));
        let Some(easiest) = late.min_by_key(|it| it.steps.unwrap_or(usize::MAX)) else {
            return Ok(());
        };
        let puzzle = |_| Some(easiest.trial.puzzle.clone());
        let plan = runner.plan(Stage::Diagnosing, 1, &puzzle);
        let (time_limit, cutoff) = (Some(self.time_limit * 5), Some(self.cutoff));
        let sweep =
            Sweep { is_hit: &|_| true, target: Some(runner.judged), time_limit, cutoff, ..plan };
        let again = runner.sweep(Sweep { start: Start::Fresh, ..sweep }).await?.hit;
        if again.is_none_or(|again| !again.verdict.is_about_cost()) {
            self.observations.retain(|it| !is_late(it));
        }
        Ok(())
    }
}

/// The failure, the other failures so far, and a sample of the passes, with each input once.
fn earlier(trials: &[Rc<Trial>], failure: &Trial) -> Vec<Rc<Trial>> {
    let (mut seen, mut passes) = (HashSet::from([&failure.puzzle]), 0);
    let is_wanted = |trial: &&Rc<Trial>| {
        let is_spare = trial.is_accepted() && puzzles::is_small(&trial.puzzle);
        passes += usize::from(is_spare);
        !is_spare || passes <= EARLIER_PASSES
    };
    let kept = trials.iter().filter(is_wanted).filter(|trial| seen.insert(&trial.puzzle));
    [Rc::new(failure.clone())].into_iter().chain(kept.cloned()).collect()
}

fn similar(problem: Problem, failure: &Trial) -> Vec<Puzzle> {
    if failure.verdict.is_about_cost() || !puzzles::is_small(&failure.puzzle) {
        return Vec::new();
    }
    let mut similar = puzzles::look_alikes(problem, &failure.puzzle, LOOK_ALIKES);
    if let Puzzle::Board(board) = &failure.puzzle {
        similar.extend((1..8).map(|way| Puzzle::Board(puzzles::turned(board, way))));
    }
    similar
}
