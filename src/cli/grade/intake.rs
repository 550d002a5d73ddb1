//! Reads a folder or an archive into memory, within limits. Nothing is unpacked onto the disk.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::rc::Rc;

use encoding_rs::EUC_KR;
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;
use zip::result::ZipError;

use super::ledger;
use crate::cli::judge::files::NOT_SEARCHED;
use crate::messages::{Language, Localize, byte_size, grouped, printable, say, system_error};
use crate::toolchain::Toolchain;

const CLASS: Budget = Budget { bytes: 1 << 30, files: 50_000 };
/// For an archive within the class, together with those in it.
const STUDENT: Budget = Budget { bytes: 128 << 20, files: 5_000 };
const DEEPEST_ARCHIVE: usize = 3;
const DEEPEST_FOLDER: usize = 40;

const LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];
/// Where an IDE builds. At the top, a folder of such a name may be a student's.
const PRODUCTS: [&str; 8] =
    ["Debug", "Release", "x64", "ipch", "obj", "target", "cmake-build-debug", "site-packages"];
const HEADERS: [&str; 5] = ["h", "hh", "hpp", "hxx", "inc"];

#[derive(Clone, Debug)]
pub struct Entry {
    /// An archive within the class stands as a folder.
    pub path: Vec<String>,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Source(Rc<[u8]>),
    Header(Rc<[u8]>),
    Other,
    Folder,
    Refused(Refusal),
}

#[derive(Clone, Debug)]
pub enum Refusal {
    TooLarge(u64),
    TooMany(usize),
    TooDeep,
    /// An entry of this name would lie outside the archive's folder.
    Escapes(String),
    Locked,
    Damaged,
    Link,
    Unreadable(io::ErrorKind),
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error.kind())
    }
}

impl Localize for Refusal {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::TooLarge(limit) => say!(language, grade::too_large, limit = byte_size(*limit)),
            Self::TooMany(limit) => say!(language, grade::too_many, limit = grouped(limit)),
            Self::TooDeep => say!(
                language,
                grade::too_deep,
                archives = DEEPEST_ARCHIVE,
                folders = DEEPEST_FOLDER
            ),
            Self::Escapes(name) => say!(language, grade::escapes, name = printable(name)),
            Self::Locked => say!(language, grade::locked),
            Self::Damaged => say!(language, grade::damaged),
            Self::Link => say!(language, grade::link),
            Self::Unreadable(kind) => system_error(&(*kind).into(), language),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Budget {
    bytes: u64,
    files: usize,
}

impl Budget {
    fn spend(&mut self, bytes: u64, files: usize, limit: Self) -> Result<(), Refusal> {
        *self = Self { bytes: self.bytes.saturating_add(bytes), files: self.files + files };
        match *self {
            Self { bytes, .. } if bytes > limit.bytes => Err(Refusal::TooLarge(limit.bytes)),
            Self { files, .. } if files > limit.files => Err(Refusal::TooMany(limit.files)),
            _ => Ok(()),
        }
    }
}

#[derive(Default)]
struct Intake {
    entries: Vec<Entry>,
    class: Budget,
}

/// The entries in order of their paths. What is wrong with one file is told in its entry.
pub fn read(path: &Path) -> Result<Vec<Entry>, Refusal> {
    let mut intake = Intake::default();
    if path.is_dir() {
        intake.folder(path, &[])?;
    } else if path.metadata()?.is_file() {
        intake.archive(BufReader::new(File::open(path)?), &[], 1, &mut None)?;
    } else {
        return Err(Refusal::Damaged);
    }
    intake.entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(intake.entries)
}

impl Intake {
    fn folder(&mut self, folder: &Path, at: &[String]) -> Result<(), Refusal> {
        if at.len() > DEEPEST_FOLDER {
            return Err(Refusal::TooDeep);
        }
        let mut items = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        items.sort_by_key(fs::DirEntry::file_name);
        for item in items {
            let path = [at, &[spelt(item.file_name().as_encoded_bytes(), false)]].concat();
            if is_ignored(&path) || item.path().join(ledger::NAME).exists() {
                continue;
            }
            let about = item.metadata()?;
            self.class.spend(0, 1, CLASS)?;
            let content = if about.is_dir() {
                self.folder(&item.path(), &path).map(|()| Content::Folder)
            } else if about.is_file() {
                let read = |intake: &mut Self| {
                    intake.class.spend(about.len(), 0, CLASS)?;
                    Ok(fs::read(item.path())?)
                };
                self.file(&path, about.len(), 0, &mut None, read)
            } else {
                // A link from a student's archive could put any of the teacher's files on their page.
                Err(Refusal::Link)
            };
            self.add(path, content)?;
        }
        Ok(())
    }

