//! `tiltile generate` without a problem.

use crate::support::run;

fn lengths(boards: &str) -> Vec<String> {
    run(&["solve"], boards).stdout.lines().step_by(2).map(str::to_owned).collect()
}

#[test]
fn the_preset_makes_tilt_files_of_the_length_asked_for() {
    let arguments = [
        "generate", "--preset", "tilt", "--moves", "20", "--unique", "--count", "3", "--seed", "7",
    ];
    let ran = run(&arguments, "");
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
    assert_eq!(lengths(&ran.stdout), ["20"; 3]);
    let lines: Vec<_> = ran.stdout.lines().collect();
    assert!(
        lines.chunks(6).all(|board| board[0] == "5" && &board[3][4..5] == "O"),
        "{}",
        ran.stdout
    );
    assert_eq!(ran.stdout, run(&[&arguments[..], &["--threads", "1"]].concat(), "").stdout);
}

#[test]
fn any_size_and_pieces_can_be_ordered() {
    let ran = run(
        &[
            "generate", "--size", "6x12", "--red", "3", "--blue", "1", "--holes", "2", "--moves",
            "9",
        ],
        "",
    );
    assert!(ran.stdout.starts_with("6 12\n############\n"), "{}", ran.stdout);
    assert_eq!(['R', 'B', 'O'].map(|piece| ran.stdout.matches(piece).count()), [3, 1, 2]);
    assert_eq!(lengths(&ran.stdout), ["9"]);
    assert_ne!(lengths(&run(&["generate"], "").stdout), ["-1"]);
}

#[test]
fn impossible_orders_end_with_the_reason() {
    let cases: [(&[&str], i32, &str); 6] = [
        (&["--preset", "tilt", "--moves", "66"], 4, "more than 65 tilts"),
        (&["--moves", "9-5"], 2, "such as 5-9"),
        (&["--size", "4x4"], 4, "5 pieces do not fit in the 4 cells"),
        (
            &["--size", "3x4", "--red", "1", "--blue", "0", "--moves", "1", "--count", "2"],
            4,
            "only 1 such board",
        ),
        (&["--preset", "tilt", "--blue", "5"], 2, "the game has only"),
        (&["-p", "13460", "--red", "2"], 2, "cannot be used with"),
    ];
    for (arguments, code, reason) in cases {
        let ran = run(&[&["generate"], arguments].concat(), "");
        assert!(ran.code == code && ran.stderr.contains(reason), "{}: {}", ran.code, ran.stderr);
    }
}

#[test]
fn the_shipped_tilt_puzzle_is_as_long_as_the_manual_says() {
    assert_eq!(lengths(include_str!("../../examples/puzzles/tilt-longest.txt")), ["65"]);
}

#[test]
fn a_range_of_lengths_is_dealt_out_evenly() {
    for order in [["--preset", "tilt"], ["-p", "13460"]] {
        let boards = |count| {
            run(&[&["generate", "--moves", "5-9", "--count", count], &order[..]].concat(), "")
        };
        let mut found = lengths(&boards("10").stdout);
        found.sort();
        assert_eq!(found.concat(), "5566778899");
        assert!(boards("10").stdout.starts_with(&boards("3").stdout));
    }
}
