//! Two marbles on a board whose open cells fit in 8 x 8, in a few hundred nanoseconds.
//!
//! A second tilt along the same axis gives nothing that one tilt could not: left then right ends
//! where right alone does. Shortest routes therefore alternate between the axes, and a position has
//! only two successors. Turning the board after each tilt makes those two the same operation:
//!
//! ```text
//! cell = 64 * axis + 8 * line + place       stops[cell] = both ends of its stretch of the line,
//!                                                         as cells of the other axis
//! ```
//!
//! Both successors come from two table reads and are computed side by side in one 32-bit word. Two
//! marbles collide exactly when their entries are equal. The loop has no branch but its two exits.

use std::hint::select_unpredictable as select;

use crate::marble::{Board, Direction, Square};

/// The walls as bit `8 * row + column` of a word, and the three pieces as such bit numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SmallBoard {
    pub walls: u64,
    pub red: u8,
    pub blue: u8,
    pub hole: u8,
}

impl SmallBoard {
    /// Converts a board, or returns `None` unless it has the judged pieces and its open cells fit
    /// in 8 x 8.
    pub fn of(board: &Board) -> Option<Self> {
        if board.start().marbles().len() != 2 {
            return None;
        }
        let word = super::Window::of(board)?;
        let only = |bits: u64| bits.is_power_of_two().then_some(bits.trailing_zeros() as u8);
        Some(Self {
            walls: !word.open(),
            red: only(word.bits(Square::Red))?,
            blue: only(word.bits(Square::Blue))?,
            hole: only(word.bits(Square::Hole))?,
        })
    }
}

const OTHER_AXIS: u32 = 64;
/// A stop that is the hole. Its top bit survives the step back after a collision.
const DROPS: u32 = 0xc0;
/// One place along a line, in the other axis's numbering.
const PLACE: u32 = 8;
const RED_DROPPED: u32 = 0x8000;
const BLUE_DROPPED: u32 = 0x80;
/// Every pair of cells on both axes fits, so masking an index with it only spares a bounds check.
const QUEUE: usize = 2 * 64 * 64;

/// For each pattern of walls in a line and each place, the lower end in the low half of the word
/// and the higher end in the high half.
static STRETCHES: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (walls, place) = (index / 8, index % 8);
        let (mut low, mut high) = (place, place);
        while low > 0 && walls >> (low - 1) & 1 == 0 {
            low -= 1;
        }
        while high < 7 && walls >> (high + 1) & 1 == 0 {
            high += 1;
        }
        table[walls][place] = PLACE * (low | high << 16) as u32;
        index += 1;
    }
    table
};

/// The search's working memory, which serves any number of boards.
pub struct SmallSolver {
    /// Red's cell and blue's in the low two bytes. Above them, twice the index of the parent, plus
    /// one if the tilt was towards the higher end.
    queue: Box<[u32; QUEUE]>,
    route: Vec<Direction>,
}

impl Default for SmallSolver {
    fn default() -> Self {
        let queue = vec![0; QUEUE].try_into().unwrap_or_else(|_| unreachable!("the lengths agree"));
        Self { queue, route: Vec::new() }
    }
}

impl SmallSolver {
    /// The first shortest route in the order of [`Direction`], with no move limit.
    #[inline(always)]
    pub fn solve(&mut self, board: SmallBoard) -> Option<&[Direction]> {
        let mut link = self.search(board)?;
        self.route.clear();
        loop {
            let parent = link >> 1;
            let entry = self.queue[parent % QUEUE];
            let axis = usize::from(entry & OTHER_AXIS != 0);
            self.route.push(Direction::ALL[2 * axis + (link & 1)]);
            if parent < 2 {
                self.route.reverse();
                return Some(&self.route);
            }
            link = (entry >> 16) as usize;
        }
    }

