//! Which programs get a problem without being given one.

use tiltile_puzzles::domino::mistakes as floors;
use tiltile_puzzles::marble::Square;

use super::*;

const MARBLE_SOURCE: &str = "if c == 'R' or c == 'B': f()\nwhile c != '#' and c != 'O': g()";

fn problem_of(report: &Report) -> Option<(Problem, DetectedBy)> {
    let problem = Problem::from_id(report.problem_name()?.to_string().parse().ok()?)?;
    Some((problem, report.problem.as_ref()?.detected_by))
}

/// The problem and its clue, or none if the problem is unknown.
fn identified(subject: &Subject, program: Behaviour) -> Option<(Problem, DetectedBy)> {
    let settings = Settings { is_scored: true, random_cases: Some(0), ..settings() };
    match Mock::new(program).asked(None).judge(subject, &settings).outcome {
        Ok(report) => problem_of(&report),
        Err(error) => {
            assert!(matches!(error, JudgeError::UnknownProblem { .. }));
            None
        }
    }
}

/// A number that follows from the whole input, and from nothing that a solver looks for.
fn checksum(call: &Call) -> usize {
    call.puzzle.to_string().bytes().fold(0, |sum, byte| (sum * 31 + usize::from(byte)) % 10_007)
}

#[test]
fn a_program_for_another_problem_gets_no_verdict() {
    let on_boards =
        |call: &Call, answer: fn(&tiltile_puzzles::marble::Board) -> usize| match call.puzzle {
            Puzzle::Board(board) => Act::prints(answer(board).to_string()),
            Puzzle::Floor(_) => crash(),
        };
    let programs: [Behaviour; 12] = [
        &|_| Act::prints("-1"),
        &|_| Act::prints("0"),
        &|_| Act::prints("1\n1"),
        &|_| Act::prints("3\n1 2 3"),
        &|_| Act::prints(""),
        &|_| crash(),
        &|_| crash().taking(9000),
        &|call| Act::prints(call.puzzle.to_string()),
        &|call| Act::prints((checksum(&call) % 2).to_string()),
        &|call| Act::prints(["-1", "-1", "2", "3"][checksum(&call) % 4]),
        &|call| on_boards(&call, |board| usize::from(board.rows() < 8)),
        &|call| on_boards(&call, |board| board.count(Square::Floor)),
    ];
    for (number, program) in programs.into_iter().enumerate() {
        assert_eq!(identified(&command(), program), None, "{number}");
    }
}

#[test]
fn a_name_counts_if_it_states_the_problem_or_the_source_bears_it_out() {
    use Problem::{Fewest, FewestInTen, Totem};
    let colours = "if c == 'R' or c == 'G' or c == 'B' or c == '.': f()";
    for (path, comment, code, expected) in [
        ("5213.py", "", "", Some((Totem, DetectedBy::Path))),
        ("a.py", "백준 5213", "", Some((Totem, DetectedBy::Comment))),
        ("15653/a.py", "", MARBLE_SOURCE, Some((Fewest, DetectedBy::Path))),
        ("tmp/5213/a.py", "", MARBLE_SOURCE, Some((FewestInTen, DetectedBy::Guess))),
        ("a.py", "2024-03-01", MARBLE_SOURCE, Some((FewestInTen, DetectedBy::Guess))),
        ("1229.py", "15653", MARBLE_SOURCE, Some((Fewest, DetectedBy::Comment))),
        ("tmp/5213/a.py", "", "", None),
        ("13460/a.py", "", colours, None),
        ("BOJ 13460/2178.py", "", "", None),
        ("a.py", "백준 12100, 13460번과 비슷하다", "", None),
        ("16197.py", "", MARBLE_SOURCE, None),
    ] {
        let subject = source(path, &format!("# {comment}\n{code}"));
        assert_eq!(identified(&subject, &|_| crash()), expected, "{path} {comment}");
    }
}

#[test]
fn a_marble_program_that_fits_no_problem_gets_an_input_that_fails_every_reading() {
    let programs: [(Behaviour, _); 4] = [
        (&|_| Act::prints("-1"), Problem::FewestInTen),
        (&|_| Act::prints("1"), Problem::WinsInTen),
        (&|_| Act::prints("0"), Problem::WinsInTen),
        (&|_| crash(), Problem::FewestInTen),
    ];
    for (program, problem) in programs {
        let settings = Settings { last_stage: LastStage::Diagnose, ..settings() };
        let judged =
            Mock::new(program).asked(None).judge(&source("a.py", MARBLE_SOURCE), &settings);
        assert_eq!(problem_of(judged.report()), Some((problem, DetectedBy::Guess)));
        let failure = &judged.report().counterexample().unwrap().result;
        assert!(
            !problem.kind().problems().any(|problem| crate::case::is_right_for(failure, problem))
        );
    }
}

#[test]
fn a_number_in_a_folders_name_chooses_among_the_problems_of_the_puzzle_that_is_solved() {
    let in_folder = Subject { names: vec!["a.out".into(), "13459".into()], ..command() };
    assert_eq!(
        identified(&in_folder, &|call| right(&call)),
        Some((Problem::WinsInTen, DetectedBy::Path))
    );
    let on_floors = |call: Call| match call.puzzle {
        Puzzle::Board(_) => crash(),
        Puzzle::Floor(floor) => Act::prints(floors::Model::RIGHT.solve(floor).len().to_string()),
    };
    assert_eq!(identified(&in_folder, &on_floors), Some((Problem::Totem, DetectedBy::Answers)));
}
