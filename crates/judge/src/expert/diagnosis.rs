//! What an expert finds out about a failure.

use std::any::Any;
use std::rc::Rc;

use serde_json::Value;
use tiltile_i18n::Language;
use tiltile_lang::source::Source;

use crate::paragraph::{Advice, Part};

/// The name of the mistake of indexing outside an array, which the sanitizers find too.
pub const OUT_OF_BOUNDS: &str = "out-of-bounds";

#[derive(Clone, Default)]
pub struct Diagnosis {
    /// What the failing runs have in common.
    pub symptoms: Option<Rc<dyn Explanation>>,
    /// In the order in which they were found.
    pub causes: Vec<Cause>,
    /// Present only if the causes account for nearly every wrong answer.
    pub evidence: Option<Evidence>,
    pub is_cut_short: bool,
}

/// A named mistake that a program makes.
#[derive(Clone)]
pub struct Cause {
    pub name: &'static str,
    /// The name that it shares with the mistakes that are other forms of it.
    pub family: &'static str,
    pub explanation: Rc<dyn Explanation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evidence {
    /// The different inputs on which the program was compared with a model of its causes.
    pub compared: usize,
    pub agreed: usize,
    /// Those of the agreed on which both are wrong.
    pub failures: usize,
}

/// The first thing that a program's own search gets wrong.
#[derive(Clone)]
pub struct WrongStep {
    pub line: Option<usize>,
    pub explanation: Rc<dyn Explanation>,
}

/// A finding that only its expert can put into words.
pub trait Explanation: Any {
    fn paragraphs(&self, wording: Wording) -> Vec<Vec<Part>>;

    /// Returns its details for a report in JSON.
    fn json(&self, _source: Option<&Source>) -> Value {
        Value::Null
    }
}

/// What the words of an explanation depend on.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub language: Language,
    pub advice: Advice,
    pub source: Option<&'a Source>,
}

impl Diagnosis {
    /// Adds a cause, unless one of its family has been named.
    pub fn add(&mut self, cause: Cause) {
        if self.causes.iter().all(|known| known.family != cause.family) {
            self.causes.push(cause);
        }
    }

    pub(crate) fn add_all(&mut self, causes: impl IntoIterator<Item = Cause>) {
        causes.into_iter().for_each(|cause| self.add(cause));
    }
}
