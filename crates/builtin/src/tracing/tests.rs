//! The inference on the record of a made-up program, whose tilts the tests can spoil.

use std::collections::VecDeque;
use std::fmt::Write;

use tiltile_i18n::Language;
use tiltile_judge::paragraph::Picture;
use tiltile_puzzles::marble::mistakes::{Grid, Model, Rule};
use tiltile_puzzles::marble::{Board, Direction};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::problem::mistakes::Mistake;
use tiltile_puzzles::random::Random;

use super::game::{Game, Places, cells};
use super::{CALIBRATION, Recording, TraceFindings, WrongStep, infer};

/// Only R, then D, wins in two.
const BOARD: &str = "######\n#.RB.#\n#....#\n#..O##\n######";
const ROLLING_LINE: usize = 4;

/// What the program makes of a tilt that rightly gives these places. `None` skips it.
type Fault = fn(Direction, Places) -> Option<Places>;

/// A breadth-first search that keeps x before y, and has rolled only red at one of its lines.
fn record(board: &Board, fault: Fault) -> String {
    let game = Game::new(board);
    let tilt = |from, way: Direction| {
        let right = game.children(from)[way as usize];
        fault(way, right).filter(|_| game.is_in_play(right))
    };
    search(board, tilt, |to, seen| !seen.contains(&to))
}

fn search(
    board: &Board,
    tilt: impl Fn(Places, Direction) -> Option<Places>,
    is_new: impl Fn(Places, &[Places]) -> bool,
) -> String {
    let named = |name: &str, [y, x, blue_y, blue_x]: Places| {
        format!("{name}x={x} {name}y={y} {name}bx={blue_x} {name}by={blue_y}")
    };
    let game = Game::new(board);
    let (mut queue, mut seen) = (VecDeque::from([game.start]), vec![game.start]);
    let mut text = "@tiltile\n0 1 >\n".to_owned();
    while let Some(from) = queue.pop_front() {
        writeln!(text, "0 2 . {} {}", named("", from), named("n", from)).unwrap();
        for direction in Direction::ALL {
            let Some(to) = tilt(from, direction) else { continue };
            let half_way = [to[0], to[1], from[2], from[3]];
            writeln!(text, "0 3 . way={} {}", direction as usize, named("n", half_way)).unwrap();
            writeln!(text, "0 {ROLLING_LINE} . {}", named("n", to)).unwrap();
            if game.is_in_play(to) && is_new(to, &seen) {
                seen.push(to);
                writeln!(text, "0 5 .\n0 5 + {}", named("+", to)).unwrap();
                queue.push_back(to);
            }
        }
    }
    text + "end\n"
}

fn step_in(write: impl Fn(&Board) -> String, output: &str) -> Option<WrongStep> {
    seen_in(write, output).step
}

pub(super) fn seen_in(write: impl Fn(&Board) -> String, output: &str) -> TraceFindings {
    let boards: Vec<Board> = [BOARD].iter().chain(&CALIBRATION).flat_map(|it| it.parse()).collect();
    let recordings = boards.iter().enumerate().map(|(index, board)| Recording {
        board,
        wrong_output: (index == 0).then_some(output.as_bytes()),
        text: write(board),
    });
    infer(&Vec::from_iter(recordings), Problem::FewestInTen)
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

fn causes_of(rule: Rule, is_new: fn(Places, &[Places]) -> bool) -> Vec<Mistake> {
    let write = |board: &Board| {
        let grid = Grid::new(board);
        let tilt = |from, way| {
            let [red, blue] = rule.roll(&grid, cells(from), way).1;
            Some([red.row, red.column, blue.row, blue.column].map(|it| it as i8))
        };
        search(board, tilt, is_new)
    };
    seen_in(write, "-1").causes.into_iter().map(|(mistake, _)| mistake).collect()
}

#[test]
fn each_faulty_tilt_is_named_as_itself_and_a_right_one_as_nothing() {
    use Mistake::*;
    let is_new = |to, seen: &[Places]| !seen.contains(&to);
    assert_eq!(causes_of(Rule::RIGHT, is_new), []);
    for mistake in
        [MarblesOverlap, WrongMarbleFirst, RedRollsFirst, StartLettersBlock, TiltEndsEarly]
    {
        for model in mistake.on_boards(Model::right(None)) {
            assert_eq!(causes_of(model.rule, is_new), [mistake.family()], "{:?}", model.rule);
        }
    }
}

#[test]
fn a_visited_set_with_the_wrong_key_is_named() {
    fn is_fresh(marble: usize, to: Places, seen: &[Places]) -> bool {
        seen.iter().all(|&it| cells(it)[marble] != cells(to)[marble])
    }
    let named = [
        causes_of(Rule::RIGHT, |to, seen| is_fresh(0, to, seen)),
        causes_of(Rule::RIGHT, |to, seen| is_fresh(0, to, seen) || is_fresh(1, to, seen)),
        causes_of(Rule::RIGHT, |to, seen| is_fresh(0, to, seen) && is_fresh(1, to, seen)),
    ];
    assert_eq!(
        named,
        [[Mistake::SeenRedOnly], [Mistake::SeenSeparately], [Mistake::SeenSeparately]]
    );
    // Positions are lost in other ways too.
    for marbles in [0..1, 1..2, 0..2] {
        let write = |board: &Board| {
            let game = Game::new(board);
            let moves = |from, to| marbles.clone().all(|it| cells(from)[it] != cells(to)[it]);
            let tilt = |from, way: Direction| {
                Some(game.children(from)[way as usize]).filter(|&to| moves(from, to))
            };
            search(board, tilt, |to, seen| !seen.contains(&to))
        };
        assert_eq!(seen_in(write, "-1").causes, []);
    }
    assert_eq!(seen_in(|board| record(board, never_right), "-1").causes, []);
    assert_eq!(causes_of(Rule::RIGHT, |to, seen| is_fresh(1, to, seen)), []);
}

#[test]
fn only_a_search_with_no_memory_repeats_itself() {
    let repetitions = |is_new: fn(Places, &[Places]) -> bool| {
        let write = |board: &Board| {
            let game = Game::new(board);
            search(board, |from, way| Some(game.children(from)[way as usize]), is_new)
        };
        seen_in(write, "-1").repetitions
    };
    assert_eq!(repetitions(|to, seen| !seen.contains(&to)), None);
    assert!(repetitions(|_, seen| seen.len() < 100) > Some(100));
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
        let step = step_in(|board| record(board, fault), "-1").unwrap();
        let svg = step.svg(Language::English).unwrap();
        roxmltree::Document::parse(&svg).unwrap();
        assert_eq!(svg.matches("marble red").count(), boards);
    }
}
