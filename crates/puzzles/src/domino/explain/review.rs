//! Where somebody's path first goes wrong.

use super::Survey;
use crate::domino::{Floor, PathError, Tile};

/// What is wrong with a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadStep {
    Illegal(PathError),
    /// No shortest path goes from `from` to `to`, but one goes on to `better`.
    Detour {
        from: Tile,
        to: Tile,
        better: Tile,
    },
    /// The path leaves the goal again.
    PastTheGoal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub route: Vec<Tile>,
    /// The first fault, and the place in the route of the tile that it enters, counted from 1.
    pub fault: Option<(usize, BadStep)>,
    /// The tile on which the route ends, or its first illegal step, which may follow a detour.
    pub end: Result<Tile, PathError>,
}

impl Survey {
    pub fn review(&self, floor: &Floor, route: Vec<Tile>) -> Review {
        let end = floor.replay(route.iter().copied());
        let illegal = end.err().map(|error| match error {
            PathError::WrongStart => (1, BadStep::Illegal(error)),
            PathError::NoSuchTile { step, .. }
            | PathError::NotTouching { step, .. }
            | PathError::PipsDiffer { step, .. } => (step, BadStep::Illegal(error)),
        });
        let legal = illegal.map_or(route.len(), |(step, _)| step - 1);
        let first_detour = (1..legal).find(|&steps| !self.is_on_shortest(route[steps], steps));
        let detour = first_detour.map(|steps| {
            let (from, to) = (route[steps - 1], route[steps]);
            let better = self.neighbours(from).find(|&tile| self.is_on_shortest(tile, steps));
            let fault =
                better.map_or(BadStep::PastTheGoal, |better| BadStep::Detour { from, to, better });
            (steps + 1, fault)
        });
        Review { fault: detour.or(illegal), end, route }
    }
}
