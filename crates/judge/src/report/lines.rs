//! The lines to look at.

use std::ops::Range;

use crate::expert::Cause;

/// A span on one line of the user's file, and the reason to suspect it.
#[derive(Clone, Debug)]
pub struct SuspiciousLine {
    pub line: usize,
    pub place: Range<usize>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The tested fix changes it, or adds a statement beside it.
    Fix {
        adds: bool,
    },
    /// A partial fix does.
    PartialFix,
    Prints,
    Crash,
    Stuck,
    /// A program that is too slow spends its time in this loop.
    HotLoop,
    /// The compiler's checks found a defect there, which has a paragraph of its own.
    Defect,
    /// It declares an array that is overrun.
    Array,
    /// Failing runs go this way, and passing ones seldom do. Each count comes with its total.
    Covered {
        failing: [usize; 2],
        passing: [usize; 2],
    },
    /// With a mutation there, a failing input passes.
    Decides,
    /// A mutation there changes a wrong output.
    Affects,
    /// The first wrong word, or the bad index, is computed from it.
    Feeds,
}

/// The loop or function that a program was still in when it reached a limit.
#[derive(Clone)]
pub struct Stuck {
    pub place: Range<usize>,
    /// The innermost loop that was running, if the input is large.
    pub hot_loop: Option<Range<usize>>,
    /// The cause, if the expert knows that loop to be endless.
    pub cause: Option<Cause>,
}
