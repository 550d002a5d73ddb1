//! Makes another standard library of C++ accept what the online judge's does.
//!
//! Standard headers include one another, and each library does so differently. With `<iostream>`
//! alone, GCC 12 has `uint8_t` and lacks `std::visit`, so a program may use the one and name its
//! array like the other. Newer GCCs and libc++ refuse both. When the compiler's errors show such a
//! difference, a header that is loaded first undoes it. An error that GCC 12 has too is left alone.

use std::collections::BTreeSet;

use crate::source::{Edit, Syntax, Token, begins_with, words_in};
use crate::toolchain::Submission;

const TABLE: &str = include_str!("library.txt");
const HEADER_FILE: &str = "tiltile-library.h";
const LOAD_HEADER: &str = "\n#include \"tiltile-library.h\"\n";
/// Put before a name of the program's that the library has too.
const OWN_PREFIX: &str = "tiltile_own_";
/// How compilers say that a name is declared twice.
const CLASH: [&str; 6] =
    ["ambiguous", "different kind", "redefinition", "redeclar", "C2872", "C2365"];
/// GCC 13 says this if `#pragma GCC target` stands before the headers.
const PRAGMA_TOO_EARLY: &str = "target specific option mismatch";

/// A name in the table.
struct LibraryName {
    name: &'static str,
    /// The header to include for it.
    home: &'static str,
    /// The other headers that declare it in GCC 12, with spaces between them.
    also_in: &'static str,
}

impl LibraryName {
    fn is_declared_by(&self, header: &str) -> bool {
        header == self.home || self.also_in.split(' ').any(|other| other == header)
    }
}

fn entries() -> impl Iterator<Item = &'static str> {
    TABLE.lines().filter(|line| !line.starts_with('#'))
}

fn measured_headers() -> impl Iterator<Item = &'static str> {
    entries().take(1).flat_map(str::split_whitespace)
}

fn library_names() -> impl Iterator<Item = LibraryName> {
    entries().skip(1).flat_map(|entry| {
        let mut fields = entry.split('|').map(str::trim);
        let [home, names, also_in] = [(); 3].map(|()| fields.next().unwrap_or_default());
        names.split(' ').map(move |name| LibraryName { name, home, also_in })
    })
}

/// The standard headers that a program includes.
#[derive(Default)]
struct Includes {
    /// Those that the table knows, with `<cstdio>` for `<stdio.h>`.
    measured: BTreeSet<&'static str>,
    /// Whether `<bits/stdc++.h>`, which declares every name, is among them.
    has_everything: bool,
    /// Whether there is one that might declare any name.
    has_unknown: bool,
}

impl Includes {
    fn add_those_of(&mut self, syntax: &Syntax) {
        for (_, header) in syntax.includes().filter(|(it, _)| it.is_compiled && !it.is_literal()) {
            let in_cpp = header.strip_suffix(".h").map_or(header.into(), |stem| format!("c{stem}"));
            match measured_headers().find(|&known| known == in_cpp) {
                Some(known) => drop(self.measured.insert(known)),
                None if header == "bits/stdc++.h" => self.has_everything = true,
                // Headers of C and of the system add nothing to `std`.
                None => self.has_unknown |= !header.ends_with(".h"),
            }
        }
    }

    fn declare(&self, name: &LibraryName) -> bool {
        self.has_everything || self.measured.iter().any(|header| name.is_declared_by(header))
    }
}

impl Submission {
    /// Undoes the differences between libraries that the compiler's `messages` show, if any.
    pub fn with_judges_library(mut self, messages: &str) -> Self {
        if self.toolchain.id != crate::toolchain::cpp::CPP.id || messages.is_empty() {
            return self;
        }
        let (mut includes, syntax) = (Includes::default(), self.syntax());
        includes.add_those_of(&syntax);
        for extra_file in &self.extra_files {
            includes.add_those_of(&self.toolchain.parse(&extra_file.text));
        }
        let code = syntax.tokens;
        let (mut missing, mut macros, mut edits) = (BTreeSet::new(), String::new(), Vec::new());
        for known in library_names().filter(|known| code.iter().any(|it| it.is(known.name))) {
            let errors = Vec::from_iter(errors_naming(known.name, messages));
            let clashes = |error: &&str| CLASH.iter().any(|phrase| error.contains(phrase));
            if includes.declare(&known) {
                missing.extend((!errors.iter().all(clashes)).then_some(known.home));
            } else if errors.iter().any(clashes) && !includes.has_unknown {
                rename(known.name, &code, &mut macros, &mut edits);
            }
        }
        let is_needed = !missing.is_empty() || !macros.is_empty() || !edits.is_empty();
        if is_needed || messages.contains(PRAGMA_TOO_EARLY) {
            // The headers come first, so that neither the macros nor the program's pragmas reach them.
            let everything = includes.has_everything.then_some("bits/stdc++.h");
            let headers = includes.measured.into_iter().chain(everything).chain(missing);
            let text = String::from_iter(headers.map(|header| format!("#include <{header}>\n")));
            let text = format!("#ifdef __cplusplus\n{text}{macros}#endif\n");
            self.stand_ins.push((HEADER_FILE.into(), text));
            self.prelude.push(LOAD_HEADER);
            self.edits.extend(edits);
        }
        self
    }
}

