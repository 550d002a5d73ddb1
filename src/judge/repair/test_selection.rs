//! Chooses the repair tests: the few dozen cases that each candidate patch is tried on.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;
use std::time::Duration;

use super::RepairTarget;
use crate::judge::diagnose::measure;
use crate::judge::growth;
use crate::judge::runner::Runner;
use crate::judge::test_result::TestResult;
use crate::mutation::{LOWERED_LIMIT, Topic};
use crate::problem::check::Rejection;
use crate::problem::{Problem, suite};
use crate::puzzle::Puzzle;

const FROM_THE_LOG: usize = 56;
const FROM_THE_SUITE: usize = 24;
/// The largest N of a test. A larger floor shows little more, and costs much more.
const MAX_FLOOR_SIZE: usize = 12;
/// Answers of this length or more count as one kind.
const LONG: usize = 11;
/// A program is heavy if a third of its runs take longer.
const HEAVY: Duration = Duration::from_millis(12);
/// For C and C++, a program is also heavy if a tenth of its runs take longer than this. Probes make
/// it many times slower.
const HEAVY_WHEN_INSTRUMENTED: Duration = Duration::from_millis(3);
/// The move limit is lowered only if at least this many failures have short answers.
const MIN_SHORT_FAILURES: usize = 4;

pub struct RepairTests {
    pub puzzles: Vec<Puzzle>,
    pub cost: ProgramCost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgramCost {
    Quick,
    Heavy,
    /// It is heavy, so its instrumented builds stop at [`LOWERED_LIMIT`] tilts.
    Lowered,
}

/// Returns the failure first, then a mix of the passing and failing runs so far, then some of the
/// suite.
pub fn choose(runner: &Runner, target: RepairTarget) -> RepairTests {
    let cost = cost(runner, target);
    let is_wanted = |puzzle: &Puzzle| match puzzle {
        Puzzle::Board(_) => cost.suits(puzzle),
        Puzzle::Floor(_) => growth::size(puzzle) <= MAX_FLOOR_SIZE,
    };
    let known = runner.log.results.iter().filter(|result| is_wanted(&result.puzzle));
    let kinds = known.map(|result| {
        let length = measure(runner.problem, &result.puzzle).steps.map(|it| it.min(LONG));
        let kind = (result.is_accepted(), length, FailureKind::of(result));
        (kind, &result.puzzle)
    });
    let suite = suite::most_telling_first(runner.problem);
    let built_in = suite.iter().take(FROM_THE_SUITE).map(suite::Case::puzzle).filter(is_wanted);
    let mut seen = HashSet::new();
    let chosen = [&target.failure.puzzle].into_iter().chain(one_of_each(kinds).take(FROM_THE_LOG));
    let chosen = chosen.cloned().chain(built_in);
    RepairTests { puzzles: chosen.filter(|puzzle| seen.insert(puzzle.clone())).collect(), cost }
}

fn cost(runner: &Runner, target: RepairTarget) -> ProgramCost {
    let results = &runner.log.results;
    let slower_than = |time| results.iter().filter(|result| result.usage.time > time).count();
    let is_heavy = slower_than(HEAVY) * 3 > results.len();
    let is_heavy_when_instrumented = target.submission.toolchain.checks.is_some()
        && slower_than(HEAVY_WHEN_INSTRUMENTED) * 10 > results.len();
    let is_short_failure =
        |it: &&Rc<TestResult>| !it.is_accepted() && ProgramCost::Lowered.suits(&it.puzzle);
    let can_lower = runner.problem.max_moves().is_some()
        && !target.failure.verdict.is_about_cost()
        && !target.suspects.topics.contains(&Topic::Limit)
        && (is_heavy || is_heavy_when_instrumented)
        && !target.code.with_lowered_limit().is_empty()
        && results.iter().filter(is_short_failure).count() >= MIN_SHORT_FAILURES;
    match can_lower {
        true => ProgramCost::Lowered,
        false if is_heavy => ProgramCost::Heavy,
        false => ProgramCost::Quick,
    }
}

impl ProgramCost {
    /// Whether a right program would still give the right answer with its move limit lowered.
    pub fn suits(self, puzzle: &Puzzle) -> bool {
        self != Self::Lowered || measure(Problem::Fewest, puzzle).steps <= Some(LOWERED_LIMIT)
    }
}

/// How a run failed, roughly enough that failures with one cause are of one kind.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct FailureKind {
    verdict: &'static str,
    has_solution: bool,
    claims_solution: bool,
    is_too_high: bool,
}

impl FailureKind {
    pub fn of(result: &TestResult) -> Self {
        let (expected, found) = match result.rejection {
            Some(Rejection::WrongNumber { expected, found }) => (expected, found),
            _ => (0, 0),
        };
        Self {
            verdict: result.verdict.code(),
            has_solution: expected > 0,
            claims_solution: found > 0,
            is_too_high: found > expected,
        }
    }
}

/// Returns the first item of each kind, then the second of each, and so on.
pub fn one_of_each<K: Ord, T>(items: impl Iterator<Item = (K, T)>) -> impl Iterator<Item = T> {
    let mut counts = BTreeMap::new();
    let rank =
        |(kind, item)| (*counts.entry(kind).and_modify(|count| *count += 1).or_insert(0), item);
    let mut ranked: Vec<(usize, T)> = items.map(rank).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, item)| item)
}
