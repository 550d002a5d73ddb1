//! `tiltile judge`: verdicts, mistakes and counterexamples, on programs that need only rustc.

use std::fs;

use crate::support::judging::{LONG_DEADLINE, compiled, judge, last_object};
use crate::support::{finish, run};
use serde_json::{Value, json};

fn with_fault(program: &str, problem: &str, fault: &str) -> Value {
    let mut command = judge(&["-p", problem, "--json", "--cases", "10"]);
    command.args(LONG_DEADLINE).args(["--", program]);
    let ran = finish(command.env("PROBLEM", problem).env("FAULT", fault), "");
    let report = last_object(&ran);
    assert_eq!(ran.code, i32::from(report["verdict"] != "AC"), "{report}");
    report
}

#[test]
fn a_counterexample_is_valid_and_its_answer_is_right() {
    for (program, problem, verdict, mistake) in [
        ("marble.rs", "13459", "WA", "extra-tilt"),
        ("marble.rs", "15644", "WA", "marbles-overlap"),
        ("domino.rs", "5213", "RE", "no-fallback"),
    ] {
        let report = with_fault(compiled(program), problem, mistake);
        assert_eq!([&report["verdict"], &report["mistake"]], [verdict, mistake], "{report}");
        let input = report["input"].as_str().unwrap();
        assert_eq!(run(&["validate", "-p", problem], input).code, 0, "{report}");
        assert_eq!(run(&["solve", "-p", problem], input).stdout, report["expected"], "{report}");
        assert_ne!(report["actual"], report["expected"]);
    }
}

#[test]
fn a_crash_is_found_then_shrunk_then_diagnosed_as_far_as_asked() {
    let [verdict, shrink, diagnose] = ["verdict", "shrink", "diagnose"].map(|stage| {
        let mut command = judge(&["-p", "13460", "--json", "--stop-after", stage]);
        command
            .args(LONG_DEADLINE)
            .args(["--", compiled("marble.rs")])
            .env("FAULT", "crashes-when-wide");
        last_object(&finish(&mut command, ""))
    });
    let length = |report: &Value| report["input"].as_str().unwrap().len();
    assert!(length(&verdict) > length(&shrink) && shrink["input"] == diagnose["input"]);
    let input = shrink["input"].as_str().unwrap();
    assert!(input.starts_with("3 8\n") && input.matches('#').count() == 18, "{shrink}");
    for (report, has_symptoms) in [(verdict, false), (shrink, false), (diagnose, true)] {
        assert!(
            report["verdict"] == "RE" && report["stderr"].as_str().unwrap().contains("too wide")
        );
        assert_eq!(report["symptoms"] != json!([]), has_symptoms, "{report}");
    }
}

#[test]
fn the_growth_of_memory_is_shown() {
    let program = compiled("domino.rs");
    let mut command = judge(&["-p", "5213", "--json", "--memory-limit", "32M", "--", program]);
    let report = last_object(&finish(command.env("FAULT", "copies-paths"), ""));
    let memory = |step: &Value| step["memory_bytes"].as_u64().unwrap();
    let growth: Vec<_> = report["growth"].as_array().unwrap().iter().map(memory).collect();
    assert!(report["verdict"] == "MLE" && report["mistake"] == "copies-paths");
    assert!(growth.len() >= 4 && growth.is_sorted() && growth[0] < 8 << 20, "{growth:?}");
}

#[test]
fn right_programs_pass_and_show_their_problem_by_their_answers() {
    let (marble, domino) = (compiled("marble.rs"), compiled("domino.rs"));
    for problem in [13459, 13460, 15644, 15653, 5213] {
        let program = if problem == 5213 { domino } else { marble };
        let mut command = judge(&["--json", "--cases", "7", "--", program]);
        let ran = finish(command.env("PROBLEM", problem.to_string()), "");
        let report = last_object(&ran);
        let found = json!([ran.code, report["verdict"], report["problem"], report["problem_from"]]);
        assert_eq!(found, json!([0, "AC", problem, "answers"]), "{report}");
        assert!(
            ["input", "expected", "actual", "mistake"]
                .iter()
                .all(|key| report.get(key) == Some(&Value::Null))
        );
        assert!(report["cases"]["random"] == 7 && report["cases"]["skipped"] == 0, "{report}");
    }
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let program = compiled("marble.rs");
    let [one, four] = ["1", "4"].map(|threads| {
        let mut command = judge(&["-p", "13460", "--threads", threads, "--", program]);
        finish(command.env("FAULT", "seen-red-only"), "").stdout
    });
    assert!(one.contains("Mistake: seen-red-only"), "{one}");
    assert_eq!(one, four);
}

