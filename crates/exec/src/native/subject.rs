//! Reads what the user gave, and makes it ready to be judged.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, io};

use tiltile_lang::source::Source;
use tiltile_lang::toolchain::{
    Folder, IncludedFiles, Invocation, Submission, Toolchain, Wants, missed_names,
};

use super::sandbox::SandboxMode;
use super::tools;
use crate::{JudgeError, Subject};

/// No source is this long, but a data file with the wrong name may be.
const MAX_SOURCE_BYTES: u64 = 16 << 20;
/// The other files of a program are looked for among many, so a long one is passed over.
const MAX_EXTRA_FILE_BYTES: u64 = 1 << 20;

/// One program, as the user names it.
pub enum ProgramSpec {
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
    pub sandbox: SandboxMode,
    /// The folder outside which no other file of the program is looked for.
    pub boundary: Option<PathBuf>,
    /// What the problem adds to every program.
    pub included: Arc<IncludedFiles>,
    /// Whether a source that does not build in the usual standard may use the newest.
    pub allows_newest_standard: bool,
}

/// What a workspace builds or starts: a source, or a ready command.
#[derive(Clone)]
pub enum ProgramSource {
    Source {
        submission: Arc<Submission>,
        overrides: Overrides,
        /// The folder of the user's file.
        folder: PathBuf,
    },
    Command(Invocation),
}

impl ProgramSource {
    pub fn is_compiled(&self) -> bool {
        matches!(self, Self::Source { submission, .. } if !submission.toolchain.is_script)
    }
}

pub struct Prepared {
    pub subject: Subject,
    pub(super) source: ProgramSource,
    /// For its source, and for the programs that are added beside it.
    pub(super) sandbox: SandboxMode,
    /// The files that it was read from, with the user's own last.
    pub files: Vec<PathBuf>,
    /// What the compiler said of its earlier forms.
    compile_errors: String,
}

impl Prepared {
    /// Prepares the program again in the light of its compiler's `messages`: with files from beside
    /// it that define what is missing, or with the differences between standard libraries undone.
    /// Returns `None` if that changes nothing.
    pub fn completed(&self, messages: &str) -> Option<Self> {
        let ProgramSource::Source { submission, overrides, .. } = &self.source else {
            return None;
        };
        let mut overrides = overrides.clone();
        overrides.wants.names.extend(missed_names(messages));
        let compile_errors = format!("{}\n{messages}", self.compile_errors);
        let completed =
            prepare_source(self.files.last()?, &overrides, compile_errors, Some).ok()?;
        let revised = completed.subject.submission.as_ref()?;
        let is_changed = completed.files.len() > self.files.len()
            || revised.stand_ins != submission.stand_ins
            || revised.copy(&[]).text != submission.copy(&[]).text;
        is_changed.then_some(completed)
    }

    /// Prepares the program again for the newest standard of its language, if it may use that.
    pub fn in_newest_standard(&self) -> Option<Self> {
        let ProgramSource::Source { overrides, .. } = &self.source else { return None };
        let path = self.files.last().filter(|_| overrides.allows_newest_standard)?;
        prepare_source(path, overrides, String::new(), Submission::in_newest_standard).ok()
    }
}

/// Returns the files of the program whose own is at `path`, with that one last.
pub fn files_of(submission: &Submission, path: &Path) -> Vec<PathBuf> {
    let others = submission.extra_files.iter().map(|it| path.with_file_name("").join(&it.path));
    others.chain([path.into()]).collect()
}

/// The folder of a source on the disk. tiltile reads a program's other files with the user's rights,
/// so this is what keeps an `#include` from reaching past the sandbox.
struct SourceFolder<'a> {
    path: &'a Path,
    boundary: Option<&'a Path>,
    /// The files that the problem supplies in place of the user's.
    replaced: &'a BTreeMap<String, String>,
}

impl SourceFolder<'_> {
    /// Returns the real path of something in or near the folder, unless it lies outside the
    /// boundary.
    fn resolve(&self, path: &str) -> Option<PathBuf> {
        let real = self.path.join(path).canonicalize().ok()?;
        let is_within =
            |boundary: &Path| boundary.canonicalize().is_ok_and(|it| real.starts_with(it));
        self.boundary.is_none_or(is_within).then_some(real)
    }
}

