//! The headers of a program in C or C++, and the sources behind them.

use super::{Import, Linking, Modules, Reference, folder_of};
use crate::source::{Lexeme, Preprocessor, Scan, Token, begins_with};
use crate::toolchain::c::PRECOMPILED;
use crate::toolchain::checks::functions;

pub const MODULES: Modules = Modules {
    imports,
    linking: Some(Linking { defines, is_unique: |name| name == "main", respell: None }),
};

fn imports(scan: &Scan, path: &str) -> Vec<Import> {
    let (mut preprocessor, mut imports) = (Preprocessor::new(), Vec::new());
    for line in scan.tokens.split(|token| token.lexeme == Lexeme::LineEnd) {
        preprocessor.read(line);
        let is_quoted =
            |it: &&Token| it.lexeme == Lexeme::Literal && begins_with(line, "# include");
        let Some(header) = line.get(2).filter(is_quoted) else { continue };
        let is_aside = !preprocessor.is_surely_compiled();
        let paths = vec![format!("{}{}", folder_of(path), header.text), header.text.into()];
        let stem = paths[0].strip_suffix(".h").or(paths[0].strip_suffix(".hpp"));
        if let Some(stem) = stem.filter(|_| !PRECOMPILED.contains(&header.text)) {
            let twins = ["c", "cc", "cpp"].map(|extension| format!("{stem}.{extension}"));
            imports.push(Import { paths: twins.into(), by: Reference::Command, is_aside });
        }
        imports.push(Import { paths, by: Reference::Literal(header.range()), is_aside });
    }
    imports
}

fn defines<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    functions(code).iter().map(|function| function.name.text).collect()
}
