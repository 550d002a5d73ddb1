//! Finds compilers and runtimes.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::process;
use crate::judge::Trouble;
use crate::toolchain::{Invocation, Toolchain};

/// Runs a command, and returns what it printed if it ended well.
pub type Ask<'a> = &'a mut dyn FnMut(&Invocation) -> Result<Option<String>, Trouble>;

const PRINT_ZIG: &str = "import os, sys, ziglang; \
    sys.stdout.buffer.write(os.path.join(os.path.dirname(ziglang.__file__), 'zig').encode())";
/// How to ask an installer where it keeps its programs' environments.
const INSTALLERS: [(&str, &[&str]); 2] =
    [("uv", &["tool", "dir"]), ("pipx", &["environment", "--value", "PIPX_LOCAL_VENVS"])];

/// A command that the user named, as an absolute path.
pub fn named(command: &OsStr) -> Result<PathBuf, Trouble> {
    let found = find(command).or_else(|| {
        // A file that cannot be run is better explained by the attempt.
        Path::new(command).is_file().then(|| std::path::absolute(command).ok())?
    });
    found.ok_or_else(|| Trouble::NoSuchCommand(command.to_string_lossy().into_owned()))
}

/// The compiler that the user named. Visual Studio's is on the PATH only in its own terminal.
pub fn chosen(command: &OsStr) -> Result<Invocation, Trouble> {
    let is_cl = ["cl", "cl.exe"].iter().any(|name| command.eq_ignore_ascii_case(name));
    is_cl.then(visual_studio).flatten().map_or_else(|| Ok(Invocation::new(&named(command)?)), Ok)
}

/// The first compiler that is found in the way of number `first_way` or a later one, with that number.
pub fn usual(
    toolchain: &'static Toolchain,
    first_way: usize,
    ask: Ask,
) -> Result<Option<(usize, Invocation)>, Trouble> {
    let commands = toolchain.tools.commands;
    for way in first_way..commands.len() + 2 {
        let found = match (commands.get(way), toolchain.tools.zig) {
            (Some(command), _) => by_command(command, toolchain, ask)?,
            (None, Some(_)) if way == commands.len() => visual_studio(),
            (None, Some(subcommand)) => {
                zig(ask)?.map(|zig| Invocation::new(&zig).with([subcommand]))
            }
            (None, None) => None,
        };
        if let Some(tool) = found {
            return Ok(Some((way, tool)));
        }
    }
    Ok(None)
}

fn by_command(
    command: &str,
    toolchain: &Toolchain,
    ask: Ask,
) -> Result<Option<Invocation>, Trouble> {
    let Some(path) = installed(command, toolchain) else { return Ok(None) };
    // MinGW finds its libraries from its own path, and cannot open them if that is not ASCII.
    if let Some(short) = toolchain.tools.zig.and_then(|_| process::ascii_alias(&path)) {
        return Ok(Some(Invocation::new(&short).with(["-no-canonical-prefixes"])));
    }
    let Some(arguments) = toolchain.tools.asks_path else {
        return Ok(Some(Invocation::new(&path)));
    };
    let answer = ask(&Invocation::new(&path).with(arguments))?;
    Ok(answer.map(|answer| Invocation::new(&find(answer).unwrap_or(path))))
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

/// Zig itself, or the package `ziglang`: beside this program, which is where the wheel's extra puts
/// it, or in any Python. On Windows an installer copies this program out of its environment.
fn zig(ask: Ask) -> Result<Option<PathBuf>, Trouble> {
    let within = |folder: &Path| {
        ["python3", "python", "../python", "bin/python", "Scripts/python"]
            .iter()
            .find_map(|it| find(folder.join(it)))
    };
    let own =
        env::current_exe().and_then(|path| if cfg!(unix) { path.canonicalize() } else { Ok(path) });
    let beside = own.ok().and_then(|own| within(own.parent()?));
    if let Some(zig) = find("zig") {
        return Ok(Some(zig));
    }
    let mut pythons = Vec::from_iter(beside);
    for (installer, arguments) in INSTALLERS {
        let question = find(installer).map(|it| Invocation::new(&it).with(arguments));
        let folder = question.map(|it| ask(&it)).transpose()?.flatten();
        pythons.extend(folder.and_then(|it| within(&Path::new(it.trim()).join("tiltile"))));
    }
    for python in
        pythons.into_iter().chain(["python3", "python", "py"].into_iter().filter_map(find))
    {
        if let Some(zig) = ask(&Invocation::new(&python).with(["-c", PRINT_ZIG]))?.and_then(find) {
            return Ok(Some(zig));
        }
    }
    Ok(None)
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
