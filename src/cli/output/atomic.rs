//! Writes a file whole or not at all, and never over an input or a read-only file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tiltile_i18n::Protected;

/// Linux follows as many.
const MAX_LINKS: usize = 40;

/// Says, before any long work, whether [`write_whole`] would refuse `path`, or would replace one of
/// `inputs` or the file that standard input is read from.
pub fn check_output(path: &Path, inputs: &[&Path]) -> io::Result<()> {
    if inputs.iter().any(|input| is_same_file(path, input)) || is_behind(Handle::stdin, path) {
        return Err(io::Error::other(Protected::Input));
    }
    match path.metadata() {
        Ok(metadata) if metadata.is_dir() => Err(ErrorKind::IsADirectory.into()),
        // Neither root nor a rename is stopped by a file's permissions.
        Ok(metadata) if metadata.permissions().readonly() => {
            Err(io::Error::other(Protected::ReadOnly))
        }
        Ok(metadata) if metadata.is_file() => File::options().write(true).open(path).map(drop),
        Ok(_) => Ok(()),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            folder_of(&behind_links(path)).metadata().map(drop)
        }
        Err(error) => Err(error),
    }
}

/// Replaces a file atomically. A symbolic link stays, and the file that it names is replaced,
/// keeping its permissions.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    check_output(path, &[])?;
    let old = path.metadata().ok();
    // Renaming would cut a device, a pipe or `/dev/stdout` off from its reader.
    if is_standard_output(path) {
        return io::stdout().write_all(bytes);
    } else if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = behind_links(path);
    // Created as any other file is, since a temporary file would be private to its owner.
    let mut file =
        tempfile::Builder::new().make_in(folder_of(&path), |path| File::create_new(path))?;
    if let Some(old) = old {
        // Some file systems have no permissions to set.
        let _ = file.as_file().set_permissions(old.permissions());
    }
    file.as_file_mut().write_all(bytes)?;
    file.persist(path).map(drop).map_err(|failed| failed.error)
}

/// Whether both paths lead to one regular file, by any symbolic or hard links.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    b.is_file() && is_behind(|| Handle::from_path(b), a)
}

/// Whether standard output is redirected to the regular file at `path`.
pub(super) fn is_standard_output(path: &Path) -> bool {
    is_behind(Handle::stdout, path)
}

/// Whether a standard stream is the file at `path`. Only a regular file is opened to be compared,
/// since opening a pipe can wait for ever.
fn is_behind(open: impl FnOnce() -> io::Result<Handle>, path: &Path) -> bool {
    path.is_file() && matches!((open(), Handle::from_path(path)), (Ok(a), Ok(b)) if a == b)
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MAX_LINKS + 1).last().unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
