mod attempts;
use std::fs;
use std::io::{Cursor, Write};

use tiltile_i18n::Language;
use tiltile_judge::problem::ProblemName;
use tiltile_puzzles::problem::Problem;
use tiltile_puzzles::random::Random;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::attempts::AttemptRules;
use super::intake::{self, Content, Entry, ReadError};
use super::layout::{self, Layout};
use super::names::file_name;
use super::programs::ranked;
use super::results::ResultsFolder;
use super::roster::{Roster, Student};
use super::sheet;
use crate::page::class::Row;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn read(archive: &[u8]) -> Result<Vec<Entry>, ReadError> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(archive).unwrap();
    intake::read(file.path(), &[])
}

/// Each file is `PATH` or `PATH=TEXT`.
fn entries(files: &[&str]) -> Vec<Entry> {
    let files = files.iter().map(|file| file.split_once('=').unwrap_or((file, "main()")));
    read(&zipped(&Vec::from_iter(files.map(|(name, text)| (name, text.as_bytes()))))).unwrap()
}

fn roster(entries: Vec<Entry>) -> Roster {
    layout::students(entries, "handed in", None).unwrap()
}

/// Each student as `NAME/ID: FILES`, and then what is nobody's.
fn listed(Roster { students, unowned }: Roster) -> Vec<String> {
    let line = |Student { owner, files, .. }: &Student| {
        let files = Vec::from_iter(files.iter().map(Entry::shown)).join(" ");
        format!("{}/{}: {files}", owner.name, owner.id)
    };
    students.iter().map(line).chain(unowned).collect()
}

#[track_caller]
fn assert_students(files: &[&str], expected: &[&str]) {
    assert_eq!(listed(roster(entries(files))), expected);
}

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|it| it == old) {
        bytes[at..][..new.len()].copy_from_slice(new);
    }
    bytes
}

#[test]
fn every_usual_layout_gives_each_student_one_row() {
    let layouts: [(&[&str], &[&str]); 15] = [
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
            &["kim/: kim.py kim_보고서.pdf", "kim (1)/: kim (1).py", "kim_2/: kim_2.py"],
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
                "a/b/kim/src/Main.java",
                "a/b/kim/src/Cell.java",
                "a/b/lee.py",
                "a/b/min.c",
                "a/b/park/",
                "a/README.md",
            ],
            &[
                "kim/: src/Cell.java src/Main.java",
                "lee/: lee.py",
                "min/: min.c",
                "park/: ",
                "README.md",
            ],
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
            &["kim/: kim.java.txt", "lee/: Debug"],
        ),
        (&["kim/src/a.c", "kim/old/a.c"], &["kim/: old/a.c src/a.c"]),
        (&["kim/a.py=import b", "kim/b.py"], &["kim/: a.py b.py"]),
        (
            &["class/kim.py", "class/lee.hwp", "class/park.c"],
            &["kim/: kim.py", "lee/: lee.hwp", "park/: park.c"],
        ),
    ];
    for (files, students) in layouts {
        assert_students(files, students);
    }
}

#[test]
fn each_loose_program_is_a_student() {
    assert_students(&["main.py", "main.cpp"], &["main/: main.cpp", "main/: main.py"]);
    assert_students(&["kim.py", "kim/a.c"], &["kim/: kim.py", "kim/: a.c"]);
    assert_students(&["kim.c", "kim (1).hwp"], &["kim/: kim.c", "kim (1)/: kim (1).hwp"]);
    let names = ["ahn", "bae", "choi", "do", "main", "main(1)"];
    let files = names.map(|name| format!("Marbles/{name}.py"));
    assert_eq!(
        listed(roster(entries(&files.each_ref().map(String::as_str)))),
        names.map(|name| format!("{name}/: {name}.py"))
    );
}

#[test]
fn members_that_share_a_name_are_all_read() {
    let inner = [zipped(&[("a.c", b"3")]), zipped(&[("b.c", b"4")])];
    let archive = zipped(&[
        ("kim.c", b"1"),
        ("@im.c", b"2"),
        ("lee.zip", &inner[0]),
        ("@ee.zip", &inner[1]),
        ("박.c", b"5"),
        ("\u{1107}\u{1161}\u{11a8}.c", b"6"),
    ]);
    let archive = replaced(replaced(archive, b"@im.c", b"kim.c"), b"@ee.zip", b"lee.zip");
    let students = roster(read(&archive).unwrap()).students;
    let names = Vec::from_iter(students.iter().map(|it| it.owner.name.as_str()));
    assert_eq!(names, ["kim", "kim (2)", "lee", "lee (2)", "박", "박 (2)"]);
    let texts = students.iter().flat_map(|it| &it.files).flat_map(|it| it.bytes().unwrap());
    assert_eq!(Vec::from_iter(texts.copied()), b"123456");
}

