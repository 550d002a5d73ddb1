use std::fs;
use std::io::Write;

use serde_json::json;

use super::*;
use crate::support::judging::ONLY_VERDICT;
use crate::support::run;

#[test]
fn inputs_and_answers_are_enough_for_a_line_and_a_fix() {
    let program = "#include <stdio.h>\nint main(void) {\n  int n, x, sum = 0;\n  scanf(\"%d\", &n);\n  for (int i = 1; i < n; i++) {\n    scanf(\"%d\", &x);\n    sum += x;\n    printf(\"%d\\n\", sum);\n  }\n}\n";
    let tests = [
        ("p/1.in", "3\n1 2 3\n"),
        ("p/1.out", "1\n3\n6\n"),
        ("p/2.IN", "\u{feff}2\r\n5 5"),
        ("p/2.ANS", "5\r\n10"),
    ];
    let ran = judge(&workdir(&[&tests, &[("a.c", program)]]), &["a.c"]);
    for phrase in [
        "problem p\n",
        "Input, from 2.IN:\n2\n5 5\n",
        "Expected: 10\n          ^^\nActual:   5\n            ^ it ends here",
        "a.c:5:",
        "there are only 2,",
    ] {
        assert!(
            ran.code == 1 && ran.stdout.contains(phrase),
            "{phrase}\n{}{}",
            ran.stdout,
            ran.stderr
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn the_readmes_commands_work() {
    let readme = fs::read_to_string("README.md").unwrap();
    let commands = Vec::from_iter(
        readme.lines().filter(|it| it.starts_with("tiltile") && it.contains("examples/problems")),
    );
    let [judging, grading] = commands[..] else { panic!("{commands:?}") };
    let words = |command: &str| {
        Vec::from_iter(
            command.split(" #").next().unwrap().split_whitespace().skip(1).map(str::to_owned),
        )
    };
    let arguments = [words(judging), LONG_DEADLINE.map(Into::into).into()].concat();
    let ran = run(&Vec::from_iter(arguments.iter().map(String::as_str)), "");
    assert!(
        ran.stdout.contains("Input:\n2 8\n1 4\n")
            && ran.stdout.contains("+    for j in range(i + 1, count):"),
        "{}",
        ran.stdout
    );

    let (results, arguments) = (tempfile::tempdir().unwrap(), words(grading));
    let arguments = arguments
        .iter()
        .map(|it| if it == "results" { results.path().to_str().unwrap() } else { it });
    assert_eq!(run(&Vec::from_iter(arguments), "").code, 0);
    let sheet = fs::read_to_string(results.path().join("gradebook.csv")).unwrap();
    for row in [
        "X,20260001,100,AC",
        "Y,20260002,70,WA (wrong answer),,20,20,30,",
        "Z,20260003,100,AC (accepted),late,",
    ] {
        assert!(sheet.contains(row), "{sheet}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_generator_finds_the_failure_and_a_validator_keeps_it_legal() {
    let workdir = workdir(&[&TESTS, &PROGRAMS, &[("a.py", STARTS_AT_ZERO), ("b.py", SOLUTION)]]);
    let found = report(&workdir, &["a.py", "--stop-after", "shrink"]);
    assert_eq!(
        json!([found["verdict"], found["input"], found["expected"]]),
        json!(["WA", "2\n-1 -1\n", "-1\n"])
    );
    assert_eq!(
        report(&workdir, &["b.py", "--cases", "50"])["cases"],
        json!({"built_in": 2, "tests": 0, "random": 50, "skipped": 0})
    );

    // With no validator, no changed input is known to be legal.
    fs::rename(workdir.folder.join("p/validator.py"), workdir.folder.join("v.py")).unwrap();
    let input = |options: &[&str]| {
        report(&workdir, &[&["a.py", "--stop-after", "shrink"], options].concat())["input"].clone()
    };
    assert!(input(&[]).as_str().unwrap().split_whitespace().count() > 5);
    assert_eq!(input(&["--validator", "v.py"]), "2\n-1 -1\n");
}

#[test]
#[ignore = "needs Python"]
fn a_fix_never_special_cases_the_few_tests() {
    let tests = [
        ("p/1.in", "1"),
        ("p/1.out", "2"),
        ("p/2.in", "2"),
        ("p/2.out", "4"),
        ("p/3.in", "3"),
        ("p/3.out", "6"),
    ];
    let table = "n = int(input())\nif n == 1:\n    print(2)\nelif n == 2:\n    print(4)\nelse:\n    print(5)\n";
    let workdir =
        workdir(&[&tests, &[("table.py", table), ("thrice.py", "print(int(input()) * 3)\n")]]);
    assert!(report(&workdir, &["table.py"])["patch"].is_null());
    assert!(
        report(&workdir, &["thrice.py"])["patch"]
            .as_str()
            .unwrap()
            .contains("+print(int(input()) * 2)")
    );
}

#[test]
#[ignore = "needs Python"]
fn real_numbers_have_a_tolerance_and_limits_come_from_the_folder_first() {
    let files = [
        ("p/1.in", ""),
        ("p/1.out", "0.3333333333"),
        ("near.py", "print(0.333333)"),
        ("far.py", "print(0.333)"),
    ];
    let workdir = workdir(&[&files]);
    let verdict =
        |options: &[&str]| report(&workdir, &[options, &ONLY_VERDICT].concat())["verdict"].clone();
    assert_eq!([verdict(&["near.py"]), verdict(&["far.py"])], ["AC", "WA"]);
    assert_eq!(
        [verdict(&["near.py", "--tolerance", "0"]), verdict(&["far.py", "--tolerance", "1e-3"])],
        ["WA", "AC"]
    );

    let limit = |options: &[&str]| {
        report(&workdir, &[&["near.py"], options].concat())["time_limit_ms"].clone()
    };
    assert_eq!([limit(&[]), limit(&["--time-limit", "3"])], [8000, 3000]);
    fs::write(workdir.folder.join("p/metadata.yaml"), "timeLimitMs: 1000").unwrap();
    assert_eq!([limit(&[]), limit(&["--time-limit", "3"])], [5000, 5000]);
    assert!(
        judge(&workdir, &["near.py", "--time-limit", "3"])
            .stderr
            .contains("--time-limit is not used")
    );
}

#[test]
#[ignore = "needs Python"]
fn a_kattis_package_in_an_archive_is_judged_by_its_own_validators() {
    let checker = "import sys\nn, out = int(open(sys.argv[1]).read()), int(input())\nif abs(out) == n + int(sys.argv[4]): sys.exit(42)\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('too far')\nsys.exit(43)\n";
    let workdir = workdir(&[&[
        ("minus.py", "import step\nprint(-int(input()) - step.STEP)"),
        ("same.py", "print(input())"),
    ]]);
    let mut archive =
        zip::ZipWriter::new(fs::File::create(workdir.folder.join("next.kpp")).unwrap());
    for (name, text) in [
        ("problem.yaml", "validation: custom\nvalidator_flags: '1'"),
        ("data/secret/1.in", "40\n"),
        ("data/secret/1.ans", "not an output\n"),
        ("input_validators/v.py", "import sys\nsys.exit(42 if 7 <= int(input()) else 43)"),
        ("output_validators/c/c.py", checker),
        ("include/python3/step.py", "STEP = 1"),
        ("submissions/accepted/a.py", "import step\nprint(int(input()) + step.STEP)"),
    ] {
        archive
            .start_file(format!("next/{name}"), zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
    assert_eq!(workdir.run(&["judge", "-p", "next.kpp", "minus.py"]).code, 0);
    let ran = workdir.run(&[
        "judge",
        "-p",
        "next.kpp",
        "same.py",
        "--stop-after",
        "shrink",
        "--deadline",
        "900",
    ]);
    assert!(
        ran.stdout.contains("shrunk from data/secret/1.in:\n7\n") && ran.stdout.contains("too far"),
        "{}{}",
        ran.stdout,
        ran.stderr
    );
}

#[test]
#[ignore = "needs Python"]
fn further_tests_are_answered_by_the_solution_or_else_by_their_own_files() {
    let more = [("a.py", STARTS_AT_ZERO), ("more/1.in", "2\n-3 -4\n"), ("more/1.out", "-3\n")];
    let options = ["a.py", "--tests", "more", "--stop-after", "verdict"];
    assert_eq!(report(&workdir(&[&TESTS, &more]), &options)["expected"], "-3\n");
    let mistaken = [PROGRAMS[0], ("more/1.out", "0\n")];
    assert_eq!(report(&workdir(&[&TESTS, &more, &mistaken]), &options)["expected"], "-3\n");
}

#[test]
#[ignore = "needs Python"]
fn a_solution_that_is_wrong_only_when_warm_rejects_nobody() {
    let leaky = "import json\nlog = json.decoder.__dict__.setdefault('log', [])\ninput()\nprint(max(map(int, input().split())) + len(log))\nlog.append(0)\n";
    let workdir = workdir(&[&TESTS, &PROGRAMS, &[("p/solution.py", leaky), ("b.py", SOLUTION)]]);
    assert_eq!(report(&workdir, &["b.py", "--cases", "40"])["verdict"], "AC");
}

/// Asserts that a generator in that language gets its seed, warm or not.
fn assert_seeded(name: &str, generator: &str) {
    let ran = workdir(&[&[(name, generator)]])
        .run(&["generate", "-p", "p", "--count", "3", "--seed", "1"]);
    assert_eq!(ran.stdout, "1000003\n1000004\n1000005\n", "{}", ran.stderr);
}

#[test]
#[ignore = "needs a JDK"]
fn a_generator_may_be_in_java() {
    assert_seeded(
        "p/Generator.java",
        "public class Generator { public static void main(String[] a) { System.out.println(a[0]); } }",
    );
}

#[test]
#[ignore = "needs Node.js"]
fn a_generator_may_be_in_javascript() {
    assert_seeded("p/generator.js", "console.log(process.argv[2]);");
}

#[cfg(unix)]
#[test]
#[ignore = "needs g++"]
fn testlib_is_found_above_the_folder_and_a_build_is_kept() {
    let generator = "#include \"testlib.h\"\nconsteval int two() { return 2; }\nint main(int, char** words) { say(words[1], two()); }\n";
    let workdir = workdir(&[&[("p/generator.cpp", generator)]]);
    let cache = workdir.folder.join("cache");
    let generate = || {
        let mut command = workdir.command(&["generate", "-p", "p"]);
        crate::support::finish(command.env("XDG_CACHE_HOME", &cache), "")
    };
    let ran = generate();
    assert!(
        ran.code == 3 && ran.stderr.contains("github.com/MikeMirzayanov/testlib"),
        "{}",
        ran.stderr
    );

    let header = "#include <cstdio>\nvoid say(char* a, int b) { printf(\"%s %d %s\\n\", a, b, __TIME__); }\n";
    fs::write(workdir.folder.join("testlib.h"), header).unwrap();
    let first = generate().stdout;
    assert!(first.starts_with("0 2 "), "{first}");
    // A second build would have another time in it.
    std::thread::sleep(std::time::Duration::from_millis(1100));
    assert_eq!(generate().stdout, first);
    fs::write(workdir.folder.join("testlib.h"), header.replace("%d", "%d!")).unwrap();
    assert!(generate().stdout.starts_with("0 2! "));
}

#[test]
#[ignore = "needs g++"]
fn a_program_for_a_folder_may_use_the_newest_standard() {
    let program = "#include <cstdio>\nconsteval int five() { return 5; }\nint main() { printf(\"%d\", five()); }\n";
    let workdir =
        workdir(&[&TESTS[..2], &[("a.cpp", program), ("b.cpp", "int main() { return 0 }")]]);
    assert_eq!(
        ["a.cpp", "b.cpp"].map(|name| report(&workdir, &[name])["verdict"].clone()),
        ["AC", "CE"]
    );
}
