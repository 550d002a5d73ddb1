//! Decides which cases run in a warm runtime. A warm run can pass a case, and never fail one.

use std::time::Duration;

use super::executor::Limits;
use super::growth;
use crate::puzzle::Puzzle;

/// One case in this many gets a new process anyway, starting with the first. That finds a program
/// that is right only when warm.
const SPOT_CHECK: usize = 64;
/// The largest input, in cells or N, that runs warm. Beyond it, starting the runtime is the smaller
/// cost.
pub const MAX_SIZE: usize = 100;
/// Screening goes on for this many declined runs, and one more for every [`PASSES_PER_DECLINE`].
const FREE_DECLINES: usize = 3;
const PASSES_PER_DECLINE: usize = 10;
/// Where warm failures are trusted, this many are repeated in a new process first, and then one in
/// [`FAILURE_CHECK`].
const FIRST_FAILURES: usize = 3;
const FAILURE_CHECK: usize = 32;

pub struct WarmScreening {
    is_offered: bool,
    cases: usize,
    passes: usize,
    declined: usize,
    failures: usize,
}

impl WarmScreening {
    pub fn new(is_offered: bool) -> Self {
        Self { is_offered, cases: 0, passes: 0, declined: 0, failures: 0 }
    }

    /// Returns the limits of a warm run. They are so far below the real ones that a cold start
    /// cannot make up the difference.
    pub fn limits(real: Limits) -> Limits {
        Limits { time: (real.time / 4).min(Duration::from_secs(1)), memory: real.memory / 2 }
    }

    pub fn takes(&mut self, puzzle: &Puzzle) -> bool {
        // Check less often as the count grows, since by then warm and new runs have long agreed.
        let is_spot_check =
            self.cases.is_multiple_of(SPOT_CHECK.max(self.cases.next_power_of_two() / 4));
        self.cases += 1;
        let pays = self.declined < FREE_DECLINES + self.passes / PASSES_PER_DECLINE;
        self.is_offered && pays && !is_spot_check && growth::size(puzzle) <= MAX_SIZE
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

    /// Stops screening, because a warm run failed where a new process passed. A flaky program would
    /// otherwise get a second chance on each failure.
    pub fn note_disagreement(&mut self) {
        self.is_offered = false;
    }
}
