//! Causes of a time-out or of too much memory, from the inputs on which the cost grows.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::survey::Survey;
use crate::domino::Floor;
use crate::domino::generate::{self, Shape};
use crate::judge::executor::{Start, Trouble, Usage};
use crate::judge::lab::Stage;
use crate::judge::runner::{Runner, Sweep};
use crate::judge::trial::{Trial, Verdict};
use crate::marble::generate::{self as boards, Size};
use crate::marble::mistakes::Grid;
use crate::problem::mistakes::Mistake;
use crate::problem::{Problem, PuzzleKind, suite};
use crate::puzzle::Puzzle;
use crate::random::Random;

/// A difference in time below this is noise.
const NOTICEABLE: Duration = Duration::from_millis(25);
/// A search that repeats itself is lost on an open floor of this N, and any other takes no time.
const OPEN_SIZE: usize = 40;
/// Copying paths costs four times as much on each of these as on the one before.
const DEAD_END_SIZES: [usize; 7] = [30, 42, 60, 85, 120, 175, Problem::MAX_FLOOR_SIZE / 2];
/// The N of the smallest open floor on which a search that repeats itself is timed.
const LEAST_OPEN_SIZE: usize = 5;
const PROBE_TIME: Duration = Duration::from_secs(3);
/// Sequences of tilts are counted this deep where the problem sets no limit.
const DEEPEST: usize = 30;
/// The time limit is this many good whiles.
const GOOD_WHILE: u32 = 16;

/// Each cause needs a run that ends, at a cost far above that of an input as large. A run that is
/// stopped shows nothing by itself, since a loop that never ends is stopped too.
pub async fn cause(runner: &mut Runner<'_>, survey: &Survey) -> Result<Option<Mistake>, Trouble> {
    Ok(match runner.problem.kind() {
        PuzzleKind::Marble => {
            repeats_positions(runner, survey).await?.then_some(Mistake::NoVisitedSet)
        }
        PuzzleKind::Domino if repeats_tiles(runner, survey).await? => Some(Mistake::NoVisitedSet),
        PuzzleKind::Domino => copies_paths(runner, survey).await?.then_some(Mistake::CopiesPaths),
    })
}

