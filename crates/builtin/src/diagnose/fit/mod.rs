//! Fits a model of independent choices to a program's answers, and tests the fit on new inputs.

mod beam;
mod board;
mod board_faults;
mod floor;
mod naming;

use std::hash::Hash;
use std::time::Duration;

use beam::{Beam, Fit};
pub use board::BoardHypothesis;
pub use floor::FloorHypothesis;
use tiltile_exec::JudgeError;
use tiltile_judge::run::Runner;
use tiltile_judge::{Stage, StageProgress};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::random::Random;

use super::observation::Observation;
use super::sample::Sample;
use super::{Cause, Evidence, puzzles};

const ROUNDS: usize = 3;
/// How many inputs are run to tell the best hypothesis from each other one.
const PROBES: usize = 8;
/// How many puzzles are made to choose those from.
const CANDIDATES: usize = 1500;
const MAX_RIVALS: usize = 6;
/// How often the executor is polled during a fit, so that a page stays alive and Ctrl-C works.
const POLL_INTERVAL: Duration = Duration::from_millis(400);

/// One guess at how a program works.
pub trait Hypothesis: Copy + Eq + Hash {
    /// A puzzle with an answer to it.
    type Run;

    fn right(problem: Problem) -> Self;

    /// Returns `None` if the run says nothing about hypotheses.
    fn read(problem: Problem, observation: &Observation) -> Option<Self::Run>;

    /// Returns what such a program would do.
    fn predict(&self, puzzle: &Puzzle) -> Option<Self::Run>;

    fn explains(&self, run: &Self::Run) -> bool;

    /// Returns the hypotheses with one more choice made differently.
    fn neighbours(&self, runs: &[Self::Run]) -> Vec<Self>;

    fn faults(&self) -> Vec<Fault<Self>>;
}

/// A choice that a hypothesis makes wrongly.
pub struct Fault<T> {
    pub cause: Cause,
    /// The hypothesis with this choice corrected.
    pub without: T,
    /// Whether it allows several answers, and so fits more easily.
    pub is_broad: bool,
}

/// Returns the causes that the runs leave no doubt of, and the evidence if they account for nearly
/// all.
pub async fn causes<T: Hypothesis>(
    runner: &mut Runner<'_>,
    sample: &mut Sample,
) -> Result<(Vec<Cause>, Option<Evidence>), JudgeError> {
    let problem = sample.problem;
    let began = runner.context.now();
    let mut heartbeat = Heartbeat { began, last_poll: began, cutoff: sample.cutoff };
    let (mut seeds, mut round) = (Vec::new(), 0);
    loop {
        let small = sample.observations.iter().filter(|it| puzzles::is_small(&it.puzzle));
        let (observed, runs): (Vec<_>, Vec<_>) =
            small.filter_map(|it| Some((it, T::read(problem, it)?))).unzip();
        let mut beam = Beam::new(T::right(problem), &seeds, &runs);
        let mut is_whole = true;
        while is_whole && beam.advance() {
            is_whole = heartbeat.poll_executor(runner).await?;
        }
        sample.is_cut_short |= !is_whole;
        if !is_whole && !beam.has_met_rivals() {
            return Ok((Vec::new(), None));
        }
        let fits = beam.good_fits();
        let (causes, evidence) = naming::name(T::right(problem), &fits, &runs, &observed);
        let is_settled =
            round > 0 && seeds.first() == Some(&fits[0].hypothesis) && !causes.is_empty();
        let wrong = observed.iter().filter(|it| !it.is_right()).count();
        let is_hopeless = causes.is_empty() && fits[0].missed.len() * 2 > wrong;
        let is_over = is_settled
            || is_hopeless
            || round == ROUNDS
            || runner.context.is_past(Some(sample.cutoff));
        let probes = if is_over { Vec::new() } else { probes(problem, &fits, sample, round) };
        if probes.is_empty() {
            return Ok((causes, evidence));
        }
        (seeds, round) = (fits.iter().map(|fit| fit.hypothesis).collect(), round + 1);
        sample.extend(runner, &probes).await?;
    }
}

/// Returns new inputs on which the best hypothesis differs from itself without a fault, or from a
/// rival.
fn probes<T: Hypothesis>(
    problem: Problem,
    fits: &[Fit<T>],
    sample: &Sample,
    round: usize,
) -> Vec<Puzzle> {
    let (best, mut named) = (fits[0].hypothesis, vec![&fits[0].causes]);
    let rivals = fits.iter().filter(|fit| {
        let is_new = !named.contains(&&fit.causes);
        named.push(&fit.causes);
        is_new
    });
    let rivals = rivals.take(MAX_RIVALS).map(|fit| fit.hypothesis);
    let others = best.faults().into_iter().map(|fault| fault.without).chain(rivals);
    let mut wanted: Vec<_> = others.map(|other| (other, PROBES)).collect();

    let small = sample.observations.iter().filter(|it| puzzles::is_small(&it.puzzle));
    let (failed, passed): (Vec<_>, Vec<_>) = small.partition(|it| !it.is_right());
    let (random, mut chosen) = (&mut Random::new(round as u64), Vec::new());
    for number in 0..CANDIDATES {
        // Vary mostly inputs that passed: a hypothesis that fits by chance is wrong there.
        let parents = if number % 4 == 3 || passed.is_empty() { &failed } else { &passed };
        if wanted.is_empty() || parents.is_empty() {
            break;
        }
        let puzzle = puzzles::varied(problem, &random.pick(parents).puzzle, random);
        let puzzle = puzzles::varied(problem, &puzzle, random);
        let is_new = !sample.has_seen(&puzzle) && !chosen.contains(&puzzle);
        let Some(run) = is_new.then(|| best.predict(&puzzle)).flatten() else { continue };
        let differs = |other: &T| {
            !other.explains(&run) || other.predict(&puzzle).is_some_and(|run| !best.explains(&run))
        };
        if let Some((_, count)) = wanted.iter_mut().find(|(other, _)| differs(other)) {
            *count -= 1;
            chosen.push(puzzle);
            wanted.retain(|&(_, count)| count > 0);
        }
    }
    chosen
}

struct Heartbeat {
    began: Duration,
    last_poll: Duration,
    cutoff: Duration,
}

impl Heartbeat {
    /// Polls the executor if that is due. Returns whether there is time to go on.
    async fn poll_executor(&mut self, runner: &Runner<'_>) -> Result<bool, JudgeError> {
        let context = runner.context;
        if context.now() >= self.last_poll + POLL_INTERVAL {
            let time = self.cutoff.saturating_sub(self.began);
            let done = (context.now() - self.began).div_duration_f64(time).min(1.0);
            runner.show(StageProgress { stage: Stage::Diagnosing, done, left: None });
            context.next_event().await?;
            self.last_poll = context.now();
        }
        Ok(!context.is_past(Some(self.cutoff)))
    }
}
