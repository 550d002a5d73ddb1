//! Finds the cause of TLE or MLE from the inputs on which the cost grows.

use std::rc::Rc;
use std::time::Duration;

use tiltile_exec::{JudgeError, Start, Usage};
use tiltile_judge::Stage;
use tiltile_judge::run::{Batch, Runner, TestResult, Verdict};
use tiltile_puzzles::domino::Floor;
use tiltile_puzzles::domino::generate::{self, Shape};
use tiltile_puzzles::marble::generate::{self as boards, Size};
use tiltile_puzzles::marble::mistakes::Grid;
use tiltile_puzzles::problem::mistakes::Mistake;
use tiltile_puzzles::problem::{Problem, PuzzleKind, suite};
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::random::Random;

use super::sample::Sample;
use crate::case::{case_of, puzzle_of};
use crate::fixed_puzzles::of_suite;

/// A difference in time below this is noise.
const NOTICEABLE: Duration = Duration::from_millis(25);
/// The N of an open floor on which a search with no visited set times out, and any other is
/// instant.
const OPEN_SIZE: usize = 40;
/// Copying paths costs four times as much on each of these as on the one before, and on the last an
/// eighth of what it does on the largest floor.
const DEAD_END_SIZES: [usize; 7] = [37, 53, 75, 106, 150, 212, 300];
/// The N of the smallest open floor on which a search that repeats itself is timed.
const MIN_OPEN_SIZE: usize = 5;
const PROBE_TIME: Duration = Duration::from_secs(3);
/// Sequences of tilts are counted this deep where the problem sets no limit.
const MAX_DEPTH: usize = 30;
/// A program counts as slow on some boards if its times spread over this fraction of the limit.
const SLOW_SPREAD: u32 = 16;

/// Returns the mistake that explains the program's cost. It needs a run that ends, at a cost far
/// above that of an input as large. A stopped run shows nothing by itself, since an endless loop is
/// stopped too.
pub async fn cause(
    runner: &mut Runner<'_>,
    sample: &Sample,
) -> Result<Option<Mistake>, JudgeError> {
    Ok(match sample.problem.kind() {
        PuzzleKind::Marble => {
            repeats_positions(runner, sample).await?.then_some(Mistake::NoVisitedSet)
        }
        PuzzleKind::Domino if repeats_tiles(runner, sample).await? => Some(Mistake::NoVisitedSet),
        PuzzleKind::Domino => copies_paths(runner, sample).await?.then_some(Mistake::CopiesPaths),
    })
}

