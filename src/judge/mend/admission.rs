//! Lets cases into the bank, if a draft does on them what the real program does.

use std::time::Duration;

use super::Halt;
use super::bank::Pace;
use super::bench::{Bench, Case, is_pass};
use super::rig::Ration;
use super::runs::Order;
use crate::judge::lab::Stage;
use crate::judge::runner::Runner;
use crate::judge::trial::{Trial, Verdict};
use crate::puzzle::Puzzle;
use crate::repair::Trail;

/// No further case joins the bank, or the screening of a change, after this long.
const ADMISSION_TIME: Duration = Duration::from_millis(2500);
const SCREENED: usize = 400;
const WAVE: usize = 16;

impl Bench<'_> {
    /// Adds as many of `puzzles` to the bank as there is time for.
    pub async fn admit(
        &mut self,
        runner: &mut Runner<'_>,
        mut puzzles: Vec<Puzzle>,
    ) -> Result<(), Halt> {
        puzzles.retain(|puzzle| self.pace.suits(puzzle));
        let end = runner.lab.now() + ADMISSION_TIME;
        for wave in puzzles.chunks(WAVE / 2) {
            let first = self.cases.len();
            self.cases.extend(wave.iter().map(Self::case));
            let trials = self.observe(runner, &[], first..self.cases.len()).await?;
            for (case, trial) in (first..self.cases.len()).zip(trials).rev() {
                self.cases[case].fails = !is_pass(&trial);
                self.cases[case].first_run.clone_from(&trial);
                if let Some(trial) = trial
                    && !self.is_faithful(runner, &trial).await?
                {
                    self.cases.remove(case);
                    self.passes.retain(|&(_, other), _| other < first);
                }
            }
            if runner.lab.is_past(Some(end)) {
                break;
            }
        }
        // What is undefined may well work in a draft, and fail only in the real build.
        if self.cases.iter().all(|case| !case.fails) {
            self.rig.distrust_drafts();
            self.passes.clear();
            self.cases.truncate(WAVE);
            self.cases.iter_mut().for_each(|case| case.first_run = None);
            self.cases.insert(0, Self::case(&self.patient.failure.puzzle));
        }
        Ok(())
    }

    fn case(puzzle: &Puzzle) -> Case {
        Case { puzzle: puzzle.clone(), fuel: None, fails: true, first_run: None }
    }

    /// Whether the real build does what the draft did. A harmless overrun may not be harmless there.
    async fn is_faithful(&self, runner: &mut Runner<'_>, draft: &Trial) -> Result<bool, Halt> {
        let may_differ =
            self.patient.submission.toolchain.checks.is_some() || self.pace == Pace::Lowered;
        if !may_differ || Trail::read(&draft.errors).is_spent {
            return Ok(true);
        }
        let real = match runner.log.trials.iter().find(|real| real.puzzle == draft.puzzle) {
            Some(real) => Some(real.clone()),
            None => {
                runner.run_alone(Stage::Mending, None, &draft.puzzle, Some(self.time.end)).await?
            }
        };
        let real = real.ok_or(Halt::OutOfTime)?;
        Ok(real.answer() == draft.answer() || !real.is_accepted() && real.answer().is_none())
    }

    /// One of `puzzles` that `combo` gets wrong. A proof would find it too, but only after a build.
    pub async fn screen(
        &mut self,
        runner: &mut Runner<'_>,
        combo: &[usize],
        puzzles: impl Fn(usize) -> Puzzle,
    ) -> Result<Option<Puzzle>, Halt> {
        let end = runner.lab.now() + ADMISSION_TIME / 2;
        for first in (0..SCREENED).step_by(WAVE) {
            let wave = (first..first + WAVE).map(&puzzles);
            let wave: Vec<_> = wave.filter(|puzzle| self.pace.suits(puzzle)).collect();
            let order = |puzzle| self.unhurried(combo, puzzle);
            let trials = self.run(runner, &Vec::from_iter(wave.iter().map(order))).await?;
            let wrong = trials.iter().flatten().find(|trial| trial.verdict == Verdict::WrongAnswer);
            if let Some(Trial { puzzle, .. }) = wrong.map(|trial| &**trial) {
                let unchanged = self.run(runner, &[self.unhurried(&[], puzzle)]).await?.remove(0);
                if let Some(unchanged) = unchanged
                    && self.is_faithful(runner, &unchanged).await?
                {
                    return Ok(Some(puzzle.clone()));
                }
            }
            if runner.lab.is_past(Some(end)) {
                break;
            }
        }
        Ok(None)
    }

    fn unhurried<'o>(&self, combo: &'o [usize], puzzle: &'o Puzzle) -> Order<'o> {
        Order {
            combo,
            puzzle,
            ration: Ration { fuel: self.fuel_range(puzzle).end, is_loud: false },
        }
    }
}
