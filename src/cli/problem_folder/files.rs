//! A problem's files on the disk or in a zip archive.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use tiltile_folder::{MAX_FILE_BYTES, ProblemFiles, TESTLIB};

use crate::cli::files::is_one_of;
use crate::cli::grade::archive;
use crate::cli::grade::intake::{MAX_FOLDER_DEPTH, ReadError, is_ignored};
use crate::cli::grade::names::decode_name;

const MAX_FILES: usize = 50_000;
const MAX_ARCHIVE_BYTES: u64 = 1 << 30;
/// The one hidden file that counts: a Kattis package's time limit.
const TIME_LIMIT: &str = ".timelimit";
/// Where testlib lies in testcase.ac's repository.
const IN_TESTCASE_AC: &str = "third_party/testlib";

#[derive(Default)]
pub struct StoredFiles {
    /// Where the search for testlib starts. It is empty for a problem with no folder.
    place: PathBuf,
    files: BTreeMap<String, Location>,
}

enum Location {
    Disk(PathBuf),
    Unpacked(Vec<u8>),
}

impl StoredFiles {
    /// Lists a folder or an archive, without the `excluded` folders.
    pub fn open(path: &Path, excluded: &[&Path]) -> Result<Self, ReadError> {
        let mut stored = Self { place: path.canonicalize()?, files: BTreeMap::new() };
        if path.is_dir() {
            stored.list(path, "", MAX_FOLDER_DEPTH, excluded)?;
            return Ok(stored);
        } else if !path.is_file() {
            return Err(ReadError::Damaged);
        }
        let mut reader = BufReader::new(File::open(path)?);
        let members = archive::members(&mut reader)?;
        // Sizes are added up before anything is unpacked, and nothing may outgrow its own.
        if members.iter().map(|it| it.header.size()).fold(0, u64::saturating_add)
            > MAX_ARCHIVE_BYTES
        {
            return Err(ReadError::TooLarge(MAX_ARCHIVE_BYTES));
        }
        for member in members.into_iter().filter(|it| !it.header.is_dir()) {
            let parts = member.path()?;
            if member.header.is_symlink() {
                return Err(ReadError::Link);
            } else if !parts.iter().any(|part| is_skipped(part)) {
                let bytes = archive::unpack(&mut reader, member.header)?;
                stored.add(parts.join("/"), Location::Unpacked(bytes))?;
            }
        }
        Ok(stored)
    }

    /// Lists the files beside the one at `path`, and returns its own name too.
    pub fn beside(path: &Path) -> Result<(Self, String), ReadError> {
        let path = path.canonicalize()?;
        let folder = path.parent().unwrap_or(&path);
        let mut stored = Self { place: folder.into(), files: BTreeMap::new() };
        stored.list(folder, "", 0, &[])?;
        let name = decode_name(path.file_name().unwrap_or_default());
        stored.add(name.clone(), Location::Disk(path.clone()))?;
        Ok((stored, name))
    }

    /// Adds the files of `folder`, and of those up to `depth` folders further down. It follows
    /// links, by which packages share tests between groups.
    fn list(
        &mut self,
        folder: &Path,
        prefix: &str,
        depth: usize,
        excluded: &[&Path],
    ) -> Result<(), ReadError> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (path, name) = (entry.path(), decode_name(&entry.file_name()));
            if is_skipped(&name) {
                continue;
            } else if !path.is_dir() {
                self.add(format!("{prefix}{name}"), Location::Disk(path))?;
            } else if is_one_of(&path, excluded) {
                continue;
            } else if folder.canonicalize()?.starts_with(path.canonicalize()?) {
                // It is a link back to a folder round it.
                continue;
            } else if depth > 0 {
                self.list(&path, &format!("{prefix}{name}/"), depth - 1, excluded)?;
            } else if !prefix.is_empty() {
                return Err(ReadError::TooDeep);
            }
        }
        Ok(())
    }

    fn add(&mut self, path: String, location: Location) -> Result<(), ReadError> {
        self.files.insert(path, location);
        if self.files.len() > MAX_FILES { Err(ReadError::TooMany(MAX_FILES)) } else { Ok(()) }
    }
}

fn is_skipped(name: &str) -> bool {
    is_ignored(name) && name != TIME_LIMIT
}

/// Reads a regular file. Reading a pipe could wait for ever.
fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    match path.metadata()? {
        metadata if !metadata.is_file() => Err(ErrorKind::InvalidInput.into()),
        metadata if metadata.len() > MAX_FILE_BYTES => Err(ErrorKind::FileTooLarge.into()),
        _ => fs::read(path),
    }
}

impl ProblemFiles for StoredFiles {
    fn paths(&self) -> Vec<String> {
        self.files.keys().cloned().collect()
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match self.files.get(path).ok_or(ErrorKind::NotFound)? {
            Location::Disk(path) => read_file(path),
            Location::Unpacked(bytes) if bytes.len() as u64 > MAX_FILE_BYTES => {
                Err(ErrorKind::FileTooLarge.into())
            }
            Location::Unpacked(bytes) => Ok(bytes.clone()),
        }
    }

    fn testlib_outside(&self) -> Option<Vec<u8>> {
        let mut folders =
            self.place.ancestors().flat_map(|folder| [folder.into(), folder.join(IN_TESTCASE_AC)]);
        folders.find_map(|folder: PathBuf| read_file(&folder.join(TESTLIB)).ok())
    }
}
