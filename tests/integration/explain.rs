//! `tiltile explain` in a terminal and as JSON.

use crate::support::{finish, run, tiltile};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

const BOARD: &str = "examples/puzzles/board.txt";
const DEEP: &str = "examples/puzzles/deep-79.txt";
const FLOOR: &str = "examples/puzzles/floor.txt";
const TILT: &str = "examples/puzzles/tilt.txt";
const RIVAL: &str = "1 2 6 7 11 12 16 17 22 23";

fn explain(arguments: &[&str], input: &str) -> String {
    let ran = finish(tiltile(&["explain"]).args(arguments).env("COLUMNS", "200"), input);
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
    ran.stdout
}

fn facts(arguments: &[&str], input: &str) -> Value {
    serde_json::from_str(&explain(&[arguments, &["--json"]].concat(), input)).unwrap()
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in:\n{text}");
    }
}

#[test]
fn a_board_is_shown_tilt_by_tilt() {
    let expected = "\
The board is won in 2 tilts, and no fewer: RD
r b: where a marble began, < > ^ v: its trail, @: it dropped

0           1 R         2 D
R . .       r > R       . . r
. # .       . # .       . # v
B # O       B # O       B # @
1. Right: red rolls 2 cells to the wall, blue stays.
2. Down: blue stays, red drops into the hole. Won.

Breadth-first search reached 4 positions.
  tilts  new positions
      0              1  ==
      1              3  ======
There is 1 shortest route.
";
    assert_eq!(explain(&[], "R..\n.#.\nB#O"), expected);
    assert_says(&explain(&[BOARD], ""), &["blue rolls 3 cells until red stops it"]);
}

#[test]
fn minus_one_has_its_true_reason() {
    let over = explain(&[DEEP, "-p", "13460"], "");
    assert_says(&over, &["problem 13460 is -1", "needs 79 tilts", "79. Up"]);
    let over = facts(&[DEEP, "-p", "13460"], "");
    assert_eq!((&over["length"], &over["fewest_tilts"]), (&Value::Null, &json!(79)));

    for (board, reason, route, phrase) in [
        ("R..#B\n.O.#.\n...#.", "red-never-drops", "", "can never reach a hole"),
        ("BR.O", "red-drops-with-blue", "R", "both drop in the same tilt"),
        ("R.\n#.\nBO", "blue-drops-first", "RD", "only after blue has dropped"),
        ("RO#R", "red-never-drops", "", "some red marble never reaches"),
        ("ROBR", "red-drops-with-blue", "RL", "the last red marble drops in the same tilt"),
    ] {
        let facts = facts(&[], board);
        assert_eq!([&facts["reason"], &facts["shown_route"]], [reason, route], "{board}");
        assert_says(&explain(&[], board), &[phrase]);
    }
}

#[test]
fn red_dropping_after_blue_is_no_win() {
    let board = "R.\n#.\nBO";
    assert_says(&explain(&[], board), &["2. Down: red drops into the hole. Lost."]);
    assert_eq!(facts(&[], board)["tilts"][1]["status"], "lost");
}

#[test]
fn a_route_is_marked_where_it_first_goes_wrong() {
    for (route, fault, phrase) in [
        ("lurd", Value::Null, "is a shortest one"),
        ("LU", Value::Null, "2 tilts to go"),
        ("LDRU", json!([2, "detour"]), "best total is 5 tilts, not 4"),
        ("LURDD", json!([5, "after-the-end"]), "Tilt 5 (D) is illegal"),
    ] {
        let told = facts(&[BOARD, "--route", route], "")["review"]["fault"].take();
        assert_eq!(told.get("step").map_or(Value::Null, |step| json!([step, told["kind"]])), fault);
        assert_says(&explain(&[BOARD, "--route", route], ""), &[phrase]);
    }
    assert_says(&explain(&["--route", "L"], "ROB"), &["1 L !!", "Tilt 1 (L) loses"]);
}

