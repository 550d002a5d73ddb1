//! Decides which cases run in a warm runtime. A warm run can pass a case, and never fail one.

use std::cell::Cell;
use std::time::Duration;

use tiltile_exec::Limits;

use crate::problem::TestCase;

/// One case in this many gets a new process anyway, starting with the first. That finds a program
/// that is right only when warm.
const SPOT_CHECK: usize = 64;
/// The longest input, in bytes, that runs warm. Beyond it, starting the runtime is the smaller cost.
const MAX_INPUT: usize = 40_000;
/// Screening goes on for this many declined runs, and one more for every [`PASSES_PER_DECLINE`].
const FREE_DECLINES: usize = 3;
const PASSES_PER_DECLINE: usize = 10;
/// Where warm failures are trusted, this many are repeated in a new process first, and then one in
/// [`FAILURE_CHECK`].
const FIRST_FAILURES: usize = 3;
const FAILURE_CHECK: usize = 32;

/// Counts how warm runs have fared. The counts are cells, since the runs of a batch share them.
#[derive(Default)]
pub struct WarmScreening {
    is_offered: Cell<bool>,
    cases: Cell<usize>,
    passes: Cell<usize>,
    declined: Cell<usize>,
    failures: Cell<usize>,
}

impl WarmScreening {
    pub fn new(is_offered: bool) -> Self {
        Self { is_offered: is_offered.into(), ..Self::default() }
    }

    pub fn is_short_enough(case: &TestCase) -> bool {
        case.input.len() <= MAX_INPUT
    }

    /// Returns the limits of a warm run. They are so far below the real ones that a cold start
    /// cannot make up the difference.
    pub fn limits(real: Limits) -> Limits {
        Limits {
            time: (real.time / 4).min(Duration::from_secs(1)),
            memory: real.memory / 2,
            ..real
        }
    }

    pub fn takes(&self, case: &TestCase) -> bool {
        let number = self.cases.replace(self.cases.get() + 1);
        // Check less often as the count grows, since by then warm and new runs have long agreed.
        let is_spot_check = number.is_multiple_of(SPOT_CHECK.max(number.next_power_of_two() / 4));
        let pays = self.declined.get() < FREE_DECLINES + self.passes.get() / PASSES_PER_DECLINE;
        self.is_trusted() && pays && !is_spot_check && Self::is_short_enough(case)
    }

    /// Whether the warm failure that has just happened needs no new process.
    pub fn lets_failure_stand(&self) -> bool {
        self.failures.update(|count| count + 1);
        let failures = self.failures.get();
        self.is_trusted() && failures > FIRST_FAILURES && !failures.is_multiple_of(FAILURE_CHECK)
    }

    /// Whether no new process has contradicted a warm run.
    pub fn is_trusted(&self) -> bool {
        self.is_offered.get()
    }

    pub fn note_pass(&self) {
        self.passes.update(|count| count + 1);
    }

    pub fn note_declined(&self) {
        self.declined.update(|count| count + 1);
    }

    /// Stops screening, because a warm run failed where a new process passed. A flaky program would
    /// otherwise get a second chance on each failure.
    pub fn note_disagreement(&self) {
        self.is_offered.set(false);
    }
}
