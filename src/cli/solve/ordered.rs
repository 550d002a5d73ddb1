//! Prints the batches' results in the order of the input, whichever thread finishes first.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use tiltile_puzzles::domino::{Path, Tile};
use tiltile_puzzles::search::Outcome;

use super::Settings;
use crate::cli::Failure;
use crate::cli::failure::note;

/// A thread may run this many batches ahead of the one being printed.
const MAX_WAITING: u64 = 64;

pub enum Printed {
    Text(Vec<u8>),
    /// An answer too long to hold as text.
    LongPath {
        outcome: Outcome<Path>,
        last_tile: Tile,
    },
    Note(String),
    Failure(Failure),
}

#[derive(Default)]
pub struct OrderedOutput {
    queue: Mutex<Queue>,
    advanced: Condvar,
    is_failure_ahead: AtomicBool,
}

#[derive(Default)]
struct Queue {
    next: u64,
    waiting: BTreeMap<u64, Vec<Printed>>,
}

impl OrderedOutput {
    /// Says that a failure will be handed in. A closed pipe then no longer ends the process, which
    /// would pass for success.
    pub fn expect_failure(&self) {
        self.is_failure_ahead.store(true, Ordering::SeqCst);
    }

    /// Hands in the results of batch `index`, counted from 0. A failure ends the process when its
    /// turn comes, because another thread may by then be waiting for input that never arrives.
    pub fn submit(&self, index: u64, results: Vec<Printed>, settings: &Settings) {
        // Nothing is gained by running on after a failure, and long paths must not pile up.
        let must_wait = results
            .iter()
            .any(|printed| matches!(printed, Printed::LongPath { .. } | Printed::Failure(_)));
        let lead = if must_wait { 0 } else { MAX_WAITING };
        let queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        let queue = self.advanced.wait_while(queue, |queue| index > queue.next + lead);
        let queue = &mut *queue.unwrap_or_else(PoisonError::into_inner);

        queue.waiting.insert(index, results);
        while let Some(results) = queue.waiting.remove(&queue.next) {
            for failure in results.into_iter().filter_map(|printed| print(printed, settings).err())
            {
                if !(failure.is_closed_pipe() && self.is_failure_ahead.load(Ordering::SeqCst)) {
                    std::process::exit(failure.report(settings.language) as i32);
                }
            }
            queue.next += 1;
        }
        self.advanced.notify_all();
    }
}

fn print(printed: Printed, settings: &Settings) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match printed {
        Printed::Text(text) => out.write_all(&text)?,
        Printed::LongPath { outcome, last_tile } => {
            settings.format.floor(&outcome, last_tile, &mut out)?
        }
        Printed::Note(text) => note(settings.language, text),
        Printed::Failure(failure) => return Err(failure),
    }
    Ok(out.flush()?)
}
