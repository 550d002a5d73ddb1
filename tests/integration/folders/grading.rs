use super::*;

const GROUPS: [(&str, &str); 8] = [
    ("p/sample/1.in", "2\n1 5\n"),
    ("p/sample/1.out", "5\n"),
    ("p/easy/1.in", "2\n8 3\n"),
    ("p/easy/1.out", "8\n"),
    ("p/hard/all-negative.in", "2\n-7351 -9462\n"),
    ("p/hard/all-negative.out", "-7351\n"),
    ("p/hard/2.in", "3\n4 6 2\n"),
    ("p/hard/2.out", "6\n"),
];
const SECRETS: [&str; 3] = ["7351", "9462", "all-negative"];

fn grade(workdir: &Workdir, options: &[&str]) -> Ran {
    workdir.run(&[&["grade", "-p", "p", "class", "-o", "out"], options].concat())
}

#[test]
#[ignore = "needs Python"]
fn scores_go_by_groups_and_the_sheets_explain_themselves() {
    let class = [
        ("class/01900321_가.py", STARTS_AT_ZERO),
        ("class/01900321_가_재제출.py", "print(5)"),
        ("class/01900322_나.py", SOLUTION),
        ("class/지각/01900323_다.py", &SOLUTION.replace('\n', "\r\n")),
    ];
    let workdir = workdir(&[&GROUPS, &class]);
    let ran = grade(&workdir, &["--lang", "ko"]);
    let sheet = workdir.read("out/gradebook.csv");
    for phrase in [
        "\u{feff}학생,학번,점수 (100점 만점),채점 결과,지각 제출,easy (25점 만점),hard (50점 만점),sample (25점 만점),",
        "가,\"=\"\"01900321\"\"\",75,WA (틀렸습니다),,25,25,25,01900321_가.py,",
        "100,AC (맞았습니다),지각,25,50,25,01900323_다.py,,다른 학생 1명과 코드가 같습니다: 나 01900322.,",
    ] {
        assert!(ran.code == 0 && sheet.contains(phrase), "{phrase}\n{sheet}{}", ran.stderr);
    }
    assert!(workdir.read("out/grades.csv").starts_with("\u{feff}student,id,file,verdict,score,"));
    let page = workdir.read("out/pages/가_01900321.html");
    assert!(
        page.contains("75 / 100") && page.contains("hard<td class=\"score\">25 / 50"),
        "{page}"
    );
    assert!(!workdir.read("out/pages/다_01900323.html").contains("01900322"));

    assert_eq!(grade(&workdir, &["--attempt", "last"]).code, 0);
    assert!(workdir.read("out/grades.csv").contains("01900321_가_재제출.py,WA,25,"));
    assert_eq!(grade(&workdir, &["--attempt", "on-time"]).code, 0);
    assert!(workdir.read("out/grades.csv").contains("All the work is late"));
}

#[test]
#[ignore = "needs Python"]
fn a_page_shows_no_hidden_test_however_the_program_prints_it() {
    let read = "import sys\ntext = sys.stdin.read()\nnumbers = list(map(int, text.split()[1:]))\n";
    let on_hidden = |act: &str| {
        format!("{read}if min(numbers) < -9:\n    {act}\nelse:\n    print(max(numbers))\n")
    };
    // It keeps every input, and prints them all on one that the page may show.
    let keeper = format!(
        "{read}open('kept', 'a').write(text)\nkept = open('kept').read()\nprint(kept if len(numbers) > 4 or min(numbers) < 0 else max(numbers))\n"
    );
    let programs = [
        on_hidden("print(text)"),
        on_hidden("sys.exit('ModuleNotFoundError: ' + text)"),
        on_hidden("raise ValueError(text)"),
        keeper,
    ];
    let names = ["echo", "import", "raise", "keeper"];
    let paths = names.map(|name| format!("class/{name}.py"));
    let class = Vec::from_iter(
        paths.iter().zip(&programs).map(|(path, text)| (path.as_str(), text.as_str())),
    );
    let workdir = workdir(&[&GROUPS, &PROGRAMS[..2], &[("p/checker.py", CHECKER)], &class]);

    let ran = grade(&workdir, &["--cases", "20"]);
    for name in names {
        let page = workdir.read(&format!("out/pages/{name}.html"));
        assert!(page.contains(" / 100"), "{}{}", ran.stdout, ran.stderr);
        assert!(SECRETS.iter().all(|secret| !page.contains(secret)), "{page}");
        assert_eq!(page.contains("hidden tests"), name != "keeper", "{page}");
    }
    grade(&workdir, &["--cases", "20", "--show-tests"]);
    let page = workdir.read("out/pages/echo.html");
    assert!(SECRETS.iter().all(|secret| page.contains(secret)), "{page}");
}

