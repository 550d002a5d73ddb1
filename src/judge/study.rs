//! From a failure to all that can be said of it. Each finding is told as soon as it is made.

use std::rc::Rc;
use std::time::Duration;

use super::diagnose::diagnose;
use super::executor::Trouble;
use super::hunt::{self, Catch};
use super::inspect::Inspector;
use super::lab::Stage;
use super::report::{Counterexample, Findings, Report, Ruling, Work};
use super::runner::Runner;
use super::trial::Trial;
use super::{Clue, Goal, Settings, Subject, growth, shrink};
use crate::puzzle::Puzzle;
use crate::toolchain::checks::Defect;

/// Without a deadline all ends this long after the start, which leaves time to clean up within a
/// minute. A program so slow that its failure comes late is still studied for the least time.
const USUAL_TIME: Duration = Duration::from_secs(57);
const LEAST_TIME: Duration = Duration::from_secs(10);
/// A whole class waits for a score, and the study is made again later.
const QUICK_TIME: Duration = Duration::from_secs(4);
/// A failing input is run again this often, or only once more when that has taken a second.
const REPEATS: usize = 5;
const REPEAT_TIME: Duration = Duration::from_secs(1);
const SHRINK_TIME: Duration = Duration::from_secs(12);
/// Diagnosis gets this long, or time for this many runs like the failing one.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(15);
const DIAGNOSIS_RUNS: u32 = 40;
/// A program that runs out of time has used much of the minute already.
const COSTLY_SHRINK_TIME: Duration = Duration::from_secs(4);
const CONFIRMING_SHARE: u32 = 4;
const COSTLY_DIAGNOSIS_TIME: Duration = Duration::from_secs(9);

pub struct Study<'s, 'a, 'i> {
    pub runner: &'s mut Runner<'a>,
    pub inspector: Option<&'s mut Inspector<'i>>,
    pub subject: &'s Subject,
    pub settings: &'s Settings,
    pub report_of: &'s dyn Fn(Ruling) -> Report,
    pub findings: Findings,
}

