//! The smallest input that shows each mistake.

use super::{Mistake, Play, Variant};
use crate::domino::Tile;
use crate::marble::Direction::{Left, Right};
use crate::marble::mistakes::Story;
use crate::problem::{Problem, PuzzleKind, sketch};
use crate::puzzle::Puzzle;

/// A mistake's smallest counterexample, with what a right and a faulty program make of it.
#[derive(Clone, Debug)]
pub struct MistakeExample {
    pub puzzle: Puzzle,
    /// The faulty program: the mistake's most usual variant.
    pub variant: Variant,
    pub right: Play,
    pub wrong: Play,
}

impl MistakeExample {
    /// For a board, the tilts as the faulty program sees them, even where it finds no route.
    pub fn story(&self) -> Option<Story> {
        let (Puzzle::Board(board), Play::Route(right)) = (&self.puzzle, &self.right) else {
            return None;
        };
        let right = right.as_deref().unwrap_or_default();
        let replayed =
            |route, first_fault| Some(Story { tilts: board.replay(route).ok()?, first_fault });
        match self.variant.mistake {
            Mistake::IgnoresInput => replayed(&[], None),
            Mistake::NoVisitedSet => replayed(&[Left, Right, Left, Right], Some(3)),
            Mistake::OutOfBounds => replayed(right, Some(right.len())),
            Mistake::EndlessRoll => {
                let blocked = Mistake::StartLettersBlock.forms(self.variant.problem)[0];
                let mut story = blocked.board_model()?.story(board, right);
                story.tilts.truncate(story.first_fault?);
                Some(story)
            }
            _ => Some(self.variant.board_model()?.story(board, right)),
        }
    }

    /// What the faulty program prints, or its verdict if it gets to print nothing.
    pub fn result(&self) -> String {
        self.variant.mistake.verdict().map_or_else(|| self.variant.output(&self.puzzle), Into::into)
    }
}

impl Mistake {
    /// Returns a small input that shows the mistake, or `None` unless it applies to `problem`.
    ///
    /// No board with fewer cells inside its border, and no floor with a smaller N, makes the usual
    /// variant print a wrong answer to 13460, 15644, 15653 or 5213. Where a mistake leaves no
    /// answer, the input shows where the work or the index goes.
    pub fn counterexample(self, problem: Problem) -> Option<MistakeExample> {
        let variant = *self.forms(problem).first()?;
        let puzzle = sketch::puzzle(self.smallest_sketch(problem));
        let right = Self::ExtraOutput.forms(problem).first()?.play(&puzzle)?;
        let wrong = match (self, problem.kind()) {
            (Self::NoVisitedSet, PuzzleKind::Domino) => Play::Path([1, 2, 1, 2].map(Tile).into()),
            _ => variant.play(&puzzle)?,
        };
        Some(MistakeExample { right, wrong, puzzle, variant })
    }

    fn smallest_sketch(self, problem: Problem) -> &'static str {
        use PuzzleKind::{Domino, Marble};
        let is_yes_or_no = problem == Problem::WinsInTen;
        match (self, problem.kind()) {
            (Self::ExtraTilt | Self::NoMoveLimit | Self::StaleMoveLimit, _) => "#O#.... ...R#B#",
            (Self::TiltTooFew, _) => "#O#. ..R. .B#.",
            (Self::SeenRedOnly, _) => "RBO #..",
            (Self::SeenSeparately, _) => "OR.B #.#.",
            (Self::BothDropWins | Self::WrongFailureOutput | Self::IgnoresInput, Marble) => "RBO",
            (Self::BlueDropIgnored, _) => "RB .O",
            // A longer route is no wrong answer to 13459, so these need larger boards there.
            (Self::RedRollsFirst, Marble) if is_yes_or_no => "RB.. .O..",
            (Self::FirstRouteFound, Marble) if is_yes_or_no => "B..#. #...R #.#O#",
            (Self::RedRollsFirst | Self::MarblesOverlap, _) => "RB. .O.",
            (Self::BlueRollsFirst | Self::StartLettersBlock | Self::TiltEndsEarly, _) => "BRO",
            (Self::RollsOverHole, _) => "RBO.",
            (Self::WrongMarbleFirst, _) => "BR O.",
            (Self::EndlessRoll, _) => "RB. .O.",
            (Self::TiltDiscarded, _) => "RBO #..",
            (Self::SeenEndsLoop, _) => "B#O #R.",
            (Self::TiltNotUndone, _) => "OB R.",
            (Self::NoVisitedSet, Marble) => "R.B#O",
            (Self::OutOfBounds, Marble) => "B#R....O",
            (Self::FirstRouteFound, Marble) => "RO .B",
            (Self::CountsHalves, _) => "3 11 11 11 12 11 11 11 12",
            (Self::NoFallback, _) => "2 11 12 23",
            (Self::WrongFallback, _) => "3 11 11 11 21 12 11 12 12",
            (Self::NeverUpward, _) => "3 11 21 21 12 11 11 12 11",
            (Self::NeverLeftward, _) => "3 22 21 21 11 11 12 12 22",
            (Self::WrapsRows, _) => "2 12 21 11",
            (Self::ReversedPath, _) => "2 11 21 11",
            (Self::MissingDirection, Domino) => "2 12 22 32",
            (Self::NoVisitedSet, Domino) => "2 11 12 33",
            (Self::CopiesPaths, _) => "3 12 23 31 54 43 15 56 61",
            (Self::FirstRouteFound | Self::IgnoresInput, Domino) => "2 11 11 11",
            (_, Domino) => "1 11",
            (_, Marble) => "ROB",
        }
    }
}
