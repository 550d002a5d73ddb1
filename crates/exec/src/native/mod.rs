//! The judge's executor on this machine: threads, processes, and a temporary folder.

mod build_cache;
mod builder;
mod executor;
mod host;
pub mod process;
pub mod sandbox;
mod scratch;
mod slot;
mod stack;
mod subject;
mod toolbox;
mod tools;
mod worker;
mod workspace;

use std::ffi::OsString;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use executor::NativeExecutor;
use sandbox::{Isolation, SandboxMode};
pub use scratch::Scratch;
pub use subject::{Overrides, Prepared, ProgramSpec, files_of};

use crate::{Clock, Executor, JudgeError, SandboxFailure};

/// Serves as the supervisor or the canary, if the executor has started this program for that.
/// Returns whether it has. Every program that uses a [`Machine`] must call it first.
pub fn serve_if_asked(arguments: &[OsString]) -> io::Result<bool> {
    match arguments {
        #[cfg(unix)]
        [flag] if flag == process::SUPERVISOR_FLAG => process::serve_as_supervisor(io::stdout())?,
        [flag, rest @ ..] if flag == sandbox::CANARY_FLAG => {
            sandbox::serve_as_canary(rest, io::stdout())?
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// How the caller wants programs to be run.
#[derive(Clone, Copy)]
pub struct Machine<'a> {
    pub threads: usize,
    pub is_interrupted: &'a dyn Fn() -> bool,
    /// Is told why the program is about to run without the sandbox.
    pub warn: &'a dyn Fn(&SandboxFailure),
}

impl Machine<'_> {
    /// Does `work` with an executor for the program, as confined as this machine and its tools
    /// allow. When this returns, none of its processes or files is left.
    pub fn execute<T>(
        self,
        prepared: &Prepared,
        work: impl AsyncFn(&mut dyn Executor) -> Result<T, JudgeError>,
    ) -> Result<T, JudgeError> {
        self.confined(prepared.sandbox, Some(prepared), work)
    }

    /// As [`Self::execute`], for work that runs only the programs that it adds.
    pub fn execute_added<T>(
        self,
        mode: SandboxMode,
        work: impl AsyncFn(&mut dyn Executor) -> Result<T, JudgeError>,
    ) -> Result<T, JudgeError> {
        self.confined(mode, None, work)
    }

    fn confined<T>(
        self,
        mode: SandboxMode,
        prepared: Option<&Prepared>,
        work: impl AsyncFn(&mut dyn Executor) -> Result<T, JudgeError>,
    ) -> Result<T, JudgeError> {
        let mut isolation =
            if mode == SandboxMode::Off { Isolation::FixedEnvironment } else { Isolation::Sandbox };
        loop {
            match self.attempt(isolation, prepared, &work) {
                Err(JudgeError::NoSandbox(failure)) if mode != SandboxMode::Required => {
                    if isolation == Isolation::Sandbox {
                        (self.warn)(&failure);
                    }
                    isolation = isolation.weaker();
                }
                outcome => return outcome,
            }
        }
    }

    fn attempt<T>(
        self,
        isolation: Isolation,
        prepared: Option<&Prepared>,
        work: &impl AsyncFn(&mut dyn Executor) -> Result<T, JudgeError>,
    ) -> Result<T, JudgeError> {
        let mut executor = NativeExecutor::new(isolation, self.threads, self.is_interrupted);
        if let Some(prepared) = prepared {
            executor.add(prepared.source.clone(), None)?;
        }
        let mut working = pin!(work(&mut executor));
        loop {
            // The executor blocks inside its own `poll`, so this does not spin.
            let context = &mut Context::from_waker(Waker::noop());
            if let Poll::Ready(outcome) = working.as_mut().poll(context) {
                return outcome;
            }
        }
    }
}

impl Clock for Instant {
    fn now(&self) -> Duration {
        self.elapsed()
    }
}

/// Set to tell a thread that its work is no longer wanted.
#[derive(Clone, Default)]
struct StopFlag(Arc<AtomicBool>);

impl StopFlag {
    fn set(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    fn is_set(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}
