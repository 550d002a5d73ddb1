//! Pictures of boards and floors, for a terminal and as SVG.
//!
//! Nothing here checks the rules, so a wrong program's impossible moves can be drawn too. Every
//! picture has a bounded size, whatever the puzzle and the route.

mod counterexample;
pub mod sheets;
pub mod svg;
pub mod terminal;
#[cfg(test)]
mod tests;
mod whole;

use std::collections::BTreeSet;

pub use whole::{answer_svg, board_picture, floor_picture};

/// The steps to show out of `0..=last`: all if `max_steps` allows, or else both ends and the steps
/// round the flagged one.
fn shown_steps(last: usize, max_steps: usize, flagged: Option<usize>) -> Vec<usize> {
    if last < max_steps {
        return (0..=last).collect();
    }
    let mut steps = BTreeSet::from([0, last]);
    let flagged = flagged.filter(|&step| step <= last);
    steps.extend(flagged.into_iter().flat_map(|step| [step.saturating_sub(1), step]));
    for step in (1..last).flat_map(|step| [step, last - step]) {
        if steps.len() >= max_steps {
            break;
        }
        steps.insert(step);
    }
    steps.into_iter().collect()
}
