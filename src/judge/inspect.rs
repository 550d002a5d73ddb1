//! Runs C and C++ with the compiler's checks on, to find what they leave undefined.
//!
//! A checked build never gives a verdict. It only explains a failure, or warns beside AC.

use std::rc::Rc;
use std::time::Duration;

use super::executor::{BuildId, Limits, Start, Trouble};
use super::lab::{Lab, Stage};
use super::report::Counterexample;
use super::runner::{Runner, Sweep, Target};
use super::trial::{Trial, Verdict};
use crate::problem::suite::Case;
use crate::puzzle::Puzzle;
use crate::source::Edit;
use crate::toolchain::Submission;
use crate::toolchain::checks::{self, Defect, DefectKind, Local, Profile, Witness};

/// Unoptimised and sanitized, a program is several times slower and larger.
const SLOWDOWN: u32 = 5;
const SANITIZER_MEMORY: u64 = 512 << 20;
/// No checked run of the suite starts later than this after the first.
const SURVEY_TIME: Duration = Duration::from_secs(10);
/// A program that answers by chance must not pass for one that reads an unset variable.
const REPEATS: usize = 8;
const REPEAT_TIME: Duration = Duration::from_secs(2);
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
        let checked = lab.executor.build(Profile::Checked, &[]);
        Some(Self { submission, checked, zeroed: None, warnings: Vec::new(), is_cut_short: false })
    }

    /// Starts the build that explaining a failure will need.
    pub fn expect_failure(&mut self, lab: &mut Lab) {
        self.zeroed(lab);
    }

    /// Runs the suite, which the judged build has passed, up to the first defect.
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
        let defects = match swept.hit {
            Some(trial) => self.defects_behind(runner, target, &trial).await?,
            None => Vec::new(),
        };
        self.is_cut_short |= defects.is_empty() && swept.reached < suite.len();
        self.warn_of(defects);
        Ok(())
    }

    /// The defects that cause the failure. Any others on its input become warnings.
    pub async fn explain(
        &mut self,
        runner: &mut Runner<'_>,
        failure: &Counterexample,
    ) -> Result<Vec<Defect>, Trouble> {
        let Some(mut target) = self.checked_target(runner).await? else { return Ok(Vec::new()) };
        // What ran out of time or memory will mostly do so again, and a defect shows itself early.
        if failure.trial.verdict.is_about_cost() {
            target.limits.time = runner.judged.limits.time;
        }
        let Some(checked) = self.run(runner, target, &failure.trial.puzzle).await? else {
            return Ok(Vec::new());
        };
        let defects = self.defects_behind(runner, target, &checked).await?;
        if failure.diagnosis.is_some() || !is_cause(&defects, &checked, &failure.trial) {
            self.warn_of(defects);
            return Ok(Vec::new());
        }
        self.warnings.retain(|warning| !defects.iter().any(|cause| says_the_same(warning, cause)));
        Ok(defects)
    }

    /// What a run has shown takes the place of the compiler's warning about it.
    fn warn_of(&mut self, defects: Vec<Defect>) {
        self.warnings.retain(|old| !defects.iter().any(|new| says_the_same(old, new)));
        self.warnings.splice(..0, defects);
        self.warnings.truncate(MOST_DEFECTS);
    }

    fn zeroed(&mut self, lab: &mut Lab) -> BuildId {
        *self.zeroed.get_or_insert_with(|| lab.executor.build(Profile::Zeroed, &[]))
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
        let Limits { time, memory } = runner.judged.limits;
        let limits = Limits { time: time * SLOWDOWN, memory: memory * 2 + SANITIZER_MEMORY };
        Ok(Some(Target { build: self.checked, limits }))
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

    /// One run of a checked build, unless it was refused or the deadline comes first.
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
        let zeroed = Target { build: self.zeroed(&mut runner.lab), ..checked };
        if self.only_zero_passes(runner, [checked, zeroed], &trial.puzzle).await? {
            let local = self.find_unset(runner, checked, &trial.puzzle).await?;
            let (line, name) = local.map(|local| (local.line, local.name)).unzip();
            let kind = DefectKind::UnsetVariable;
            return Ok(vec![Defect { kind, line, name, witness: Witness::Run }]);
        }
        Ok(self.reported(trial).into_iter().take(MOST_DEFECTS).collect())
    }

    async fn only_zero_passes(
        &mut self,
        runner: &mut Runner<'_>,
        [checked, zeroed]: [Target; 2],
        puzzle: &Puzzle,
    ) -> Result<bool, Trouble> {
        let mut end = None;
        for _ in 0..REPEATS {
            if !self.passes(runner, zeroed, puzzle).await? {
                return Ok(false);
            }
            let end = *end.get_or_insert(runner.lab.now() + REPEAT_TIME);
            let again = self.run(runner, checked, puzzle).await?;
            if again.is_none_or(|again| self.is_clean(&again)) {
                return Ok(false);
            } else if runner.lab.is_past(Some(end)) {
                break;
            }
        }
        Ok(true)
    }

    /// With time to spare, or the other build may merely have been a little slower.
    async fn passes(
        &mut self,
        runner: &mut Runner<'_>,
        mut target: Target,
        puzzle: &Puzzle,
    ) -> Result<bool, Trouble> {
        target.limits.time /= 2;
        Ok(self.run(runner, target, puzzle).await?.is_some_and(|trial| self.is_clean(&trial)))
    }

    /// Bisects for the fewest declarations that must be set to zero. The last of them is to blame.
    async fn find_unset(
        &mut self,
        runner: &mut Runner<'_>,
        checked: Target,
        puzzle: &Puzzle,
    ) -> Result<Option<Local>, Trouble> {
        let locals = checks::unset_locals(self.submission);
        let edits: Vec<Edit> = locals.iter().map(|local| local.zeroing.clone()).collect();
        let (mut too_few, mut enough) = (0, edits.len() + 1);
        while enough - too_few > 1 {
            let count = usize::midpoint(too_few, enough);
            let build = runner.lab.executor.build(Profile::Checked, &edits[..count]);
            let built = runner.lab.built(build, Stage::Checking, runner.deadline).await?;
            if self.passes(runner, Target { build, ..checked }, puzzle).await? {
                enough = count;
            } else if built.is_some_and(|built| !built.is_refused) && !self.is_cut_short {
                too_few = count;
            } else {
                return Ok(None);
            }
        }
        Ok(locals.into_iter().nth(enough - 1))
    }
}

fn says_the_same(one: &Defect, other: &Defect) -> bool {
    one.kind == other.kind && (one.line == other.line || one.kind == DefectKind::UnsetVariable)
}

/// A program can overrun an array harmlessly and fail for another reason, so there must be a link:
/// the checks stopped it where it would crash, or they moved its memory and so changed its answer.
fn is_cause(defects: &[Defect], checked: &Trial, failure: &Trial) -> bool {
    let is_link = |defect: &Defect| match (defect.kind, defect.witness) {
        (DefectKind::UnsetVariable | DefectKind::MissingReturn, _) => true,
        (_, Witness::LastAct) => failure.verdict == Verdict::RuntimeError,
        _ => checked.answer().is_some() && !failure.repeats(checked),
    };
    defects.iter().any(is_link)
}
