//! Tells the defects that cause a failure from those that merely happen on its input.
//!
//! A program can overrun an array harmlessly and fail for another reason. So a cause needs a run
//! that ties it to the failure.

use super::{Inspector, MOST_DEFECTS, says_the_same};
use crate::judge::executor::Trouble;
use crate::judge::report::Counterexample;
use crate::judge::runner::{Runner, Target};
use crate::judge::trial::Trial;
use crate::problem::suite;
use crate::toolchain::checks::{self, Defect, DefectKind, Profile, Witness};

impl Inspector<'_> {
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
        let seen = self.defects_behind(runner, target, &checked).await?;
        self.warn_of(seen.clone());
        let mut causes = match failure.diagnosis.as_ref().and_then(|it| it.evidence) {
            Some(_) => Vec::new(),
            None => self.causes(runner, target, failure, &checked, seen).await?,
        };
        // Real rubbish may break an input that ours does not, and ours another.
        if failure.dissent.is_some() && self.warnings.is_empty() {
            self.survey(runner, &suite::most_telling_first(runner.problem)).await?;
        }
        causes.truncate(MOST_DEFECTS);
        self.warnings.retain(|warning| !causes.iter().any(|cause| says_the_same(warning, cause)));
        Ok(causes)
    }

    async fn causes(
        &mut self,
        runner: &mut Runner<'_>,
        target: Target,
        failure: &Counterexample,
        checked: &Trial,
        seen: Vec<Defect>,
    ) -> Result<Vec<Defect>, Trouble> {
        // Zeros have mended it.
        if seen.iter().any(|defect| defect.kind == DefectKind::UnsetVariable) {
            return Ok(seen);
        }
        // The tests below compare single runs, which says nothing of a failure that comes and goes.
        if failure.dissent.is_some() {
            return Ok(Vec::new());
        }
        let failure = &failure.trial;
        if let Some(missing) = self.return_that_matters(runner, failure).await? {
            return Ok(vec![missing]);
        }
        if !checked.is_accepted() {
            return Ok(Vec::from_iter(self.place_of_crash(runner, target, failure, seen).await?));
        } else if !seen.is_empty() {
            // With room round every array, the same overruns do no harm.
            return Ok(seen);
        }
        // Rubbish that is the same everywhere can cancel out, where the real rubbish did not.
        let judged = (Profile::Judged, runner.judged);
        Ok(Vec::from_iter(self.find_unset(runner, judged, &failure.puzzle).await?))
    }

    /// A missing `return` whose addition makes the judged build behave otherwise.
    async fn return_that_matters(
        &mut self,
        runner: &mut Runner<'_>,
        failure: &Trial,
    ) -> Result<Option<Defect>, Trouble> {
        for defect in self.warnings.clone() {
            let Some(edit) = checks::added_return(self.submission, &defect) else { continue };
            let mended =
                Target { build: runner.lab.build(Profile::Judged, &[edit]), ..runner.judged };
            let trial = self.run(runner, mended, &failure.puzzle).await?;
            if trial.is_some_and(|trial| !failure.repeats(&trial)) {
                return Ok(Some(Defect { witness: Witness::Run, ..defect }));
            }
        }
        Ok(None)
    }

    /// The access at which the checked build dies, if the judged one died of a bad address too.
    async fn place_of_crash(
        &mut self,
        runner: &mut Runner<'_>,
        target: Target,
        failure: &Trial,
        mut seen: Vec<Defect>,
    ) -> Result<Option<Defect>, Trouble> {
        if !failure.usage.ending.is_bad_address() {
            return Ok(None);
        }
        // An assertion also stops an overrun that the program would have survived.
        if seen.iter().any(|defect| defect.witness == Witness::Assertion) {
            let build = runner.lab.build(Profile::Checked, &[checks::without_assertions()]);
            let trial = self.run(runner, Target { build, ..target }, &failure.puzzle).await?;
            seen = trial.map(|trial| self.reported(&trial)).unwrap_or_default();
        }
        Ok(seen.into_iter().find(|defect| defect.witness == Witness::Crash))
    }
}
