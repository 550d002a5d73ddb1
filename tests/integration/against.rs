//! Any problem, from accepted programs and the problem's page.

use std::fs;

use serde_json::{Value, json};

use crate::support::judging::{LONG_DEADLINE, Workdir, last_object};
use crate::support::{Ran, finish, run};

const PAGE: &str = "합\n시간 제한\t메모리 제한\n1 초\t64 MB\n문제\n더하시오.\n입력\n첫째 줄에 N(1 ≤ N ≤ 3,000)이, 둘째 줄에 N개의 수 A_i가 주어진다. (1 ≤ A_i ≤ 1,000,000)\n\
                    출력\n합을 출력한다.\n예제 입력 1\n3\n4 1 4\n예제 출력 1\n9\n4+1+4는 9이다.\n";
const FORMAT: &str = "N  N 1..3000\nA[N]  A 1..1000000\n";
const AGAINST: [&str; 4] = ["--against", "right.c", "--statement", "page.txt"];

/// Returns a program that adds the numbers up in that type, and then runs `last`.
fn sum(kind: &str, last: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{\n  int n, x;\n  {kind} sum = 0;\n  scanf(\"%d\", &n);\n  for (int i = 0; i < n; i++) {{\n    scanf(\"%d\", &x);\n    sum += x;\n  }}\n  {last}\n  printf(\"%lld\\n\", (long long)sum);\n}}\n"
    )
}

fn workdir(files: &[(&str, &str)]) -> Workdir {
    let (right, single) = (sum("long long", ""), sum("long long", "if (n == 1) sum = 0;"));
    Workdir::with(&[&[("page.txt", PAGE), ("right.c", &right), ("a.c", &single)], files].concat())
}

fn judge(workdir: &Workdir, options: &[&[&str]]) -> Ran {
    let usual = ["judge", "a.c", "--cases", "100", "--stop-after", "shrink"];
    workdir.run(&[&usual, &LONG_DEADLINE[..], &options.concat()].concat())
}

fn report(workdir: &Workdir, options: &[&[&str]]) -> Value {
    last_object(&judge(workdir, &[&["--json"], &options.concat()]))
}

fn assert_says(ran: &Ran, code: i32, phrases: &[&str]) {
    let said = format!("{}{}", ran.stdout, ran.stderr);
    assert!(
        ran.code == code && phrases.iter().all(|it| said.contains(it)),
        "{phrases:?} {}\n{said}",
        ran.code
    );
}

#[test]
fn a_difference_is_a_verdict_only_once_the_format_has_no_guesses() {
    let workdir = workdir(&[]);
    let found = report(&workdir, &[&AGAINST, &["--save-format", "f.txt"]]);
    let facts = ["verdict", "failure", "input", "assumptions", "against", "time_limit_ms"]
        .map(|key| &found[key]);
    assert_eq!(
        json!(facts),
        json!(["DIFF", "WA", "1\n1\n", ["no other rules?"], ["right.c"], 1000])
    );

    let edited = ["--format", "f.txt"];
    assert_eq!(report(&workdir, &[&AGAINST, &edited])["verdict"], "DIFF");
    let saved = workdir.read("f.txt");
    fs::write(workdir.folder.join("f.txt"), saved.replace('?', "")).unwrap();
    let found = report(&workdir, &[&AGAINST, &edited]);
    assert_eq!((&found["verdict"], &found["assumptions"]), (&json!("WA"), &json!([])));
    // The edited file is the user's now.
    assert_says(&judge(&workdir, &[&AGAINST, &["--save-format", "f.txt"]]), 3, &["f.txt"]);

    fs::write(workdir.folder.join("f.txt"), saved.replace("1..3000", "2..3000")).unwrap();
    let same =
        ["SAME: ", "samples: 1", "the largest that the format allows: ", "Not tried", "N 2..3000"];
    assert_says(&judge(&workdir, &[&AGAINST, &edited]), 0, &same);
}

#[test]
fn the_largest_inputs_show_an_overflow() {
    let found =
        report(&workdir(&[("a.c", &sum("int", ""))]), &[&AGAINST, &["--stop-after", "verdict"]]);
    assert_eq!((&found["verdict"], &found["expected"]), (&json!("DIFF"), &json!("3000000000\n")));
}

#[test]
fn a_sample_or_a_validator_makes_an_input_legal() {
    let validator = "#include <stdio.h>\nint main(void) { int n, x; scanf(\"%d %d\", &n, &x); return x < 2; }\n";
    let found = report(&workdir(&[("v.c", validator)]), &[&AGAINST, &["--validator", "v.c"]]);
    assert_eq!((&found["verdict"], &found["input"]), (&json!("WA"), &json!("1\n2\n")));

    let workdir =
        workdir(&[("a.c", &sum("long long", "return 1;")), ("t/1.in", "\u{feff}2\r\n7 8")]);
    let found = report(&workdir, &[&["--against", "right.c", "--tests", "t"]]);
    assert_eq!((&found["verdict"], &found["input"]), (&json!("RE"), &json!("2\n7 8\n")));
}

#[test]
fn an_input_on_which_an_accepted_program_misbehaves_is_dropped() {
    let overruns = "static int a[2]; volatile int at = n == 1 ? 2 : 0; sum += a[at] * 0;";
    for (first, second, counted) in [
        ("if (n == 1) return 1;", "", "dropped"),
        ("if (n == 1) return 0;", "", "dropped"),
        ("if (n == 1) sum = 987654321;", "", "dropped"),
        (overruns, "", "dropped"),
        ("", "if (n == 1) sum++;", "disputed"),
    ] {
        let workdir = workdir(&[
            ("right.c", &sum("long long", first)),
            ("other.c", &sum("long long", second)),
        ]);
        let found = report(&workdir, &[&AGAINST, &["--against", "other.c", "--cases", "24"]]);
        assert!(
            found["verdict"] == "SAME" && found["tried"][0][counted].as_u64() > Some(0),
            "{first}{second}: {found}"
        );
    }
}

#[test]
fn several_answers_call_for_a_checker() {
    let page = PAGE.replace("합을 출력한다.", "답이 여러 개이면 아무거나 출력한다.");
    let checker = "#include <stdio.h>\nint main(int c, char **v) { long long x = -1; fscanf(fopen(v[2], \"r\"), \"%lld\", &x); return x < 0; }\n";
    let several =
        workdir(&[("page.txt", &page), ("a.c", &sum("long long", "sum++;")), ("c.c", checker)]);
    let ran = several.run(&[&["judge", "a.c"], &AGAINST[..]].concat());
    assert_says(&ran, 1, &["DIFF: ", "not another right one", "--checker"]);
    assert!(!ran.stdout.contains("Fix:"));
    assert_eq!(
        report(&several, &[&AGAINST, &["--checker", "c.c", "--cases", "8"]])["verdict"],
        "SAME"
    );

    let other = workdir(&[("other.c", &sum("long long", "sum++;"))]);
    assert_says(
        &judge(&other, &[&AGAINST, &["--against", "other.c"]]),
        3,
        &["other.c and right.c disagree", "--checker"],
    );
    assert_says(
        &judge(&other, &[&["--against", "other.c"], &AGAINST[2..]]),
        3,
        &["other.c does not give the answer of sample-1"],
    );
}

#[test]
fn a_sample_is_asked_for_and_bad_parts_are_named() {
    let bad = [
        ("bad.txt", "N  N 1..9\nA[N]  A 1..M\n"),
        ("narrow.txt", "N  N 1..2\nA[N]  A 1..9\n"),
        ("2178.c", &sum("int", "")),
    ];
    let workdir = workdir(&bad);
    let paste = |text| {
        finish(
            &mut workdir.command(&["a.c", "--against", "right.c", "--stop-after", "shrink"]),
            text,
        )
    };
    assert_says(&paste("3\n4 1 4"), 1, &["paste", "DIFF: "]);
    assert_says(&paste(""), 3, &["there is no sample"]);
    assert_says(
        &judge(&workdir, &[&AGAINST, &["--format", "bad.txt"]]),
        3,
        &["bad.txt: line 2, column 12", "A 1..M\n"],
    );
    assert_says(
        &judge(&workdir, &[&AGAINST, &["--format", "narrow.txt"]]),
        3,
        &["rejects sample-1", "`N 1..2`"],
    );
    assert_says(&judge(&workdir, &[&AGAINST, &["--against", "absent.c"]]), 3, &["absent.c"]);
    assert_says(&judge(&workdir, &[&AGAINST, &["--save-format", "right.c"]]), 2, &["right.c"]);
    assert_says(&judge(&workdir, &[&AGAINST, &["-p", "13460"]]), 2, &["built-in"]);
    assert_says(&workdir.run(&["2178.c"]), 3, &["tiltile judge 2178.c --against "]);
}

#[test]
fn a_folders_format_generates_validates_and_shrinks() {
    let (solution, guessed) = (sum("long long", ""), format!("{FORMAT}no other rules?\n"));
    let workdir = workdir(&[
        ("p/format.txt", FORMAT),
        ("p/solution.c", &solution),
        ("p/1.in", "2\n7 8\n"),
        ("guessed.txt", &guessed),
        ("empty.in", "0\n\n"),
    ]);
    let found = report(&workdir, &[&["-p", "p"]]);
    assert_eq!((&found["verdict"], &found["input"]), (&json!("WA"), &json!("1\n1\n")));
    assert_eq!(report(&workdir, &[&["-p", "p", "--format", "guessed.txt"]])["verdict"], "DIFF");

    let made = workdir.run(&["generate", "--format", "p/format.txt", "--seed", "5"]).stdout;
    assert_says(
        &finish(&mut workdir.command(&["validate", "--format", "p/format.txt"]), made),
        0,
        &["valid"],
    );
    assert_says(&workdir.run(&["validate", "-p", "p", "empty.in"]), 3, &["`N 1..3000`"]);
    assert_says(
        &workdir.run(&["validate", "--format", "guessed.txt", "p/1.in"]),
        3,
        &["has guesses"],
    );
}

#[test]
#[ignore = "needs Python"]
fn the_readmes_show_what_the_command_prints() {
    for (readme, language) in [("README.md", "en"), ("README.ko.md", "ko")] {
        let readme = fs::read_to_string(readme).unwrap();
        let mut lines = readme.lines().skip_while(|line| !line.contains("--against examples"));
        let command = Vec::from_iter(
            lines
                .next()
                .unwrap()
                .split(' ')
                .skip(2)
                .chain(["--lang", language])
                .chain(LONG_DEADLINE),
        );
        // The number of cases depends on the machine's speed.
        let shown = lines
            .take_while(|line| *line != "```")
            .filter(|line| *line != "..." && !line.contains("cases.") && !line.contains("케이스 "));
        assert_says(&run(&command, ""), 1, &Vec::from_iter(shown));
    }
}

#[test]
fn accepted_programs_that_disagree_on_legal_inputs_show_several_answers() {
    let odd = sum("long long", "if (n % 2 == 0) sum++;");
    let workdir = workdir(&[("other.c", &odd), ("f.txt", FORMAT)]);
    let found = report(&workdir, &[&AGAINST, &["--against", "other.c", "--format", "f.txt"]]);
    assert_eq!(
        (&found["verdict"], &found["assumptions"]),
        (&json!("DIFF"), &json!(["one right answer?"]))
    );
}

#[test]
fn a_real_number_is_wrong_only_beyond_an_error_that_is_known() {
    let prints = |text| format!("#include <stdio.h>\nint main(void) {{ puts(\"{text}\"); }}\n");
    for (output, own, verdict) in [
        ("It must be accurate to within 10^-2.", "0.329", "SAME"),
        ("It must be accurate to within 10^-2.", "0.3", "WA"),
        ("Print a third.", "0.33", "DIFF"),
    ] {
        let page = format!(
            "Input\nN\nOutput\n{output}\nSample Input\n3\nOutput for the Sample Input\n0.333\n"
        );
        let theirs = if verdict == "DIFF" { "0.333" } else { "0.341" };
        let workdir =
            workdir(&[("page.txt", &page), ("right.c", &prints(theirs)), ("a.c", &prints(own))]);
        assert_eq!(
            report(&workdir, &[&AGAINST, &["--cases", "0"]])["verdict"],
            verdict,
            "{output}"
        );
    }
}

#[test]
fn nothing_to_compare_on_is_an_error_and_no_pass() {
    let workdir = workdir(&[
        ("p/format.txt", "N  N 1..10^9, N % 100000 == 77777\n"),
        ("p/solution.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }\n"),
        ("p/1.in", "77777\n"),
        ("f.txt", FORMAT),
        ("fails.c", "int main(void) { return 1; }\n"),
    ]);
    assert_says(&judge(&workdir, &[&["-p", "p"]]), 3, &["no input that meets"]);
    assert_says(&workdir.run(&["generate", "-p", "p"]), 3, &["no input that meets"]);
    assert_says(
        &judge(&workdir, &[&["--against", "fails.c", "--format", "f.txt"]]),
        3,
        &["fails.c fails on every"],
    );
}
