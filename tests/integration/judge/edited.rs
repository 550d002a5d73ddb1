//! A right program with a few lines changed: which of its files count, and what causes its failure.

use std::fs;
use std::path::Path;

use crate::support::finish;
use crate::support::judging::{FEWER_HEADERS, NO_FIX, judge, last_object};
use serde_json::{Value, json};

fn edited(file: &str, changes: &[(&str, &str)]) -> Value {
    let right = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/programs").join(file);
    let text = changes.iter().fold(fs::read_to_string(right).unwrap(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    });
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    fs::write(&path, text).unwrap();
    last_object(&finish(judge(&["--json", "--cases", "5"]).args(NO_FIX).arg(path), ""))
}

#[test]
#[ignore = "needs Python"]
fn a_run_decides_which_files_are_the_input_and_the_output() {
    let (start, end) = ("n, m =", "print(solve())");
    let reads = "f = open('13460.txt')\ndef input(): return f.readline().strip()\nn, m =";
    let writes = "if n > 10: print(board)\nprint(solve(), file=open('a/output.txt', 'w'))";
    let swaps = "import sys\nsys.stdout = open('out.txt', 'w')\nprint(board)\n\
        sys.stdout = sys.__stdout__\nprint(solve())";
    let logs = "print(board, file=open('output.txt', 'w'))\nprint(solve())";
    let only_logs = "print(board, solve(), file=open('run.txt', 'w'))";
    let logs_the_truth = "print(solve(), file=open('output.txt', 'w'))\nprint(solve() + 1)";
    for (changes, verdict, warnings) in [
        (&[(start, reads)][..], "AC", &["fixed-input"][..]),
        (&[(end, writes)], "AC", &["fixed-output"]),
        (&[(start, reads), (end, writes)], "AC", &["fixed-input", "fixed-output"]),
        (&[(end, swaps)], "AC", &[]),
        (&[(end, logs)], "AC", &[]),
        (&[(end, only_logs)], "WA", &[]),
        (&[(end, logs_the_truth)], "WA", &[]),
    ] {
        let report = edited("marble.py", changes);
        assert_eq!(
            json!([report["verdict"], report["warnings"]]),
            json!([verdict, warnings]),
            "{changes:?}"
        );
        assert!(!report["actual"].to_string().contains('#'), "{report}");
    }
}

/// The verdict, and the kind of each defect with whether it is the cause.
fn defects(changes: &[(&str, &str)]) -> Value {
    let report = edited("marble.cpp", &[&[FEWER_HEADERS.into()], changes].concat());
    let brief = |defect: &Value| json!([defect["kind"], defect["is_cause"]]);
    json!([
        report["verdict"],
        Vec::from_iter(report["defects"].as_array().unwrap().iter().map(brief))
    ])
}

#[test]
#[ignore = "needs g++"]
fn a_harmless_overrun_is_not_blamed_for_another_crash() {
    let overrun = ("cin >> n >> m;", "cin >> n >> m; vector<char> spare(n); spare[n] = 1;");
    let answer = "cout << solve(start) << '\\n';";
    let exits = defects(&[overrun, (answer, "return 3;")]);
    assert_eq!(exits, json!(["RE", [["out-of-bounds", false]]]));
    let crashes = defects(&[overrun, (answer, "\n*(volatile int *)(long)n = 1;")]);
    assert_eq!(crashes, json!(["RE", [["bad-address", true], ["out-of-bounds", false]]]));
}

#[test]
#[ignore = "needs g++"]
fn a_missing_return_that_changes_nothing_is_not_the_cause() {
    let changes = [
        ("int main() {", "int note(int n) { if (n < 0) return 1; }\nint main() {"),
        ("cout << solve(start)", "note(n); cout << solve(start) * 3"),
    ];
    assert_eq!(defects(&changes), json!(["WA", [["missing-return", false]]]));
}

#[test]
#[ignore = "needs g++"]
fn a_reference_that_outlives_its_element_is_warned_of() {
    let dangling = "cin >> n >> m; vector<int> all{n}; int &first = all[0]; all.resize(99); \
        volatile int copy = first;";
    assert_eq!(defects(&[("cin >> n >> m;", dangling)]), json!(["AC", [["freed-memory", false]]]));
}
