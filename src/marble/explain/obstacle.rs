//! Why no route wins. The question is what would happen if play went on after a blue marble dropped.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use crate::marble::{Board, Cell, Color, Direction, Position, Roll, Route, Square};
use crate::search::{GaveUp, Progress, Search};

/// The answer is known by now, so its reason is not worth more than a second or two.
const MOST_BYTES: u64 = 128 << 20;
const POSITIONS_BETWEEN_REPORTS: usize = 1 << 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// At best the last red marble drops in the same tilt as a blue one, as on this route.
    RedDropsWithBlue(Route),
    /// Every red marble can drop, but only if a blue one drops in an earlier tilt, as on this route.
    BlueDropsFirst(Route),
    /// Some red marble stays even if blue ones may drop. No red marble ever leaves these cells.
    RedNeverDrops { reach: Vec<Cell> },
    /// One of the others holds, but there are too many positions to learn which.
    Undetermined,
}

impl Obstacle {
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::RedDropsWithBlue(route) | Self::BlueDropsFirst(route) => Some(route),
            Self::RedNeverDrops { .. } | Self::Undetermined => None,
        }
    }
}

/// For a board on which the last red marble drops neither before the first blue one nor with it.
pub fn find(board: &Board, search: &Search) -> Result<Obstacle, GaveUp> {
    let bytes_each = (160 + size_of_val(board.start().marbles())) as u64;
    let start = Rc::new(board.start().clone());
    let mut seen = HashSet::from([start.clone()]);
    let mut queue: Vec<(Rc<Position>, usize, Direction)> = vec![(start, 0, Direction::Left)];
    let mut red_rolls = BTreeSet::new();
    let mut next = 0;
    while let Some(position) = queue.get(next).map(|(position, ..)| position.clone()) {
        let memory = (queue.len() as u64 + 4) * bytes_each + 64 * red_rolls.len() as u64;
        if memory > MOST_BYTES.min(search.max_memory) {
            return Ok(without_search(board));
        } else if next % POSITIONS_BETWEEN_REPORTS == 0 {
            search.report(Progress { depth: 0, positions: queue.len() as u64, memory })?;
        }
        for direction in Direction::ALL {
            let tilt = board.tilt(&position, direction);
            if tilt.after.cells(Color::Red).next().is_none() {
                let (mut route, mut at) = (vec![direction], next);
                while at > 0 {
                    route.push(queue[at].2);
                    at = queue[at].1;
                }
                return Ok(Obstacle::BlueDropsFirst(route.into_iter().rev().collect()));
            }
            let reds = tilt.rolls.iter().filter(|roll| roll.color == Color::Red);
            red_rolls.extend(reds.map(|&Roll { from, to, .. }| (from.min(to), from.max(to))));
            let after = Rc::new(tilt.after);
            if seen.insert(after.clone()) {
                queue.push((after, next, direction));
            }
        }
        next += 1;
    }
    let mut is_crossed = vec![false; board.squares().len()];
    for (from, to) in red_rolls {
        for row in from.row..=to.row {
            is_crossed[row * board.columns()..][from.column..=to.column].fill(true);
        }
    }
    let reach = board.cells().zip(is_crossed).filter_map(|(cell, crossed)| crossed.then_some(cell));
    Ok(Obstacle::RedNeverDrops { reach: reach.collect() })
}

/// Knows the reason only if walls alone part some red marble from every hole.
pub fn without_search(board: &Board) -> Obstacle {
    let spread = |seed: Square| {
        let mut reached: Vec<bool> = board.squares().iter().map(|&square| square == seed).collect();
        let mut waiting: Vec<Cell> =
            board.cells().filter(|&cell| board.square(cell) == seed).collect();
        while let Some(cell) = waiting.pop() {
            for next in Direction::ALL.into_iter().filter_map(|way| board.open_neighbour(cell, way))
            {
                if !std::mem::replace(&mut reached[next.row * board.columns() + next.column], true)
                {
                    waiting.push(next);
                }
            }
        }
        board.cells().zip(reached)
    };
    if spread(Square::Hole).all(|(cell, reached)| reached || board.square(cell) != Square::Red) {
        return Obstacle::Undetermined;
    }
    let reach = spread(Square::Red).filter_map(|(cell, reached)| reached.then_some(cell));
    Obstacle::RedNeverDrops { reach: reach.collect() }
}
