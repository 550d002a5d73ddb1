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

/// The first file is judged.
fn gathered(files: &[(&str, &str)]) -> Submission {
    let (name, text) = files[0];
    let toolchain = Toolchain::of_source(name.as_ref()).unwrap();
    Submission::new(Source::new(name.into(), text.as_bytes()), toolchain)
        .with_companions(&Files(files))
}

/// With `+` after each unit.
fn taken(files: &[(&str, &str)]) -> String {
    let name = |it: &Companion| format!("{}{}", it.path, if it.is_unit { "+" } else { "" });
    Vec::from_iter(gathered(files).companions.iter().map(name)).join(" ")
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
    assert_eq!(taken(&files), "util.py lib/__init__.py lib/roll.py main.py lib/grid.py");
    assert_eq!(gathered(&files).file_name, "judged_main.py");
}

#[test]
fn java_takes_the_classes_that_it_lacks() {
    let main = "package boj; import java.util.*; import lib.Reader; import more.*;
        public class Main { Pos R, B; Queue<Pos> q; Node n; Grid g; class Own {} Own o; int f() { return B.x; } }";
    let files = [
        ("Main.java", main),
        ("A1000.java", "class Main {} class Node {}"),
        ("A1001.java", "public class A1001 { class Node {} } class Pos {}"),
        ("A1002.java", "public class A1002 {} class Node {}"),
        ("B.java", "public class B {}"),
        ("Own.java", "public class Own {}"),
        ("Pos.java", "public class Pos { Way way; }"),
        ("Queue.java", "public class Queue {}"),
        ("Way.java", "enum Way {}"),
        ("../lib/Reader.java", "public class Reader {}"),
        ("../more/Grid.java", "public class Grid {}"),
    ];
    assert_eq!(
        taken(&files),
        "../more/Grid.java+ ../lib/Reader.java+ Pos.java+ Way.java+ A1002.java+"
    );
    let own = [
        ("Main.java", "class Main { Queue q; Pair p; }"),
        files[7],
        ("Pair.java", "class Pair {}"),
    ];
    assert_eq!(taken(&own), "Queue.java+ Pair.java+");
}

#[test]
fn c_takes_its_headers_and_the_sources_behind_its_prototypes() {
    let files = [
        (
            "a.cpp",
            "#include \"보드.h\"\n#include \"../lib/x.h\"\n#include \"b.h\"\nint roll(int);\nint main() { swap(a, b); }",
        ),
        ("보드.h", "#include \"../lib/./x.h\""),
        ("보드.cpp", "void Board::tilt() {}"),
        ("../lib/x.h", ""),
        ("b.h", ""),
        ("b.cpp", "int roll(int) {} int main() {}"),
        ("rolling.cpp", "int roll(int a) {}"),
        ("sort.cpp", "void swap(int &a, int &b) {}"),
    ];
    assert_eq!(taken(&files), "보드.h ../lib/x.h b.h 보드.cpp+ rolling.cpp+");
    let submission = gathered(&files);
    assert!(submission.copy(&[]).text.is_ascii());
    let message = format!("./{}:1: error", submission.companions[0].file_name);
    assert_eq!(submission.in_users_terms(&message), "보드.h:1: error");
}

#[test]
fn the_other_languages_take_theirs() {
    let script = [
        ("a.js", "require('fs'); require('./q'); import x from '../x.mjs'"),
        ("q.js", ""),
        ("../x.mjs", ""),
        ("fs.js", ""),
    ];
    assert_eq!(taken(&script), "q.js ../x.mjs");
    assert_eq!(taken(&[("a.rs", "mod q; mod r {}"), ("q.rs", ""), ("r.rs", "")]), "q.rs");
    let go = [
        ("a.go", "func main() { f := g; f(); roll() }"),
        ("b.go", "func main() {}; func roll() {}"),
        ("c.go", "func roll() {}"),
        ("f.go", "func f() {}"),
    ];
    assert_eq!(taken(&go), "c.go+");
    let kotlin = [
        ("a.kt", "fun main() { min(Pos(), Pair()) }"),
        ("b.kt", "fun min() {}\nclass Pair"),
        ("c.kt", "data class Pos(val x: Int)"),
    ];
    assert_eq!(taken(&kotlin), "c.kt+");
}
