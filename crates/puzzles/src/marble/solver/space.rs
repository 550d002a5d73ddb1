//! What a search needs of a board: positions packed into words, and a quick way to tilt them.

use super::bitboard::Bitboard;
use super::lists::Lists;
use super::stretches::Stretches;
use super::window::Window;
use crate::marble::{Board, Direction};

/// What one tilt did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Play goes on, with the same marbles.
    Moved,
    /// Play goes on, with fewer red marbles.
    DroppedRed,
    Won,
    /// The last red marble dropped, but so did a blue one.
    WonButForBlue,
    /// A blue marble dropped, or a red one can no longer reach a hole.
    Lost,
}

impl Step {
    #[inline(always)]
    pub fn of(dropped_red: bool, dropped_blue: bool, red_left: bool, red_stranded: bool) -> Self {
        match (red_left, dropped_blue) {
            (false, false) => Self::Won,
            (false, true) => Self::WonButForBlue,
            _ if dropped_blue || red_stranded => Self::Lost,
            _ if dropped_red => Self::DroppedRed,
            _ => Self::Moved,
        }
    }

    /// The axes worth trying after this step in `direction`; none if play is over.
    ///
    /// Left then right ends where right alone does, unless a marble dropped in between.
    #[inline(always)]
    pub fn next_axes(self, direction: Direction) -> Axes {
        match (self, direction) {
            (Self::Moved, Direction::Left | Direction::Right) => Axes::VERTICAL,
            (Self::Moved, Direction::Up | Direction::Down) => Axes::HORIZONTAL,
            (Self::DroppedRed, _) => Axes::BOTH,
            (Self::Won | Self::WonButForBlue | Self::Lost, _) => Axes::NONE,
        }
    }
}

/// A set of the two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axes(pub u8);

impl Axes {
    pub const NONE: Self = Self(0);
    pub const HORIZONTAL: Self = Self(1);
    pub const VERTICAL: Self = Self(2);
    pub const BOTH: Self = Self(3);

    #[inline(always)]
    pub fn has(self, axis: Self) -> bool {
        self.0 & axis.0 != 0
    }
}

/// Positions are keys of [`Space::words`] words. Equal positions have equal keys, and the first
/// word of a key is never zero.
pub trait Space: Sync {
    /// What one thread needs in order to tilt.
    type Scratch: Send;

    /// Returns the words in a key. A constant for most spaces, so that loops over a key unroll.
    fn words(&self) -> usize;

    fn start(&self) -> Vec<u64>;

    fn scratch(&self) -> Self::Scratch;

    /// The bytes that the space and one scratch hold.
    fn memory(&self) -> u64;

    /// The bytes that each further scratch holds.
    fn scratch_memory(&self) -> u64;

    /// A quick test that is true of every position from which one tilt drops every red marble.
    fn may_drop_all_red(&self, key: &[u64]) -> bool;

    /// Tilts the position both ways along each of `axes`, in the order of [`Direction`], and calls
    /// `visit` with each step and the key after it.
    fn expand(
        &self,
        key: &[u64],
        axes: Axes,
        scratch: &mut Self::Scratch,
        visit: impl FnMut(Direction, Step, &[u64]),
    );
}

/// Work that can be done on any space.
pub trait OnSpace {
    type Output;

    fn run(self, space: &impl Space) -> Self::Output;
}

/// Whether to drop positions in which some red marble can never reach a hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    Stranded,
    None,
}

/// Does `work` on the fastest space that can hold `board`.
pub fn with_space<W: OnSpace>(board: &Board, pruning: Pruning, work: W) -> W::Output {
    let stretches = Stretches::of(board, pruning);
    if let Some(window) = Window::of(board) {
        return work.run(&Bitboard::new(&window, &stretches));
    }
    match Lists::<0>::words_for(board) {
        1 => work.run(&Lists::<1>::new(board, stretches)),
        2 => work.run(&Lists::<2>::new(board, stretches)),
        3 => work.run(&Lists::<3>::new(board, stretches)),
        _ => work.run(&Lists::<0>::new(board, stretches)),
    }
}

/// An upper bound on the bytes that [`with_space`] allocates, to check before calling it.
pub fn memory_to_build(board: &Board) -> u64 {
    // The stretches are freed once the tables are made, and only then are there any positions.
    let stretches = Stretches::BYTES_PER_CELL * board.squares().len();
    let first_positions = 20 * board.start().marbles().len();
    (Lists::<0>::memory_for(board) + stretches.max(first_positions)) as u64
}
