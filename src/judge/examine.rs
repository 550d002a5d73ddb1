//! The steps from a built program and its problem to a verdict.

use super::executor::Trouble;
use super::growth::Cost;
use super::hunt::{self, Catch, Tally};
use super::identify::{Clue, Reading};
use super::inspect::Inspector;
use super::report::{Findings, Report, Ruling};
use super::runner::Runner;
use super::study::Study;
use super::{Goal, Settings, Subject, score};
use crate::problem::suite;

pub async fn examine(
    runner: &mut Runner<'_>,
    mut inspector: Option<Inspector<'_>>,
    subject: &Subject,
    settings: &Settings,
    reading: &Reading,
    report_of: &dyn Fn(Ruling) -> Report,
) -> Result<Ruling, Trouble> {
    let mut tally = Tally::default();
    let catch = find_failure(runner, inspector.as_mut(), settings, reading, &mut tally).await?;
    if catch.is_none() && runner.has_open_suspect {
        tally.skipped = tally.skipped.max(1);
    }
    // A score must not depend on how many cases there was time for.
    if catch.is_none() && settings.goal == Goal::Score && tally.skipped == 0 {
        tally.skipped = settings.random_cases.unwrap_or(0).saturating_sub(tally.random);
    }
    if tally.skipped > 0 {
        return Ok(Ruling::Unfinished(tally));
    }
    let failure = catch.as_ref().map(|catch| Cost::of(&catch.trial));
    let passes = runner.log.costs.iter().filter(|cost| cost.is_accepted);
    let worst = Cost::worst(passes.chain(&failure));

    let (limits, defects, cut_short) = (runner.judged.limits, Vec::new(), Vec::new());
    let mut findings =
        Findings { limits, tally, worst, counterexample: None, defects, cut_short, marks: None };
    if let Some(catch) = catch {
        if settings.goal == Goal::Score {
            // These cases are few, so the time that found the failure is not thrown away for them.
            runner.deadline = settings.deadline.map(|time| runner.lab.now() + time);
            findings.marks = score::marks(runner, catch.trial.verdict).await?;
        }
        let study =
            Study { runner, inspector: inspector.as_mut(), subject, settings, report_of, findings };
        findings = study.conduct(catch, reading.clue).await?;
    } else {
        findings.add_checks(inspector.as_ref());
    }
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
    if let Some(catch) = hunt::earlier_counterexamples(runner, &settings.retried, tally).await? {
        return Ok(Some(catch));
    }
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
