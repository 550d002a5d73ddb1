//! Turns the runs of the search into evidence about lines.

use std::ops::Range;

use tiltile_lang::mutation::Purpose;
use tiltile_lang::source::{Kind, Node};

use super::evaluator::PatchEvaluator;
use super::outcome::Outcome;
use super::prioritizer::BaselineResults;
use super::{RepairTarget, SearchEnd};
use crate::localize::{MutantEffect, Suspicion};

/// With more prints than this, all of them are taken to give the wrong word.
const MAX_PRINTS: usize = 12;

impl<'a> PatchEvaluator<'a, '_> {
    /// Returns the code that gives the bad value of the counterexample: the indices on the line of a
    /// crash, or else the prints that can have written the first wrong word.
    pub async fn find_wrong_values(&mut self, base: &[usize]) -> Result<Vec<Node<'a>>, SearchEnd> {
        let (code, source) = (self.target.code, &self.target.submission.source);
        if let Some(line) = self.target.failing_line {
            let is_there = |it: &Node| source.line_at(it.range().start) == line;
            let indices = code.root.all(Kind::Index).filter(is_there).flat_map(|it| it.indexed().1);
            let indices = Vec::from_iter(indices);
            return Ok(if indices.is_empty() {
                code.statements().filter(is_there).collect()
            } else {
                indices
            });
        }
        let prints = Vec::from_iter(code.statements().filter(|&it| code.is_print(it)));
        if !(2..=MAX_PRINTS).contains(&prints.len()) || self.target.failure.answer().is_none() {
            return Ok(prints);
        }
        let whole = self.outputs(base, 1).await?.pop().flatten();
        let difference = whole.as_ref().and_then(|it| it.rejection.as_ref()?.difference.clone());
        let Some((whole, wrong)) = whole.zip(difference).filter(|(_, it)| !it.actual.is_empty())
        else {
            return Ok(prints);
        };
        let mut writers = Vec::new();
        for print in prints {
            let is_removal = |&number: &usize| {
                let mutation = &self.mutations[number];
                mutation.purpose == Purpose::Silence && mutation.node_edits[0].node == print
            };
            let removal =
                (0..self.mutations.len()).find(is_removal).filter(|it| !base.contains(it));
            let Some(without) =
                removal.map(|it| [base, &[it]].concat()).filter(|it| self.is_shared(it))
            else {
                continue;
            };
            let Some(rest) = self.outputs(&without, 1).await?.pop().flatten() else { continue };
            let written = removed_range(&whole.output, &rest.output);
            if written.is_some_and(|it| it.start < wrong.actual.end && wrong.actual.start < it.end)
            {
                writers.push(print);
            }
        }
        Ok(writers)
    }

    /// Scores the lines of the program with `base` applied, from the runs so far.
    pub fn suspicion(&self, base: &[usize], baseline: &BaselineResults) -> Suspicion<'a> {
        let RepairTarget { submission, suspects, .. } = self.target;
        let (source, instrumented) = (&submission.source, &self.builder.instrumented);
        let mut suspicion =
            Suspicion::new(source, instrumented, &baseline.spectrum, &self.wrong_values, suspects);
        let Some(before) = self.outcomes.get(base) else { return suspicion };
        for (candidate, after) in &self.outcomes {
            let Some((&number, _)) = candidate.split_last().filter(|(_, rest)| *rest == base)
            else {
                continue;
            };
            let mut effect = MutantEffect::default();
            for (before, after) in
                after.iter().filter_map(|(test, after)| Some((before.get(test)?, after)))
            {
                add_to(&mut effect, before, after);
            }
            let mutation = &self.mutations[number];
            // A run that only just timed out can pass with any change, so one about speed shows no line.
            if mutation.purpose == Purpose::Fix && !mutation.reason.is_about_speed() {
                suspicion.record(&mutation.node_edits[0], mutation.cost, effect);
            }
        }
        suspicion
    }
}

/// Returns the part of `all` that holds whatever `rest` lacks: it lies between their common start
/// and their common end. Returns `None` unless `rest` is shorter.
fn removed_range(all: &[u8], rest: &[u8]) -> Option<Range<usize>> {
    let is_same = |(one, other): &(&u8, &u8)| one == other;
    let start = all.iter().zip(rest).take_while(is_same).count();
    let end = all.len() - all.iter().rev().zip(rest.iter().rev()).take_while(is_same).count();
    let length = all.len().saturating_sub(rest.len());
    (length > 0).then(|| start.min(end.saturating_sub(length))..end.max(start + length))
}

fn add_to(effect: &mut MutantEffect, before: &Outcome, after: &Outcome) {
    let [changed, tried] = if before.passes { &mut effect.broken } else { &mut effect.fixed };
    (*changed, *tried) = (*changed + usize::from(before.passes != after.passes), *tried + 1);
    if !before.passes
        && let Some(right_bytes) = after.right_bytes
    {
        effect.changes_output |= before.fingerprint != after.fingerprint;
        effect.gets_further |= before.right_bytes.unwrap_or(0) < right_bytes;
    }
}
