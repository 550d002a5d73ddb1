//! From the steps that a floor should allow to pips that allow them.
//!
//! Joined halves form groups that share a face. Touching groups then get different faces, as in
//! colouring a map, so that no other step opens.

use super::from_pips;
use crate::domino::{Floor, Side, Tile};
use crate::random::Random;

pub struct Plan {
    /// A floor of the right size, to ask what touches what.
    blank: Floor,
    /// A union-find forest of the halves, in which a root is its own parent.
    parents: Vec<usize>,
}

impl Plan {
    pub fn new(size: usize) -> Self {
        Self {
            blank: from_pips(size, |_| [1, 1]),
            parents: (0..2 * Floor::tiles_for(size)).collect(),
        }
    }

    /// The tile at a place in a row, both counted from 0.
    pub fn tile(&self, row: usize, place: usize) -> Tile {
        Tile::from_index(row * self.blank.size() - row / 2 + place)
    }

    pub fn neighbour(&self, tile: Tile, side: Side) -> Option<Tile> {
        self.blank.step(tile, side)
    }

    /// Opens the steps along `tiles`, each of which touches the next.
    pub fn join(&mut self, tiles: &[Tile]) {
        for pair in tiles.windows(2) {
            let side = self.blank.side_between(pair[0], pair[1]).expect("the tiles touch");
            let root = self.root(half(pair[0], side));
            let other = self.root(half(pair[1], side.opposite()));
            self.parents[root.max(other)] = root.min(other);
        }
    }

    /// Opens a corridor through `corners`, each a row and a place, and in line with the next.
    pub fn dig(&mut self, corners: &[(usize, usize)]) {
        let span = |from: usize, to: usize| from.min(to)..=from.max(to);
        for pair in corners.windows(2) {
            let (rows, places) = (span(pair[0].0, pair[1].0), span(pair[0].1, pair[1].1));
            let line = rows.flat_map(|row| places.clone().map(move |place| (row, place)));
            let tiles: Vec<_> = line.map(|(row, place)| self.tile(row, place)).collect();
            self.join(&tiles);
        }
    }

    /// Chooses pips that give the planned links. A group that touches all six faces opens one more
    /// step. The largest choose first to avoid it.
    pub fn floor(mut self, random: &mut Random) -> Floor {
        let mut halves: Vec<_> =
            (0..self.parents.len()).map(|half| (self.root(half), half)).collect();
        halves.sort_unstable();
        let mut groups: Vec<_> = halves.chunk_by(|a, b| a.0 == b.0).collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));

        let mut pips = vec![0u8; halves.len()];
        for group in groups {
            let mut taken = [false; 7];
            for &(_, own) in group {
                for side in Side::ALL.into_iter().filter(|side| side.half() == own % 2) {
                    if let Some(tile) = self.neighbour(Tile::from_index(own / 2), side) {
                        taken[usize::from(pips[half(tile, side.opposite())])] = true;
                    }
                }
            }
            let first = random.below(6);
            let mut faces = (first..first + 6).map(|face| face % 6 + 1);
            let face = faces.find(|&face| !taken[face]).unwrap_or(first + 1);
            group.iter().for_each(|&(_, own)| pips[own] = face as u8);
        }
        from_pips(self.blank.size(), |tile| {
            [Side::Left, Side::Right].map(|side| pips[half(tile, side)])
        })
    }

    fn root(&mut self, mut half: usize) -> usize {
        while self.parents[half] != half {
            self.parents[half] = self.parents[self.parents[half]];
            half = self.parents[half];
        }
        half
    }
}

fn half(tile: Tile, side: Side) -> usize {
    2 * tile.index() + side.half()
}
