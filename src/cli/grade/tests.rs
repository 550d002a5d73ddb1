use std::fs;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::intake::{self, Content, Entry, Refusal};
use super::ledger::{self, Ledger};
use super::programs::ranked;
use super::roster::Roster;
use crate::messages::Language;
use crate::problem::Problem;
use crate::random::Random;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn read(archive: &[u8]) -> Result<Vec<Entry>, Refusal> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(archive).unwrap();
    intake::read(file.path())
}

/// Each file is `PATH` or `PATH=TEXT`.
fn entries(files: &[&str]) -> Vec<Entry> {
    let files = files.iter().map(|file| file.split_once('=').unwrap_or((file, "main()")));
    read(&zipped(&Vec::from_iter(files.map(|(name, text)| (name, text.as_bytes()))))).unwrap()
}

/// Each student as `NAME/ID: FILES`, and then what is nobody's.
fn listed(entries: Vec<Entry>) -> Vec<String> {
    let Roster { students, unowned } = Roster::of(entries);
    let files = |files: &[Entry]| Vec::from_iter(files.iter().map(Entry::shown)).join(" ");
    students.iter().map(|it| format!("{}: {}", it.key(), files(&it.files))).chain(unowned).collect()
}

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|it| it == old) {
        bytes[at..][..new.len()].copy_from_slice(new);
    }
    bytes
}

#[test]
fn every_usual_layout_gives_each_student_one_row() {
    let layouts: [(&[&str], &[&str]); 17] = [
        (&["hw/kim.py", "hw/lee.py", "hw.pdf"], &["kim/: kim.py", "lee/: lee.py", "hw.pdf"]),
        (
            &["all/a.py", "all/b.egg", "all/c.7z", "all/d/", "all/lib/x.jar", "기준.hwp"],
            &["a/: a.py", "b/: b.egg", "c/: c.7z", "d/: ", "lib", "기준.hwp"],
        ),
        (
            &["1분반/kim.py", "B반/kim/a.c", "이반/a.c"],
            &["kim/1분반: kim.py", "kim/B반: a.c", "이반/: a.c"],
        ),
        (
            &["1_3_15_a.c", "1_3_16_b.c", "2_4_07_c.c"],
            &["1_3_15_a/: 1_3_15_a.c", "1_3_16_b/: 1_3_16_b.c", "2_4_07_c/: 2_4_07_c.c"],
        ),
        (&["1.c=main dx[4] kim", "4.c=4", "kim.c="], &["1/: 1.c", "4/: 4.c", "kim/: kim.c"]),
        (
            &["kim.py", "kim (1).py", "kim_2.py", "kim_보고서.pdf"],
            &["kim/: kim (1).py kim.py kim_보고서.pdf", "kim_2/: kim_2.py"],
        ),
        (
            &[
                "과제/1분반/김민수_12_assignsubmission_file_/Main.java",
                "과제/1분반/김민수_12_assignsubmission_onlinetext_/onlinetext.html",
                "과제/2분반/김민수_34_assignsubmission_file/",
                "과제/2분반/lee_a_56_assignsubmission_file_my_a.py",
                "과제/late.cpp",
                "과제/목록.html",
            ],
            &[
                "late/: late.cpp",
                "lee_a/56: my_a.py",
                "김민수/12: Main.java onlinetext.html",
                "김민수/34: ",
                "목록.html",
            ],
        ),
        (
            &[
                "kim_111_901_a.py",
                "kim_111_902_a-1.py",
                "lee_LATE_112_903_Main.java",
                "park_113_904_x.pdf",
            ],
            &["kim/111: a.py a-1.py", "lee/112: Main.java", "park/113: x.pdf"],
        ),
        (
            &["hw_2026_101_kim.py", "hw_2026_102_lee.py"],
            &["hw_2026_101_kim/: hw_2026_101_kim.py", "hw_2026_102_lee/: hw_2026_102_lee.py"],
        ),
        (
            &[
                "HW 1_a_kim_attempt_2026-03-01-09-00-00.txt",
                "HW 1_b_kim_attempt_2026-03-01-09-00-00_a.c",
            ],
            &["a_kim/: 2026-03-01-09-00-00.txt", "b_kim/: 2026-03-01-09-00-00/a.c"],
        ),
        (
            &[
                "a/b/kim/src/Main.java",
                "a/b/kim/src/Cell.java",
                "a/b/lee.py",
                "a/b/park/",
                "a/README.md",
            ],
            &["kim/: src/Cell.java src/Main.java", "lee/: lee.py", "park/: ", "README.md"],
        ),
        (
            &[
                "kim.py=import grid",
                "kim.pdf",
                "grid.py",
                "lee.hwp",
                "input1.txt",
                "tests/1.in",
                "util.h",
            ],
            &["kim/: kim.pdf kim.py", "lee/: lee.hwp", "grid.py", "util.h", "input1.txt", "tests"],
        ),
        (
            &["kim.java.txt", "__MACOSX/._kim.py", ".DS_Store", "lee\\Debug\\x.c"],
            &["kim/: kim.java.txt", "lee/: "],
        ),
        (&["kim/src/a.c", "kim/old/a.c"], &["kim/: old/a.c src/a.c"]),
        (&["kim/a.py=import b", "kim/b.py"], &["kim/: a.py b.py"]),
        (&["kim.py", "kim.cpp"], &["kim/: kim.cpp kim.py"]),
        (
            &["class/kim.py", "class/lee.hwp", "class/park.c"],
            &["kim/: kim.py", "lee/: lee.hwp", "park/: park.c"],
        ),
    ];
    for (files, students) in layouts {
        assert_eq!(listed(entries(files)), students);
    }
}

