//! Knowledge of one problem's usual mistakes. The judge works without it, and says more with it.

mod diagnosis;

use std::rc::Rc;
use std::time::Duration;

pub use diagnosis::{Cause, Diagnosis, Evidence, Explanation, OUT_OF_BOUNDS, Wording, WrongStep};
use tiltile_exec::Subject;
use tiltile_i18n::{Language, say};
use tiltile_lang::mutation::{Code, Guidance, Span};
use tiltile_lang::source::{Edit, Node};
use tiltile_lang::toolchain::{Crash, Submission};

use crate::context::{Task, ready};
use crate::paragraph::Picture;
use crate::problem::{CaseRequest, TestCase};
use crate::run::{Cost, Runner, TestResult};

/// The seed of the cases that validate a patch. No `--seed` that people type gives the same ones.
pub const VALIDATION_SEED: u64 = 0x7072_6f6f_6600_0001;

/// Asks for the case of a number.
pub type CaseMaker = Box<dyn Fn(usize) -> CaseRequest>;

/// Every method has a default that adds nothing. A cause is passed by its name.
pub trait Expert {
    /// Diagnoses a program from its answers alone. It may run more cases, until `cutoff`.
    fn diagnose<'a>(
        &'a self,
        _runner: &'a mut Runner,
        _subject: &'a Subject,
        _failure: &'a TestResult,
        _cutoff: Duration,
    ) -> Task<'a, Diagnosis> {
        ready(Diagnosis::default())
    }

    /// Traces the program from inside. It adds the causes that it sees to `diagnosis`, and returns
    /// the first wrong step.
    fn trace<'a>(
        &'a self,
        _runner: &'a mut Runner,
        _program: FailingSource<'a>,
        _diagnosis: &'a mut Diagnosis,
        _cutoff: Duration,
    ) -> Task<'a, Option<WrongStep>> {
        ready(None)
    }

    fn cause_of_crash(&self, _crash: Crash) -> Option<Cause> {
        None
    }

    /// Returns the cause, if no right program stays in this loop as long as a stopped run did.
    fn cause_of_endless_loop(&self, _only_running_loop: Node) -> Option<Cause> {
        None
    }

    /// Returns what the source leaves out altogether, where none of the `results` contradicts that.
    fn omissions(&self, _code: Code, _results: &[Rc<TestResult>]) -> Vec<Cause> {
        Vec::new()
    }

    /// Returns the code that a cause may be about. It is mutated first, and marked only if the runs
    /// point at it too.
    fn spans_about(&self, _code: Code, _cause: &str) -> Vec<Span> {
        Vec::new()
    }

    /// Returns the problem's own mutation operators, for a program with these `causes`.
    fn guidance<'a>(&self, _code: Code<'a>, _causes: &[&str]) -> Guidance<'a> {
        Guidance::default()
    }

    /// Returns edits that make a slow program quick on some cases, and leave its `causes` in it.
    fn shortcut(&self, _code: Code, _causes: &[&str]) -> Option<Shortcut> {
        None
    }

    /// Returns a number that similar cases share, so that the repair tests can have some of each.
    fn kind_of_case(&self, _case: &TestCase) -> usize {
        0
    }

    /// Returns a maker of the cases that a patch for `failures` is likeliest to get wrong. With
    /// `None`, random cases of every size stand in.
    fn validation_cases(&self, _failures: &[TestCase]) -> Option<CaseMaker> {
        None
    }

    /// Returns the picture of a case's right answer.
    fn picture(&self, _case: &TestCase) -> Option<Rc<dyn Picture>> {
        None
    }

    /// Returns a case's `size`, which is padded already, with its unit.
    fn size_label(&self, size: &str, language: Language) -> String {
        say!(language, judge::size, size)
    }

    /// Returns the usual reasons why a cost grows like this, for a program with no named cause.
    fn cost_advice(&self, _growth: &[Cost], _language: Language) -> Option<String> {
        None
    }
}

/// Stands in where a problem has no expert.
pub(crate) struct NoExpert;

impl Expert for NoExpert {}

/// A source, with a run on which it fails every time.
#[derive(Clone, Copy)]
pub struct FailingSource<'a> {
    pub submission: &'a Submission,
    /// `None` if it cannot be parsed.
    pub code: Option<Code<'a>>,
    pub failure: &'a TestResult,
}

#[derive(Clone)]
pub struct Shortcut {
    pub edits: Vec<Edit>,
    /// Whether a right program is still right on a case with those edits.
    pub suits: fn(&TestCase) -> bool,
}
