//! A program as the page has it: a text, which may have come from a file.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tiltile_exec::JudgeError;
use tiltile_i18n::{Language, Localize, decode, printable, say};
use tiltile_lang::source::Source;
use tiltile_lang::toolchain::{Submission, Toolchain};
use tiltile_puzzles::problem::Problem;

use crate::Refusal;

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Program {
    text: String,
    /// Its file's name, or nothing if it was pasted.
    name: String,
    /// The toolchain's id.
    language: String,
}

/// What the page needs to run a program, or to send its author elsewhere.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opening {
    /// The text shows its language better than a menu that was left alone.
    language: &'static str,
    command: String,
}

impl Program {
    /// Reads a file in any encoding that the command line reads. Of a notebook, the code is kept.
    pub fn open(name: &str, bytes: &[u8], language: Language) -> Result<Self, Refusal> {
        let refusal = |why| Refusal::Said(format!("{}: {why}", printable(name)));
        let toolchain = Toolchain::of_source(name.as_ref());
        if Toolchain::is_notebook(name.as_ref()) {
            let source = Source::of_notebook(name.into(), bytes)
                .map_err(|error| refusal(JudgeError::Notebook(error).localize(language)))?;
            let name = Path::new(name).with_extension("py").to_string_lossy().into();
            let language = toolchain.map_or("", |it| it.id).into();
            return Ok(Self { text: source.text, name, language });
        }
        if let Some(name) = Toolchain::unsupported_language_of_file(name.as_ref()) {
            return Err(refusal(say!(language, playground::unsupported_file, name)));
        }
        let text = decode(bytes);
        let name = toolchain.map_or("", |_| name).into();
        match toolchain.or_else(|| Toolchain::of_text(&text, None)) {
            Some(toolchain) if !text.contains('\0') => {
                Ok(Self { text, name, language: toolchain.id.into() })
            }
            _ => Err(refusal(say!(language, playground::no_program))),
        }
    }

    /// Whether its name or its text says which language it is in. Otherwise only the menu does.
    pub fn shows_language(&self) -> bool {
        let named = Toolchain::of_source(self.name.as_ref());
        named.or_else(|| Toolchain::of_text(&self.text, None)).is_some()
    }

    /// Returns the language without a toolchain that a pasted text is in, though it passes for
    /// `nearest`.
    pub fn unsupported_language(&self, nearest: &Toolchain) -> Option<&'static str> {
        let is_named = Toolchain::of_source(self.name.as_ref()).is_some();
        nearest.unsupported_language_in(&self.text).filter(|_| !is_named)
    }

    pub fn submission(&self, language: Language) -> Result<Submission, Refusal> {
        let toolchain = Toolchain::of_source(self.name.as_ref())
            .or_else(|| Toolchain::of_text(&self.text, Toolchain::with_id(&self.language)))
            .ok_or_else(|| Refusal::Said(say!(language, playground::no_program)))?;
        let name = if self.name.is_empty() { toolchain.usual_name() } else { self.name.clone() };
        Ok(Submission::new(Source::new(name, self.text.as_bytes()), toolchain))
    }
}

impl Opening {
    pub fn new(submission: &Submission, problem: Option<Problem>) -> Self {
        let (name, toolchain) = (&submission.source.name, submission.toolchain);
        // No way of quoting suits every shell, so a name that needs it is replaced.
        let is_plain = |letter: char| letter.is_alphanumeric() || "._-".contains(letter);
        let is_safe = name.chars().all(is_plain) && !name.starts_with('-');
        let name = if is_safe { name.clone() } else { toolchain.usual_name() };
        let problem = problem.map(|problem| format!(" -p {problem}")).unwrap_or_default();
        Self { language: toolchain.id, command: format!("tiltile judge{problem} {name}") }
    }
}
