//! The result of judging one program. It is data; `wording` puts it into words.

mod counterexample;
mod fix;
mod lines;

use std::sync::Arc;
use std::time::Duration;

pub use counterexample::{Counterexample, EARLIER_CASE};
pub use fix::{Change, Fix, PartialFix, RepairResult};
pub use lines::{Reason, Stuck, SuspiciousLine};
use tiltile_exec::Limits;
use tiltile_lang::source::{PortabilityWarning, Source};
use tiltile_lang::toolchain::checks::Defect;
use tiltile_lang::toolchain::{OutsideEffect, Submission, Toolchain, chief_place};

use crate::detect::{Caveat, DetectedProblem};
use crate::expert::Diagnosis;
use crate::problem::{ProblemName, Unknowns};
use crate::run::{Cost, Verdict};

/// The most lines that a report marks. More would hide the first.
pub const MAX_LINES: usize = 3;

#[derive(Clone)]
pub struct Report {
    /// `None` for a command.
    pub submission: Option<Arc<Submission>>,
    /// `None` for a command that starts no runtime that we know.
    pub toolchain: Option<&'static Toolchain>,
    /// `None` if nothing names the problem, and the program never got to show it.
    pub problem: Option<DetectedProblem>,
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

/// How many cases of each kind ran.
#[derive(Clone, Debug, Default)]
pub struct TestCounts {
    pub built_in: usize,
    pub tests: usize,
    pub random: usize,
    pub random_time: Duration,
    /// How many of the earlier counterexamples passed before one failed. They are in no total.
    pub retried: usize,
    /// The cases that AC needs and for which the deadline left no time.
    pub skipped: usize,
    /// The names of the user's tests that are no valid input of the problem.
    pub invalid_tests: Vec<String>,
}

impl TestCounts {
    pub fn total(&self) -> usize {
        self.built_in + self.tests + self.random
    }
}

/// The points that each group of cases has earned.
pub type Marks = Vec<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Checks,
    Diagnosis,
    Shrinking,
    Fix,
}

/// What the user should know beside the verdict.
#[derive(Clone, Copy)]
pub enum Warning<'a> {
    Portability(&'a PortabilityWarning),
    /// The same input gave different answers.
    Flaky,
    Caveat(Caveat),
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
            Self::Caveat(caveat) => caveat.name,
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
                let passed =
                    if self.unknowns().is_some() { Verdict::Same } else { Verdict::Accepted };
                Some(self.counterexample().map_or(passed, Counterexample::verdict))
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

    /// Returns `None` if the problem is not known, or has no name.
    pub fn problem_name(&self) -> Option<ProblemName> {
        Some(self.problem.as_ref()?.problem.name()).filter(|name| !name.to_string().is_empty())
    }

    pub fn unknowns(&self) -> Option<&dyn Unknowns> {
        self.problem.as_ref()?.problem.unknowns()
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
        self.counterexample().map(Counterexample::mistakes).unwrap_or_default()
    }

    pub fn fix(&self) -> Option<(&Fix, &Source)> {
        Some((self.counterexample()?.fix.as_ref()?, &self.submission.as_ref()?.source))
    }

    /// Returns the changes of the fix, or else of the partial fix.
    pub fn changes(&self) -> &[Change] {
        self.counterexample().map_or(&[], Counterexample::changes)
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
        let is_flaky = self.counterexample().is_some_and(Counterexample::is_flaky);
        let caveat = self.problem.as_ref().and_then(|problem| problem.caveat);
        let caveat = caveat.filter(|_| self.verdict() == Some(Verdict::Accepted));
        let defects = self.findings().into_iter().flat_map(|findings| &findings.defects);
        let outside_effect = self.counterexample().and_then(|found| found.outside_effect.as_ref());
        (self.portability_warnings.iter().map(Warning::Portability))
            .chain(is_flaky.then_some(Warning::Flaky))
            .chain(caveat.map(Warning::Caveat))
            .chain(defects.map(Warning::Defect))
            .chain(outside_effect.map(Warning::NotEdited))
            .collect()
    }
}
