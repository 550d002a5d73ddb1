//! A user's source: its text, its syntax tree, its mutations, and how its language is built and
//! run. Nothing here runs a program, or knows which problem it is for.

#![forbid(unsafe_code)]

// Each module imports only from those above it.
pub mod source;

pub mod toolchain;

pub mod mutation;

mod wording;
