//! Decides what a compiler or a judged program may reach. `process` enforces it, in each system's way.

mod canary;
mod environment;
mod installation;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

pub use canary::{CANARY_FLAG, serve_as_canary, verify};
use etcetera::BaseStrategy;
pub use installation::Installation;
use tiltile_lang::toolchain::Invocation;

use super::process::Policy;

/// What the caller asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SandboxMode {
    /// Give no verdict without the sandbox.
    Required,
    /// Use the sandbox wherever it works.
    #[default]
    Preferred,
    Off,
}

/// How far a process is kept from the user's own things, the strongest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Isolation {
    /// The sandbox, and a fixed environment.
    Sandbox,
    /// The user's rights, and a fixed environment.
    FixedEnvironment,
    /// The user's rights and environment.
    #[default]
    None,
}

impl Isolation {
    pub fn weaker(self) -> Self {
        if self == Self::Sandbox { Self::FixedEnvironment } else { Self::None }
    }
}

/// What the processes of one toolchain are given. The default confines nothing.
#[derive(Clone, Default)]
pub struct Confinement {
    pub isolation: Isolation,
    pub installation: Installation,
    /// Only a compiler has one.
    pub cache: Option<Cache>,
}

/// A folder in which a compiler keeps its own libraries from one verdict to the next.
#[derive(Clone)]
pub struct Cache {
    /// The variable that tells the compiler where it is.
    variable: &'static str,
    folder: PathBuf,
}

impl Cache {
    /// Creates the folder in the user's cache. The compiler's usual one is not used, since it
    /// holds what the user has built. Without a cache, the compiler builds its libraries each time.
    pub fn open(variable: &'static str) -> Option<Self> {
        let caches = etcetera::choose_base_strategy().ok()?.cache_dir();
        let folder = caches.join("tiltile").join(variable.to_ascii_lowercase());
        fs::create_dir_all(&folder).ok()?;
        Some(Self { variable, folder })
    }
}

impl Confinement {
    /// Returns the policy for a process that works in `folder`. It may read the `root` of all the
    /// folders of its verdict, where its build is.
    pub fn policy(&self, root: &Path, folder: &Path) -> Option<Policy> {
        let readable = self.installation.readable.iter().map(PathBuf::as_path).chain([root]);
        let writable = self.cache.iter().map(|cache| cache.folder.as_path()).chain([folder]);
        (self.isolation == Isolation::Sandbox).then(|| Policy {
            readable: readable.map(OsString::from).collect(),
            writable: writable.map(OsString::from).collect(),
        })
    }

    /// Returns the whole environment for `invocation`, whose temporary files go into `folder`.
    pub fn environment(&self, invocation: &Invocation, folder: &Path) -> Vec<(OsString, OsString)> {
        let is_command = invocation.folder.is_some();
        let mut variables = match self.isolation {
            Isolation::None => environment::inherited(is_command),
            _ => environment::fixed(&self.installation, folder),
        };
        variables.extend(environment::common(folder, is_command));
        variables.extend(self.cache.iter().map(|it| (it.variable.into(), (&it.folder).into())));
        variables.extend(invocation.environment.iter().map(|it| (it.0.into(), it.1.into())));
        variables.extend(invocation.setup.iter().cloned());
        variables
    }
}
