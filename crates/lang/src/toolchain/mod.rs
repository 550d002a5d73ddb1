//! The programming languages, one file each: how a source is adapted, built, run and kept warm.
//!
//! Commands are only described here. Running them is the executor's job.

mod build_error;
mod c;
pub mod checks;
mod cpp;
mod crash;
mod dialect;
mod effects;
mod extra_files;
mod go;
mod guess;
mod included;
mod java;
mod javascript;
mod kotlin;
mod places;
mod python;
mod rust;
mod submission;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use build_error::BuildErrorKind;
pub use c::Compiler;
use checks::Checks;
pub use crash::Crash;
pub use dialect::{Dialect, Layout, SWITCH_FILE, Switching};
pub use effects::OutsideEffect;
use extra_files::Modules;
pub use extra_files::{Folder, Wants, missed_names};
pub use included::IncludedFiles;
pub use javascript::NODE_STACK_BYTES;
pub use places::{chief_place, places};
use submission::Adaptation;
pub use submission::Submission;

use crate::source::{Grammar, Streams, Syntax};

const ALL: [&Toolchain; 9] = [
    &c::C,
    &cpp::CPP,
    &java::JAVA,
    &kotlin::KOTLIN,
    &python::PYTHON,
    &python::PYPY,
    &javascript::NODE,
    &rust::RUST,
    &go::GO,
];

const HEADER_EXTENSIONS: [&str; 9] = ["h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tcc", "tpp"];

pub const EXECUTABLE: &str = if cfg!(windows) { "main.exe" } else { "main" };
/// A compiled program's stack where the executable sets it: the most that macOS allows on Arm.
pub const STACK_BYTES: u32 = 512 << 20;

pub struct Toolchain {
    pub name: &'static str,
    /// The name in JSON.
    pub id: &'static str,
    extensions: &'static [&'static str],
    /// The commands that start its runtime, and so earn its allowance.
    runtimes: &'static [&'static str],
    pub allowance: Allowance,
    pub tools: Tools,
    /// The online judge's flags for the tool.
    pub flags: &'static str,
    grammar: Grammar,
    streams: Streams,
    modules: Modules,
    /// If this does not build and run, the tools are broken, or do not work in the sandbox.
    pub empty_program: &'static str,
    /// What the copy is called, unless `adapt` says otherwise.
    file_name: &'static str,
    adapt: fn(&mut Adaptation),
    /// Undoes in a message what `adapt` did to names.
    restore_names: fn(&str) -> String,
    pub build: Recipe,
    /// How to start the program under a memory limit. Heaps are pinned to that, or else the
    /// verdict would depend on the machine.
    pub launch: fn(&BuildContext, u64) -> Invocation,
    /// Whether the copy goes into the folder where it runs, since it may look for files beside it.
    pub is_script: bool,
    pub host: Option<Host>,
    pub checks: Option<Checks>,
    /// `None` if its sources are not searched for a fix.
    pub dialect: Option<Dialect>,
}

/// What the online judge adds to a problem's limits for a language.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub time_factor: u32,
    pub extra_seconds: u64,
    pub memory_factor: u64,
    pub extra_megabytes: u64,
}

impl Allowance {
    pub const NONE: Self =
        Self { time_factor: 1, extra_seconds: 0, memory_factor: 1, extra_megabytes: 0 };
}

/// How to find a language's compiler or interpreter.
pub struct Tools {
    /// Its names, the best first.
    pub commands: &'static [&'static str],
    /// A variable that may name the folder whose `bin` holds it.
    pub home: Option<&'static str>,
    pub locator: Option<Locator>,
    /// Whether a command of that name may be no tool at all. One that fails the locator is skipped.
    pub may_be_placeholder: bool,
    /// The variable that names the folder in which it keeps the libraries that it has built.
    pub cache: Option<&'static str>,
    /// A second command that runs what it builds.
    pub runtime: Option<&'static str>,
    /// Zig's subcommand for the language, if it is one that Zig and Visual Studio compile.
    pub zig: Option<&'static str>,
    /// How to install it on Windows, macOS and Linux.
    pub installation: [&'static str; 3],
}

impl Tools {
    const fn new(commands: &'static [&'static str], installation: [&'static str; 3]) -> Self {
        Self {
            commands,
            home: None,
            locator: None,
            may_be_placeholder: false,
            cache: None,
            runtime: None,
            zig: None,
            installation,
        }
    }
}

/// How to make a tool say where it is installed.
pub struct Locator {
    pub arguments: &'static [&'static str],
    /// The paths in one line of the answer. Except for C and C++, the first of all is the tool
    /// itself, or the folder whose `bin` holds it.
    pub paths_in: fn(&str) -> Vec<PathBuf>,
}

impl Locator {
    /// Describes a query to a tool that prints one path a line.
    const fn new(arguments: &'static [&'static str]) -> Option<Self> {
        Some(Self { arguments, paths_in: |line| vec![line.into()] })
    }
}

