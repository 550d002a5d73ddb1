//! The modules of a program in Python, JavaScript, Rust or Go.

use super::{Import, Linking, Modules, Reference, folder_of};
use crate::source::{Syntax, Token};

pub const PYTHON: Modules = Modules { imports: python_imports, linking: None };
pub const JAVASCRIPT: Modules = Modules { imports: javascript_imports, linking: None };
pub const RUST: Modules = Modules { imports: rust_imports, linking: None };
pub const GO: Modules = Modules {
    imports: |_, _| Vec::new(),
    linking: Some(Linking {
        defines: go_defines,
        is_unique: |name| name == "main",
        to_ascii: None,
    }),
};

/// An exercise named `queue.py` must not hide the library's module, since it would not on the online
/// judge.
const PYTHON_LIBRARY: &str = "__future__ abc array ast bisect builtins calendar cmath code collections \
    contextlib copy dataclasses datetime decimal enum fileinput fractions functools gc graphlib heapq \
    io itertools json keyword logging math numbers operator os pathlib pickle platform pprint queue \
    random re select signal statistics string struct sys textwrap threading time timeit token \
    traceback turtle types typing unittest warnings";

fn python_imports(syntax: &Syntax, path: &str) -> Vec<Import> {
    // A dot before a name stands for the folder of the file at `path`.
    let modules = Vec::from_iter(syntax.python_imports().into_iter().map(|name| {
        let folder = if name.starts_with('.') { folder_of(path) } else { "" };
        format!("{folder}{}", name.trim_matches(['.', '*']).replace('.', "/"))
    }));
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

fn javascript_imports(syntax: &Syntax, path: &str) -> Vec<Import> {
    let is_own =
        |it: &Token| it.is_literal() && it.text.starts_with('.') && !it.text.ends_with(".json");
    let import = |name: Token| {
        let paths =
            ["", ".js", "/index.js"].map(|end| format!("{}{}{end}", folder_of(path), name.text));
        Import::new(paths, Reference::Literal(name.range()))
    };
    syntax.javascript_imports().filter(is_own).map(import).collect()
}

fn rust_imports(syntax: &Syntax, path: &str) -> Vec<Import> {
    let import = |item| {
        let name = syntax.field(item, "name").filter(|_| syntax.field(item, "body").is_none())?;
        let paths = [".rs", "/mod.rs"].map(|end| format!("{}{name}{end}", folder_of(path)));
        Some(Import::new(paths, Reference::Name))
    };
    syntax.outermost(&["mod_item"]).into_iter().filter_map(import).collect()
}

fn go_defines<'a>(syntax: &Syntax<'a>) -> Vec<&'a str> {
    // A method's `block` has no name, and keeps its locals out.
    let kinds =
        ["function_declaration", "type_spec", "type_alias", "var_spec", "const_spec", "block"];
    syntax.outermost(&kinds).into_iter().filter_map(|it| syntax.field(it, "name")).collect()
}
