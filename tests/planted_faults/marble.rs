//! The usual solution: roll each marble alone, then step back the one that went farther.

use std::collections::{HashSet, VecDeque};

use Fault::*;

/// A number names a direction, in the order of `LETTERS`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    SizesSwapped,
    ReadsOneDigitSizes,
    ArraysOfNine,
    BoundsUseRowsTwice,
    BoundsUseColumnsTwice,
    ElseIfFindsOneMarbleARow,
    StartCellsStayWalls,
    BlueStartStaysWall,
    RollsAtMostSix(usize),
    BlueRollsAtMostSix,
    StepsBackWrongMarble(usize),
    AlwaysStepsBackRed,
    AlwaysStepsBackBlue,
    DistanceFromStart,
    StepsBackBeforeHoleTest,
    CollisionIsDiscarded,
    NeverTilts(usize),
    FirstTiltNever(usize),
    SkipsWhenRedIsStill,
    SkipsWhenBlueIsStill,
    BlueDropBreaksLoop,
    BothDropEndsSearch,
    NeverRepeatsDirectionInTwo,
    SeenIgnoresColours,
    SeenLacksBlueColumn,
    SeenLacksBlueRow,
    SeenKeyIsSum,
    SeenKeyUsesRowsAsStride,
    SeenKeyInBaseSeven,
    RedNeverReturnsToStart,
    QueueOf(usize),
    NoSeenSet,
    GivesUpAfter(usize),
    LettersSwapped,
    RouteBackwards,
    RouteLacksLastTilt,
    RouteBufferOfNine,
    RouteAfterMinusOne,
}

const LETTERS: [char; 4] = ['L', 'R', 'U', 'D'];
const OFFSETS: [Cell; 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];
/// The queue entries at which a search counts as out of time.
const MOST_WORK: usize = 5_000_000;

type Cell = (i32, i32);

pub fn faults(problem: &str) -> Vec<Fault> {
    let mut faults = vec![
        SizesSwapped,
        ReadsOneDigitSizes,
        ArraysOfNine,
        BoundsUseRowsTwice,
        BoundsUseColumnsTwice,
        ElseIfFindsOneMarbleARow,
        StartCellsStayWalls,
        BlueStartStaysWall,
        BlueRollsAtMostSix,
        AlwaysStepsBackRed,
        AlwaysStepsBackBlue,
        DistanceFromStart,
        StepsBackBeforeHoleTest,
        CollisionIsDiscarded,
        SkipsWhenRedIsStill,
        SkipsWhenBlueIsStill,
        BlueDropBreaksLoop,
        BothDropEndsSearch,
        NeverRepeatsDirectionInTwo,
        SeenIgnoresColours,
        SeenLacksBlueColumn,
        SeenLacksBlueRow,
        SeenKeyIsSum,
        SeenKeyUsesRowsAsStride,
        SeenKeyInBaseSeven,
        RedNeverReturnsToStart,
        QueueOf(100),
        QueueOf(256),
    ];
    for fault in [RollsAtMostSix, StepsBackWrongMarble, NeverTilts, FirstTiltNever] {
        faults.extend((0..4).map(fault));
    }
    match problem {
        "15653" => {
            faults.extend([NoSeenSet, GivesUpAfter(20), GivesUpAfter(64), GivesUpAfter(100)])
        }
        "15644" => faults.extend([
            LettersSwapped,
            RouteBackwards,
            RouteLacksLastTilt,
            RouteBufferOfNine,
            RouteAfterMinusOne,
        ]),
        _ => {}
    }
    faults
}

struct Program<'a> {
    fault: Option<Fault>,
    grid: Vec<&'a [u8]>,
    rows: i32,
    columns: i32,
}

pub fn solve(fault: Option<Fault>, problem: &str, input: &str) -> Option<String> {
    let mut words = input.split_whitespace();
    let mut size = || {
        let digits = words.next().unwrap();
        (if fault == Some(ReadsOneDigitSizes) { &digits[..1] } else { digits })
            .parse::<i32>()
            .unwrap()
    };
    let (mut rows, mut columns) = (size(), size());
    if fault == Some(SizesSwapped) {
        (rows, columns) = (columns, rows);
    }
    assert!(fault != Some(ArraysOfNine) || rows.max(columns) <= 9);
    let program = Program { fault, grid: words.map(str::as_bytes).collect(), rows, columns };
    let limit = match fault {
        Some(GivesUpAfter(limit)) => limit,
        _ if problem == "15653" => usize::MAX,
        _ => 10,
    };
    Some(match (problem, program.search(limit)?) {
        ("13459", route) => format!("{}\n", u8::from(route.is_some())),
        (_, None) if fault == Some(RouteAfterMinusOne) => "-1\nL\n".to_owned(),
        (_, None) => "-1\n".to_owned(),
        ("15644", Some(route)) => format!("{}\n{}\n", route.len(), program.spell(route)),
        (_, Some(route)) => format!("{}\n", route.len()),
    })
}

