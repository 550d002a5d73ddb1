//! Runs sets of moves on the bank's cases. Nothing that happens here is a verdict.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use super::rig::{Ration, Rig};
use super::{Halt, Patient, Stuck};
use crate::judge::executor::{Limits, Run, Start};
use crate::judge::growth;
use crate::judge::lab::{Headway, Stage};
use crate::judge::runner::Runner;
use crate::judge::screen::{self, Screen};
use crate::judge::trial::{Trial, Verdict};
use crate::puzzle::Puzzle;
use crate::repair::{Draft, Move, Patch, Purpose, Spot, Step, Trail};

/// The least fuel that a change gets, and the most, in a script. Compiled code gets more of both.
const FUEL: Range<u64> = 1 << 15..1 << 19;
const COMPILED_FUEL: Range<u64> = 1 << 18..1 << 26;
/// A change may make the program work this many times harder, since the fault may end it early.
const HEADROOM: u64 = 16;
/// No further case joins the bank, or the screening of a change, after this long.
const ADMISSION_TIME: Duration = Duration::from_millis(2500);
/// A program is heavy if a third of its runs take longer.
const HEAVY: Duration = Duration::from_millis(12);
const HEAVY_HEADROOM: u32 = 6;
const HEAVY_MOVES: usize = 250;
const SCREENED: usize = 400;
const WAVE: usize = 16;

/// The numbers of some moves that do not clash, in the order in which they were found.
pub type Combo = Vec<usize>;

pub struct Case {
    pub puzzle: Puzzle,
    fuel: u64,
    /// Whether the program fails it as it is.
    pub fails: bool,
}

pub struct Bench<'a> {
    patient: Patient<'a>,
    pub rig: Rig<'a>,
    pub moves: Vec<Move<'a>>,
    pub cases: Vec<Case>,
    passes: HashMap<(Combo, usize), bool>,
    is_warm: bool,
    limits: Limits,
    time: Range<Duration>,
}

/// One run to make.
struct Order<'o> {
    combo: &'o [usize],
    puzzle: &'o Puzzle,
    ration: Ration,
}

