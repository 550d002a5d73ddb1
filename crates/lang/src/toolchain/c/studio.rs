//! Lets a program that was written in Visual Studio build anywhere, and wait for no key.
//!
//! Names get their meaning from a prelude and not from edits, so that the search for a fix, which
//! copies pieces of the source about, needs to know nothing of them.

use std::collections::HashSet;

use crate::source::{Edit, PortabilityWarning, Syntax, Token, begins_with, has_any};
use crate::toolchain::Adaptation;
use crate::toolchain::checks::functions;

/// The folder of stand-ins for the headers of Windows, which Visual Studio itself does not need.
pub const ELSEWHERE: &str = "elsewhere";
pub const PRECOMPILED: [&str; 2] = ["stdafx.h", "pch.h"];
const SYSTEM_HEADERS: [(&str, &str); 6] = [
    ("windows.h", include_str!("../preludes/windows.h")),
    ("conio.h", ""),
    ("tchar.h", "#define _tmain main\ntypedef char _TCHAR, TCHAR;\n"),
    ("sdkddkver.h", ""),
    ("crtdbg.h", ""),
    ("process.h", "#include <stdlib.h>\n"),
];
/// Each part of it starts with a comment that lists the names which need it.
const PRELUDE: &str = include_str!("../preludes/studio.h");
const PART: &str = "\n/* For: ";
/// On the online judge these commands do nothing, and on Windows they print or wait.
const CONSOLE_COMMANDS: [&str; 2] = ["pause", "cls"];

pub fn adapt(adaptation: &mut Adaptation) {
    let (syntax, code) = (adaptation.syntax, &adaptation.syntax.tokens);
    let mut own = own_names(syntax);
    // Without these headers such a function is the program's own, from another file.
    if !syntax.includes().any(|(_, header)| header == "conio.h" || PRECOMPILED.contains(&header)) {
        own.extend(["getch", "_getch", "kbhit", "_kbhit"]);
    }
    let words = code.iter().filter(|it| it.is_word() && !own.contains(it.text));
    let words = words.filter(|it| needs_prelude(it.text)).map(|&it| (it, it.text));
    let headers = syntax.includes().filter(|(_, header)| add_stand_in(header, adaptation, &own));
    let found = Vec::from_iter(headers.chain(words));
    let mut used: HashSet<_> = found.iter().filter(|it| it.0.is_word()).map(|it| it.1).collect();
    let mut known = HashSet::from(["system"]);
    let compiled = found.iter().filter(|(token, name)| token.is_compiled && known.insert(name));
    let mut warned = Vec::from_iter(compiled.map(|it| it.1.to_owned()));
    if !(0..code.len()).any(|at| is_console_command(&code[at..])) {
        used.remove("system");
    }
    let parts = PRELUDE.split(PART).enumerate();
    let parts = parts.filter(|&(at, part)| at == 0 || names(part).any(|name| used.contains(name)));
    if !used.is_empty() {
        adaptation.prelude.extend(parts.filter_map(|(_, part)| part.split_once("*/").unzip().1));
    }
    if let Some(edit) = returning_zero(syntax) {
        adaptation.edits.push(edit);
        warned.push("void main".into());
    }
    if !warned.is_empty() {
        adaptation.portability_warnings.push(PortabilityWarning::VisualStudio(warned));
    }
}

fn names(part: &str) -> impl Iterator<Item = &str> {
    part.split(' ').take_while(|word| !word.starts_with("*/"))
}

fn needs_prelude(word: &str) -> bool {
    (word.contains('_') || ["getch", "kbhit", "system"].contains(&word))
        && PRELUDE.split(PART).skip(1).flat_map(names).any(|name| name == word)
}

/// Returns the macros, types and functions that the program defines itself.
fn own_names<'a>(syntax: &Syntax<'a>) -> HashSet<&'a str> {
    let macros = syntax.tokens.array_windows().filter(|[it, _]| it.is("#define"));
    let types = syntax.outermost(&["type_definition", "alias_declaration"]).into_iter();
    let types = types.filter_map(|it| syntax.field(it, "declarator").or(syntax.field(it, "name")));
    let functions = functions(syntax).into_iter().map(|function| function.name);
    macros.map(|[_, name]| name.text).chain(types).chain(functions).collect()
}

fn is_console_command(code: &[Token]) -> bool {
    let command = code.get(2).filter(|_| begins_with(code, "system ("));
    command.is_some_and(|it| {
        CONSOLE_COMMANDS.iter().any(|known| it.text.to_lowercase().starts_with(known))
    })
}

/// Adds a file in place of `header`, if that is one of Visual Studio's.
fn add_stand_in(header: &str, adaptation: &mut Adaptation, own: &HashSet<&str>) -> bool {
    let (name, syntax) = (header.to_ascii_lowercase(), adaptation.syntax);
    let file = if PRECOMPILED.contains(&name.as_str()) {
        // A program that includes nothing else had all its headers in there.
        let has_headers = syntax.includes().any(|(it, _)| !it.is_literal());
        let rest = match has_headers {
            true => "",
            false if adaptation.file_name.ends_with(".c") => {
                "#include <stdlib.h>\n#include <string.h>\n"
            }
            false => "#include <bits/stdc++.h>\n",
        };
        let tchar = format!("{ELSEWHERE}/tchar.h");
        adaptation.stand_ins.push((tchar, SYSTEM_HEADERS[2].1.into()));
        Some((
            format!("include/{header}"),
            format!("#include <stdio.h>\n#include <tchar.h>\n{rest}"),
        ))
    } else {
        let known = SYSTEM_HEADERS.iter().find(|(known, _)| *known == name);
        let min_and_max =
            if name == "windows.h" { min_and_max(syntax, own) } else { String::new() };
        known.map(|(_, text)| (format!("{ELSEWHERE}/{header}"), format!("{text}{min_and_max}")))
    };
    file.map(|file| adaptation.stand_ins.push(file)).is_some()
}

/// Returns those of the macros `min` and `max` that the program calls, as functions. Macros would
/// break the headers of C++ that follow.
fn min_and_max(syntax: &Syntax, own: &HashSet<&str>) -> String {
    let is_called =
        |name: &&str| !own.contains(name) && has_any(&syntax.tokens, &[&format!("{name} (")]);
    let using =
        |name| format!("#ifdef __cplusplus\n#include <algorithm>\nusing std::{name};\n#endif\n");
    ["min", "max"].into_iter().filter(is_called).map(using).collect()
}

/// Renames a `void main`, and calls it from one that returns 0, all on its own line.
fn returning_zero(syntax: &Syntax) -> Option<Edit> {
    // The last two have no declarator, and keep a member named `main` out.
    let kinds = ["function_definition", "field_declaration_list", "namespace_definition"];
    let declarator = syntax.outermost(&kinds).into_iter().find_map(|it| {
        let declarator = it.child_by_field_name("declarator")?;
        let signature = (syntax.field(it, "type")?, syntax.field(declarator, "declarator")?);
        (signature == ("void", "main")).then_some(declarator)
    })?;
    let list = declarator.child_by_field_name("parameters")?.byte_range();
    let parameters = syntax.tokens.iter().filter(|it| list.contains(&it.start));
    let parameters = Vec::from_iter(parameters.map(|token| token.text)).join(" ");
    let arguments = if parameters.contains(',') { "count, words" } else { "" };
    let text = format!(
        "tiltile_main{parameters}; \
         int main(int count, char **words) {{ tiltile_main({arguments}); return 0; }} void tiltile_main"
    );
    Some(Edit::new(declarator.child_by_field_name("declarator")?.byte_range(), text))
}
