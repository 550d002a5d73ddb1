//! The temporary folder of one verdict.

use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io, thread};

pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        // Programs run in other folders, so the path must not be relative.
        let parent = std::path::absolute(std::env::temp_dir())?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Ok(Self(builder.prefix("tiltile-").tempdir_in(parent)?.keep()))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // On Windows a virus scanner may hold a program for a moment after it has ended.
        for _ in 0..20 {
            if fs::remove_dir_all(&self.0).is_ok() || !self.0.exists() {
                return;
            }
            thread::sleep(Duration::from_millis(50));
        }
    }
}
