//! Tests a built program until it fails or is accepted, and hands a failure on to its analysis.

use super::analysis::FailureAnalysis;
use super::case_count::CaseCountHeader;
use super::executor::JudgeError;
use super::growth::Cost;
use super::identify::{DetectedBy, DetectedProblem};
use super::report::{Findings, JudgeOutcome, Report};
use super::runner::Runner;
use super::sanitizer::SanitizerRunner;
use super::several_cases::{self, Outcome};
use super::stress_test::{self, FailedCase, TestCounts};
use super::{Settings, Subject, score};
use crate::problem::suite;

pub async fn run_tests(
    runner: &mut Runner<'_>,
    mut sanitizer: Option<SanitizerRunner<'_>>,
    subject: &Subject,
    settings: &Settings,
    detected: &DetectedProblem,
    report_of: &dyn Fn(JudgeOutcome) -> Report,
) -> Result<JudgeOutcome, JudgeError> {
    let mut counts = TestCounts::default();
    let mut failed_case =
        find_failure(runner, sanitizer.as_mut(), settings, detected, &mut counts).await?;
    let mut first_case = None;
    if failed_case.is_none() {
        counts.skipped += settings.required_random_cases().saturating_sub(counts.random);
        counts.skipped = counts.skipped.max(runner.has_open_suspect.into());
    }
    if failed_case.is_none()
        && counts.skipped == 0
        && runner.context.case_count_header != CaseCountHeader::Plain
    {
        match several_cases::run_pairs(runner).await? {
            Outcome::Passed => {}
            Outcome::Unfinished => counts.skipped = 1,
            Outcome::Failed(failure) => {
                (failed_case, first_case) = (Some(failure.failed_case), Some(failure.first_case))
            }
        }
    }
    if counts.skipped > 0 {
        return Ok(JudgeOutcome::Unfinished(counts));
    }
    let failure = failed_case.as_ref().map(|failed_case| Cost::of(&failed_case.result));
    let passes = runner.log.costs.iter().filter(|cost| cost.is_accepted);
    let worst = Cost::worst(passes.chain(&failure));

    let mut findings = Findings {
        limits: runner.judged.limits,
        counts,
        worst,
        counterexample: None,
        defects: Vec::new(),
        cut_short: Vec::new(),
        marks: None,
    };
    if let Some(failed_case) = failed_case {
        if settings.is_scored {
            // Give scoring a deadline of its own: its cases are few, and finding the failure may
            // have used up the time.
            runner.deadline = settings.deadline.map(|time| runner.context.now() + time);
            findings.marks = score::marks(runner, &failed_case.result).await?;
        }
        let analysis = FailureAnalysis {
            runner,
            sanitizer: sanitizer.as_mut(),
            subject,
            settings,
            report_of,
            findings,
        };
        findings = match first_case {
            Some(first_case) => analysis.of_two_cases(first_case, failed_case),
            None => analysis.conduct(failed_case, detected.detected_by).await?,
        };
    } else {
        findings.add_checks(sanitizer.as_ref());
    }
    Ok(JudgeOutcome::Tested(findings.into()))
}

async fn find_failure(
    runner: &mut Runner<'_>,
    sanitizer: Option<&mut SanitizerRunner<'_>>,
    settings: &Settings,
    detected: &DetectedProblem,
    counts: &mut TestCounts,
) -> Result<Option<FailedCase>, JudgeError> {
    let suite = suite::most_telling_first(runner.problem);
    if let Some(failed_case) =
        stress_test::earlier_counterexamples(runner, &settings.retried, counts).await?
    {
        return Ok(Some(failed_case));
    }
    if detected.detected_by == DetectedBy::Guess
        && let Some(failed_case) =
            stress_test::failure_under_every_reading(runner, &suite, counts).await?
    {
        return Ok(Some(failed_case));
    }
    let failed_case =
        stress_test::required_cases(runner, &suite, settings, &detected.failed, counts).await?;
    if failed_case.is_some() || counts.skipped > 0 {
        return Ok(failed_case);
    }
    if let Some(failed_case) = stress_test::measure(runner, &[usize::MAX]).await? {
        return Ok(Some(failed_case));
    }
    if let Some(sanitizer) = sanitizer {
        sanitizer.survey(runner, &suite).await?;
    }
    match stress_test::random_cases(runner, settings, counts).await? {
        None => stress_test::measure(runner, &[usize::MAX]).await,
        failed_case => Ok(failed_case),
    }
}
