use super::*;

struct Files<'a>(&'a [(&'a str, &'a str)]);

impl Folder for Files<'_> {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.0.iter().find(|(name, _)| *name == path).map(|(_, text)| text.as_bytes().into())
    }

    fn list(&self, path: &str) -> Vec<String> {
        let names = self.0.iter().filter(|(name, _)| folder_of(name) == path);
        names.map(|(name, _)| name[path.len()..].to_owned()).collect()
    }
}

/// The first file is judged, and its compiler has said `messages`.
fn gathered(files: &[(&str, &str)], messages: &str) -> Submission {
    let (name, text) = files[0];
    let toolchain = Toolchain::of_source(name.as_ref()).unwrap();
    let wants = Wants {
        allows_borrowed_main: false,
        names: missed_names(messages).collect(),
        is_in_a_class: name.starts_with("학생"),
    };
    Submission::new(Source::new(name.into(), text.as_bytes()), toolchain)
        .with_extra_files(&Files(files), &wants)
}

/// With `+` after each unit.
fn taken(files: &[(&str, &str)], messages: &str) -> String {
    let name = |it: &ExtraSourceFile| format!("{}{}", it.path, if it.is_unit { "+" } else { "" });
    Vec::from_iter(gathered(files, messages).extra_files.iter().map(name)).join(" ")
}

#[test]
fn python_takes_what_it_imports_but_not_a_namesake_of_the_library() {
    let files = [
        (
            "a.py",
            "import sys, util as u\nfrom queue import Queue\nfrom lib import roll\nimport main",
        ),
        ("util.py", "import a"),
        ("queue.py", ""),
        ("lib/__init__.py", "from .grid import *"),
        ("lib/grid.py", ""),
        ("lib/roll.py", ""),
        ("lib/other.py", ""),
        ("main.py", ""),
    ];
    assert_eq!(taken(&files, ""), "util.py lib/__init__.py lib/roll.py main.py lib/grid.py");
    assert_eq!(gathered(&files, "").file_name, "judged_main.py");
}

#[test]
fn java_takes_what_it_imports_and_the_classes_that_javac_misses() {
    let main = "package boj; import lib.Reader; import more.*; public class Main { 구슬 a = new Grid(); void main() {} }";
    let files = [
        ("Main.java", main),
        ("A1000.java", "class Main {} class Node {}"),
        ("A1001.java", "public class A1001 { class Node {} } class Pos {}"),
        ("A1002.java", "public class A1002 { void main() {} } class Node {}"),
        ("Pos.java", "public class Pos {} class 구슬 {}"),
        ("Queue.java", "public class Queue {}"),
        ("../lib/Reader.java", "public class Reader {}"),
        ("../more/Grid.java", "public class Grid {}"),
    ];
    let imported = "../more/Grid.java+ ../lib/Reader.java+";
    let said = "Queue<Pos> q;\n  symbol:   class Pos\n  symbol:   class Node";
    assert_eq!(taken(&files, ""), imported);
    assert_eq!(taken(&files, said), format!("{imported} Pos.java+ A1002.java+"));
    assert!(gathered(&files, said).copy(&[]).text.is_ascii());
    assert_eq!(taken(&[("학생.java", ""), files[3], files[4]], said), "Pos.java+");
}

#[test]
fn c_takes_its_headers_and_the_sources_that_the_linker_misses() {
    let files = [
        ("a.cpp", "#include \"보드.h\"\n#include \"../lib/x.h\"\n#include \"b.h\"\nint main() {}"),
        ("보드.h", "#include \"../lib/./x.h\""),
        ("보드.cpp", "void Board::tilt() {}"),
        ("../lib/x.h", ""),
        ("b.h", ""),
        ("b.cpp", "int roll(int) {} int main() {}"),
        ("rolling.cpp", "int roll(int a) {}"),
    ];
    assert_eq!(taken(&files, ""), "보드.h ../lib/x.h b.h 보드.cpp+");
    for said in [
        "undefined reference to `roll(int)'",
        "  \"_roll\", referenced from:",
        "error LNK2019: \"int __cdecl roll(int)\"",
    ] {
        assert!(taken(&files, said).ends_with(" rolling.cpp+"), "{said}");
    }
    let submission = gathered(&files, "");
    assert!(submission.copy(&[]).text.is_ascii());
    let message = format!("./{}:1: error", submission.extra_files[0].file_name);
    assert_eq!(submission.in_users_terms(&message), "보드.h:1: error");

    let aside =
        [("a.cpp", "#ifdef LOCAL\n#include \"보드.h\"\n#endif"), files[1], files[2], files[3]];
    assert_eq!(taken(&aside, ""), "보드.h ../lib/x.h");
    assert!(
        gathered(&aside, "").is_whole() && gathered(&aside, "").portability_warnings.is_empty()
    );
}

#[test]
fn the_other_languages_take_theirs() {
    let script = [
        ("a.js", "require('fs'); require('./q'); import x from '../x.mjs'"),
        ("q.js", ""),
        ("../x.mjs", ""),
        ("fs.js", ""),
    ];
    assert_eq!(taken(&script, ""), "q.js ../x.mjs");
    let rust =
        [("a.rs", "mod q; mod r {} mod \"../s\";"), ("q.rs", ""), ("r.rs", ""), ("../s.rs", "")];
    assert_eq!(taken(&rust, ""), "q.rs");
    let go = [
        ("a.go", "func main() {}"),
        ("b.go", "func main() {}; func roll() {}"),
        ("c.go", "func roll() {}"),
    ];
    assert_eq!(taken(&go, "./a.go:1:9: undefined: roll"), "c.go+");
    let kotlin = [("a.kt", "fun main() {}"), ("c.kt", "data class Pos(val x: Int)")];
    assert_eq!(taken(&kotlin, "error: unresolved reference 'Pos'."), "c.kt+");
}

#[test]
fn no_file_gets_its_main_from_another() {
    let (other, lacks_main) = (("other.c", "int main() {}"), "undefined reference to `main'");
    for own in ["", "int mian() {}", "int main();", "#include \"other.c\"", "#include \"other.h\""]
    {
        assert_eq!(taken(&[("a.c", own), other], lacks_main), "", "{own}");
    }
    let classmate =
        "#define main theirs\n#include \"other.c\"\n#undef main\nint main() { theirs(); }";
    assert_eq!(taken(&[("a.c", classmate), other], ""), "other.c");
    assert_eq!(taken(&[("학생.c", classmate), other], ""), "");

    let java =
        [("a.java", "class Main extends B {}"), ("B.java", "class B { static void main() {} }")];
    assert_eq!(taken(&java, "  symbol: class B"), "");
    let go = [("a.go", "var x = roll()"), ("b.go", "func main() {}; func roll() {}")];
    assert_eq!(taken(&go, "undefined: roll"), "");
    assert_eq!(taken(&[("a.rs", "mod b; use b::main;"), ("b.rs", "pub fn main() {}")], ""), "");
}
