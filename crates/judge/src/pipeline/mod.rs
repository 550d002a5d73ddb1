//! A program's way through the stages.

mod reporter;
mod source_stages;

use std::time::Duration;

use log::debug;
use reporter::Reporter;

use tiltile_exec::{Clock, Executor, JudgeError, Subject};

use crate::budget::Budget;
use crate::build::Build;
use crate::context::{JudgeContext, StageProgress};
use crate::detect::{DetectedProblem, ProblemChoice};
use crate::report::{Counterexample, JudgeOutcome, Report, TestCounts, Work};
use crate::run::Runner;
use crate::sanitizer::SanitizerRunner;
use crate::settings::{LastStage, Settings};
use crate::{confirm, diagnose, score, shrink, stress};

/// A program whose failure comes late still gets this long for its analysis.
const MIN_TIME: Duration = Duration::from_secs(10);
/// The time for a program that is scored. Its page is made by a second, whole analysis.
const QUICK_TIME: Duration = Duration::from_secs(4);

/// The callbacks through which the caller follows the judging.
#[derive(Clone, Copy)]
pub struct Observer<'a> {
    pub show: &'a dyn Fn(StageProgress),
    /// Gets a wrong program's report whenever it has grown.
    pub tell: &'a dyn Fn(&Report),
    /// Gets the report as it stands before the long search for a fix. Its lines may yet change.
    pub preview: &'a dyn Fn(&Report),
}

impl Observer<'_> {
    pub const NONE: Self = Self { show: &|_| {}, tell: &|_| {}, preview: &|_| {} };
}

/// Judges the program that `executor` was made for.
pub async fn judge(
    subject: &Subject,
    choice: &ProblemChoice,
    settings: &Settings,
    executor: &mut dyn Executor,
    clock: &dyn Clock,
    observer: Observer<'_>,
) -> Result<Report, JudgeError> {
    let context = JudgeContext::new(executor, clock, observer.show);
    context.drive(run_stages(&context, subject, choice, settings, observer)).await
}

async fn run_stages<'a>(
    context: &'a JudgeContext<'a>,
    subject: &Subject,
    choice: &ProblemChoice,
    settings: &'a Settings,
    observer: Observer<'_>,
) -> Result<Report, JudgeError> {
    let mut reporter = Reporter::new(subject, choice, settings, observer);
    let submission = subject.submission.as_deref();

    // Build the program, and beside it a copy with sanitizers.
    let mut build = Build::new(subject, choice);
    let runner = &mut build.start(context, settings);
    let mut sanitizer = SanitizerRunner::start(runner, submission);
    let refusal = build.finish(runner).await?;
    if refusal.is_none() && build.adapt(runner).await? {
        sanitizer = SanitizerRunner::start(runner, submission);
    }
    reporter.report.portability_warnings = build.portability_warnings(runner);
    if let Some(messages) = refusal {
        return Ok(reporter.ending_in(JudgeOutcome::Refused(messages)));
    }

    // Settle which problem it is for.
    let mut counts = TestCounts::default();
    let Some(detected) = choice.settle(runner).await? else {
        counts.skipped = runner.problem.tests().len() + stress::required_random_cases(runner);
        return Ok(reporter.ending_in(JudgeOutcome::Unfinished(counts)));
    };
    reporter.report.problem = Some(detected.clone());

    // Test it until it fails.
    let failure = find_failure(runner, &detected, &mut sanitizer, &mut counts).await?;
    if counts.skipped > 0 {
        return Ok(reporter.ending_in(JudgeOutcome::Unfinished(counts)));
    }
    reporter.record_verdict(runner, counts, failure.as_ref());
    let Some(mut found) = failure else { return Ok(reporter.finish(None, sanitizer.as_ref())) };

    // Confirm the failure.
    found.note_assumptions(&*detected.problem);
    let is_analysed = is_worth_analysing(&found, &detected, settings);
    if is_analysed
        && settings.last_stage >= LastStage::Diagnose
        && let Some(sanitizer) = &mut sanitizer
    {
        sanitizer.expect_failure(runner);
    }
    confirm::confirm(runner, &mut found).await?;

    // Score it for a grade sheet.
    if settings.is_scored {
        let marks = score::marks(runner, &found.result).await?;
        reporter.amend(|findings| findings.marks = marks);
    }
    if !is_analysed {
        return Ok(reporter.finish(Some(found), sanitizer.as_ref()));
    }

    // Analyse the failure. From here on, Ctrl-C keeps what has been found.
    match analyse(runner, subject, &detected, &mut reporter, &mut sanitizer, &mut found).await {
        Err(JudgeError::Interrupted) => reporter.note_cut(true),
        outcome => outcome?,
    }
    Ok(reporter.finish(Some(found), sanitizer.as_ref()))
}

