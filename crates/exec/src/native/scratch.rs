//! The temporary folder for judging one program.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io, thread};

use super::process;

pub struct Scratch(pub PathBuf);

impl Scratch {
    /// Creates the folder, which other users cannot open. On Windows, one that `is_for_a_compiler`
    /// goes into a shared folder if its path is not ASCII, as under a Korean user's name: MinGW and
    /// the JVM may fail there.
    pub fn new(is_for_a_compiler: bool) -> io::Result<Self> {
        // Programs run in other folders, so the path must not be relative.
        let usual = std::path::absolute(env::temp_dir())?;
        let needs_ascii_path = cfg!(windows) && is_for_a_compiler && !usual.as_os_str().is_ascii();
        let shared =
            ["ProgramData", "PUBLIC"].into_iter().filter_map(env::var_os).map(PathBuf::from);
        let others = process::ascii_alias(&usual).into_iter().chain(shared);
        let mut made =
            others.filter(|_| needs_ascii_path).filter_map(|parent| Self::within(&parent).ok());
        made.next().map_or_else(|| Self::within(&usual), Ok)
    }

    fn within(parent: &Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("tiltile-").disable_cleanup(true);
        Ok(Self(builder.make_in(parent, process::create_private_folder)?.path().into()))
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
