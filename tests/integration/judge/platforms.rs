//! The whole of the judge on this platform, for a student with a Korean name. `.ci/wine` runs these
//! as Windows programs too.

use std::fs;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::net::TcpListener;
use std::process::Command;
use std::time::Duration;

use crate::support::judging::{
    JAVA, JAVASCRIPT, NO_FIX, ONLY_VERDICT, PYTHON, Workdir, edited, last_object, outcome,
};
use crate::support::{finish, spawn_piped};
use serde_json::json;

/// It is built, screened warm if its language allows, diagnosed, fixed, and leaves nothing behind.
fn assert_fixed(name: &str, program: &str, fault: [&str; 2], mistake: &str) {
    let as_saved = |faults: &[[&str; 2]]| edited(program, faults).replace('\n', "\r\n");
    let workdir = Workdir::with(&[(name, &as_saved(&[fault]))]);
    let report = workdir.judge(name, &["--fixed", "고친 것"]);
    assert_eq!(
        json!([report["verdict"], report["mistakes"]]),
        json!(["WA", [mistake]]),
        "{report}"
    );
    assert_eq!(workdir.read("고친 것"), as_saved(&[]), "{report}");
    assert_eq!(fs::read_dir(&workdir.temporary).unwrap().count(), 0);
}

#[test]
#[ignore = "needs Python"]
fn python_is_fixed() {
    assert_fixed("구슬 탈출.py", PYTHON, ["count >= 10", "count > 10"], "extra-tilt");
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_fixed() {
    assert_fixed("구슬 탈출.java", JAVA, ["count <= 10", "count < 10"], "tilt-too-few");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_is_fixed() {
    assert_fixed("구슬 탈출.js", JAVASCRIPT, ["count >= 10", "count > 10"], "extra-tilt");
}

#[test]
#[ignore = "needs g++"]
fn cpp_is_fixed() {
    assert_fixed(
        "구슬 탈출.cpp",
        "tests/programs/forms/scanf_s.cpp",
        ["c.c>=10", "c.c>10"],
        "extra-tilt",
    );
}

#[test]
#[ignore = "needs g++"]
fn cpp_has_every_header_and_a_deep_stack_and_waits_for_no_key() {
    let deep = "int dive(int left) { volatile char room[1000] = {}; return left ? dive(left - 1) + room[9] : 0; }\nint main(){";
    let changes = [
        ["#include <queue>", "#include <bits/stdc++.h>"],
        ["int main(){", deep],
        ["  queue<S> q;", "  system(\"pause\"); n += dive(n == 3 ? 50000 : 0); queue<S> q;"],
    ];
    let workdir =
        Workdir::with(&[("a.cpp", &edited("tests/programs/forms/windows.cpp", &changes))]);
    let report = workdir.judge("a.cpp", &[]);
    assert_eq!(outcome(&report), json!(["AC", ["visual-studio"]]), "{report}");
}

#[test]
#[ignore = "needs Go"]
fn go_runs() {
    let report = Workdir::with(&[("구슬.go", &edited("tests/programs/too_few.go", &[]))])
        .judge("구슬.go", &[]);
    assert_eq!(report["mistakes"], json!(["tilt-too-few"]), "{report}");
}

#[test]
#[ignore = "needs Python"]
fn a_time_out_ends_the_program_and_all_that_it_started() {
    // The child holds a connection to this test, which closes when the child ends.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let child = format!("import socket\nsocket.create_connection(('127.0.0.1', {port})).recv(1)");
    let text = format!("import subprocess, sys\nsubprocess.run([sys.executable, '-c', {child:?}])");
    let workdir = Workdir::with(&[("a.py", &text)]);
    let options = [&["--no-sandbox", "--time-limit", "2"][..], &ONLY_VERDICT].concat();
    assert_eq!(workdir.judge("a.py", &options)["verdict"], "TLE");

    listener.set_nonblocking(true).unwrap();
    let children = Vec::from_iter(listener.incoming().map_while(Result::ok));
    assert!(!children.is_empty());
    for mut child in children {
        child.set_nonblocking(false).unwrap();
        child.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let end = child.read(&mut [0]).map_err(|error| error.kind());
        assert!(matches!(end, Ok(0) | Err(ErrorKind::ConnectionReset)), "{end:?}");
    }
    assert_eq!(fs::read_dir(&workdir.temporary).unwrap().count(), 0);
}

#[test]
#[ignore = "needs Python"]
fn python_is_screened_warm_and_told_that_it_is_on_linux() {
    let workdir = Workdir::new();
    let start = format!(
        "import os, sys\nassert sys.platform == 'linux' and os.name == 'posix'\nlog = {:?}\n\
        with open(log, mode='a') as runs: runs.write('w' if '__host__' in sys.modules else 'f')\nn, m =",
        workdir.folder.join("runs.log")
    );
    fs::write(workdir.folder.join("a.py"), edited(PYTHON, &[["n, m =", &start]])).unwrap();
    let ran = workdir.run(&["a.py", "-p", "13460", "--cases", "0", "--no-sandbox"]);
    let runs = workdir.read("runs.log");
    assert!(ran.code == 0 && runs.matches('w').count() * 2 > runs.len(), "{}{runs}", ran.stdout);
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_screened_warm() {
    // Only a warm run has a class loader of its own. Each leaves a byte in the log.
    let workdir = Workdir::new();
    let start = format!(
        "args) throws Exception {{\n\
        if (Main.class.getClassLoader() != ClassLoader.getSystemClassLoader())\n\
        try (java.io.Writer log = new java.io.FileWriter({:?}, true)) {{ log.write('w'); }}",
        workdir.folder.join("runs.log")
    );
    fs::write(workdir.folder.join("Main.java"), edited(JAVA, &[["args) {", &start]])).unwrap();
    let report = workdir.judge("Main.java", &["--no-sandbox"]);
    assert!(report["verdict"] == "AC" && workdir.read("runs.log").len() > 100, "{report}");
}

#[test]
#[ignore = "needs Node.js"]
fn node_is_told_that_it_is_on_linux() {
    let reading = [
        [
            "require(\"node:fs\").readFileSync(\"/dev/stdin\", \"utf8\")",
            "(process.platform === 'linux' ? require('fs').readFileSync('/dev/stdin', 'utf8') : '1\\nRO')",
        ],
        [
            "split(\"\\n\")",
            "split(require('os').platform() === 'linux' ? require('os').EOL : '\\r\\n')",
        ],
    ];
    let elsewhere = "Object.defineProperty(process, 'platform', { value: 'darwin' });";
    let workdir =
        Workdir::with(&[("a.js", &edited(JAVASCRIPT, &reading)), ("elsewhere.cjs", elsewhere)]);
    let node = format!("node --require '{}'", workdir.folder.join("elsewhere.cjs").display());
    let options: &[&str] = if cfg!(windows) { &[] } else { &["--compiler", &node] };
    assert_eq!(outcome(&workdir.judge("a.js", options)), json!(["AC", []]));
}

/// With the 8 MB of stack that Node.js has on Windows.
fn with_a_small_stack(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    // SAFETY: between fork and exec this makes one system call, on memory of its own.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::setrlimit(
                libc::RLIMIT_STACK,
                &libc::rlimit { rlim_cur: 8 << 20, rlim_max: 8 << 20 },
            );
            Ok(())
        });
    }
    command
}

