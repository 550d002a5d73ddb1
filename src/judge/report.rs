//! The result of judging one program. It is data; `messages::judge` puts it into words.

use std::rc::Rc;
use std::sync::Arc;

use super::case_count;
use super::diagnose::Diagnosis;
use super::executor::Limits;
use super::fault_localization::{Reason, SuspiciousLine};
use super::growth::Cost;
use super::identify::DetectedBy;
use super::repair::Fix;
use super::sanitizer::SanitizerRunner;
use super::score::Marks;
use super::stress_test::{EARLIER_CASE, FailedCase, TestCounts};
use super::test_result::{TestResult, Verdict};
use super::tracing::WrongStep;
use crate::problem::Problem;
use crate::problem::check::Checker;
use crate::problem::mistakes::Mistake;
use crate::puzzle::Puzzle;
use crate::source::{PortabilityWarning, Source};
use crate::toolchain::checks::{Defect, DefectKind};
use crate::toolchain::{BuildErrorKind, OutsideEffect, Submission, Toolchain, chief_place};

/// The most lines that a report marks. More would hide the first.
pub const MAX_LINES: usize = 3;

#[derive(Clone)]
pub struct Report {
    /// `None` for a command.
    pub submission: Option<Arc<Submission>>,
    /// `None` for a command that starts no runtime that we know.
    pub toolchain: Option<&'static Toolchain>,
    /// `None` if nothing names the problem, and the program never got to show it.
    pub problem: Option<(Problem, DetectedBy)>,
    pub portability_warnings: Vec<PortabilityWarning>,
    pub outcome: JudgeOutcome,
    /// Whether it must give no fix away, as a patch or in words.
    pub is_hint: bool,
}

#[derive(Clone)]
pub enum JudgeOutcome {
    /// The build failed, with the compiler's messages. They are empty if it was stopped at a limit.
    Refused(String),
    /// The deadline came before any failure, and before the last case that AC needs.
    Unfinished(TestCounts),
    Tested(Box<Findings>),
}

#[derive(Clone)]
pub struct Findings {
    pub limits: Limits,
    pub counts: TestCounts,
    /// The highest cost among the new processes that ran before the verdict.
    pub worst: Cost,
    pub counterexample: Option<Counterexample>,
    /// What the checks of C and C++ found, other than the cause of the failure.
    pub defects: Vec<Defect>,
    /// The stages that the budget or Ctrl-C ended early.
    pub cut_short: Vec<Work>,
    /// The marks of a rejected program, if it was scored in time.
    pub marks: Option<Marks>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Checks,
    Diagnosis,
    Shrinking,
    Fix,
}

#[derive(Clone)]
pub struct Counterexample {
    /// The name of the case that failed first.
    pub case: String,
    pub is_users_test: bool,
    pub is_shrunk: bool,
    /// The case before the failing one in the same input, if it fails only after another. `result`
    /// then has the output of both.
    pub first_case: Option<Puzzle>,
    pub result: TestResult,
    /// A run on the same input with a different result, which shows that the program is flaky.
    pub conflicting_run: Option<Rc<TestResult>>,
    pub diagnosis: Diagnosis,
    /// The mistakes that its answers alone did not show.
    pub shown: Vec<(Mistake, Sign)>,
    /// The defects that make it fail on this input.
    pub causes: Vec<Defect>,
    /// For TLE and MLE: the worst cost up to each of some sizes, ending with this input's.
    pub growth: Vec<Cost>,
    pub suspicious_lines: Vec<SuspiciousLine>,
    pub fix: Option<Fix>,
    pub wrong_step: Option<WrongStep>,
    /// Why no edited copy was run, where there is no sandbox.
    pub outside_effect: Option<OutsideEffect>,
    /// Whether the analysis has ended, so that no cause will be added.
    pub is_final: bool,
}

/// The evidence for a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// A crash, or the loop that a run was stopped in.
    Ending,
    /// That many tilts of the program's own search.
    Tilts(usize),
    /// It runs out of time, and its own search went over a position again that many times.
    Repetitions(usize),
    /// Something is missing from the source.
    Omission,
}

impl Findings {
    pub(super) fn add_checks(&mut self, sanitizer: Option<&SanitizerRunner>) {
        let Some(sanitizer) = sanitizer else { return };
        self.defects.clone_from(&sanitizer.warnings);
        if sanitizer.is_cut_short && !self.cut_short.contains(&Work::Checks) {
            self.cut_short.push(Work::Checks);
        }
    }
}

