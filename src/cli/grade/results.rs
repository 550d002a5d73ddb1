//! The output folder. It replaces only the files that its manifest shows to be tiltile's own.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tiltile_i18n::{Language, Localize, printable_path, say};
use tiltile_judge::problem::ProblemName;

use super::manifest::{self, Manifest, Written};
use super::migration::Version1;
use crate::cli::Failure;
use crate::cli::files::read_regular;
use crate::cli::output::{check_output, digest, write_whole};

/// The manifest itself cannot be locked, since saving replaces it.
const LOCK: &str = ".tiltile-grade.lock";

pub struct ResultsFolder {
    path: PathBuf,
    pub manifest: Manifest,
    /// The manifest's file names in small letters, since Windows and macOS ignore case.
    folded_names: HashSet<String>,
    /// What the next commit writes, by name.
    pending: BTreeMap<String, Vec<u8>>,
    language: Language,
    _lock: File,
}

/// What lies under a name that may be written.
enum Replaceable {
    Nothing,
    OwnFile { digest: String },
}

impl ResultsFolder {
    /// Makes the folder if need be. Fails if it holds grades for another problem, or is in use.
    pub fn open(path: &Path, problem: &ProblemName, language: Language) -> Result<Self, Failure> {
        let name = printable_path(path);
        if path.is_file() {
            return Err(Failure::bad_input(say!(language, problem::not_a_folder, name)));
        }
        let mut options = File::options();
        let lock = fs::create_dir_all(path)
            .and_then(|()| options.create(true).truncate(false).write(true).open(path.join(LOCK)))
            .map_err(|error| Failure::cannot_save(path, &error, language))?;
        // Some network drives cannot lock at all, which must not stop the grading.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Failure::bad_input(say!(language, grade::folder_in_use, name)));
        }
        let manifest = read_manifest(path, problem, language)?;
        if manifest.problem != *problem {
            let [graded, problem] = [&manifest.problem, problem].map(|it| it.localize(language));
            let message = say!(language, grade::other_problem, name, graded, problem);
            return Err(Failure::bad_input(message));
        }
        let folded_names = manifest.files.keys().map(|name| name.to_lowercase()).collect();
        let pending = BTreeMap::new();
        Ok(Self { path: path.into(), manifest, folded_names, pending, language, _lock: lock })
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        name.split('/').fold(self.path.clone(), |path, part| path.join(part))
    }

    /// Whether the file is there, and no run was killed before it could replace it.
    pub fn is_current(&self, name: &str) -> bool {
        let written = self.manifest.files.get(name).map_or(&[][..], |it| &it.digests);
        let replaced = written.split_last().map_or(&[][..], |(_, replaced)| replaced);
        self.digest_of(name).is_some_and(|now| !replaced.contains(&now))
    }

    /// Queues `STEM.EXTENSION` for the next commit, and returns that name. If the file there is
    /// another owner's, is not as we left it, or is locked, as by Excel, a number is added.
    pub fn put(&mut self, owner: &str, stem: &str, extension: &str, bytes: Vec<u8>) -> String {
        let (mut name, mut number) = (format!("{stem}.{extension}"), 1);
        let old = loop {
            match self.replaceable(owner, &name) {
                Some(Replaceable::Nothing) => break None,
                Some(Replaceable::OwnFile { digest }) => break Some(digest),
                None => number += 1,
            }
            name = format!("{stem}-{number}.{extension}");
        };
        let mut digests = Vec::from_iter(old.clone().into_iter().chain([digest([&bytes[..]])]));
        digests.dedup();
        match old.as_ref() == digests.last() {
            true => self.pending.remove(&name),
            false => self.pending.insert(name.clone(), bytes),
        };
        self.manifest.files.insert(name.clone(), Written { owner: owner.into(), digests });
        self.folded_names.insert(name.to_lowercase());
        name
    }

    pub fn pending_count(&self) -> usize {
        self.pending.len()
    }

    /// Saves the manifest and then the queued files, so that it lists them wherever this stops.
    pub fn commit(&mut self) -> Result<(), Failure> {
        let manifest = serde_json::to_vec_pretty(&self.manifest).map_err(io::Error::from)?;
        let files = std::mem::take(&mut self.pending);
        for (name, bytes) in [(manifest::NAME.to_owned(), manifest)].into_iter().chain(files) {
            let path = self.path_of(&name);
            let made = path.parent().map_or(Ok(()), fs::create_dir_all);
            made.and_then(|()| write_whole(&path, &bytes))
                .map_err(|error| Failure::cannot_save(&path, &error, self.language))?;
        }
        Ok(())
    }

    fn replaceable(&self, owner: &str, name: &str) -> Option<Replaceable> {
        let (path, written) = (self.path_of(name), self.manifest.files.get(name));
        let is_taken = || self.folded_names.contains(&name.to_lowercase());
        if written.map_or_else(is_taken, |it| it.owner != owner) {
            return None;
        }
        let Ok(metadata) = path.symlink_metadata() else { return Some(Replaceable::Nothing) };
        let written = written.filter(|_| metadata.is_file() && check_output(&path, &[]).is_ok())?;
        let digest = self.digest_of(name)?;
        written.digests.contains(&digest).then_some(Replaceable::OwnFile { digest })
    }

    fn digest_of(&self, name: &str) -> Option<String> {
        Some(digest([&read_regular(&self.path_of(name))?[..]]))
    }
}

fn read_manifest(
    folder: &Path,
    problem: &ProblemName,
    language: Language,
) -> Result<Manifest, Failure> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }

    let path = folder.join(manifest::NAME);
    let bytes = match fs::read(&path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Ok(Manifest::new(problem.clone()));
        }
        Err(error) => return Err(Failure::cannot_save(&path, &error, language)),
    };
    let read_page = |name: &str| String::from_utf8(read_regular(&folder.join(name))?).ok();
    let manifest = match serde_json::from_slice(&bytes) {
        Ok(Header { version: manifest::VERSION }) => serde_json::from_slice(&bytes).ok(),
        Ok(Header { version: 1 }) => serde_json::from_slice::<Version1>(&bytes)
            .ok()
            .map(|old| old.upgrade(read_page, problem, language)),
        _ => None,
    };
    manifest.ok_or_else(|| {
        let file = printable_path(&path);
        Failure::bad_input(say!(language, grade::foreign_manifest, file))
    })
}
