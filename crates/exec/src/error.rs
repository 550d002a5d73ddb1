//! The errors that leave a program with no verdict, and their wording.

use std::any::Any;
use std::io;
use std::path::PathBuf;

use tiltile_i18n::{
    Language, Localize, clipped, opening, printable, printable_path, say, system_error,
};
use tiltile_lang::source::NotebookError;
use tiltile_lang::toolchain::Toolchain;

/// What is wrong with a problem. A front end that knows its type may put it into words of its own.
pub trait ProblemFault: Localize + Any + Send {}

impl<T: Localize + Any + Send> ProblemFault for T {}

/// How many lines of a broken compiler's or problem's message are shown.
const BROKEN_LINES: usize = 10;

/// Why a program cannot be judged at all.
pub enum JudgeError {
    Interrupted,
    Unreadable(io::Error),
    UnknownLanguage,
    /// No problem was given, and nothing shows that the program is for one of the `known` ones.
    UnknownProblem {
        known: Vec<String>,
    },
    /// A part of the problem, such as its solution, has failed. That is no fault of the program.
    BrokenProblem {
        fault: Box<dyn ProblemFault>,
        /// What that part or its compiler said.
        details: String,
    },
    Notebook(NotebookError),
    /// The language's usual compiler or runtime is not installed.
    MissingTool {
        tool: &'static str,
        toolchain: &'static Toolchain,
    },
    /// The compiler cannot build even an empty program, and gives this message.
    BrokenTool {
        program: PathBuf,
        message: String,
        toolchain: &'static Toolchain,
    },
    /// A command or compiler that the user named does not exist.
    NoSuchCommand(String),
    CannotStart {
        program: String,
        message: String,
    },
    /// One of tiltile's own files or processes failed, with the system's message.
    System(String),
    NoSandbox(SandboxFailure),
}

/// Why programs cannot be confined here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SandboxFailure {
    /// The system has no sandbox, and gives this message.
    Unavailable(String),
    /// The canary could do these things, which must fail.
    Escaped(String),
    /// With this tool even an empty program fails when it is confined, and works when it is not.
    BlocksTool { program: PathBuf, message: String },
}

impl From<io::Error> for JudgeError {
    fn from(error: io::Error) -> Self {
        Self::System(error.to_string())
    }
}

impl Localize for JudgeError {
    fn localize(&self, language: Language) -> String {
        printable(&match self {
            Self::Interrupted => say!(language, judge::interrupted),
            Self::Unreadable(error) => system_error(error, language),
            Self::UnknownLanguage => say!(language, judge::unknown_language),
            Self::UnknownProblem { known } => {
                say!(language, judge::unknown_problem, problems = known.join(", "))
            }
            Self::BrokenProblem { fault, .. } => fault.localize(language),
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
            Self::BrokenProblem { details, .. } => {
                let said = opening(details.trim(), BROKEN_LINES, language);
                Vec::from_iter(Some(said).filter(|said| !said.is_empty()))
            }
            Self::NoSandbox(_) => vec![say!(language, sandbox::grade_remedy)],
            Self::UnknownProblem { .. } => vec![say!(language, judge::name_the_problem)],
            Self::MissingTool { toolchain, .. } => installation(toolchain, language),
            Self::BrokenTool { program, message, toolchain } => {
                let said = Some(opening(message.trim(), BROKEN_LINES, language));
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

impl Localize for SandboxFailure {
    fn localize(&self, language: Language) -> String {
        let first_line = |text: &str| clipped(text.trim().lines().next().unwrap_or("…"));
        match self {
            Self::Unavailable(message) => {
                say!(language, sandbox::unavailable, message = first_line(message))
            }
            Self::Escaped(escapes) => say!(language, sandbox::escaped, escapes),
            Self::BlocksTool { program, message } => {
                let (program, message) = (printable_path(program), first_line(message));
                say!(language, sandbox::blocks_tool, program, message)
            }
        }
    }
}
