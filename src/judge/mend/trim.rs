//! Takes out of a would-be fix the changes that it does not need.

use super::Halt;
use super::bench::{Bench, Combo, is_pass, trail};
use super::race::{Standing, Track};
use crate::judge::executor::Trouble;
use crate::judge::runner::Runner;
use crate::repair::Purpose;

/// The combos to prove in turn, from the shortest to `whole` itself: a change that the bank does
/// not need may be needed elsewhere.
pub async fn shortest_first(
    bench: &mut Bench<'_>,
    runner: &mut Runner<'_>,
    whole: &Combo,
) -> Result<Vec<Combo>, Trouble> {
    let mut trimmed = whole.clone();
    let trimming = async {
        trim(bench, runner, &mut trimmed).await?;
        without_builds(bench, runner, &trimmed).await
    };
    let shortest = match trimming.await {
        Ok(shortest) => shortest,
        // The time for the proof is still there.
        Err(Halt::OutOfTime) => None,
        Err(Halt::Trouble(trouble)) => return Err(trouble),
    };
    let mut combos = Vec::from_iter(shortest.into_iter().chain([trimmed, whole.clone()]));
    combos.dedup();
    Ok(combos)
}

/// Leaves out each change that the bank does not need.
async fn trim(
    bench: &mut Bench<'_>,
    runner: &mut Runner<'_>,
    combo: &mut Combo,
) -> Result<(), Halt> {
    let is_change = |number: &usize| bench.moves[*number].purpose == Purpose::Mend;
    let changes: Vec<_> = combo.iter().copied().filter(is_change).collect();
    let (failing, passing) = (0..bench.cases.len()).partition(|&case| bench.cases[case].fails);
    let standing = Standing { failing, passing, trails: Vec::new() };
    let mut track = Track::default();
    track.follow(bench);
    // The last was needed when it was added.
    for number in changes.iter().rev().skip(1) {
        let fewer = Combo::from_iter(combo.iter().copied().filter(|it| it != number));
        if let Some(fewer) = track.first_whole(bench, runner, vec![fewer], &standing).await? {
            *combo = fewer;
        }
    }
    Ok(())
}

/// A build of its own burns no fuel, so any change that needs one seems to mend the runs that only
/// ran out. This is `combo` without such changes, if it fails in no other way.
async fn without_builds(
    bench: &mut Bench<'_>,
    runner: &mut Runner<'_>,
    combo: &Combo,
) -> Result<Option<Combo>, Halt> {
    let fewer =
        Combo::from_iter(combo.iter().copied().filter(|&it| !bench.moves[it].needs_build()));
    if fewer.is_empty() || bench.is_shared(combo) || !bench.is_shared(&fewer) {
        return Ok(None);
    }
    let trials = bench.observe(runner, &fewer, 0..bench.cases.len()).await?;
    let mut failures = trials.iter().filter(|trial| !is_pass(trial));
    let only_ran_out = failures.all(|it| it.as_deref().is_some_and(|it| trail(it).is_spent));
    Ok(only_ran_out.then_some(fewer))
}
