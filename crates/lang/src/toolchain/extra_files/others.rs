//! The modules of a program in Python, JavaScript, Rust or Go.

use super::{Import, Linking, Modules, Reference, folder_of};
use crate::source::{Lexeme, Scan, Token, begins_with, top_level};

pub const PYTHON: Modules = Modules { imports: python_imports, linking: None };
pub const JAVASCRIPT: Modules = Modules { imports: javascript_imports, linking: None };
pub const RUST: Modules = Modules { imports: rust_imports, linking: None };
pub const GO: Modules = Modules {
    imports: |_, _| Vec::new(),
    linking: Some(Linking { defines: go_defines, is_unique: |name| name == "main", respell: None }),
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
    let import = |module: &str| {
        Import::new(vec![format!("{module}/__init__.py"), format!("{module}.py")], Reference::Name)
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
        (is_imported && is_own).then(|| Import::new(paths, Reference::Literal(name.range())))
    };
    scan.code().array_windows().filter_map(import).collect()
}

fn rust_imports(scan: &Scan, path: &str) -> Vec<Import> {
    let import = |[keyword, name, end]: &[Token; 3]| {
        let paths = [".rs", "/mod.rs"].map(|end| format!("{}{}{end}", folder_of(path), name.text));
        (keyword.is("mod") && name.is_word() && end.is(";"))
            .then(|| Import::new(paths, Reference::Name))
    };
    scan.code().array_windows().filter_map(import).collect()
}

fn go_defines<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    let name = |rest: &[Token<'a>]| {
        rest.get(1)
            .filter(|it| rest[0].is_any(&["func", "type", "var", "const"]) && it.is_word())
            .map(|it| it.text)
    };
    top_level(code).filter_map(name).collect()
}
