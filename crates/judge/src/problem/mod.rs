//! What the judge needs to know of a problem.

mod case;
mod compare;
mod groups;
mod simpler;
mod unknowns;

use std::fmt;

pub use case::{CaseRequest, NamedCase, TestCase};
pub use compare::{
    Comparison, Difference, EXTRA_OUTPUT, Rejection, Tolerance, ToleratedWords, has_real_number,
};
pub use groups::{Scoring, TestGroup};
use serde::{Deserialize, Serialize};
pub use simpler::{Candidate, SimplerInputs};
use tiltile_exec::Limits;
use tiltile_i18n::{Language, Localize, Message, printable, say};
use tiltile_lang::toolchain::Allowance;
pub use unknowns::{Assumption, TriedInputs, Unknowns};

use crate::context::{JudgeContext, Task, ready};

/// A problem that programs are judged for. Only the first four methods are required.
///
/// A method that returns a [`Task`] may run programs of its own through the context, and several
/// such tasks go on at once. If one fails, the program gets no verdict.
pub trait Problem {
    fn name(&self) -> ProblemName;

    /// Returns the limits for a language to which the online judge gives that `allowance`.
    fn limits(&self, allowance: Allowance) -> Limits;

    /// Returns the fixed tests, with those first that a wrong program is likeliest to fail.
    fn tests(&self) -> Vec<NamedCase>;

    /// The oracle: validates an input and solves it. Returns `None` if it is not legal.
    fn make_case<'a>(
        &'a self,
        context: &'a JudgeContext,
        input: String,
    ) -> Task<'a, Option<TestCase>>;

    /// Returns further tests, which the program's author must not see. They run after every other
    /// case, and nothing that the program prints from then on is shown.
    fn hidden_tests(&self) -> Vec<NamedCase> {
        Vec::new()
    }

    /// Whether a report says which test has failed.
    fn shows_test_names(&self) -> bool {
        true
    }

    /// Returns how many random cases AC needs. It is 0 for a problem with no generator.
    fn random_cases(&self) -> usize {
        0
    }

    /// Makes the random case of that `seed` and `number`. `None` skips the number.
    fn generate<'a>(
        &'a self,
        _context: &'a JudgeContext,
        _seed: u64,
        _number: u64,
    ) -> Task<'a, Option<TestCase>> {
        ready(None)
    }

    /// Returns why `output` is wrong, or `None` if it is right. By default it must have the words
    /// of the expected answer.
    fn check<'a>(
        &'a self,
        _context: &'a JudgeContext,
        case: &'a TestCase,
        output: &'a [u8],
    ) -> Task<'a, Option<Rejection>> {
        ready(Comparison::default().check(case, output))
    }

    /// Whether a case that a program has failed holds up to a closer look, which would cost too much
    /// for every case. One that does not is skipped.
    fn upholds<'a>(&'a self, _context: &'a JudgeContext, _case: &'a TestCase) -> Task<'a, bool> {
        ready(true)
    }

    /// Returns `None` if every case is known to be legal, and its answer right.
    fn unknowns(&self) -> Option<&dyn Unknowns> {
        None
    }

    /// Returns inputs to try in place of a failing one. They need not be legal, but each must be
    /// simpler by some measure, so that shrinking ends.
    fn simpler_inputs(&self, case: &TestCase) -> SimplerInputs {
        SimplerInputs::by_lines_and_numbers(&case.input)
    }

    /// Returns the numbers of its statement and of its right programs, for a fix to draw on.
    fn constants(&self) -> Vec<i64> {
        Vec::new()
    }

    /// Returns the tests that a rejected program is scored on. The weights add up to 100.
    fn groups(&self) -> Vec<TestGroup> {
        let cases = self.tests().into_iter().chain(self.hidden_tests()).map(|test| test.case);
        let name = Message::new(|language| say!(language, grade::all_tests));
        vec![TestGroup::new(name, 100, cases.collect())]
    }

    fn scoring(&self) -> Scoring {
        Scoring::Exact
    }

    /// Whether a program may want a count of cases before the input, as one for SW Expert Academy does.
    fn allows_case_count(&self) -> bool {
        false
    }

    /// Returns cases that few mistakes get wrong, the easiest first. They show whether a program
    /// wants a count of cases, or its input in a file. With none, nothing of that is tried.
    fn easy_cases(&self) -> Vec<TestCase> {
        Vec::new()
    }

    /// Whether `output` is right for another problem with the same input, which the program may
    /// have been written for.
    fn fits_variant(&self, _case: &TestCase, _output: &[u8]) -> bool {
        false
    }

    /// Whether `output` is an answer, right or wrong, and nothing else.
    fn is_answer(&self, case: &TestCase, output: &[u8]) -> bool {
        compare::words(output).count() == compare::words(case.expected.as_bytes()).count()
    }

    /// Returns the first and the last part of `output` that could be the answer, without the
    /// prompts and debug output round it.
    fn answers_within<'o>(&self, case: &TestCase, output: &'o [u8]) -> [&'o [u8]; 2] {
        compare::first_and_last_lines(case, output)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ProblemName {
    /// Its number on the online judge.
    Number(u32),
    Title(String),
}

/// With the word for a problem.
impl Localize for ProblemName {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::Number(problem) => say!(language, judge::problem_asked, problem),
            Self::Title(title) => say!(language, judge::problem_titled, problem = printable(title)),
        }
    }
}

impl fmt::Display for ProblemName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Title(title) => title.fmt(formatter),
        }
    }
}
