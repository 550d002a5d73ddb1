//! The stages that need the source: tracing its search, repair, and fault localisation.

use std::time::Duration;

use log::debug;

use super::analysis::FailureAnalysis;
use super::diagnose::{measure, outgrows_its_limits};
use super::executor::JudgeError;
use super::fault_localization::{LineEvidence, SuspiciousLine, topics};
use super::repair::{self, RepairResult, RepairTarget, ValidationConfig};
use super::report::{Counterexample, JudgeOutcome, Sign, Work};
use super::test_result::Verdict;
use super::tracing::{self, WrongStep};
use super::{DetectedBy, LastStage};
use crate::mutation::{Code, Topic};
use crate::problem::check::answer_under;
use crate::problem::mistakes::Mistake;
use crate::problem::{Problem, PuzzleKind};
use crate::source::{Kind, Tree};
use crate::toolchain::{Crash, Submission};

impl FailureAnalysis<'_, '_, '_> {
    pub(super) async fn analyse_source(
        &mut self,
        found: &mut Counterexample,
        submission: &Submission,
        detected_by: DetectedBy,
        end: Duration,
    ) -> Result<(), JudgeError> {
        let crash = Crash::read(&found.result.errors, submission)
            .filter(|_| found.result.verdict == Verdict::RuntimeError);
        if crash.is_some_and(|crash| crash.is_bad_index) {
            found.name(Mistake::OutOfBounds, Sign::Ending);
        }
        if self.settings.is_scored {
            return Ok(());
        }
        let (source, dialect) = (&submission.source, submission.toolchain.dialect.as_ref());
        let tree = dialect.and_then(|dialect| Tree::parse(&source.text, dialect.grammar));
        let code = tree.as_ref().zip(dialect).map(|(tree, dialect)| Code::new(tree, dialect));
        let (mut repair_result, warnings) = (RepairResult::default(), self.warnings());
        let line_evidence = LineEvidence { source, code, crash, warnings: &warnings };
        let is_certain = detected_by != DetectedBy::Guess
            && found.conflicting_run.is_none()
            && submission.is_whole();
        let omissions =
            code.filter(|_| is_certain).map(|it| self.omissions(it)).unwrap_or_default();
        // Keep the results outside the future below, so that Ctrl-C loses none.
        let mut step = None;
        found.outside_effect = self.runner.context.outside_effect.clone();
        let outcome = async {
            if found.outside_effect.is_some() {
                debug!("no fix: there is no sandbox, and an edited copy could do harm");
                return Ok(true);
            }
            step = self.watch(found, submission, code, end).await?;
            // Repair begins by finding where a stopped program was, which is a part of its diagnosis.
            if self.settings.last_stage < LastStage::Repair && !found.result.verdict.is_stopped() {
                return Ok(true);
            }
            let Some(code) = code else {
                debug!("no fix: there is no parser for the language, or the source is too long");
                return Ok(true);
            };
            let (preview, report_of) = (self.runner.context.preview, self.report_of);
            let so_far = Counterexample { wrong_step: step.clone(), ..found.clone() };
            let so_far = self.findings_with(so_far);
            let on_start = |repair_result: &RepairResult| {
                let mut findings = so_far.clone();
                if let Some(found) = &mut findings.counterexample {
                    name_endless_roll(found, repair_result);
                    found.suspicious_lines = line_evidence.suspicious_lines(found, repair_result);
                }
                preview(&report_of(JudgeOutcome::Tested(findings.into())));
            };
            let target = RepairTarget {
                submission,
                code,
                failure: &found.result,
                is_flaky: found.conflicting_run.is_some(),
                suspects: &line_evidence.suspects(found, &omissions),
                on_start: &on_start,
            };
            let config = &mut ValidationConfig {
                settings: self.settings,
                sanitizer: self.sanitizer.as_deref_mut(),
            };
            repair::repair(self.runner, target, config, end, &mut repair_result).await
        };
        let outcome = outcome.await;
        name_endless_roll(found, &repair_result);
        // Show omissions and the wrong step only if there is no fix, which says more.
        if repair_result.fix.is_none() {
            omissions.into_iter().for_each(|mistake| found.name(mistake, Sign::Omission));
            found.wrong_step = step;
        }
        found.suspicious_lines = line_evidence.suspicious_lines(found, &repair_result);
        for SuspiciousLine { line, reason, .. } in &found.suspicious_lines {
            debug!("line {line}: {reason:?}");
        }
        found.fix = repair_result.fix.filter(|_| !self.settings.is_hint);
        self.note_cut(Work::Fix, !outcome?);
        Ok(())
    }

    /// Traces the program's own search, names the mistakes that it shows, and returns its first
    /// wrong step.
    async fn watch(
        &mut self,
        found: &mut Counterexample,
        submission: &Submission,
        code: Option<Code<'_>>,
        end: Duration,
    ) -> Result<Option<WrongStep>, JudgeError> {
        let source = &submission.source;
        let tracing = || submission.toolchain.tracing(source).or_else(|| code?.tracing(source));
        let Some(tracing) = is_worth_watching(found).then(tracing).flatten() else {
            return Ok(None);
        };
        let seen = tracing::watch(self.runner, &tracing, &found.result, end).await?;
        seen.causes.iter().for_each(|&(mistake, tilts)| found.name(mistake, Sign::Tilts(tilts)));
        debug!("tracing shows {:?}; wrong step: {}", seen.causes, seen.step.is_some());
        self.tell(found);
        if let Some(count) = seen.repetitions
            && !found.mistakes().contains(&Mistake::NoVisitedSet)
            && outgrows_its_limits(self.runner, &found.result, end).await?
        {
            found.name(Mistake::NoVisitedSet, Sign::Repetitions(count));
            self.tell(found);
        }
        Ok(seen.step)
    }

    /// Returns the mistakes of leaving something out of the source altogether, where no run
    /// contradicts them.
    fn omissions(&self, code: Code) -> Vec<Mistake> {
        let (problem, results) = (self.runner.problem, &self.runner.log.results);
        let says_minus_one = |output: &[u8]| answer_under(problem, output).trim_ascii() == b"-1";
        let lacks_failure = problem.kind() == PuzzleKind::Marble
            && problem != Problem::WinsInTen
            && code.lacks_failure()
            && !results.iter().any(|result| says_minus_one(&result.output));
        let is_ever_right_at = |tilts: usize| {
            let mut right = results.iter().filter(|result| result.is_accepted());
            right.any(|result| measure(problem, &result.puzzle).steps == Some(tilts))
        };
        let lacks_limit = problem.max_moves().is_some_and(|limit| {
            let searches = code.root.all(Kind::Loop).next().is_some();
            searches
                && code.lacks_limit()
                && !(is_ever_right_at(limit) && is_ever_right_at(limit + 1))
        });
        let omissions =
            [(Mistake::WrongFailureOutput, lacks_failure), (Mistake::NoMoveLimit, lacks_limit)];
        omissions.into_iter().filter(|&(_, is_made)| is_made).map(|(it, _)| it).collect()
    }
}

fn name_endless_roll(found: &mut Counterexample, repair_result: &RepairResult) {
    if repair_result.stuck.as_ref().is_some_and(|stuck| stuck.is_roll) {
        found.name(Mistake::EndlessRoll, Sign::Ending);
    }
}

/// Whether tracing could add anything: only for a board, and not if a mistake outside the search
/// explains the answers.
fn is_worth_watching(found: &Counterexample) -> bool {
    let is_outside = |mistake: Mistake| match topics(mistake) {
        [first, ..] => matches!(first, Topic::Limit | Topic::Answer | Topic::Failure),
        [] => mistake == Mistake::ExtraOutput,
    };
    let is_explained = found.diagnosis.evidence.is_some();
    PuzzleKind::of(&found.result.puzzle) == PuzzleKind::Marble
        && found.conflicting_run.is_none()
        && !(is_explained && found.mistakes().into_iter().all(is_outside))
}