#[test]
fn a_person_gets_the_input_the_picture_and_the_mistake_in_either_language() {
    let (program, folder) = (compiled("marble.rs"), tempfile::tempdir().unwrap());
    let saved = folder.path().join("bad.txt");
    for (language, phrases) in [
        (
            "en",
            [
                "WA: wrong answer",
                "Expected: -1\nActual:   11",
                "11. ",
                "count >= 10",
                "agreed on all",
            ],
        ),
        ("ko", ["WA: 틀렸습니다", "정답: -1\n출력: 11", "11. ", "count >= 10", "근거"]),
    ] {
        let mut command =
            judge(&["--lang", language, "--save", saved.to_str().unwrap(), "--", program]);
        let ran = finish(command.env("FAULT", "extra-tilt"), "");
        let input = fs::read_to_string(&saved).unwrap();
        assert!(
            phrases.iter().chain([&input.as_str()]).all(|it| ran.stdout.contains(it)),
            "{}",
            ran.stdout
        );
        assert_eq!(run(&["solve", "-p", "15653"], input).stdout, "11\n");
    }
}

#[test]
fn a_folder_gets_a_row_for_each_file_and_is_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let marble = fs::read_to_string("tests/programs/marble.rs").unwrap();
    fs::write(folder.path().join("a 깨진.rs"), "fn main() { nonsense }").unwrap();
    fs::write(
        folder.path().join("b 13460.rs"),
        marble.replace(r#"setting("FAULT")"#, r#""extra-tilt""#),
    )
    .unwrap();
    fs::copy("tests/programs/recursive.rs", folder.path().join("c.rs")).unwrap();
    fs::write(folder.path().join("notes.md"), "").unwrap();

    let ran = finish(&mut judge(&["--cases", "0", folder.path().to_str().unwrap()]), "");
    let cells = |row: &str| {
        row.split_once(".rs").unwrap().1.split_whitespace().take(3).collect::<Vec<_>>().join(" ")
    };
    let rows: Vec<_> = ran.stdout.lines().skip(1).take(3).map(cells).collect();
    assert_eq!(rows, ["- CE -", "13460 WA extra-tilt", "5213 AC -"], "{}", ran.stderr);
    assert_eq!((ran.code, fs::read_dir(folder.path()).unwrap().count()), (1, 4));

    let broken = folder.path().join("a 깨진.rs");
    let ran = finish(&mut judge(&["--json", "absent.rs", broken.to_str().unwrap()]), "");
    assert!(
        ran.code == 3 && ran.stdout.lines().next().unwrap().contains(r#""error":"unreadable""#)
    );
    assert!(
        last_object(&ran)["stderr"].as_str().unwrap().contains("--> a 깨진.rs:1:13"),
        "{}",
        ran.stdout
    );
}

#[test]
fn the_users_tests_run_and_those_outside_the_limits_are_named() {
    let (program, folder) = (compiled("marble.rs"), tempfile::tempdir().unwrap());
    let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("a.in", "3 5\r\n#####\r\n#ROB#\r\n#####\r\n3 5\n#####\n#BOR#\n#####");
    write("a.out", "1");
    let huge =
        format!("1000 1000\nROB{}\n", ".".repeat(997)) + &(".".repeat(1000) + "\n").repeat(999);
    write("open.in", &huge.repeat(16));
    let arguments = [
        "-p",
        "13460",
        "--json",
        "--cases",
        "0",
        "--tests",
        folder.path().to_str().unwrap(),
        "--",
        program,
    ];
    let ran = finish(&mut judge(&arguments), "");
    assert!(
        last_object(&ran)["cases"]["tests"] == 2 && ran.stderr.contains("open.in"),
        "{}",
        ran.stderr
    );
    // Those boards alone take 16 MB of tiltile's memory, which a child must not be charged for.
    assert!(last_object(&ran)["memory_bytes"].as_u64().unwrap() < 12 << 20, "{}", ran.stdout);

    write("z.in", "3 5\n#####\n#RXB#\n#####");
    let ran = finish(&mut judge(&arguments), "");
    assert!(ran.code == 3 && ran.stderr.contains("z.in"), "{}", ran.stderr);
}

#[test]
fn answers_and_prose_beside_the_tests_are_skipped_by_name() {
    let (program, folder) = (compiled("marble.rs"), tempfile::tempdir().unwrap());
    let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("in1.txt", "3 5\n#####\n#ROB#\n#####");
    write("about.txt", "3 5\n#####\n#BOR#\n#####");
    let skipped =
        [("out1.txt", "1\n"), ("2.txt", "2\nLR"), ("README.txt", "My tests"), ("a.md", "")];
    skipped.iter().for_each(|(name, text)| write(name, text));
    let tests =
        ["-p", "13460", "--json", "--cases", "0", "--tests", folder.path().to_str().unwrap()];
    let arguments = [&tests[..], &["--", program]].concat();
    let ran = finish(&mut judge(&arguments), "");
    assert_eq!(last_object(&ran)["cases"]["tests"], 2, "{}", ran.stderr);
    assert!(skipped.iter().all(|(name, _)| ran.stderr.contains(name)), "{}", ran.stderr);

    write("in2.txt", "3 5\n#####\n#RXB#\n#####");
    let ran = finish(&mut judge(&arguments), "");
    assert!(ran.code == 3 && ran.stderr.contains("in2.txt"), "{}", ran.stderr);
}

#[test]
fn saving_never_replaces_a_test_or_a_read_only_file() {
    let (program, folder) = (compiled("marble.rs"), tempfile::tempdir().unwrap());
    let [tests, test, link, locked] =
        ["tests", "tests/a.in", "link.txt", "locked.txt"].map(|name| folder.path().join(name));
    let board = "3 5\n#####\n#ROB#\n#####";
    fs::create_dir(&tests).unwrap();
    [&test, &locked].iter().for_each(|path| fs::write(path, board).unwrap());
    fs::hard_link(&test, &link).unwrap();
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    for (target, code) in [(&test, 2), (&link, 2), (&locked, 3)] {
        let [tests, save] = [&tests, target].map(|path| path.to_str().unwrap());
        let mut command = judge(&["--tests", tests, "--save", save, "--", program]);
        let ran = finish(command.env("FAULT", "extra-tilt"), "");
        assert_eq!((ran.code, fs::read_to_string(target).unwrap().as_str()), (code, board));
    }
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    let program = compiled("marble.rs");
    let class = ["--cases", "0", "tests/programs/recursive.rs", "absent.rs"];
    for (arguments, code) in [
        (&["-p", "13460", "--", program][..], 1),
        (&["-p", "13460", "--json", "--stop-after", "verdict", "--", program], 1),
        (&class, 3),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = judge(arguments).env("FAULT", "extra-tilt").stdout(writer).output().unwrap();
        assert_eq!(ran.status.code(), Some(code), "{arguments:?}");
    }
}

#[test]
fn a_program_for_no_known_problem_gets_no_verdict() {
    let (unruly, folder) = (compiled("unruly.rs"), tempfile::tempdir().unwrap());
    for how in ["silent", "one", "exit"] {
        let ran = finish(&mut judge(&["--", unruly, how]), "");
        assert!(
            ran.code == 3 && ran.stdout.is_empty() && ran.stderr.contains("-p 13460"),
            "{}",
            ran.stderr
        );
    }
    let class = folder.path().join("tmp-5213");
    fs::create_dir(&class).unwrap();
    fs::write(class.join("a.rs"), "fn main() { println!(\"1\"); }").unwrap();
    for path in [class.join("a.rs"), class] {
        let ran = finish(&mut judge(&["--json", path.to_str().unwrap()]), "");
        let report = last_object(&ran);
        let found = json!([ran.code, report["verdict"], report["problem"], report["error"]]);
        assert_eq!(found, json!([3, null, null, "unknown-problem"]), "{report}");
    }
}

#[test]
fn json_escapes_what_could_steer_a_terminal() {
    let ran = finish(&mut judge(&["--json", "\u{9b}\u{202e}.rs", "absent.rs"]), "");
    assert!(ran.stdout.starts_with(r#"{"source":"\u009b\u202e.rs""#), "{}", ran.stdout);
}

#[test]
fn what_cannot_be_judged_gets_its_exit_code_and_a_way_forward() {
    let source = "tests/programs/route.cpp";
    for (arguments, code, phrase) in [
        (&[][..], 2, "give a source file"),
        (&["Cargo.toml"], 3, "tiltile judge -- COMMAND"),
        (&["crates/i18n/locales"], 3, "no source file"),
        (&[source], 3, "install it"),
        (&[source, "--compiler", "absent++ -v"], 3, "'absent++'"),
        (&["--", "absent"], 3, "'absent'"),
        (&["--", "./Cargo.toml"], 3, "cannot start"),
        (&[source, "--save", source], 2, "over a program"),
        (&[source, source, "--save", "x.txt"], 2, "one program"),
        (&[source, "--save", "absent/x.txt"], 3, "cannot save"),
        (&[source, "--seconds", "NaN"], 2, "number of seconds"),
    ] {
        let ran = finish(judge(arguments).env("PATH", ""), "");
        assert!(ran.code == code && ran.stderr.contains(phrase), "{arguments:?}: {}", ran.stderr);
    }
}
