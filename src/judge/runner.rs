//! Runs the program on batches of puzzles in parallel, and logs the results.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use super::budget::Budget;
use super::context::{JudgeContext, Stage, StageProgress};
use super::executor::{BuildId, JudgeError, Limits, Run, RunId, RunOutput, Start};
use super::run_log::RunLog;
use super::test_result::TestResult;
use super::warm_screening::WarmScreening;
use crate::problem::Problem;
use crate::puzzle::Puzzle;

/// The time left is estimated only after this long, since the first runs are not typical.
const PACE_KNOWN_AFTER: Duration = Duration::from_secs(2);

/// A build, with the limits that it runs under.
#[derive(Clone, Copy)]
pub struct Target {
    pub build: BuildId,
    pub limits: Limits,
}

/// Puzzles to run in order until `stop_when` holds. It stops at the same one on any number of
/// slots.
pub struct Batch<'a> {
    pub stage: Stage,
    pub count: usize,
    /// Makes the puzzle of that number. `None` skips it.
    pub puzzle: &'a dyn Fn(usize) -> Option<Puzzle>,
    pub stop_when: &'a dyn Fn(&TestResult) -> bool,
    /// The cheapest start that will do. A warm run that fails is repeated in a new process.
    pub start: Start,
    /// Whether a warm failure counts without a repeat, for as long as spot checks confirm such
    /// failures. It is then evidence, and never a verdict.
    pub trusts_warm: bool,
    /// A shorter time limit than the real one. Reaching it is no verdict.
    pub time_limit: Option<Duration>,
    /// A build to run in place of the judged one. Its runs are not logged.
    pub target: Option<Target>,
    /// The time after which no run starts.
    pub last_start: Option<Duration>,
    /// The time at which the runs that are still going are abandoned.
    pub cutoff: Option<Duration>,
}

pub struct BatchResult {
    pub stopped_at: Option<Rc<TestResult>>,
    /// The number of the puzzle that it stopped at, or else of the first that did not run.
    pub reached: usize,
    /// How many puzzles ran up to there. Those that ran only because a slot was free are left out.
    pub runs: usize,
    /// Whether it stopped or reached its end before time ran out.
    pub is_whole: bool,
}

pub struct Runner<'a> {
    pub context: JudgeContext<'a>,
    pub judged: Target,
    pub problem: Problem,
    pub began: Duration,
    /// When to stop. Until there is a failure, only the user sets it.
    pub deadline: Option<Duration>,
    pub budget: Budget,
    /// Whether the deadline came before a run that was over a limit could be repeated alone.
    pub has_open_suspect: bool,
    pub screen: WarmScreening,
    pub log: RunLog,
}

/// A run that has been asked for.
struct Attempt {
    number: usize,
    puzzle: Puzzle,
    start: Start,
    /// The warm run that has already failed on it.
    failed_warm: Option<TestResult>,
}

/// The progress of a batch.
struct BatchState {
    began: Duration,
    attempts: HashMap<RunId, Attempt>,
    next: usize,
    /// The numbers of the puzzles that have been started, in order.
    started: Vec<usize>,
    /// Numbers from here on are no longer wanted.
    end: usize,
    stopped_at: Option<(usize, Rc<TestResult>)>,
}

impl<'a> Runner<'a> {
    /// Clears the log, and goes on with the answers and limits of `problem`.
    pub fn set_problem(&mut self, problem: Problem, limits: Limits) {
        (self.problem, self.judged.limits, self.log) = (problem, limits, RunLog::default());
    }

