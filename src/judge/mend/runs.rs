//! Hands the bench's runs to the executor, each with its fuel.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use super::Halt;
use super::bench::Bench;
use super::rig::Ration;
use crate::judge::executor::{Limits, Run, Start};
use crate::judge::growth;
use crate::judge::lab::{Headway, Stage};
use crate::judge::runner::Runner;
use crate::judge::screen::{self, Screen};
use crate::judge::trial::Trial;
use crate::puzzle::Puzzle;

/// Fuel ends a run long before this, even on a busy machine, where a warm run's time is rough.
const WARM_TIME: Duration = Duration::from_secs(3);

/// One run to make.
pub struct Order<'o> {
    pub combo: &'o [usize],
    pub puzzle: &'o Puzzle,
    pub ration: Ration,
}

impl Bench<'_> {
    pub fn fuel_range(&self, puzzle: &Puzzle) -> Range<u64> {
        let usual = &self.patient.code.dialect.fuel;
        let needed = match puzzle {
            Puzzle::Board(_) => 0,
            Puzzle::Floor(floor) => (floor.dominoes().len() as u64 * 64).next_power_of_two(),
        };
        usual.start.max(needed)..usual.end.max(needed * 2)
    }

    /// There is no trial where the compiler refused, or a warm runtime declined.
    pub async fn run(
        &self,
        runner: &mut Runner<'_>,
        orders: &[Order<'_>],
    ) -> Result<Vec<Option<Rc<Trial>>>, Halt> {
        let (mut trials, mut running) = (vec![None; orders.len()], HashMap::new());
        let mut waiting = orders.iter().enumerate();
        loop {
            let is_late = runner.lab.is_past(Some(self.time.end));
            while !is_late
                && running.len() < 2 * runner.lab.executor.seats()
                && let Some((at, order)) = waiting.next()
            {
                if let Some(run @ Run { start, .. }) = self.request(runner, order) {
                    running.insert(runner.lab.run(run), (at, start));
                }
            }
            if running.is_empty() {
                return if is_late { Err(Halt::OutOfTime) } else { Ok(trials) };
            } else if is_late {
                running.keys().for_each(|&run| runner.lab.executor.abandon(run));
            }
            let done = (runner.lab.now() - self.time.start)
                .div_duration_f64(self.time.end.saturating_sub(self.time.start));
            runner.lab.show(Headway { stage: Stage::Mending, done: done.min(1.0), left: None });
            let Some((run, ran)) = runner.lab.next_run().await? else { continue };
            if let Some(((at, start), ran)) = running.remove(&run).zip(ran) {
                trials[at] = Some(
                    Trial::assess(runner.problem, orders[at].puzzle.clone(), ran, start).into(),
                );
            }
        }
    }

    fn request(&self, runner: &Runner, order: &Order) -> Option<Run> {
        let (build, file) =
            self.rig.setup(&self.steps(order.combo), order.ration, &runner.lab.redirections)?;
        let is_warm = self.is_warm && growth::size(order.puzzle) <= screen::LARGEST_SIZE;
        let (start, limits) = match is_warm {
            true => (Start::Warm, Limits { time: WARM_TIME, ..Screen::limits(self.limits) }),
            false => (Start::Fresh, self.limits),
        };
        Some(Run { build, input: order.puzzle.to_string(), limits, start, file })
    }
}
