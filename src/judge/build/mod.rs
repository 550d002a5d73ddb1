//! Builds a source in a folder of ours, with the online judge's flags.

mod program;
mod stack;
mod tools;

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

use super::process::{Ending, Limits};
use super::seat::{Invocation, Seat};
use super::source::{Source, decode, pattern};
use super::{Monitor, Stage, Toolchain, Trouble};
pub use program::Program;
use program::Runtime;

const BUILD_FOLDER: &str = "build";
const EXECUTABLE: &str = if cfg!(windows) { "main.exe" } else { "main" };
const MESSAGE_BYTES: u64 = 64 << 10;
/// What the stand-ins that macOS has for absent tools say.
const NOT_INSTALLED: [&str; 3] = ["xcode-select:", "xcrun: error", "locate a Java Runtime"];

#[derive(Default)]
pub struct Overrides {
    pub pypy: bool,
    /// The compiler or interpreter, and any arguments that go with it.
    pub compiler: Option<(OsString, Vec<OsString>)>,
    /// Replaces the usual flags.
    pub flags: Option<Vec<OsString>>,
}

pub enum Built {
    Program(Box<Program>),
    /// What the compiler said, which is nothing if it was stopped at a limit.
    Refused(String),
}

struct Builder<'a> {
    seat: Seat,
    limits: Limits,
    monitor: Monitor<'a>,
}

impl Builder<'_> {
    fn run(&mut self, invocation: &Invocation) -> Result<Ending, Trouble> {
        let tick = || {
            (self.monitor.show)(Stage::Building, 0.0);
            false
        };
        Ok(self.seat.run(invocation, b"", self.limits, self.monitor, &tick)?.ending)
    }
}

