//! Reads the place of a crash out of what a runtime wrote to standard error.

use super::{Submission, chief_place};

/// How runtimes say that an index was outside its array.
const BAD_INDEX: [&str; 4] =
    ["IndexError", "IndexOutOfBounds", "index out of range", "index out of bounds"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crash {
    /// The innermost line of the user's own file.
    pub line: usize,
    pub is_bad_index: bool,
}

impl Crash {
    /// Finds the line of a crash in standard error. `errors` still speak of our copy.
    pub fn read(errors: &str, submission: &Submission) -> Option<Self> {
        let line = chief_place(errors, &submission.file_name)?.line;
        let line = submission.source.line_at(submission.copy(&[]).locate(line, 1)?);
        Some(Self { line, is_bad_index: BAD_INDEX.iter().any(|phrase| errors.contains(phrase)) })
    }
}
