//! The groups of tests that make up a score.

use tiltile_i18n::Message;

use super::{CaseRequest, TestCase};

#[derive(Clone)]
pub struct TestGroup {
    pub name: Message,
    /// Its points out of 100.
    pub weight: usize,
    /// From small to large.
    pub cases: Vec<CaseRequest>,
    /// Whether one failure loses all its points, and not only that test's share.
    pub needs_every_test: bool,
    /// The numbers of earlier groups that must pass in full for this one to earn anything.
    pub prerequisites: Vec<usize>,
}

impl TestGroup {
    /// Returns a group in which each test earns its share.
    pub fn new(name: Message, weight: usize, cases: Vec<CaseRequest>) -> Self {
        Self { name, weight, cases, needs_every_test: false, prerequisites: Vec::new() }
    }
}

/// How the groups give a score. docs/grade.md states both rules.
#[derive(Clone, Copy)]
pub enum Scoring {
    /// The groups are a teacher's tests. Every one runs, and is right or wrong.
    Exact,
    /// The groups are samples of kinds of input, from which the score is estimated.
    Sampled {
        /// Returns the number of the group that any case belongs with.
        group_of: fn(&TestCase) -> usize,
    },
}
