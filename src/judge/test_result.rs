//! One run of the program on one puzzle, and its verdict.

use std::mem::discriminant;

use super::executor::{Ending, RunOutput, Start, Usage};
use crate::problem::check::{Claim, Rejection, answer_under, check};
use crate::problem::{Problem, PuzzleKind};
use crate::puzzle::Puzzle;

/// What runtimes print when they are refused memory.
const OUT_OF_MEMORY: [&str; 5] =
    ["OutOfMemoryError", "MemoryError", "out of memory", "std::bad_alloc", "memory allocation of"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
        }
    }

    /// Whether it is TLE or MLE, which other runs at the same time could have caused.
    pub fn is_about_cost(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }

    /// Whether the program was stopped at a limit.
    pub fn is_stopped(self) -> bool {
        self.is_about_cost() || self == Self::OutputLimit
    }
}

#[derive(Clone)]
pub struct TestResult {
    pub puzzle: Puzzle,
    pub verdict: Verdict,
    /// Why the answer is wrong.
    pub rejection: Option<Rejection>,
    pub usage: Usage,
    pub is_warm: bool,
    /// Whole if the program ended normally, and otherwise its start.
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: String,
}

impl TestResult {
    pub fn assess(problem: Problem, puzzle: Puzzle, ran: RunOutput, start: Start) -> Self {
        let RunOutput { usage, output, errors } = ran;
        let ended_well = usage.ending == Ending::Exited(0);
        let rejection = ended_well.then(|| check(problem, &puzzle, &output).err()).flatten();
        let verdict = match usage.ending {
            _ if rejection.is_some() => Verdict::WrongAnswer,
            _ if ended_well => Verdict::Accepted,
            Ending::OverTime | Ending::Stalled => Verdict::TimeLimit,
            Ending::OverMemory => Verdict::MemoryLimit,
            Ending::OverOutput => Verdict::OutputLimit,
            _ if OUT_OF_MEMORY.iter().any(|phrase| errors.contains(phrase)) => Verdict::MemoryLimit,
            Ending::Exited(_) | Ending::Signalled(_) => Verdict::RuntimeError,
        };
        Self { puzzle, verdict, rejection, usage, is_warm: start == Start::Warm, output, errors }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Returns the output, unless the program crashed or was stopped.
    pub fn answer(&self) -> Option<&[u8]> {
        matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer).then_some(&self.output)
    }

    /// Whether the run would be right for `problem`, which must be about the same puzzle.
    pub fn is_right_for(&self, problem: Problem) -> bool {
        self.answer().is_some_and(|answer| check(problem, &self.puzzle, answer).is_ok())
    }

    /// Whether the output, right or wrong, has the form of an answer to `problem`.
    pub fn has_form_for(&self, problem: Problem) -> bool {
        let claim = self.answer().and_then(|answer| Claim::read(problem, answer).ok());
        claim.is_some_and(|claim| match problem.kind() {
            PuzzleKind::Marble => claim.extra.is_none(),
            PuzzleKind::Domino => !claim.path.is_empty(),
        })
    }

    /// Whether it is wrong for every problem about its puzzle.
    pub fn fails_every_reading(&self) -> bool {
        !PuzzleKind::of(&self.puzzle).problems().any(|problem| self.is_right_for(problem))
    }

    /// Whether two runs on one input had the same result. Debug output is not compared: it may hold
    /// a time or an address.
    pub fn repeats(&self, other: &Self) -> bool {
        let is_debugging = matches!(self.rejection, Some(Rejection::ExtraOutput { .. }));
        self.fails_like(other) && (is_debugging || self.answer() == other.answer())
    }

    /// Whether two runs on one input ended alike, with the same answer under any other text.
    pub fn answers_like(&self, other: &Self, problem: Problem) -> bool {
        let [own, others] = [self, other].map(|it| Some(answer_under(problem, it.answer()?)));
        self.verdict == other.verdict && own == others
    }

    /// Whether the two went wrong in the same way.
    pub fn fails_like(&self, other: &Self) -> bool {
        use Rejection::WrongNumber;
        let is_alike = match (&self.rejection, &other.rejection) {
            (
                Some(WrongNumber { expected, found }),
                Some(WrongNumber { expected: right, found: wrong }),
            ) => (*expected > 0, *found > 0) == (*right > 0, *wrong > 0),
            (Some(own), Some(others)) => discriminant(own) == discriminant(others),
            _ => self.verdict != Verdict::RuntimeError || self.usage.ending == other.usage.ending,
        };
        self.verdict == other.verdict && is_alike
    }
}