#[test]
#[ignore = "needs Node.js"]
fn node_recurses_deeply_where_the_system_gives_it_a_small_stack() {
    let judged = |name, text: &str| {
        let workdir = Workdir::with(&[(name, text)]);
        let mut command =
            workdir.command(&["judge", "--json", "-p", "13460", "--cases", "0", name]);
        last_object(&finish(with_a_small_stack(command.args(ONLY_VERDICT)), ""))
    };
    let dive = "const dive = (left) => (left ? dive(left - 1) + 1 : 0);\ndive(board.length === 3 ? DEPTH : 0);\nconsole.log";
    let diving = |depth| edited(JAVASCRIPT, &[["console.log", &dive.replace("DEPTH", depth)]]);
    assert_eq!(judged("a.js", &diving("300000"))["verdict"], "AC");
    let report = judged("a.js", &diving("-1"));
    assert!(
        report["verdict"] == "RE" && report["stderr"].as_str().unwrap().contains("a.js:38"),
        "{report}"
    );

    let by_lines = "import { createInterface } from 'node:readline';\nconst board = [];\n\
        for await (const line of createInterface({ input: process.stdin })) board.push(line);\nboard.shift(); //";
    let module = edited(
        JAVASCRIPT,
        &[["const board =", by_lines], ["solve());", "solve()); process.exit();"]],
    );
    assert_eq!(judged("a.mjs", &module)["verdict"], "AC");
}

#[test]
#[ignore = "needs a JDK"]
fn the_users_own_options_for_java_change_nothing() {
    let workdir = Workdir::with(&[("Main.java", &edited(JAVA, &[]))]);
    let mut command = workdir.command(&["Main.java", "-p", "13460", "--cases", "0"]);
    let ran =
        finish(command.env("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC").env("_JAVA_OPTIONS", "-Xmx1k"), "");
    assert_eq!(ran.code, 0, "{}{}", ran.stdout, ran.stderr);
}

