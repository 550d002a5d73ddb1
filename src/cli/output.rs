//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming over a device, a pipe or a link would replace it.
    if path.symlink_metadata().is_ok_and(|about| !about.is_file()) {
        return fs::write(path, bytes);
    }
    // Asking first keeps the temporary file's name out of the commonest error.
    folder_of(path).metadata()?;
    // Created as any other file is, since a temporary file would be private to its owner.
    let mut file =
        tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist(path).map(drop).map_err(|failed| failed.error)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