#[test]
fn folders_that_are_clearly_students_or_groups_need_no_option() {
    assert_students(&["박지훈/marble.py", "박지훈/보고서.hwp"], &["박지훈/: marble.py 보고서.hwp"]);
    assert_students(&["kim/kim_v1.py", "kim/kim_v2.py"], &["kim/: kim_v1.py kim_v2.py"]);
    assert_students(&["handed in/kim.py"], &["kim/: kim.py"]);
    assert_students(&["late/kim/main.py"], &["kim/: main.py"]);
    assert_students(&["kim/main.c", "late/lee.c"], &["lee/late: lee.c", "kim/: main.c"]);
    assert_students(
        &["kim/x.py", "kim/y.py", "lee/x.py", "park/x.py"],
        &["kim/: x.py y.py", "lee/: x.py", "park/: x.py"],
    );
    assert_students(
        &["submission_12345/a.py", "submission_12346/a.py", "submission_metadata.yml"],
        &["submission_12345/: a.py", "submission_12346/: a.py", "submission_metadata.yml"],
    );
}

#[test]
fn an_unclear_class_offers_the_layouts_that_would_settle_it() {
    let assert_choices = |files: &[&str], choices: [(&str, &[&str]); 2]| {
        let ambiguity = layout::students(entries(files), "", None).err().expect(files[0]);
        for (layout, (option, names)) in ambiguity.choices.into_iter().zip(choices) {
            assert_eq!((layout.to_string(), Layout::parse(option)), (option.into(), Some(layout)));
            let students = layout::students(entries(files), "", Some(layout)).unwrap().students;
            assert_eq!(Vec::from_iter(students.iter().map(|it| &it.owner.name)), names);
        }
    };
    assert_choices(
        &["월/kim.py", "월/lee.py", "화/park.py"],
        [("student", &["월", "화"]), ("folder/student", &["kim", "lee", "park"])],
    );
    assert_choices(
        &["hw/kim/main.py", "hw/kim/main (1).py"],
        [("folder/student", &["kim"]), ("folder/folder/student", &["main", "main (1)"])],
    );
    assert_choices(
        &["a.c", "b.c", "kim_101_501_main.c", "kim_101_502_main.h"],
        [("canvas", &["a", "b", "kim"]), ("student", &["a", "b", "kim_101_501_main"])],
    );
    assert_choices(
        &["algo_2026_101_kim.py", "algo_2026_102_lee.py"],
        [("canvas", &["algo"]), ("student", &["algo_2026_101_kim", "algo_2026_102_lee"])],
    );
}

#[test]
fn canvas_names_are_read_in_all_their_forms() {
    assert_students(
        &[
            "anon_aB3xZ_50001_a.py",
            "LATE_anon_Qw9Lp_50002_a.py",
            "anon_k7TTm_50003_main.py",
            "anon_k7TTm_50004_helper.py",
            "anon_12345_text.html",
        ],
        &[
            "anon_12345/: text.html",
            "anon_Qw9Lp/: a.py",
            "anon_aB3xZ/: a.py",
            "anon_k7TTm/: main.py helper.py",
        ],
    );
    assert_students(
        &[
            "kim_min_su_101_501_my_main.py",
            "kim_min_su_101_502_helper.py",
            "lee_a_LATE_102_text.html",
            "park_103_link.html",
        ],
        &["kim_min_su/101: my_main.py helper.py", "lee_a/102: text.html", "park/103: link.html"],
    );
    assert_students(
        &["kim_101_501_main.py=import grid", "kim_101_502_grid.py"],
        &["kim/101: main.py grid.py"],
    );
}

#[test]
fn files_that_canvas_has_numbered_get_their_names_back() {
    assert_students(
        &[
            "bae_102_503_main-1.py=import helper",
            "bae_102_504_helper-1.py",
            "choi_103_505_main-1.cpp=#include \"board.h\"",
            "choi_103_506_board-1.h",
            "do_104_507_main-2.cpp=#include \"board-1.h\"",
            "do_104_508_board-1.h",
            "eun_105_509_boj-13460.py",
        ],
        &[
            "bae/102: main.py helper.py",
            "choi/103: main.cpp board.h",
            "do/104: main.cpp board-1.h",
            "eun/105: boj-13460.py",
        ],
    );
}

