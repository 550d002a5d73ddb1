//! Works out which problem a program is meant to solve.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::runner::{Runner, Sweep, Until};
use super::source::pattern;
use super::{Stage, Trial, Trouble};
use crate::domino::generate::Shape;
use crate::marble::Route;
use crate::problem::Problem;
use crate::problem::check::{Checker, Rejection};
use crate::problem::mistakes::Mistake;
use crate::puzzle::Puzzle;
use crate::random::Random;

/// A program for the other puzzle may well hang, so neither trial gets longer than this.
const PATIENCE: Duration = Duration::from_secs(6);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    Asked,
    Path,
    Comment,
    Answers,
}

/// The file's own name counts most, then a comment in it, then the folders that hold it.
pub fn by_source(path: &Path, comments: &str) -> Option<(Problem, Clue)> {
    let by_name = by_path(path.file_name()?.as_ref());
    let by_comment = || Some((named_in(comments)?, Clue::Comment));
    by_name.or_else(by_comment).or_else(|| by_path(&std::path::absolute(path).ok()?))
}

pub fn by_path(path: &Path) -> Option<(Problem, Clue)> {
    Some((path.iter().rev().find_map(|part| named_in(&part.to_string_lossy()))?, Clue::Path))
}

/// The one problem that `text` names by number, or else by a title that leaves no doubt.
fn named_in(text: &str) -> Option<Problem> {
    // People note what the judge measured, and a Java program takes some 13,000 to 16,000 KB.
    let measured = pattern(r"(?i)\d+ ?(kb|ms)\b");
    let text = measured.replace_all(text, "");
    let numbers = text.split(|letter: char| !letter.is_ascii_digit());
    let mut named: BTreeSet<_> =
        numbers.flat_map(str::parse).filter_map(Problem::from_id).collect();
    if named.is_empty() {
        let titles = pattern(r"구슬\W?탈출\W?([234])\b|과외맨");
        let title = |found: regex_lite::Captures| match found.get(1).map(|part| part.as_str()) {
            Some("2") => Problem::FewestInTen,
            Some("3") => Problem::RouteInTen,
            Some(_) => Problem::Fewest,
            None => Problem::Totem,
        };
        named = titles.captures_iter(&text.replace('_', " ")).map(title).collect();
    }
    named.pop_first().filter(|_| named.is_empty())
}

/// Short and plain boards show the format, and two that need many tilts show the limit.
const BOARDS: [&str; 7] = [
    "#####\n#R..#\n###.#\n#B#O#\n#####",
    "######\n#R...#\n####.#\n#B#O.#\n######",
    "######\n#B#.O#\n###.##\n#R..##\n######",
    "#######\n#B#..R#\n###.###\n#O#...#\n#.###.#\n#.....#\n#######",
    "#####\n#R#O#\n#.#.#\n#B#.#\n#####",
    "##########\n#R.#######\n##..####B#\n###..#####\n####..####\n#####..###\n######..##\n#######..#\n########O#\n##########",
    "##########\n#######.R#\n#B####..##\n#####..###\n####..####\n###..#####\n##..######\n#..#######\n#O########\n##########",
];

pub fn by_answers(runner: &mut Runner) -> Result<Problem, Trouble> {
    let boards = BOARDS.map(|text| text.parse().expect("the tests read every one"));
    let on_boards = try_out(runner, Problem::FewestInTen, &boards)?;
    if let Some(problem) = best_fit(&on_boards, false) {
        return Ok(problem);
    }

    let floor = |size| Puzzle::Floor(Shape::ManyPaths.floor(size, &mut Random::new(0)));
    let floors = [3, 4, 5, 6].map(floor);
    let on_floors = try_out(runner, Problem::Totem, &floors)?;
    let variants: Vec<_> =
        Mistake::of(Problem::Totem).flat_map(|it| it.variants(Problem::Totem)).collect();
    let is_a_path =
        |trial: &&Arc<Trial>| variants.iter().any(|it| it.agrees(&trial.puzzle, trial.answer()));
    if on_floors.iter().filter(is_a_path).count() * 2 >= floors.len() {
        return Ok(Problem::Totem);
    }
    // Only now is extra output forgiven, since a path can look like an answer with some.
    best_fit(&on_boards, true).ok_or(Trouble::UnclearProblem)
}

/// The one marble problem for which most answers are right, if they are not all the same answer.
fn best_fit(trials: &[Arc<Trial>], forgives_extra: bool) -> Option<Problem> {
    let score = |problem| {
        let right = |trial: &Arc<Trial>| {
            let checker = Checker::new(problem, &trial.puzzle);
            let fits = match checker.check(trial.answer()?) {
                // A route after the answer is no debug output, but another problem's answer.
                Err(Rejection::ExtraOutput { found }) => {
                    forgives_extra && found.parse::<Route>().is_err()
                }
                verdict => verdict.is_ok(),
            };
            fits.then(|| checker.expected())
        };
        let answers: Vec<_> = trials.iter().filter_map(right).collect();
        let is_varied = answers.iter().any(|answer| *answer != answers[0]);
        (if is_varied { answers.len() } else { 0 }, problem)
    };
    let marble_problems = crate::problem::PuzzleKind::Marble.problems();
    let mut scores: Vec<_> = marble_problems.map(score).collect();
    scores.sort_unstable();
    let [.., (second, _), (best, problem)] = scores[..] else { return None };
    (best > second && best * 2 > BOARDS.len()).then_some(problem)
}

fn try_out(
    runner: &mut Runner,
    problem: Problem,
    puzzles: &[Puzzle],
) -> Result<Vec<Arc<Trial>>, Trouble> {
    runner.set_problem(problem);
    runner.sweep(Sweep {
        stage: Stage::Identifying,
        count: puzzles.len(),
        puzzle: &|number| Some(puzzles[number].clone()),
        is_hit: &|trial| trial.verdict.is_about_cost(),
        alone: false,
        until: Until::Cutoff(Instant::now() + PATIENCE),
    })?;
    Ok(runner.log.trials.clone())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::validate;

    #[test]
    fn names_give_the_problem_only_when_they_leave_no_doubt() {
        let id = |path: &str, comments| Some(by_source(path.as_ref(), comments)?.0.id());
        assert_eq!(id("/Gold/13460. 구슬 탈출 2/구슬 탈출 2.java", ""), Some(13460));
        assert_eq!(id("/13460/BOJ_15653_v2.py", "like 13459"), Some(15653));
        assert_eq!(id("/구슬\u{2005}탈출\u{2005}3.cc", ""), Some(15644));
        assert_eq!(id("/13460/a.cpp", "acmicpc.net/problem/5213"), Some(5213));
        assert_eq!(id("/a.cpp", "13459, 13460"), None);
        assert_eq!(id("/15653/Main.java", "메모리 13460 KB"), Some(15653));
        assert_eq!(id("/152130/구슬탈출.cpp", "구슬 탈출 2024"), None);
    }

    #[test]
    fn the_boards_are_valid_and_tell_the_problems_apart() {
        let answer = |text: &str| {
            let puzzle = text.parse().unwrap();
            assert!(validate::puzzle(Problem::Fewest, &puzzle).is_ok());
            Checker::new(Problem::Fewest, &puzzle).expected()
        };
        assert_eq!(BOARDS.map(answer).concat(), "2\n3\n3\n6\n-1\n14\n14\n");
    }
}