    /// Returns a batch for the judged build that stops at the first failure, or at the deadline.
    pub fn plan<'s>(
        &self,
        stage: Stage,
        count: usize,
        puzzle: &'s dyn Fn(usize) -> Option<Puzzle>,
    ) -> Batch<'s> {
        Batch {
            stage,
            count,
            puzzle,
            stop_when: &|result| !result.is_accepted(),
            start: Start::Warm,
            trusts_warm: false,
            time_limit: None,
            target: None,
            last_start: None,
            cutoff: self.deadline,
        }
    }

    /// Runs one puzzle in a new process, with no other run beside it. Returns `None` if `cutoff`
    /// comes first.
    pub async fn run_alone(
        &mut self,
        stage: Stage,
        target: Option<Target>,
        puzzle: &Puzzle,
        cutoff: Option<Duration>,
    ) -> Result<Option<Rc<TestResult>>, JudgeError> {
        let puzzle = |_| Some(puzzle.clone());
        let plan = self.plan(stage, 1, &puzzle);
        let batch = Batch { stop_when: &|_| true, start: Start::Alone, target, cutoff, ..plan };
        Ok(self.run_batch(batch).await?.stopped_at)
    }

    /// Runs a batch, and returns only when none of its runs is left.
    pub async fn run_batch(&mut self, batch: Batch<'_>) -> Result<BatchResult, JudgeError> {
        let (began, attempts) = (self.context.now(), HashMap::new());
        let mut state = BatchState {
            began,
            attempts,
            next: 0,
            started: Vec::new(),
            end: batch.count,
            stopped_at: None,
        };
        loop {
            if self.context.is_past(batch.cutoff) {
                let running = state.attempts.values().map(|attempt| attempt.number);
                let first_unfinished = running.min().unwrap_or(state.next);
                self.give_up_from(first_unfinished, &mut state);
            }
            self.fill_slots(&batch, &mut state);
            if state.attempts.is_empty() {
                break;
            }
            self.context.show(state.progress(&batch, self.context.now()));
            let Some((run, ran)) = self.context.next_run().await? else { continue };
            if let Some(attempt) = state.attempts.remove(&run).filter(|it| it.number < state.end) {
                self.take_in(attempt, ran, &batch, &mut state);
            }
        }
        let (number, stopped_at) = state.stopped_at.unzip();
        let reached = number.unwrap_or(state.next.min(state.end));
        self.log.settle(reached);
        let runs =
            state.started.partition_point(|&it| it < reached) + usize::from(stopped_at.is_some());
        Ok(BatchResult {
            is_whole: stopped_at.is_some() || reached == batch.count,
            stopped_at,
            reached,
            runs,
        })
    }

    fn fill_slots(&mut self, batch: &Batch, state: &mut BatchState) {
        // Queue a second run for each slot, so that no slot idles while the next puzzle is made.
        let width = if batch.start == Start::Alone { 1 } else { 2 * self.context.executor.slots() };
        while state.attempts.len() < width
            && state.next < state.end
            && !self.context.is_past(batch.last_start)
        {
            let number = state.next;
            state.next += 1;
            let Some(puzzle) = (batch.puzzle)(number) else { continue };
            state.started.push(number);
            let start = match batch.start {
                Start::Warm if !self.screen.takes(&puzzle) => Start::Fresh,
                start => start,
            };
            self.launch(Attempt { number, puzzle, start, failed_warm: None }, batch, state);
        }
    }

    fn launch(&mut self, attempt: Attempt, batch: &Batch, state: &mut BatchState) {
        let Target { build, limits } = batch.target.unwrap_or(self.judged);
        let mut limits =
            if attempt.start == Start::Warm { WarmScreening::limits(limits) } else { limits };
        limits.time = limits.time.min(batch.time_limit.unwrap_or(Duration::MAX));
        let (input, start) = (attempt.puzzle.to_string(), attempt.start);
        let run = Run { build, input, limits, start, file: None };
        state.attempts.insert(self.context.run(run), attempt);
    }

    fn take_in(
        &mut self,
        attempt: Attempt,
        ran: Option<RunOutput>,
        batch: &Batch,
        state: &mut BatchState,
    ) {
        let Attempt { number, puzzle, start, failed_warm } = attempt;
        let afresh =
            |puzzle, failed_warm| Attempt { number, puzzle, start: Start::Fresh, failed_warm };
        let result = match ran {
            Some(ran) => TestResult::assess(self.problem, puzzle, ran, start),
            None if start == Start::Warm => {
                self.screen.note_declined();
                return self.launch(afresh(puzzle, None), batch, state);
            }
            None => return self.give_up_from(number, state),
        };
        match failed_warm {
            Some(warm)
                if result.is_accepted()
                    || batch.trusts_warm && !result.answers_like(&warm, self.problem) =>
            {
                self.screen.note_disagreement()
            }
            _ if start != Start::Warm => {}
            _ if result.is_accepted() || batch.trusts_warm && self.screen.lets_failure_stand() => {
                self.screen.note_pass()
            }
            _ => return self.launch(afresh(result.puzzle.clone(), Some(result)), batch, state),
        }
        let result = Rc::new(result);
        if batch.target.is_none() {
            self.log.record(number, &result);
        }
        if (batch.stop_when)(&result) {
            state.stopped_at = Some((number, result));
            self.give_up_from(number, state);
        }
    }

    fn give_up_from(&mut self, number: usize, state: &mut BatchState) {
        if number < state.end {
            state.end = number;
            let unwanted = state.attempts.iter().filter(|(_, attempt)| attempt.number >= number);
            unwanted.for_each(|(&run, _)| self.context.executor.abandon(run));
        }
    }
}

impl BatchState {
    fn progress(&self, batch: &Batch, now: Duration) -> StageProgress {
        let (spent, finished) = (now - self.began, self.next - self.attempts.len());
        let by_pace = (finished > 0 && spent >= PACE_KNOWN_AFTER).then(|| {
            let seconds = spent.as_secs_f64() / finished as f64 * (batch.count - finished) as f64;
            Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
        });
        let end = batch.last_start.into_iter().chain(batch.cutoff).min();
        let by_time = end.map_or(0.0, |end| spent.div_duration_f64(end.saturating_sub(self.began)));
        StageProgress {
            stage: batch.stage,
            done: (finished as f64 / batch.count as f64).max(by_time).min(1.0),
            left: by_pace.map(|left| end.map_or(left, |end| left.min(end.saturating_sub(now)))),
        }
    }
}
