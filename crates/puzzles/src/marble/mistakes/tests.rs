use std::array;

use super::naive::{self, Cutoff};
use super::*;
use crate::marble::generate::{self, Size};
use crate::marble::{Color, Square};
use crate::random::Random;
use crate::search::Search;

const UNLIMITED: Model = Model::right(None);

fn route(model: Model, board: &str) -> Option<String> {
    model.solve(&board.parse().unwrap()).map(|route| route.to_string())
}

#[test]
fn the_right_model_is_the_solver_and_plays_by_the_plain_rule() {
    let mut random = Random::new(1);
    for size in Size::all().flat_map(|size| [size; 20]) {
        let board = generate::random(size, &mut random);
        let max_moves = *random.pick(&[None, Some(2), Some(10)]);
        let model = Model::right(max_moves);
        let route = board.solve(&Search::new().max_moves(max_moves)).unwrap().route();
        assert_eq!(model.solve(&board), route, "\n{board}");
        assert_eq!(Model { key: Key::Nothing, ..model }.solve(&board), route, "\n{board}");

        let route = route.unwrap_or_default();
        let story = model.story(&board, &route);
        let positions = |tilts: Vec<crate::marble::Tilt>| tilts.into_iter().map(|tilt| tilt.after);
        assert_eq!(story.first_fault, None);
        assert!(positions(story.tilts).eq(positions(board.replay(&route).unwrap())), "\n{board}");
    }
}

/// The first of `choices` half of the time, so that models of few faults come up too.
fn choose<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    if random.chance(50) { choices[0] } else { *random.pick(&choices[1..]) }
}

fn any_model(random: &mut Random, max_moves: Option<usize>) -> Model {
    use Collision::*;
    use Key::{BothCells, EitherCell, Nothing, Position, RedCell};
    use Marking::{OnArrival, OnArrivalButNotStart, WhenTaken};
    use Traversal::{BestWin, FirstWin, Queue, Stack};
    let [red, blue] = [Color::Red, Color::Blue];
    let collisions = [FrontRollsFirst, RearRollsFirst, RearPasses, Overlap, FrontStepsBack];
    let both_drop = [
        BothDrop::Loses,
        BothDrop::Wins,
        BothDrop::EndsSearch,
        BothDrop::RollOut,
        BothDrop::StopShort,
    ];
    let [stays, leaves] = [false, true].map(|rolls_out| BlueDrop::Ignored { rolls_out });
    let holes = [Hole::TakesRolling, Hole::TakesOnlyStopped, Hole::TakesOnlyRed, Hole::NeverSeen];
    let must_move = [
        MustMove::Neither,
        MustMove::One(red),
        MustMove::One(blue),
        MustMove::Both,
        MustMove::RedIfAlone,
    ];
    let rule = Rule {
        is_tried: array::from_fn(|_| random.chance(95)),
        collisions: array::from_fn(|_| choose(random, &collisions)),
        both_drop: array::from_fn(|_| choose(random, &both_drop)),
        blue_drop: array::from_fn(|_| {
            choose(
                random,
                &[
                    BlueDrop::EndsBranch,
                    BlueDrop::EndsPosition,
                    BlueDrop::EndsSearch,
                    stays,
                    leaves,
                ],
            )
        }),
        holes: array::from_fn(|_| choose(random, &holes)),
        start_blocks: array::from_fn(|_| random.chance(20)),
        must_move: choose(random, &must_move),
        ending: choose(random, &[Ending::BothStop, Ending::RedStops, Ending::EitherStops]),
    };
    let mut order = Direction::ALL;
    random.shuffle(&mut order);
    Model {
        rule: choose(random, &[Rule::RIGHT, rule]),
        traversal: choose(random, &[Queue, Stack, FirstWin, BestWin]),
        order,
        turns: choose(random, &[Turns::Any, Turns::NoRepeat, Turns::OtherAxis]),
        skips_still: random.chance(50),
        undoes_tilts: random.chance(90),
        breaks_on_seen: random.chance(10),
        key: choose(random, &[Nothing, Position, Position, RedCell, EitherCell, BothCells]),
        marking: *random.pick(&[OnArrival, OnArrivalButNotStart, WhenTaken]),
        win_test: choose(random, &[WinTest::OnTilt, WinTest::WhenTaken]),
        max_moves,
        limit_test: choose(
            random,
            &[LimitTest::BeforeTilting, LimitTest::Late, LimitTest::Late, LimitTest::EndsSearch],
        ),
    }
}

/// Boards of a few tilts, each with models whose limit is near that number, or absent.
fn trials(seed: u64, boards: usize) -> impl Iterator<Item = (Board, Vec<Model>)> {
    let mut random = Random::new(seed);
    (0..boards).map(move |_| {
        let size = Size::new(random.between(5, 7), random.between(5, 7)).unwrap();
        let found = generate::needing(size, random.between(2, 6), 50, &mut random);
        let limits = [found.tilts - 1, found.tilts - 1, found.tilts, 6].map(Some);
        let limits = limits.into_iter().cycle().take(12).chain([None]);
        (found.board, limits.map(|limit| any_model(&mut random, limit)).collect())
    })
}

