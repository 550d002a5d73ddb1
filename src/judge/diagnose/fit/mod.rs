//! Fits a model of independent choices to a program's answers, and puts the fit to the test.

mod beam;
mod board;
mod board_faults;
mod floor;
mod naming;

use std::hash::Hash;
use std::time::Duration;

pub use board::BoardTheory;
pub use floor::FloorTheory;

use super::observation::Observation;
use super::survey::Survey;
use super::{Cause, Evidence, puzzles};
use crate::judge::executor::Trouble;
use crate::judge::lab::{Headway, Lab, Stage};
use crate::judge::runner::Runner;
use crate::problem::Problem;
use crate::puzzle::Puzzle;
use crate::random::Random;
use beam::{Beam, Fit};

const ROUNDS: usize = 3;
/// How many inputs are run to tell the best theory from each other one.
const PROBES: usize = 8;
/// How many puzzles are made to choose those from.
const CANDIDATES: usize = 1500;
const MOST_RIVALS: usize = 6;
/// The executor is heard this often, so that a page stays alive and Ctrl-C works.
const BREATH: Duration = Duration::from_millis(400);

/// One guess at how a program works.
pub trait Theory: Copy + Eq + Hash {
    /// A puzzle with an answer to it.
    type Run;

    fn right(problem: Problem) -> Self;

    /// `None` if the run says nothing about theories.
    fn read(problem: Problem, observation: &Observation) -> Option<Self::Run>;

    /// What such a program would do.
    fn imagine(&self, puzzle: &Puzzle) -> Option<Self::Run>;

    fn explains(&self, run: &Self::Run) -> bool;

    /// The theories with one more choice made differently.
    fn neighbours(&self, runs: &[Self::Run]) -> Vec<Self>;

    fn faults(&self) -> Vec<Fault<Self>>;
}

/// A choice that a theory makes badly.
pub struct Fault<T> {
    pub cause: Cause,
    /// The theory with this put right.
    pub without: T,
    /// Whether it allows several answers, and so fits more easily.
    pub is_broad: bool,
}

/// The causes that the runs leave no doubt of, and the evidence if they account for nearly all.
pub async fn causes<T: Theory>(
    runner: &mut Runner<'_>,
    survey: &mut Survey,
) -> Result<(Vec<Cause>, Option<Evidence>), Trouble> {
    let problem = runner.problem;
    let mut pace = Pace { began: runner.lab.now(), heard: runner.lab.now(), cutoff: survey.cutoff };
    let (mut seeds, mut round) = (Vec::new(), 0);
    loop {
        let small = survey.observations.iter().filter(|it| puzzles::is_small(&it.trial.puzzle));
        let (observed, runs): (Vec<_>, Vec<_>) =
            small.filter_map(|it| Some((it, T::read(problem, it)?))).unzip();
        let mut beam = Beam::new(T::right(problem), &seeds, &runs);
        let mut is_whole = true;
        while is_whole && beam.advance() {
            is_whole = pace.breathe(&mut runner.lab).await?;
        }
        survey.is_cut_short |= !is_whole;
        if !is_whole && !beam.has_met_rivals() {
            return Ok((Vec::new(), None));
        }
        let fits = beam.good_fits();
        let named = naming::name(T::right(problem), &fits, &runs, &observed);
        let is_settled = round > 0 && seeds.first() == Some(&fits[0].theory) && !named.0.is_empty();
        let wrong = observed.iter().filter(|it| !it.is_right()).count();
        let is_hopeless = named.0.is_empty() && fits[0].missed.len() * 2 > wrong;
        let is_over =
            is_settled || is_hopeless || round == ROUNDS || runner.lab.is_past(Some(survey.cutoff));
        let probes = if is_over { Vec::new() } else { probes(problem, &fits, survey, round) };
        if probes.is_empty() {
            return Ok(named);
        }
        (seeds, round) = (fits.iter().map(|fit| fit.theory).collect(), round + 1);
        survey.extend(runner, &probes).await?;
    }
}

/// New inputs on which the best theory differs from itself without a fault, or from a rival.
fn probes<T: Theory>(
    problem: Problem,
    fits: &[Fit<T>],
    survey: &Survey,
    round: usize,
) -> Vec<Puzzle> {
    let (best, mut named) = (fits[0].theory, vec![&fits[0].causes]);
    let rivals = fits.iter().filter(|fit| {
        let is_new = !named.contains(&&fit.causes);
        named.push(&fit.causes);
        is_new
    });
    let rivals = rivals.take(MOST_RIVALS).map(|fit| fit.theory);
    let others = best.faults().into_iter().map(|fault| fault.without).chain(rivals);
    let mut wanted: Vec<_> = others.map(|other| (other, PROBES)).collect();

    let small = survey.observations.iter().filter(|it| puzzles::is_small(&it.trial.puzzle));
    let (failed, passed): (Vec<_>, Vec<_>) = small.partition(|it| !it.is_right());
    let (random, mut chosen) = (&mut Random::new(round as u64), Vec::new());
    for number in 0..CANDIDATES {
        // Most come from inputs that passed, since a theory that fits by chance is wrong there.
        let parents = if number % 4 == 3 || passed.is_empty() { &failed } else { &passed };
        if wanted.is_empty() || parents.is_empty() {
            break;
        }
        let puzzle = puzzles::varied(problem, &random.pick(parents).trial.puzzle, random);
        let puzzle = puzzles::varied(problem, &puzzle, random);
        let is_new = !survey.has_seen(&puzzle) && !chosen.contains(&puzzle);
        let Some(run) = is_new.then(|| best.imagine(&puzzle)).flatten() else { continue };
        let differs = |other: &T| {
            !other.explains(&run) || other.imagine(&puzzle).is_some_and(|run| !best.explains(&run))
        };
        if let Some((_, count)) = wanted.iter_mut().find(|(other, _)| differs(other)) {
            *count -= 1;
            chosen.push(puzzle);
            wanted.retain(|&(_, count)| count > 0);
        }
    }
    chosen
}

struct Pace {
    began: Duration,
    heard: Duration,
    cutoff: Duration,
}

impl Pace {
    /// Tells whether there is time to go on.
    async fn breathe(&mut self, lab: &mut Lab<'_>) -> Result<bool, Trouble> {
        if lab.now() >= self.heard + BREATH {
            let done =
                (lab.now() - self.began).div_duration_f64(self.cutoff.saturating_sub(self.began));
            lab.show(Headway { stage: Stage::Diagnosing, done: done.min(1.0), left: None });
            lab.next_run().await?;
            self.heard = lab.now();
        }
        Ok(!lab.is_past(Some(self.cutoff)))
    }
}
