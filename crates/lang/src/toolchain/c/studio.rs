//! Lets a program that was written in Visual Studio build anywhere, and wait for no key.
//!
//! Names get their meaning from a prelude and not from edits, so that the search for a fix, which
//! copies pieces of the source about, needs to know nothing of them.

use std::collections::HashSet;

use crate::source::{
    Edit, Lexeme, PortabilityWarning, Preprocessor, Token, begins_with, top_level,
};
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
    let (tokens, code) = (&adaptation.scan.tokens, adaptation.scan.code());
    let mut own = own_names(&code);
    // Without these headers such a function is the program's own, from another file.
    if !code
        .iter()
        .any(|it| it.is("conio") || it.text == "conio.h" || PRECOMPILED.contains(&it.text))
    {
        own.extend(["getch", "_getch", "kbhit", "_kbhit"]);
    }
    let (mut preprocessor, mut used, mut portability_warnings) =
        (Preprocessor::new(), HashSet::new(), Vec::new());
    for line in tokens.split(|token| token.lexeme == Lexeme::LineEnd) {
        preprocessor.read(line);
        let words = line.iter().filter(|it| it.is_word() && !own.contains(it.text));
        let words: Vec<_> = words.map(|it| it.text).filter(|word| needs_prelude(word)).collect();
        let header = included(line).filter(|header| stand_in(header, adaptation, &code));
        if preprocessor.is_surely_compiled() {
            portability_warnings
                .extend(header.into_iter().chain(words.iter().map(|&word| word.to_owned())));
        }
        used.extend(words);
    }
    portability_warnings.retain(|name| name != "system");
    if !(0..code.len()).any(|at| is_console_command(&code[at..])) {
        used.remove("system");
    }
    let parts = PRELUDE.split(PART).enumerate();
    let parts = parts.filter(|&(at, part)| at == 0 || names(part).any(|name| used.contains(name)));
    if !used.is_empty() {
        adaptation.prelude.extend(parts.filter_map(|(_, part)| part.split_once("*/").unzip().1));
    }
    if let Some(edit) = top_level(&code).find_map(returning_zero) {
        adaptation.edits.push(edit);
        portability_warnings.push("void main".into());
    }
    let mut known = HashSet::new();
    portability_warnings.retain(|name| known.insert(name.clone()));
    adaptation.portability_warnings.extend(
        (!portability_warnings.is_empty())
            .then_some(PortabilityWarning::VisualStudio(portability_warnings)),
    );
}

fn names(part: &str) -> impl Iterator<Item = &str> {
    part.split(' ').take_while(|word| !word.starts_with("*/"))
}

fn needs_prelude(word: &str) -> bool {
    (word.contains('_') || ["getch", "kbhit", "system"].contains(&word))
        && PRELUDE.split(PART).skip(1).flat_map(names).any(|name| name == word)
}

/// Returns the macros, types and functions that the program defines itself.
fn own_names<'a>(code: &[Token<'a>]) -> HashSet<&'a str> {
    let macros = code.windows(2).filter(|pair| pair[0].is("define")).map(|pair| pair[1].text);
    let statements = code.split(|token| token.is(";"));
    let types = statements
        .filter(|it| it.iter().any(|token| token.is("typedef")))
        .filter_map(|it| it.last());
    let aliases = code
        .array_windows()
        .filter(|[it, _, sign]| it.is("using") && sign.is("="))
        .map(|[_, name, _]| name);
    macros
        .chain(types.chain(aliases).map(|name| name.text))
        .chain(functions(code).iter().map(|function| function.name.text))
        .collect()
}

fn is_console_command(code: &[Token]) -> bool {
    let command = code.get(2).filter(|_| begins_with(code, "system ("));
    command.is_some_and(|it| {
        CONSOLE_COMMANDS.iter().any(|known| it.text.to_lowercase().starts_with(known))
    })
}

/// Returns the header that a line includes, by either spelling.
pub fn included(line: &[Token]) -> Option<String> {
    let name = line.get(2..).filter(|_| begins_with(line, "# include"))?;
    Some(name.iter().filter(|token| !token.is_any(&["<", ">"])).map(|token| token.text).collect())
}

/// Adds a file in place of `header`, if that is one of Visual Studio's.
fn stand_in(header: &str, adaptation: &mut Adaptation, code: &[Token]) -> bool {
    let name = header.to_ascii_lowercase();
    let file = if PRECOMPILED.contains(&name.as_str()) {
        // A program that includes nothing else had all its headers in there.
        let has_headers = (0..code.len()).any(|at| begins_with(&code[at..], "include <"));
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
        let extremes = if name == "windows.h" { extremes(code) } else { String::new() };
        known.map(|(_, text)| (format!("{ELSEWHERE}/{header}"), format!("{text}{extremes}")))
    };
    file.map(|file| adaptation.stand_ins.push(file)).is_some()
}

/// Returns those of the macros `min` and `max` that the program calls, as functions. Macros would
/// break the headers of C++ that follow.
fn extremes(code: &[Token]) -> String {
    let own = own_names(code);
    let is_called = |name: &&str| {
        !own.contains(name)
            && code.array_windows().any(|[it, bracket]| it.is(name) && bracket.is("("))
    };
    let using =
        |name| format!("#ifdef __cplusplus\n#include <algorithm>\nusing std::{name};\n#endif\n");
    ["min", "max"].into_iter().filter(is_called).map(using).collect()
}

/// Renames a `void main`, and calls it from one that returns 0, all on its own line.
fn returning_zero(code: &[Token]) -> Option<Edit> {
    const MAX_TOKENS: usize = 16;
    let rest = code.get(3..).filter(|_| begins_with(code, "void main ("))?;
    let end = rest.iter().take(MAX_TOKENS).position(|token| token.is(")"))?;
    let parameters = Vec::from_iter(rest[..end].iter().map(|token| token.text)).join(" ");
    let arguments = if parameters.contains(',') { "count, words" } else { "" };
    let text = format!(
        "tiltile_main({parameters}); \
         int main(int count, char **words) {{ tiltile_main({arguments}); return 0; }} void tiltile_main"
    );
    rest.get(end + 1)?.is("{").then(|| Edit::new(code[1].range(), text))
}
