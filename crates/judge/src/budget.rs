//! How much work each stage after the verdict may do.
//!
//! Work is counted in runs of the program, so a report is the same on a slow or busy machine.
//! Time is the last resort, for a program whose runs are slow.

use std::time::Duration;

/// The most work for one stage. The stage ends at whichever it reaches first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StageBudget {
    pub runs: usize,
    pub time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Running a failing input again, to tell whether the program is flaky.
    pub confirming: StageBudget,
    pub shrinking: StageBudget,
    /// The sample of inputs that symptoms and causes are read from.
    pub diagnosis: StageBudget,
    /// Shrinking and diagnosis each get only this after a small input has run out of time or memory,
    /// since confirming that failure has already taken much of the minute.
    pub costly_shrinking_time: Duration,
    pub costly_diagnosis_time: Duration,
    /// Running the whole suite with the sanitizers on.
    pub sanitizer_time: Duration,
    /// Running one input with and without zeroed variables, in turn.
    pub unset_variable: StageBudget,
    /// Tracing the program's own search, on a few inputs.
    pub tracing_time: Duration,
    /// Choosing the tests that every candidate patch is tried on.
    pub repair_tests: StageBudget,
    /// Running halves of a slow input, to see how the time grows.
    pub growth_time: Duration,
    /// The search for a fix ends after this much work that has found no further step.
    pub repair_step: StageBudget,
    /// All its runs. Its time is whatever the other stages leave.
    pub repair_runs: usize,
    /// Trying a patch on further inputs before it gets a build of its own.
    pub patch_screening: StageBudget,
    /// Confirming a partial fix, and shrinking the input that it still fails on.
    pub partial_fix: StageBudget,
    /// Running a patch with the sanitizers on.
    pub patch_sanitizer: StageBudget,
    /// The inputs aimed at where patches go wrong, all of which a fix must pass. The search leaves
    /// this time for them before a deadline that the user has set.
    pub validation: StageBudget,
    /// The random inputs that a fix is tested on last. They add to the evidence and are not
    /// required, so no deadline gives them more time.
    pub random_validation: StageBudget,
}

impl Budget {
    /// With no deadline, a report ends this long after the start. That leaves time to clean up
    /// within a minute.
    pub const USUAL_TIME: Duration = Duration::from_secs(57);

    /// With no deadline, a patch that passes the repair tests gets this long for all the others.
    pub const VALIDATION_TIME: Duration = Duration::from_secs(60);

    /// Returns the budget for a program that may take until `deadline`.
    ///
    /// A deadline beyond the usual time raises the times, and the runs of the search, in proportion.
    pub fn until(self, deadline: Duration) -> Self {
        let factor = deadline.div_duration_f64(Self::USUAL_TIME).max(1.0);
        let longer = |stage: StageBudget| StageBudget { time: stage.time.mul_f64(factor), ..stage };
        Self {
            confirming: longer(self.confirming),
            shrinking: longer(self.shrinking),
            diagnosis: longer(self.diagnosis),
            costly_shrinking_time: self.costly_shrinking_time.mul_f64(factor),
            costly_diagnosis_time: self.costly_diagnosis_time.mul_f64(factor),
            sanitizer_time: self.sanitizer_time.mul_f64(factor),
            unset_variable: longer(self.unset_variable),
            tracing_time: self.tracing_time.mul_f64(factor),
            repair_tests: longer(self.repair_tests),
            growth_time: self.growth_time.mul_f64(factor),
            repair_step: StageBudget {
                runs: (self.repair_step.runs as f64 * factor) as usize,
                ..longer(self.repair_step)
            },
            repair_runs: (self.repair_runs as f64 * factor) as usize,
            patch_screening: longer(self.patch_screening),
            partial_fix: longer(self.partial_fix),
            patch_sanitizer: longer(self.patch_sanitizer),
            validation: longer(self.validation),
            random_validation: self.random_validation,
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        let stage = |runs, seconds| StageBudget { runs, time: Duration::from_secs_f64(seconds) };
        Self {
            confirming: stage(5, 1.0),
            shrinking: stage(5000, 12.0),
            diagnosis: stage(400, 15.0),
            costly_shrinking_time: Duration::from_secs(4),
            costly_diagnosis_time: Duration::from_secs(9),
            sanitizer_time: Duration::from_secs(10),
            unset_variable: stage(8, 2.0),
            tracing_time: Duration::from_secs(8),
            repair_tests: stage(80, 2.5),
            growth_time: Duration::from_secs(6),
            repair_step: stage(10_000, 10.0),
            repair_runs: 40_000,
            patch_screening: stage(400, 1.25),
            partial_fix: stage(96, 1.0),
            patch_sanitizer: stage(100, 1.0),
            validation: stage(2000, 9.0),
            random_validation: stage(3000, 1.5),
        }
    }
}
