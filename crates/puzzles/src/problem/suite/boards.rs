//! The suite of the four marble problems.

use super::{Case, Priority, staircase};
use crate::marble::generate::{self, Size};
use crate::problem::{Problem, sketch};
use crate::puzzle::Puzzle;
use crate::random::Random;

/// Boards that took a long search to find: a name and a sketch on each line.
const FOUND: [(&str, Priority); 4] = [
    (include_str!("aimed.txt"), Priority::Aimed),
    (include_str!("costly.txt"), Priority::Costly),
    (include_str!("colliding.txt"), Priority::Ordinary),
    (include_str!("found.txt"), Priority::Ordinary),
];
const DEEPEST_BOARD: &str = include_str!("deepest.txt");

/// Boards in which the tilt to the left shows one part of the rule. Each is turned four ways.
const RULES: [(&str, &str); 7] = [
    ("red-rolls-to-hole", "O......R #######B"),
    ("red-rolls-to-wall", ".......R O######B"),
    ("blue-stops-red", ".B.....R #O######"),
    ("red-stops-blue", ".R.....B O#######"),
    ("blue-follows-red", "O.....RB ########"),
    ("red-follows-blue", "O.....BR ########"),
    ("hole-between", "B..O...R ########"),
];

/// The layouts that a case may try, which keeps it within milliseconds.
const MAX_LAYOUTS: u64 = 3000;
/// The same for a random case, of which one verdict takes thousands.
const MAX_RANDOM_LAYOUTS: u64 = 200;

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for (name, left) in RULES {
        let right = sketch::mirrored(left);
        let (up, down) = (sketch::transposed(left), sketch::transposed(&right));
        for (way, board) in [("left", left), ("right", &right), ("up", &up), ("down", &down)] {
            let case = Case::fixed(format!("{name}-{way}"), sketch::puzzle(board));
            cases.push(case.with_priority(Priority::Rule));
        }
    }
    for (climb, board) in staircase::all() {
        let case = Case::fixed(format!("late-limit-{climb}"), board);
        cases.push(case.with_priority(Priority::Aimed));
    }
    // At the limit, any tilt that goes wrong changes even an answer of yes or no.
    cases.extend(Size::all().map(|size| needing(format!("size-{size}"), size, 10)));
    for tilts in (1..=12).chain([15, 20]) {
        cases.push(needing(format!("needs-{tilts}"), Size::LARGEST, tilts));
    }
    for size in [(6, 8), (8, 6), (7, 7), (7, 10), (10, 7), (9, 9), (10, 10)] {
        let Some(size) = Size::new(size.0, size.1) else { continue };
        cases.extend([9, 11].map(|tilts| needing(format!("needs-{tilts}-{size}"), size, tilts)));
        cases.push(Case::new(format!("unsolvable-{size}"), size.area(), move |random| {
            Puzzle::Board(generate::unsolvable(size, random))
        }));
    }
    for (lines, priority) in FOUND {
        for (name, board) in lines.lines().filter_map(|line| line.split_once(' ')) {
            cases.push(Case::fixed(name, sketch::puzzle(board)).with_priority(priority));
        }
    }
    cases.push(Case::fixed("deepest", DEEPEST_BOARD.parse().expect("the tests read it")));
    cases
}

fn needing(name: String, size: Size, tilts: usize) -> Case {
    Case::new(name, size.area(), move |random| {
        Puzzle::Board(generate::needing(size, tilts, MAX_LAYOUTS, random).board)
    })
}

pub fn random(problem: Problem, random: &mut Random) -> Puzzle {
    let least = if random.chance(10) { 3 } else { 5 };
    let size = Size::new(random.between(least, 10), random.between(least, 10));
    let size = size.unwrap_or(Size::LARGEST);
    let tilts = match random.below(20) {
        0 | 1 => return Puzzle::Board(generate::random(size, random)),
        2..=4 => return Puzzle::Board(generate::unsolvable(size, random)),
        5..=7 => random.between(2, 9),
        _ if problem.max_moves().is_none() => random.between(10, 30),
        8..=12 => 10,
        13..=16 => 11,
        _ => return staircase::random(random),
    };
    Puzzle::Board(generate::needing(size, tilts, MAX_RANDOM_LAYOUTS, random).board)
}
