//! Runs the program on many puzzles at once, and remembers what it saw.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use super::executor::{BuildId, Limits, Ran, Run, RunId, Start, Trouble};
use super::lab::{Headway, Lab, Stage};
use super::log::Log;
use super::screen::Screen;
use super::trial::Trial;
use crate::problem::Problem;
use crate::puzzle::Puzzle;

/// The first runs say little about the pace of the rest.
const PACE_KNOWN_AFTER: Duration = Duration::from_secs(2);

/// A build, with the limits that it runs under.
#[derive(Clone, Copy)]
pub struct Target {
    pub build: BuildId,
    pub limits: Limits,
}

/// Puzzles to run in order until one is a hit. The first hit is the same on any number of seats.
pub struct Sweep<'a> {
    pub stage: Stage,
    pub count: usize,
    /// `None` skips that number.
    pub puzzle: &'a dyn Fn(usize) -> Option<Puzzle>,
    pub is_hit: &'a dyn Fn(&Trial) -> bool,
    /// The cheapest start that will do. A warm run that is not right is repeated afresh.
    pub start: Start,
    /// Lets a warm run that is not right stand, for as long as spot checks bear such runs out. One
    /// of them is evidence, and never a verdict.
    pub trusts_warm: bool,
    /// A shorter limit than the real one. A run that reaches it is no verdict either.
    pub time_limit: Option<Duration>,
    /// Another build than the judged one. Its runs are no evidence, so they are not logged.
    pub target: Option<Target>,
    /// No run starts later.
    pub last_start: Option<Duration>,
    /// Runs that are still going then are abandoned too.
    pub cutoff: Option<Duration>,
}

pub struct Swept {
    pub hit: Option<Rc<Trial>>,
    /// The number of the hit, or else of the first puzzle that did not run.
    pub reached: usize,
    /// Whether it came to a hit or to its end before time ran out.
    pub is_whole: bool,
}

pub struct Runner<'a> {
    pub lab: Lab<'a>,
    pub judged: Target,
    pub problem: Problem,
    pub began: Duration,
    /// When to stop. Until there is a failure, only the user sets it.
    pub deadline: Option<Duration>,
    /// Whether the deadline came before a run that was over a limit could be repeated alone.
    pub has_open_suspect: bool,
    pub screen: Screen,
    pub log: Log,
}

/// A run that has been asked for.
struct Attempt {
    number: usize,
    puzzle: Puzzle,
    start: Start,
    /// The warm run that has already gone wrong on it.
    failed_warm: Option<Trial>,
}

/// The state of a sweep.
struct Flight {
    began: Duration,
    attempts: HashMap<RunId, Attempt>,
    next: usize,
    /// Numbers from here on are no longer wanted.
    end: usize,
    hit: Option<(usize, Rc<Trial>)>,
}

impl<'a> Runner<'a> {
    /// Forgets the runs so far, and goes on with the answers and limits of `problem`.
    pub fn set_problem(&mut self, problem: Problem, limits: Limits) {
        (self.problem, self.judged.limits, self.log) = (problem, limits, Log::default());
    }

