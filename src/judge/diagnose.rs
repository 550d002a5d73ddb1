//! Names a mistake only when one model, and no other, accounts for every run.
//!
//! A model that fits one failure is just a suspect. The program is then run where the suspect says
//! it must fail, where suspects disagree, and where the suspect says it must be right.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use super::runner::{Runner, Sweep, Until};
use super::{Stage, Trial, Trouble, growth};
use crate::problem::Problem;
use crate::problem::check::Checker;
use crate::problem::mistakes::{Mistake, Variant};
use crate::problem::suite::{self, Case};
use crate::puzzle::Puzzle;

/// A name needs at least this many different inputs that went wrong as its model says.
const LEAST_FAILURES: usize = 5;
/// How many inputs of each kind a round runs.
const PROBES: usize = 12;
const CONTROLS: usize = 32;
const ROUNDS: usize = 6;
const ROOMY_SIZE: usize = 10;
/// Generated puzzles to choose the probes from, besides the suite's.
const POOL: u64 = 600;
/// The models are plain solvers, and slow on larger floors.
const LARGEST_SIZE: usize = 100;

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
    /// How much of the runner's log has been weighed.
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
        let problem = runner.problem();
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
        inquiry.catch_up(runner);
        inquiry
    }

    pub fn probe(
        &mut self,
        runner: &mut Runner,
        suite: &[Case],
        cutoff: Instant,
    ) -> Result<(), Trouble> {
        if self.suspects.is_empty() {
            return Ok(());
        }
        let (problem, monitor) = (runner.problem(), runner.monitor);
        let is_small = |puzzle: &Puzzle| growth::size(puzzle) <= LARGEST_SIZE;
        let small: Vec<_> = suite.iter().map(Case::puzzle).take_while(is_small).collect();
        let generate =
            |number| LazyCell::new(move || suite::random(problem, u64::MAX, number).puzzle());
        let generated: Vec<_> = (0..POOL).map(generate).collect();
        let in_time = || {
            generated.iter().take_while(|_| Instant::now() < cutoff && !monitor.is_interrupted())
        };
        let mut controls = CONTROLS;
        for _ in 0..ROUNDS {
            let Some(chief) = self.chief() else { break };
            let probes = self.choose(chief, &small, in_time().map(|puzzle| &**puzzle), controls);
            let suspects = &self.suspects;
            let swept = runner.sweep(Sweep {
                stage: Stage::Diagnosing,
                count: probes.len(),
                puzzle: &|number| Some(probes[number].clone()),
                is_hit: &|trial| !suspects.iter().any(|suspect| agrees(suspect, trial)),
                alone: false,
                until: Until::Cutoff(cutoff),
            })?;
            self.catch_up(runner);
            self.is_tested =
                self.suspects.contains(&chief) && swept.reached >= probes.len() * 2 / 3;
            if self.is_tested && self.conclude(runner).is_some() {
                break;
            }
            controls = PROBES;
        }
        Ok(())
    }

    pub fn conclude(&mut self, runner: &Runner) -> Option<Diagnosis> {
        self.catch_up(runner);
        let variant = self.chief().filter(|_| self.is_tested && self.failures >= LEAST_FAILURES)?;
        let is_rival = |other: &Variant| {
            other.mistake != variant.mistake && is_broad(other) == is_broad(&variant)
        };
        // A broad model also allows right answers, so the program must really fail where it does.
        let failed =
            |trial: &&Arc<Trial>| !trial.is_accepted() && self.aimed.contains(&trial.puzzle);
        let is_typical =
            runner.log.trials.iter().filter(failed).count() * 3 >= self.aimed.len() * 2;
        let is_sure = !self.suspects.iter().any(is_rival) && (is_typical || !is_broad(&variant));
        is_sure.then_some(Diagnosis { variant, agreed: self.seen.len(), failures: self.failures })
    }

    fn chief(&self) -> Option<Variant> {
        self.suspects.iter().copied().min_by_key(is_broad)
    }

    /// Inputs where the chief suspect is right, where it fails, and where others differ from it.
    fn choose<'a>(
        &mut self,
        chief: Variant,
        suite: &'a [Puzzle],
        generated: impl Iterator<Item = &'a Puzzle> + Clone,
        controls: usize,
    ) -> Vec<Puzzle> {
        let fails = |puzzle: &&Puzzle| chief.fails(puzzle, &Checker::new(chief.problem, puzzle));
        let is_fresh = |puzzle: &&Puzzle| !self.seen.contains(puzzle);
        let pool = || suite.iter().chain(generated.clone()).filter(is_fresh);

        let right: Vec<_> = suite.iter().filter(is_fresh).filter(|puzzle| !fails(puzzle)).collect();
        let mut probes = spread(right, controls);
        let wanted = if self.is_costly { LEAST_FAILURES } else { PROBES };
        let mut aimed = spread(suite.iter().filter(is_fresh).filter(fails).collect(), wanted);
        aimed.extend(generated.clone().filter(is_fresh).filter(fails).take(wanted - aimed.len()));
        self.aimed = aimed.iter().copied().cloned().collect();
        probes.extend(aimed);

        // On floors a model allows many paths, and other faults often pick one of them. So try
        // where it rules out the right path, and where there are the most turns to get wrong.
        if chief.problem == Problem::Totem && !self.is_costly {
            let is_forced = |puzzle: &&Puzzle| {
                let right = Checker::new(chief.problem, puzzle).expected();
                !chief.agrees(puzzle, Some(right.as_bytes()))
            };
            let is_roomy = |puzzle: &&Puzzle| growth::size(puzzle) >= ROOMY_SIZE;
            probes.extend(pool().filter(is_forced).take(PROBES));
            probes.extend(generated.clone().filter(is_fresh).filter(is_roomy).take(controls));
        }

        let mut rivals: Vec<_> =
            self.suspects.iter().filter(|it| it.mistake != chief.mistake).collect();
        rivals.dedup_by_key(|rival| rival.mistake);
        for rival in rivals {
            let differs =
                |puzzle: &&Puzzle| !chief.agrees(puzzle, Some(rival.output(puzzle).as_bytes()));
            probes.extend(pool().filter(differs).take(PROBES / 4));
        }
        let mut chosen = HashSet::new();
        probes.into_iter().filter(|&puzzle| chosen.insert(puzzle)).cloned().collect()
    }

    fn catch_up(&mut self, runner: &Runner) {
        let unread = &runner.log.trials[self.read..];
        self.read += unread.len();
        let is_telling = |trial: &&Arc<Trial>| {
            !trial.is_accepted() || growth::size(&trial.puzzle) <= LARGEST_SIZE
        };
        unread.iter().filter(is_telling).for_each(|trial| self.weigh(trial));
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

/// At most `count` of the items, evenly spaced.
fn spread<T: Copy>(items: Vec<T>, count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|step| items[step * items.len() / count]).collect()
}
