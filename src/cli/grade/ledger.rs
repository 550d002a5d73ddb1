//! The output folder, and its record of which files are ours and what has been judged.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::cli::output::{check_output, write_whole};
use crate::cli::{Exit, Failure};
use crate::draw::page::class::Row;
use crate::messages::{Language, printable_path, say, system_error};

pub const NAME: &str = ".tiltile-grade.json";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// A tool is missing or broken. It is tried again on every run, as the next is.
    Failed,
    Unfinished,
    /// The score stands, and the page lacks its lines and fix.
    Scored,
    Done,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    /// Of the student's files, and of the options that bear on the result.
    pub digest: String,
    pub stage: Stage,
    pub row: Row,
}

#[derive(Serialize, Deserialize)]
struct Written {
    /// A student's key, so that their page never becomes another's.
    owner: String,
    /// What we last wrote there. While it is being replaced, that may be either of two.
    digests: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    files: BTreeMap<String, Written>,
    students: BTreeMap<String, Record>,
}

pub struct Ledger {
    folder: PathBuf,
    stored: Stored,
    language: Language,
}

impl Ledger {
    /// Makes the folder if need be, and so finds out at once whether it can be written.
    pub fn open(folder: &Path, language: Language) -> Result<Self, Failure> {
        let stored = Stored { version: VERSION, files: BTreeMap::new(), students: BTreeMap::new() };
        let (mut ledger, path) =
            (Self { folder: folder.into(), stored, language }, folder.join(NAME));
        if folder.is_file() {
            let name = printable_path(folder);
            return Err(Failure::new(Exit::BadInput, say!(language, problem::not_a_folder, name)));
        }
        fs::create_dir_all(folder).map_err(|error| ledger.failure(folder, &error))?;
        match fs::read(&path) {
            Ok(bytes) => {
                let stored = serde_json::from_slice::<Stored>(&bytes)
                    .ok()
                    .filter(|it| it.version == VERSION);
                let message =
                    || say!(language, grade::foreign_ledger, file = printable_path(&path));
                ledger.stored = stored.ok_or_else(|| Failure::new(Exit::BadInput, message()))?;
            }
            Err(error) if error.kind() == ErrorKind::NotFound => ledger.save()?,
            Err(error) => return Err(ledger.failure(&path, &error)),
        }
        Ok(ledger)
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        name.split('/').fold(self.folder.clone(), |path, part| path.join(part))
    }

    /// Nothing if the work has changed since, or its page is gone.
    pub fn recall(&self, key: &str, digest: &str) -> Option<&Record> {
        let holds = |it: &&Record| it.digest == digest && self.path_of(&it.row.page).is_file();
        self.stored.students.get(key).filter(holds)
    }

    pub fn remember(&mut self, key: String, record: Record) -> Result<(), Failure> {
        self.stored.students.insert(key, record);
        self.save()
    }

    /// Writes `STEM.EXTENSION`, and returns that name. If the file there is not as we left it, or is
    /// locked, as by Excel, a number is added.
    pub fn put(
        &mut self,
        owner: &str,
        stem: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<String, Failure> {
        let (mut name, mut number) = (format!("{stem}.{extension}"), 1);
        let old = loop {
            match self.replaceable(owner, &name) {
                Some(old) => break old,
                None => number += 1,
            }
            name = format!("{stem}-{number}.{extension}");
        };
        let (path, new) = (self.path_of(&name), digest([bytes]));
        if old.as_ref() == Some(&new) {
            return Ok(name);
        }
        let written =
            Written { owner: owner.into(), digests: old.into_iter().chain([new]).collect() };
        self.stored.files.insert(name.clone(), written);
        self.save()?;
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| write_whole(&path, bytes))
            .map_err(|error| self.failure(&path, &error))?;
        Ok(name)
    }

    /// If `name` may be written, the digest of what is there now.
    fn replaceable(&self, owner: &str, name: &str) -> Option<Option<String>> {
        let (path, written) = (self.path_of(name), self.stored.files.get(name));
        if written.is_some_and(|it| it.owner != owner) {
            return None;
        }
        let Ok(about) = path.symlink_metadata() else { return Some(None) };
        let written = written.filter(|_| about.is_file() && check_output(&path, &[]).is_ok())?;
        let now = digest([&fs::read(&path).ok()?[..]]);
        written.digests.contains(&now).then_some(Some(now))
    }

    fn save(&self) -> Result<(), Failure> {
        let (path, text) = (self.folder.join(NAME), serde_json::to_vec_pretty(&self.stored));
        let saved = text.map_err(io::Error::from).and_then(|text| write_whole(&path, &text));
        saved.map_err(|error| self.failure(&path, &error))
    }

    fn failure(&self, path: &Path, error: &io::Error) -> Failure {
        let (file, message) = (printable_path(path), system_error(error, self.language));
        Failure::new(Exit::BadInput, say!(self.language, judge::cannot_save, file, message))
    }
}

pub fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A name that every system allows for one file, and that leads nowhere else.
pub fn file_name(text: &str) -> String {
    const MOST_BYTES: usize = 120;
    let is_plain = |it: char| !it.is_control() && !r#"<>:"/\|?*"#.contains(it);
    let name = String::from_iter(text.chars().map(|it| if is_plain(it) { it } else { '_' }));
    // The end has the extension.
    let name = name[name.ceil_char_boundary(name.len().saturating_sub(MOST_BYTES))..]
        .trim_matches([' ', '.']);
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_device = ["", "CON", "PRN", "AUX", "NUL"].contains(&stem.as_str())
        || matches!(
            stem.as_bytes(),
            [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9']
        );
    format!("{}{name}", if is_device { "_" } else { "" })
}
