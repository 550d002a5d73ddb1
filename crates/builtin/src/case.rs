//! Converts between a puzzle and the judge's test case, which is text.

use tiltile_judge::problem::TestCase;
use tiltile_judge::run::TestResult;
use tiltile_puzzles::problem::check::{Checker, check};
use tiltile_puzzles::problem::{Problem, validate};
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::search::Search;

/// Solves a puzzle, which must be a valid input.
pub fn case_of(problem: Problem, puzzle: &Puzzle) -> TestCase {
    let expected = Checker::new(problem, puzzle).expected().into();
    TestCase { input: puzzle.to_string().into(), expected, size: size(puzzle), rules: 0 }
}

/// Reads the puzzle of a case that [`case_of`] has made.
pub fn puzzle_of(case: &TestCase) -> Puzzle {
    let read = |problem| validate::text(problem, case.input.as_bytes());
    read(Problem::Fewest).or_else(|_| read(Problem::Totem)).expect("a case is a valid input")
}

/// Returns a board's cells, or a floor's N.
pub fn size(puzzle: &Puzzle) -> usize {
    match puzzle {
        Puzzle::Board(board) => board.squares().len(),
        Puzzle::Floor(floor) => floor.size(),
    }
}

/// Whether the run would be right for `problem`, which must be about the same puzzle.
pub fn is_right_for(result: &TestResult, problem: Problem) -> bool {
    result.answer().is_some_and(|answer| check(problem, &puzzle_of(&result.case), answer).is_ok())
}

/// What the right answer to a puzzle is like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct AnswerFacts {
    /// The fewest tilts with no limit, or the tiles of the right path.
    pub steps: Option<usize>,
    /// Whether a route wins within the limit, or the last tile can be reached.
    pub is_winnable: bool,
}

/// Solves the puzzle, and describes its answer.
pub fn measure(problem: Problem, puzzle: &Puzzle) -> AnswerFacts {
    let search = Search::new().max_memory(u64::MAX);
    match puzzle {
        Puzzle::Board(board) => {
            let tilts = board.solve(&search).ok().and_then(|it| it.route()).map(|it| it.len());
            let is_winnable =
                tilts.is_some_and(|tilts| tilts <= problem.max_moves().unwrap_or(tilts));
            AnswerFacts { steps: tilts, is_winnable }
        }
        Puzzle::Floor(floor) => {
            let path = floor.solve(&search).ok().and_then(|it| it.route());
            let reaches_last = path.as_ref().is_some_and(|path| path.goal() == floor.last_tile());
            AnswerFacts { steps: path.map(|path| path.tile_count()), is_winnable: reaches_last }
        }
    }
}
