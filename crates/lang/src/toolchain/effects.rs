//! Finds code that could change files, or touch other processes or the network.
//!
//! An edit may switch on code that the author had switched off. With no sandbox, only a source
//! without such code is edited. The test errs on the side of caution: a library counts unless it
//! is known to be harmless. It guards against accidents, and not against an author who hides a
//! call, since that author's own program runs with the user's rights anyway.

use super::Submission;
use crate::source::{Edit, Grammar, INPUT_FILE, OUTPUT_FILE, Syntax, Token, begins_with};

/// A name in a program through which it could reach outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutsideEffect {
    /// `None` if the source could not be read, and so may hold any name.
    pub name: Option<String>,
    /// The path of the extra source file that has it, if the user's own file does not.
    pub file: Option<String>,
}

/// What is risky in one language. Each list has spaces between its names.
struct Vocabulary {
    /// The modules or headers that a source brings in, unless they cannot all be read.
    libraries_in: fn(&Syntax) -> Option<Vec<String>>,
    harmless_libraries: &'static str,
    /// Names that need no further library, or that a harmless one has.
    risky_names: &'static str,
    /// Calls that open a file for writing. They are harmless on the program's input or output.
    openers: &'static str,
}

const C: Vocabulary = Vocabulary {
    libraries_in: |syntax| {
        let headers = syntax.includes().filter(|(token, _)| !token.is_literal());
        Some(headers.map(|(_, header)| first_part(header).into()).collect())
    },
    harmless_libraries: "algorithm array assert bits bitset cassert cctype cfloat chrono cinttypes \
        climits cmath complex conio cstdarg cstddef cstdint cstdio cstdlib cstring ctime ctype deque \
        float forward_list fstream functional inttypes iomanip ios iostream istream iterator limits \
        list malloc map math memory numeric optional ostream queue random set sstream stack stdarg \
        stdbool stddef stdint stdio stdlib string string_view tchar time tuple type_traits \
        unordered_map unordered_set utility vector",
    risky_names: "remove rename unlink rmdir mkdir creat truncate chmod link symlink filesystem \
        filebuf popen _popen _unlink _wremove _wsystem system fork vfork execl execlp execle execv \
        execvp execve posix_spawn kill killpg socket syscall dlopen asm __asm __asm__",
    openers: "fopen freopen fopen_s freopen_s open _open _wfopen ofstream fstream wofstream",
};

const JAVA: Vocabulary = Vocabulary {
    libraries_in: |syntax| {
        let is_package =
            |it: &&[Token; 3]| it[0].is_any(&["java", "javax", "sun", "jdk"]) && it[1].is(".");
        Some(syntax.tokens.array_windows().filter(is_package).map(|it| it[2].text.into()).collect())
    },
    harmless_libraries: "awt io lang math text time util",
    risky_names: "Runtime ProcessBuilder ProcessHandle Desktop Robot FileHandler Preferences ZipFile \
        JarFile forName reflect invoke loadLibrary load delete deleteOnExit renameTo mkdir mkdirs \
        createNewFile toPath",
    openers: "File FileOutputStream FileWriter RandomAccessFile PrintWriter PrintStream Formatter",
};

const PYTHON: Vocabulary = Vocabulary {
    libraries_in: |syntax| {
        let modules = syntax.python_imports().into_iter();
        (!syntax.has_errors()).then(|| modules.map(|it| first_part(&it).into()).collect())
    },
    harmless_libraries: "__future__ array bisect collections copy dataclasses decimal enum fractions \
        functools heapq io itertools math operator pprint queue random re string sys threading time \
        typing",
    risky_names: "__import__ __builtins__ exec eval modules breakpoint FileIO",
    openers: "open",
};

const JAVASCRIPT: Vocabulary = Vocabulary {
    libraries_in: |syntax| {
        let modules = syntax.javascript_imports();
        Some(modules.map(|it| it.text.trim_start_matches("node:").into()).collect())
    },
    harmless_libraries: "assert fs os path process readline util",
    risky_names: "chmod chown copyFile cp lchmod lchown link lutimes mkdir mkdtemp rename rm rmdir \
        symlink truncate unlink utimes promises fetch WebSocket EventSource eval Function kill \
        execve dlopen binding getBuiltinModule setPriority",
    openers: "open writeFile appendFile createWriteStream",
};

