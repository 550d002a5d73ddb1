//! Decides which cases a warm runtime may screen. All that it can tell is that an answer is right.

use std::time::Duration;

use super::executor::Limits;
use super::growth;
use crate::puzzle::Puzzle;

/// One case in this many gets a new process all the same, starting with the first. A program that
/// is right only when warm is then found out.
const SPOT_CHECK: usize = 64;
/// Beyond a board's cells, and a floor's N, starting the runtime is the smaller part of the cost.
pub const LARGEST_SIZE: usize = 100;
/// Screening goes on for this many declined runs, and one more for every [`PASSES_PER_DECLINE`].
const FREE_DECLINES: usize = 3;
const PASSES_PER_DECLINE: usize = 10;
/// Where warm failures may stand, the first few are repeated all the same, and then one in this many.
const FIRST_FAILURES: usize = 3;
const FAILURE_CHECK: usize = 32;

pub struct Screen {
    is_offered: bool,
    cases: usize,
    passes: usize,
    declined: usize,
    failures: usize,
}

impl Screen {
    pub fn new(is_offered: bool) -> Self {
        Self { is_offered, cases: 0, passes: 0, declined: 0, failures: 0 }
    }

    /// So far below the real limits that a cold start cannot make up the difference.
    pub fn limits(real: Limits) -> Limits {
        Limits { time: (real.time / 4).min(Duration::from_secs(1)), memory: real.memory / 2 }
    }

    pub fn takes(&mut self, puzzle: &Puzzle) -> bool {
        // The checks thin out, since by then the two have agreed for long.
        let is_spot_check =
            self.cases.is_multiple_of(SPOT_CHECK.max(self.cases.next_power_of_two() / 4));
        self.cases += 1;
        let pays = self.declined < FREE_DECLINES + self.passes / PASSES_PER_DECLINE;
        self.is_offered && pays && !is_spot_check && growth::size(puzzle) <= LARGEST_SIZE
    }

    /// Whether the warm failure that has just happened needs no new process.
    pub fn lets_failure_stand(&mut self) -> bool {
        self.failures += 1;
        self.is_trusted()
            && self.failures > FIRST_FAILURES
            && !self.failures.is_multiple_of(FAILURE_CHECK)
    }

    /// Whether no new process has contradicted a warm run.
    pub fn is_trusted(&self) -> bool {
        self.is_offered
    }

    pub fn note_pass(&mut self) {
        self.passes += 1;
    }

    pub fn note_declined(&mut self) {
        self.declined += 1;
    }

    /// A warm run failed where a new process passed. If the program is unsteady, screening on would
    /// give each of its failures a second chance.
    pub fn note_disagreement(&mut self) {
        self.is_offered = false;
    }
}
