//! The mistakes that people really make, each with executable models of the programs that make it.

mod forms;
pub mod specimen;
#[cfg(test)]
mod tests;
mod variant;

pub use variant::{Play, Variant};

use super::{Problem, PuzzleKind};

macro_rules! mistakes {
    ($($mistake:ident = $name:literal),* $(,)?) => {
        /// A known mistake. Its words are in `messages::problem`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Mistake { $($mistake),* }

        impl Mistake {
            /// For either puzzle, the most common come first.
            pub const ALL: &[Self] = &[$(Self::$mistake),*];

            /// The name that scripts see, which no language changes.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$mistake => $name),* }
            }
        }
    };
}

mistakes! {
    ExtraTilt = "extra-tilt",
    SeenRedOnly = "seen-red-only",
    SeenSeparately = "seen-separately",
    BothDropWins = "both-drop-wins",
    BlueDropEndsSearch = "blue-drop-ends-search",
    BlueDropIgnored = "blue-drop-ignored",
    RedRollsFirst = "red-rolls-first",
    BlueRollsFirst = "blue-rolls-first",
    MarblesOverlap = "marbles-overlap",
    RollsOverHole = "rolls-over-hole",
    TiltTooFew = "tilt-too-few",
    NoMoveLimit = "no-move-limit",
    StaleMoveLimit = "stale-move-limit",
    CountsHalves = "counts-halves",
    NoFallback = "no-fallback",
    WrongFallback = "wrong-fallback",
    NeverUpward = "never-upward",
    NeverLeftward = "never-leftward",
    WrapsRows = "wraps-rows",
    WrongCount = "wrong-count",
    ReversedPath = "reversed-path",
    FirstRouteFound = "first-route-found",
    ExtraOutput = "extra-output",
}

impl Mistake {
    /// The mistakes that a program for `problem` can make.
    pub fn of(problem: Problem) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |mistake| mistake.applies_to(problem))
    }

    pub fn applies_to(self, problem: Problem) -> bool {
        match self {
            Self::FirstRouteFound | Self::ExtraOutput => true,
            Self::ExtraTilt | Self::TiltTooFew | Self::NoMoveLimit => problem.max_moves().is_some(),
            Self::StaleMoveLimit => problem == Problem::Fewest,
            Self::SeenRedOnly
            | Self::SeenSeparately
            | Self::BothDropWins
            | Self::BlueDropEndsSearch
            | Self::BlueDropIgnored
            | Self::RedRollsFirst
            | Self::BlueRollsFirst
            | Self::MarblesOverlap
            | Self::RollsOverHole => problem.kind() == PuzzleKind::Marble,
            Self::CountsHalves
            | Self::NoFallback
            | Self::WrongFallback
            | Self::NeverUpward
            | Self::NeverLeftward
            | Self::WrapsRows
            | Self::WrongCount
            | Self::ReversedPath => problem.kind() == PuzzleKind::Domino,
        }
    }

    /// Whether the mistake also fits programs that another describes better, and so should yield
    /// to it: every `wrong-fallback` fails just where `no-fallback` does, and every `counts-halves`
    /// walks a sound path, as `first-route-found` does.
    pub fn is_broad(self, problem: Problem) -> bool {
        match problem.kind() {
            PuzzleKind::Marble => false,
            PuzzleKind::Domino => matches!(self, Self::NoFallback | Self::FirstRouteFound),
        }
    }
}
