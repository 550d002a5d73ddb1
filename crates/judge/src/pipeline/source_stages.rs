//! The last stages, which share the program's syntax tree.

use std::time::Duration;

use log::debug;
use tiltile_exec::JudgeError;
use tiltile_lang::mutation::Code;
use tiltile_lang::source::Tree;
use tiltile_lang::toolchain::checks::DefectKind;
use tiltile_lang::toolchain::{Crash, Submission};

use super::reporter::Reporter;
use crate::detect::DetectedProblem;
use crate::diagnose::{self, causes, growth};
use crate::expert::{Cause, WrongStep};
use crate::localize::LineEvidence;
use crate::repair::{self, RepairTarget};
use crate::report::{Counterexample, RepairResult, SuspiciousLine};
use crate::run::{Runner, Verdict};
use crate::sanitizer::SanitizerRunner;
use crate::settings::LastStage;

struct SourceStages<'s> {
    submission: &'s Submission,
    evidence: LineEvidence<'s>,
    reporter: &'s Reporter<'s>,
    end: Duration,
    // What the stages have found. It waits here, since a fix replaces most of it.
    omissions: Vec<Cause>,
    slow_growth: Option<Cause>,
    wrong_step: Option<WrongStep>,
    repaired: RepairResult,
}

/// Adds the lines and the fix to `found`, even after Ctrl-C. Returns whether the budget ended the
/// search for a fix.
pub async fn run(
    runner: &mut Runner<'_>,
    submission: &Submission,
    detected: &DetectedProblem,
    reporter: &Reporter<'_>,
    sanitizer: &mut Option<SanitizerRunner<'_>>,
    found: &mut Counterexample,
    end: Duration,
) -> Result<bool, JudgeError> {
    // Name the causes that need no further run.
    let (expert, source) = (detected.expert(), &submission.source);
    let crash = Crash::read(&found.result.errors, submission)
        .filter(|_| found.result.verdict == Verdict::RuntimeError);
    found.diagnosis.add_all(crash.and_then(|crash| expert.cause_of_crash(crash)));
    if runner.settings.is_scored {
        return Ok(false);
    }
    if detected.expert.is_none() {
        found.diagnosis.add_all(causes::output_format(&found.result, &runner.log.results));
    }

    // Parse the source.
    let dialect = submission.toolchain.dialect.as_ref();
    let tree = dialect.and_then(|dialect| Tree::parse(&source.text, dialect.grammar));
    let code = tree.as_ref().zip(dialect).map(|(tree, dialect)| Code::new(tree, dialect));

    let warnings = sanitizer.as_ref().map_or(Vec::new(), |sanitizer| sanitizer.warnings.clone());
    let mut stages = SourceStages {
        submission,
        evidence: LineEvidence { expert, source, code, crash, warnings: &warnings },
        reporter,
        end,
        omissions: diagnose::omissions(runner, detected, submission, code, found),
        slow_growth: None,
        wrong_step: None,
        repaired: RepairResult::default(),
    };
    let outcome = stages.investigate(runner, sanitizer, found).await;
    stages.conclude(found);
    outcome
}

impl SourceStages<'_> {
    /// Runs the stages that take time. Returns whether the budget ended the search for a fix.
    async fn investigate(
        &mut self,
        runner: &mut Runner<'_>,
        sanitizer: &mut Option<SanitizerRunner<'_>>,
        found: &mut Counterexample,
    ) -> Result<bool, JudgeError> {
        let (LineEvidence { expert, code, .. }, end) = (self.evidence, self.end);
        found.outside_effect.clone_from(&runner.adaptation.outside_effect);

        // Measure how its time grows.
        if found.mistakes().is_empty() && !found.is_hidden {
            let order = growth::measure(runner, &found.result, end).await?;
            self.slow_growth = order.map(causes::slow_growth);
        }
        if found.outside_effect.is_some() {
            debug!("no fix: there is no sandbox, and an edited copy could do harm");
            return Ok(false);
        }

        // Trace it.
        self.wrong_step =
            diagnose::by_tracing(runner, expert, self.submission, code, found, end).await?;
        self.reporter.tell(found);

        // Repair it. That begins by finding where a stopped program was, which is a part of its diagnosis.
        if runner.settings.last_stage < LastStage::Repair && !found.result.verdict.is_stopped() {
            return Ok(false);
        }
        self.repair(runner, sanitizer, found).await
    }

    async fn repair(
        &mut self,
        runner: &mut Runner<'_>,
        sanitizer: &mut Option<SanitizerRunner<'_>>,
        found: &Counterexample,
    ) -> Result<bool, JudgeError> {
        let evidence = self.evidence;
        let Some(code) = evidence.code else {
            debug!("no fix: there is no parser for the language, or the source is too long");
            return Ok(false);
        };
        let preview = |so_far: &RepairResult| {
            let mut found = Counterexample { wrong_step: self.wrong_step.clone(), ..found.clone() };
            found.diagnosis.add_all(so_far.endless_loop());
            found.suspicious_lines = evidence.suspicious_lines(&found, so_far);
            self.reporter.preview(found, evidence.warnings);
        };
        let mut causes = found.mistakes();
        causes.extend(self.omissions.iter().map(|cause| cause.name));
        let defect_line = found.causes.iter().find_map(|defect| defect.line);
        let mut defects = found.causes.iter().chain(evidence.warnings);
        let target = RepairTarget {
            submission: self.submission,
            code,
            failure: &found.result,
            is_flaky: found.is_flaky(),
            expert: evidence.expert,
            failing_line: evidence.crash.map(|crash| crash.line).or(defect_line),
            may_overrun: defects.any(|defect| defect.kind.is_like(DefectKind::OutOfBounds)),
            suspects: &evidence.suspects(found, self.wrong_step.as_ref()),
            causes: &causes,
            on_start: &preview,
        };
        repair::repair(runner, target, sanitizer, self.end, &mut self.repaired).await
    }

    /// Moves what the stages have found into `found`, and chooses the lines to show.
    fn conclude(self, found: &mut Counterexample) {
        let repaired = self.repaired;
        found.diagnosis.add_all(repaired.endless_loop());
        // Show omissions, growth and the wrong step only if there is no fix, which says more.
        if repaired.fix.is_none() {
            found.diagnosis.add_all(self.omissions);
            found.diagnosis.add_all(self.slow_growth);
            found.wrong_step = self.wrong_step;
        }
        found.suspicious_lines = self.evidence.suspicious_lines(found, &repaired);
        for SuspiciousLine { line, reason, .. } in &found.suspicious_lines {
            debug!("line {line}: {reason:?}");
        }
        (found.fix, found.partial_fix) = (repaired.fix, repaired.partial_fix);
        found.tried_patches = repaired.tried;
        // A change can also fix a defect of memory by chance, so name nothing beside one.
        if found.causes.is_empty() {
            let cause_of = |change| causes::shown_by(change, found.fix.is_some());
            let shown = Vec::from_iter(found.changes().iter().filter_map(cause_of));
            found.diagnosis.add_all(shown);
        }
    }
}
