//! Programs as people keep them, and what is said of those that do not build or start.

use std::fs;

use crate::support::judging::{
    CPP, FEWER_HEADERS, JAVA, JAVASCRIPT, ONLY_VERDICT, PYTHON, Workdir, edited, outcome,
};
use serde_json::{Value, json};

const LATE_LIMIT: [&str; 2] = ["count >= 10", "count > 10"];

fn assert_kept_form(name: &str, verdict: &str, warnings: &[&str]) {
    let report = Workdir::new().judge(
        &format!("{}/tests/programs/forms/{name}", env!("CARGO_MANIFEST_DIR")),
        &ONLY_VERDICT,
    );
    assert_eq!(outcome(&report), json!([verdict, warnings]), "{name}: {report}");
}

fn assert_accepted(name: &str, text: &str, warnings: &[&str]) {
    let report = Workdir::with(&[(name, text)]).judge(name, &[]);
    assert_eq!(outcome(&report), json!(["AC", warnings]), "{text}\n{report}");
}

#[test]
#[ignore = "needs g++"]
fn visual_studios_habits_get_a_warning() {
    for name in ["scanf_s.cpp", "stdafx.cpp", "windows.cpp", "voidmain.cpp"] {
        assert_kept_form(name, "AC", &["visual-studio"]);
    }
    let habits = [
        [
            "#include <bits/stdc++.h>",
            "#include \"pch.h\"\n#include <conio.h>\n#include <windows.h>\n#include <bits/stdc++.h>",
        ],
        [
            "int main() {",
            "void main(int argc, char *argv[]) {\nFILE *in; freopen_s(&in, \"in.txt\", \"r\", stdin);",
        ],
        [
            "cin >> n >> m;",
            "char mark, row[12], copy[12]; __int64 wide; scanf_s(\"%d%c%lld \", &n, &mark, 1, &wide); m = wide;",
        ],
        [
            "cin >> board[y];",
            "gets_s(row); strcpy_s(copy, row); sprintf_s(row, sizeof row, \"%s\", copy); board[y] = row;",
        ],
        ["'\\n';", "endl; Sleep(0); system(\"pause\"); std::system(\"cls\"); _getch(); return;"],
    ];
    assert_accepted("a.cpp", &edited(CPP, &habits), &["visual-studio", "fixed-input"]);
    let careful = [
        [
            "string board",
            "#define scanf_s scanf\n#ifdef _MSC_VER\n#include <conio.h>\n#endif\nstring board",
        ],
        ["cin >> n >> m", "scanf_s(\"%d %d\", &n, &m)"],
    ];
    assert_accepted("a.cpp", &edited(CPP, &careful), &[]);
    let own = "typedef long long __int64; int index; struct Game { void main() {} };\nint main(){";
    let names = [
        ["int main(){", own],
        ["using namespace std;", "#include <Windows.h>\nusing std::queue; int min = 11;"],
    ];
    assert_accepted(
        "a.cpp",
        &edited("tests/programs/forms/scanf_s.cpp", &names),
        &["visual-studio"],
    );
}

#[test]
#[ignore = "needs gcc"]
fn old_c_is_accepted_as_on_the_online_judge() {
    assert_kept_form("old-c.c", "AC", &[]);
    let old = "tests/programs/forms/old-c.c";
    assert_accepted(
        "a.c",
        &edited(old, &[["int main(){", "main(){char*p=q;int k=p;if(!k)return;"]]),
        &[],
    );
    let studio = [
        ["int main()", "void main(void)"],
        ["return 0;}", "}"],
        ["scanf(\"%s\",b[i])", "scanf_s(\"%s\",b[i],12)"],
    ];
    assert_accepted("a.c", &edited(old, &studio), &["visual-studio"]);
}

