//! A problem's page, as it is copied from a browser or kept by BaekjoonHub, in Korean or English.

mod cues;
mod facts;
mod markup;
mod page;
mod phrases;
mod prose;
mod terms;
mod vocabulary;

use std::time::Duration;

pub use cues::Cue;
pub use facts::{Facts, Relation, UnnamedBound};

#[derive(Clone, Debug, Default)]
pub struct Statement {
    pub samples: Vec<Sample>,
    pub time_limit: Option<Duration>,
    /// Whether no language gets more time.
    pub is_time_exact: bool,
    pub memory_limit: Option<u64>,
    /// The error that a real number in the output may have.
    pub tolerance: Option<f64>,
    /// Whether its online judge is known to ask for the very digits.
    pub is_compared_exactly: bool,
    pub ignores_case: bool,
    pub has_several_answers: bool,
    pub is_interactive: bool,
    /// The story, the input's description with its limits, and the output's description.
    pub(crate) story: String,
    pub(crate) input: String,
    pub(crate) output: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    pub input: String,
    /// The text under the heading of its output. A page may go on there with an explanation.
    pub answer: Option<String>,
}

impl Statement {
    /// The most that a page may hold.
    pub const MAX_BYTES: u64 = 4 << 20;

    /// Returns the sentences that promise something of the input, which a format may not capture.
    pub(crate) fn promises(&self) -> Vec<String> {
        let prose = self.input.replace("\n$", "$").replace(['$', '{', '}'], "");
        let sentences = prose.lines().flat_map(|line| line.split_inclusive(". ")).map(str::trim);
        sentences.filter(|it| Cue::Promise.is_in(&it.to_lowercase())).map(str::to_owned).collect()
    }

    /// Whether it describes an output of `word`, as it would one with a special meaning.
    pub fn describes_output(&self, word: &str) -> bool {
        self.output.replace(',', "").contains(word)
    }

    /// Returns its prose, without the samples.
    pub fn prose(&self) -> [&str; 3] {
        [&self.story, &self.input, &self.output]
    }

    /// Whether it describes the problem at all, and is not only a sample.
    pub fn has_prose(&self) -> bool {
        !self.input.trim().is_empty()
    }
}
