//! The steps from a built program and its problem to a verdict.

use super::executor::Trouble;
use super::framing::Framing;
use super::growth::Cost;
use super::hunt::{self, Catch, Tally};
use super::identify::{Clue, Reading};
use super::inspect::Inspector;
use super::report::{Findings, Report, Ruling};
use super::runner::Runner;
use super::several_cases::{self, Outcome};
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
    let mut catch = find_failure(runner, inspector.as_mut(), settings, reading, &mut tally).await?;
    let mut first_case = None;
    if catch.is_none() {
        tally.skipped += settings.required_random_cases().saturating_sub(tally.random);
        tally.skipped = tally.skipped.max(runner.has_open_suspect.into());
    }
    if catch.is_none() && tally.skipped == 0 && runner.lab.framing != Framing::Plain {
        match several_cases::run_pairs(runner).await? {
            Outcome::Passed => {}
            Outcome::Unfinished => tally.skipped = 1,
            Outcome::Failed(failure) => {
                (catch, first_case) = (Some(failure.catch), Some(failure.first_case))
            }
        }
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
            findings.marks = score::marks(runner, &catch.trial).await?;
        }
        let study =
            Study { runner, inspector: inspector.as_mut(), subject, settings, report_of, findings };
        findings = match first_case {
            Some(first_case) => study.of_two_cases(first_case, catch),
            None => study.conduct(catch, reading.clue).await?,
        };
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
