//! Picks the step to show from a reconstructed search.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use tiltile_puzzles::marble::{Direction, Status};

use super::game::{Places, cells, position};
use super::search_tree::{Edge, SearchTree};
use super::trace::{Mark, Snapshot, Variable, Variables};
use super::{TracedRun, WrongStep};

/// A variable has a role once it has played it in this many right tilts, and failed it in none.
const MIN_EXAMPLES: usize = 4;

/// The traced runs, each with its reconstructed search tree.
pub struct TracedSearch<'a> {
    pub runs: &'a [TracedRun<'a>],
    pub variables: Variables,
    pub trees: Vec<SearchTree>,
    /// How many different lines ran on each position of each run, and on one that is tilted from.
    lines: HashMap<(usize, Places), usize>,
    usual_lines: usize,
}

impl<'a> TracedSearch<'a> {
    pub fn new(runs: &'a [TracedRun<'a>], variables: Variables, trees: Vec<SearchTree>) -> Self {
        let mut lines: HashMap<_, HashSet<usize>> = HashMap::new();
        for (index, (run, tree)) in runs.iter().zip(&trees).enumerate() {
            for (snapshot, current) in run.trace.snapshots.iter().zip(&*tree.current) {
                if let Some(current) = current {
                    lines.entry((index, current.places)).or_default().insert(snapshot.line);
                }
            }
        }
        let lines: HashMap<_, _> = lines.into_iter().map(|(key, it)| (key, it.len())).collect();
        let mut counts: Vec<_> = lines.values().copied().collect();
        counts.sort_unstable();
        let usual_lines = counts.get(counts.len() * 3 / 4).copied().unwrap_or(0);
        Self { runs, variables, trees, lines, usual_lines }
    }

    /// Returns the first position that no tilt gives, made from one that was reached by right
    /// tilts.
    pub fn misplaced(&self, index: usize) -> Option<WrongStep> {
        let (run, tree) = (&self.runs[index], &self.trees[index]);
        let mut sound = HashSet::from([run.game.start]);
        tree.edges.iter().find_map(|edge| {
            let from = *sound.get(&edge.parent.places)?;
            sound.extend(edge.is_right.then_some(edge.places));
            if edge.is_possible {
                return None;
            }
            let route = run.game.reachable.get(&from)?;
            let direction = self.direction_by_variable(run, edge);
            let direction = direction.or_else(|| direction_by_motion(run, edge))?;
            // After a drop, a program may pass on anything with a flag that says to ignore it.
            let has_ended = run.game.tilt(from, direction).status() != Status::Open;
            if has_ended && !self.goes_on_from(index, edge.places) {
                return None;
            }
            let right = run.game.children(from)[direction as usize];
            let (actual, line) = (Some(cells(edge.places)), self.line(run, edge, right));
            Some(WrongStep { actual, line, ..step(run, from, route, direction) })
        })
    }

    /// Returns the tilt at which the search loses the last of the shortest routes.
    pub fn dropped(&self, index: usize, max_tilts: usize) -> Option<WrongStep> {
        let (run, tree) = (&self.runs[index], &self.trees[index]);
        let game = &run.game;
        let tilts_to_win = |from| {
            let board = game.board.starting_from(&position(cells(from)));
            Some(board.solve(&tiltile_puzzles::search::Search::new()).ok()?.route()?.len())
        };
        let shortest = tilts_to_win(game.start).filter(|&tilts| tilts <= max_tilts)?;
        // A program that believes in an early win is right to look no further.
        let output = String::from_utf8_lossy(run.wrong_output?);
        let answer = output.lines().rev().find_map(|line| line.trim().parse::<isize>().ok());
        if !run.trace.is_whole
            || answer.is_some_and(|it| (1..=shortest.cast_signed()).contains(&it))
        {
            return None;
        }
        let met = tree.met(run);
        let mut routes = game.routes(|places| met.contains(&places)).into_iter().rev();
        let (lost, route) = routes.find(|(places, route)| {
            let left = game.is_in_play(*places).then(|| tilts_to_win(*places)).flatten();
            let left = if game.is_won(*places) { Some(0) } else { left };
            left.is_some_and(|left| route.len() + left == shortest)
        })?;
        let (&direction, route) = route.split_last()?;
        let from = route.iter().fold(game.start, |from, &way| game.children(from)[way as usize]);
        let is_dropped = !game.is_won(lost) && self.goes_on_from(index, from);
        is_dropped.then(|| step(run, from, route, direction))
    }

    /// Whether the program ran at least half as many of its lines on this position as is usual.
    pub fn goes_on_from(&self, index: usize, places: Places) -> bool {
        self.lines.get(&(index, places)).is_some_and(|&lines| self.is_usual_work(lines))
    }

    pub fn is_usual_work(&self, lines: usize) -> bool {
        2 * lines >= self.usual_lines
    }

    /// Returns the right tilts, on any board, that the program made at a similar point.
    fn examples(
        &self,
        is_like: impl Fn(&Snapshot) -> bool,
    ) -> Vec<(&TracedRun<'_>, &Edge, &Snapshot)> {
        let all = self.runs.iter().zip(&self.trees).flat_map(|(run, tree)| {
            tree.edges.iter().map(move |edge| (run, edge, &run.trace.snapshots[edge.time]))
        });
        all.filter(|(_, edge, snapshot)| edge.is_right && is_like(snapshot)).collect()
    }

    /// Returns the direction that the line, a loop's counter or a pair of offsets has always meant.
    fn direction_by_variable(&self, run: &TracedRun, edge: &Edge) -> Option<Direction> {
        let snapshot = &run.trace.snapshots[edge.time];
        let mut examples = Vec::new();
        for (run, edge, snapshot) in self.examples(|other| other.line == snapshot.line) {
            let children = run.game.children(edge.parent.places);
            examples.push((children.iter().position(|it| *it == edge.places)?, snapshot));
        }
        let meaning = |variables: Range<Variable>| {
            let values = |snapshot: &Snapshot| {
                Vec::from_iter(variables.clone().map(|it| snapshot.value(it)))
            };
            let mut meanings = HashMap::new();
            let is_consistent = (examples.iter())
                .all(|&(way, snapshot)| *meanings.entry(values(snapshot)).or_insert(way) == way);
            let is_established = is_consistent && examples.len() >= MIN_EXAMPLES * meanings.len();
            meanings
                .get(&values(snapshot))
                .filter(|_| is_established)
                .map(|&way| Direction::ALL[way])
        };
        (0..=2).find_map(|count| snapshot.variables().find_map(|it| meaning(it..it + count)))
    }

    /// Returns the line that last moved a misplaced marble, in the call that made the position.
    fn line(&self, run: &TracedRun, edge: &Edge, right: Places) -> Option<usize> {
        let snapshots = &run.trace.snapshots;
        let snapshot = &snapshots[edge.time];
        let is_result_of_call = snapshot.mark == Mark::Stored
            && snapshots[..edge.time]
                .iter()
                .nth_back(1)
                .is_some_and(|it| it.depth > snapshot.depth);
        if is_result_of_call {
            return Some(snapshot.line);
        }
        let times: Vec<_> = run.trace.earlier_in_call(edge.time).collect();
        let last_change = |variable: Variable| {
            let is_other =
                |&time: &usize| snapshots[time].value(variable) != snapshot.value(variable);
            let steady = times.iter().copied().take_while(|time| !is_other(time));
            steady.last().unwrap_or(edge.time)
        };
        let made_at = |coordinate: usize| {
            let holds = |&variable: &Variable| {
                let offset = |edge: &Edge, snapshot: &Snapshot| {
                    snapshot.value(variable)?.checked_sub(edge.places[coordinate])
                };
                let own = offset(edge, snapshot).filter(|base| matches!(base, 0 | 1));
                own.is_some() && {
                    let examples = self.examples(|other| other.value(variable).is_some());
                    examples.len() >= MIN_EXAMPLES
                        && examples.iter().all(|(_, it, snapshot)| offset(it, snapshot) == own)
                }
            };
            // Of a variable and its copies, the first to have the value.
            let own = snapshot.variables().filter(|it| !self.variables.stored.contains(it));
            own.filter(holds).map(last_change).min()
        };
        let wrong = (0..4).filter(|&coordinate| edge.places[coordinate] != right[coordinate]);
        let is_recent = |time: &usize| *time > edge.parent.since;
        // A marble that wrongly stays put has no such line, but the other one may.
        let time = wrong.filter_map(made_at).max().filter(is_recent);
        let time = time.or_else(|| (0..4).filter_map(made_at).max().filter(is_recent))?;
        (snapshots[time].mark == Mark::Executed).then(|| snapshots[time].line)
    }
}

