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
use super::context::Stage;
use super::executor::{JudgeError, Limits};
use super::runner::{Batch, Runner};
use super::test_result::TestResult;
use crate::problem::{Problem, PuzzleKind};
use crate::puzzle::Puzzle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DetectedBy {
    Asked,
    Path,
    Comment,
    Answers,
    /// It is a marble program, and its answers fit this problem least badly of the four.
    Guess,
}

/// The problem that a program is judged for.
pub struct DetectedProblem {
    pub problem: Problem,
    pub detected_by: DetectedBy,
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

    /// Returns the problem, if the text alone settles it.
    pub fn problem(&self) -> Option<(Problem, DetectedBy)> {
        let mention = self.names.mention?;
        let is_borne_out = self.is_marble_source && mention.problem.kind() == PuzzleKind::Marble;
        (mention.is_statement || is_borne_out).then_some((mention.problem, mention.detected_by))
    }

    /// Detects the problem from the program's answers to a few small inputs. Returns `None` if the
    /// deadline comes first, and the error `UnknownProblem` if there is no evidence.
    pub async fn identify_by_answers(
        &self,
        runner: &mut Runner<'_>,
        limits_for: &dyn Fn(Problem) -> Limits,
    ) -> Result<Option<DetectedProblem>, JudgeError> {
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
            let Some(results) = run(Problem::FewestInTen, answers::probe_boards()).await? else {
                return Ok(None);
            };
            is_marble = answers::solves_boards(&results);
        }
        if is_marble {
            let (problem, detected_by) = answers::marble_problem(&on_boards);
            return Ok(Some(self.detected(problem, detected_by, &on_boards)));
        }
        let Some(on_floors) = run(Problem::Totem, answers::probe_floors()).await? else {
            return Ok(None);
        };
        match answers::solves_floors(&on_floors) {
            true => Ok(Some(self.detected(Problem::Totem, DetectedBy::Answers, &on_floors))),
            false => Err(JudgeError::UnknownProblem),
        }
    }

    /// Returns the detected problem. Once the puzzle is known, a mere mention of one of its
    /// problems outweighs the answers.
    fn detected(
        &self,
        problem: Problem,
        detected_by: DetectedBy,
        results: &[Rc<TestResult>],
    ) -> DetectedProblem {
        let mention = self.names.mention.filter(|it| it.problem.kind() == problem.kind());
        let (problem, detected_by) =
            mention.map_or((problem, detected_by), |it| (it.problem, it.detected_by));
        let failed = results.iter().filter(|result| !result.is_right_for(problem));
        DetectedProblem {
            problem,
            detected_by,
            failed: failed.map(|result| result.puzzle.clone()).collect(),
        }
    }
}

/// Runs the puzzles up to the first time-out, since a program for another problem may hang on all.
async fn run_until_stopped(
    runner: &mut Runner<'_>,
    puzzles: &[Puzzle],
) -> Result<Option<Vec<Rc<TestResult>>>, JudgeError> {
    let puzzle = |at: usize| Some(puzzles[at].clone());
    let plan = runner.plan(Stage::Identifying, puzzles.len(), &puzzle);
    let batch_result =
        runner.run_batch(Batch { stop_when: &|it| it.verdict.is_about_cost(), ..plan }).await?;
    Ok(batch_result.is_whole.then(|| runner.log.results.clone()))
}