    /// `student` is what the enclosing archives within the class have spent, if there are any.
    fn archive(
        &mut self,
        reader: impl Read + Seek,
        at: &[String],
        depth: usize,
        student: &mut Option<Budget>,
    ) -> Result<(), Refusal> {
        let mut archive = ZipArchive::new(reader).map_err(|_| Refusal::Damaged)?;
        // Sizes are added up before anything is unpacked, and nothing may outgrow its own.
        let (mut listed, mut folders, mut bytes) = (Vec::new(), HashSet::new(), 0_u64);
        let is_cp949 = archive.file_names_raw().any(|name| str::from_utf8(name).is_err());
        for number in 0..archive.len() {
            let file = archive.by_index_data(number).map_err(|_| Refusal::Damaged)?;
            let name = spelt(file.name_raw(), is_cp949);
            let parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
            let path = Vec::from_iter(at.iter().cloned().chain(parts.map(str::to_owned)));
            if path.iter().any(|part| part == "..") {
                return Err(Refusal::Escapes(name));
            } else if path.len() > DEEPEST_FOLDER {
                return Err(Refusal::TooDeep);
            }
            // What is ignored still shows that the folder round it exists.
            let kept =
                (0..path.len()).find(|&depth| is_ignored(&path[..=depth])).unwrap_or(path.len());
            let (is_folder, path) = (file.is_dir() || kept < path.len(), path[..kept].to_vec());
            if kept > at.len() && (!is_folder || folders.insert(path.clone())) {
                let size = if is_folder { 0 } else { file.size() };
                bytes = bytes.saturating_add(size);
                listed.push((number, path, size, is_folder, file.is_symlink()));
            }
        }
        student.as_mut().map(|spent| spent.spend(bytes, listed.len(), STUDENT)).transpose()?;
        self.class.spend(bytes, listed.len(), CLASS)?;
        for (number, path, size, is_folder, is_link) in listed {
            let content = match (is_folder, is_link) {
                (true, _) => Ok(Content::Folder),
                (_, true) => Err(Refusal::Link),
                _ => self.file(&path, size, depth, student, |_| unpack(&mut archive, number, size)),
            };
            self.add(path, content)?;
        }
        Ok(())
    }

    /// Only sources and archives are read.
    fn file(
        &mut self,
        path: &[String],
        size: u64,
        depth: usize,
        student: &mut Option<Budget>,
        read: impl FnOnce(&mut Self) -> Result<Vec<u8>, Refusal>,
    ) -> Result<Content, Refusal> {
        let name = path.last().map_or("", String::as_str);
        let (is_source, extension) = (toolchain(name).is_some(), extension(name));
        if !is_source && extension != "zip" && !HEADERS.contains(&extension.as_str()) {
            return Ok(Content::Other);
        } else if size > STUDENT.bytes {
            return Err(Refusal::TooLarge(STUDENT.bytes));
        } else if extension != "zip" {
            let bytes = read(self)?.into();
            return Ok(if is_source { Content::Source(bytes) } else { Content::Header(bytes) });
        } else if depth == DEEPEST_ARCHIVE {
            return Err(Refusal::TooDeep);
        }
        let (bytes, mut own) = (Cursor::new(read(self)?), Some(Budget::default()));
        self.archive(bytes, path, depth + 1, if student.is_some() { student } else { &mut own })?;
        Ok(Content::Folder)
    }

    /// A class that has grown too large is no fault of the file at which it did.
    fn add(&mut self, path: Vec<String>, content: Result<Content, Refusal>) -> Result<(), Refusal> {
        self.entries.push(Entry { path, content: content.unwrap_or_else(Content::Refused) });
        self.class.spend(0, 0, CLASS)
    }
}

fn unpack(
    archive: &mut ZipArchive<impl Read + Seek>,
    number: usize,
    size: u64,
) -> Result<Vec<u8>, Refusal> {
    let file = archive.by_index(number).map_err(|error| match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Refusal::Locked,
        _ => Refusal::Damaged,
    })?;
    let mut bytes = Vec::new();
    let read = file.take(size + 1).read_to_end(&mut bytes);
    read.ok().filter(|&count| count as u64 == size).map(|_| bytes).ok_or(Refusal::Damaged)
}

/// Korean Windows writes names in CP949, and macOS takes each syllable apart. Some names in CP949
/// are UTF-8 too, so it matters whether others beside them are `in_cp949`.
fn spelt(name: &[u8], in_cp949: bool) -> String {
    let has_hangul = |text: &str| text.nfc().any(|letter| ('가'..='힣').contains(&letter));
    match str::from_utf8(name) {
        Ok(text) if !in_cp949 || has_hangul(text) => text.nfc().collect(),
        _ => EUC_KR.decode_without_bom_handling(name).0.into_owned(),
    }
}

/// Goes by the last part alone.
fn is_ignored(path: &[String]) -> bool {
    let Some((last, above)) = path.split_last() else { return false };
    let is_in = |names: &[&str]| names.contains(&last.as_str());
    last.starts_with('.')
        || is_in(&LITTER)
        || is_in(&NOT_SEARCHED)
        || !above.is_empty() && is_in(&PRODUCTS)
}

/// In small letters.
pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

/// Notepad saves `Main.java` as `Main.java.txt`.
pub fn without_txt(name: &str) -> &str {
    let shorter = name.get(..name.len().saturating_sub(4)).filter(|_| extension(name) == "txt");
    shorter.filter(|it| Toolchain::of_source(it.as_ref()).is_some()).unwrap_or(name)
}

pub fn toolchain(name: &str) -> Option<&'static Toolchain> {
    Toolchain::of_source(without_txt(name).as_ref())
}

impl Entry {
    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    pub fn shown(&self) -> String {
        self.path.join("/")
    }

    pub fn bytes(&self) -> Option<&[u8]> {
        match &self.content {
            Content::Source(bytes) | Content::Header(bytes) => Some(bytes),
            Content::Other | Content::Folder | Content::Refused(_) => None,
        }
    }

    pub fn is_source(&self) -> bool {
        matches!(self.content, Content::Source(_))
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder)
    }
}