#[test]
fn a_blackboard_user_is_told_from_the_task() {
    let users = |files: &[(&str, &str)]| {
        let file =
            |(who, ending): &(&str, &str)| format!("{who}_attempt_2026-03-02-10-11-12{ending}");
        let files = Vec::from_iter(files.iter().map(file));
        let found = roster(entries(&Vec::from_iter(files.iter().map(String::as_str))));
        Vec::from_iter(found.students.into_iter().map(|student| student.owner.name))
    };
    assert_eq!(users(&[("Lab_3_ahn01", "_a.py"), ("Lab_3_bae02", ".txt")]), ["ahn01", "bae02"]);
    assert_eq!(users(&[("Lab_3_ahn01", "_a.py")]), ["ahn01"]);
    assert_eq!(users(&[("HW 1_a_kim", ".txt"), ("HW 1_b_kim", "_a.c")]), ["a_kim", "b_kim"]);
    let receipt = ".txt=Name: Kim (Minsu) (s_kim)\r\nAssignment: Lab_3";
    assert_eq!(users(&[("Lab_3_s_kim", receipt), ("Lab_3_s_lee", "_a.c")]), ["s_kim", "s_lee"]);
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
        let entries = entries(&Vec::from_iter(files.iter().map(String::as_str)));
        let given = [Layout::Depth(0), Layout::Depth(1), Layout::Depth(2), Layout::Canvas];
        for layout in given.map(Some).into_iter().chain([None]) {
            let Ok(roster) = layout::students(entries.clone(), "", layout) else {
                assert_eq!(layout, None, "{files:?}");
                continue;
            };
            let owned = roster.students.iter().flat_map(|student| &student.files);
            assert_eq!(owned.filter(|it| it.is_source()).count(), files.len(), "{files:?}");
        }
    }
}

#[test]
fn names_are_read_in_every_encoding() {
    let decomposed = "\u{1107}\u{1161}\u{11a8}.py";
    let archive = zipped(&[
        ("@@@@.py", b""),
        ("%%%%%%.c", b""),
        (decomposed, b""),
        ("이.py", b""),
        ("José.py", b""),
        ("王小明.py", b""),
    ]);
    let archive = replaced(archive, b"@@@@", &encoding_rs::EUC_KR.encode("김똠").0);
    // These bytes are UTF-8 too.
    let archive = replaced(archive, b"%%%%%%", &encoding_rs::EUC_KR.encode("홍창호").0);
    assert_eq!(
        listed(roster(read(&archive).unwrap())),
        [
            "José/: José.py",
            "王小明/: 王小明.py",
            "김똠/: 김똠.py",
            "박/: 박.py",
            "이/: 이.py",
            "홍창호/: 홍창호.c"
        ]
    );
}

#[test]
fn names_in_two_encodings_are_read_by_system_or_refused() {
    let archive = zipped(&[("@@@@.py", b""), ("%%%%%%%%%.c", b"")]);
    let archive = replaced(archive, b"@@@@", &encoding_rs::EUC_KR.encode("이솔").0);
    let mut archive = replaced(archive, b"%%%%%%%%%", "박하늘".as_bytes());
    assert!(matches!(read(&archive), Err(ReadError::UnknownEncoding)));
    // The sixth byte of a central header names the system: 0 for Windows, 3 for Unix.
    let headers = (0..archive.len()).filter(|&at| archive[at..].starts_with(b"PK\x01\x02"));
    for (at, system) in Vec::from_iter(headers).into_iter().zip([0, 3]) {
        archive[at + 5] = system;
    }
    assert_eq!(listed(roster(read(&archive).unwrap())), ["박하늘/: 박하늘.c", "이솔/: 이솔.py"]);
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
    let students = roster(read(&zipped(&files)).unwrap()).students;
    let contents = Vec::from_iter(students.iter().map(|it| &it.files[0].content));
    use Content::*;
    use ReadError::*;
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
    let whole = zipped(&[("김_1_assignsubmission_file_/a.zip", &inner), ("b.py", b"1")]);
    let mut random = Random::new(4);
    let mut refused = 0;
    for _ in 0..1500 {
        let mut bytes = whole.clone();
        for _ in 0..random.between(1, 4) {
            bytes[random.below(whole.len())] = *random.pick(&[0, 1, b'/', b'.', 0x7f, 0xff]);
        }
        refused += usize::from(read(&bytes).map(|it| layout::students(it, "", None)).is_err());
    }
    assert!((100..1400).contains(&refused), "{refused}");
}

