//! A program for floors, as a set of independent choices.
//!
//! [`Model::RIGHT`] makes every choice well, and any of them can be changed, alone or together.
//! Authors try the six sides in any of 720 orders, so an answer is matched against a model by a
//! property that holds in all of them: [`Model::could_print`].

mod flood;
#[cfg(test)]
mod tests;

use flood::Flood;

use super::{Floor, Side, Tile};

/// A program, as far as its answers go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Model {
    pub unit: Unit,
    /// The order in which it tries the sides.
    pub order: [Side; 6],
    /// No step goes through these.
    pub skipped: Sides,
    /// Neighbours through these come from tile numbers, with no test for the end of a row.
    pub wrapping: Sides,
    pub traversal: Traversal,
    pub fallback: Fallback,
    pub first_line: FirstLine,
    pub prints_backwards: bool,
}

/// What the search steps between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    Tile,
    /// Crossing a tile is a step too.
    Half,
}

/// A set of sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sides(u8);

/// The kind of search. Either has one visited set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Traversal {
    BreadthFirst,
    DepthFirst,
}

/// The goal when the last tile is not reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fallback {
    Highest,
    /// The path is traced back from the last tile all the same.
    LastTile,
    FoundLast,
    /// The first found of the farthest.
    Farthest,
    /// Any tile that was reached. It prints the start alone.
    AnyReached,
}

/// The number that is printed above the path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FirstLine {
    Tiles,
    Steps,
    Goal,
}

impl Sides {
    pub const NONE: Self = Self(0);

    pub fn of(sides: &[Side]) -> Self {
        Self(sides.iter().fold(0, |bits, &side| bits | 1 << side as u8))
    }

    pub fn with(self, sides: &[Side]) -> Self {
        Self(self.0 | Self::of(sides).0)
    }

    pub fn contains(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 == 1
    }
}

impl Model {
    pub const RIGHT: Self = Self {
        unit: Unit::Tile,
        order: Side::ALL,
        skipped: Sides::NONE,
        wrapping: Sides::NONE,
        traversal: Traversal::BreadthFirst,
        fallback: Fallback::Highest,
        first_line: FirstLine::Tiles,
        prints_backwards: false,
    };

    /// The path that the program takes for the answer, from the start.
    pub fn solve(&self, floor: &Floor) -> Vec<Tile> {
        Flood::new(self, floor).path()
    }

    /// The first line, and the tiles under it.
    pub fn print(&self, floor: &Floor) -> (i64, Vec<Tile>) {
        let path = self.solve(floor);
        (self.count(&path), self.reversed_if_backwards(path))
    }

    /// Whether the program would print `count` and `tiles` in some order of sides.
    pub fn could_print(&self, floor: &Floor, count: i64, tiles: Vec<Tile>) -> bool {
        let path = self.reversed_if_backwards(tiles);
        count == self.count(&path) && Flood::new(self, floor).allows(&path)
    }

    /// The first line, above `tiles` as they are printed.
    pub fn first_line_above(&self, tiles: &[Tile]) -> i64 {
        self.count(&self.reversed_if_backwards(tiles.into()))
    }

    pub fn reaches_last_tile(&self, floor: &Floor) -> bool {
        Flood::new(self, floor).reaches_last_tile()
    }

    /// How many tiles the program finds at each distance from the start.
    pub fn level_widths(&self, floor: &Floor) -> Vec<usize> {
        Flood::new(self, floor).level_widths()
    }

    fn count(&self, path: &[Tile]) -> i64 {
        match self.first_line {
            FirstLine::Tiles => path.len() as i64,
            FirstLine::Steps => path.len() as i64 - 1,
            FirstLine::Goal => path.last().map_or(0, |goal| goal.0.into()),
        }
    }

    /// A path as it is printed, or printed tiles as a path.
    fn reversed_if_backwards(&self, mut tiles: Vec<Tile>) -> Vec<Tile> {
        if self.prints_backwards {
            tiles.reverse();
        }
        tiles
    }
}
