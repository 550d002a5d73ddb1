//! Settles which of the files that a program names are really its input and its output.
//!
//! The source suggests an answer. If the program then gets easy inputs wrong, the other ways are
//! tried, and one is taken only if the program does better with it.

use std::rc::Rc;

use super::executor::Trouble;
use super::framing::{Framing, wants_a_count};
use super::identify;
use super::lab::Stage;
use super::runner::{Runner, Target};
use super::trial::Trial;
use crate::problem::{Problem, PuzzleKind};
use crate::source::{Edit, Habit, NamedFile, Role};
use crate::toolchain::checks::Profile;

/// Each combination of this many files may cost a build.
const MOST_IN_DOUBT: usize = 3;
const PROBES: usize = 3;

/// The files that are redirected.
pub struct Wiring<'a>(pub Vec<&'a NamedFile>);

/// How many probes were right, had the form of an answer, and ended normally.
type Score = [usize; 3];

impl<'a> Wiring<'a> {
    pub fn suggested(files: &'a [NamedFile]) -> Self {
        Self(files.iter().filter(|file| file.role.is_likely()).collect())
    }

    pub fn edits(&self) -> Vec<Edit> {
        self.0.iter().flat_map(|file| &file.edits).cloned().collect()
    }

    /// A computed name may hold another, and one warning does for both.
    pub fn habits(&self) -> Vec<Habit> {
        let mut habits = Vec::from_iter(self.0.iter().flat_map(|file| file.habit.clone()));
        habits.sort_by_key(|habit| matches!(habit, Habit::FixedOutput(_)));
        habits.dedup_by_key(|habit| std::mem::discriminant(habit));
        habits
    }

    /// With the opposite choice for each of `files` whose bit is set in `flips`.
    fn flipped(&self, files: &[&'a NamedFile], flips: usize) -> Self {
        let mut wired = self.0.clone();
        for (_, &file) in files.iter().enumerate().filter(|(bit, _)| flips >> bit & 1 == 1) {
            match file.role.is_likely() {
                true => wired.retain(|&other| !std::ptr::eq(other, file)),
                false => wired.push(file),
            }
        }
        Self(wired)
    }
}

/// Returns a better wiring than the suggested one, if there is one, and judges its build from then on.
pub async fn improve<'a>(
    runner: &mut Runner<'_>,
    files: &'a [NamedFile],
    problem: Option<Problem>,
) -> Result<Option<Wiring<'a>>, Trouble> {
    if files.iter().all(|file| file.role == Role::Input) {
        return Ok(None);
    }
    let trials = probe(runner, runner.judged, problem).await?;
    // A file cannot be the output of a program that prints.
    let is_silent = trials.iter().all(|trial| trial.output.trim_ascii().is_empty());
    let is_in_doubt = |file: &&NamedFile| match file.role {
        Role::Input => false,
        Role::UnlikelyInput | Role::LikelyOutput => true,
        Role::UnlikelyOutput => is_silent,
    };
    let doubts: Vec<_> = files.iter().filter(is_in_doubt).take(MOST_IN_DOUBT).collect();
    let mut choices: Vec<usize> = (1..1 << doubts.len()).collect();
    choices.sort_by_key(|flips| flips.count_ones());

    let (suggested, mut best, mut better) = (Wiring::suggested(files), score(&trials), None);
    for flips in choices {
        if best[0] >= PROBES {
            break;
        }
        let wiring = suggested.flipped(&doubts, flips);
        let build = runner.lab.executor.build(Profile::Judged, &wiring.edits());
        let built = runner.lab.built(build, Stage::Building, runner.deadline).await?;
        if built.is_none_or(|built| built.is_refused) {
            continue;
        }
        let (judged, framing) = (runner.judged, runner.lab.framing);
        runner.judged.build = build;
        let mut reached = score(&probe(runner, runner.judged, problem).await?);
        // Until it had its input, it could not show that it reads a count.
        let has_new_input = wiring.0.iter().any(|file| file.role == Role::UnlikelyInput);
        if reached[0] == 0
            && has_new_input
            && framing == Framing::Plain
            && wants_a_count(runner, problem).await?
        {
            runner.lab.framing = Framing::CountAndLabel;
            reached = score(&probe(runner, runner.judged, problem).await?);
        }
        // Merely ending well is enough to show an input, but any log would do that for an output.
        if reached > best
            && (reached[1] > 0 || wiring.0.iter().all(|it| it.role != Role::UnlikelyOutput))
        {
            (best, better) = (reached, Some(wiring));
        } else {
            (runner.judged, runner.lab.framing) = (judged, framing);
        }
    }
    Ok(better)
}

/// Runs a few easy puzzles of the problem's kind. Unknown, that is boards and then floors.
async fn probe(
    runner: &mut Runner<'_>,
    target: Target,
    problem: Option<Problem>,
) -> Result<Vec<Rc<Trial>>, Trouble> {
    let readings = problem.map_or(vec![Problem::FewestInTen, Problem::Totem], |it| vec![it]);
    let mut trials = Vec::new();
    for reading in readings {
        if score(&trials)[0] >= PROBES {
            break;
        }
        runner.problem = reading;
        for puzzle in identify::easy_puzzles(reading.kind()).into_iter().take(PROBES) {
            let run = runner.run_alone(Stage::Identifying, Some(target), &puzzle, runner.deadline);
            let Some(trial) = run.await? else { break };
            trials.push(trial.clone());
            if trial.verdict.is_about_cost() {
                break;
            }
        }
    }
    Ok(trials)
}

fn score(trials: &[Rc<Trial>]) -> Score {
    let readings = |trial: &Trial| PuzzleKind::of(&trial.puzzle).problems();
    let is_right = |trial: &Trial| !trial.fails_every_reading();
    let has_form = |trial: &Trial| readings(trial).any(|problem| trial.has_form_for(problem));
    let count = |holds: &dyn Fn(&Trial) -> bool| trials.iter().filter(|it| holds(it)).count();
    [count(&is_right), count(&has_form), count(&|trial| trial.answer().is_some())]
}
