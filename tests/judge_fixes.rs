//! Lines and fixes, for faults that are planted in programs of several styles, alone and in pairs.

#![cfg(all(feature = "cli", feature = "parsers"))]

mod common;
mod judging;

use std::fs;
use std::path::{Path, PathBuf};

use common::finish;
use judging::{PYTHON, edited, judge, last_object};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A busy machine must make these tests slower, and not fail them.
const PATIENT: [&str; 2] = ["--deadline", "900"];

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

    fn judge(&self, options: &[&str]) -> common::Ran {
        finish(
            &mut judge(
                &[&PATIENT[..], &["-p", "13460", self.path.to_str().unwrap()], options].concat(),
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

/// Clang's build is quick enough to keep the limit, so the mended draft runs out of fuel where a
/// build of its own, such as one with a larger `board`, does not.
#[test]
#[ignore = "needs clang++-16"]
fn a_fix_keeps_no_change_that_only_spared_it_the_fuel() {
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
    let report =
        last_object(&Planted::new(PYTHON, &faults).judge(&["--json", "--time-limit", "1"]));
    let found = json!([report["verdict"], report["mistakes"], report["lines"], report["patch"]]);
    assert_eq!(found, json!(["TLE", ["endless-roll"], [11], null]), "{report}");
}

#[test]
#[ignore = "needs Python"]
fn the_mended_copy_keeps_its_encoding_and_line_ends_and_the_original_stays() {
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
    let ran = planted.judge(&["--json", "--fixed", &fixed]);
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

/// One of `tests/programs/faults`, its options, its mistake, and lines that must be among the three.
type Row<'a> = (&'a str, &'a [&'a str], Option<&'a str>, &'a [usize]);

fn expect(rows: &[Row]) {
    for &(file, options, mistake, lines) in rows {
        let path = format!("tests/programs/faults/{file}");
        let report = last_object(&finish(
            &mut judge(&[&PATIENT[..], &["--json", &path], options].concat()),
            "",
        ));
        let has = |key: &str, item: Value| report[key].as_array().unwrap().contains(&item);
        assert!(mistake.is_none_or(|it| has("mistakes", it.into())), "{report}");
        assert!(lines.iter().all(|&line| has("lines", line.into())), "{report}");
        assert_eq!(report["patch"].is_string(), file != "built-in-board.py", "{report}");
    }
}

const P: &[&str] = &["-p", "13460"];

#[test]
#[ignore = "needs g++"]
fn slips_in_cpp() {
    expect(&[
        ("n-for-m.cpp", P, None, &[10]),
        ("wrong-variable.cpp", P, None, &[17]),
        ("short-array.cpp", P, Some("out-of-bounds"), &[4]),
        ("domino-width.cpp", &["-p", "5213"], None, &[7]),
    ]);
}

#[test]
#[ignore = "needs g++"]
fn mistakes_in_cpp() {
    expect(&[
        ("direction-typo.cpp", &[], Some("missing-direction"), &[5]),
        ("wrong-marble-steps-back.cpp", P, Some("wrong-marble-first"), &[17]),
        ("zero-for-O.cpp", P, Some("hole-never-seen"), &[7, 15, 16]),
        ("off-by-one.cpp", P, Some("off-by-one"), &[20]),
    ]);
}

#[test]
#[ignore = "needs Python"]
fn mistakes_in_python() {
    expect(&[
        ("returns-none.py", P, Some("wrong-failure-output"), &[]),
        ("prints-true.py", &["-p", "13459"], None, &[30]),
        ("prompt.py", P, Some("extra-output"), &[4]),
        ("built-in-board.py", P, Some("ignores-input"), &[5]),
    ]);
}
