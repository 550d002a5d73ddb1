//! What judging one program comes to.

use std::io;
use std::sync::Arc;

use super::hunt::Tally;
use super::process::Limits;
use super::{Clue, Cost, Diagnosis, Toolchain, Trial, Verdict, Warning};
use crate::problem::Problem;

#[derive(Default)]
pub struct Report {
    /// `None` for a command that starts no runtime that we know.
    pub toolchain: Option<Toolchain>,
    /// `None` only if a program that names no problem did not build.
    pub problem: Option<(Problem, Clue)>,
    pub warnings: Vec<Warning>,
    /// What the compiler said, if it refused the source. Then there are no findings.
    pub compile_error: Option<String>,
    pub findings: Option<Findings>,
}

pub struct Findings {
    pub limits: Limits,
    pub tally: Tally,
    /// Over the cases that ran until the verdict was reached.
    pub worst: Cost,
    pub counterexample: Option<Counterexample>,
}

pub struct Counterexample {
    /// The name of the case that failed first.
    pub case: String,
    pub is_users_test: bool,
    pub is_shrunk: bool,
    pub trial: Arc<Trial>,
    pub diagnosis: Option<Diagnosis>,
    /// For TLE and MLE: the worst cost up to each of some sizes, ending with this input's.
    pub growth: Vec<Cost>,
}

impl Report {
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.findings.as_ref()?.counterexample.as_ref()
    }

    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        self.counterexample()?.diagnosis.as_ref()
    }

    pub fn verdict(&self) -> Verdict {
        match self.counterexample() {
            Some(counterexample) => counterexample.trial.verdict,
            None if self.findings.is_some() => Verdict::Accepted,
            None => Verdict::CompileError,
        }
    }
}

/// Why there is no verdict.
#[derive(Debug)]
pub enum Trouble {
    Interrupted,
    Unreadable(io::Error),
    UnknownLanguage,
    UnclearProblem,
    /// The language's usual compiler or runtime is not installed.
    MissingTool {
        tool: &'static str,
        toolchain: Toolchain,
    },
    /// A command or compiler that the user named does not exist.
    NoSuchCommand(String),
    CannotStart {
        program: String,
        message: String,
    },
    /// Our own files or processes failed, in the system's words.
    System(String),
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::System(error.to_string())
    }
}