#[test]
fn a_tilt_from_the_table_of_stops_is_the_tilt_cell_by_cell() {
    for (board, models) in trials(3, 30) {
        let grid = Grid::new(&board);
        let open = Vec::from_iter((0..grid.spots()).filter(|&at| grid.square(at) != Square::Wall));
        let pairs = open.iter().flat_map(|&red| open.iter().map(move |&blue| (red, Some(blue))));
        for (from, direction) in
            pairs.flat_map(|(red, blue)| Direction::ALL.map(|it| (Marbles { red, blue }, it)))
        {
            for Model { rule, .. } in &models {
                let plain = rule.tilting(&grid, from, direction).after();
                assert_eq!(rule.tilt(&grid, from, direction), plain, "{rule:?}\n{board}");
            }
        }
    }
}

#[test]
fn any_choices_together_give_the_route_of_the_naive_program() {
    let (mut compared, mut endless, mut late_wins) = (0, 0, 0);
    for (board, models) in trials(2, 1400) {
        for model in models {
            let (route, naive) = (model.solve(&board), naive::solve(model, &board));
            if naive == Err(Cutoff::TooMuchWork) {
                continue;
            }
            compared += 1;
            endless += usize::from(naive.is_err());
            assert_eq!(route, naive.unwrap_or(None), "{model:?}\n{board}");
            let Some(route) = route else { continue };
            assert_eq!(model.outcome(&Grid::new(&board)), Outcome::Won { tilts: route.len() });
            let is_late = model.max_moves.is_some_and(|limit| route.len() > limit);
            late_wins += usize::from(is_late && model.traversal == Traversal::Queue);
        }
    }
    assert!(
        compared > 17_000 && endless > 50 && late_wins > 50,
        "{compared} {endless} {late_wins}"
    );
}

#[test]
fn a_model_that_claims_not_to_depend_on_the_order_does_not() {
    let mut compared = 0;
    for (board, models) in trials(3, 800) {
        for model in models.into_iter().filter(|model| !model.depends_on_order()) {
            let length = |model: Model| model.solve(&board).map(|route| route.len());
            let usual = Model { order: Direction::ALL, ..model };
            assert_eq!(length(model), length(usual), "{model:?}\n{board}");
            compared += 1;
        }
    }
    assert!(compared > 500);
}

#[test]
fn any_choices_together_keep_few_nodes_on_a_board_of_many_positions() {
    let board = "#...#.#O\n..#...##\n.#...#..\n..##..#R\n##..#...\n...#...#\n#....#..\n..#.B.#.";
    let (board, mut random) = (board.parse().unwrap(), Random::new(4));
    for max_moves in [Some(10), Some(11), None].repeat(100) {
        let model = any_model(&mut random, max_moves);
        let nodes = Exploration::run(&model, &Grid::new(&board)).node_count();
        assert!(nodes < 40_000, "{nodes} {model:?}");
    }
}

#[test]
fn sequences_are_counted_up_to_the_limit_or_the_first_win() {
    let count =
        |board: &str, skips_still| Grid::new(&board.parse().unwrap()).sequences(3, skips_still);
    assert_eq!([count("R.B#O", false), count("R.B#O", true)], [1 + 4 + 16 + 64, 1 + 2 + 2 + 2]);
    assert_eq!(count("R.#B\n#O##", false), 1 + 4);
}

#[test]
fn the_three_descents_differ_as_programs_do() {
    let route = |traversal| route(Model { traversal, ..UNLIMITED }, "RO\n.B").unwrap();
    // Recursion follows L before it tries R; a stack tries all four before it goes deeper.
    assert_eq!(route(Traversal::FirstWin), "LR");
    assert_eq!(route(Traversal::BestWin), "R");
    assert_eq!(route(Traversal::Stack), "R");
}

#[test]
fn a_story_ends_on_the_tilt_that_the_program_discards() {
    let board: Board = "RBO\n#..".parse().unwrap();
    let forgetful = Model { key: Key::RedCell, ..UNLIMITED };
    let story = forgetful.story(&board, &[Direction::Down, Direction::Right]);
    assert_eq!((story.tilts.len(), story.first_fault), (1, Some(1)));
}

#[test]
fn a_queued_win_is_lost_to_a_later_drop_of_blue() {
    let rule = Rule { blue_drop: [BlueDrop::EndsSearch; 8], ..Rule::RIGHT };
    let route = |board, win_test| route(Model { rule, win_test, ..UNLIMITED }, board);
    assert_eq!(route("BOR", WinTest::OnTilt).as_deref(), Some("L"));
    assert_eq!(route("BOR", WinTest::WhenTaken), None);
    assert_eq!(route("OR#B", WinTest::WhenTaken).as_deref(), Some("L"));
}

#[test]
fn a_late_limit_test_lets_only_the_first_position_win() {
    let late = Model { limit_test: LimitTest::Late, ..Model::right(Some(1)) };
    let queued = Model { win_test: WinTest::WhenTaken, ..late };
    // The win is the first tilt of the first position.
    assert_eq!(route(queued, "O.#B\n#R##").as_deref(), Some("UL"));
    // It is a later tilt of the first position.
    assert_eq!(route(late, ".###\n.R.#\nO##B").as_deref(), Some("LD"));
    assert_eq!(route(queued, ".###\n.R.#\nO##B"), None);
    // It is a tilt of the second position.
    assert_eq!(route(late, "##O#\n.R.#\n###B"), None);
}
