//! The files of a problem, wherever they are kept.

use std::io;
use std::rc::Rc;

use serde_json::Value;
use tiltile_i18n::decode;

use crate::fault::{Fault, FolderError};

pub const TESTLIB: &str = "testlib.h";
/// The most that one file may hold.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// A folder or an archive. Paths start inside it, and have `/` between their parts.
pub trait ProblemFiles {
    /// Returns the path of every file.
    fn paths(&self) -> Vec<String>;

    /// Returns a file's bytes. It fails with [`io::ErrorKind::FileTooLarge`] past [`MAX_FILE_BYTES`].
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// Returns the nearest [`TESTLIB`] in the folders round it.
    fn testlib_outside(&self) -> Option<Vec<u8>>;
}

/// Returns text as a program expects it, however it was saved: in UTF-8 with no byte-order mark, and
/// with a line feed alone at the end of every line.
pub fn plain_text(bytes: &[u8]) -> String {
    let mut text = decode(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// Returns the text of a problem's page, unless the file is a PDF, a picture or the like.
pub fn statement_text(bytes: &[u8]) -> Option<String> {
    Some(plain_text(bytes)).filter(|text| !text.contains('\0') && !text.starts_with("%PDF"))
}

/// The files under the problem's own folder, which may lie deeper in an archive.
pub struct Tree<'a> {
    files: &'a dyn ProblemFiles,
    /// Empty, or ends with `/`.
    root: String,
    /// In the order in which people number them.
    pub paths: Vec<String>,
    /// Texts to replace in programs and settings, with their replacements.
    pub constants: Vec<(String, String)>,
}

impl<'a> Tree<'a> {
    pub fn new(files: &'a dyn ProblemFiles) -> Self {
        let mut paths = files.paths();
        paths.sort_by_cached_key(|path| natural_order(path));
        Self { files, root: String::new(), paths, constants: Vec::new() }
    }

    /// Strips the folders that wrap everything, up to the first whose name `has_meaning`.
    pub fn unwrapped(mut self, has_meaning: impl Fn(&str) -> bool) -> Self {
        while let Some((first, _)) = self.paths.first().and_then(|path| path.split_once('/')) {
            let folder = format!("{first}/");
            if has_meaning(first) || !self.paths.iter().all(|path| path.starts_with(&folder)) {
                break;
            }
            self.paths.iter_mut().for_each(|path| drop(path.drain(..folder.len())));
            self.root += &folder;
        }
        self
    }

    /// Returns the path that is spelled like `wanted`, or else one that differs only in case.
    pub fn find(&self, wanted: &str) -> Option<&str> {
        let exact = self.paths.iter().find(|path| *path == wanted);
        exact
            .or_else(|| self.paths.iter().find(|path| path.eq_ignore_ascii_case(wanted)))
            .map(String::as_str)
    }

    /// Returns the paths under `folder`, which ends with `/`, each with the part after that.
    pub fn under<'s>(&'s self, folder: &str) -> impl Iterator<Item = (&'s str, &'s str)> + use<'s> {
        let folder = folder.to_owned();
        self.paths.iter().filter_map(move |path| {
            let (start, rest) = path.split_at_checked(folder.len())?;
            start.eq_ignore_ascii_case(&folder).then_some((path.as_str(), rest))
        })
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Fault> {
        self.files.read(&format!("{}{path}", self.root)).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => {
                Fault::TooLarge { file: path.into(), limit: MAX_FILE_BYTES }
            }
            _ => Fault::Unreadable { file: path.into(), error },
        })
    }

    /// Reads an input or an answer.
    pub fn data(&self, path: &str) -> Result<Rc<str>, Fault> {
        Ok(plain_text(&self.read(path)?).into())
    }

    /// Reads a program or settings, with the constants filled in.
    pub fn text(&self, path: &str) -> Result<String, Fault> {
        let text = plain_text(&self.read(path)?);
        Ok(self.constants.iter().fold(text, |text, (name, value)| text.replace(name, value)))
    }

    /// Reads a file of settings. A missing file gives empty settings.
    pub fn settings(&self, path: &str) -> Result<Settings, FolderError> {
        let Some(file) = self.find(path).map(str::to_owned) else {
            return Ok(Settings { file: path.into(), value: Value::Null });
        };
        match serde_norway::from_str(&self.text(&file)?) {
            Ok(value @ (Value::Object(_) | Value::Null)) => Ok(Settings { file, value }),
            Ok(_) => Err(Fault::NotYaml { file }.into()),
            Err(error) => Err(Fault::NotYaml { file }.with(error.to_string())),
        }
    }

    /// Returns the [`TESTLIB`] that is beside the file at `path`, or in the nearest folder above it.
    pub fn testlib_for(&self, path: &str) -> Option<String> {
        let folders = path.rmatch_indices('/').map(|(at, _)| &path[..=at]).chain([""]);
        let mut inside = folders.filter_map(|folder| self.find(&format!("{folder}{TESTLIB}")));
        let bytes = inside.find_map(|path| self.read(path).ok());
        Some(plain_text(&bytes.or_else(|| self.files.testlib_outside())?))
    }
}

/// The content of a YAML file. A key is a path such as `limits/memory`.
#[derive(Clone)]
pub struct Settings {
    pub file: String,
    value: Value,
}

impl Settings {
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.value.pointer(&format!("/{key}")).filter(|value| !value.is_null())
    }

    pub fn bad(&self, key: &str) -> Fault {
        Fault::BadSetting { file: self.file.clone(), key: key.replace('/', ".") }
    }

    /// Reads a number within `range`.
    pub fn number(
        &self,
        key: &str,
        range: std::ops::RangeInclusive<f64>,
    ) -> Result<Option<f64>, Fault> {
        let read = |value: &Value| value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        let checked =
            |value| read(value).filter(|it| range.contains(it)).ok_or_else(|| self.bad(key));
        self.get(key).map(checked).transpose()
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>, Fault> {
        self.get(key).map(|value| value.as_bool().ok_or_else(|| self.bad(key))).transpose()
    }

    pub fn words(&self, key: &str) -> Vec<String> {
        self.get(key).map(words_of).unwrap_or_default()
    }
}

/// Returns the items of a list, or the words of a text.
pub fn words_of(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().map(scalar).collect(),
        other => scalar(other).split_whitespace().map(Into::into).collect(),
    }
}

pub fn scalar(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

/// Splits a path into its folder, with the last `/`, and its file's name.
pub fn split_path(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |at| at + 1))
}

/// Splits a name into its runs of letters and its runs of digits.
pub fn name_words(name: &str) -> Vec<String> {
    let characters = Vec::from_iter(name.chars());
    let kind = |character: &char| (character.is_alphabetic(), character.is_ascii_digit());
    let runs = characters.chunk_by(|a, b| kind(a) == kind(b));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

/// Returns a key by which `test2` sorts before `test10`.
fn natural_order(path: &str) -> (Vec<u8>, String) {
    let lowercase = path.to_lowercase();
    let runs = lowercase.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding =
        |run: &[u8]| if run[0].is_ascii_digit() { 20usize.saturating_sub(run.len()) } else { 0 };
    let padded =
        runs.flat_map(|run| std::iter::repeat_n(b'0', padding(run)).chain(run.iter().copied()));
    (padded.collect(), path.into())
}
