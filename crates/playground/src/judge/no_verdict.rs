//! Why the judge gives a program no verdict.

use std::any::Any;

use tiltile_exec::JudgeError;
use tiltile_folder::Fault;
use tiltile_i18n::{Language, Localize, printable, say};

use super::report::Block;

pub enum NoVerdict {
    /// The name of its language, for which there is no toolchain.
    UnsupportedLanguage(&'static str),
    /// The same for the accepted program.
    UnsupportedAccepted(&'static str),
    /// It does not compile in the menu's language, named here, and shows no sign of being in it.
    UnrecognizedLanguage(&'static str),
    JudgeError(JudgeError),
}

impl NoVerdict {
    /// Returns the reason, and what the accepted program has said.
    pub fn blocks(&self, language: Language) -> Vec<Block> {
        let why = match self {
            Self::UnsupportedLanguage(name) => {
                say!(language, playground::unsupported_language, name)
            }
            Self::UnsupportedAccepted(name) => {
                say!(language, playground::unsupported_accepted, name)
            }
            Self::UnrecognizedLanguage(name) => {
                say!(language, playground::unrecognized_language, name)
            }
            Self::JudgeError(error) => return error_blocks(error, language),
        };
        vec![Block::text(why)]
    }
}

pub fn error_blocks(error: &JudgeError, language: Language) -> Vec<Block> {
    let usual = || say!(language, playground::judge_error, why = error.localize(language));
    match error {
        JudgeError::UnknownProblem { .. } => {
            vec![Block::text(say!(language, playground::unknown_problem))]
        }
        JudgeError::BrokenProblem { fault, .. } => {
            let fault = (&**fault as &dyn Any).downcast_ref();
            let why = fault.and_then(|it| without_options(it, language)).unwrap_or_else(usual);
            let details = error.remedies(language).into_iter().map(Block::verbatim);
            [Block::text(why)].into_iter().chain(details).collect()
        }
        _ => vec![Block::text(usual())],
    }
}

/// Returns the page's words for a fault whose usual ones name an option or a file.
fn without_options(fault: &Fault, language: Language) -> Option<String> {
    Some(match fault {
        Fault::NoSample => say!(language, browser::no_sample),
        Fault::Interactive { .. } => say!(language, browser::interactive),
        Fault::NoInputs => say!(language, browser::no_inputs),
        Fault::AnswersDiffer { test, .. } => {
            say!(language, browser::fails_sample, test = printable(test))
        }
        Fault::Failed { case: Some(test), how, .. } => {
            let (test, how) = (printable(test), how.localize(language));
            say!(language, browser::accepted_fails, test, how)
        }
        Fault::BadFormat { .. } | Fault::FormatRejects { .. } => {
            say!(language, browser::bad_format)
        }
        _ => return None,
    })
}
