use super::*;
use crate::domino::generate::Shape;
use crate::marble::{Board, Square};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::search::Search;

fn card(puzzle: Puzzle) -> Card {
    Card::new(puzzle, None, &Search::new()).unwrap()
}

fn open_board(rows: usize, columns: usize) -> Puzzle {
    let mut squares = vec![Square::Floor; rows * columns];
    (squares[0], squares[rows * columns - 1]) = (Square::Red, Square::Hole);
    Puzzle::Board(Board::new(rows, columns, squares).unwrap())
}

#[test]
fn every_card_is_printed_once_in_each_part_and_stays_on_its_page() {
    for (paper, language) in [(Paper::A4, Language::Korean), (Paper::Letter, Language::English)] {
        let mut random = Random::new(1);
        let mut puzzles =
            Vec::from_iter([(1, 2), (50, 50), (1, 50), (50, 1)].map(|(r, c)| open_board(r, c)));
        puzzles.extend((0..40).map(|_| open_board(random.between(2, 22), random.between(2, 22))));
        let boards = puzzles.len();
        puzzles.extend((1..=16).map(|size| Puzzle::Floor(Shape::Winding.floor(size, &mut random))));
        let sheets = draw(puzzles.into_iter().map(card).collect(), paper, language);
        for part in [sheets.puzzles, sheets.answers] {
            let count =
                |mark| part.iter().map(|page| page.body.matches(mark).count()).sum::<usize>();
            assert_eq!([count("marble red"), count(r#"data-tile="1""#)], [boards, 16]);
            for page in &part {
                assert_eq!((page.width, page.height), paper.size());
                roxmltree::Document::parse(&page.to_bare_svg()).unwrap();
            }
        }
    }
}

#[test]
fn the_front_of_a_card_shows_nothing_of_its_solution() {
    let area = PageArea { width: 500.0, height: 700.0 };
    let floor = Shape::Fallback.floor(5, &mut Random::new(2));
    let Puzzle::Board(board) = open_board(3, 3) else { unreachable!() };
    let pairs = [
        [card(Puzzle::Floor(floor.clone())), Card::Floor { floor, path: Vec::new() }],
        [card(Puzzle::Board(board.clone())), Card::Board { board, route: None, limit: None }],
    ];
    for pair in pairs {
        let [solved, unsolved] =
            pair.each_ref().map(|it| it.front(1, 2, area, Language::English).body);
        assert_eq!(solved, unsolved);
        let [solved, unsolved] = pair.each_ref().map(|it| it.key(1, area, Language::English).body);
        assert_ne!(solved, unsolved);
    }
}

#[test]
fn the_order_of_the_input_does_not_matter_to_the_grading() {
    let boards = ["RO", "R.\n.O", "R..\n##.\nO.."];
    let pages = |order: [usize; 3]| {
        let cards = order.map(|at| card(boards[at].parse().unwrap()));
        draw(cards.into(), Paper::A4, Language::English).puzzles.remove(0).body
    };
    assert_eq!(pages([2, 0, 1]), pages([0, 1, 2]));
}
