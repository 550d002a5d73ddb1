//! Runs one program under limits, measures it, and leaves none of its processes behind.
//!
//! A judged program's three streams are files. So no pipe can fill up or be held open by a stray
//! child, and it may ignore its input, or map it into memory as the fastest solutions do.

#[cfg(unix)]
mod unix;
mod watch;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::io::{Read, Write};

use serde::{Deserialize, Serialize};

#[cfg(unix)]
pub use unix::{
    Launcher, WARDEN_FLAG, ascii_alias, deepest_stack, has_own_window, installed_memory,
    serve_as_warden,
};
pub use watch::TICK;
#[cfg(windows)]
pub use windows::{Launcher, ascii_alias, deepest_stack, has_own_window, installed_memory};

use crate::judge::executor::{Limits, Usage};

/// Asked now and then during a run; `true` abandons it.
pub type Cancel<'a> = &'a dyn Fn() -> bool;

/// What to run. Paths are `OsString`s because those can be serialised whatever their encoding.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// A variable with no value is removed.
    pub environment: Vec<(OsString, Option<OsString>)>,
    pub folder: OsString,
    /// Standard input, output and error. Without them, the program talks to the [`Channel`].
    pub files: Option<[OsString; 3]>,
    pub limits: Limits,
}

/// Our ends of a program's standard input and output.
pub struct Channel {
    pub orders: Box<dyn Write + Send>,
    pub replies: Box<dyn Read + Send>,
}

/// There is no usage if the job was cancelled.
pub type Reply = Result<Option<Usage>, LaunchError>;

/// Why a job did not run. Each holds the system's own words.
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
