use super::*;
use crate::marble::generate::{self, Size};
use crate::random::Random;
use crate::search::Search;

fn model(fault: Option<Fault>) -> Model {
    Model { fault, max_moves: None, order: Direction::ALL }
}

#[test]
fn with_no_fault_the_model_is_the_solver_and_plays_by_the_plain_rule() {
    let mut random = Random::new(1);
    for size in Size::all().flat_map(|size| [size; 20]) {
        let board = generate::random(size, &mut random);
        let max_moves = *random.pick(&[None, Some(2), Some(10)]);
        let model = Model { max_moves, ..model(None) };
        let route = board.solve(&Search::new().max_moves(max_moves)).unwrap().route();
        assert_eq!(model.solve(&board), route, "\n{board}");

        let route = route.unwrap_or_default();
        let story = model.story(&board, &route).unwrap();
        let positions = |tilts: Vec<crate::marble::Tilt>| tilts.into_iter().map(|tilt| tilt.after);
        assert_eq!(story.astray, None);
        assert!(positions(story.tilts).eq(positions(board.replay(&route).unwrap())), "\n{board}");
    }
}

#[test]
fn the_three_descents_differ_as_programs_do() {
    let board: Board = "RO\n.B".parse().unwrap();
    let route =
        |by| model(Some(Fault::DepthFirst { by, marks_start: true })).solve(&board).unwrap();
    // Recursion follows L before it tries R; a stack tries all four before it goes deeper.
    assert_eq!(route(Descent::FirstWin).to_string(), "LR");
    assert_eq!(route(Descent::BestWin).to_string(), "R");
    assert_eq!(route(Descent::Stack).to_string(), "R");
}

#[test]
fn a_story_ends_on_the_tilt_that_the_program_discards() {
    let board: Board = "RBO\n#..".parse().unwrap();
    let forgetful = model(Some(Fault::Seen { by: Seen::RedCell, marks_start: true }));
    let story = forgetful.story(&board, &[Direction::Down, Direction::Right]).unwrap();
    assert_eq!((story.tilts.len(), story.astray), (1, Some(1)));
}

#[test]
fn a_queued_win_is_lost_to_a_later_drop_of_blue() {
    let route = |text: &str, queues_wins| {
        let model = model(Some(Fault::BlueDropEndsSearch { queues_wins }));
        model.solve(&text.parse().unwrap()).map(|route| route.to_string())
    };
    assert_eq!(route("BOR", false).as_deref(), Some("L"));
    assert_eq!(route("BOR", true), None);
    assert_eq!(route("OR#B", true).as_deref(), Some("L"));
}
