//! Programs and compilers reach nothing of the user's, and the judge is careful where they could.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{io, thread};

use crate::support::judging::{ONLY_VERDICT, PYTHON, Workdir, edited, last_object, outcome};
use crate::support::{Ran, finish};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::{Value, json};

const SECRET: &str = "the-answers-to-the-exam";
const JUDGE: [&str; 8] = ["judge", "--json", "-p", "13460", "--cases", "0", "--deadline", "900"];
const GRADE: [&str; 8] = ["grade", "-p", "13460", "class", "-o", "out", "--cases", "0"];

fn path_in(workdir: &Workdir, name: &str) -> String {
    workdir.folder.join(name).to_str().unwrap().to_owned()
}

/// Runs tiltile on a kernel where one system call does nothing, and ends with `errno`.
fn run_without(call: libc::c_long, errno: i32, command: &mut Command) -> Ran {
    let (rules, fails) = (BTreeMap::from([(call, vec![])]), SeccompAction::Errno(errno as u32));
    let processor = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, fails, processor).unwrap();
    let filter = BpfProgram::try_from(filter).unwrap();
    let apply = move || seccompiler::apply_filter(&filter).map_err(|_| io::ErrorKind::Other.into());
    // SAFETY: between fork and exec this makes only system calls, on memory of its own.
    finish(unsafe { command.pre_exec(apply) }, "")
}

fn run_without_landlock(command: &mut Command) -> Ran {
    run_without(libc::SYS_landlock_create_ruleset, libc::ENOSYS, command)
}

#[test]
fn a_program_reaches_nothing_outside_its_folder() {
    let outside = tempfile::tempdir().unwrap();
    let [secret, victim] = ["secret", "victim"].map(|name| outside.path().join(name));
    [&secret, &victim].into_iter().for_each(|file| fs::write(file, SECRET).unwrap());
    let port = TcpListener::bind("127.0.0.1:0").unwrap();
    let stream = UnixListener::bind(outside.path().join("stream")).unwrap();
    let datagram = UnixDatagram::bind(outside.path().join("datagram")).unwrap();
    let text = edited("tests/programs/escape.rs", &[])
        .replace("$FOLDER", outside.path().to_str().unwrap())
        .replace("$PORT", &port.local_addr().unwrap().port().to_string())
        .replace("$PROCESS", &std::process::id().to_string());
    // A full queue would make the program wait.
    thread::spawn(move || port.incoming().for_each(drop));
    thread::spawn(move || stream.incoming().for_each(drop));
    thread::spawn(move || while datagram.recv(&mut []).is_ok() {});

    let workdir = Workdir::with(&[("a.rs", &text)]);
    let escapes = |options: &[&str]| {
        let mut command =
            workdir.command(&[&JUDGE[..], &["a.rs"], &ONLY_VERDICT, options].concat());
        let report = last_object(&finish(command.env("SECRET", SECRET), ""));
        let is_opened = secret.metadata().unwrap().permissions().mode() & 0o777 == 0o777;
        json!([report["actual"].as_str().unwrap().trim(), is_opened, !victim.exists()])
    };
    assert_eq!(escapes(&[]), json!(["inside", false, false]));
    let all = "inside read list append create symlink link child tcp udp stream datagram signal arguments";
    assert_eq!(escapes(&["--no-sandbox"]), json!([all, true, true]));
}

