//! Causes in programs that share no code with the judge's models of mistakes.

#[path = "../../../../tests/programs/domino.rs"]
#[expect(dead_code, reason = "its `main` is for the tests that start it as a process")]
mod domino;
#[path = "../../../../tests/programs/marble.rs"]
#[expect(dead_code, reason = "its `main` is for the tests that start it as a process")]
mod marble;

use tiltile_puzzles::problem::validate;

use super::*;

/// Judges the program with `fault`, and checks that its counterexample is valid and really fails.
fn with_fault(problem: Problem, fault: &str) -> Judged {
    let run = |puzzle: &Puzzle| match problem {
        Problem::Totem => domino::answer(fault, &puzzle.to_string()),
        _ => Some(marble::answer(&problem.to_string(), fault, &puzzle.to_string())),
    };
    let judged = judge_for(problem, &|call| run(call.puzzle).map_or_else(crash, Act::prints));
    let puzzle = &puzzle_of(&judged.report().counterexample().expect(fault).result.case);
    let is_right = |output: String| Checker::new(problem, puzzle).check(output.as_bytes()).is_ok();
    assert!(validate::puzzle(problem, puzzle).is_ok() && !run(puzzle).is_some_and(is_right));
    judged
}

fn size(judged: &Judged) -> usize {
    judged.report().counterexample().unwrap().result.case.size
}

fn assert_each_is_named(problem: Problem, mistakes: &str, largest: usize) {
    for mistake in mistakes.split(' ') {
        let judged = with_fault(problem, mistake);
        let verdict = if mistake == "no-fallback" { "RE" } else { "WA" };
        assert_eq!((judged.code(), judged.report().mistakes()), (Some(verdict), vec![mistake]));
        assert!(size(&judged) <= largest, "{mistake}: {}", size(&judged));
    }
}

#[test]
fn each_mistake_in_13460_is_named() {
    let mistakes = "extra-tilt seen-red-only seen-separately both-drop-wins blue-drop-ends-search \
        blue-drop-ignored red-rolls-first blue-rolls-first marbles-overlap rolls-over-hole \
        tilt-too-few no-move-limit first-route-found extra-output";
    assert_each_is_named(PROBLEM, mistakes, 49);
}

#[test]
fn mistakes_in_the_other_marble_problems_are_named() {
    assert_each_is_named(Problem::WinsInTen, "extra-tilt seen-red-only", 49);
    assert_each_is_named(Problem::RouteInTen, "no-move-limit marbles-overlap", 49);
    assert_each_is_named(Problem::Fewest, "stale-move-limit seen-separately", 49);
}

#[test]
fn each_mistake_in_5213_is_named() {
    let mistakes = "no-fallback wrong-fallback never-upward never-leftward wraps-rows wrong-count \
        reversed-path first-route-found";
    assert_each_is_named(Problem::Totem, mistakes, 4);
}

#[test]
fn several_mistakes_and_those_of_one_direction_are_named() {
    for (problem, fault, mistakes) in [
        (PROBLEM, "two-extra-tilts", &["extra-tilt"][..]),
        (PROBLEM, "never-up", &["missing-direction"]),
        (PROBLEM, "misorders-left", &["wrong-marble-first"]),
        (PROBLEM, "both-drop-wins,seen-red-only", &["seen-red-only", "both-drop-wins"]),
        (PROBLEM, "extra-output,tilt-too-few", &["tilt-too-few", "extra-output"]),
        (Problem::WinsInTen, "gives-up", &["hole-never-seen"]),
    ] {
        let judged = with_fault(problem, fault);
        assert_eq!((judged.code(), &judged.report().mistakes()[..]), (Some("WA"), mistakes));
    }
}

#[test]
fn a_fault_that_only_resembles_a_known_one_gets_no_name() {
    let judged = with_fault(PROBLEM, "gives-up-when-wide");
    assert_eq!(judged.mistakes(), [""; 0]);
    assert_eq!(serde_json::json!(judged.diagnosis().symptoms[1])["kind"], "only-wide");
}

#[test]
fn an_overwritten_parent_is_not_taken_for_counting_halves() {
    // On most floors its detours are just as short in halves.
    assert_eq!(with_fault(Problem::Totem, "overwrites-parent").mistakes(), ["first-route-found"]);
}

#[test]
fn a_fault_of_large_floors_shrinks_to_the_first_size_that_has_it() {
    let judged = with_fault(Problem::Totem, "16-bit");
    // Tile 65,536 first exists at this size.
    assert_eq!((judged.code(), size(&judged), judged.mistakes()), (Some("WA"), 257, vec![]));
}
