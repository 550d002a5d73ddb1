//! Python, under CPython or PyPy.

use super::{
    Adaptation, Allowance, BuildContext, Dialect, Host, Invocation, Layout, Locator, Recipe,
    Switching, Toolchain, Tools, extra_files, sibling,
};
use crate::source::{Edit, Grammar, Streams};

const HOST_FILE: &str = "host.py";
pub const NOTEBOOK: &str = "ipynb";
/// In a virtual environment, the library lies under another prefix than the interpreter.
const PRINT_PATHS: &str = "import sys; print(sys.executable); print(sys.base_prefix)";
const ON_LINUX: [(&str, &str); 4] = [
    ("sys . platform", "'linux'"),
    ("platform . system ( )", "'Linux'"),
    ("os . name", "'posix'"),
    ("os . linesep", "'\\n'"),
];

pub const PYTHON: Toolchain = Toolchain {
    name: "Python",
    id: "python",
    extensions: &["py", NOTEBOOK],
    runtimes: &["python", "py"],
    allowance: Allowance {
        time_factor: 3,
        extra_seconds: 2,
        memory_factor: 2,
        extra_megabytes: 32,
    },
    tools: Tools {
        locator: Locator::new(&["-c", PRINT_PATHS]),
        // Windows has a `python.exe` that only advertises its store.
        may_be_placeholder: true,
        ..Tools::new(
            &["python3", "python", "py"],
            [
                "winget install Python.Python.3.13",
                "brew install python",
                "sudo apt install python3",
            ],
        )
    },
    flags: "-W ignore",
    grammar: Grammar::Python,
    streams: Streams {
        opens: &["Path"],
        reads: &["open", "read_text"],
        writes: &["write_text", "FileHandler", "basicConfig"],
        joins: &[],
        path_object: Some("__import__('pathlib').Path('#')"),
        replaces: [
            &["stdin =", "input ="],
            &["stdout =", "redirect_stdout", "print ="],
            &["stderr =", "redirect_stderr"],
        ],
        uses_input: &["input (", "stdin", "open ( 0", "read ( 0"],
        asks_where: &["exists", "isfile", "platform", "environ", "FileNotFoundError"],
    },
    modules: extra_files::others::PYTHON,
    empty_program: "",
    file_name: "main.py",
    adapt,
    restore_names: str::to_owned,
    build: Recipe::new(check_syntax),
    launch,
    is_script: true,
    host: Some(Host {
        file: (HOST_FILE, include_str!("hosts/host.py")),
        compile: None,
        launch: launch_host,
    }),
    checks: None,
    dialect: Some(Dialect {
        grammar: Grammar::Python,
        layout: Layout::INDENTED,
        prints: &["print", "pprint", "write"],
        exit: "exit()",
        math: "",
        infinities: ["float('inf')"; 2],
        grid_copy: Some("[row[:] for row in #]"),
        set: Some(["seen = set()", "str([#]) in seen", "seen.add(str([#]))"]),
        unset_local: None,
        runtime: include_str!("probes/probe.py"),
        probe: "tiltile_probe(#)",
        probe_if_false: " or tiltile_probe(#)",
        fuel: 1 << 15..1 << 19,
        switching: Switching::Rewrite { start: "tiltile_probe = tiltile_start(#)\n" },
    }),
};

pub const PYPY: Toolchain = Toolchain {
    name: "PyPy",
    id: "pypy",
    extensions: &[],
    runtimes: &["pypy"],
    allowance: Allowance {
        time_factor: 3,
        extra_seconds: 2,
        memory_factor: 2,
        extra_megabytes: 128,
    },
    tools: Tools {
        commands: &["pypy3", "pypy"],
        installation: [
            "https://pypy.org/download.html",
            "brew install pypy3",
            "sudo apt install pypy3",
        ],
        ..PYTHON.tools
    },
    ..PYTHON
};

/// Adapts a Python source. The copy is UTF-8, whatever the original declared.
fn adapt(adaptation: &mut Adaptation) {
    // A program that is told "Linux" and then uses one of these would fail on Windows.
    let unix_modules = ["resource", "signal", "fcntl", "termios"];
    if !adaptation.syntax.tokens.iter().any(|it| it.is_any(&unix_modules)) {
        adaptation.answer_as_linux(&ON_LINUX);
    }
    let source = adaptation.source;
    // Python obeys `coding: cp949` in a comment on the first two lines, but not `Coding: cp949`.
    for line in [1, 2].into_iter().filter(|&line| source.line(line).trim_start().starts_with('#')) {
        for (at, _) in source.line(line).match_indices("coding") {
            let start = source.line_start(line) + at;
            adaptation.edits.push(Edit::new(start..start + 1, "C"));
        }
    }
}

fn check_syntax(context: &BuildContext) -> Invocation {
    context.tool_with_flags().with(["-m", "py_compile", &context.file_name])
}

fn launch(context: &BuildContext, _memory: u64) -> Invocation {
    context.tool_with_flags().with([&context.file_name])
}

fn launch_host(context: &BuildContext, _memory: u64) -> Invocation {
    let host = format!("{}/{HOST_FILE}", sibling(Host::FOLDER.as_ref()));
    context.tool_with_flags().with([&host, &context.file_name])
}
