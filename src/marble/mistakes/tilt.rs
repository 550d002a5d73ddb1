//! A tilt as programs write it, with the faults that concern the rule.

use super::Fault;
use crate::marble::{Board, Cell, Color, Direction, Square};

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

    pub fn tilt(self, board: &Board, direction: Direction, fault: Option<Fault>) -> After {
        let Self { red, blue } = self.roll(board, direction, fault);
        let dropped = |cell| board.square(cell) == Square::Hole;
        match (dropped(red), blue.is_some_and(dropped), fault) {
            (false, false, _) => After::Open(Self { red, blue }),
            (true, false, _)
            | (true, true, Some(Fault::BothDropWins))
            | (true, true, Some(Fault::BlueDropIgnored { both_win: true, .. })) => After::Won,
            (false, true, Some(Fault::BlueDropIgnored { rolls_out, .. })) => {
                After::Open(Self { red, blue: blue.filter(|_| rolls_out) })
            }
            (_, true, _) => After::Lost,
        }
    }

    /// Where the marbles stop. One that drops stops on the hole.
    pub fn roll(self, board: &Board, direction: Direction, fault: Option<Fault>) -> Self {
        let is_hole = |cell| board.square(cell) == Square::Hole;
        let drops = |cell| is_hole(cell) && fault != Some(Fault::RollsOverHole);
        let roll = |mut at: Cell, other: Option<Cell>| {
            let other =
                other.filter(|&cell| !is_hole(cell) && fault != Some(Fault::MarblesOverlap));
            while let Some(next) =
                board.open_neighbour(at, direction).filter(|&to| Some(to) != other)
            {
                at = next;
                if drops(at) {
                    break;
                }
            }
            at
        };
        let (down, right) = direction.offset();
        let lead = |cell: Cell| down * cell.row as isize + right * cell.column as isize;
        let red_first = match fault {
            Some(Fault::RollsFirst(color)) => color == Color::Red,
            _ => self.blue.is_none_or(|blue| lead(self.red) > lead(blue)),
        };
        if red_first {
            let red = roll(self.red, self.blue);
            Self { red, blue: self.blue.map(|blue| roll(blue, Some(red))) }
        } else {
            let blue = self.blue.map(|blue| roll(blue, Some(self.red)));
            Self { red: roll(self.red, blue), blue }
        }
    }
}
