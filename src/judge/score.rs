//! Marks out of 100 for a program that is not accepted. docs/grade.md states the rule.

use std::cell::RefCell;
use std::collections::HashSet;

use super::executor::Trouble;
use super::growth;
use super::lab::Stage;
use super::runner::{Runner, Sweep};
use super::trial::{Trial, Verdict};
use crate::domino::Floor;
use crate::problem::check::{Rejection, answer_under};
use crate::problem::{Problem, suite};
use crate::puzzle::Puzzle;
use crate::search::Search;

/// More would keep a class waiting for one slow program.
const CASES_IN_A_GROUP: usize = 16;
/// Each run that is stopped at a limit costs the whole of it.
const MOST_STOPS: usize = 2;

/// The points that each group of cases has earned.
pub type Marks = Vec<usize>;

pub struct Group {
    pub weight: usize,
    /// From small to large.
    pub puzzles: Vec<Puzzle>,
}

/// The most telling cases of the suite, grouped by what their puzzles are like.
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

/// Runs the groups, for a program that was rejected for `failure`. That run counts in its group too,
/// so the marks always show where points were lost. There are none if the deadline comes first.
pub async fn marks(runner: &mut Runner<'_>, failure: &Trial) -> Result<Option<Marks>, Trouble> {
    let (problem, mut marks, mut answers, mut stops) =
        (runner.problem, Vec::new(), HashSet::new(), 0);
    for (number, Group { weight, puzzles }) in groups(problem).into_iter().enumerate() {
        let wanted = if stops < MOST_STOPS { &puzzles[..] } else { &[] };
        let Some(trials) = run_until_stopped(runner, wanted, failure.verdict).await? else {
            return Ok(None);
        };
        stops += usize::from(trials.last().is_some_and(is_stopped));
        let said =
            |trial: &Trial| Some(answer_under(problem, trial.answer()?).trim_ascii().to_vec());
        answers.extend(trials.iter().filter(|trial| !is_stopped(trial)).map(said));
        let others = trials.iter().filter(|trial| trial.puzzle != failure.puzzle);
        let (mut earned, mut cases) = (others.map(halves).sum::<usize>(), puzzles.len());
        if number == group_of(&failure.puzzle) {
            earned += halves(failure);
            cases += usize::from(!puzzles.contains(&failure.puzzle));
        }
        marks.push(weight * earned / (2 * cases));
    }
    // One answer for every input is right by chance alone.
    if answers.len() < 2 {
        marks.fill(0);
    }
    Ok(Some(marks))
}

fn halves(trial: &Trial) -> usize {
    match trial.rejection {
        Some(Rejection::ExtraOutput { .. }) => 1,
        _ => 2 * usize::from(trial.is_accepted()),
    }
}

fn is_stopped(trial: &Trial) -> bool {
    trial.verdict.is_about_cost() || trial.verdict == Verdict::OutputLimit
}

/// The trials in order, up to the first that is stopped at a limit.
async fn run_until_stopped(
    runner: &mut Runner<'_>,
    puzzles: &[Puzzle],
    verdict: Verdict,
) -> Result<Option<Vec<Trial>>, Trouble> {
    // As runs of another build they stay out of the log, so the diagnosis is that of any other time.
    let (target, mut trials) = (Some(runner.judged), Vec::new());
    while trials.len() < puzzles.len() && !trials.last().is_some_and(is_stopped) {
        let rest = &puzzles[trials.len()..];
        let ended = RefCell::new(vec![None; rest.len()]);
        let is_hit = |trial: &Trial| {
            if let Some(number) = rest.iter().position(|puzzle| *puzzle == trial.puzzle) {
                ended.borrow_mut()[number] = Some(trial.clone());
            }
            is_stopped(trial)
        };
        let puzzle = |number: usize| Some(rest[number].clone());
        let plan = runner.plan(Stage::Scoring, rest.len(), &puzzle);
        let swept = runner.sweep(Sweep { is_hit: &is_hit, target, ..plan }).await?;
        trials.extend(ended.into_inner().into_iter().take(swept.reached).flatten());
        let last = match swept.hit {
            // The other runs may be to blame, unless it is known to fail so when alone.
            Some(hit) if hit.verdict.is_about_cost() && hit.verdict != verdict => {
                runner.run_alone(Stage::Scoring, target, &hit.puzzle, runner.deadline).await?
            }
            None if swept.is_whole => break,
            hit => hit,
        };
        let Some(last) = last else { return Ok(None) };
        trials.push(Trial::clone(&last));
    }
    Ok(Some(trials))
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
