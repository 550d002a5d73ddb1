//! Programs that invite a false verdict: slow ones, unsteady ones, and ones that are right by luck.

#![cfg(all(feature = "cli", unix))]

mod common;
mod judging;

use common::finish;
use judging::{judge, last_object};
use serde_json::{Value, json};

fn report(file: &str, options: &[&str]) -> (i32, Value) {
    let path = format!("tests/programs/verdicts/{file}");
    let ran = finish(&mut judge(&[&["--json", "--cases", "20", &path], options].concat()), "");
    (ran.code, last_object(&ran))
}

fn expect(file: &str, options: &[&str], verdict: &str, warnings: &[&str]) -> Value {
    let (code, report) = report(file, &[&["-p", "13460"], options].concat());
    let found = json!([code, report["verdict"], report["warnings"]]);
    assert_eq!(found, json!([i32::from(verdict != "AC"), verdict, warnings]), "{report}");
    report
}

fn defect(kind: &str, line: usize, name: Option<&str>, is_cause: bool) -> Value {
    json!([{ "kind": kind, "line": line, "name": name, "is_cause": is_cause }])
}

/// These programs mostly sleep, so many at once finish sooner.
const CROWD: [&str; 2] = ["--threads", "12"];

#[test]
#[ignore = "needs g++"]
fn a_slow_program_is_judged_to_its_one_failure_or_not_at_all() {
    let found = expect("slow-and-wrong.cpp", &CROWD, "WA", &[]);
    assert!(found["input"].as_str().unwrap().starts_with("7 9\n"), "{found}");
    let (code, cut) =
        report("slow-and-wrong.cpp", &["-p", "13460", "--deadline", "1", "--threads", "2"]);
    assert_eq!(json!([code, cut["verdict"], cut["error"]]), json!([4, null, "unfinished"]));
}

#[test]
#[ignore = "needs Python"]
fn a_slow_program_gets_its_mistake() {
    assert_eq!(expect("slow-extra-tilt.py", &CROWD, "WA", &[])["mistake"], "extra-tilt");
}

#[test]
#[ignore = "needs Python"]
fn a_search_with_no_visited_set_runs_out_of_time() {
    assert_eq!(expect("slow-dfs.py", &[], "TLE", &[])["mistake"], "no-visited-set");
}

#[test]
#[ignore = "needs g++"]
fn a_former_title_names_the_problem() {
    let (_, found) = report("째로탈출2.cpp", &[]);
    let found = json!([found["verdict"], found["problem"], found["mistake"]]);
    assert_eq!(found, json!(["WA", 13460, "no-move-limit"]));
}

#[test]
#[ignore = "needs g++"]
fn only_the_real_input_is_redirected_and_warned_of() {
    expect("writes-a-log.cpp", &[], "AC", &[]);
    expect("freopen-and-ifdef.cpp", &[], "AC", &["fixed-input"]);
}

#[test]
#[ignore = "needs g++"]
fn answers_that_change_are_called_unsteady() {
    let found = expect("flaky.cpp", &[], "WA", &["unsteady"]);
    assert!(found["mistake"].is_null() && found["defects"] == json!([]), "{found}");
}

#[test]
#[ignore = "needs g++"]
fn what_works_by_luck_is_accepted_with_its_line() {
    let found = expect("row-too-short.cpp", &[], "AC", &["out-of-bounds"]);
    assert_eq!(found["defects"], defect("out-of-bounds", 11, None, false));
    let found = expect("uninitialised.cpp", &[], "AC", &["unset-variable"]);
    assert_eq!(found["defects"], defect("unset-variable", 10, Some("s"), false));
}

#[test]
#[ignore = "needs g++"]
fn a_missing_return_is_the_cause_of_its_crash() {
    let found = expect("noreturn.cpp", &[], "RE", &[]);
    assert_eq!(found["defects"], defect("missing-return", 8, Some("mark"), true));
    assert_eq!(found["lines"], json!([8]));
}

/// A g++ that refuses every command that matches the shell's `pattern`.
fn lacking(pattern: &str) -> String {
    format!("sh -c 'case $* in {pattern}) echo no; exit 1; esac; exec g++ \"$@\"' g++")
}

#[test]
#[ignore = "needs g++"]
fn a_compiler_with_no_sanitizer_library_still_shows_the_cause() {
    let found = expect("noreturn.cpp", &["--compiler", &lacking("*address*")], "RE", &[]);
    assert_eq!(found["defects"], defect("missing-return", 8, Some("mark"), true));
}

#[test]
#[ignore = "needs g++"]
fn a_compiler_with_no_sanitizers_or_static_libraries_still_gives_what_it_can() {
    let compiler = ["--compiler", &lacking("*sanitize*|*-static*")];
    let found = expect("noreturn.cpp", &compiler, "RE", &[]);
    assert_eq!(found["defects"], defect("missing-return", 8, Some("mark"), true));
    let found = expect("uninitialised.cpp", &compiler, "AC", &["unset-variable"]);
    assert_eq!(found["lines"], json!([10]));
}