/// Returns the one direction that fits the marbles' motion best. One may step back from the other.
fn direction_by_motion(run: &TracedRun, edge: &Edge) -> Option<Direction> {
    let (from, to) = (edge.parent.places, edge.places);
    let [red, blue] = cells(to);
    let least = -isize::from(red.row.abs_diff(blue.row) + red.column.abs_diff(blue.column) == 1);
    let fits = |direction: &Direction| {
        let (down, right) = direction.offset();
        [0, 2].into_iter().all(|at| {
            let [rows, columns] = [at, at + 1].map(|at| isize::from(to[at] - from[at]));
            rows * right == 0 && columns * down == 0 && rows * down + columns * right >= least
        })
    };
    let error = |direction: Direction| {
        let right = run.game.children(from)[direction as usize];
        ((0..4).map(|at| usize::from(right[at].abs_diff(to[at]))).sum::<usize>(), direction)
    };
    let mut errors: Vec<_> = Direction::ALL.into_iter().filter(fits).map(error).collect();
    errors.sort_unstable();
    let (least, direction) = *errors.first()?;
    errors.get(1).is_none_or(|&(next, _)| next > least + 1).then_some(direction)
}

fn step(run: &TracedRun, from: Places, route: &[Direction], direction: Direction) -> WrongStep {
    WrongStep {
        board: run.game.board.clone(),
        is_counterexample: false,
        route: route.to_vec().into(),
        from: cells(from),
        direction,
        expected: cells(run.game.children(from)[direction as usize]),
        actual: None,
        line: None,
    }
}
