//! What a faulty program believes happens, in the form that pictures take.

use super::{After, Exploration, Marbles, Model, Rule, Traversal};
use crate::marble::{Board, Color, Direction, Marble, Position, Roll, Square, Stop, Tilt};

/// Tilts that need not be possible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    pub tilts: Vec<Tilt>,
    /// The tilt that shows the fault, counted from 1, if one does.
    pub astray: Option<usize>,
}

impl Model {
    /// The route that the program finds. If it finds none, the route on which it gives up, or else
    /// the `right` route as far as the tilt that it discards.
    pub fn story(&self, board: &Board, right: &[Direction]) -> Option<Story> {
        let explored = Exploration::run(self, board)?;
        let (best, fatal) = (explored.best(), explored.fatal());
        let route = best.as_deref().or(fatal.as_deref()).unwrap_or(right);
        let mut story = Story { tilts: Vec::new(), astray: None };
        let mut marbles = Marbles::start(board)?;
        for (&direction, step) in route.iter().zip(1..) {
            let after = self.rule.tilt(board, marbles, direction);
            let rolled = self.rule.roll(board, marbles, direction);
            let is_kept = match after {
                After::Open(next) => explored.has_kept(next),
                After::Won => best.is_some(),
                After::Lost => false,
            };
            let is_detour =
                self.traversal != Traversal::Queue && right.get(step - 1) != Some(&direction);
            if !is_kept || is_detour || after != Rule::RIGHT.tilt(board, marbles, direction) {
                story.astray.get_or_insert(step);
            }
            story.tilts.push(as_tilt(board, direction, [marbles, rolled]));
            match after {
                After::Open(next) if is_kept => marbles = next,
                _ => break,
            }
        }
        Some(story)
    }
}

fn as_tilt(board: &Board, direction: Direction, [from, to]: [Marbles; 2]) -> Tilt {
    let roll = |color, other, from, to| {
        let stop = match board.open_neighbour(to, direction) {
            _ if board.square(to) == Square::Hole => Stop::Hole,
            Some(_) => Stop::Marble(other),
            None => Stop::Wall,
        };
        Roll { color, from, to, stop }
    };
    let mut rolls = vec![roll(Color::Red, Color::Blue, from.red, to.red)];
    rolls.extend(from.blue.zip(to.blue).map(|(from, to)| roll(Color::Blue, Color::Red, from, to)));
    let resting = rolls.iter().filter(|roll| roll.stop != Stop::Hole);
    let after =
        Position::new(resting.map(|roll| Marble { cell: roll.to, color: roll.color }).collect());
    Tilt { direction, rolls, after }
}
