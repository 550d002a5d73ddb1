//! A failing input, and all that is found out about it.

use std::rc::Rc;

use tiltile_lang::mutation::Patch;
use tiltile_lang::toolchain::checks::{Defect, DefectKind};
use tiltile_lang::toolchain::{BuildErrorKind, OutsideEffect};

use super::{Change, Fix, PartialFix, SuspiciousLine};
use crate::expert::{Diagnosis, OUT_OF_BOUNDS, WrongStep};
use crate::problem::{Assumption, EXTRA_OUTPUT, Problem, TestCase};
use crate::run::{Cost, TestResult, Verdict, two_cases};

/// The name of a case that was a counterexample to an earlier version of the program.
pub const EARLIER_CASE: &str = "earlier";

#[derive(Clone)]
pub struct Counterexample {
    /// The name of the case that failed first.
    pub case: String,
    /// Whether that name means something to the user, as a file's does.
    pub shows_name: bool,
    /// Whether it is a hidden test. Neither the case nor what the program printed may then be shown.
    pub is_hidden: bool,
    pub is_shrunk: bool,
    /// What must be true for this to be the program's fault. With none, it is.
    pub assumptions: Vec<Assumption>,
    /// The case before the failing one in the same input, if it fails only after another. `result`
    /// then has the output of both.
    pub first_case: Option<TestCase>,
    pub result: TestResult,
    /// A run on the same input with a different result, which shows that the program is flaky.
    pub conflicting_run: Option<Rc<TestResult>>,
    pub diagnosis: Diagnosis,
    /// The defects that make it fail on this input.
    pub causes: Vec<Defect>,
    /// For TLE and MLE: the worst cost up to each of some sizes, ending with this input's.
    pub growth: Vec<Cost>,
    pub suspicious_lines: Vec<SuspiciousLine>,
    pub fix: Option<Fix>,
    pub partial_fix: Option<PartialFix>,
    /// How many candidate patches have run.
    pub tried_patches: usize,
    pub wrong_step: Option<WrongStep>,
    /// Why no edited copy was run, where there is no sandbox.
    pub outside_effect: Option<OutsideEffect>,
    /// Whether the analysis has ended, so that no cause will be added.
    pub is_final: bool,
}

impl Counterexample {
    pub(crate) fn new(case: String, result: Rc<TestResult>) -> Self {
        Self {
            case,
            shows_name: false,
            is_hidden: false,
            is_shrunk: false,
            assumptions: Vec::new(),
            first_case: None,
            result: Rc::unwrap_or_clone(result),
            conflicting_run: None,
            diagnosis: Diagnosis::default(),
            causes: Vec::new(),
            growth: Vec::new(),
            suspicious_lines: Vec::new(),
            fix: None,
            partial_fix: None,
            tried_patches: 0,
            wrong_step: None,
            outside_effect: None,
            is_final: false,
        }
    }

    /// Records what must be assumed of its present input. A program that does not start fails on any input.
    pub(crate) fn note_assumptions(&mut self, problem: &dyn Problem) {
        let is_answer = self.result.verdict == Verdict::WrongAnswer;
        let unknowns = problem.unknowns().filter(|_| self.build_error().is_none());
        self.assumptions =
            unknowns.map(|it| it.assumptions(&self.result.case, is_answer)).unwrap_or_default();
    }

    pub fn verdict(&self) -> Verdict {
        if self.assumptions.is_empty() { self.result.verdict } else { Verdict::Different }
    }

    /// Whether the program's answer may be as right as the expected one.
    pub fn may_be_right(&self) -> bool {
        self.assumptions.iter().any(|assumption| assumption.may_excuse_answer)
    }

    /// Returns the text of the failing input.
    pub fn input(&self) -> String {
        let input = &self.result.case.input;
        self.first_case.as_ref().map_or(input.to_string(), |first| two_cases(&first.input, input))
    }

    /// Returns one right answer to that input.
    pub fn expected(&self) -> String {
        self.first_case.iter().chain([&self.result.case]).map(|case| &*case.expected).collect()
    }

    /// Whether it comes from a counterexample to an earlier version.
    pub fn is_earlier(&self) -> bool {
        self.case == EARLIER_CASE && !self.shows_name
    }

    /// Returns the patch and the changes of the fix, or else of the partial fix.
    fn best_fix(&self) -> Option<(&Patch, &[Change])> {
        let partial = self.partial_fix.as_ref().map(|it| (&it.patch, &it.changes[..]));
        self.fix.as_ref().map(|it| (&it.patch, &it.changes[..])).or(partial)
    }

    /// Returns the patch of the fix, or else of the partial fix.
    pub fn patch(&self) -> Option<&Patch> {
        self.best_fix().map(|(patch, _)| patch)
    }

    /// Returns the changes that [`Self::patch`] makes.
    pub fn changes(&self) -> &[Change] {
        self.best_fix().map_or(&[], |(_, changes)| changes)
    }

    pub fn is_flaky(&self) -> bool {
        self.conflicting_run.is_some()
    }

    /// Returns the error that kept the program from starting, such as a missing module.
    pub fn build_error(&self) -> Option<BuildErrorKind> {
        BuildErrorKind::in_run(&self.result.errors)
            .filter(|_| self.result.verdict == Verdict::RuntimeError && !self.is_hidden)
    }

    /// Whether a mistake has been named, or a defect blamed.
    pub(crate) fn has_known_cause(&self) -> bool {
        !self.diagnosis.causes.is_empty() || !self.causes.is_empty()
    }

    /// Returns the name of every mistake, with extra output last.
    pub fn mistakes(&self) -> Vec<&'static str> {
        let mut names = Vec::from_iter(self.diagnosis.causes.iter().map(|cause| cause.name));
        let overruns = self.causes.iter().any(|defect| defect.kind == DefectKind::OutOfBounds);
        names.extend(Some(OUT_OF_BOUNDS).filter(|name| overruns && !names.contains(name)));
        names.sort_by_key(|&name| name == EXTRA_OUTPUT);
        names
    }
}
