//! Finds compilers and runtimes.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::Builder;
use crate::judge::process::Ending;
use crate::judge::seat::Invocation;
use crate::judge::{Toolchain, Trouble};

fn commands(toolchain: Toolchain) -> &'static [&'static str] {
    match toolchain {
        Toolchain::C => &["gcc", "clang", "cc"],
        Toolchain::Cpp => &["g++", "clang++", "c++"],
        Toolchain::Java => &["javac"],
        Toolchain::Kotlin => &["kotlinc"],
        Toolchain::Python => &["python3", "python", "py"],
        Toolchain::PyPy => &["pypy3", "pypy"],
        Toolchain::Node => &["node", "nodejs"],
        Toolchain::Rust => &["rustc"],
        Toolchain::Go => &["go"],
    }
}

pub fn missing(toolchain: Toolchain) -> Trouble {
    Trouble::MissingTool { tool: commands(toolchain)[0], toolchain }
}

/// A command that the user named, as an absolute path.
pub fn named(command: &OsStr) -> Result<PathBuf, Trouble> {
    let found = find(command).or_else(|| {
        // A file that cannot be run is better explained by the attempt.
        Path::new(command).is_file().then(|| std::path::absolute(command).ok())?
    });
    found.ok_or_else(|| Trouble::NoSuchCommand(command.to_string_lossy().into_owned()))
}

pub(super) fn usual(toolchain: Toolchain, builder: &mut Builder) -> Result<PathBuf, Trouble> {
    for command in commands(toolchain) {
        let found = match find(command) {
            Some(path) if toolchain.is_python() => real_python(&path, builder)?,
            None if toolchain == Toolchain::Java => in_java_home(command),
            found => found,
        };
        if let Some(path) = found {
            return Ok(path);
        }
    }
    Err(missing(toolchain))
}

/// The `java` beside the compiler comes first, since an older one could not run its classes.
pub fn java(compiler: &Path, toolchain: Toolchain) -> Result<PathBuf, Trouble> {
    let beside = find(compiler.with_file_name("java"));
    let found = beside.or_else(|| find("java")).or_else(|| in_java_home("java"));
    found.ok_or(Trouble::MissingTool { tool: "java", toolchain })
}

fn find(command: impl AsRef<OsStr>) -> Option<PathBuf> {
    std::path::absolute(which::which(command).ok()?).ok()
}

fn in_java_home(command: &str) -> Option<PathBuf> {
    find(Path::new(&env::var_os("JAVA_HOME")?).join("bin").join(command))
}

/// Sees through version managers' shims, which would cost more than a case does, and through the
/// `python.exe` with which Windows only advertises its store.
fn real_python(command: &Path, builder: &mut Builder) -> Result<Option<PathBuf>, Trouble> {
    let ask = Invocation::new(command)
        .with(["-c", "import sys; sys.stdout.buffer.write(sys.executable.encode())"]);
    match builder.run(&ask) {
        Ok(Ending::Exited(0)) => {
            let answer = String::from_utf8(builder.seat.output(4096)?).unwrap_or_default();
            Ok(Some(find(answer).unwrap_or_else(|| command.into())))
        }
        Ok(_) | Err(Trouble::CannotStart { .. }) => Ok(None),
        Err(trouble) => Err(trouble),
    }
}
