//! Shares the mutations out into tiers. Each takes the cheapest that are left, on the lines that the
//! runs so far make likely.

use std::collections::{HashMap, HashSet};

use tiltile_lang::mutation::{Coverage, Mutation};

use super::SearchEnd;
use super::evaluator::{CandidatePatch, PatchEvaluator};
use super::prioritizer::{BaselineResults, KEY_TESTS};

pub struct Tier {
    size: usize,
    /// The most that a mutation may cost to get a build of its own. A build takes as long as a tier,
    /// so only those that the failure points at come early.
    max_built_cost: u8,
}

/// The last tier has no mutations of its own. It spends what time is left on those that wait for a build.
pub const TIERS: [Tier; 5] = [
    Tier { size: 160, max_built_cost: 4 },
    Tier { size: 500, max_built_cost: 0 },
    Tier { size: 1200, max_built_cost: 6 },
    Tier { size: 4000, max_built_cost: 0 },
    Tier { size: 0, max_built_cost: u8::MAX },
];
/// How much of a mutation's cost one point of its line's score makes up for.
const EVIDENCE_WEIGHT: f64 = 0.8;
/// How many candidates are tried together, and how many of a tier get a build of their own.
pub const CHUNK: usize = 32;
const OWN_BUILDS: usize = 4;

/// A tier on top of a base, and what its candidates are to pass.
#[derive(Clone, Copy)]
pub struct Goal<'g> {
    pub base: &'g [usize],
    pub baseline: &'g BaselineResults,
    pub tier: usize,
    /// With `None`, a candidate must pass every test.
    pub key_test: Option<usize>,
}

#[derive(Default)]
pub struct Tiers {
    /// The mutations of each base's tiers so far.
    chosen: HashMap<CandidatePatch, Vec<Vec<usize>>>,
    /// The mutations that have helped some base, which are tried first on the others.
    helpful: Vec<usize>,
}

impl Tiers {
    pub fn has_begun(&self, base: &[usize]) -> bool {
        self.chosen.contains_key(base)
    }

    /// Notes that the last mutation of `candidate` has helped.
    pub fn note_helpful(&mut self, candidate: &[usize]) {
        self.helpful.extend(candidate.last().filter(|it| !self.helpful.contains(it)).copied());
    }

    /// Returns the candidates for a goal, in the groups in which they are tried. A mutation that a
    /// failing run does not cover cannot fix it, and is left out.
    pub async fn candidates(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        goal: Goal<'_>,
        rejected: &HashSet<CandidatePatch>,
    ) -> Result<Vec<Vec<CandidatePatch>>, SearchEnd> {
        let numbers = self.mutations(evaluator, goal).await?;
        let key_tests = key_tests(goal.baseline);
        let Some(runs) =
            goal.key_test.map_or(Some(key_tests), |key_test| key_tests.get(key_test..=key_test))
        else {
            return Ok(Vec::new());
        };
        let is_reached =
            |&it: &usize| runs.iter().all(|run| reaches(evaluator, run, &evaluator.mutations[it]));
        let candidates =
            numbers.into_iter().filter(is_reached).map(|it| [goal.base, &[it]].concat());
        let (shared, own): (Vec<_>, Vec<_>) =
            candidates.filter(|it| !rejected.contains(it)).partition(|it| evaluator.is_shared(it));
        let own = worth_a_build(evaluator, goal, own);
        let (own, shared) = (own.chunks(2), shared.chunks(CHUNK));
        // A slow run takes longer than a build.
        let groups = if evaluator.target.failure.verdict.is_about_cost() {
            own.chain(shared)
        } else {
            shared.chain(own)
        };
        Ok(groups.map(<[CandidatePatch]>::to_vec).collect())
    }

