//! JavaScript, under Node.js.

use std::ffi::OsString;

use super::{
    Adaptation, Allowance, BuildContext, Dialect, Host, Invocation, Layout, Locator, Recipe,
    Switching, Toolchain, Tools, extra_files, heap_megabytes, sibling,
};
use crate::source::{Grammar, Streams, Token};

const HOST_FILE: &str = "host.cjs";
const DEEP_STACK_FILE: &str = "deep-stack.cjs";
const PRELUDE_FILE: &str = "prelude.cjs";
/// What the online judge's flag lets a script use. Node.js dies if the real stack is smaller.
pub const NODE_STACK_BYTES: u64 = 64 << 20;

pub const NODE: Toolchain = Toolchain {
    name: "JavaScript",
    id: "javascript",
    extensions: &["js", "cjs", "mjs"],
    runtimes: &["node", "nodejs"],
    allowance: Allowance { time_factor: 3, extra_seconds: 2, memory_factor: 2, extra_megabytes: 0 },
    tools: Tools {
        locator: Locator::new(&["-p", "process.execPath"]),
        ..Tools::new(
            &["node", "nodejs"],
            ["winget install OpenJS.NodeJS.LTS", "brew install node", "sudo apt install nodejs"],
        )
    },
    flags: "--stack-size=65536",
    grammar: Grammar::JavaScript,
    streams: Streams {
        opens: &["openSync"],
        reads: &["readFileSync", "readFile", "createReadStream"],
        writes: &[
            "writeFileSync",
            "writeFile",
            "appendFileSync",
            "appendFile",
            "createWriteStream",
        ],
        joins: &[],
        path_object: None,
        replaces: [&["stdin =", "input ="], &[], &[]],
        uses_input: &["process . stdin", "readFileSync ( 0", "readSync ( 0"],
        asks_where: &["platform", "existsSync", "process . env"],
    },
    modules: extra_files::others::JAVASCRIPT,
    empty_program: "",
    file_name: "main.cjs",
    adapt,
    restore_names: str::to_owned,
    build: Recipe {
        files: &[(DEEP_STACK_FILE, include_str!("hosts/deep-stack.cjs"))],
        prelude: Some(PRELUDE_FILE),
        ..Recipe::new(check_syntax)
    },
    launch,
    is_script: true,
    host: Some(Host {
        file: (HOST_FILE, include_str!("hosts/host.cjs")),
        compile: None,
        launch: launch_host,
    }),
    checks: None,
    dialect: Some(Dialect {
        grammar: Grammar::JavaScript,
        layout: Layout::BRACES,
        prints: &["log", "table", "write"],
        exit: "process.exit(0)",
        math: "Math.",
        infinities: ["Infinity"; 2],
        grid_copy: Some("#.map((row) => [...row])"),
        set: Some(["const seen = new Set();", "seen.has([#].join())", "seen.add([#].join());"]),
        unset_local: None,
        runtime: include_str!("probes/probe.cjs"),
        probe: "tiltile_probe(#);",
        probe_if_false: "||tiltile_probe(#)",
        fuel: 1 << 15..1 << 19,
        switching: Switching::Rewrite { start: "const tiltile_probe = tiltile_start(#);\n" },
    }),
};

fn adapt(adaptation: &mut Adaptation) {
    let module_syntax = adaptation.syntax.outermost(&["import_statement", "export_statement"]);
    if adaptation.source.name.ends_with(".mjs") || !module_syntax.is_empty() {
        adaptation.file_name = "main.mjs".into();
    }
    adaptation.takes_any_space = true;
    let is_about_system =
        |it: &Token| it.is_any(&["platform", "EOL"]) || ["os", "node:os"].contains(&it.text);
    if adaptation.syntax.tokens.iter().any(is_about_system) {
        adaptation.prelude.push(include_str!("preludes/on-linux.cjs"));
    }
}

fn check_syntax(context: &BuildContext) -> Invocation {
    with_flags(context).with(["--check", &context.file_name])
}

fn with_flags(context: &BuildContext) -> Invocation {
    let is_safe = |flag: &&OsString| {
        context.has_deep_stack || !flag.as_encoded_bytes().starts_with(b"--stack-size")
    };
    // To resolve links it looks at every folder above a script, which an AppContainer forbids.
    let keep_links = ["--preserve-symlinks", "--preserve-symlinks-main"];
    (context.tool.clone().with(context.flags.iter().filter(is_safe)))
        .with(keep_links.into_iter().filter(|_| cfg!(windows)))
}

fn node(context: &BuildContext, memory: u64) -> Invocation {
    let prelude = ["--require".into(), format!("{}/{PRELUDE_FILE}", sibling(&context.folder))];
    with_flags(context)
        .with([format!("--max-old-space-size={}", heap_megabytes(memory))])
        .with(prelude.into_iter().filter(|_| context.has_prelude))
}

fn launch(context: &BuildContext, memory: u64) -> Invocation {
    let thread = format!("{}/{DEEP_STACK_FILE}", sibling(&context.folder));
    node(context, memory)
        .with((!context.has_deep_stack).then_some(thread))
        .with([&context.file_name])
}

fn launch_host(context: &BuildContext, memory: u64) -> Invocation {
    let host = format!("{}/{HOST_FILE}", sibling(Host::FOLDER.as_ref()));
    node(context, memory).with([&host, &context.file_name])
}
