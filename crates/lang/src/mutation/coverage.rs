//! The coverage of one run, read from what its probes wrote.

use std::collections::HashSet;

use super::InstrumentedSource;
use crate::source::{Kind, Node};

#[derive(Default)]
pub struct Coverage {
    pub passed: HashSet<usize>,
    /// The probes that were passed in the last lap. A lap ends whenever the fuel used has doubled.
    live: HashSet<usize>,
    laps: u32,
    /// Whether the run was stopped before its end.
    pub is_out_of_fuel: bool,
}

impl Coverage {
    pub fn read(errors: &str) -> Self {
        let mut coverage = Self::default();
        for word in errors.lines().filter_map(|line| line.strip_prefix("@tiltile ")) {
            match word.trim_end() {
                "lap" => (coverage.laps, coverage.live) = (coverage.laps + 1, HashSet::new()),
                "spent" => coverage.is_out_of_fuel = true,
                number => number.parse().into_iter().for_each(|probe| {
                    coverage.passed.insert(probe);
                    coverage.live.insert(probe);
                }),
            }
        }
        coverage
    }

    /// Returns at least the fuel that the run used, and less than twice that unless it was very
    /// little.
    pub fn fuel(&self) -> u64 {
        1024 << self.laps.min(30)
    }
}

impl<'a> InstrumentedSource<'a> {
    /// Returns the loop or recursive function that a run was still in when its fuel ran out.
    ///
    /// That is the outermost one whose probe was passed in the last lap.
    pub fn stuck_in(&self, coverage: &Coverage) -> Option<Node<'a>> {
        let live = self.still_running(coverage);
        let is_outermost =
            |node: &&Node| node.ancestors().skip(1).all(|outer| !live.contains(&outer));
        let mut outermost = live.iter().filter(is_outermost).copied();
        let first_loop = outermost.clone().find(|it| it.is(Kind::Loop));
        first_loop.or_else(|| outermost.find(|it| it.recurses()))
    }

    /// Returns the innermost loop that was still running in the last lap of a slow run.
    pub fn hot_loop(&self, coverage: &Coverage) -> Option<Node<'a>> {
        let loops = self.still_running(coverage).into_iter().filter(|it| it.is(Kind::Loop));
        let depth = |it: &Node| it.ancestors().filter(|it| it.is(Kind::Loop)).count();
        loops.max_by_key(|it| (depth(it), it.scope().function_name() != "main"))
    }

    /// Returns the loop that a run was stuck in, if no other loop was still running.
    pub fn only_running_loop(&self, coverage: &Coverage) -> Option<Node<'a>> {
        let loops: Vec<_> =
            self.still_running(coverage).into_iter().filter(|node| node.is(Kind::Loop)).collect();
        self.stuck_in(coverage).filter(|&stuck| loops == [stuck])
    }

    fn still_running(&self, coverage: &Coverage) -> Vec<Node<'a>> {
        let is_live = |(_, number): &(&Node, usize)| {
            coverage.is_out_of_fuel && coverage.live.contains(number)
        };
        let owners =
            self.sites.iter().zip(0..).filter(is_live).filter_map(|(site, _)| site.parent());
        owners.filter(|it| matches!(it.kind(), Kind::Loop | Kind::Function)).collect()
    }
}
