//! The one plain statement of the step rule. The solver is tested against it.

use super::{Floor, Tile};

/// One of the six places where a tile can touch another, in the order of their tile numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Above the left half.
    UpLeft,
    /// Above the right half.
    UpRight,
    /// Beside the left half.
    Left,
    /// Beside the right half.
    Right,
    /// Below the left half.
    DownLeft,
    /// Below the right half.
    DownRight,
}

impl Side {
    /// All six, in order.
    pub const ALL: [Self; 6] =
        [Self::UpLeft, Self::UpRight, Self::Left, Self::Right, Self::DownLeft, Self::DownRight];

    /// The half that has this side: 0 for the left, 1 for the right.
    pub(crate) const fn half(self) -> usize {
        self as usize % 2
    }

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[5 - self as usize]
    }
}

/// Two halves that share an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    pub neighbour: Tile,
    pub own_pips: u8,
    pub neighbour_pips: u8,
}

/// Why some tiles are no walk across a floor. Steps count the tiles of the path from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathError {
    /// The path is empty, or does not start on tile 1.
    WrongStart,
    /// The floor has no tile of this number.
    NoSuchTile {
        /// Where in the path it stands.
        step: usize,
        /// The number.
        tile: Tile,
    },
    /// Two tiles in a row share no edge.
    NotTouching {
        /// Where in the path `to` stands.
        step: usize,
        /// The tile that is left.
        from: Tile,
        /// The tile that is entered.
        to: Tile,
    },
    /// Two tiles in a row touch with different pips.
    PipsDiffer {
        /// Where in the path `to` stands.
        step: usize,
        /// The tile that is left.
        from: Tile,
        /// The tile that is entered.
        to: Tile,
        /// The pips on the touching halves of `from` and `to`.
        pips: (u8, u8),
    },
}

impl PathError {
    /// Returns its name in JSON.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongStart => "wrong-start",
            Self::NoSuchTile { .. } => "no-such-tile",
            Self::NotTouching { .. } => "not-touching",
            Self::PipsDiffer { .. } => "pips-differ",
        }
    }
}

impl Floor {
    /// The tile that one step through `side` leads to, if the halves that meet there are equal.
    ///
    /// ```
    /// use tiltile::domino::{Floor, Side, Tile};
    ///
    /// let floor: Floor = "2\n1 2\n2 5\n6 2".parse()?;
    /// assert_eq!(floor.step(Tile(1), Side::Right), Some(Tile(2)));
    /// assert_eq!(floor.step(Tile(1), Side::DownRight), None);
    /// # Ok::<(), tiltile::InputError>(())
    /// ```
    pub fn step(&self, from: Tile, side: Side) -> Option<Tile> {
        let contact = self.contact(from, side)?;
        (contact.own_pips == contact.neighbour_pips).then_some(contact.neighbour)
    }

    /// Walks `path` from tile 1 by the plain rule, and returns the tile on which it ends.
    ///
    /// ```
    /// use tiltile::domino::{Floor, PathError, Tile};
    ///
    /// let floor: Floor = "2\n1 2\n2 5\n6 2".parse()?;
    /// assert_eq!(floor.replay([1, 2, 3].map(Tile)), Ok(Tile(3)));
    /// assert!(matches!(floor.replay([1, 3].map(Tile)), Err(PathError::PipsDiffer { .. })));
    /// # Ok::<(), tiltile::InputError>(())
    /// ```
    pub fn replay(&self, path: impl IntoIterator<Item = Tile>) -> Result<Tile, PathError> {
        let mut path = path.into_iter();
        let mut from =
            path.next().filter(|&tile| tile == Tile::FIRST).ok_or(PathError::WrongStart)?;
        for (to, step) in path.zip(2..) {
            self.domino(to).ok_or(PathError::NoSuchTile { step, tile: to })?;
            let mut contacts = Side::ALL.into_iter().filter_map(|side| self.contact(from, side));
            let contact = contacts
                .find(|contact| contact.neighbour == to)
                .ok_or(PathError::NotTouching { step, from, to })?;
            if contact.own_pips != contact.neighbour_pips {
                let pips = (contact.own_pips, contact.neighbour_pips);
                return Err(PathError::PipsDiffer { step, from, to, pips });
            }
            from = to;
        }
        Ok(from)
    }

    /// What touches `tile` on `side`, whatever its pips.
    #[doc(hidden)]
    pub fn contact(&self, tile: Tile, side: Side) -> Option<Contact> {
        self.domino(tile)?;
        let (row, left) = self.place(tile);
        let column = left + side.half();
        let (_, own_pips) = self.half(row, column)?;
        let (neighbour, neighbour_pips) = match side {
            Side::UpLeft | Side::UpRight => self.half(row.checked_sub(1)?, column)?,
            Side::DownLeft | Side::DownRight => self.half(row + 1, column)?,
            Side::Left => self.half(row, column.checked_sub(1)?)?,
            Side::Right => self.half(row, column + 1)?,
        };
        Some(Contact { neighbour, own_pips, neighbour_pips })
    }
}