impl Submission {
    /// Returns the first thing in the program, with its `redirections` made, that could reach
    /// outside.
    pub fn outside_effect(&self, redirections: &[Edit]) -> Option<OutsideEffect> {
        let vocabulary = match self.toolchain.dialect.as_ref()?.grammar {
            Grammar::C | Grammar::Cpp => &C,
            Grammar::Java => &JAVA,
            Grammar::Python => &PYTHON,
            Grammar::JavaScript => &JAVASCRIPT,
            Grammar::Go | Grammar::Rust => return Some(OutsideEffect { name: None, file: None }),
        };
        let search = |text: &str, file: Option<&String>| {
            let (syntax, file) = (self.toolchain.parse(text), file.cloned());
            let Some(libraries) =
                (vocabulary.libraries_in)(&syntax).filter(|_| syntax.has_all_tokens())
            else {
                return Some(OutsideEffect { name: None, file });
            };
            let name = self.risky_name(vocabulary, &libraries, &syntax.tokens)?;
            Some(OutsideEffect { name: Some(name.into()), file })
        };
        search(&self.copy(redirections).text, None)
            .or_else(|| self.extra_files.iter().find_map(|it| search(&it.text, Some(&it.path))))
    }

    fn risky_name<'a>(
        &self,
        vocabulary: &Vocabulary,
        libraries: &'a [String],
        code: &[Token<'a>],
    ) -> Option<&'a str> {
        // The program's own files are searched as well.
        let is_own = |name: &str| {
            name.starts_with('.') || self.extra_files.iter().any(|it| first_part(&it.path) == name)
        };
        let mut libraries = libraries.iter().map(String::as_str);
        let library = libraries.find(|it| !is_in(vocabulary.harmless_libraries, it) && !is_own(it));
        library.or_else(|| {
            Some(code[(0..code.len()).find(|&at| is_risky(vocabulary, &code[at..]))?].text)
        })
    }
}

/// Returns `sys` for `sys/socket.h`, and `os` for `os.path`. A relative name stays whole.
fn first_part(name: &str) -> &str {
    name.split(['/', '.']).next().filter(|part| !part.is_empty()).unwrap_or(name)
}

/// Whether `code` begins with a risky use of a name.
fn is_risky(vocabulary: &Vocabulary, code: &[Token]) -> bool {
    let name = code[0].text.trim_end_matches("Sync");
    if !code[0].is_word() || is_console_command(code) {
        return false;
    }
    is_in(vocabulary.risky_names, name)
        || is_in(vocabulary.openers, name) && opens_another_file(code)
}

/// Whether the opener that `code` begins with may be given anything but the input or the output.
fn opens_another_file(code: &[Token]) -> bool {
    let is_type = code[0].text.ends_with("stream") || code[0].text.starts_with(char::is_uppercase);
    // In `ofstream out("a.txt")` a variable comes first.
    let after = &code[1 + usize::from(is_type && code.get(1).is_some_and(Token::is_word))..];
    match after {
        // It is only a type here: in a template, an import, or a declaration. What is
        // done with the variable needs an opener of its own.
        [next, ..] if is_type && next.is_any(&[">", ";", "="]) => false,
        [bracket, arguments @ ..] if bracket.is("(") => {
            let own_files = [INPUT_FILE, OUTPUT_FILE, "/dev/stdin", "/dev/stdout", "/dev/stderr"];
            // `freopen_s` and its kin take the name second.
            let is_own_file = match arguments.iter().take(4).position(Token::is_literal) {
                Some(at) if at == 0 || code[0].text.ends_with("_s") => {
                    own_files.contains(&arguments[at].text)
                        && arguments.get(at + 1).is_some_and(|it| it.is_any(&[",", ")"]))
                }
                _ => false,
            };
            let streams = ["0", "1", "new", "System . out", "System . err", "FileDescriptor"];
            !is_own_file && !streams.iter().any(|stream| begins_with(arguments, stream))
        }
        _ => true,
    }
}