#[test]
#[ignore = "needs Python"]
fn what_cmd_and_powershell_pass_on_is_understood() {
    let workdir =
        Workdir::with(&[("[1] 반/a.py", "1 +"), ("[1] 반/b.py", "1 +"), ("[1] 반/c.txt", "")]);
    for arguments in [&["[1] 반/*.py", "--json"][..], &["[1] 반\" --json"]] {
        let ran = workdir.run(&[&["judge"], arguments].concat());
        assert_eq!(ran.stdout.matches("\"CE\"").count(), 2, "{}{}", ran.stdout, ran.stderr);
    }
}

#[test]
#[ignore = "needs Python"]
fn each_save_is_judged_with_word_of_what_it_fixed() {
    let (late, both) = (["count >= 10", "count > 10"], ["b == at[\"O\"]", "b == at[\"O\"] != r"]);
    let version = |faults: &[[&str; 2]]| edited(PYTHON, faults);
    let workdir = Workdir::with(&[("a.py", &version(&[late]))]);
    let mut child = spawn_piped(
        workdir.command(&["a.py", "--watch", "-p", "13460", "--cases", "0"]).args(NO_FIX),
    );
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let saves = [
        ("def (".to_owned(), "CE: compile error"),
        (version(&[late, ["queue = ", "queue  = "]]), "The last counterexample still fails."),
        (version(&[both]), "Fixed: the last counterexample, which showed extra-tilt, passes now."),
        (version(&[]), "Fixed: the last counterexample, which showed both-drop-wins, passes now."),
        (version(&[late]), "An earlier counterexample, which had been fixed, fails again."),
    ];
    for (text, first_line) in saves {
        assert!(notes.any(|note| note.contains("waiting for a.py")));
        fs::write(workdir.folder.join("a.py"), text).unwrap();
        assert!(lines.any(|line| line.starts_with("====")));
        assert_eq!(lines.nth(1).unwrap(), first_line);
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
#[ignore = "needs Python"]
fn a_class_is_graded() {
    let wrong = edited(PYTHON, &[["count >= 10", "count > 10"]]);
    let workdir = Workdir::with(&[
        ("우리 반/가람_1_assignsubmission_file_/구슬 탈출.py", &edited(PYTHON, &[])),
        ("우리 반/나래_2_assignsubmission_file_/구슬 탈출.py", &wrong),
    ]);
    let arguments = ["grade", "-p", "13460", "우리 반", "-o", "채점 결과", "--cases", "5"];
    let mut ran = workdir.run(&arguments);
    // Wine enforces no AppContainer, which must be noticed.
    if std::env::var_os("WINEPREFIX").is_some() && cfg!(windows) {
        assert!(ran.code == 3 && ran.stderr.contains("--no-sandbox"), "{}", ran.stderr);
        ran = workdir.run(&[&arguments[..], &["--no-sandbox"]].concat());
    }
    let sheet = workdir.read("채점 결과/grades.csv");
    assert!(sheet.contains("가람,1,구슬 탈출.py,AC,100,"), "{sheet}{}", ran.stderr);
    assert!(sheet.contains("나래,2,구슬 탈출.py,WA,85,"), "{sheet}");
    assert!(workdir.read("채점 결과/pages/나래_2.html").contains("<h1 class=\"WA\">"));
    assert_eq!(fs::read_dir(&workdir.temporary).unwrap().count(), 0);
}

#[test]
#[ignore = "needs Python"]
fn arguments_reach_a_command_as_they_are() {
    let words = ["", "a b", "\"", "a\\\"b", "끝\\", "c d\\\\", "%PATH% & ^"];
    let script = "import json, sys; sys.exit(json.dumps(sys.argv[1:]))";
    let python = if cfg!(windows) { "python" } else { "python3" };
    let command = ["judge", "--json", "-p", "13460", "--deadline", "9", "--", python, "-c", script];
    let report = last_object(&Workdir::new().run(&[&command[..], &words].concat()));
    let received: serde_json::Value =
        serde_json::from_str(report["stderr"].as_str().unwrap()).unwrap();
    assert_eq!(received, json!(words));
}

#[cfg(windows)]
#[test]
#[ignore = "needs Python"]
fn a_batch_file_starts_as_a_shim_or_a_command() {
    let workdir =
        Workdir::with(&[("my tools/py.cmd", "@python %*\r\n"), ("a b.py", &edited(PYTHON, &[]))]);
    let shim = workdir.folder.join("my tools/py.cmd");
    let shim = shim.to_str().unwrap();
    assert_eq!(workdir.judge("a b.py", &["--compiler", shim])["verdict"], "AC");
    let command =
        ["judge", "--json", "-p", "13460", "--deadline", "20", "--", shim, "-c", "exit(3 & 7)"];
    assert_eq!(last_object(&workdir.run(&command))["exit_code"], 3);
}
