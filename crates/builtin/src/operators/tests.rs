use tiltile_lang::mutation::{Mutation, Patch};
use tiltile_lang::source::WorkingCopy;
use tiltile_puzzles::random::Random;

use super::*;
use crate::syntax::tests::{PROGRAMS, with_code};
use crate::tracing::tracing_edits;

/// Returns every `step`th text that one mutation makes of `text`.
fn mutants(problem: Problem, name: &str, text: &str, step: usize) -> Vec<String> {
    let all = with_code(name, text, |submission, code| {
        let mutant = |mutation: &Mutation| {
            let patch = Patch::new(code, &submission.source, &Vec::from_iter(&mutation.node_edits));
            WorkingCopy::new(&submission.source, patch.edits).text
        };
        code.mutations(&guidance(problem, code, &[])).iter().step_by(step).map(mutant).collect()
    });
    all.unwrap_or_default()
}

#[test]
fn a_visited_set_is_added_or_widened() {
    for (name, before, after) in [
        (
            "a.py",
            "while q:\n  a, b = q.pop()\n  for d in D: f(d)\n",
            "seen = set()\nwhile q:\n  a, b = q.pop()\n  if str([a, b]) in seen: continue\n  seen.add(str([a, b]))\n  for d in D: f(d)\n",
        ),
        (
            "a.cpp",
            "int rx, ry, bx, by, seen[11][12]; int f() { return seen[rx][ry]; }",
            "int rx, ry, bx, by, seen[11][12][11][12]; int f() { return seen[rx][ry][bx][by]; }",
        ),
        (
            "a.java",
            "class A { int rx, ry, bx, by; int[][] v = new int[n][m]; void f() { v[rx][ry] = 1; } }",
            "class A { int rx, ry, bx, by; int[][][][] v = new int[n][m][n][m]; void f() { v[rx][ry][bx][by] = 1; } }",
        ),
    ] {
        assert!(mutants(Problem::FewestInTen, name, before, 1).contains(&after.into()), "{after}");
    }
}

#[test]
fn no_damage_to_a_source_makes_an_operator_or_tracing_panic() {
    let (mut random, mut count) = (Random::new(1), 0);
    let problems = [Problem::RouteInTen, Problem::Totem].into_iter().cycle();
    for ((name, text), problem) in PROGRAMS.iter().cycle().zip(problems).take(25) {
        let mut characters: Vec<_> = text.replace("red", "빨강").chars().collect();
        for _ in 0..3 {
            let at = random.below(characters.len());
            let put = random.pick(&["", "\r\n", "\r", "(", "}", "'", "İ", "\0", "/*"]).chars();
            characters.splice(at..(at + random.below(30)).min(characters.len()), put);
        }
        let damaged = String::from_iter(characters);
        count += mutants(problem, name, &damaged, 7).len();
        with_code(name, &damaged, |submission, code| {
            let edits = tracing_edits(submission, Some(code)).unwrap();
            assert!(submission.copy(&edits).text.contains("@tiltile"));
        });
    }
    assert!(count > 500, "{count}");
}
