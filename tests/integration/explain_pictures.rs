//! `tiltile explain -o`, and the pictures in the docs.

use std::fs;
use std::path::Path;

use resvg::tiny_skia::Pixmap;

fn draw(arguments: &[&str], name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(name);
    let ran = crate::support::run(&[arguments, &["-o", file.to_str().unwrap()]].concat(), "");
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    fs::read(file).unwrap()
}

#[test]
fn the_docs_pictures_are_what_their_commands_draw() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/explain.md")).unwrap();
    let commands = page.lines().filter(|line| line.contains(" -o docs/pictures/"));
    let commands: Vec<_> = commands.map(|line| shlex::split(line).unwrap()).collect();
    assert!(commands.len() >= 2);
    for command in commands {
        let words: Vec<&str> = command.iter().map(String::as_str).collect();
        let ["tiltile", arguments @ .., "-o", picture] = &words[..] else { panic!("{words:?}") };
        let is_current = draw(arguments, "new.svg") == fs::read(root.join(picture)).unwrap();
        assert!(is_current, "draw {picture} again, with its command in docs/explain.md");
    }
}

#[test]
fn a_boards_picture_serves_both_languages() {
    let arguments = ["explain", "examples/puzzles/board.txt", "--route", "LDRU"];
    assert_eq!(
        draw(&arguments, "a.svg"),
        draw(&[&arguments[..], &["--lang", "ko"]].concat(), "b.SVG")
    );
}

#[test]
fn a_png_has_the_boards_own_colours() {
    let (red, green) = ([0xd5, 0x5e, 0x00, 0xff], [0x00, 0x9e, 0x73, 0xff]);
    let counts = |puzzle| {
        let pixels = Pixmap::decode_png(&draw(&["explain", puzzle], "a.png")).unwrap();
        [red, green].map(|color| pixels.data().chunks(4).filter(|pixel| *pixel == color).count())
    };
    assert!(matches!(counts("examples/puzzles/unsolvable.txt"), [reds, 0] if reds > 1000));
    assert!(matches!(counts("examples/puzzles/tilt.txt"), [0, greens] if greens > 5000));
}
