//! Solves a stream on all cores. Each thread reads a batch in its turn, solves it alone, and hands
//! the answers in, so reading overlaps with the other threads' solving.
//!
//! `--max-memory` bounds all searches together. Each first runs within its thread's share, and one
//! that needs more runs again by itself, with all the memory and all the threads. So whether a
//! search gives up never depends on the number of threads.

use std::sync::{Mutex, PoisonError, RwLock};

use tiltile_i18n::say;
use tiltile_puzzles::cpu::Cpu;
use tiltile_puzzles::domino::Floor;
use tiltile_puzzles::marble::Board;
use tiltile_puzzles::marble::solver::{SmallBoard, SmallSolver, within_limit};
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::search::{GaveUp, Outcome, Reason, Search};

use super::Settings;
use super::batch::{Batch, Batches, Other};
use super::ordered::{OrderedOutput, Printed};
use crate::cli::Failure;
use crate::cli::input::Input;
use crate::cli::interrupt::InterruptGuard;
use crate::cli::progress::StatusLine;

/// A search that outgrows this many bytes is long enough to deserve a progress line.
const SHORT_SEARCH: u64 = 32 << 20;
/// A search with many marbles gains from all threads much sooner.
const SHORT_SEARCH_OF_MANY: u64 = 1 << 20;
/// Up to this limit, one crowded board that waits for its turn would be a tenth of it or more.
const TIGHT_LIMIT: u64 = 256 << 20;
const MAX_PATH_AS_TEXT: usize = 4096;

struct Pipeline<'a> {
    settings: &'a Settings<'a>,
    batches: Mutex<Batches>,
    output: OrderedOutput,
    /// Held for writing by a search that runs by itself.
    memory: RwLock<()>,
}

pub fn solve_all(input: Input, settings: &Settings) {
    // A person's puzzles come one at a time.
    let is_terminal = input.is_terminal;
    let batches = Mutex::new(Batches::new(input, settings));
    let pipeline =
        &Pipeline { settings, batches, output: OrderedOutput::default(), memory: RwLock::new(()) };
    std::thread::scope(|scope| {
        pipeline.work(|| {
            for _ in 1..if is_terminal { 1 } else { (settings.threads)() } {
                // A thread that cannot be started leaves its share to the others.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || pipeline.work(|| ()));
            }
        });
    });
}

