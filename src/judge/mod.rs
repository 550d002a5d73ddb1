//! Judges a program: finds an input that breaks it, the cause, the line and a tested fix.
//!
//! This is logic alone. It opens no file, starts no process and reads no clock, but asks an
//! [`Executor`] and a [`Clock`]. So it also runs in a page, and under the mock of its tests.

mod analysis;
mod budget;
mod case_count;
mod context;
pub mod diagnose;
pub mod executor;
mod fault_localization;
mod growth;
mod identify;
mod redirection;
mod repair;
mod report;
mod run_log;
mod runner;
mod sanitizer;
mod score;
mod several_cases;
mod shrink;
mod source_analysis;
mod stress_test;
mod test_result;
mod testing;
#[cfg(test)]
mod tests;
pub mod tracing;
mod warm_screening;

use std::sync::Arc;
use std::time::Duration;

pub use budget::Budget;
pub use context::{JudgeContext, Stage, StageProgress};
pub use executor::JudgeError;
#[cfg(doc)]
use executor::{Clock, Executor};
pub use fault_localization::{Reason, SuspiciousLine};
pub use growth::Cost;
pub use identify::{DetectedBy, named_in};
pub use repair::Fix;
pub use report::{Counterexample, Findings, JudgeOutcome, Report, Sign, Warning, Work};
pub use stress_test::{RANDOM_CASES, TestCounts};
pub use test_result::{TestResult, Verdict};

use crate::problem::{Problem, suite};
use crate::puzzle::Puzzle;
use crate::source::PortabilityWarning;
use crate::toolchain::checks::Profile;
use crate::toolchain::{Allowance, Submission, Toolchain};
use case_count::CaseCountHeader;
use executor::Limits;
use identify::{DetectedProblem, TextEvidence};
use redirection::IoRedirection;
use runner::{Runner, Target};
use sanitizer::SanitizerRunner;
use warm_screening::WarmScreening;

/// Build time beyond this, as in Zig's or Go's first build, is not taken from the failure's
/// analysis.
const USUAL_BUILD_TIME: Duration = Duration::from_secs(15);

/// What is known of a program before it runs.
pub struct Subject {
    /// `None` for a command, which is ready as it is.
    pub submission: Option<Arc<Submission>>,
    pub toolchain: Option<&'static Toolchain>,
    /// The names in its path or command, which may state the problem. The file's name is first.
    pub names: Vec<String>,
}

/// The user's options. `None` means the default of the problem and the language.
#[derive(Clone, Default)]
pub struct Settings {
    pub problem: Option<Problem>,
    /// The user's own cases, with their names.
    pub tests: Vec<(String, Puzzle)>,
    /// The counterexamples to earlier versions of the program, which are tried first.
    pub retried: Vec<Puzzle>,
    pub seed: u64,
    pub random_cases: Option<usize>,
    pub random_time: Option<Duration>,
    pub deadline: Option<Duration>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// Whether every case gets a new process.
    pub is_fresh: bool,
    pub last_stage: LastStage,
    /// Whether a rejected program gets marks. Its report then has only what shows quickly, since a
    /// whole class waits for it.
    pub is_scored: bool,
    pub budget: Budget,
    /// Whether the report keeps the fix back. It is searched for all the same, to find its lines.
    pub is_hint: bool,
}

/// The stage after which the judge stops, for a program that fails.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LastStage {
    Verdict,
    Shrink,
    /// Gives the symptoms, the causes, and the lines that they point at.
    Diagnose,
    #[default]
    Repair,
}

impl Settings {
    /// Returns how many random cases AC needs. It depends on no clock unless the user asks for a
    /// time, so the verdict is the same on any machine and under any load.
    fn required_random_cases(&self) -> usize {
        if self.random_time.is_some() { 0 } else { self.random_cases.unwrap_or(RANDOM_CASES) }
    }

    /// Returns the problem's limits with the language's allowance, unless the user has set others.
    fn limits(&self, problem: Problem, toolchain: Option<&Toolchain>, factor: u32) -> Limits {
        let allowance = toolchain.map_or(Allowance::NONE, |it| it.allowance);
        let time = problem.time_limit() * allowance.time_factor
            + Duration::from_secs(allowance.extra_seconds);
        let memory =
            problem.memory_limit() * allowance.memory_factor + (allowance.extra_megabytes << 20);
        Limits {
            time: self.time_limit.unwrap_or(time * factor),
            memory: self.memory_limit.unwrap_or(memory),
        }
    }
}

