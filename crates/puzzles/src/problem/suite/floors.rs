//! The suite of the domino problem.

use super::{Case, Priority};
use crate::domino::Floor;
use crate::domino::generate::{self, Shape};
use crate::problem::{Problem, sketch};
use crate::puzzle::Puzzle;
use crate::random::Random;

const SMALL: [(&str, &str); 11] = [
    ("one-tile", "1 65"),
    ("shut-in-2", "2 12 34 56"),
    ("round-the-corner-2", "2 56 61 36"),
    ("only-down-2", "2 66 12 63"),
    ("shut-in-3", "3 21 22 22 22 22 22 22 22"),
    ("two-tiles-across-3", "3 12 23 44 55 55 66 66 66"),
    ("two-tiles-down-3", "3 12 34 44 25 66 11 11 11"),
    ("shut-in-4", "4 56 11 11 11 11 11 11 11 11 11 11 11 11 11"),
    ("first-row-only-3", "3 11 12 23 45 45 66 66 66"),
    ("last-tile-shut-out-3", "3 66 66 66 66 66 66 66 56"),
    // A search over halves with a deque queues one of the goal's twice, the longer way last.
    (
        "late-shortcut-7",
        "7 11 11 11 11 11 11 11 22 21 12 11 11 11 11 11 11 21 11 11 11 11 12 22 21 11 11 11 11 21 \
         12 22 11 11 11 11 12 12 11 11 11 11 11 21 32 22 21",
    ),
];

/// Slow languages take seconds over a floor of the largest size, so there are few of those.
const LARGE: [(Shape, usize); 12] = [
    (Shape::Winding, 51),
    (Shape::WideFrontier, 66),
    (Shape::Random, 100),
    (Shape::Maze, 101),
    // Tile numbers pass 15 bits, then 16.
    (Shape::Random, 182),
    (Shape::Fallback, 257),
    (Shape::Maze, 499),
    (Shape::Random, 499),
    (Shape::ManyPaths, Problem::MAX_FLOOR_SIZE),
    (Shape::Fallback, Problem::MAX_FLOOR_SIZE),
    (Shape::WideFrontier, Problem::MAX_FLOOR_SIZE),
    (Shape::Winding, Problem::MAX_FLOOR_SIZE),
];

fn priority(shape: Shape, size: usize) -> Priority {
    match (shape, size) {
        (Shape::Random | Shape::Maze | Shape::Fallback | Shape::ManyPaths, 10 | 33) => {
            Priority::MidSized
        }
        (Shape::ManyPaths | Shape::Winding, Problem::MAX_FLOOR_SIZE) => Priority::Costly,
        _ => Priority::Ordinary,
    }
}

pub fn cases() -> Vec<Case> {
    let mut cases: Vec<_> = SMALL
        .map(|(name, floor)| {
            Case::fixed(name, sketch::puzzle(floor)).with_priority(Priority::Aimed)
        })
        .into();
    let sizes = (3..=10).chain([15, 20, 33]);
    let small = sizes.flat_map(|size| Shape::ALL.map(|shape| (shape, size)));
    for (shape, size) in small.filter(|&(shape, size)| size >= shape.min_size()).chain(LARGE) {
        let build = move |random: &mut Random| Puzzle::Floor(shape.floor(size, random));
        let case = Case::new(format!("{}-{size}", shape.name()), size, build);
        cases.push(case.with_priority(priority(shape, size)));
    }
    for size in [3, 4, 5, 6, 40] {
        let build = move |random: &mut Random| Puzzle::Floor(generate::uniform(size, &[6], random));
        cases.push(Case::new(format!("all-equal-{size}"), size, build));
    }
    cases
}

pub fn random(random: &mut Random) -> Floor {
    let largest = *random.pick(&[4, 6, 8, 12, 12, 40]);
    let size = random.between(2, largest);
    match random.below(10) {
        0..=3 => Shape::Random.floor(size, random),
        4 | 5 => Shape::Fallback.floor(size, random),
        6 | 7 => Shape::Maze.floor(size, random),
        8 => generate::uniform(size, &[1, 1, 1, 2], random),
        _ => random.pick(&Shape::ALL).floor(size, random),
    }
}
