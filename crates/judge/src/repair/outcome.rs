//! What the search reads from a mutant's run.

use std::rc::Rc;

use tiltile_lang::mutation::Coverage;

use crate::run::{TestResult, Verdict};
use crate::shrink::fingerprint;

/// What is kept of a candidate's run on a test.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub passes: bool,
    /// Whether it was stopped with less fuel than a test can be given.
    pub lacked_fuel: bool,
    /// Of its verdict and its output.
    pub fingerprint: u64,
    /// How much of the answer it has right, if it ended normally.
    pub right_bytes: Option<usize>,
}

impl Outcome {
    pub fn of(result: &Option<Rc<TestResult>>) -> Self {
        let run = result.as_deref().map(|it| (it.verdict.code(), &it.output));
        let right_bytes =
            result.as_deref().filter(|it| it.answer().is_some()).map(|it| match &it.rejection {
                Some(rejection) => rejection.difference.as_ref().map_or(0, |it| it.expected.start),
                None => usize::MAX,
            });
        let lacked_fuel = result.as_deref().is_some_and(|it| coverage(it).is_out_of_fuel);
        Self { passes: is_pass(result), lacked_fuel, fingerprint: fingerprint(&run), right_bytes }
    }
}

/// Reads a run's coverage. A time-out counts as running out of fuel, since probes make a program
/// slow.
pub fn coverage(result: &TestResult) -> Coverage {
    let mut coverage = Coverage::read(&result.errors);
    coverage.is_out_of_fuel |= result.verdict == Verdict::TimeLimit;
    coverage
}

pub fn is_pass(result: &Option<Rc<TestResult>>) -> bool {
    result.as_ref().is_some_and(|result| result.is_accepted())
}
