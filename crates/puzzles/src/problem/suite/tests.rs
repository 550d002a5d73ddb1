use std::collections::HashSet;

use super::*;
use crate::domino::mistakes::Model;
use crate::marble::mistakes::{
    self as marble, BlueDrop, Key, LimitTest, Marking, Rule, Turns, WinTest,
};
use crate::marble::{Board, Color, Direction, Route, Status, Stop};
use crate::problem::check::Checker;
use crate::problem::mistakes::Variant;
use crate::problem::validate;
use crate::search::Search;

const DEEPEST_TILTS: usize = 105;

/// The variants that answer all of `puzzles` rightly.
fn survivors(problem: Problem, mut variants: Vec<Variant>, puzzles: &[Puzzle]) -> Vec<Variant> {
    for puzzle in puzzles {
        if !variants.is_empty() {
            let checker = Checker::new(problem, puzzle);
            variants.retain(|variant| !variant.fails(puzzle, &checker));
        }
    }
    variants
}

#[test]
fn the_thirty_most_telling_cases_defeat_every_model_in_every_order() {
    for problem in Problem::ALL {
        let puzzles: Vec<_> = most_telling_first(problem)[..30].iter().map(Case::puzzle).collect();
        let orders = match problem.kind() {
            PuzzleKind::Marble => 24,
            PuzzleKind::Domino => 720,
        };
        for form in Mistake::of(problem).flat_map(|mistake| mistake.forms(problem)) {
            let variants = form.in_every_order();
            assert_eq!(variants.iter().collect::<HashSet<_>>().len(), orders);
            assert_eq!(survivors(problem, variants, &puzzles).first(), None);
        }
    }
}

#[test]
fn the_order_for_judging_has_the_same_cases_and_the_costliest_early() {
    for problem in Problem::ALL {
        let [mut telling, mut all] = [most_telling_first(problem), cases(problem)]
            .map(|cases| cases.into_iter().map(|case| case.name).collect::<Vec<_>>());
        let costliest = match problem.kind() {
            PuzzleKind::Marble => "unsolvable-open",
            PuzzleKind::Domino => "winding-500",
        };
        assert!(telling[..32].iter().any(|name| name == costliest), "{telling:?}");
        telling.sort();
        all.sort();
        assert_eq!(telling, all);
        assert!(all.len() <= 230);
    }
}

/// Every way to search with a late limit test, in every order, with those that the mistake leaves
/// out for giving the same answers as another.
fn late_searches(problem: Problem) -> Vec<marble::Model> {
    let mut models = Vec::new();
    for variant in Mistake::ExtraTilt.forms(problem)[0].in_every_order() {
        let order = variant.board_model().unwrap().order;
        let right = marble::Model::right(problem.max_moves());
        let late = marble::Model { order, limit_test: LimitTest::Late, ..right };
        models.push(marble::Model { marking: Marking::WhenTaken, ..late });
        models.extend([Key::Position, Key::Nothing].map(|key| marble::Model { key, ..late }));
    }
    let turns = [Turns::Any, Turns::NoRepeat, Turns::OtherAxis];
    let wins = [WinTest::OnTilt, WinTest::WhenTaken];
    (models.into_iter())
        .flat_map(|model| turns.map(|turns| marble::Model { turns, ..model }))
        .flat_map(|model| wins.map(|win_test| marble::Model { win_test, ..model }))
        .flat_map(|model| [false, true].map(|skips_still| marble::Model { skips_still, ..model }))
        .collect()
}

const LIMITED: [Problem; 3] = [Problem::WinsInTen, Problem::FewestInTen, Problem::RouteInTen];

#[test]
fn the_late_limit_boards_expose_every_late_test_that_can_be_wrong() {
    for problem in LIMITED {
        let boards: Vec<_> = boards(problem).filter(|it| it.0.starts_with("late-limit")).collect();
        let searches = late_searches(problem);
        assert_eq!(searches.len(), 24 * 36);
        for model in searches {
            let wins_late =
                |(_, board): &(_, Board)| fewest(board) == Some(11) && model.solve(board).is_some();
            // It fills the front of every level with a position that has stopped moving.
            let is_right =
                model.key == Key::Nothing && model.turns == Turns::Any && !model.skips_still;
            assert_eq!(boards.iter().any(wins_late), !is_right, "{model:?}");
        }
    }
}

