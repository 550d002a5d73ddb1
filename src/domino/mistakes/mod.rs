//! One plain solver for floors, in which a fault can be switched on.
//!
//! Authors try the six sides in any of 720 orders, so a path is matched against a fault by a
//! property that holds in all of them: [`Model::could_walk`].

use std::collections::VecDeque;

use super::{Floor, Side, Tile, links};

/// What a faulty program gets wrong about the rule or the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// The search runs over halves, and crossing a tile is a step.
    CountsHalves,
    /// The path is traced back from the last tile, reached or not.
    NoFallback,
    /// The fallback goal is the tile found last, or else the first found of the farthest.
    WrongFallback { found_last: bool },
    /// No step goes through these sides.
    Never(&'static [Side]),
    /// Neighbours through these sides come from tile numbers, with no test for the end of a row.
    Wraps(&'static [Side]),
    /// The search goes depth first, with one visited set.
    DepthFirst,
}

/// A program, as far as its paths go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Model {
    pub fault: Option<Fault>,
    /// The order in which it tries the sides.
    pub order: [Side; 6],
}

/// A finished search. Its nodes are tiles, or for [`Fault::CountsHalves`] halves.
struct Flood {
    /// For each node that was reached, its distance and its parent.
    reached: Vec<Option<(u32, u32)>>,
    /// The nodes in the order in which they were reached.
    found: Vec<usize>,
}

impl Flood {
    fn distance(&self, node: usize) -> Option<u32> {
        Some(self.reached.get(node).copied()??.0)
    }
}

impl Model {
    pub const fn new(fault: Option<Fault>) -> Self {
        Self { fault, order: Side::ALL }
    }

    /// The path that the program takes for the answer.
    pub fn solve(&self, floor: &Floor) -> Vec<Tile> {
        let flood = self.flood(floor);
        let goal = self.goal(floor, &flood);
        let Some(&end) = flood.found.iter().find(|&&node| self.tile(node) == goal) else {
            return vec![goal];
        };
        let parent = |&node: &usize| Some(flood.reached[node].filter(|_| node > 0)?.1 as usize);
        let mut path: Vec<_> =
            std::iter::successors(Some(end), parent).map(|node| self.tile(node)).collect();
        path.dedup();
        path.reverse();
        path
    }

    /// Whether the program would answer `path` in some order of sides.
    pub fn could_walk(&self, floor: &Floor, path: &[Tile]) -> bool {
        let (Some(&Tile::FIRST), Some(&end)) = (path.first(), path.last()) else { return false };
        let flood = self.flood(floor);
        let goal = self.goal(floor, &flood);
        let ends_well = match self.fault {
            Some(Fault::WrongFallback { .. })
                if flood.distance(floor.last_tile().index()).is_none() =>
            {
                flood.distance(end.index()) == flood.distance(goal.index())
            }
            _ => end == goal,
        };
        let is_step = |from: Tile, to: Tile, side: Side| {
            let farther = flood.distance(self.node(from, side)).map(|distance| distance + 1);
            self.step(floor, from, side) == Some(to)
                && (self.fault == Some(Fault::DepthFirst)
                    || flood.distance(self.node(to, side.opposite())) == farther)
        };
        ends_well
            && path.len() <= flood.found.len()
            && path
                .windows(2)
                .all(|pair| Side::ALL.iter().any(|&side| is_step(pair[0], pair[1], side)))
    }

    /// How many tiles the program finds at each distance from the start.
    #[cfg(test)]
    pub fn level_widths(&self, floor: &Floor) -> Vec<usize> {
        let flood = self.flood(floor);
        let levels = flood.found.chunk_by(|&a, &b| flood.distance(a) == flood.distance(b));
        levels.map(<[usize]>::len).collect()
    }

    fn flood(&self, floor: &Floor) -> Flood {
        let nodes = floor.dominoes().len() * self.nodes_per_tile();
        let mut flood = Flood { reached: vec![None; nodes], found: Vec::new() };
        let mut pending = VecDeque::from([(0, 0, 0)]);
        while let Some((node, distance, parent)) = pending.pop_front() {
            if flood.reached[node].is_some() {
                continue;
            }
            flood.reached[node] = Some((distance, parent));
            flood.found.push(node);
            let tile = self.tile(node);
            let neighbours = self.order.iter().filter_map(|&side| {
                if self.node(tile, side) != node {
                    return Some(self.node(tile, side));
                }
                Some(self.node(self.step(floor, tile, side)?, side.opposite()))
            });
            let entries = neighbours.map(|next| (next, distance + 1, node as u32));
            if self.fault == Some(Fault::DepthFirst) {
                entries.rev().for_each(|entry| pending.push_front(entry));
            } else {
                pending.extend(entries);
            }
        }
        flood
    }

    fn goal(&self, floor: &Floor, flood: &Flood) -> Tile {
        let highest = self.tile(flood.found.iter().copied().max().unwrap_or(0));
        let last = flood.found.last().copied().unwrap_or(0);
        match self.fault {
            _ if highest == floor.last_tile() => highest,
            Some(Fault::NoFallback) => floor.last_tile(),
            Some(Fault::WrongFallback { found_last: true }) => self.tile(last),
            Some(Fault::WrongFallback { found_last: false }) => {
                let is_as_far = |node: &&usize| flood.distance(**node) == flood.distance(last);
                self.tile(*flood.found.iter().find(is_as_far).unwrap_or(&last))
            }
            _ => highest,
        }
    }

    fn step(&self, floor: &Floor, from: Tile, side: Side) -> Option<Tile> {
        match self.fault {
            Some(Fault::Never(sides)) if sides.contains(&side) => None,
            Some(Fault::Wraps(sides)) if sides.contains(&side) => {
                let offset = links::offsets(floor.size())[side as usize];
                let to = Tile(from.0.checked_add_signed(offset)?);
                let (left, right) = if side.half() == 0 { (to, from) } else { (from, to) };
                (floor.domino(left)?.right() == floor.domino(right)?.left()).then_some(to)
            }
            _ => floor.step(from, side),
        }
    }

    fn nodes_per_tile(&self) -> usize {
        1 + usize::from(self.fault == Some(Fault::CountsHalves))
    }

    /// The node of `tile` that has `side`.
    fn node(&self, tile: Tile, side: Side) -> usize {
        let per_tile = self.nodes_per_tile();
        tile.index().wrapping_mul(per_tile) + side.half() % per_tile
    }

    fn tile(&self, node: usize) -> Tile {
        Tile::from_index(node / self.nodes_per_tile())
    }
}
