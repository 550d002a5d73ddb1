//! Runs C and C++ with the compiler's checks on, to find what they leave undefined.
//!
//! A checked build never gives a verdict. It only explains a failure, or warns beside AC.

mod causes;
mod unset;

use std::rc::Rc;
use std::time::Duration;

use super::executor::{BuildId, Limits, Start, Trouble};
use super::lab::{Lab, Stage};
use super::runner::{Runner, Sweep, Target};
use super::trial::Trial;
use crate::problem::suite::Case;
use crate::puzzle::Puzzle;
use crate::toolchain::Submission;
use crate::toolchain::checks::{self, Defect, DefectKind, Profile};

/// Unoptimised and sanitized, a program is several times slower and larger.
const SLOWDOWN: u32 = 5;
const SANITIZER_MEMORY: u64 = 512 << 20;
/// No checked run of the suite starts later than this after the first.
const SURVEY_TIME: Duration = Duration::from_secs(10);
const EDIT_SURVEY_TIME: Duration = Duration::from_secs(1);
const MOST_DEFECTS: usize = 3;

pub struct Inspector<'a> {
    submission: &'a Submission,
    checked: BuildId,
    zeroed: Option<BuildId>,
    /// The defects found so far that are not known to cause a failure.
    pub warnings: Vec<Defect>,
    pub is_cut_short: bool,
}

impl<'a> Inspector<'a> {
    /// Starts the checked build beside the judged one, if the language has checks.
    pub fn start(lab: &mut Lab, submission: Option<&'a Submission>) -> Option<Self> {
        let submission = submission.filter(|it| it.toolchain.checks.is_some())?;
        let checked = lab.build(Profile::Checked, &[]);
        Some(Self { submission, checked, zeroed: None, warnings: Vec::new(), is_cut_short: false })
    }

    /// Starts the build that explaining a failure will need.
    pub fn expect_failure(&mut self, lab: &mut Lab) {
        self.zeroed(lab);
    }

    /// Runs the suite up to the first case that goes wrong, and warns of the defects behind that.
    pub async fn survey(&mut self, runner: &mut Runner<'_>, suite: &[Case]) -> Result<(), Trouble> {
        let Some(target) = self.checked_target(runner).await? else { return Ok(()) };
        let puzzle = |at: usize| Some(suite[at].puzzle());
        let sweep = Sweep {
            is_hit: &|trial| !self.is_clean(trial),
            start: Start::Fresh,
            target: Some(target),
            last_start: Some(runner.lab.now() + SURVEY_TIME),
            ..runner.plan(Stage::Checking, suite.len(), &puzzle)
        };
        let swept = runner.sweep(sweep).await?;
        let Some(trial) = swept.hit else {
            self.is_cut_short |= !swept.is_whole;
            return Ok(());
        };
        let defects = self.defects_behind(runner, target, &trial).await?;
        self.is_cut_short |= defects.is_empty() && trial.verdict.is_about_cost();
        self.warn_of(defects);
        Ok(())
    }

    /// Whether `edited`, the checked build of an edited copy, goes astray on an input where the
    /// original does not. Such an edit can be right only by luck.
    pub async fn is_made_worse(
        &mut self,
        runner: &mut Runner<'_>,
        edited: BuildId,
        suite: &[Case],
    ) -> Result<bool, Trouble> {
        let built = runner.lab.built(edited, Stage::Checking, runner.deadline).await?;
        if built.is_none_or(|built| built.is_refused) {
            return Ok(false);
        }
        let original = self.with_room(runner);
        let puzzle = |at: usize| Some(suite[at].puzzle());
        let sweep = Sweep {
            is_hit: &|trial| !self.reported(trial).is_empty(),
            start: Start::Fresh,
            target: Some(Target { build: edited, ..original }),
            last_start: Some(runner.lab.now() + EDIT_SURVEY_TIME),
            ..runner.plan(Stage::Checking, suite.len(), &puzzle)
        };
        let Some(astray) = runner.sweep(sweep).await?.hit else { return Ok(false) };
        let before = self.run(runner, original, &astray.puzzle).await?;
        Ok(before.is_none_or(|before| self.reported(&before).is_empty()))
    }

    /// What a run has shown takes the place of the compiler's warning about it.
    fn warn_of(&mut self, defects: Vec<Defect>) {
        self.warnings.retain(|old| !defects.iter().any(|new| says_the_same(old, new)));
        self.warnings.splice(..0, defects);
        self.warnings.truncate(MOST_DEFECTS);
    }

    fn zeroed(&mut self, lab: &mut Lab) -> BuildId {
        *self.zeroed.get_or_insert_with(|| lab.build(Profile::Zeroed, &[]))
    }

    /// Waits for the checked build, and takes in the compiler's warnings.
    async fn checked_target(&mut self, runner: &mut Runner<'_>) -> Result<Option<Target>, Trouble> {
        let built = runner.lab.built(self.checked, Stage::Checking, runner.deadline).await?;
        self.is_cut_short |= built.is_none();
        let Some(built) = built.filter(|built| !built.is_refused) else { return Ok(None) };
        if self.warnings.is_empty() {
            let (messages, has_sanitizers) = (&built.messages, built.has_sanitizers);
            self.warn_of(checks::in_compiler_messages(messages, self.submission, has_sanitizers));
        }
        Ok(Some(self.with_room(runner)))
    }

    /// The checked build, with the limits that it needs.
    fn with_room(&self, runner: &Runner) -> Target {
        let Limits { time, memory } = runner.judged.limits;
        let limits = Limits { time: time * SLOWDOWN, memory: memory * 2 + SANITIZER_MEMORY };
        Target { build: self.checked, limits }
    }

    fn reported(&self, trial: &Trial) -> Vec<Defect> {
        match trial.errors.is_empty() {
            true => Vec::new(),
            false => checks::in_sanitizer_reports(&trial.errors, self.submission),
        }
    }

    fn is_clean(&self, trial: &Trial) -> bool {
        trial.is_accepted() && self.reported(trial).is_empty()
    }

    /// One run of another build, unless it was refused or the deadline comes first.
    async fn run(
        &mut self,
        runner: &mut Runner<'_>,
        target: Target,
        puzzle: &Puzzle,
    ) -> Result<Option<Rc<Trial>>, Trouble> {
        let (stage, deadline) = (Stage::Checking, runner.deadline);
        let trial = match runner.lab.built(target.build, stage, deadline).await? {
            Some(built) if built.is_refused => return Ok(None),
            Some(_) => runner.run_alone(stage, Some(target), puzzle, deadline).await?,
            None => None,
        };
        self.is_cut_short |= trial.is_none();
        Ok(trial)
    }

    /// Rubbish in an unset variable may send an index anywhere, so that is ruled out first.
    async fn defects_behind(
        &mut self,
        runner: &mut Runner<'_>,
        checked: Target,
        trial: &Trial,
    ) -> Result<Vec<Defect>, Trouble> {
        if self.is_clean(trial) {
            return Ok(Vec::new());
        }
        if self.only_zero_passes(runner, checked, &trial.puzzle).await? {
            let found = self.find_unset(runner, (Profile::Checked, checked), &trial.puzzle).await?;
            return Ok(vec![found.unwrap_or(unset::SOME_VARIABLE)]);
        }
        Ok(self.reported(trial))
    }
}

fn says_the_same(one: &Defect, other: &Defect) -> bool {
    let is_unset = one.kind == DefectKind::UnsetVariable;
    one.kind.is_like(other.kind) && (one.line == other.line || is_unset)
}
