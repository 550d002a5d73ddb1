//! Any number of marbles on a board whose open cells fit in 8 x 8: a word for each colour.
//!
//! All marbles with room ahead advance one cell in a few word operations, until none can:
//!
//! ```text
//! #..RB.R#    #.R.BR.#    #R.B.R.#    #RB.R..#    #RBR...#
//! ```

use super::space::{Axes, Space, Step};
use super::stretches::Stretches;
use super::window::Window;
use crate::marble::{Direction, Square};

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

pub struct Bitboard {
    /// For each direction, the cells whose neighbour that way is open.
    can_leave: [u64; 4],
    /// For each direction, the cells from which a marble drops.
    drops: [u64; 4],
    holes: u64,
    stranded: u64,
    start: [u64; 2],
}

impl Bitboard {
    pub fn new(window: &Window, stretches: &Stretches) -> Self {
        let open = window.open();
        Self {
            can_leave: [
                open << 1 & !FIRST_COLUMN,
                (open & !FIRST_COLUMN) >> 1,
                open << 8,
                open >> 8,
            ],
            drops: Direction::ALL
                .map(|way| window.filter(|cell| stretches.end(cell, way).is_none())),
            holes: window.bits(Square::Hole),
            stranded: window.filter(|cell| stretches.is_stranded(cell)),
            start: [window.bits(Square::Red), window.bits(Square::Blue)],
        }
    }

    /// Both tilts along one axis. They share a loop, because each step waits for the one before.
    #[inline(always)]
    fn tilt_both_ways<const SHIFT: u32>(
        &self,
        [red, blue]: [u64; 2],
        directions: [Direction; 2],
        visit: &mut impl FnMut(Direction, Step, &[u64]),
    ) {
        let ahead = |way: usize, bits: u64| if way == 0 { bits >> SHIFT } else { bits << SHIFT };
        let (mut all, mut reds) = ([red | blue; 2], [red; 2]);
        let (mut dropped_red, mut dropped_blue) = ([0; 2], [0; 2]);
        loop {
            let mut any = 0;
            for way in 0..2 {
                let moving =
                    all[way] & self.can_leave[directions[way] as usize] & !ahead(1 - way, all[way]);
                let (arrived, arrived_red) = (ahead(way, moving), ahead(way, moving & reds[way]));
                dropped_red[way] |= arrived_red;
                dropped_blue[way] |= arrived ^ arrived_red;
                all[way] = (all[way] ^ moving | arrived) & !self.holes;
                reds[way] = (reds[way] & !moving | arrived_red) & !self.holes;
                any |= moving;
            }
            if any == 0 {
                break;
            }
        }
        for way in 0..2 {
            let [dropped_red, dropped_blue] =
                [dropped_red, dropped_blue].map(|visited| visited[way] & self.holes != 0);
            let step =
                Step::of(dropped_red, dropped_blue, reds[way] != 0, reds[way] & self.stranded != 0);
            visit(directions[way], step, &[reds[way], all[way] ^ reds[way]]);
        }
    }
}

impl Space for Bitboard {
    type Scratch = ();

    #[inline(always)]
    fn words(&self) -> usize {
        2
    }

    fn start(&self) -> Vec<u64> {
        self.start.to_vec()
    }

    fn scratch(&self) {}

    fn scratch_memory(&self) -> u64 {
        0
    }

    fn memory(&self) -> u64 {
        0
    }

    #[inline(always)]
    fn may_drop_all_red(&self, key: &[u64]) -> bool {
        self.drops.iter().any(|cells| key[0] & !cells == 0)
    }

    #[inline(always)]
    fn expand(
        &self,
        key: &[u64],
        axes: Axes,
        (): &mut (),
        mut visit: impl FnMut(Direction, Step, &[u64]),
    ) {
        if axes.has(Axes::HORIZONTAL) {
            self.tilt_both_ways::<1>(
                [key[0], key[1]],
                [Direction::Left, Direction::Right],
                &mut visit,
            );
        }
        if axes.has(Axes::VERTICAL) {
            self.tilt_both_ways::<8>(
                [key[0], key[1]],
                [Direction::Up, Direction::Down],
                &mut visit,
            );
        }
    }
}
