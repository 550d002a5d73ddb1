//! Remembers what tiltile last wrote to each output file. It is kept in the user's state folder,
//! since a saved input or a fixed source has no room for a mark. Each output has an entry of its
//! own, so commands that run at the same time need no lock.

use std::path::{Path, PathBuf};
use std::{fs, io};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::{digest, write_whole};

#[derive(Clone, Serialize, Deserialize)]
pub struct LastWrite {
    /// The digest of what the file was made from, or empty.
    pub work: String,
    pub size: u64,
    /// The digest of the file's bytes.
    pub content: String,
}

pub fn read(output: &Path) -> Option<LastWrite> {
    serde_json::from_slice(&fs::read(folder()?.join(entry_name(output).ok()?)).ok()?).ok()
}

pub fn store(output: &Path, last: &LastWrite) -> io::Result<()> {
    let folder = folder().ok_or(io::ErrorKind::NotFound)?;
    fs::create_dir_all(&folder)?;
    write_whole(&folder.join(entry_name(output)?), &serde_json::to_vec(last)?)
}

fn entry_name(output: &Path) -> io::Result<String> {
    Ok(digest([output.canonicalize()?.as_os_str().as_encoded_bytes()]))
}

fn folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    // Windows has no state folder, and its cache folder is the lasting `%LOCALAPPDATA%`.
    let state = folders.state_dir().unwrap_or_else(|| folders.cache_dir());
    Some(state.join("tiltile").join("outputs"))
}
