//! A built-in problem, for the judge. Its oracle is the solver, so every task is done at once.

use std::cell::OnceCell;
use std::rc::Rc;

use tiltile_exec::Limits;
use tiltile_i18n::{Language, Message, say};
use tiltile_judge::problem::{
    CaseRequest, EXTRA_OUTPUT, NamedCase, ProblemName, Scoring, SimplerInputs, TestCase, TestGroup,
};
use tiltile_judge::{self as judge, JudgeContext, Task, ready};
use tiltile_lang::toolchain::Allowance;
use tiltile_puzzles::domino::generate::Shape;
use tiltile_puzzles::problem::check::{Claim, Rejection, answers_under, check};
use tiltile_puzzles::problem::{Problem, PuzzleKind, suite, validate};
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::random::Random;

use crate::case::{case_of, measure, puzzle_of, size};
use crate::fixed_puzzles::of_suite;
use crate::shrink;

/// Short and plain boards show the format, and two that need many tilts show the limit.
pub const BOARDS: [&str; 7] = [
    "#####\n#R..#\n###.#\n#B#O#\n#####",
    "######\n#R...#\n####.#\n#B#O.#\n######",
    "######\n#B#.O#\n###.##\n#R..##\n######",
    "#######\n#B#..R#\n###.###\n#O#...#\n#.###.#\n#.....#\n#######",
    "#####\n#R#O#\n#.#.#\n#B#.#\n#####",
    "##########\n#R.#######\n##..####B#\n###..#####\n####..####\n#####..###\n######..##\n#######..#\n########O#\n##########",
    "##########\n#######.R#\n#B####..##\n#####..###\n####..####\n###..#####\n##..######\n#..#######\n#O########\n##########",
];

/// How many tests a group has at most. More would keep a class waiting for one slow program.
const MAX_GROUP_SIZE: usize = 16;

/// A group's points and name.
type GroupSpec = (usize, fn(Language) -> String);

const BOARD_GROUPS: &[GroupSpec] = &[
    (25, |language| say!(language, grade::few_tilts)),
    (20, |language| say!(language, grade::more_tilts)),
    (25, |language| say!(language, grade::ten_tilts)),
    (15, |language| say!(language, grade::over_ten_tilts)),
    (15, |language| say!(language, grade::no_route)),
];
const FLOOR_GROUPS: &[GroupSpec] = &[
    (20, |language| say!(language, grade::small_floors)),
    (30, |language| say!(language, grade::last_tile_reached)),
    (25, |language| say!(language, grade::last_tile_out_of_reach)),
    (25, |language| say!(language, grade::large_floors)),
];

/// Returns puzzles that few mistakes get wrong, the easiest first.
pub fn easy_puzzles(kind: PuzzleKind) -> Vec<Puzzle> {
    let floor = |size| Puzzle::Floor(Shape::ManyPaths.floor(size, &mut Random::new(0)));
    match kind {
        PuzzleKind::Marble => BOARDS.map(|it| it.parse().expect("the tests read every one")).into(),
        PuzzleKind::Domino => [3, 4, 5, 6].map(floor).into(),
    }
}

pub struct BuiltIn {
    problem: Problem,
    tests: OnceCell<Vec<NamedCase>>,
}

impl BuiltIn {
    pub fn shared(problem: Problem) -> Rc<dyn judge::Problem> {
        Rc::new(Self { problem, tests: OnceCell::new() })
    }
}

impl judge::Problem for BuiltIn {
    fn name(&self) -> ProblemName {
        ProblemName::Number(self.problem.id())
    }

    fn limits(&self, allowance: Allowance) -> Limits {
        Limits::new(self.problem.time_limit(), self.problem.memory_limit())
            .with_allowance(allowance)
    }

    fn tests(&self) -> Vec<NamedCase> {
        let problem = self.problem;
        let named = |test: suite::Case| NamedCase {
            name: test.name.clone(),
            case: CaseRequest::Lazy(Rc::new(move || case_of(problem, &of_suite(problem, &test)))),
        };
        self.tests
            .get_or_init(|| suite::most_telling_first(problem).into_iter().map(named).collect())
            .clone()
    }

    fn make_case<'a>(&'a self, _: &'a JudgeContext, input: String) -> Task<'a, Option<TestCase>> {
        let puzzle = validate::text(self.problem, input.as_bytes()).ok();
        ready(puzzle.map(|puzzle| case_of(self.problem, &puzzle)))
    }

    /// A test's name says what it probes, which may not be the mistake.
    fn shows_test_names(&self) -> bool {
        false
    }

    fn random_cases(&self) -> usize {
        judge::RANDOM_CASES
    }

