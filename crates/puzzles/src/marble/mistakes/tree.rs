//! The work of a search that has no visited set.

use std::collections::HashMap;

use super::{After, Grid, Rule};
use crate::marble::Direction;

impl Grid {
    /// How many sequences of at most `max_tilts` tilts are shorter than any win. With
    /// `skips_still`, every tilt of a sequence moves a marble.
    pub fn sequences(&self, max_tilts: usize, skips_still: bool) -> u64 {
        let mut level = HashMap::from([(self.number(self.start), (self.start, 1u64))]);
        let mut total = 1u64;
        for _ in 0..max_tilts {
            let mut next = HashMap::new();
            for &(from, count) in level.values() {
                for direction in Direction::ALL {
                    match Rule::RIGHT.tilt(self, from, direction) {
                        After::Won => return total,
                        After::Open(to) if !skips_still || to != from => {
                            let (_, ways) = next.entry(self.number(to)).or_insert((to, 0u64));
                            *ways = ways.saturating_add(count);
                        }
                        _ => {}
                    }
                }
            }
            total = next.values().fold(total, |total, (_, ways)| total.saturating_add(*ways));
            level = next;
        }
        total
    }
}
