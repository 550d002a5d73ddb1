//! What the tests of `tiltile judge` share.

// Each test file is a crate of its own, and uses only some of this.
#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{Ran, tiltile};

/// One of `tests/programs`, built once to be run under many settings.
pub struct Compiled {
    _folder: TempDir,
    path: PathBuf,
}

impl Compiled {
    pub fn new(name: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("program").with_extension(std::env::consts::EXE_EXTENSION);
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(name);
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2021", "-Copt-level=1", "-Awarnings", "-o"]).arg(&path).arg(source);
        assert!(rustc.status().unwrap().success());
        Self { _folder: folder, path }
    }

    pub fn path(&self) -> &str {
        self.path.to_str().unwrap()
    }
}

pub fn judge(arguments: &[&str]) -> Command {
    tiltile(&[&["judge"], arguments].concat())
}

pub fn last_object(ran: &Ran) -> Value {
    serde_json::from_str(ran.stdout.lines().last().expect(&ran.stderr)).unwrap()
}

/// `text` made too long to be searched for a fix, for tests that are about something else.
pub fn beyond_mending(text: &str) -> String {
    format!("{text}{}\n", " ".repeat(100_000))
}
