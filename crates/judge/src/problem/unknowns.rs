//! What is not known of a problem that is judged only against accepted programs.

use tiltile_i18n::Message;

use super::TestCase;

/// A problem with these gets SAME in place of AC, and DIFF for a failure that rests on an assumption.
pub trait Unknowns {
    /// Returns the names of the programs that give the answers.
    fn accepted_programs(&self) -> Vec<String>;

    /// Returns what must be true for a failure on `case` to be the program's fault. `is_answer` says
    /// that the failure is another answer, and no crash or limit.
    fn assumptions(&self, case: &TestCase, is_answer: bool) -> Vec<Assumption>;

    /// Returns the text of the format that inputs are made by, and whether it has guesses.
    fn format(&self) -> Option<(String, bool)>;

    /// Returns what has become of each kind of generated input so far.
    fn tried(&self) -> Vec<TriedInputs>;
}

#[derive(Clone, Debug)]
pub struct Assumption {
    /// For scripts.
    pub code: String,
    pub words: Message,
    /// Whether the output may be right even if the input is legal. No line is then blamed.
    pub may_excuse_answer: bool,
}

#[derive(Clone, Debug)]
pub struct TriedInputs {
    /// For scripts.
    pub code: &'static str,
    pub name: Message,
    /// How many the programs were compared on.
    pub compared: usize,
    /// How many were left out because an accepted program failed on them.
    pub dropped: usize,
    /// How many were left out because the accepted programs disagreed.
    pub disputed: usize,
    /// Whether time ran out before the last of them.
    pub is_cut_short: bool,
}
