//! The lines to look at, and what the search for a fix has found.

use std::ops::Range;

use tiltile_i18n::Message;
use tiltile_lang::mutation::{ChangedSpan, Patch};

use crate::expert::Cause;

/// A span on one line of the user's file, and the reason to suspect it.
#[derive(Clone, Debug)]
pub struct SuspiciousLine {
    pub line: usize,
    pub place: Range<usize>,
    pub reason: Reason,
}

#[derive(Clone, Debug)]
pub enum Reason {
    /// The tested fix changes it, or adds a statement beside it.
    Fix {
        adds: bool,
    },
    /// A change there fixes that many of the failures that it was tried on.
    Helps {
        fixed: usize,
        failures: usize,
    },
    Prints,
    Crash,
    Stuck,
    /// The compiler's checks found a defect there, which has a paragraph of its own.
    Defect,
    /// It declares an array that is overrun.
    Array,
    WrongStep,
    /// It looks like the code that a named mistake is about.
    About(Message),
}

/// What the search has found. It is filled in step by step, so that Ctrl-C loses none of it.
#[derive(Clone, Default)]
pub struct RepairResult {
    pub fix: Option<Fix>,
    /// The most helpful candidate that is no tested fix.
    pub partial_fix: Option<PartialFix>,
    /// The statements that print more than the answer.
    pub prints: Vec<Range<usize>>,
    pub stuck: Option<Stuck>,
}

#[derive(Clone)]
pub struct Fix {
    pub patch: Patch,
    /// How many cases the patched program passed.
    pub cases: usize,
    /// The spans that it changes, other than the prints that it removes.
    pub spans: Vec<ChangedSpan>,
}

#[derive(Clone)]
pub struct PartialFix {
    pub spans: Vec<ChangedSpan>,
    /// How many of the `failures` it fixes. It breaks no test that passed.
    pub fixed: usize,
    pub failures: usize,
}

/// The loop or function that a program was still in when it reached a limit.
#[derive(Clone)]
pub struct Stuck {
    pub place: Range<usize>,
    /// The cause, if the expert knows that loop to be endless.
    pub cause: Option<Cause>,
}