/// Returns the errors whose own words have `name` in them. The file's name and the excerpts do not
/// count.
fn errors_naming<'a>(name: &'a str, messages: &'a str) -> impl Iterator<Item = &'a str> {
    let unindented = messages.lines().filter(|line| !line.starts_with(' '));
    let errors = unindented.filter_map(|line| Some(line.split_once("error")?.1));
    errors.filter(move |error| words_in(error).any(|word| word == name))
}

/// Renames the program's `name`. A macro does that best, since it also reaches the code that the
/// search for a fix adds. Where the library's name is used too, as in `seen.count(key)` beside a
/// variable `count`, each of the program's own uses is edited.
fn rename(name: &str, code: &[Token], macros: &mut String, edits: &mut Vec<Edit>) {
    let is_librarys = |at: usize| {
        let follows = |phrase, length| begins_with(&code[at.saturating_sub(length)..at], phrase);
        let is_called = code.get(at + 1).is_some_and(|next| next.is("("));
        follows("std ::", 2) || is_called && (follows(".", 1) || follows("->", 1))
    };
    let (librarys, own): (Vec<_>, Vec<_>) =
        (0..code.len()).filter(|&at| code[at].is(name)).partition(|&at| is_librarys(at));
    if librarys.is_empty() {
        *macros += &format!("#define {name} {OWN_PREFIX}{name}\n");
    } else {
        edits.extend(
            own.into_iter().map(|at| Edit::new(code[at].range(), format!("{OWN_PREFIX}{name}"))),
        );
    }
}

/// Undoes the renaming in a compiler's message.
pub fn restore_names(message: &str) -> String {
    message.replace(OWN_PREFIX, "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Source;
    use crate::toolchain::cpp::CPP;

    fn adapted(text: &str, error: &str) -> Submission {
        let submission = Submission::new(Source::new("a.cpp".into(), text.as_bytes()), &CPP);
        submission.with_judges_library(&format!("main.cpp:3:1: error: {error}\n"))
    }

    /// Returns the lines of the header that is loaded first.
    fn header(text: &str, error: &str) -> Option<String> {
        let (_, text) = adapted(text, error).stand_ins.pop()?;
        Some(Vec::from_iter(text.lines().filter(|it| !it.contains("if"))).join(" "))
    }

    #[test]
    fn a_name_that_the_judges_library_lacks_is_the_programs_own() {
        let clash = "reference to 'visit' is ambiguous";
        assert_eq!(
            header("#include <iostream>\n#include <string.h>\nbool visit[9];", clash).unwrap(),
            "#include <cstring> #include <iostream> #define visit tiltile_own_visit"
        );
        for other in ["variant", "bits/stdc++.h"] {
            assert_eq!(header(&format!("#include <{other}>\nbool visit[9];"), clash), None);
        }
        let clash = "reference to 'count' is ambiguous";
        assert_eq!(header("#include <algorithm>\nint count;", clash), None);
        let copy = adapted("#include <set>\nint count = s.count(1);", clash).copy(&[]).text;
        assert_eq!(copy, "#include <set>\nint tiltile_own_count = s.count(1);");
    }

    #[test]
    fn a_name_that_the_judges_library_has_gets_its_header() {
        let unknown = "‘uint8_t’ does not name a type";
        assert_eq!(
            header("#include <iostream>\nuint8_t a;", unknown).unwrap(),
            "#include <iostream> #include <cstdint>"
        );
        assert_eq!(header("#include <queue>\nuint8_t a;", unknown), None);
        let unknown = "'memset' was not declared in this scope";
        assert_eq!(header("#include <iostream>\nint a = memset();", unknown), None);
    }

    #[test]
    #[ignore = "needs g++-12"]
    fn the_table_is_true_of_gcc_12() {
        let folder = tempfile::tempdir().unwrap();
        let uses =
            library_names().map(|it| format!("namespace with_{0} {{ using ::{0}; }}\n", it.name));
        let uses = String::from_iter(uses);
        for header in measured_headers() {
            let text = format!(
                "#include <{header}>\nnamespace std {{}} using namespace std;\n#line 1\n{uses}"
            );
            std::fs::write(folder.path().join("a.cpp"), text).unwrap();
            let mut compiler = std::process::Command::new("g++-12");
            compiler.args(["-std=gnu++17", "-fsyntax-only", "-w", "a.cpp"]).current_dir(&folder);
            let said = String::from_utf8(compiler.output().unwrap().stderr).unwrap();
            for (line, known) in (1..).zip(library_names()) {
                let is_declared = !said.contains(&format!("a.cpp:{line}:"));
                assert_eq!(
                    known.is_declared_by(header),
                    is_declared,
                    "{} in <{header}>",
                    known.name
                );
            }
        }
    }
}
