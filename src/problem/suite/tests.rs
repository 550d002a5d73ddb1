use std::collections::HashSet;

use super::*;
use crate::domino::mistakes::Model;
use crate::marble::{Board, Color, Direction, Route, Status, Stop};
use crate::problem::check::Checker;
use crate::problem::validate;
use crate::search::Search;

const DEEPEST_TILTS: usize = 105;

#[test]
fn the_first_fifty_cases_defeat_every_model_in_every_order() {
    let mut survivors = Vec::new();
    for problem in Problem::ALL {
        let puzzles: Vec<_> = cases(problem).iter().take(50).map(Case::puzzle).collect();
        let checkers: Vec<_> = puzzles.iter().map(|puzzle| Checker::new(problem, puzzle)).collect();
        for form in Mistake::of(problem).flat_map(|mistake| mistake.forms(problem)) {
            let mut variants = form.in_every_order();
            assert_eq!(variants.len(), if problem == Problem::Totem { 720 } else { 24 });
            for (puzzle, checker) in puzzles.iter().zip(&checkers) {
                variants.retain(|variant| !variant.fails(puzzle, checker));
            }
            survivors.extend(variants.pop());
        }
    }
    assert_eq!(survivors, []);
}

#[test]
fn suites_are_valid_ordered_and_named_apart() {
    for problem in Problem::ALL {
        let (mut names, mut scale) = (HashSet::new(), 0);
        for case in cases(problem) {
            let puzzle = case.puzzle();
            assert_eq!(validate::puzzle(problem, &puzzle), Ok(()), "{}", case.name);
            let actual = Case::fixed("", puzzle).scale;
            assert!(std::mem::replace(&mut scale, actual) <= actual, "{}", case.name);
            assert!(names.insert(case.name));
        }
    }
}

fn boards() -> impl Iterator<Item = (String, Board)> {
    cases(Problem::Fewest).into_iter().map(|case| match case.puzzle() {
        Puzzle::Board(board) => (case.name, board),
        Puzzle::Floor(_) => unreachable!(),
    })
}

fn fewest(board: &Board) -> Option<usize> {
    board.solve(&Search::new()).unwrap().route().map(|route| route.len())
}

/// The positions that at most `tilts` tilts reach.
fn positions(board: &Board, tilts: usize) -> usize {
    let (mut seen, mut level) =
        (HashSet::from([board.start().clone()]), vec![board.start().clone()]);
    for _ in 0..tilts {
        let next =
            level.iter().flat_map(|position| Direction::ALL.map(|way| board.tilt(position, way)));
        let open = next.filter(|tilt| tilt.status() == Status::Open).map(|tilt| tilt.after);
        level = open.filter(|position| seen.insert(position.clone())).collect();
    }
    seen.len()
}

#[test]
fn boards_are_what_their_names_say() {
    let mut sizes = 0;
    for (name, board) in boards() {
        let size = format!("{}x{}", board.rows(), board.columns());
        let number = |word: &str| word.parse::<usize>().unwrap();
        let holds = match name.split('-').collect::<Vec<_>>()[..] {
            ["needs", tilts, ..] => fewest(&board) == Some(number(tilts)),
            ["unsolvable", ..] => fewest(&board).is_none(),
            ["deepest"] => fewest(&board) == Some(DEEPEST_TILTS),
            ["size", named] => {
                sizes += 1;
                let has_room = board.rows().min(board.columns()) > 3 && board.squares().len() > 32;
                named == size && (!has_room || fewest(&board) == Some(10))
            }
            ["positions", count, "then", "win"] => {
                fewest(&board) == Some(10) && positions(&board, 10) >= number(count)
            }
            ["positions", count, "within", "limit"] => {
                fewest(&board).is_none_or(|tilts| tilts > 10)
                    && positions(&board, 10) == number(count)
            }
            ["positions", count, "no", "win"] => {
                fewest(&board).is_none() && positions(&board, 1000) == number(count)
            }
            [.., "left" | "right" | "up" | "down"] => shows_its_rule(&name, &board),
            _ => {
                let problem = Problem::Fewest;
                let mistake = Mistake::of(problem).find(|mistake| name.starts_with(mistake.name()));
                let puzzle = Puzzle::Board(board.clone());
                let checker = Checker::new(problem, &puzzle);
                let variants = mistake.unwrap().variants(problem);
                let mut fail = variants.iter().map(|variant| variant.fails(&puzzle, &checker));
                if name.ends_with("any-order") {
                    fail.all(|fails| fails)
                } else {
                    fail.any(|fails| fails)
                }
            }
        };
        assert!(holds, "{name}\n{board}");
    }
    // 3 x 3, 3 x 4 and 4 x 3 have no room for the pieces.
    assert_eq!(sizes, 8 * 8 - 3);
}

