//! A program as the page has it: a text, which may have come from a file.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tiltile_exec::JudgeError;
use tiltile_i18n::{Language, Localize, decode, printable, say};
use tiltile_lang::source::Source;
use tiltile_lang::toolchain::{Submission, Toolchain};

use crate::RequestError;

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Program {
    text: String,
    /// Its file's name, or nothing if it was pasted.
    name: String,
    /// The toolchain's id.
    language: String,
}

impl Program {
    /// Reads a file in any encoding that the command line reads. Of a notebook, the code is kept.
    pub fn open(name: &str, bytes: &[u8], language: Language) -> Result<Self, RequestError> {
        let refusal = |why| RequestError::Message(format!("{}: {why}", printable(name)));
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

    pub fn python(text: &str) -> Self {
        Self { text: text.into(), name: String::new(), language: "python".into() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the language of its name, or else of its text, or else of the menu.
    pub fn toolchain(&self) -> Option<&'static Toolchain> {
        Toolchain::of_source(self.name.as_ref())
            .or_else(|| Toolchain::of_text(&self.text, Toolchain::with_id(&self.language)))
    }

    pub fn known_toolchain(&self, language: Language) -> Result<&'static Toolchain, RequestError> {
        self.toolchain()
            .ok_or_else(|| RequestError::Message(say!(language, playground::no_program)))
    }

    /// Whether its name or its text says which language it is in. Otherwise only the menu does.
    pub fn shows_language(&self) -> bool {
        let named = Toolchain::of_source(self.name.as_ref());
        named.or_else(|| Toolchain::of_text(&self.text, None)).is_some()
    }

    /// Returns the language without a toolchain that a pasted text is in, though it passes for another.
    pub fn unsupported_language(&self) -> Option<&'static str> {
        let is_named = Toolchain::of_source(self.name.as_ref()).is_some();
        self.toolchain()?.unsupported_language_in(&self.text).filter(|_| !is_named)
    }

    pub fn submission(&self, language: Language) -> Result<Submission, RequestError> {
        let toolchain = self.known_toolchain(language)?;
        let name = if self.name.is_empty() { toolchain.usual_name() } else { self.name.clone() };
        Ok(Submission::new(Source::new(name, self.text.as_bytes()), toolchain))
    }
}