pub fn build(
    path: &Path,
    source: Source,
    toolchain: Toolchain,
    overrides: &Overrides,
    root: &Path,
    monitor: Monitor,
) -> Result<Built, Trouble> {
    // The other compilers can be honestly slow: Go's first build is of its whole library.
    let seconds = if matches!(toolchain, Toolchain::C | Toolchain::Cpp) { 25 } else { 55 };
    let limits = Limits { time: Duration::from_secs(seconds), memory: 3 << 30 };
    let mut builder = Builder { seat: Seat::new(root.join(BUILD_FOLDER))?, limits, monitor };
    let folder = builder.seat.folder.clone();
    let tool = match &overrides.compiler {
        Some((program, arguments)) => Invocation::new(&tools::named(program)?).with(arguments),
        None => Invocation::new(&tools::usual(toolchain, &mut builder)?),
    };
    let usual_flags = || usual_flags(toolchain).split_whitespace().map(OsString::from).collect();
    let tool = tool.with(overrides.flags.clone().unwrap_or_else(usual_flags));

    let file = source.file_name.as_str();
    if let Err(error) = fs::write(folder.join(file), &source.text) {
        // A public class can have a name that no file can.
        let is_ours = error.kind() != std::io::ErrorKind::InvalidFilename;
        return if is_ours { Err(error.into()) } else { Ok(Built::Refused(error.to_string())) };
    }
    let executable = folder.join(EXECUTABLE);
    let native = Runtime::Native(Invocation::new(&executable));
    let (step, runtime) = match toolchain {
        Toolchain::C | Toolchain::Cpp => {
            // A compiler for Windows may choke on a Korean folder, so it is named only if needed.
            let beside = std::path::absolute(path)?.with_file_name("").into_os_string();
            let has_own_headers = pattern(r#"#\s*include\s*""#).is_match(&source.text);
            let own_headers = has_own_headers.then(|| ["-iquote".into(), beside]);
            let step = tool.with(own_headers.into_iter().flatten());
            let step = step.with(["-idirafter", write_headers(&folder)?]);
            // On Windows the first libstdc++ on the PATH is often another program's.
            let libraries = if cfg!(windows) { "-static" } else { "-lm" };
            (step.with([file, "-o", EXECUTABLE, libraries]).with(stack::flag("")), native)
        }
        Toolchain::Rust => {
            (tool.with([file, "-o", EXECUTABLE]).with(stack::flag("-Clink-arg=")), native)
        }
        Toolchain::Go => {
            let mut step = tool.with(["-o", EXECUTABLE, file]);
            let own_arguments =
                overrides.compiler.as_ref().map_or(0, |(_, arguments)| arguments.len());
            step.arguments.insert(own_arguments, "build".into());
            (step, native)
        }
        Toolchain::Java => {
            let java = tools::java(&tool.program, toolchain)?;
            let class = source.main_class.as_deref().unwrap_or("Main");
            let start = ["-cp".into(), format!("../{BUILD_FOLDER}"), class.into()];
            let quick = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"];
            let step = tool.with(quick).with(["-encoding", "UTF-8", "-cp", ".", "-d", ".", file]);
            (step, Runtime::Jvm(java, start.into()))
        }
        Toolchain::Kotlin => {
            let java = tools::java(&tool.program, toolchain)?;
            let start = ["-jar".into(), format!("../{BUILD_FOLDER}/main.jar")];
            // Its launcher for Windows is a batch file, which splits arguments at `=`.
            let quick = ["-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"];
            let step = tool.with(quick.into_iter().filter(|_| cfg!(unix)));
            (
                step.with([file, "-include-runtime", "-d", "main.jar"]),
                Runtime::Jvm(java, start.into()),
            )
        }
        Toolchain::Python | Toolchain::PyPy => {
            (tool.clone().with(["-m", "py_compile", file]), Runtime::Python(tool))
        }
        Toolchain::Node => (tool.clone().with(["--check", file]), Runtime::Node(tool)),
    };

    let ending = builder.run(&step)?;
    let program = Program::new(runtime, path, source, root);
    match ending {
        Ending::Exited(0) => {
            stack::enlarge(&executable)?;
            Ok(Built::Program(program.into()))
        }
        Ending::OverTime | Ending::Stalled | Ending::OverMemory => {
            Ok(Built::Refused(String::new()))
        }
        _ => {
            let said = builder.seat.errors(MESSAGE_BYTES, false)?
                + &decode(&builder.seat.output(MESSAGE_BYTES)?);
            let first_line = said.lines().next().unwrap_or_default();
            if NOT_INSTALLED.iter().any(|phrase| first_line.contains(phrase)) {
                return Err(tools::missing(toolchain));
            }
            Ok(Built::Refused(program.in_users_terms(&said)))
        }
    }
}

fn usual_flags(toolchain: Toolchain) -> &'static str {
    match toolchain {
        Toolchain::C => "-O2 -std=gnu99 -w -DONLINE_JUDGE -DBOJ",
        Toolchain::Cpp => "-O2 -std=gnu++17 -w -DONLINE_JUDGE -DBOJ",
        Toolchain::Java | Toolchain::Kotlin => "-nowarn",
        Toolchain::Python | Toolchain::PyPy => "-W ignore",
        Toolchain::Node => "--stack-size=65536",
        Toolchain::Rust => "--edition 2021 -O -A warnings",
        Toolchain::Go => "",
    }
}

/// Supplies `bits/stdc++.h`, which only GCC's library has, and returns the folder to search last.
fn write_headers(folder: &Path) -> std::io::Result<&'static str> {
    const HEADERS: &str = "algorithm any array bitset cassert cctype cfloat chrono cinttypes climits \
        cmath complex cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque forward_list fstream \
        functional iomanip iostream iterator limits list map memory numeric optional queue random \
        regex set sstream stack stdexcept string string_view tuple type_traits unordered_map \
        unordered_set utility valarray variant vector";
    let includes: String =
        HEADERS.split(' ').flat_map(|name| ["#include <", name, ">\n"]).collect();
    fs::create_dir_all(folder.join("include/bits"))?;
    fs::write(folder.join("include/bits/stdc++.h"), includes)?;
    Ok("include")
}
