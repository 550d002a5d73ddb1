//! Files that a problem adds to every program, such as a library or a driver.

use std::collections::BTreeMap;

use super::extra_files::ExtraSourceFile;
use super::python::{PYPY, PYTHON};
use super::{Submission, Toolchain};

/// The texts of the files by their names, for each language by its name in JSON.
#[derive(Clone, Debug, Default)]
pub struct IncludedFiles {
    pub by_language: BTreeMap<String, BTreeMap<String, String>>,
    /// For the languages that have none of their own.
    pub default: BTreeMap<String, String>,
}

impl IncludedFiles {
    pub fn of(&self, toolchain: &Toolchain) -> &BTreeMap<String, String> {
        let id = if toolchain.id == PYPY.id { PYTHON.id } else { toolchain.id };
        self.by_language.get(id).unwrap_or(&self.default)
    }
}

impl Submission {
    /// Adds the problem's files under their own names. They replace the program's files of those
    /// names, and none is taken for its input.
    pub fn with_included(mut self, included: &IncludedFiles) -> Self {
        let (toolchain, files) = (self.toolchain, included.of(self.toolchain));
        let text = &self.source.text;
        self.files.retain(|file| {
            !file.edits.iter().any(|edit| files.contains_key(&text[edit.range.clone()]))
        });
        self.extra_files.retain(|file| !files.contains_key(&file.file_name));
        if files.contains_key(&self.file_name) {
            self.file_name.insert_str(0, "judged_");
        }
        self.extra_files.extend(files.iter().map(|(name, text)| ExtraSourceFile {
            path: name.clone(),
            file_name: name.clone(),
            text: text.clone(),
            is_unit: !toolchain.is_script && toolchain.is_language_of(name),
            is_inactive: false,
        }));
        self
    }
}
