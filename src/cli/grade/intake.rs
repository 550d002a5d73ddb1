//! Reads a folder or an archive into memory, within limits. Nothing is unpacked onto the disk.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::rc::Rc;

use tiltile_i18n::{Language, Localize, byte_size, grouped, printable, say, system_error};
use tiltile_lang::toolchain::Toolchain;
use zip::read::ZipFileEntry;

use super::archive::{self, Member};
use super::exports::is_blackboard_receipt;
use super::manifest;
use super::names::{decode_name, extension, stem, toolchain};
use crate::cli::files::{is_never_searched, is_one_of, sorted_entries};

const CLASS_LIMIT: Budget = Budget { bytes: 1 << 30, files: 50_000 };
/// For an archive within the class, together with those in it.
const STUDENT_LIMIT: Budget = Budget { bytes: 128 << 20, files: 5_000 };
const MAX_ARCHIVE_DEPTH: usize = 3;
pub const MAX_FOLDER_DEPTH: usize = 40;

const SYSTEM_FILES: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];
/// Where an IDE builds. At the top, a folder of such a name may be a student's.
const BUILD_FOLDERS: [&str; 8] =
    ["Debug", "Release", "x64", "ipch", "obj", "target", "cmake-build-debug", "site-packages"];

#[derive(Clone, Debug)]
pub struct Entry {
    /// An archive within the class stands as a folder.
    pub path: Vec<String>,
    pub content: Content,
    /// Whether a name that is no longer in its path has marked it as late.
    pub is_late: bool,
}

#[derive(Clone, Debug)]
pub enum Content {
    Source(Rc<[u8]>),
    Header(Rc<[u8]>),
    /// Blackboard's record of an attempt.
    Receipt(Rc<[u8]>),
    Other,
    Folder,
    /// What is not looked into: an IDE's build products, the problem, or the results of a grading.
    Skipped,
    Refused(ReadError),
}

#[derive(Clone, Debug)]
pub enum ReadError {
    TooLarge(u64),
    TooMany(usize),
    TooDeep,
    /// An entry of this name would lie outside the archive's folder.
    Escapes(String),
    /// The class archive has a name in neither UTF-8 nor CP949.
    UnknownEncoding,
    Locked,
    Damaged,
    Link,
    Unreadable(io::ErrorKind),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error.kind())
    }
}

impl Localize for ReadError {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::TooLarge(limit) => say!(language, grade::too_large, limit = byte_size(*limit)),
            Self::TooMany(limit) => say!(language, grade::too_many, limit = grouped(limit)),
            Self::TooDeep => say!(
                language,
                grade::too_deep,
                archives = MAX_ARCHIVE_DEPTH,
                folders = MAX_FOLDER_DEPTH
            ),
            Self::Escapes(name) => say!(language, grade::escapes, name = printable(name)),
            Self::UnknownEncoding => say!(language, grade::unknown_encoding),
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
    fn spend(&mut self, bytes: u64, files: usize, limit: Self) -> Result<(), ReadError> {
        *self = Self { bytes: self.bytes.saturating_add(bytes), files: self.files + files };
        match *self {
            Self { bytes, .. } if bytes > limit.bytes => Err(ReadError::TooLarge(limit.bytes)),
            Self { files, .. } if files > limit.files => Err(ReadError::TooMany(limit.files)),
            _ => Ok(()),
        }
    }
}

struct Intake<'a> {
    entries: Vec<Entry>,
    class: Budget,
    /// The paths of the files so far.
    taken: HashSet<Vec<String>>,
    /// The folders and archives in the class that are no student's.
    skipped: &'a [&'a Path],
}

/// A member of an archive that will become an entry.
struct Listed {
    path: Vec<String>,
    /// `None` for a file that is still to be read.
    content: Option<Content>,
    header: ZipFileEntry<'static>,
}

/// The entries in order of their paths. What is wrong with one file is told in its entry.
/// The `skipped` ones, such as the output folder and the problem, are left unread.
pub fn read(path: &Path, skipped: &[&Path]) -> Result<Vec<Entry>, ReadError> {
    let mut intake =
        Intake { entries: Vec::new(), class: Budget::default(), taken: HashSet::new(), skipped };
    if path.is_dir() {
        intake.folder(path, &[])?;
    } else if path.metadata()?.is_file() {
        intake.archive(BufReader::new(File::open(path)?), &[], 1, &mut None)?;
    } else {
        return Err(ReadError::Damaged);
    }
    intake.entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(intake.entries)
}

