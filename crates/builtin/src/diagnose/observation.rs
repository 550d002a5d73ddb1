//! One run's answer, without its debug output, and the facts of its puzzle.

use std::rc::Rc;

use tiltile_judge::run::{TestResult, Verdict};
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::problem::check::{
    Checker, Claim, Rejection, answer_under, answers_under, quote,
};
use tiltile_puzzles::puzzle::Puzzle;

use crate::case::{AnswerFacts, measure, puzzle_of};

/// No judged board needs more tilts, so a larger number stands for failure.
const MAX_TILTS: i64 = 200;

pub struct Observation {
    pub result: Rc<TestResult>,
    pub puzzle: Puzzle,
    /// The answer under any other text, unless the program crashed or was stopped.
    pub answer: Option<Vec<u8>>,
    pub has_extra: bool,
    /// Why that answer is wrong.
    pub rejection: Option<Rejection>,
    /// The fewest tilts with no limit, or the tiles of the right path.
    pub steps: Option<usize>,
    /// Whether a route wins within the limit, or the last tile can be reached.
    pub is_winnable: bool,
}

/// What the answer for a board comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardAnswer {
    Tilts(usize),
    /// A yes to 13459.
    Win,
    Failure,
    /// Nothing, or something that is no count. Programs print such things for a failure.
    Other,
}

/// Which of several things that look like an answer is taken for it.
#[derive(Clone, Copy)]
pub enum AnswerPosition {
    First,
    Last,
}

impl AnswerPosition {
    /// Returns the position that is right more often. A program that forgets to stop prints its
    /// answer first.
    pub fn best(problem: Problem, results: &[Rc<TestResult>]) -> Self {
        let lead = |result: &Rc<TestResult>| {
            let answers =
                answers_under(problem, result.answer().filter(|_| !result.is_accepted())?);
            let puzzle = (answers[0] != answers[1]).then(|| puzzle_of(&result.case))?;
            let checker = Checker::new(problem, &puzzle);
            let [first, last] = answers.map(|answer| i32::from(checker.check(answer).is_ok()));
            Some(first - last)
        };
        if results.iter().filter_map(lead).sum::<i32>() > 0 { Self::First } else { Self::Last }
    }
}

impl Observation {
    pub fn new(problem: Problem, result: Rc<TestResult>, position: AnswerPosition) -> Self {
        let answer = result.answer().map(|output| match result.is_accepted() {
            true => output.trim_ascii(),
            false => answers_under(problem, output)[position as usize].trim_ascii(),
        });
        let under = answer.unwrap_or_else(|| answer_under(problem, &result.output).trim_ascii());
        let has_extra = under.len() < result.output.trim_ascii().len();
        let puzzle = puzzle_of(&result.case);
        let checked = if has_extra { answer } else { result.answer() };
        let rejection = checked.and_then(|text| Checker::new(problem, &puzzle).check(text).err());
        let AnswerFacts { steps, is_winnable } = measure(problem, &puzzle);
        Self {
            answer: answer.map(Vec::from),
            has_extra,
            rejection,
            steps,
            is_winnable,
            puzzle,
            result,
        }
    }

    pub fn is_right(&self) -> bool {
        self.answer.is_some() && self.rejection.is_none()
    }

    pub fn is_wrong(&self) -> bool {
        self.rejection.is_some()
    }

    pub fn has_crashed(&self) -> bool {
        self.result.verdict == Verdict::RuntimeError
    }

    pub fn is_over_a_limit(&self) -> bool {
        self.answer.is_none() && !self.has_crashed()
    }

    /// Returns the start of the answer, to be shown.
    pub fn text(&self) -> String {
        quote(self.answer.as_deref().unwrap_or_default())
    }

    pub fn claim(&self, problem: Problem) -> Option<Claim> {
        Claim::read(problem, self.answer.as_ref()?).ok()
    }

    /// Reads the first word of the answer as true or false, in any spelling.
    pub fn truth(&self) -> Option<bool> {
        self.text().to_lowercase().parse().ok()
    }

    pub fn said(&self, problem: Problem) -> Option<BoardAnswer> {
        let word = self.answer.as_ref()?.split(u8::is_ascii_whitespace).next()?;
        let number = String::from_utf8_lossy(word).parse::<i64>().ok();
        let max_tilts = if problem.max_moves().is_some() { MAX_TILTS / 5 } else { MAX_TILTS };
        Some(match (problem == Problem::WinsInTen, number.or(self.truth().map(i64::from))) {
            (true, Some(0)) | (false, Some(-1)) => BoardAnswer::Failure,
            (true, Some(count)) if (1..=max_tilts).contains(&count) => BoardAnswer::Win,
            (false, Some(count)) if (0..=max_tilts).contains(&count) && number.is_some() => {
                BoardAnswer::Tilts(count as usize)
            }
            _ => BoardAnswer::Other,
        })
    }
}

impl BoardAnswer {
    /// Whether it is neither the right word for a failure nor a count that a route can have.
    pub fn is_odd(self) -> bool {
        matches!(self, Self::Other | Self::Tilts(0))
    }
}