/// Whether `code` begins with `system("pause")` or `system("cls")`, which the prelude turns off.
fn is_console_command(code: &[Token]) -> bool {
    let is_known =
        |it: &Token| ["pause", "cls"].iter().any(|name| it.text.eq_ignore_ascii_case(name));
    begins_with(code, "system (") && code.get(2).is_some_and(|it| it.is_literal() && is_known(it))
}

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Source;
    use crate::toolchain::Toolchain;

    fn effect(name: &str, text: &str) -> Option<String> {
        let toolchain = Toolchain::of_source(name.as_ref()).unwrap();
        let submission = Submission::new(Source::new(name.into(), text.as_bytes()), toolchain);
        let redirected = submission.files.iter().filter(|file| file.role.is_likely());
        let redirections = Vec::from_iter(redirected.flat_map(|file| file.edits.clone()));
        Some(submission.outside_effect(&redirections)?.name.unwrap_or("unreadable".into()))
    }

    #[test]
    fn each_way_out_is_named() {
        for (name, text, wanted) in [
            ("a.py", "import sys, shutil", "shutil"),
            ("a.py", "if DEBUG: import os.path", "os"),
            ("a.py", "from subprocess import run", "subprocess"),
            ("a.py", "if DEBUG: log = open('/home/notes.txt', 'w')", "open"),
            ("a.py", "write = open\nx = 1", "open"),
            ("a.py", "open('input.txt' + suffix, 'w')", "open"),
            ("a.py", "__import__('os')", "__import__"),
            ("a.py", "print(1\nimport os", "unreadable"),
            ("a.c", "#define WIPE system(\"rm notes\")", "system"),
            ("a.c", "#define SHOW(x) puts(#x), remove(x)", "remove"),
            ("a.c", "void f() { FOR(i, n) FOR(j, n) { remove(name); }", "remove"),
            ("a.c", "// a comment\rvoid f() { remove(name); }", "remove"),
            ("a.c", "#define OPEN \"/*\"\nvoid f() { remove(name); } /**/", "unreadable"),
            ("a.c", &"/* ".repeat(100_000), "unreadable"),
            ("a.c", "#include <unistd.h>", "unistd"),
            ("a.c", "#include <sys/socket.h>", "sys"),
            ("a.c", "void f() { if (0) system(\"rm notes\"); }", "system"),
            ("a.c", "void f() { fopen(path, \"w\"); }", "fopen"),
            (
                "a.cpp",
                "#include <bits/stdc++.h>\nvoid f() { std::filesystem::remove_all(p); }",
                "filesystem",
            ),
            ("a.cpp", "std::ofstream log(\"/home/log\");", "ofstream"),
            ("a.cpp", "std::ofstream log; void f() { log.open(name); }", "open"),
            ("a.java", "import java.nio.file.*;", "nio"),
            ("a.java", "class A { Object s = new java.net.Socket(); }", "net"),
            ("a.java", "class A { Object w = new PrintWriter(\"/home/log\"); }", "PrintWriter"),
            ("a.java", "class A { Object w = new PrintWriter(new FileWriter(n)); }", "FileWriter"),
            ("a.java", "class A { Object r = Runtime.getRuntime(); }", "Runtime"),
            ("a.js", "const { exec } = require('node:child_process');", "child_process"),
            ("a.js", "import net from 'net';", "net"),
            ("a.js", "require(name)", "name"),
            ("a.js", "require('fs').rmSync(folder)", "rmSync"),
            ("a.js", "const fs = require('fs'); fs.writeFileSync(name, '')", "writeFileSync"),
        ] {
            assert_eq!(effect(name, text).as_deref(), Some(wanted), "{text}");
        }
    }

    #[test]
    fn usual_solutions_have_none() {
        for (name, text) in [
            ("a.py", include_str!("../../../../benches/programs/marble.py")),
            ("a.java", include_str!("../../../../benches/programs/Main.java")),
            ("a.js", include_str!("../../../../benches/programs/marble.js")),
            ("a.cpp", include_str!("../../../../benches/programs/marble.cpp")),
            ("a.py", "import sys  # os\nsys.stdin = open('예제.txt')\nopen(0).read()\nprint('os')"),
            ("a.c", "int main() { freopen(\"in.txt\", \"r\", stdin); system(\"pause\"); }"),
            (
                "a.cpp",
                "#define FOR(i) for (;;) // remove\nint main() { FOR(i) FOR(j) puts(\"kill\"); }",
            ),
            (
                "a.java",
                "import java.io.PrintWriter; class A { PrintWriter w = new PrintWriter(System.out); }",
            ),
        ] {
            assert_eq!(effect(name, text), None, "{text}");
        }
    }
}
