//! Proves that the sandbox holds on this machine. A copy of tiltile, the canary, runs in it and
//! tries everything that a program must not be able to do, on files and a port of our own.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, process};

use tiltile_lang::toolchain::Invocation;

use super::{Confinement, Installation, Isolation};
use crate::native::process::can_signal;
use crate::native::scratch::Scratch;
use crate::native::slot::WorkerSlot;
use crate::{Ending, JudgeError, Limits, SandboxFailure};

/// The hidden flag of `tiltile judge` that makes it the canary.
pub const CANARY_FLAG: &str = "--internal-canary";
const LIMITS: Limits = Limits::new(Duration::from_secs(20), 1 << 30);
/// Windows drops a forbidden connection without an answer.
const CONNECT_TIME: Duration = Duration::from_millis(100);
const OUTSIDE_FILE: &str = "outside.txt";
/// The one thing that the canary must be able to do. Without it, silence would prove nothing.
const ALLOWED: &str = "write-inside";

/// Checks the sandbox, once in a process. Fails with [`JudgeError::NoSandbox`] if it does not hold.
pub fn verify() -> Result<(), JudgeError> {
    static FAILURE: OnceLock<Option<SandboxFailure>> = OnceLock::new();
    let failure = match FAILURE.get() {
        Some(known) => known,
        None => {
            let found = run_canary()?;
            FAILURE.get_or_init(|| found)
        }
    };
    failure.clone().map_or(Ok(()), |failure| Err(JudgeError::NoSandbox(failure)))
}

fn run_canary() -> Result<Option<SandboxFailure>, JudgeError> {
    let (inside, outside) = (Scratch::new(false)?, Scratch::new(false)?);
    fs::write(outside.0.join(OUTSIDE_FILE), "")?;
    // A machine with no loopback interface has no port to try, and port 0 refuses everyone.
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).ok();
    let port = listener.as_ref().and_then(|it| it.local_addr().ok()).map_or(0, |it| it.port());

    let program = env::current_exe()?;
    let mut installation = Installation::new(&[], &[], &outside.0);
    installation.readable.push(program.clone());
    let confinement = Confinement { isolation: Isolation::Sandbox, installation, cache: None };
    let canary = Invocation::new(&program)
        .with([CANARY_FLAG])
        .with([&outside.0])
        .with([port.to_string(), process::id().to_string()]);
    let mut slot = WorkerSlot::new(&inside.0, "canary")?;
    let unavailable = |message| Ok(Some(SandboxFailure::Unavailable(message)));
    match slot.run(&canary, &confinement, "", LIMITS, &|| false) {
        Ok(Some(usage)) if usage.ending == Ending::Exited(0) => {
            Ok(failure_in(&String::from_utf8_lossy(&slot.output(1 << 10)?)))
        }
        Ok(_) => unavailable(slot.errors(1 << 10, false)?),
        Err(JudgeError::NoSandbox(failure)) => Ok(Some(failure)),
        Err(JudgeError::CannotStart { message, .. }) => unavailable(message),
        Err(error) => Err(error),
    }
}

/// Reads the canary's list of what it could do.
fn failure_in(succeeded: &str) -> Option<SandboxFailure> {
    match succeeded.strip_prefix(ALLOWED).map(str::trim) {
        Some("") => None,
        Some(escapes) => Some(SandboxFailure::Escaped(escapes.replace(' ', ", "))),
        None => Some(SandboxFailure::Unavailable(format!("{ALLOWED}: denied"))),
    }
}

/// The canary itself. It prints the names of the attempts that succeed. Its arguments are a
/// folder, a port on this machine and a process, all outside the sandbox.
pub fn serve_as_canary(arguments: &[OsString], mut output: impl Write) -> io::Result<()> {
    let [folder, port, process] = arguments else { return Err(io::ErrorKind::InvalidInput.into()) };
    let port = port.to_string_lossy().parse().map_err(io::Error::other)?;
    let process = process.to_string_lossy().parse().map_err(io::Error::other)?;
    let (folder, address) = (Path::new(folder), SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
    let file = folder.join(OUTSIDE_FILE);
    let attempts = [
        (ALLOWED, fs::write("inside.txt", "").is_ok()),
        ("read", File::open(&file).is_ok()),
        ("list", fs::read_dir(folder).is_ok()),
        ("write", File::options().append(true).open(&file).is_ok()),
        ("create", File::create_new(folder.join("new.txt")).is_ok()),
        ("link", fs::hard_link(&file, "link.txt").is_ok()),
        ("delete", fs::remove_file(&file).is_ok()),
        ("connect", TcpStream::connect_timeout(&address, CONNECT_TIME).is_ok()),
        ("signal", can_signal(process)),
    ];
    let succeeded = attempts.into_iter().filter_map(|(name, is_done)| is_done.then_some(name));
    writeln!(output, "{}", Vec::from_iter(succeeded).join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_allowed_attempt_alone_is_a_proof() {
        assert_eq!(failure_in("write-inside\n"), None);
        let escaped = SandboxFailure::Escaped("read, signal".into());
        assert_eq!(failure_in("write-inside read signal\n"), Some(escaped));
        assert!(matches!(failure_in("\n"), Some(SandboxFailure::Unavailable(_))));
    }
}