#[test]
fn no_program_is_lost_however_the_class_is_laid_out() {
    let folders =
        ["kim", "lee", "src", "tests", "a_1_assignsubmission_file_", "b_222_333_x", "1반"];
    let names = ["kim.py", "a.c", "x_111_222_a.py", "readme.py", "c_3_assignsubmission_file_a.js"];
    let mut random = Random::new(3);
    for _ in 0..400 {
        let path = |_| {
            let mut parts = Vec::from_iter((0..random.below(4)).map(|_| *random.pick(&folders)));
            parts.push(*random.pick(&names));
            parts.join("/")
        };
        let paths = std::collections::BTreeSet::from_iter((0..5).map(path));
        let files =
            Vec::from_iter(paths.iter().enumerate().map(|(at, path)| format!("{path}=main {at}")));
        let roster = Roster::of(entries(&Vec::from_iter(files.iter().map(String::as_str))));
        let owned = roster.students.iter().flat_map(|student| &student.files);
        assert_eq!(owned.filter(|it| it.is_source()).count(), files.len(), "{files:?}");
        let keys =
            std::collections::HashSet::<_>::from_iter(roster.students.iter().map(|it| it.key()));
        assert_eq!(keys.len(), roster.students.len(), "{files:?}");
    }
}

#[test]
fn names_are_read_in_every_encoding() {
    let decomposed = "\u{1107}\u{1161}\u{11a8}.py";
    let archive = zipped(&[("@@@@.py", b""), ("%%%%%%.c", b""), (decomposed, b""), ("이.py", b"")]);
    let archive = replaced(archive, b"@@@@", &encoding_rs::EUC_KR.encode("김똠").0);
    // These bytes are UTF-8 too.
    let archive = replaced(archive, b"%%%%%%", &encoding_rs::EUC_KR.encode("홍창호").0);
    assert_eq!(
        listed(read(&archive).unwrap()),
        ["김똠/: 김똠.py", "박/: 박.py", "이/: 이.py", "홍창호/: 홍창호.c"]
    );
}

#[test]
fn one_students_bad_archive_is_theirs_alone() {
    let program = zipped(&[("a.py", b"1")]);
    let twice = zipped(&[("b.zip", &program)]);
    let (thrice, escaping) = (zipped(&[("c.zip", &twice)]), zipped(&[("../../a.py", b"1")]));
    let sized = zipped(&[("a.py", &[b' '; 0x1234])]);
    let [huge, lying] = [[0, 0, 0, 9], [1, 0, 0, 0]]
        .map(|size| replaced(sized.clone(), &[0x34, 0x12, 0, 0], &size));
    let files: [(&str, &[u8]); 6] = [
        ("a.zip", &twice),
        ("b.zip", &thrice),
        ("c.zip", &escaping),
        ("d.zip", b"PK"),
        ("e.zip", &huge),
        ("f.zip", &lying),
    ];
    let students = Roster::of(read(&zipped(&files)).unwrap()).students;
    let contents = Vec::from_iter(students.iter().map(|it| &it.files[0].content));
    use {Content::*, Refusal::*};
    assert!(
        matches!(
            contents[..],
            [
                Source(_),
                Refused(TooDeep),
                Refused(Escapes(_)),
                Refused(Damaged),
                Refused(TooLarge(_)),
                Refused(Damaged)
            ]
        ),
        "{contents:?}"
    );
    let large = replaced(sized.clone(), &[0x34, 0x12, 0, 0], &[0, 0, 0, 7]);
    let names = Vec::from_iter((0..10).map(|number| format!("{number}.zip")));
    let crowd = Vec::from_iter(names.iter().map(|name| (name.as_str(), &large[..])));
    assert!(matches!(read(&zipped(&crowd)), Err(TooLarge(0x4000_0000))));
    assert!(matches!(read(&escaping), Err(Escapes(_))));
    assert!(matches!(
        read(&replaced(sized, &[0x34, 0x12, 0, 0], &[0, 0, 0, 99])),
        Err(TooLarge(_))
    ));
    let names = Vec::from_iter((0..=50_000).map(|number| format!("{number}/")));
    let crowd = Vec::from_iter(names.iter().map(|name| (name.as_str(), &b""[..])));
    assert!(matches!(read(&zipped(&crowd)), Err(TooMany(50_000))));
}

