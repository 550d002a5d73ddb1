//! Finds compilers and runtimes.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::judge::Trouble;
use crate::toolchain::{Invocation, Toolchain};

/// Runs a command, and returns what it printed if it ended well.
pub type Ask<'a> = &'a mut dyn FnMut(&Invocation) -> Result<Option<String>, Trouble>;

pub fn missing(toolchain: &'static Toolchain) -> Trouble {
    Trouble::MissingTool { tool: toolchain.tools.commands[0], toolchain }
}

/// A command that the user named, as an absolute path.
pub fn named(command: &OsStr) -> Result<PathBuf, Trouble> {
    let found = find(command).or_else(|| {
        // A file that cannot be run is better explained by the attempt.
        Path::new(command).is_file().then(|| std::path::absolute(command).ok())?
    });
    found.ok_or_else(|| Trouble::NoSuchCommand(command.to_string_lossy().into_owned()))
}

pub fn usual(toolchain: &'static Toolchain, ask: Ask) -> Result<PathBuf, Trouble> {
    for path in toolchain.tools.commands.iter().filter_map(|command| installed(command, toolchain))
    {
        let Some(arguments) = toolchain.tools.asks_path else { return Ok(path) };
        match ask(&Invocation::new(&path).with(arguments)) {
            Ok(Some(answer)) => return Ok(find(answer).unwrap_or(path)),
            Ok(None) | Err(Trouble::CannotStart { .. }) => {}
            Err(trouble) => return Err(trouble),
        }
    }
    Err(missing(toolchain))
}

/// The runtime beside the compiler comes first, since an older one could not run what it builds.
pub fn runtime(compiler: &Path, toolchain: &'static Toolchain) -> Result<PathBuf, Trouble> {
    let Some(tool) = toolchain.tools.runtime else { return Ok(compiler.into()) };
    let found = find(compiler.with_file_name(tool)).or_else(|| installed(tool, toolchain));
    found.ok_or(Trouble::MissingTool { tool, toolchain })
}

fn installed(command: &str, toolchain: &Toolchain) -> Option<PathBuf> {
    let at_home =
        || Some(Path::new(&env::var_os(toolchain.tools.home?)?).join("bin").join(command));
    find(command).or_else(|| find(at_home()?))
}

fn find(command: impl AsRef<OsStr>) -> Option<PathBuf> {
    std::path::absolute(which::which(command).ok()?).ok()
}
