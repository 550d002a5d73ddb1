use std::fmt;

/// A way to tilt the board.
///
/// The order of the variants breaks ties between shortest routes.
///
/// ```
/// use tiltile::marble::Direction;
///
/// assert_eq!(Direction::from_letter('u'), Some(Direction::Up));
/// assert_eq!(Direction::Up.to_string(), "U");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
}

impl Direction {
    /// All four, in order.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// `L`, `R`, `U` or `D`.
    pub const fn letter(self) -> char {
        ['L', 'R', 'U', 'D'][self as usize]
    }

    /// The direction with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    #[doc(hidden)]
    pub const fn arrow(self) -> &'static str {
        ["←", "→", "↑", "↓"][self as usize]
    }

    /// The change of row and of column in one step.
    #[doc(hidden)]
    pub const fn offset(self) -> (isize, isize) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(formatter)
    }
}