impl Study<'_, '_, '_> {
    /// Once the failure is confirmed, Ctrl-C only cuts the rest short.
    pub async fn conduct(mut self, catch: Catch, clue: Clue) -> Result<Findings, Trouble> {
        let usual_end = (self.runner.began + USUAL_TIME).max(self.runner.lab.now() + LEAST_TIME);
        let mut end = self.runner.deadline.unwrap_or(usual_end);
        if self.settings.goal == Goal::Score {
            end = end.min(self.runner.lab.now() + QUICK_TIME);
        }
        self.runner.deadline = Some(end);
        self.inspector
            .iter_mut()
            .for_each(|inspector| inspector.expect_failure(&mut self.runner.lab));
        // A time-out has already been seen twice.
        let is_costly = catch.trial.verdict.is_about_cost();
        let dissent = if is_costly { None } else { run_again(self.runner, &catch.trial).await? };
        let mut found = Counterexample::new(catch, dissent);
        if found.obstacle().is_some() || is_costly && self.settings.goal == Goal::Score {
            return Ok(self.conclude(found));
        }

        let mut doing = Work::Shrinking;
        match self.explain(&mut found, clue, end, &mut doing).await {
            Err(Trouble::Interrupted) => self.note_cut(doing, true),
            outcome => outcome?,
        }
        Ok(self.conclude(found))
    }

    /// The findings on a failure that needs a case before it. The shrinker, the models and the
    /// search for a fix all work on one case at a time, so they have nothing to add.
    pub fn of_two_cases(self, first_case: Puzzle, catch: Catch) -> Findings {
        let first_case = Some(first_case);
        self.conclude(Counterexample { first_case, ..Counterexample::new(catch, None) })
    }

    fn conclude(&self, found: Counterexample) -> Findings {
        self.findings_with(Counterexample { is_final: true, ..found })
    }

    async fn explain(
        &mut self,
        found: &mut Counterexample,
        clue: Clue,
        end: Duration,
        doing: &mut Work,
    ) -> Result<(), Trouble> {
        self.shrink(found, clue, end).await?;
        self.tell(found);

        *doing = Work::Diagnosis;
        if found.dissent.is_none() {
            let time = match is_costly_board(&found.trial) {
                true => COSTLY_DIAGNOSIS_TIME,
                false if found.trial.verdict.is_about_cost() => DIAGNOSIS_TIME,
                false => DIAGNOSIS_TIME.max(found.trial.usage.time * DIAGNOSIS_RUNS),
            };
            let cutoff = end.min(self.runner.lab.now() + time);
            found.diagnosis = diagnose(self.runner, self.subject, &found.trial, cutoff).await?;
            self.note_cut(
                Work::Diagnosis,
                found.diagnosis.is_cut_short && found.diagnosis.causes.is_empty(),
            );
            self.tell(found);
        }
        let Some(submission) = self.subject.submission.as_deref() else { return Ok(()) };

        *doing = Work::Checks;
        if let Some(inspector) = &mut self.inspector {
            found.causes = inspector.explain(self.runner, found).await?;
            self.tell(found);
        }
        *doing = Work::Fix;
        self.scrutinize(found, submission, clue, end).await
    }

    async fn shrink(
        &mut self,
        found: &mut Counterexample,
        clue: Clue,
        end: Duration,
    ) -> Result<(), Trouble> {
        let (runner, is_costly) = (&mut *self.runner, found.trial.verdict.is_about_cost());
        // Confirming a smaller time-out takes the whole limit, which the fix may need more.
        let is_late = is_costly_board(&found.trial)
            && runner.lab.now() + found.trial.usage.time * CONFIRMING_SHARE > end;
        if !is_late && found.dissent.as_ref().is_none_or(|other| !other.is_accepted()) {
            let time = if is_costly_board(&found.trial) { COSTLY_SHRINK_TIME } else { SHRINK_TIME };
            let cutoff = end.min(runner.lab.now() + time);
            let first = Rc::new(found.trial.clone());
            let smaller = shrink::shrink(runner, first, clue == Clue::Guess, cutoff).await?;
            self.findings
                .cut_short
                .extend(runner.lab.is_past(Some(cutoff)).then_some(Work::Shrinking));
            if smaller.puzzle != found.trial.puzzle {
                let (trial, dissent) = match is_costly {
                    // It may have been stopped early, or only just fail, which is no use to anyone.
                    true => {
                        let again =
                            runner.run_alone(Stage::Confirming, None, &smaller.puzzle, None);
                        (again.await?.filter(|again| again.fails_like(&smaller)), None)
                    }
                    false => (Some(smaller.clone()), run_again(runner, &smaller).await?),
                };
                if let Some(trial) = trial {
                    (found.trial, found.dissent, found.is_shrunk) =
                        (Rc::unwrap_or_clone(trial), dissent, true);
                }
            }
        }
        if is_costly {
            hunt::measure(runner, &growth::steps_below(growth::size(&found.trial.puzzle))).await?;
        }
        found.growth = growth::leading_to(&found.trial, &runner.log.costs);
        Ok(())
    }

    pub(super) fn note_cut(&mut self, work: Work, is_cut_short: bool) {
        // Whoever asked for a hint wanted no fix, and has not missed one.
        let is_wanted = work != Work::Fix || !self.settings.is_hint;
        self.findings.cut_short.extend((is_cut_short && is_wanted).then_some(work));
    }

    pub(super) fn warnings(&self) -> Vec<Defect> {
        self.inspector.as_ref().map(|inspector| inspector.warnings.clone()).unwrap_or_default()
    }

    /// Warnings and what was cut short wait for the end, since they may yet change.
    pub(super) fn tell(&self, found: &Counterexample) {
        let (defects, cut_short) = (Vec::new(), Vec::new());
        let findings = Findings { defects, cut_short, ..self.findings_with(found.clone()) };
        (self.runner.lab.tell)(&(self.report_of)(Ruling::Tested(findings.into())));
    }

    pub(super) fn findings_with(&self, mut found: Counterexample) -> Findings {
        found.trial.errors = self.subject.in_users_terms(&found.trial.errors);
        let mut findings = Findings { counterexample: Some(found), ..self.findings.clone() };
        findings.add_checks(self.inspector.as_deref());
        findings
    }
}

fn is_costly_board(trial: &Trial) -> bool {
    trial.verdict.is_about_cost() && matches!(trial.puzzle, Puzzle::Board(_))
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
