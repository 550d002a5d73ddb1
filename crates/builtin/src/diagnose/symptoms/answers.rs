//! What the wrong answers themselves have in common.

use std::collections::BTreeMap;

use tiltile_puzzles::domino::Tile;
use tiltile_puzzles::marble::Status;
use tiltile_puzzles::problem::check::{self, Rejection};
use tiltile_puzzles::problem::{Problem, PuzzleKind};
use tiltile_puzzles::puzzle::Puzzle;

use super::Symptom;
use crate::diagnose::MIN_FAILURES;
use crate::diagnose::observation::{BoardAnswer, Observation};

/// Returns one symptom that accounts for every wrong answer, if there is one.
pub fn common_to_all(problem: Problem, all: &[Observation]) -> Option<Symptom> {
    let answered: Vec<_> = all.iter().filter_map(|it| Some((it, it.answer.as_ref()?))).collect();
    if answered.iter().filter(|(it, _)| it.is_wrong()).count() < MIN_FAILURES {
        return None;
    } else if problem == Problem::WinsInTen
        && answered.iter().all(|(it, _)| it.truth() == Some(it.is_winnable))
    {
        return Some(Symptom::TrueOrFalse);
    }
    let solves = |&other: &Problem| {
        answered.iter().all(|(it, answer)| check::check(other, &it.puzzle, answer).is_ok())
    };
    let other = problem.kind().problems().filter(|&other| other != problem).find(solves)?;
    Some(Symptom::OtherProblem { problem: other.id() })
}

pub fn patterns(problem: Problem, wrong: &[&Observation], all: &[Observation]) -> Vec<Symptom> {
    match problem.kind() {
        PuzzleKind::Marble => on_boards(problem, wrong),
        PuzzleKind::Domino => on_floors(wrong, all),
    }
}

fn on_boards(problem: Problem, wrong: &[&Observation]) -> Vec<Symptom> {
    let (mut for_failure, mut unreadable, mut routes) = (Vec::new(), Vec::new(), Vec::new());
    let (mut differences, mut missed, mut imagined) = (Vec::new(), 0, 0);
    for &it in wrong {
        let Some(said) = it.said(problem) else { continue };
        match (said, it.steps.filter(|_| it.is_winnable)) {
            _ if it.truth().is_some() => unreadable.push(it),
            (BoardAnswer::Other | BoardAnswer::Tilts(0), None) => for_failure.push(it),
            (BoardAnswer::Other, Some(_))
            | (BoardAnswer::Win, Some(_))
            | (BoardAnswer::Failure, None) => unreadable.push(it),
            (BoardAnswer::Failure, Some(_)) => missed += 1,
            (BoardAnswer::Tilts(_) | BoardAnswer::Win, None) => imagined += 1,
            (BoardAnswer::Tilts(count), Some(tilts)) if count == tilts => routes.push(it),
            (BoardAnswer::Tilts(count), Some(tilts)) => {
                differences.push(count as i64 - tilts as i64)
            }
        }
    }
    let mut symptoms = Vec::new();
    if unreadable.len() >= MIN_FAILURES && unreadable.iter().all(|it| it.truth().is_some()) {
        return vec![Symptom::TrueOrFalse];
    }
    symptoms.extend(
        commonest(&for_failure).map(|(text, count)| Symptom::OtherFailureOutput { text, count }),
    );
    symptoms
        .extend(commonest(&unreadable).map(|(text, count)| Symptom::Unreadable { text, count }));
    let longer = differences.iter().filter(|&&difference| difference > 0).count();
    let shorter = differences.len() - longer;
    match differences.first() {
        Some(&by)
            if differences.len() >= 4 * MIN_FAILURES && differences.iter().all(|&it| it == by) =>
        {
            symptoms.push(Symptom::Offset { by })
        }
        _ if longer + missed > 0 && shorter + imagined == 0 => {
            symptoms.push(Symptom::TooHigh { longer, missed })
        }
        _ if shorter + imagined > 0 && longer + missed == 0 => {
            symptoms.push(Symptom::TooLow { shorter, imagined })
        }
        _ => {}
    }
    if !routes.is_empty() {
        let backwards = routes.iter().filter(|it| wins_backwards(problem, it)).count();
        symptoms.push(Symptom::WrongRoute { count: routes.len(), backwards });
    }
    symptoms
}

fn wins_backwards(problem: Problem, it: &Observation) -> bool {
    let (Puzzle::Board(board), Some(claim)) = (&it.puzzle, it.claim(problem)) else {
        return false;
    };
    let route: Vec<_> = claim.route.iter().rev().copied().collect();
    board.play(&route).last().is_some_and(|(_, status)| status == Status::Won)
}

fn on_floors(wrong: &[&Observation], all: &[Observation]) -> Vec<Symptom> {
    let (mut unreadable, mut goals) = (Vec::new(), Vec::new());
    let [mut mismatched, mut illegal, mut longer] = [0; 3];
    for &it in wrong {
        match &it.rejection {
            Some(Rejection::CountMismatch { .. }) => mismatched += 1,
            Some(Rejection::IllegalStep(_)) => illegal += 1,
            Some(Rejection::WrongGoal { expected, found }) => goals.push(found < expected),
            Some(Rejection::NotShortest { .. }) => longer += 1,
            _ => unreadable.push(it),
        }
    }
    let lower = goals.iter().filter(|&&is_lower| is_lower).count();
    let (text, count) = commonest(&unreadable).unwrap_or_default();
    let mut counted = vec![
        (count, Symptom::Unreadable { text, count }),
        (mismatched, Symptom::CountMismatch { count: mismatched }),
        (illegal, Symptom::IllegalStep { count: illegal }),
        (goals.len(), Symptom::WrongGoal { count: goals.len(), lower }),
        (longer, Symptom::LongerPath { count: longer }),
    ];
    counted.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    let usual = counted.into_iter().filter(|&(count, _)| count * 5 >= wrong.len());
    stays_left(all).then_some(Symptom::StaysLeft).into_iter().chain(usual.map(|it| it.1)).collect()
}

/// Whether no path enters the right half, though many should, and many get well under way.
fn stays_left(all: &[Observation]) -> bool {
    let mut short_of_the_end = 0;
    for it in all {
        let (Puzzle::Floor(floor), Some(claim)) = (&it.puzzle, it.claim(Problem::Totem)) else {
            continue;
        };
        let is_beyond =
            |&tile: &Tile| floor.domino(tile).is_none() || floor.place(tile).1 > floor.size();
        if claim.path.iter().any(is_beyond) {
            return false;
        }
        short_of_the_end +=
            usize::from(it.is_winnable && is_beyond(&floor.last_tile()) && claim.path.len() > 2);
    }
    short_of_the_end >= MIN_FAILURES
}

/// Returns the answer that most of `runs` gave, and how many did.
fn commonest(runs: &[&Observation]) -> Option<(String, usize)> {
    let mut counts = BTreeMap::new();
    runs.iter().for_each(|it| *counts.entry(it.text()).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count)
}
