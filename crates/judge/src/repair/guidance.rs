//! Gathers what aims the mutations: the look of the failure, and the problem's numbers and words.

use std::collections::BTreeSet;

use tiltile_i18n::decode;
use tiltile_lang::mutation::{FailureSigns, Guidance, Misprint};

use super::RepairTarget;
use crate::problem::TestCase;
use crate::run::{Runner, TestResult, Verdict};

const MAX_WORDS: usize = 40;
const MAX_MISPRINTS: usize = 4;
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
        has_spaced_answer: failure.case.expected.lines().any(|line| line.trim().contains(' ')),
        may_overrun: target.may_overrun || failure.verdict == Verdict::RuntimeError,
    };
    guidance.numbers.extend(runner.problem.constants());
    // Take no word of an answer if some tests are hidden: it could go into the fix.
    if !runner.problem.hidden_tests().is_empty() {
        return guidance;
    }
    guidance.misprints =
        misprints([failure].into_iter().chain(runner.log.results.iter().map(|it| &**it)));
    let words = cases.iter().flat_map(|case| case.expected.split_whitespace().take(MAX_WORDS));
    let words = words.filter(|word| word.len() <= MAX_WORD_BYTES && word.parse::<i64>().is_err());
    let mut seen = BTreeSet::new();
    guidance.words =
        words.filter(|word| seen.insert(*word)).take(MAX_WORDS).map(Into::into).collect();
    guidance
}

/// Returns the first wrong words of some runs, each with the word that was expected there.
fn misprints<'r>(results: impl Iterator<Item = &'r TestResult>) -> Vec<Misprint> {
    let misprint = |result: &TestResult| {
        let (difference, output) =
            (result.rejection.as_ref()?.difference.as_ref()?, decode(&result.output));
        let texts = difference.texts(&result.case.expected, &output);
        let [expected, printed] = texts.map(String::from);
        let is_word = |text: &&str| (1..=MAX_WORD_BYTES).contains(&text.len());
        texts.iter().all(is_word).then_some(Misprint { printed, expected })
    };
    let mut seen = BTreeSet::new();
    let distinct = results.filter_map(misprint).filter(|it| seen.insert(it.printed.clone()));
    distinct.take(MAX_MISPRINTS).collect()
}
