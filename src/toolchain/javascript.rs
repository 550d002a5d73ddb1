//! JavaScript, under Node.js.

use super::{
    Adaptation, Allowance, Dialect, Host, Invocation, Layout, Recipe, Site, Switching, Toolchain,
    Tools, Tracer, heap_megabytes, sibling,
};
use crate::source::{Grammar, Lexeme, Streams, Syntax, Token};

const HOST_FILE: &str = "host.cjs";

pub const NODE: Toolchain = Toolchain {
    name: "JavaScript",
    id: "javascript",
    extensions: &["js", "cjs", "mjs"],
    runtimes: &["node", "nodejs"],
    allowance: Allowance { seconds: (3, 2), megabytes: (2, 0) },
    tools: Tools::new(
        &["node", "nodejs"],
        ["winget install OpenJS.NodeJS.LTS", "brew install node", "sudo apt install nodejs"],
    ),
    flags: "--stack-size=65536",
    syntax: Syntax { has_single_quoted_strings: true, ..Syntax::LIKE_C },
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
        replaces: [&["stdin =", "input ="], &[], &[]],
        uses_input: &["process . stdin", "readFileSync ( 0", "readSync ( 0"],
        asks_where: &["platform", "existsSync", "process . env"],
    },
    file_name: "main.cjs",
    adapt,
    restore_names: str::to_owned,
    build: Recipe::new(check_syntax),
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
        wrong_ends: &[["pop()", "shift()"]],
        grid_copy: Some("#.map((row) => [...row])"),
        rows: None,
        set: Some(["const seen = new Set();", "seen.has([#].join())", "seen.add([#].join());"]),
        unset_local: None,
        runtime: include_str!("probes/probe.cjs"),
        probe: "tiltile_probe(#);",
        fuel: 1 << 15..1 << 19,
        switching: Switching::Rewrite { start: "const tiltile_probe = tiltile_start(#);\n" },
        tracer: Some(Tracer {
            runtime: include_str!("probes/tracer.cjs"),
            call: ["tiltile_tracer.depth++;try{", "}finally{tiltile_tracer.depth--;}"],
            moment: "tiltile_tracer.moment(@,'#');",
            see: "tiltile_tracer.see('#',()=>#);",
            last: "tiltile_tracer.last(@,'#',#);",
        }),
    }),
};

fn adapt(adaptation: &mut Adaptation) {
    let is_module_syntax = |line: &[Token]| match line {
        [first, second, ..] => first.is_any(&["import", "export"]) && !second.is_any(&["(", ":"]),
        _ => false,
    };
    let mut lines = adaptation.scan.tokens.split(|token| token.lexeme == Lexeme::LineEnd);
    if adaptation.source.name.ends_with(".mjs") || lines.any(is_module_syntax) {
        adaptation.file_name = "main.mjs".into();
    }
}

fn check_syntax(site: &Site) -> Invocation {
    site.tool_with_flags().with(["--check", &site.file_name])
}

fn node(site: &Site, memory: u64) -> Invocation {
    site.tool_with_flags().with([format!("--max-old-space-size={}", heap_megabytes(memory))])
}

fn launch(site: &Site, memory: u64) -> Invocation {
    node(site, memory).with([&site.file_name])
}

fn launch_host(site: &Site, memory: u64) -> Invocation {
    let host = format!("{}/{HOST_FILE}", sibling(Host::FOLDER.as_ref()));
    node(site, memory).with([&host, &site.file_name])
}
