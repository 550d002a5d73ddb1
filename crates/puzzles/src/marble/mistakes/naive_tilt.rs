//! Each way to write a tilt, on the board's own cells.

use super::rule::case;
use super::{BothDrop, Collision, Ending, Hole, Rule};
use crate::marble::{Board, Cell, Color, Direction, Square};

pub struct Rolled {
    pub case: usize,
    pub red: Cell,
    pub blue: Option<Cell>,
    pub red_drops: bool,
    pub blue_drops: bool,
    /// Where play goes on from if both drop and that is overlooked.
    pub overlooked: Option<(Cell, Option<Cell>)>,
}

pub fn tilt(
    rule: Rule,
    board: &Board,
    (red, blue): (Cell, Option<Cell>),
    way: Direction,
) -> Rolled {
    let (down, right) = way.offset();
    let progress = |cell: Cell| down * cell.row as isize + right * cell.column as isize;
    let is_red_ahead = blue.is_none_or(|blue| progress(red) >= progress(blue));
    let case = case(way, if is_red_ahead { Color::Red } else { Color::Blue });
    let (hole, collision) = (rule.holes[case], rule.collisions[case]);
    let is_hole = |cell| board.square(cell) == Square::Hole;
    let takes =
        |color| hole != Hole::NeverSeen && (hole != Hole::TakesOnlyRed || color == Color::Red);
    let is_letter = |cell| match board.square(cell) {
        Square::Red => rule.start_blocks[0],
        Square::Blue => rule.start_blocks[1],
        _ => false,
    };
    let back = |cell| board.open_neighbour(cell, Direction::ALL[way as usize ^ 1]).unwrap_or(cell);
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
    let is_red_first = match collision {
        Collision::FrontRollsFirst => Some(is_red_ahead),
        Collision::RearRollsFirst | Collision::RearPasses => Some(!is_red_ahead),
        Collision::Overlap | Collision::FrontStepsBack => None,
    };
    let (mut new_red, mut new_blue);
    let is_heeded = is_red_first.is_some() && collision != Collision::RearPasses;
    if is_red_first == Some(true) {
        new_red = roll(Color::Red, red, blue.filter(|_| is_heeded));
        new_blue = blue.map(|blue| roll(Color::Blue, blue, Some(new_red)));
    } else {
        new_blue = blue.map(|blue| roll(Color::Blue, blue, is_heeded.then_some(red)));
        new_red = roll(Color::Red, red, is_red_first.and(new_blue));
    }
    if collision == Collision::FrontStepsBack && Some(new_red) == new_blue && !is_hole(new_red) {
        match is_red_ahead {
            true => new_red = back(new_red),
            false => new_blue = new_blue.map(back),
        }
    }
    if let (Some(blue), Some(new_blue)) = (blue, &mut new_blue) {
        let [reds, blues] = [(red, new_red), (blue, *new_blue)]
            .map(|(from, to)| (progress(to) - progress(from)).max(0));
        if rule.ending != Ending::BothStop {
            (reds..blues).for_each(|_| *new_blue = back(*new_blue));
        }
        if rule.ending == Ending::EitherStops {
            (blues..reds).for_each(|_| new_red = back(new_red));
        }
    }
    let (front, rear) = (back(new_red), back(back(new_red)));
    Rolled {
        case,
        red: new_red,
        blue: new_blue,
        red_drops: is_hole(new_red) && takes(Color::Red),
        blue_drops: new_blue.is_some_and(is_hole) && takes(Color::Blue),
        overlooked: match rule.both_drop[case] {
            BothDrop::RollOut => Some((new_red, new_blue)),
            BothDrop::StopShort if is_red_ahead => Some((front, Some(rear))),
            BothDrop::StopShort => Some((rear, Some(front))),
            BothDrop::Loses | BothDrop::Wins | BothDrop::EndsSearch => None,
        },
    }
}