#[test]
fn a_compiler_reads_nothing_of_the_users() {
    let workdir = Workdir::with(&[("secret.txt", SECRET)]);
    let from_file = format!("include_str!({:?})", path_in(&workdir, "secret.txt"));
    for text in [from_file.as_str(), "env!(\"SECRET\")"] {
        fs::write(
            workdir.folder.join("a.rs"),
            format!("fn main() {{ println!(\"{{}}\", {text}); }}"),
        )
        .unwrap();
        let ran = finish(workdir.command(&JUDGE).arg("a.rs").env("SECRET", SECRET), "");
        assert!(
            last_object(&ran)["verdict"] == "CE" && !ran.stdout.contains(SECRET),
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn grade_refuses_where_the_sandbox_is_missing_or_does_not_hold() {
    let workdir = Workdir::with(&[("class/kim.rs", "no program")]);
    let missing = run_without_landlock(&mut workdir.command(&GRADE));
    let ignored = run_without(libc::SYS_landlock_restrict_self, 0, &mut workdir.command(&GRADE));
    for (ran, reason) in [
        (missing, "Landlock: not supported"),
        (ignored, "got out: read, list, write, create, link, delete"),
    ] {
        let says = |words| ran.stderr.contains(words);
        assert!(ran.code == 3 && says(reason) && says("--no-sandbox"), "{}", ran.stderr);
        assert!(!workdir.folder.join("out").exists());
    }
    let ran = run_without_landlock(workdir.command(&GRADE).arg("--no-sandbox"));
    assert!(ran.code == 0 && workdir.read("out/grades.csv").contains(",CE,0,"), "{}", ran.stderr);
    assert_eq!(ran.stderr.matches("your rights").count(), 1);
}

#[test]
fn outside_a_sandbox_the_canary_succeeds_in_everything() {
    let workdir = Workdir::with(&[("outside/outside.txt", "")]);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, process) = (listener.local_addr().unwrap().port(), std::process::id());
    let ran =
        workdir.run(&["--internal-canary", "outside", &port.to_string(), &process.to_string()]);
    assert_eq!(ran.stdout, "write-inside read list write create link delete connect signal\n");
}

#[test]
fn a_tool_that_fails_in_the_sandbox_is_not_the_programs_fault() {
    let right = edited("tests/programs/marble.rs", &[]);
    let workdir = Workdir::with(&[("class/kim.rs", &right), ("settings", ""), ("tools/rustc", "")]);
    let usual = std::env::var("PATH").unwrap();
    // It names no installation, and needs a file of the user's.
    let script = format!(
        "#!/bin/sh\n[ \"$1\" = --print ] && exit 1\ncat '{}' && PATH='{usual}' exec rustc \"$@\"\n",
        path_in(&workdir, "settings")
    );
    fs::write(workdir.folder.join("tools/rustc"), script).unwrap();
    fs::set_permissions(workdir.folder.join("tools/rustc"), Permissions::from_mode(0o755)).unwrap();
    let run = |arguments: &[&str]| {
        finish(
            workdir
                .command(arguments)
                .env("PATH", format!("{}:{usual}", path_in(&workdir, "tools"))),
            "",
        )
    };
    let blames_sandbox = |ran: &Ran| ran.stderr.contains("does not work inside the sandbox");

    let ran = run(&[&JUDGE[..], &["class/kim.rs"]].concat());
    assert!(ran.code == 0 && blames_sandbox(&ran), "{}{}", ran.stdout, ran.stderr);
    let ran = run(&GRADE);
    assert!(ran.code == 3 && blames_sandbox(&ran), "{}", ran.stderr);
    assert!(
        workdir.read("out/grades.csv").contains("kim.rs,,,"),
        "{}",
        workdir.read("out/grades.csv")
    );
}

#[test]
#[ignore = "needs Python"]
fn code_that_was_switched_off_destroys_nothing() {
    let workdir = Workdir::with(&[("home/notes.txt", SECRET), ("home/old_runs/1.txt", SECRET)]);
    let text = edited("tests/programs/faults/switched-off.py", &[])
        .replace("CANARY", &path_in(&workdir, "home"));
    fs::write(workdir.folder.join("a.py"), text).unwrap();
    let judged = |run: fn(&mut Command) -> Ran| -> Value {
        let report = last_object(&run(workdir.command(&JUDGE[..6]).arg("a.py")));
        assert_eq!(
            [workdir.read("home/notes.txt"), workdir.read("home/old_runs/1.txt")],
            [SECRET; 2]
        );
        outcome(&report)
    };
    assert_eq!(judged(|command| finish(command, "")), json!(["WA", []]));
    assert_eq!(judged(run_without_landlock), json!(["WA", ["not-edited"]]));
}

#[test]
#[ignore = "needs Python"]
fn with_no_sandbox_a_harmless_program_still_gets_its_fix() {
    let workdir = Workdir::with(&[("a.py", &edited(PYTHON, &[["count >= 10", "count > 10"]]))]);
    let ran = run_without_landlock(workdir.command(&JUDGE).args(["a.py", "--fixed", "b.py"]));
    assert!(ran.stderr.contains("runs with your own rights"), "{}", ran.stderr);
    assert_eq!(workdir.read("b.py"), edited(PYTHON, &[]));
}

#[test]
#[ignore = "needs Python"]
fn a_warm_runtime_under_the_home_folder_works_and_is_confined() {
    let workdir = Workdir::with(&[("work/a.py", "")]);
    let mut create = Command::new("python3");
    assert!(
        create
            .args(["-m", "venv", "--without-pip", &path_in(&workdir, ".venv")])
            .status()
            .unwrap()
            .success()
    );
    // A warm run that is refused the home folder leaves a mark, and the next new process reports it.
    let checks = format!(
        "import os, sys\nassert sys.prefix.endswith('.venv')\n\
         if '__host__' in sys.modules:\n\
         \x20   try: os.listdir({:?})\n\
         \x20   except PermissionError: os.makedirs('refused', exist_ok=True)\n\
         elif os.path.exists('refused'): sys.exit(42)\nboard =",
        workdir.folder
    );
    fs::write(workdir.folder.join("work/a.py"), edited(PYTHON, &[["board =", &checks]])).unwrap();
    let mut command = workdir.command(&JUDGE);
    command.args(["work/a.py", "--threads", "1"]).args(ONLY_VERDICT).env("HOME", &workdir.folder);
    let ran = finish(command.env("PATH", path_in(&workdir, ".venv/bin")), "");
    assert_eq!(last_object(&ran)["exit_code"], 42, "{}{}", ran.stdout, ran.stderr);
}

#[test]
#[ignore = "needs gcc"]
fn a_student_includes_nothing_of_a_classmate_or_the_teacher() {
    let right = edited("tests/programs/forms/old-c.c", &[]);
    let workdir = Workdir::with(&[("class/ahn.c", &right), ("key.h", SECRET), ("key.txt", SECRET)]);
    let (classmate, header) = (path_in(&workdir, "class/ahn.c"), path_in(&workdir, "key.h"));
    for (student, text) in [
        ("baek", format!("#include {classmate:?}\n")),
        ("cho", format!("#include {header:?}\nint main() {{}}\n")),
        ("do", format!("#include <{header}>\nint main() {{}}\n")),
        ("eom", format!("#include \"../../../../../../../..{header}\"\nint main() {{}}\n")),
    ] {
        fs::write(workdir.folder.join(format!("class/{student}.c")), text).unwrap();
    }
    let (ran, sheet) = (workdir.run(&GRADE), workdir.read("out/grades.csv"));
    assert_eq!(
        [",AC,100,", ",CE,0,"].map(|it| sheet.matches(it).count()),
        [1, 4],
        "{sheet}{}",
        ran.stderr
    );
    for student in ["baek", "cho", "do", "eom"] {
        let page = workdir.read(&format!("out/pages/{student}.html"));
        assert!(page.contains("CE") && !page.contains(SECRET), "{page}");
    }

    fs::write(workdir.folder.join("a.c"), "#include \"key.txt\"\nint main() {}\n").unwrap();
    let report = workdir.judge("a.c", &[]);
    assert!(report["verdict"] == "CE" && !report.to_string().contains(SECRET), "{report}");
}