    /// The link that the winning tilt would have in the queue.
    #[inline(always)]
    fn search(&mut self, board: SmallBoard) -> Option<usize> {
        let stops = stops(board);
        let queue = &mut *self.queue;
        // Bit `blue` of word `red`, for either axis.
        let mut seen = [0u64; 128];
        let (red, blue) = (u32::from(board.red), u32::from(board.blue));
        queue[0] = red << 8 | blue;
        queue[1] = (turned(red) | OTHER_AXIS) << 8 | turned(blue) | OTHER_AXIS;
        for start in [queue[0], queue[1]] {
            seen[(start >> 8) as usize % 128] = 1 << (start % 64);
        }

        let (mut head, mut tail) = (0, 2);
        while head < tail {
            let entry = queue[head % QUEUE];
            let (red, blue) = ((entry >> 8) as usize % 128, entry as usize % 128);
            let (red_stops, blue_stops) = (stops[red], stops[blue]);
            // Of two marbles in one stretch, the one behind stops a place short of the end.
            const RED_IS_HIGHER: u32 = (PLACE << 8).wrapping_sub(PLACE << 16);
            const BLUE_IS_HIGHER: u32 = PLACE.wrapping_sub(PLACE << 24);
            let step_back = select(red > blue, RED_IS_HIGHER, BLUE_IS_HIGHER);
            let both = (red_stops << 8 | blue_stops).wrapping_add(select(
                red_stops == blue_stops,
                step_back,
                0,
            ));

            let wins = both & !(both << 8) & (RED_DROPPED | RED_DROPPED << 16);
            if wins != 0 {
                return Some(2 * head + usize::from(wins & RED_DROPPED == 0));
            }
            for (side, next) in [both & 0xffff, both >> 16].into_iter().enumerate() {
                let word = &mut seen[(next >> 8) as usize % 128];
                let bit = u64::from(next & BLUE_DROPPED == 0) << (next % 64);
                queue[tail % QUEUE] = next | ((2 * head + side) as u32) << 16;
                tail += usize::from(bit & !*word != 0);
                *word |= bit;
            }
            head += 1;
        }
        None
    }
}

#[inline(always)]
fn stops(board: SmallBoard) -> [u32; 128] {
    let blocked = board.walls | 1 << board.hole;
    let hole = u32::from(board.hole);
    let mut stops = [0; 128];
    let lines = stops.as_chunks_mut::<8>().0;
    for (axis, (blocked, hole)) in
        [(blocked, hole), (transpose(blocked), turned(hole))].into_iter().enumerate()
    {
        let stretches = |line: u32| {
            let base = (line + if axis == 0 { OTHER_AXIS } else { 0 }) * 0x1_0001;
            STRETCHES[usize::from((blocked >> (8 * line)) as u8)].map(|ends| ends + base)
        };
        for line in 0..8 {
            lines[8 * axis + line as usize] = stretches(line);
        }
        // The hole counted as a wall, so a stretch that ends beside it drops its marbles.
        let (line, place) = (hole / 8 % 8, hole % 8);
        lines[8 * axis + line as usize] = stretches(line).map(|ends| {
            let (low, high) = (ends & 0xffff, ends >> 16);
            let low = select(low / PLACE % 8 == place + 1, DROPS, low);
            let high = select(high / PLACE % 8 + 1 == place, DROPS, high);
            low | high << 16
        });
    }
    stops
}

/// The number of a cell with its row and column exchanged.
#[inline(always)]
const fn turned(cell: u32) -> u32 {
    cell % 8 * 8 + cell / 8
}

/// Exchanges rows and columns, by swapping ever larger blocks across the diagonal.
#[inline(always)]
pub const fn transpose(mut bits: u64) -> u64 {
    let swapped = (bits ^ bits >> 7) & 0x00aa_00aa_00aa_00aa;
    bits ^= swapped ^ swapped << 7;
    let swapped = (bits ^ bits >> 14) & 0x0000_cccc_0000_cccc;
    bits ^= swapped ^ swapped << 14;
    let swapped = (bits ^ bits >> 28) & 0x0000_0000_f0f0_f0f0;
    bits ^ swapped ^ swapped << 28
}
