//! Finds compilers and runtimes.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tiltile_i18n::decode;
use tiltile_lang::toolchain::{Compiler, Invocation, Toolchain};

use super::builder::Builder;
use super::process;
use crate::{Ending, JudgeError};

/// The paths that each tool has named, by the question. A class would otherwise ask once for each
/// student, which through a version manager takes longer than their tests.
static LOCATED: Mutex<BTreeMap<String, Vec<PathBuf>>> = Mutex::new(BTreeMap::new());

/// Asks tools about themselves.
pub struct ToolProbe<'a>(pub Builder<'a>);

impl ToolProbe<'_> {
    /// Returns what a command prints to standard output, if it starts and ends well.
    pub fn ask(&mut self, question: &Invocation) -> Result<Option<String>, JudgeError> {
        match self.0.run(question) {
            Ok(Ending::Exited(0)) => Ok(Some(decode(&self.0.slot.output(MAX_ANSWER_BYTES)?))),
            Ok(_) | Err(JudgeError::CannotStart { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Returns the paths of its installation that a tool names. Returns `None` if it fails.
    fn locate(
        &mut self,
        tool: &Invocation,
        toolchain: &Toolchain,
    ) -> Result<Option<Vec<PathBuf>>, JudgeError> {
        // Zig and Visual Studio do not take GCC's question.
        let locator = toolchain.tools.locator.as_ref();
        let Some(locator) = locator.filter(|_| Compiler::by_name(&tool.program).is_none()) else {
            return Ok(Some(Vec::new()));
        };
        let question = tool.clone().with(locator.arguments);
        let (key, known) =
            (format!("{question:?}"), || LOCATED.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(paths) = known().get(&key) {
            return Ok(Some(paths.clone()));
        }
        let Some(output) = self.ask(&question)? else {
            return Ok(None);
        };
        let answer = output + "\n" + &self.0.slot.errors(MAX_ANSWER_BYTES, false)?;
        let paths = answer.lines().flat_map(|line| (locator.paths_in)(line.trim()));
        let paths = Vec::from_iter(paths.filter(|path| path.is_absolute()));
        known().insert(key, paths.clone());
        Ok(Some(paths))
    }
}

/// A compiler or interpreter.
pub struct Found {
    /// Its number among the candidates: the language's commands, then Visual Studio, then Zig.
    pub candidate: usize,
    pub tool: Invocation,
    /// The paths of its installation that it named.
    pub reported: Vec<PathBuf>,
}

const MAX_ANSWER_BYTES: u64 = 64 << 10;
const PRINT_ZIG: &str = "import os, sys, ziglang; \
    sys.stdout.buffer.write(os.path.join(os.path.dirname(ziglang.__file__), 'zig').encode())";
/// How to ask an installer where it keeps its programs' environments.
const INSTALLERS: [(&str, &[&str]); 2] =
    [("uv", &["tool", "dir"]), ("pipx", &["environment", "--value", "PIPX_LOCAL_VENVS"])];

/// Returns a command that the user named, as an absolute path.
pub fn named(command: &OsStr) -> Result<PathBuf, JudgeError> {
    let found = find(command).or_else(|| {
        // A file that cannot be run is better explained by the attempt.
        Path::new(command).is_file().then(|| std::path::absolute(command).ok())?
    });
    found.ok_or_else(|| JudgeError::NoSuchCommand(command.to_string_lossy().into_owned()))
}

/// Returns the compiler that the user named, with the `arguments` that go with it.
pub fn chosen(
    command: &OsStr,
    arguments: &[OsString],
    toolchain: &Toolchain,
    probe: &mut ToolProbe,
) -> Result<Found, JudgeError> {
    // Visual Studio's is on the PATH only in its own terminal.
    let is_cl = ["cl", "cl.exe"].iter().any(|name| command.eq_ignore_ascii_case(name));
    let tool = match is_cl.then(visual_studio).flatten() {
        Some(cl) => cl,
        None => Invocation::new(&named(command)?),
    };
    let tool = tool.with(arguments);
    let reported = probe.locate(&tool, toolchain)?.unwrap_or_default();
    Ok(Found { candidate: 0, tool: behind_launcher(tool, &reported, toolchain), reported })
}

/// Returns the first installed compiler, from candidate number `first_candidate` on.
pub fn usual(
    toolchain: &'static Toolchain,
    first_candidate: usize,
    probe: &mut ToolProbe,
) -> Result<Option<Found>, JudgeError> {
    let commands = toolchain.tools.commands;
    for candidate in first_candidate..commands.len() + 2 {
        let tool = match (commands.get(candidate), toolchain.tools.zig) {
            (Some(command), _) => by_command(command, toolchain),
            (None, Some(_)) if candidate == commands.len() => visual_studio(),
            (None, Some(subcommand)) => {
                zig(probe)?.map(|zig| Invocation::new(&zig).with([subcommand]))
            }
            (None, None) => None,
        };
        let Some(tool) = tool else { continue };
        let reported = match probe.locate(&tool, toolchain)? {
            None if toolchain.tools.may_be_placeholder => continue,
            reported => reported.unwrap_or_default(),
        };
        let tool = behind_launcher(tool, &reported, toolchain);
        return Ok(Some(Found { candidate, tool, reported }));
    }
    Ok(None)
}

fn by_command(command: &str, toolchain: &Toolchain) -> Option<Invocation> {
    let path = installed(command, toolchain)?;
    // MinGW finds its libraries from its own path, and cannot open them if that is not ASCII.
    Some(match toolchain.tools.zig.and_then(|_| process::ascii_alias(&path)) {
        Some(short) => Invocation::new(&short).with(["-no-canonical-prefixes"]),
        None => Invocation::new(&path),
    })
}

/// Returns the real tool, in place of a launcher or a version manager's shim. A shim costs more
/// than a case does, and needs the user's own settings.
fn behind_launcher(
    mut tool: Invocation,
    reported: &[PathBuf],
    toolchain: &Toolchain,
) -> Invocation {
    // What GCC names first is a folder of libraries. Arguments may be meant for the launcher.
    let is_named = toolchain.tools.zig.is_none() && tool.arguments.is_empty();
    let Some(first) = reported.first().filter(|_| is_named) else { return tool };
    let real = match first.is_dir() {
        true => first.join("bin").join(toolchain.tools.commands[0]),
        false => first.clone(),
    };
    tool.setup.extend(toolchain.tools.home.map(|variable| (variable.into(), first.into())));
    Invocation { program: find(real).unwrap_or(tool.program), ..tool }
}

#[cfg(windows)]
fn visual_studio() -> Option<Invocation> {
    let cl = find_msvc_tools::find_tool(env::consts::ARCH, "cl.exe")?;
    Some(Invocation {
        setup: cl.env().into_iter().cloned().collect(),
        ..Invocation::new(cl.path())
    })
}

#[cfg(not(windows))]
fn visual_studio() -> Option<Invocation> {
    None
}

/// Finds Zig, or else the Python package `ziglang`. The wheel's extra puts that beside this
/// program, but on Windows an installer copies this program out of its environment. So the
/// installers' Pythons and those on the PATH are asked too.
fn zig(probe: &mut ToolProbe) -> Result<Option<PathBuf>, JudgeError> {
    if let Some(zig) = find("zig") {
        return Ok(Some(zig));
    }
    let python_in = |folder: &Path| {
        let names = ["python3", "python", "../python", "bin/python", "Scripts/python"];
        names.iter().find_map(|name| find(folder.join(name)))
    };
    let own =
        env::current_exe().and_then(|path| if cfg!(unix) { path.canonicalize() } else { Ok(path) });
    let mut pythons = Vec::from_iter(own.ok().and_then(|own| python_in(own.parent()?)));
    for (installer, arguments) in INSTALLERS {
        let question = find(installer).map(|it| Invocation::new(&it).with(arguments));
        let folder = question.map(|it| probe.ask(&it)).transpose()?.flatten();
        pythons.extend(folder.and_then(|it| python_in(&Path::new(it.trim()).join("tiltile"))));
    }
    pythons.extend(["python3", "python", "py"].into_iter().filter_map(find));
    for python in pythons {
        let question = Invocation::new(&python).with(["-c", PRINT_ZIG]);
        if let Some(zig) = probe.ask(&question)?.and_then(find) {
            return Ok(Some(zig));
        }
    }
    Ok(None)
}

/// Finds the runtime, first beside the compiler: an older one could not run what it builds.
pub fn runtime(compiler: &Path, toolchain: &'static Toolchain) -> Result<PathBuf, JudgeError> {
    let Some(tool) = toolchain.tools.runtime else { return Ok(compiler.into()) };
    let found = find(compiler.with_file_name(tool)).or_else(|| installed(tool, toolchain));
    found.ok_or(JudgeError::MissingTool { tool, toolchain })
}

fn installed(command: &str, toolchain: &Toolchain) -> Option<PathBuf> {
    let at_home =
        || Some(Path::new(&env::var_os(toolchain.tools.home?)?).join("bin").join(command));
    find(command).or_else(|| find(at_home()?))
}

fn find(command: impl AsRef<OsStr>) -> Option<PathBuf> {
    std::path::absolute(which::which(command).ok()?).ok()
}