#[test]
fn late_tests_with_no_variant_of_their_own_answer_as_one_does_or_rightly() {
    let problem = Problem::FewestInTen;
    let boards: Vec<_> = (0..300)
        .map(|index| board(&random(problem, 5, index)))
        .filter(|board| fewest(board) == Some(11))
        .take(40)
        .collect();
    let wins = |model: marble::Model| -> Vec<_> {
        boards.iter().map(|board| model.solve(board).is_some()).collect()
    };
    let variants = Mistake::ExtraTilt.variants(problem);
    let known: HashSet<_> = variants.iter().filter_map(Variant::board_model).map(wins).collect();
    assert!(known.len() > 48);
    // These have answers of their own, and are left unnamed to keep the variants few.
    let is_unnamed =
        |it: &marble::Model| it.marking == Marking::WhenTaken && it.turns == Turns::OtherAxis;
    for model in late_searches(problem).into_iter().filter(|model| !is_unnamed(model)) {
        let wins = wins(model);
        assert!(known.contains(&wins) || !wins.contains(&true), "{model:?}");
    }
}

#[test]
fn random_cases_expose_every_form_of_extra_tilt_often_enough_to_name_it() {
    let problem = Problem::FewestInTen;
    let boards = (0..600).map(|index| board(&random(problem, u64::MAX, index)));
    let boards: HashSet<_> = boards.filter(|board| fewest(board) == Some(11)).collect();
    for model in Mistake::ExtraTilt.variants(problem).iter().filter_map(Variant::board_model) {
        let mut exposing = boards.iter().filter(|board| model.solve(board).is_some());
        assert!(exposing.nth(4).is_some(), "{model:?}");
    }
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

fn board(case: &Case) -> Board {
    match case.puzzle() {
        Puzzle::Board(board) => board,
        Puzzle::Floor(_) => unreachable!(),
    }
}

fn boards(problem: Problem) -> impl Iterator<Item = (String, Board)> {
    cases(problem).into_iter().map(|case| (case.name.clone(), board(&case)))
}

fn fewest(board: &Board) -> Option<usize> {
    board.solve(&Search::new()).unwrap().route().map(|route| route.len())
}

/// The positions that at most `tilts` tilts reach.
fn positions(board: &Board, tilts: usize) -> usize {
    let mut seen = HashSet::from([board.start().clone()]);
    let mut level = vec![board.start().clone()];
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
    for (name, board) in boards(Problem::Fewest) {
        let size = format!("{}x{}", board.rows(), board.columns());
        let number = |word: &str| word.parse::<usize>().unwrap();
        let holds = match name.split('-').collect::<Vec<_>>()[..] {
            ["needs", tilts, ..] => fewest(&board) == Some(number(tilts)),
            ["colliding", "keys", _] => fewest(&board) == Some(10),
            ["unsolvable", ..] => fewest(&board).is_none(),
            ["late", "limit", "winding"] => fewest(&board) == Some(11),
            ["late", "limit", climb] => {
                let route = board.solve(&Search::new()).unwrap().route().unwrap();
                route.to_string() == climb.repeat(6)[..11].to_uppercase()
            }
            // If red rolled on past the hole, the winning tilt would bring back the start.
            ["win", "points", "at", "start"] => {
                let route = board.solve(&Search::new()).unwrap().route().unwrap();
                board.to_string().contains("ORB#") && route.last() == Some(&Direction::Right)
            }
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
                // The board for any order is aimed at the forms that end the whole search.
                let is_aimed_at = |it: &&Variant| {
                    it.board_model().is_some_and(|marble::Model { rule, .. }| {
                        rule.both_drop == Rule::RIGHT.both_drop
                            && !rule.blue_drop.contains(&BlueDrop::EndsPosition)
                    })
                };
                let variants: Vec<_> = variants
                    .iter()
                    .filter(|it| !name.ends_with("any-order") || is_aimed_at(it))
                    .collect();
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
            "two-tiles-across-" => path.to_string() == "1 2",
            "two-tiles-down-" => path.to_string() == "1 4",
            "late-shortcut-" => !reaches_last && path.tile_count() == 10,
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