    /// Returns the mutations that have helped elsewhere, those that wait for a build, and then those
    /// of the tier. A tier is chosen, and built, when it is first needed.
    async fn mutations(
        &mut self,
        evaluator: &mut PatchEvaluator<'_, '_>,
        goal: Goal<'_>,
    ) -> Result<Vec<usize>, SearchEnd> {
        let Goal { base, tier, .. } = goal;
        let helpful =
            Vec::from_iter(self.helpful.iter().copied().filter(|&it| evaluator.fits(base, it)));
        let chosen = self.chosen.entry(base.into()).or_default();
        while chosen.len() <= tier {
            let mut numbers =
                likeliest_first(evaluator, goal, &HashSet::from_iter(chosen.concat()));
            numbers.truncate(TIERS[chosen.len()].size);
            evaluator.build_on(base, &[&helpful[..], &numbers].concat()).await?;
            chosen.push(numbers);
        }
        let is_waiting = |&&number: &&usize| {
            let candidate = [base, &[number]].concat();
            TIERS[tier].max_built_cost > 0
                && !evaluator.is_shared(&candidate)
                && !evaluator.outcomes.contains_key(&candidate)
        };
        let own = chosen[..tier].iter().flatten().filter(is_waiting).chain(&chosen[tier]);
        let own = Vec::from_iter(own.copied().filter(|it| !helpful.contains(it)));
        Ok(if own.is_empty() { own } else { [helpful, own].concat() })
    }
}

/// Returns the mutations that are not `taken` and that a key test reaches.
fn likeliest_first(evaluator: &PatchEvaluator, goal: Goal, taken: &HashSet<usize>) -> Vec<usize> {
    let suspicion = evaluator.suspicion(goal.base, goal.baseline);
    let with_priority = |(number, mutation): (usize, &Mutation)| {
        let is_reached =
            key_tests(goal.baseline).iter().any(|run| reaches(evaluator, run, mutation));
        let score = mutation.node_edits.iter().map(|it| suspicion.score_at(it)).fold(0.0, f64::max);
        let priority = f64::from(evaluator.target.first_cost(mutation)) - EVIDENCE_WEIGHT * score;
        (is_reached && !taken.contains(&number) && evaluator.fits(goal.base, number))
            .then_some((priority, number))
    };
    let mut left = Vec::from_iter(evaluator.mutations.iter().enumerate().filter_map(with_priority));
    left.sort_by(|one, other| one.0.total_cmp(&other.0));
    left.into_iter().map(|(_, number)| number).collect()
}

/// Returns those of the candidates that no schema holds which get a build of their own.
fn worth_a_build(
    evaluator: &PatchEvaluator,
    goal: Goal,
    candidates: Vec<CandidatePatch>,
) -> Vec<CandidatePatch> {
    // With no instrumented build, every candidate needs its own, so allow more of those.
    let is_instrumented = evaluator.is_shared(&[]);
    let builds = match goal.key_test {
        None if !is_instrumented && goal.tier < 2 => 4 * OWN_BUILDS,
        None if TIERS[goal.tier].size == 0 => 2 * OWN_BUILDS,
        None => OWN_BUILDS,
        Some(0) if goal.tier == 0 => OWN_BUILDS,
        Some(_) => 0,
    };
    let is_likely = |candidate: &CandidatePatch| {
        let mutation = &evaluator.mutations[candidate[goal.base.len()]];
        mutation.needs_build()
            && evaluator.target.first_cost(mutation) <= TIERS[goal.tier].max_built_cost
    };
    candidates.into_iter().filter(|it| !is_instrumented || is_likely(it)).take(builds).collect()
}

fn key_tests(baseline: &BaselineResults) -> &[Coverage] {
    &baseline.spectrum.failing[..baseline.failing.len().min(KEY_TESTS)]
}

/// Whether a run with that coverage gets to a mutation.
fn reaches(evaluator: &PatchEvaluator, coverage: &Coverage, mutation: &Mutation) -> bool {
    let mut sites =
        mutation.node_edits.iter().map(|edit| evaluator.builder.instrumented.site_of(edit.node));
    coverage.passed.is_empty()
        || sites.any(|site| site.is_none_or(|site| coverage.passed.contains(&site)))
}