impl Intake<'_> {
    fn folder(&mut self, folder: &Path, at: &[String]) -> Result<(), ReadError> {
        if at.len() > MAX_FOLDER_DEPTH {
            return Err(ReadError::TooDeep);
        }
        for item in sorted_entries(folder)? {
            let name = decode_name(&item.file_name());
            if is_ignored(&name) {
                continue;
            }
            let (mut path, metadata) = ([at, &[name]].concat(), item.metadata()?);
            make_unique(&mut path, &mut self.taken);
            self.class.spend(0, 1, CLASS_LIMIT)?;
            let content =
                if metadata.is_dir() && is_build_folder(&path) || self.is_skipped(&item.path()) {
                    Ok(Content::Skipped)
                } else if metadata.is_dir() {
                    self.folder(&item.path(), &path).map(|()| Content::Folder)
                } else if metadata.is_file() {
                    let read = |intake: &mut Self| {
                        intake.class.spend(metadata.len(), 0, CLASS_LIMIT)?;
                        Ok(fs::read(item.path())?)
                    };
                    self.file(&path, metadata.len(), 0, &mut None, read)
                } else {
                    // A link from a student's archive could put any of the teacher's files on their page.
                    Err(ReadError::Link)
                };
            self.add(path, content)?;
        }
        Ok(())
    }

    fn is_skipped(&self, path: &Path) -> bool {
        path.join(manifest::NAME).exists() || is_one_of(path, self.skipped)
    }

    /// Adds the members of an archive. `student` is what the enclosing archives within the class
    /// have spent, if there are any.
    fn archive(
        &mut self,
        mut reader: impl Read + Seek,
        at: &[String],
        depth: usize,
        student: &mut Option<Budget>,
    ) -> Result<(), ReadError> {
        // Sizes are added up before anything is unpacked, and nothing may outgrow its own.
        let listed = list(archive::members(&mut reader)?, at)?;
        let sizes = listed.iter().filter(|it| it.content.is_none()).map(|it| it.header.size());
        let bytes = sizes.fold(0, u64::saturating_add);
        if let Some(spent) = student {
            spent.spend(bytes, listed.len(), STUDENT_LIMIT)?;
        }
        self.class.spend(bytes, listed.len(), CLASS_LIMIT)?;
        for Listed { mut path, content, header } in listed {
            let content = match content {
                Some(content) => Ok(content),
                None => {
                    make_unique(&mut path, &mut self.taken);
                    let size = header.size();
                    self.file(&path, size, depth, student, |_| archive::unpack(&mut reader, header))
                }
            };
            self.add(path, content)?;
        }
        Ok(())
    }

    /// Classifies a file. Only sources, receipts and archives are read.
    fn file(
        &mut self,
        path: &[String],
        size: u64,
        depth: usize,
        student: &mut Option<Budget>,
        read: impl FnOnce(&mut Self) -> Result<Vec<u8>, ReadError>,
    ) -> Result<Content, ReadError> {
        let name = path.last().map_or("", String::as_str);
        let (is_source, extension) = (toolchain(name).is_some(), extension(name));
        if is_blackboard_receipt(name) && size <= STUDENT_LIMIT.bytes {
            return Ok(Content::Receipt(read(self)?.into()));
        } else if !is_source && extension != "zip" && !Toolchain::is_code(name.as_ref()) {
            return Ok(Content::Other);
        } else if size > STUDENT_LIMIT.bytes {
            return Err(ReadError::TooLarge(STUDENT_LIMIT.bytes));
        } else if extension != "zip" {
            let bytes = read(self)?.into();
            return Ok(if is_source { Content::Source(bytes) } else { Content::Header(bytes) });
        } else if depth == MAX_ARCHIVE_DEPTH {
            return Err(ReadError::TooDeep);
        }
        let (bytes, mut own) = (Cursor::new(read(self)?), Some(Budget::default()));
        self.archive(bytes, path, depth + 1, if student.is_some() { student } else { &mut own })?;
        Ok(Content::Folder)
    }

    /// Adds an entry, and fails if the class is now too large. A class that has grown too large is
    /// no fault of the file at which it did.
    fn add(
        &mut self,
        path: Vec<String>,
        content: Result<Content, ReadError>,
    ) -> Result<(), ReadError> {
        let content = content.unwrap_or_else(Content::Refused);
        self.entries.push(Entry { path, content, is_late: false });
        self.class.spend(0, 0, CLASS_LIMIT)
    }
}

/// The members of the archive at `at`, without those that are ignored.
fn list(members: Vec<Member>, at: &[String]) -> Result<Vec<Listed>, ReadError> {
    let (mut listed, mut folders) = (Vec::new(), HashSet::new());
    for member in members {
        let mut path = [at, &member.path()?].concat();
        let Member { is_name_doubtful, header, .. } = member;
        if is_name_doubtful && at.is_empty() {
            return Err(ReadError::UnknownEncoding);
        } else if path.len() > MAX_FOLDER_DEPTH {
            return Err(ReadError::TooDeep);
        }
        let end =
            (0..path.len()).find(|&it| is_ignored(&path[it]) || is_build_folder(&path[..=it]));
        let content = match end {
            // What is ignored still shows that the folder round it exists.
            Some(end) if is_ignored(&path[end]) => {
                path.truncate(end);
                Some(Content::Folder)
            }
            Some(end) => {
                path.truncate(end + 1);
                Some(Content::Skipped)
            }
            None if header.is_dir() => Some(Content::Folder),
            None if header.is_symlink() => Some(Content::Refused(ReadError::Link)),
            None => None,
        };
        if path.len() > at.len() && (content.is_none() || folders.insert(path.clone())) {
            listed.push(Listed { path, content, header });
        }
    }
    Ok(listed)
}

/// Adds `path` to those `taken`, as `kim (2).c` if `kim.c` is there already. An archive may hold one
/// name twice, and two spellings of a Korean name decode to one.
pub fn make_unique(path: &mut [String], taken: &mut HashSet<Vec<String>>) {
    let Some(name) = path.last().cloned() else { return };
    let (start, ending) = name.split_at(stem(&name).len());
    let mut number = 1;
    while !taken.insert(path.to_vec()) {
        // Counting up from 2 for each of thousands of copies would take minutes.
        number = if number < 100 { number + 1 } else { number.max(taken.len()) + 1 };
        path[path.len() - 1] = format!("{start} ({number}){ending}");
    }
}

pub fn is_ignored(name: &str) -> bool {
    is_never_searched(name) || SYSTEM_FILES.contains(&name)
}

fn is_build_folder(path: &[String]) -> bool {
    matches!(path, [_, .., last] if BUILD_FOLDERS.contains(&last.as_str()))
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
            _ => None,
        }
    }

    pub fn is_source(&self) -> bool {
        matches!(self.content, Content::Source(_))
    }

    /// Whether it is a source, or could not be read and so may hold one.
    pub fn is_work(&self) -> bool {
        matches!(self.content, Content::Source(_) | Content::Refused(_))
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder)
    }
}
