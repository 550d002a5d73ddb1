//! What the expert finds, in words and pictures.

mod causes;
mod step;
mod step_picture;
mod symptoms;

pub use causes::{Basis, NamedCause};
pub use symptoms::Symptoms;
use tiltile_i18n::{Language, Localize, say};
use tiltile_judge::paragraph::Picture;
use tiltile_puzzles::draw::answer_svg;
use tiltile_puzzles::draw::terminal::sections::answer_text;
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::puzzle::Puzzle;

use crate::syntax::Topic;

/// The picture of a puzzle's right answer.
pub struct AnswerPicture {
    pub puzzle: Puzzle,
    pub problem: Problem,
}

impl Picture for AnswerPicture {
    fn text(&self, width: usize, language: Language) -> String {
        answer_text(&self.puzzle, self.problem, width, language)
    }

    fn svg(&self, language: Language) -> Option<String> {
        answer_svg(&self.puzzle, self.problem, language)
    }
}

impl Localize for Topic {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::Limit => say!(language, repair::limit),
            Self::Visited => say!(language, repair::visited),
            Self::Hole => say!(language, repair::hole),
            Self::BlueDrop => say!(language, repair::blue_drop),
            Self::Roll => say!(language, repair::roll),
            Self::Collision => say!(language, repair::collision),
            Self::Floor => say!(language, repair::floor),
            Self::Directions => say!(language, repair::directions),
            Self::Taking => say!(language, repair::taking),
            Self::PathCopy => say!(language, repair::path_copy),
            Self::Answer => say!(language, repair::answer),
            Self::Failure => say!(language, repair::failure),
            Self::Input => say!(language, repair::input),
        }
    }
}