impl Program<'_> {
    fn has(&self, fault: Fault) -> bool {
        self.fault == Some(fault)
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

    fn roll(&self, mut cell: Cell, way: usize, is_blue: bool) -> Cell {
        let is_short = self.has(RollsAtMostSix(way)) || is_blue && self.has(BlueRollsAtMostSix);
        for _ in 0..if is_short { 6 } else { 10 } {
            let next = (cell.0 + OFFSETS[way].0, cell.1 + OFFSETS[way].1);
            let is_blocked = match (self.at(next), self.fault) {
                (b'#', _)
                | (b'R' | b'B', Some(StartCellsStayWalls))
                | (b'B', Some(BlueStartStaysWall)) => true,
                (_, Some(BoundsUseRowsTwice)) => next.1 >= self.rows,
                (_, Some(BoundsUseColumnsTwice)) => next.0 >= self.columns,
                _ => false,
            };
            if is_blocked || self.at(cell) == b'O' {
                break;
            }
            cell = next;
        }
        cell
    }

    fn tilt(&self, start: [Cell; 2], from: [Cell; 2], way: usize) -> [Cell; 2] {
        let mut to = [self.roll(from[0], way, false), self.roll(from[1], way, true)];
        if to[0] == to[1] && (self.at(to[0]) != b'O' || self.has(StepsBackBeforeHoleTest)) {
            let origins = if self.has(DistanceFromStart) { start } else { from };
            let [red, blue] =
                origins.map(|cell| (cell.0 - to[0].0).abs() + (cell.1 - to[0].1).abs());
            let behind = match self.fault {
                Some(CollisionIsDiscarded) => return from,
                Some(AlwaysStepsBackRed) => 0,
                Some(AlwaysStepsBackBlue) => 1,
                _ => usize::from((blue > red) != self.has(StepsBackWrongMarble(way))),
            };
            to[behind] = (to[0].0 - OFFSETS[way].0, to[0].1 - OFFSETS[way].1);
        }
        to
    }

    fn key(&self, [red, blue]: [Cell; 2]) -> [Cell; 2] {
        let number = |cell: Cell, stride| cell.0 * stride + cell.1;
        match self.fault {
            Some(SeenIgnoresColours) => [red.min(blue), red.max(blue)],
            Some(SeenLacksBlueColumn) => [red, (blue.0, 0)],
            Some(SeenLacksBlueRow) => [red, (0, blue.1)],
            Some(SeenKeyIsSum) => [(number(red, 10) + number(blue, 10), 0); 2],
            Some(SeenKeyUsesRowsAsStride) => [red, blue].map(|cell| (number(cell, self.rows), 0)),
            Some(SeenKeyInBaseSeven) => [red, blue].map(|cell| (number(cell, 7), 0)),
            _ => [red, blue],
        }
    }

    fn search(&self, limit: usize) -> Option<Option<Vec<usize>>> {
        let start = self.marbles();
        let mut seen = HashSet::from([self.key(start)]);
        // Each entry is the marbles, the depth, the parent's index and the last direction.
        let mut entries = vec![(start, 0, 0, 4)];
        let mut queue = VecDeque::from([0]);
        while let Some(index) = queue.pop_front().filter(|&index| entries[index].1 < limit) {
            let (from, depth, parent, _) = entries[index];
            for way in 0..4 {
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
                match to.map(|cell| self.at(cell) == b'O') {
                    [true, true] if self.has(BothDropEndsSearch) => return Some(None),
                    [_, true] if self.has(BlueDropBreaksLoop) => break,
                    [_, true] => continue,
                    [true, false] => {
                        let trail = std::iter::successors(Some(index), |&at| Some(entries[at].2));
                        let mut route: Vec<_> = trail.take(depth).map(|at| entries[at].3).collect();
                        route.reverse();
                        route.push(way);
                        return Some(Some(route));
                    }
                    [false, false] => {}
                }
                let returns =
                    self.has(RedNeverReturnsToStart) && to[0] == start[0] && from[0] != start[0];
                if !returns && (seen.insert(self.key(to)) || self.has(NoSeenSet)) {
                    assert!(!self.has(QueueOf(entries.len())));
                    queue.push_back(entries.len());
                    entries.push((to, depth + 1, index, way));
                }
            }
            if entries.len() > MOST_WORK {
                return None;
            }
        }
        Some(None)
    }

    fn spell(&self, mut route: Vec<usize>) -> String {
        match self.fault {
            Some(LettersSwapped) => route.iter_mut().for_each(|way| *way ^= *way / 2),
            Some(RouteBackwards) => route.reverse(),
            Some(RouteLacksLastTilt) => drop(route.pop()),
            Some(RouteBufferOfNine) => route.truncate(9),
            _ => {}
        }
        route.into_iter().map(|way| LETTERS[way]).collect()
    }
}