#[test]
fn programs_are_told_from_their_parts_and_from_other_exercises() {
    let cases: [(&[&str], &[&str]); 8] = [
        (&["a.py=stdout.write(open(0))", "b.py=import a"], &["b.py", "a.py"]),
        (&["a.py=same", "b.py=same"], &["b.py"]),
        (&["a.py=print(input())", "test_a.py=import a"], &["a.py", "test_a.py"]),
        (
            &["Cell.java=class Cell", "Main.java=main Cell", "same/Main.java=main Cell"],
            &["same/Main.java", "Main.java"],
        ),
        (&["grid.py=x", "run.py=from grid import x", "empty.py="], &["run.py"]),
        (
            &["15653.py=a", "v1.py='R' 'B'", "v2.py='B' 'R'", "v3_old.py='R''B'", "z.py=z"],
            &["v2.py", "v1.py", "v3_old.py", "z.py", "15653.py"],
        ),
        (&["a.cpp=int f();"], &["a.cpp"]),
        (&["a.cpp=int main() {}", "b.cpp=// int main() {}"], &["a.cpp"]),
    ];
    for (files, programs) in cases {
        let files = entries(files);
        assert_eq!(
            Vec::from_iter(
                ranked(&files, Some(Problem::FewestInTen), AttemptRules::default())
                    .iter()
                    .map(|it| it.shown())
            ),
            programs
        );
    }
}

#[test]
fn a_name_becomes_one_file_on_every_system() {
    let names = ["a/../b", "con.py", "COM1", "..", "C:", "김 민수. "].map(file_name);
    assert_eq!(names, ["a_.._b", "_con.py", "_COM1", "_", "C_", "김 민수"]);
    assert!(file_name(&("가".repeat(200) + ".py")).ends_with("가.py"));
}

fn open(folder: &std::path::Path) -> ResultsFolder {
    ResultsFolder::open(folder, &ProblemName::Number(13460), Language::English).unwrap()
}

#[test]
fn only_a_file_that_is_as_we_left_it_is_replaced_and_only_for_its_owner() {
    let folder = tempfile::tempdir().unwrap();
    let put = |owner, text: &str| {
        let mut results = open(folder.path());
        let name = results.put(owner, "a", "txt", text.into());
        results.commit().unwrap();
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
fn names_that_differ_only_in_case_get_two_pages() {
    let folder = tempfile::tempdir().unwrap();
    let mut results = open(folder.path());
    let names = ["kim", "Kim"].map(|name| results.put(name, name, "html", Vec::new()));
    assert_eq!(names, ["kim.html", "Kim-2.html"]);
}

#[test]
fn two_runs_cannot_share_an_output_folder() {
    let folder = tempfile::tempdir().unwrap();
    let _first = open(folder.path());
    let second = ResultsFolder::open(folder.path(), &ProblemName::Number(13460), Language::English);
    assert!(format!("{:?}", second.err()).contains("another tiltile is grading"));
}

#[test]
fn a_name_stays_the_same_text_in_a_spreadsheet() {
    let cells = |name: &str| {
        let row = Row { student: name.into(), id: name.into(), ..Row::default() };
        let sheet = sheet::csv(&[row]).unwrap();
        let record = csv::Reader::from_reader(&sheet[..]).records().next().unwrap().unwrap();
        [0, 1].map(|column| record[column].to_owned())
    };
    let converted = "007|3-12|00123456|1e5|1.50|3월 12일|Mar-3|TRUE|(1)|50%|1234567890123456";
    for name in converted.split('|') {
        assert_eq!(cells(name), [0, 1].map(|_| format!("=\"{name}\"")));
    }
    for name in ["0", "20231234", "ahn01", "1분반", "May", "김민수 (1)", "1\"&A1&\"", ""] {
        assert_eq!(cells(name), [name; 2]);
    }
    assert_eq!(cells("=1+1"), ["'=1+1"; 2]);
    assert_eq!(cells("-3"), ["'-3"; 2]);
}
