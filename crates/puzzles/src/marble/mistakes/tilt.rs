//! A tilt as programs write it.

use super::grid::{Grid, Marbles, Spot};
use super::rule::{BlueDrop, BothDrop, Collision, Ending, Hole, MustMove, Rule, case};
use crate::marble::{Cell, Color, Direction, Square};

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

/// One tilt, with the choices for its case.
pub struct Tilting<'a> {
    rule: &'a Rule,
    grid: &'a Grid,
    from: Marbles,
    stride: isize,
    red_leads: bool,
    case: usize,
}

impl Rule {
    pub(super) fn tilting<'a>(
        &'a self,
        grid: &'a Grid,
        from: Marbles,
        direction: Direction,
    ) -> Tilting<'a> {
        let red_leads = grid.is_red_ahead(from, direction);
        let case = case(direction, if red_leads { Color::Red } else { Color::Blue });
        Tilting { rule: self, grid, from, stride: grid.stride(direction), red_leads, case }
    }

    /// The case of a tilt, and where it leaves red and blue. One that drops stops on the hole.
    pub fn roll(&self, grid: &Grid, from: [Cell; 2], direction: Direction) -> (usize, [Cell; 2]) {
        let [red, blue] = from.map(|cell| grid.spot(cell));
        let tilting = self.tilting(grid, Marbles { red, blue: Some(blue) }, direction);
        let to = tilting.roll();
        (tilting.case, [to.red, to.blue.unwrap_or(blue)].map(|spot| grid.cell(spot)))
    }

    #[inline]
    pub(super) fn tilt(&self, grid: &Grid, from: Marbles, direction: Direction) -> After {
        match self.tilt_apart(grid, from, direction) {
            Some(to) => After::Open(to),
            None => self.tilting(grid, from, direction).after(),
        }
    }

    /// Returns where the marbles stop, if they meet neither each other nor a hole. Most tilts are so, and
    /// most mistakes change nothing in them.
    #[inline]
    fn tilt_apart(&self, grid: &Grid, from: Marbles, direction: Direction) -> Option<Marbles> {
        let rolls_freely = self.start_blocks == [false; 2]
            && self.must_move == MustMove::Neither
            && self.ending == Ending::BothStop
            && [Color::Red, Color::Blue]
                .iter()
                .all(|&leader| self.is_tried[case(direction, leader)]);
        let (red, blue) = (grid.stop(from.red, direction)?, grid.stop(from.blue?, direction)?);
        (rolls_freely && red != blue).then_some(Marbles { red, blue: Some(blue) })
    }
}

impl Tilting<'_> {
    pub(super) fn after(&self) -> After {
        let (rule, from) = (self.rule, self.from);
        let to @ Marbles { red, blue } = self.roll();
        let is_allowed = match rule.must_move {
            MustMove::Neither => true,
            MustMove::One(Color::Red) => red != from.red,
            MustMove::One(Color::Blue) => blue != from.blue,
            MustMove::Both => red != from.red && blue != from.blue,
            MustMove::RedIfAlone => self.grid.square(self.ahead(from.red, 1)) != Square::Wall,
        };
        let red_drops = self.drops(red, Color::Red);
        let blue_drops = blue.is_some_and(|blue| self.drops(blue, Color::Blue));
        match (red_drops, blue_drops, rule.both_drop[self.case], rule.blue_drop[self.case]) {
            _ if !is_allowed || !rule.is_tried[self.case] => After::Lost,
            (false, false, ..) | (true, true, BothDrop::RollOut, _) => After::Open(to),
            (true, false, ..) | (true, true, BothDrop::Wins, _) => After::Won,
            (true, true, BothDrop::StopShort, _) => {
                let front = self.behind(red);
                After::Open(self.in_order(front, self.behind(front)))
            }
            (true, true, BothDrop::EndsSearch, _) | (.., BlueDrop::EndsSearch) => After::SearchLost,
            (false, true, _, BlueDrop::Ignored { rolls_out }) => {
                After::Open(Marbles { red, blue: blue.filter(|_| rolls_out) })
            }
            (.., BlueDrop::EndsPosition) => After::PositionLost,
            (.., BlueDrop::EndsBranch | BlueDrop::Ignored { .. }) => After::Lost,
        }
    }

    pub fn drops(&self, at: Spot, color: Color) -> bool {
        self.grid.is_hole(at) && self.rule.holes[self.case].can_take(color)
    }

    /// Where the marbles stop. One that drops stops on the hole.
    pub fn roll(&self) -> Marbles {
        let Marbles { red, blue } = self.from;
        let Some(blue) = blue else {
            return Marbles { red: self.slide(red, Color::Red, None), blue };
        };
        let [front, rear] = match self.red_leads {
            true => [(red, Color::Red), (blue, Color::Blue)],
            false => [(blue, Color::Blue), (red, Color::Red)],
        };
        let slide = |(at, color), other| self.slide(at, color, other);
        let to = match self.rule.collisions[self.case] {
            Collision::FrontRollsFirst => {
                let first = slide(front, None);
                self.in_order(first, slide(rear, Some(first)))
            }
            Collision::RearRollsFirst => {
                let first = slide(rear, Some(front.0));
                self.in_order(slide(front, Some(first)), first)
            }
            Collision::RearPasses => {
                let first = slide(rear, None);
                self.in_order(slide(front, Some(first)), first)
            }
            Collision::Overlap => self.in_order(slide(front, None), slide(rear, None)),
            Collision::FrontStepsBack => {
                let (front, rear) = (slide(front, None), slide(rear, None));
                let meet = front == rear && !self.grid.is_hole(front);
                self.in_order(if meet { self.behind(front) } else { front }, rear)
            }
        };
        if matches!(self.rule.ending, Ending::BothStop) {
            return to;
        }
        let cells = |from: Spot, to: Spot| (to as isize - from as isize) / self.stride;
        let (reds, blues) = (cells(red, to.red), cells(blue, to.blue.unwrap_or(blue)));
        let blues = blues.min(reds.max(0));
        let reds =
            if self.rule.ending == Ending::EitherStops { reds.min(blues.max(0)) } else { reds };
        Marbles { red: self.ahead(red, reds), blue: Some(self.ahead(blue, blues)) }
    }

    pub fn ahead(&self, at: Spot, cells: isize) -> Spot {
        at.wrapping_add_signed(cells * self.stride)
    }

    /// One cell back, unless that is a wall.
    fn behind(&self, at: Spot) -> Spot {
        let back = self.ahead(at, -1);
        if self.grid.square(back) == Square::Wall { at } else { back }
    }

    fn in_order(&self, front: Spot, rear: Spot) -> Marbles {
        let (red, blue) = if self.red_leads { (front, rear) } else { (rear, front) };
        Marbles { red, blue: Some(blue) }
    }

    fn slide(&self, mut at: Spot, color: Color, other: Option<Spot>) -> Spot {
        let hole = self.rule.holes[self.case];
        // No marble lies in the frame.
        let other = other.unwrap_or(0);
        loop {
            let next = at.wrapping_add_signed(self.stride);
            match self.grid.square(next) {
                Square::Hole if hole != Hole::TakesOnlyStopped && hole.can_take(color) => {
                    return next;
                }
                Square::Hole => {}
                Square::Wall => return at,
                Square::Red if self.rule.start_blocks[0] => return at,
                Square::Blue if self.rule.start_blocks[1] => return at,
                _ if next == other => return at,
                _ => {}
            }
            at = next;
        }
    }
}
