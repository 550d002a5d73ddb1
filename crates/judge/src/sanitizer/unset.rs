//! Finds out whether a run depends on an uninitialised variable, and on which.

use tiltile_exec::JudgeError;
use tiltile_lang::source::Edit;
use tiltile_lang::toolchain::checks::{self, Defect, DefectKind, Profile, Witness};

use super::SanitizerRunner;
use crate::context::Stage;
use crate::problem::TestCase;
use crate::run::{Runner, Target};

/// An unset variable whose declaration is not known.
pub const SOME_VARIABLE: Defect =
    Defect { kind: DefectKind::UnsetVariable, line: None, name: None, witness: Witness::Run };

impl SanitizerRunner<'_> {
    /// Whether the case always fails with our fill pattern in unset variables, and always passes
    /// with zeros. It is repeated because a flaky program could do that once by chance.
    pub(super) async fn only_zero_passes(
        &mut self,
        runner: &mut Runner<'_>,
        checked: Target,
        case: &TestCase,
    ) -> Result<bool, JudgeError> {
        let zeroed = Target { build: self.zeroed(runner), ..checked };
        let mut end = None;
        for _ in 0..runner.budget.unset_variable.runs {
            if !self.passes(runner, zeroed, case).await? {
                return Ok(false);
            }
            let end = *end.get_or_insert(runner.context.now() + runner.budget.unset_variable.time);
            let again = self.run(runner, checked, case).await?;
            if again.is_none_or(|again| self.is_clean(&again)) {
                return Ok(false);
            } else if runner.context.is_past(Some(end)) {
                break;
            }
        }
        Ok(true)
    }

    /// Bisects for the fewest declarations that must be set to zero for the `failing` build of
    /// `profile` to pass. The last of them is to blame.
    pub(super) async fn find_unset(
        &mut self,
        runner: &mut Runner<'_>,
        (profile, failing): (Profile, Target),
        case: &TestCase,
    ) -> Result<Option<Defect>, JudgeError> {
        let locals = checks::unset_locals(self.submission);
        let edits: Vec<Edit> = locals.iter().map(|local| local.zeroing.clone()).collect();
        let (mut too_few, mut enough) = (0, edits.len() + 1);
        while enough - too_few > 1 {
            let count = usize::midpoint(too_few, enough);
            let build = runner.build(profile, &edits[..count]);
            let built = runner.built(build, Stage::Checking, runner.deadline).await?;
            if self.passes(runner, Target { build, ..failing }, case).await? {
                enough = count;
            } else if built.is_some_and(|built| !built.is_refused) && !self.is_cut_short {
                too_few = count;
            } else {
                return Ok(None);
            }
        }
        let blamed = locals.into_iter().nth(enough - 1);
        Ok(blamed.map(|it| Defect { line: Some(it.line), name: Some(it.name), ..SOME_VARIABLE }))
    }

    /// Whether the build passes in half its time limit, so that mere speed cannot explain the
    /// difference.
    async fn passes(
        &mut self,
        runner: &mut Runner<'_>,
        mut target: Target,
        case: &TestCase,
    ) -> Result<bool, JudgeError> {
        target.limits.time /= 2;
        Ok(self.run(runner, target, case).await?.is_some_and(|result| self.is_clean(&result)))
    }
}
