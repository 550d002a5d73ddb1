//! `tiltile solve`, through the real program.

use std::io::{BufRead, BufReader, Write};

use crate::support::{run, spawn_piped, tiltile};
use serde_json::{Value, json};

const BOARD: &str = "5 5\n#####\n#R..#\n#.#.#\n#B#O#\n#####\n";
const UNSOLVABLE: &str = "3 6\n######\n#BR.O#\n######\n";
const FLOOR: &str = "3\n1 2\n2 5\n5 1\n6 6\n6 6\n3 3\n3 3\n3 3\n";
const DEEP: &str = include_str!("../../examples/puzzles/deep-79.txt");
const MANY: &str = include_str!("../../benches/boards/many-10-solved.txt");

fn solve(arguments: &[&str], input: &str) -> String {
    let ran = run(&[&["solve"], arguments].concat(), input);
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
    ran.stdout
}

#[test]
fn each_problem_gets_exactly_its_answer() {
    let boards = format!("{BOARD}{UNSOLVABLE}{DEEP}");
    assert_eq!(solve(&["-p", "13459"], &boards), "1\n0\n0\n");
    assert_eq!(solve(&["-p", "13460"], &boards), "2\n-1\n-1\n");
    assert_eq!(solve(&["-p", "15644"], &boards), "2\nRD\n-1\n-1\n");
    assert_eq!(solve(&["-p", "15653"], &boards), "2\n-1\n79\n");
    assert_eq!(solve(&["-p", "5213"], FLOOR), "3\n1 2 3\n");
}

#[test]
fn without_a_problem_the_puzzle_is_recognised() {
    let tilt = "2\nG .\n. O\n";
    assert_eq!(
        solve(&[], &format!("{BOARD}{FLOOR}{UNSOLVABLE}{tilt}")),
        "2\nRD\n3\n1 2 3\n-1\n2\nRD\n"
    );
}

#[test]
fn the_move_limit_can_be_changed() {
    for (limit, answer) in [("78", "-1\n"), ("79", "79\n"), ("none", "79\n"), ("0", "-1\n")] {
        assert_eq!(solve(&["-p", "13460", "--max-moves", limit], DEEP), answer);
    }
    assert_eq!(solve(&["--max-moves", "1"], FLOOR), "-1\n");
}

#[test]
fn json_tells_no_solution_from_none_within_the_limit() {
    let wide = format!("BR{}O\n", ".".repeat(20));
    let input = format!("{BOARD}{UNSOLVABLE}{DEEP}1 23\n{wide}{FLOOR}");
    let output = solve(&["--json", "--max-moves", "2", "--lang", "ko"], &input);
    let objects: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let board = |status, length: Value, route: Value| json!({"puzzle": "marble", "problem": null, "max_moves": 2, "status": status, "length": length, "route": route});
    let floor = json!({
        "puzzle": "domino", "problem": null, "max_moves": 2, "status": "solved",
        "length": 3, "goal": 3, "fallback": true, "route": [1, 2, 3],
    });
    let none = |status| board(status, Value::Null, Value::Null);
    let solved = board("solved", json!(2), json!("RD"));
    assert_eq!(
        objects,
        [solved, none("unsolvable"), none("none-within-limit"), none("unsolvable"), floor]
    );
}

#[test]
fn a_long_stream_keeps_its_order_on_any_number_of_threads() {
    let open_floor = format!("40\n{}", "1 1\n".repeat(1580));
    let puzzles = [BOARD, DEEP, UNSOLVABLE, FLOOR, &open_floor, "1 12\nO.........RB\n"];
    let answers = puzzles.map(|puzzle| solve(&[], puzzle));
    let order = || {
        (0..30_000usize)
            .map(|index| if index % 997 == 0 { 3 + index % 3 } else { index * index % 7 % 3 })
    };
    let input: String = order().map(|kind| puzzles[kind]).collect();
    let expected: String = order().map(|kind| answers[kind].as_str()).collect();
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    for threads in ["1", "2", "7"] {
        assert!(solve(&["--threads", threads], &input) == expected);
        assert!(solve(&["--threads", threads, file.path().to_str().unwrap()], "") == expected);
    }
}

