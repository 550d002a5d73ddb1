//! Runs one program under limits, measures it, and leaves none of its processes behind.
//!
//! A judged program's three streams are files. So no pipe can fill up or be held open by a stray
//! child, and it may ignore its input, or map it into memory as the fastest solutions do.

mod limits;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::io::{Read, Write};

pub use limits::TICK;
use serde::{Deserialize, Serialize};
#[cfg(unix)]
pub use unix::{
    Launcher, SUPERVISOR_FLAG, ascii_alias, can_signal, create_private_folder, deepest_stack,
    has_own_window, installed_memory, serve_as_supervisor,
};
#[cfg(windows)]
pub use windows::{
    Launcher, ascii_alias, can_signal, create_private_folder, deepest_stack, has_own_window,
    installed_memory,
};

use crate::{Limits, Usage};

/// Asked now and then during a run; `true` abandons it.
pub type Cancel<'a> = &'a dyn Fn() -> bool;

/// What to run. Paths are `OsString`s because those can be serialised whatever their encoding.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// The program's whole environment. Of two values for one name, the later counts.
    pub environment: Vec<(OsString, OsString)>,
    pub folder: OsString,
    /// Standard input, output and error. Without them, the program talks to the [`Channel`].
    pub files: Option<[OsString; 3]>,
    pub limits: Limits,
    /// `None` leaves the program the user's rights. A launcher that has run a job in the sandbox
    /// keeps some of the restrictions, and so must not be given a job without one.
    pub sandbox: Option<Policy>,
}

/// The files and folders that a program in the sandbox may use, besides the system's own. It
/// gets no network, and cannot signal processes that it did not start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Policy {
    /// What it may read and execute.
    pub readable: Vec<OsString>,
    /// The folders in which it may also create, change and delete files. It cannot make links,
    /// which would lead tiltile itself to read or write elsewhere.
    pub writable: Vec<OsString>,
}

/// Our ends of a program's standard input and output.
pub struct Channel {
    pub orders: Box<dyn Write + Send>,
    pub replies: Box<dyn Read + Send>,
}

/// The result of a job. It has no usage if the job was cancelled.
pub type Reply = Result<Option<Usage>, LaunchError>;

/// Why a job did not run. Each holds the system's own words.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LaunchError {
    /// The system refused to start the program.
    CannotStart(String),
    /// The system refused to set up the sandbox.
    NoSandbox(String),
    /// Our own files or processes failed.
    System(String),
}

impl LaunchError {
    fn no_sandbox(error: impl ToString) -> Self {
        Self::NoSandbox(error.to_string())
    }
}

impl From<std::io::Error> for LaunchError {
    fn from(error: std::io::Error) -> Self {
        Self::System(error.to_string())
    }
}
