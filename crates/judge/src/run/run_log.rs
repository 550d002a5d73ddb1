//! Records the results of the runs so far, in the same order on any number of slots.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Cost;
use super::test_result::TestResult;

/// How many accepted runs are kept as evidence.
const MAX_ACCEPTED: usize = 3000;
/// Runs that wrote more than a page are remembered until they add up to [`BULK_BYTES`].
const PAGE: usize = 4 << 10;
const BULK_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct RunLog {
    pub results: Vec<Rc<TestResult>>,
    /// The costs of new processes. A warm run's cost is not reliable.
    pub costs: Vec<Cost>,
    /// For each size, the slowest warm run that no new process has repeated.
    pub unmeasured: BTreeMap<usize, Rc<TestResult>>,
    /// The runs of the current batch.
    pending: Vec<PendingRun>,
    bulk: usize,
}

struct PendingRun {
    number: usize,
    /// `None` for a warm run.
    cost: Option<Cost>,
    /// `None` if it is not worth keeping.
    result: Option<Rc<TestResult>>,
}

impl RunLog {
    pub fn record(&mut self, number: usize, result: &Rc<TestResult>) {
        if result.is_warm && result.is_accepted() {
            let slowest = self.unmeasured.entry(result.case.size).or_insert(result.clone());
            if result.usage.time > slowest.usage.time {
                *slowest = result.clone();
            }
        }
        let bytes = result.output.len() + result.errors.len();
        let is_wanted = !result.is_accepted() || self.results.len() + number < MAX_ACCEPTED;
        let is_kept = is_wanted && (bytes <= PAGE || self.bulk + bytes <= BULK_BYTES);
        if is_kept && bytes > PAGE {
            self.bulk += bytes;
        }
        let cost = (!result.is_warm).then(|| Cost::of(result));
        self.pending.push(PendingRun { number, cost, result: is_kept.then(|| result.clone()) });
    }

    /// Ends a batch, and drops the runs after number `last`. They happened only because a slot was
    /// free.
    pub fn end_batch(&mut self, last: usize) {
        self.pending.sort_unstable_by_key(|run| run.number);
        for PendingRun { cost, result, .. } in
            self.pending.drain(..).filter(|run| run.number <= last)
        {
            self.costs.extend(cost);
            self.results.extend(result);
        }
    }

    /// Drops the TLE and MLE results, which other runs at the same time may have caused.
    pub fn drop_over_limit(&mut self) {
        self.results.retain(|result| !result.verdict.is_about_cost());
    }
}
