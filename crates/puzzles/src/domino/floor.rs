use std::fmt;

/// A tile's number, counted from 1, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub u32);

impl Tile {
    /// The tile on which every path starts.
    pub const FIRST: Self = Self(1);

    /// The tile's place in a list of all tiles. The number 0 lands outside every list.
    #[doc(hidden)]
    pub fn index(self) -> usize {
        (self.0 as usize).wrapping_sub(1)
    }

    #[doc(hidden)]
    pub fn from_index(index: usize) -> Self {
        Self(index as u32 + 1)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The pips on a tile's two halves, each from 1 to 6.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Domino(
    /// The left pips in the low four bits, the right pips in the high four.
    pub(super) u8,
);

impl Domino {
    /// Returns a domino, or `None` unless both halves show 1 to 6.
    pub const fn new(left: u8, right: u8) -> Option<Self> {
        match (left, right) {
            (1..=6, 1..=6) => Some(Self(left | right << 4)),
            _ => None,
        }
    }

    /// The pips on the left half.
    pub const fn left(self) -> u8 {
        self.0 & 15
    }

    /// The pips on the right half.
    pub const fn right(self) -> u8 {
        self.0 >> 4
    }
}

impl fmt::Debug for Domino {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "[{}|{}]", self.left(), self.right())
    }
}

/// N rows of dominoes, held in one byte a tile.
///
/// Its text, from [`Display`](fmt::Display), is the input of the judged problem.
///
/// ```
/// use tiltile::domino::{Domino, Floor, Tile};
///
/// let floor = Floor::new(2, vec![Domino::new(1, 6).unwrap(); 3])?;
/// assert_eq!(floor.last_tile(), Tile(3));
/// assert_eq!(floor, floor.to_string().parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Floor {
    size: usize,
    dominoes: Vec<Domino>,
}

/// Why some dominoes make no floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FloorError {
    /// N is 0, or more than [`Floor::MAX_SIZE`].
    SizeOutOfRange,
    /// The number of dominoes is not N * N - N / 2.
    WrongTileCount {
        /// The number that N calls for.
        expected: usize,
        /// The number given.
        found: usize,
    },
}

impl Floor {
    /// The largest N.
    pub const MAX_SIZE: usize = 10_000;

    /// Makes a floor of `size` rows from its dominoes, in the order of their tile numbers.
    pub fn new(size: usize, dominoes: Vec<Domino>) -> Result<Self, FloorError> {
        if !(1..=Self::MAX_SIZE).contains(&size) {
            return Err(FloorError::SizeOutOfRange);
        }
        let (expected, found) = (Self::tiles_for(size), dominoes.len());
        if found != expected {
            return Err(FloorError::WrongTileCount { expected, found });
        }
        Ok(Self { size, dominoes })
    }

    /// N, the number of rows.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The dominoes, in the order of their tile numbers.
    pub fn dominoes(&self) -> &[Domino] {
        &self.dominoes
    }

    /// The domino on `tile`, if the floor has such a tile.
    pub fn domino(&self, tile: Tile) -> Option<Domino> {
        self.dominoes.get(tile.index()).copied()
    }

    /// The highest-numbered tile.
    pub fn last_tile(&self) -> Tile {
        Tile::from_index(self.dominoes.len() - 1)
    }

    pub(crate) const fn tiles_for(size: usize) -> usize {
        size * size - size / 2
    }

    /// The row of a tile of this floor and the column of its left half, from 0 and in halves.
    #[doc(hidden)]
    pub fn place(&self, tile: Tile) -> (usize, usize) {
        let two_rows = 2 * self.size - 1;
        let (pair, offset) = (tile.index() / two_rows, tile.index() % two_rows);
        match offset.checked_sub(self.size) {
            None => (2 * pair, 2 * offset),
            Some(offset) => (2 * pair + 1, 2 * offset + 1),
        }
    }

    /// The tile that covers a half-sized cell, and the pips there.
    #[doc(hidden)]
    pub fn half(&self, row: usize, column: usize) -> Option<(Tile, u8)> {
        let shift = row % 2;
        let along = column.checked_sub(shift)?;
        if row >= self.size || along / 2 >= self.size - shift {
            return None;
        }
        let index = row * self.size - row / 2 + along / 2;
        let domino = self.dominoes[index];
        let pips = if along % 2 == 0 { domino.left() } else { domino.right() };
        Some((Tile::from_index(index), pips))
    }
}

impl fmt::Display for Floor {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.size)?;
        for dominoes in self.dominoes.chunks(4096) {
            let line = |domino: &Domino| [b'0' + domino.left(), b' ', b'0' + domino.right(), b'\n'];
            let lines: Vec<u8> = dominoes.iter().flat_map(line).collect();
            out.write_str(&String::from_utf8_lossy(&lines))?;
        }
        Ok(())
    }
}
