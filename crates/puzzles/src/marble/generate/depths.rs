//! The tilts that every start on a layout needs, from one backward search.
//!
//! Where a tilt leaves a marble depends on its stretch of floor, not on its cell, and shortest
//! routes alternate between the axes. So a position is only the axis of the next tilt and two
//! stretches along it, which makes hundreds of positions where there are thousands of pairs of cells:
//!
//! ```text
//! 0 0 0 # 1 1      Marbles anywhere in stretches 0 and 2 come to rest on the same cells,
//! 2 2 O 3 3 3      and so in the same two stretches of the other axis.
//! ```
//!
//! An axis has at most 32 stretches, so a set of them is a word, and all the positions that lead to
//! one position are found by a few masks.

use super::Layout;

const STRETCHES: usize = 32;
/// Both axes, with two orders for marbles that share a stretch.
const POSITIONS: usize = 2 * STRETCHES * (STRETCHES + 1);
const FIRST_PLACES: u64 = 0x0101_0101_0101_0101;

/// Cells for the two marbles, and the tilts that they need.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub red: u8,
    pub blue: u8,
    pub tilts: Option<usize>,
}

/// The stretches along one axis, in its own cell numbers: `8 * line + place`.
#[derive(Default)]
struct Axis {
    /// The lower and the higher end of every stretch.
    ends: [u64; 2],
    /// For a tilt towards either end and each stretch across, those whose marble stops in it.
    stop_in: [[u32; STRETCHES]; 2],
    /// The same for a marble that stops behind another.
    queue_in: [[u32; STRETCHES]; 2],
    /// For a tilt towards either end, the stretches whose marbles drop.
    drop: [u32; 2],
}

impl Axis {
    fn new(floor: u64) -> Self {
        let lower = floor & !(floor << 1 & !FIRST_PLACES);
        let higher = floor & !((floor & !FIRST_PLACES) >> 1);
        Self { ends: [lower, higher], ..Self::default() }
    }

    fn stretch(&self, cell: u32) -> usize {
        ((self.ends[0] << (63 - cell)).count_ones() as usize).wrapping_sub(1) % STRETCHES
    }

    fn connect(&mut self, across: &Self, hole: u32) {
        for (stretch, (low, high)) in bits(self.ends[0]).zip(bits(self.ends[1])).enumerate() {
            let long = u32::from(low != high);
            let lower = (low, low + long, low % 8 != 0 && low == hole + 1);
            let higher = (high, high - long, high % 8 != 7 && high + 1 == hole);
            for (end, (stop, behind, drops)) in [lower, higher].into_iter().enumerate() {
                let stays = u32::from(!drops);
                self.drop[end] |= u32::from(drops) << stretch;
                self.stop_in[end][across.stretch(turned(stop))] |= stays << stretch;
                self.queue_in[end][across.stretch(turned(behind))] |= (stays & long) << stretch;
            }
        }
    }
}

/// Red's stretch and blue's. In a shared stretch, `blue` is `STRETCHES` if red is the higher.
#[derive(Clone, Copy, Default)]
struct Pair {
    axis: u8,
    red: u8,
    blue: u8,
    tilts: u16,
}

/// The search's working memory, which serves any number of layouts.
pub struct Depths {
    /// The positions that can be won, nearest first.
    queue: Vec<Pair>,
    /// Bit `blue` of word `red`, for either axis.
    seen: [[u64; STRETCHES]; 2],
}

impl Depths {
    pub fn new() -> Self {
        Self { queue: Vec::with_capacity(POSITIONS), seen: [[0; STRETCHES]; 2] }
    }

    /// The most tilts that a start needs if its first axis is forced: the true most, or one more.
    pub fn search(&mut self, layout: Layout) -> usize {
        let [mut rows, mut columns] = axes(layout);
        rows.connect(&columns, layout.hole.into());
        columns.connect(&rows, turned(layout.hole.into()));
        let axes = [rows, columns];
        self.queue.clear();
        self.seen = [[0; STRETCHES]; 2];
        for (index, axis) in axes.iter().enumerate() {
            let all = (1u64 << axis.ends[0].count_ones()) - 1;
            for drop in axis.drop.map(u64::from) {
                bits(drop).for_each(|red| self.reach(index, red, all & !drop, 1));
            }
        }

        let mut head = 0;
        while let Some(&Pair { axis, red, blue, tilts }) = self.queue.get(head) {
            head += 1;
            let (index, tilts) = (usize::from(axis == 0), tilts + 1);
            let Axis { stop_in, queue_in, .. } = &axes[index];
            let (red, blue) = (usize::from(red) % STRETCHES, usize::from(blue));
            if blue == red || blue == STRETCHES {
                // They come from two lines, and stretches are numbered in the order of their lines.
                for sources in stop_in.map(|stop_in| u64::from(stop_in[red])) {
                    for source in bits(sources) {
                        let side = if blue == red { !1 << source } else { (1 << source) - 1 };
                        self.reach(index, source, sources & side, tilts);
                    }
                }
                continue;
            }
            let blue = blue % STRETCHES;
            for end in 0..2 {
                let (reds, blues) = (stop_in[end][red], stop_in[end][blue]);
                if blues != 0 {
                    bits(reds.into()).for_each(|red| self.reach(index, red, blues.into(), tilts));
                }
                let red_leads = reds & queue_in[end][blue];
                let blue_leads = blues & queue_in[end][red];
                for shared in bits((red_leads | blue_leads).into()) {
                    let red_is_lower = (red_leads >> shared & 1 == 1) == (end == 0);
                    let blue = if red_is_lower { shared } else { STRETCHES as u32 };
                    self.reach(index, shared, 1 << blue, tilts);
                }
            }
        }
        self.queue.last().map_or(0, |pair| pair.tilts.into())
    }

    #[inline(always)]
    fn reach(&mut self, axis: usize, red: u32, blues: u64, tilts: u16) {
        let seen = &mut self.seen[axis][red as usize % STRETCHES];
        let new = blues & !*seen;
        *seen |= blues;
        for blue in bits(new) {
            self.queue.push(Pair { axis: axis as u8, red: red as u8, blue: blue as u8, tilts });
        }
    }

    /// Every start on the layout that was searched last.
    pub fn starts(&self, layout: Layout) -> Vec<Start> {
        let mut table = [[[None; STRETCHES + 1]; STRETCHES]; 2];
        for &Pair { axis, red, blue, tilts } in &self.queue {
            table[usize::from(axis)][usize::from(red)][usize::from(blue)] = Some(tilts);
        }
        let axes = axes(layout);
        let along = |axis: usize, red: u32, blue: u32| {
            let (first, second) = (axes[axis].stretch(red), axes[axis].stretch(blue));
            table[axis][first][if first == second && red > blue { STRETCHES } else { second }]
        };
        let cells = || bits(layout.floor);
        let pairs = cells().flat_map(|red| cells().map(move |blue| (red, blue)));
        let start = |(red, blue)| {
            let either = [along(0, red, blue), along(1, turned(red), turned(blue))];
            let tilts = either.into_iter().flatten().min().map(usize::from);
            Start { red: red as u8, blue: blue as u8, tilts }
        };
        pairs.filter(|(red, blue)| red != blue).map(start).collect()
    }
}

fn axes(layout: Layout) -> [Axis; 2] {
    let columns = bits(layout.floor).fold(0, |floor, cell| floor | 1 << turned(cell));
    [layout.floor, columns].map(Axis::new)
}

/// The number of a cell on the other axis.
const fn turned(cell: u32) -> u32 {
    cell % 8 * 8 + cell / 8
}

#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
