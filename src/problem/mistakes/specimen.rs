//! The smallest input that shows each mistake.

use super::{Mistake, Play, Variant};
use crate::marble::mistakes::Story;
use crate::problem::{Problem, PuzzleKind, sketch};
use crate::puzzle::Puzzle;

/// A mistake's smallest counterexample, with what a right and a faulty program make of it.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "playground"), allow(dead_code, reason = "only pictures need the plays"))]
pub struct Specimen {
    pub puzzle: Puzzle,
    /// The faulty program: the mistake's most usual variant.
    pub variant: Variant,
    pub right: Play,
    pub wrong: Play,
}

impl Specimen {
    /// For a board, the tilts as the faulty program sees them, even where it finds no route.
    #[cfg_attr(not(feature = "playground"), allow(dead_code, reason = "only pictures need it"))]
    pub fn story(&self) -> Option<Story> {
        let (Puzzle::Board(board), Play::Route(right)) = (&self.puzzle, &self.right) else {
            return None;
        };
        self.variant.board_model()?.story(board, right.as_deref().unwrap_or_default())
    }
}

impl Mistake {
    /// `None` unless the mistake applies to `problem`.
    ///
    /// No board with fewer cells inside its border, and no floor with a smaller N, makes the usual
    /// variant print a wrong answer to 13460, 15644, 15653 or 5213.
    pub fn counterexample(self, problem: Problem) -> Option<Specimen> {
        let variant = *self.forms(problem).first()?;
        let puzzle = sketch::puzzle(self.smallest_sketch(problem));
        let right = Self::ExtraOutput.forms(problem).first()?.play(&puzzle)?;
        Some(Specimen { right, wrong: variant.play(&puzzle)?, puzzle, variant })
    }

    fn smallest_sketch(self, problem: Problem) -> &'static str {
        let is_yes_or_no = problem == Problem::WinsInTen;
        match (self, problem.kind()) {
            (Self::ExtraTilt | Self::NoMoveLimit | Self::StaleMoveLimit, _) => "#O#.... ...R#B#",
            (Self::TiltTooFew, _) => "#O#. ..R. .B#.",
            (Self::SeenRedOnly, _) => "RBO #..",
            (Self::SeenSeparately, _) => "OR.B #.#.",
            (Self::BothDropWins, _) => "RBO",
            (Self::BlueDropEndsSearch, _) => "ROB",
            (Self::BlueDropIgnored, _) => "RB .O",
            // A longer route is no wrong answer to 13459, so these need larger boards there.
            (Self::RedRollsFirst, PuzzleKind::Marble) if is_yes_or_no => "RB.. .O..",
            (Self::FirstRouteFound, PuzzleKind::Marble) if is_yes_or_no => "B..#. #...R #.#O#",
            (Self::RedRollsFirst | Self::MarblesOverlap, _) => "RB. .O.",
            (Self::BlueRollsFirst, _) => "BRO",
            (Self::RollsOverHole, _) => "RBO.",
            (Self::CountsHalves, _) => "3 11 11 11 12 11 11 11 12",
            (Self::NoFallback, _) => "2 11 12 23",
            (Self::WrongFallback, _) => "3 11 11 11 21 12 11 12 12",
            (Self::NeverUpward, _) => "3 11 21 21 12 11 11 12 11",
            (Self::NeverLeftward, _) => "3 22 21 21 11 11 12 12 22",
            (Self::WrapsRows, _) => "2 12 21 11",
            (Self::WrongCount, _) | (Self::ExtraOutput, PuzzleKind::Domino) => "1 11",
            (Self::ReversedPath, _) => "2 11 21 11",
            (Self::FirstRouteFound, PuzzleKind::Domino) => "2 11 11 11",
            (Self::FirstRouteFound, PuzzleKind::Marble) => "RO .B",
            (Self::ExtraOutput, PuzzleKind::Marble) => "ROB",
        }
    }
}
