//! Java, and what Kotlin shares with it.

use std::collections::HashSet;
use std::env::consts::EXE_SUFFIX;

use super::{
    Adaptation, Allowance, BuildContext, Dialect, Host, Invocation, Layout, Locator, Recipe,
    Switching, Toolchain, Tools, extra_files, heap_megabytes, sibling,
};
use crate::source::{Edit, Grammar, PortabilityWarning, Streams, Syntax, Token, outermost_in};

const HOST_CLASS: &str = "TiltileHost";
const HOST_FILE: &str = "TiltileHost.java";
/// They shorten the start of a JVM that will not run for long.
const QUICK_JAVAC: [&str; 3] =
    ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"];
const DECLARES_CLASS: [&str; 5] = ["class", "interface", "enum", "record", "object"];
const CLASS_NODES: [&str; 4] =
    ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];

pub const JAVA: Toolchain = Toolchain {
    name: "Java",
    id: "java",
    extensions: &["java"],
    runtimes: &["java"],
    allowance: Allowance {
        time_factor: 2,
        extra_seconds: 1,
        memory_factor: 2,
        extra_megabytes: 16,
    },
    tools: Tools {
        home: Some("JAVA_HOME"),
        locator: Some(Locator {
            arguments: &["-J-XshowSettings:properties", "-J-version"],
            paths_in: |line| Vec::from_iter(line.strip_prefix("java.home = ").map(Into::into)),
        }),
        runtime: Some("java"),
        ..Tools::new(
            &["javac"],
            [
                "winget install EclipseAdoptium.Temurin.21.JDK",
                "brew install --cask temurin",
                "sudo apt install default-jdk",
            ],
        )
    },
    flags: "-nowarn",
    grammar: Grammar::Java,
    streams: Streams {
        opens: &["File"],
        reads: &["FileInputStream", "FileReader"],
        writes: &[
            "FileOutputStream",
            "FileWriter",
            "PrintWriter",
            "PrintStream",
            "FileHandler",
            "Files . write",
            "Files . writeString",
            "newBufferedWriter",
            "writeText",
            "appendText",
            "printWriter",
            "bufferedWriter",
        ],
        joins: &["File (", "Paths . get (", "Path . of ("],
        path_object: None,
        replaces: [&["setIn"], &["setOut"], &["setErr"]],
        uses_input: &["System . in", "FileDescriptor . in"],
        asks_where: &["exists", "getenv"],
    },
    modules: extra_files::jvm::JAVA,
    empty_program: "class Main { public static void main(String[] arguments) {} }\n",
    file_name: "Main.java",
    adapt,
    restore_names,
    build: Recipe { instrumented_flags: &["-Xmaxerrs", "5000", "-g:none"], ..Recipe::new(compile) },
    launch,
    is_script: false,
    host: Some(host(launch_host)),
    checks: None,
    dialect: Some(Dialect {
        grammar: Grammar::Java,
        layout: Layout::BRACES,
        prints: &["print", "println", "printf", "write"],
        exit: "System.exit(0)",
        math: "Math.",
        infinities: ["1000000001", "1000000000000000001L"],
        grid_copy: None,
        set: None,
        unset_local: None,
        runtime: include_str!("probes/TiltileProbe.java"),
        probe: "TiltileProbe.at(#);",
        probe_if_false: "||TiltileProbe.recordsCoverage&&TiltileProbe.at(#)",
        // Less fuel than C: the JVM only interprets methods as long as a schema's.
        fuel: 1 << 17..1 << 22,
        // A method holds 64 KiB of code.
        switching: Switching::File {
            switch: "TiltileProbe.SWITCHES[#]",
            is_runtime_last: true,
            max_bytes: 48_000,
            zero_of: Some(zero_of),
        },
    }),
};

fn adapt(adaptation: &mut Adaptation) {
    let (public_class, main) = find_main(adaptation.syntax);
    if main != ["Main"] {
        adaptation.portability_warnings.push(PortabilityWarning::ClassNotMain(main.join(".")));
    }
    let class = main.into_iter().map(ascii).collect::<Vec<_>>().join("$");
    adaptation.entry = Some(match adapt_names(adaptation) {
        Some(package) => format!("{}.{class}", ascii(&package)),
        None => class,
    });
    adaptation.file_name = format!("{}.java", ascii(public_class.unwrap_or("Main")));
}

