//! Chooses the repair tests: the few dozen cases that each candidate patch is tried on.

use std::collections::HashSet;
use std::time::Duration;

use tiltile_exec::JudgeError;

use super::RepairTarget;
use crate::context::Stage;
use crate::expert::{Shortcut, VALIDATION_SEED};
use crate::localize::one_of_each;
use crate::problem::{CaseRequest, TestCase};
use crate::run::{Batch, Runner, TestResult};
use crate::settings::LastStage;

const FROM_THE_LOG: usize = 56;
const FROM_THE_SUITE: usize = 24;
/// With fewer small cases than this in the log, random ones are run first.
const MIN_KNOWN: usize = 120;
const RANDOM_TESTS: usize = 64;
const RANDOM_TIME: Duration = Duration::from_millis(1000);
/// The time limit of those runs. A small input that takes longer makes a poor test.
const SHORT_LIMIT: Duration = Duration::from_millis(500);
/// A program is heavy if a third of its runs take longer.
const HEAVY: Duration = Duration::from_millis(12);
/// For C and C++, a program is also heavy if a tenth of its runs take longer than this. Probes make
/// it many times slower.
const HEAVY_WHEN_INSTRUMENTED: Duration = Duration::from_millis(3);
/// A shortcut is taken only if it suits at least this many failures.
const MIN_SHORTCUT_FAILURES: usize = 4;

pub struct RepairTests {
    pub cases: Vec<TestCase>,
    pub cost: ProgramCost,
}

#[derive(Clone)]
pub enum ProgramCost {
    Quick,
    Heavy,
    /// It is heavy, but its instrumented builds are not.
    Shortened(Shortcut),
}

/// Returns the failure first, then a mix of the passing and failing runs so far, then some of the
/// problem's tests. Large inputs are left out: they show little more, and cost much more.
pub async fn choose(
    runner: &mut Runner<'_>,
    target: RepairTarget<'_>,
) -> Result<RepairTests, JudgeError> {
    if runner.settings.last_stage == LastStage::Repair {
        run_random_cases(runner, target.failure).await?;
    }
    let cost = cost(runner, target);
    let is_wanted = |case: &TestCase| case.is_small() && cost.suits(case);
    let known = runner.log.results.iter().filter(|result| is_wanted(&result.case));
    let kinds = known.map(|result| {
        let kind = target.expert.kind_of_case(&result.case);
        ((result.is_accepted(), kind, FailureKind::of(result)), &result.case)
    });
    let tests = runner.problem.tests().into_iter().chain(runner.problem.hidden_tests());
    let tests = tests.take(FROM_THE_SUITE).map(|test| test.case);
    let tests = runner.cases(Stage::Repairing, tests).await?.into_iter().filter(is_wanted);
    let chosen = [&target.failure.case].into_iter().chain(one_of_each(kinds).take(FROM_THE_LOG));
    let mut seen = HashSet::new();
    let cases = chosen.cloned().chain(tests).filter(|case| seen.insert(case.clone())).collect();
    Ok(RepairTests { cases, cost })
}

/// Adds runs on small inputs of all kinds to the log. A program that fails a sample has had hardly any.
async fn run_random_cases(runner: &mut Runner<'_>, failure: &TestResult) -> Result<(), JudgeError> {
    let known = runner.log.results.iter().filter(|it| it.case.is_small()).count();
    let usual = runner.problem.random_cases();
    let count = if known < MIN_KNOWN { RANDOM_TESTS.min(usual) } else { 0 };
    // Go through the kinds four times, so that each has had its turn when the time is up.
    let case = |number: usize| {
        let place = number * 4 % count + number * 4 / count;
        let number = (place.saturating_mul(usual / 8 * 7) / count) as u64;
        Some(CaseRequest::Random { seed: !VALIDATION_SEED, number })
    };
    // The first ones get more time: the problem may build a program to check a failure.
    for (numbers, time) in [(0..count / 4, RANDOM_TIME * 4), (count / 4..count, RANDOM_TIME)] {
        let case = |number| case(numbers.start + number);
        let batch = Batch {
            stop_when: &|_| false,
            time_limit: Some(SHORT_LIMIT * runner.context.time_factor()),
            last_start: Some(runner.context.now() + time),
            ..runner.plan(Stage::Repairing, numbers.len(), &case)
        };
        runner.run_batch(batch).await?;
    }
    // The short limit shows a hang only in a program that is known to have one.
    if count > 0 && !failure.is_costly_though_small() {
        runner.log.drop_over_limit();
    }
    Ok(())
}

fn cost(runner: &Runner, target: RepairTarget) -> ProgramCost {
    let results = &runner.log.results;
    let slower_than = |time| results.iter().filter(|result| result.usage.time > time).count();
    let is_heavy = slower_than(HEAVY) * 3 > results.len();
    let is_heavy_when_instrumented = target.submission.toolchain.checks.is_some()
        && slower_than(HEAVY_WHEN_INSTRUMENTED) * 10 > results.len();
    if (is_heavy || is_heavy_when_instrumented)
        && !target.failure.verdict.is_about_cost()
        && let Some(shortcut) = target.expert.shortcut(target.code, target.causes)
    {
        let failures = results.iter().filter(|result| !result.is_accepted());
        if failures.filter(|result| (shortcut.suits)(&result.case)).count() >= MIN_SHORTCUT_FAILURES
        {
            return ProgramCost::Shortened(shortcut);
        }
    }
    if is_heavy { ProgramCost::Heavy } else { ProgramCost::Quick }
}

impl ProgramCost {
    /// Whether a right program's instrumented build would give the right answer.
    pub fn suits(&self, case: &TestCase) -> bool {
        !matches!(self, Self::Shortened(shortcut) if !(shortcut.suits)(case))
    }

    /// Returns its name in the debug log.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Quick => "quick",
            Self::Heavy => "heavy",
            Self::Shortened(_) => "heavy, with a shortcut",
        }
    }
}

/// How a run failed, roughly enough that failures with one cause are of one kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FailureKind {
    verdict: &'static str,
    class: Option<&'static str>,
    is_too_high: bool,
}

impl FailureKind {
    pub fn of(result: &TestResult) -> Self {
        let first_number = |text: &[u8]| {
            String::from_utf8_lossy(text).split_whitespace().next()?.parse::<i64>().ok()
        };
        let found = result.answer().and_then(first_number);
        let is_too_high = found > first_number(result.case.expected.as_bytes());
        Self { verdict: result.verdict.code(), class: result.class(), is_too_high }
    }
}
