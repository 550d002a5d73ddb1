use super::Rejection::*;
use super::*;
use crate::marble::Direction;
use crate::problem::mistakes::Mistake;
use crate::problem::{sketch, suite};
use crate::random::Random;

fn verdict(problem: Problem, sketch: &str, output: &str) -> Result<(), Rejection> {
    check(problem, &sketch::puzzle(sketch), output.as_bytes())
}

fn extra(found: &str) -> Result<(), Rejection> {
    Err(ExtraOutput { found: found.to_owned() })
}

#[test]
fn a_number_is_right_whatever_the_white_space() {
    let verdict = |output| verdict(Problem::FewestInTen, "R.. .#. B#O", output);
    for output in ["2", "2\n", "2\r\n", "2\r", "\n 2 \t\n\n"] {
        assert_eq!(verdict(output), Ok(()), "{output:?}");
    }
    assert_eq!(verdict(" \n"), Err(Empty));
    assert_eq!(verdict("-1"), Err(WrongNumber { expected: 2, found: -1 }));
    for output in ["02", "+2", "2.0", "answer: 2", "99999999999999999999"] {
        assert_eq!(verdict(output), Err(NotANumber { found: output.to_owned() }));
    }
    assert_eq!(verdict("2\n-1\n"), extra("-1"));
    assert_eq!(verdict("queue 1\nqueue 0\n2\n"), extra("queue 1"));
}

#[test]
fn each_fault_of_a_route_has_its_reason() {
    let route = |sketch, output| verdict(Problem::RouteInTen, sketch, output);
    let verdict = |output| route("R.. .#. B#O", output);
    assert_eq!(verdict("2 \r\nRD \r\n"), Ok(()));
    assert_eq!(verdict("2\n"), Err(CountMismatch { count: 2, listed: 0 }));
    assert_eq!(verdict("3\nRD\n"), Err(CountMismatch { count: 3, listed: 2 }));
    assert_eq!(verdict("2\nR D\n"), Err(SpacedRoute));
    assert_eq!(
        verdict("2\nRd\n"),
        Err(IllegalTilt(RouteError::NotADirection { step: 2, found: 'd' }))
    );
    assert_eq!(verdict("3\nRDU\n"), Err(IllegalTilt(RouteError::AfterTheEnd { step: 3 })));
    assert_eq!(verdict("2\nRL\n"), Err(RedStays));
    assert_eq!(verdict("3\nRRD\n"), Err(NotShortest { shortest: 2, found: 3 }));
    assert_eq!(verdict("2\nRD\ndone\n"), extra("done"));
    assert_eq!(verdict("7\n2\nRD\n"), extra("7"));
    assert_eq!(route("RBO", "1\nR\n"), Err(BlueDrops { step: 1 }));
    assert_eq!(route("RBO", "-1\nR\n"), extra("R"));

    let eleven = Mistake::ExtraTilt.counterexample(Problem::RouteInTen).unwrap();
    let output = eleven.variant.output(&eleven.puzzle);
    assert_eq!(
        check(Problem::RouteInTen, &eleven.puzzle, output.as_bytes()),
        Err(OverLimit { found: 11, limit: 10 })
    );
}

#[test]
fn each_fault_of_a_path_has_its_reason() {
    let verdict = |output| verdict(Problem::Totem, "3 11 11 11 11 11 22 11 11", output);
    for output in ["4\n1 2 5 8\n", "4\r\n1 4 7 8 \r\n", "4\n1\n4\n5\n8"] {
        assert_eq!(verdict(output), Ok(()), "{output:?}");
    }
    assert_eq!(verdict("3\n1 2 5 8\n"), Err(CountMismatch { count: 3, listed: 4 }));
    assert_eq!(verdict("8\n1 2 5 8\n"), Err(CountMismatch { count: 8, listed: 4 }));
    assert_eq!(verdict("4\n8 5 2 1\n"), Err(IllegalStep(PathError::WrongStart)));
    assert!(matches!(verdict("3\n1 5 8\n"), Err(IllegalStep(PathError::NotTouching { .. }))));
    assert!(matches!(verdict("3\n1 4 6\n"), Err(IllegalStep(PathError::PipsDiffer { .. }))));
    assert!(matches!(verdict("2\n1 0\n"), Err(IllegalStep(PathError::NoSuchTile { .. }))));
    assert_eq!(verdict("3\n1 4 7\n"), Err(WrongGoal { expected: Tile(8), found: Tile(7) }));
    assert_eq!(verdict("5\n1 2 3 5 8\n"), Err(NotShortest { shortest: 4, found: 5 }));
    assert_eq!(verdict("4\n[1, 2, 5, 8]\n"), Err(NotANumber { found: "[1,".to_owned() }));
    assert_eq!(verdict("4\n1 2 5 8\n17\n"), extra("17"));
    assert_eq!(verdict("0 1 2\n4\n1 2 5 8\n"), extra("0 1 2"));
}

#[test]
fn a_right_count_with_no_route_is_not_said_to_disagree() {
    use tiltile_i18n::{Language, Localize};
    for (problem, sketch, count) in [
        (Problem::RouteInTen, "R.. .#. B#O", "2"),
        (Problem::Totem, "3 11 11 11 11 11 22 11 11", "4"),
    ] {
        let reason = verdict(problem, sketch, count).unwrap_err().localize(Language::English);
        assert!(reason.starts_with("missing route: the count is right"), "{reason}");
    }
}

#[test]
fn exactly_the_shortest_winning_routes_are_accepted() {
    let (mut random, mut several) = (Random::new(1), 0);
    for _ in 0..40 {
        let size = crate::marble::generate::Size::LARGEST;
        let found = crate::marble::generate::needing(size, 4, 1000, &mut random);
        let puzzle = Puzzle::Board(found.board.clone());
        let (checker, mut accepted) = (Checker::new(Problem::RouteInTen, &puzzle), 0);
        for (length, code) in
            (1..=5).flat_map(|length| (0..1 << (2 * length)).map(move |code| (length, code)))
        {
            let route: Route = (0..length).map(|at| Direction::ALL[code >> (2 * at) & 3]).collect();
            let wins = found
                .board
                .replay(&route)
                .is_ok_and(|tilts| tilts[length - 1].status() == Status::Won);
            let is_accepted = checker.check(format!("{length}\n{route}\n").as_bytes()).is_ok();
            assert_eq!(is_accepted, wins && length == 4, "{route}\n{puzzle}");
            accepted += usize::from(is_accepted);
        }
        several += usize::from(accepted > 1);
    }
    assert!(several > 0);
}

#[test]
fn noise_is_rejected_in_few_words() {
    use tiltile_i18n::{Language, Localize};
    let mut random = Random::new(2);
    for problem in Problem::ALL {
        let puzzle = suite::random(problem, 1, 0).puzzle();
        for alphabet in [&b"\0\x1b\xff\xc3a\n"[..], b"9", b"7 ", b"L"] {
            let mut output = b"77\n".to_vec();
            output.extend((0..100_000).map(|_| *random.pick(alphabet)));
            let reason = check(problem, &puzzle, &output).unwrap_err().localize(Language::English);
            assert!(reason.chars().count() < 120 && !reason.contains(char::is_control), "{reason}");
        }
    }
}
