//! The headers of a program in C or C++, and the sources that define what it only declares.

use super::{Import, Linking, Modules, Reference, folder_of, top_level};
use crate::source::{Lexeme, Scan, Token};
use crate::toolchain::c::PRECOMPILED;
use crate::toolchain::checks::functions;

pub const MODULES: Modules =
    Modules { imports, linking: Some(Linking { uses, defines, is_unique: |name| name == "main" }) };

fn imports(scan: &Scan, path: &str) -> Vec<Import> {
    let is_quoted = |pair: &&[Token]| pair[0].is("include") && pair[1].lexeme == Lexeme::Literal;
    let mut imports = Vec::new();
    for header in scan.tokens.windows(2).filter(is_quoted).map(|pair| pair[1]) {
        let paths = vec![format!("{}{}", folder_of(path), header.text), header.text.into()];
        let stem = paths[0].strip_suffix(".h").or(paths[0].strip_suffix(".hpp"));
        if let Some(stem) = stem.filter(|_| !PRECOMPILED.contains(&header.text)) {
            let twins = ["c", "cc", "cpp"].map(|extension| format!("{stem}.{extension}"));
            imports.push(Import { paths: twins.into(), by: Reference::Command });
        }
        imports.push(Import { paths, by: Reference::Literal(header.range()) });
    }
    imports
}

/// The functions with a prototype.
fn uses<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    const LONGEST: usize = 64;
    let prototype = |rest: &[Token<'a>]| {
        let [kind, name, bracket, rest @ ..] = rest else { return None };
        let is_head = (kind.is_word() || kind.is_any(&["*", "&", ">"])) && bracket.is("(");
        let end = rest.iter().take(if is_head { LONGEST } else { 0 }).position(|it| it.is(")"))?;
        rest.get(end + 1)?.is(";").then_some(name.text)
    };
    top_level(code).filter_map(prototype).collect()
}

fn defines<'a>(code: &[Token<'a>]) -> Vec<&'a str> {
    functions(code).iter().map(|function| function.name.text).collect()
}
