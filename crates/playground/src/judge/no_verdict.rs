//! Why the judge gives a program no verdict.

use tiltile_exec::JudgeError;
use tiltile_i18n::{Language, Localize, say};

pub enum NoVerdict {
    /// The name of its language, for which there is no toolchain.
    UnsupportedLanguage(&'static str),
    /// It does not compile in the menu's language, named here, and shows no sign of being in it.
    UnrecognizedLanguage(&'static str),
    JudgeError(JudgeError),
}

impl Localize for NoVerdict {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::UnsupportedLanguage(name) => {
                say!(language, playground::unsupported_language, name)
            }
            Self::UnrecognizedLanguage(name) => {
                say!(language, playground::unrecognized_language, name)
            }
            Self::JudgeError(error) => {
                say!(language, playground::judge_error, why = error.localize(language))
            }
        }
    }
}
