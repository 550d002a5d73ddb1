//! The tests that run the `tiltile` program. They are one binary, so that it is linked only once.
//!
//! A test that needs more than Rust and its C compiler is ignored, and says what it needs.

mod against;
mod closed_pipe;
mod design;
mod explain;
mod explain_pictures;
mod folders;
mod generate;
mod grade;
mod judge;
mod kept_files;
mod library;
mod outside_cases;
mod planted_faults;
mod print;
mod real_programs;
mod solve;
mod support;
mod test_data;
mod usage;
