//! Faults that have no model, planted in ordinary solutions, and run against the exported suites.
//!
//! A fault is caught by a wrong answer, by a panic where C would overrun an array, or by work that
//! no judge would allow. `-- --nocapture` lists the first case that catches each.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
mod domino;
mod marble;

use std::fmt::Debug;
use std::fs;
use std::panic::{self, RefUnwindSafe};
use std::path::PathBuf;

/// A solution to a problem, with or without a fault. It gives `None` if it runs out of time.
type Solution<Fault> = fn(Option<Fault>, &str, &str) -> Option<String>;

/// The faults that pass every test of `problem`.
fn survivors<Fault: Copy + Debug + RefUnwindSafe>(
    problem: &str,
    faults: &[Fault],
    solve: Solution<Fault>,
) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        common::run(&["export", "-p", problem, folder.path().to_str().unwrap()], "").code,
        0
    );
    let mut paths: Vec<PathBuf> =
        fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == "in");
    paths.sort();
    let inputs: Vec<_> = paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let is_right = |index: usize, output: &str| {
        common::run(&["check", "-p", problem, paths[index].to_str().unwrap(), "-"], output).code
            == 0
    };

    let sound: Vec<_> = inputs.iter().map(|input| solve(None, problem, input).unwrap()).collect();
    for (index, output) in sound.iter().enumerate() {
        let answer = fs::read_to_string(paths[index].with_extension("out")).unwrap();
        assert!(*output == answer || is_right(index, output), "{:?}", paths[index]);
    }
    let survives = |&&fault: &&Fault| {
        let catcher = (0..inputs.len()).find(|&index| {
            let output = panic::catch_unwind(|| solve(Some(fault), problem, &inputs[index]));
            output
                .ok()
                .flatten()
                .is_none_or(|output| output != sound[index] && !is_right(index, &output))
        });
        println!(
            "{problem} {fault:?}: {:?}",
            catcher.map(|index| paths[index].file_stem().unwrap())
        );
        catcher.is_none()
    };
    faults.iter().filter(survives).map(|fault| format!("{problem} {fault:?}")).collect()
}

#[test]
fn the_marble_suites_catch_every_planted_fault() {
    let missed = ["13459", "13460", "15644", "15653"]
        .map(|problem| survivors(problem, &marble::faults(problem), marble::solve));
    assert_eq!(missed.concat(), [""; 0]);
}

#[test]
fn the_domino_suite_catches_every_planted_fault() {
    assert_eq!(survivors("5213", domino::FAULTS, domino::solve), [""; 0]);
}
