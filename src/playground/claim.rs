//! What a learner enters to be checked: a number, a route, or both.

use super::reply::{Note, Tone};
use crate::messages::{Language, Localize, say};
use crate::problem::Problem;
use crate::problem::mistakes::{Mistake, Variant};
use crate::puzzle::Puzzle;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub text: String,
    pub problem: Option<u32>,
}

/// A checked entry, which is kept while the page steps through its route.
pub struct Checked<Step> {
    pub route: Vec<Step>,
    /// The place in the route of the first fault, counted from 1.
    pub flagged: Option<usize>,
    pub notes: Vec<Note>,
}

pub type Cache<Step> = Option<((Entry, Language), Checked<Step>)>;

impl<Step> Checked<Step> {
    pub fn saying(notes: Vec<Note>) -> Self {
        Self { route: Vec::new(), flagged: None, notes }
    }
}

/// Compares the first line of an answer, and the number of steps `listed` under it.
pub fn count_notes(
    found: i64,
    expected: i64,
    listed: Option<usize>,
    language: Language,
) -> Vec<Note> {
    let verdict = match found == expected {
        true => Tone::Good.note(say!(language, playground::count_right, found)),
        false => Tone::Bad.note(say!(language, playground::count_wrong, found, expected)),
    };
    let mismatch = listed
        .filter(|&listed| listed as i64 != found)
        .map(|listed| Tone::Bad.note(say!(language, playground::count_mismatch, found, listed)));
    [verdict].into_iter().chain(mismatch).collect()
}

/// The known mistakes that make a program print the wrong first line `found`.
pub fn suspects(problem: Problem, puzzle: &Puzzle, found: i64, language: Language) -> Vec<Note> {
    const MOST: usize = 3;
    let found = found.to_string();
    let prints = |variant: &Variant| variant.output(puzzle).lines().next() == Some(&found);
    // These fit a number by accident more often than not.
    let is_telling =
        |mistake: &Mistake| !matches!(mistake, Mistake::IgnoresInput | Mistake::HoleNeverSeen);
    let fits = Mistake::of(problem)
        .filter(is_telling)
        .filter(|mistake| mistake.variants(problem).iter().any(prints));
    let sentences = fits.take(MOST).map(|mistake| mistake.localize(language));
    sentences
        .map(|mistake| Tone::Plain.note(say!(language, playground::suspect, mistake)))
        .collect()
}
