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
use crate::localize::LineEvidence;
use crate::repair::{self, RepairTarget};
use crate::report::{Counterexample, RepairResult, SuspiciousLine};
use crate::run::{Runner, Verdict};
use crate::sanitizer::SanitizerRunner;
use crate::settings::LastStage;

pub struct SourceStages<'s> {
    pub detected: &'s DetectedProblem,
    pub submission: &'s Submission,
    pub reporter: &'s Reporter<'s>,
    pub end: Duration,
}

impl SourceStages<'_> {
    /// Adds the lines and the fix to `found`, even after Ctrl-C. Returns whether the budget ended
    /// the search for a fix.
    pub async fn run(
        self,
        runner: &mut Runner<'_>,
        sanitizer: &mut Option<SanitizerRunner<'_>>,
        found: &mut Counterexample,
    ) -> Result<bool, JudgeError> {
        let Self { detected, submission, reporter, end } = self;
        let (expert, source) = (detected.expert(), &submission.source);
        let crash = Crash::read(&found.result.errors, submission)
            .filter(|_| found.result.verdict == Verdict::RuntimeError);
        if let Some(cause) = crash.and_then(|crash| expert.cause_of_crash(crash)) {
            found.diagnosis.add(cause);
        }
        if runner.settings.is_scored {
            return Ok(false);
        }
        let dialect = submission.toolchain.dialect.as_ref();
        let tree = dialect.and_then(|dialect| Tree::parse(&source.text, dialect.grammar));
        let code = tree.as_ref().zip(dialect).map(|(tree, dialect)| Code::new(tree, dialect));
        let warnings =
            sanitizer.as_ref().map_or(Vec::new(), |sanitizer| sanitizer.warnings.clone());
        let evidence = LineEvidence { expert, source, code, crash, warnings: &warnings };
        let omissions = diagnose::omissions(runner, detected, submission, code, found);
        found.outside_effect.clone_from(&runner.adaptation.outside_effect);

        let others = runner.log.results.iter().map(|it| &**it);
        if detected.expert.is_none()
            && let Some(cause) = causes::output_format(&found.result, others)
        {
            found.diagnosis.add(cause);
        }

        let (mut wrong_step, mut order, mut repaired) = (None, None, RepairResult::default());
        let search = async {
            if found.mistakes().is_empty() && !found.is_hidden {
                order = growth::measure(runner, &found.result, end).await?;
            }
            if found.outside_effect.is_some() {
                debug!("no fix: there is no sandbox, and an edited copy could do harm");
                return Ok(false);
            }
            wrong_step = diagnose::by_tracing(runner, expert, submission, code, found, end).await?;
            reporter.tell(found);
            // Repair begins by finding where a stopped program was, which is a part of its diagnosis.
            if runner.settings.last_stage < LastStage::Repair && !found.result.verdict.is_stopped()
            {
                return Ok(false);
            }
            let Some(code) = code else {
                debug!("no fix: there is no parser for the language, or the source is too long");
                return Ok(false);
            };
            let on_start = |so_far: &RepairResult| {
                let mut found = Counterexample { wrong_step: wrong_step.clone(), ..found.clone() };
                name_endless_loop(&mut found, so_far);
                found.suspicious_lines = evidence.suspicious_lines(&found, so_far);
                reporter.preview(found, &warnings);
            };
            let mut causes = found.mistakes();
            causes.extend(omissions.iter().map(|cause| cause.name));
            let defects = || found.causes.iter().chain(&warnings);
            let target = RepairTarget {
                submission,
                code,
                failure: &found.result,
                is_flaky: found.is_flaky(),
                expert,
                failing_line: crash
                    .map(|it| it.line)
                    .or(found.causes.iter().find_map(|it| it.line)),
                may_overrun: defects().any(|it| it.kind.is_like(DefectKind::OutOfBounds)),
                suspects: &evidence.suspects(found, wrong_step.as_ref()),
                causes: &causes,
                on_start: &on_start,
            };
            repair::repair(runner, target, sanitizer, end, &mut repaired).await
        };
        let outcome = search.await;

        name_endless_loop(found, &repaired);
        // Show omissions, growth and the wrong step only if there is no fix, which says more.
        if repaired.fix.is_none() {
            let causes = omissions.into_iter().chain(order.map(causes::slow_growth));
            causes.for_each(|cause| found.diagnosis.add(cause));
            found.wrong_step = wrong_step;
        }
        found.suspicious_lines = evidence.suspicious_lines(found, &repaired);
        for SuspiciousLine { line, reason, .. } in &found.suspicious_lines {
            debug!("line {line}: {reason:?}");
        }
        (found.fix, found.partial_fix) = (repaired.fix, repaired.partial_fix);
        found.tried_patches = repaired.tried;
        // A change can also fix a defect of memory by chance, so name nothing beside one.
        let changes = found.changes().iter().filter(|_| found.causes.is_empty());
        let shown =
            Vec::from_iter(changes.filter_map(|it| causes::shown_by(it, found.fix.is_some())));
        shown.into_iter().for_each(|cause| found.diagnosis.add(cause));
        outcome
    }
}

fn name_endless_loop(found: &mut Counterexample, repaired: &RepairResult) {
    if let Some(cause) = repaired.stuck.as_ref().and_then(|stuck| stuck.cause.clone()) {
        found.diagnosis.add(cause);
    }
}