impl<'a> Bench<'a> {
    pub async fn open(
        runner: &mut Runner<'_>,
        patient: Patient<'a>,
        cutoff: Duration,
    ) -> Result<Self, Halt> {
        let times: Vec<_> = runner.log.trials.iter().map(|trial| trial.usage.time).collect();
        let is_heavy = times.iter().filter(|&&time| time > HEAVY).count() * 3 > times.len();
        let mut moves = patient.code.moves(runner.problem, patient.suspects);
        let (mut draft, mut limits) = (Draft::new(patient.code), runner.judged.limits);
        // Probes keep a compiler from optimising, so time must end these runs where fuel would.
        if is_heavy
            && patient.submission.toolchain.checks.is_some()
            && !patient.failure.verdict.is_about_cost()
        {
            let slowest = runner
                .log
                .trials
                .iter()
                .filter(|it| it.answer().is_some())
                .map(|it| it.usage.time)
                .max();
            limits.time = limits.time.min(slowest.unwrap_or(limits.time) * HEAVY_HEADROOM);
            draft = draft.without_probes();
            moves.truncate(HEAVY_MOVES);
        }
        let (mut rig, time) =
            (Rig::new(draft, patient.submission, is_heavy), runner.lab.now()..cutoff);
        rig.prepare(&mut runner.lab, &Vec::from_iter(&moves), &[], cutoff).await?;
        let is_warm = rig.can_run_warm && runner.screen.is_trusted();
        Ok(Self {
            patient,
            rig,
            moves,
            cases: Vec::new(),
            passes: HashMap::new(),
            is_warm,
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
        let trials = self.run(runner, &[Order { combo: &[], puzzle, ration }]).await?;
        let place = trials
            .iter()
            .flatten()
            .find_map(|it| self.rig.draft.stuck_in(&Trail::read(&it.errors)));
        Ok(place.map(|node| Stuck {
            place: node.head(),
            is_roll: node.is_roll() && matches!(puzzle, Puzzle::Board(_)),
        }))
    }

    /// Adds as many of `puzzles` to the bank as there is time for.
    pub async fn admit(
        &mut self,
        runner: &mut Runner<'_>,
        puzzles: Vec<Puzzle>,
    ) -> Result<(), Halt> {
        let end = runner.lab.now() + ADMISSION_TIME;
        for wave in puzzles.chunks(WAVE / 2) {
            let first = self.cases.len();
            self.cases.extend(Vec::from_iter(wave.iter().map(|puzzle| self.case(puzzle))));
            let trials = self.observe(runner, &[], first..self.cases.len()).await?;
            for (case, trial) in (first..self.cases.len()).zip(trials).rev() {
                self.cases[case].fails = trial.as_ref().is_none_or(|trial| !trial.is_accepted());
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
            self.cases.insert(0, self.case(&self.patient.failure.puzzle));
        }
        Ok(())
    }

    fn case(&self, puzzle: &Puzzle) -> Case {
        Case { puzzle: puzzle.clone(), fuel: self.fuel_range(puzzle).end, fails: true }
    }

    /// Whether the real build does what the draft did. A harmless overrun may not be harmless there.
    async fn is_faithful(&self, runner: &mut Runner<'_>, draft: &Trial) -> Result<bool, Halt> {
        if self.patient.submission.toolchain.checks.is_none() || Trail::read(&draft.errors).is_spent
        {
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

    /// Loud runs of `combo`, with all the fuel that there is. They set each case's ration.
    pub async fn observe(
        &mut self,
        runner: &mut Runner<'_>,
        combo: &[usize],
        cases: Range<usize>,
    ) -> Result<Vec<Option<Rc<Trial>>>, Halt> {
        self.build(runner, &[combo]).await?;
        let order = |case: &'_ usize| {
            let Case { puzzle, fuel, .. } = &self.cases[*case];
            Order { combo, puzzle, ration: Ration { fuel: *fuel, is_loud: true } }
        };
        let trials = self
            .run(runner, &Vec::from_iter(Vec::from_iter(cases.clone()).iter().map(order)))
            .await?;
        for (case, trial) in cases.zip(&trials) {
            let Range { start: least, end: most } = self.fuel_range(&self.cases[case].puzzle);
            let trail =
                trial.as_ref().map(|trial| Trail::read(&trial.errors)).filter(|it| !it.is_spent);
            self.cases[case].fuel =
                trail.map_or(least * 2, |it| it.fuel() * HEADROOM).clamp(least, most);
            self.passes
                .insert((combo.into(), case), trial.as_ref().is_some_and(|it| it.is_accepted()));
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
            (0..count.min(self.cases.len())).map(|case| self.order(combo, case)).collect();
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
        let orders: Vec<_> = unknown.iter().map(|(combo, case)| self.order(combo, *case)).collect();
        let trials = self.run(runner, &orders).await?;
        self.passes.extend(
            unknown
                .into_iter()
                .zip(trials.iter().map(|it| it.as_ref().is_some_and(|it| it.is_accepted()))),
        );
        let row =
            |combo: &Combo| cases.iter().map(|&case| self.passes[&(combo.clone(), case)]).collect();
        Ok(combos.iter().map(row).collect())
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
            let wave: Vec<_> = (first..first + WAVE).map(&puzzles).collect();
            let order = |puzzle| Order {
                combo,
                puzzle,
                ration: Ration { fuel: self.fuel_range(puzzle).end, is_loud: false },
            };
            let trials = self.run(runner, &Vec::from_iter(wave.iter().map(order))).await?;
            let wrong = trials.iter().flatten().find(|trial| trial.verdict == Verdict::WrongAnswer);
            if let Some(Trial { puzzle, .. }) = wrong.map(|trial| &**trial) {
                let ration = Ration { fuel: self.fuel_range(puzzle).end, is_loud: false };
                let unchanged =
                    self.run(runner, &[Order { combo: &[], puzzle, ration }]).await?.remove(0);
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

    async fn build(&mut self, runner: &mut Runner<'_>, combos: &[&[usize]]) -> Result<(), Halt> {
        let sets: Vec<_> = combos.iter().map(|combo| steps(&self.moves, combo)).collect();
        self.rig.build_each(&mut runner.lab, &sets, self.time.end).await
    }

    fn order<'o>(&'o self, combo: &'o [usize], case: usize) -> Order<'o> {
        let Case { puzzle, fuel, .. } = &self.cases[case];
        Order { combo, puzzle, ration: Ration { fuel: *fuel, is_loud: false } }
    }

    fn fuel_range(&self, puzzle: &Puzzle) -> Range<u64> {
        let usual = if self.patient.code.is_compiled() { COMPILED_FUEL } else { FUEL };
        let needed = match puzzle {
            Puzzle::Board(_) => 0,
            Puzzle::Floor(floor) => (floor.dominoes().len() as u64 * 64).next_power_of_two(),
        };
        usual.start.max(needed)..usual.end.max(needed * 2)
    }

    /// There is no trial where the compiler refused, or a warm runtime declined.
    async fn run(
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
                running.extend(
                    self.request(runner, order)
                        .map(|run| (run.start, runner.lab.executor.run(run)))
                        .map(|(start, id)| (id, (at, start))),
                );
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
        let limits = self.limits;
        let is_warm = self.is_warm && growth::size(order.puzzle) <= screen::LARGEST_SIZE;
        let (start, limits) =
            if is_warm { (Start::Warm, Screen::limits(limits)) } else { (Start::Fresh, limits) };
        Some(Run { build, input: order.puzzle.to_string(), limits, start, file })
    }
}

fn steps<'m, 'a>(moves: &'m [Move<'a>], combo: &[usize]) -> Vec<&'m Step<'a>> {
    combo.iter().flat_map(|&number| &moves[number].steps).collect()
}
