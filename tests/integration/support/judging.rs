//! What the tests of `tiltile judge` share.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Ran, finish, tiltile};

/// Right programs for 13460.
pub const CPP: &str = "benches/programs/marble.cpp";
pub const JAVA: &str = "benches/programs/Main.java";
pub const JAVASCRIPT: &str = "benches/programs/marble.js";
pub const PYTHON: &str = "benches/programs/marble.py";

/// Shortens each build of `CPP`, for a test that is not about its header.
pub const FEWER_HEADERS: [&str; 2] = [
    "#include <bits/stdc++.h>",
    "#include <array>\n#include <iostream>\n#include <queue>\n#include <utility>\n#include <vector>",
];

/// Options for a test that wants no fix, or only the verdict.
pub const NO_FIX: [&str; 2] = ["--stop-after", "diagnose"];
pub const ONLY_VERDICT: [&str; 2] = ["--stop-after", "verdict"];
/// Lifts every limit on time, so that a busy machine makes a test slower and not different.
pub const LONG_DEADLINE: [&str; 2] = ["--deadline", "900"];

/// A program of the project with some of its text replaced.
pub fn edited(program: &str, changes: &[[&str; 2]]) -> String {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(program)).unwrap();
    changes.iter().fold(text, |text, [old, new]| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

/// A student's folder and temporary folder, both with Korean and spaces in their paths.
pub struct Workdir {
    _home: TempDir,
    pub folder: PathBuf,
    pub temporary: PathBuf,
}

impl Workdir {
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let [folder, temporary] = ["바탕 화면", "임시 파일"].map(|name| home.path().join(name));
        [&folder, &temporary].into_iter().for_each(|path| fs::create_dir(path).unwrap());
        Self { _home: home, folder, temporary }
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let workdir = Self::new();
        for (name, text) in files {
            let path = workdir.folder.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        workdir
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

    /// Returns the JSON report for 13460, with no random cases.
    pub fn judge(&self, name: &str, options: &[&str]) -> Value {
        let usual = ["judge", "--json", "-p", "13460", "--cases", "0", name];
        last_object(&self.run(&[&usual[..], &LONG_DEADLINE, options].concat()))
    }
}

pub fn outcome(report: &Value) -> Value {
    json!([report["verdict"], report["warnings"]])
}

/// Returns the path of a Rust program from `tests/programs`, built if its source is new.
///
/// The build is kept in the target folder, under a hash of the source, for later runs of the tests.
pub fn compiled(name: &str) -> &'static str {
    static BUILDING: Mutex<()> = Mutex::new(());
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(name);
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(fs::read(&source).unwrap());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{hash:x}"));
    let file = Path::new("program").with_extension(std::env::consts::EXE_EXTENSION);

    let _one_at_a_time = BUILDING.lock();
    if !folder.exists() {
        // Build elsewhere and rename: a runner such as nextest has a process for each test.
        let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let build = |linking: &str| {
            let mut rustc = Command::new("rustc");
            rustc.args(["--edition=2021", "-Copt-level=2", "-Awarnings", linking, "-o"]);
            rustc.arg(scratch.path().join(&file)).arg(&source).status().unwrap().success()
        };
        // Link statically if the C library can be: loading it is a third of a run.
        assert!(build("-Ctarget-feature=+crt-static") || build("-Ctarget-feature=-crt-static"));
        assert!(fs::rename(&scratch, &folder).is_ok() || folder.exists());
    }
    folder.join(file).into_os_string().into_string().unwrap().leak()
}

pub fn judge(arguments: &[&str]) -> Command {
    tiltile(&[&["judge"], arguments].concat())
}

pub fn last_object(ran: &Ran) -> Value {
    serde_json::from_str(ran.stdout.lines().last().expect(&ran.stderr)).unwrap()
}
