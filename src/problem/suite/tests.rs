use std::collections::HashSet;

use super::*;
use crate::problem::check::Checker;
use crate::problem::validate;

#[test]
fn the_first_fifty_cases_defeat_every_model_in_every_order() {
    let mut survivors = Vec::new();
    for problem in Problem::ALL {
        let puzzles: Vec<_> = cases(problem).iter().take(50).map(Case::puzzle).collect();
        let checkers: Vec<_> = puzzles.iter().map(|puzzle| Checker::new(problem, puzzle)).collect();
        for form in Mistake::of(problem).flat_map(|mistake| mistake.forms(problem)) {
            let mut variants = form.in_every_order();
            assert_eq!(variants.len(), if problem == Problem::Totem { 720 } else { 24 });
            for (puzzle, checker) in puzzles.iter().zip(&checkers) {
                variants.retain(|variant| !variant.fails(puzzle, checker));
            }
            survivors.extend(variants.pop());
        }
    }
    assert_eq!(survivors, []);
}

#[test]
fn suites_are_valid_ordered_and_named_apart() {
    for problem in Problem::ALL {
        let (mut names, mut scale) = (HashSet::new(), 0);
        for case in cases(problem) {
            let puzzle = case.puzzle();
            assert_eq!(validate::puzzle(problem, &puzzle), Ok(()), "{}", case.name);
            let actual = Case::fixed("", puzzle).scale;
            assert!(std::mem::replace(&mut scale, actual) <= actual, "{}", case.name);
            assert!(names.insert(case.name));
        }
    }
}