    /// A sweep of the judged build that stops at the first failure, or at the deadline.
    pub fn plan<'s>(
        &self,
        stage: Stage,
        count: usize,
        puzzle: &'s dyn Fn(usize) -> Option<Puzzle>,
    ) -> Sweep<'s> {
        let (is_hit, start) = (&|trial: &Trial| !trial.is_accepted(), Start::Warm);
        let (target, last_start, cutoff) = (None, None, self.deadline);
        let (trusts_warm, time_limit) = (false, None);
        Sweep {
            stage,
            count,
            puzzle,
            is_hit,
            start,
            trusts_warm,
            time_limit,
            target,
            last_start,
            cutoff,
        }
    }

    /// One run in a new process. There is none if `cutoff` comes first.
    pub async fn run_alone(
        &mut self,
        stage: Stage,
        target: Option<Target>,
        puzzle: &Puzzle,
        cutoff: Option<Duration>,
    ) -> Result<Option<Rc<Trial>>, Trouble> {
        let puzzle = |_| Some(puzzle.clone());
        let plan = self.plan(stage, 1, &puzzle);
        let sweep = Sweep { is_hit: &|_| true, start: Start::Alone, target, cutoff, ..plan };
        Ok(self.sweep(sweep).await?.hit)
    }

    /// Returns only when none of its runs is left.
    pub async fn sweep(&mut self, sweep: Sweep<'_>) -> Result<Swept, Trouble> {
        let (began, attempts) = (self.lab.now(), HashMap::new());
        let mut flight = Flight { began, attempts, next: 0, end: sweep.count, hit: None };
        loop {
            if self.lab.is_past(sweep.cutoff) {
                let running = flight.attempts.values().map(|attempt| attempt.number);
                let first_unfinished = running.min().unwrap_or(flight.next);
                self.give_up_from(first_unfinished, &mut flight);
            }
            self.fill_seats(&sweep, &mut flight);
            if flight.attempts.is_empty() {
                break;
            }
            self.lab.show(flight.headway(&sweep, self.lab.now()));
            let Some((run, ran)) = self.lab.next_run().await? else { continue };
            if let Some(attempt) = flight.attempts.remove(&run).filter(|it| it.number < flight.end)
            {
                self.take_in(attempt, ran, &sweep, &mut flight);
            }
        }
        let (number, hit) = flight.hit.unzip();
        let reached = number.unwrap_or(flight.next.min(flight.end));
        self.log.settle(reached);
        Ok(Swept { is_whole: hit.is_some() || reached == sweep.count, hit, reached })
    }

    fn fill_seats(&mut self, sweep: &Sweep, flight: &mut Flight) {
        // With a run waiting behind each, no seat idles while the judge makes the next puzzle.
        let width = if sweep.start == Start::Alone { 1 } else { 2 * self.lab.executor.seats() };
        while flight.attempts.len() < width
            && flight.next < flight.end
            && !self.lab.is_past(sweep.last_start)
        {
            let number = flight.next;
            flight.next += 1;
            let Some(puzzle) = (sweep.puzzle)(number) else { continue };
            let start = match sweep.start {
                Start::Warm if !self.screen.takes(&puzzle) => Start::Fresh,
                start => start,
            };
            self.launch(Attempt { number, puzzle, start, failed_warm: None }, sweep, flight);
        }
    }

    fn launch(&mut self, attempt: Attempt, sweep: &Sweep, flight: &mut Flight) {
        let Target { build, limits } = sweep.target.unwrap_or(self.judged);
        let mut limits = if attempt.start == Start::Warm { Screen::limits(limits) } else { limits };
        limits.time = limits.time.min(sweep.time_limit.unwrap_or(Duration::MAX));
        let (input, start) = (attempt.puzzle.to_string(), attempt.start);
        let run = Run { build, input, limits, start, file: None };
        flight.attempts.insert(self.lab.run(run), attempt);
    }

    fn take_in(&mut self, attempt: Attempt, ran: Option<Ran>, sweep: &Sweep, flight: &mut Flight) {
        let Attempt { number, puzzle, start, failed_warm } = attempt;
        let afresh =
            |puzzle, failed_warm| Attempt { number, puzzle, start: Start::Fresh, failed_warm };
        let trial = match ran {
            Some(ran) => Trial::assess(self.problem, puzzle, ran, start),
            None if start == Start::Warm => {
                self.screen.note_declined();
                return self.launch(afresh(puzzle, None), sweep, flight);
            }
            None => return self.give_up_from(number, flight),
        };
        match failed_warm {
            Some(warm)
                if trial.is_accepted()
                    || sweep.trusts_warm && !trial.answers_like(&warm, self.problem) =>
            {
                self.screen.note_disagreement()
            }
            _ if start != Start::Warm => {}
            _ if trial.is_accepted() || sweep.trusts_warm && self.screen.lets_failure_stand() => {
                self.screen.note_pass()
            }
            _ => return self.launch(afresh(trial.puzzle.clone(), Some(trial)), sweep, flight),
        }
        let trial = Rc::new(trial);
        if sweep.target.is_none() {
            self.log.record(number, &trial);
        }
        if (sweep.is_hit)(&trial) {
            flight.hit = Some((number, trial));
            self.give_up_from(number, flight);
        }
    }

    fn give_up_from(&mut self, number: usize, flight: &mut Flight) {
        if number < flight.end {
            flight.end = number;
            let unwanted = flight.attempts.iter().filter(|(_, attempt)| attempt.number >= number);
            unwanted.for_each(|(&run, _)| self.lab.executor.abandon(run));
        }
    }
}

impl Flight {
    fn headway(&self, sweep: &Sweep, now: Duration) -> Headway {
        let (spent, finished) = (now - self.began, self.next - self.attempts.len());
        let by_pace = (finished > 0 && spent >= PACE_KNOWN_AFTER).then(|| {
            let seconds = spent.as_secs_f64() / finished as f64 * (sweep.count - finished) as f64;
            Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
        });
        let end = sweep.last_start.into_iter().chain(sweep.cutoff).min();
        let by_time = end.map_or(0.0, |end| spent.div_duration_f64(end.saturating_sub(self.began)));
        Headway {
            stage: sweep.stage,
            done: (finished as f64 / sweep.count as f64).max(by_time).min(1.0),
            left: by_pace.map(|left| end.map_or(left, |end| left.min(end.saturating_sub(now)))),
        }
    }
}
