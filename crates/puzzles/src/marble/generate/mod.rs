//! Boards made to order, with one red marble, one blue marble, one hole and a border.
//!
//! Everything here is seeded and counts its work in steps, so a seed means the same board on every
//! platform.

mod anneal;
mod depths;
mod layout;
#[cfg(test)]
mod tests;

pub use anneal::{Annealer, Design, Found, Schedule};
use depths::Depths;
use layout::Layout;
pub use layout::Size;

use super::Board;
use crate::random::Random;

/// A board that needs exactly `tilts` tilts, or else the nearest of `max_layouts` layouts.
pub fn needing(size: Size, tilts: usize, max_layouts: u64, random: &mut Random) -> Found {
    let mut annealer = Annealer::new(TwoMarbles::new(size), random.bits()).up_to(tilts);
    annealer.advance(max_layouts);
    annealer.best().cloned().unwrap_or_else(|| Found { board: Layout::one_tilt(size), tilts: 1 })
}

/// A board that cannot be won. Where the size allows, it is blue that spoils it.
pub fn unsolvable(size: Size, random: &mut Random) -> Board {
    let mut depths = Depths::new();
    for _ in 0..100 {
        let layout = Layout::random(size, random);
        depths.search(layout);
        let starts = depths.starts(layout);
        let winning_reds = (starts.iter().filter(|start| start.tilts.is_some()))
            .fold(0u64, |reds, start| reds | 1 << start.red);
        let blocked_by_blue: Vec<_> = (starts.iter())
            .filter(|start| start.tilts.is_none() && winning_reds >> start.red & 1 == 1)
            .collect();
        if !blocked_by_blue.is_empty() {
            let start = random.pick(&blocked_by_blue);
            return layout.board(size, start.red, start.blue);
        }
    }
    Layout::blue_in_the_way(size)
}

/// A board with its walls and pieces strewn at random.
pub fn random(size: Size, random: &mut Random) -> Board {
    let layout = Layout::random(size, random);
    let mut cells: Vec<u8> = layout.floor_cells().collect();
    random.shuffle(&mut cells);
    layout.board(size, cells[0], cells[1])
}

/// Boards of the judged problems. A layout scores as much as the best places for its marbles.
pub struct TwoMarbles {
    size: Size,
    depths: Depths,
}

impl TwoMarbles {
    pub fn new(size: Size) -> Self {
        Self { size, depths: Depths::new() }
    }
}

impl Design for TwoMarbles {
    type Draft = Layout;

    const SCHEDULE: Schedule = Schedule { steps: 60_000, hot: 450, cold: 170 };

    fn fresh(&self, random: &mut Random) -> Layout {
        Layout::random(self.size, random)
    }

    fn vary(&self, layout: &Layout, random: &mut Random) -> Layout {
        layout.varied(self.size, random)
    }

    fn score(&mut self, layout: &Layout) -> usize {
        self.depths.search(*layout)
    }

    fn finish(&mut self, layout: &Layout, max_tilts: usize, random: &mut Random) -> Option<Found> {
        let mut starts = self.depths.starts(*layout);
        let tilts = starts
            .iter()
            .filter_map(|start| start.tilts)
            .filter(|&tilts| tilts <= max_tilts)
            .max()?;
        starts.retain(|start| start.tilts == Some(tilts));
        let start = random.pick(&starts);
        Some(Found { board: layout.board(self.size, start.red, start.blue), tilts })
    }
}