fn shows_its_rule(name: &str, board: &Board) -> bool {
    let (rule, way) = name.rsplit_once('-').unwrap();
    let tilt = board.tilt(board.start(), way[..1].parse::<Route>().unwrap()[0]);
    let [red, blue] = [Color::Red, Color::Blue].map(|color| {
        let roll = tilt.rolls.iter().find(|roll| roll.color == color).unwrap();
        (roll.stop, roll.from.row.abs_diff(roll.to.row) + roll.from.column.abs_diff(roll.to.column))
    });
    match rule {
        "red-rolls-to-hole" => red == (Stop::Hole, 7),
        "red-rolls-to-wall" => red == (Stop::Wall, 7),
        "blue-stops-red" => red.0 == Stop::Marble(Color::Blue),
        "red-stops-blue" => blue.0 == Stop::Marble(Color::Red),
        "blue-follows-red" => (red, blue) == ((Stop::Hole, 6), (Stop::Hole, 7)),
        "red-follows-blue" => (red, blue) == ((Stop::Hole, 7), (Stop::Hole, 6)),
        "hole-between" => (red.0, blue.0) == (Stop::Hole, Stop::Wall),
        _ => false,
    }
}

#[test]
fn floors_are_what_their_names_say() {
    for case in cases(Problem::Totem) {
        let Puzzle::Floor(floor) = case.puzzle() else { unreachable!() };
        let path = floor.solve(&Search::new()).unwrap().route().unwrap();
        let reaches_last = path.goal() == floor.last_tile();
        let holds = match case.name.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
            "one-tile" | "shut-in-" => path.tile_count() == 1,
            "winding-" | "round-the-corner-" => path.tile_count() == floor.dominoes().len(),
            "only-down-" => path.to_string() == "1 3",
            "first-row-only-" => path.goal().index() + 1 == floor.size(),
            "fallback-" | "last-tile-shut-out-" => !reaches_last,
            "maze-" | "many-paths-" | "all-equal-" | "wide-frontier-" => reaches_last,
            "random-" => floor.size() < 100 || path.tile_count() >= floor.size(),
            name => Mistake::of(Problem::Totem).any(|mistake| mistake.name() == name),
        };
        assert!(holds, "{}", case.name);
        if case.name == "wide-frontier-500" {
            assert!(Model::RIGHT.level_widths(&floor).contains(&16_384));
        }
    }
}

#[test]
fn random_cases_are_valid_varied_and_mostly_hard() {
    for problem in Problem::ALL {
        let puzzles: HashSet<_> =
            (0..200).map(|index| random(problem, 3, index).puzzle()).collect();
        assert!(puzzles.len() > 190 && puzzles.contains(&random(problem, 3, 0).puzzle()));
        assert!(puzzles.iter().all(|puzzle| validate::puzzle(problem, puzzle).is_ok()));
        let is_hard = |puzzle: &&Puzzle| match puzzle {
            Puzzle::Board(board) => fewest(board).is_none_or(|tilts| tilts >= 10),
            Puzzle::Floor(floor) => {
                floor.solve(&Search::new()).unwrap().route().unwrap().tile_count() >= floor.size()
            }
        };
        assert!(puzzles.iter().filter(is_hard).count() > 100, "{problem}");
    }
}
