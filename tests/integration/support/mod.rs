//! Runs the real program, as a user would.

pub mod judging;

use std::io::Write;
use std::process::{Child, Command, Stdio};

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The program, in English and without colour, started in the project's folder.
pub fn tiltile(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tiltile"));
    // Windows takes its language from the system, not from the environment.
    if cfg!(windows) {
        command.args(["--lang", "en"]);
    }
    command.args(arguments).current_dir(env!("CARGO_MANIFEST_DIR"));
    command
        .env("LC_ALL", "C")
        .env("NO_COLOR", "1")
        .env("XDG_STATE_HOME", env!("CARGO_TARGET_TMPDIR"))
        .env_remove("LANGUAGE")
        .env_remove("TILTILE_LOG")
        .env_remove("RUST_BACKTRACE")
        .env_remove("CLICOLOR_FORCE");
    command
}

pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
    finish(&mut tiltile(arguments), input)
}

pub fn spawn_piped(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = spawn_piped(command);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The program may rightly stop reading early.
    let writer = std::thread::spawn(move || drop(stdin.write_all(&input)));
    let output = child.wait_with_output().unwrap();
    writer.join().unwrap();
    Ran {
        code: output.status.code().expect("the program was not killed"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Calls `check` on every item at the same time. It is for checks that mostly wait, as for a time
/// limit, and would leave the processors idle.
pub fn check_together<T: Send>(items: impl IntoIterator<Item = T>, check: impl Fn(T) + Sync) {
    std::thread::scope(|scope| {
        for item in items {
            scope.spawn(|| check(item));
        }
    });
}
