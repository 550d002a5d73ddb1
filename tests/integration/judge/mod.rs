//! `tiltile judge` with real compilers and processes. Its logic is tested under a mock executor, in
//! `src/judge/tests`.

mod command_line;
#[cfg(all(unix, feature = "parsers"))]
mod compilers;
mod edited;
#[cfg(feature = "parsers")]
mod fixes;
#[cfg(feature = "parsers")]
mod forms;
mod languages;
#[cfg(feature = "parsers")]
mod platforms;
#[cfg(unix)]
mod reports;
#[cfg(all(target_os = "linux", feature = "parsers"))]
mod sandbox;
mod steps;
mod survival;
#[cfg(unix)]
mod verdicts;
#[cfg(feature = "parsers")]
mod versions;
mod warm;
