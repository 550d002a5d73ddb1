//! What the search for a fix has found.

use std::ops::Range;

use tiltile_lang::mutation::{ChangeReason, ChangedSpan, Patch};

use super::{Counterexample, Stuck, SuspiciousLine};
use crate::expert::Cause;
use crate::problem::TestCase;

/// The findings of the repair stage. They are filled in step by step, so that Ctrl-C loses none.
#[derive(Clone, Default)]
pub struct RepairResult {
    pub fix: Option<Fix>,
    pub partial_fix: Option<PartialFix>,
    /// The statements that print more than the answer.
    pub prints: Vec<Range<usize>>,
    pub stuck: Option<Stuck>,
    /// The lines that the runs point at once the partial fix is made, the likeliest first.
    pub ranked_lines: Vec<SuspiciousLine>,
    /// How many candidate patches have run.
    pub tried: usize,
}

impl RepairResult {
    /// Returns the cause, if the program was stopped in a loop that is known to be endless.
    pub fn endless_loop(&self) -> Option<Cause> {
        self.stuck.as_ref()?.cause.clone()
    }
}

/// A patch with which the program has passed every case.
#[derive(Clone)]
pub struct Fix {
    pub patch: Patch,
    /// How many cases that was.
    pub cases: usize,
    pub changes: Vec<Change>,
}

/// A patch that fixes failures and breaks no test, and is not known to be enough.
#[derive(Clone)]
pub struct PartialFix {
    pub patch: Patch,
    /// In the order in which they were found.
    pub changes: Vec<Change>,
    /// How many of the `failures` among the repair tests it fixes.
    pub fixed: usize,
    pub failures: usize,
    /// What the patched program still gets wrong. With `None`, time ran out while it was tested.
    pub remaining: Option<Box<Counterexample>>,
}

/// One mutation of a patch. Removing debug output is none.
#[derive(Clone)]
pub struct Change {
    /// There is at least one.
    pub spans: Vec<ChangedSpan>,
    pub reason: ChangeReason,
    /// The code at its first span, and what takes its place or is added.
    pub texts: [String; 2],
    /// The smallest test that passes with the patch, and fails with its other changes alone.
    pub example: Option<TestCase>,
}
