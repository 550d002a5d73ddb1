//! The usual solution: a grid of halves, and a breadth-first search over tiles.

use std::collections::VecDeque;

use Bug::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    FailsOnOneTile,
    LastTileIsNSquared,
    TileCountRoundsUp,
    EvenFloorLacksLastRow,
    GridOf(usize),
    GridIsSquare,
    TileArrayOf(usize),
    TileNumbersIn(u32),
    DistancesIn(u32),
    RingQueueOf(usize),
    PathBufferOf(usize),
    InfinityIs(usize),
    /// One of up-left, up-right, left, right, down-left and down-right.
    LacksSide(usize),
    ShortRowsLackSide(usize),
    ShortRowsNotShifted,
    PipsSwapped,
    SixIsOutOfRange,
    AnyHalfMatches,
    CrossesOnlyDoubles,
    LastColumnLeftOut,
    FirstColumnLeftOut,
    FirstRowNeverEntered,
    StartNotMarked,
    ParentOverwritten,
    ShutInPrintsNothing,
    FallbackIsLowestInLastRow,
    FallbackOnlyInLastRow,
    FallbackIsOneBeforeLast,
    StopsAtLastRow,
    HighestTileFirst,
    PathSorted,
    MarksWhenTaken,
    CopiesPath,
    SearchesVisitedList,
    RecursesOver(usize),
    /// The trace back goes wrong on a path of this many tiles, on a floor of at least this N.
    RepeatsStart {
        tiles: usize,
        from_size: usize,
    },
    /// The best tile so far starts as this one, and not as the first.
    GoalStartsAt(usize),
    /// A goal beside the start is found before any parent is noted.
    MissesGoalThrough(usize),
    CountIsOneMore,
    CountIsAlwaysOne,
    NoVisitedSet,
}

pub const BUGS: &[Bug] = &[
    FailsOnOneTile,
    LastTileIsNSquared,
    TileCountRoundsUp,
    EvenFloorLacksLastRow,
    GridOf(499),
    GridIsSquare,
    TileArrayOf(249_750),
    TileNumbersIn(15),
    TileNumbersIn(16),
    DistancesIn(16),
    RingQueueOf(1024),
    RingQueueOf(10_000),
    PathBufferOf(200_000),
    InfinityIs(100_000),
    LacksSide(0),
    LacksSide(1),
    LacksSide(4),
    LacksSide(5),
    ShortRowsLackSide(0),
    ShortRowsLackSide(2),
    ShortRowsLackSide(3),
    ShortRowsNotShifted,
    PipsSwapped,
    SixIsOutOfRange,
    AnyHalfMatches,
    CrossesOnlyDoubles,
    LastColumnLeftOut,
    FirstColumnLeftOut,
    FirstRowNeverEntered,
    StartNotMarked,
    ParentOverwritten,
    ShutInPrintsNothing,
    FallbackIsLowestInLastRow,
    FallbackOnlyInLastRow,
    FallbackIsOneBeforeLast,
    StopsAtLastRow,
    HighestTileFirst,
    PathSorted,
    MarksWhenTaken,
    CopiesPath,
    SearchesVisitedList,
    RecursesOver(100_000),
    RepeatsStart { tiles: 1, from_size: 1 },
    RepeatsStart { tiles: 1, from_size: 4 },
    RepeatsStart { tiles: 2, from_size: 2 },
    RepeatsStart { tiles: 2, from_size: 3 },
    GoalStartsAt(0),
    GoalStartsAt(2),
    MissesGoalThrough(3),
    MissesGoalThrough(5),
    CountIsOneMore,
    CountIsAlwaysOne,
    NoVisitedSet,
];

/// The simple steps at which a search counts as out of time. Taking from the queue costs 1,000.
const MAX_WORK: usize = 2_000_000_000;
const SIDES: [(usize, isize, isize); 6] =
    [(0, -1, 0), (1, -1, 0), (0, 0, -1), (1, 0, 1), (0, 1, 0), (1, 1, 0)];

struct Program {
    bug: Option<Bug>,
    /// The tile on each half, or 0, and its pips.
    grid: Vec<Vec<(usize, usize)>>,
    /// The row and column of each tile's left half.
    places: Vec<(usize, usize)>,
}

pub fn solve(bug: Option<Bug>, _: &str, input: &str) -> Option<String> {
    let program = Program::read(bug, input);
    let mut path = program.search()?;
    match bug {
        Some(PathSorted) => path.sort_unstable(),
        Some(ShutInPrintsNothing) if path.len() == 1 => path.clear(),
        Some(PathBufferOf(most) | RecursesOver(most)) => assert!(path.len() <= most),
        Some(RepeatsStart { tiles, from_size })
            if path.len() == tiles && program.grid.len() >= from_size =>
        {
            path.insert(0, 1)
        }
        Some(GoalStartsAt(tile)) if path == [1] => path[0] = tile,
        Some(MissesGoalThrough(side)) if program.step(1, side) == path.last().copied() => {
            path.truncate(1)
        }
        _ => {}
    }
    let count = match bug {
        Some(CountIsOneMore) => path.len() + 1,
        Some(CountIsAlwaysOne) => 1,
        _ => path.len(),
    };
    let tiles: Vec<_> = path.iter().map(usize::to_string).collect();
    Some(format!("{count}\n{}\n", tiles.join(" ")))
}

