//! Gathers what aims the mutations: the look of the failure, and the problem's numbers and words.

use std::collections::BTreeSet;

use tiltile_lang::mutation::{FailureSigns, Guidance};

use super::RepairTarget;
use crate::problem::TestCase;
use crate::run::{Runner, Verdict};

const MAX_WORDS: usize = 40;
const MAX_WORD_BYTES: usize = 24;
/// The product of two numbers with this many digits can overflow an `int`.
const LARGE_DIGITS: usize = 5;

pub fn gather<'a>(runner: &Runner, target: RepairTarget<'a>, cases: &[TestCase]) -> Guidance<'a> {
    let (failure, mut guidance) =
        (target.failure, target.expert.guidance(target.code, target.causes));
    let is_large =
        |text: &str| text.split(|it: char| !it.is_ascii_digit()).any(|it| it.len() >= LARGE_DIGITS);
    guidance.signs = FailureSigns {
        is_slow: failure.verdict == Verdict::TimeLimit,
        is_too_deep: failure.errors.contains("RecursionError"),
        has_large_values: failure.verdict != Verdict::MemoryLimit
            && (is_large(&failure.case.input) || is_large(&failure.case.expected)),
        may_overrun: target.may_overrun || failure.verdict == Verdict::RuntimeError,
    };
    guidance.numbers.extend(runner.problem.constants());
    // Take no word of an answer if some tests are hidden: it could go into the fix.
    let cases = if runner.problem.hidden_tests().is_empty() { cases } else { &[] };
    let words = cases.iter().flat_map(|case| case.expected.split_whitespace().take(MAX_WORDS));
    let words = words.filter(|word| word.len() <= MAX_WORD_BYTES && word.parse::<i64>().is_err());
    let mut seen = BTreeSet::new();
    guidance.words =
        words.filter(|word| seen.insert(*word)).take(MAX_WORDS).map(Into::into).collect();
    guidance
}
