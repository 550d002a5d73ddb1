//! Stress test: looks for a failing input in the problem's tests, then in the user's, then in
//! random cases, and last in the hidden tests.

mod first_failure;
mod several_cases;

use std::cmp::Reverse;
use std::time::Duration;

pub use first_failure::{Cases, first_failure, first_failure_in};
use tiltile_exec::{JudgeError, Start};

use crate::context::Stage;
use crate::detect::{DetectedBy, DetectedProblem};
use crate::problem::{CaseRequest, NamedCase};
use crate::report::{Counterexample, EARLIER_CASE, TestCounts};
use crate::run::{Batch, CaseCountHeader, Runner, TestResult};
use crate::settings::NamedInput;

/// How many of the slowest warm runs are timed in a new process, besides the largest.
const MEASURED: usize = 3;

type Found = Result<Option<Counterexample>, JudgeError>;

/// Runs every case that is known in advance. If the deadline comes first, `counts` has what is left.
pub async fn fixed_cases(
    runner: &mut Runner<'_>,
    detected: &DetectedProblem,
    counts: &mut TestCounts,
) -> Found {
    let mut found = earlier_counterexamples(runner, counts).await?;
    if found.is_none() && detected.detected_by == DetectedBy::Guess {
        found = failure_under_every_variant(runner, counts).await?;
    }
    if found.is_none() {
        let failed = detected.failed.iter().cloned().map(CaseRequest::Input);
        found = required_cases(runner, failed.collect(), counts).await?;
    }
    if found.is_some() {
        return Ok(found);
    } else if counts.skipped > 0 {
        counts.skipped += required_random_cases(runner);
        return Ok(None);
    }
    measure(runner, &[usize::MAX]).await
}

/// Runs the random cases that AC needs, and then pairs of cases if the program reads several.
pub async fn generated_cases(runner: &mut Runner<'_>, counts: &mut TestCounts) -> Found {
    let time = runner.settings.random_time;
    let count = match time {
        Some(_) => runner.settings.random_cases.unwrap_or(usize::MAX),
        None => required_random_cases(runner),
    };
    let mut found = random_cases(runner, count, time, counts).await?;
    if found.is_none() {
        found = measure(runner, &[usize::MAX]).await?;
    }
    if found.is_some() {
        counts.skipped = 0;
        return Ok(found);
    }
    counts.skipped = counts.skipped.max(runner.has_unconfirmed_failure.into());
    if counts.skipped == 0 && runner.adaptation.case_count_header != CaseCountHeader::Plain {
        return several_cases::run_pairs(runner, counts).await;
    }
    Ok(None)
}

/// Runs the hidden tests. They come last, since a program could keep one and print it on a later
/// case.
pub async fn hidden_cases(runner: &mut Runner<'_>, counts: &mut TestCounts) -> Found {
    let tests = runner.problem.hidden_tests();
    if tests.is_empty() {
        return Ok(None);
    }
    let outcome = first_failure_in(runner, &tests).await?;
    counts.built_in += outcome.ran;
    let found = match outcome.failure {
        None if outcome.left == 0 => measure(runner, &[usize::MAX]).await?,
        failure => failure,
    };
    if found.is_none() {
        counts.skipped += outcome.left.max(runner.has_unconfirmed_failure.into());
    }
    Ok(found.map(|found| Counterexample { is_hidden: true, ..found }))
}

/// Returns how many random cases AC needs. With a time for them, it needs none.
pub fn required_random_cases(runner: &Runner) -> usize {
    match runner.problem.random_cases() {
        usual if usual == 0 || runner.settings.random_time.is_some() => 0,
        usual => runner.settings.random_cases.unwrap_or(usual),
    }
}

