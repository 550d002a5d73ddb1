//! The mistakes that people really make, each with executable models of the programs that make it.

pub mod example;
mod forms;
mod reported;
mod suspects;
#[cfg(test)]
mod tests;
mod variant;

pub use reported::ReportedVerdict;
pub use variant::{Play, Variant, orders};

use super::{Problem, PuzzleKind};

macro_rules! mistakes {
    ($($mistake:ident = $name:literal),* $(,)?) => {
        /// A known mistake. Its words are in `messages::problem`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Mistake { $($mistake),* }

        impl Mistake {
            /// Those of boards, those of floors, and those of both.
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
    HoleNeverSeen = "hole-never-seen",
    StartLettersBlock = "start-letters-block",
    WrongMarbleFirst = "wrong-marble-first",
    WrongFailureOutput = "wrong-failure-output",
    OffByOne = "off-by-one",
    TiltDiscarded = "tilt-discarded",
    TiltEndsEarly = "tilt-ends-early",
    SeenEndsLoop = "seen-ends-loop",
    TiltNotUndone = "tilt-not-undone",
    EndlessRoll = "endless-roll",
    CountsHalves = "counts-halves",
    NoFallback = "no-fallback",
    WrongFallback = "wrong-fallback",
    NeverUpward = "never-upward",
    NeverLeftward = "never-leftward",
    WrapsRows = "wraps-rows",
    WrongCount = "wrong-count",
    ReversedPath = "reversed-path",
    ShortPath = "short-path",
    CopiesPaths = "copies-paths",
    FirstRouteFound = "first-route-found",
    MissingDirection = "missing-direction",
    NoVisitedSet = "no-visited-set",
    OutOfBounds = "out-of-bounds",
    IgnoresInput = "ignores-input",
    ExtraOutput = "extra-output",
}

impl Mistake {
    /// The mistakes that a program for `problem` can make.
    pub fn of(problem: Problem) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |mistake| mistake.applies_to(problem))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|mistake| mistake.name() == name)
    }

    pub fn applies_to(self, problem: Problem) -> bool {
        match self {
            Self::FirstRouteFound
            | Self::MissingDirection
            | Self::NoVisitedSet
            | Self::OutOfBounds
            | Self::IgnoresInput
            | Self::ExtraOutput => true,
            Self::OffByOne => problem.kind() == PuzzleKind::Marble && problem != Problem::WinsInTen,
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
            | Self::RollsOverHole
            | Self::HoleNeverSeen
            | Self::StartLettersBlock
            | Self::WrongMarbleFirst
            | Self::WrongFailureOutput
            | Self::TiltDiscarded
            | Self::TiltEndsEarly
            | Self::SeenEndsLoop
            | Self::TiltNotUndone
            | Self::EndlessRoll => problem.kind() == PuzzleKind::Marble,
            Self::CountsHalves
            | Self::NoFallback
            | Self::WrongFallback
            | Self::NeverUpward
            | Self::NeverLeftward
            | Self::WrapsRows
            | Self::WrongCount
            | Self::ReversedPath
            | Self::ShortPath
            | Self::CopiesPaths => problem.kind() == PuzzleKind::Domino,
        }
    }

    /// The wider mistake that it is a form of, or else itself.
    pub fn family(self) -> Self {
        match self {
            Self::RedRollsFirst | Self::BlueRollsFirst => Self::WrongMarbleFirst,
            other => other,
        }
    }

    /// The usual verdict, if the mistake stops a program before it answers.
    pub fn verdict(self) -> Option<&'static str> {
        match self {
            Self::NoVisitedSet | Self::EndlessRoll | Self::CopiesPaths => Some("TLE"),
            Self::OutOfBounds => Some("RE"),
            _ => None,
        }
    }
}
