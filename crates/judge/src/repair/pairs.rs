//! Pairs mutations that help only together, as a first value and the comparison that it is used in do.

use std::collections::HashSet;

use tiltile_lang::mutation::Mutation;
use tiltile_lang::source::{Kind, Node, Slot};

use super::evaluator::{CandidatePatch, PatchEvaluator};

/// A pair with a mutation that costs more is too seldom what a person would write.
const MAX_COST: u8 = 5;
const MAX_PAIRS: usize = 2500;

/// Returns the pairs of `singles` on top of `base` that concern a variable in common, the cheapest first.
/// Only a mutation that changes the run on `key_test` takes part.
pub fn related_pairs(
    evaluator: &PatchEvaluator,
    base: &[usize],
    singles: &[CandidatePatch],
    key_test: usize,
) -> Vec<CandidatePatch> {
    let fingerprint =
        |patch: &[usize]| Some(evaluator.outcomes.get(patch)?.get(&key_test)?.fingerprint);
    let has_effect =
        |it: &&CandidatePatch| fingerprint(it).is_some_and(|it| Some(it) != fingerprint(base));
    let halves = singles.iter().filter(has_effect).map(|it| it[base.len()]);
    let halves = halves.filter(|&it| evaluator.mutations[it].cost <= MAX_COST);
    let halves = Vec::from_iter(halves.map(|it| (it, variables(&evaluator.mutations[it]))));
    let mut pairs = Vec::new();
    for (at, (second, names)) in halves.iter().enumerate() {
        let related = halves[..at].iter().filter(|(_, others)| !names.is_disjoint(others));
        let firsts = related.map(|&(first, _)| first).filter(|&it| evaluator.fits(&[it], *second));
        pairs.extend(firsts.map(|first| [first, *second]));
    }
    pairs.sort_by_key(|pair| pair.iter().map(|&it| evaluator.mutations[it].cost).sum::<u8>());
    let pairs = pairs.iter().map(|pair| [base, pair].concat());
    pairs.filter(|it| evaluator.is_shared(it)).take(MAX_PAIRS).collect()
}

/// Returns the variables of the statements or the conditions that a mutation edits.
fn variables<'a>(mutation: &Mutation<'a>) -> HashSet<&'a str> {
    let is_whole = |it: &Node| it.is_statement() || it.slot() == Slot::Condition;
    let wholes = mutation.node_edits.iter().filter_map(|it| it.node.ancestors().find(is_whole));
    let names = wholes.flat_map(Node::descendants);
    names.filter(|it| it.is_variable() || it.is(Kind::Declared)).map(Node::text).collect()
}
