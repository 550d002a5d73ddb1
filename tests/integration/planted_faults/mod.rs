//! Bugs, most of which have no model, planted in ordinary solutions, and run against the exported suites.
//!
//! A bug is caught by a wrong answer, by a panic where C would overrun an array, or by work that
//! no judge would allow. `-- --nocapture` lists the first case that catches each.

mod domino;
mod marble;

use std::fmt::Debug;
use std::fs;
use std::panic::{self, RefUnwindSafe};
use std::path::PathBuf;

use tiltile::Problem;

/// A solution to a problem, with or without a bug. It gives `None` if it runs out of time.
type Solution<Bug> = fn(Option<Bug>, &str, &str) -> Option<String>;

/// The bugs that pass every test of `problem`.
fn survivors<Bug: Copy + Debug + RefUnwindSafe>(
    problem: &str,
    bugs: &[Bug],
    solve: Solution<Bug>,
) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        crate::support::run(&["export", "-p", problem, folder.path().to_str().unwrap()], "").code,
        0
    );
    let mut paths: Vec<PathBuf> =
        fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == "in");
    paths.sort();
    let inputs: Vec<_> = paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let judged = Problem::from_id(problem.parse().unwrap()).unwrap();
    let is_right =
        |index: usize, output: &str| judged.check(&inputs[index].parse().unwrap(), output).is_ok();

    let sound: Vec<_> = inputs.iter().map(|input| solve(None, problem, input).unwrap()).collect();
    for (index, output) in sound.iter().enumerate() {
        let answer = fs::read_to_string(paths[index].with_extension("out")).unwrap();
        assert!(*output == answer || is_right(index, output), "{:?}", paths[index]);
    }
    let survives = |&&bug: &&Bug| {
        let catcher = (0..inputs.len()).find(|&index| {
            let output = panic::catch_unwind(|| solve(Some(bug), problem, &inputs[index]));
            output
                .ok()
                .flatten()
                .is_none_or(|output| output != sound[index] && !is_right(index, &output))
        });
        println!("{problem} {bug:?}: {:?}", catcher.map(|index| paths[index].file_stem().unwrap()));
        catcher.is_none()
    };
    bugs.iter().filter(survives).map(|bug| format!("{problem} {bug:?}")).collect()
}

#[test]
fn the_marble_suites_catch_every_planted_fault() {
    let missed = ["13459", "13460", "15644", "15653"]
        .map(|problem| survivors(problem, &marble::bugs(problem), marble::solve));
    assert_eq!(missed.concat(), [""; 0]);
}

#[test]
fn the_domino_suite_catches_every_planted_fault() {
    assert_eq!(survivors("5213", domino::BUGS, domino::solve), [""; 0]);
}