#[test]
#[ignore = "needs Python"]
fn a_broken_problem_scores_nobody_and_is_not_quoted_to_students() {
    let class = [("class/kim.py", "print('five')"), ("class/lee.py", SOLUTION)];
    let checker = "import sys\nsecret_name = int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read())\nsys.exit(secret_name)\n";
    let workdir = workdir(&[&GROUPS, &class, &[("p/checker.py", checker)]]);
    let ran = grade(&workdir, &[]);
    assert!(ran.code == 3 && ran.stderr.contains("checker.py crashed"), "{}", ran.stderr);
    let (sheet, page) = (workdir.read("out/grades.csv"), workdir.read("out/pages/kim.html"));
    assert!(sheet.contains("kim,,kim.py,,,") && sheet.contains("lee,,lee.py,AC,100,"), "{sheet}");
    assert!(
        page.contains("no fault of yours")
            && !page.contains("checker")
            && !page.contains("secret_name"),
        "{page}"
    );

    // Fixing the problem judges the class again.
    std::fs::write(workdir.folder.join("p/checker.py"), CHECKER).unwrap();
    assert_eq!(grade(&workdir, &[]).code, 0);
    assert!(workdir.read("out/grades.csv").contains("kim,,kim.py,WA,0,"));
}

#[test]
#[ignore = "needs Python"]
fn a_kattis_group_is_all_or_nothing_and_a_program_cannot_read_the_problem() {
    let package = [
        ("class/p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring"),
        ("class/p/data/secret/a/test_group.yaml", "max_score: 30"),
        ("class/p/data/secret/a/1.in", "2\n8 3\n"),
        ("class/p/data/secret/a/1.ans", "8\n"),
        ("class/p/data/secret/b/test_group.yaml", "max_score: 70"),
        ("class/p/data/secret/b/1.in", "2\n1 2\n"),
        ("class/p/data/secret/b/1.ans", "2\n"),
        ("class/p/data/secret/b/2.in", "2\n-1 -2\n"),
        ("class/p/data/secret/b/2.ans", "-1\n"),
        ("class/p/submissions/accepted/a.py", SOLUTION),
        ("class/kim.py", STARTS_AT_ZERO),
    ];
    let workdir = workdir(&[&package]);
    let solution = workdir.folder.join("class/p/submissions/accepted/a.py");
    std::fs::write(workdir.folder.join("class/lee.py"), format!("exec(open({solution:?}).read())"))
        .unwrap();
    let ran = workdir.run(&["grade", "-p", "class/p", "class", "-o", "out"]);
    let sheet = workdir.read("out/grades.csv");
    assert!(
        sheet.contains("kim,,kim.py,WA,30,,30 + 0,") && sheet.contains("lee,,lee.py,RE,0,"),
        "{sheet}{}",
        ran.stderr
    );
    assert_eq!(sheet.lines().count(), 3);
}

#[test]
#[ignore = "needs Python"]
fn a_test_that_two_groups_share_is_checked_by_the_rules_of_each() {
    let workdir = workdir(&[&[
        ("p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring"),
        (
            "p/data/secret/a/test_group.yaml",
            "max_score: 30\noutput_validator_args: [float_tolerance, 0.01]",
        ),
        (
            "p/data/secret/b/test_group.yaml",
            "max_score: 70\noutput_validator_args: [float_tolerance, 1e-6]",
        ),
        ("p/data/secret/a/1.in", "3"),
        ("p/data/secret/b/1.in", "3"),
        ("p/data/secret/a/1.ans", "0.333333333"),
        ("p/data/secret/b/1.ans", "0.333333333"),
        ("class/kim.py", "print(0.33)"),
    ]]);
    grade(&workdir, &[]);
    assert!(workdir.read("out/grades.csv").contains("kim.py,WA,30,"));
}