#[test]
fn answers_before_a_bad_puzzle_are_printed() {
    let ran = run(
        &["solve", "-p", "13460"],
        format!("{BOARD}{BOARD}{}{BOARD}", BOARD.replace("R..", "R.한")),
    );
    assert_eq!((ran.code, ran.stdout.as_str()), (3, "2\n2\n"));
    let expected =
        "error: standard input: puzzle 3, line 15, column 4: unknown character '한' (U+D55C)";
    assert!(ran.stderr.starts_with(expected), "{}", ran.stderr);
    assert!(ran.stderr.ends_with(" 15 | #R.한#\n    |    ^^\n"), "{}", ran.stderr);
}

#[test]
fn skipped_text_gets_a_note_and_cannot_steer_the_terminal() {
    let ran = run(&["solve", "-p", "13460"], format!("title \x1b[2J\n{BOARD}"));
    assert_eq!((ran.code, ran.stdout.as_str()), (0, "2\n"));
    assert_eq!(
        ran.stderr,
        "note: standard input: skipped line 1, which is not part of a puzzle: title �[2J\n"
    );
}

#[test]
fn a_problem_insists_on_its_own_puzzle_and_pieces() {
    let cases = [
        ("13460", FLOOR, "a marble board is expected"),
        ("5213", BOARD, "a domino floor is expected"),
        ("13460", MANY, "a second 'R'"),
        ("13460", "R.O", "no blue marble"),
    ];
    for (problem, input, cause) in cases {
        let ran = run(&["solve", "-p", problem], input);
        assert_eq!((ran.code, ran.stdout.as_str()), (3, ""));
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn limits_end_with_exit_4_and_no_answer() {
    for (memory, input, cause) in [
        ("2G", "1001 1001\n", "the limit is 1000 x 1000"),
        ("2G", "10001\n", "the limit is N = 10,000"),
        ("1M", "5000\n", "over the memory limit of 1 MiB"),
        ("4M", MANY, "tilts or fewer"),
    ] {
        let ran = run(&["solve", "--max-memory", memory], format!("{BOARD}{input}"));
        assert_eq!((ran.code, ran.stdout.as_str()), (4, "2\nRD\n"));
        assert!(ran.stderr.contains("puzzle 2") && ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn the_largest_board_needs_memory_only_for_what_it_reaches() {
    let mut rows = vec![".".repeat(1000); 1000];
    rows[0].replace_range(..2, "BR");
    rows[999].replace_range(999.., "O");
    assert_eq!(
        solve(&["--max-memory", "48M"], &format!("1000 1000\n{}", rows.join("\n"))),
        "2\nRD\n"
    );
}

#[test]
fn a_pipe_is_answered_while_it_stays_open_and_may_be_closed_early() {
    let mut child = spawn_piped(&mut tiltile(&["solve", "-p", "13460"]));
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(BOARD.repeat(2).as_bytes()).unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "2");

    while stdin.write_all(BOARD.as_bytes()).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn unreadable_files_are_named() {
    for (file, cause) in [("missing.txt", "no such file"), ("src", "this is a folder")] {
        let ran = run(&["solve", file], "");
        assert_eq!(ran.code, 3);
        assert!(ran.stderr.starts_with(&format!("error: {file}: {cause}")), "{}", ran.stderr);
    }
}

#[test]
fn pasted_texts_get_their_answers_or_an_error_at_their_place() {
    let texts = [
        ("bare-answers", "13460", "2\n-1\n", ""),
        ("case-count", "13460", "1\n-1\n", ""),
        ("python-list", "13460", "1\n", ""),
        ("tilt-with-hash", "", "7\n", ""),
        ("tilt-with-x", "", "7\n", ""),
        ("row-of-zeros", "", "1\n", ""),
        ("mistyped-last-row", "", "", "line 3, column 2"),
        ("title-like-a-row", "", "", "line 1, column 1"),
    ];
    for (name, problem, start, place) in texts {
        let path = format!("tests/texts/{name}.txt");
        let ran =
            run(&["solve", &path, "-p", problem][..if problem.is_empty() { 2 } else { 4 }], "");
        assert_eq!(ran.code, if place.is_empty() { 0 } else { 3 }, "{name}: {}", ran.stderr);
        assert!(
            ran.stdout.starts_with(start) && ran.stderr.contains(place),
            "{name}: {}",
            ran.stdout
        );
        assert_eq!(ran.stdout.is_empty(), start.is_empty(), "{name}");
    }
}