/// Whether the cost on open floors climbs to a limit, while a corridor of as many tiles is quick.
async fn repeats_tiles(runner: &mut Runner<'_>, survey: &Survey) -> Result<bool, Trouble> {
    let open = |size| generate::uniform(size, &[1], &mut Random::new(0));
    let corridor = Shape::Winding.floor(OPEN_SIZE, &mut Random::new(0));
    let Some(base) = finished(runner, survey, &corridor).await? else { return Ok(false) };
    let largest = probe(runner, survey, &open(OPEN_SIZE)).await?;
    if base.time * 4 >= PROBE_TIME || largest.is_none_or(|it| !it.verdict.is_about_cost()) {
        return Ok(false);
    }
    for size in LEAST_OPEN_SIZE..OPEN_SIZE {
        let Some(usage) = finished(runner, survey, &open(size)).await? else { break };
        if usage.time > base.time * 2 + NOTICEABLE || usage.memory > base.memory * 2 {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether a long dead end costs far more than an open floor. Both make a search visit every tile,
/// and both have a short answer, so slow printing cannot pass for copying.
async fn copies_paths(runner: &mut Runner<'_>, survey: &Survey) -> Result<bool, Trouble> {
    let (random, limits) = (&mut Random::new(0), runner.judged.limits);
    for size in DEAD_END_SIZES {
        let Some(deep) = finished(runner, survey, &generate::dead_end(size, random)).await? else {
            break;
        };
        if deep.time * 8 <= limits.time && deep.memory * 8 <= limits.memory {
            continue;
        }
        let Some(open) = finished(runner, survey, &generate::uniform(size, &[1], random)).await?
        else {
            break;
        };
        let is_slow = deep.time > open.time * 3 && (deep.time - open.time) * 8 > limits.time;
        let is_large =
            deep.memory > open.memory * 2 && (deep.memory - open.memory) * 8 > limits.memory;
        if is_slow || is_large {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The cost of a run that gave an answer.
async fn finished(
    runner: &mut Runner<'_>,
    survey: &Survey,
    floor: &Floor,
) -> Result<Option<Usage>, Trouble> {
    let trial = probe(runner, survey, floor).await?;
    Ok(trial.filter(|trial| trial.answer().is_some()).map(|trial| trial.usage))
}

/// A run that ended by itself or at a limit. A crash says nothing of cost.
async fn probe(
    runner: &mut Runner<'_>,
    survey: &Survey,
    floor: &Floor,
) -> Result<Option<Rc<Trial>>, Trouble> {
    let puzzle = |_| Some(Puzzle::Floor(floor.clone()));
    let sweep = Sweep {
        is_hit: &|trial| trial.answer().is_some() || trial.verdict.is_about_cost(),
        start: Start::Alone,
        target: Some(runner.judged),
        time_limit: Some(PROBE_TIME),
        cutoff: Some(survey.cutoff),
        ..runner.plan(Stage::Diagnosing, 1, &puzzle)
    };
    Ok(runner.sweep(sweep).await?.hit)
}

async fn repeats_positions(runner: &mut Runner<'_>, survey: &Survey) -> Result<bool, Trouble> {
    const RUNGS: usize = 16;
    let problem = runner.problem;
    let follows = |trials: &[Rc<Trial>]| {
        [false, true].into_iter().any(|skips_still| follows_sequences(problem, trials, skips_still))
    };
    let mut trials: Vec<_> = survey.observations.iter().map(|it| it.trial.clone()).collect();
    if !trials.iter().any(|trial| trial.verdict.is_about_cost()) {
        return Ok(false);
    } else if follows(&trials) {
        return Ok(true);
    }
    // The time of a warm run is rough, so a ladder of ever deeper boards gets new processes.
    trials.retain(|trial| !trial.is_warm);
    let rung = |rung: usize| {
        let found =
            boards::needing(Size::LARGEST, 2 + rung / 2, 200, &mut Random::new(rung as u64));
        Some(Puzzle::Board(found.board))
    };
    let trials = RefCell::new(trials);
    let keep = |trial: &Trial| {
        trials.borrow_mut().push(Rc::new(trial.clone()));
        trial.verdict.is_about_cost()
    };
    let sweep = Sweep {
        is_hit: &keep,
        start: Start::Fresh,
        target: Some(runner.judged),
        time_limit: Some(survey.time_limit * 2),
        cutoff: Some(survey.cutoff),
        ..runner.plan(Stage::Diagnosing, RUNGS, &rung)
    };
    runner.sweep(sweep).await?;
    Ok(follows(&trials.take()))
}

/// Whether some boards take a program a good while, and the one with the most sequences of tilts
/// takes it over a limit. A loop that never ends would show only the second.
pub async fn outgrows_its_limits(
    runner: &mut Runner<'_>,
    failure: &Trial,
    cutoff: Duration,
) -> Result<bool, Trouble> {
    let answered = runner.log.trials.iter().filter(|trial| trial.answer().is_some());
    let times = answered.map(|trial| trial.usage.time);
    let spread = times.clone().max().unwrap_or_default() - times.min().unwrap_or_default();
    if spread * GOOD_WHILE < runner.judged.limits.time {
        return Ok(false);
    } else if failure.verdict.is_about_cost() {
        return Ok(true);
    }
    let tilts = runner.problem.max_moves().unwrap_or(DEEPEST);
    let sequences = |puzzle: &Puzzle| match puzzle {
        Puzzle::Board(board) => Grid::new(board).sequences(tilts, true),
        Puzzle::Floor(_) => 0,
    };
    let suite = suite::cases(runner.problem);
    let Some(open) = suite.iter().map(suite::Case::puzzle).max_by_key(sequences) else {
        return Ok(false);
    };
    let trial = runner.run_alone(Stage::Diagnosing, Some(runner.judged), &open, Some(cutoff));
    Ok(trial.await?.is_some_and(|trial| trial.verdict.is_about_cost()))
}

/// Whether the time rises by degrees with the number of sequences of tilts. A loop that never ends
/// is either quick or stopped, with nothing between.
fn follows_sequences(problem: Problem, trials: &[Rc<Trial>], skips_still: bool) -> bool {
    const LEAST_SLOW: usize = 3;
    let least_time = |is_warm| {
        let alike = trials.iter().filter(|it| it.answer().is_some() && it.is_warm == is_warm);
        let mut times: Vec<_> = alike.map(|it| it.usage.time).collect();
        times.sort_unstable();
        times.get(times.len() / 4).copied().unwrap_or_default()
    };
    let least = [false, true].map(least_time);
    let (mut quick, mut slow, mut stopped) = (Vec::new(), Vec::new(), Vec::new());
    for it in trials.iter().filter(|it| it.verdict != Verdict::RuntimeError) {
        let Puzzle::Board(board) = &it.puzzle else { continue };
        let work = Grid::new(board).sequences(problem.max_moves().unwrap_or(DEEPEST), skips_still);
        match it.usage.time > least[usize::from(it.is_warm)] * 2 + NOTICEABLE {
            _ if it.answer().is_none() => stopped.push(work),
            true => slow.push(work),
            false => quick.push(work),
        }
    }
    let exceeds = |higher: &[u64], lower: &[u64], percent: usize| {
        let above = |high: &u64| lower.iter().filter(|low| high > low).count();
        higher.iter().map(above).sum::<usize>() * 100 >= higher.len() * lower.len() * percent
    };
    slow.len() >= LEAST_SLOW
        && quick.len() >= LEAST_SLOW
        && exceeds(&slow, &quick, 80)
        && exceeds(&stopped, &quick, 90)
}
