//! Keeps the builds of a problem's own programs in the user's cache, so that each is built once.
//!
//! No program in the sandbox can read or change them: a build is copied into its own workspace.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use tiltile_lang::toolchain::Invocation;

use super::slot::STREAM_FILES;

/// How many builds are kept. One in C++ takes about 3 MB.
const MAX_ENTRIES: usize = 100;
/// An entry's folder of files, and the file with their digest. Its date is that of the last use.
const FILES: &str = "files";
const DIGEST: &str = "digest";

/// The bytes of files, by their paths within a folder.
type Contents = BTreeMap<PathBuf, Vec<u8>>;

pub struct BuildCache(PathBuf);

/// The place of one build in the cache, whether or not it is there.
pub struct CacheEntry(PathBuf);

impl BuildCache {
    /// Returns `None` if the user has no folder for caches.
    pub fn open() -> Option<Self> {
        let caches = etcetera::choose_base_strategy().ok()?.cache_dir();
        Some(Self(caches.join("tiltile").join("builds")))
    }

    /// Returns the entry for what `command` makes of the files in `folder`.
    pub fn entry(&self, command: &Invocation, folder: &Path) -> io::Result<CacheEntry> {
        // An update of the compiler keeps its path, and changes its date.
        let compiler = command.program.metadata().ok().map(|it| (it.len(), it.modified().ok()));
        let recipe = format!("{:?}", (env!("CARGO_PKG_VERSION"), command, compiler));
        Ok(CacheEntry(self.0.join(digest(&recipe, &contents_of(folder)?))))
    }
}

impl CacheEntry {
    /// Copies the build into `folder`. Returns `false` if it is absent or damaged.
    pub fn restore(&self, folder: &Path) -> io::Result<bool> {
        let Some(contents) = self.read() else { return Ok(false) };
        let marker = File::options().write(true).open(self.0.join(DIGEST));
        drop(marker.and_then(|marker| marker.set_modified(SystemTime::now())));
        write_all(&contents, folder).map(|()| true)
    }

    fn read(&self) -> Option<Contents> {
        let contents = contents_of(&self.0.join(FILES)).ok()?;
        (fs::read_to_string(self.0.join(DIGEST)).ok()? == digest("", &contents)).then_some(contents)
    }

    /// Keeps the build in `folder`, and drops the entries that were used longest ago.
    pub fn store(&self, folder: &Path) -> io::Result<()> {
        let cache = self.0.parent().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(cache)?;
        // Write elsewhere and rename, since another tiltile may read the entry meanwhile.
        let (staging, contents) = (tempfile::tempdir_in(cache)?, contents_of(folder)?);
        write_all(&contents, &staging.path().join(FILES))?;
        fs::write(staging.path().join(DIGEST), digest("", &contents))?;
        drop(fs::remove_dir_all(&self.0));
        fs::rename(staging.path(), &self.0)?;

        let last_use = |entry: &PathBuf| {
            let metadata = entry.join(DIGEST).metadata().or_else(|_| entry.metadata());
            metadata.and_then(|it| it.modified()).ok()
        };
        let mut entries = Vec::from_iter(fs::read_dir(cache)?.flatten().map(|entry| entry.path()));
        entries.sort_by_cached_key(last_use);
        entries.iter().rev().skip(MAX_ENTRIES).try_for_each(fs::remove_dir_all)
    }
}

/// Reads the files under `root`, other than a compiler's standard streams.
fn contents_of(root: &Path) -> io::Result<Contents> {
    let (mut contents, mut folders) = (Contents::new(), vec![PathBuf::new()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder))? {
            let entry = entry?;
            let (path, kind) = (folder.join(entry.file_name()), entry.file_type()?);
            if kind.is_dir() {
                folders.push(path);
            } else if kind.is_file() && !STREAM_FILES.iter().any(|name| path == Path::new(name)) {
                contents.insert(path, fs::read(entry.path())?);
            }
        }
    }
    Ok(contents)
}

fn write_all(contents: &Contents, root: &Path) -> io::Result<()> {
    for (path, bytes) in contents {
        let path = root.join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&path, bytes)?;
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    }
    Ok(())
}

fn digest(heading: &str, contents: &Contents) -> String {
    let files =
        contents.iter().flat_map(|(path, bytes)| [path.as_os_str().as_encoded_bytes(), bytes]);
    let mut hash = Sha256::new();
    for part in [heading.as_bytes()].into_iter().chain(files) {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_comes_back_only_for_the_same_sources_and_command_and_only_whole() {
        let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let [cache, built, fresh] = folders.each_ref().map(|it| it.path());
        let (cache, command) = (BuildCache(cache.into()), Invocation::new("cc".as_ref()));
        [built, fresh].iter().for_each(|it| fs::write(it.join("main.c"), "one").unwrap());
        let entry = cache.entry(&command, built).unwrap();
        fs::write(built.join("main"), "code").unwrap();
        entry.store(built).unwrap();

        let restores =
            |command: &Invocation| cache.entry(command, fresh).unwrap().restore(fresh).unwrap();
        assert!(!restores(&command.clone().with(["-O0"])));
        fs::write(fresh.join("main.c"), "two").unwrap();
        assert!(!restores(&command));
        fs::write(fresh.join("main.c"), "one").unwrap();
        assert!(restores(&command));
        assert_eq!(fs::read_to_string(fresh.join("main")).unwrap(), "code");

        fs::remove_file(fresh.join("main")).unwrap();
        fs::write(entry.0.join("files/main"), "cod").unwrap();
        assert!(!restores(&command));
    }
}
