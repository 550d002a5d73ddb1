//! Measures how fast the time of a slow program grows, on halves of its failing input.

use std::time::Duration;

use log::debug;
use tiltile_exec::JudgeError;

use crate::context::Stage;
use crate::problem::{CaseRequest, TestCase};
use crate::run::{Cost, Runner, TestResult};

const MAX_HALVINGS: usize = 10;
/// How many of the smaller inputs are made to find one of half the size.
const MAX_CUTS: usize = 24;
/// A shorter time, beyond the program's start, is mostly noise.
const MIN_TIME: Duration = Duration::from_millis(25);
/// A run that takes this long is measured well enough.
const ENOUGH_TIME: Duration = Duration::from_millis(300);
/// `n log n` and the processor's caches can give an exponent of up to about 1.3.
const MIN_EXPONENT: f64 = 1.6;

/// The time grows as the size to the power of `exponent`, between two runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GrowthOrder {
    pub exponent: f64,
    pub costs: [Cost; 2],
}

/// Returns the order, if the failure is a time-out on a large input and the order is well above linear.
pub async fn measure(
    runner: &mut Runner<'_>,
    failure: &TestResult,
    end: Duration,
) -> Result<Option<GrowthOrder>, JudgeError> {
    if !failure.is_slow_on_large_input() {
        return Ok(None);
    }
    let cutoff = Some(end.min(runner.context.now() + runner.budget.growth_time));
    let mut cases = vec![failure.case.clone()];
    while cases.len() <= MAX_HALVINGS && !runner.context.is_past(cutoff) {
        let Some(half) = half_of(runner, &cases[cases.len() - 1], cutoff).await? else { break };
        cases.push(half);
    }
    let mut costs = Vec::new();
    for case in cases[1..].iter().rev() {
        let result = runner.run_alone(Stage::Measuring, None, case, cutoff).await?;
        let Some(result) = result.filter(|it| it.answer().is_some()) else { break };
        costs.push(Cost::of(&result));
        if order_of(&costs).is_some() && result.usage.time > ENOUGH_TIME {
            break;
        }
    }
    debug!("the time grows as {:?}", order_of(&costs));
    Ok(order_of(&costs).filter(|order| order.exponent >= MIN_EXPONENT))
}

/// Returns a legal input of about half the size. It takes the first that is near enough, since making
/// one costs as much as reading the whole input.
async fn half_of(
    runner: &Runner<'_>,
    case: &TestCase,
    cutoff: Option<Duration>,
) -> Result<Option<TestCase>, JudgeError> {
    let (cuts, length) = (runner.problem.simpler_inputs(case).cuts, case.input.len());
    let cuts = cuts.iter().step_by(cuts.len().div_ceil(MAX_CUTS).max(1));
    let inputs = cuts.take_while(|_| !runner.context.is_past(cutoff)).filter_map(|cut| cut());
    let distance = |input: &String| input.len().abs_diff(length / 2);
    let mut others = Vec::new();
    for input in inputs.filter(|it| (length / 8..length * 2 / 3).contains(&it.len())) {
        if distance(&input) > length / 16 {
            others.push(input);
        } else if let Some(half) = runner.case(CaseRequest::Input(input)).await? {
            return Ok(Some(half));
        }
    }
    others.sort_by_key(distance);
    for input in others.into_iter().take(3) {
        if let Some(half) = runner.case(CaseRequest::Input(input)).await? {
            return Ok(Some(half));
        }
    }
    Ok(None)
}

/// Returns the order between the last two of `costs`, which ascend in size. The quickest run stands
/// for the program's start.
fn order_of(costs: &[Cost]) -> Option<GrowthOrder> {
    let start = costs.iter().map(|cost| cost.time).min()?;
    let &[small, large] = costs.last_chunk()?;
    let [short, long] = [small, large].map(|cost| cost.time - start);
    let sizes = large.size as f64 / small.size as f64;
    let exponent = long.div_duration_f64(short).log(sizes);
    (short >= MIN_TIME && sizes >= 1.5).then_some(GrowthOrder { exponent, costs: [small, large] })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_leaves_out_the_start_and_needs_times_above_the_noise() {
        let exponent = |runs: &[(usize, u64)]| {
            let cost =
                |&(size, time)| Cost { size, time: Duration::from_millis(time), ..Cost::default() };
            order_of(&Vec::from_iter(runs.iter().map(cost))).map(|it| it.exponent.round() as u8)
        };
        assert_eq!(exponent(&[(10, 200), (1000, 300), (2000, 600)]), Some(2));
        assert_eq!(exponent(&[(10, 200), (1000, 300), (2000, 400)]), Some(1));
        assert_eq!(exponent(&[(10, 200), (1000, 202), (2000, 216)]), None);
        assert_eq!(exponent(&[(10, 200), (1000, 300), (1100, 600)]), None);
    }
}
