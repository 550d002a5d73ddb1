//! Decides which of the files that a program opens are its input and its output.
//!
//! The source suggests an answer. If the program then gets easy inputs wrong, the other
//! combinations are tried, and one is taken only if the program does better with it.

use std::rc::Rc;

use super::case_count::{CaseCountHeader, wants_a_count};
use super::context::Stage;
use super::executor::JudgeError;
use super::identify;
use super::runner::{Runner, Target};
use super::test_result::TestResult;
use crate::problem::{Problem, PuzzleKind};
use crate::source::{Edit, NamedFile, PortabilityWarning, Role};
use crate::toolchain::checks::Profile;

/// How many doubtful files are tried both ways. Each combination costs a build.
const MAX_IN_DOUBT: usize = 3;
const PROBES: usize = 3;

/// The files that are redirected.
pub struct IoRedirection<'a>(pub Vec<&'a NamedFile>);

/// How many probes did well in each way. The first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    right: usize,
    well_formed: usize,
    ended_normally: usize,
}

impl<'a> IoRedirection<'a> {
    pub fn suggested(files: &'a [NamedFile]) -> Self {
        Self(files.iter().filter(|file| file.role.is_likely()).collect())
    }

    pub fn edits(&self) -> Vec<Edit> {
        self.0.iter().flat_map(|file| &file.edits).cloned().collect()
    }

    /// Returns at most one warning for input and one for output, since a computed name may contain
    /// another.
    pub fn portability_warnings(&self) -> Vec<PortabilityWarning> {
        let mut portability_warnings =
            Vec::from_iter(self.0.iter().flat_map(|file| file.portability_warning.clone()));
        portability_warnings.sort_by_key(|portability_warning| {
            matches!(portability_warning, PortabilityWarning::FixedOutput(_))
        });
        portability_warnings
            .dedup_by_key(|portability_warning| std::mem::discriminant(portability_warning));
        portability_warnings
    }

    /// Returns a copy with the opposite choice for each of `files` whose bit is set in `flips`.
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

/// Returns a better redirection than the suggested one, if there is one, and makes its build the
/// judged one.
pub async fn improve<'a>(
    runner: &mut Runner<'_>,
    files: &'a [NamedFile],
    problem: Option<Problem>,
) -> Result<Option<IoRedirection<'a>>, JudgeError> {
    if files.iter().all(|file| file.role == Role::Input) {
        return Ok(None);
    }
    let results = probe(runner, runner.judged, problem).await?;
    // A file cannot be the output of a program that prints.
    let is_silent = results.iter().all(|result| result.output.trim_ascii().is_empty());
    let is_in_doubt = |file: &&NamedFile| match file.role {
        Role::Input => false,
        Role::UnlikelyInput | Role::LikelyOutput => true,
        Role::UnlikelyOutput => is_silent,
    };
    let doubts: Vec<_> = files.iter().filter(is_in_doubt).take(MAX_IN_DOUBT).collect();
    let mut choices: Vec<usize> = (1..1 << doubts.len()).collect();
    choices.sort_by_key(|flips| flips.count_ones());

    let (suggested, mut best, mut better) =
        (IoRedirection::suggested(files), score(&results), None);
    for flips in choices {
        if best.right >= PROBES {
            break;
        }
        let redirection = suggested.flipped(&doubts, flips);
        let build = runner.context.executor.build(Profile::Judged, &redirection.edits());
        let built = runner.context.built(build, Stage::Building, runner.deadline).await?;
        if built.is_none_or(|built| built.is_refused) {
            continue;
        }
        let (judged, case_count_header) = (runner.judged, runner.context.case_count_header);
        runner.judged.build = build;
        let mut reached = score(&probe(runner, runner.judged, problem).await?);
        // Probe for a count of cases again: the program had no input the first time.
        let has_new_input = redirection.0.iter().any(|file| file.role == Role::UnlikelyInput);
        if reached.right == 0
            && has_new_input
            && case_count_header == CaseCountHeader::Plain
            && wants_a_count(runner, problem).await?
        {
            runner.context.case_count_header = CaseCountHeader::CountAndLabel;
            reached = score(&probe(runner, runner.judged, problem).await?);
        }
        // Require an answer before taking a file as the output: redirecting a log also ends
        // normally.
        if reached > best
            && (reached.well_formed > 0
                || redirection.0.iter().all(|it| it.role != Role::UnlikelyOutput))
        {
            (best, better) = (reached, Some(redirection));
        } else {
            (runner.judged, runner.context.case_count_header) = (judged, case_count_header);
        }
    }
    Ok(better)
}

/// Runs a few easy puzzles of the problem's kind, or boards and then floors if it is unknown.
async fn probe(
    runner: &mut Runner<'_>,
    target: Target,
    problem: Option<Problem>,
) -> Result<Vec<Rc<TestResult>>, JudgeError> {
    let readings = problem.map_or(vec![Problem::FewestInTen, Problem::Totem], |it| vec![it]);
    let mut results = Vec::new();
    for reading in readings {
        if score(&results).right >= PROBES {
            break;
        }
        runner.problem = reading;
        for puzzle in identify::easy_puzzles(reading.kind()).into_iter().take(PROBES) {
            let run = runner.run_alone(Stage::Identifying, Some(target), &puzzle, runner.deadline);
            let Some(result) = run.await? else { break };
            results.push(result.clone());
            if result.verdict.is_about_cost() {
                break;
            }
        }
    }
    Ok(results)
}

fn score(results: &[Rc<TestResult>]) -> Score {
    let readings = |result: &TestResult| PuzzleKind::of(&result.puzzle).problems();
    let is_right = |result: &TestResult| !result.fails_every_reading();
    let has_form =
        |result: &TestResult| readings(result).any(|problem| result.has_form_for(problem));
    let count = |holds: &dyn Fn(&TestResult) -> bool| results.iter().filter(|it| holds(it)).count();
    Score {
        right: count(&is_right),
        well_formed: count(&has_form),
        ended_normally: count(&|result| result.answer().is_some()),
    }
}
