//! What a faulty program believes happens, in the form that pictures take.

use super::{After, Exploration, Grid, Marbles, Model, Rule, Traversal};
use crate::marble::{Board, Color, Direction, Marble, Position, Roll, Square, Stop, Tilt};

/// Tilts that need not be possible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    pub tilts: Vec<Tilt>,
    /// The tilt that shows the fault, counted from 1, if one does.
    pub first_fault: Option<usize>,
}

impl Model {
    /// The route that the program finds. If it finds none, the route on which it gives up, or else
    /// the `right` route as far as the tilt that it discards.
    pub fn story(&self, board: &Board, right: &[Direction]) -> Story {
        let grid = Grid::new(board);
        let explored = Exploration::run(self, &grid);
        let (best, fatal) = (explored.best(), explored.fatal());
        let route = best.as_deref().or(fatal.as_deref()).unwrap_or(right);
        let mut story = Story { tilts: Vec::new(), first_fault: None };
        let mut marbles = grid.start;
        for (&direction, step) in route.iter().zip(1..) {
            let earlier = self.order.iter().take_while(|&&other| other != direction);
            let from = earlier.fold(marbles, |from, &other| self.resumes_from(&grid, from, other));
            let after = self.rule.tilt(&grid, from, direction);
            let is_kept = match after {
                After::Open(next) => explored.has_kept(next),
                _ => after == After::Won && best.is_some(),
            };
            let is_detour =
                self.traversal != Traversal::Queue && right.get(step - 1) != Some(&direction);
            if !is_kept || is_detour || after != Rule::RIGHT.tilt(&grid, marbles, direction) {
                story.first_fault.get_or_insert(step);
            }
            story.tilts.push(self.rule.as_tilt(&grid, from, direction));
            match after {
                After::Open(next) if is_kept => marbles = next,
                _ => break,
            }
        }
        story
    }
}

impl Rule {
    fn as_tilt(&self, grid: &Grid, from: Marbles, direction: Direction) -> Tilt {
        let tilting = self.tilting(grid, from, direction);
        let to = tilting.roll();
        let roll = |color, other, from, to: usize| {
            let stop = match grid.square(tilting.ahead(to, 1)) {
                _ if tilting.drops(to, color) => Stop::Hole,
                Square::Wall => Stop::Wall,
                _ => Stop::Marble(other),
            };
            Roll { color, from: grid.cell(from), to: grid.cell(to), stop }
        };
        let mut rolls = vec![roll(Color::Red, Color::Blue, from.red, to.red)];
        let blue = from.blue.zip(to.blue);
        rolls.extend(blue.map(|(from, to)| roll(Color::Blue, Color::Red, from, to)));
        let resting = rolls.iter().filter(|roll| roll.stop != Stop::Hole);
        let marbles = resting.map(|roll| Marble { cell: roll.to, color: roll.color }).collect();
        Tilt { direction, after: Position::new(marbles), rolls }
    }
}
