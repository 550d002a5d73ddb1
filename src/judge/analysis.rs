//! Analyses a failure: confirms it, shrinks its input, diagnoses it, and searches for a fix. Each
//! finding is reported as soon as it is made.

use std::rc::Rc;
use std::time::Duration;

use log::debug;

use super::context::Stage;
use super::diagnose::diagnose;
use super::executor::JudgeError;
use super::report::{Counterexample, Findings, JudgeOutcome, Report, Work};
use super::runner::Runner;
use super::sanitizer::SanitizerRunner;
use super::shrink::Shrunk;
use super::stress_test::{self, FailedCase};
use super::test_result::TestResult;
use super::{Budget, DetectedBy, LastStage, Settings, Subject, growth, shrink};
use crate::puzzle::Puzzle;
use crate::toolchain::checks::Defect;

/// A program whose failure comes late still gets this long for its analysis.
const MIN_TIME: Duration = Duration::from_secs(10);
/// The time for a program that is scored. Its page is made by a second, whole analysis.
const QUICK_TIME: Duration = Duration::from_secs(4);
/// A slow program's diagnosis gets time for at least this many runs like the failing one.
const DIAGNOSIS_RUNS: u32 = 40;
const CONFIRMING_SHARE: u32 = 4;

pub struct FailureAnalysis<'s, 'a, 'i> {
    pub runner: &'s mut Runner<'a>,
    pub sanitizer: Option<&'s mut SanitizerRunner<'i>>,
    pub subject: &'s Subject,
    pub settings: &'s Settings,
    pub report_of: &'s dyn Fn(JudgeOutcome) -> Report,
    pub findings: Findings,
}

