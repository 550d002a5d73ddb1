//! The environment variables of compilers and judged programs.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use super::Installation;

type Variables = Vec<(OsString, OsString)>;

/// Every process gets these, so that the user's own settings cannot change a verdict.
const SETTINGS: [(&str, &str); 5] = [
    ("NO_COLOR", "1"),
    ("PYTHON_COLORS", "0"),
    ("PYTHONUTF8", "1"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("PYTHONUNBUFFERED", ""),
];
/// No process inherits these. Python colours its tracebacks for any value, even 0.
const COLOUR_OPTIONS: &str = "FORCE_COLOR CLICOLOR_FORCE";
/// Only a command inherits these, since it may rely on them.
const PERSONAL_OPTIONS: &str = "JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS JDK_JAVAC_OPTIONS \
    JAVA_OPTS NODE_OPTIONS PYTHONINSPECT PYTHONIOENCODING PYTHONOPTIMIZE PYTHONSAFEPATH GOOS GOARCH \
    GOFLAGS CL _CL_";
/// Where the system is installed. Programs for Windows fail without them, and an AppContainer
/// cannot be entered without the last.
const WINDOWS_VARIABLES: &str = "SystemRoot SystemDrive windir ComSpec PATHEXT ProgramFiles \
    ProgramFiles(x86) ProgramData PROCESSOR_ARCHITECTURE LOCALAPPDATA";

/// Returns the user's environment, for a tool that does not work without it, or for a command.
pub fn inherited(is_command: bool) -> Variables {
    let personal = PERSONAL_OPTIONS.split(' ').filter(|_| !is_command);
    let left_out = Vec::from_iter(COLOUR_OPTIONS.split(' ').chain(personal));
    env::vars_os()
        .filter(|(name, _)| !left_out.iter().any(|it| name.eq_ignore_ascii_case(it)))
        .collect()
}

/// Returns an environment that says where the toolchain is, and nothing else of the user's.
pub fn fixed(installation: &Installation, home: &Path) -> Variables {
    let mut variables = installation.variables.clone();
    variables.push((if cfg!(windows) { "USERPROFILE" } else { "HOME" }.into(), home.into()));
    let system = WINDOWS_VARIABLES.split(' ').filter(|_| cfg!(windows));
    variables.extend(system.filter_map(|name| Some((name.into(), env::var_os(name)?))));
    variables
}

/// Returns what is set on top of either.
pub fn common(folder: &Path, is_command: bool) -> Variables {
    let mut variables = Vec::from_iter(SETTINGS.map(|(name, value)| (name.into(), value.into())));
    // Whatever a killed compiler or runtime leaves behind goes away with our folder.
    variables.extend(["TMPDIR", "TMP", "TEMP"].map(|name| (name.into(), folder.into())));
    if cfg!(target_os = "linux") && !is_command {
        // Without it a JVM cannot work in a folder whose path is not ASCII.
        variables.push(("LC_ALL".into(), "C.UTF-8".into()));
    }
    variables
}
