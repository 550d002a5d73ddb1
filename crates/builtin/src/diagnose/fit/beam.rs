//! Beam search for the hypotheses that miss the fewest runs with the fewest faults.

use std::collections::{HashMap, HashSet};

use super::{Cause, Hypothesis};

/// What a fault costs, in runs missed. It is doubled if the fault is broad.
const FAULT_PRICE: usize = 3;
/// A fit that costs no more than this above the best is as good.
const MARGIN: usize = 2;
const WIDTH: usize = 3;
/// How many hypotheses have their neighbours tried, at first and once there are seeds.
const MAX_STEPS: [usize; 2] = [12, 5];
const MAX_FAULTS: usize = 5;
/// A neighbour must explain one of this many missed runs. Then it is tried on a sample of all runs.
const QUICK_CHECK: usize = 14;
const SAMPLE: usize = 28;
/// How many neighbours are tried on every run, and how many of them may have the same causes.
const FINALISTS: usize = 30;
const LOOK_ALIKES: usize = 4;

#[derive(Clone)]
pub struct Fit<T> {
    pub hypothesis: T,
    pub causes: Vec<Cause>,
    /// The runs that it does not explain.
    pub missed: Vec<usize>,
    pub cost: usize,
}

pub struct Beam<'a, T: Hypothesis> {
    runs: &'a [T::Run],
    /// The cheapest first.
    fits: Vec<Fit<T>>,
    tried: HashSet<T>,
    expanded: HashSet<T>,
    steps_left: usize,
}

impl<'a, T: Hypothesis> Beam<'a, T> {
    /// Starts a search. `seeds` are the good fits to an earlier part of the runs.
    pub fn new(right: T, seeds: &[T], runs: &'a [T::Run]) -> Self {
        let steps_left = MAX_STEPS[usize::from(!seeds.is_empty())];
        let mut beam = Self {
            runs,
            fits: Vec::new(),
            tried: HashSet::new(),
            expanded: HashSet::new(),
            steps_left,
        };
        seeds.iter().chain([&right]).for_each(|&hypothesis| beam.evaluate(hypothesis, usize::MAX));
        if seeds.contains(&beam.fits[0].hypothesis) {
            // Its rivals are among the seeds.
            beam.expanded
                .extend(beam.fits[0].hypothesis.faults().iter().map(|fault| fault.without));
        }
        beam
    }

    /// Tries the neighbours of one hypothesis. Returns whether there was one left to try.
    pub fn advance(&mut self) -> bool {
        let best = self.fits[0].clone();
        // Any rival to one of the best fit's faults is a neighbour of the fit without that fault.
        let reduced: Vec<_> = best.hypothesis.faults().iter().map(|fault| fault.without).collect();
        reduced.iter().for_each(|&hypothesis| self.evaluate(hypothesis, usize::MAX));
        let mut causes = HashSet::new();
        let leaders = self.fits.iter().filter(|fit| causes.insert(&fit.causes));
        let leaders =
            leaders.take(if best.missed.is_empty() { 0 } else { WIDTH }).map(|it| it.hypothesis);
        let next = leaders.chain(reduced).find(|hypothesis| !self.expanded.contains(hypothesis));
        let Some(parent) = next.filter(|_| self.steps_left > 0) else { return false };
        self.steps_left -= 1;
        self.expanded.insert(parent);
        self.expand(parent);
        true
    }

    /// Whether each fault of the best fit has been weighed against all that could take its place.
    pub fn has_met_rivals(&self) -> bool {
        self.fits[0].hypothesis.faults().iter().all(|fault| self.expanded.contains(&fault.without))
    }

    /// Returns the best fit, and those that the runs cannot tell from it.
    pub fn good_fits(mut self) -> Vec<Fit<T>> {
        let max_cost = self.fits[0].cost + MARGIN;
        self.fits.retain(|fit| fit.cost <= max_cost);
        self.fits
    }

    fn expand(&mut self, parent: T) {
        let (met, missed): (Vec<_>, Vec<_>) =
            self.runs.iter().partition(|run| parent.explains(run));
        let quick_check = spread(&missed, QUICK_CHECK);
        let samples = [&missed, &met].map(|runs| (spread(runs, SAMPLE), runs.len()));
        let mut promising = Vec::new();
        for hypothesis in parent.neighbours(self.runs) {
            if self.tried.contains(&hypothesis)
                || !quick_check.iter().any(|run| hypothesis.explains(run))
            {
                continue;
            }
            let estimate = |(sample, all): &(Vec<&T::Run>, usize)| {
                sample.iter().filter(|run| !hypothesis.explains(run)).count() * all
                    / sample.len().max(1)
            };
            let (causes, price) = priced(&hypothesis);
            if causes.len() <= MAX_FAULTS {
                let misses: usize = samples.iter().map(estimate).sum();
                promising.push((misses + price, causes, hypothesis));
            }
        }
        promising.sort_by_key(|&(estimate, ..)| estimate);
        let mut alike = HashMap::new();
        let finalists = promising.into_iter().filter(|(_, causes, _)| {
            let count = alike.entry(causes.clone()).or_insert(0);
            *count += 1;
            *count <= LOOK_ALIKES.max(2 * SAMPLE / missed.len())
        });
        let own_cost = missed.len() + priced(&parent).1;
        for (.., hypothesis) in finalists.take(FINALISTS.max(8 * SAMPLE / missed.len().max(1))) {
            let best = &self.fits[0];
            let cost_to_beat = if best.missed.is_empty() { best.cost } else { own_cost };
            self.evaluate(hypothesis, cost_to_beat + MARGIN);
        }
    }

    /// Keeps the hypothesis unless it costs more than `max_cost`.
    fn evaluate(&mut self, hypothesis: T, max_cost: usize) {
        if self.fits.iter().any(|fit| fit.hypothesis == hypothesis) {
            return;
        }
        self.tried.insert(hypothesis);
        let (causes, price) = priced(&hypothesis);
        let missed = (0..self.runs.len()).filter(|&at| !hypothesis.explains(&self.runs[at]));
        let missed: Vec<_> =
            missed.take(max_cost.saturating_sub(price).saturating_add(1)).collect();
        let cost = missed.len() + price;
        if cost <= max_cost {
            let place = self.fits.partition_point(|fit| fit.cost <= cost);
            self.fits.insert(place, Fit { hypothesis, causes, missed, cost });
        }
    }
}

fn priced<T: Hypothesis>(hypothesis: &T) -> (Vec<Cause>, usize) {
    let faults = hypothesis.faults();
    let price = |fault: &super::Fault<T>| {
        (FAULT_PRICE << usize::from(fault.is_broad))
            + usize::from(!fault.cause.directions.is_empty())
    };
    let price = faults.iter().map(price).sum();
    (faults.into_iter().map(|fault| fault.cause).collect(), price)
}

/// Returns at most `count` of the items, evenly spaced.
fn spread<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|step| items[step * items.len() / count]).collect()
}
