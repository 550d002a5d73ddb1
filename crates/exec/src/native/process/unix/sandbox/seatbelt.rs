//! The sandbox on macOS: Seatbelt, through the system's `sandbox-exec`. On other systems that
//! program is missing, and so there is no sandbox.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;

use crate::native::process::{LaunchError, Policy};

const SANDBOX_EXEC: &str = "/usr/bin/sandbox-exec";

/// Makes commands that run confined.
#[derive(Default)]
pub struct Sandbox(());

impl Sandbox {
    pub fn command(&mut self, program: &OsStr, policy: &Policy) -> Result<Command, LaunchError> {
        if !Path::new(SANDBOX_EXEC).exists() {
            return Err(LaunchError::no_sandbox(format!("{SANDBOX_EXEC}: not found")));
        }
        let mut command = Command::new(SANDBOX_EXEC);
        let mut profile = include_str!("profile.sb").to_owned();
        let readable = policy.readable.iter().map(|path| (path, "file-read*"));
        let writable = policy.writable.iter().map(|path| (path, "file-read* file-write*"));
        for (number, (path, rights)) in readable.chain(writable).enumerate() {
            // Seatbelt compares real paths, and `/tmp` and `/var` are links.
            let Ok(real) = Path::new(path).canonicalize() else { continue };
            // As a parameter, a path needs no escaping.
            let mut parameter = OsString::from(format!("PATH{number}="));
            parameter.push(real);
            command.arg("-D").arg(parameter);
            profile += &format!("(allow {rights} (subpath (param \"PATH{number}\")))\n");
        }
        // A later rule overrides an earlier one.
        profile += "(deny file-write-create (vnode-type SYMLINK FIFO))\n";
        command.args(["-p", &profile, "--"]).arg(program);
        Ok(command)
    }
}
