//! `tiltile judge` with real compilers and processes. Its logic is tested under a mock executor, in
//! `crates/builtin/src/tests`.

mod command_line;
#[cfg(unix)]
mod compilers;
mod edited;
mod fixes;
mod forms;
mod general_causes;
mod languages;
mod platforms;
#[cfg(unix)]
mod reports;
#[cfg(target_os = "linux")]
mod sandbox;
mod steps;
mod survival;
#[cfg(unix)]
mod verdicts;
mod versions;
mod warm;
