//! Separates the defects that cause a failure from those that only happen on its input.
//!
//! A program can overrun an array harmlessly and fail for another reason. So a cause needs a run
//! that ties it to the failure.

use tiltile_exec::JudgeError;
use tiltile_lang::toolchain::checks::{self, Defect, DefectKind, Profile, Witness};

use super::{MAX_DEFECTS, SanitizerRunner, says_the_same};
use crate::report::Counterexample;
use crate::run::{Runner, Target, TestResult};

impl SanitizerRunner<'_> {
    /// Returns the defects that cause the failure. Any others on its input become warnings.
    pub async fn explain(
        &mut self,
        runner: &mut Runner<'_>,
        failure: &Counterexample,
    ) -> Result<Vec<Defect>, JudgeError> {
        let Some(mut target) = self.checked_target(runner).await? else { return Ok(Vec::new()) };
        // Use the ordinary time limit: the run will mostly time out again, and a defect shows
        // early.
        if failure.result.verdict.is_about_cost() {
            target.limits.time = runner.judged.limits.time;
        }
        let Some(checked) = self.run(runner, target, &failure.result.case).await? else {
            return Ok(Vec::new());
        };
        let seen = self.defects_behind(runner, target, &checked).await?;
        self.warn_of(seen.clone());
        let mut causes = match failure.diagnosis.evidence {
            // A model of mistakes already explains its answers, so blame no defect.
            Some(_) => Vec::new(),
            None => self.causes(runner, target, failure, &checked, seen).await?,
        };
        // Try other inputs too: our fill pattern differs from real uninitialised memory.
        if failure.is_flaky() && self.warnings.is_empty() {
            self.check_tests(runner).await?;
        }
        causes.truncate(MAX_DEFECTS);
        self.warnings.retain(|warning| !causes.iter().any(|cause| says_the_same(warning, cause)));
        Ok(causes)
    }

    async fn causes(
        &mut self,
        runner: &mut Runner<'_>,
        target: Target,
        failure: &Counterexample,
        checked: &TestResult,
        seen: Vec<Defect>,
    ) -> Result<Vec<Defect>, JudgeError> {
        // Zeroing the variables has fixed it.
        if seen.iter().any(|defect| defect.kind == DefectKind::UnsetVariable) {
            return Ok(seen);
        }
        // Name no cause for a flaky program: the tests below compare single runs.
        if failure.is_flaky() {
            return Ok(Vec::new());
        }
        let failure = &failure.result;
        if let Some(missing) = self.return_that_matters(runner, failure).await? {
            return Ok(vec![missing]);
        }
        if !checked.is_accepted() {
            return Ok(Vec::from_iter(self.place_of_crash(runner, target, failure, seen).await?));
        } else if !seen.is_empty() {
            // The checked build pads every array and passes, so the overruns are the cause.
            return Ok(seen);
        }
        // Search in the judged build: our fill pattern is the same everywhere, and can cancel out.
        let judged = (Profile::Judged, runner.judged);
        Ok(Vec::from_iter(self.find_unset(runner, judged, &failure.case).await?))
    }

    /// Returns a missing `return` whose addition changes what the judged build does.
    async fn return_that_matters(
        &mut self,
        runner: &mut Runner<'_>,
        failure: &TestResult,
    ) -> Result<Option<Defect>, JudgeError> {
        for defect in self.warnings.clone() {
            let Some(edit) = checks::added_return(self.submission, &defect) else { continue };
            let patched = Target { build: runner.build(Profile::Judged, &[edit]), ..runner.judged };
            let result = self.run(runner, patched, &failure.case).await?;
            if result.is_some_and(|result| !failure.repeats(&result)) {
                return Ok(Some(Defect { witness: Witness::Run, ..defect }));
            }
        }
        Ok(None)
    }

    /// Returns the access at which the checked build crashes, if the judged one died of a bad
    /// address too.
    async fn place_of_crash(
        &mut self,
        runner: &mut Runner<'_>,
        target: Target,
        failure: &TestResult,
        mut seen: Vec<Defect>,
    ) -> Result<Option<Defect>, JudgeError> {
        if !failure.usage.ending.is_bad_address() {
            return Ok(None);
        }
        // Run again without assertions: they also stop an overrun that the program would have
        // survived.
        if seen.iter().any(|defect| defect.witness == Witness::Assertion) {
            let build = runner.build(Profile::Checked, &[checks::without_assertions()]);
            let result = self.run(runner, Target { build, ..target }, &failure.case).await?;
            seen = result.map(|result| self.reported(&result)).unwrap_or_default();
        }
        Ok(seen.into_iter().find(|defect| defect.witness == Witness::Crash))
    }
}