/// Whether the cost on open floors climbs to a limit, while a corridor of as many tiles is quick.
async fn repeats_tiles(runner: &mut Runner<'_>, sample: &Sample) -> Result<bool, JudgeError> {
    let open = |size| generate::uniform(size, &[1], &mut Random::new(0));
    let corridor = Shape::Winding.floor(OPEN_SIZE, &mut Random::new(0));
    let Some(base) = finished(runner, sample, &corridor).await? else { return Ok(false) };
    let largest = probe(runner, sample, &open(OPEN_SIZE)).await?;
    if base.time * 4 >= PROBE_TIME || largest.is_none_or(|it| !it.verdict.is_about_cost()) {
        return Ok(false);
    }
    for size in MIN_OPEN_SIZE..OPEN_SIZE {
        let Some(usage) = finished(runner, sample, &open(size)).await? else { break };
        if usage.time > base.time * 2 + NOTICEABLE || usage.memory > base.memory * 2 {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether a long dead end costs far more than an open floor. Both make a search visit every tile,
/// and both have a short answer, so slow printing cannot pass for copying.
async fn copies_paths(runner: &mut Runner<'_>, sample: &Sample) -> Result<bool, JudgeError> {
    let (random, limits) = (&mut Random::new(0), runner.judged.limits);
    for size in DEAD_END_SIZES {
        let Some(deep) = finished(runner, sample, &generate::dead_end(size, random)).await? else {
            break;
        };
        if deep.time * 8 <= limits.time && deep.memory * 8 <= limits.memory {
            continue;
        }
        let Some(open) = finished(runner, sample, &generate::uniform(size, &[1], random)).await?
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

/// Runs a floor, and returns the cost if the program gave an answer.
async fn finished(
    runner: &mut Runner<'_>,
    sample: &Sample,
    floor: &Floor,
) -> Result<Option<Usage>, JudgeError> {
    let result = probe(runner, sample, floor).await?;
    Ok(result.filter(|result| result.answer().is_some()).map(|result| result.usage))
}

/// Runs a floor alone. Returns `None` for a crash, which says nothing of cost.
async fn probe(
    runner: &mut Runner<'_>,
    sample: &Sample,
    floor: &Floor,
) -> Result<Option<Rc<TestResult>>, JudgeError> {
    let case = case_of(sample.problem, &Puzzle::Floor(floor.clone()));
    let run = runner.probe(Stage::Diagnosing, &case, Start::Alone, PROBE_TIME, Some(sample.cutoff));
    Ok(run.await?.filter(|result| result.answer().is_some() || result.verdict.is_about_cost()))
}

async fn repeats_positions(runner: &mut Runner<'_>, sample: &Sample) -> Result<bool, JudgeError> {
    const TIMED_BOARDS: usize = 16;
    let problem = sample.problem;
    let follows = |results: &[Rc<TestResult>]| {
        [false, true]
            .into_iter()
            .any(|skips_still| follows_sequences(problem, results, skips_still))
    };
    let mut results: Vec<_> = sample.observations.iter().map(|it| it.result.clone()).collect();
    if !results.iter().any(|result| result.verdict.is_about_cost()) {
        return Ok(false);
    } else if follows(&results) {
        return Ok(true);
    }
    // Time ever deeper boards in new processes: the time of a warm run is rough.
    results.retain(|result| !result.is_warm);
    let case = |number: usize| {
        let found =
            boards::needing(Size::LARGEST, 2 + number / 2, 200, &mut Random::new(number as u64));
        Some(case_of(problem, &Puzzle::Board(found.board)).into())
    };
    let batch = Batch {
        stop_when: &|result| result.verdict.is_about_cost(),
        keeps_results: true,
        start: Start::Fresh,
        target: Some(runner.judged),
        time_limit: Some(sample.time_limit * 2),
        cutoff: Some(sample.cutoff),
        ..runner.plan(Stage::Diagnosing, TIMED_BOARDS, &case)
    };
    results.extend(runner.run_batch(batch).await?.results.into_values());
    Ok(follows(&results))
}

/// Whether the program is slow on some boards, and over a limit on the one with the most sequences
/// of tilts. An endless loop would show only the second.
pub async fn outgrows_its_limits(
    runner: &mut Runner<'_>,
    problem: Problem,
    failure: &TestResult,
    cutoff: Duration,
) -> Result<bool, JudgeError> {
    let answered = runner.log.results.iter().filter(|result| result.answer().is_some());
    let times = answered.map(|result| result.usage.time);
    let spread = times.clone().max().unwrap_or_default() - times.min().unwrap_or_default();
    if spread * SLOW_SPREAD < runner.judged.limits.time {
        return Ok(false);
    } else if failure.verdict.is_about_cost() {
        return Ok(true);
    }
    let tilts = problem.max_moves().unwrap_or(MAX_DEPTH);
    let sequences = |puzzle: &Puzzle| match puzzle {
        Puzzle::Board(board) => Grid::new(board).sequences(tilts, true),
        Puzzle::Floor(_) => 0,
    };
    let suite = suite::cases(problem);
    let Some(open) = suite.iter().map(|it| of_suite(problem, it)).max_by_key(sequences) else {
        return Ok(false);
    };
    let open = case_of(problem, &open);
    let result = runner.run_alone(Stage::Diagnosing, Some(runner.judged), &open, Some(cutoff));
    Ok(result.await?.is_some_and(|result| result.verdict.is_about_cost()))
}

/// Whether the time rises by degrees with the number of sequences of tilts. A loop that never ends
/// is either quick or stopped, with nothing between.
fn follows_sequences(problem: Problem, results: &[Rc<TestResult>], skips_still: bool) -> bool {
    const MIN_SLOW: usize = 3;
    let least_time = |is_warm| {
        let alike = results.iter().filter(|it| it.answer().is_some() && it.is_warm == is_warm);
        let mut times: Vec<_> = alike.map(|it| it.usage.time).collect();
        times.sort_unstable();
        times.get(times.len() / 4).copied().unwrap_or_default()
    };
    let least = [false, true].map(least_time);
    let (mut quick, mut slow, mut stopped) = (Vec::new(), Vec::new(), Vec::new());
    for it in results.iter().filter(|it| it.verdict != Verdict::RuntimeError) {
        let Puzzle::Board(board) = &puzzle_of(&it.case) else { continue };
        let work =
            Grid::new(board).sequences(problem.max_moves().unwrap_or(MAX_DEPTH), skips_still);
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
    slow.len() >= MIN_SLOW
        && quick.len() >= MIN_SLOW
        && exceeds(&slow, &quick, 80)
        && exceeds(&stopped, &quick, 90)
}
