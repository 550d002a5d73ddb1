//! Go.

use super::{
    Allowance, BuildContext, EXECUTABLE, Invocation, Locator, Recipe, Toolchain, Tools, extra_files,
};
use crate::source::{Grammar, Streams};

pub const GO: Toolchain = Toolchain {
    name: "Go",
    id: "go",
    extensions: &["go"],
    runtimes: &[],
    allowance: Allowance {
        time_factor: 1,
        extra_seconds: 2,
        memory_factor: 1,
        extra_megabytes: 512,
    },
    tools: Tools {
        home: Some("GOROOT"),
        locator: Locator::new(&["env", "GOROOT"]),
        cache: Some("GOCACHE"),
        ..Tools::new(
            &["go"],
            ["winget install GoLang.Go", "brew install go", "sudo apt install golang-go"],
        )
    },
    flags: "",
    grammar: Grammar::Go,
    streams: Streams {
        opens: &["OpenFile"],
        reads: &["Open", "ReadFile"],
        writes: &["Create", "WriteFile", "O_WRONLY", "O_CREATE"],
        joins: &[],
        path_object: None,
        replaces: [
            &["Stdin =", "Stdin ,"],
            &["Stdout =", "Stdout , _"],
            &["Stderr =", "SetOutput"],
        ],
        uses_input: &["Stdin", "fmt . Scan", "fmt . Scanf", "fmt . Scanln"],
        asks_where: &["GOOS", "Getenv", "os . Stat"],
    },
    modules: extra_files::others::GO,
    empty_program: "package main\n\nfunc main() {}\n",
    file_name: "main.go",
    adapt: |_| {},
    restore_names: str::to_owned,
    // Its runtime grows its own stacks, and on Windows gives up if the first is large.
    build: Recipe::new(compile),
    launch: BuildContext::executable,
    is_script: false,
    host: None,
    checks: None,
    dialect: None,
};

fn compile(context: &BuildContext) -> Invocation {
    context
        .tool
        .clone()
        .with(["build"])
        .with(&context.flags)
        .with(["-o", EXECUTABLE, &context.file_name])
        .with(&context.units)
}
