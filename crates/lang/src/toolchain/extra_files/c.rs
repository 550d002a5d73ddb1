//! The headers of a program in C or C++, and the sources behind them.

use super::{Import, Linking, Modules, Reference, folder_of};
use crate::source::Syntax;
use crate::toolchain::c::PRECOMPILED;
use crate::toolchain::checks::functions;

pub const MODULES: Modules = Modules {
    imports,
    linking: Some(Linking { defines, is_unique: |name| name == "main", to_ascii: None }),
};

fn imports(syntax: &Syntax, path: &str) -> Vec<Import> {
    let mut imports = Vec::new();
    for (header, _) in syntax.includes().filter(|(header, _)| header.is_literal()) {
        let is_inactive = !header.is_compiled;
        let paths = vec![format!("{}{}", folder_of(path), header.text), header.text.into()];
        let stem = paths[0].strip_suffix(".h").or(paths[0].strip_suffix(".hpp"));
        if let Some(stem) = stem.filter(|_| !PRECOMPILED.contains(&header.text)) {
            let twins = ["c", "cc", "cpp"].map(|extension| format!("{stem}.{extension}"));
            imports.push(Import { paths: twins.into(), by: Reference::Command, is_inactive });
        }
        imports.push(Import { paths, by: Reference::Literal(header.range()), is_inactive });
    }
    imports
}

fn defines<'a>(syntax: &Syntax<'a>) -> Vec<&'a str> {
    functions(syntax).iter().map(|function| function.name).collect()
}
