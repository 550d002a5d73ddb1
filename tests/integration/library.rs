//! What games and graders call.

use tiltile::marble::{Board, BoardError, Cell, Color, Marble, Position, Status};
use tiltile::{Problem, Puzzle, Search};

#[test]
fn hints_win_a_game_in_the_fewest_tilts() {
    let board: Board = include_str!("../../examples/puzzles/tilt-longest.txt").parse().unwrap();
    let mut position = board.start().clone();
    for left in (0..65).rev() {
        let hint = board.starting_at(&position).unwrap().hint(&Search::new()).unwrap();
        let tilt = board.tilt(&position, hint.unwrap());
        assert_eq!(tilt.status(), if left == 0 { Status::Won } else { Status::Open });
        position = tilt.after;
    }
    assert_eq!(board.starting_at(&position), Err(BoardError::NoRed));
    assert_eq!("BR.O".parse::<Board>().unwrap().hint(&Search::new()), Ok(None));
}

#[test]
fn a_marble_needs_a_free_cell_of_floor() {
    let board: Board = "R.#O".parse().unwrap();
    let marble = |column, color| Marble { cell: Cell { row: 0, column }, color };
    for column in [1, 2, 3, 4, usize::MAX] {
        let position = Position::from_iter([marble(column, Color::Blue), marble(1, Color::Red)]);
        let misplaced = BoardError::MisplacedMarble(Cell { row: 0, column });
        assert_eq!(board.starting_at(&position), Err(misplaced));
    }
}

#[test]
fn an_output_is_not_blamed_for_a_puzzle_of_another_kind() {
    let [board, crowded, floor] = ["B#RO", "RRO", "1\n6 6"].map(|it| it.parse::<Puzzle>().unwrap());
    let blames = |problem: Problem, puzzle, output| {
        problem.check(puzzle, output).err().map(|it| it.is_wrong_answer())
    };
    assert_eq!(blames(Problem::Totem, &floor, "1\n1"), None);
    assert_eq!(blames(Problem::Fewest, &board, "2"), Some(true));
    assert_eq!(blames(Problem::Totem, &board, "1"), Some(false));
    assert_eq!(blames(Problem::Fewest, &crowded, "1"), Some(false));
}

#[test]
fn only_walls_that_are_no_border_are_drawn_as_blocks() {
    let blocks = |text: &str| {
        let svg = text.parse::<Board>().unwrap().to_svg();
        roxmltree::Document::parse(&svg).unwrap();
        svg.matches("h.56v.56").count()
    };
    assert_eq!(["* * G\n. O *\n* * *", "#R.\n.O.\n..#", "####\n#RO#\n####"].map(blocks), [6, 2, 0]);
}
