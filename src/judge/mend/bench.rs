//! Runs sets of moves on the bank's cases. Nothing that happens here is a verdict.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use super::bank::Pace;
use super::rig::{Ration, Rig};
use super::runs::Order;
use super::{Halt, Patient, Stuck};
use crate::judge::executor::Limits;
use crate::judge::runner::Runner;
use crate::judge::trial::{Trial, Verdict};
use crate::puzzle::Puzzle;
use crate::repair::{Draft, Move, Patch, Purpose, Spot, Step, Trail};

/// A change may make the program work this many times harder, since the fault may end it early.
const HEADROOM: u64 = 16;
const HEAVY_HEADROOM: u32 = 6;
const HEAVY_MOVES: usize = 250;

/// The numbers of some moves that do not clash, in the order in which they were found.
pub type Combo = Vec<usize>;

pub struct Case {
    pub puzzle: Puzzle,
    /// What a change may burn on it, once a run has shown what is needed.
    pub fuel: Option<u64>,
    /// Whether the program fails it as it is.
    pub fails: bool,
    /// The loud run that showed it.
    pub first_run: Option<Rc<Trial>>,
}

pub struct Bench<'a> {
    pub patient: Patient<'a>,
    pub rig: Rig<'a>,
    pub moves: Vec<Move<'a>>,
    pub cases: Vec<Case>,
    pub passes: HashMap<(Combo, usize), bool>,
    pub pace: Pace,
    pub is_warm: bool,
    /// Whether its long runs are those that never end, on which fuel is wasted.
    pub is_endless: bool,
    pub limits: Limits,
    /// From its opening to when the search must end.
    pub time: Range<Duration>,
}

impl<'a> Bench<'a> {
    pub async fn open(
        runner: &mut Runner<'_>,
        patient: Patient<'a>,
        pace: Pace,
        cutoff: Duration,
    ) -> Result<Self, Halt> {
        let is_optimised = pace == Pace::Heavy && patient.submission.toolchain.checks.is_some();
        let mut moves = patient.code.moves(runner.problem, patient.suspects);
        let (mut draft, mut limits) = (Draft::new(patient.code), runner.judged.limits);
        if pace == Pace::Lowered {
            draft = draft.with_lowered_limit();
        }
        // Probes keep a compiler from optimising, so time must end these runs where fuel would.
        if is_optimised && !patient.failure.verdict.is_about_cost() {
            let answered = runner.log.trials.iter().filter(|it| it.answer().is_some());
            let slowest = answered.map(|it| it.usage.time).max();
            limits.time = limits.time.min(slowest.unwrap_or(limits.time) * HEAVY_HEADROOM);
            draft = draft.without_probes();
            moves.truncate(HEAVY_MOVES);
        }
        let (mut rig, time) =
            (Rig::new(draft, patient.submission, is_optimised), runner.lab.now()..cutoff);
        rig.prepare(&mut runner.lab, &Vec::from_iter(&moves), &[], cutoff).await?;
        let is_warm = rig.can_run_warm && runner.screen.is_trusted();
        Ok(Self {
            patient,
            rig,
            moves,
            cases: Vec::new(),
            passes: HashMap::new(),
            pace,
            is_warm,
            is_endless: false,
            limits,
            time,
        })
    }