/// One command, and the files to put in its folder first.
pub struct Recipe {
    pub files: &'static [(&'static str, &'static str)],
    /// The name of the file that a submission's prelude goes into.
    pub prelude: Option<&'static str>,
    pub command: fn(&BuildContext) -> Invocation,
    pub time_limit: Duration,
    /// Flags with which the program starts sooner. They are dropped if the tools cannot obey them.
    pub quick_start: &'static [&'static str],
    /// Further flags for an instrumented build, with which it is built sooner and more errors are
    /// reported.
    pub instrumented_flags: &'static [&'static str],
    /// Whether it makes an executable that recurses on the system's stack.
    pub needs_deep_stack: bool,
}

impl Recipe {
    /// Makes a recipe with a generous time limit: Go's first build is of its whole library.
    const fn new(command: fn(&BuildContext) -> Invocation) -> Self {
        let time_limit = Duration::from_secs(55);
        Self {
            files: &[],
            prelude: None,
            command,
            time_limit,
            quick_start: &[],
            instrumented_flags: &[],
            needs_deep_stack: false,
        }
    }
}

/// A program of ours that keeps the runtime warm and runs the user's once for each case.
///
/// It says `ready` on standard output. Then, for each line of arguments on standard input, it runs
/// the program on the files of its folder and replies with the exit code. If it cannot vouch for a
/// run, it exits.
pub struct Host {
    /// Its file's name and text.
    pub file: (&'static str, &'static str),
    pub compile: Option<fn(&BuildContext) -> Invocation>,
    /// The paths of the input, the output and the errors are added as arguments.
    pub launch: fn(&BuildContext, u64) -> Invocation,
}

impl Host {
    /// The longest line of arguments that it reads.
    pub const MAX_ORDER_BYTES: usize = 4096;
    /// Its folder, which is beside those of the builds and the runs.
    pub const FOLDER: &str = "host";
}

/// The tools, flags, folder and files of one build, from which its commands are made.
#[derive(Clone)]
pub struct BuildContext {
    pub tool: Invocation,
    pub compiler: Compiler,
    pub flags: Vec<OsString>,
    pub runtime: PathBuf,
    pub folder: PathBuf,
    pub file_name: String,
    /// The other files that the compiler is given.
    pub units: Vec<String>,
    /// What the runtime is to start, if the file's name does not say.
    pub entry: Option<String>,
    pub has_prelude: bool,
    pub has_large_header: bool,
    /// Whether the system lets a runtime's main thread recurse as deeply as on the online judge.
    pub has_deep_stack: bool,
}

impl BuildContext {
    fn tool_with_flags(&self) -> Invocation {
        self.tool.clone().with(&self.flags)
    }

    fn executable(&self, _memory: u64) -> Invocation {
        Invocation::new(&self.folder.join(EXECUTABLE))
    }
}

/// Variables to set, with their values.
pub type Environment = &'static [(&'static str, &'static str)];

/// A program and its arguments.
#[derive(Clone, Debug)]
pub struct Invocation {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Environment,
    /// The variables without which it cannot work.
    pub setup: Vec<(OsString, OsString)>,
    /// Where it runs, if not in a folder of ours.
    pub folder: Option<PathBuf>,
}

impl Invocation {
    pub fn new(program: &Path) -> Self {
        Self {
            program: program.into(),
            arguments: Vec::new(),
            environment: &[],
            setup: Vec::new(),
            folder: None,
        }
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }
}

impl Toolchain {
    pub fn of_source(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        ALL.into_iter().find(|toolchain| toolchain.extensions.contains(&extension.as_str()))
    }

    /// Whether a file's name says that it is a source in this language.
    fn is_language_of(&self, name: &str) -> bool {
        Self::of_source(name.as_ref()).is_some_and(|toolchain| toolchain.id == self.id)
    }

    /// Whether a file is a source or a header, and so may be a part of a program.
    pub fn is_code(path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        Self::of_source(path).is_some()
            || HEADER_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    pub fn is_notebook(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(python::NOTEBOOK))
    }

    /// Returns the runtime that a command such as `python3.12` or `java.exe` starts.
    pub fn of_command(program: &Path) -> Option<&'static Self> {
        let name = program.file_stem()?.to_str()?.to_ascii_lowercase();
        let name =
            name.trim_end_matches(|character: char| character.is_ascii_digit() || character == '.');
        ALL.into_iter().find(|toolchain| toolchain.runtimes.contains(&name))
    }

    pub fn parse<'a>(&self, text: &'a str) -> Syntax<'a> {
        Syntax::new(text, self.grammar)
    }

    /// PyPy in place of Python, and any other as it is.
    pub fn preferring_pypy(&'static self) -> &'static Self {
        if self.id == python::PYTHON.id { &python::PYPY } else { self }
    }
}

/// Returns the linker's flag for a deep stack on macOS, behind the `prefix` that passes it on.
fn stack_flag(prefix: &str) -> Option<String> {
    cfg!(target_os = "macos").then(|| format!("{prefix}-Wl,-stack_size,{STACK_BYTES:#x}"))
}

fn heap_megabytes(memory: u64) -> u64 {
    (memory >> 20).max(16)
}

/// Returns the relative path to another of our folders from the one where a program runs. A
/// runtime for Windows may choke on the Korean user name in a full path.
fn sibling(folder: &Path) -> String {
    format!("../{}", folder.file_name().unwrap_or_default().to_string_lossy())
}
