//! What a draft's probes tell of one loud run.

use std::collections::HashSet;

use super::Draft;
use crate::source::{Kind, Node};

#[derive(Default)]
pub struct Trail {
    pub passed: HashSet<usize>,
    /// The probes that were passed in the last lap.
    live: HashSet<usize>,
    laps: u32,
    /// Whether the run was stopped before its end.
    pub is_spent: bool,
}

impl Trail {
    pub fn read(errors: &str) -> Self {
        let mut trail = Self::default();
        for word in errors.lines().filter_map(|line| line.strip_prefix("@tiltile ")) {
            match word.trim_end() {
                "lap" => (trail.laps, trail.live) = (trail.laps + 1, HashSet::new()),
                "spent" => trail.is_spent = true,
                number => number.parse().into_iter().for_each(|probe| {
                    trail.passed.insert(probe);
                    trail.live.insert(probe);
                }),
            }
        }
        trail
    }

    /// At least the fuel that the run burnt, and less than twice that unless it was very little.
    pub fn fuel(&self) -> u64 {
        1024 << self.laps.min(30)
    }
}

impl<'a> Draft<'a> {
    /// The loop or the recursive function that a run which spent its fuel did not get out of.
    ///
    /// It went on through the last lap, while nothing round it came to a new turn or call.
    pub fn stuck_in(&self, trail: &Trail) -> Option<Node<'a>> {
        let live = self.still_turning(trail);
        let is_outermost =
            |node: &&Node| node.outwards().skip(1).all(|outer| !live.contains(&outer));
        let mut outermost = live.iter().filter(is_outermost);
        outermost
            .clone()
            .find(|it| it.is(Kind::Loop))
            .or_else(|| outermost.find(|it| it.recurses()))
            .copied()
    }

    /// Whether nothing turned but the loop that rolls a marble, far more often than a board allows.
    pub fn rolls_for_ever(&self, trail: &Trail) -> bool {
        let loops: Vec<_> =
            self.still_turning(trail).into_iter().filter(|it| it.is(Kind::Loop)).collect();
        matches!(loops[..], [only] if only.is_roll() && self.stuck_in(trail) == Some(only))
    }

    fn still_turning(&self, trail: &Trail) -> Vec<Node<'a>> {
        let is_live = |(_, number): &(&Node, usize)| trail.is_spent && trail.live.contains(number);
        let owners =
            self.sites.iter().zip(0..).filter(is_live).filter_map(|(site, _)| site.parent());
        owners.filter(|it| matches!(it.kind(), Kind::Loop | Kind::Function)).collect()
    }
}
