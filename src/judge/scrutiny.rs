//! The part of a study that needs the source: its own search, a fix, and the lines to look at.

use std::time::Duration;

use super::diagnose::{measure, outgrows_its_limits};
use super::executor::Trouble;
use super::lines::{Clues, topics};
use super::mend::{self, Mending, Patient, Standard};
use super::report::{Counterexample, Ruling, Sign, Work};
use super::study::Study;
use super::trial::Verdict;
use super::watch::{self, WrongStep};
use super::{Clue, Goal};
use crate::problem::check::answer_under;
use crate::problem::mistakes::Mistake;
use crate::problem::{Problem, PuzzleKind};
use crate::repair::{Code, Topic};
use crate::source::{Kind, Tree};
use crate::toolchain::{Crash, Submission};

impl Study<'_, '_, '_> {
    pub(super) async fn scrutinize(
        &mut self,
        found: &mut Counterexample,
        submission: &Submission,
        clue: Clue,
        end: Duration,
    ) -> Result<(), Trouble> {
        let crash = Crash::read(&found.trial.errors, submission)
            .filter(|_| found.trial.verdict == Verdict::RuntimeError);
        if crash.is_some_and(|crash| crash.is_bad_index) {
            found.name(Mistake::OutOfBounds, Sign::Ending);
        }
        if matches!(self.settings.goal, Goal::Score | Goal::Causes) {
            return Ok(());
        }
        let (source, dialect) = (&submission.source, submission.toolchain.dialect.as_ref());
        let tree = dialect.and_then(|dialect| Tree::parse(&source.text, dialect.grammar));
        let code = tree.as_ref().zip(dialect).map(|(tree, dialect)| Code::new(tree, dialect));
        let (mut mending, warnings) = (Mending::default(), self.warnings());
        let clues = Clues { source, code, crash, warnings: &warnings };
        let is_certain = clue != Clue::Guess && found.dissent.is_none() && submission.is_whole();
        let omissions =
            code.filter(|_| is_certain).map(|it| self.omissions(it)).unwrap_or_default();
        // Ctrl-C must not lose what has been found by then.
        let mut step = None;
        found.outside_effect = self.runner.lab.outside_effect.clone();
        let outcome = async {
            if found.outside_effect.is_some() {
                return Ok(true);
            }
            step = self.watch(found, submission, code, end).await?;
            let Some(code) = code else { return Ok(true) };
            let (preview, report_of) = (self.runner.lab.preview, self.report_of);
            let so_far = Counterexample { wrong_step: step.clone(), ..found.clone() };
            let so_far = self.findings_with(so_far);
            let on_admission = |mending: &Mending| {
                let mut findings = so_far.clone();
                if let Some(found) = &mut findings.counterexample {
                    name_endless_roll(found, mending);
                    found.pointers = clues.pointers(found, mending);
                }
                preview(&report_of(Ruling::Tested(findings.into())));
            };
            let patient = Patient {
                submission,
                code,
                failure: &found.trial,
                is_unsteady: found.dissent.is_some(),
                suspects: &clues.suspects(found, &omissions),
                on_admission: &on_admission,
            };
            let standard =
                &mut Standard { settings: self.settings, inspector: self.inspector.as_deref_mut() };
            mend::mend(self.runner, patient, standard, end, &mut mending).await
        };
        let outcome = outcome.await;
        name_endless_roll(found, &mending);
        // A fix says more than these.
        if mending.fix.is_none() {
            omissions.into_iter().for_each(|mistake| found.name(mistake, Sign::Omission));
            found.wrong_step = step;
        }
        found.pointers = clues.pointers(found, &mending);
        found.fix = mending.fix.filter(|_| !self.settings.is_hint);
        self.note_cut(Work::Fix, !outcome?);
        Ok(())
    }

    /// Names the mistakes that the program's own search shows, and returns its first wrong step.
    async fn watch(
        &mut self,
        found: &mut Counterexample,
        submission: &Submission,
        code: Option<Code<'_>>,
        end: Duration,
    ) -> Result<Option<WrongStep>, Trouble> {
        let source = &submission.source;
        let tracing = || submission.toolchain.tracing(source).or_else(|| code?.tracing(source));
        let Some(tracing) = is_worth_watching(found).then(tracing).flatten() else {
            return Ok(None);
        };
        let seen = watch::watch(self.runner, &tracing, &found.trial, end).await?;
        seen.causes.iter().for_each(|&(mistake, tilts)| found.name(mistake, Sign::Tilts(tilts)));
        self.tell(found);
        if let Some(count) = seen.repetitions
            && !found.mistakes().contains(&Mistake::NoVisitedSet)
            && outgrows_its_limits(self.runner, &found.trial, end).await?
        {
            found.name(Mistake::NoVisitedSet, Sign::Repetitions(count));
            self.tell(found);
        }
        Ok(seen.step)
    }

    /// The mistakes of leaving something out altogether, where no run says otherwise.
    fn omissions(&self, code: Code) -> Vec<Mistake> {
        let (problem, trials) = (self.runner.problem, &self.runner.log.trials);
        let says_minus_one = |output: &[u8]| answer_under(problem, output).trim_ascii() == b"-1";
        let lacks_failure = problem.kind() == PuzzleKind::Marble
            && problem != Problem::WinsInTen
            && code.lacks_failure()
            && !trials.iter().any(|trial| says_minus_one(&trial.output));
        let is_ever_right_at = |tilts: usize| {
            let mut right = trials.iter().filter(|trial| trial.is_accepted());
            right.any(|trial| measure(problem, &trial.puzzle).0 == Some(tilts))
        };
        let lacks_limit = problem.max_moves().is_some_and(|limit| {
            let searches = code.root.all(Kind::Loop).next().is_some();
            searches
                && code.lacks_limit()
                && !(is_ever_right_at(limit) && is_ever_right_at(limit + 1))
        });
        let omissions =
            [(Mistake::WrongFailureOutput, lacks_failure), (Mistake::NoMoveLimit, lacks_limit)];
        omissions.into_iter().filter(|&(_, is_made)| is_made).map(|(it, _)| it).collect()
    }
}

fn name_endless_roll(found: &mut Counterexample, mending: &Mending) {
    if mending.stuck.as_ref().is_some_and(|stuck| stuck.is_roll) {
        found.name(Mistake::EndlessRoll, Sign::Ending);
    }
}

/// Not on a floor, or if the answers are explained by what lies outside the search.
fn is_worth_watching(found: &Counterexample) -> bool {
    let is_outside = |mistake: Mistake| match topics(mistake) {
        [first, ..] => matches!(first, Topic::Limit | Topic::Answer | Topic::Failure),
        [] => mistake == Mistake::ExtraOutput,
    };
    let is_explained = found.diagnosis.evidence.is_some();
    PuzzleKind::of(&found.trial.puzzle) == PuzzleKind::Marble
        && found.dissent.is_none()
        && !(is_explained && found.mistakes().into_iter().all(is_outside))
}
