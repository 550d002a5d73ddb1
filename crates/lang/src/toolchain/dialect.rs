//! What the search for a fix must know of a language.

use std::ops::Range;

use crate::source::Grammar;

/// Holds a run's fuel, whether it records coverage, and then pairs of a switch and its setting.
pub const SWITCH_FILE: &str = "tiltile-switches.txt";

/// What mutation and instrumentation must know of a language. In its patterns, `#` stands for what
/// is filled in.
pub struct Dialect {
    pub grammar: Grammar,
    pub layout: Layout,
    /// The last names of the calls that write to standard output.
    pub prints: &'static [&'static str],
    pub exit: &'static str,
    /// What stands before `min`, `max` and `abs`.
    pub math: &'static str,
    /// A value beyond any other, for a plain integer and for a long one. The sum of two still fits.
    pub infinities: [&'static str; 2],
    /// A copy of a grid and of its rows, where one expression can make it.
    pub grid_copy: Option<&'static str>,
    /// Where any values make a key: creating a set named `seen`, testing for a key, and adding it.
    pub set: Option<[&'static str; 3]>,
    /// What follows a local variable's name to set it to zero, in a language that leaves it
    /// uninitialised.
    pub unset_local: Option<&'static str>,
    /// The code behind `probe`. Each probe uses one unit of fuel, and the program exits when there
    /// is none. With coverage on, a run writes `@tiltile N` to standard error when it first passes
    /// probe N. It starts afresh with `@tiltile lap` after 1,024 units, and whenever they have
    /// doubled, and writes `@tiltile spent` at the end of its fuel.
    pub runtime: &'static str,
    pub probe: &'static str,
    /// Follows a condition in parentheses, and passes a probe if it is false.
    pub probe_if_false: &'static str,
    /// The least and the most fuel that a patch gets on a small input. The most is used up in under a
    /// second.
    pub fuel: Range<u64>,
    pub switching: Switching,
}

/// How statements and conditions are written.
pub struct Layout {
    pub is_indented: bool,
    pub terminator: &'static str,
    /// A statement that does nothing.
    pub nothing: &'static str,
    pub and: &'static str,
    pub or: &'static str,
    pub not: &'static str,
    /// False, and true.
    pub booleans: [&'static str; 2],
}

/// How a run gets the edits that it is to try.
pub enum Switching {
    /// The script is written anew. `start` sets the fuel, and whether coverage is recorded.
    Rewrite { start: &'static str },
    /// One build holds them all, and [`SWITCH_FILE`] chooses among them.
    File {
        switch: &'static str,
        is_runtime_last: bool,
        /// Roughly how much code the edits may add to one function.
        max_bytes: usize,
        /// A value for a variable of a type, where the compiler wants one before any use.
        zero_of: Option<fn(&str) -> &'static str>,
    },
}

impl Layout {
    pub const BRACES: Self = Self {
        is_indented: false,
        terminator: ";",
        nothing: "{}",
        and: "&&",
        or: "||",
        not: "!",
        booleans: ["false", "true"],
    };
    pub const INDENTED: Self = Self {
        is_indented: true,
        terminator: "",
        nothing: "pass",
        and: "and",
        or: "or",
        not: "not ",
        booleans: ["False", "True"],
    };

    /// Returns a statement that runs `statement` only if `condition` holds.
    pub fn guarded(&self, condition: &str, statement: &str) -> String {
        match self.is_indented {
            true => format!("if {condition}: {statement}"),
            false => format!("if ({condition}) {statement}"),
        }
    }

    pub fn choice(&self, condition: &str, then: &str, otherwise: &str) -> String {
        match self.is_indented {
            true => format!("{then} if {condition} else {otherwise}"),
            false => format!("{condition} ? {then} : {otherwise}"),
        }
    }
}
