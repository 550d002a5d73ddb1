//! Kotlin, where it differs from Java.
//!
//! Only its tokens are needed, and Java's grammar finds them. Kotlin's own grammars hang or abort on
//! some malformed sources, and misread some valid ones.

use super::java::{self, JAVA};
use super::{BuildContext, Invocation, Recipe, Toolchain, Tools, extra_files, sibling};
use crate::source::Streams;

const JAR: &str = "main.jar";

pub const KOTLIN: Toolchain = Toolchain {
    name: "Kotlin",
    id: "kotlin",
    extensions: &["kt"],
    runtimes: &["kotlin"],
    tools: Tools {
        commands: &["kotlinc"],
        locator: None,
        installation: [
            "https://kotlinlang.org/docs/command-line.html",
            "brew install kotlin",
            "sudo apt install kotlin",
        ],
        ..JAVA.tools
    },
    streams: Streams { uses_input: &["readln", "readLine"], ..JAVA.streams },
    modules: extra_files::jvm::KOTLIN,
    empty_program: "fun main() {}\n",
    file_name: "Main.kt",
    adapt: |adaptation| drop(java::adapt_names(adaptation)),
    build: Recipe::new(compile),
    launch,
    host: Some(java::host(launch_host)),
    dialect: None,
    ..JAVA
};

fn compile(context: &BuildContext) -> Invocation {
    // Its launcher for Windows is a batch file, which splits arguments at `=`.
    let quick = ["-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"];
    context
        .tool_with_flags()
        .with(quick.into_iter().filter(|_| cfg!(unix)))
        .with([&context.file_name, "-include-runtime", "-d", JAR])
        .with(&context.units)
}

fn jar(context: &BuildContext) -> String {
    format!("{}/{JAR}", sibling(&context.folder))
}

fn launch(context: &BuildContext, memory: u64) -> Invocation {
    java::jvm(context, memory).with(["-jar", &jar(context)])
}

fn launch_host(context: &BuildContext, memory: u64) -> Invocation {
    java::host_jvm(context, memory).with([&jar(context), "-"])
}
