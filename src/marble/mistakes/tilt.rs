//! A tilt as programs write it.

use crate::marble::{Board, Cell, Color, Direction, Square};

/// What a program believes the rule to be.
///
/// Many write each direction out by itself, so the arrays have a choice for each of
/// [`Direction::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub collisions: [Collision; 4],
    pub both_drop_wins: [bool; 4],
    pub blue_drop: BlueDrop,
    pub hole: Hole,
}

/// How the marbles get in each other's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Collision {
    FrontRollsFirst,
    /// This one finishes rolling before the other begins.
    RollsFirst(Color),
    Overlap,
}

/// What follows when blue drops, unless that is taken for a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlueDrop {
    EndsBranch,
    EndsSearch,
    /// Play goes on if red is left. Blue stays in the hole, or `rolls_out` again.
    Ignored {
        rolls_out: bool,
    },
}

/// Which marbles drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hole {
    TakesRolling,
    TakesOnlyStopped,
}

/// Where a program believes the marbles to be. A faulty one may lose blue, or put it anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marbles {
    pub red: Cell,
    pub blue: Option<Cell>,
}

/// How a program believes that a tilt ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum After {
    Open(Marbles),
    Won,
    Lost,
}

impl Marbles {
    pub fn start(board: &Board) -> Option<Self> {
        let first = |color| board.start().cells(color).next();
        Some(Self { red: first(Color::Red)?, blue: first(Color::Blue) })
    }
}

impl Rule {
    pub const RIGHT: Self = Self {
        collisions: [Collision::FrontRollsFirst; 4],
        both_drop_wins: [false; 4],
        blue_drop: BlueDrop::EndsBranch,
        hole: Hole::TakesRolling,
    };

    pub(super) fn tilt(&self, board: &Board, from: Marbles, direction: Direction) -> After {
        let Marbles { red, blue } = self.roll(board, from, direction);
        let dropped = |cell| board.square(cell) == Square::Hole;
        match (dropped(red), blue.is_some_and(dropped), self.blue_drop) {
            (false, false, _) => After::Open(Marbles { red, blue }),
            (true, false, _) => After::Won,
            (true, true, _) if self.both_drop_wins[direction as usize] => After::Won,
            (false, true, BlueDrop::Ignored { rolls_out }) => {
                After::Open(Marbles { red, blue: blue.filter(|_| rolls_out) })
            }
            (_, true, _) => After::Lost,
        }
    }

    /// Where the marbles stop. One that drops stops on the hole.
    pub(super) fn roll(&self, board: &Board, from: Marbles, direction: Direction) -> Marbles {
        let collision = self.collisions[direction as usize];
        let is_hole = |cell| board.square(cell) == Square::Hole;
        let roll = |mut at: Cell, other: Option<Cell>| {
            let other = other.filter(|&cell| collision != Collision::Overlap && !is_hole(cell));
            while let Some(next) =
                board.open_neighbour(at, direction).filter(|&to| Some(to) != other)
            {
                at = next;
                if self.hole == Hole::TakesRolling && is_hole(at) {
                    break;
                }
            }
            at
        };
        let (down, right) = direction.offset();
        let lead = |cell: Cell| down * cell.row as isize + right * cell.column as isize;
        let red_first = match collision {
            Collision::RollsFirst(color) => color == Color::Red,
            Collision::FrontRollsFirst | Collision::Overlap => {
                from.blue.is_none_or(|blue| lead(from.red) > lead(blue))
            }
        };
        if red_first {
            let red = roll(from.red, from.blue);
            Marbles { red, blue: from.blue.map(|blue| roll(blue, Some(red))) }
        } else {
            let blue = from.blue.map(|blue| roll(blue, Some(from.red)));
            Marbles { red: roll(from.red, blue), blue }
        }
    }
}