impl Folder for SourceFolder<'_> {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let is_own = !self.replaced.contains_key(path);
        let path = self.resolve(path).filter(|real| is_own && Toolchain::is_code(real))?;
        let metadata = path.metadata().ok()?;
        (metadata.is_file() && metadata.len() <= MAX_EXTRA_FILE_BYTES)
            .then(|| fs::read(path).ok())?
    }

    fn list(&self, path: &str) -> Vec<String> {
        let folder = self.resolve(path).and_then(|real| real.read_dir().ok());
        let entries = folder.into_iter().flatten().flatten();
        let mut names = Vec::from_iter(entries.filter_map(|it| it.file_name().into_string().ok()));
        names.sort_unstable();
        names
    }
}

impl ProgramSpec {
    /// Reads the program. It starts no process and writes no file, so Ctrl-C may simply end it.
    pub fn prepare(&self, overrides: &Overrides) -> Result<Prepared, JudgeError> {
        match self {
            Self::Source(path) => prepare_source(path, overrides, String::new(), Some),
            Self::Command(program, arguments) => {
                let words = arguments.iter().chain([program]);
                let names = words.flat_map(|word| names_in(word.as_ref())).collect();
                let toolchain = Toolchain::of_command(program.as_ref());
                let folder = Some(env::current_dir()?);
                let invocation = Invocation { folder, ..Invocation::new(&tools::named(program)?) };
                let source = ProgramSource::Command(invocation.with(arguments));
                let subject = Subject { submission: None, toolchain, names };
                Ok(Prepared {
                    subject,
                    source,
                    sandbox: overrides.sandbox,
                    files: Vec::new(),
                    compile_errors: String::new(),
                })
            }
        }
    }
}

/// Reads a source. It is in no known language if `revise` declines it.
fn prepare_source(
    path: &Path,
    overrides: &Overrides,
    compile_errors: String,
    revise: fn(Submission) -> Option<Submission>,
) -> Result<Prepared, JudgeError> {
    let metadata = fs::metadata(path).map_err(JudgeError::Unreadable)?;
    let toolchain = Toolchain::of_source(path).filter(|_| metadata.is_file());
    let toolchain = toolchain.ok_or(JudgeError::UnknownLanguage)?;
    let toolchain = if overrides.pypy { toolchain.preferring_pypy() } else { toolchain };
    if metadata.len() > MAX_SOURCE_BYTES {
        return Err(JudgeError::Unreadable(io::ErrorKind::FileTooLarge.into()));
    }
    let bytes = fs::read(path).map_err(JudgeError::Unreadable)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let source = match Toolchain::is_notebook(path) {
        true => Source::of_notebook(name, &bytes).map_err(JudgeError::Notebook)?,
        false => Source::new(name, &bytes),
    };
    let path = std::path::absolute(path)?;
    let folder = path.with_file_name("");
    let beside = SourceFolder {
        path: &folder,
        boundary: overrides.boundary.as_deref(),
        replaced: overrides.included.of(toolchain),
    };
    let submission = Submission::new(source, toolchain).with_extra_files(&beside, &overrides.wants);
    let files = files_of(&submission, &path);
    let submission =
        submission.with_judges_library(&compile_errors).with_included(&overrides.included);
    let submission = Arc::new(revise(submission).ok_or(JudgeError::UnknownLanguage)?);
    let subject = Subject {
        submission: Some(submission.clone()),
        toolchain: Some(toolchain),
        names: names_in(&path).collect(),
    };
    let source = ProgramSource::Source { submission, overrides: overrides.clone(), folder };
    Ok(Prepared { subject, source, sandbox: overrides.sandbox, files, compile_errors })
}

/// Returns the file's name, and then its folders' from the innermost.
fn names_in(path: &Path) -> impl Iterator<Item = String> {
    path.iter().rev().map(|part| part.to_string_lossy().into_owned())
}
