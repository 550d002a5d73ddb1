//! Judges other people's programs: builds one, hunts for an input that breaks it, names the
//! mistake, and shrinks the input.

mod build;
mod diagnose;
mod growth;
mod hunt;
mod identify;
mod log;
pub mod process;
mod report;
mod runner;
mod scratch;
mod seat;
mod shrink;
mod source;
mod toolchain;
mod trial;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fs, io};

pub use build::Overrides;
pub use diagnose::Diagnosis;
pub use growth::Cost;
pub use hunt::Tally;
pub use identify::Clue;
pub use report::{Counterexample, Findings, Report, Trouble};
pub use source::{Warning, decode};
pub use toolchain::Toolchain;
pub use trial::{Trial, Verdict};

use crate::problem::{Problem, suite};
use crate::puzzle::Puzzle;
use build::{Built, Program};
use diagnose::Inquiry;
use runner::Runner;
use scratch::Scratch;
use source::Source;

/// No source is this long, but a data file with the wrong name may be.
const LARGEST_SOURCE: u64 = 16 << 20;
/// The most that diagnosis, and then shrinking, may take.
const STAGE_TIME: Duration = Duration::from_secs(12);

pub enum Subject {
    Source(PathBuf),
    /// A program and its arguments, to run in the current folder.
    Command(OsString, Vec<OsString>),
}

/// `None` leaves a choice to the problem and the language.
pub struct Settings {
    pub problem: Option<Problem>,
    pub overrides: Overrides,
    /// The user's own cases, with their names.
    pub tests: Vec<(String, Puzzle)>,
    pub seed: u64,
    pub random_cases: Option<usize>,
    pub random_time: Option<Duration>,
    pub deadline: Option<Duration>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub threads: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Building,
    Identifying,
    Suite,
    Random,
    Confirming,
    Diagnosing,
    Shrinking,
}

/// The link to whoever waits for the verdict.
#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    pub interrupted: &'a AtomicBool,
    /// Told the stage, and how much of it is done, from 0 to 1.
    pub show: &'a (dyn Fn(Stage, f64) + Sync),
}

impl Monitor<'_> {
    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::SeqCst)
    }
}

pub fn judge(subject: &Subject, settings: &Settings, monitor: Monitor) -> Result<Report, Trouble> {
    let started = Instant::now();
    let scratch = Scratch::new()?;
    let mut report = Report::default();
    let program = match subject {
        Subject::Command(program, arguments) => {
            report.toolchain = Toolchain::of_command(program.as_ref());
            report.problem =
                arguments.iter().chain([program]).map(Path::new).find_map(identify::by_path);
            Built::Program(Program::of_command(program, arguments)?.into())
        }
        Subject::Source(path) => {
            let (toolchain, source) = read_source(path, settings.overrides.pypy)?;
            report.toolchain = Some(toolchain);
            report.problem = identify::by_source(path, &source.comments);
            report.warnings.clone_from(&source.warnings);
            build::build(path, source, toolchain, &settings.overrides, &scratch.0, monitor)?
        }
    };
    report.problem = settings.problem.map(|problem| (problem, Clue::Asked)).or(report.problem);
    let program = match program {
        Built::Program(program) => program,
        Built::Refused(message) => return Ok(Report { compile_error: Some(message), ..report }),
    };

    // A build that crawls must not leave the cases without time.
    let (usual_random_time, deadline) = Toolchain::budgets(report.toolchain);
    let deadline = settings.deadline.unwrap_or(deadline + settings.random_time.unwrap_or_default());
    let deadline = (started + deadline).max(Instant::now() + deadline / 2);
    let toolchain = report.toolchain;
    let limits_for = |problem| {
        let usual = Toolchain::limits(toolchain, problem);
        let time = settings.time_limit.unwrap_or(usual.time);
        let memory = settings.memory_limit.unwrap_or(usual.memory);
        process::Limits { time, memory }
    };
    let mut runner = Runner::new(&program, &scratch.0, settings.threads, &limits_for, monitor);
    let (problem, clue) = match report.problem {
        Some(known) => known,
        None => (identify::by_answers(&mut runner)?, Clue::Answers),
    };
    runner.set_problem(problem);
    // A number of cases that was asked for is bounded only by the deadline.
    let random_time =
        settings.random_time.or(settings.random_cases.is_none().then_some(usual_random_time));
    let findings = examine(&mut runner, settings, random_time, deadline)?;
    Ok(Report { problem: Some((problem, clue)), findings: Some(findings), ..report })
}

fn read_source(path: &Path, pypy: bool) -> Result<(Toolchain, Source), Trouble> {
    let about = fs::metadata(path).map_err(Trouble::Unreadable)?;
    let toolchain = match Toolchain::of_source(path).filter(|_| about.is_file()) {
        Some(Toolchain::Python) if pypy => Toolchain::PyPy,
        known => known.ok_or(Trouble::UnknownLanguage)?,
    };
    if about.len() > LARGEST_SOURCE {
        return Err(Trouble::Unreadable(io::ErrorKind::FileTooLarge.into()));
    }
    let bytes = fs::read(path).map_err(Trouble::Unreadable)?;
    Ok((toolchain, Source::new(path, &bytes, toolchain)))
}

fn examine(
    runner: &mut Runner,
    settings: &Settings,
    random_time: Option<Duration>,
    deadline: Instant,
) -> Result<Findings, Trouble> {
    let suite = suite::most_telling_first(runner.problem());
    let (tally, failure) = hunt::hunt(runner, &suite, settings, random_time, deadline)?;
    let mut worst = Cost::worst(runner.log.costs.iter().filter(|cost| cost.is_accepted));
    let limits = runner.limits();
    let Some((case, found)) = failure else {
        return Ok(Findings { limits, tally, worst, counterexample: None });
    };
    worst = Cost::worst([&worst, &Cost::of(&found)]);

    // Each stage leaves the next its share, and has time for two time-outs if the deadline allows.
    let stage_end = |share: u32| {
        let left = deadline.saturating_duration_since(Instant::now());
        Instant::now() + STAGE_TIME.max(limits.time * 5 / 2).min(left / share)
    };
    let mut inquiry = Inquiry::open(runner, &found);
    inquiry.probe(runner, &suite::cases(runner.problem()), stage_end(2))?;
    let guide = inquiry.conclude(runner).map(|diagnosis| diagnosis.variant);
    let trial = shrink::shrink(runner, found.clone(), guide, stage_end(1))?;
    let counterexample = Counterexample {
        is_users_test: settings.tests.iter().any(|(name, _)| *name == case),
        case,
        is_shrunk: trial.puzzle != found.puzzle,
        // Shrinking ran more inputs, and any of them may speak against the model.
        diagnosis: inquiry.conclude(runner),
        growth: growth::leading_to(&trial, &runner.log.costs),
        trial,
    };
    Ok(Findings { limits, tally, worst, counterexample: Some(counterexample) })
}
