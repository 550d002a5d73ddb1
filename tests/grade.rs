//! `tiltile grade`, and what `judge` says of a folder.

#![cfg(feature = "cli")]

mod common;
mod judging;

use std::collections::HashMap;
use std::fs;

use judging::{Desk, PYTHON, edited};

const GRADE: [&str; 8] = ["grade", "-p", "13460", "반", "-o", "결과", "--cases", "20"];
const WRONG: &str = "examples/programs/marble.py";

type Row = HashMap<String, String>;

fn sheet(desk: &Desk) -> Vec<Row> {
    let text = desk.read("결과/grades.csv");
    assert!(text.starts_with("\u{feff}student,") && text.ends_with("\r\n"), "{text}");
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn page(desk: &Desk, row: &Row) -> String {
    desk.read(&format!("결과/{}", row["page"]))
}

#[test]
fn a_student_with_nothing_to_judge_gets_a_row_and_a_page_with_the_reason() {
    let desk = Desk::with(&[
        ("반/=1+1 & #2/보고서.hwp", ""),
        ("반/가나.zip", "no archive"),
        ("반/다라.ipynb", "{"),
        ("반/README.md", ""),
        ("결과/index.html", "the teacher's"),
    ]);
    let ran = desk.run(&GRADE);
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    assert!(ran.stderr.contains("not counted as students: README.md"), "{}", ran.stderr);
    assert!(ran.stderr.contains("the current one is index-2.html"), "{}", ran.stderr);
    let rows = sheet(&desk);
    let expected = [("'=1+1 & #2", "보고서.hwp"), ("가나", "no zip archive"), ("다라", "notebook")];
    assert_eq!(rows.len(), expected.len());
    for (row, (student, reason)) in rows.iter().zip(expected) {
        assert_eq!([&row["student"], &row["verdict"], &row["score"]], [student, "", ""]);
        assert!(row["note"].contains(reason) && page(&desk, row).contains(reason), "{row:?}");
    }
    assert_eq!(desk.read("결과/index.html"), "the teacher's");
    let link = r#"<a href="pages/%3D1%2B1%20%26%20%232.html">=1+1 &amp; #2</a>"#;
    assert!(desk.read("결과/index-2.html").contains(link));
}

#[test]
fn what_is_no_class_is_refused_before_anything_is_written() {
    let desk = Desk::with(&[("a.rar", "Rar!"), ("empty/README.md", "")]);
    let cases = [
        ("a.rar", "out", 3, "no zip archive"),
        ("empty", "out", 3, "no student's work"),
        ("missing", "out", 3, "missing: "),
        ("empty", "empty/.", 2, "a folder of their own"),
    ];
    for (class, output, code, reason) in cases {
        let ran = desk.run(&["grade", "-p", "5213", class, "-o", output]);
        assert!(ran.code == code && ran.stderr.contains(reason), "{}: {}", ran.code, ran.stderr);
        assert_eq!(fs::read_dir(&desk.folder).unwrap().count(), 2);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_class_is_scored_explained_and_judged_again_only_where_it_changed() {
    let (right, wrong) = (edited(PYTHON, &[]), edited(WRONG, &[]));
    let noisy = edited(PYTHON, &[["print(solve())", "print('<script>')\nprint(solve())"]]);
    let desk = Desk::with(&[
        ("반/가람_1_assignsubmission_file_/v1.py", &right),
        ("반/가람_1_assignsubmission_file_/v2.py", &wrong),
        ("반/나래_2_assignsubmission_file_/a.py", &wrong),
        ("반/다솜_3_assignsubmission_file_/a.py", "print(-1)"),
        ("반/라온_4_assignsubmission_file_/a.py", &noisy),
        ("반/마루_5_assignsubmission_file_/a.py", "def"),
    ]);
    let ran = desk.run(&GRADE);
    assert_eq!((ran.code, ran.stderr.matches("your rights").count()), (0, 1), "{}", ran.stderr);
    let rows = sheet(&desk);
    let cells = |column: &str| Vec::from_iter(rows.iter().map(|row| row[column].as_str()));
    assert_eq!(cells("verdict"), ["AC", "WA", "WA", "WA", "CE"]);
    assert_eq!(cells("mistakes"), ["", "seen-red-only", "hole-never-seen", "extra-output", ""]);
    let scores = Vec::from_iter(cells("score").into_iter().map(|it| it.parse().unwrap()));
    assert!(matches!(scores[..], [100, 50..=99, 0, 48, 0]), "{scores:?}");
    assert_eq!(
        [cells("file")[0], cells("note")[0]],
        ["v1.py", "The best of 2 programs (v2.py, v1.py)."]
    );
    for row in &rows {
        let page = page(&desk, row);
        assert!(
            cells("student").iter().all(|name| page.contains(name) == (*name == row["student"]))
        );
        assert!(!page.contains("<script"));
    }
    assert!(page(&desk, &rows[1]).contains("<ins>"));
    assert!(desk.read("결과/index.html").contains("<h3>seen-red-only: 1 student</h3>"));

    fs::write(desk.folder.join("반/마루_5_assignsubmission_file_/a.py"), &wrong).unwrap();
    let ran = desk.run(&GRADE);
    assert!(
        ran.stderr.contains("of 4 students") && ran.stdout.starts_with("[1/1] 마루"),
        "{}",
        ran.stdout
    );
    let again = sheet(&desk);
    assert_eq!((&again[..4], &again[4]["groups"]), (&rows[..4], &rows[1]["groups"]));
    assert_eq!(fs::read_dir(&desk.temporary).unwrap().count(), 0);
}

#[test]
#[ignore = "needs Python"]
fn a_hint_keeps_the_fix_off_the_page() {
    let desk = Desk::with(&[("반/나래.py", &edited(WRONG, &[]))]);
    desk.run(&[&GRADE[..], &["--hint", "--lang", "ko"]].concat());
    let page = page(&desk, &sheet(&desk)[0]);
    assert!(
        page.contains("살펴볼 곳")
            && !page.contains("<ins>")
            && !page.contains("(r, b) not in")
            && !page.contains("visited[rx]")
            && !page.contains("--deadline")
    );
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_is_not_judged_in_time_has_no_score() {
    let slow = format!("import time\ntime.sleep(0.2)\n{}", edited(PYTHON, &[]));
    let desk = Desk::with(&[("반/가람.py", &slow)]);
    let ran = desk.run(&[&GRADE[..], &["--deadline", "2", "--threads", "2"]].concat());
    let row = &sheet(&desk)[0];
    assert_eq!((ran.code, &*row["verdict"], &*row["score"]), (4, "", ""), "{}", ran.stderr);
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python"]
fn ctrl_c_keeps_what_was_finished() {
    use std::io::{BufRead, BufReader};

    let desk =
        Desk::with(&[("반/가람.py", &edited(PYTHON, &[])), ("반/나래.py", "while True: pass")]);
    let mut child = common::spawn_piped(&mut desk.command(&GRADE));
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().starts_with("[1/2]"));
    // SAFETY: the child has not been waited for, so the number is still its own.
    unsafe { libc::kill(child.id().cast_signed(), libc::SIGINT) };
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(Vec::from_iter(sheet(&desk).iter().map(|row| &row["score"])), ["100", ""]);
    assert_eq!(fs::read_dir(&desk.temporary).unwrap().count(), 0);

    fs::remove_file(desk.folder.join("반/나래.py")).unwrap();
    let ran = desk.run(&GRADE);
    assert!(ran.stderr.contains("of 1 student") && !ran.stdout.contains("[1/1]"), "{}", ran.stdout);
}

#[test]
#[ignore = "needs Python"]
fn judging_a_folder_names_what_it_skipped_and_a_mix_of_problems() {
    let desk = Desk::with(&[("반/13460.py", "def"), ("반/15653.py", "def"), ("반/다솜/a.hwp", "")]);
    let notes = desk.run(&["judge", "반"]).stderr;
    assert!(
        notes.contains("a.hwp") && notes.contains("different problems (13460, 15653)"),
        "{notes}"
    );
    assert!(!desk.run(&["judge", "반", "-p", "13460"]).stderr.contains("different problems"));
}
