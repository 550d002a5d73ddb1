//! What judging one program comes to. It is data; `messages::judge` puts it into words.

use std::rc::Rc;
use std::sync::Arc;

use super::diagnose::Diagnosis;
use super::executor::Limits;
use super::framing;
use super::growth::Cost;
use super::hunt::{Catch, EARLIER_CASE, Tally};
use super::identify::Clue;
use super::inspect::Inspector;
use super::lines::Pointer;
use super::mend::Fix;
use super::score::Marks;
use super::trial::{Trial, Verdict};
use super::watch::WrongStep;
use crate::problem::Problem;
use crate::problem::check::Checker;
use crate::problem::mistakes::Mistake;
use crate::puzzle::Puzzle;
use crate::source::{Habit, Source};
use crate::toolchain::checks::{Defect, DefectKind};
use crate::toolchain::{Obstacle, OutsideEffect, Submission, Toolchain, chief_place};

/// A longer list of lines would only bury the first.
pub const MOST_LINES: usize = 3;

#[derive(Clone)]
pub struct Report {
    /// `None` for a command.
    pub submission: Option<Arc<Submission>>,
    /// `None` for a command that starts no runtime that we know.
    pub toolchain: Option<&'static Toolchain>,
    /// `None` if nothing names the problem, and the program never got to show it.
    pub problem: Option<(Problem, Clue)>,
    pub habits: Vec<Habit>,
    pub ruling: Ruling,
    /// Whether it must give no fix away, as a patch or in words.
    pub is_hint: bool,
}

#[derive(Clone)]
pub enum Ruling {
    /// What the compiler said, which is nothing if it was stopped at a limit.
    Refused(String),
    /// The deadline came before any failure, and before the last case that AC needs.
    Unfinished(Tally),
    Tested(Box<Findings>),
}

#[derive(Clone)]
pub struct Findings {
    pub limits: Limits,
    pub tally: Tally,
    /// Over the new processes that ran until the verdict was reached.
    pub worst: Cost,
    pub counterexample: Option<Counterexample>,
    /// What the checks of C and C++ found, other than the cause of the failure.
    pub defects: Vec<Defect>,
    /// The work that time or Ctrl-C ended early.
    pub cut_short: Vec<Work>,
    /// For a rejected program, if they were the goal and there was time.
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
    /// The case that comes before the trial's in the same input, if it fails only after another.
    /// The trial then has the output of both.
    pub first_case: Option<Puzzle>,
    pub trial: Trial,
    /// Another run on the same input that came to something else.
    pub dissent: Option<Rc<Trial>>,
    pub diagnosis: Diagnosis,
    /// The mistakes that its answers alone did not show.
    pub shown: Vec<(Mistake, Sign)>,
    /// The defects that make it fail on this input.
    pub causes: Vec<Defect>,
    /// For TLE and MLE: the worst cost up to each of some sizes, ending with this input's.
    pub growth: Vec<Cost>,
    pub pointers: Vec<Pointer>,
    pub fix: Option<Fix>,
    pub wrong_step: Option<WrongStep>,
    /// Why no edited copy was run, where there is no sandbox.
    pub outside_effect: Option<OutsideEffect>,
    /// Whether the study has ended, so that no cause will be added.
    pub is_final: bool,
}

/// What shows a mistake.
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
    pub(super) fn add_checks(&mut self, inspector: Option<&Inspector>) {
        let Some(inspector) = inspector else { return };
        self.defects.clone_from(&inspector.warnings);
        if inspector.is_cut_short && !self.cut_short.contains(&Work::Checks) {
            self.cut_short.push(Work::Checks);
        }
    }
}

impl Counterexample {
    pub(super) fn new(catch: Catch, dissent: Option<Rc<Trial>>) -> Self {
        Self {
            case: catch.case,
            is_users_test: catch.is_users_test,
            is_shrunk: false,
            first_case: None,
            trial: Rc::unwrap_or_clone(catch.trial),
            dissent,
            diagnosis: Diagnosis::default(),
            shown: Vec::new(),
            causes: Vec::new(),
            growth: Vec::new(),
            pointers: Vec::new(),
            fix: None,
            wrong_step: None,
            outside_effect: None,
            is_final: false,
        }
    }

    /// The text of the failing input.
    pub fn input(&self) -> String {
        let first = self.first_case.as_ref().map(framing::before_second_case);
        first.unwrap_or_default() + &self.trial.puzzle.to_string()
    }

    /// One right answer to that input.
    pub fn expected(&self, problem: Problem) -> String {
        let cases = self.first_case.iter().chain([&self.trial.puzzle]);
        cases.map(|puzzle| Checker::new(problem, puzzle).expected()).collect()
    }

    /// Whether it comes from a counterexample to an earlier version.
    pub fn is_earlier(&self) -> bool {
        self.case == EARLIER_CASE && !self.is_users_test
    }

