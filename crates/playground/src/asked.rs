//! The problem that the page's puzzle is taken for, or why it is an input of none.

use tiltile_i18n::{Language, Localize, say};
use tiltile_puzzles::marble::Notation;
use tiltile_puzzles::problem::validate::{self, Rule, Violation};
use tiltile_puzzles::problem::{Problem, PuzzleKind};
use tiltile_puzzles::puzzle::Puzzle;

use super::board;

pub struct ProblemInput {
    /// As a judge would give it, which is with a border.
    pub puzzle: Puzzle,
    /// The chosen problem if it is about this kind of puzzle, and otherwise the usual one.
    pub problem: Problem,
    pub violation: Option<Violation>,
    pub lacks_border: bool,
}

impl ProblemInput {
    pub fn new(puzzle: Puzzle, chosen: Option<Problem>) -> Self {
        let kind = PuzzleKind::of(&puzzle);
        let problem = chosen.filter(|problem| problem.kind() == kind).unwrap_or(match kind {
            PuzzleKind::Marble => Problem::FewestInTen,
            PuzzleKind::Domino => Problem::Totem,
        });
        let own = validate::puzzle(problem, &puzzle).err();
        let Some(bordered) = board::bordered(&puzzle) else {
            return Self { puzzle, problem, violation: own, lacks_border: false };
        };
        let violation = match validate::puzzle(problem, &bordered).err() {
            // It is the border that makes it too large.
            Some(Violation { rule: Rule::OutOfRange { .. }, .. })
                if own.as_ref().is_some_and(|it| it.rule == Rule::OpenBorder) =>
            {
                return Self { puzzle, problem, violation: own, lacks_border: false };
            }
            violation => violation,
        };
        Self { puzzle: bordered, problem, violation, lacks_border: true }
    }

    /// The problem, if the puzzle is one of its inputs.
    pub fn valid(&self) -> Option<Problem> {
        self.violation.is_none().then_some(self.problem)
    }

    /// The problem whose answer is wanted. A board that is no input has no limit on its tilts.
    pub fn rules(&self) -> Problem {
        match self.problem.kind() {
            PuzzleKind::Marble => self.valid().unwrap_or(Problem::Fewest),
            PuzzleKind::Domino => self.problem,
        }
    }

    pub fn is_tilt(&self) -> bool {
        matches!(&self.puzzle, Puzzle::Board(board) if board.notation() == Notation::Tilt)
    }

    /// The limit that the puzzle breaks, with the cell that does.
    pub fn objection(&self, language: Language) -> Option<String> {
        let (Violation { rule, place }, problem) = (self.violation.as_ref()?, self.problem);
        let (why, border) = (rule.localize(language), usize::from(self.lacks_border));
        Some(match (rule, place) {
            _ if self.is_tilt() => say!(language, playground::tilt_is_no_input, problem),
            (Rule::OpenBorder | Rule::SecondPiece(_), Some(place)) => {
                let (row, column) = (place.line as usize - 1 - border, place.column - border);
                say!(language, playground::no_input_at, problem, row, column, why)
            }
            _ => say!(language, playground::no_input, problem, why),
        })
    }
}
