//! The five built-in problems, as the judge sees them, and the expert in their usual mistakes.

#![forbid(unsafe_code)]

// Each module imports only from those above it.
mod case;

mod fixed_puzzles;

mod shrink;

mod problem;

mod syntax;

mod operators;

mod diagnose;

mod tracing;

mod wording;

mod expert;

mod identify;

#[cfg(test)]
mod tests;

pub use identify::{choose_problem, named_in};
pub use problem::BuiltIn;
