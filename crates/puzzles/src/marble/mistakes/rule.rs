//! What a program believes the rule to be.

use crate::marble::{Color, Direction};

/// Many write out each direction by itself, and within it each marble's being in front. So the
/// arrays have a choice for each of those cases, in the order of [`case`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub is_tried: [bool; 8],
    pub collisions: [Collision; 8],
    pub both_drop: [BothDrop; 8],
    pub blue_drop: [BlueDrop; 8],
    pub holes: [Hole; 8],
    /// Whether the cell on which red, or blue, started stays in the way.
    pub start_blocks: [bool; 2],
    pub must_move: MustMove,
    pub ending: Ending,
}

/// The number of a tilt in `direction` with `leader` in front.
pub fn case(direction: Direction, leader: Color) -> usize {
    2 * direction as usize + leader as usize
}

/// How the marbles get in each other's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Collision {
    FrontRollsFirst,
    /// It finishes rolling before the one in front begins.
    RearRollsFirst,
    /// The same, but it takes no notice of the one in front, which then stops at it.
    RearPasses,
    /// They then move as one and drop together, so throwing the tilt away gives the same answers.
    Overlap,
    /// Each rolls alone. If they end on one cell, the one that was in front steps back.
    FrontStepsBack,
}

/// What it means when both drop in one tilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BothDrop {
    /// The same as when blue drops alone.
    Loses,
    Wins,
    EndsSearch,
    /// Play goes on from the hole.
    RollOut,
    /// Play goes on from the two cells before the hole.
    StopShort,
}

/// What follows when blue drops, unless that is taken for a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlueDrop {
    EndsBranch,
    /// The directions that are left to try from this position are given up too.
    EndsPosition,
    EndsSearch,
    /// Play goes on if red is left. Blue stays in the hole, or `rolls_out` again.
    Ignored {
        rolls_out: bool,
    },
}

/// Which marbles drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hole {
    TakesRolling,
    TakesOnlyStopped,
    TakesOnlyRed,
    NeverSeen,
}

/// A tilt is thrown away unless it moves these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MustMove {
    Neither,
    One(Color),
    Both,
    /// Red need only have no wall in front of it.
    RedIfAlone,
}

/// When a tilt is over, where the marbles step together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    BothStop,
    RedStops,
    EitherStops,
}

impl Rule {
    pub const RIGHT: Self = Self {
        is_tried: [true; 8],
        collisions: [Collision::FrontRollsFirst; 8],
        both_drop: [BothDrop::Loses; 8],
        blue_drop: [BlueDrop::EndsBranch; 8],
        holes: [Hole::TakesRolling; 8],
        start_blocks: [false; 2],
        must_move: MustMove::Neither,
        ending: Ending::BothStop,
    };

    /// As masks for [`Self::blend`], the cases in which red is in front, and blue.
    pub const LEADS: [u8; 2] = [0b0101_0101, 0b1010_1010];

    /// The mask of the two cases of `direction`.
    pub const fn cases_of(direction: Direction) -> u8 {
        0b11 << (2 * direction as usize)
    }

    /// This rule, with the choices of `other` in the cases whose bits are set in `mask`.
    pub fn blend(mut self, other: Self, mask: u8) -> Self {
        for case in (0..8).filter(|case| mask >> case & 1 == 1) {
            self.is_tried[case] = other.is_tried[case];
            self.collisions[case] = other.collisions[case];
            self.both_drop[case] = other.both_drop[case];
            self.blue_drop[case] = other.blue_drop[case];
            self.holes[case] = other.holes[case];
        }
        self
    }

    pub fn without(self, direction: Direction) -> Self {
        self.blend(Self { is_tried: [false; 8], ..self }, Self::cases_of(direction))
    }
}

impl Hole {
    pub(super) fn can_take(self, color: Color) -> bool {
        !matches!((self, color), (Self::NeverSeen, _) | (Self::TakesOnlyRed, Color::Blue))
    }
}
