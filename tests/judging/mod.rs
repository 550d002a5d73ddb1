//! What the tests of `tiltile judge` share.

// Each test file is a crate of its own, and uses only some of this.
#![allow(dead_code)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{Ran, finish, tiltile};

/// Right programs for 13460.
pub const CPP: &str = "benches/programs/marble.cpp";
pub const JAVA: &str = "benches/programs/Main.java";
pub const JAVASCRIPT: &str = "benches/programs/marble.js";
pub const PYTHON: &str = "benches/programs/marble.py";

/// A program of the project with some of its text replaced.
pub fn edited(program: &str, changes: &[[&str; 2]]) -> String {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(program)).unwrap();
    changes.iter().fold(text, |text, [old, new]| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

/// A student's folder and temporary folder, both with Korean and spaces in their paths.
pub struct Desk {
    _home: TempDir,
    pub folder: PathBuf,
    pub temporary: PathBuf,
}

impl Desk {
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let [folder, temporary] = ["바탕 화면", "임시 파일"].map(|name| home.path().join(name));
        [&folder, &temporary].into_iter().for_each(|path| fs::create_dir(path).unwrap());
        Self { _home: home, folder, temporary }
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self::new();
        for (name, text) in files {
            let path = desk.folder.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        desk
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.join(name)).unwrap_or_default()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = tiltile(arguments);
        command.current_dir(&self.folder).envs(["TMPDIR", "TMP"].map(|it| (it, &self.temporary)));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        finish(&mut self.command(arguments), "")
    }

    /// The report for 13460. A busy machine must make this slower, and not different.
    pub fn judge(&self, name: &str, options: &[&str]) -> Value {
        let usual = ["judge", "--json", "-p", "13460", "--cases", "0", "--deadline", "900", name];
        last_object(&self.run(&[&usual, options].concat()))
    }
}

pub fn outcome(report: &Value) -> Value {
    json!([report["verdict"], report["warnings"]])
}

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