/// Runs the problem's tests, the user's, and the cases that the program has `failed` before.
pub async fn required_cases(
    runner: &mut Runner<'_>,
    failed: Vec<CaseRequest>,
    counts: &mut TestCounts,
) -> Found {
    let mut users = Vec::new();
    for NamedInput { name, input } in &runner.settings.tests {
        match runner.case(CaseRequest::Input(input.clone())).await? {
            Some(case) => users.push(NamedCase { name: name.clone(), case: case.into() }),
            None => counts.invalid_tests.push(name.clone()),
        }
    }
    let named = |(number, case)| NamedCase { name: format!("probe-{number}"), case };
    let lists = [
        (runner.problem.tests(), &mut counts.built_in, runner.problem.shows_test_names()),
        (users, &mut counts.tests, true),
        (failed.into_iter().enumerate().map(named).collect(), &mut 0, false),
    ];
    let mut skipped = 0;
    for (list, ran, shows_name) in lists {
        let outcome = first_failure_in(runner, &list).await?;
        (*ran, skipped) = (outcome.ran, skipped + outcome.left);
        if let Some(found) = outcome.failure {
            return Ok(Some(Counterexample { shows_name, ..found }));
        }
    }
    counts.skipped = skipped;
    Ok(None)
}

/// Runs the counterexamples to earlier versions, up to the first that is for another problem.
async fn earlier_counterexamples(runner: &mut Runner<'_>, counts: &mut TestCounts) -> Found {
    let mut earlier = Vec::new();
    for input in &runner.settings.retried {
        let Some(case) = runner.case(CaseRequest::Input(input.clone())).await? else { break };
        earlier.push(NamedCase { name: EARLIER_CASE.into(), case: case.into() });
    }
    let outcome = first_failure_in(runner, &earlier).await?;
    counts.retried = outcome.ran - usize::from(outcome.failure.is_some());
    Ok(outcome.failure)
}

/// Returns the first test on which the program is wrong whichever variant it was written for.
async fn failure_under_every_variant(runner: &mut Runner<'_>, counts: &mut TestCounts) -> Found {
    let (problem, tests) = (runner.problem.clone(), runner.problem.tests());
    let case = |number: usize| Some(tests[number].case.clone());
    let stop_when = &|result: &TestResult| result.fails_every_variant(&*problem);
    let batch = Batch { stop_when, ..runner.plan(Stage::Suite, tests.len(), &case) };
    let batch_result = runner.run_batch(batch).await?;
    runner.log.drop_over_limit();
    let Some(suspect) = batch_result.stopped_at else { return Ok(None) };
    let confirmed = first_failure::alone_if_costly(runner, suspect).await?;
    Ok(confirmed.filter(|result| stop_when(result)).map(|result| {
        counts.built_in = batch_result.runs;
        Counterexample::new(tests[batch_result.reached].name.clone(), result)
    }))
}

/// Runs `count` random cases. With a `time`, it runs only those that start within it, and the rest
/// do not count as skipped.
pub async fn random_cases(
    runner: &mut Runner<'_>,
    count: usize,
    time: Option<Duration>,
    counts: &mut TestCounts,
) -> Found {
    let (seed, began) = (runner.settings.seed, runner.context.now());
    let count = if runner.problem.random_cases() > 0 { count } else { 0 };
    let case = |number: usize| NamedCase {
        name: format!("random-{seed}-{number}"),
        case: CaseRequest::Random { seed, number: number as u64 },
    };
    let last_start = time.map(|time| began + time);
    let outcome =
        first_failure(runner, Cases { last_start, ..Cases::new(Stage::Random, count, &case) })
            .await?;
    (counts.random, counts.random_time) = (outcome.ran, runner.context.now() - began);
    counts.skipped += if time.is_some() { 0 } else { outcome.left };
    Ok(outcome.failure)
}

/// Repeats the costliest warm runs up to each of `sizes` in a new process, since only that can be
/// timed.
pub async fn measure(runner: &mut Runner<'_>, sizes: &[usize]) -> Found {
    let mut chosen = Vec::new();
    for &size in sizes {
        let larger = runner.log.unmeasured.split_off(&size.saturating_add(1));
        let within = std::mem::replace(&mut runner.log.unmeasured, larger);
        let mut results: Vec<_> = within.into_values().collect();
        chosen.extend(results.pop());
        results.sort_by_key(|result| Reverse(result.usage.time));
        chosen.extend(results.into_iter().take(MEASURED));
    }
    let case = |number: usize| NamedCase {
        name: "costliest".into(),
        case: chosen[number].case.clone().into(),
    };
    let cases = Cases::new(Stage::Measuring, chosen.len(), &case);
    Ok(first_failure(runner, Cases { start: Start::Fresh, ..cases }).await?.failure)
}
