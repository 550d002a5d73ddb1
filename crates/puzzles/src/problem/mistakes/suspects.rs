//! The mistakes that one wrong output could come from.

use super::{Mistake, ReportedVerdict};
use crate::problem::Problem;
use crate::problem::check::{Checker, Rejection, answer_under};
use crate::puzzle::Puzzle;

/// No board of the judged size needs nearly as many, so a larger number stands for "no route".
const MAX_TILTS: i64 = 98;

impl Mistake {
    /// Those with which a program prints the answer that the checker finds in `output`, for a valid
    /// input. The output may also be a [`ReportedVerdict`].
    /// One output proves none of them: that takes the judge.
    pub fn suspects(problem: Problem, puzzle: &Puzzle, output: &[u8]) -> Vec<Self> {
        if let Some(verdict) = ReportedVerdict::read(&String::from_utf8_lossy(output)) {
            return Self::of(problem).filter(|&it| verdict.fits(it)).collect();
        }
        let (output, checker) = (output.trim_ascii(), Checker::new(problem, puzzle));
        let checked = checker.check(output);
        let (has_extra, wrong_answer) = match checked {
            Ok(()) => (false, None),
            Err(Rejection::ExtraOutput { .. }) => (true, None),
            Err(_) => (
                (1..output.len()).contains(&answer_under(problem, output).trim_ascii().len()),
                checker.judged_answer(output).filter(|answer| checker.check(answer).is_err()),
            ),
        };
        let right = checker.expected();
        // An output such as `None` holds no answer for the checker.
        let printed = wrong_answer.or((!has_extra && checked.is_err()).then_some(output));
        let fits = |&mistake: &Self| {
            if printed.is_some_and(|it| mistake.is_described_by(problem, puzzle, &right, it)) {
                true
            } else if mistake == Self::ExtraOutput {
                has_extra
            } else {
                wrong_answer.is_some_and(|answer| {
                    mistake.forms(problem).iter().any(|form| form.could_print(puzzle, answer))
                })
            }
        };
        let answering = Self::of(problem).filter(|mistake| mistake.verdict().is_none());
        let mut suspects: Vec<_> = answering.filter(fits).collect();
        // The first fits few puzzles. The last give one answer to everything, and fit by accident.
        suspects.sort_by_key(|it| match it {
            Self::StaleMoveLimit => 0,
            Self::IgnoresInput | Self::HoleNeverSeen => 2,
            _ => 1,
        });
        suspects
    }

    /// Whether a wrong output is what the mistake's description says. Its models print only a few such.
    fn is_described_by(
        self,
        problem: Problem,
        puzzle: &Puzzle,
        right: &str,
        output: &[u8],
    ) -> bool {
        let number = |word: Option<&str>| word.and_then(|it| it.parse::<i64>().ok());
        let output = String::from_utf8_lossy(output);
        let count = number(output.split_whitespace().next());
        let is_alone = output.split_whitespace().count() == 1;
        let right_count = number(right.split_whitespace().next()).unwrap_or_default();
        let max_answer = if problem == Problem::WinsInTen {
            1
        } else {
            problem.max_moves().map_or(MAX_TILTS, |it| it as i64)
        };
        let is_off_by = |step| right_count > 0 && count == Some(right_count + step);
        match (self, puzzle) {
            (Self::OffByOne, _) => is_off_by(1) || is_off_by(-1),
            (Self::WrongFailureOutput, _) => {
                right_count <= 0
                    && is_alone
                    && count.is_none_or(|it| !(1..=max_answer).contains(&it))
            }
            (Self::WrongCount, _) => is_alone && is_off_by(-1),
            (Self::NoFallback, Puzzle::Floor(floor)) => {
                let last = floor.dominoes().len() as i64;
                let is_shut_in = number(right.split_whitespace().last()) != Some(last);
                is_shut_in && is_alone && count.is_none_or(|it| !(1..=last).contains(&it))
            }
            _ => false,
        }
    }
}
