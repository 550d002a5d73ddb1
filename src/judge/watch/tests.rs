//! The inference on the record of a made-up program, whose tilts the tests can spoil.

use std::collections::{HashSet, VecDeque};
use std::fmt::Write;

use super::game::{Game, Places, cells};
use super::{CALIBRATION, Recording, WrongStep, infer};
use crate::marble::{Board, Direction};
use crate::problem::Problem;
use crate::random::Random;

/// Only R, then D, wins in two.
const BOARD: &str = "######\n#.RB.#\n#....#\n#..O##\n######";
const ROLLING_LINE: usize = 4;

/// What the program makes of a tilt that rightly gives these places. `None` skips it.
type Fault = fn(Direction, Places) -> Option<Places>;

/// A breadth-first search that keeps x before y, and has rolled only red at one of its lines.
fn record(board: &Board, fault: Fault) -> String {
    let named = |name: &str, [y, x, blue_y, blue_x]: Places| {
        format!("{name}x={x} {name}y={y} {name}bx={blue_x} {name}by={blue_y}")
    };
    let game = Game::new(board);
    let (mut queue, mut seen) = (VecDeque::from([game.start]), HashSet::from([game.start]));
    let mut text = "@tiltile\n0 1 >\n".to_owned();
    while let Some(from) = queue.pop_front() {
        writeln!(text, "0 2 . {} {}", named("", from), named("n", from)).unwrap();
        for (direction, right) in Direction::ALL.into_iter().zip(game.children(from)) {
            let Some(to) = fault(direction, right) else { continue };
            let half_way = [right[0], right[1], from[2], from[3]];
            writeln!(text, "0 3 . way={} {}", direction as usize, named("n", half_way)).unwrap();
            writeln!(text, "0 {ROLLING_LINE} . {}", named("n", to)).unwrap();
            if game.is_in_play(right) && game.is_in_play(to) && seen.insert(to) {
                writeln!(text, "0 5 .\n0 5 + {}", named("+", to)).unwrap();
                queue.push_back(to);
            }
        }
    }
    text + "end\n"
}

fn step_in(write: impl Fn(&Board) -> String, output: &str) -> Option<WrongStep> {
    let boards: Vec<Board> = [BOARD].iter().chain(&CALIBRATION).flat_map(|it| it.parse()).collect();
    let recordings = boards.iter().enumerate().map(|(index, board)| Recording {
        board,
        wrong_output: (index == 0).then_some(output.as_bytes()),
        text: write(board),
    });
    infer(&Vec::from_iter(recordings), Problem::FewestInTen).step
}

fn overlap(direction: Direction, [row, column, blue_row, blue_column]: Places) -> Option<Places> {
    let collides = direction == Direction::Left && (row, column + 1) == (blue_row, blue_column);
    Some([row, column, blue_row, if collides { column } else { blue_column }])
}

fn never_right(direction: Direction, places: Places) -> Option<Places> {
    (direction != Direction::Right).then_some(places)
}

#[test]
fn a_right_search_has_no_wrong_step_whatever_it_prints() {
    assert_eq!(step_in(|board| record(board, |_, places| Some(places)), "-1"), None);
}

#[test]
fn a_misplaced_marble_is_found_with_its_tilt_and_line() {
    let step = step_in(|board| record(board, overlap), "3").unwrap();
    assert_eq!((step.from, step.direction), (cells([1, 2, 1, 3]), Direction::Left));
    assert_eq!((step.expected, step.actual), (cells([1, 1, 1, 2]), Some(cells([1, 1, 1, 1]))));
    assert_eq!((step.line, step.is_counterexample), (Some(ROLLING_LINE), true));
}

#[test]
fn a_position_is_dropped_only_by_a_whole_search_that_claims_no_early_win() {
    let step = step_in(|board| record(board, never_right), "debug\n-1\n").unwrap();
    assert_eq!((step.route.len(), step.direction, step.actual), (0, Direction::Right, None));
    assert_eq!(step_in(|board| record(board, never_right), "1"), None);
    assert_eq!(step_in(|board| record(board, never_right).replace("end", "cut"), "-1"), None);
}

#[test]
fn a_damaged_record_causes_no_panic() {
    let scraps = ["=", "-128", "127", "=-1 ", "\n", "\n9 0 > ", "\n1 2 > ", "+", "한", " "];
    for seed in 0..40 {
        let damaged = |board: &Board| {
            let (mut text, mut random) = (record(board, overlap), Random::new(seed));
            let mut places: Vec<_> = (0..8).map(|_| random.below(text.len())).collect();
            places.sort_unstable();
            for &at in places.iter().rev() {
                text.insert_str(at, scraps[random.below(scraps.len())]);
            }
            text
        };
        step_in(damaged, "-1");
    }
}

#[test]
fn the_picture_has_a_board_before_the_tilt_and_one_for_each_result() {
    for (fault, boards) in [(overlap as Fault, 3), (never_right, 2)] {
        let svg = crate::draw::step::svg(&step_in(|board| record(board, fault), "-1").unwrap());
        roxmltree::Document::parse(&svg).unwrap();
        assert_eq!(svg.matches("marble red").count(), boards);
    }
}
