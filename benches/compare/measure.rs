//! Whole-process wall time and peak memory.

use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A program and its arguments. It gets its input on standard input.
pub struct Program(PathBuf, Vec<String>);

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

impl Program {
    pub fn new(path: impl Into<PathBuf>, arguments: &[&str]) -> Self {
        Self(path.into(), arguments.iter().map(ToString::to_string).collect())
    }

    fn command(&self, input: &Path) -> Result<Command> {
        let mut command = Command::new(&self.0);
        // Cargo's library path would make every program's start search more folders.
        command.args(&self.1).stdin(File::open(input)?).env_remove("LD_LIBRARY_PATH");
        Ok(command)
    }

    /// Runs once, with standard output and error in files that are named after `log`.
    pub fn run_logged(&self, input: &Path, log: &Path) -> Result<Cost> {
        let (out, err) = (File::create(log)?, File::create(log.with_extension("err"))?);
        self.time(self.command(input)?.stdout(out).stderr(err))
    }

    fn run(&self, input: &Path) -> Result<Cost> {
        self.time(self.command(input)?.stdout(Stdio::null()).stderr(Stdio::null()))
    }

    fn time(&self, command: &mut Command) -> Result<Cost> {
        let started = Instant::now();
        let megabytes = wait(command.spawn()?).ok_or(format!("{} failed", self.0.display()))?;
        Ok(Cost { seconds: started.elapsed().as_secs_f64(), megabytes })
    }
}

/// The median time and the highest memory of each program. They take turns, so that a slow spell
/// of the machine falls on all of them.
pub fn compare<const N: usize>(
    programs: [&Program; N],
    input: &Path,
    rounds: usize,
) -> Result<[Cost; N]> {
    let mut costs = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (program, costs) in programs.iter().zip(&mut costs) {
            costs.push(program.run(input)?);
        }
    }
    Ok(costs.map(|mut costs: Vec<Cost>| {
        costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let megabytes = costs.iter().map(|cost| cost.megabytes).fold(0.0, f64::max);
        Cost { seconds: costs[rounds / 2].seconds, megabytes }
    }))
}

/// The child's peak memory in MB, if it succeeded. On Linux that is never less than this
/// process's own, so this process holds no large file.
#[cfg(unix)]
fn wait(child: Child) -> Option<f64> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, and `wait4` writes only to the two locals that it is given.
    let (waited, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(child.id() as i32, &mut status, 0, &mut usage), usage)
    };
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    (waited > 0 && status == 0).then_some(usage.ru_maxrss as f64 * unit / 1e6)
}

#[cfg(not(unix))]
fn wait(mut child: Child) -> Option<f64> {
    child.wait().ok()?.success().then_some(f64::NAN)
}
