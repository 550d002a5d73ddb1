//! Lines and fixes, for faults that are planted in programs of several styles, alone and in pairs.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::finish;
use crate::support::judging::{LONG_DEADLINE, PYTHON, Workdir, edited, judge, last_object};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A right program with some of its text replaced.
struct Planted {
    folder: TempDir,
    path: PathBuf,
    right: String,
}

impl Planted {
    fn new(program: &str, faults: &[[&str; 2]]) -> Self {
        let (folder, right) = (tempfile::tempdir().unwrap(), fs::read_to_string(program).unwrap());
        let path = folder.path().join(Path::new(program).file_name().unwrap());
        fs::write(&path, edited(program, faults)).unwrap();
        Self { folder, path, right }
    }

    fn beside(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().to_owned()
    }

    fn judge(&self, options: &[&str]) -> crate::support::Ran {
        finish(
            &mut judge(
                &[&LONG_DEADLINE[..], &["-p", "13460", self.path.to_str().unwrap()], options]
                    .concat(),
            ),
            "",
        )
    }

    /// The fix is the very text that was there before.
    fn assert_restored(&self, mistakes: &[&str], lines: &[usize]) {
        self.assert_restored_with(&[], mistakes, lines);
    }

    fn assert_restored_with(&self, options: &[&str], mistakes: &[&str], lines: &[usize]) {
        let fixed = self.beside("fixed");
        let report = last_object(&self.judge(&[&["--json", "--fixed", &fixed], options].concat()));
        assert_eq!(fs::read_to_string(fixed).ok().as_ref(), Some(&self.right), "{report}");
        assert_eq!(sorted(&report["lines"]), sorted(&json!(lines)), "{report}");
        assert_eq!(sorted(&report["mistakes"]), sorted(&json!(mistakes)), "{report}");
    }
}

fn sorted(list: &Value) -> Vec<String> {
    let mut items: Vec<_> = list.as_array().unwrap().iter().map(Value::to_string).collect();
    items.sort();
    items
}

#[test]
#[ignore = "needs Python"]
fn python_with_a_fault_under_debug_output() {
    let faults = [
        ["count >= 10", "count > 10"],
        ["    while queue:\n", "    while queue:\n        print(queue)\n"],
    ];
    Planted::new(PYTHON, &faults).assert_restored(&["extra-tilt", "extra-output"], &[20, 22]);
}

