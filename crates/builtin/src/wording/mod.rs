//! What the expert finds, in words and pictures.

mod causes;
mod step;
mod step_picture;
mod symptoms;

pub use causes::{Basis, NamedCause};
pub use symptoms::Symptoms;
use tiltile_i18n::Language;
use tiltile_judge::paragraph::Picture;
use tiltile_puzzles::draw::answer_svg;
use tiltile_puzzles::draw::terminal::sections::answer_text;
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::puzzle::Puzzle;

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
