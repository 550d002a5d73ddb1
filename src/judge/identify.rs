//! Works out which problem a program is meant to solve.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::Subject;
use super::executor::{Limits, Trouble};
use super::lab::Stage;
use super::runner::{Runner, Sweep};
use super::trial::Trial;
use crate::domino::Tile;
use crate::domino::generate::Shape;
use crate::marble::Route;
use crate::problem::check::{Checker, Claim, Rejection, answer_under};
use crate::problem::{Problem, PuzzleKind};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::text::Spelling;

/// Without their spaces. 13460 was once 째로탈출 2, and CodeTree calls it 2개의 사탕.
const TITLES: [(&str, Problem); 6] = [
    ("구슬탈출2", Problem::FewestInTen),
    ("째로탈출2", Problem::FewestInTen),
    ("2개의사탕", Problem::FewestInTen),
    ("구슬탈출3", Problem::RouteInTen),
    ("구슬탈출4", Problem::Fewest),
    ("과외맨", Problem::Totem),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    Asked,
    Path,
    Comment,
    Answers,
    /// Its answers fit no problem well, and this one least badly.
    Guess,
}

/// The problem that a program is judged for.
pub struct Reading {
    pub problem: Problem,
    pub clue: Clue,
    /// Inputs that it got wrong on the way there.
    pub failed: Vec<Puzzle>,
}

/// The file's own name counts most, then a comment in it, then the folders that hold it.
pub fn by_name(subject: &Subject) -> Option<(Problem, Clue)> {
    let mut names = subject.names.iter().map(|name| (name, Clue::Path));
    let comments = subject.submission.iter().map(|it| (&it.comments, Clue::Comment));
    let mut texts = names.next().into_iter().chain(comments).chain(names);
    texts.find_map(|(text, clue)| Some((named_in(text)?, clue)))
}

/// The one problem that `text` names by number, or else by a title that leaves no doubt.
pub fn named_in(text: &str) -> Option<Problem> {
    let mut named: BTreeSet<_> = numbers(text).filter_map(Problem::from_id).collect();
    if named.is_empty() {
        named = TITLES.iter().filter(|(title, _)| has_title(text, title)).map(|it| it.1).collect();
    }
    named.pop_first().filter(|_| named.is_empty())
}

/// People also note what the judge measured, and a Java program takes some 13,000 to 16,000 KB.
fn numbers(text: &str) -> impl Iterator<Item = u32> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let starts =
        text.match_indices(is_digit).filter(move |&(at, _)| !text[..at].ends_with(is_digit));
    starts.filter_map(move |(at, _)| {
        let rest = text[at..].trim_start_matches(is_digit);
        let letters = rest.strip_prefix(' ').unwrap_or(rest).chars();
        let unit: String = letters.take_while(char::is_ascii_alphabetic).take(3).collect();
        let is_measured = ["kb", "ms"].contains(&unit.to_lowercase().as_str());
        text[at..text.len() - rest.len()].parse().ok().filter(|_| !is_measured)
    })
}

/// One space or mark may stand between the title's letters, and its number must end with it.
fn has_title(text: &str, title: &str) -> bool {
    let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '\n';
    let follow = |rest: &'_ str| {
        let after = title.chars().try_fold(rest, |rest, letter| {
            rest.strip_prefix(is_gap).unwrap_or(rest).strip_prefix(letter)
        });
        let is_numbered = title.ends_with(|letter: char| letter.is_ascii_digit());
        after.is_some_and(|after| !is_numbered || !after.starts_with(char::is_numeric))
    };
    text.char_indices().any(|(at, _)| follow(&text[at..]))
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

/// Puzzles that few mistakes get wrong, the easiest first.
pub fn easy_puzzles(kind: PuzzleKind) -> Vec<Puzzle> {
    let floor = |size| Puzzle::Floor(Shape::ManyPaths.floor(size, &mut Random::new(0)));
    match kind {
        PuzzleKind::Marble => BOARDS.map(|it| it.parse().expect("the tests read every one")).into(),
        PuzzleKind::Domino => [3, 4, 5, 6].map(floor).into(),
    }
}

/// There is no reading if the deadline comes first.
pub async fn by_answers(
    runner: &mut Runner<'_>,
    limits_for: &dyn Fn(Problem) -> Limits,
) -> Result<Option<Reading>, Trouble> {
    let boards = easy_puzzles(PuzzleKind::Marble);
    runner.set_problem(Problem::FewestInTen, limits_for(Problem::FewestInTen));
    let Some(on_boards) = try_out(runner, &boards).await? else { return Ok(None) };
    if let Some(problem) = clear_fit(&on_boards, false) {
        return Ok(Some(Reading::new(problem, Clue::Answers, &on_boards)));
    }

    let floors = easy_puzzles(PuzzleKind::Domino);
    runner.set_problem(Problem::Totem, limits_for(Problem::Totem));
    let Some(on_floors) = try_out(runner, &floors).await? else { return Ok(None) };
    if on_floors.iter().filter(|trial| is_a_path(trial)).count() * 2 >= floors.len() {
        return Ok(Some(Reading::new(Problem::Totem, Clue::Answers, &on_floors)));
    }
    // Only now is extra output forgiven, since a path can look like an answer with some.
    if let Some(problem) = clear_fit(&on_boards, true) {
        return Ok(Some(Reading::new(problem, Clue::Answers, &on_boards)));
    }

    let marble = likeliest_marble_problem(&on_boards);
    let is_for_floors = form(&on_floors, Problem::Totem).map(|count| count * boards.len())
        > form(&on_boards, marble).map(|count| count * floors.len());
    let (problem, trials) =
        if is_for_floors { (Problem::Totem, on_floors) } else { (marble, on_boards) };
    Ok(Some(Reading::new(problem, Clue::Guess, &trials)))
}

