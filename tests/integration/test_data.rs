//! `validate`, `check` and `export`, as a user runs them.

use std::fs;

use crate::support::run;
use tempfile::TempDir;

const BOARD: &str = "5 5\n#####\n#R..#\n#.#.#\n#B#O#\n#####\n";

fn file(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    path.to_str().unwrap().to_owned()
}

#[test]
fn validate_exits_0_or_3_and_marks_the_violation() {
    assert_eq!(run(&["validate", "-p", "13460"], BOARD).code, 0);
    let ran = run(&["validate", "-p", "13460"], BOARD.replace('O', "0"));
    assert_eq!((ran.code, ran.stdout.as_str()), (3, ""));
    assert!(ran.stderr.ends_with(" 5 | #B#0#\n   |    ^\n"), "{}", ran.stderr);
    assert_eq!(run(&["validate", "-p", "5213"], BOARD).code, 3);
    assert_eq!(run(&["validate", "-p", "5213"], vec![b'1'; 5 << 20]).code, 3);
    assert_eq!(run(&["validate"], BOARD).code, 2);
}

#[test]
fn check_follows_testlibs_exit_codes() {
    let folder = TempDir::new().unwrap();
    let (input, answer) = (file(&folder, "in", BOARD), file(&folder, "answer", "2\nRD\n"));
    let check = |output: &[u8]| run(&["check", "-p", "15644", &input, "-", &answer], output);
    assert_eq!(check(b"2 \r\nRD").code, 0);
    let from_powershell: Vec<u8> =
        "\u{feff}2\r\nRD\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(check(&from_powershell).code, 0);

    let ran = check(b"3\nRRD\n");
    assert!(ran.code == 1 && ran.stdout.contains("not shortest"), "{}", ran.stdout);
    for output in [vec![0xff; 1000], vec![0; 1000], vec![b'2'; 20 << 20]] {
        let ran = check(&output);
        assert!(ran.code == 1 && ran.stdout.len() < 200, "{}", ran.stdout);
    }

    let report = file(&folder, "report", "");
    let ran = run(&["check", "-p", "15644", &input, "-", &answer, &report], "3\nRRD\n");
    assert_eq!((ran.code, &ran.stderr), (1, &ran.stdout));
    assert_eq!(std::fs::read_to_string(report).unwrap(), ran.stdout);
    assert_eq!(run(&["check", "-p", "15644", &input, "-", &answer, &input], "").code, 3);

    let bad = file(&folder, "bad", "1\nR\n");
    assert_eq!(run(&["check", "-p", "15644", &input, "-", &answer, &bad], "").code, 2);
    assert_eq!(run(&["check", "-p", "15644", &input, &answer, &bad], "").code, 3);
    assert_eq!(run(&["check", "-p", "15644", &bad, &answer], "").code, 3);
    assert_eq!(run(&["check", "-p", "15644", &input, "no-such-file"], "").code, 3);
    assert_eq!(run(&["check", "-p", "15644", "-", "-"], "").code, 2);
}

#[test]
fn export_leaves_a_folder_alone_unless_forced() {
    let folder = TempDir::new().unwrap();
    let (path, own) = (folder.path().to_str().unwrap(), file(&folder, "notes.txt", "mine"));
    let ran = run(&["export", "-p", "13460", path], "");
    assert!(ran.code == 3 && ran.stderr.contains("--force"), "{}", ran.stderr);
    assert_eq!(fs::read_dir(path).unwrap().count(), 1);
    assert_eq!(run(&["export", "-p", "13460", &own, "--force"], "").code, 3);

    assert_eq!(run(&["export", "-p", "13460", path, "--force"], "").code, 0);
    assert_eq!(fs::read_to_string(own).unwrap(), "mine");
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("001-both-drop-wins.in"), "3 5\n#####\n#RBO#\n#####\n");
    assert_eq!(read("001-both-drop-wins.out"), "-1\n");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs oj"]
fn oj_runs_an_exported_suite_with_check_as_its_judge() {
    let folder = TempDir::new().unwrap();
    // A fresh cache keeps oj from looking for updates. Only on Linux can its place be chosen.
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let entry = format!(r#"{{"time": {now}, "version": "0.0.0"}}"#);
    fs::create_dir(folder.path().join("online-judge-tools")).unwrap();
    let cache = format!(r#"{{"online-judge-tools": {entry}, "online-judge-api-client": {entry}}}"#);
    file(&folder, "online-judge-tools/pypi.json", cache);

    let tiltile = format!("\"{}\"", env!("CARGO_BIN_EXE_tiltile"));
    for problem in ["13459", "13460", "15644", "15653", "5213"] {
        let tests = folder.path().join(problem);
        assert_eq!(run(&["export", "-p", problem, tests.to_str().unwrap()], "").code, 0);
        let count = fs::read_dir(&tests).unwrap().count() / 2;
        let oj = |options: &str| {
            let (program, judge) = (
                format!("{tiltile} solve -p {problem} {options}"),
                format!("{tiltile} check -p {problem}"),
            );
            let mut oj = std::process::Command::new("oj");
            oj.args(["test", "--silent", "-c", &program, "--judge-command", &judge, "-d"])
                .arg(&tests);
            let output =
                oj.env("XDG_CACHE_HOME", folder.path()).output().expect("oj is on the PATH");
            (
                output.status.success(),
                String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(),
            )
        };
        let (passed, log) = oj("");
        assert!(passed && log.contains(&format!("{count} cases")), "{log}");
        let (passed, log) = oj("--max-moves 9");
        assert!(!passed && log.contains("[FAILURE] WA"), "{log}");
    }
}
