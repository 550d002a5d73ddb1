//! The record that each language's tracer makes of a real run.

use std::fs;
use std::process::Command;

use tiltile_i18n::decode;
use tiltile_lang::mutation::Code;
use tiltile_lang::source::{Source, Tree};
use tiltile_lang::toolchain::{Submission, Toolchain};
use tiltile_puzzles::marble::Board;
use tiltile_puzzles::problem::mistakes::Mistake;
use tiltile_puzzles::puzzle::Puzzle;

use super::TraceFindings;
use super::tests::seen_in;

/// A shell's commands to build a source of that name, and to run it.
type Language = [&'static str; 3];

const C: Language = ["main.c", "gcc -w main.c", "./a.out"];
const CPP: Language = ["main.cpp", "g++ -w -std=gnu++17 main.cpp", "./a.out"];
const JAVA: Language = ["Main.java", "javac Main.java", "java -XX:TieredStopAtLevel=1 Main"];
const JAVASCRIPT: Language = ["main.cjs", "true", "node main.cjs"];

fn watched([name, build, run]: Language, text: &str) -> TraceFindings {
    let toolchain = Toolchain::of_source(name.as_ref()).unwrap();
    let submission = Submission::new(Source::new(name.into(), text.as_bytes()), toolchain);
    let dialect = toolchain.dialect.as_ref().unwrap();
    let tree = Tree::parse(text, dialect.grammar).unwrap();
    let edits = super::tracing_edits(&submission, Some(Code::new(&tree, dialect))).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let shell = |command: &str| {
        let ran = Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap();
        assert!(ran.status.success(), "{}", decode(&ran.stderr));
        decode(&ran.stdout)
    };
    fs::write(folder.path().join(name), submission.copy(&edits).text).unwrap();
    shell(build);
    let record = |board: &Board| {
        fs::write(folder.path().join("input"), Puzzle::Board(board.clone()).to_string()).unwrap();
        shell(&format!("{run} <input"))
    };
    seen_in(record, "-1")
}

/// The right program shows nothing, and with `faults` it shows `mistake` and a misplaced marble.
fn assert_shown(language: Language, right: &str, faults: &[[&str; 2]], mistake: Mistake) {
    let seen = watched(language, right);
    assert_eq!((seen.causes, seen.step.and_then(|step| step.actual)), (Vec::new(), None));
    let wrong = faults.iter().fold(right.to_owned(), |text, [old, new]| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    let seen = watched(language, &wrong);
    assert!(matches!(seen.causes[..], [(named, _)] if named == mistake), "{:?}", seen.causes);
    assert!(seen.step.is_some_and(|step| step.actual.is_some()));
}

#[test]
#[ignore = "needs gcc"]
fn a_recursive_search_in_c() {
    let text = include_str!("../../../../tests/programs/both_drop.c");
    assert_shown(C, text, &[["a == c && b == e", "0"]], Mistake::MarblesOverlap);
}

#[test]
#[ignore = "needs g++"]
fn a_queue_in_cpp_that_crashes_afterwards() {
    let text = include_str!("../../../../benches/programs/marble.cpp");
    let faults = [["ry == by && rx == bx", "false"], ["return -1;", "abort();"]];
    assert_shown(CPP, text, &faults, Mistake::MarblesOverlap);
}

#[test]
#[ignore = "needs a JDK"]
fn objects_in_java_that_closes_its_output() {
    let text = include_str!("../../../../benches/programs/Main.java");
    let faults = [
        ["red.y == blue.y && red.x == blue.x", "false"],
        [
            "static char[][] board;",
            "static char[][] board; static java.io.PrintStream out = System.out;",
        ],
        [r#""\n");"#, r#""\n"); out.close();"#],
    ];
    assert_shown(JAVA, text, &faults, Mistake::MarblesOverlap);
}

#[test]
#[ignore = "needs Node.js"]
fn arrays_in_javascript_that_hangs_afterwards() {
    let text = include_str!("../../../../benches/programs/marble.js");
    let faults = [["ry === by && rx === bx", "false"], ["return -1;", "for (;;) {}"]];
    assert_shown(JAVASCRIPT, text, &faults, Mistake::MarblesOverlap);
}
