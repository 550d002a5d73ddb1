//! The mutation operators that are made for the two puzzles.

mod answers;
mod marbles;
mod squares;
#[cfg(test)]
mod tests;
mod visited;

use tiltile_lang::mutation::{Code, Guidance, MutationGenerator, Operator};
use tiltile_lang::source::Node;
use tiltile_puzzles::problem::{Problem, PuzzleKind};

use crate::syntax::{BoardNode, Topic, about_ten};

/// A row of ten squares, and the zero that ends it.
const BOARD_ROOMS: [i64; 1] = [11];
/// For a floor's rows, its halves in a row, its tiles, and its halves.
const FLOOR_ROOMS: [i64; 4] = [505, 1005, 250_005, 500_005];

/// Returns what aims the mutations at `problem`. The operators for the `suspected` parts of a
/// program are cheap.
pub fn guidance<'a>(problem: Problem, code: Code<'a>, suspected: &[Topic]) -> Guidance<'a> {
    let remedy = |topic, name, generate: fn(&mut MutationGenerator<'a>)| Operator {
        is_remedy: suspected.contains(&topic),
        ..Operator::new(name, generate)
    };
    let mut operators = vec![remedy(Topic::Visited, "visited-mark", visited::mark_visits)];
    match problem.kind() {
        PuzzleKind::Marble => operators.extend([
            Operator::new("limit-number", answers::change_limits).repeated(),
            Operator::new("square-letter", squares::change_letters).repeated(),
            Operator::new("wall-test", squares::test_for_walls).repeated(),
            Operator::new("both-marbles", marbles::test_both_marbles),
            remedy(Topic::Visited, "visited-dimensions", visited::widen_visited),
            remedy(Topic::Visited, "visited-key", visited::widen_keys),
            remedy(Topic::Visited, "visited-in-queue", visited::add_visited),
            remedy(Topic::Failure, "failure-output", answers::report_failure),
            remedy(Topic::Hole, "hole-letter", squares::spell_the_hole),
            remedy(Topic::Floor, "start-letters", squares::clear_start_letters),
            Operator::new("array-size", |generator| generator.enlarge_arrays(&BOARD_ROOMS)),
        ]),
        PuzzleKind::Domino => operators
            .push(Operator::new("array-size", |generator| generator.enlarge_arrays(&FLOOR_ROOMS))),
    }
    if problem.max_moves().is_some() {
        operators.push(remedy(Topic::Limit, "move-limit", answers::guard_the_limit));
    }
    let is_key = |test: &Node| {
        test.mentions_square("O")
            || test.named_children().any(|side| about_ten(code, side).is_some())
    };
    Guidance {
        suspects: Vec::new(),
        operators,
        key_tests: code.comparisons().filter(is_key).collect(),
        failure_value: if problem == Problem::WinsInTen { 0 } else { -1 },
    }
}
