//! Makes smaller and simpler puzzles from a failing one.

mod board;
mod floor;

use std::rc::Rc;

use tiltile_judge::problem::{Candidate, SimplerInputs};
use tiltile_puzzles::marble::Square;
use tiltile_puzzles::puzzle::Puzzle;

use crate::case::size;

/// Makes another puzzle from a board or a floor, if it can.
type Change<T> = Box<dyn Fn(&T) -> Option<Puzzle>>;

/// Returns puzzles with fewer rows or columns, and others with fewer walls or lower pips.
pub fn simpler_inputs(puzzle: Puzzle) -> SimplerInputs {
    let limit = weight(&puzzle);
    let [cuts, simplifications] = match puzzle {
        Puzzle::Board(board) => {
            candidates([board::cuts(&board), board::simplifications(&board)], board, limit)
        }
        Puzzle::Floor(floor) => {
            candidates([floor::cuts(&floor), floor::simplifications(&floor)], floor, limit)
        }
    };
    SimplerInputs { cuts, simplifications }
}

/// Binds the changes to their `original`. A result must weigh less than `limit`.
fn candidates<T: 'static>(
    lists: [Vec<Change<T>>; 2],
    original: T,
    limit: Weight,
) -> [Vec<Candidate>; 2] {
    let original = Rc::new(original);
    let bind = |change: Change<T>| -> Candidate {
        let original = original.clone();
        Box::new(move || Some(change(&original).filter(|other| weight(other) < limit)?.to_string()))
    };
    lists.map(|changes| changes.into_iter().map(bind).collect())
}

/// Every step must lower this, so shrinking ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    size: usize,
    /// A board's walls, or a floor's pips.
    clutter: usize,
}

fn weight(puzzle: &Puzzle) -> Weight {
    let clutter = match puzzle {
        Puzzle::Board(board) => board.count(Square::Wall),
        Puzzle::Floor(floor) => {
            floor.dominoes().iter().map(|domino| usize::from(domino.left() + domino.right())).sum()
        }
    };
    Weight { size: size(puzzle), clutter }
}

#[cfg(test)]
mod tests {
    use tiltile_puzzles::problem::{Problem, suite, validate};

    use super::*;

    #[test]
    fn cuts_are_smaller_and_simplifications_keep_the_size() {
        for problem in [Problem::Fewest, Problem::Totem] {
            let (mut smaller, mut simpler) = (0, 0);
            let made =
                |make: &Candidate| Some(validate::text(problem, make()?.as_bytes()).unwrap());
            for number in 0..40 {
                let puzzle = suite::random(problem, 0, number).puzzle();
                let SimplerInputs { cuts, simplifications } = simpler_inputs(puzzle.clone());
                for cut in cuts.iter().filter_map(made) {
                    assert!(size(&cut) < size(&puzzle), "{puzzle}{cut}");
                    smaller += 1;
                }
                for other in simplifications.iter().filter_map(made) {
                    assert!(size(&other) == size(&puzzle) && other != puzzle, "{puzzle}{other}");
                    simpler += 1;
                }
            }
            assert!(smaller > 40 && simpler > 40);
        }
    }
}
