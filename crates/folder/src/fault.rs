//! What can be wrong with a problem's folder. None of it is ever a program's verdict.

use tiltile_exec::JudgeError;
use tiltile_format::FormatError;
use tiltile_i18n::{Language, Localize, byte_size, printable, say};

/// A fault, with what the program or the compiler in question has said.
#[derive(Debug)]
pub struct FolderError {
    pub fault: Fault,
    pub details: String,
}

/// A `file` or `program` is a path within the folder.
#[derive(Debug)]
pub enum Fault {
    Unreadable {
        file: String,
        error: std::io::Error,
    },
    TooLarge {
        file: String,
        limit: u64,
    },
    NotYaml {
        file: String,
    },
    BadSetting {
        file: String,
        key: String,
    },
    SeveralProblems {
        file: String,
    },
    NoTests,
    SameTestTwice {
        one: String,
        other: String,
    },
    NoAnswer {
        test: String,
    },
    Interactive {
        file: String,
    },
    /// The file asks for `what`, which tiltile cannot do.
    Unsupported {
        file: String,
        what: String,
    },
    UnknownLanguage {
        program: String,
    },
    NoTestlib {
        program: String,
    },
    NotBuilt {
        program: String,
    },
    /// It crashed, or was stopped at a limit, on the case of that name.
    Failed {
        program: String,
        case: Option<String>,
        how: Failure,
    },
    IllegalTest {
        validator: String,
        test: String,
    },
    IllegalGenerated {
        validator: String,
        generator: String,
        seed: u64,
    },
    WrongSolution {
        solution: String,
        test: String,
    },
    FlakySolution {
        solution: String,
    },
    RejectsAnswer {
        checker: String,
        test: Option<String>,
    },
    AcceptsAnything {
        checker: String,
    },
    PartialScore {
        checker: String,
    },
    BadFormat {
        file: String,
        error: FormatError,
    },
    FormatRejects {
        file: String,
        test: String,
        why: tiltile_format::Violation,
    },
    FormatHasGuesses {
        file: String,
    },
    /// The accepted program's answer to a sample is not that of `other`, a program or the sample's own.
    AnswersDiffer {
        program: String,
        other: Option<String>,
        test: String,
    },
    /// No input that meets the rules of the format was found.
    NoInputs,
    AnswersNothing {
        program: String,
    },
    NoSample,
    NeedsChecker,
    NeedsSolution,
    NoGenerator,
    NoValidator,
}

#[derive(Debug)]
pub enum Failure {
    Exited(i32),
    Crashed,
    OverTime { seconds: u64 },
    OverMemory(u64),
    OverOutput(u64),
    Silent,
}

impl Fault {
    pub fn with(self, details: impl Into<String>) -> FolderError {
        FolderError { fault: self, details: details.into() }
    }
}

impl From<Fault> for FolderError {
    fn from(fault: Fault) -> Self {
        fault.with("")
    }
}

impl From<FolderError> for JudgeError {
    fn from(FolderError { fault, details }: FolderError) -> Self {
        Self::BrokenProblem { fault: Box::new(fault), details }
    }
}

impl From<Fault> for JudgeError {
    fn from(fault: Fault) -> Self {
        FolderError::from(fault).into()
    }
}

impl Localize for Fault {
    fn localize(&self, language: Language) -> String {
        printable(&match self {
            Self::Unreadable { file, error } => {
                format!("{file}: {}", tiltile_i18n::system_error(error, language))
            }
            Self::TooLarge { file, limit } => {
                say!(language, folder::too_large, file, limit = byte_size(*limit))
            }
            Self::NotYaml { file } => say!(language, folder::not_yaml, file),
            Self::BadSetting { file, key } => say!(language, folder::bad_setting, file, key),
            Self::SeveralProblems { file } => say!(language, folder::several_problems, file),
            Self::NoTests => say!(language, folder::no_tests),
            Self::SameTestTwice { one, other } => {
                say!(language, folder::same_test_twice, one, other)
            }
            Self::NoAnswer { test } => say!(language, folder::no_answer, test),
            Self::Interactive { file } => say!(language, folder::interactive, file),
            Self::Unsupported { file, what } => say!(language, folder::unsupported, file, what),
            Self::UnknownLanguage { program } => say!(language, folder::unknown_language, program),
            Self::NoTestlib { program } => say!(language, folder::no_testlib, program),
            Self::NotBuilt { program } => say!(language, folder::not_built, program),
            Self::Failed { program, case: None, how } => {
                say!(language, folder::failed, program, how = how.localize(language))
            }
            Self::Failed { program, case: Some(case), how } => {
                say!(language, folder::failed_on, program, case, how = how.localize(language))
            }
            Self::IllegalTest { validator, test } => {
                say!(language, folder::illegal_test, validator, test)
            }
            Self::IllegalGenerated { validator, generator, seed } => {
                say!(language, folder::illegal_generated, validator, generator, seed)
            }
            Self::WrongSolution { solution, test } => {
                say!(language, folder::wrong_solution, solution, test)
            }
            Self::FlakySolution { solution } => say!(language, folder::flaky_solution, solution),
            Self::RejectsAnswer { checker, test: None } => {
                say!(language, folder::rejects_solution, checker)
            }
            Self::RejectsAnswer { checker, test: Some(test) } => {
                say!(language, folder::rejects_answer, checker, test)
            }
            Self::AcceptsAnything { checker } => say!(language, folder::accepts_anything, checker),
            Self::PartialScore { checker } => say!(language, folder::partial_score, checker),
            Self::BadFormat { file, error } => format!("{file}: {}", error.localize(language)),
            Self::FormatRejects { file, test, why } => {
                say!(language, against::format_rejects, file, test, why = why.localize(language))
            }
            Self::FormatHasGuesses { file } => say!(language, against::format_has_guesses, file),
            Self::AnswersDiffer { program, other: None, test } => {
                say!(language, against::fails_sample, program, test)
            }
            Self::AnswersDiffer { program, other: Some(other), test } => {
                say!(language, against::disagree_on_sample, program, other, test)
            }
            Self::NoInputs => say!(language, against::no_inputs),
            Self::AnswersNothing { program } => say!(language, against::answers_nothing, program),
            Self::NoSample => say!(language, against::no_sample),
            Self::NeedsChecker => say!(language, folder::needs_checker),
            Self::NeedsSolution => say!(language, folder::needs_solution),
            Self::NoGenerator => say!(language, folder::no_generator),
            Self::NoValidator => say!(language, folder::no_validator),
        })
    }
}

impl Localize for Failure {
    fn localize(&self, language: Language) -> String {
        match *self {
            Self::Exited(code) => say!(language, folder::exited, code),
            Self::Crashed => say!(language, folder::crashed),
            Self::OverTime { seconds } => say!(language, folder::over_time, seconds),
            Self::OverMemory(limit) => {
                say!(language, folder::over_memory, limit = byte_size(limit))
            }
            Self::OverOutput(limit) => {
                say!(language, folder::over_output, limit = byte_size(limit))
            }
            Self::Silent => say!(language, folder::silent),
        }
    }
}
