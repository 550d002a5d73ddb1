//! The judge's speed. It needs g++, a JDK, Python, Node.js, and `oj` (PyPI's online-judge-tools).

mod against_oj;
mod languages;

use std::error::Error;
use std::process::Command;
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TILTILE: &str = env!("CARGO_BIN_EXE_tiltile");

fn main() -> Result<()> {
    let met = [
        languages::warm_against_fresh()?,
        languages::sandbox_against_none()?,
        languages::time_to_ac()?,
        against_oj::compare()?,
    ];
    if met.contains(&false) { Err("a target is missed".into()) } else { Ok(()) }
}

/// The seconds that a command takes, and what it prints. It must succeed.
fn timed(command: &mut Command) -> Result<(f64, Vec<u8>)> {
    let started = Instant::now();
    // Cargo's library path would make every program's start search more folders.
    let output = command.env_remove("LD_LIBRARY_PATH").output();
    let output = output.map_err(|error| format!("{command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok((started.elapsed().as_secs_f64(), output.stdout))
}
