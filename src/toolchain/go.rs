//! Go.

use super::{
    Allowance, EXECUTABLE, Invocation, Locator, Recipe, Site, Toolchain, Tools, companions,
};
use crate::source::{Streams, Syntax};

pub const GO: Toolchain = Toolchain {
    name: "Go",
    id: "go",
    extensions: &["go"],
    runtimes: &[],
    allowance: Allowance { seconds: (1, 2), megabytes: (1, 512) },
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
    syntax: Syntax::LIKE_C,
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
    modules: companions::others::GO,
    empty_program: "package main\n\nfunc main() {}\n",
    file_name: "main.go",
    adapt: |_| {},
    restore_names: str::to_owned,
    // Its runtime grows its own stacks, and on Windows gives up if the first is large.
    build: Recipe::new(compile),
    launch: Site::executable,
    is_script: false,
    host: None,
    checks: None,
    dialect: None,
};

fn compile(site: &Site) -> Invocation {
    site.tool
        .clone()
        .with(["build"])
        .with(&site.flags)
        .with(["-o", EXECUTABLE, &site.file_name])
        .with(&site.units)
}
