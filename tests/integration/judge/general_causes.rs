//! Causes and fixes for problems that have no expert.

use serde_json::{Value, json};

use crate::support::judging::{LONG_DEADLINE, Workdir, last_object};

/// Judges `mine` against a Python program, on inputs of that format.
fn judge(
    [name, mine]: [&str; 2],
    accepted: &str,
    format: &str,
    options: &[&str],
) -> (Value, String) {
    let workdir = Workdir::with(&[(name, mine), ("blog.py", accepted), ("format.txt", format)]);
    let arguments = ["judge", name, "--against", "blog.py", "--format", "format.txt", "--json"];
    let more = ["--cases", "160", "--fixed", "fixed"];
    let report =
        last_object(&workdir.run(&[&arguments[..], &more, &LONG_DEADLINE, options].concat()));
    (report, workdir.read("fixed"))
}

const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";

#[test]
#[ignore = "needs g++ and Python"]
fn only_the_variable_that_overflows_is_widened() {
    let mine = "#include <cstdio>\nint main() {\n  int n, x;\n  int sum = 0;\n  scanf(\"%d\", &n);\n  \
        while (n--) {\n    scanf(\"%d\", &x);\n    sum += x;\n  }\n  printf(\"%d\\n\", sum);\n}\n";
    let (report, fixed) =
        judge(["a.cpp", mine], SUM, "N    N 1..50\na[N]    a 1..1000000000\n", &[]);
    assert_eq!(
        fixed,
        mine.replace("int sum", "long long sum").replace("%d\\n", "%lld\\n"),
        "{report}"
    );
    assert_eq!(json!([report["mistakes"], report["lines"]]), json!([["overflow"], [4, 10]]));
    // Shrinking ends by itself, at the least sum that overflows.
    assert_eq!(json!([report["expected"], report["cut_short"]]), json!(["2147483648\n", []]));
}

#[test]
#[ignore = "needs Python"]
fn state_from_the_last_case_and_a_wrong_word_each_get_a_reason_and_an_input() {
    let right = "seen = set()\nfor _ in range(int(input())):\n    seen = set()\n    \
        for word in input().split():\n        seen.add(word)\n    print('ALL' if len(seen) == 3 else len(seen))\n";
    let mine = right.replace("    seen = set()\n", "").replace("ALL", "All");
    let (report, fixed) =
        judge(["a.py", &mine], right, "T    T 1..4\nT lines: a b c    a b c 1..4\n", &[]);
    assert_eq!(fixed, right, "{report}");
    let mut mistakes =
        Vec::from_iter(report["mistakes"].as_array().unwrap().iter().map(Value::to_string));
    mistakes.sort();
    assert_eq!(mistakes.join(" "), r#""leftover-state" "output-format""#);
    let changes = report["changes"].as_array().unwrap();
    assert!(changes.len() == 2 && changes.iter().all(|it| it["input"].is_string()), "{report}");
}

#[test]
#[ignore = "needs Python"]
fn deep_recursion_is_named_and_endless_recursion_is_not() {
    let mine =
        "def total(n):\n    return n + total(n - 1) if n > 0 else 0\nprint(total(int(input())))\n";
    let (accepted, format) = ("n = int(input())\nprint(n * (n + 1) // 2)\n", "N    N 1..3000\n");
    let (report, fixed) = judge(["a.py", mine], accepted, format, &[]);
    assert_eq!(fixed, format!("import sys\nsys.setrecursionlimit(10 ** 6)\n{mine}"), "{report}");
    assert_eq!(report["mistakes"], json!(["recursion-depth"]));

    let (report, fixed) =
        judge(["a.py", &mine.replace("n - 1", "n + 1")], accepted, "N    N 1..300\n", &[]);
    assert_eq!((&*fixed, &report["mistakes"]), (mine, &json!([])), "{report}");
}

#[test]
#[ignore = "needs Python"]
fn a_test_is_deleted_and_not_made_constant() {
    let mine = "input()\ntotal = 0\nfor x in map(int, input().split()):\n    if x > 9:\n        continue\n    total += x\nprint(total)\n";
    let (report, fixed) = judge(["a.py", mine], SUM, "N    N 1..5\na[N]    a 1..10\n", &[]);
    assert_eq!(fixed, mine.replace("    if x > 9:\n        continue\n", ""), "{report}");
}

#[test]
#[ignore = "needs Python"]
fn a_needless_conditional_expression_is_dropped_and_not_put_out_of_reach() {
    let right = "a, b = map(int, input().split())\nprint(a + b)\n";
    let mine = right.replace("a + b", "a + b if a != 7 else a - b");
    let (report, fixed) = judge(["a.py", &mine], right, "a b    a 1..9, b 1..100\n", &[]);
    assert_eq!(fixed, right, "{report}");
}

#[test]
#[ignore = "needs Python"]
fn time_that_grows_too_fast_gets_its_order_and_its_hot_loop() {
    let mine = "n = int(input())\na = list(map(int, input().split()))\ntotal = 0\nfor x in a:\n    \
        for y in a:\n        total += y\nprint(total // n)\n";
    let format = "N    N 1..30000\na[N]    a 1..9\n";
    let (report, _) = judge(["a.py", mine], SUM, format, &["--time-limit", "1"]);
    let found = json!([report["verdict"], report["mistakes"], report["lines"]]);
    assert_eq!(found, json!(["TLE", ["slow-growth"], [5]]), "{report}");
}

#[test]
#[ignore = "needs Python"]
fn two_changes_that_help_only_together_are_found() {
    let right = "a, b = input().split()\nprint(sorted(a) == sorted(b), len(a) - len(b))\n";
    let mine = right.replace("sorted", "set");
    let (report, fixed) = judge(["a.py", &mine], right, "a b    a b 111..122\n", &[]);
    assert_eq!(fixed, right, "{report}");
}

#[test]
#[ignore = "needs Python"]
fn answers_that_are_printed_before_a_crash_are_no_debug_output() {
    let right = "while True:\n    word = input()\n    if int(word) == 0:\n        break\n    print(len(word), word)\n";
    let format = "lines until \"0\": a    a 1..999\n";
    let (report, fixed) = judge(["a.py", &right.replace("== 0", "== -1")], right, format, &[]);
    assert_eq!(fixed, right, "{report}");
}
