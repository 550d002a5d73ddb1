//! The mutation operators that are made for the two puzzles.

mod answers;
mod goal;
mod marbles;
mod squares;
#[cfg(test)]
mod tests;
mod visited;

use tiltile_i18n::say;
use tiltile_lang::mutation::ChangeReason::Particular;
use tiltile_lang::mutation::{Code, Guidance, MutationGenerator, Operator};
use tiltile_lang::source::Node;
use tiltile_puzzles::problem::{Problem, PuzzleKind};

use crate::syntax::{BoardNode, Topic, about_ten};

/// The most rows or columns of a board.
const BOARD_BOUNDS: [i64; 1] = [10];
/// The most rows of a floor, halves in a row, tiles, and halves.
const FLOOR_BOUNDS: [i64; 4] = [500, 1000, 250_000, 500_000];

/// Returns what aims the mutations at `problem`. The operators for the `suspected` parts of a
/// program are cheap.
pub fn guidance<'a>(problem: Problem, code: Code<'a>, suspected: &[Topic]) -> Guidance<'a> {
    let remedy = |topic, name, generate: fn(&mut MutationGenerator<'a>)| {
        Operator::new(name, generate).remedy_if(suspected.contains(&topic))
    };
    let visited = |name, generate| remedy(Topic::Visited, name, generate);
    let mut operators = vec![
        visited("visited-mark", visited::mark_visits)
            .because(Particular(|it| say!(it, reasons::visited_mark))),
    ];
    if problem.kind() == PuzzleKind::Marble {
        operators.extend([
            Operator::new("limit-number", answers::change_limits).repeated(),
            Operator::new("square-letter", squares::change_letters).repeated(),
            Operator::new("wall-test", squares::test_for_walls).repeated(),
            Operator::new("both-marbles", marbles::test_both_marbles)
                .because(Particular(|it| say!(it, reasons::both_marbles))),
            visited("visited-dimensions", visited::widen_visited)
                .because(Particular(|it| say!(it, reasons::visited_key))),
            visited("visited-key", visited::widen_keys)
                .because(Particular(|it| say!(it, reasons::visited_key))),
            visited("visited-in-queue", visited::add_visited)
                .because(Particular(|it| say!(it, reasons::visited_mark))),
            remedy(Topic::Failure, "failure-output", answers::report_failure)
                .because(Particular(|it| say!(it, reasons::failure_output))),
            remedy(Topic::Hole, "hole-letter", squares::spell_the_hole)
                .because(Particular(|it| say!(it, reasons::hole_letter))),
            remedy(Topic::Floor, "start-letters", squares::clear_start_letters)
                .because(Particular(|it| say!(it, reasons::start_letters))),
        ]);
    } else {
        let highest = Operator::new("fallback-goal", goal::keep_the_highest);
        operators.push(
            highest.remedy_if(true).because(Particular(|it| say!(it, reasons::fallback_goal))),
        );
    }
    if problem.max_moves().is_some() {
        operators.push(
            remedy(Topic::Limit, "move-limit", answers::guard_the_limit)
                .because(Particular(|it| say!(it, reasons::move_limit))),
        );
    }
    let is_key = |test: &Node| {
        test.mentions_square("O")
            || test.named_children().any(|side| about_ten(code, side).is_some())
    };
    Guidance {
        numbers: match problem.kind() {
            PuzzleKind::Marble => BOARD_BOUNDS.into(),
            PuzzleKind::Domino => FLOOR_BOUNDS.into(),
        },
        operators,
        key_tests: code.comparisons().filter(is_key).collect(),
        failure_value: if problem == Problem::WinsInTen { 0 } else { -1 },
        ..Guidance::default()
    }
}
