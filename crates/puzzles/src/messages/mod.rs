//! The puzzles' facts and errors, put into English or Korean.

mod errors;
pub mod explain;
mod input;
pub mod problem;
