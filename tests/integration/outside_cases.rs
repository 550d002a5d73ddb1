//! Other people's inputs with their published answers, which are kept outside the project.
//!
//! `TILTILE_CASES` names a folder that holds `marble`, `domino` and `tilt`, each with its inputs and
//! an `expected.tsv`.

use std::path::PathBuf;

use tiltile::domino::{Floor, Tile};
use tiltile::marble::{Board, Route, Status};

/// Each input's text, with the other columns of its row.
fn cases(kind: &str) -> Vec<(String, Vec<String>)> {
    let folder =
        PathBuf::from(std::env::var_os("TILTILE_CASES").expect("TILTILE_CASES is set")).join(kind);
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let case = |row: &str| {
        let mut columns = row.split('\t');
        (read(columns.next().unwrap()), columns.map(str::to_owned).collect())
    };
    let cases: Vec<_> = read("expected.tsv").lines().skip(1).map(case).collect();
    assert!(!cases.is_empty());
    cases
}

fn solve(arguments: &[&str], input: &str) -> Vec<String> {
    let ran = crate::support::run(&[&["solve"], arguments].concat(), input);
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""), "{input}");
    ran.stdout.lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "needs TILTILE_CASES"]
fn outside_boards_give_their_published_lengths() {
    for (text, columns) in cases("marble").into_iter().chain(cases("tilt")) {
        let answer = solve(&[], &text);
        assert_eq!(answer[0], columns[0], "{text}");
        if columns[0] != "-1" {
            let route: Route = answer[1].parse().unwrap();
            let tilts = text.parse::<Board>().unwrap().replay(&route).unwrap();
            assert_eq!(tilts.len().to_string(), columns[0]);
            assert_eq!(tilts.last().unwrap().status(), Status::Won, "{text}");
        }
    }
}

#[test]
#[ignore = "needs TILTILE_CASES"]
fn outside_boards_give_each_problems_answer() {
    for (text, columns) in cases("marble") {
        let in_ten = (1..=10).contains(&columns[0].parse::<i32>().unwrap());
        let limited = if in_ten { columns[0].as_str() } else { "-1" };
        assert_eq!(solve(&["-p", "13459"], &text), [u8::from(in_ten).to_string()], "{text}");
        assert_eq!(solve(&["-p", "13460"], &text), [limited], "{text}");
        assert_eq!(solve(&["-p", "15644"], &text)[0], limited, "{text}");
        assert_eq!(solve(&["-p", "15653"], &text), columns, "{text}");
    }
}

#[test]
#[ignore = "needs TILTILE_CASES"]
fn outside_floors_give_their_published_lengths_and_goals() {
    for (text, columns) in cases("domino") {
        let answer = solve(&["-p", "5213"], &text);
        let path: Vec<Tile> =
            answer[1].split(' ').map(|tile| Tile(tile.parse().unwrap())).collect();
        assert_eq!([&answer[0], &path.len().to_string()], [&columns[0]; 2], "{text}");
        assert_eq!(text.parse::<Floor>().unwrap().replay(path).unwrap().to_string(), columns[1]);
    }
}