    pub fn steps(&self, combo: &[usize]) -> Vec<&Step<'a>> {
        steps(&self.moves, combo)
    }

    pub fn patch(&self, combo: &[usize]) -> Patch {
        Patch::new(self.patient.code, &self.patient.submission.source, &self.steps(combo))
    }

    /// Of the moves that do more than silence a print.
    pub fn spots(&self, combo: &[usize]) -> Vec<Spot> {
        let mending = combo.iter().filter(|&&number| self.moves[number].purpose == Purpose::Mend);
        Spot::of(&self.steps(&Vec::from_iter(mending.copied())))
    }

    pub fn failing_puzzles(&self) -> Vec<Puzzle> {
        self.cases.iter().filter(|case| case.fails).map(|case| case.puzzle.clone()).collect()
    }

    pub fn is_shared(&self, combo: &[usize]) -> bool {
        self.rig.is_shared(&self.steps(combo))
    }

    /// Lets the moves of those `numbers` be tried on top of `base` without a build each, unless
    /// most of them can be already.
    pub async fn build_on(
        &mut self,
        runner: &mut Runner<'_>,
        base: &[usize],
        numbers: &[usize],
    ) -> Result<(), Halt> {
        let is_left_out = |&&number: &&usize| {
            !self.moves[number].needs_build() && !self.is_shared(&[base, &[number]].concat())
        };
        let left_out: Vec<_> =
            numbers.iter().filter(is_left_out).map(|&it| &self.moves[it]).collect();
        if left_out.len() * 4 <= numbers.len() {
            return Ok(());
        }
        self.rig.prepare(&mut runner.lab, &left_out, &steps(&self.moves, base), self.time.end).await
    }

    /// Only a run that was stopped at a limit is asked where it was.
    pub async fn where_stuck(&mut self, runner: &mut Runner<'_>) -> Result<Option<Stuck>, Halt> {
        let Trial { puzzle, verdict, .. } = self.patient.failure;
        if !(verdict.is_about_cost() || *verdict == Verdict::OutputLimit) || !self.is_shared(&[]) {
            return Ok(None);
        }
        let ration = Ration { fuel: self.fuel_range(puzzle).end, is_loud: true };
        // A warm runtime that is stopped takes the probes' words with it.
        let is_warm = std::mem::take(&mut self.is_warm);
        let trials = self.run(runner, &[Order { combo: &[], puzzle, ration }]).await?;
        self.is_warm = is_warm;
        let trail = trials[0].as_deref().map(trail).unwrap_or_default();
        let is_roll = matches!(puzzle, Puzzle::Board(_)) && self.rig.draft.rolls_for_ever(&trail);
        self.is_endless = is_roll;
        Ok(self.rig.draft.stuck_in(&trail).map(|node| Stuck { place: node.head(), is_roll }))
    }

    /// Loud runs of `combo`. They also tell how much fuel each case needs.
    pub async fn observe(
        &mut self,
        runner: &mut Runner<'_>,
        combo: &[usize],
        cases: Range<usize>,
    ) -> Result<Vec<Option<Rc<Trial>>>, Halt> {
        let known = self.cases[cases.clone()].iter().map(|case| case.first_run.clone().map(Some));
        if let Some(trials) = known.collect::<Option<_>>().filter(|_| combo.is_empty()) {
            return Ok(trials);
        }
        self.build(runner, &[combo]).await?;
        let orders: Vec<_> = cases.clone().map(|case| self.order(combo, case, true)).collect();
        let trials = self.run(runner, &orders).await?;
        for (case, trial) in cases.zip(&trials) {
            let Range { start: least, end: most } = self.fuel_range(&self.cases[case].puzzle);
            let trail = trial.as_deref().map(trail).filter(|it| !it.is_spent);
            let needed = trail.map_or(least * 2, |it| it.fuel() * HEADROOM).clamp(least, most);
            self.cases[case].fuel = self.cases[case].fuel.max(Some(needed));
            self.passes.insert((combo.into(), case), is_pass(trial));
        }
        Ok(trials)
    }

    /// Quiet runs of `combo` on the first cases, for what they print.
    pub async fn outputs(
        &mut self,
        runner: &mut Runner<'_>,
        combo: &[usize],
        count: usize,
    ) -> Result<Vec<Option<Rc<Trial>>>, Halt> {
        self.build(runner, &[combo]).await?;
        let orders: Vec<_> =
            (0..count.min(self.cases.len())).map(|case| self.order(combo, case, false)).collect();
        self.run(runner, &orders).await
    }

    /// For each combo, whether it passes each of `cases`. What is known does not run again.
    pub async fn grade(
        &mut self,
        runner: &mut Runner<'_>,
        combos: &[Combo],
        cases: &[usize],
    ) -> Result<Vec<Vec<bool>>, Halt> {
        let pairs = combos.iter().flat_map(|combo| cases.iter().map(|&case| (combo.clone(), case)));
        let unknown: Vec<_> = pairs.filter(|pair| !self.passes.contains_key(pair)).collect();
        self.build(runner, &Vec::from_iter(combos.iter().map(Vec::as_slice))).await?;
        let orders: Vec<_> =
            unknown.iter().map(|(combo, case)| self.order(combo, *case, false)).collect();
        let trials = self.run(runner, &orders).await?;
        self.passes.extend(unknown.into_iter().zip(trials.iter().map(is_pass)));
        let row =
            |combo: &Combo| cases.iter().map(|&case| self.passes[&(combo.clone(), case)]).collect();
        Ok(combos.iter().map(row).collect())
    }

    async fn build(&mut self, runner: &mut Runner<'_>, combos: &[&[usize]]) -> Result<(), Halt> {
        let sets: Vec<_> = combos.iter().map(|combo| steps(&self.moves, combo)).collect();
        self.rig.build_each(&mut runner.lab, &sets, self.time.end).await
    }

    fn order<'o>(&'o self, combo: &'o [usize], case: usize, is_loud: bool) -> Order<'o> {
        let Case { puzzle, fuel, .. } = &self.cases[case];
        let Range { start: least, end: most } = self.fuel_range(puzzle);
        let fuel = fuel.unwrap_or(if self.is_endless { least * 4 } else { most });
        Order { combo, puzzle, ration: Ration { fuel, is_loud } }
    }
}

fn steps<'m, 'a>(moves: &'m [Move<'a>], combo: &[usize]) -> Vec<&'m Step<'a>> {
    combo.iter().flat_map(|&number| &moves[number].steps).collect()
}

/// A draft is slow, so time may end a run before fuel does.
pub fn trail(trial: &Trial) -> Trail {
    let mut trail = Trail::read(&trial.errors);
    trail.is_spent |= trial.verdict == Verdict::TimeLimit;
    trail
}

pub fn is_pass(trial: &Option<Rc<Trial>>) -> bool {
    trial.as_ref().is_some_and(|trial| trial.is_accepted())
}
