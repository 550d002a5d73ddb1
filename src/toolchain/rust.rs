//! Rust.

use super::{
    Allowance, EXECUTABLE, Invocation, Locator, Recipe, Site, Toolchain, Tools, companions,
    stack_flag,
};
use crate::source::{Streams, Syntax};

pub const RUST: Toolchain = Toolchain {
    name: "Rust",
    id: "rust",
    extensions: &["rs"],
    runtimes: &[],
    allowance: Allowance { seconds: (1, 0), megabytes: (1, 16) },
    tools: Tools {
        locator: Locator::new(&["--print", "sysroot"]),
        ..Tools::new(&["rustc"], ["https://rustup.rs"; 3])
    },
    flags: "--edition 2021 -O -A warnings",
    syntax: Syntax::LIKE_C,
    streams: Streams {
        opens: &["open"],
        reads: &["read_to_string"],
        writes: &["create", "fs : : write", "append ( true", "write ( true"],
        joins: &[],
        path_object: None,
        replaces: [&[], &[], &[]],
        uses_input: &["stdin"],
        asks_where: &["cfg", "exists"],
    },
    modules: companions::others::RUST,
    empty_program: "fn main() {}\n",
    file_name: "main.rs",
    adapt: |_| {},
    restore_names: str::to_owned,
    build: Recipe { needs_deep_stack: true, ..Recipe::new(compile) },
    launch: Site::executable,
    is_script: false,
    host: None,
    checks: None,
    dialect: None,
};

fn compile(site: &Site) -> Invocation {
    site.tool_with_flags().with([&site.file_name, "-o", EXECUTABLE]).with(stack_flag("-Clink-arg="))
}
