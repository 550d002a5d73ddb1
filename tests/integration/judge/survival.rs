//! `tiltile judge` outlives unruly programs, and leaves nothing behind.

use std::fs;
use std::process::Command;

use crate::support::judging::{compiled, judge, last_object};
use crate::support::{check_together, finish};
use tempfile::TempDir;

/// Collects the temporary files of a run, and the numbers of its processes.
struct Traces {
    temporary: TempDir,
    pids: TempDir,
}

impl Traces {
    fn new() -> Self {
        Self { temporary: tempfile::tempdir().unwrap(), pids: tempfile::tempdir().unwrap() }
    }

    fn judge(&self, arguments: &[&str]) -> Command {
        let mut command = judge(&[&["-p", "13460", "--memory-limit", "64M"], arguments].concat());
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.temporary.path())));
        command.env("PIDS", self.pids.path());
        command
    }

    fn processes(&self) -> Vec<u32> {
        let names = fs::read_dir(&self.pids).unwrap().map(|entry| entry.unwrap().file_name());
        names.filter_map(|name| name.to_str()?.parse().ok()).collect()
    }

    fn survivors(&self) -> Vec<u32> {
        self.processes().into_iter().filter(|&process| is_alive(process)).collect()
    }

    fn assert_none(&self) {
        assert!(!self.processes().is_empty(), "nothing ran");
        assert_eq!(self.survivors(), [0; 0]);
        assert_eq!(fs::read_dir(&self.temporary).unwrap().count(), 0);
    }
}

#[cfg(unix)]
fn signal(name: &str, target: &str) -> bool {
    let script = format!("kill -s {name} -- {target}");
    Command::new("sh").args(["-c", &script]).output().unwrap().status.success()
}

#[cfg(unix)]
fn is_alive(process: u32) -> bool {
    signal("0", &process.to_string())
}

#[cfg(windows)]
fn is_alive(process: u32) -> bool {
    let listed = Command::new("tasklist").args(["/FI", &format!("PID eq {process}")]).output();
    String::from_utf8_lossy(&listed.unwrap().stdout).contains("program.exe")
}

#[test]
fn each_misbehaviour_gets_its_verdict() {
    let program = compiled("unruly.rs");
    let misbehaviours = [
        ("spin", "TLE", "more than 500 ms, also when run alone"),
        ("sleep", "TLE", "never ends"),
        ("flood", "OLE", "more than 16 MiB"),
        ("flood-errors", "OLE", "more than 16 MiB"),
        ("hoard", "MLE", "more than 64 MiB"),
        ("child-hoards", "MLE", "more than 64 MiB"),
        ("garbage", "WA", "never prints an answer"),
        ("silent", "WA", "(nothing)"),
        ("exit", "RE", "exit code 7"),
        ("abort", "RE", if cfg!(unix) { "SIGABRT" } else { "0xC0000409" }),
        ("orphan", "WA", "(nothing)"),
        ("orphan-and-sleep", "TLE", "still asleep or waiting after 500 ms"),
    ];
    check_together(misbehaviours, |(how, verdict, phrase)| {
        let traces = Traces::new();
        let seconds = if verdict == "TLE" { "0.5" } else { "10" };
        // Diagnosis takes seconds if each run goes to a limit, so one such program stands for all.
        let is_quick = matches!(verdict, "WA" | "RE") && how != "orphan";
        let stage = if is_quick || how == "sleep" { "diagnose" } else { "verdict" };
        let options = ["--time-limit", seconds, "--stop-after", stage, "--", program, how];
        let ran = finish(&mut traces.judge(&options), "");
        let said = format!("{how}: {}{}", ran.stdout, ran.stderr);
        assert!(
            ran.code == 1 && ran.stdout.starts_with(verdict) && said.contains(phrase),
            "{said}"
        );
        assert!(said.len() < 4000 && !said.contains('\x1b'), "{said}");
        traces.assert_none();
    });
}

#[test]
fn one_slow_run_is_no_time_out() {
    let (unruly, right, traces) = (compiled("unruly.rs"), compiled("marble.rs"), Traces::new());
    let arguments = ["--time-limit", "1", "--cases", "0", "--", unruly, "slow-once", right];
    let ran = finish(&mut traces.judge(&arguments), "");
    assert!(ran.code == 0 && traces.pids.path().join("once").exists(), "{}", ran.stdout);
    traces.assert_none();
}

#[test]
fn a_deadline_before_the_end_of_the_suite_gives_no_verdict() {
    let limits = ["--json", "--deadline", "1", "--time-limit", "200"];
    let arguments = [&limits[..], &["--", compiled("unruly.rs"), "sleep"]].concat();
    let ran = finish(&mut Traces::new().judge(&arguments), "");
    let report = last_object(&ran);
    assert!(ran.code == 4 && report["error"] == "unfinished" && report["verdict"].is_null());
    assert!(report["cases"]["built_in"] == 0 && report["cases"]["skipped"].as_u64() > Some(3000));
    assert!(ran.stderr.contains("--deadline"), "{}", ran.stderr);
}

#[cfg(unix)]
#[test]
fn a_signal_ends_every_process() {
    use std::os::unix::process::CommandExt;
    use std::time::{Duration, Instant};

    let wait_until = |is_done: &dyn Fn() -> bool| {
        let started = Instant::now();
        while !is_done() {
            assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
            std::thread::sleep(Duration::from_millis(100));
        }
    };
    let program = compiled("unruly.rs");
    check_together(["INT", "TERM", "HUP", "KILL"], |name| {
        let traces = Traces::new();
        let arguments =
            ["--time-limit", "200", "--threads", "2", "--", program, "orphan-and-sleep"];
        let mut command = traces.judge(&arguments);
        let mut tiltile =
            command.process_group(0).stderr(std::process::Stdio::null()).spawn().unwrap();
        wait_until(&|| traces.processes().len() == 4);
        // To the whole group, as a terminal sends Ctrl-C.
        assert!(signal(name, &format!("-{}", tiltile.id())));
        wait_until(&|| traces.survivors().is_empty());
        let code = tiltile.wait().unwrap().code();
        if name != "KILL" {
            assert_eq!(code, Some(130));
            traces.assert_none();
        }
    });
}
