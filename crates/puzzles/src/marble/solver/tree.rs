//! Recovers a route with no parent links, from one byte a position.
//!
//! Breadth-first search numbers positions in the order it finds them, so the children of each
//! position follow those of the one before. It is enough to record which of a position's four tilts
//! found something new: position n, after the start, is then the n-th set bit of that record.

use crate::marble::{Direction, Route};

/// The route to position `number` followed by `last`, where bit `direction` of `children[parent]`
/// says that the tilt found a new position.
pub fn route(children: &[u8], mut number: usize, last: Direction) -> Route {
    let mut route = vec![last];
    // The number of the child that the scan meets next, going backwards.
    let mut child: usize = children.iter().map(|tilts| tilts.count_ones() as usize).sum();
    for (parent, tilts) in children.iter().enumerate().rev() {
        if child - tilts.count_ones() as usize >= number {
            child -= tilts.count_ones() as usize;
            continue;
        }
        for direction in
            Direction::ALL.into_iter().rev().filter(|&direction| tilts >> direction as u8 & 1 == 1)
        {
            if child == number {
                route.push(direction);
                number = parent;
            }
            child -= 1;
        }
    }
    route.into_iter().rev().collect()
}
