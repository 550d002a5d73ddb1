//! Runs the program on a sample of inputs after its first failure, for the diagnosis.

use std::cell::RefCell;
use std::collections::HashSet;
use std::mem;
use std::rc::Rc;
use std::time::Duration;

use tiltile_exec::{JudgeError, Start};
use tiltile_judge::Stage;
use tiltile_judge::run::{Batch, Runner, TestResult, Verdict};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::puzzle::Puzzle;

use super::observation::{AnswerPosition, Observation};
use super::puzzles;
use super::slow_runs::{SlowRuns, time_limit};
use crate::case::{case_of, puzzle_of};

const LOOK_ALIKES: usize = 12;
/// How many of the earlier passing runs are used. More would only slow the fit.
const EARLIER_PASSES: usize = 100;
/// A sample that time has left with fewer runs counts as cut short.
const MIN_RUNS: usize = 100;

pub struct Sample {
    pub problem: Problem,
    /// One for each input.
    pub observations: Vec<Observation>,
    pub cutoff: Duration,
    /// The time limit of its runs. It is scaled from the runs that finished, so that a hang costs
    /// little.
    pub time_limit: Duration,
    pub is_cut_short: bool,
    /// The inputs that were not made from others, and so count as separate evidence.
    pub independent: HashSet<Puzzle>,
    seen: HashSet<Puzzle>,
    answer_position: AnswerPosition,
    slow_runs: SlowRuns,
}

impl Sample {
    pub async fn collect(
        runner: &mut Runner<'_>,
        problem: Problem,
        failure: &TestResult,
        cutoff: Duration,
    ) -> Result<Self, JudgeError> {
        let now = runner.context.now();
        let time = cutoff.saturating_sub(now);
        let mut results = earlier(&runner.log.results, failure);
        let mut sample = Self {
            problem,
            observations: Vec::new(),
            cutoff,
            time_limit: time_limit(&results, time).min(runner.judged.limits.time),
            is_cut_short: false,
            seen: results.iter().map(|result| puzzle_of(&result.case)).collect(),
            independent: HashSet::new(),
            answer_position: AnswerPosition::Last,
            slow_runs: SlowRuns::default(),
        };
        // Run the easy inputs first: a search with no visited set would spend all the time on a few
        // others.
        let easy = puzzles::easy_numbers(problem);
        let puzzle = |at: usize| puzzles::of_mix(problem, easy[at]);
        let (mut ran, _) = sample.run_batch(runner, easy.len(), &puzzle, now + time / 6).await?;

        let similar = similar(problem, failure);
        let count = (similar.len() + puzzles::mix_size(problem)).min(runner.budget.diagnosis.runs);
        // The two kinds take turns for as long as both last.
        let puzzle = |number: usize| match similar.get(number / 2) {
            Some(puzzle) if number.is_multiple_of(2) => puzzle.clone(),
            Some(_) => puzzles::of_mix(problem, number / 2),
            None => puzzles::of_mix(problem, number - similar.len()),
        };
        let (rest, is_whole) = sample.run_batch(runner, count, &puzzle, now + time / 2).await?;
        ran.extend(rest);
        let has_answers = ran.is_empty() || ran.iter().any(|result| result.answer().is_some());
        sample.is_cut_short = !is_whole && ran.len() < MIN_RUNS && has_answers;
        let inputs = ran.iter().map(|result| puzzle_of(&result.case));
        sample.independent.extend(inputs.filter(|it| !similar.contains(it)));
        results.extend(ran);
        sample.answer_position = AnswerPosition::best(problem, &results);
        sample.observe(runner, results);
        if !failure.verdict.is_about_cost() {
            sample.recheck_time_outs(runner).await?;
        }
        Ok(sample)
    }

    pub fn has_seen(&self, puzzle: &Puzzle) -> bool {
        self.seen.contains(puzzle)
    }

    pub async fn extend(
        &mut self,
        runner: &mut Runner<'_>,
        more: &[Puzzle],
    ) -> Result<(), JudgeError> {
        let puzzle = |at: usize| more[at].clone();
        let (mut ran, is_whole) = self.run_batch(runner, more.len(), &puzzle, self.cutoff).await?;
        self.is_cut_short |= !is_whole;
        ran.retain(|result| result.verdict != Verdict::TimeLimit);
        self.observe(runner, ran);
        Ok(())
    }

