//! Reads the puzzles' own ideas in a program's syntax tree.

mod omissions;
mod squares;
#[cfg(test)]
pub mod tests;
mod topics;

pub use omissions::{lacks_failure, lacks_limit};
pub use squares::{BoardNode, square_literal};
pub use topics::{LOWERED_LIMIT, Topic, about_ten, spans_about, topics, with_lowered_limit};