pub async fn judge(
    subject: &Subject,
    settings: &Settings,
    mut context: JudgeContext<'_>,
) -> Result<Report, JudgeError> {
    let (began, submission) = (context.now(), subject.submission.as_deref());
    let evidence = TextEvidence::of(subject);
    let named = settings.problem.map(|it| (it, DetectedBy::Asked)).or_else(|| evidence.problem());
    let files = submission.map_or(&[][..], |submission| &submission.files);
    let mut redirection = IoRedirection::suggested(files);

    context.redirections = redirection.edits();
    let build = context.build(Profile::Judged, &[]);
    let mut sanitizer = SanitizerRunner::start(&mut context, submission);
    let built = context.built(build, Stage::Building, None).await?.unwrap_or_default();
    if built.is_refused {
        let outcome = JudgeOutcome::Refused(subject.in_users_terms(&built.messages));
        return Ok(subject.report(settings, &redirection.portability_warnings(), named, outcome));
    }

    let factor = context.executor.time_factor();
    let limits_for = |problem| settings.limits(problem, subject.toolchain, factor);
    let problem = named.map_or(Problem::FewestInTen, |(problem, _)| problem);
    let mut runner = Runner {
        judged: Target { build, limits: limits_for(problem) },
        problem,
        began: began.max(context.now().saturating_sub(USUAL_BUILD_TIME)),
        // Leave at least half the time for the cases, however slow the build was.
        deadline: settings.deadline.map(|time| (began + time).max(context.now() + time / 2)),
        budget: match settings.deadline {
            Some(deadline) if !settings.is_scored => settings.budget.until(deadline),
            _ => settings.budget,
        },
        has_open_suspect: false,
        screen: WarmScreening::new(built.can_run_warm && !settings.is_fresh),
        log: Default::default(),
        context,
    };
    if case_count::wants_a_count(&mut runner, named.unzip().0).await? {
        runner.context.case_count_header = CaseCountHeader::CountAndLabel;
    }
    if let Some(better) = redirection::improve(&mut runner, files, named.unzip().0).await? {
        (runner.context.redirections, redirection) = (better.edits(), better);
        sanitizer = SanitizerRunner::start(&mut runner.context, submission);
    }
    if !runner.context.executor.is_confined() {
        runner.context.outside_effect =
            submission.and_then(|it| it.outside_effect(&redirection.edits()));
    }
    let mut portability_warnings = redirection.portability_warnings();
    portability_warnings.extend(
        (runner.context.case_count_header != CaseCountHeader::Plain)
            .then_some(PortabilityWarning::CaseCount),
    );
    let detected = match named {
        Some((problem, detected_by)) => {
            Some(DetectedProblem { problem, detected_by, failed: Vec::new() })
        }
        None => evidence.identify_by_answers(&mut runner, &limits_for).await?,
    };
    let Some(detected) = detected else {
        let skipped = suite::cases(problem).len() + settings.required_random_cases();
        let counts = TestCounts { skipped, ..TestCounts::default() };
        return Ok(subject.report(
            settings,
            &portability_warnings,
            None,
            JudgeOutcome::Unfinished(counts),
        ));
    };
    runner.set_problem(detected.problem, limits_for(detected.problem));
    let report_of = |outcome| {
        subject.report(
            settings,
            &portability_warnings,
            Some((detected.problem, detected.detected_by)),
            outcome,
        )
    };
    testing::run_tests(&mut runner, sanitizer, subject, settings, &detected, &report_of)
        .await
        .map(report_of)
}

impl Subject {
    fn report(
        &self,
        settings: &Settings,
        found: &[PortabilityWarning],
        problem: Option<(Problem, DetectedBy)>,
        outcome: JudgeOutcome,
    ) -> Report {
        let own = self.submission.iter().flat_map(|submission| &submission.portability_warnings);
        let portability_warnings = own.chain(found).cloned().collect();
        let (submission, toolchain) = (self.submission.clone(), self.toolchain);
        Report {
            submission,
            toolchain,
            problem,
            portability_warnings,
            outcome,
            is_hint: settings.is_hint,
        }
    }

    fn in_users_terms(&self, message: &str) -> String {
        self.submission.as_ref().map_or(message.into(), |it| it.in_users_terms(message))
    }
}