impl Counterexample {
    pub(super) fn new(failed_case: FailedCase, conflicting_run: Option<Rc<TestResult>>) -> Self {
        Self {
            case: failed_case.case,
            is_users_test: failed_case.is_users_test,
            is_shrunk: false,
            first_case: None,
            result: Rc::unwrap_or_clone(failed_case.result),
            conflicting_run,
            diagnosis: Diagnosis::default(),
            shown: Vec::new(),
            causes: Vec::new(),
            growth: Vec::new(),
            suspicious_lines: Vec::new(),
            fix: None,
            wrong_step: None,
            outside_effect: None,
            is_final: false,
        }
    }

    /// Returns the text of the failing input.
    pub fn input(&self) -> String {
        let first = self.first_case.as_ref().map(case_count::before_second_case);
        first.unwrap_or_default() + &self.result.puzzle.to_string()
    }

    /// Returns one right answer to that input.
    pub fn expected(&self, problem: Problem) -> String {
        let cases = self.first_case.iter().chain([&self.result.puzzle]);
        cases.map(|puzzle| Checker::new(problem, puzzle).expected()).collect()
    }

    /// Whether it comes from a counterexample to an earlier version.
    pub fn is_earlier(&self) -> bool {
        self.case == EARLIER_CASE && !self.is_users_test
    }

    /// Returns the error that kept the program from starting, such as a missing module.
    pub fn build_error(&self) -> Option<BuildErrorKind> {
        BuildErrorKind::in_run(&self.result.errors)
            .filter(|_| self.result.verdict == Verdict::RuntimeError)
    }

    /// Adds a mistake, unless one of its family has been named.
    pub(super) fn name(&mut self, mistake: Mistake, sign: Sign) {
        if self.mistakes().iter().all(|known| known.family() != mistake.family()) {
            self.shown.push((mistake, sign));
        }
    }

    /// Returns every named mistake, with extra output last.
    pub fn mistakes(&self) -> Vec<Mistake> {
        let overruns = self.causes.iter().any(|it| it.kind == DefectKind::OutOfBounds);
        let fitted = self.diagnosis.causes.iter().map(|cause| cause.mistake);
        let mut mistakes: Vec<_> = fitted.chain(self.shown.iter().map(|it| it.0)).collect();
        mistakes.extend(Some(Mistake::OutOfBounds).filter(|it| overruns && !mistakes.contains(it)));
        mistakes.sort_by_key(|&mistake| mistake == Mistake::ExtraOutput);
        mistakes
    }
}

/// What the user should know beside the verdict.
#[derive(Clone, Copy)]
pub enum Warning<'a> {
    Portability(&'a PortabilityWarning),
    /// The same input gave different answers.
    Flaky,
    /// It passed as 15653 by its answers alone, so it may be meant for 13460 and lack the limit.
    Fails13460,
    Defect(&'a Defect),
    /// With no sandbox, no fix was searched for, since an edited copy could have done harm.
    NotEdited(&'a OutsideEffect),
}

impl Warning<'_> {
    /// Returns its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portability(PortabilityWarning::ClassNotMain(_)) => "class-not-main",
            Self::Portability(PortabilityWarning::Package(_)) => "package",
            Self::Portability(PortabilityWarning::FixedInput(_)) => "fixed-input",
            Self::Portability(PortabilityWarning::FixedOutput(_)) => "fixed-output",
            Self::Portability(PortabilityWarning::VisualStudio(_)) => "visual-studio",
            Self::Portability(PortabilityWarning::OddSpaces { .. }) => "non-breaking-space",
            Self::Portability(PortabilityWarning::SeveralFiles(_)) => "several-files",
            Self::Portability(PortabilityWarning::Notebook) => "notebook",
            Self::Portability(PortabilityWarning::CaseCount) => "case-count",
            Self::Flaky => "unsteady",
            Self::Fails13460 => "fails-13460",
            Self::Defect(defect) => defect.kind.name(),
            Self::NotEdited(_) => "not-edited",
        }
    }
}

