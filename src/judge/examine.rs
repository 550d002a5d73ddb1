//! The steps from a built program and its problem to a verdict.

use std::rc::Rc;
use std::time::Duration;

use super::diagnose::diagnose;
use super::executor::Trouble;
use super::growth::{self, Cost};
use super::hunt::{self, Catch, Tally};
use super::identify::{Clue, Reading};
use super::inspect::Inspector;
use super::lab::Stage;
use super::report::{Counterexample, Findings, Ruling, Work};
use super::runner::Runner;
use super::trial::Trial;
use super::{Settings, Subject, shrink, watch};
use crate::problem::suite;

/// A failing input is run again this often, or only once more when that has taken a second.
const REPEATS: usize = 5;
const REPEAT_TIME: Duration = Duration::from_secs(1);
/// Shrinking gets this long, or time for two time-outs.
const SHRINK_TIME: Duration = Duration::from_secs(12);
/// Diagnosis gets this long, or time for this many runs like the failing one.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(15);
const DIAGNOSIS_RUNS: u32 = 40;

pub async fn examine(
    runner: &mut Runner<'_>,
    mut inspector: Option<Inspector<'_>>,
    subject: &Subject,
    settings: &Settings,
    reading: &Reading,
) -> Result<Ruling, Trouble> {
    let mut tally = Tally::default();
    let catch = find_failure(runner, inspector.as_mut(), settings, reading, &mut tally).await?;
    if catch.is_none() && runner.has_open_suspect {
        tally.skipped = tally.skipped.max(1);
    }
    if tally.skipped > 0 {
        return Ok(Ruling::Unfinished(tally));
    }
    let failure = catch.as_ref().map(|catch| Cost::of(&catch.trial));
    let passes = runner.log.costs.iter().filter(|cost| cost.is_accepted);
    let worst = Cost::worst(passes.chain(&failure));

    let (mut counterexample, mut cut_short) = (None, Vec::new());
    if let Some(catch) = catch {
        inspector.iter_mut().for_each(|inspector| inspector.expect_failure(&mut runner.lab));
        let mut found = study(runner, subject, catch, reading.clue, &mut cut_short).await?;
        if let Some(inspector) = &mut inspector {
            found.causes = inspector.explain(runner, &found).await?;
        }
        if let Some(submission) = &subject.submission {
            let cutoff = runner.deadline.unwrap_or(Duration::MAX);
            found.wrong_step =
                watch::first_wrong_step(runner, submission, &found.trial, cutoff).await?;
        }
        found.trial.errors = subject.in_users_terms(&found.trial.errors);
        counterexample = Some(found);
    }
    cut_short.extend(inspector.iter().filter(|it| it.is_cut_short).map(|_| Work::Checks));
    let defects = inspector.map(|inspector| inspector.warnings).unwrap_or_default();
    let limits = runner.judged.limits;
    let findings = Findings { limits, tally, worst, counterexample, defects, cut_short };
    Ok(Ruling::Tested(findings.into()))
}

async fn find_failure(
    runner: &mut Runner<'_>,
    inspector: Option<&mut Inspector<'_>>,
    settings: &Settings,
    reading: &Reading,
    tally: &mut Tally,
) -> Result<Option<Catch>, Trouble> {
    let suite = suite::most_telling_first(runner.problem);
    if reading.clue == Clue::Guess
        && let Some(catch) = hunt::failure_under_every_reading(runner, &suite, tally).await?
    {
        return Ok(Some(catch));
    }
    let catch = hunt::required_cases(runner, &suite, settings, &reading.failed, tally).await?;
    if catch.is_some() || tally.skipped > 0 {
        return Ok(catch);
    }
    if let Some(catch) = hunt::measure(runner, &[usize::MAX]).await? {
        return Ok(Some(catch));
    }
    if let Some(inspector) = inspector {
        inspector.survey(runner, &suite).await?;
    }
    match hunt::random_cases(runner, settings, tally).await? {
        None => hunt::measure(runner, &[usize::MAX]).await,
        catch => Ok(catch),
    }
}

/// Shrinks the input and looks for causes, unless the failure comes and goes.
async fn study(
    runner: &mut Runner<'_>,
    subject: &Subject,
    catch: Catch,
    clue: Clue,
    cut_short: &mut Vec<Work>,
) -> Result<Counterexample, Trouble> {
    let Catch { case, is_users_test, trial: first } = catch;
    // A time-out has already been seen twice.
    let is_costly = first.verdict.is_about_cost();
    let mut dissent = if is_costly { None } else { run_again(runner, &first).await? };
    let mut trial = first.clone();
    if dissent.as_ref().is_none_or(|other| !other.is_accepted()) {
        let end = runner.lab.now() + SHRINK_TIME.max(runner.judged.limits.time * 5 / 2);
        let end = runner.deadline.map_or(end, |deadline| deadline.min(end));
        let smaller = shrink::shrink(runner, first.clone(), clue == Clue::Guess, end).await?;
        let is_smallest = !runner.lab.is_past(Some(end));
        if smaller.puzzle != first.puzzle {
            match run_again(runner, &smaller).await? {
                // An input that only just fails is no use to anyone.
                Some(_) if is_costly => {}
                other => (trial, dissent) = (smaller, other),
            }
        }
        cut_short.extend((!is_smallest).then_some(Work::Shrinking));
    }
    if is_costly {
        hunt::measure(runner, &growth::steps_below(growth::size(&trial.puzzle))).await?;
    }
    let growth = growth::leading_to(&trial, &runner.log.costs);
    let mut diagnosis = None;
    if dissent.is_none() {
        let pace = if is_costly { Duration::ZERO } else { trial.usage.time };
        let end = runner.lab.now() + DIAGNOSIS_TIME.max(pace * DIAGNOSIS_RUNS);
        let end = runner.deadline.map_or(end, |deadline| deadline.min(end));
        let found = diagnose(runner, subject, &trial, end).await?;
        cut_short
            .extend((found.is_cut_short && found.causes.is_empty()).then_some(Work::Diagnosis));
        diagnosis = Some(found);
    }
    Ok(Counterexample {
        case,
        is_users_test,
        is_shrunk: trial.puzzle != first.puzzle,
        growth,
        trial: Rc::unwrap_or_clone(trial),
        dissent,
        diagnosis,
        causes: Vec::new(),
        wrong_step: None,
    })
}

/// A run on the same input that comes to something else. Even the deadline allows one try.
async fn run_again(runner: &mut Runner<'_>, trial: &Trial) -> Result<Option<Rc<Trial>>, Trouble> {
    let end = runner.lab.now() + REPEAT_TIME;
    for _ in 0..REPEATS {
        let again = runner.run_alone(Stage::Confirming, None, &trial.puzzle, None).await?;
        if again.as_ref().is_some_and(|again| !trial.repeats(again)) {
            return Ok(again);
        } else if runner.lab.is_past(Some(end)) || runner.lab.is_past(runner.deadline) {
            break;
        }
    }
    Ok(None)
}
