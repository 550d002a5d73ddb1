//! The two puzzles of tiltile: reading, solving, explaining, drawing and generating them, and the
//! rules of their five judged problems. It knows no judge.
//!
//! Use it through the `tiltile` crate. What is hidden from these pages may change in any release.

#![warn(missing_docs)]

// Each module imports only from those above it.
#[doc(hidden)]
pub mod cpu;
#[doc(hidden)]
pub mod memory;

#[doc(hidden)]
pub mod random;

#[doc(hidden)]
pub mod text;

#[doc(hidden)]
pub mod search;

pub mod domino;
pub mod marble;

#[doc(hidden)]
pub mod puzzle;

#[doc(hidden)]
pub mod problem;

#[doc(hidden)]
pub mod messages;

#[doc(hidden)]
pub mod draw;
