//! Sends the evaluator's runs to the executor, each with its fuel.

use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use log::debug;
use tiltile_exec::{Limits, Start};

use super::SearchEnd;
use super::evaluator::{HEADROOM, PatchEvaluator};
use super::mutant_builder::{ProbeSettings, RunSetup};
use crate::context::{Stage, StageProgress, Task};
use crate::problem::TestCase;
use crate::run::{Target, TestResult, Verdict, WarmScreening};

/// The time limit of a warm run. Fuel ends a run long before this, even on a busy machine.
const WARM_TIME: Duration = Duration::from_secs(3);
/// A program that is known to be too slow runs only this long to show where it spends its time.
const SLOW_RUN_TIME: Duration = Duration::from_millis(1500);
/// The least time limit of a mutant in C or C++.
const NATIVE_TIME: Duration = Duration::from_millis(60);
/// A run that takes longer is named in the debug log, since a few of them use up a step's time.
const NOTABLE_TIME: Duration = Duration::from_millis(250);
/// The least fuel for each byte of a large input.
const FUEL_PER_BYTE: u64 = 16;

/// One candidate patch on one case.
pub struct MutantRun<'o> {
    pub candidate: &'o [usize],
    pub case: &'o TestCase,
    pub probes: ProbeSettings,
}

impl PatchEvaluator<'_, '_> {
    pub fn fuel_range(&self, case: &TestCase) -> Range<u64> {
        let usual = &self.target.code.dialect.fuel;
        let needed = (case.input.len() as u64 * FUEL_PER_BYTE).next_power_of_two();
        usual.start.max(needed)..usual.end.max(needed * 2)
    }

    /// Runs them in parallel. A result is `None` where the compiler refused, or a warm runtime
    /// declined.
    pub async fn run(
        &self,
        runs: &[MutantRun<'_>],
    ) -> Result<Vec<Option<Rc<TestResult>>>, SearchEnd> {
        if self.runs.replace(self.runs.get() + runs.len()) >= self.max_runs {
            debug!("no fix: the search has used its {} runs", self.max_runs);
            return Err(SearchEnd::OutOfBudget);
        }
        let (context, mut results) = (self.runner.context, vec![None; runs.len()]);
        let numbered = runs.iter().enumerate();
        let mut waiting = numbered.filter_map(|(number, run)| Some((number, self.task(run)?)));
        let mut tasks = Vec::new();
        while !context.is_past(Some(self.time.end)) {
            tasks.extend(waiting.by_ref().take(context.queue_length() - tasks.len()));
            if tasks.is_empty() {
                return Ok(results);
            }
            let Range { start, end } = self.time;
            let done = (context.now() - start).div_duration_f64(end.saturating_sub(start)).min(1.0);
            self.runner.show(StageProgress { stage: Stage::Repairing, done, left: None });
            if let Some((number, result)) = context.next_done(&mut tasks).await? {
                if let Some(slow) = result.as_ref().filter(|it| it.usage.time > NOTABLE_TIME) {
                    let MutantRun { candidate, probes, .. } = runs[number];
                    let (time, candidate) = (slow.usage.time, self.describe(candidate));
                    debug!("slow run, of {time:.1?} with {} fuel: {candidate}", probes.fuel);
                }
                results[number] = result.map(Rc::new);
            }
        }
        drop(tasks);
        context.until_idle().await?;
        debug!("no fix: time ran out after {} runs", self.runs.get());
        Err(SearchEnd::OutOfBudget)
    }

    /// Returns the run, or `None` if no build holds its candidate.
    fn task<'t>(&'t self, run: &'t MutantRun) -> Option<Task<'t, Option<TestResult>>> {
        let node_edits = self.node_edits(run.candidate);
        let RunSetup { build, file } =
            self.builder.setup(&node_edits, run.probes, &self.runner.adaptation.edits)?;
        let (start, limits) = match self.is_warm && WarmScreening::is_short_enough(run.case) {
            true => (Start::Warm, Limits { time: WARM_TIME, ..WarmScreening::limits(self.limits) }),
            false => (Start::Fresh, Limits { time: self.time_limit(run), ..self.limits }),
        };
        Some(Box::pin(self.runner.execute(run.case, Target { build, limits }, start, file)))
    }

    /// Returns the time limit of a run in a new process.
    fn time_limit(&self, run: &MutantRun) -> Duration {
        if run.candidate.is_empty() && self.target.failure.verdict == Verdict::TimeLimit {
            return self.limits.time.min(SLOW_RUN_TIME);
        }
        // Keep it short for a mutant in C or C++ with little fuel: a hang in the library burns none.
        let is_short = self.target.submission.toolchain.checks.is_some()
            && !run.candidate.is_empty()
            && run.probes.fuel < self.fuel_range(run.case).end;
        let test = self.tests.iter().find(|it| is_short && it.case == *run.case);
        let first_run = test.and_then(|it| it.first_run.as_deref());
        let least = NATIVE_TIME * self.runner.context.time_factor();
        first_run.map_or(self.limits.time, |it| {
            self.limits.time.min(least + it.usage.time * HEADROOM as u32)
        })
    }
}
