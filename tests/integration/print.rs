//! `tiltile print`.

use std::fs;
use std::process::Command;

use crate::support::run;

#[test]
fn puzzles_that_cannot_be_printed_leave_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.pdf");
    fs::write(&file, "older").unwrap();
    let cases: [(&[&str], &str, i32, &str); 4] = [
        (&[], "1 2\nRO\n1 2\nR?\n", 3, "line 4"),
        (
            &["examples/puzzles/board.txt", "examples/puzzles/floor-60.txt"],
            "",
            3,
            "floor-60.txt: puzzle 1: a floor with N over 16",
        ),
        (&["-p", "5213", "examples/puzzles/board.txt"], "", 3, "board.txt"),
        (&["--paper", "b5"], "", 2, "a4, letter"),
    ];
    for (arguments, input, code, reason) in cases {
        let ran = run(&[&["print", "-o", file.to_str().unwrap()], arguments].concat(), input);
        assert!(ran.code == code && ran.stderr.contains(reason), "{}: {}", ran.code, ran.stderr);
        assert_eq!(fs::read(&file).unwrap(), b"older");
    }
    assert_eq!(run(&["print", "-o", "a.png"], "RO").code, 2);
}

#[test]
#[ignore = "needs pdftotext"]
fn the_text_can_be_extracted_and_every_run_gives_the_same_bytes() {
    let expected = [
        ("en", ["Tilt the board left, right, up or down", "Answers", "2 tilts"]),
        ("ko", ["보드를 상하좌우로 기울이면", "정답", "2번 기울이기"]),
    ];
    for (language, phrases) in expected {
        let folder = tempfile::tempdir().unwrap();
        let files = ["a.pdf", "b.pdf"].map(|name| folder.path().join(name));
        for file in &files {
            let arguments = ["print", "--lang", language, "-o", file.to_str().unwrap()];
            assert_eq!(run(&arguments, "R.\n#O\n").code, 0);
        }
        assert!(fs::read(&files[0]).unwrap() == fs::read(&files[1]).unwrap());
        let read = Command::new("pdftotext").arg(&files[0]).arg("-").output().unwrap();
        let text = String::from_utf8(read.stdout).unwrap();
        for phrase in phrases.into_iter().chain(["→", "↓"]) {
            assert!(text.contains(phrase), "{phrase} is not in {text}");
        }
    }
}

#[test]
#[ignore = "needs pdftoppm"]
fn another_program_reads_the_pages_at_the_size_of_the_paper() {
    let boards =
        run(&["generate", "--preset", "tilt", "--moves", "3-7", "--count", "12"], "").stdout;
    for (paper, size) in [("a4", (596, 842)), ("letter", (612, 792))] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.pdf");
        let ran = run(&["print", "--paper", paper, "-o", file.to_str().unwrap()], &boards);
        assert!(
            ran.stdout.contains("12 cards on p. 1-2, and the answer key on p. 3"),
            "{}",
            ran.stdout
        );
        let mut reader = Command::new("pdftoppm");
        let read = reader
            .args(["-png", "-r", "72", "a.pdf", "page"])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert_eq!((read.status.code(), &read.stderr[..]), (Some(0), &b""[..]));
        for number in 1..=3 {
            let page = resvg::tiny_skia::Pixmap::load_png(
                folder.path().join(format!("page-{number}.png")),
            )
            .unwrap();
            let holes =
                page.data().chunks(4).filter(|pixel| pixel[..3] == [0x22, 0x27, 0x2e]).count();
            assert!((page.width(), page.height()) == size && holes > 500, "{holes}");
        }
    }
}