impl Pipeline<'_> {
    /// Calls `start_helpers` once it is clear that there is more than a moment's work.
    fn work(&self, start_helpers: impl FnOnce()) {
        let mut start_helpers = Some(start_helpers);
        let mut small_solver = None;
        loop {
            let mut batches = self.batches.lock().unwrap_or_else(PoisonError::into_inner);
            if batches.finished {
                return;
            }
            let (index, batch) = (batches.count, batches.next());
            if matches!(batch.others.last(), Some((_, Other::Failure(_)))) {
                self.output.expect_failure();
            }
            let needs_help = !batches.finished && (index > 0 || batch.small_boards.len() > 1);
            let _reading_paused = self.leaves_no_room_to_read(&batch).then_some(batches);
            if needs_help && let Some(start) = start_helpers.take() {
                start();
            }
            let results = self.solve(batch, &mut small_solver);
            self.output.submit(index, results, self.settings);
        }
    }

    /// Whether a large puzzle, read by another thread meanwhile, could break the memory limit.
    fn leaves_no_room_to_read(&self, batch: &Batch) -> bool {
        let is_tight = self.settings.search.max_memory <= TIGHT_LIMIT;
        let memory = match batch.others.last() {
            Some((_, Other::Puzzle { puzzle: Puzzle::Board(board), .. })) => board.memory(),
            Some((_, Other::Puzzle { puzzle: Puzzle::Floor(floor), .. })) => {
                Floor::least_memory(floor.size())
            }
            _ => return false,
        };
        (is_tight && batch.ends_heavy) || memory > self.share(SHORT_SEARCH)
    }

    fn share(&self, at_most: u64) -> u64 {
        // Only under a tight limit is it worth asking the system for the number of cores.
        const MANY_THREADS: u64 = 64;
        let limit = self.settings.search.max_memory;
        if limit / MANY_THREADS >= at_most {
            at_most
        } else {
            at_most.min(limit / (self.settings.threads)() as u64)
        }
    }

    fn solve(&self, batch: Batch, small_solver: &mut Option<SmallSolver>) -> Vec<Printed> {
        let (mut results, mut text, mut done) = (Vec::new(), Vec::new(), 0);
        for (after, other) in batch.others {
            self.solve_small(&batch.small_boards[done..after], small_solver, &mut text);
            done = after;
            let printed = match other {
                Other::Puzzle { number, puzzle } => self.solve_puzzle(number, &puzzle, &mut text),
                Other::Note(note) => Some(Printed::Note(note)),
                Other::Failure(failure) => Some(Printed::Failure(failure)),
            };
            if let Some(printed) = printed {
                let is_failure = matches!(printed, Printed::Failure(_));
                results.extend([Printed::Text(std::mem::take(&mut text)), printed]);
                if is_failure {
                    self.output.expect_failure();
                    return results;
                }
            }
        }
        self.solve_small(&batch.small_boards[done..], small_solver, &mut text);
        results.push(Printed::Text(text));
        results
    }

    fn solve_small(
        &self,
        boards: &[SmallBoard],
        solver: &mut Option<SmallSolver>,
        text: &mut Vec<u8>,
    ) {
        if boards.is_empty() {
            return;
        }
        let (solver, Settings { format, search, .. }) =
            (solver.get_or_insert_with(SmallSolver::default), self.settings);
        Cpu::detect().run(
            #[inline(always)]
            || {
                for &board in boards {
                    format.board(within_limit(solver.solve(board), search), text);
                }
            },
        );
    }

    /// Appends the answer to `text`, or returns what must be printed in its place.
    fn solve_puzzle(&self, number: u64, puzzle: &Puzzle, text: &mut Vec<u8>) -> Option<Printed> {
        let answer = match puzzle {
            Puzzle::Board(board) => self.solve_board(board, text).map(|()| None),
            Puzzle::Floor(floor) => self.solve_floor(floor, text),
        };
        answer.unwrap_or_else(|gave_up| {
            let language = self.settings.language;
            let mut failure =
                Failure::gave_up(&gave_up, matches!(puzzle, Puzzle::Board(_)), language);
            if number > 1 {
                failure = failure.map_message(|message| {
                    say!(language, cli::in_puzzle, puzzle = number, message)
                });
            }
            Some(Printed::Failure(failure))
        })
    }

    fn solve_board(&self, board: &Board, text: &mut Vec<u8>) -> Result<(), GaveUp> {
        let (format, is_pair) = (self.settings.format, board.start().marbles().len() <= 2);
        let short = if is_pair { SHORT_SEARCH } else { SHORT_SEARCH_OF_MANY };
        let mut outcome = self.search(short, |search| board.solve(search))?;
        // With two marbles it is cheap to learn whether any route exists, which JSON tells.
        if outcome == Outcome::NoneWithinLimit && format.json && is_pair {
            match self.search(short, |search| board.solve(&search.max_moves(None))) {
                Ok(Outcome::Unsolvable) => outcome = Outcome::Unsolvable,
                Err(gave_up) if gave_up.reason == Reason::Cancelled => return Err(gave_up),
                _ => {}
            }
        }
        format.board(outcome.as_ref().map(|route| &route[..]), text);
        Ok(())
    }

    fn solve_floor(&self, floor: &Floor, text: &mut Vec<u8>) -> Result<Option<Printed>, GaveUp> {
        let outcome = self.search(SHORT_SEARCH, |search| floor.solve(search))?;
        let last_tile = floor.last_tile();
        if matches!(&outcome, Outcome::Solved(path) if path.tile_count() > MAX_PATH_AS_TEXT) {
            return Ok(Some(Printed::LongPath { outcome, last_tile }));
        }
        Ok(self
            .settings
            .format
            .floor(&outcome, last_tile, text)
            .err()
            .map(|error| Printed::Failure(error.into())))
    }

    fn search<R>(
        &self,
        short: u64,
        solve: impl Fn(&Search) -> Result<R, GaveUp>,
    ) -> Result<R, GaveUp> {
        let Settings { search, threads, language, .. } = self.settings;
        let shared = self.memory.read();
        if let Ok(result) = solve(&search.max_memory(self.share(short))) {
            return Ok(result);
        }
        drop(shared);

        let _alone = self.memory.write();
        let (status, interrupt) = (StatusLine::new(), InterruptGuard::start());
        let show = |progress| status.show_search(progress, *language);
        solve(&search.threads(threads()).on_progress(&show).cancel_on(interrupt.flag()))
    }
}
