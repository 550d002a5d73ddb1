//! A reader that has gone away never turns a failure into success.

use std::fs;
use std::io::PipeWriter;
use std::process::Stdio;

const BOARD: &str = "5 5\n#####\n#R..#\n#.#.#\n#B#O#\n#####\n";
const MANY: &str = include_str!("../../benches/boards/many-10-solved.txt");

fn closed_pipe() -> PipeWriter {
    std::io::pipe().unwrap().1
}

/// The exit code when nobody reads either stream, and `input` is the file called `in`.
fn unread(arguments: &[&str], input: &str) -> Option<i32> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("in", input), ("right", "2\n"), ("wrong", "3\n")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = crate::support::tiltile(arguments);
    command.current_dir(&folder).stdin(Stdio::null()).stdout(closed_pipe()).stderr(closed_pipe());
    command.status().unwrap().code()
}

#[test]
fn every_subcommand_keeps_its_exit_code() {
    for (arguments, input, code) in [
        (&["check", "-p", "13460", "in", "right"][..], BOARD, 0),
        (&["check", "-p", "13460", "in", "wrong"], BOARD, 1),
        (&["validate", "-p", "13460", "in"], BOARD, 0),
        (&["validate", "-p", "5213", "in"], BOARD, 3),
        (&["explain", "in"], BOARD, 0),
        (&["explain", "in", "--json", "--max-memory", "1M"], MANY, 4),
        (&["solve", "in"], BOARD, 0),
        (&["generate", "-p", "13460"], "", 0),
        (&["generate", "-p", "13460", "--size", "3x3"], "", 4),
        (&[], "", 2),
    ] {
        assert_eq!(unread(arguments, input), Some(code), "{arguments:?}");
    }
}

#[test]
fn solve_keeps_a_failure_that_it_met_behind_unread_answers() {
    let mistyped = BOARD.replace("R..", "R.x");
    assert_eq!(unread(&["solve", "in"], &format!("{BOARD}{BOARD}{mistyped}")), Some(3));
    assert_eq!(unread(&["solve", "in", "--max-memory", "1M"], &format!("{BOARD}{MANY}")), Some(4));
}