impl Reading {
    fn new(problem: Problem, clue: Clue, trials: &[Rc<Trial>]) -> Self {
        let failed = trials.iter().filter(|trial| !trial.is_right_for(problem));
        let failed: Vec<_> = failed.map(|trial| trial.puzzle.clone()).collect();
        Self { problem, clue, failed }
    }
}

/// A program for the other puzzle may well hang, so the first time-out ends the trial.
async fn try_out(
    runner: &mut Runner<'_>,
    puzzles: &[Puzzle],
) -> Result<Option<Vec<Rc<Trial>>>, Trouble> {
    let puzzle = |at: usize| Some(puzzles[at].clone());
    let plan = runner.plan(Stage::Identifying, puzzles.len(), &puzzle);
    let swept = runner.sweep(Sweep { is_hit: &|it| it.verdict.is_about_cost(), ..plan }).await?;
    Ok(swept.is_whole.then(|| runner.log.trials.clone()))
}

/// Whether it lists tiles from the first to the last, either way round.
fn is_a_path(trial: &Trial) -> bool {
    let (Puzzle::Floor(floor), Some(output)) = (&trial.puzzle, trial.answer()) else {
        return false;
    };
    let claim = Claim::read(Problem::Totem, answer_under(Problem::Totem, output));
    let path = claim.map(|claim| claim.path).unwrap_or_default();
    let ends = [path.first(), path.last()];
    ends.contains(&Some(&Tile::FIRST)) && ends.contains(&Some(&floor.last_tile()))
}

/// The answers that are right for a marble problem.
fn right_answers(trials: &[Rc<Trial>], problem: Problem, forgives_extra: bool) -> Vec<String> {
    let if_right = |trial: &Rc<Trial>| {
        let checker = Checker::new(problem, &trial.puzzle);
        let fits = match checker.check(trial.answer()?) {
            // A route after the answer is no debug output, but another problem's answer.
            Err(Rejection::ExtraOutput { found }) => {
                forgives_extra && Route::read(&found, Spelling::Exact).is_err()
            }
            verdict => verdict.is_ok(),
        };
        fits.then(|| checker.expected())
    };
    trials.iter().filter_map(if_right).collect()
}

/// The one marble problem for which most answers are right, if they are not all the same answer.
fn clear_fit(trials: &[Rc<Trial>], forgives_extra: bool) -> Option<Problem> {
    let score = |problem| {
        let answers = right_answers(trials, problem, forgives_extra);
        let is_varied = answers.iter().any(|answer| *answer != answers[0]);
        (if is_varied { answers.len() } else { 0 }, problem)
    };
    let mut scores: Vec<_> = PuzzleKind::Marble.problems().map(score).collect();
    scores.sort_unstable();
    let [.., (second, _), (best, problem)] = scores[..] else { return None };
    (best > second && best * 2 > BOARDS.len()).then_some(problem)
}

/// Among equals it is 13460, which most people solve.
fn likeliest_marble_problem(trials: &[Rc<Trial>]) -> Problem {
    let rank = |&problem: &Problem| {
        (Reverse(right_answers(trials, problem, true).len()), problem != Problem::FewestInTen)
    };
    PuzzleKind::Marble.problems().min_by_key(rank).unwrap_or(Problem::FewestInTen)
}

/// How many runs have the form of an answer to `problem`, and how many ended normally at all.
fn form(trials: &[Rc<Trial>], problem: Problem) -> [usize; 2] {
    let well_formed = trials.iter().filter(|trial| trial.has_form_for(problem));
    [well_formed.count(), trials.iter().filter_map(|trial| trial.answer()).count()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::validate;
    use crate::source::Source;
    use crate::toolchain::{Submission, Toolchain};

    fn id(path: &str, comment: &str) -> Option<u32> {
        let toolchain = Toolchain::of_source("a.c".as_ref());
        let source = Source::new(String::new(), format!("// {comment}").as_bytes());
        let submission = Some(Submission::new(source, toolchain?).into());
        let names = path.rsplit('/').map(str::to_owned).collect();
        Some(by_name(&Subject { submission, toolchain, names })?.0.id())
    }

    #[test]
    fn names_give_the_problem_only_when_they_leave_no_doubt() {
        assert_eq!(id("/Gold/13460. 구슬 탈출 2/구슬 탈출 2.java", ""), Some(13460));
        assert_eq!(id("/13460/BOJ_15653_v2.py", "like 13459"), Some(15653));
        assert_eq!(id("/구슬\u{2005}탈출\u{2005}3.cc", ""), Some(15644));
        assert_eq!(id("/13460/a.cpp", "acmicpc.net/problem/5213"), Some(5213));
        assert_eq!(id("/a.cpp", "13459, 13460"), None);
        assert_eq!(id("/15653/Main.java", "메모리 13460 KB"), Some(15653));
        assert_eq!(id("/152130/구슬탈출.cpp", "구슬 탈출 2024"), None);
        assert_eq!(id("/째로탈출2.cpp", ""), Some(13460));
        assert_eq!(id("/a.cpp", "코드트리 2개의 사탕"), Some(13460));
        assert_eq!(id("/구슬_탈출_4.py", ""), Some(15653));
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
