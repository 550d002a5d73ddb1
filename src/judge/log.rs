//! What the runs so far have shown, in an order that the number of threads does not change.

use std::sync::Arc;

use super::{Cost, Trial};

/// Right answers are evidence too, but this many are enough.
const MOST_ACCEPTED: usize = 3000;
/// Runs that wrote more than a page are remembered until they add up to [`BULK_BYTES`].
const PAGE: usize = 4 << 10;
const BULK_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Log {
    pub trials: Vec<Arc<Trial>>,
    pub costs: Vec<Cost>,
    /// The runs of the current sweep, with their numbers.
    pending: Vec<(usize, Cost, Option<Arc<Trial>>)>,
    bulk: usize,
}

impl Log {
    pub fn record(&mut self, number: usize, trial: &Arc<Trial>) {
        let bytes = trial.output.len() + trial.errors.len();
        let is_wanted = !trial.is_accepted() || self.trials.len() + number < MOST_ACCEPTED;
        let is_kept = is_wanted && (bytes <= PAGE || self.bulk + bytes <= BULK_BYTES);
        if is_kept && bytes > PAGE {
            self.bulk += bytes;
        }
        self.pending.push((number, Cost::of(trial), is_kept.then(|| trial.clone())));
    }

    /// Ends a sweep. Runs after number `last` happened only because a thread was free.
    pub fn settle(&mut self, last: usize) {
        self.pending.sort_unstable_by_key(|&(number, ..)| number);
        for (_, cost, trial) in self.pending.drain(..).filter(|&(number, ..)| number <= last) {
            self.costs.push(cost);
            self.trials.extend(trial);
        }
    }

    /// Forgets the runs that were cut short in a crowd, which are repeated alone if they matter.
    pub fn forget_cut_short(&mut self) {
        self.trials.retain(|trial| !trial.verdict.is_about_cost());
    }
}
