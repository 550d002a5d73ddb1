//! Collects what the stages find, and hands the report to its readers as it grows.

use tiltile_exec::Subject;
use tiltile_lang::toolchain::checks::Defect;

use super::Observer;
use crate::detect::ProblemChoice;
use crate::report::{Counterexample, Findings, JudgeOutcome, Report, TestCounts, Work};
use crate::run::{Cost, Runner};
use crate::sanitizer::SanitizerRunner;
use crate::settings::{LastStage, Settings};

pub struct Reporter<'a> {
    /// All but the counterexample and the sanitizers' warnings.
    pub report: Report,
    /// The stage of the analysis that is under way.
    pub doing: Work,
    subject: &'a Subject,
    observer: Observer<'a>,
    shows_fix: bool,
}

impl<'a> Reporter<'a> {
    pub fn new(
        subject: &'a Subject,
        choice: &ProblemChoice,
        settings: &Settings,
        observer: Observer<'a>,
    ) -> Self {
        let report = Report {
            submission: subject.submission.clone(),
            toolchain: subject.toolchain,
            problem: choice.known().cloned(),
            portability_warnings: Vec::new(),
            outcome: JudgeOutcome::Unfinished(TestCounts::default()),
            is_hint: settings.is_hint,
        };
        let shows_fix = !settings.is_hint && settings.last_stage == LastStage::Repair;
        Self { report, doing: Work::Shrinking, subject, observer, shows_fix }
    }

    /// Returns the report of a program that got no further than `outcome`.
    pub fn ending_in(self, outcome: JudgeOutcome) -> Report {
        Report { outcome, ..self.report }
    }

    /// Records the end of the tests, with the cost of the runs so far.
    pub fn record_verdict(
        &mut self,
        runner: &Runner,
        counts: TestCounts,
        failure: Option<&Counterexample>,
    ) {
        let failure = failure.map(|found| Cost::of(&found.result));
        let passes = runner.log.costs.iter().filter(|cost| cost.is_accepted);
        self.report.outcome = JudgeOutcome::Tested(Box::new(Findings {
            limits: runner.judged.limits,
            counts,
            worst: Cost::worst(passes.chain(&failure)),
            counterexample: None,
            defects: Vec::new(),
            cut_short: Vec::new(),
            marks: None,
        }));
    }

    /// Changes the findings, once there is a verdict.
    pub fn amend(&mut self, change: impl FnOnce(&mut Findings)) {
        if let JudgeOutcome::Tested(findings) = &mut self.report.outcome {
            change(findings);
        }
    }

    /// Records whether the present stage has ended early, unless it is a search for a fix that would
    /// not be shown.
    pub fn note_cut(&mut self, is_cut_short: bool) {
        let work = self.doing;
        if is_cut_short && (work != Work::Fix || self.shows_fix) {
            self.amend(|findings| findings.cut_short.push(work));
        }
    }

    /// Tells the findings so far. What was cut short waits for the final report, as warnings do.
    pub fn tell(&self, found: &Counterexample) {
        let report = self.report_with(Some(found.clone()), |findings| findings.cut_short.clear());
        (self.observer.tell)(&report);
    }

    pub fn preview(&self, found: Counterexample, warnings: &[Defect]) {
        let report = self.report_with(Some(found), |findings| findings.defects = warnings.into());
        (self.observer.preview)(&report);
    }

    pub fn finish(
        &self,
        found: Option<Counterexample>,
        sanitizer: Option<&SanitizerRunner>,
    ) -> Report {
        let found = found.map(|found| Counterexample { is_final: true, ..found });
        self.report_with(found, |findings| {
            let Some(sanitizer) = sanitizer else { return };
            findings.defects.clone_from(&sanitizer.warnings);
            if sanitizer.is_cut_short && !findings.cut_short.contains(&Work::Checks) {
                findings.cut_short.push(Work::Checks);
            }
        })
    }

    /// Returns a copy of the report, with `found` as the user may see it and a last `change`.
    fn report_with(
        &self,
        mut found: Option<Counterexample>,
        change: impl FnOnce(&mut Findings),
    ) -> Report {
        let mut report = self.report.clone();
        if let Some(found) = &mut found {
            found.result.errors = self.subject.in_users_terms(&found.result.errors);
            if report.is_hint {
                (found.fix, found.partial_fix, found.tried_patches) = (None, None, 0);
            }
        }
        if let JudgeOutcome::Tested(findings) = &mut report.outcome {
            findings.counterexample = found;
            change(findings);
        }
        report
    }
}
