use tiltile_i18n::{Language, Localize};

use super::*;
use crate::problem::suite;
use crate::random::Random;

fn first_violation(problem: Problem, input: impl AsRef<[u8]>) -> String {
    text(problem, input.as_ref()).unwrap_err().localize(Language::English)
}

#[test]
fn each_violation_of_a_board_is_named_with_its_place() {
    for (input, expected) in [
        ("", "line 1, column 1: expected N, but found the end of the input"),
        ("2 5\n", "line 1, column 1: N must be from 3 to 10"),
        ("3 99999999999999999999999\n", "line 1, column 3: M must be from 3 to 10"),
        ("03 5\n", "line 1, column 1: a number must not start with 0"),
        ("3  5\n", "line 1, column 3: expected M, but found a space"),
        ("3\t5\n", "line 1, column 2: expected a space, but found a tab"),
        ("3 5\r\n", "line 1, column 4: a carriage return"),
        ("\u{feff}3 5\n", "the file starts with a byte-order mark"),
        ("3 5\n##.##\n", "line 2, column 3: the border must be all walls"),
        ("3 5\n#####\n#ROB.\n", "line 3, column 5: the border must be all walls"),
        ("3 5\n#####\n#R0B#\n", "line 3, column 3: expected a cell of this 3 x 5 board"),
        ("3 5\n#####\n#ROR#\n", "line 3, column 4: a second 'R'"),
        ("3 5\n######\n", "line 2, column 6: expected the end of the line, but found '#'"),
        ("3 5\n#####\n#RO.#\n#####\n", "the board has no blue marble"),
        ("3 5\n#####\n#ROB#\n#####", "line 4, column 6: expected the end of the line"),
        ("3 5\n#####\n#ROB#\n#####\n\n", "line 5, column 1: expected the end of the input"),
    ] {
        let found = first_violation(Problem::Fewest, input);
        assert!(found.starts_with(expected), "{input:?}: {found}");
    }
}

#[test]
fn each_violation_of_a_floor_is_named_with_its_place() {
    for (input, expected) in [
        ("0\n", "line 1, column 1: N must be from 1 to 500"),
        ("501\n", "line 1, column 1: N must be from 1 to 500"),
        ("1\n1 7\n", "line 2, column 3: the pips of tile 1 of 1 must be from 1 to 6"),
        ("2\n1 2\n3 4\n", "line 4, column 1: expected the pips of tile 3 of 3"),
        ("1\n1 2\n3 4\n", "line 3, column 1: expected the end of the input, but found '3'"),
    ] {
        let found = first_violation(Problem::Totem, input);
        assert!(found.starts_with(expected), "{input:?}: {found}");
    }
}

#[test]
fn the_longest_valid_input_is_read_whole() {
    assert!((4 + 4 * Floor::tiles_for(Problem::MAX_FLOOR_SIZE) as u64) < ENOUGH_BYTES);
}

#[test]
fn only_a_puzzles_own_text_is_valid() {
    let mut random = Random::new(1);
    for index in 0..2000 {
        let problem = *random.pick(&[Problem::FewestInTen, Problem::Totem]);
        let original = suite::random(problem, 1, index % 40).puzzle();
        let mut input = original.to_string().into_bytes();
        assert_eq!(text(problem, &input), Ok(original));
        let (at, byte) = (random.below(input.len()), *random.pick(b"#.ORB0167 \n\r\0\xff"));
        match random.below(3) {
            0 => input[at] = byte,
            1 => input.insert(at, byte),
            _ => drop(input.remove(at)),
        }
        match text(problem, &input) {
            Ok(puzzle) => assert_eq!(puzzle.to_string().as_bytes(), input),
            Err(Violation { place, .. }) => {
                assert!(place.is_none_or(|place| place.marked().contains('^')))
            }
        }
    }
}
