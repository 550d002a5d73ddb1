//! The wording of I/O errors.

use std::fmt;
use std::io::ErrorKind;

use crate::{Language, Localize, printable, say};

/// Puts an error of the system into words. The system's own words are in English, so the common
/// ones come from the catalogue.
pub fn system_error(error: &std::io::Error, language: Language) -> String {
    if let Some(protected) = error.get_ref().and_then(|inner| inner.downcast_ref::<Protected>()) {
        return protected.localize(language);
    }
    error_of_kind(error.kind(), language).unwrap_or_else(|| printable(&error.to_string()))
}

/// Why a file is not replaced, though the system would allow it. It travels inside an I/O error.
#[derive(Clone, Copy, Debug)]
pub enum Protected {
    Input,
    ReadOnly,
    /// There is no record that tiltile wrote it.
    Foreign,
    /// It has changed since tiltile wrote it.
    Edited,
    /// tiltile wrote it for another program, puzzle or command.
    OtherWork,
}

impl fmt::Display for Protected {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.localize(Language::English))
    }
}

impl std::error::Error for Protected {}

impl Localize for Protected {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::Input => say!(language, input::is_an_input),
            Self::ReadOnly => say!(language, input::read_only_file),
            Self::Foreign => say!(language, cli::foreign_file),
            Self::Edited => say!(language, cli::edited_file),
            Self::OtherWork => say!(language, cli::file_of_other_work),
        }
    }
}

/// Returns the words for a common kind of error.
pub fn error_of_kind(kind: ErrorKind, language: Language) -> Option<String> {
    Some(match kind {
        ErrorKind::NotFound => say!(language, input::not_found),
        ErrorKind::PermissionDenied => say!(language, input::permission_denied),
        ErrorKind::IsADirectory => say!(language, input::is_a_folder),
        ErrorKind::NotADirectory => say!(language, input::not_in_a_folder),
        ErrorKind::StorageFull => say!(language, input::disk_full),
        ErrorKind::ReadOnlyFilesystem => say!(language, input::read_only),
        _ => return None,
    })
}
