//! IDs in names, late work, and the attempt that counts.

use super::{assert_students, entries, roster};
use crate::cli::grade::attempts::{AttemptChoice, AttemptRules, Moment};
use crate::cli::grade::layout;
use crate::cli::grade::programs::ranked;

#[test]
fn a_number_in_a_name_is_the_id_and_gathers_the_attempts() {
    assert_students(
        &[
            "01900321_이름.py",
            "01900321_이름_재제출.py",
            "01900321_이름_보고서.pdf",
            "hw1-가나 20261234.c",
            "B123456다라.java",
            "01900399.py",
        ],
        &[
            "01900399/01900399: 01900399.py",
            "가나/20261234: hw1-가나 20261234.c",
            "다라/B123456: B123456다라.java",
            "이름/01900321: 01900321_이름.py 01900321_이름_보고서.pdf 01900321_이름_재제출.py",
        ],
    );
    assert_students(
        &["10315_kim/a.c", "10315_kim_final/a.c", "late/10315_kim.c", "late/lee.c"],
        &["kim/10315: 10315_kim.c 10315_kim/a.c 10315_kim_final/a.c", "lee/late: lee.c"],
    );
}

#[test]
fn a_number_that_different_names_share_is_no_id() {
    for names in [
        ["11053_kim", "11053_lee", "11053"],
        ["11053_01", "11053_02", "11053_03"],
        ["11053_학생1", "11053_학생2", "kim"],
        ["11053", "11053_kim", "lee"],
        ["lis_11053_kim", "lis_11053_lee", "lis_11053_park"],
        ["13460_a", "13460_a_b", "kim"],
    ] {
        let files = names.map(|name| format!("{name}.py"));
        let students = roster(entries(&files.each_ref().map(String::as_str))).students;
        assert!(
            students.len() == 3 && students.iter().all(|it| it.owner.id.is_empty()),
            "{names:?}"
        );
    }
    assert_students(
        &["2025-12345.py", "2026-12345.py"],
        &["2025-12345/2025-12345: 2025-12345.py", "2026-12345/2026-12345: 2026-12345.py"],
    );
    assert_students(
        &["boj11053_20260001_kim.py", "boj11053_20260002_lee.py"],
        &["kim/20260001: boj11053_20260001_kim.py", "lee/20260002: boj11053_20260002_lee.py"],
    );
}

/// Returns the programs of the only student that may count, with a star after each late one.
fn counted(files: &[&str], choice: AttemptChoice, due: Option<&str>) -> Vec<String> {
    let rules = AttemptRules { choice, due: due.map(|it| Moment::parse(it).unwrap()) };
    let files =
        Vec::from_iter(files.iter().enumerate().map(|(at, file)| format!("{file}=main({at})")));
    let students = roster(entries(&Vec::from_iter(files.iter().map(String::as_str)))).students;
    assert_eq!(students.len(), 1);
    let shown = |it: &&crate::cli::grade::Entry| {
        format!("{}{}", it.shown(), if rules.is_late(it) { "*" } else { "" })
    };
    let mut programs = Vec::from_iter(ranked(&students[0].files, None, rules).iter().map(shown));
    programs.sort();
    programs
}

#[test]
fn the_first_and_the_last_attempt_are_told_by_their_names() {
    for [first, middle, last] in [
        ["10315_가.py", "10315_가_재제출.py", "10315_가_재제출2.py"],
        ["10315_가.py", "10315_가재제출.py", "10315_가_최종.py"],
        ["10315_a_v2.py", "10315_a_v9.py", "10315_a_v10.py"],
        ["10315_a.py", "10315_a (1).py", "10315_a (2).py"],
        ["10315_가_1차.py", "10315_가_2차.py", "10315_가_3차.py"],
    ] {
        let files = [first, middle, last];
        assert_eq!(counted(&files, AttemptChoice::First, None), [first]);
        assert_eq!(counted(&files, AttemptChoice::Last, None), [last]);
        assert_eq!(counted(&files, AttemptChoice::Best, None).len(), 3);
    }
}

#[test]
fn work_is_late_by_its_label_its_name_its_folder_or_its_date() {
    use AttemptChoice::*;
    assert_eq!(
        counted(&["kim_LATE_1001_2001_main.py", "kim_1001_2002_sol.py"], Best, None),
        ["main.py*", "sol.py"]
    );
    assert_eq!(counted(&["10315_가.py", "지각/10315_가.c"], Last, None), ["10315_가.c*"]);
    assert_eq!(counted(&["10315_가.py", "10315_가_지각.py"], OnTime, None), ["10315_가.py"]);
    assert_eq!(counted(&["translate/plate.py"], Best, None), ["plate.py"]);
    assert_eq!(counted(&["10315_kim_late_fee.py"], OnTime, None), ["10315_kim_late_fee.py"]);
    let dated =
        ["hw_kim_attempt_2026-03-15-23-59-59_a.py", "hw_kim_attempt_2026-03-16-00-00-00_a.py"];
    assert_eq!(
        counted(&dated, Best, Some("2026-03-15")),
        ["2026-03-15-23-59-59/a.py", "2026-03-16-00-00-00/a.py*"]
    );
    assert_eq!(counted(&dated, OnTime, Some("2026-03-15 23:58")), [""; 0]);

    let archive = layout::students(entries(&["kim.py"]), "hw1-late", None).unwrap();
    assert!(archive.students[0].files[0].is_late);
    assert!(
        ["2026-13-01", "2026-03", "2026-03-15 23", "tomorrow"]
            .iter()
            .all(|it| Moment::parse(it).is_none())
    );
}
