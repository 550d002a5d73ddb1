//! Programs that invite a false verdict: slow ones, flaky ones, and ones that are right by luck.

use crate::support::finish;
use crate::support::judging::{NO_FIX, judge, last_object};
use serde_json::{Value, json};

fn report(file: &str, options: &[&str]) -> (i32, Value) {
    let path = format!("tests/programs/verdicts/{file}");
    let ran = finish(
        &mut judge(&[&["--json", "--cases", "20", &path][..], &NO_FIX, options].concat()),
        "",
    );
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
    // Each of its runs sleeps for 0.6 s, so no machine gets to the failure in time.
    let (code, cut) =
        report("slow-and-wrong.cpp", &["-p", "13460", "--deadline", "1", "--threads", "1"]);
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
    let found = expect("slow-dfs.py", &["--time-limit", "2"], "TLE", &[]);
    assert_eq!(found["mistake"], "no-visited-set");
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
fn answers_that_change_get_the_warning_for_a_flaky_program() {
    let found = expect("flaky.cpp", &[], "WA", &["unsteady"]);
    assert!(found["mistake"].is_null() && found["defects"] == json!([]), "{found}");
}

#[test]
#[ignore = "needs g++"]
fn what_works_by_luck_is_accepted_with_its_line() {
    let found = expect("row-too-short.cpp", &[], "AC", &["out-of-bounds"]);
    assert_eq!(found["defects"], defect("out-of-bounds", 11, None, false));
    expect_unset_variable(&[]);
}

/// Whether the variable happens to hold zero is the compiler's choice. Either way it is found, and
/// is the cause exactly if there is a failure.
fn expect_unset_variable(options: &[&str]) {
    let (_, found) = report("uninitialised.cpp", &[&["-p", "13460"], options].concat());
    let fails = found["verdict"] != "AC";
    let warnings = if fails { json!([]) } else { json!(["unset-variable"]) };
    assert_eq!(found["defects"], defect("unset-variable", 10, Some("s"), fails));
    assert_eq!(json!([found["lines"], found["warnings"]]), json!([[10], warnings]));
}

/// One compiler makes a crash of it, and another a wrong answer.
fn expect_missing_return(options: &[&str]) {
    let (_, found) = report("noreturn.cpp", &[&["-p", "13460"], options].concat());
    assert!(found["verdict"] == "RE" || found["verdict"] == "WA", "{found}");
    assert_eq!(found["defects"], defect("missing-return", 8, Some("mark"), true));
    assert_eq!(json!([found["lines"], found["warnings"]]), json!([[8], []]));
}

#[test]
#[ignore = "needs g++"]
fn a_missing_return_is_the_cause_of_its_failure() {
    expect_missing_return(&[]);
}

/// A g++ that refuses every command that matches the shell's `pattern`.
fn lacking(pattern: &str) -> String {
    format!("sh -c 'case $* in {pattern}) echo no; exit 1; esac; exec g++ \"$@\"' g++")
}

#[test]
#[ignore = "needs g++"]
fn a_compiler_with_no_sanitizer_library_still_shows_the_cause() {
    expect_missing_return(&["--compiler", &lacking("*address*")]);
}

#[test]
#[ignore = "needs g++"]
fn a_compiler_with_no_sanitizers_or_static_libraries_still_gives_what_it_can() {
    let compiler = ["--compiler", &lacking("*sanitize*|*-static*")];
    expect_missing_return(&compiler);
    expect_unset_variable(&compiler);
}
