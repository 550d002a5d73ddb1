//! Judges one program, with progress on standard error.

use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::sync::Once;
use std::time::{Duration, Instant};

use tiltile_builtin::choose_problem;
use tiltile_exec::native::{Machine, Prepared, ProgramSpec};
use tiltile_exec::{JudgeError, SandboxFailure};
use tiltile_i18n::{Language, Localize, printable, say};
use tiltile_judge::report::{JudgeOutcome, Report};
use tiltile_judge::run::Verdict;
use tiltile_judge::{DetectedProblem, Observer, ProblemChoice, Stage, StageProgress};

use super::options::{ChosenProblem, Options};
use crate::cli::failure::note;
use crate::cli::interrupt::{self, InterruptGuard};
use crate::cli::progress::StatusLine;

/// Where no status line can be shown, a longer wait than this gets a note.
const LONG_WAIT: Duration = Duration::from_secs(15);

/// Judges the program. `tell` gets each report that comes before the last.
pub fn judge(
    spec: &ProgramSpec,
    name: &str,
    options: &Options,
    is_stale: &dyn Fn() -> bool,
    tell: &dyn Fn(&Report),
) -> Result<Report, JudgeError> {
    let (language, name) = (options.language, printable(name));
    let prepared = spec.prepare(&options.overrides)?;
    let (_guard, status, began) = (InterruptGuard::start(), StatusLine::new(), Instant::now());
    let has_noted_slow_build = Cell::new(false);
    let noted_stage = Cell::new(None);
    let show = |progress: StageProgress| {
        status.show_stage(progress, &name, language);
        if progress.stage == Stage::Building
            && began.elapsed() > LONG_WAIT
            && !has_noted_slow_build.replace(true)
        {
            status.suspend(|| note(language, say!(language, advice::first_build)));
        }
        if progress.left.is_some_and(|left| left > LONG_WAIT)
            && matches!(progress.stage, Stage::Suite | Stage::Random)
            && noted_stage.replace(Some(progress.stage)) != Some(progress.stage)
            && !io::stderr().is_terminal()
        {
            note(language, say!(language, judge::slow, name, stage = progress.localize(language)));
        }
    };
    let tell = |report: &Report| status.suspend(|| tell(report));
    let is_over = || interrupt::is_requested() || is_stale();
    let warn = |failure: &SandboxFailure| status.suspend(|| note_no_sandbox(failure, language));
    let machine = Machine { threads: options.threads, is_interrupted: &is_over, warn: &warn };
    let observer = Observer { show: &show, tell: &tell, ..Observer::NONE };
    let is_refused = |outcome: &Result<Report, _>| {
        outcome.as_ref().is_ok_and(|it| it.verdict() == Some(Verdict::CompileError))
    };
    let mut outcome = judge_whole(&prepared, options, machine, observer);
    if let Some(newer) = is_refused(&outcome).then(|| prepared.in_newest_standard()).flatten() {
        // If that is refused too, keep the first messages: an old compiler would only name the flag.
        let again = judge_whole(&newer, options, machine, observer);
        outcome = if is_refused(&again) { outcome } else { again };
    }
    // Ctrl-C may have come after the last run, or have made something else fail first.
    let has_failure = outcome.as_ref().is_ok_and(|report| report.counterexample().is_some());
    if interrupt::is_requested() && !has_failure { Err(JudgeError::Interrupted) } else { outcome }
}

/// Judges the program, and looks for its other files only if it does not build alone.
fn judge_whole(
    prepared: &Prepared,
    options: &Options,
    machine: Machine,
    observer: Observer,
) -> Result<Report, JudgeError> {
    let (subject, settings) = (&prepared.subject, &options.settings);
    let choice = match &options.problem {
        Some(problem) if problem.built_in().is_none() => {
            ProblemChoice::Known(DetectedProblem::asked(problem.for_judge()))
        }
        other => choose_problem(subject, other.as_ref().and_then(ChosenProblem::built_in)),
    };
    let report = machine.execute(prepared, async |executor| {
        tiltile_judge::judge(subject, &choice, settings, executor, &Instant::now(), observer).await
    })?;
    let JudgeOutcome::Refused(messages) = &report.outcome else { return Ok(report) };
    match prepared.completed(messages) {
        Some(fuller) => judge_whole(&fuller, options, machine, observer),
        None => Ok(report),
    }
}

/// Says that programs run unconfined, once for all the programs or rounds of a command.
pub fn note_no_sandbox(failure: &SandboxFailure, language: Language) {
    static NOTED: Once = Once::new();
    let reason = failure.localize(language);
    NOTED.call_once(|| note(language, say!(language, sandbox::runs_unconfined, reason)));
}