/// Returns the public class, and the classes round the `main` to run, from the outermost.
fn find_main<'a>(syntax: &Syntax<'a>) -> (Option<&'a str>, Vec<&'a str>) {
    /// No real `main` lies deeper, and the bound keeps the search linear.
    const MAX_DEPTH: usize = 8;
    let members = [&CLASS_NODES[..], &["method_declaration"]].concat();
    let classes = syntax.outermost(&CLASS_NODES);
    let public_class = classes.iter().find_map(|&class| {
        let is_public = syntax.text_of(class.child(0)?).split_whitespace().any(|it| it == "public");
        syntax.field(class, "name").filter(|_| is_public)
    });
    let mut pending = Vec::from_iter(classes.into_iter().rev().map(|it| (it, Vec::new())));
    let mut mains = Vec::new();
    while let Some((node, mut path)) = pending.pop() {
        let name = syntax.field(node, "name").unwrap_or_default();
        if CLASS_NODES.contains(&node.kind()) && path.len() < MAX_DEPTH {
            path.push(name);
            let inside = outermost_in(node, &members).into_iter().rev();
            pending.extend(inside.map(|member| (member, path.clone())));
        } else if name == "main" && syntax.field(node, "type") == Some("void") {
            mains.push(path);
        }
    }
    let best = mains.into_iter().min_by_key(|it| (*it != ["Main"], Some(it[0]) != public_class));
    (public_class, best.unwrap_or(vec![public_class.unwrap_or("Main")]))
}

pub fn declared_class<'a>(code: &[Token<'a>]) -> Option<&'a str> {
    let [keyword, name, ..] = code else { return None };
    (keyword.is_any(&DECLARES_CLASS) && name.is_word()).then_some(name.text)
}

/// Classes and packages become file names, which a JVM can spell only in the system's code page.
/// So they are spelled in ASCII. Returns the package.
pub fn adapt_names(adaptation: &mut Adaptation) -> Option<String> {
    let code = &adaptation.syntax.tokens;
    let mut statements = adaptation.syntax.lines().flat_map(|line| line.split(|it| it.is(";")));
    let package = statements.find_map(|it| it.first()?.is("package").then(|| &it[1..]));
    let classes = (0..code.len()).filter_map(|at| declared_class(&code[at..]));
    let parts = package.unwrap_or_default().iter().map(|part| part.text);
    let names: HashSet<_> = classes.chain(parts).filter(|name| !name.is_ascii()).collect();
    let uses = code.iter().filter(|token| token.is_word() && names.contains(token.text));
    adaptation.edits.extend(uses.map(|word| Edit::new(word.range(), ascii(word.text))));

    let package: String = package?.iter().map(|part| part.text).collect();
    adaptation.portability_warnings.push(PortabilityWarning::Package(package.clone()));
    Some(package)
}

/// Escapes each character of a name that is not ASCII. `restore_names` undoes it.
pub fn ascii(name: &str) -> String {
    let escape = |character: char| match character.is_ascii() {
        true => character.to_string(),
        false => format!("_u{:06x}", u32::from(character)),
    };
    name.chars().map(escape).collect()
}

fn restore_names(message: &str) -> String {
    let mut pieces = message.split("_u");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let code = piece.get(..6).and_then(|digits| u32::from_str_radix(digits, 16).ok());
        text += &match code.and_then(char::from_u32) {
            Some(character) => format!("{character}{}", &piece[6..]),
            None => format!("_u{piece}"),
        };
    }
    text
}

fn zero_of(kind: &str) -> &'static str {
    match kind {
        "boolean" => "false",
        "byte" | "short" | "char" | "int" | "long" | "float" | "double" => "0",
        _ => "null",
    }
}

fn compile(context: &BuildContext) -> Invocation {
    let here = ["-encoding", "UTF-8", "-cp", ".", "-d", ".", &context.file_name];
    // Otherwise every `+` of strings is linked at run time, which costs more than a warm case.
    context
        .tool_with_flags()
        .with(QUICK_JAVAC)
        .with(["-J-Duser.language=en", "-XDstringConcat=inline"])
        .with(here)
        .with(&context.units)
}

pub fn jvm(context: &BuildContext, memory: u64) -> Invocation {
    let megabytes = heap_megabytes(memory);
    Invocation::new(&context.runtime)
        .with([format!("-Xms{}m", megabytes.min(64)), format!("-Xmx{megabytes}m")])
        .with(["-Xss512m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8"])
        .with(["-DONLINE_JUDGE=1", "-DBOJ=1"])
}

fn launch(context: &BuildContext, memory: u64) -> Invocation {
    jvm(context, memory).with(["-cp", &sibling(&context.folder)]).with(&context.entry)
}

pub const fn host(launch: fn(&BuildContext, u64) -> Invocation) -> Host {
    let file = (HOST_FILE, include_str!("hosts/TiltileHost.java"));
    Host { file, compile: Some(compile_host), launch }
}

fn compile_host(context: &BuildContext) -> Invocation {
    let javac = Invocation::new(&context.runtime.with_file_name(format!("javac{EXE_SUFFIX}")));
    javac.with(QUICK_JAVAC).with(["-cp", ".", "-d", ".", HOST_FILE])
}

/// Returns the host's JVM. It wants a folder and its main class next, or a jar and `-`.
pub fn host_jvm(context: &BuildContext, memory: u64) -> Invocation {
    // Each case's classes are new, so the slower of the two compilers would never pay.
    let folder = sibling(Host::FOLDER.as_ref());
    jvm(context, memory).with(["-XX:TieredStopAtLevel=1", "-cp", &folder, HOST_CLASS])
}

fn launch_host(context: &BuildContext, memory: u64) -> Invocation {
    host_jvm(context, memory).with([sibling(&context.folder)]).with(&context.entry)
}