#[test]
fn a_floor_route_is_measured_in_tiles_and_halves() {
    let text = explain(&[FLOOR, "--route", RIVAL], "");
    assert_says(&text, &["| 6   2 > 2   1 > 1   4 |", "*13*", "(10)", "!6!", "from tile 2 to 6"]);
    assert_says(&text, &["Yours has 10 tiles (14 halves); the shortest has 9 tiles (16 halves)."]);
    assert_eq!(facts(&[FLOOR], "")["unreachable"], json!([[10, 10], [15, 15], [19, 21]]));

    for (route, step, kind) in [
        ("", 1, "wrong-start"),
        ("0", 1, "wrong-start"),
        ("1 99", 2, "no-such-tile"),
        ("1,2,23", 3, "not-touching"),
        ("1 6", 2, "pips-differ"),
        ("1 2 3 8 13 14 18 22 23 22", 10, "after-the-end"),
    ] {
        let fault = json!({ "step": step, "kind": kind, "better": null });
        assert_eq!(facts(&[FLOOR, "--route", route], "")["review"]["fault"], fault);
        assert_says(&explain(&[FLOOR, "--route", route], ""), &[&format!("Item {step} of")]);
    }
}

#[test]
fn a_large_floor_is_summarised() {
    let floor = format!("500\n{}2 2\n", "1 1\n".repeat(249_749));
    let text = explain(&[], &floor);
    assert!(text.lines().count() < 80);
    assert_says(&text, &["The last tile, 249750, cannot be reached", "*249749*", "x 10^"]);
}

#[test]
fn a_hint_gives_only_the_next_tilt() {
    assert_eq!(explain(&[BOARD, "--hint"], ""), "Next tilt: L (Left).\n");
    assert_eq!(explain(&[TILT, "--hint", "--route", "UR"], ""), "Next tilt: D (Down).\n");
    assert_says(&explain(&[BOARD, "--hint", "--route", "LURD"], ""), &["won at tilt 4"]);
    assert_says(&explain(&[DEEP, "--hint", "-p", "13460"], ""), &["limit of 10"]);
    assert_says(&explain(&["--hint"], "BR.O"), &["even from the start"]);

    // Once red has left the middle column, it cannot stop there again.
    let arguments = ["--hint", "--route", "ULD"];
    assert_says(&explain(&arguments, ".R.\n.O.\n..."), &["no longer be won", "before tilt 2"]);
    assert_eq!(facts(&arguments, ".R.\n.O.\n...")["status"], "unwinnable");
}

#[test]
fn tilt_boards_keep_their_letters_and_colours() {
    let mut command = tiltile(&["explain", TILT]);
    let coloured = finish(command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"), "").stdout;
    assert!(coloured.contains("\x1b[1;32mG") && !coloured.contains("\x1b[1;31m"));
    let plain = explain(&[TILT], "");
    assert_says(&plain, &["* . * B *", "1 green drops"]);
    assert!(!plain.contains(['\x1b', '#']) && !plain.contains("red"));
}

#[test]
fn lines_fit_the_terminal_in_both_languages() {
    for (language, width) in [("en", 40), ("ko", 40), ("ko", 33), ("en", 80)] {
        for puzzle in [&[TILT, "--route", "LLU"], &[FLOOR, "--route", RIVAL]] {
            let mut command = tiltile(&["explain", "--lang", language]);
            let text = finish(command.args(puzzle).env("COLUMNS", width.to_string()), "").stdout;
            assert!(text.lines().count() > 30);
            assert!(text.lines().all(|line| line.width() <= width), "{text}");
        }
    }
    assert_eq!(facts(&[FLOOR, "--lang", "ko"], ""), facts(&[FLOOR], ""));
}

#[test]
fn bad_requests_say_what_is_wrong() {
    for (arguments, code, phrase) in [
        (&[BOARD, "--route", "LX"][..], 2, "tilt 2 is 'X'"),
        (&[FLOOR, "--route", "1 x"], 2, "item 2 is 'x'"),
        (&[FLOOR, "--hint"], 2, "--hint is for marble boards"),
        (&[BOARD, "-o", "board.gif"], 2, ".svg or .png"),
        (&[BOARD, "-o", "no-such-folder/board.svg"], 3, "cannot write"),
        (&[FLOOR, "--max-memory", "100"], 4, "memory limit"),
    ] {
        let ran = run(&[&["explain"], arguments].concat(), "");
        assert_eq!((ran.code, ran.stdout.as_str()), (code, ""));
        assert_says(&ran.stderr, &[phrase]);
    }
}

#[test]
fn routes_that_were_not_counted_are_null() {
    let limits = ["explain", "--json", "--max-moves", "3", "--max-memory", "10M"];
    let ran = crate::support::run(&limits, include_str!("../../benches/boards/many-10-solved.txt"));
    assert!(ran.stdout.contains(r#""shortest_routes":null"#), "{}", ran.stdout);
}
