//! The cost of one case under `tiltile judge` and under `oj test`, on the same program and cases.
//!
//! Each judge runs on one thread, first with the built-in suite and then with several copies of it.
//! The difference is the cost of the added cases alone, without either judge's start. It includes
//! the program's own run, which is the same for both.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Map, json};

use super::{Result, TILTILE, timed};

const COPIES: usize = 6;
const ROUNDS: usize = 5;
const TARGET: f64 = 0.25;

/// Tells whether the target is met.
pub fn compare() -> Result<bool> {
    let folder = tempfile::tempdir()?;
    let [program, once, added, all, cache] =
        ["marble", "once", "added", "all", "cache"].map(|name| folder.path().join(name));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/yardsticks/marble.cpp");
    seconds(Command::new("g++").args(["-O2", "-o"]).args([&program, &source]))?;
    seconds(Command::new(TILTILE).args(["export", "-p", "13460"]).arg(&once))?;
    let cases = copy_cases(&once, &added, COPIES)?;
    copy_cases(&once, &all, COPIES + 1)?;
    keep_oj_offline(&cache)?;

    let ours = |tests: Option<&Path>| {
        let mut command = Command::new(TILTILE);
        command.args(["judge", "-p", "13460", "--cases", "0", "--threads", "1"]);
        command.args(tests.into_iter().flat_map(|tests| [Path::new("--tests"), tests]));
        seconds(command.arg("--").arg(&program))
    };
    let theirs = |tests: &Path| {
        let mut command = Command::new("oj");
        command.env("XDG_CACHE_HOME", &cache).args(["test", "-d"]).arg(tests);
        seconds(command.arg("-c").arg(&program))
    };
    let mut best = [f64::INFINITY; 4];
    for _ in 0..ROUNDS {
        let round = [ours(None)?, ours(Some(&added))?, theirs(&once)?, theirs(&all)?];
        best = std::array::from_fn(|at| best[at].min(round[at]));
    }

    let [ours, theirs] =
        [best[1] - best[0], best[3] - best[2]].map(|time| time * 1e3 / cases as f64);
    println!(
        "{:<24}{:>14}{:>10}{:>8}",
        format!("best of {ROUNDS}"),
        "tiltile judge",
        "oj test",
        "ratio"
    );
    let row = |name: String, ours: f64, theirs: f64| {
        println!("{name:<24}{ours:>11.2} ms{theirs:>7.1} ms{:>8.2}", ours / theirs);
    };
    row(format!("a suite of {} cases", cases / COPIES), best[0] * 1e3, best[2] * 1e3);
    row("each further case".into(), ours, theirs);
    Ok(ours / theirs <= TARGET)
}

fn seconds(command: &mut Command) -> Result<f64> {
    Ok(timed(command)?.0)
}

/// Returns the number of cases written.
fn copy_cases(from: &Path, to: &Path, copies: usize) -> Result<usize> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        for copy in 0..copies {
            fs::copy(entry.path(), to.join(format!("{copy}-{}", entry.file_name().display())))?;
        }
    }
    Ok(fs::read_dir(to)?.count() / 2)
}

/// `oj` looks for updates over the network unless its cache says that it just did.
fn keep_oj_offline(cache: &Path) -> Result<()> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs();
    let fresh = |package: &str| (package.to_owned(), json!({ "time": now, "version": "0.0.0" }));
    let packages = Map::from_iter(["online-judge-tools", "online-judge-api-client"].map(fresh));
    let folder = cache.join("online-judge-tools");
    fs::create_dir_all(&folder)?;
    Ok(fs::write(folder.join("pypi.json"), json!(packages).to_string())?)
}
