//! Sends the evaluator's runs to the executor, each with its fuel.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use log::debug;

use super::SearchEnd;
use super::evaluator::PatchEvaluator;
use super::mutant_builder::{ProbeSettings, RunSetup};
use crate::judge::context::{Stage, StageProgress};
use crate::judge::executor::{Limits, Run, Start};
use crate::judge::growth;
use crate::judge::runner::Runner;
use crate::judge::test_result::TestResult;
use crate::judge::warm_screening::{self, WarmScreening};
use crate::puzzle::Puzzle;

/// The time limit of a warm run. Fuel ends a run long before this, even on a busy machine.
const WARM_TIME: Duration = Duration::from_secs(3);

/// One candidate patch on one puzzle.
pub struct MutantRun<'o> {
    pub candidate: &'o [usize],
    pub puzzle: &'o Puzzle,
    pub probes: ProbeSettings,
}

impl PatchEvaluator<'_> {
    pub fn fuel_range(&self, puzzle: &Puzzle) -> Range<u64> {
        let usual = &self.target.code.dialect.fuel;
        let needed = match puzzle {
            Puzzle::Board(_) => 0,
            Puzzle::Floor(floor) => (floor.dominoes().len() as u64 * 64).next_power_of_two(),
        };
        usual.start.max(needed)..usual.end.max(needed * 2)
    }

    /// Runs them in parallel. A result is `None` where the compiler refused, or a warm runtime
    /// declined.
    pub async fn run(
        &self,
        runner: &mut Runner<'_>,
        mutant_runs: &[MutantRun<'_>],
    ) -> Result<Vec<Option<Rc<TestResult>>>, SearchEnd> {
        if self.runs.replace(self.runs.get() + mutant_runs.len()) >= runner.budget.repair_runs {
            debug!("no fix: the search has used its {} runs", runner.budget.repair_runs);
            return Err(SearchEnd::OutOfBudget);
        }
        let (mut results, mut running) = (vec![None; mutant_runs.len()], HashMap::new());
        let mut waiting = mutant_runs.iter().enumerate();
        loop {
            let is_late = runner.context.is_past(Some(self.time.end));
            while !is_late
                && running.len() < 2 * runner.context.executor.slots()
                && let Some((at, mutant_run)) = waiting.next()
            {
                if let Some(run @ Run { start, .. }) = self.request(runner, mutant_run) {
                    running.insert(runner.context.run(run), (at, start));
                }
            }
            if running.is_empty() && is_late {
                debug!("no fix: time ran out after {} runs", self.runs.get());
                return Err(SearchEnd::OutOfBudget);
            } else if running.is_empty() {
                return Ok(results);
            } else if is_late {
                running.keys().for_each(|&run| runner.context.executor.abandon(run));
            }
            let done = (runner.context.now() - self.time.start)
                .div_duration_f64(self.time.end.saturating_sub(self.time.start));
            runner.context.show(StageProgress {
                stage: Stage::Repairing,
                done: done.min(1.0),
                left: None,
            });
            let Some((run, ran)) = runner.context.next_run().await? else { continue };
            if let Some(((at, start), ran)) = running.remove(&run).zip(ran) {
                results[at] = Some(
                    TestResult::assess(runner.problem, mutant_runs[at].puzzle.clone(), ran, start)
                        .into(),
                );
            }
        }
    }

    fn request(&self, runner: &Runner, mutant_run: &MutantRun) -> Option<Run> {
        let RunSetup { build, file } = self.builder.setup(
            &self.node_edits(mutant_run.candidate),
            mutant_run.probes,
            &runner.context.redirections,
        )?;
        let is_warm = self.is_warm && growth::size(mutant_run.puzzle) <= warm_screening::MAX_SIZE;
        let (start, limits) = match is_warm {
            true => (Start::Warm, Limits { time: WARM_TIME, ..WarmScreening::limits(self.limits) }),
            false => (Start::Fresh, self.limits),
        };
        Some(Run { build, input: mutant_run.puzzle.to_string(), limits, start, file })
    }
}
