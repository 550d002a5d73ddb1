//! `--max-memory` bounds the whole process, whatever is asked of it.

#![cfg(target_os = "linux")]

use std::fs;
use std::process::{Command, Stdio};

/// The program's code and stacks, which no limit counts.
const OWN_MEGABYTES: i64 = 10;

/// A 1000 x 1000 board whose rows repeat `pattern`, with `corner` at the top left.
fn crowded(corner: &[&str], pattern: &str) -> String {
    let row = |index: usize| {
        let start = corner.get(index).copied().unwrap_or_default();
        start.chars().chain(pattern.chars().cycle().skip(index)).take(1000).chain(['\n'])
    };
    "1000 1000\n".chars().chain((0..1000).flat_map(row)).collect()
}

/// Runs the words of `command` on `input`, and returns the exit code.
#[track_caller]
#[expect(clippy::zombie_processes, reason = "`wait4` reaps it")]
fn run_within(megabytes: i64, command: &str, input: &str) -> i32 {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), input).unwrap();
    let child = Command::new(env!("CARGO_BIN_EXE_tiltile"))
        .args(command.split(' '))
        .env("XDG_STATE_HOME", env!("CARGO_TARGET_TMPDIR"))
        .args(["in", "--max-memory", &format!("{megabytes}M")])
        .current_dir(&folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, and `wait4` writes only to the two locals that it is given.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
        usage
    };
    let peak = usage.ru_maxrss / 1024;
    assert!(peak <= megabytes + OWN_MEGABYTES, "{command} took {peak} of {megabytes} MB");
    assert!(libc::WIFEXITED(status));
    libc::WEXITSTATUS(status)
}

/// One test, since a child's peak starts from that of this process, which must stay small.
#[test]
fn large_puzzles_are_answered_within_the_limit_or_not_at_all() {
    let walled_in = crowded(&["O#", "##"], "RBRBRBRBR.");
    let won_at_once = crowded(&["OR#", "###"], "B..");
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(run_within(70, "explain", &won_at_once), 0));
        scope.spawn(|| assert_eq!(run_within(100, "explain --json", &walled_in), 0));
        for board in [&walled_in, &won_at_once] {
            for options in ["", " -o a.svg", " -o a.png", " --route UDRL"] {
                let command = format!("explain{options}");
                scope.spawn(move || assert!(matches!(run_within(70, &command, board), 0 | 4)));
            }
        }
    });
    for command in ["solve", "explain"] {
        assert_eq!(run_within(12, command, &walled_in), 4);
    }
    assert_eq!(run_within(90, "solve --threads 8", &walled_in.repeat(6)), 0);

    let deep = include_str!("../examples/puzzles/deep-79.txt");
    assert_eq!(run_within(16, "explain -o a.svg", deep), 0);
    assert_eq!(run_within(16, "explain -o a.png", deep), 4);
    // The size line alone is refused, before any tile is kept.
    assert_eq!(run_within(16, "explain", "10000\n"), 4);
}
