//! `explain -o` and `export` never replace an input or a read-only file.

#![cfg(feature = "cli")]

mod common;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const BOARD: &str = "5 5\n#####\n#R..#\n#.#.#\n#B#O#\n#####\n";

/// A folder that holds a board as `board.svg`, and something else as `old.svg`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::write(desk.path("board.svg"), BOARD).unwrap();
        fs::write(desk.path("old.svg"), "old").unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn tiltile(&self, arguments: &[&str]) -> Command {
        let mut command = common::tiltile(arguments);
        command.current_dir(&self.0);
        command
    }

    fn draw_to(&self, picture: &str) -> Command {
        self.tiltile(&["explain", "board.svg", "-o", picture])
    }

    /// The ways to name a file: itself, and each kind of link.
    fn names_of(&self, name: &'static str) -> Vec<&'static str> {
        fs::hard_link(self.path(name), self.path("hard.svg")).unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(name, self.path("soft.svg")).unwrap();
        [name, "hard.svg"].into_iter().chain(cfg!(unix).then_some("soft.svg")).collect()
    }
}

fn make_read_only(path: &Path) {
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}

#[track_caller]
fn assert_refused(command: &mut Command, why: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(3), 0), "{said}");
    assert!(said.contains(why), "{said}");
}

#[test]
fn a_picture_does_not_replace_its_input() {
    let desk = Desk::new();
    for name in desk.names_of("board.svg") {
        assert_refused(&mut desk.draw_to(name), "is an input");
        let redirected = File::open(desk.path("board.svg")).unwrap();
        assert_refused(desk.tiltile(&["explain", "-o", name]).stdin(redirected), "is an input");
        assert_eq!(desk.text(name), BOARD);
    }
}

#[test]
fn a_picture_does_not_replace_a_read_only_file() {
    let desk = Desk::new();
    let names = desk.names_of("old.svg");
    make_read_only(&desk.path("old.svg"));
    for name in names {
        assert_refused(&mut desk.draw_to(name), "read-only");
        assert_eq!(desk.text(name), "old");
    }
}

#[test]
fn export_writes_nothing_if_one_file_must_be_kept() {
    let desk = Desk::new();
    let export = || desk.tiltile(&["export", "-p", "13460", "suite", "--force"]);
    assert!(export().output().unwrap().status.success());
    let files = || fs::read_dir(desk.path("suite")).unwrap().map(|file| file.unwrap().path());
    let (first, last) = (files().min().unwrap(), files().max().unwrap());
    fs::write(&first, "mine").unwrap();

    assert_refused(export().stdin(File::open(&last).unwrap()), "is an input");
    make_read_only(&last);
    assert_refused(&mut export(), "read-only");
    assert_eq!(fs::read_to_string(first).unwrap(), "mine");
}

#[cfg(unix)]
#[test]
fn the_file_behind_a_link_is_replaced_whole() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new();
    fs::set_permissions(desk.path("old.svg"), PermissionsExt::from_mode(0o600)).unwrap();
    let opened_before = File::open(desk.path("old.svg")).unwrap();
    for (link, file) in [("soft.svg", "old.svg"), ("dangling.svg", "new.svg")] {
        symlink(file, desk.path(link)).unwrap();
        assert!(desk.draw_to(link).output().unwrap().status.success());
        assert!(desk.path(link).is_symlink() && desk.text(file).starts_with("<svg"));
    }
    // Writing in place, which can stop halfway, would show through the old handle.
    assert_eq!(std::io::read_to_string(opened_before).unwrap(), "old");
    assert_eq!(desk.path("old.svg").metadata().unwrap().permissions().mode() & 0o777, 0o600);

    symlink("loop.svg", desk.path("loop.svg")).unwrap();
    assert_refused(&mut desk.draw_to("loop.svg"), "cannot write");
}