    fn generate<'a>(
        &'a self,
        _: &'a JudgeContext,
        seed: u64,
        number: u64,
    ) -> Task<'a, Option<TestCase>> {
        ready(Some(case_of(self.problem, &suite::random(self.problem, seed, number).puzzle())))
    }

    fn check<'a>(
        &'a self,
        _: &'a JudgeContext,
        case: &'a TestCase,
        output: &'a [u8],
    ) -> Task<'a, Option<judge::problem::Rejection>> {
        ready(rejection(self.problem, case, output))
    }

    fn simpler_inputs(&self, case: &TestCase) -> SimplerInputs {
        shrink::simpler_inputs(puzzle_of(case))
    }

    /// Groups the first tests by the length of their answer, or by their size.
    fn groups(&self) -> Vec<TestGroup> {
        let weights = match self.problem.kind() {
            PuzzleKind::Marble => BOARD_GROUPS,
            PuzzleKind::Domino => FLOOR_GROUPS,
        };
        let mut groups = vec![Vec::new(); weights.len()];
        for test in suite::most_telling_first(self.problem) {
            let puzzle = of_suite(self.problem, &test);
            let group = &mut groups[group_of(&puzzle)];
            if group.len() < MAX_GROUP_SIZE && !group.contains(&puzzle) {
                group.push(puzzle);
            }
        }
        let weighted = |(mut puzzles, &(weight, name)): (Vec<Puzzle>, &GroupSpec)| {
            puzzles.sort_by_key(size);
            let cases = puzzles.iter().map(|puzzle| case_of(self.problem, puzzle).into());
            TestGroup::new(Message::new(name), weight, cases.collect())
        };
        groups.into_iter().zip(weights).map(weighted).collect()
    }

    fn scoring(&self) -> Scoring {
        Scoring::Sampled { group_of: |case| group_of(&puzzle_of(case)) }
    }

    fn allows_case_count(&self) -> bool {
        true
    }

    fn easy_cases(&self) -> Vec<TestCase> {
        let puzzles = easy_puzzles(self.problem.kind());
        puzzles.iter().map(|puzzle| case_of(self.problem, puzzle)).collect()
    }

    fn fits_variant(&self, case: &TestCase, output: &[u8]) -> bool {
        let mut others = self.problem.kind().problems().filter(|&other| other != self.problem);
        others.any(|other| check(other, &puzzle_of(case), output).is_ok())
    }

    fn is_answer(&self, _: &TestCase, output: &[u8]) -> bool {
        let needs_path = self.problem.kind() == PuzzleKind::Domino;
        Claim::read(self.problem, output)
            .is_ok_and(|claim| claim.extra.is_none() && !(needs_path && claim.path.is_empty()))
    }

    fn answers_within<'o>(&self, _: &TestCase, output: &'o [u8]) -> [&'o [u8]; 2] {
        answers_under(self.problem, output)
    }
}

pub fn rejection(
    problem: Problem,
    case: &TestCase,
    output: &[u8],
) -> Option<judge::problem::Rejection> {
    // Most outputs are the expected text, which needs no second solving.
    if output == case.expected.as_bytes() {
        return None;
    }
    let rejection = check(problem, &puzzle_of(case), output).err()?;
    let class = match rejection {
        Rejection::WrongNumber { expected, found } => match (expected > 0, found > 0) {
            (true, true) => "wrong-count",
            (true, false) => "missed-solution",
            (false, true) => "false-solution",
            (false, false) => "wrong-failure",
        },
        Rejection::Empty => "empty",
        Rejection::NotANumber { .. } => "not-a-number",
        Rejection::ExtraOutput { .. } => EXTRA_OUTPUT,
        Rejection::CountMismatch { .. } => "count-mismatch",
        Rejection::SpacedRoute => "spaced-route",
        Rejection::IllegalTilt(_) => "illegal-tilt",
        Rejection::BlueDrops { .. } => "blue-drops",
        Rejection::RedStays => "red-stays",
        Rejection::OverLimit { .. } => "over-limit",
        Rejection::IllegalStep(_) => "illegal-step",
        Rejection::WrongGoal { .. } => "wrong-goal",
        Rejection::NotShortest { .. } => "not-shortest",
    };
    let is_evident = matches!(rejection, Rejection::WrongNumber { .. });
    Some(judge::problem::Rejection {
        class,
        difference: None,
        reason: (!is_evident).then(|| Message::of(rejection)),
    })
}

fn group_of(puzzle: &Puzzle) -> usize {
    match puzzle {
        Puzzle::Board(_) => match measure(Problem::Fewest, puzzle).steps {
            Some(..=3) => 0,
            Some(4..=9) => 1,
            Some(10) => 2,
            Some(_) => 3,
            None => 4,
        },
        Puzzle::Floor(floor) => match floor.size() {
            ..=4 => 0,
            5..=40 => 1 + usize::from(!measure(Problem::Totem, puzzle).is_winnable),
            _ => 3,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_problem_has_full_groups_that_weigh_100() {
        for problem in Problem::ALL {
            let groups = BuiltIn::shared(problem).groups();
            assert_eq!(groups.iter().map(|group| group.weight).sum::<usize>(), 100);
            let sizes = Vec::from_iter(groups.iter().map(|group| group.cases.len()));
            assert!(sizes.iter().all(|&size| size >= 10), "{problem}: {sizes:?}");
        }
    }

    #[test]
    fn the_expected_text_passes_the_checker_too() {
        for (problem, number) in Problem::ALL.into_iter().cycle().zip(0..500) {
            let puzzle = suite::random(problem, 1, number).puzzle();
            let case = case_of(problem, &puzzle);
            assert_eq!(puzzle_of(&case), puzzle);
            assert_eq!(check(problem, &puzzle, case.expected.as_bytes()), Ok(()));
        }
    }
}
