//! Works out which built-in problem a program is for, if any.
//!
//! A verdict for the wrong problem is a false one, so it takes one of three kinds of evidence: a
//! name or comment that states the problem, a source that tests for the pieces of a marble board,
//! or answers that are right too often for chance.

mod answers;
mod names;
mod source;

use std::rc::Rc;

pub use answers::easy_puzzles;
use names::Names;
pub use names::named_in;

use super::Subject;
use super::executor::{Limits, Trouble};
use super::lab::Stage;
use super::runner::{Runner, Sweep};
use super::trial::Trial;
use crate::problem::{Problem, PuzzleKind};
use crate::puzzle::Puzzle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    Asked,
    Path,
    Comment,
    Answers,
    /// It is a marble program, and its answers fit this problem least badly of the four.
    Guess,
}

/// The problem that a program is judged for.
pub struct Reading {
    pub problem: Problem,
    pub clue: Clue,
    /// Inputs that it got wrong on the way there.
    pub failed: Vec<Puzzle>,
}

/// What a program's names and source say of its problem, before it runs.
pub struct TextEvidence {
    names: Names,
    is_marble_source: bool,
}

impl TextEvidence {
    pub fn of(subject: &Subject) -> Self {
        let names = Names::of(subject);
        // Another problem may have the same letters on its board.
        let is_contradicted = names.has_other_problem && names.mention.is_none();
        let has_pieces = subject.submission.as_deref().is_some_and(source::has_marble_pieces);
        Self { names, is_marble_source: has_pieces && !is_contradicted }
    }

    /// The problem, if the text alone settles it.
    pub fn problem(&self) -> Option<(Problem, Clue)> {
        let mention = self.names.mention?;
        let is_borne_out = self.is_marble_source && mention.problem.kind() == PuzzleKind::Marble;
        (mention.is_statement || is_borne_out).then_some((mention.problem, mention.clue))
    }

    /// Decides from the program's answers to a few small inputs. There is no reading if the
    /// deadline comes first, and the trouble is `UnknownProblem` if there is no evidence.
    pub async fn identify_by_answers(
        &self,
        runner: &mut Runner<'_>,
        limits_for: &dyn Fn(Problem) -> Limits,
    ) -> Result<Option<Reading>, Trouble> {
        let mut run = async |problem: Problem, puzzles: Vec<Puzzle>| {
            runner.set_problem(problem, limits_for(problem));
            run_until_stopped(runner, &puzzles).await
        };
        let Some(on_boards) = run(Problem::FewestInTen, easy_puzzles(PuzzleKind::Marble)).await?
        else {
            return Ok(None);
        };
        let mut is_marble = self.is_marble_source;
        if !is_marble && answers::are_varied(&on_boards) {
            let Some(trials) = run(Problem::FewestInTen, answers::probe_boards()).await? else {
                return Ok(None);
            };
            is_marble = answers::solves_boards(&trials);
        }
        if is_marble {
            let (problem, clue) = answers::marble_problem(&on_boards);
            return Ok(Some(self.reading(problem, clue, &on_boards)));
        }
        let Some(on_floors) = run(Problem::Totem, answers::probe_floors()).await? else {
            return Ok(None);
        };
        match answers::solves_floors(&on_floors) {
            true => Ok(Some(self.reading(Problem::Totem, Clue::Answers, &on_floors))),
            false => Err(Trouble::UnknownProblem),
        }
    }

    /// Once the puzzle is known, a mere mention of one of its problems outweighs the answers.
    fn reading(&self, problem: Problem, clue: Clue, trials: &[Rc<Trial>]) -> Reading {
        let mention = self.names.mention.filter(|it| it.problem.kind() == problem.kind());
        let (problem, clue) = mention.map_or((problem, clue), |it| (it.problem, it.clue));
        let failed = trials.iter().filter(|trial| !trial.is_right_for(problem));
        Reading { problem, clue, failed: failed.map(|trial| trial.puzzle.clone()).collect() }
    }
}

/// A program for another problem may well hang, so the first time-out ends the runs.
async fn run_until_stopped(
    runner: &mut Runner<'_>,
    puzzles: &[Puzzle],
) -> Result<Option<Vec<Rc<Trial>>>, Trouble> {
    let puzzle = |at: usize| Some(puzzles[at].clone());
    let plan = runner.plan(Stage::Identifying, puzzles.len(), &puzzle);
    let swept = runner.sweep(Sweep { is_hit: &|it| it.verdict.is_about_cost(), ..plan }).await?;
    Ok(swept.is_whole.then(|| runner.log.trials.clone()))
}
