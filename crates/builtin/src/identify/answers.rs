//! Small inputs, and what a program's answers to them say of its problem.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::rc::Rc;

use tiltile_judge::DetectedBy;
use tiltile_judge::run::TestResult;
use tiltile_puzzles::domino::Tile;
use tiltile_puzzles::domino::generate::Shape;
use tiltile_puzzles::marble::Route;
use tiltile_puzzles::marble::generate::{self, Size};
use tiltile_puzzles::problem::check::{Checker, Claim, Rejection, answer_under};
use tiltile_puzzles::problem::{Problem, PuzzleKind};
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::random::Random;
use tiltile_puzzles::text::Spelling;

use crate::case::{AnswerFacts, measure, puzzle_of};
use crate::problem::BOARDS;

/// This many probe boards can be won, in one to four tilts, and as many cannot.
const WINNABLE_PROBES: usize = 24;
/// By chance, fewer than one program in a thousand gets this many counts right, or tells whether
/// the board can be won this often.
const MIN_RIGHT_COUNTS: usize = 14;
const MIN_RIGHT_OUTCOMES: usize = 36;
const PROBE_FLOORS: usize = 8;
/// The paths through a maze that start with fewer tiles are easily guessed.
const MIN_WALK: usize = 3;

/// Returns boards of one size, so that no answer that follows from the size alone can fit them.
/// Those that can be won come first, since a slow program may not finish the others.
pub fn probe_boards() -> Vec<Puzzle> {
    let (size, random) = (Size::new(6, 6).unwrap_or(Size::LARGEST), &mut Random::new(0));
    let board = |number: usize| match number < WINNABLE_PROBES {
        true => loop {
            // On a board strewn at random the marbles seldom meet, so few mistakes change its count.
            let puzzle = Puzzle::Board(generate::random(size, random));
            if measure(Problem::FewestInTen, &puzzle).steps == Some(1 + number % 4) {
                break puzzle;
            }
        },
        false => Puzzle::Board(generate::unsolvable(size, random)),
    };
    (0..2 * WINNABLE_PROBES).map(board).collect()
}

/// Returns mazes of one size, through which no path can be guessed.
pub fn probe_floors() -> Vec<Puzzle> {
    let random = &mut Random::new(0);
    (0..PROBE_FLOORS).map(|_| Puzzle::Floor(Shape::Maze.floor(5, random))).collect()
}

/// Whether there are two different outputs.
pub fn are_varied(results: &[Rc<TestResult>]) -> bool {
    HashSet::<_>::from_iter(results.iter().filter_map(|result| result.answer())).len() > 1
}

/// Whether the runs on [`probe_boards`] are right too often for chance, in their counts or in
/// whether they claim a win.
pub fn solves_boards(results: &[Rc<TestResult>]) -> bool {
    let (mut right_counts, mut right_outcomes) = (0, 0);
    for result in results {
        let Some(output) = result.answer() else { continue };
        let answer = String::from_utf8_lossy(answer_under(Problem::RouteInTen, output));
        let word = answer.split_whitespace().next().unwrap_or_default().to_lowercase();
        let count = word.parse::<usize>().ok();
        let claims_win = word == "true" || count.is_some_and(|count| (1..=11).contains(&count));
        let AnswerFacts { steps: tilts, is_winnable } =
            measure(Problem::FewestInTen, &puzzle_of(&result.case));
        right_counts += usize::from(is_winnable && count == tilts);
        right_outcomes += usize::from(claims_win == is_winnable);
    }
    right_counts >= MIN_RIGHT_COUNTS || right_outcomes >= MIN_RIGHT_OUTCOMES
}

/// Whether most of the runs on [`probe_floors`] show a search of the floor.
pub fn solves_floors(results: &[Rc<TestResult>]) -> bool {
    let searched = Vec::from_iter(results.iter().filter(|it| shows_a_search(it)).cloned());
    searched.len() * 2 > PROBE_FLOORS && are_varied(&searched)
}

/// Whether the answer has the right count, or lists tiles from the first: to the last, or along
/// the floor's links. A path may be printed either way round.
fn shows_a_search(result: &TestResult) -> bool {
    let (Puzzle::Floor(floor), Some(output)) = (&puzzle_of(&result.case), result.answer()) else {
        return false;
    };
    let Ok(Claim { count, mut path, .. }) =
        Claim::read(Problem::Totem, answer_under(Problem::Totem, output))
    else {
        return false;
    };
    if path.last() == Some(&Tile::FIRST) {
        path.reverse();
    }
    let spans_floor = path.first() == Some(&Tile::FIRST) && path.last() == Some(&floor.last_tile());
    let is_walk = path.len() >= MIN_WALK && floor.replay(path.iter().copied()).is_ok();
    spans_floor
        || is_walk
        || usize::try_from(count).ok() == measure(Problem::Totem, &puzzle_of(&result.case)).steps
}

