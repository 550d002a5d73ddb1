//! The interface to whatever builds and runs programs: this machine, a browser, or the tests' mock.
//!
//! No call blocks. The judge starts builds and runs, and gets their results as events. So a page
//! can poll the judge's future whenever a worker reports, and can end a run by ending its worker.

mod error;
#[cfg(feature = "native")]
pub mod native;

use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

pub use error::{JudgeError, ProblemFault, SandboxFailure};
use serde::{Deserialize, Serialize};
use tiltile_lang::source::Edit;
use tiltile_lang::toolchain::checks::Profile;
use tiltile_lang::toolchain::{Allowance, Submission, Toolchain};

/// The file in a run's folder that standard error goes to.
pub const ERROR_FILE: &str = "tiltile-errors.txt";

pub trait Executor {
    /// Returns how many runs can go on at once. Further ones are queued.
    fn slots(&self) -> usize;

    /// Returns the factor by which time limits are raised here. Above 1, the judge does not repeat
    /// a time-out alone, so the executor must itself let a slow run go on alone.
    fn time_factor(&self) -> u32 {
        1
    }

    /// Whether programs are kept from the user's files, other processes and the network. If not,
    /// the judge runs no edited copy of a source that could touch them.
    fn is_confined(&self) -> bool;

    /// Adds a program beside the judged one, such as a problem's solution or generator. Neither
    /// can read the other's files. Its builds may be kept for later executors.
    fn add_program(&mut self, source: Arc<Submission>) -> Result<ProgramId, JudgeError>;

    /// Starts to build a program with `edits` to its source.
    fn build(&mut self, program: ProgramId, profile: Profile, edits: &[Edit]) -> BuildId;

    fn run(&mut self, run: Run) -> RunId;

    /// Cancels a run. It still ends with an event.
    fn abandon(&mut self, run: RunId);

    /// Returns the next event. While work goes on, there are several a second.
    fn poll(&mut self, context: &mut Context) -> Poll<Result<Event, JudgeError>>;
}

pub trait Clock {
    /// Returns the time since some fixed moment.
    fn now(&self) -> Duration;
}

/// What is known of a program before it runs.
pub struct Subject {
    /// `None` for a command, which is ready as it is.
    pub submission: Option<Arc<Submission>>,
    pub toolchain: Option<&'static Toolchain>,
    /// The names in its path or command, which may state the problem. The file's name is first.
    pub names: Vec<String>,
}

impl Subject {
    /// Returns a compiler's or runtime's message with the user's own file name and line numbers.
    pub fn in_users_terms(&self, message: &str) -> String {
        self.submission.as_ref().map_or(message.into(), |source| source.in_users_terms(message))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProgramId(pub usize);

impl ProgramId {
    /// The program that the executor was made for.
    pub const JUDGED: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BuildId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RunId(pub usize);

pub enum Event {
    Built(BuildId, BuildOutput),
    /// A run has ended. It has no output if it was abandoned, or a warm runtime declined it.
    Ran(RunId, Option<RunOutput>),
    /// Time has passed.
    Tick,
}

#[derive(Clone, Debug, Default)]
pub struct BuildOutput {
    pub is_refused: bool,
    /// The compiler's messages. They are empty if it was stopped at a limit.
    pub messages: String,
    pub can_run_warm: bool,
    pub has_sanitizers: bool,
}

pub struct Run {
    pub build: BuildId,
    pub input: String,
    pub limits: Limits,
    pub start: Start,
    pub arguments: Vec<String>,
    pub files: Vec<RunFile>,
    /// The names of files that the program may write, and that are returned if it does.
    pub wanted_files: &'static [&'static str],
}

impl Run {
    /// Returns a run that has only its standard streams.
    pub fn new(build: BuildId, input: String, limits: Limits, start: Start) -> Self {
        let (arguments, files) = (Vec::new(), Vec::new());
        Self { build, input, limits, start, arguments, files, wanted_files: &[] }
    }
}

/// A file in a run's folder. One that is written there may replace the script.
#[derive(Clone)]
pub struct RunFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// In a runtime that has run other cases. Its time is rough, and its memory unknown.
    Warm,
    /// In a new process.
    Fresh,
    /// In a new process, with no other run beside it.
    Alone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    /// Resident bytes, over all of the program's processes.
    pub memory: u64,
    /// The bytes that it may write to either stream.
    pub output: u64,
}

impl Limits {
    pub const USUAL_OUTPUT: u64 = 16 << 20;

    pub const fn new(time: Duration, memory: u64) -> Self {
        Self { time, memory, output: Self::USUAL_OUTPUT }
    }

    /// Adds what the online judge gives a language.
    pub fn with_allowance(self, allowance: Allowance) -> Self {
        Self {
            time: self.time * allowance.time_factor + Duration::from_secs(allowance.extra_seconds),
            memory: self.memory * allowance.memory_factor + (allowance.extra_megabytes << 20),
            ..self
        }
    }
}

pub struct RunOutput {
    pub usage: Usage,
    /// Whole if the program ended normally, and otherwise its start.
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: String,
    /// Those of the wanted files that it wrote.
    pub files: Vec<RunFile>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Usage {
    pub ending: Ending,
    /// Time spent computing or asleep, but not queueing for a busy processor.
    pub time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// On Windows a crash is an exit too, with the exception as its code.
    Exited(i32),
    Signalled(i32),
    OverTime,
    /// Over time, and mostly spent asleep or waiting.
    Stalled,
    OverMemory,
    OverOutput,
}

impl Ending {
    /// The number of SIGBUS, which differs between Linux and macOS.
    pub const SIGBUS: i32 = if cfg!(target_os = "linux") { 7 } else { 10 };
    pub const SIGSEGV: i32 = 11;

    /// Whether the system ended the program for touching memory that is not its own.
    pub fn is_bad_address(self) -> bool {
        const ACCESS_VIOLATION: i32 = 0xc000_0005_u32.cast_signed();
        matches!(
            self,
            Self::Signalled(Self::SIGBUS | Self::SIGSEGV) | Self::Exited(ACCESS_VIOLATION)
        )
    }
}
