//! Tells whether a run depends on a variable that is not set, and on which.

use std::time::Duration;

use super::Inspector;
use crate::judge::executor::Trouble;
use crate::judge::lab::Stage;
use crate::judge::runner::{Runner, Target};
use crate::puzzle::Puzzle;
use crate::source::Edit;
use crate::toolchain::checks::{self, Defect, DefectKind, Profile, Witness};

/// A program that answers by chance must not pass for one that reads an unset variable.
const REPEATS: usize = 8;
const REPEAT_TIME: Duration = Duration::from_secs(2);

/// One that cannot be placed.
pub const SOME_VARIABLE: Defect =
    Defect { kind: DefectKind::UnsetVariable, line: None, name: None, witness: Witness::Run };

impl Inspector<'_> {
    /// Whether, time after time, the puzzle fails with rubbish in such variables and passes with zeros.
    pub(super) async fn only_zero_passes(
        &mut self,
        runner: &mut Runner<'_>,
        checked: Target,
        puzzle: &Puzzle,
    ) -> Result<bool, Trouble> {
        let zeroed = Target { build: self.zeroed(&mut runner.lab), ..checked };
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

    /// Bisects for the fewest declarations that must be set to zero for the `failing` build of
    /// `profile` to pass. The last of them is to blame.
    pub(super) async fn find_unset(
        &mut self,
        runner: &mut Runner<'_>,
        (profile, failing): (Profile, Target),
        puzzle: &Puzzle,
    ) -> Result<Option<Defect>, Trouble> {
        let locals = checks::unset_locals(self.submission);
        let edits: Vec<Edit> = locals.iter().map(|local| local.zeroing.clone()).collect();
        let (mut too_few, mut enough) = (0, edits.len() + 1);
        while enough - too_few > 1 {
            let count = usize::midpoint(too_few, enough);
            let build = runner.lab.build(profile, &edits[..count]);
            let built = runner.lab.built(build, Stage::Checking, runner.deadline).await?;
            if self.passes(runner, Target { build, ..failing }, puzzle).await? {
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
}