impl Program {
    fn read(bug: Option<Bug>, input: &str) -> Self {
        let mut numbers = input.split_ascii_whitespace().map(|word| word.parse::<usize>().unwrap());
        let size = numbers.next().unwrap();
        assert!(size > 1 || bug != Some(FailsOnOneTile));
        let (height, width) = match bug {
            Some(GridOf(side)) => (side, 2 * side),
            Some(GridIsSquare) => (501, 501),
            _ => (size, 2 * size),
        };
        let mut program =
            Self { bug, grid: vec![vec![(0, 0); width]; height], places: vec![(0, 0)] };
        for row in 0..if program.has(EvenFloorLacksLastRow) { size - 1 + size % 2 } else { size } {
            let shift = if program.has(ShortRowsNotShifted) { 0 } else { row % 2 };
            for column in (0..size - row % 2).map(|place| 2 * place + shift) {
                let tile = program.places.len();
                assert!(!program.has(TileArrayOf(tile)));
                for half in if program.has(PipsSwapped) { [1, 0] } else { [0, 1] } {
                    program.grid[row][column + half] = (tile, numbers.next().unwrap());
                }
                program.places.push((row, column));
            }
        }
        program
    }

    // The innermost loops ask this, and inlined it is one comparison.
    #[inline(always)]
    fn has(&self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }

    fn pips(&self, tile: usize) -> [usize; 2] {
        let (row, column) = self.places[tile];
        [self.grid[row][column].1, self.grid[row][column + 1].1]
    }

    fn step(&self, tile: usize, side: usize) -> Option<usize> {
        let ((row, left), (half, down, right)) = (self.places[tile], SIDES[side]);
        let (to_row, to_column) =
            (row.checked_add_signed(down)?, (left + half).checked_add_signed(right)?);
        let &(next, pips) = self.grid.get(to_row)?.get(to_column).filter(|half| half.0 > 0)?;
        let own = self.pips(tile);
        let is_open = match self.bug {
            Some(AnyHalfMatches) => return own.contains(&pips).then_some(next),
            Some(LacksSide(lacking)) => side != lacking,
            Some(ShortRowsLackSide(lacking)) => side != lacking || row % 2 == 0,
            Some(SixIsOutOfRange) => pips < 6,
            Some(CrossesOnlyDoubles) => tile == 1 || own[0] == own[1],
            Some(LastColumnLeftOut) => to_column + 2 < self.grid[0].len(),
            Some(FirstColumnLeftOut) => to_column > 1,
            Some(FirstRowNeverEntered) => to_row > 0 || row == 0,
            _ => true,
        };
        (is_open && own[half] == pips).then_some(next)
    }

    fn search(&self) -> Option<Vec<usize>> {
        let count = self.places.len();
        let (mut parents, mut distances) = (vec![0; count], vec![0usize; count]);
        let mut is_taken = vec![false; count];
        distances[1] = usize::from(!self.has(StartNotMarked));
        let (mut queue, mut work, mut taken) = (VecDeque::from([1]), 0, 0);
        while let Some(tile) = queue.pop_front() {
            is_taken[tile] = true;
            taken += 1;
            work += match self.bug {
                Some(CopiesPath) => distances[tile],
                Some(SearchesVisitedList) => 3 * taken,
                _ => 1000,
            };
            if work > MAX_WORK {
                return None;
            } else if tile == count - 1
                || self.has(StopsAtLastRow) && self.places[tile].0 == self.grid.len() - 1
            {
                break;
            }
            for next in (0..6).filter_map(|side| self.step(tile, side)) {
                let distance = match self.bug {
                    Some(DistancesIn(bits)) => (distances[tile] + 1) % (1 << bits),
                    Some(InfinityIs(most)) if distances[tile] >= most => continue,
                    _ => distances[tile] + 1,
                };
                if self.has(ParentOverwritten) && !is_taken[next] {
                    parents[next] = tile;
                }
                if distances[next] == 0 {
                    (parents[next], distances[next]) = (tile, distance);
                } else if !self.has(NoVisitedSet) && (is_taken[next] || !self.has(MarksWhenTaken)) {
                    continue;
                }
                if self.has(RingQueueOf(queue.len())) {
                    queue.clear();
                }
                queue.push_back(next);
            }
            if self.has(HighestTileFirst) {
                queue.make_contiguous().sort_unstable_by(|a, b| b.cmp(a));
            }
        }

        let mut path = vec![self.goal(&parents)];
        while let parent @ 1.. = parents[path[path.len() - 1]] {
            path.push(if let Some(TileNumbersIn(bits)) = self.bug {
                parent % (1 << bits)
            } else {
                parent
            });
            if path.len() > count {
                return None;
            }
        }
        path.reverse();
        Some(path)
    }

    fn goal(&self, parents: &[usize]) -> usize {
        let (size, last) = (self.grid.len(), parents.len() - 1);
        let highest = (2..=last).rfind(|&tile| parents[tile] > 0).unwrap_or(1);
        let row = self.places[highest].0;
        match self.bug {
            Some(TileCountRoundsUp) if size > 1 => {
                (1..=size * size - size.div_ceil(2)).rfind(|&tile| parents[tile] > 0).unwrap_or(1)
            }
            _ if highest == last && !self.has(LastTileIsNSquared) => last,
            Some(LastTileIsNSquared) if highest == last => size * size,
            Some(FallbackIsOneBeforeLast) => last - 1,
            Some(FallbackOnlyInLastRow) if row + 1 < size => 1,
            Some(FallbackIsLowestInLastRow) => (2..=highest)
                .find(|&tile| self.places[tile].0 == row && parents[tile] > 0)
                .unwrap_or(1),
            _ => highest,
        }
    }
}
