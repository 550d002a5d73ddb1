//! Works out which built-in problem a program is for, if any.
//!
//! A verdict for the wrong problem is a false one, so it takes one of three kinds of evidence: a
//! name or comment that states the problem, a source that tests for the pieces of a marble board,
//! or answers that are right too often for chance.

mod answers;
mod names;
mod source;

use std::rc::Rc;

use names::Names;
pub use names::named_in;
use tiltile_exec::{JudgeError, Subject};
use tiltile_i18n::say;
use tiltile_judge::paragraph::Outlet;
use tiltile_judge::run::{Batch, Runner, TestResult};
use tiltile_judge::{
    Caveat, DetectedBy, DetectedProblem, ProblemChoice, ProblemDetector, Stage, Task,
};
use tiltile_puzzles::problem::{Problem, PuzzleKind};
use tiltile_puzzles::puzzle::Puzzle;

use crate::case::{case_of, is_right_for};
use crate::expert::PuzzleExpert;
use crate::problem::{BuiltIn, easy_puzzles};

/// A program that passes as 15653 by its answers alone may be meant for 13460, and lack the limit.
const FAILS_13460: Caveat = Caveat {
    name: "fails-13460",
    words: |outlet, language| match outlet {
        Outlet::Playground => say!(language, browser::fails_13460),
        Outlet::CommandLine { .. } | Outlet::StudentPage => say!(language, judge::fails_13460),
    },
};

/// Returns the problem that the user has `asked` for, or else that the program's text states, or
/// else a detector that goes by its answers.
pub fn choose_problem(subject: &Subject, asked: Option<Problem>) -> ProblemChoice {
    if let Some(problem) = asked {
        return ProblemChoice::Known(detected(problem, DetectedBy::Asked));
    }
    let evidence = TextEvidence::of(subject);
    match evidence.problem() {
        Some(stated) => ProblemChoice::Known(stated),
        None => ProblemChoice::Open(Box::new(evidence)),
    }
}

fn detected(problem: Problem, detected_by: DetectedBy) -> DetectedProblem {
    let may_lack_limit = (problem, detected_by) == (Problem::Fewest, DetectedBy::Answers);
    DetectedProblem {
        problem: BuiltIn::shared(problem),
        expert: Some(Rc::new(PuzzleExpert(problem))),
        detected_by,
        failed: Vec::new(),
        caveat: may_lack_limit.then_some(FAILS_13460),
    }
}

/// What a program's names and source say of its problem, before it runs.
struct TextEvidence {
    names: Names,
    is_marble_source: bool,
}

impl ProblemDetector for TextEvidence {
    fn candidates(&self) -> Vec<Rc<dyn tiltile_judge::Problem>> {
        [Problem::FewestInTen, Problem::Totem].map(BuiltIn::shared).into()
    }

    fn detect<'a>(&'a self, runner: &'a mut Runner) -> Task<'a, Option<DetectedProblem>> {
        Box::pin(self.by_answers(runner))
    }
}

impl TextEvidence {
    fn of(subject: &Subject) -> Self {
        let names = Names::of(subject);
        // Another problem may have the same letters on its board.
        let is_contradicted = names.has_other_problem && names.mention.is_none();
        let has_pieces = subject.submission.as_deref().is_some_and(source::has_marble_pieces);
        Self { names, is_marble_source: has_pieces && !is_contradicted }
    }

    /// Returns the problem, if the text alone settles it.
    fn problem(&self) -> Option<DetectedProblem> {
        let mention = self.names.mention?;
        let is_borne_out = self.is_marble_source && mention.problem.kind() == PuzzleKind::Marble;
        (mention.is_statement || is_borne_out)
            .then(|| detected(mention.problem, mention.detected_by))
    }

    /// Detects the problem from the program's answers to a few small inputs.
    async fn by_answers(
        &self,
        runner: &mut Runner<'_>,
    ) -> Result<Option<DetectedProblem>, JudgeError> {
        let mut run = async |problem, puzzles: Vec<Puzzle>| {
            run_until_stopped(runner, problem, &puzzles).await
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
            false => Err(JudgeError::UnknownProblem {
                known: Problem::ALL.map(|problem| problem.to_string()).into(),
            }),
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
        let failed = results.iter().filter(|result| !is_right_for(result, problem));
        let failed = failed.map(|result| result.case.input.to_string()).collect();
        DetectedProblem { failed, ..detected(problem, detected_by) }
    }
}

/// Runs the puzzles up to the first time-out, since a program for another problem may hang on all.
async fn run_until_stopped(
    runner: &mut Runner<'_>,
    problem: Problem,
    puzzles: &[Puzzle],
) -> Result<Option<Vec<Rc<TestResult>>>, JudgeError> {
    runner.set_problem(BuiltIn::shared(problem));
    let case = |number: usize| Some(case_of(problem, &puzzles[number]).into());
    let plan = runner.plan(Stage::Identifying, puzzles.len(), &case);
    let batch = Batch { stop_when: &|result| result.verdict.is_about_cost(), ..plan };
    Ok(runner.run_batch(batch).await?.is_whole.then(|| runner.log.results.clone()))
}