/// Runs the fixed, the random and the hidden cases, up to the first failure. If the deadline comes
/// first, `counts` has what is left.
async fn find_failure(
    runner: &mut Runner<'_>,
    detected: &DetectedProblem,
    sanitizer: &mut Option<SanitizerRunner<'_>>,
    counts: &mut TestCounts,
) -> Result<Option<Counterexample>, JudgeError> {
    let mut failure = stress::fixed_cases(runner, detected, counts).await?;
    if failure.is_none() && counts.skipped == 0 {
        if let Some(sanitizer) = sanitizer {
            sanitizer.check_tests(runner).await?;
        }
        debug!("the fixed cases pass, and the random ones begin");
        failure = stress::generated_cases(runner, counts).await?;
    }
    if failure.is_none() && counts.skipped == 0 {
        failure = stress::hidden_cases(runner, counts).await?;
    }
    Ok(failure)
}

/// Runs the stages after the verdict, each of which adds to `found`.
async fn analyse(
    runner: &mut Runner<'_>,
    subject: &Subject,
    detected: &DetectedProblem,
    reporter: &mut Reporter<'_>,
    sanitizer: &mut Option<SanitizerRunner<'_>>,
    found: &mut Counterexample,
) -> Result<(), JudgeError> {
    let end = set_end_of_analysis(runner);

    // Shrink its input.
    reporter.doing = Work::Shrinking;
    reporter.note_cut(shrink::shrink(runner, found, detected.detected_by, end).await?);
    if runner.settings.last_stage == LastStage::Shrink || found.may_be_right() {
        return Ok(());
    }
    reporter.tell(found);

    // Diagnose it from its answers.
    reporter.doing = Work::Diagnosis;
    reporter.note_cut(diagnose::by_answers(runner, detected.expert(), subject, found, end).await?);
    reporter.tell(found);
    let Some(submission) = &subject.submission else {
        debug!("no fix: a command has no source");
        return Ok(());
    };

    // Look for undefined behaviour behind the failure.
    reporter.doing = Work::Checks;
    if let Some(sanitizer) = sanitizer {
        found.causes = sanitizer.explain(runner, found).await?;
        reporter.tell(found);
    }

    // Trace it, localise the fault, repair it, and validate the patch.
    reporter.doing = Work::Fix;
    let is_cut_short =
        source_stages::run(runner, submission, detected, reporter, sanitizer, found, end).await?;
    reporter.note_cut(is_cut_short);
    Ok(())
}

/// Sets the deadline for the stages after the verdict, and returns it.
fn set_end_of_analysis(runner: &mut Runner) -> Duration {
    let now = runner.context.now();
    let end = runner.deadline.unwrap_or((runner.began + Budget::USUAL_TIME).max(now + MIN_TIME));
    *runner.deadline.insert(if runner.settings.is_scored { end.min(now + QUICK_TIME) } else { end })
}

/// Whether the later stages are wanted, and can work. They take single cases, and a program that
/// starts.
fn is_worth_analysing(
    found: &Counterexample,
    detected: &DetectedProblem,
    settings: &Settings,
) -> bool {
    // A sheet wants only the names of mistakes. And scoring has shown the program any hidden tests.
    let helps_sheet = detected.expert.is_some()
        && detected.problem.hidden_tests().is_empty()
        && !found.result.verdict.is_about_cost();
    settings.last_stage > LastStage::Verdict
        && found.first_case.is_none()
        && found.build_error().is_none()
        && (!settings.is_scored || helps_sheet)
}
