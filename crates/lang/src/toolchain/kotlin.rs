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

fn compile(site: &BuildContext) -> Invocation {
    // Its launcher for Windows is a batch file, which splits arguments at `=`.
    let quick = ["-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"];
    site.tool_with_flags()
        .with(quick.into_iter().filter(|_| cfg!(unix)))
        .with([&site.file_name, "-include-runtime", "-d", JAR])
        .with(&site.units)
}

fn jar(site: &BuildContext) -> String {
    format!("{}/{JAR}", sibling(&site.folder))
}

fn launch(site: &BuildContext, memory: u64) -> Invocation {
    java::jvm(site, memory).with(["-jar", &jar(site)])
}

fn launch_host(site: &BuildContext, memory: u64) -> Invocation {
    java::host_jvm(site, memory).with([&jar(site), "-"])
}
