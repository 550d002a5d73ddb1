//! A source file as people keep it, and the copy of it that is built.
//!
//! The copy is UTF-8 under an ASCII name, and every line keeps its number.

mod files;
mod java;
mod scan;

use std::ops::Range;
use std::path::Path;

use encoding_rs::{EUC_KR, Encoding};
use regex_lite::Regex;

use super::Toolchain;
pub use files::{INPUT_FILE, OUTPUT_FILE};
pub use java::restore_names;
use scan::Scan;

/// Something that works here, but that the online judge would refuse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    ClassNotMain(String),
    Package(String),
    FixedInput(String),
    FixedOutput(String),
}

pub struct Source {
    pub file_name: String,
    pub text: String,
    /// What `java` is to run.
    pub main_class: Option<String>,
    pub comments: String,
    pub warnings: Vec<Warning>,
}

/// Some bytes of the text, and what takes their place.
type Edit = (Range<usize>, String);

impl Source {
    pub fn new(path: &Path, bytes: &[u8], toolchain: Toolchain) -> Self {
        let mut text = decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        if toolchain.is_python() {
            // The copy is UTF-8, whatever the original declared.
            let declaration = pattern(r"\A((?:.*\n)?[ \t]*#.*coding[:=][ \t]*)[-\w.]+");
            text = declaration.replace(&text, "${1}utf-8").into_owned();
        }
        let scan = Scan::new(&text, toolchain);
        let (mut edits, mut warnings) = (Vec::new(), Vec::new());
        let mut main_class = None;
        let file_name = match toolchain {
            Toolchain::Java => {
                let layout = java::layout(&scan.code, &mut edits, &mut warnings);
                main_class = Some(layout.main_class);
                layout.file_name
            }
            Toolchain::Kotlin => {
                warnings.extend(java::package(&scan.code).map(Warning::Package));
                edits.extend(java::renames(&scan.code));
                "Main.kt".into()
            }
            Toolchain::Node => {
                let is_module = path.extension().is_some_and(|extension| extension == "mjs")
                    || pattern(r"(?m)^\s*(import|export)\s").is_match(&scan.code);
                if is_module { "main.mjs" } else { "main.cjs" }.into()
            }
            Toolchain::C => "main.c".into(),
            Toolchain::Cpp => "main.cpp".into(),
            Toolchain::Python | Toolchain::PyPy => "main.py".into(),
            Toolchain::Rust => "main.rs".into(),
            Toolchain::Go => "main.go".into(),
        };
        files::redirect(&text, &scan, cfg!(windows), &mut edits, &mut warnings);

        edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
        for (range, replacement) in edits {
            text.replace_range(range, &replacement);
        }
        Self { file_name, text, main_class, comments: scan.comments, warnings }
    }
}

/// Reads what a byte-order mark announces, else UTF-8, else CP949.
pub fn decode(bytes: &[u8]) -> String {
    // A stream that was cut short may end inside a character.
    let is_utf8 = str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none());
    if is_utf8 && Encoding::for_bom(bytes).is_none() {
        return String::from_utf8_lossy(bytes).into_owned();
    }
    match EUC_KR.decode(bytes) {
        (_, encoding, true) if encoding == EUC_KR => String::from_utf8_lossy(bytes).into_owned(),
        (text, ..) => text.into_owned(),
    }
}

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("our patterns are valid")
}

#[cfg(test)]
mod tests;
