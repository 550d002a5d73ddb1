//! Sanitize: runs C and C++ with the compiler's sanitizers and warnings on, to find undefined behaviour.
//!
//! A checked build never gives a verdict. It only explains a failure, or warns beside AC.

mod causes;
mod unset;

use std::rc::Rc;

use tiltile_exec::{BuildId, JudgeError, Limits, Start};
use tiltile_lang::toolchain::Submission;
use tiltile_lang::toolchain::checks::{self, Defect, DefectKind, Profile};

use crate::context::Stage;
use crate::problem::TestCase;
use crate::run::{Batch, Runner, Target, TestResult};

/// The factor on the time limit for a checked build, which is unoptimised and sanitized.
const SLOWDOWN: u32 = 5;
const SANITIZER_MEMORY: u64 = 512 << 20;
const MAX_DEFECTS: usize = 3;
/// How many of the failures that a patch fixes it is checked on, besides the tests.
const FAILURES_CHECKED: usize = 8;

pub struct SanitizerRunner<'a> {
    submission: &'a Submission,
    checked: BuildId,
    zeroed: Option<BuildId>,
    /// The defects found so far that are not known to cause a failure.
    pub warnings: Vec<Defect>,
    pub is_cut_short: bool,
}

impl<'a> SanitizerRunner<'a> {
    /// Starts the checked build beside the judged one, if the language has checks.
    pub fn start(runner: &Runner, submission: Option<&'a Submission>) -> Option<Self> {
        let submission = submission.filter(|it| it.toolchain.checks.is_some())?;
        let checked = runner.build(Profile::Checked, &[]);
        Some(Self { submission, checked, zeroed: None, warnings: Vec::new(), is_cut_short: false })
    }

    /// Starts the build with zeroed variables early, since explaining a failure will need it.
    pub fn expect_failure(&mut self, runner: &Runner) {
        self.zeroed(runner);
    }

    /// Runs the tests up to the first case that goes wrong, and warns of the defects behind that.
    pub async fn check_tests(&mut self, runner: &mut Runner<'_>) -> Result<(), JudgeError> {
        let Some(target) = self.checked_target(runner).await? else { return Ok(()) };
        let suite = runner.problem.tests();
        let case = |at: usize| Some(suite[at].case.clone());
        let batch = Batch {
            stop_when: &|result| !self.is_clean(result),
            start: Start::Fresh,
            target: Some(target),
            last_start: Some(runner.context.now() + runner.budget.sanitizer_time),
            ..runner.plan(Stage::Checking, suite.len(), &case)
        };
        let outcome = runner.run_batch(batch).await?;
        let Some(result) = outcome.stopped_at else {
            self.is_cut_short |= !outcome.is_whole;
            return Ok(());
        };
        let defects = self.defects_behind(runner, target, &result).await?;
        self.is_cut_short |= defects.is_empty() && result.verdict.is_about_cost();
        self.warn_of(defects);
        Ok(())
    }

    /// Whether `edited`, the checked build of a patch, has undefined behaviour on an input where
    /// the original has none. Such a patch passes only by luck.
    pub async fn is_made_worse(
        &mut self,
        runner: &mut Runner<'_>,
        edited: BuildId,
        failures: &[TestCase],
    ) -> Result<bool, JudgeError> {
        let built = runner.built(edited, Stage::Checking, runner.deadline).await?;
        if built.is_none_or(|built| built.is_refused) {
            return Ok(false);
        }
        let original = self.with_higher_limits(runner);
        let budget = runner.budget.patch_sanitizer;
        let tests = runner.problem.tests().into_iter().map(|test| test.case);
        let suite = Vec::from_iter(
            failures.iter().take(FAILURES_CHECKED).cloned().map(Into::into).chain(tests),
        );
        let case = |at: usize| Some(suite[at].clone());
        let batch = Batch {
            stop_when: &|result| !self.reported(result).is_empty(),
            start: Start::Fresh,
            target: Some(Target { build: edited, ..original }),
            last_start: Some(runner.context.now() + budget.time),
            ..runner.plan(Stage::Checking, suite.len().min(budget.runs), &case)
        };
        let Some(defective) = runner.run_batch(batch).await?.stopped_at else { return Ok(false) };
        let before = self.run(runner, original, &defective.case).await?;
        Ok(before.is_none_or(|before| self.reported(&before).is_empty()))
    }

