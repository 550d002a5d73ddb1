//! Build: compiles the program, and finds out how it wants its input.

mod case_count;
mod redirection;

use std::time::Duration;

use redirection::IoRedirection;
use tiltile_exec::{Ending, JudgeError, Limits, ProgramId, Run, RunOutput, Start, Subject, Usage};
use tiltile_lang::source::{NamedFile, PortabilityWarning};
use tiltile_lang::toolchain::checks::Profile;
use tiltile_lang::toolchain::{Allowance, Submission};

use crate::context::{JudgeContext, Stage};
use crate::detect::ProblemChoice;
use crate::run::{CaseCountHeader, Runner};
use crate::settings::Settings;

/// Build time beyond this, as in Zig's or Go's first build, is not taken from the failure's
/// analysis.
const USUAL_BUILD_TIME: Duration = Duration::from_secs(15);

pub struct Build<'s> {
    subject: &'s Subject,
    choice: &'s ProblemChoice,
    files: &'s [NamedFile],
    redirection: IoRedirection<'s>,
}

impl<'s> Build<'s> {
    pub fn new(subject: &'s Subject, choice: &'s ProblemChoice) -> Self {
        let files = subject.submission.as_ref().map_or(&[][..], |submission| &submission.files);
        Self { subject, choice, files, redirection: IoRedirection::suggested(files) }
    }

    /// Starts the compiler.
    pub fn start<'a>(&self, context: &'a JudgeContext<'a>, settings: &'a Settings) -> Runner<'a> {
        let allowance =
            self.subject.toolchain.map_or(Allowance::NONE, |language| language.allowance);
        let problem = self.choice.candidates().remove(0);
        Runner::new(context, settings, problem, allowance, self.redirection.edits())
    }

    /// Waits for the compiler, and sets the deadline. Returns its messages if it refuses.
    pub async fn finish(&self, runner: &mut Runner<'_>) -> Result<Option<String>, JudgeError> {
        let built = runner.finish_build().await?.unwrap_or_default();
        let (settings, now) = (runner.settings, runner.context.now());
        // Leave at least half the time for the cases, however slow the build was.
        runner.deadline = settings.deadline.map(|time| (runner.began + time).max(now + time / 2));
        runner.began = runner.began.max(now.saturating_sub(USUAL_BUILD_TIME));
        if let Some(deadline) = settings.deadline.filter(|_| !settings.is_scored) {
            runner.budget = settings.budget.until(deadline);
        }
        Ok(built.is_refused.then(|| self.subject.in_users_terms(&built.messages)))
    }

    /// Probes for a count of cases, and for the files that the program reads and writes. Returns
    /// whether that has changed the edits of its source.
    pub async fn adapt(&mut self, runner: &mut Runner<'_>) -> Result<bool, JudgeError> {
        let problems = self.choice.candidates();
        if case_count::wants_a_count(runner, &problems).await? {
            runner.adaptation.case_count_header = CaseCountHeader::CountAndLabel;
        }
        let better = redirection::improve(runner, self.files, &problems).await?;
        let is_changed = better.is_some();
        if let Some(better) = better {
            (runner.adaptation.edits, self.redirection) = (better.edits(), better);
        }
        if let Some(submission) =
            self.subject.submission.as_ref().filter(|_| !runner.context.is_confined())
        {
            runner.adaptation.outside_effect = submission.outside_effect(&runner.adaptation.edits);
        }
        Ok(is_changed)
    }

    /// Returns what works here, but would fail on the online judge.
    pub fn portability_warnings(&self, runner: &Runner) -> Vec<PortabilityWarning> {
        let own = self.subject.submission.iter().flat_map(|source| &source.portability_warnings);
        let has_count = runner.adaptation.case_count_header != CaseCountHeader::Plain;
        own.cloned()
            .chain(self.redirection.portability_warnings())
            .chain(has_count.then_some(PortabilityWarning::CaseCount))
            .collect()
    }
}

/// Builds the judged program and runs it on one input. If the compiler refuses, the run fails with its
/// messages.
pub async fn run_once(
    context: &JudgeContext<'_>,
    submission: &Submission,
    input: &str,
    limits: Limits,
) -> Result<RunOutput, JudgeError> {
    let edits = IoRedirection::suggested(&submission.files).edits();
    let build = context.build(ProgramId::JUDGED, Profile::Judged, &edits);
    let built = context.built(build, Stage::Building, None).await?.unwrap_or_default();
    if built.is_refused {
        let usage = Usage { ending: Ending::Exited(1), time: Duration::ZERO, memory: 0 };
        let errors = built.messages;
        return Ok(RunOutput { usage, output: Vec::new(), errors, files: Vec::new() });
    }
    let ran = context.run(Run::new(build, input.into(), limits, Start::Fresh)).await?;
    ran.ok_or(JudgeError::Interrupted)
}
