//! Floors made to order. A seed means the same floor on every platform.

mod plan;
#[cfg(test)]
mod tests;

use plan::Plan;

use super::{Domino, Floor, Side, Tile};
use crate::random::Random;

/// What a floor is made to test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Random pips, of few enough kinds for the search to spread.
    Random,
    /// One corridor through every tile: the longest path that there is.
    Winding,
    /// Branching corridors that run in all six directions.
    Maze,
    /// The last tile cannot be reached.
    Fallback,
    /// An open floor with many shortest paths.
    ManyPaths,
    /// A tree of corridors whose ends are all equally far, which fills a search's queue.
    WideFrontier,
}

impl Shape {
    pub const ALL: [Self; 6] = [
        Self::Random,
        Self::Winding,
        Self::Maze,
        Self::Fallback,
        Self::ManyPaths,
        Self::WideFrontier,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Winding => "winding",
            Self::Maze => "maze",
            Self::Fallback => "fallback",
            Self::ManyPaths => "many-paths",
            Self::WideFrontier => "wide-frontier",
        }
    }

    /// The least N at which a floor can have this shape.
    pub const fn min_size(self) -> usize {
        match self {
            Self::Random | Self::Winding | Self::Maze => 1,
            Self::Fallback => 2,
            Self::ManyPaths => 3,
            Self::WideFrontier => 6,
        }
    }

    /// A floor of this shape with `size` rows, or with [`Self::min_size`] if that is more.
    pub fn floor(self, size: usize, random: &mut Random) -> Floor {
        let size = size.max(self.min_size());
        let mut faces = [1, 2, 3, 4, 5, 6];
        random.shuffle(&mut faces);
        match self {
            Self::Random => scattered(size, 0, &faces, random),
            Self::Fallback => {
                let cut_off = random.between(1, (Floor::tiles_for(size) / 3).min(2 * size));
                scattered(size, cut_off, &faces, random)
            }
            Self::ManyPaths => open(size, faces, random),
            Self::Winding => winding(size).floor(random),
            Self::Maze => maze(size, random).floor(random),
            Self::WideFrontier => tree(size).floor(random),
        }
    }
}

/// A floor whose every half is drawn from `faces`.
pub fn uniform(size: usize, faces: &[u8], random: &mut Random) -> Floor {
    from_pips(size, |_| [*random.pick(faces), *random.pick(faces)])
}

/// A floor whose answer runs straight down the left edge, while a dead end winds through the rest.
pub fn dead_end(size: usize, random: &mut Random) -> Floor {
    let mut plan = Plan::new(size);
    plan.dig(&[(0, 0), (size - 1, 0)]);
    let mut tiles = vec![plan.tile(0, 0), plan.tile(0, 1)];
    for row in 0..size - 1 {
        let places = 2..size - 1;
        let mut line: Vec<_> = places.map(|place| plan.tile(row, place)).collect();
        if row % 2 == 1 {
            line.reverse();
        }
        tiles.extend(line);
    }
    plan.join(&tiles);
    plan.floor(random)
}

fn from_pips(size: usize, mut pips: impl FnMut(Tile) -> [u8; 2]) -> Floor {
    let dominoes = (0..Floor::tiles_for(size)).filter_map(|index| {
        let [left, right] = pips(Tile::from_index(index));
        Domino::new(left, right)
    });
    Floor::new(size, dominoes.collect()).expect("the size is in range, and pips are 1 to 6")
}

/// Returns a floor of random pips. The last `cut_off` tiles share no face with the others.
fn scattered(size: usize, cut_off: usize, faces: &[u8; 6], random: &mut Random) -> Floor {
    // Most even mixes shut the start in, so the corner round it is of one face.
    let corner = size / 8;
    let (blank, joined) = (uniform(size, &[1], random), Floor::tiles_for(size) - cut_off);
    from_pips(size, |tile| {
        let (row, column) = blank.place(tile);
        let faces = match random.below(8) {
            _ if tile.index() >= joined => &faces[3..],
            _ if row + column / 2 <= corner.min(4) && corner > 0 => &faces[..1],
            0 => &faces[..3],
            _ => &faces[..2],
        };
        [*random.pick(faces), *random.pick(faces)]
    })
}

/// One face with a few obstacles, none on the first rows or the diagonal to the last tile.
fn open(size: usize, faces: [u8; 6], random: &mut Random) -> Floor {
    let blank = uniform(size, &[1], random);
    let (last_row, last_column) = blank.place(blank.last_tile());
    from_pips(size, |tile| {
        let (row, column) = blank.place(tile);
        let is_kept_clear = row < 2 || (column + last_row - row).abs_diff(last_column) <= 2;
        if is_kept_clear || !random.chance(4) { [faces[0]; 2] } else { [faces[1], faces[2]] }
    })
}

fn winding(size: usize) -> Plan {
    let mut plan = Plan::new(size);
    // An even floor would end at the wrong side, so its last two rows are taken in one zigzag.
    let straight = if size % 2 == 1 { size } else { size - 2 };
    let mut tiles = Vec::new();
    for row in 0..straight {
        let columns = size - row % 2;
        let column = |step| if row % 2 == 0 { step } else { columns - 1 - step };
        tiles.extend((0..columns).map(|step| plan.tile(row, column(step))));
    }
    if straight < size {
        let (upper, lower) = (size - 2, size - 1);
        tiles.extend((0..size - 2).flat_map(|at| [plan.tile(upper, at), plan.tile(lower, at)]));
        tiles.extend(
            [(upper, size - 2), (upper, size - 1), (lower, size - 2)]
                .map(|(row, at)| plan.tile(row, at)),
        );
    }
    plan.join(&tiles);
    plan
}

fn maze(size: usize, random: &mut Random) -> Plan {
    let mut plan = Plan::new(size);
    let mut is_dug = vec![false; Floor::tiles_for(size)];
    let mut trail = vec![Tile::FIRST];
    while let Some(&tile) = trail.last() {
        is_dug[tile.index()] = true;
        let mut sides = Side::ALL;
        random.shuffle(&mut sides);
        let mut neighbours = sides.into_iter().filter_map(|side| plan.neighbour(tile, side));
        match neighbours.find(|next| !is_dug[next.index()]) {
            Some(next) => {
                plan.join(&[tile, next]);
                trail.push(next);
            }
            None => drop(trail.pop()),
        }
    }
    plan
}

/// An H-tree, entered at its centre from the first row and left at its last corner.
fn tree(size: usize) -> Plan {
    let mut plan = Plan::new(size);
    let half = 1 << ((size - 1).ilog2() - 1);
    let centre = (half + 1, half - 1);
    plan.dig(&[(0, 0), (0, centre.1), centre]);
    let (mut centres, mut arm) = (vec![centre], half / 2);
    while arm > 0 {
        let mut ends = Vec::new();
        for (row, column) in centres {
            for side in [column - arm, column + arm] {
                for end in [(row - arm, side), (row + arm, side)] {
                    plan.dig(&[(row, column), (row, side), end]);
                    ends.push(end);
                }
            }
        }
        (centres, arm) = (ends, arm / 2);
    }
    let (corner, last_row) = (centres[centres.len() - 1], size - 1);
    plan.dig(&[corner, (last_row, corner.1), (last_row, size - 1 - last_row % 2)]);
    plan
}
