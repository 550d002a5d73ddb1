//! Breadth-first search over the plain rule, which the tuned searches are tested against.

use std::collections::{HashSet, VecDeque};

use crate::marble::{Board, Direction, Route, Status};
use crate::search::Outcome;

pub fn solve(board: &Board, max_moves: Option<usize>) -> Outcome<Route> {
    let mut seen = HashSet::from([board.start().clone()]);
    let mut queue = VecDeque::from([(board.start().clone(), Vec::new())]);
    while let Some((position, route)) = queue.pop_front() {
        if Some(route.len()) == max_moves {
            return Outcome::NoneWithinLimit;
        }
        for direction in Direction::ALL {
            let tilt = board.tilt(&position, direction);
            let longer = || [&route[..], &[direction]].concat();
            match tilt.status() {
                Status::Won => return Outcome::Solved(longer().into()),
                Status::Open if seen.insert(tilt.after.clone()) => {
                    queue.push_back((tilt.after, longer()))
                }
                Status::Open | Status::Lost => {}
            }
        }
    }
    Outcome::Unsolvable
}