    /// Runs the puzzles that are new. Returns the results, and whether there was time for all.
    async fn run_batch(
        &mut self,
        runner: &mut Runner<'_>,
        count: usize,
        puzzle: &dyn Fn(usize) -> Puzzle,
        last_start: Duration,
    ) -> Result<(Vec<Rc<TestResult>>, bool), JudgeError> {
        let (problem, slow_runs, seen) =
            (self.problem, &self.slow_runs, RefCell::new(&mut self.seen));
        let is_wanted =
            |it: &Puzzle| slow_runs.allow(problem, it) && seen.borrow_mut().insert(it.clone());
        let case = |number| Some(case_of(problem, &Some(puzzle(number)).filter(is_wanted)?).into());
        let count_slow_runs = |result: &TestResult| {
            slow_runs.count(problem, result);
            false
        };
        let batch = Batch {
            stop_when: &count_slow_runs,
            trusts_warm: true,
            time_limit: Some(self.time_limit),
            last_start: Some(last_start),
            cutoff: Some(self.cutoff),
            ..runner.plan(Stage::Diagnosing, count, &case)
        };
        // Give the batch an empty log: a full one keeps no more passing runs.
        let before = mem::take(&mut runner.log.results);
        let outcome = runner.run_batch(batch).await;
        let ran = mem::replace(&mut runner.log.results, before);
        runner.log.results.extend(ran.iter().filter(|it| !it.verdict.is_about_cost()).cloned());
        Ok((ran, outcome?.is_whole))
    }

    fn observe(&mut self, runner: &mut Runner, results: Vec<Rc<TestResult>>) {
        let observe = |result| Observation::new(self.problem, result, self.answer_position);
        self.observations.extend(results.into_iter().map(observe));
        if !runner.warm_screening.is_trusted() {
            let stands = |result: &TestResult| !result.is_warm || result.is_accepted();
            self.observations.retain(|it| stands(&it.result));
            runner.log.results.retain(|result| stands(result));
        }
    }

    /// Drops the time-outs if the easiest of them ends when it is given longer.
    async fn recheck_time_outs(&mut self, runner: &mut Runner<'_>) -> Result<(), JudgeError> {
        let is_late = |it: &Observation| it.result.verdict == Verdict::TimeLimit;
        let late = self.observations.iter().filter(|it| is_late(it));
        let Some(easiest) = late.min_by_key(|it| it.steps.unwrap_or(usize::MAX)) else {
            return Ok(());
        };
        let (case, longer) = (&easiest.result.case, self.time_limit * 5);
        let again =
            runner.probe(Stage::Diagnosing, case, Start::Fresh, longer, Some(self.cutoff)).await?;
        if again.is_none_or(|again| !again.verdict.is_about_cost()) {
            self.observations.retain(|it| !is_late(it));
        }
        Ok(())
    }
}

/// Returns the failure, the other failures so far, and a sample of the passes, with each input
/// once.
fn earlier(results: &[Rc<TestResult>], failure: &TestResult) -> Vec<Rc<TestResult>> {
    let (mut seen, mut passes) = (HashSet::from([&failure.case]), 0);
    let is_wanted = |result: &&Rc<TestResult>| {
        let is_spare = result.is_accepted() && puzzles::is_small(&puzzle_of(&result.case));
        passes += usize::from(is_spare);
        !is_spare || passes <= EARLIER_PASSES
    };
    let kept = results.iter().filter(is_wanted).filter(|result| seen.insert(&result.case));
    [Rc::new(failure.clone())].into_iter().chain(kept.cloned()).collect()
}

fn similar(problem: Problem, failure: &TestResult) -> Vec<Puzzle> {
    let puzzle = puzzle_of(&failure.case);
    if failure.verdict.is_about_cost() || !puzzles::is_small(&puzzle) {
        return Vec::new();
    }
    let mut similar = puzzles::look_alikes(problem, &puzzle, LOOK_ALIKES);
    if let Puzzle::Board(board) = &puzzle {
        similar.extend((1..8).map(|way| Puzzle::Board(puzzles::turned(board, way))));
    }
    similar
}
