//! C, and what C++ shares with it.

mod compiler;
mod library;
mod studio;

use std::time::Duration;

pub use compiler::Compiler;
pub use studio::PRECOMPILED;

use super::checks::Checks;
use super::{
    Allowance, BuildContext, Dialect, Layout, Recipe, Switching, Toolchain, Tools, extra_files,
};
use crate::source::{Grammar, Streams};

pub const C: Toolchain = Toolchain {
    name: "C",
    id: "c",
    extensions: &["c"],
    runtimes: &[],
    allowance: Allowance::NONE,
    tools: Tools {
        zig: Some("cc"),
        locator: Some(compiler::LOCATOR),
        ..Tools::new(&["gcc", "clang", "cc"], INSTALLATION)
    },
    flags: "-O2 -std=gnu99 -w -DONLINE_JUDGE -DBOJ",
    grammar: Grammar::C,
    streams: Streams {
        opens: &["open"],
        reads: &["fopen", "freopen", "fopen_s", "freopen_s", "ifstream"],
        writes: &["ofstream", "ios :: out", "ios :: app", "O_WRONLY"],
        joins: &[],
        path_object: None,
        replaces: [
            &[", stdin )", "stdin =", "ifstream cin", "cin . rdbuf", "#define cin"],
            &[", stdout )", "stdout =", "ofstream cout", "cout . rdbuf", "#define cout"],
            &[", stderr )", "stderr =", "cerr . rdbuf", "clog . rdbuf"],
        ],
        uses_input: &["scanf", "scanf_s", "cin >>", "getline ( cin", "getchar", "gets", "stdin"],
        asks_where: &["getenv", "access ("],
    },
    modules: extra_files::c::MODULES,
    empty_program: "#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }\n",
    file_name: "main.c",
    adapt: studio::adapt,
    restore_names: library::restore_names,
    build: Recipe {
        time_limit: Duration::from_secs(25),
        // Loading shared libraries is half of a small case.
        quick_start: if cfg!(target_os = "linux") { &["-static"] } else { &[] },
        instrumented_flags: &["-O0"],
        prelude: Some(compiler::PRELUDE),
        needs_deep_stack: true,
        ..Recipe::new(compiler::compile)
    },
    launch: BuildContext::executable,
    is_script: false,
    host: None,
    checks: Some(Checks {
        zero: "={0}",
        return_zero: "return 0;",
        extra_flags: "",
        watches_returns: false,
    }),
    dialect: Some(DIALECT),
};

pub const DIALECT: Dialect = Dialect {
    grammar: Grammar::C,
    layout: Layout::BRACES,
    prints: &["printf", "printf_s", "puts", "putchar", "cout", "system"],
    exit: "exit(0)",
    math: "",
    infinities: ["1000000001", "1000000000000000001LL"],
    grid_copy: None,
    set: None,
    unset_local: Some(" = {0}"),
    runtime: include_str!("../probes/probe.h"),
    probe: "tiltile_probe(#);",
    probe_if_false: "||(tiltile_records_coverage&&(tiltile_probe(#),0))",
    fuel: 1 << 18..1 << 26,
    switching: Switching::File {
        switch: "TILTILE_SWITCH(#)",
        is_runtime_last: false,
        max_bytes: 150_000,
        zero_of: None,
    },
};

const INSTALLATION: [&str; 3] = [
    "winget install BrechtSanders.WinLibs.POSIX.UCRT",
    "xcode-select --install",
    "sudo apt install g++",
];
