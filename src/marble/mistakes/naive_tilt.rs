//! Each way to write a tilt, on the board's own cells.

use super::{Collision, Hole, Rule};
use crate::marble::{Board, Cell, Color, Direction, Square};

pub struct Rolled {
    pub red: Cell,
    pub blue: Option<Cell>,
    pub red_drops: bool,
    pub blue_drops: bool,
    pub is_red_ahead: bool,
}

pub fn tilt(
    rule: Rule,
    board: &Board,
    (red, blue): (Cell, Option<Cell>),
    way: Direction,
) -> Rolled {
    let (hole, collision) = (rule.holes[way as usize], rule.collisions[way as usize]);
    let is_hole = |cell| board.square(cell) == Square::Hole;
    let takes =
        |color| hole != Hole::TakesNone && (hole != Hole::TakesOnlyRed || color == Color::Red);
    let is_letter = |cell| match board.square(cell) {
        Square::Red => rule.start_blocks[0],
        Square::Blue => rule.start_blocks[1],
        _ => false,
    };
    let roll = |color, mut at, other: Option<Cell>| {
        while let Some(next) = board.open_neighbour(at, way) {
            if is_letter(next) || Some(next) == other && !is_hole(next) {
                break;
            }
            at = next;
            if is_hole(at) && takes(color) && hole != Hole::TakesOnlyStopped {
                break;
            }
        }
        at
    };
    let (down, right) = way.offset();
    let progress =
        |cell: Cell| (down + right) * (cell.row * board.columns() + cell.column) as isize;
    let is_red_ahead = blue.is_none_or(|blue| progress(red) > progress(blue));
    let first = match collision {
        Collision::FrontRollsFirst => Some(is_red_ahead),
        Collision::RearRollsFirst => Some(!is_red_ahead),
        Collision::RollsFirst(color) => Some(color == Color::Red),
        _ => None,
    };
    let (mut new_red, mut new_blue);
    if first == Some(true) {
        new_red = roll(Color::Red, red, blue);
        new_blue = blue.map(|blue| roll(Color::Blue, blue, Some(new_red)));
    } else {
        new_blue = blue.map(|blue| roll(Color::Blue, blue, first.map(|_| red)));
        new_red = roll(Color::Red, red, first.and(new_blue));
    }
    if Some(new_red) == new_blue && !is_hole(new_red) {
        let behind =
            board.open_neighbour(new_red, Direction::ALL[way as usize ^ 1]).unwrap_or(new_red);
        match (collision, is_red_ahead) {
            (Collision::StepsBack(Color::Red), _) | (Collision::FrontStepsBack, true) => {
                new_red = behind
            }
            (Collision::StepsBack(Color::Blue) | Collision::FrontStepsBack, _) => {
                new_blue = Some(behind)
            }
            _ => {}
        }
    }
    Rolled {
        red: new_red,
        blue: new_blue,
        red_drops: is_hole(new_red) && takes(Color::Red),
        blue_drops: new_blue.is_some_and(is_hole) && takes(Color::Blue),
        is_red_ahead,
    }
}
