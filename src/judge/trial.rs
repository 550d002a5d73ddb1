//! One run of the program on one puzzle, and its verdict.

use std::io;
use std::mem::discriminant;

use super::process::{Ending, OUTPUT_LIMIT, Usage};
use super::seat::Seat;
use crate::problem::Problem;
use crate::problem::check::{Rejection, check};
use crate::puzzle::Puzzle;

/// As much of a stream as is kept only to be shown.
const EXCERPT: u64 = 64 << 10;
/// How runtimes say that they were refused memory.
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

    /// Whether other runs at the same time could have caused it.
    pub fn is_about_cost(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}

pub struct Trial {
    pub puzzle: Puzzle,
    pub verdict: Verdict,
    /// Why the answer is wrong.
    pub rejection: Option<Rejection>,
    pub usage: Usage,
    /// Whole if the program ended normally, and otherwise its start.
    pub output: Vec<u8>,
    /// The end of standard error, unless the answer is right.
    pub errors: String,
}

impl Trial {
    /// Judges the run that `seat` has just finished.
    pub(super) fn assess(
        problem: Problem,
        puzzle: Puzzle,
        usage: Usage,
        seat: &Seat,
    ) -> io::Result<Self> {
        let ended_well = usage.ending == Ending::Exited(0);
        let output = seat.output(if ended_well { OUTPUT_LIMIT } else { EXCERPT })?;
        let rejection = ended_well.then(|| check(problem, &puzzle, &output).err()).flatten();
        let is_right = ended_well && rejection.is_none();
        let errors = if is_right { String::new() } else { seat.errors(EXCERPT, true)? };
        let verdict = match usage.ending {
            _ if rejection.is_some() => Verdict::WrongAnswer,
            _ if ended_well => Verdict::Accepted,
            Ending::OverTime | Ending::Stalled | Ending::Cancelled => Verdict::TimeLimit,
            Ending::OverMemory => Verdict::MemoryLimit,
            Ending::OverOutput => Verdict::OutputLimit,
            _ if OUT_OF_MEMORY.iter().any(|phrase| errors.contains(phrase)) => Verdict::MemoryLimit,
            Ending::Exited(_) | Ending::Signalled(_) => Verdict::RuntimeError,
        };
        Ok(Self { puzzle, verdict, rejection, usage, output, errors })
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The output, unless the program crashed or was stopped.
    pub fn answer(&self) -> Option<&[u8]> {
        matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer).then_some(&self.output)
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
