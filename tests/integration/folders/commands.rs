//! `generate`, `validate` and `check`, for a folder.

use super::*;
use crate::support::finish;

#[test]
#[ignore = "needs Python"]
fn generated_inputs_follow_the_seed_and_are_valid() {
    let workdir = workdir(&[&PROGRAMS]);
    let generate = |options: &[&str]| workdir.run(&[&["generate", "-p", "p"], options].concat());
    let [one, many, other] =
        [&[][..], &["--count", "20"], &["--seed", "1"]].map(|it| generate(it).stdout);
    assert!(many.starts_with(&one) && many.lines().count() == 40 && other != one, "{many}");
    assert_eq!(generate(&["--size", "5"]).code, 2);

    let validate = |input: &str| finish(&mut workdir.command(&["validate", "-p", "p"]), input);
    assert_eq!([validate(&one).code, validate("\u{feff}2\r\n1 2").code], [0, 0]);
    let ran = validate("2\n1 20\n");
    assert!(
        ran.code == 3
            && ran.stderr.contains("validator.py rejects it")
            && ran.stderr.contains("out of bounds"),
        "{}",
        ran.stderr
    );
}

#[test]
fn an_output_is_checked_against_the_folders_answer_or_the_given_one() {
    let files = [("five", "5"), ("six", "6\r\n"), ("new.in", "1\n6\n")];
    let workdir = workdir(&[&TESTS, &files]);
    let check = |files: &[&str]| workdir.run(&[&["check", "-p", "p"], files].concat());
    assert_eq!(check(&["p/sample_1.in", "five"]).code, 0);
    let ran = check(&["p/sample_1.in", "six"]);
    assert_eq!(
        (ran.code, &*ran.stdout),
        (1, "wrong answer: line 1 has 6 where the answer has 5\n")
    );
    assert_eq!(
        [check(&["new.in", "six", "six"]).code, check(&["new.in", "five", "six"]).code],
        [0, 1]
    );
    assert!(check(&["new.in", "six"]).stderr.contains("no solution"));
    assert!(check(&["p/sample_1.in", "six", "six"]).stderr.contains("answer file is itself wrong"));
    assert!(workdir.run(&["generate", "-p", "p"]).stderr.contains("no generator"));
    assert!(workdir.run(&["validate", "-p", "p", "new.in"]).stderr.contains("no validator"));
}

#[test]
#[ignore = "needs Python"]
fn a_supplied_checker_decides() {
    let workdir = workdir(&[
        &PROGRAMS,
        &[("c.py", CHECKER), ("new.in", "2\n1 6\n"), ("one", "1"), ("six", "6")],
    ]);
    let check = |output| workdir.run(&["check", "-p", "p", "--checker", "c.py", "new.in", output]);
    assert_eq!(check("six").code, 0);
    assert_eq!(check("one").stdout, "wrong answer: the checker says: not the largest\n");
}