#[test]
#[ignore = "needs g++"]
fn old_cpp_is_accepted_and_odd_spaces_get_a_warning() {
    assert_accepted(
        "a.cpp",
        &edited(CPP, &[["int steps = 0;", "register int steps = 0; char row[1] = {y};"]]),
        &[],
    );
    assert_kept_form("nbsp.cpp", "AC", &["non-breaking-space"]);
    assert_accepted("a.cpp", &edited(CPP, &[["as students", "as\u{a0}students"]]), &[]);
}

#[test]
#[ignore = "needs g++"]
fn cpp_in_several_files_gets_its_fix_in_the_users_own() {
    let whole = edited(CPP, &[FEWER_HEADERS, ["[4] < 10", "[4] <= 10"]]);
    let (head, rest) = whole.split_once("int roll(").unwrap();
    let (roll, rest) = rest.split_once("int solve(").unwrap();
    let header =
        head.replace("string board", "extern string board").replace("bool v", "static bool v");
    let main = format!("#include \"공통/보드.h\"\nint roll(int &, int &, int);\nint solve({rest}");
    let workdir = Workdir::with(&[
        ("a.cpp", &main),
        ("공통/보드.h", &header),
        ("공통/보드.cpp", "#include \"보드.h\"\nstring board[10];"),
        ("굴리기.cpp", &format!("#include \"공통/보드.h\"\nint roll({roll}")),
        ("1000.cpp", "int roll(int &, int &, int) {}\nint main() {}"),
    ]);
    let report = workdir.judge("a.cpp", &[]);
    assert_eq!(
        json!([outcome(&report), report["lines"]]),
        json!([["WA", ["several-files"]], [5]]),
        "{report}"
    );
    assert!(report["patch"].as_str().unwrap().starts_with("--- a/a.cpp\n"));
}

#[test]
#[ignore = "needs a JDK"]
fn java_in_several_files_is_built_without_the_other_exercises() {
    assert_kept_form("two-files-java/Main.java", "WA", &["several-files"]);
    let workdir = Workdir::with(&[
        (
            "백준/Main.java",
            &edited(
                JAVA,
                &[
                    ["import", "package 백준; import"],
                    ["count <= 10", "count <= new Limit().tilts"],
                ],
            ),
        ),
        (
            "백준/B1000.java",
            "package 백준; public class B1000 {} class Limit { int tilts = new 횟수().most; }",
        ),
        ("백준/횟수.java", "package 백준; public class 횟수 { int most = 10; }"),
        ("백준/Queue.java", "package 백준; public class Queue { unfinished"),
    ]);
    assert_eq!(
        outcome(&workdir.judge("백준/Main.java", &[])),
        json!(["AC", ["package", "several-files"]])
    );
}

#[test]
#[ignore = "needs Python"]
fn python_runs_with_its_modules_which_start_afresh_for_each_case() {
    assert_kept_form("two-files-py/main.py", "WA", &["several-files"]);
    let whole = edited(PYTHON, &[LATE_LIMIT]);
    let (reading, rest) = whole.split_once("def solve").unwrap();
    let main = format!("from 도구.board import *\ndef solve{rest}");
    let workdir =
        Workdir::with(&[("a.py", &main), ("도구/board.py", reading), ("collections.py", "1 / 0")]);
    let report = workdir.judge("a.py", &[]);
    assert!(report["patch"].is_string() && report["lines"] == json!([7]), "{report}");
    assert_eq!(workdir.run(&["judge", "a.py", "--fixed", "도구/board.py"]).code, 2);
}

