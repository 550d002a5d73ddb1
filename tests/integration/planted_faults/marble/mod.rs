//! The usual solution: roll each marble alone, then step back the one that went farther.

mod bugs;

use std::collections::{HashSet, VecDeque};

use bugs::Bug::{self, *};
use bugs::SOME_DIRECTIONS;
pub use bugs::bugs;

const LETTERS: [char; 4] = ['L', 'R', 'U', 'D'];
const OFFSETS: [Cell; 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];
/// The queue entries at which a search counts as out of time.
const MAX_WORK: usize = 5_000_000;

type Cell = (i32, i32);

/// How a search ends.
enum End {
    Won(Vec<usize>),
    /// After a position of this depth.
    QueueEmptied(usize),
    LimitReached,
}

struct Program {
    bug: Option<Bug>,
    grid: Vec<Vec<u8>>,
    rows: i32,
    columns: i32,
}

pub fn solve(bug: Option<Bug>, problem: &str, input: &str) -> Option<String> {
    let input = if bug == Some(IgnoresInput) { "3 5 ##### #ROB# #####" } else { input };
    let mut words = input.split_whitespace();
    let mut size = || {
        let digits = words.next().unwrap();
        (if bug == Some(ReadsOneDigitSizes) { &digits[..1] } else { digits })
            .parse::<i32>()
            .unwrap()
    };
    let (mut rows, mut columns) = (size(), size());
    if bug == Some(SizesSwapped) {
        (rows, columns) = (columns, rows);
    }
    assert!(bug != Some(ArraysOfNine) || rows.max(columns) <= 9);
    let mut program = Program { bug, grid: words.map(Vec::from).collect(), rows, columns };
    let limit = match bug {
        Some(GivesUpAfter(limit)) => limit,
        _ if problem == "15653" => usize::MAX,
        _ => 10,
    };
    let route = match (program.search(limit)?, bug) {
        (End::Won(route), _) => Some(route),
        (End::QueueEmptied(_), Some(EmptyQueuePrints(text)))
        | (End::LimitReached, Some(LimitPrints(text))) => return Some(format!("{text}\n")),
        (End::QueueEmptied(depth), Some(EmptyQueuePrintsDepth)) => {
            return Some(format!("{depth}\n"));
        }
        (End::LimitReached, Some(LimitPrintsDepth)) => return Some(format!("{limit}\n")),
        _ => None,
    };
    let count = |route: &[usize]| route.len() - usize::from(bug == Some(CountsFromZero));
    let answer = match (problem, route) {
        ("13459", route) => format!("{}\n", u8::from(route.is_some())),
        (_, None) if bug == Some(RouteAfterMinusOne) => "-1\nL\n".to_owned(),
        (_, None) => "-1\n".to_owned(),
        ("15644", Some(route)) => format!("{}\n{}\n", count(&route), program.spell(route)),
        (_, Some(route)) => format!("{}\n", count(&route)),
    };
    Some(if bug == Some(PrintsQueue) { format!("deque([])\n{answer}") } else { answer })
}

impl Program {
    // The innermost loops ask this, and inlined it is one comparison.
    #[inline(always)]
    fn has(&self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }

    /// Whether the bug is this one, in some directions that include `way`.
    fn has_in(&self, bug: fn(&'static str) -> Bug, way: usize) -> bool {
        SOME_DIRECTIONS.iter().any(|ways| self.has(bug(ways)) && ways.contains(LETTERS[way]))
    }

    fn is_hole(&self, cell: Cell) -> bool {
        self.at(cell) == if self.has(HoleIsZero) { b'0' } else { b'O' }
    }

    fn at(&self, (row, column): Cell) -> u8 {
        self.grid[row as usize][column as usize]
    }

    fn marbles(&self) -> [Cell; 2] {
        let mut marbles = [(0, 0); 2];
        for row in 0..self.rows {
            for column in 0..self.columns {
                if let Some(marble) =
                    b"RB".iter().position(|&letter| letter == self.at((row, column)))
                {
                    marbles[marble] = (row, column);
                    if self.has(ElseIfFindsOneMarbleARow) {
                        break;
                    }
                }
            }
        }
        marbles
    }

    fn roll(&self, mut cell: Cell, way: usize, is_blue: bool, other: Option<Cell>) -> Cell {
        let passes_hole = self.has_in(RollsOverHole, way);
        let is_short = self.has(RollsAtMostSix(way)) || is_blue && self.has(BlueRollsAtMostSix);
        for _ in 0..if is_short { 6 } else { 10 } {
            let next = (cell.0 + OFFSETS[way].0, cell.1 + OFFSETS[way].1);
            let is_blocked = match (self.at(next), self.bug) {
                (b'#', _)
                | (b'R' | b'B', Some(StartCellsStayWalls | LettersNotErased))
                | (b'R', Some(RedStartStaysWall))
                | (b'B', Some(BlueStartStaysWall)) => true,
                (_, Some(BoundsUseRowsTwice)) => next.1 >= self.rows,
                (_, Some(BoundsUseColumnsTwice)) => next.0 >= self.columns,
                _ => false,
            };
            if is_blocked
                || Some(next) == other && !self.is_hole(next)
                || self.is_hole(cell) && !passes_hole
            {
                break;
            }
            cell = next;
        }
        cell
    }

    /// The marble that goes first, if they roll one after the other.
    fn rolls_first(&self, from: [Cell; 2], way: usize) -> Option<usize> {
        let [red, blue] = from.map(|cell| cell.0 * OFFSETS[way].0 + cell.1 * OFFSETS[way].1);
        let rear = self.has_in(RearRollsFirst, way).then_some(usize::from(blue < red));
        rear.or(self.has_in(RedRollsFirst, way).then_some(0))
            .or(self.has_in(BlueRollsFirst, way).then_some(1))
    }

    /// Where red comes to rest if the hole does not stop it. Blue has not dropped.
    fn past_the_hole(&self, [hole, blue]: [Cell; 2], way: usize) -> [Cell; 2] {
        let next = (hole.0 + OFFSETS[way].0, hole.1 + OFFSETS[way].1);
        let is_open = self.at(next) != b'#' && next != blue;
        [if is_open { self.roll(next, way, false, Some(blue)) } else { hole }, blue]
    }

    fn tilt(&self, start: [Cell; 2], from: [Cell; 2], way: usize) -> [Cell; 2] {
        if let Some(first) = self.rolls_first(from, way) {
            let mut to = from;
            for marble in [first, 1 - first] {
                to[marble] = self.roll(to[marble], way, marble == 1, Some(to[1 - marble]));
            }
            return to;
        }
        let mut to = [0, 1].map(|marble| self.roll(from[marble], way, marble == 1, None));
        let collide = to[0] == to[1] && !self.has_in(MarblesOverlap, way);
        if collide && (!self.is_hole(to[0]) || self.has(StepsBackBeforeHoleTest)) {
            let origins = if self.has(DistanceFromStart) { start } else { from };
            let [red, blue] =
                origins.map(|cell| (cell.0 - to[0].0).abs() + (cell.1 - to[0].1).abs());
            let behind = match self.bug {
                Some(CollisionIsDiscarded) => return from,
                Some(AlwaysStepsBackRed) => 0,
                Some(AlwaysStepsBackBlue) => 1,
                _ => usize::from((blue > red) != self.has_in(StepsBackWrongMarble, way)),
            };
            to[behind] = (to[0].0 - OFFSETS[way].0, to[0].1 - OFFSETS[way].1);
        }
        to
    }

    fn key(&self, [red, blue]: [Cell; 2]) -> [Cell; 2] {
        let number = |cell: Cell, stride| cell.0 * stride + cell.1;
        match self.bug {
            Some(SeenRedOnly | SeenSeparately) => [red, (0, 0)],
            Some(SeenIgnoresColours) => [red.min(blue), red.max(blue)],
            Some(SeenLacksBlueColumn) => [red, (blue.0, 0)],
            Some(SeenLacksBlueRow) => [red, (0, blue.1)],
            Some(SeenKeyIsSum) => [(number(red, 10) + number(blue, 10), 0); 2],
            Some(SeenKeyUsesRowsAsStride) => [red, blue].map(|cell| (number(cell, self.rows), 0)),
            Some(SeenKeyInBaseSeven) => [red, blue].map(|cell| (number(cell, 7), 0)),
            _ => [red, blue],
        }
    }

    fn search(&mut self, limit: usize) -> Option<End> {
        let start = self.marbles();
        let (first_way, is_late) = match self.bug {
            Some(LimitTestedLast(way)) => (way, true),
            _ => (0, false),
        };
        let mut blues = HashSet::from([start[1]]);
        let mut seen = HashSet::from([self.key(start)]);
        // Each entry is the marbles, the depth, the parent's index and the last direction.
        let mut entries = vec![(start, 0, 0, 4)];
        let mut queue = VecDeque::from([0]);
        while let Some(index) = queue.pop_front() {
            let (mut from, depth, parent, _) = entries[index];
            if depth >= limit && !is_late {
                return Some(End::LimitReached);
            }
            for way in (0..4).map(|way| way ^ first_way) {
                let is_repeat = self.has(NeverRepeatsDirectionInTwo) && entries[parent].3 == way;
                if is_repeat
                    || self.has(NeverTilts(way))
                    || depth == 0 && self.has(FirstTiltNever(way))
                {
                    continue;
                }
                let to = self.tilt(start, from, way);
                if self.has(SkipsWhenRedIsStill) && to[0] == from[0]
                    || self.has(SkipsWhenBlueIsStill) && to[1] == from[1]
                {
                    continue;
                }
                match to.map(|cell| self.is_hole(cell)) {
                    [true, true] if self.has(BothDropEndsSearch) => {
                        return Some(End::QueueEmptied(depth));
                    }
                    [_, true] if self.has(BlueDropEndsSearch) => {
                        return Some(End::QueueEmptied(depth));
                    }
                    [_, true] if self.has(BlueDropBreaksLoop) => break,
                    [red, true] if !(red && self.has_in(BothDropWins, way)) => continue,
                    [true, _]
                        if self.has(WinNeedsNewEnd)
                            && seen.contains(&self.past_the_hole(to, way)) =>
                    {
                        continue;
                    }
                    [true, _] => {
                        let trail = std::iter::successors(Some(index), |&at| Some(entries[at].2));
                        let mut route: Vec<_> = trail.take(depth).map(|at| entries[at].3).collect();
                        route.reverse();
                        route.push(way);
                        return Some(End::Won(route));
                    }
                    [false, _] => {}
                }
                let returns =
                    self.has(RedNeverReturnsToStart) && to[0] == start[0] && from[0] != start[0];
                let is_blue_new = self.has(SeenSeparately) && blues.insert(to[1]);
                if !returns && (seen.insert(self.key(to)) || is_blue_new || self.has(NoSeenSet)) {
                    assert!(!self.has(QueueOf(entries.len())));
                    queue.push_back(entries.len());
                    entries.push((to, depth + 1, index, way));
                }
                match self.bug {
                    Some(TiltsNotUndone) => from = to,
                    Some(LettersNotErased) => self.move_letters(from, to),
                    Some(CountsTurns) => {
                        for red in cells_between(from[0], to[0], way) {
                            if red != to[1] && seen.insert([red, to[1]]) {
                                queue.push_back(entries.len());
                                entries.push(([red, to[1]], depth + 1, index, way));
                            }
                        }
                    }
                    _ => {}
                }
            }
            if entries.len() > MAX_WORK {
                return None;
            } else if depth >= limit {
                return Some(End::LimitReached);
            }
        }
        Some(End::QueueEmptied(entries[entries.len() - 1].1))
    }

    fn move_letters(&mut self, from: [Cell; 2], to: [Cell; 2]) {
        for ((row, column), letter) in from.into_iter().chain(to).zip(*b"..RB") {
            self.grid[row as usize][column as usize] = letter;
        }
    }

    fn spell(&self, mut route: Vec<usize>) -> String {
        match self.bug {
            Some(LettersSwapped) => route.iter_mut().for_each(|way| *way ^= *way / 2),
            Some(RouteBackwards) => route.reverse(),
            Some(RouteLacksLastTilt) => drop(route.pop()),
            Some(RouteBufferOfNine) => route.truncate(9),
            _ => {}
        }
        route.into_iter().map(|way| LETTERS[way]).collect()
    }
}

fn cells_between(from: Cell, to: Cell, way: usize) -> impl Iterator<Item = Cell> {
    let steps = (to.0 - from.0).abs() + (to.1 - from.1).abs();
    (1..steps).map(move |step| (from.0 + step * OFFSETS[way].0, from.1 + step * OFFSETS[way].1))
}