/// Returns which of the four problems a marble program is for, from its runs on the
/// easy boards.
pub fn marble_problem(results: &[Rc<TestResult>]) -> (Problem, DetectedBy) {
    match clear_fit(results, false).or_else(|| clear_fit(results, true)) {
        Some(problem) => (problem, DetectedBy::Answers),
        None => (likeliest_marble_problem(results), DetectedBy::Guess),
    }
}

/// The answers that are right for a marble problem.
fn right_answers(
    results: &[Rc<TestResult>],
    problem: Problem,
    forgives_extra: bool,
) -> Vec<String> {
    let if_right = |result: &Rc<TestResult>| {
        let puzzle = puzzle_of(&result.case);
        let checker = Checker::new(problem, &puzzle);
        let fits = match checker.check(result.answer()?) {
            // A route after the answer is no debug output, but another problem's answer.
            Err(Rejection::ExtraOutput { found }) => {
                forgives_extra && Route::read(&found, Spelling::Exact).is_err()
            }
            verdict => verdict.is_ok(),
        };
        fits.then(|| checker.expected())
    };
    results.iter().filter_map(if_right).collect()
}

/// Returns the one marble problem for which most answers are right, if they are not all the same
/// answer.
fn clear_fit(results: &[Rc<TestResult>], forgives_extra: bool) -> Option<Problem> {
    let score = |problem| {
        let answers = right_answers(results, problem, forgives_extra);
        let is_varied = answers.iter().any(|answer| *answer != answers[0]);
        (if is_varied { answers.len() } else { 0 }, problem)
    };
    let mut scores: Vec<_> = PuzzleKind::Marble.problems().map(score).collect();
    scores.sort_unstable();
    let [.., (second, _), (best, problem)] = scores[..] else { return None };
    (best > second && best * 2 > BOARDS.len()).then_some(problem)
}

/// Returns the marble problem that the answers fit best. A tie goes to 13460, which most people
/// solve.
fn likeliest_marble_problem(results: &[Rc<TestResult>]) -> Problem {
    let rank = |&problem: &Problem| {
        (Reverse(right_answers(results, problem, true).len()), problem != Problem::FewestInTen)
    };
    PuzzleKind::Marble.problems().min_by_key(rank).unwrap_or(Problem::FewestInTen)
}

#[cfg(test)]
mod tests {
    use tiltile_exec::{Ending, RunOutput, Start, Usage};
    use tiltile_puzzles::problem::mistakes::Mistake;
    use tiltile_puzzles::problem::validate;

    use super::*;

    #[test]
    fn the_boards_are_valid_and_tell_the_problems_apart() {
        let answer = |text: &str| {
            let puzzle = text.parse().unwrap();
            assert!(validate::puzzle(Problem::Fewest, &puzzle).is_ok());
            Checker::new(Problem::Fewest, &puzzle).expected()
        };
        assert_eq!(BOARDS.map(answer).concat(), "2\n3\n3\n6\n-1\n14\n14\n");
    }

    #[test]
    fn most_mistakes_leave_answers_that_show_the_puzzle() {
        for problem in [Problem::FewestInTen, Problem::RouteInTen, Problem::Totem] {
            let is_recognised = |mistake: &Mistake| {
                let variant = mistake.variants(problem)[0];
                let result = |puzzle: Puzzle| {
                    let usage =
                        Usage { ending: Ending::Exited(0), time: Default::default(), memory: 0 };
                    let ran = RunOutput {
                        files: Vec::new(),
                        usage,
                        output: variant.output(&puzzle).into(),
                        errors: String::new(),
                    };
                    let case = crate::case::case_of(problem, &puzzle);
                    let rejection = crate::problem::rejection(problem, &case, &ran.output);
                    Rc::new(TestResult::new(case, ran, rejection, Start::Fresh))
                };
                match problem.kind() {
                    PuzzleKind::Marble => {
                        solves_boards(&Vec::from_iter(probe_boards().into_iter().map(result)))
                    }
                    PuzzleKind::Domino => {
                        solves_floors(&Vec::from_iter(probe_floors().into_iter().map(result)))
                    }
                }
            };
            let mistakes = Mistake::of(problem).filter(|it| it.verdict().is_none());
            let (known, unknown): (Vec<_>, Vec<_>) = mistakes.partition(is_recognised);
            println!("{problem}: {} recognised, and not {unknown:?}", known.len());
            assert!(known.len() >= 2 * unknown.len() && unknown.contains(&Mistake::IgnoresInput));
        }
    }

    #[test]
    fn every_answer_to_the_probe_boards_is_as_common_as_the_odds_assume() {
        let tilts = probe_boards().into_iter().map(|it| measure(Problem::Fewest, &it).steps);
        let expected = [[1, 2, 3, 4].map(Some); 6].into_iter().chain([[None; 4]; 6]).flatten();
        assert_eq!(Vec::from_iter(tilts), Vec::from_iter(expected));
    }
}