    /// Adds defects to the warnings. One that a run has shown replaces the compiler's warning about
    /// it.
    fn warn_of(&mut self, defects: Vec<Defect>) {
        self.warnings.retain(|old| !defects.iter().any(|new| says_the_same(old, new)));
        self.warnings.splice(..0, defects);
        self.warnings.truncate(MAX_DEFECTS);
    }

    fn zeroed(&mut self, runner: &Runner) -> BuildId {
        *self.zeroed.get_or_insert_with(|| runner.build(Profile::Zeroed, &[]))
    }

    /// Waits for the checked build, and takes in the compiler's warnings.
    async fn checked_target(
        &mut self,
        runner: &mut Runner<'_>,
    ) -> Result<Option<Target>, JudgeError> {
        let built = runner.built(self.checked, Stage::Checking, runner.deadline).await?;
        self.is_cut_short |= built.is_none();
        let Some(built) = built.filter(|built| !built.is_refused) else { return Ok(None) };
        if self.warnings.is_empty() {
            let (messages, has_sanitizers) = (&built.messages, built.has_sanitizers);
            self.warn_of(checks::in_compiler_messages(messages, self.submission, has_sanitizers));
        }
        Ok(Some(self.with_higher_limits(runner)))
    }

    /// Returns the checked build, with the higher limits that it needs.
    fn with_higher_limits(&self, runner: &Runner) -> Target {
        let Limits { time, memory, output } = runner.judged.limits;
        let limits =
            Limits { time: time * SLOWDOWN, memory: memory * 2 + SANITIZER_MEMORY, output };
        Target { build: self.checked, limits }
    }

    fn reported(&self, result: &TestResult) -> Vec<Defect> {
        match result.errors.is_empty() {
            true => Vec::new(),
            false => checks::in_sanitizer_reports(&result.errors, self.submission),
        }
    }

    fn is_clean(&self, result: &TestResult) -> bool {
        result.is_accepted() && self.reported(result).is_empty()
    }

    /// Runs another build once. Returns `None` if it failed to compile or the deadline comes first.
    async fn run(
        &mut self,
        runner: &mut Runner<'_>,
        target: Target,
        case: &TestCase,
    ) -> Result<Option<Rc<TestResult>>, JudgeError> {
        let (stage, deadline) = (Stage::Checking, runner.deadline);
        let result = match runner.built(target.build, stage, deadline).await? {
            Some(built) if built.is_refused => return Ok(None),
            Some(_) => runner.run_alone(stage, Some(target), case, deadline).await?,
            None => None,
        };
        self.is_cut_short |= result.is_none();
        Ok(result)
    }

    /// Returns the defects in a checked run. It tests for an unset variable first, since that can
    /// cause any bad index.
    async fn defects_behind(
        &mut self,
        runner: &mut Runner<'_>,
        checked: Target,
        result: &TestResult,
    ) -> Result<Vec<Defect>, JudgeError> {
        if self.is_clean(result) {
            return Ok(Vec::new());
        }
        if self.only_zero_passes(runner, checked, &result.case).await? {
            let found = self.find_unset(runner, (Profile::Checked, checked), &result.case).await?;
            return Ok(vec![found.unwrap_or(unset::SOME_VARIABLE)]);
        }
        Ok(self.reported(result))
    }
}

fn says_the_same(one: &Defect, other: &Defect) -> bool {
    let is_unset = one.kind == DefectKind::UnsetVariable;
    one.kind.is_like(other.kind) && (one.line == other.line || is_unset)
}
