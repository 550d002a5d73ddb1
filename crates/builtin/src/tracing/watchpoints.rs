//! Finds where a program keeps the position that it tilts from, by the values alone.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::TracedRun;
use super::game::Places;
use super::trace::{Mark, Snapshot, Variable, Variables};

/// The most combinations of variables to try. With more, their values coincide too often to tell
/// them apart.
const MAX_COMBINATIONS: usize = 300;
/// The most watchpoints to keep. Many see right positions, and only some of them at the time of tilting.
const MAX_WATCHPOINTS: usize = 60;

/// Four variables that hold a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Holder {
    pub variables: [Variable; 4],
    /// The number that the program gives the first row and column.
    pub base: i8,
}

/// A holder as it is at one line. At other lines it may be in the middle of a tilt.
#[derive(Clone, Copy, Debug)]
pub struct Watchpoint {
    pub location: (usize, Mark),
    pub holder: Holder,
}

impl Holder {
    pub fn read(self, snapshot: &Snapshot) -> Option<Places> {
        let [a, b, c, d] = self.variables.map(|it| snapshot.value(it)?.checked_sub(self.base));
        Some([a?, b?, c?, d?])
    }

    /// Whether its variables could belong together. Nobody keeps a row in a grid and its column in
    /// a variable.
    fn is_natural(self, variables: &Variables) -> bool {
        let [a, b, c, d] = self.variables;
        let pairings = [[(a, b), (c, d)], [(a, c), (b, d)]];
        pairings
            .iter()
            .any(|pairs| pairs.iter().all(|&(one, other)| variables.have_same_owner(one, other)))
    }

    /// Returns each way to choose one variable for each coordinate.
    pub fn combinations(choices: [Vec<Variable>; 4], base: i8) -> impl Iterator<Item = Self> {
        let count = choices.iter().map(Vec::len).fold(1, usize::saturating_mul);
        (0..if count > MAX_COMBINATIONS { 0 } else { count }).map(move |mut number| {
            let variables = choices.each_ref().map(|choice| {
                let chosen = choice[number % choice.len()];
                number /= choice.len();
                chosen
            });
            Self { variables, base }
        })
    }
}

/// Returns the watchpoints that begin with the starting position, with their scores, the most consistent
/// first.
pub fn likeliest(runs: &[TracedRun], variables: &Variables) -> Vec<(isize, Watchpoint)> {
    let (mut locations, mut order) = (HashMap::new(), Vec::new());
    for (index, run) in runs.iter().enumerate() {
        for snapshot in &run.trace.snapshots {
            let location = (snapshot.line, snapshot.mark);
            let visits = locations.entry(location).or_insert_with(|| {
                order.push(location);
                vec![Vec::new(); runs.len()]
            });
            visits[index].push(snapshot);
        }
    }
    let (mut watchpoints, mut by_location, mut by_holder) =
        (Vec::new(), HashSet::new(), HashSet::new());
    for (location, base) in order.into_iter().flat_map(|location| [(location, 0), (location, 1)]) {
        let visited =
            runs.iter().zip(&locations[&location]).filter(|(_, visits)| !visits.is_empty());
        let visited: Vec<_> = visited.collect();
        let choices = [0, 1, 2, 3].map(|coordinate| start_variables(&visited, coordinate, base));
        for holder in Holder::combinations(choices, base).filter(|it| it.is_natural(variables)) {
            let held = Vec::from_iter(visited.iter().map(|(run, it)| positions(run, it, holder)));
            let each = visited.iter().zip(&held).map(|((run, _), held)| consistency(run, held));
            let score: isize = each.sum();
            // Later lines and copies of the variables often see just the same.
            if by_location.insert((location, held.clone())) & by_holder.insert((holder, held)) {
                watchpoints.push((score, Watchpoint { location, holder }));
            }
        }
    }
    watchpoints.sort_by_key(|&(score, _)| Reverse(score));
    watchpoints.truncate(MAX_WATCHPOINTS);
    watchpoints
}

/// Returns the variables that hold a coordinate of the start at each first visit, and change later.
fn start_variables(
    visited: &[(&TracedRun, &Vec<&Snapshot>)],
    coordinate: usize,
    base: i8,
) -> Vec<Variable> {
    // On a board that it gets wrong, a program may have misread even the start.
    let calibration = visited.iter().filter(|(run, _)| run.wrong_output.is_none());
    let starts = |&variable: &Variable| {
        let start = |run: &TracedRun| Some(run.game.start[coordinate] + base);
        calibration.clone().all(|(run, visits)| visits[0].value(variable) == start(run))
    };
    let changes = |&variable: &Variable| {
        let differs = |visits: &[&Snapshot]| {
            visits.iter().any(|visit| visit.value(variable) != visits[0].value(variable))
        };
        visited.iter().any(|(_, visits)| differs(visits))
    };
    let variables = calibration.clone().take(1).flat_map(|(_, visits)| visits[0].variables());
    variables.filter(starts).filter(changes).collect()
}

/// Returns the positions that a holder takes, in the order in which they first appear.
fn positions(run: &TracedRun, visits: &[&Snapshot], holder: Holder) -> Vec<Places> {
    let mut held: Vec<_> = visits.iter().filter_map(|visit| holder.read(visit)).collect();
    held.dedup();
    let mut seen = HashSet::new();
    held.retain(|&places| seen.insert(places) && run.game.is_in_play(places));
    held
}

/// Weighs the positions that follow from an earlier one against those that do not.
fn consistency(run: &TracedRun, held: &[Places]) -> isize {
    let (mut expected, mut right) = (HashSet::from([run.game.start]), 0);
    for &places in held {
        if expected.contains(&places) {
            right += 1;
            expected.extend(run.game.children(places));
        }
    }
    score(right, held.len())
}

/// Scores a watchpoint. Wrong positions weigh little, or a line that they happen not to pass would win
/// and hide them.
pub fn score(right: usize, all: usize) -> isize {
    4 * right.cast_signed() - (all - right).cast_signed()
}
