//! The modules of a program in Python, JavaScript, Rust or Go.

use super::{Import, Linking, Modules, Reference, folder_of, top_level};
use crate::source::{Lexeme, Scan, Token, begins_with};

pub const PYTHON: Modules = Modules { imports: python_imports, linking: None };
pub const JAVASCRIPT: Modules = Modules { imports: javascript_imports, linking: None };
pub const RUST: Modules = Modules { imports: rust_imports, linking: None };
pub const GO: Modules = Modules {
    imports: |_, _| Vec::new(),
    linking: Some(Linking { uses: go_uses, defines: go_defines, is_unique: |name| name == "main" }),
};

/// An exercise named `queue.py` must not hide the library's module, since it would not on the online
/// judge.
const PYTHON_LIBRARY: &str = "__future__ abc array ast bisect builtins calendar cmath code collections \
    contextlib copy dataclasses datetime decimal enum fileinput fractions functools gc graphlib heapq \
    io itertools json keyword logging math numbers operator os pathlib pickle platform pprint queue \
    random re select signal statistics string struct sys textwrap threading time timeit token \
    traceback turtle types typing unittest warnings";

fn python_imports(scan: &Scan, path: &str) -> Vec<Import> {
    let mut modules = Vec::new();
    for line in scan.tokens.split(|it| it.lexeme == Lexeme::LineEnd || it.is_any(&[";", ":"])) {
        let Some(at) = line.iter().position(|token| token.is("import")) else { continue };
        let from =
            if line[0].is("from") { module_path(&line[1..at], path) + "/" } else { String::new() };
        let names = line[at + 1..].split(|it| it.is_any(&[",", "(", ")"]));
        modules.extend(names.map(|name| format!("{from}{}", module_path(name, path))));
    }
    let is_own =
        |module: &&String| PYTHON_LIBRARY.split(' ').all(|it| module.split('/').next() != Some(it));
    // Every package on the way is imported too, and the last name may be only a function.
    let levels = modules.iter().filter(is_own).flat_map(|module| {
        module.match_indices('/').map(|(at, _)| &module[..at]).chain([module.as_str()])
    });
    let import = |module: &str| Import {
        paths: vec![format!("{module}/__init__.py"), format!("{module}.py")],
        by: Reference::Name,
    };
    levels.filter(|module| !module.is_empty() && !module.starts_with('/')).map(import).collect()
}

/// `a.b as c` gives `a/b`. A dot before it stands for the folder of the file at `path`.
fn module_path(name: &[Token], path: &str) -> String {
    let words = name.iter().take_while(|it| !it.is("as")).filter(|it| it.is_word());
    let folder = if begins_with(name, ".") { folder_of(path) } else { "" };
    let module = format!("{folder}{}", Vec::from_iter(words.map(|it| it.text)).join("/"));
    module.trim_end_matches('/').to_owned()
}

fn javascript_imports(scan: &Scan, path: &str) -> Vec<Import> {
    let import = |[call, before, name]: &[Token; 3]| {
        let is_imported = before.is_any(&["from", "import"])
            || before.is("(") && call.is_any(&["require", "import"]);
        let is_own = name.lexeme == Lexeme::Literal
            && name.text.starts_with('.')
            && !name.text.ends_with(".json");
        let paths =
            ["", ".js", "/index.js"].map(|end| format!("{}{}{end}", folder_of(path), name.text));
        (is_imported && is_own)
            .then(|| Import { paths: paths.into(), by: Reference::Literal(name.range()) })
    };
    scan.code().array_windows().filter_map(import).collect()
}

fn rust_imports(scan: &Scan, path: &str) -> Vec<Import> {
    let import = |[keyword, name, end]: &[Token; 3]| {
        let paths = [".rs", "/mod.rs"].map(|end| format!("{}{}{end}", folder_of(path), name.text));
        (keyword.is("mod") && end.is(";"))
            .then(|| Import { paths: paths.into(), by: Reference::Name })
    };
    scan.code().array_windows().filter_map(import).collect()
}

/// The functions and types that it names and does not declare in some way.
fn go_uses<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    let is_set = |name: &str| {
        let declares = |[before, it, after]: &[Token; 3]| {
            it.is(name) && (before.is_any(&["var", "type"]) || after.is(":"))
        };
        ["min", "max"].contains(&name) || code.array_windows().any(declares)
    };
    let is_used = |[before, name, after]: &&[Token; 3]| {
        name.is_word() && !before.is_any(&[".", ")"]) && after.is_any(&["(", "{"])
    };
    let mut names =
        Vec::from_iter(code.array_windows().filter(is_used).map(|[_, name, _]| name.text));
    names.sort_unstable();
    names.dedup();
    names.retain(|name| !is_set(name));
    names
}

fn go_defines<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    let name = |rest: &[Token<'a>]| {
        rest.get(1).filter(|it| rest[0].is_any(&["func", "type"]) && it.is_word()).map(|it| it.text)
    };
    top_level(code).filter_map(name).collect()
}
