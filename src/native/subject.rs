//! Reads what the user gave, and makes it ready to be judged.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, io};

use super::tools;
use crate::judge::{Subject, Trouble};
use crate::source::Source;
use crate::toolchain::{Folder, Invocation, Submission, Toolchain, Wants, missed_names};

/// No source is this long, but a data file with the wrong name may be.
const LARGEST_SOURCE: u64 = 16 << 20;
/// The other files of a program are looked for among many, so a long one is passed over.
const LARGEST_COMPANION: u64 = 1 << 20;

/// One program, as the user names it.
pub enum Entrant {
    Source(PathBuf),
    /// A program and its arguments, to run in the current folder.
    Command(OsString, Vec<OsString>),
}

#[derive(Clone, Default)]
pub struct Overrides {
    pub pypy: bool,
    /// The compiler or interpreter, and any arguments that go with it.
    pub compiler: Option<(OsString, Vec<OsString>)>,
    /// Replaces the usual flags.
    pub flags: Option<Vec<OsString>>,
    pub wants: Wants,
}

/// What a workspace makes programs of.
#[derive(Clone)]
pub enum Material {
    Source { submission: Arc<Submission>, overrides: Overrides },
    Command(Invocation),
}

pub struct Prepared {
    pub(super) subject: Subject,
    pub(super) material: Material,
    /// The files that it was read from, with the user's own last.
    pub files: Vec<PathBuf>,
}

impl Prepared {
    /// The program with further files from beside it, if they define what the compiler has missed.
    pub(super) fn completed(&self, messages: &str) -> Option<Self> {
        let Material::Source { overrides, .. } = &self.material else { return None };
        let mut overrides = overrides.clone();
        overrides.wants.names.extend(missed_names(messages));
        let fuller = prepare_source(self.files.last()?, &overrides).ok()?;
        (fuller.files.len() > self.files.len()).then_some(fuller)
    }
}

/// The files of the program whose own is at `path`, with that one last.
pub fn files_of(submission: &Submission, path: &Path) -> Vec<PathBuf> {
    let others = submission.companions.iter().map(|it| path.with_file_name("").join(&it.path));
    others.chain([path.into()]).collect()
}

impl Folder for PathBuf {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let path = self.join(path);
        let about = path.metadata().ok()?;
        (about.is_file() && about.len() <= LARGEST_COMPANION).then(|| fs::read(path).ok())?
    }

    fn list(&self, path: &str) -> Vec<String> {
        let entries = self.join(path).read_dir().into_iter().flatten().flatten();
        let mut names = Vec::from_iter(entries.filter_map(|it| it.file_name().into_string().ok()));
        names.sort_unstable();
        names
    }
}

impl Entrant {
    /// Starts no process and writes no file, so Ctrl-C may simply end it.
    pub fn prepare(&self, overrides: &Overrides) -> Result<Prepared, Trouble> {
        match self {
            Self::Source(path) => prepare_source(path, overrides),
            Self::Command(program, arguments) => {
                let words = arguments.iter().chain([program]);
                let names = words.flat_map(|word| names_in(word.as_ref())).collect();
                let toolchain = Toolchain::of_command(program.as_ref());
                let folder = Some(env::current_dir()?);
                let invocation = Invocation { folder, ..Invocation::new(&tools::named(program)?) };
                let material = Material::Command(invocation.with(arguments));
                let subject = Subject { submission: None, toolchain, names };
                Ok(Prepared { subject, material, files: Vec::new() })
            }
        }
    }
}

fn prepare_source(path: &Path, overrides: &Overrides) -> Result<Prepared, Trouble> {
    let about = fs::metadata(path).map_err(Trouble::Unreadable)?;
    let toolchain = Toolchain::of_source(path).filter(|_| about.is_file());
    let toolchain = toolchain.ok_or(Trouble::UnknownLanguage)?;
    let toolchain = if overrides.pypy { toolchain.preferring_pypy() } else { toolchain };
    if about.len() > LARGEST_SOURCE {
        return Err(Trouble::Unreadable(io::ErrorKind::FileTooLarge.into()));
    }
    let bytes = fs::read(path).map_err(Trouble::Unreadable)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let source = match Toolchain::is_notebook(path) {
        true => Source::of_notebook(name, &bytes).map_err(Trouble::Notebook)?,
        false => Source::new(name, &bytes),
    };
    let path = std::path::absolute(path)?;
    let folder = path.with_file_name("");
    let submission =
        Arc::new(Submission::new(source, toolchain).with_companions(&folder, &overrides.wants));
    let subject = Subject {
        submission: Some(submission.clone()),
        toolchain: Some(toolchain),
        names: names_in(&path).collect(),
    };
    let files = files_of(&submission, &path);
    let material = Material::Source { submission, overrides: overrides.clone() };
    Ok(Prepared { subject, material, files })
}

/// The file's name, and then its folders' from the innermost.
fn names_in(path: &Path) -> impl Iterator<Item = String> {
    path.iter().rev().map(|part| part.to_string_lossy().into_owned())
}
