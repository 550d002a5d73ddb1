//! The judge's reports, warnings and errors, in words.

mod advice;
mod build_error;
pub mod causes;
mod counterexample;
mod crash;
mod repair;
mod report;
mod rounds;
mod sandbox;
pub mod step;
mod symptoms;
mod warnings;

use std::time::Duration;

pub use advice::Advice;
pub use repair::Excerpt;
pub use report::{Outlet, Part, paragraphs, unfinished};
pub use rounds::changes;
pub use warnings::{notes, summary_notes};

use super::{Language, Localize, grouped, printable, say, system_error};
use crate::judge::{JudgeError, Stage, StageProgress, Verdict};
use crate::problem::Problem;
use crate::source::NotebookError;
use crate::toolchain::Toolchain;

const BROKEN_LINES: usize = 6;

pub fn milliseconds(time: Duration) -> String {
    format!("{} ms", grouped(time.as_micros().div_ceil(1000)))
}

/// Returns an estimate, in whole seconds or minutes.
fn time_left(time: Duration, language: Language) -> String {
    match time.as_secs() {
        seconds @ ..120 => say!(language, judge::seconds_left, seconds = seconds + 1),
        seconds => say!(language, judge::minutes_left, minutes = grouped(seconds.div_ceil(60))),
    }
}

/// Returns the first few of some names, and a mark if there are more.
pub fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 5;
    let shown = names.iter().take(SHOWN).map(|name| printable(name));
    shown.chain((names.len() > SHOWN).then(|| "…".into())).collect::<Vec<_>>().join(", ")
}

impl Localize for Verdict {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::Accepted => say!(language, judge::accepted),
            Self::WrongAnswer => say!(language, judge::wrong_answer),
            Self::TimeLimit => say!(language, judge::time_limit_exceeded),
            Self::MemoryLimit => say!(language, judge::memory_limit_exceeded),
            Self::RuntimeError => say!(language, judge::runtime_error),
            Self::OutputLimit => say!(language, judge::output_limit_exceeded),
            Self::CompileError => say!(language, judge::compile_error),
        }
    }
}

impl Localize for StageProgress {
    fn localize(&self, language: Language) -> String {
        let stage = match self.stage {
            Stage::Building => say!(language, judge::building),
            Stage::Identifying => say!(language, judge::identifying),
            Stage::Suite => say!(language, judge::running_suite),
            Stage::Measuring => say!(language, judge::measuring),
            Stage::Checking => say!(language, judge::checking),
            Stage::Random => say!(language, judge::running_random),
            Stage::Confirming => say!(language, judge::confirming),
            Stage::Scoring => say!(language, grade::scoring),
            Stage::Diagnosing => say!(language, judge::diagnosing),
            Stage::Shrinking => say!(language, judge::shrinking),
            Stage::Repairing => say!(language, repair::repairing),
            Stage::Validating => say!(language, repair::validating),
            Stage::Tracing => say!(language, step::watching),
        };
        match self.left {
            Some(left) => format!("{stage}, {}", time_left(left, language)),
            None => stage,
        }
    }
}

impl Localize for JudgeError {
    fn localize(&self, language: Language) -> String {
        printable(&match self {
            Self::Interrupted => say!(language, judge::interrupted),
            Self::Unreadable(error) => system_error(error, language),
            Self::UnknownLanguage => say!(language, judge::unknown_language),
            Self::UnknownProblem => {
                let problems = Vec::from_iter(Problem::ALL.map(|it| it.to_string())).join(", ");
                say!(language, judge::unknown_problem, problems)
            }
            Self::Notebook(NotebookError::Malformed { line, column }) => {
                say!(language, forms::not_a_notebook, line, column)
            }
            Self::Notebook(NotebookError::NotPython) => say!(language, forms::notebook_not_python),
            Self::Notebook(NotebookError::NoCode) => say!(language, forms::notebook_without_code),
            Self::BrokenTool { program, .. } => {
                say!(language, advice::broken_tool, program = program.display())
            }
            Self::MissingTool { tool, .. } => say!(language, judge::missing_tool, tool),
            Self::NoSuchCommand(command) => say!(language, judge::no_such_command, command),
            Self::CannotStart { program, message } => {
                say!(language, judge::cannot_start, program, message)
            }
            Self::System(message) => say!(language, judge::system_failed, message),
            Self::NoSandbox(failure) => failure.localize(language),
        })
    }
}

impl JudgeError {
    /// Returns advice on how to go on, where the error itself does not say.
    pub fn remedies(&self, language: Language) -> Vec<String> {
        match self {
            Self::UnknownLanguage | Self::Notebook(NotebookError::NotPython) => {
                vec![say!(language, judge::known_languages)]
            }
            Self::NoSandbox(_) => vec![say!(language, sandbox::grade_remedy)],
            Self::UnknownProblem => vec![say!(language, judge::name_the_problem)],
            Self::MissingTool { toolchain, .. } => installation(toolchain, language),
            Self::BrokenTool { program, message, toolchain } => {
                let said = Some(report::opening(message.trim(), BROKEN_LINES, language));
                let is_misplaced = cfg!(windows) && !program.as_os_str().is_ascii();
                (said.filter(|said| !said.is_empty()).into_iter())
                    .chain(is_misplaced.then(|| say!(language, advice::move_tool)))
                    .chain([say!(language, advice::check_options)])
                    .chain(installation(toolchain, language))
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

fn installation(toolchain: &Toolchain, language: Language) -> Vec<String> {
    let [windows, macos, linux] = toolchain.tools.installation;
    let how = match std::env::consts::OS {
        "windows" => windows,
        "macos" => macos,
        _ => linux,
    };
    let zig = toolchain.tools.zig.map(|_| say!(language, advice::install_zig));
    [say!(language, judge::install, how)].into_iter().chain(zig).collect()
}
