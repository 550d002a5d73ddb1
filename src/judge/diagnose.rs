//! Names a mistake only when one model, and no other, accounts for every run.
//!
//! A model that fits one failure is just a suspect. The program is then run where the suspect says
//! it must fail, where suspects disagree, and where the suspect says it must be right.

use std::collections::HashSet;
use std::time::Duration;

use super::executor::Trouble;
use super::lab::Stage;
use super::log::Log;
use super::probes::{self, Pool, Probes, Wanted};
use super::runner::{Runner, Sweep};
use super::trial::Trial;
use crate::problem::mistakes::{Mistake, Variant};
use crate::puzzle::Puzzle;

/// A name needs at least this many different inputs that went wrong as its model says.
const LEAST_FAILURES: usize = 5;
/// How many inputs of each kind a round runs.
const PROBES: usize = 12;
const FIRST_CONTROLS: usize = 32;
const ROUNDS: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Diagnosis {
    pub variant: Variant,
    /// The different inputs on which the program was compared with the model. All of them agreed.
    pub agreed: usize,
    /// Those of them on which both are wrong.
    pub failures: usize,
}

pub struct Inquiry {
    suspects: Vec<Variant>,
    /// The inputs that have been weighed.
    seen: HashSet<Puzzle>,
    /// How much of the log has been weighed.
    read: usize,
    failures: usize,
    /// Whether each failing run costs a whole limit.
    is_costly: bool,
    /// Whether a whole round ran without changing the chief suspect.
    is_tested: bool,
    /// Inputs chosen to make the chief suspect fail.
    aimed: Vec<Puzzle>,
}

impl Inquiry {
    pub fn open(runner: &Runner, failure: &Trial) -> Self {
        let problem = runner.problem;
        let mut inquiry = Self {
            suspects: Mistake::of(problem).flat_map(|mistake| mistake.variants(problem)).collect(),
            seen: HashSet::new(),
            read: 0,
            failures: 0,
            is_costly: failure.verdict.is_about_cost(),
            is_tested: false,
            aimed: Vec::new(),
        };
        inquiry.weigh(failure);
        inquiry.catch_up(&runner.log);
        inquiry
    }

    /// Runs rounds of probes until the matter is settled. Tells whether there was time for that.
    pub async fn probe(
        &mut self,
        runner: &mut Runner<'_>,
        cutoff: Option<Duration>,
    ) -> Result<bool, Trouble> {
        let pool = Pool::new(runner.problem);
        for round in 0..ROUNDS {
            let Some(chief) = self.chief() else { break };
            let wanted = Wanted {
                failures: if self.is_costly { LEAST_FAILURES } else { PROBES },
                controls: if round == 0 { FIRST_CONTROLS } else { PROBES },
                others: if self.is_costly { 0 } else { PROBES },
            };
            let Probes { puzzles, aimed } = pool.choose(chief, &self.suspects, &self.seen, wanted);
            let puzzle = |at: usize| Some(puzzles[at].clone());
            let clears_all = |trial: &Trial| !self.suspects.iter().any(|it| agrees(it, trial));
            let plan = runner.plan(Stage::Diagnosing, puzzles.len(), &puzzle);
            let swept = runner.sweep(Sweep { is_hit: &clears_all, cutoff, ..plan }).await?;

            self.aimed = aimed;
            self.catch_up(&runner.log);
            self.is_tested = swept.is_whole && self.suspects.contains(&chief);
            if !swept.is_whole {
                return Ok(false);
            } else if self.conclude(&runner.log).is_some() {
                break;
            }
        }
        Ok(true)
    }

    pub fn conclude(&mut self, log: &Log) -> Option<Diagnosis> {
        self.catch_up(log);
        let variant = self.chief().filter(|_| self.is_tested && self.failures >= LEAST_FAILURES)?;
        let is_rival = |other: &Variant| {
            other.mistake != variant.mistake && is_broad(other) == is_broad(&variant)
        };
        let is_sure = !self.suspects.iter().any(is_rival)
            && (!is_broad(&variant) || self.failed_where_aimed(log));
        is_sure.then_some(Diagnosis { variant, agreed: self.seen.len(), failures: self.failures })
    }

    /// A broad model also allows right answers, so the program must really fail where it does.
    fn failed_where_aimed(&self, log: &Log) -> bool {
        let failures = log.trials.iter().filter(|trial| !trial.is_accepted());
        let failed: HashSet<_> = failures.map(|trial| &trial.puzzle).collect();
        self.aimed.iter().filter(|aim| failed.contains(aim)).count() * 3 >= self.aimed.len() * 2
    }

    fn chief(&self) -> Option<Variant> {
        self.suspects.iter().copied().min_by_key(is_broad)
    }

    fn catch_up(&mut self, log: &Log) {
        for trial in &log.trials[self.read..] {
            if !trial.is_accepted() || probes::is_small(&trial.puzzle) {
                self.weigh(trial);
            }
        }
        self.read = log.trials.len();
    }

    fn weigh(&mut self, trial: &Trial) {
        self.suspects.retain(|suspect| agrees(suspect, trial));
        if !self.suspects.is_empty() && self.seen.insert(trial.puzzle.clone()) {
            self.failures += usize::from(!trial.is_accepted());
        }
    }
}

fn agrees(suspect: &Variant, trial: &Trial) -> bool {
    suspect.agrees(&trial.puzzle, trial.answer())
}

fn is_broad(variant: &Variant) -> bool {
    variant.mistake.is_broad(variant.problem)
}
