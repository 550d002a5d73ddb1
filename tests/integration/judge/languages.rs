//! Each language's programs, with the verdict, mistake and warnings that each must get.

use crate::support::finish;
use crate::support::judging::{NO_FIX, judge, last_object};
use serde_json::{Value, json};

fn expect(arguments: &[&str], verdict: &str, mistake: Option<&str>, warnings: &[&str]) -> Value {
    let report = last_object(&finish(
        &mut judge(&[&["--json", "--cases", "10"][..], &NO_FIX, arguments].concat()),
        "",
    ));
    let found = json!([report["verdict"], report["mistake"], report["warnings"]]);
    assert_eq!(found, json!([verdict, mistake, warnings]), "{report}");
    report
}

#[test]
#[ignore = "needs gcc"]
fn c() {
    expect(&["tests/programs/both_drop.c"], "WA", Some("both-drop-wins"), &[]);
}

#[test]
#[ignore = "needs g++"]
fn cpp() {
    expect(&["tests/programs/halves.cpp"], "WA", Some("counts-halves"), &["fixed-input"]);
    expect(&["tests/programs/route.cpp"], "AC", None, &[]);
    // This puts our own `bits/stdc++.h` first, as on a system that has none.
    expect(&["tests/programs/route.cpp", "--flags", "-std=c++17 -Iinclude"], "AC", None, &[]);
    expect(
        &["tests/programs/route.cpp", "--compiler", "g++ -w", "--flags", "-std=c++98"],
        "CE",
        None,
        &[],
    );
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    let warnings = ["class-not-main", "package", "fixed-input"];
    expect(&["tests/programs/extra tilt.java"], "WA", Some("extra-tilt"), &warnings);
    expect(&["tests/programs/Hoard.java", "--memory-limit", "128M"], "MLE", None, &[]);
}

#[test]
#[ignore = "needs kotlinc"]
fn kotlin() {
    expect(&["tests/programs/red_first.kt"], "WA", Some("red-rolls-first"), &[]);
}

#[test]
#[ignore = "needs Python"]
fn python() {
    expect(&["examples/programs/marble.py"], "WA", Some("seen-red-only"), &[]);
    expect(&["tests/programs/unfinished.py"], "CE", None, &[]);
    let report = expect(&["tests/programs/no_fallback.py"], "RE", Some("no-fallback"), &[]);
    assert!(
        report["stderr"].as_str().unwrap().contains(r#"File "no_fallback.py", line 24"#),
        "{report}"
    );
}

#[test]
#[ignore = "needs PyPy"]
fn pypy() {
    let report =
        expect(&["--pypy", "examples/programs/marble.py"], "WA", Some("seen-red-only"), &[]);
    assert!(report["language"] == "pypy" && report["memory_limit_bytes"] == 1152 << 20);
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    expect(&["tests/programs/stale_limit.js"], "WA", Some("stale-move-limit"), &[]);
}

#[test]
#[ignore = "needs Go"]
fn go() {
    expect(&["tests/programs/too_few.go"], "WA", Some("tilt-too-few"), &[]);
}
