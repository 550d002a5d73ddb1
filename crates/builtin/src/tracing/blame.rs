//! Picks the step to show from a reconstructed search.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use tiltile_puzzles::marble::{Direction, Status};

use super::game::{Places, cells, position};
use super::lineage::{Birth, Lineage};
use super::trace::{Mark, Moment, Variable, Variables};
use super::{Watched, WrongStep};

/// A variable has a role once it has played it in this many right tilts, and failed it in none.
const FEWEST_EXAMPLES: usize = 4;

pub struct Evidence<'a> {
    pub runs: &'a [Watched<'a>],
    pub variables: Variables,
    pub lineages: Vec<Lineage>,
    /// How many different lines ran on each position of each run, and on one that is tilted from.
    lines: HashMap<(usize, Places), usize>,
    usual_lines: usize,
}

impl<'a> Evidence<'a> {
    pub fn new(runs: &'a [Watched<'a>], variables: Variables, lineages: Vec<Lineage>) -> Self {
        let mut lines: HashMap<_, HashSet<usize>> = HashMap::new();
        for (index, (run, lineage)) in runs.iter().zip(&lineages).enumerate() {
            for (moment, current) in run.trace.moments.iter().zip(&*lineage.current) {
                if let Some(current) = current {
                    lines.entry((index, current.places)).or_default().insert(moment.line);
                }
            }
        }
        let lines: HashMap<_, _> = lines.into_iter().map(|(key, it)| (key, it.len())).collect();
        let mut counts: Vec<_> = lines.values().copied().collect();
        counts.sort_unstable();
        let usual_lines = counts.get(counts.len() * 3 / 4).copied().unwrap_or(0);
        Self { runs, variables, lineages, lines, usual_lines }
    }

    /// Returns the first position that no tilt gives, made from one that was reached by right
    /// tilts.
    pub fn misplaced(&self, index: usize) -> Option<WrongStep> {
        let (run, lineage) = (&self.runs[index], &self.lineages[index]);
        let mut sound = HashSet::from([run.game.start]);
        lineage.births.iter().find_map(|birth| {
            let from = *sound.get(&birth.parent.places)?;
            sound.extend(birth.is_right.then_some(birth.places));
            if birth.is_possible {
                return None;
            }
            let route = run.game.reachable.get(&from)?;
            let direction = self.direction_by_variable(run, birth);
            let direction = direction.or_else(|| direction_by_motion(run, birth))?;
            // After a drop, a program may pass on anything with a flag that says to ignore it.
            let has_ended = run.game.tilt(from, direction).status() != Status::Open;
            if has_ended && !self.goes_on_from(index, birth.places) {
                return None;
            }
            let right = run.game.children(from)[direction as usize];
            let (actual, line) = (Some(cells(birth.places)), self.line(run, birth, right));
            Some(WrongStep { actual, line, ..step(run, from, route, direction) })
        })
    }

    /// Returns the tilt at which the search loses the last of the shortest routes.
    pub fn dropped(&self, index: usize, most_tilts: usize) -> Option<WrongStep> {
        let (run, lineage) = (&self.runs[index], &self.lineages[index]);
        let game = &run.game;
        let tilts_to_win = |from| {
            let board = game.board.starting_from(&position(cells(from)));
            Some(board.solve(&tiltile_puzzles::search::Search::new()).ok()?.route()?.len())
        };
        let shortest = tilts_to_win(game.start).filter(|&tilts| tilts <= most_tilts)?;
        // A program that believes in an early win is right to look no further.
        let output = String::from_utf8_lossy(run.wrong_output?);
        let answer = output.lines().rev().find_map(|line| line.trim().parse::<isize>().ok());
        if !run.trace.is_whole
            || answer.is_some_and(|it| (1..=shortest.cast_signed()).contains(&it))
        {
            return None;
        }
        let met = lineage.met(run);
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

    /// Returns the right tilts, on any board, that the program made at a similar moment.
    fn examples(&self, is_like: impl Fn(&Moment) -> bool) -> Vec<(&Watched<'_>, &Birth, &Moment)> {
        let all = self.runs.iter().zip(&self.lineages).flat_map(|(run, lineage)| {
            lineage.births.iter().map(move |birth| (run, birth, &run.trace.moments[birth.time]))
        });
        all.filter(|(_, birth, moment)| birth.is_right && is_like(moment)).collect()
    }

    /// Returns the direction that the line, a loop's counter or a pair of offsets has always meant.
    fn direction_by_variable(&self, run: &Watched, birth: &Birth) -> Option<Direction> {
        let moment = &run.trace.moments[birth.time];
        let mut examples = Vec::new();
        for (run, birth, moment) in self.examples(|other| other.line == moment.line) {
            let children = run.game.children(birth.parent.places);
            examples.push((children.iter().position(|it| *it == birth.places)?, moment));
        }
        let meaning = |variables: Range<Variable>| {
            let values =
                |moment: &Moment| Vec::from_iter(variables.clone().map(|it| moment.value(it)));
            let mut meanings = HashMap::new();
            let is_steady = (examples.iter())
                .all(|&(way, moment)| *meanings.entry(values(moment)).or_insert(way) == way);
            let is_proved = is_steady && examples.len() >= FEWEST_EXAMPLES * meanings.len();
            meanings.get(&values(moment)).filter(|_| is_proved).map(|&way| Direction::ALL[way])
        };
        (0..=2).find_map(|count| moment.variables().find_map(|it| meaning(it..it + count)))
    }

    /// Returns the line that last moved a misplaced marble, in the call that made the position.
    fn line(&self, run: &Watched, birth: &Birth, right: Places) -> Option<usize> {
        let moments = &run.trace.moments;
        let moment = &moments[birth.time];
        let is_result_of_call = moment.mark == Mark::Stored
            && moments[..birth.time].iter().nth_back(1).is_some_and(|it| it.depth > moment.depth);
        if is_result_of_call {
            return Some(moment.line);
        }
        let times: Vec<_> = run.trace.earlier_in_call(birth.time).collect();
        let last_change = |variable: Variable| {
            let is_other = |&time: &usize| moments[time].value(variable) != moment.value(variable);
            let steady = times.iter().copied().take_while(|time| !is_other(time));
            steady.last().unwrap_or(birth.time)
        };
        let made_at = |coordinate: usize| {
            let holds = |&variable: &Variable| {
                let offset = |birth: &Birth, moment: &Moment| {
                    moment.value(variable)?.checked_sub(birth.places[coordinate])
                };
                let own = offset(birth, moment).filter(|base| matches!(base, 0 | 1));
                own.is_some() && {
                    let examples = self.examples(|other| other.value(variable).is_some());
                    examples.len() >= FEWEST_EXAMPLES
                        && examples.iter().all(|(_, it, moment)| offset(it, moment) == own)
                }
            };
            // Of a variable and its copies, the first to have the value.
            let own = moment.variables().filter(|it| !self.variables.stored.contains(it));
            own.filter(holds).map(last_change).min()
        };
        let wrong = (0..4).filter(|&coordinate| birth.places[coordinate] != right[coordinate]);
        let is_recent = |time: &usize| *time > birth.parent.since;
        // A marble that wrongly stays put has no such line, but the other one may.
        let time = wrong.filter_map(made_at).max().filter(is_recent);
        let time = time.or_else(|| (0..4).filter_map(made_at).max().filter(is_recent))?;
        (moments[time].mark == Mark::RunOutput).then(|| moments[time].line)
    }
}

/// Returns the one direction that fits the marbles' motion best. One may step back from the other.
fn direction_by_motion(run: &Watched, birth: &Birth) -> Option<Direction> {
    let (from, to) = (birth.parent.places, birth.places);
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

fn step(run: &Watched, from: Places, route: &[Direction], direction: Direction) -> WrongStep {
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
