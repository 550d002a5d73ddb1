//! A test case, which is text, and the ways to ask for one.

use std::rc::Rc;

/// The longest input, in bytes, that a person reads in full and a right program answers at once.
const MAX_SMALL_INPUT: usize = 600;

/// A legal input, with one right answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TestCase {
    pub input: Rc<str>,
    pub expected: Rc<str>,
    /// What a program's cost grows with, such as N.
    pub size: usize,
    /// Which of the problem's ways to check an output applies, where it has several.
    pub rules: usize,
}

impl TestCase {
    /// Returns a case whose size is the number of words in its input.
    pub fn new(input: &str, expected: &str) -> Self {
        let size = input.split_ascii_whitespace().count();
        Self { input: input.into(), expected: expected.into(), size, rules: 0 }
    }

    pub fn is_small(&self) -> bool {
        self.input.len() <= MAX_SMALL_INPUT
    }
}

/// A case that is made only when its turn comes, since it may be large or its oracle slow.
#[derive(Clone)]
pub enum CaseRequest {
    Ready(TestCase),
    Lazy(Rc<dyn Fn() -> TestCase>),
    /// For the problem's oracle.
    Input(String),
    /// For the problem's generator.
    Random {
        seed: u64,
        number: u64,
    },
}

impl From<TestCase> for CaseRequest {
    fn from(case: TestCase) -> Self {
        Self::Ready(case)
    }
}

#[derive(Clone)]
pub struct NamedCase {
    pub name: String,
    pub case: CaseRequest,
}
