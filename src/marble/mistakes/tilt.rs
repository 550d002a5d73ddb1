//! A tilt as programs write it.

use super::grid::{Grid, Marbles, Spot};
use crate::marble::{Color, Direction, Square};

/// What a program believes the rule to be.
///
/// Many write each direction out by itself, so the arrays of four have a choice for each of
/// [`Direction::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub is_tried: [bool; 4],
    pub collisions: [Collision; 4],
    pub both_drop: [BothDrop; 4],
    pub blue_drop: BlueDrop,
    pub holes: [Hole; 4],
    /// Whether the cell on which red, or blue, started stays in the way.
    pub start_blocks: [bool; 2],
    pub must_move: MustMove,
}

/// How the marbles get in each other's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Collision {
    FrontRollsFirst,
    RearRollsFirst,
    /// This one finishes rolling before the other begins.
    RollsFirst(Color),
    Overlap,
    /// Each rolls alone. If they end on one cell, the one that was in front steps back.
    FrontStepsBack,
    StepsBack(Color),
}

/// What it means when both drop in one tilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BothDrop {
    /// The same as when blue drops alone.
    Loses,
    Wins,
    /// The tilt stops when the first marble drops, or the hole has room for only one.
    WinsIfRedLeads,
    EndsSearch,
}

/// What follows when blue drops, unless that is taken for a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlueDrop {
    EndsBranch,
    /// The directions that are left to try from this position are given up too.
    EndsPosition,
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
    TakesOnlyRed,
    TakesNone,
}

/// A tilt is thrown away unless it moves these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MustMove {
    Neither,
    One(Color),
    Both,
    /// Red need only have no wall in front of it.
    RedIfAlone,
}

/// How a program believes that a tilt ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum After {
    Open(Marbles),
    Won,
    /// Nothing comes of this tilt.
    Lost,
    /// Nor are the remaining directions tried.
    PositionLost,
    SearchLost,
}

impl Rule {
    pub const RIGHT: Self = Self {
        is_tried: [true; 4],
        collisions: [Collision::FrontRollsFirst; 4],
        both_drop: [BothDrop::Loses; 4],
        blue_drop: BlueDrop::EndsBranch,
        holes: [Hole::TakesRolling; 4],
        start_blocks: [false; 2],
        must_move: MustMove::Neither,
    };

    pub(super) fn tilt(&self, grid: &Grid, from: Marbles, direction: Direction) -> After {
        let way = direction as usize;
        if !self.is_tried[way] {
            return After::Lost;
        }
        let to @ Marbles { red, blue } = self.roll(grid, from, direction);
        let is_allowed = match self.must_move {
            MustMove::Neither => true,
            MustMove::One(Color::Red) => red != from.red,
            MustMove::One(Color::Blue) => blue != from.blue,
            MustMove::Both => red != from.red && blue != from.blue,
            MustMove::RedIfAlone => {
                grid.square(from.red.wrapping_add_signed(grid.stride(direction))) != Square::Wall
            }
        };
        let red_drops = self.drops(grid, red, Color::Red, direction);
        let blue_drops = blue.is_some_and(|blue| self.drops(grid, blue, Color::Blue, direction));
        match (red_drops, blue_drops, self.both_drop[way], self.blue_drop) {
            _ if !is_allowed => After::Lost,
            (false, false, ..) => After::Open(to),
            (true, false, ..) | (true, true, BothDrop::Wins, _) => After::Won,
            (true, true, BothDrop::WinsIfRedLeads, _) if red_leads(from, direction) => After::Won,
            (true, true, BothDrop::EndsSearch, _) | (.., BlueDrop::EndsSearch) => After::SearchLost,
            (false, true, _, BlueDrop::Ignored { rolls_out }) => {
                After::Open(Marbles { red, blue: blue.filter(|_| rolls_out) })
            }
            (.., BlueDrop::EndsPosition) => After::PositionLost,
            (.., BlueDrop::EndsBranch | BlueDrop::Ignored { .. }) => After::Lost,
        }
    }

    pub(super) fn drops(&self, grid: &Grid, at: Spot, color: Color, way: Direction) -> bool {
        grid.is_hole(at) && self.holes[way as usize].can_take(color)
    }

    /// Where the marbles stop. One that drops stops on the hole.
    pub(super) fn roll(&self, grid: &Grid, from: Marbles, direction: Direction) -> Marbles {
        let red = |other| self.slide(grid, from.red, Color::Red, other, direction);
        let Some(old_blue) = from.blue else { return Marbles { red: red(None), blue: None } };
        let blue = |other| self.slide(grid, old_blue, Color::Blue, other, direction);
        let in_turn = |is_red_first| match is_red_first {
            true => {
                let red = red(Some(old_blue));
                (red, blue(Some(red)))
            }
            false => {
                let blue = blue(Some(from.red));
                (red(Some(blue)), blue)
            }
        };
        let stepping_back = |is_red| {
            let (red, blue) = (red(None), blue(None));
            let behind = red.wrapping_add_signed(-grid.stride(direction));
            match red != blue || grid.is_hole(red) || grid.square(behind) == Square::Wall {
                true => (red, blue),
                false if is_red => (behind, blue),
                false => (red, behind),
            }
        };
        let (red, blue) = match self.collisions[direction as usize] {
            Collision::FrontRollsFirst => in_turn(red_leads(from, direction)),
            Collision::RearRollsFirst => in_turn(!red_leads(from, direction)),
            Collision::RollsFirst(color) => in_turn(color == Color::Red),
            Collision::Overlap => (red(None), blue(None)),
            Collision::FrontStepsBack => stepping_back(red_leads(from, direction)),
            Collision::StepsBack(color) => stepping_back(color == Color::Red),
        };
        Marbles { red, blue: Some(blue) }
    }

    fn slide(
        &self,
        grid: &Grid,
        mut at: Spot,
        color: Color,
        other: Option<Spot>,
        way: Direction,
    ) -> Spot {
        let (stride, hole) = (grid.stride(way), self.holes[way as usize]);
        // No marble lies in the frame.
        let other = other.unwrap_or(0);
        loop {
            let next = at.wrapping_add_signed(stride);
            match grid.square(next) {
                Square::Hole if hole != Hole::TakesOnlyStopped && hole.can_take(color) => {
                    return next;
                }
                Square::Hole => {}
                Square::Wall => return at,
                Square::Red if self.start_blocks[0] => return at,
                Square::Blue if self.start_blocks[1] => return at,
                _ if next == other => return at,
                _ => {}
            }
            at = next;
        }
    }
}

impl Hole {
    fn can_take(self, color: Color) -> bool {
        !matches!((self, color), (Self::TakesNone, _) | (Self::TakesOnlyRed, Color::Blue))
    }
}

/// Whether red is in front, where both lie in one line. Otherwise the order does not matter.
fn red_leads(Marbles { red, blue }: Marbles, direction: Direction) -> bool {
    blue.is_none_or(|blue| match direction {
        Direction::Left | Direction::Up => red < blue,
        Direction::Right | Direction::Down => red > blue,
    })
}
