//! What the readers of a class, of a problem and of `judge`'s folders have in common.
//!
//! Each has its own walk, since each treats links in its own way: `grade` refuses them, `judge`
//! follows those to files, and a problem's are all followed.

use std::fs::{self, DirEntry};
use std::io;
use std::path::Path;

/// Folders of libraries and build products, which hold nobody's solution.
const NOT_SEARCHED: [&str; 4] = ["node_modules", "__pycache__", "venv", "CMakeFiles"];

/// Whether a file or folder of that name is hidden, or is a tool's.
pub fn is_never_searched(name: &str) -> bool {
    name.starts_with('.') || NOT_SEARCHED.contains(&name)
}

/// Lists a folder in order of name.
pub fn sorted_entries(folder: &Path) -> io::Result<Vec<DirEntry>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(DirEntry::file_name);
    Ok(entries)
}

/// Reads a regular file. Reading a pipe could wait for ever.
pub fn read_regular(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
}

/// Whether `path` leads to the same file or folder as one of `others`.
pub fn is_one_of(path: &Path, others: &[&Path]) -> bool {
    // Comparing opens both, which could wait for ever on a pipe.
    let can_open = |path: &Path| path.is_dir() || path.is_file();
    let is_same = |other| can_open(other) && same_file::is_same_file(path, other).unwrap_or(false);
    can_open(path) && others.iter().copied().any(is_same)
}