#[test]
fn a_damaged_archive_is_read_or_refused() {
    let inner = zipped(&[("src/Main.java", &[b'x'; 300])]);
    let (whole, mut random) =
        (zipped(&[("김_1_assignsubmission_file_/a.zip", &inner), ("b.py", b"1")]), Random::new(4));
    let mut refused = 0;
    for _ in 0..1500 {
        let mut bytes = whole.clone();
        for _ in 0..random.between(1, 4) {
            bytes[random.below(whole.len())] = *random.pick(&[0, 1, b'/', b'.', 0x7f, 0xff]);
        }
        refused += usize::from(read(&bytes).map(listed).is_err());
    }
    assert!((100..1400).contains(&refused), "{refused}");
}

#[test]
fn programs_are_told_from_their_parts_and_from_other_exercises() {
    let cases: [(&[&str], &[&str]); 5] = [
        (&["a.py=print(input())", "test_a.py=import a"], &["a.py", "test_a.py"]),
        (
            &["Cell.java=class Cell", "Main.java=main Cell", "same/Main.java=main Cell"],
            &["same/Main.java"],
        ),
        (&["grid.py=x", "run.py=from grid import x", "empty.py="], &["run.py"]),
        (
            &["15653.py=a", "v1.py='R' 'B'", "v2.py='B' 'R'", "v3_old.py='R''B'", "z.py=z"],
            &["v2.py", "v1.py", "v3_old.py", "z.py"],
        ),
        (&["a.cpp=int f();"], &["a.cpp"]),
    ];
    for (files, programs) in cases {
        let files = entries(files);
        assert_eq!(
            Vec::from_iter(ranked(&files, Problem::FewestInTen).iter().map(|it| it.shown())),
            programs
        );
    }
}

#[test]
fn a_name_becomes_one_file_on_every_system() {
    let names = ["a/../b", "con.py", "COM1", "..", "C:", "김 민수. "].map(ledger::file_name);
    assert_eq!(names, ["a_.._b", "_con.py", "_COM1", "_", "C_", "김 민수"]);
    assert!(ledger::file_name(&("가".repeat(200) + ".py")).ends_with("가.py"));
}

#[test]
fn only_a_file_that_is_as_we_left_it_is_replaced_and_only_for_its_owner() {
    let folder = tempfile::tempdir().unwrap();
    let put = |owner, text: &str| {
        let mut ledger = Ledger::open(folder.path(), Language::English).unwrap();
        let name = ledger.put(owner, "a", "txt", text.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(folder.path().join(&name)).unwrap(), text);
        name
    };
    fs::write(folder.path().join("a.txt"), "the teacher's").unwrap();
    assert_eq!(
        [put("kim", "1"), put("kim", "2"), put("lee", "2")],
        ["a-2.txt", "a-2.txt", "a-3.txt"]
    );
    fs::write(folder.path().join("a-2.txt"), "edited").unwrap();
    assert_eq!(put("kim", "3"), "a-4.txt");
    let kept =
        ["a.txt", "a-2.txt"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(kept, ["the teacher's", "edited"]);
}

#[test]
fn a_ledger_of_version_1_opens() {
    let folder = tempfile::tempdir().unwrap();
    let stored = r#"{"version": 1, "files": {"a.html": {"owner": "kim/", "digests": ["00"]}},
        "students": {"kim/": {"digest": "ab", "stage": "scored", "row": {"student": "kim", "id": "",
        "file": "a.py", "verdict": "WA", "score": 61, "marks": [25, 20, 16, 0, 0],
        "mistakes": ["extra-tilt"], "note": "", "page": "a.html"}}}}"#;
    fs::write(folder.path().join("a.html"), "").unwrap();
    let open = |text: &str| {
        fs::write(folder.path().join(ledger::NAME), text).unwrap();
        Ledger::open(folder.path(), Language::English)
    };
    assert_eq!(open(stored).unwrap().recall("kim/", "ab").unwrap().row.score, Some(61));
    assert!(open(&stored.replace("\"version\": 1", "\"version\": 2")).is_err());
}