impl Report {
    /// Returns `None` if judging is unfinished.
    pub fn verdict(&self) -> Option<Verdict> {
        match &self.outcome {
            JudgeOutcome::Refused(_) => Some(Verdict::CompileError),
            JudgeOutcome::Unfinished(_) => None,
            JudgeOutcome::Tested(_) => {
                Some(self.counterexample().map_or(Verdict::Accepted, |found| found.result.verdict))
            }
        }
    }

    /// Returns the score out of 100. Only an accepted program gets 100.
    pub fn score(&self) -> Option<usize> {
        match self.verdict()? {
            Verdict::Accepted => Some(100),
            Verdict::CompileError => Some(0),
            _ => Some(self.findings()?.marks.as_ref()?.iter().sum()),
        }
    }

    pub fn findings(&self) -> Option<&Findings> {
        match &self.outcome {
            JudgeOutcome::Tested(findings) => Some(findings),
            JudgeOutcome::Refused(_) | JudgeOutcome::Unfinished(_) => None,
        }
    }

    pub fn counts(&self) -> Option<&TestCounts> {
        match &self.outcome {
            JudgeOutcome::Refused(_) => None,
            JudgeOutcome::Unfinished(counts) => Some(counts),
            JudgeOutcome::Tested(findings) => Some(&findings.counts),
        }
    }

    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.findings()?.counterexample.as_ref()
    }

    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        Some(&self.counterexample()?.diagnosis)
    }

    /// Returns the mistakes' names in JSON.
    pub fn mistakes(&self) -> Vec<&'static str> {
        self.counterexample()
            .into_iter()
            .flat_map(Counterexample::mistakes)
            .map(Mistake::name)
            .collect()
    }

    pub fn fix(&self) -> Option<(&Fix, &Source)> {
        Some((self.counterexample()?.fix.as_ref()?, &self.submission.as_ref()?.source))
    }

    pub fn cut_short(&self) -> &[Work] {
        self.findings().map_or(&[], |findings| &findings.cut_short)
    }

    /// Returns every defect, the causes first, with whether it is a cause.
    pub fn defects(&self) -> impl Iterator<Item = (&Defect, bool)> {
        let causes = self.counterexample().into_iter().flat_map(|found| &found.causes);
        let others = self.findings().into_iter().flat_map(|findings| &findings.defects);
        causes.map(|cause| (cause, true)).chain(others.map(|other| (other, false)))
    }

    /// Returns the numbers of the suspicious lines, the likeliest first.
    pub fn lines(&self) -> Vec<usize> {
        let suspicious_lines =
            self.counterexample().into_iter().flat_map(|found| &found.suspicious_lines);
        // A tested fix shows where the fault is, and a defect is then only its consequence.
        let is_fixed = suspicious_lines.clone().any(|it| matches!(it.reason, Reason::Fix { .. }));
        let defects = self.defects().filter_map(|(defect, _)| defect.line).filter(|_| !is_fixed);
        let mut lines = Vec::from_iter(self.build_error_line());
        for line in suspicious_lines.map(|suspicious| suspicious.line).chain(defects) {
            if lines.len() < MAX_LINES && !lines.contains(&line) {
                lines.push(line);
            }
        }
        lines
    }

    /// Returns the line at which the program failed to build or to start.
    fn build_error_line(&self) -> Option<usize> {
        let source = &self.submission.as_ref()?.source;
        let messages = match &self.outcome {
            JudgeOutcome::Refused(messages) => messages,
            _ => {
                &self.counterexample().filter(|found| found.build_error().is_some())?.result.errors
            }
        };
        Some(chief_place(messages, &source.name)?.line)
    }

    pub fn warnings(&self) -> Vec<Warning<'_>> {
        let is_flaky = self.counterexample().is_some_and(|found| found.conflicting_run.is_some());
        let lacks_limit = self.problem == Some((Problem::Fewest, DetectedBy::Answers))
            && self.verdict() == Some(Verdict::Accepted);
        let defects = self.findings().into_iter().flat_map(|findings| &findings.defects);
        (self.portability_warnings.iter().map(Warning::Portability))
            .chain(is_flaky.then_some(Warning::Flaky))
            .chain(lacks_limit.then_some(Warning::Fails13460))
            .chain(defects.map(Warning::Defect))
            .chain(
                self.counterexample()
                    .and_then(|it| it.outside_effect.as_ref())
                    .map(Warning::NotEdited),
            )
            .collect()
    }
}
