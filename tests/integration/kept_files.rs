//! No command replaces an input, a read-only file, or a file that it did not write for the same work.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const BOARD: &str = "5 5\n#####\n#R..#\n#.#.#\n#B#O#\n#####\n";

/// A folder that holds a board as `board.svg`, and something else as `old.svg`.
struct Workdir(TempDir);

impl Workdir {
    fn new() -> Self {
        let workdir = Self(tempfile::tempdir().unwrap());
        fs::write(workdir.path("board.svg"), BOARD).unwrap();
        fs::write(workdir.path("old.svg"), "old").unwrap();
        workdir
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn tiltile(&self, arguments: &[&str]) -> Command {
        let mut command = crate::support::tiltile(arguments);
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

#[track_caller]
fn assert_done(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn somebodys_file_is_refused_and_judge_says_so_before_it_looks_for_a_compiler() {
    let workdir = Workdir::new();
    fs::write(workdir.path("a.c"), "int main() {}").unwrap();
    for command in [
        "judge a.c --fixed other.c",
        "judge a.c --save sol.rb",
        "judge a.c --report blog.html",
        "explain board.svg -o logo.png",
        "print board.svg -o thesis.pdf",
    ] {
        let words = Vec::from_iter(command.split(' '));
        fs::write(workdir.path(words[3]), "mine").unwrap();
        assert_refused(workdir.tiltile(&words).env("PATH", ""), "no record of writing it");
        assert_eq!(workdir.text(words[3]), "mine");
    }
}

#[test]
fn an_output_is_replaced_only_for_the_same_input_and_only_if_untouched() {
    for (command, output) in [("explain", "a.svg"), ("print", "a.pdf")] {
        let workdir = Workdir::new();
        let make = |input| workdir.tiltile(&[command, input, "-o", output]);
        let read = || fs::read(workdir.path(output)).unwrap();
        assert_done(&mut make("board.svg"));
        let first = read();
        fs::write(workdir.path("board.svg"), BOARD.replace("R..", ".R.")).unwrap();
        assert_done(&mut make("./board.svg"));
        let mut second = read();
        assert_ne!(second, first);

        fs::write(workdir.path("other.txt"), BOARD).unwrap();
        assert_refused(&mut make("other.txt"), "another program, input or command");
        let piped = File::open(workdir.path("other.txt")).unwrap();
        assert_refused(make("-").stdin(piped), "another program, input or command");
        assert_eq!(read(), second);

        second[1] ^= 1;
        fs::write(workdir.path(output), &second).unwrap();
        assert_refused(&mut make("board.svg"), "has changed since");
        assert_eq!(read(), second);
    }
}

#[test]
fn an_empty_or_identical_file_needs_no_record() {
    let workdir = Workdir::new();
    fs::write(workdir.path("empty.svg"), "").unwrap();
    assert_done(&mut workdir.draw_to("empty.svg"));
    fs::copy(workdir.path("empty.svg"), workdir.path("cloned.svg")).unwrap();
    assert_done(&mut workdir.draw_to("cloned.svg"));
}

#[test]
#[ignore = "needs Python"]
fn judge_replaces_its_own_output_after_the_program_is_edited() {
    let workdir = Workdir::new();
    let judge = |name| workdir.tiltile(&["judge", "-p", "13460", name, "--report", "a.html"]);
    for text in ["def first", "def second"] {
        fs::write(workdir.path("a.py"), text).unwrap();
        assert_eq!(judge("a.py").output().unwrap().status.code(), Some(1));
        assert!(workdir.text("a.html").contains(text));
    }
    fs::write(workdir.path("b.py"), "def third").unwrap();
    assert_refused(&mut judge("b.py"), "another program");
}

#[test]
fn export_replaces_neither_an_edited_case_nor_another_problems() {
    let workdir = Workdir::new();
    let export = |problem| workdir.tiltile(&["export", "-p", problem, "suite", "--force"]);
    assert_done(&mut export("13460"));
    assert_done(&mut export("13460"));
    let answer = "suite/001-both-drop-wins.out";
    assert_refused(&mut export("13459"), "another program, input or command");
    assert_eq!(workdir.text(answer), "-1\n");
    fs::write(workdir.path(answer), "mine").unwrap();
    assert_refused(&mut export("13460"), "has changed since");
    assert_eq!(workdir.text(answer), "mine");
}

#[test]
fn a_picture_does_not_replace_its_input() {
    let workdir = Workdir::new();
    for name in workdir.names_of("board.svg") {
        assert_refused(&mut workdir.draw_to(name), "is an input");
        let redirected = File::open(workdir.path("board.svg")).unwrap();
        assert_refused(workdir.tiltile(&["explain", "-o", name]).stdin(redirected), "is an input");
        assert_eq!(workdir.text(name), BOARD);
    }
}

#[test]
fn a_picture_does_not_replace_a_read_only_file() {
    let workdir = Workdir::new();
    let names = workdir.names_of("old.svg");
    make_read_only(&workdir.path("old.svg"));
    for name in names {
        assert_refused(&mut workdir.draw_to(name), "read-only");
        assert_eq!(workdir.text(name), "old");
    }
}

#[test]
fn export_writes_nothing_if_one_file_must_be_kept() {
    let workdir = Workdir::new();
    let export = || workdir.tiltile(&["export", "-p", "13460", "suite", "--force"]);
    assert!(export().output().unwrap().status.success());
    let files = || fs::read_dir(workdir.path("suite")).unwrap().map(|file| file.unwrap().path());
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

    let workdir = Workdir::new();
    fs::remove_file(workdir.path("old.svg")).unwrap();
    assert_done(workdir.draw_to("old.svg").args(["--route", "L"]));
    let old = workdir.text("old.svg");
    fs::set_permissions(workdir.path("old.svg"), PermissionsExt::from_mode(0o600)).unwrap();
    let opened_before = File::open(workdir.path("old.svg")).unwrap();
    for (link, file) in [("soft.svg", "old.svg"), ("dangling.svg", "new.svg")] {
        symlink(file, workdir.path(link)).unwrap();
        assert!(workdir.draw_to(link).output().unwrap().status.success());
        assert!(workdir.path(link).is_symlink() && workdir.text(file).starts_with("<svg"));
    }
    // Writing in place, which can stop halfway, would show through the old handle.
    assert_eq!(std::io::read_to_string(opened_before).unwrap(), old);
    assert_ne!(workdir.text("old.svg"), old);
    assert_eq!(workdir.path("old.svg").metadata().unwrap().permissions().mode() & 0o777, 0o600);

    symlink("loop.svg", workdir.path("loop.svg")).unwrap();
    assert_refused(&mut workdir.draw_to("loop.svg"), "cannot write");
}
