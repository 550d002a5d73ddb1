//! Marks out of 100 for a program that is not accepted. docs/grade.md states the rule.

use std::cell::RefCell;
use std::collections::HashSet;

use super::context::Stage;
use super::executor::JudgeError;
use super::growth;
use super::runner::{Batch, Runner};
use super::test_result::{TestResult, Verdict};
use crate::domino::Floor;
use crate::problem::check::{Rejection, answer_under};
use crate::problem::{Problem, suite};
use crate::puzzle::Puzzle;
use crate::search::Search;

/// How many cases a group has at most. More would keep a class waiting for one slow program.
const CASES_IN_A_GROUP: usize = 16;
/// Scoring ends after this many runs that were stopped at a limit, since each takes the whole
/// limit.
const MAX_STOPS: usize = 2;

/// The points that each group of cases has earned.
pub type Marks = Vec<usize>;

pub struct Group {
    pub weight: usize,
    /// From small to large.
    pub puzzles: Vec<Puzzle>,
}

/// Returns the first cases of the suite, grouped by the length of their answer or their size.
pub fn groups(problem: Problem) -> Vec<Group> {
    let weights: &[usize] =
        if problem == Problem::Totem { &[20, 30, 25, 25] } else { &[25, 20, 25, 15, 15] };
    let mut groups =
        Vec::from_iter(weights.iter().map(|&weight| Group { weight, puzzles: Vec::new() }));
    for puzzle in suite::most_telling_first(problem).iter().map(suite::Case::puzzle) {
        let puzzles = &mut groups[group_of(&puzzle)].puzzles;
        if puzzles.len() < CASES_IN_A_GROUP && !puzzles.contains(&puzzle) {
            puzzles.push(puzzle);
        }
    }
    groups.iter_mut().for_each(|group| group.puzzles.sort_by_key(growth::size));
    groups
}

fn group_of(puzzle: &Puzzle) -> usize {
    let search = Search::new();
    let falls_back = |floor: &Floor| {
        let path = floor.solve(&search).ok().and_then(|outcome| outcome.route());
        path.is_none_or(|path| path.goal() != floor.last_tile())
    };
    match puzzle {
        Puzzle::Board(board) => {
            match board.solve(&search).ok().and_then(|it| it.route()).map(|it| it.len()) {
                Some(..=3) => 0,
                Some(4..=9) => 1,
                Some(10) => 2,
                Some(_) => 3,
                None => 4,
            }
        }
        Puzzle::Floor(floor) => match floor.size() {
            ..=4 => 0,
            5..=40 => 1 + usize::from(falls_back(floor)),
            _ => 3,
        },
    }
}

/// Scores a program that was rejected for `failure`. That run counts in its group too, so the marks
/// always show where points were lost. Returns `None` if the deadline comes first.
pub async fn marks(
    runner: &mut Runner<'_>,
    failure: &TestResult,
) -> Result<Option<Marks>, JudgeError> {
    let (problem, mut marks, mut answers, mut stops) =
        (runner.problem, Vec::new(), HashSet::new(), 0);
    for (number, Group { weight, puzzles }) in groups(problem).into_iter().enumerate() {
        let wanted = if stops < MAX_STOPS { &puzzles[..] } else { &[] };
        let Some(results) = run_until_stopped(runner, wanted, failure.verdict).await? else {
            return Ok(None);
        };
        stops += usize::from(results.last().is_some_and(is_stopped));
        let said = |result: &TestResult| {
            Some(answer_under(problem, result.answer()?).trim_ascii().to_vec())
        };
        answers.extend(results.iter().filter(|result| !is_stopped(result)).map(said));
        let others = results.iter().filter(|result| result.puzzle != failure.puzzle);
        let (mut earned, mut cases) = (others.map(halves).sum::<usize>(), puzzles.len());
        if number == group_of(&failure.puzzle) {
            earned += halves(failure);
            cases += usize::from(!puzzles.contains(&failure.puzzle));
        }
        marks.push(weight * earned / (2 * cases));
    }
    // Give no points for a constant output: it is right by chance alone.
    if answers.len() < 2 {
        marks.fill(0);
    }
    Ok(Some(marks))
}

fn halves(result: &TestResult) -> usize {
    match result.rejection {
        Some(Rejection::ExtraOutput { .. }) => 1,
        _ => 2 * usize::from(result.is_accepted()),
    }
}

fn is_stopped(result: &TestResult) -> bool {
    result.verdict.is_stopped()
}

/// Runs the puzzles in order, up to the first that is stopped at a limit.
async fn run_until_stopped(
    runner: &mut Runner<'_>,
    puzzles: &[Puzzle],
    verdict: Verdict,
) -> Result<Option<Vec<TestResult>>, JudgeError> {
    // Keep these runs out of the log, so that the diagnosis is the same as in `judge`.
    let (target, mut results) = (Some(runner.judged), Vec::new());
    while results.len() < puzzles.len() && !results.last().is_some_and(is_stopped) {
        let rest = &puzzles[results.len()..];
        let ended = RefCell::new(vec![None; rest.len()]);
        let stop_when = |result: &TestResult| {
            if let Some(number) = rest.iter().position(|puzzle| *puzzle == result.puzzle) {
                ended.borrow_mut()[number] = Some(result.clone());
            }
            is_stopped(result)
        };
        let puzzle = |number: usize| Some(rest[number].clone());
        let plan = runner.plan(Stage::Scoring, rest.len(), &puzzle);
        let batch_result =
            runner.run_batch(Batch { stop_when: &stop_when, target, ..plan }).await?;
        results.extend(ended.into_inner().into_iter().take(batch_result.reached).flatten());
        let last = match batch_result.stopped_at {
            // Repeat it alone: the other runs may be to blame.
            Some(stopped_at)
                if stopped_at.verdict.is_about_cost() && stopped_at.verdict != verdict =>
            {
                runner
                    .run_alone(Stage::Scoring, target, &stopped_at.puzzle, runner.deadline)
                    .await?
            }
            None if batch_result.is_whole => break,
            stopped_at => stopped_at,
        };
        let Some(last) = last else { return Ok(None) };
        results.push(TestResult::clone(&last));
    }
    Ok(Some(results))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_problem_has_full_groups_that_weigh_100() {
        for problem in Problem::ALL {
            let groups = groups(problem);
            assert_eq!(groups.iter().map(|group| group.weight).sum::<usize>(), 100);
            let sizes = Vec::from_iter(groups.iter().map(|group| group.puzzles.len()));
            assert!(sizes.iter().all(|&size| size >= 10), "{problem}: {sizes:?}");
        }
    }
}
