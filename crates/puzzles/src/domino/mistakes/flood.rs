//! A model's search over a whole floor, and the paths that it allows.

use std::collections::VecDeque;

use super::{Fallback, Model, Traversal, Unit};
use crate::domino::{Floor, Side, Tile, links};

/// A finished search. Its nodes are the model's [`Unit`]s, and the start is 0.
pub struct Flood<'a> {
    model: &'a Model,
    floor: &'a Floor,
    nodes_per_tile: usize,
    /// For each node that was reached, its distance and its parent.
    reached: Vec<Option<(u32, u32)>>,
    /// The nodes in the order in which they were reached.
    found: Vec<usize>,
}

impl<'a> Flood<'a> {
    pub fn new(model: &'a Model, floor: &'a Floor) -> Self {
        let nodes_per_tile = match model.unit {
            Unit::Tile => 1,
            Unit::Half => 2,
        };
        let reached = vec![None; floor.dominoes().len() * nodes_per_tile];
        let mut flood = Self { model, floor, nodes_per_tile, reached, found: Vec::new() };
        let mut pending = VecDeque::from([(0, 0, 0)]);
        while let Some((node, distance, parent)) = pending.pop_front() {
            if flood.reached[node].is_some() {
                continue;
            }
            flood.reached[node] = Some((distance, parent));
            flood.found.push(node);
            let neighbours = model.order.iter().filter_map(|&side| flood.neighbour(node, side));
            let entries = neighbours.map(|next| (next, distance + 1, node as u32));
            match model.traversal {
                Traversal::BreadthFirst => pending.extend(entries),
                Traversal::DepthFirst => entries.rev().for_each(|entry| pending.push_front(entry)),
            }
        }
        flood
    }

    /// The path to the goal, or the goal alone if it was not reached.
    pub fn path(&self) -> Vec<Tile> {
        let goal = self.goal();
        let Some(&end) = self.found.iter().find(|&&node| self.tile(node) == goal) else {
            return vec![goal];
        };
        let parent = |&node: &usize| Some(self.reached[node].filter(|_| node > 0)?.1 as usize);
        let mut path: Vec<_> =
            std::iter::successors(Some(end), parent).map(|node| self.tile(node)).collect();
        path.dedup();
        path.reverse();
        path
    }

    /// Whether some order of sides could give `path`.
    pub fn allows(&self, path: &[Tile]) -> bool {
        if self.model.fallback == Fallback::LastTile && !self.reaches_last_tile() {
            return path == [self.floor.last_tile()];
        }
        let (Some(&Tile::FIRST), Some(&end)) = (path.first(), path.last()) else { return false };
        path.len() <= self.found.len()
            && self.allows_goal(end)
            && path.windows(2).all(|pair| self.allows_step(pair[0], pair[1]))
    }

    pub fn reaches_last_tile(&self) -> bool {
        self.distance(self.node(self.floor.last_tile(), Side::Left)).is_some()
    }

    pub fn level_widths(&self) -> Vec<usize> {
        let levels = self.found.chunk_by(|&a, &b| self.distance(a) == self.distance(b));
        levels.map(<[usize]>::len).collect()
    }

    fn goal(&self) -> Tile {
        let node = match self.model.fallback {
            _ if self.reaches_last_tile() => return self.floor.last_tile(),
            Fallback::LastTile => return self.floor.last_tile(),
            Fallback::Highest => self.found.iter().copied().max(),
            Fallback::AnyReached => None,
            Fallback::FoundLast => self.found.last().copied(),
            Fallback::Farthest => self.farthest().next(),
        };
        self.tile(node.unwrap_or(0))
    }

    fn farthest(&self) -> impl Iterator<Item = usize> {
        let most = self.found.iter().filter_map(|&node| self.distance(node)).max();
        self.found.iter().copied().filter(move |&node| self.distance(node) == most)
    }

    fn allows_goal(&self, end: Tile) -> bool {
        if self.model.fallback == Fallback::AnyReached && !self.reaches_last_tile() {
            return true;
        }
        let follows_order = matches!(self.model.fallback, Fallback::FoundLast | Fallback::Farthest);
        if !follows_order || self.reaches_last_tile() {
            return end == self.goal();
        }
        match self.model.traversal {
            Traversal::BreadthFirst => self.farthest().any(|node| self.tile(node) == end),
            Traversal::DepthFirst => true,
        }
    }

    fn allows_step(&self, from: Tile, to: Tile) -> bool {
        let leads_on = |side: Side| match self.model.traversal {
            Traversal::BreadthFirst => {
                let farther = self.distance(self.node(from, side)).map(|distance| distance + 1);
                self.distance(self.node(to, side.opposite())) == farther
            }
            Traversal::DepthFirst => true,
        };
        Side::ALL.into_iter().any(|side| self.step(from, side) == Some(to) && leads_on(side))
    }

    /// The node beyond `side`, or the tile's other half if the side belongs to that.
    fn neighbour(&self, node: usize, side: Side) -> Option<usize> {
        let tile = self.tile(node);
        match self.node(tile, side) {
            other_half if other_half != node => Some(other_half),
            _ => Some(self.node(self.step(tile, side)?, side.opposite())),
        }
    }

    fn step(&self, from: Tile, side: Side) -> Option<Tile> {
        let floor = self.floor;
        if self.model.skipped.contains(side) {
            return None;
        } else if !self.model.wrapping.contains(side) {
            return floor.step(from, side);
        }
        let to = Tile(from.0.checked_add_signed(links::offsets(floor.size())[side as usize])?);
        let (left, right) = if side.half() == 0 { (to, from) } else { (from, to) };
        (floor.domino(left)?.right() == floor.domino(right)?.left()).then_some(to)
    }

    fn distance(&self, node: usize) -> Option<u32> {
        Some(self.reached.get(node).copied()??.0)
    }

    /// The node of `tile` that has `side`.
    fn node(&self, tile: Tile, side: Side) -> usize {
        tile.index().wrapping_mul(self.nodes_per_tile) + side.half() % self.nodes_per_tile
    }

    fn tile(&self, node: usize) -> Tile {
        Tile::from_index(node / self.nodes_per_tile)
    }
}
