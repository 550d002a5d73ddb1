//! The one plain statement of the tilt rule. Every solver is tested against it.

use super::{Board, Cell, Color, Direction, Marble, Position, Square};

/// What ended a marble's roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// A wall, or the edge of the board.
    Wall,
    /// A marble of this colour that had already stopped.
    Marble(Color),
    /// A hole, into which it dropped.
    Hole,
}

/// One marble's part in a tilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roll {
    /// The marble's colour.
    pub color: Color,
    /// Where it lay.
    pub from: Cell,
    /// Where it stopped, or the hole that it dropped into.
    pub to: Cell,
    /// What ended the roll.
    pub stop: Stop,
}

/// How the game stands after a tilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// A red marble is left, and no blue one has dropped.
    Open,
    /// Every red marble has dropped, and no blue one.
    Won,
    /// A blue marble dropped.
    Lost,
}

impl Status {
    /// How the game stands once `tilt` follows. When it is lost, no later tilt wins it.
    pub(crate) fn after(self, tilt: &Tilt) -> Self {
        if self == Self::Lost { self } else { tilt.status() }
    }
}

/// Everything that happened in one tilt.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tilt {
    /// The way the board was tilted.
    pub direction: Direction,
    /// Every marble's roll, line by line, with the marble in front first.
    pub rolls: Vec<Roll>,
    /// Where the marbles lie afterwards.
    pub after: Position,
}

impl Tilt {
    /// Whether this tilt won, lost or left the game open.
    pub fn status(&self) -> Status {
        if self.rolls.iter().any(|roll| roll.color == Color::Blue && roll.stop == Stop::Hole) {
            Status::Lost
        } else if self.after.cells(Color::Red).next().is_none() {
            Status::Won
        } else {
            Status::Open
        }
    }

    /// Returns a tilt that somebody says takes red and blue `from` their cells `to` others, as far
    /// as a picture needs it. A marble that left its line is drawn with no trail.
    #[doc(hidden)]
    pub fn claimed(direction: Direction, from: [Cell; 2], to: [Cell; 2], after: Position) -> Self {
        let is_across = direction.offset().0 == 0;
        let rolls = [Color::Red, Color::Blue].map(|color| {
            let (from, to) = (from[color as usize], to[color as usize]);
            let is_in_line = if is_across { from.row == to.row } else { from.column == to.column };
            Roll { color, from: if is_in_line { from } else { to }, to, stop: Stop::Wall }
        });
        Self { direction, rolls: rolls.into(), after }
    }
}

impl Board {
    /// Tilts the board once from `position`: [`Board::start`], or an earlier [`Tilt::after`].
    ///
    /// ```
    /// use tiltile::marble::{Board, Color, Direction, Status, Stop};
    ///
    /// let board: Board = "..B.R.O".parse()?;
    /// let left = board.tilt(board.start(), Direction::Left);
    /// assert_eq!(left.rolls[1].stop, Stop::Marble(Color::Blue));
    ///
    /// // Red drops first, but blue follows it.
    /// assert_eq!(board.tilt(&left.after, Direction::Right).status(), Status::Lost);
    /// # Ok::<(), tiltile::InputError>(())
    /// ```
    pub fn tilt(&self, position: &Position, direction: Direction) -> Tilt {
        let mut marbles = position.marbles().to_vec();
        marbles.sort_unstable_by_key(|marble| line_then_front_first(marble.cell, direction));

        let mut rolls = Vec::with_capacity(marbles.len());
        let mut stopped: Vec<Marble> = Vec::with_capacity(marbles.len());
        for marble in marbles {
            // In this order, only the marble that stopped last can be in the way.
            let roll = self.roll(marble, direction, stopped.last());
            if roll.stop != Stop::Hole {
                stopped.push(Marble { cell: roll.to, color: roll.color });
            }
            rolls.push(roll);
        }
        Tilt { direction, rolls, after: Position::new(stopped) }
    }

    fn roll(&self, marble: Marble, direction: Direction, ahead: Option<&Marble>) -> Roll {
        let mut at = marble.cell;
        let stop = loop {
            if self.square(at) == Square::Hole {
                break Stop::Hole;
            }
            let Some(next) = self.open_neighbour(at, direction) else { break Stop::Wall };
            if let Some(other) = ahead.filter(|other| other.cell == next) {
                break Stop::Marble(other.color);
            }
            at = next;
        };
        Roll { color: marble.color, from: marble.cell, to: at, stop }
    }
}

fn line_then_front_first(Cell { row, column }: Cell, direction: Direction) -> (usize, usize) {
    match direction {
        Direction::Left => (row, column),
        Direction::Right => (row, usize::MAX - column),
        Direction::Up => (column, row),
        Direction::Down => (column, usize::MAX - row),
    }
}
