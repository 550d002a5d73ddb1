//! What a program is compared with: an accepted one, the problem's page, and perhaps a format.

use serde::{Deserialize, Serialize};
use tiltile_folder::{FolderError, Package, PastedFile, plain_text};
use tiltile_format::Statement;
use tiltile_i18n::{Language, byte_size, say};
use tiltile_lang::toolchain::Toolchain;

use super::program::Program;
use crate::RequestError;

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Against {
    program: Program,
    statement: String,
    /// If it is blank, the format is inferred.
    format: String,
}

/// A wrong program, and what it is compared with.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Comparison {
    program: Program,
    against: Against,
}

/// The same texts as the command line's files.
pub struct PastedProblem {
    pub toolchain: &'static Toolchain,
    pub accepted: PastedFile,
    pub statement: PastedFile,
    pub format: Option<PastedFile>,
}

impl Against {
    pub fn unsupported_language(&self) -> Option<&'static str> {
        self.program.unsupported_language()
    }

    pub fn problem(&self, language: Language) -> Result<PastedProblem, RequestError> {
        if self.statement.len() as u64 > Statement::MAX_BYTES {
            let limit = byte_size(Statement::MAX_BYTES);
            let why = say!(language, playground::statement_too_long, limit);
            return Err(RequestError::Message(why));
        }
        let toolchain = self.program.known_toolchain(language)?;
        let file = |name: &str, text: &str| PastedFile {
            name: name.into(),
            text: plain_text(text.as_bytes()),
        };
        let name = format!("accepted.{}", toolchain.usual_extension());
        Ok(PastedProblem {
            toolchain,
            accepted: file(&name, self.program.text()),
            statement: file("problem.txt", &self.statement),
            format: (!self.format.trim().is_empty()).then(|| file("format.txt", &self.format)),
        })
    }
}

impl PastedProblem {
    /// Returns the problem, with `format` in place of its own.
    pub fn package(&self, format: Option<&PastedFile>) -> Result<Package, FolderError> {
        Package::pasted(&self.accepted, &Statement::pasted(&self.statement.text), format)
    }
}

impl Comparison {
    pub fn example(language: Language) -> Self {
        let statement = match language {
            Language::Korean => include_str!("../../../../examples/against/problem.ko.txt"),
            _ => include_str!("../../../../examples/against/problem.txt"),
        };
        let accepted = Program::python(include_str!("../../../../examples/against/blog.py"));
        Self {
            program: Program::python(include_str!("../../../../examples/against/mine.py")),
            against: Against {
                program: accepted,
                statement: statement.into(),
                format: String::new(),
            },
        }
    }
}