    /// What kept the program from starting. The input then has nothing to do with it.
    pub fn obstacle(&self) -> Option<Obstacle> {
        Obstacle::in_run(&self.trial.errors).filter(|_| self.trial.verdict == Verdict::RuntimeError)
    }

    /// Adds a mistake, unless it or one of its kin has been named.
    pub(super) fn name(&mut self, mistake: Mistake, sign: Sign) {
        if self.mistakes().iter().all(|known| known.family() != mistake.family()) {
            self.shown.push((mistake, sign));
        }
    }

    /// Every mistake that is named, with extra output last.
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
    Habit(&'a Habit),
    /// The same input gave different answers.
    Unsteady,
    /// It passed as 15653 by its answers alone, so it may be meant for 13460 and lack the limit.
    Fails13460,
    Defect(&'a Defect),
    /// With no sandbox, no fix was searched for, since an edited copy could have done harm.
    NotEdited(&'a OutsideEffect),
}

impl Warning<'_> {
    /// The name that scripts see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Habit(Habit::ClassNotMain(_)) => "class-not-main",
            Self::Habit(Habit::Package(_)) => "package",
            Self::Habit(Habit::FixedInput(_)) => "fixed-input",
            Self::Habit(Habit::FixedOutput(_)) => "fixed-output",
            Self::Habit(Habit::VisualStudio(_)) => "visual-studio",
            Self::Habit(Habit::OddSpaces { .. }) => "non-breaking-space",
            Self::Habit(Habit::SeveralFiles(_)) => "several-files",
            Self::Habit(Habit::Notebook) => "notebook",
            Self::Habit(Habit::CaseCount) => "case-count",
            Self::Unsteady => "unsteady",
            Self::Fails13460 => "fails-13460",
            Self::Defect(defect) => defect.kind.name(),
            Self::NotEdited(_) => "not-edited",
        }
    }
}

impl Report {
    /// There is none if judging is unfinished.
    pub fn verdict(&self) -> Option<Verdict> {
        match &self.ruling {
            Ruling::Refused(_) => Some(Verdict::CompileError),
            Ruling::Unfinished(_) => None,
            Ruling::Tested(_) => {
                Some(self.counterexample().map_or(Verdict::Accepted, |found| found.trial.verdict))
            }
        }
    }

    /// Out of 100, which only an accepted program gets.
    pub fn score(&self) -> Option<usize> {
        match self.verdict()? {
            Verdict::Accepted => Some(100),
            Verdict::CompileError => Some(0),
            _ => Some(self.findings()?.marks.as_ref()?.iter().sum()),
        }
    }

    pub fn findings(&self) -> Option<&Findings> {
        match &self.ruling {
            Ruling::Tested(findings) => Some(findings),
            Ruling::Refused(_) | Ruling::Unfinished(_) => None,
        }
    }

    pub fn tally(&self) -> Option<&Tally> {
        match &self.ruling {
            Ruling::Refused(_) => None,
            Ruling::Unfinished(tally) => Some(tally),
            Ruling::Tested(findings) => Some(&findings.tally),
        }
    }

    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.findings()?.counterexample.as_ref()
    }

    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        Some(&self.counterexample()?.diagnosis)
    }

    /// The names that scripts see.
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

    /// Every defect, the causes first, with whether it is one.
    pub fn defects(&self) -> impl Iterator<Item = (&Defect, bool)> {
        let causes = self.counterexample().into_iter().flat_map(|found| &found.causes);
        let others = self.findings().into_iter().flat_map(|findings| &findings.defects);
        causes.map(|cause| (cause, true)).chain(others.map(|other| (other, false)))
    }

    /// The lines of the source to look at, the likeliest first.
    pub fn lines(&self) -> Vec<usize> {
        let pointers = self.counterexample().into_iter().flat_map(|found| &found.pointers);
        let defects = self.defects().filter_map(|(defect, _)| defect.line);
        let mut lines = Vec::from_iter(self.stumbled_at());
        for line in pointers.map(|pointer| pointer.line).chain(defects) {
            if lines.len() < MOST_LINES && !lines.contains(&line) {
                lines.push(line);
            }
        }
        lines
    }

    /// The line at which the program failed to build or to start.
    fn stumbled_at(&self) -> Option<usize> {
        let source = &self.submission.as_ref()?.source;
        let messages = match &self.ruling {
            Ruling::Refused(messages) => messages,
            _ => &self.counterexample().filter(|found| found.obstacle().is_some())?.trial.errors,
        };
        Some(chief_place(messages, &source.name)?.line)
    }

    pub fn warnings(&self) -> Vec<Warning<'_>> {
        let is_unsteady = self.counterexample().is_some_and(|found| found.dissent.is_some());
        let lacks_limit = self.problem == Some((Problem::Fewest, Clue::Answers))
            && self.verdict() == Some(Verdict::Accepted);
        let defects = self.findings().into_iter().flat_map(|findings| &findings.defects);
        (self.habits.iter().map(Warning::Habit))
            .chain(is_unsteady.then_some(Warning::Unsteady))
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
