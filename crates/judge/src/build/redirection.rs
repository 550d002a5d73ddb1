//! Decides which of the files that a program opens are its input and its output.
//!
//! The source suggests an answer. If the program then gets easy inputs wrong, the other
//! combinations are tried, and one is taken only if the program does better with it.

use std::rc::Rc;

use tiltile_exec::{JudgeError, ProgramId};
use tiltile_lang::source::{Edit, NamedFile, PortabilityWarning, Role};
use tiltile_lang::toolchain::checks::Profile;

use super::case_count::wants_a_count;
use crate::context::Stage;
use crate::problem::Problem;
use crate::run::{CaseCountHeader, Runner};

/// How many doubtful files are tried both ways. Each combination costs a build.
const MAX_IN_DOUBT: usize = 3;
const PROBES: usize = 3;

/// The files that are redirected.
pub struct IoRedirection<'a>(pub Vec<&'a NamedFile>);

/// How many probes did well in each way.
#[derive(Clone, Copy, Default)]
struct Score {
    right: usize,
    well_formed: usize,
    ended_normally: usize,
    printed: usize,
}

impl Score {
    fn beats(self, other: Self) -> bool {
        let rank = |score: Self| (score.right, score.well_formed, score.ended_normally);
        rank(self) > rank(other)
    }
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
        let mut warnings =
            Vec::from_iter(self.0.iter().flat_map(|file| file.portability_warning.clone()));
        warnings.sort_by_key(|warning| matches!(warning, PortabilityWarning::FixedOutput(_)));
        warnings.dedup_by_key(|warning| std::mem::discriminant(warning));
        warnings
    }

    /// Returns a copy with the opposite choice for each of `files` whose bit is set in `flips`.
    fn flipped(&self, files: &[&'a NamedFile], flips: usize) -> Self {
        let mut redirected = self.0.clone();
        for (_, &file) in files.iter().enumerate().filter(|(bit, _)| flips >> bit & 1 == 1) {
            match file.role.is_likely() {
                true => redirected.retain(|&other| !std::ptr::eq(other, file)),
                false => redirected.push(file),
            }
        }
        Self(redirected)
    }
}

/// Returns a better redirection than the suggested one, if there is one, and makes its build the
/// judged one.
pub async fn improve<'a>(
    runner: &mut Runner<'_>,
    files: &'a [NamedFile],
    problems: &[Rc<dyn Problem>],
) -> Result<Option<IoRedirection<'a>>, JudgeError> {
    if files.iter().all(|file| file.role == Role::Input) {
        return Ok(None);
    }
    let mut best = probe(runner, problems).await?;
    // A file cannot be the output of a program that prints.
    let is_silent = best.printed == 0;
    let is_in_doubt = |file: &&NamedFile| match file.role {
        Role::Input => false,
        Role::UnlikelyInput | Role::LikelyOutput => true,
        Role::UnlikelyOutput => is_silent,
    };
    let doubts: Vec<_> = files.iter().filter(is_in_doubt).take(MAX_IN_DOUBT).collect();
    let mut choices: Vec<usize> = (1..1 << doubts.len()).collect();
    choices.sort_by_key(|flips| flips.count_ones());

    let (suggested, mut better) = (IoRedirection::suggested(files), None);
    for flips in choices {
        if best.right >= PROBES {
            break;
        }
        let redirection = suggested.flipped(&doubts, flips);
        let build = runner.context.build(ProgramId::JUDGED, Profile::Judged, &redirection.edits());
        let built = runner.built(build, Stage::Building, runner.deadline).await?;
        if built.is_none_or(|built| built.is_refused) {
            continue;
        }
        let (judged, case_count_header) = (runner.judged, runner.adaptation.case_count_header);
        runner.judged.build = build;
        let mut reached = probe(runner, problems).await?;
        // Probe for a count of cases again: the program had no input the first time.
        let has_new_input = redirection.0.iter().any(|file| file.role == Role::UnlikelyInput);
        if reached.right == 0
            && has_new_input
            && case_count_header == CaseCountHeader::Plain
            && wants_a_count(runner, problems).await?
        {
            runner.adaptation.case_count_header = CaseCountHeader::CountAndLabel;
            reached = probe(runner, problems).await?;
        }
        // Require an answer before taking a file as the output: redirecting a log also ends
        // normally.
        if reached.beats(best)
            && (reached.well_formed > 0
                || redirection.0.iter().all(|it| it.role != Role::UnlikelyOutput))
        {
            (best, better) = (reached, Some(redirection));
        } else {
            (runner.judged, runner.adaptation.case_count_header) = (judged, case_count_header);
        }
    }
    Ok(better)
}

/// Runs a few easy cases of each problem in turn, until one problem's are all right.
async fn probe(runner: &mut Runner<'_>, problems: &[Rc<dyn Problem>]) -> Result<Score, JudgeError> {
    let mut score = Score::default();
    for problem in problems {
        if score.right >= PROBES {
            break;
        }
        runner.set_problem(problem.clone());
        for case in problem.easy_cases().iter().take(PROBES) {
            let run =
                runner.run_alone(Stage::Identifying, Some(runner.judged), case, runner.deadline);
            let Some(result) = run.await? else { break };
            let is_right = !result.fails_every_variant(&**problem);
            let is_answer = result.answer().is_some_and(|output| problem.is_answer(case, output));
            score.right += usize::from(is_right);
            score.well_formed += usize::from(is_right || is_answer);
            score.ended_normally += usize::from(result.answer().is_some());
            score.printed += usize::from(!result.output.trim_ascii().is_empty());
            if result.verdict.is_about_cost() {
                break;
            }
        }
    }
    Ok(score)
}
