//! What the runs so far have shown, in an order that the number of seats does not change.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::growth::{self, Cost};
use super::trial::Trial;

/// Right answers are evidence too, but this many are enough.
const MOST_ACCEPTED: usize = 3000;
/// Runs that wrote more than a page are remembered until they add up to [`BULK_BYTES`].
const PAGE: usize = 4 << 10;
const BULK_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Log {
    pub trials: Vec<Rc<Trial>>,
    /// Of new processes only.
    pub costs: Vec<Cost>,
    /// For each size, the slowest warm run that no new process has repeated.
    pub unmeasured: BTreeMap<usize, Rc<Trial>>,
    /// The runs of the current sweep, with their numbers.
    pending: Vec<(usize, Option<Cost>, Option<Rc<Trial>>)>,
    bulk: usize,
}

impl Log {
    pub fn record(&mut self, number: usize, trial: &Rc<Trial>) {
        if trial.is_warm && trial.is_accepted() {
            let slowest =
                self.unmeasured.entry(growth::size(&trial.puzzle)).or_insert(trial.clone());
            if trial.usage.time > slowest.usage.time {
                *slowest = trial.clone();
            }
        }
        let bytes = trial.output.len() + trial.errors.len();
        let is_wanted = !trial.is_accepted() || self.trials.len() + number < MOST_ACCEPTED;
        let is_kept = is_wanted && (bytes <= PAGE || self.bulk + bytes <= BULK_BYTES);
        if is_kept && bytes > PAGE {
            self.bulk += bytes;
        }
        let cost = (!trial.is_warm).then(|| Cost::of(trial));
        self.pending.push((number, cost, is_kept.then(|| trial.clone())));
    }

    /// Ends a sweep. Runs after number `last` happened only because a seat was free.
    pub fn settle(&mut self, last: usize) {
        self.pending.sort_unstable_by_key(|&(number, ..)| number);
        for (_, cost, trial) in self.pending.drain(..).filter(|&(number, ..)| number <= last) {
            self.costs.extend(cost);
            self.trials.extend(trial);
        }
    }

    /// Forgets the runs that were cut short in a crowd, which are repeated alone if they matter.
    pub fn forget_cut_short(&mut self) {
        self.trials.retain(|trial| !trial.verdict.is_about_cost());
    }
}
