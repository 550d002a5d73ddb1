//! Chooses the few dozen cases that each change is tried on.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;
use std::time::Duration;

use super::Patient;
use crate::judge::diagnose::measure;
use crate::judge::growth;
use crate::judge::runner::Runner;
use crate::judge::trial::Trial;
use crate::problem::check::Rejection;
use crate::problem::{Problem, suite};
use crate::puzzle::Puzzle;
use crate::repair::{LOWERED_LIMIT, Topic};

const FROM_THE_LOG: usize = 56;
const FROM_THE_SUITE: usize = 24;
/// A larger floor shows little more, and costs much more.
const LARGEST_FLOOR: usize = 12;
/// Longer answers are all of one kind.
const LONG: usize = 11;
/// A program is heavy if a third of its runs take longer.
const HEAVY: Duration = Duration::from_millis(12);
/// A draft of C or C++ is many times slower than its real build, so there a tenth over this will do.
const HEAVY_AS_A_DRAFT: Duration = Duration::from_millis(3);
/// The limit is lowered only if so many failures do not need it.
const LEAST_SHORT_FAILURES: usize = 4;

pub struct Bank {
    pub puzzles: Vec<Puzzle>,
    pub pace: Pace,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Quick,
    Heavy,
    /// It would be heavy, so its drafts stop at [`LOWERED_LIMIT`] tilts.
    Lowered,
}

/// The failure first, and then a mix of what has run so far, right and wrong.
pub fn choose(runner: &Runner, patient: Patient) -> Bank {
    let pace = pace(runner, patient);
    let is_wanted = |puzzle: &Puzzle| match puzzle {
        Puzzle::Board(_) => pace.suits(puzzle),
        Puzzle::Floor(_) => growth::size(puzzle) <= LARGEST_FLOOR,
    };
    let known = runner.log.trials.iter().filter(|trial| is_wanted(&trial.puzzle));
    let kinds = known.map(|trial| {
        let length = measure(runner.problem, &trial.puzzle).0.map(|it| it.min(LONG));
        let kind = (trial.is_accepted(), length, failing(trial));
        (kind, &trial.puzzle)
    });
    let suite = suite::most_telling_first(runner.problem);
    let built_in = suite.iter().take(FROM_THE_SUITE).map(suite::Case::puzzle).filter(is_wanted);
    let mut seen = HashSet::new();
    let chosen = [&patient.failure.puzzle].into_iter().chain(one_of_each(kinds).take(FROM_THE_LOG));
    let chosen = chosen.cloned().chain(built_in);
    Bank { puzzles: chosen.filter(|puzzle| seen.insert(puzzle.clone())).collect(), pace }
}

fn pace(runner: &Runner, patient: Patient) -> Pace {
    let trials = &runner.log.trials;
    let slower_than = |time| trials.iter().filter(|trial| trial.usage.time > time).count();
    let is_heavy = slower_than(HEAVY) * 3 > trials.len();
    let is_heavy_as_a_draft = patient.submission.toolchain.checks.is_some()
        && slower_than(HEAVY_AS_A_DRAFT) * 10 > trials.len();
    let is_short_failure = |it: &&Rc<Trial>| !it.is_accepted() && Pace::Lowered.suits(&it.puzzle);
    let can_lower = runner.problem.max_moves().is_some()
        && !patient.failure.verdict.is_about_cost()
        && !patient.suspects.topics.contains(&Topic::Limit)
        && (is_heavy || is_heavy_as_a_draft)
        && !patient.code.with_lowered_limit().is_empty()
        && trials.iter().filter(is_short_failure).count() >= LEAST_SHORT_FAILURES;
    match can_lower {
        true => Pace::Lowered,
        false if is_heavy => Pace::Heavy,
        false => Pace::Quick,
    }
}

impl Pace {
    /// Whether a right draft would still give the right answer.
    pub fn suits(self, puzzle: &Puzzle) -> bool {
        self != Self::Lowered || measure(Problem::Fewest, puzzle).0 <= Some(LOWERED_LIMIT)
    }
}

/// How a run went wrong, roughly enough for runs with one cause to come out alike.
pub fn failing(trial: &Trial) -> (&'static str, [bool; 3]) {
    let numbers = match trial.rejection {
        Some(Rejection::WrongNumber { expected, found }) => {
            [expected > 0, found > 0, found > expected]
        }
        _ => [false; 3],
    };
    (trial.verdict.code(), numbers)
}

/// The first item of each kind, then the second of each, and so on.
pub fn one_of_each<K: Ord, T>(items: impl Iterator<Item = (K, T)>) -> impl Iterator<Item = T> {
    let mut counts = BTreeMap::new();
    let rank =
        |(kind, item)| (*counts.entry(kind).and_modify(|count| *count += 1).or_insert(0), item);
    let mut ranked: Vec<(usize, T)> = items.map(rank).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, item)| item)
}
