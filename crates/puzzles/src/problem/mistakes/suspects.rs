//! The mistakes that one wrong output could come from.

use super::Mistake;
use crate::problem::Problem;
use crate::problem::check::{Checker, Rejection, answer_under};
use crate::puzzle::Puzzle;

impl Mistake {
    /// Those with which a program prints the answer that the checker finds in `output`, for a valid
    /// input. The output may also be a verdict's letters.
    /// One output proves none of them: that takes the judge.
    pub fn suspects(problem: Problem, puzzle: &Puzzle, output: &[u8]) -> Vec<Self> {
        let (output, checker) = (output.trim_ascii(), Checker::new(problem, puzzle));
        let (has_extra, wrong_answer) = match checker.check(output) {
            Ok(()) => (false, None),
            Err(Rejection::ExtraOutput { .. }) => (true, None),
            Err(_) => (
                (1..output.len()).contains(&answer_under(problem, output).trim_ascii().len()),
                checker.judged_answer(output).filter(|answer| checker.check(answer).is_err()),
            ),
        };
        let fits = |mistake: &Self| match mistake.verdict() {
            Some(verdict) => output.eq_ignore_ascii_case(verdict.as_bytes()),
            None if *mistake == Self::ExtraOutput => has_extra,
            None => wrong_answer.is_some_and(|answer| {
                mistake.forms(problem).iter().any(|form| form.could_print(puzzle, answer))
            }),
        };
        let mut suspects: Vec<_> = Self::of(problem).filter(fits).collect();
        // The first fits few puzzles. The last give one answer to everything, and fit by accident.
        suspects.sort_by_key(|it| match it {
            Self::StaleMoveLimit => 0,
            Self::IgnoresInput | Self::HoleNeverSeen => 2,
            _ => 1,
        });
        suspects
    }
}
