//! Runs one program under limits, measures it, and leaves none of its processes behind.
//!
//! All three streams are files. So no pipe can fill up or be held open by a stray child, and a
//! program may ignore its input, or map it into memory as the fastest solutions do.

#[cfg(unix)]
mod unix;
mod watch;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[cfg(unix)]
pub use unix::{Launcher, WARDEN_FLAG, installed_memory, serve_as_warden, signal_name};
#[cfg(windows)]
pub use windows::{Launcher, installed_memory, signal_name};

/// The most that a program may write to either stream.
pub const OUTPUT_LIMIT: u64 = 16 << 20;

/// Asked now and then during a run; `true` abandons it.
pub type Cancel<'a> = &'a dyn Fn() -> bool;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    /// Resident bytes, over all of the program's processes.
    pub memory: u64,
}

/// What to run. Paths are `OsString`s because those can be serialised whatever their encoding.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    pub folder: OsString,
    pub stdin: OsString,
    pub stdout: OsString,
    pub stderr: OsString,
    pub limits: Limits,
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
    Cancelled,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Usage {
    pub ending: Ending,
    /// Time spent computing or asleep, but not queueing for a busy processor.
    pub time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

/// Why a job has no [`Usage`]. Each holds the system's own words.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LaunchError {
    /// The system refused to start the program.
    CannotStart(String),
    /// Our own files or processes failed.
    System(String),
}

impl From<std::io::Error> for LaunchError {
    fn from(error: std::io::Error) -> Self {
        Self::System(error.to_string())
    }
}