impl FailureAnalysis<'_, '_, '_> {
    /// Runs the stages up to the last one that is wanted. Once the failure is confirmed, Ctrl-C
    /// keeps what has been found.
    pub async fn conduct(
        mut self,
        failed_case: FailedCase,
        detected_by: DetectedBy,
    ) -> Result<Findings, JudgeError> {
        let usual_end =
            (self.runner.began + Budget::USUAL_TIME).max(self.runner.context.now() + MIN_TIME);
        let mut end = self.runner.deadline.unwrap_or(usual_end);
        if self.settings.is_scored {
            end = end.min(self.runner.context.now() + QUICK_TIME);
        }
        self.runner.deadline = Some(end);
        if let Some(sanitizer) = &mut self.sanitizer
            && self.settings.last_stage >= LastStage::Diagnose
        {
            sanitizer.expect_failure(&mut self.runner.context);
        }
        // Do not confirm a time-out again: it has already been seen twice.
        let is_costly = failed_case.result.verdict.is_about_cost();
        let conflicting_run =
            if is_costly { None } else { run_again(self.runner, &failed_case.result).await? };
        let mut found = Counterexample::new(failed_case, conflicting_run);
        debug!(
            "{} on case {:?}{}",
            found.result.verdict.code(),
            found.case,
            if found.conflicting_run.is_some() { ", but the program is flaky" } else { "" },
        );
        if self.settings.last_stage == LastStage::Verdict
            || found.build_error().is_some()
            || is_costly && self.settings.is_scored
        {
            return Ok(self.conclude(found));
        }

        let mut doing = Work::Shrinking;
        match self.explain(&mut found, detected_by, end, &mut doing).await {
            Err(JudgeError::Interrupted) => self.note_cut(doing, true),
            outcome => outcome?,
        }
        Ok(self.conclude(found))
    }

    /// Returns the findings for a failure that needs another case before it. Shrinking, diagnosis
    /// and repair all work on single cases, so they are skipped.
    pub fn of_two_cases(self, first_case: Puzzle, failed_case: FailedCase) -> Findings {
        let first_case = Some(first_case);
        self.conclude(Counterexample { first_case, ..Counterexample::new(failed_case, None) })
    }

    fn conclude(&self, found: Counterexample) -> Findings {
        self.findings_with(Counterexample { is_final: true, ..found })
    }

    async fn explain(
        &mut self,
        found: &mut Counterexample,
        detected_by: DetectedBy,
        end: Duration,
        doing: &mut Work,
    ) -> Result<(), JudgeError> {
        self.shrink(found, detected_by, end).await?;
        debug!("the input has size {}", growth::size(&found.result.puzzle));
        if self.settings.last_stage == LastStage::Shrink {
            return Ok(());
        }
        self.tell(found);

        *doing = Work::Diagnosis;
        if found.conflicting_run.is_none() {
            let budget = self.runner.budget;
            let time = match is_costly_board(&found.result) {
                true => budget.costly_diagnosis_time,
                false if found.result.verdict.is_about_cost() => budget.diagnosis.time,
                false => budget.diagnosis.time.max(found.result.usage.time * DIAGNOSIS_RUNS),
            };
            let cutoff = end.min(self.runner.context.now() + time);
            found.diagnosis = diagnose(self.runner, self.subject, &found.result, cutoff).await?;
            debug!("its answers show {:?}", found.mistakes());
            self.note_cut(
                Work::Diagnosis,
                found.diagnosis.is_cut_short && found.diagnosis.causes.is_empty(),
            );
            self.tell(found);
        }
        let Some(submission) = self.subject.submission.as_deref() else {
            debug!("no fix: a command has no source");
            return Ok(());
        };

        *doing = Work::Checks;
        if let Some(sanitizer) = &mut self.sanitizer {
            found.causes = sanitizer.explain(self.runner, found).await?;
            self.tell(found);
        }
        *doing = Work::Fix;
        self.analyse_source(found, submission, detected_by, end).await
    }

    async fn shrink(
        &mut self,
        found: &mut Counterexample,
        detected_by: DetectedBy,
        end: Duration,
    ) -> Result<(), JudgeError> {
        let (runner, is_costly) = (&mut *self.runner, found.result.verdict.is_about_cost());
        // Skip shrinking if little time is left: confirming a smaller time-out takes the whole time
        // limit.
        let is_late = is_costly_board(&found.result)
            && runner.context.now() + found.result.usage.time * CONFIRMING_SHARE > end;
        if !is_late && found.conflicting_run.as_ref().is_none_or(|other| !other.is_accepted()) {
            let time = if is_costly_board(&found.result) {
                runner.budget.costly_shrinking_time
            } else {
                runner.budget.shrinking.time
            };
            let cutoff = end.min(runner.context.now() + time);
            let first = Rc::new(found.result.clone());
            let Shrunk { result: smaller, is_cut_short } =
                shrink::shrink(runner, first, detected_by == DetectedBy::Guess, cutoff).await?;
            self.findings.cut_short.extend(is_cut_short.then_some(Work::Shrinking));
            if smaller.puzzle != found.result.puzzle {
                let (result, conflicting_run) = match is_costly {
                    // Run it again under the real limit: it may have been stopped early, or only
                    // just fail.
                    true => {
                        let again =
                            runner.run_alone(Stage::Confirming, None, &smaller.puzzle, None);
                        (again.await?.filter(|again| again.fails_like(&smaller)), None)
                    }
                    false => (Some(smaller.clone()), run_again(runner, &smaller).await?),
                };
                if let Some(result) = result {
                    (found.result, found.conflicting_run, found.is_shrunk) =
                        (Rc::unwrap_or_clone(result), conflicting_run, true);
                }
            }
        }
        if is_costly {
            stress_test::measure(runner, &growth::steps_below(growth::size(&found.result.puzzle)))
                .await?;
        }
        found.growth = growth::leading_to(&found.result, &runner.log.costs);
        Ok(())
    }

    pub(super) fn note_cut(&mut self, work: Work, is_cut_short: bool) {
        // Where no fix would be shown, do not say that its search was cut short.
        let shows_fix = !self.settings.is_hint && self.settings.last_stage == LastStage::Repair;
        let is_wanted = work != Work::Fix || shows_fix;
        self.findings.cut_short.extend((is_cut_short && is_wanted).then_some(work));
    }

    pub(super) fn warnings(&self) -> Vec<Defect> {
        self.sanitizer.as_ref().map(|sanitizer| sanitizer.warnings.clone()).unwrap_or_default()
    }

    /// Reports the findings so far. Warnings are left for the final report, since they may yet
    /// change.
    pub(super) fn tell(&self, found: &Counterexample) {
        let (defects, cut_short) = (Vec::new(), Vec::new());
        let findings = Findings { defects, cut_short, ..self.findings_with(found.clone()) };
        (self.runner.context.tell)(&(self.report_of)(JudgeOutcome::Tested(findings.into())));
    }

    pub(super) fn findings_with(&self, mut found: Counterexample) -> Findings {
        found.result.errors = self.subject.in_users_terms(&found.result.errors);
        let mut findings = Findings { counterexample: Some(found), ..self.findings.clone() };
        findings.add_checks(self.sanitizer.as_deref());
        findings
    }
}

fn is_costly_board(result: &TestResult) -> bool {
    result.verdict.is_about_cost() && matches!(result.puzzle, Puzzle::Board(_))
}

/// Runs the input again, and returns a run with a different result if the program is flaky. It runs
/// at least once, even past the deadline.
async fn run_again(
    runner: &mut Runner<'_>,
    result: &TestResult,
) -> Result<Option<Rc<TestResult>>, JudgeError> {
    let end = runner.context.now() + runner.budget.confirming.time;
    for _ in 0..runner.budget.confirming.runs {
        let again = runner.run_alone(Stage::Confirming, None, &result.puzzle, None).await?;
        if again.as_ref().is_some_and(|again| !result.repeats(again)) {
            return Ok(again);
        } else if runner.context.is_past(Some(end)) || runner.context.is_past(runner.deadline) {
            break;
        }
    }
    Ok(None)
}
