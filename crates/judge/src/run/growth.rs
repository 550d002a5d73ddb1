//! How a program's cost grows with the size of its input.

use std::time::Duration;

use super::TestResult;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub size: usize,
    pub time: Duration,
    pub memory: u64,
    pub is_accepted: bool,
}

impl Cost {
    pub fn of(result: &TestResult) -> Self {
        let (time, memory) = (result.usage.time, result.usage.memory);
        Self { size: result.case.size, time, memory, is_accepted: result.is_accepted() }
    }

    /// Returns the maximum of each measure.
    pub fn worst<'a>(costs: impl IntoIterator<Item = &'a Self>) -> Self {
        costs.into_iter().fold(Self { is_accepted: true, ..Self::default() }, |worst, cost| Self {
            size: worst.size.max(cost.size),
            time: worst.time.max(cost.time),
            memory: worst.memory.max(cost.memory),
            is_accepted: worst.is_accepted && cost.is_accepted,
        })
    }
}

/// Returns the sizes at which costs are shown, for a failure of `size`.
pub fn steps_below(size: usize) -> [usize; 4] {
    [1, 2, 4, 6].map(|eighths| size * eighths / 8)
}

/// Returns the worst cost up to each of some sizes, and then that of `result`. It is empty unless
/// the failure is TLE or MLE.
pub fn leading_to(result: &TestResult, costs: &[Cost]) -> Vec<Cost> {
    if result.verdict.is_about_cost() { steps(Cost::of(result), costs) } else { Vec::new() }
}

fn steps(last: Cost, costs: &[Cost]) -> Vec<Cost> {
    let up_to = |size| Cost::worst(costs.iter().filter(|it| it.is_accepted && it.size <= size));
    let mut steps: Vec<_> =
        steps_below(last.size).map(up_to).into_iter().filter(|step| step.size > 0).collect();
    steps.dedup_by_key(|step| step.size);
    steps.push(last);
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_easy_large_input_does_not_hide_a_hard_smaller_one() {
        let cost = |size, memory| Cost { size, memory, is_accepted: size < 80, ..Cost::default() };
        let costs = [cost(10, 1), cost(35, 20), cost(40, 2), cost(60, 50), cost(80, 99)];
        assert_eq!(
            steps(costs[4], &costs),
            [cost(10, 1), cost(40, 20), cost(60, 50), cost(80, 99)]
        );
    }
}
