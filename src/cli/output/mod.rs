//! The files that commands write. An existing file is replaced only if nothing is lost by that:
//! it is empty, it already has the new content, or tiltile wrote it for the same work and nobody
//! has changed it since.

mod atomic;
mod history;

use std::cell::RefCell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub use atomic::{check_output, is_same_file, write_whole};
use history::LastWrite;
use tiltile_i18n::Protected;

/// Identifies what an output is made from. Editing a source file does not change it.
#[derive(Clone, Debug)]
pub struct Work(String);

impl Work {
    /// Identifies a piece of work. `kind` names the command or option, and `sources` are the files
    /// or words that it was given.
    pub fn new(kind: &str, sources: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let resolved = |source: &Path| source.canonicalize().unwrap_or_else(|_| source.into());
        let sources = Vec::from_iter(sources.into_iter().map(|it| resolved(Path::new(&it))));
        let sources = sources.iter().map(|it| it.as_os_str().as_encoded_bytes());
        Self(digest([kind.as_bytes()].into_iter().chain(sources)))
    }

    /// Identifies the work of a command that reads `inputs`. Standard input and pipes may hold
    /// other puzzles each time, so they give no identity.
    pub fn of_inputs(kind: &str, inputs: &[&Path]) -> Option<Self> {
        let is_named_file = |input: &&Path| *input != Path::new("-") && input.is_file();
        (!inputs.is_empty() && inputs.iter().all(is_named_file)).then(|| Self::new(kind, inputs))
    }
}

/// A file that the user has asked a command to write.
pub struct OutputFile {
    path: PathBuf,
    /// Without it, only an empty or identical file is replaced.
    work: Option<Work>,
    /// Lets `--watch` write again even where the history cannot be stored.
    written: RefCell<Option<LastWrite>>,
}

impl OutputFile {
    pub fn new(path: &Path, work: Option<Work>) -> Self {
        Self { path: path.into(), work, written: RefCell::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if the file must be kept. `content` is what would be written, if that is known yet.
    pub fn check(&self, content: Option<&[u8]>) -> io::Result<()> {
        check_output(&self.path, &[])?;
        let Some(size) = self.path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len())
        else {
            return Ok(());
        };
        let is_identical = |new: &[u8]| {
            new.len() as u64 == size && fs::read(&self.path).is_ok_and(|old| old == new)
        };
        if size == 0 || atomic::is_standard_output(&self.path) || content.is_some_and(is_identical)
        {
            return Ok(());
        }
        let why = match self.written.borrow().clone().or_else(|| history::read(&self.path)) {
            None => Protected::Foreign,
            Some(last) if last.size != size => Protected::Edited,
            Some(last) if last.content != digest([&fs::read(&self.path)?[..]]) => Protected::Edited,
            Some(last) if self.work.as_ref().is_some_and(|it| it.0 == last.work) => return Ok(()),
            Some(_) => Protected::OtherWork,
        };
        Err(io::Error::other(why))
    }

    /// Writes all of `content`, or leaves the file as it was.
    pub fn write(&self, content: &[u8]) -> io::Result<()> {
        self.check(Some(content))?;
        write_whole(&self.path, content)?;
        if self.path.is_file() && !atomic::is_standard_output(&self.path) {
            let work = self.work.as_ref().map(|it| it.0.clone()).unwrap_or_default();
            let last = LastWrite { work, size: content.len() as u64, content: digest([content]) };
            // Without a history the next run refuses to replace the file, which loses nothing.
            let _ = history::store(&self.path, &last);
            self.written.replace(Some(last));
        }
        Ok(())
    }
}

/// The SHA-256 of `parts` and their lengths, in hexadecimal. `grade` stores these in its manifest.
pub fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    tiltile_folder::digest(parts).iter().map(|byte| format!("{byte:02x}")).collect()
}
