use super::*;
use crate::domino::{Domino, Floor};
use crate::marble::{Board, Square};
use crate::problem::check::Checker;
use crate::problem::validate;
use crate::puzzle::Puzzle;

#[test]
fn every_counterexample_is_valid_and_is_one() {
    for problem in Problem::ALL {
        for &mistake in Mistake::ALL {
            let Some(example) = mistake.counterexample(problem) else {
                assert!(!mistake.applies_to(problem) && mistake.variants(problem).is_empty());
                continue;
            };
            let checker = Checker::new(problem, &example.puzzle);
            assert_eq!(validate::puzzle(problem, &example.puzzle), Ok(()));
            assert!(example.variant.fails(&example.puzzle, &checker), "{mistake:?} {problem}");
        }
    }
}

/// Every valid board with this many cells inside its border.
fn boards(cells: usize) -> impl Iterator<Item = Puzzle> {
    const SQUARES: [Square; 5] =
        [Square::Floor, Square::Wall, Square::Hole, Square::Red, Square::Blue];
    let heights = (1..=cells).filter(move |&rows| cells.is_multiple_of(rows));
    heights.flat_map(move |rows| {
        (0..5usize.pow(cells as u32)).filter_map(move |code| {
            let squares = (0..cells as u32).map(|at| SQUARES[code / 5usize.pow(at) % 5]).collect();
            Board::new(rows, cells / rows, squares)
                .ok()
                .filter(Board::has_judged_pieces)
                .map(Puzzle::Board)
        })
    })
}

/// Every floor of N = 1 or 2. No half there touches more than two others, so three faces do.
fn floors(size: usize) -> impl Iterator<Item = Puzzle> {
    let tiles = Floor::tiles_for(size) as u32;
    (0..9usize.pow(tiles)).map(move |code| {
        let pips = (0..tiles).map(|at| (code / 9usize.pow(at) % 9) as u8);
        let dominoes = pips.filter_map(|pips| Domino::new(1 + pips / 3, 1 + pips % 3));
        Puzzle::Floor(Floor::new(size, dominoes.collect()).unwrap())
    })
}

fn is_about_limit_or_output(mistake: Mistake) -> bool {
    use Mistake::{ExtraOutput, ExtraTilt, NoMoveLimit, StaleMoveLimit, TiltTooFew};
    matches!(mistake, ExtraTilt | TiltTooFew | NoMoveLimit | StaleMoveLimit | ExtraOutput)
}

#[test]
fn no_counterexample_could_be_smaller() {
    for problem in [Problem::FewestInTen, Problem::RouteInTen, Problem::Fewest, Problem::Totem] {
        let answering = Mistake::of(problem).filter(|mistake| mistake.verdict().is_none());
        for example in answering.filter_map(|mistake| mistake.counterexample(problem)) {
            let smaller: Vec<_> = match &example.puzzle {
                Puzzle::Floor(floor) => (1..floor.size()).flat_map(floors).collect(),
                Puzzle::Board(board) if !is_about_limit_or_output(example.variant.mistake) => {
                    (3..(board.rows() - 2) * (board.columns() - 2)).flat_map(boards).collect()
                }
                // The generator's tests show how much room ten and eleven tilts need.
                Puzzle::Board(board) => {
                    let least = match example.variant.mistake {
                        Mistake::ExtraOutput => 3,
                        Mistake::TiltTooFew => 12,
                        _ => 14,
                    };
                    assert_eq!((board.rows() - 2) * (board.columns() - 2), least);
                    continue;
                }
            };
            for puzzle in smaller {
                let fails = example.variant.fails(&puzzle, &Checker::new(problem, &puzzle));
                assert!(!fails, "{:?} {problem}\n{puzzle}", example.variant.mistake);
            }
        }
    }
}
