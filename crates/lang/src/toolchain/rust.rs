//! Rust.

use super::{
    Allowance, BuildContext, EXECUTABLE, Invocation, Locator, Recipe, Toolchain, Tools,
    extra_files, stack_flag,
};
use crate::source::{Grammar, Streams};

pub const RUST: Toolchain = Toolchain {
    name: "Rust",
    id: "rust",
    extensions: &["rs"],
    runtimes: &[],
    allowance: Allowance {
        time_factor: 1,
        extra_seconds: 0,
        memory_factor: 1,
        extra_megabytes: 16,
    },
    tools: Tools {
        locator: Locator::new(&["--print", "sysroot"]),
        ..Tools::new(&["rustc"], ["https://rustup.rs"; 3])
    },
    flags: "--edition 2021 -O -A warnings",
    grammar: Grammar::Rust,
    streams: Streams {
        opens: &["open"],
        reads: &["read_to_string"],
        writes: &["create", "fs :: write", "append ( true", "write ( true"],
        joins: &[],
        path_object: None,
        replaces: [&[], &[], &[]],
        uses_input: &["stdin"],
        asks_where: &["cfg", "exists"],
    },
    modules: extra_files::others::RUST,
    empty_program: "fn main() {}\n",
    file_name: "main.rs",
    adapt: |_| {},
    restore_names: str::to_owned,
    build: Recipe { needs_deep_stack: true, ..Recipe::new(compile) },
    launch: BuildContext::executable,
    is_script: false,
    host: None,
    checks: None,
    dialect: None,
};

fn compile(context: &BuildContext) -> Invocation {
    context
        .tool_with_flags()
        .with([&context.file_name, "-o", EXECUTABLE])
        .with(stack_flag("-Clink-arg="))
}
