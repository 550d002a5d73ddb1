//! Runs the judged program and an accepted one on an input of the user's own.

use tiltile_exec::{Ending, JudgeError, Limits, RunOutput};
use tiltile_judge::problem::{Rejection, TestCase};
use tiltile_judge::{JudgeContext, run_once};
use tiltile_lang::toolchain::{Submission, Toolchain};

use crate::fault::Fault;
use crate::files::plain_text;
use crate::package::{Package, StatedLimits};
use crate::program::Request;

pub struct Trial {
    pub accepted: RunOutput,
    pub judged: RunOutput,
    /// How the outputs differ, if both programs ended normally.
    pub rejection: Option<Rejection>,
}

impl Package {
    /// Runs both programs on `input`, whether or not it is legal.
    pub async fn try_input(
        &self,
        context: &JudgeContext<'_>,
        judged: &Submission,
        input: &str,
    ) -> Result<Trial, JudgeError> {
        let (program, input) =
            (self.accepted.first().ok_or(Fault::NeedsSolution)?, plain_text(input.as_bytes()));
        let limits = |toolchain: &Toolchain| {
            let limits = self.limits.for_language(toolchain.allowance, StatedLimits::DEFAULT_TIME);
            Limits { time: limits.time * context.time_factor(), ..limits }
        };
        let request = Request { input: &input, ..Request::default() };
        let (mut accepted, _) = program.run(context, request, limits(program.toolchain)).await?;
        accepted.errors = program.in_users_terms(&accepted.errors);
        let ran = run_once(context, judged, &input, limits(judged.toolchain)).await?;
        let judged = RunOutput { errors: judged.in_users_terms(&ran.errors), ..ran };
        let have_ended = [&accepted, &judged].iter().all(|it| it.usage.ending == Ending::Exited(0));
        let case = TestCase::new(&input, &plain_text(&accepted.output));
        let rejection =
            self.rules[0].comparison.check(&case, &judged.output).filter(|_| have_ended);
        Ok(Trial { accepted, judged, rejection })
    }
}
