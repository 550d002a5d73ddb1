//! From a failure to all that can be said of it. Each finding is told as soon as it is made.

use std::rc::Rc;
use std::time::Duration;

use super::diagnose::diagnose;
use super::executor::Trouble;
use super::hunt::{self, Catch};
use super::inspect::Inspector;
use super::lab::Stage;
use super::mend::{self, Patient, Standard};
use super::report::{Counterexample, Findings, Report, Ruling, Work};
use super::runner::Runner;
use super::trial::{Trial, Verdict};
use super::{Clue, Goal, Settings, Subject, growth, lines, shrink, watch};
use crate::problem::mistakes::Mistake;
use crate::repair::Code;
use crate::source::Tree;
use crate::toolchain::checks::Defect;
use crate::toolchain::{Crash, Submission};

/// Without a deadline all ends this long after the start, which leaves time to clean up within a
/// minute. A program so slow that its failure comes late is still studied for the least time.
const USUAL_TIME: Duration = Duration::from_secs(57);
const LEAST_TIME: Duration = Duration::from_secs(25);
/// A failing input is run again this often, or only once more when that has taken a second.
const REPEATS: usize = 5;
const REPEAT_TIME: Duration = Duration::from_secs(1);
const SHRINK_TIME: Duration = Duration::from_secs(12);
/// Diagnosis gets this long, or time for this many runs like the failing one.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(15);
const DIAGNOSIS_RUNS: u32 = 40;
/// What the search for a fix leaves for watching the program, in a language where that can be done.
const WATCH_TIME: Duration = Duration::from_secs(3);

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
        let end = *self.runner.deadline.get_or_insert(usual_end);
        self.inspector
            .iter_mut()
            .for_each(|inspector| inspector.expect_failure(&mut self.runner.lab));
        // A time-out has already been seen twice.
        let is_costly = catch.trial.verdict.is_about_cost();
        let dissent = if is_costly { None } else { run_again(self.runner, &catch.trial).await? };
        let mut found = Counterexample::new(catch, dissent);

        let mut doing = Work::Shrinking;
        match self.explain(&mut found, clue, end, &mut doing).await {
            Err(Trouble::Interrupted) => self.findings.cut_short.push(doing),
            outcome => outcome?,
        }
        Ok(self.findings_with(found))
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
            let pace = if found.trial.verdict.is_about_cost() {
                Duration::ZERO
            } else {
                found.trial.usage.time
            };
            let cutoff = end.min(self.runner.lab.now() + DIAGNOSIS_TIME.max(pace * DIAGNOSIS_RUNS));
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
        self.search_source(found, submission, end).await
    }

    async fn shrink(
        &mut self,
        found: &mut Counterexample,
        clue: Clue,
        end: Duration,
    ) -> Result<(), Trouble> {
        let (runner, is_costly) = (&mut *self.runner, found.trial.verdict.is_about_cost());
        if found.dissent.as_ref().is_none_or(|other| !other.is_accepted()) {
            let cutoff = end.min(runner.lab.now() + SHRINK_TIME);
            let first = Rc::new(found.trial.clone());
            let smaller = shrink::shrink(runner, first, clue == Clue::Guess, cutoff).await?;
            self.findings
                .cut_short
                .extend(runner.lab.is_past(Some(cutoff)).then_some(Work::Shrinking));
            if smaller.puzzle != found.trial.puzzle {
                match run_again(runner, &smaller).await? {
                    // An input that only just fails is no use to anyone.
                    Some(_) if is_costly => {}
                    dissent => {
                        (found.trial, found.dissent, found.is_shrunk) =
                            (Rc::unwrap_or_clone(smaller), dissent, true);
                    }
                }
            }
        }
        if is_costly {
            hunt::measure(runner, &growth::steps_below(growth::size(&found.trial.puzzle))).await?;
        }
        found.growth = growth::leading_to(&found.trial, &runner.log.costs);
        Ok(())
    }

    /// Finds the lines to look at, and a fix or else the first wrong step.
    async fn search_source(
        &mut self,
        found: &mut Counterexample,
        submission: &Submission,
        end: Duration,
    ) -> Result<(), Trouble> {
        let crash = Crash::read(&found.trial.errors, submission)
            .filter(|_| found.trial.verdict == Verdict::RuntimeError);
        if crash.is_some_and(|crash| crash.is_bad_index) {
            found.name(Mistake::OutOfBounds);
        }
        if self.settings.goal == Goal::Causes {
            return Ok(());
        }
        let (source, dialect) = (&submission.source, submission.toolchain.dialect.as_ref());
        let tree = dialect.and_then(|dialect| Tree::parse(&source.text, dialect.grammar));
        let code = tree.as_ref().zip(dialect).map(|(tree, dialect)| Code::new(tree, dialect));
        let (mut mending, warnings) = (mend::Mending::default(), self.warnings());
        let clues = lines::Clues { source, code, crash, warnings: &warnings };

        let mut outcome = Ok(true);
        if let Some(code) = code {
            let patient = Patient {
                submission,
                code,
                failure: &found.trial,
                is_unsteady: found.dissent.is_some(),
                suspects: &clues.suspects(found),
            };
            let spared = if submission.toolchain.tracing(source).is_some() {
                WATCH_TIME
            } else {
                Duration::ZERO
            };
            let standard =
                &mut Standard { settings: self.settings, inspector: self.inspector.as_deref_mut() };
            outcome = mend::mend(
                self.runner,
                patient,
                standard,
                end.saturating_sub(spared),
                &mut mending,
            )
            .await;
            if mending.stuck.as_ref().is_some_and(|stuck| stuck.is_roll) {
                found.name(Mistake::EndlessRoll);
            }
        }
        found.pointers = clues.pointers(found, &mending);
        self.note_cut(Work::Fix, !outcome?);
        if mending.fix.is_none() && found.dissent.is_none() {
            found.wrong_step =
                watch::first_wrong_step(self.runner, submission, &found.trial, end).await?;
            found.pointers = clues.pointers(found, &mending);
        }
        found.fix = mending.fix.filter(|_| self.settings.goal == Goal::Fix);
        Ok(())
    }

    fn note_cut(&mut self, work: Work, is_cut_short: bool) {
        self.findings.cut_short.extend(is_cut_short.then_some(work));
    }

    fn warnings(&self) -> Vec<Defect> {
        self.inspector.as_ref().map(|inspector| inspector.warnings.clone()).unwrap_or_default()
    }

    /// Warnings and what was cut short wait for the end, since they may yet change.
    fn tell(&self, found: &Counterexample) {
        let (defects, cut_short) = (Vec::new(), Vec::new());
        let findings = Findings { defects, cut_short, ..self.findings_with(found.clone()) };
        (self.runner.lab.tell)(&(self.report_of)(Ruling::Tested(findings.into())));
    }

    fn findings_with(&self, mut found: Counterexample) -> Findings {
        found.trial.errors = self.subject.in_users_terms(&found.trial.errors);
        let mut findings = Findings { counterexample: Some(found), ..self.findings.clone() };
        findings.add_checks(self.inspector.as_deref());
        findings
    }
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
