//! Diagnoses a program from its behaviour alone: symptoms always, and causes if the runs leave no
//! doubt. A wrong cause is worse than none.

mod cost;
mod fit;
mod observation;
mod output;
mod puzzles;
mod sample;
mod slow_runs;
mod symptoms;

use std::time::Duration;

pub use cost::outgrows_its_limits;
use fit::{BoardHypothesis, FloorHypothesis};
pub use puzzles::turned;
use sample::Sample;
pub use symptoms::{Group, Symptom, Trait};
use tiltile_exec::{JudgeError, Subject};
use tiltile_judge::expert::Evidence;
use tiltile_judge::run::{Runner, TestResult};
use tiltile_puzzles::domino::Side;
use tiltile_puzzles::marble::Direction;
use tiltile_puzzles::problem::mistakes::Mistake;
use tiltile_puzzles::problem::{Problem, PuzzleKind};

use crate::case::puzzle_of;

/// A name needs at least this many different inputs that went wrong as it says.
const MIN_FAILURES: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagnosis {
    /// The one that accounts for the most comes first, and `extra-output` last.
    pub causes: Vec<Cause>,
    pub symptoms: Vec<Symptom>,
    /// Present only if the causes account for nearly every wrong answer.
    pub evidence: Option<Evidence>,
    pub is_cut_short: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cause {
    pub mistake: Mistake,
    /// The tilts in which it is made. Empty if that is all of them, or is not known.
    pub directions: Vec<Direction>,
    /// The same for the sides of a tile.
    pub sides: Vec<Side>,
    /// Whether an extra tilt comes of testing the limit late, and not of a wrong number.
    pub is_late_limit: bool,
}

impl From<Mistake> for Cause {
    fn from(mistake: Mistake) -> Self {
        Self { mistake, directions: Vec::new(), sides: Vec::new(), is_late_limit: false }
    }
}

/// Runs the program on a few hundred more inputs, until `cutoff` at the latest, and diagnoses it.
///
/// The runs stay in the log, except those that a shortened time limit ended. A failure among them
/// may be a warm one, so it must be run again before it is shown as a counterexample.
pub async fn diagnose(
    runner: &mut Runner<'_>,
    problem: Problem,
    subject: &Subject,
    failure: &TestResult,
    cutoff: Duration,
) -> Result<Diagnosis, JudgeError> {
    let mut sample = Sample::collect(runner, problem, failure, cutoff).await?;
    let costly = cost::cause(runner, &sample).await?.map(Cause::from);
    let (mut causes, mut evidence) = match output::constant(problem, &sample.observations) {
        // One answer to everything fits many models, and tells nothing of the search.
        Some(answer) => (
            output::of_constant(problem, answer, subject).into_iter().map(Cause::from).collect(),
            None,
        ),
        None => match problem.kind() {
            // Nor does a program that hardly ever counts a route, since any few faults lose them all.
            PuzzleKind::Marble if !output::counts_routes(problem, &sample.observations) => {
                Default::default()
            }
            PuzzleKind::Marble => fit::causes::<BoardHypothesis>(runner, &mut sample).await?,
            PuzzleKind::Domino => fit::causes::<FloorHypothesis>(runner, &mut sample).await?,
        },
    };
    let place = if failure.verdict.is_about_cost() { 0 } else { causes.len() };
    causes.splice(place..place, costly);
    let is_misspelt = problem.kind() == PuzzleKind::Marble
        && output::misspells_the_hole(&sample.observations, subject);
    let plain = output::causes(problem, &sample.observations, evidence.is_some());
    for mistake in is_misspelt.then_some(Mistake::HoleNeverSeen).into_iter().chain(plain) {
        if causes.iter().all(|cause| cause.mistake != mistake) {
            causes.push(mistake.into());
        }
    }
    // A number from debug output can pass for the count above a path.
    if causes.iter().any(|cause| cause.mistake == Mistake::ExtraOutput) {
        let known = causes.len();
        causes.retain(|cause| cause.mistake != Mistake::WrongCount);
        evidence = evidence.filter(|_| causes.len() == known);
    }
    evidence = evidence.filter(|it| it.failures > 0 && !causes.is_empty());
    let symptoms = symptoms::of(problem, &sample, &puzzle_of(&failure.case));
    Ok(Diagnosis { causes, symptoms, evidence, is_cut_short: sample.is_cut_short })
}
