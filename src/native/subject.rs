//! Reads what the user gave, and makes it ready to be judged.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, io};

use super::tools;
use crate::judge::{Subject, Trouble};
use crate::source::Source;
use crate::toolchain::{Invocation, Submission, Toolchain};

/// No source is this long, but a data file with the wrong name may be.
const LARGEST_SOURCE: u64 = 16 << 20;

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
}

/// What a workspace makes programs of.
#[derive(Clone)]
pub enum Material {
    Source { submission: Arc<Submission>, origin: PathBuf, overrides: Overrides },
    Command(Invocation),
}

pub struct Prepared {
    pub(super) subject: Subject,
    pub(super) material: Material,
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
                Ok(Prepared { subject: Subject { submission: None, toolchain, names }, material })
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
    let submission = Arc::new(Submission::new(Source::new(name, &bytes), toolchain));
    let path = std::path::absolute(path)?;
    let subject = Subject {
        submission: Some(submission.clone()),
        toolchain: Some(toolchain),
        names: names_in(&path).collect(),
    };
    let (origin, overrides) = (path.with_file_name(""), overrides.clone());
    Ok(Prepared { subject, material: Material::Source { submission, origin, overrides } })
}

/// The file's name, and then its folders' from the innermost.
fn names_in(path: &Path) -> impl Iterator<Item = String> {
    path.iter().rev().map(|part| part.to_string_lossy().into_owned())
}