#[test]
#[ignore = "needs Python"]
fn a_notebook_gets_its_line_by_cell_and_its_fix_as_a_notebook() {
    assert_kept_form("nb.ipynb", "AC", &["notebook"]);
    let notebook = |text: &str| {
        let code = |cell: &str| json!({ "cell_type": "code", "source": Vec::from_iter(cell.split_inclusive('\n')) });
        let cells = ["%%time\n!pip list"].into_iter().chain(text.split("\n\n\n")).map(code);
        format!("{:#}", json!({ "cells": Vec::from_iter(cells) }))
    };
    let wrong = notebook(&edited(PYTHON, &[LATE_LIMIT]));
    let workdir = Workdir::with(&[("a.ipynb", &wrong)]);
    let shown = workdir.run(&["a.ipynb", "--fixed", "b.ipynb"]).stdout;
    assert!(
        shown.contains("a.ipynb, cell 4:6:") && shown.contains("@@ cell 4, line 5 @@"),
        "{shown}"
    );
    assert_eq!(workdir.read("b.ipynb"), notebook(&edited(PYTHON, &[])));
    let line = workdir.judge("a.ipynb", &[])["lines"][0].as_u64().unwrap();
    assert!(wrong.lines().nth(line as usize - 1).unwrap().contains("count > 10"));
}

#[test]
#[ignore = "needs Python"]
fn a_fix_keeps_the_odd_spaces_of_a_pasted_program() {
    let pasted = |faults: &[[&str; 2]]| edited(PYTHON, faults).replace(' ', "\u{a0}");
    let workdir = Workdir::with(&[("a.py", &pasted(&[LATE_LIMIT]))]);
    assert_eq!(
        outcome(&workdir.judge("a.py", &["--fixed", "b.py"])),
        json!(["WA", ["non-breaking-space"]])
    );
    assert_eq!(workdir.read("b.py"), pasted(&[]));
}

#[test]
#[ignore = "needs Python"]
fn a_count_of_cases_is_given_to_a_program_that_reads_one() {
    assert_kept_form("swea.py", "AC", &["case-count"]);
    let (count, label) =
        (["n, m =", "input(); n, m ="], ["print(solve())", "print('#1', solve())"]);
    assert_accepted("a.py", &edited(PYTHON, &[count]), &["case-count"]);
    let from_a_file = ["n, m =", "import sys; sys.stdin = open(__file__ + '.in'); input(); n, m ="];
    assert_accepted("a.py", &edited(PYTHON, &[from_a_file, label]), &["fixed-input", "case-count"]);
    let never_reset = [["T = int", "seen = set()\nT = int"], ["; seen = {(rx, ry, bx, by)}", ""]];
    let workdir = Workdir::with(&[("a.py", &edited("tests/programs/forms/swea.py", &never_reset))]);
    let report = workdir.judge("a.py", &["--save", "bad.txt"]);
    assert_eq!(
        [&report["verdict"], &report["case"], &report["input"]],
        ["WA", "two-cases", &workdir.read("bad.txt")]
    );
    let workdir = Workdir::with(&[
        ("a.py", &edited(PYTHON, &[count, label, LATE_LIMIT])),
        ("b.py", &edited(PYTHON, &[label])),
    ]);
    let report = workdir.judge("a.py", &[]);
    assert!(report["mistakes"] == json!(["extra-tilt"]) && report["patch"].is_string(), "{report}");
    assert_eq!(outcome(&workdir.judge("b.py", &ONLY_VERDICT)), json!(["WA", []]));
}

#[test]
#[ignore = "needs Python"]
fn an_input_file_whose_name_is_computed_gets_the_case() {
    let openings = [
        "open(os.path.join(os.path.dirname(__file__), 'inputs', '1.txt'))",
        "open(__file__.replace('.py', '.txt'), 'r')",
        "open(f'{os.getcwd()}/cases/{1 + 2}', encoding='utf-8')",
        "(pathlib.Path(__file__).parent / 'cases' / 'in.txt').open()",
        "io.StringIO(pathlib.Path(__file__).with_suffix('.in').read_text())",
    ];
    for opening in openings {
        let start = format!("import io, os, pathlib, sys\nsys.stdin = {opening}\nn, m =");
        assert_accepted("a.py", &edited(PYTHON, &[["n, m =", &start]]), &["fixed-input"]);
    }
}

