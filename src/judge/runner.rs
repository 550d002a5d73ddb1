//! Runs the program on many puzzles at once, and remembers what it saw.

use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::build::Program;
use super::log::Log;
use super::process::{Ending, Limits, installed_memory};
use super::seat::Seat;
use super::{Monitor, Stage, Trial, Trouble};
use crate::problem::Problem;
use crate::puzzle::Puzzle;
use crate::search::parallel;

/// Puzzles to run in order until one is a hit. The first hit is the same on any number of threads.
pub struct Sweep<'a> {
    pub stage: Stage,
    pub count: usize,
    /// `None` skips that number.
    pub puzzle: &'a (dyn Fn(usize) -> Option<Puzzle> + Sync),
    pub is_hit: &'a (dyn Fn(&Trial) -> bool + Sync),
    /// Whether each run has the machine to itself.
    pub alone: bool,
    pub until: Until,
}

#[derive(Clone, Copy)]
pub enum Until {
    Done,
    /// No run starts later.
    LastStart(Instant),
    /// Runs that are still going then are abandoned too.
    Cutoff(Instant),
}

pub struct Swept {
    pub hit: Option<Arc<Trial>>,
    /// The number of the hit, or else of the first puzzle that did not run.
    pub reached: usize,
}

pub struct Runner<'a> {
    program: &'a Program,
    root: &'a Path,
    threads: usize,
    limits_for: &'a (dyn Fn(Problem) -> Limits + Sync),
    pub monitor: Monitor<'a>,
    seats: Vec<Seat>,
    problem: Problem,
    pub log: Log,
}

impl<'a> Runner<'a> {
    pub fn new(
        program: &'a Program,
        root: &'a Path,
        threads: usize,
        limits_for: &'a (dyn Fn(Problem) -> Limits + Sync),
        monitor: Monitor<'a>,
    ) -> Self {
        let (seats, problem, log) = (Vec::new(), Problem::FewestInTen, Log::default());
        Self { program, root, threads, limits_for, monitor, seats, problem, log }
    }

    /// Starts afresh, with the answers and limits of `problem`.
    pub fn set_problem(&mut self, problem: Problem) {
        (self.problem, self.log) = (problem, Log::default());
    }

    pub fn problem(&self) -> Problem {
        self.problem
    }

    pub fn limits(&self) -> Limits {
        (self.limits_for)(self.problem)
    }

    pub fn sweep(&mut self, sweep: Sweep) -> Result<Swept, Trouble> {
        let threads = if sweep.alone { 1 } else { self.threads.min(sweep.count).max(1) };
        while self.seats.len() < threads {
            let seat = Seat::new(self.root.join(format!("run{}", self.seats.len())))?;
            self.program.install(&seat.folder)?;
            self.seats.push(seat);
        }
        let mut limits = self.limits();
        let invocation = self.program.invocation(limits.memory);
        if let Some(installed) = installed_memory().filter(|_| !sweep.alone) {
            // Runaways on every core at once must still leave the machine half of its memory.
            limits.memory = limits.memory.min(installed / 2 / threads as u64);
        }

        let (started, problem, monitor) = (Instant::now(), self.problem, self.monitor);
        let (last_start, cutoff) = match sweep.until {
            Until::Done => (None, None),
            Until::LastStart(time) => (Some(time), None),
            Until::Cutoff(time) => (Some(time), Some(time)),
        };
        let is_past = |time: Option<Instant>| time.is_some_and(|time| Instant::now() >= time);
        // Numbers from `end` on are no longer wanted.
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(sweep.count));
        let show = || {
            let by_count = next.load(SeqCst).saturating_sub(threads) as f64 / sweep.count as f64;
            let by_time =
                last_start.map_or(0.0, |last| started.elapsed().div_duration_f64(last - started));
            (monitor.show)(sweep.stage, by_count.max(by_time).min(1.0));
        };
        let log = Mutex::new(&mut self.log);
        let work = |seat: &mut Seat| -> Result<Option<(usize, Arc<Trial>)>, Trouble> {
            while !is_past(last_start) {
                if monitor.is_interrupted() {
                    return Err(Trouble::Interrupted);
                }
                let number = next.fetch_add(1, SeqCst);
                let is_unwanted = || {
                    show();
                    number >= end.load(SeqCst) || is_past(cutoff)
                };
                if is_unwanted() {
                    break;
                }
                let Some(puzzle) = (sweep.puzzle)(number) else { continue };
                let input = puzzle.to_string();
                let usage =
                    seat.run(&invocation, input.as_bytes(), limits, monitor, &is_unwanted)?;
                if usage.ending == Ending::Cancelled {
                    break;
                }
                let mut trial = Trial::assess(problem, puzzle, usage, seat)?;
                if !trial.errors.is_empty() {
                    trial.errors = self.program.in_users_terms(&trial.errors);
                }
                let trial = Arc::new(trial);
                log.lock().unwrap_or_else(PoisonError::into_inner).record(number, &trial);
                if (sweep.is_hit)(&trial) {
                    end.fetch_min(number, SeqCst);
                    return Ok(Some((number, trial)));
                }
            }
            Ok(None)
        };
        let seats = self.seats[..threads].iter_mut().collect();
        let hits =
            parallel::map(threads, seats, |seat| work(seat).inspect_err(|_| end.store(0, SeqCst)));
        let hits = hits.into_iter().collect::<Result<Vec<_>, _>>()?;
        let swept = match hits.into_iter().flatten().min_by_key(|(number, _)| *number) {
            Some((reached, trial)) => Swept { hit: Some(trial), reached },
            None => Swept { hit: None, reached: next.into_inner().min(sweep.count) },
        };
        self.log.settle(swept.reached);
        Ok(swept)
    }
}
