//! The mistakes that one wrong output could come from.

use super::Mistake;
use crate::problem::Problem;
use crate::problem::check::{Checker, answer_under};
use crate::puzzle::Puzzle;

impl Mistake {
    /// Those with which a program prints all of `output` for a valid input. The output may also be
    /// a verdict's letters. One output proves none of them: that takes the judge.
    pub fn suspects(problem: Problem, puzzle: &Puzzle, output: &[u8]) -> Vec<Self> {
        let (output, answer) = (output.trim_ascii(), answer_under(problem, output).trim_ascii());
        let is_right = Checker::new(problem, puzzle).check(answer).is_ok();
        let fits = |mistake: &Self| match mistake.verdict() {
            Some(verdict) => output.eq_ignore_ascii_case(verdict.as_bytes()),
            None if *mistake == Self::ExtraOutput => !answer.is_empty() && answer != output,
            None if is_right => false,
            None => mistake.forms(problem).iter().any(|form| form.could_print(puzzle, answer)),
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