#[test]
#[ignore = "needs a JDK, g++ and Node.js"]
fn so_does_one_in_the_other_languages() {
    let java = [
        ["(System.in)", "(new java.io.File(System.getProperty(\"user.home\"), \"case\" + 1))"],
        ["args)", "args) throws Exception"],
    ];
    let cpp = [[
        "int n, m;",
        "char name[20]; sprintf(name, \"%d/%s\", 1, \"a\"); freopen(name, \"r\", stdin); int n, m;",
    ]];
    let script = [["\"/dev/stdin\"", "require(\"path\").join(__dirname, \"..\", \"input.txt\")"]];
    for (name, text) in [
        ("Main.java", edited(JAVA, &java)),
        ("a.cpp", edited(CPP, &cpp)),
        ("a.js", edited(JAVASCRIPT, &script)),
    ] {
        assert_accepted(name, &text, &["fixed-input"]);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_runs_with_its_modules() {
    let main = edited(JAVASCRIPT, &[["count >= 10", "count >= require('../lib/limit').tilts"]]);
    let workdir = Workdir::with(&[("풀이/a.js", &main), ("lib/limit.js", "exports.tilts = 10;")]);
    assert_eq!(outcome(&workdir.judge("풀이/a.js", &[])), json!(["AC", ["several-files"]]));
}

/// Each program's report must be its error at that line, and then advice with those words.
fn assert_advice(name: &str, programs: &[(&str, Option<usize>, &str)]) {
    for &(text, line, advice) in programs {
        let workdir = Workdir::with(&[(name, text)]);
        let ran = workdir.run(&["judge", "-p", "13460", name]);
        let last = ran.stdout.lines().last().unwrap_or_default();
        assert!(
            ran.code == 1 && last.starts_with("Advice: ") && last.contains(advice),
            "{}{}",
            ran.stdout,
            ran.stderr
        );
        assert!(!ran.stdout.contains("Input:"), "{}", ran.stdout);
        assert_eq!(workdir.judge(name, &[])["lines"], Value::from_iter(line), "{text}");
    }
}

#[test]
#[ignore = "needs g++"]
fn common_errors_in_cpp_get_advice() {
    assert_advice(
        "내 코드.cpp",
        &[
            (
                "#include <variant>\nusing namespace std;\nint visit[9];\nint main() { visit[0] = 1; }",
                Some(4),
                "another",
            ),
            (
                "int main() {\n  char a[9]; memset(a, 0, 9); // error: expected ';'\n}",
                Some(2),
                "header",
            ),
            ("int main() {\n  int a = 1 return a;\n}", Some(2), "semicolon"),
            ("int main() {", Some(1), "brackets"),
            ("#include \"lost.h\"\n", Some(1), "not here"),
            ("int mian() { return 0; }", None, "`main`"),
        ],
    );
}

#[test]
#[ignore = "needs Python, a JDK and Node.js"]
fn common_errors_and_missing_modules_get_advice_in_the_other_languages() {
    assert_advice(
        "a.py",
        &[
            ("import sys\nimport no_such_module", Some(2), "standard library"),
            ("if 1:\n  a = 1\n   b = 2", Some(3), "Indent"),
            ("print 1", Some(1), "Python 2"),
            ("print(“a”)", Some(1), "curly"),
        ],
    );
    assert_advice("a.js", &[("require('no-such-module');", Some(1), "standard library")]);
    let reads = "class Main {\n  void read() { System.in.read(); }\n}";
    assert_advice(
        "A.java",
        &[(reads, Some(2), "throws"), ("public class Main {}", None, "`main`")],
    );
}

#[test]
fn what_is_no_program_is_told_how_to_go_on() {
    let workdir = Workdir::with(&[("a.rb", "puts 1"), ("a.ipynb", "{\n]")]);
    for (name, words) in
        [("a.rb", "-- COMMAND"), ("a.ipynb", "line 2, column 1"), ("b.java", "no such file")]
    {
        let ran = workdir.run(&[name]);
        assert!(ran.code == 3 && ran.stderr.contains(words), "{}", ran.stderr);
    }
    assert_eq!(fs::read_dir(&workdir.temporary).unwrap().count(), 0);
}
