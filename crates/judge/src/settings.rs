//! The user's options.

use std::time::Duration;

use crate::budget::Budget;

/// AC usually needs this many random cases.
pub const RANDOM_CASES: usize = 3000;

/// The user's options. `None` means the default of the problem and the language.
#[derive(Clone, Default)]
pub struct Settings {
    /// The user's own inputs.
    pub tests: Vec<NamedInput>,
    /// The counterexamples to earlier versions of the program, which are tried first.
    pub retried: Vec<String>,
    pub seed: u64,
    pub random_cases: Option<usize>,
    pub random_time: Option<Duration>,
    pub deadline: Option<Duration>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// Whether every case gets a new process.
    pub is_fresh: bool,
    pub last_stage: LastStage,
    /// Whether a rejected program gets marks. Its report then has only what shows quickly, since a
    /// whole class waits for it.
    pub is_scored: bool,
    pub budget: Budget,
    /// Whether the report keeps the fix back. It is searched for all the same, to find its lines.
    pub is_hint: bool,
}

/// The stage after which the judge stops, for a program that fails.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LastStage {
    Verdict,
    Shrink,
    /// Gives the symptoms, the causes, and the lines that they point at.
    Diagnose,
    #[default]
    Repair,
}

#[derive(Clone)]
pub struct NamedInput {
    pub name: String,
    pub input: String,
}