#[test]
#[ignore = "needs Python"]
fn python_that_moves_whole_boards_with_two_faults() {
    let faults = [["1, 0, ry > by", "1, 0, ry < by"], ["range(1, 11)", "range(1, 10)"]];
    Planted::new("tests/programs/styles/whole_boards.py", &faults)
        .assert_restored(&["wrong-marble-first", "tilt-too-few"], &[30, 44]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_with_two_faults() {
    let faults = [["cnt > 10", "cnt >= 10"], ["== 'O') continue;", "== 'O') break;"]];
    let planted = Planted::new("tests/programs/styles/WinsWhenTaken.java", &faults);
    let fixed = planted.beside("fixed");
    let report = last_object(&planted.judge(&["--json", "--fixed", &fixed]));
    assert_eq!(fs::read_to_string(fixed).ok(), Some(planted.right), "{report}");
    assert_eq!(sorted(&report["lines"]), ["40", "46"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_with_classes_and_a_wrong_member() {
    let faults = [["red.x == blue.x", "red.x == blue.y"]];
    let planted = Planted::new("benches/programs/Main.java", &faults);
    let report = last_object(&planted.judge(&["--json"]));
    assert!(report["patch"].as_str().is_some_and(|it| it.contains("red.x == blue.x")), "{report}");
    assert_eq!(report["lines"], json!([44]));
}

#[test]
#[ignore = "needs g++"]
fn cpp_that_tries_every_sequence_keeps_its_limit_in_the_fix() {
    let faults = [["(red > blue)", "(red < blue)"]];
    Planted::new("tests/programs/styles/every_sequence.cpp", &faults)
        .assert_restored(&["wrong-marble-first"], &[24]);
}

/// Clang's build is quick enough to keep the limit, so the patched, instrumented program runs out of fuel where a
/// build of its own, such as one with a larger `board`, does not.
#[test]
#[ignore = "needs clang++-16"]
fn with_clang_a_fix_keeps_no_change_that_only_spared_it_the_fuel() {
    let faults = [["(red > blue)", "(red < blue)"]];
    Planted::new("tests/programs/styles/every_sequence.cpp", &faults).assert_restored_with(
        &["--compiler", "clang++-16"],
        &["wrong-marble-first"],
        &[24],
    );
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_that_takes_from_the_wrong_end() {
    let faults =
        [["queue.shift()", "queue.pop()"], ["count >= 10) break", "count >= 10) continue"]];
    let planted = Planted::new("benches/programs/marble.js", &faults);
    let report = last_object(&planted.judge(&["--json"]));
    assert!(report["patch"].as_str().is_some_and(|it| it.contains("= queue.shift();")), "{report}");
    assert_eq!([&report["mistake"], &report["lines"]], [&json!("first-route-found"), &json!([19])]);
}

#[test]
#[ignore = "needs Python"]
fn a_roll_that_never_ends_is_named_at_its_loop() {
    let faults = [["y, x, steps = y + dy, x + dx, steps + 1", "steps += 1"]];
    let options = ["--json", "--time-limit", "1", "--stop-after", "diagnose"];
    let report = last_object(&Planted::new(PYTHON, &faults).judge(&options));
    let found = json!([report["verdict"], report["mistakes"], report["lines"]]);
    assert_eq!(found, json!(["TLE", ["endless-roll"], [11]]), "{report}");
}

#[test]
#[ignore = "needs Python"]
fn the_fixed_copy_keeps_its_encoding_and_line_ends_and_the_original_stays() {
    let planted = Planted::new(PYTHON, &[["    return -1\n", ""]]);
    let in_cp949 =
        |text: &str| [b"# \xb1\xb8\xbd\xbd\r\n", text.replace('\n', "\r\n").as_bytes()].concat();
    let wrong = in_cp949(&fs::read_to_string(&planted.path).unwrap());
    fs::write(&planted.path, &wrong).unwrap();
    let fixed = planted.beside("fixed.py");
    let ran = planted.judge(&["--fixed", &fixed]);
    assert!(ran.code == 1 && ran.stdout.contains("+    return -1\n"), "{}", ran.stdout);
    assert_eq!(
        [fs::read(fixed).unwrap(), fs::read(&planted.path).unwrap()],
        [in_cp949(&planted.right), wrong]
    );
}

#[test]
#[ignore = "needs Python"]
fn a_hint_shows_the_line_and_keeps_the_fix_back_from_the_page_too() {
    let planted =
        Planted::new(PYTHON, &[["count >= 10:", "count > 10:  # </pre><script>alert(1)</script>"]]);
    let page = planted.beside("page.html");
    let ran = planted.judge(&["--hint", "--report", &page]);
    assert!(
        ran.stdout.contains("marble.py:21:12\n") && ran.stdout.contains(" ^^^^^^^^^^ "),
        "{}",
        ran.stdout
    );
    let page = fs::read_to_string(page).unwrap();
    assert!(page.contains("<mark>count &gt; 10</mark>") && page.contains("<svg"), "{page}");
    assert!(!page.contains("<script") && !page.contains("<ins>") && !ran.stdout.contains("Fix:"));
}

#[test]
fn nothing_is_written_without_a_fix_and_never_over_the_source() {
    let planted = Planted::new(
        "tests/programs/marble.rs",
        &[[r#"setting("FAULT")"#, r#"["crashes"; 1][std::env::args().count()]"#]],
    );
    let (source, fixed) = (planted.path.to_str().unwrap(), planted.beside("fixed.rs"));
    for options in [
        &["--fixed", source][..],
        &["--report", source],
        &["--hint", "--fixed", &fixed],
        &["--save", "x", "--report", "./x"],
    ] {
        assert_eq!(planted.judge(options).code, 2, "{options:?}");
    }
    let mut command = judge(&["-p", "13460", "--json", source, "--fixed", &fixed]);
    let ran = finish(command.args(LONG_DEADLINE).env("TILTILE_LOG", "debug"), "");
    assert!(ran.stderr.contains("no fix: there is no parser for the language"), "{}", ran.stderr);
    let (report, line) = (
        last_object(&ran),
        planted.right.lines().position(|it| it.contains(r#"setting("FAULT")"#)).unwrap() + 1,
    );
    assert_eq!(
        json!([report["mistakes"], report["lines"]]),
        json!([["out-of-bounds"], [line]]),
        "{report}"
    );
    assert!(
        !Path::new(&fixed).exists() && ran.stderr.contains("was not written"),
        "{}",
        ran.stderr
    );
}

/// A program in `tests/programs/faults`, and all that its report must say.
#[derive(Clone, Copy)]
struct Expected {
    file: &'static str,
    problem: &'static str,
    mistakes: &'static [&'static str],
    lines: &'static [usize],
    /// The text that the fix replaces wherever it stands, and its replacement.
    fix: Option<[&'static str; 2]>,
}

impl Expected {
    const MARBLE: Self = Self { file: "", problem: "13460", mistakes: &[], lines: &[], fix: None };

    fn check(self) {
        let wrong = edited(&format!("tests/programs/faults/{}", self.file), &[]);
        let workdir = Workdir::with(&[(self.file, &wrong)]);
        let arguments = ["judge", "--json", "-p", self.problem, self.file, "--fixed", "fixed"];
        let report = last_object(&workdir.run(&[&arguments[..], &LONG_DEADLINE].concat()));
        assert_eq!(sorted(&report["mistakes"]), sorted(&json!(self.mistakes)), "{report}");
        assert_eq!(sorted(&report["lines"]), sorted(&json!(self.lines)), "{report}");
        let fixed = self.fix.map(|[old, new]| wrong.replace(old, new));
        assert_eq!(workdir.read("fixed"), fixed.unwrap_or_default(), "{report}");
    }
}

#[test]
#[ignore = "needs g++"]
fn slips_in_cpp() {
    let base = Expected::MARBLE;
    for expected in [
        Expected { file: "n-for-m.cpp", lines: &[10], fix: Some(["j<n", "j<m"]), ..base },
        Expected {
            file: "wrong-variable.cpp",
            lines: &[16],
            fix: Some(["a[t.rx][t.by]", "a[t.rx][t.ry]"]),
            ..base
        },
        Expected {
            file: "short-array.cpp",
            mistakes: &["out-of-bounds"],
            lines: &[4],
            fix: Some(["v[8][8][8][8]", "v[11][11][11][11]"]),
            ..base
        },
        Expected {
            file: "goal-found-last.cpp",
            problem: "5213",
            mistakes: &["wrong-fallback"],
            lines: &[46],
            fix: Some(["last = cur;", "if (cur > last) last = cur;"]),
        },
        Expected {
            file: "domino-last-row.cpp",
            problem: "5213",
            lines: &[7],
            fix: Some(["x>=n-1", "x>n-1"]),
            ..base
        },
    ] {
        expected.check();
    }
}

#[test]
#[ignore = "needs g++"]
fn mistakes_in_cpp() {
    for (file, mistakes, lines, fix) in [
        ("direction-typo.cpp", &["missing-direction"], &[5][..], ["-1,-1}", "1,-1}"]),
        ("wrong-marble-steps-back.cpp", &["wrong-marble-first"], &[17], ["r<b", "r>b"]),
        ("zero-for-O.cpp", &["hole-never-seen"], &[7, 15, 16], ["'0'", "'O'"]),
        ("off-by-one.cpp", &["off-by-one"], &[20], ["ans>0?ans+1:ans", "ans"]),
    ] {
        Expected { file, mistakes, lines, fix: Some(fix), ..Expected::MARBLE }.check();
    }
}

#[test]
#[ignore = "needs Python"]
fn mistakes_in_python() {
    let base = Expected::MARBLE;
    for expected in [
        Expected {
            file: "returns-none.py",
            mistakes: &["wrong-failure-output"],
            lines: &[17],
            fix: Some(["c + 1))\n", "c + 1))\n    return -1\n"]),
            ..base
        },
        Expected {
            file: "prints-true.py",
            problem: "13459",
            lines: &[30],
            fix: Some(["bfs() > 0", "1 if bfs() > 0 else 0"]),
            ..base
        },
        Expected {
            file: "prompt.py",
            mistakes: &["extra-output"],
            lines: &[4],
            fix: Some(["\"N M: \"", ""]),
            ..base
        },
        Expected {
            file: "hashed-key.py",
            lines: &[28],
            fix: Some([
                "(a * 1000 + b * 100 + c * 10 + d) % 6007",
                "a * 1000 + b * 100 + c * 10 + d",
            ]),
            ..base
        },
        Expected { file: "built-in-board.py", mistakes: &["ignores-input"], lines: &[5], ..base },
    ] {
        expected.check();
    }
}

/// The parsers are built with a C compiler, so there is one wherever this test is.
#[test]
fn c_gets_its_line_and_its_fix() {
    let planted = Planted::new("tests/programs/forms/old-c.c", &[["s[4]>=10", "s[4]>10"]]);
    planted.assert_restored(&["extra-tilt"], &[6]);
}
