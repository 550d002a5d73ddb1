//! One run of the program on one case, and its verdict.

use tiltile_exec::{Ending, RunOutput, Start, Usage};

use crate::problem::{EXTRA_OUTPUT, Problem, Rejection, TestCase};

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
    /// It fails on an input that may be illegal. No single run has this verdict, or the next.
    Different,
    /// It agrees with accepted programs on every input that was tried.
    Same,
}

impl Verdict {
    pub const ALL: [Self; 9] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::RuntimeError,
        Self::OutputLimit,
        Self::CompileError,
        Self::Different,
        Self::Same,
    ];

    /// Returns how a run has failed, or `None` if it ended normally. Its output is not looked at.
    pub fn of_failed_run(ran: &RunOutput) -> Option<Self> {
        let is_out_of_memory = || OUT_OF_MEMORY.iter().any(|phrase| ran.errors.contains(phrase));
        match ran.usage.ending {
            Ending::Exited(0) => None,
            Ending::OverTime | Ending::Stalled => Some(Self::TimeLimit),
            Ending::OverMemory => Some(Self::MemoryLimit),
            Ending::OverOutput => Some(Self::OutputLimit),
            _ if is_out_of_memory() => Some(Self::MemoryLimit),
            Ending::Exited(_) | Ending::Signalled(_) => Some(Self::RuntimeError),
        }
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
            Self::Different => "DIFF",
            Self::Same => "SAME",
        }
    }

    /// Whether no failure was found.
    pub fn is_pass(self) -> bool {
        matches!(self, Self::Accepted | Self::Same)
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
    pub case: TestCase,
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
    pub fn new(case: TestCase, ran: RunOutput, rejection: Option<Rejection>, start: Start) -> Self {
        let verdict = match rejection {
            Some(_) => Verdict::WrongAnswer,
            None => Verdict::of_failed_run(&ran).unwrap_or(Verdict::Accepted),
        };
        let RunOutput { usage, output, errors, .. } = ran;
        Self { case, verdict, rejection, usage, is_warm: start == Start::Warm, output, errors }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Returns the output, unless the program crashed or was stopped.
    pub fn answer(&self) -> Option<&[u8]> {
        matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer).then_some(&self.output)
    }

    /// Whether it is wrong for `problem` and for each of its variants.
    pub fn fails_every_variant(&self, problem: &dyn Problem) -> bool {
        let fits = |answer| problem.fits_variant(&self.case, answer);
        !self.is_accepted() && !self.answer().is_some_and(fits)
    }

    /// Whether a small input ran out of time or memory, as with an endless loop. Runs on similar
    /// inputs are then slow too.
    pub fn is_costly_though_small(&self) -> bool {
        self.verdict.is_about_cost() && self.case.is_small()
    }

    /// Whether it ran out of time on a large input, as a slow algorithm does.
    pub fn is_slow_on_large_input(&self) -> bool {
        self.verdict == Verdict::TimeLimit && !self.case.is_small()
    }

    /// Returns the kind of a wrong answer.
    pub fn class(&self) -> Option<&'static str> {
        self.rejection.as_ref().map(|rejection| rejection.class)
    }

    /// Whether two runs on one input had the same result. Debug output is not compared: it may hold
    /// a time or an address.
    pub fn repeats(&self, other: &Self) -> bool {
        let is_debugging = self.class() == Some(EXTRA_OUTPUT);
        self.fails_like(other) && (is_debugging || self.answer() == other.answer())
    }

    /// Whether two runs on one input ended alike, with the same answer under any other text.
    pub fn answers_like(&self, other: &Self, problem: &dyn Problem) -> bool {
        let [own, others] =
            [self, other].map(|run| Some(problem.answers_within(&run.case, run.answer()?)[1]));
        self.verdict == other.verdict && own == others
    }

    /// Whether the two went wrong in the same way.
    pub fn fails_like(&self, other: &Self) -> bool {
        let is_same_ending = self.usage.ending == other.usage.ending;
        self.verdict == other.verdict
            && self.class() == other.class()
            && (self.verdict != Verdict::RuntimeError || is_same_ending)
    }
}
