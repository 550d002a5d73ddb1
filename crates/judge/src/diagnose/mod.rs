//! Diagnose: finds the causes of a failure, with the help of the problem's expert if it has one.

pub mod causes;
pub mod growth;

use std::time::Duration;

use log::debug;
use tiltile_exec::{JudgeError, Subject};
use tiltile_lang::mutation::Code;
use tiltile_lang::toolchain::Submission;

use crate::detect::{DetectedBy, DetectedProblem};
use crate::expert::{Cause, Expert, FailingSource, WrongStep};
use crate::report::Counterexample;
use crate::run::Runner;

/// A slow program's diagnosis gets time for at least this many runs like the failing one.
const MIN_RUNS: u32 = 40;

/// Diagnoses the program from its answers. Returns whether time ran out before a cause was found.
pub async fn by_answers(
    runner: &mut Runner<'_>,
    expert: &dyn Expert,
    subject: &Subject,
    found: &mut Counterexample,
    end: Duration,
) -> Result<bool, JudgeError> {
    if found.is_flaky() {
        return Ok(false);
    }
    let (budget, failure) = (runner.budget, &found.result);
    let time = match failure.is_costly_though_small() {
        true => budget.costly_diagnosis_time,
        false if failure.verdict.is_about_cost() => budget.diagnosis.time,
        false => budget.diagnosis.time.max(failure.usage.time * MIN_RUNS),
    };
    let cutoff = end.min(runner.context.now() + time);
    found.diagnosis = expert.diagnose(runner, subject, failure, cutoff).await?;
    debug!("its answers show {:?}", found.mistakes());
    Ok(found.diagnosis.is_cut_short && found.diagnosis.causes.is_empty())
}

/// Adds the causes that tracing the program shows, and returns its first wrong step.
pub async fn by_tracing(
    runner: &mut Runner<'_>,
    expert: &dyn Expert,
    submission: &Submission,
    code: Option<Code<'_>>,
    found: &mut Counterexample,
    end: Duration,
) -> Result<Option<WrongStep>, JudgeError> {
    if found.is_flaky() {
        return Ok(None);
    }
    let program = FailingSource { submission, code, failure: &found.result };
    let step = expert.trace(runner, program, &mut found.diagnosis, end).await?;
    debug!("after tracing: {:?}; wrong step: {}", found.mistakes(), step.is_some());
    Ok(step)
}

/// Returns what the source leaves out. That is claimed only if the problem is certain, the program
/// is not flaky, and all its code is in this source.
pub fn omissions(
    runner: &Runner,
    detected: &DetectedProblem,
    submission: &Submission,
    code: Option<Code>,
    found: &Counterexample,
) -> Vec<Cause> {
    let is_certain =
        detected.detected_by != DetectedBy::Guess && !found.is_flaky() && submission.is_whole();
    let code = code.filter(|_| is_certain);
    code.map(|code| detected.expert().omissions(code, &runner.log.results)).unwrap_or_default()
}
