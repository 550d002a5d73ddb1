//! Scores a program on every one of a teacher's tests.

use std::collections::HashSet;

use tiltile_exec::JudgeError;

use super::run_until;
use crate::context::Stage;
use crate::problem::TestGroup;
use crate::report::Marks;
use crate::run::{Runner, TestResult};

/// How many of a group's tests have passed.
struct GroupResult {
    passed: usize,
    count: usize,
}

/// Scores a program that was rejected for `failure`. If it passes every test, that case counts as
/// one more of the last group that has points, so that the marks show why it is not accepted.
pub async fn marks(
    runner: &mut Runner<'_>,
    failure: &TestResult,
) -> Result<Option<Marks>, JudgeError> {
    let groups = runner.problem.groups();
    let accepted = runner.log.results.iter().filter(|result| result.is_accepted());
    let mut known = HashSet::<_>::from_iter(accepted.map(|result| result.case.clone()));
    known.remove(&failure.case);

    let mut group_results: Vec<GroupResult> = Vec::new();
    for TestGroup { cases, needs_every_test, prerequisites, .. } in &groups {
        let mut cases = runner.cases(Stage::Scoring, cases.iter().cloned()).await?;
        let count = cases.len();
        let is_lost = prerequisites.iter().any(|&other| !group_results[other].is_full())
            || *needs_every_test && cases.contains(&failure.case);
        if is_lost {
            group_results.push(GroupResult { passed: 0, count });
            continue;
        }
        let passed = cases.iter().filter(|case| known.contains(case)).count();
        cases.retain(|case| !known.contains(case) && *case != failure.case);
        let ends_group: fn(&TestResult) -> bool =
            if *needs_every_test { |result| !result.is_accepted() } else { |_| false };
        let Some(results) = run_until(runner, &cases, failure, ends_group).await? else {
            return Ok(None);
        };
        let passed = passed + results.iter().filter(|result| result.is_accepted()).count();
        group_results.push(GroupResult { passed, count });
    }
    if group_results.iter().all(GroupResult::is_full)
        && let Some(last) = groups.iter().rposition(|group| group.weight > 0)
    {
        group_results[last].count += 1;
    }
    let points = |(group, result): (&TestGroup, &GroupResult)| match group.needs_every_test {
        true => group.weight * usize::from(result.is_full()),
        false => (group.weight * result.passed).checked_div(result.count).unwrap_or(0),
    };
    Ok(Some(groups.iter().zip(&group_results).map(points).collect()))
}

impl GroupResult {
    fn is_full(&self) -> bool {
        self.passed == self.count
    }
}
