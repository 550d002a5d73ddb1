//! `tiltile grade`, and what `judge` says of a folder.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::judging::{PYTHON, Workdir, edited};

const GRADE: [&str; 8] = ["grade", "-p", "13460", "반", "-o", "결과", "--cases", "20"];
const WRONG: &str = "examples/programs/marble.py";

type Row = HashMap<String, String>;

fn sheet(workdir: &Workdir) -> Vec<Row> {
    let text = workdir.read("결과/grades.csv");
    assert!(text.starts_with("\u{feff}student,") && text.ends_with("\r\n"), "{text}");
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn page(workdir: &Workdir, row: &Row) -> String {
    workdir.read(&format!("결과/{}", row["page"]))
}

/// The cells of some columns, joined by `|`, for each row.
fn columns(workdir: &Workdir, names: &[&str]) -> Vec<String> {
    let line = |row: &Row| Vec::from_iter(names.iter().map(|&name| row[name].as_str())).join("|");
    sheet(workdir).iter().map(line).collect()
}

fn grade(workdir: &Workdir, problem: &str, class: &str) -> crate::support::Ran {
    workdir.run(&["grade", "-p", problem, class, "-o", "결과", "--cases", "20"])
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/grading").join(name)
}

/// The output folder with a manifest of version 1, as it was left after grading 다솜 for 13459, and then 가람, 나래 and
/// 라온 for 13460.
fn copy_version_1(workdir: &Workdir) {
    for folder in ["", "pages"] {
        let copy = workdir.folder.join("결과").join(folder);
        fs::create_dir_all(&copy).unwrap();
        let files = fixture("version-1").join(folder).read_dir().unwrap().map(Result::unwrap);
        for file in files.filter(|file| file.path().is_file()) {
            fs::write(copy.join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
        }
    }
}

#[test]
fn late_work_is_added_and_another_problem_is_refused() {
    let workdir = Workdir::with(&[
        ("반/가람.hwp", ""),
        ("반/나래.hwp", ""),
        ("지각/나래.pdf", ""),
        ("지각/007.hwp", ""),
    ]);
    assert_eq!(grade(&workdir, "13460", "반").code, 0);
    let saved =
        || ["grades.csv", ".tiltile-grade.json"].map(|it| workdir.read(&format!("결과/{it}")));
    let first = saved();
    let ran = grade(&workdir, "15653", "반");
    assert!(ran.code == 3 && ran.stderr.contains("grades for problem 13460"), "{}", ran.stderr);
    assert_eq!(saved(), first);

    let expected = [
        "가람|반|가람.hwp|pages/가람.html",
        "나래|반|나래.hwp|pages/나래.html",
        "=\"007\"|지각|007.hwp|pages/007.html",
        "나래|지각|나래.pdf|pages/나래-2.html",
    ];
    for class in ["지각", "반", "지각"] {
        let ran = grade(&workdir, "13460", class);
        assert!(ran.code == 0 && ran.stderr.contains("one person: 나래"), "{}", ran.stderr);
        assert_eq!(columns(&workdir, &["student", "class", "files", "page"]), expected);
    }
    assert!(sheet(&workdir).iter().all(|row| page(&workdir, row).contains(&row["files"])));

    fs::remove_file(workdir.folder.join("반/가람.hwp")).unwrap();
    grade(&workdir, "13460", "반");
    assert!(sheet(&workdir)[0]["note"].ends_with("No longer in 반."));
    fs::rename(workdir.folder.join("지각"), workdir.folder.join("늦은 제출")).unwrap();
    grade(&workdir, "13460", "늦은 제출");
    assert_eq!(columns(&workdir, &["class"]), ["반", "반", "늦은 제출", "늦은 제출"]);
}

#[test]
fn the_grades_of_a_version_1_folder_survive() {
    let workdir = Workdir::with(&[("지각/마루.hwp", "")]);
    copy_version_1(&workdir);
    let first_page = workdir.read("결과/pages/가람.html");
    let ran = grade(&workdir, "13459", "지각");
    assert!(ran.code == 3 && ran.stderr.contains("grades for problem 13460"), "{}", ran.stderr);

    for _ in 0..2 {
        assert_eq!(grade(&workdir, "13460", "지각").code, 0);
        assert_eq!(
            columns(&workdir, &["student", "verdict", "score"]),
            ["가람|AC|100", "나래|CE|0", "다솜||", "라온||", "마루||"]
        );
        let rows = sheet(&workdir);
        assert!(
            rows[0]["note"].contains("older tiltile") && page(&workdir, &rows[0]) == first_page
        );
        assert_eq!(rows[2]["note"], "Earlier: CE 0 for problem 13459.");
    }

    let manifest =
        workdir.read("결과/.tiltile-grade.json").replace("\"version\": 2", "\"version\": 3");
    fs::write(workdir.folder.join("결과/.tiltile-grade.json"), manifest).unwrap();
    let ran = grade(&workdir, "13460", "지각");
    assert!(ran.code == 3 && ran.stderr.contains("later tiltile"), "{}", ran.stderr);
}

#[test]
fn a_student_of_a_version_1_folder_is_judged_again_and_keeps_the_earlier_grade() {
    // These are the files and options that version 1 recorded, but now there is no Python.
    let workdir = Workdir::with(&[("반/나래.py", "def\n")]);
    copy_version_1(&workdir);
    let ran = crate::support::finish(workdir.command(&GRADE).env("PATH", ""), "");
    assert!(ran.code == 3 && ran.stdout.starts_with("[1/1] 나래"), "{}{}", ran.stdout, ran.stderr);
    let rows = sheet(&workdir);
    assert_eq!((rows.len(), &*rows[1]["score"]), (4, ""));
    assert!(rows[1]["note"].ends_with("Earlier: CE 0."), "{rows:?}");
}

#[test]
fn an_unclear_class_is_refused_with_its_choices() {
    let workdir = Workdir::with(&[
        ("반/월/가람.ipynb", "main {"),
        ("반/월/나래.ipynb", "{"),
        ("반/화/다솜.ipynb", "{"),
    ]);
    let ran = workdir.run(&GRADE);
    let choices = [
        "--layout student gives 2 students: 월, 화",
        "--layout folder/student gives 3 students: 가람, 나래, 다솜",
    ];
    assert!(ran.code == 2 && choices.iter().all(|it| ran.stderr.contains(it)), "{}", ran.stderr);
    assert!(!workdir.folder.join("결과").exists());
    assert_eq!(workdir.run(&[&GRADE[..], &["--layout", "folder/student"]].concat()).code, 0);
    assert_eq!(columns(&workdir, &["student", "id"]), ["가람|월", "나래|월", "다솜|화"]);
}

#[test]
fn an_output_folder_in_the_class_hides_no_student() {
    let workdir = Workdir::with(&[("반/가람/a.hwp", "")]);
    let into = |output| workdir.run(&["grade", "-p", "13460", "반", "-o", output]);
    assert_eq!(into("반/가람").code, 2);
    for _ in 0..2 {
        assert!(into("반/결과").stdout.contains("1 student, "));
    }
}

#[test]
fn each_name_in_an_archive_is_read_in_its_own_encoding() {
    let (workdir, archive) = (Workdir::new(), fixture("mixed-names.zip"));
    let mut command =
        workdir.command(&["grade", "-p", "13460", archive.to_str().unwrap(), "-o", "결과"]);
    crate::support::finish(command.env("PATH", ""), "");
    assert_eq!(columns(&workdir, &["student"]), ["José", "Nguyễn", "王小明", "가나다", "라마바"]);
}

#[test]
#[cfg(unix)]
fn a_request_to_terminate_stops_a_class_with_no_programs() {
    use std::io::{BufRead, BufReader};

    // Their lines fill the pipe, so the run cannot end before the signal is sent.
    let names = Vec::from_iter((0..2000).map(|number| format!("반/학생{number}.hwp")));
    let workdir = Workdir::with(&Vec::from_iter(names.iter().map(|name| (name.as_str(), ""))));
    let mut child = crate::support::spawn_piped(&mut workdir.command(&GRADE));
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    // SAFETY: the child has not been waited for, so the number is still its own.
    unsafe { libc::kill(child.id().cast_signed(), libc::SIGTERM) };
    let told = 1 + lines.count();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let rows = sheet(&workdir);
    let finished = Vec::from_iter(rows.iter().filter(|row| !row["page"].is_empty()));
    assert!(told < 2000 && rows.len() == 2000 && finished.len() == told, "{told}");
    assert!(finished.iter().all(|row| page(&workdir, row).contains(&row["files"])));
}

#[test]
#[ignore = "needs Python, g++ and a JDK"]
fn files_that_were_handed_in_to_canvas_twice_still_find_each_other() {
    let workdir = Workdir::new();
    grade(&workdir, "13460", fixture("canvas-resubmit.zip").to_str().unwrap());
    let expected = ["ahnari|100", "baebo|100", "choice|100", "dodam|100"];
    assert_eq!(columns(&workdir, &["student", "score"]), expected);
}

#[test]
#[ignore = "needs Python"]
fn every_program_of_a_student_is_judged() {
    let right = edited(PYTHON, &[]);
    let names = ["v1", "v2", "v3", "v4"].map(|name| format!("반/가람/13460_{name}.py"));
    let mut files = Vec::from_iter(names.iter().map(|name| (name.as_str(), name.as_str())));
    files.push(("반/가람/13459.py", &right));
    let workdir = Workdir::with(&files);
    workdir.run(&[&GRADE[..], &["--layout", "student"]].concat());
    assert_eq!(columns(&workdir, &["file", "score"]), ["13459.py|100"]);
}

#[test]
fn a_student_with_nothing_to_judge_gets_a_row_and_a_page_with_the_reason() {
    let workdir = Workdir::with(&[
        ("반/=1+1 & #2/보고서.hwp", ""),
        ("반/가나.zip", "no archive"),
        ("반/다라.ipynb", "{"),
        ("반/README.md", ""),
        ("결과/index.html", "the teacher's"),
    ]);
    let ran = workdir.run(&GRADE);
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    assert!(ran.stderr.contains("not counted as students: README.md"), "{}", ran.stderr);
    assert!(ran.stderr.contains("the current one is index-2.html"), "{}", ran.stderr);
    let rows = sheet(&workdir);
    let expected = [("'=1+1 & #2", "보고서.hwp"), ("가나", "no zip archive"), ("다라", "notebook")];
    assert_eq!(rows.len(), expected.len());
    for (row, (student, reason)) in rows.iter().zip(expected) {
        assert_eq!([&row["student"], &row["verdict"], &row["score"]], [student, "", ""]);
        assert!(row["note"].contains(reason) && page(&workdir, row).contains(reason), "{row:?}");
    }
    assert_eq!(workdir.read("결과/index.html"), "the teacher's");
    let link = r#"<a href="pages/%3D1%2B1%20%26%20%232.html">=1+1 &amp; #2</a>"#;
    assert!(workdir.read("결과/index-2.html").contains(link));
}

#[test]
fn what_is_no_class_is_refused_before_anything_is_written() {
    let workdir = Workdir::with(&[("a.rar", "Rar!"), ("empty/README.md", "")]);
    let cases = [
        ("a.rar", "out", 3, "no zip archive"),
        ("empty", "out", 3, "no student's work"),
        ("missing", "out", 3, "missing: "),
        ("empty", "empty/.", 2, "a folder of their own"),
    ];
    for (class, output, code, reason) in cases {
        let ran = workdir.run(&["grade", "-p", "5213", class, "-o", output]);
        assert!(ran.code == code && ran.stderr.contains(reason), "{}: {}", ran.code, ran.stderr);
        assert_eq!(fs::read_dir(&workdir.folder).unwrap().count(), 2);
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_in_place_of_a_class_is_refused_and_not_waited_for() {
    let workdir = Workdir::with(&[("p/1.in", "1\n"), ("p/1.out", "1\n")]);
    let made = std::process::Command::new("mkfifo").arg(workdir.folder.join("pipe")).status();
    assert!(made.unwrap().success());
    let ran = workdir.run(&["grade", "-p", "p", "pipe", "-o", "out"]);
    assert!(ran.code == 3 && ran.stderr.contains("pipe: "), "{}", ran.stderr);
}

#[test]
#[ignore = "needs Python"]
fn a_class_is_scored_explained_and_judged_again_only_where_it_changed() {
    let (right, wrong) = (edited(PYTHON, &[]), edited(WRONG, &[]));
    let noisy = edited(PYTHON, &[["print(solve())", "print('<script>')\nprint(solve())"]]);
    let workdir = Workdir::with(&[
        ("반/가람_1_assignsubmission_file_/v1.py", &right),
        ("반/가람_1_assignsubmission_file_/v2.py", &wrong),
        ("반/나래_2_assignsubmission_file_/a.py", &wrong),
        ("반/다솜_3_assignsubmission_file_/a.py", "print(-1)"),
        ("반/라온_4_assignsubmission_file_/a.py", &noisy),
        ("반/마루_5_assignsubmission_file_/a.py", "def"),
    ]);
    let ran = workdir.run(&GRADE);
    assert_eq!((ran.code, ran.stderr.matches("your rights").count()), (0, 0), "{}", ran.stderr);
    let rows = sheet(&workdir);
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
        let page = page(&workdir, row);
        assert!(
            cells("student").iter().all(|name| page.contains(name) == (*name == row["student"]))
        );
        assert!(!page.contains("<script"));
    }
    assert!(page(&workdir, &rows[1]).contains("<ins>"));
    assert!(workdir.read("결과/index.html").contains("<h3>seen-red-only: 1 student</h3>"));

    fs::write(workdir.folder.join("반/마루_5_assignsubmission_file_/a.py"), &wrong).unwrap();
    let ran = workdir.run(&GRADE);
    assert!(
        ran.stderr.contains("of 4 students") && ran.stdout.starts_with("[1/1] 마루"),
        "{}",
        ran.stdout
    );
    let again = sheet(&workdir);
    let mut kept = rows[..4].to_vec();
    kept[1].insert("note".into(), "The same code as 1 other: 마루 5.".into());
    assert_eq!((&again[..4], &again[4]["groups"]), (&kept[..], &rows[1]["groups"]));
    assert_eq!(again.len(), 5);
    let note = &again[4]["note"];
    assert!(note.ends_with("Earlier: CE 0. The same code as 1 other: 나래 2."), "{note}");
    assert_eq!(fs::read_dir(&workdir.temporary).unwrap().count(), 0);
}

#[test]
#[ignore = "needs Python"]
fn a_hint_keeps_the_fix_off_the_page() {
    let workdir = Workdir::with(&[("반/나래.py", &edited(WRONG, &[]))]);
    workdir.run(&[&GRADE[..], &["--hint", "--lang", "ko"]].concat());
    let page = page(&workdir, &sheet(&workdir)[0]);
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
    let workdir = Workdir::with(&[("반/가람.py", &slow)]);
    let ran = workdir.run(&[&GRADE[..], &["--deadline", "2", "--threads", "2"]].concat());
    let row = &sheet(&workdir)[0];
    assert_eq!((ran.code, &*row["verdict"], &*row["score"]), (4, "", ""), "{}", ran.stderr);
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python"]
fn ctrl_c_keeps_what_was_finished() {
    use std::io::{BufRead, BufReader};

    let workdir =
        Workdir::with(&[("반/가람.py", &edited(PYTHON, &[])), ("반/나래.py", "while True: pass")]);
    let mut child = crate::support::spawn_piped(&mut workdir.command(&GRADE));
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().starts_with("[1/2]"));
    // SAFETY: the child has not been waited for, so the number is still its own.
    unsafe { libc::kill(child.id().cast_signed(), libc::SIGINT) };
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(Vec::from_iter(sheet(&workdir).iter().map(|row| &row["score"])), ["100", ""]);
    assert_eq!(fs::read_dir(&workdir.temporary).unwrap().count(), 0);

    fs::remove_file(workdir.folder.join("반/나래.py")).unwrap();
    let ran = workdir.run(&GRADE);
    assert!(ran.stderr.contains("of 1 student") && !ran.stdout.contains("[1/1]"), "{}", ran.stdout);
}

#[test]
#[ignore = "needs Python"]
fn judging_a_folder_names_what_it_skipped_and_a_mix_of_problems() {
    let workdir =
        Workdir::with(&[("반/13460.py", "def"), ("반/15653.py", "def"), ("반/다솜/a.hwp", "")]);
    let notes = workdir.run(&["judge", "반"]).stderr;
    assert!(
        notes.contains("a.hwp") && notes.contains("different problems (13460, 15653)"),
        "{notes}"
    );
    assert!(!workdir.run(&["judge", "반", "-p", "13460"]).stderr.contains("different problems"));
}

#[test]
fn a_file_that_is_no_students_is_in_the_sheet_too() {
    let workdir = Workdir::with(&[
        ("반/kim.pdf", ""),
        ("반/lee.pdf", ""),
        ("반/README.md", ""),
        ("late/park.pdf", ""),
    ]);
    for class in ["반", "late"] {
        assert_eq!(workdir.run(&["grade", "-p", "13460", class, "-o", "결과"]).code, 0);
    }
    assert_eq!(
        columns(&workdir, &["files", "unassigned"]),
        ["kim.pdf|README.md", "lee.pdf|", "park.pdf|"]
    );
}
