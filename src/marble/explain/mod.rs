//! The facts behind an answer.
