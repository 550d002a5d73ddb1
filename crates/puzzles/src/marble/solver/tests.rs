//! Every tuned search against a naive one, which shares no code with them or with the plain rule.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::*;
use crate::cpu::Cpu;
use crate::marble::{Cell, Square, Status};
use crate::random::Random;
use crate::search::Reason;

/// Nudges marbles one cell at a time until none moves. Says whether a blue one dropped.
fn naive_tilt(squares: &mut [Square], columns: usize, direction: Direction) -> bool {
    let rows = squares.len() / columns;
    let (mut moved, mut dropped_blue) = (true, false);
    while std::mem::take(&mut moved) {
        for from in 0..squares.len() {
            let to = match direction {
                _ if !matches!(squares[from], Square::Red | Square::Blue) => continue,
                Direction::Left if from % columns > 0 => from - 1,
                Direction::Right if from % columns + 1 < columns => from + 1,
                Direction::Up if from / columns > 0 => from - columns,
                Direction::Down if from / columns + 1 < rows => from + columns,
                _ => continue,
            };
            match squares[to] {
                Square::Floor => squares[to] = squares[from],
                Square::Hole => dropped_blue |= squares[from] == Square::Blue,
                _ => continue,
            }
            (squares[from], moved) = (Square::Floor, true);
        }
    }
    dropped_blue
}

struct Expected {
    outcome: Outcome<Route>,
    census: Census,
    red_drops_with_blue: Option<Route>,
}

/// `None` for a board with more than `most` positions.
fn naive_census(board: &Board, most: usize) -> Option<Expected> {
    let mut seen = BTreeMap::from([(board.squares().to_vec(), (0, 0))]);
    let mut level = vec![(board.squares().to_vec(), Vec::new(), 1u64)];
    let (mut levels, mut win, mut wins, mut with_blue) = (Vec::new(), None, 0, None);
    while !level.is_empty() && win.is_none() {
        levels.push(level.len() as u64);
        let mut next: Vec<(Vec<Square>, Vec<Direction>, u64)> = Vec::new();
        for (squares, route, routes) in level {
            for direction in Direction::ALL {
                let (mut after, route) = (squares.clone(), [&route[..], &[direction]].concat());
                match (
                    naive_tilt(&mut after, board.columns(), direction),
                    after.contains(&Square::Red),
                ) {
                    (false, false) => (win, wins) = (win.or(Some(route)), wins + routes),
                    (true, false) => with_blue = with_blue.or(Some(route)),
                    (true, true) => {}
                    (false, true) => {
                        let (depth, index) =
                            *seen.entry(after.clone()).or_insert((levels.len(), next.len()));
                        if depth == levels.len() && index == next.len() {
                            next.push((after, route, routes));
                        } else if depth == levels.len() {
                            next[index].2 += routes;
                        }
                    }
                }
            }
        }
        if seen.len() > most {
            return None;
        }
        level = next;
    }
    let red_drops_with_blue = with_blue.filter(|_| win.is_none()).map(Route::from);
    let outcome = win.map_or(Outcome::Unsolvable, |route| Outcome::Solved(route.into()));
    Some(Expected {
        outcome,
        census: Census { levels, shortest_routes: wins.into() },
        red_drops_with_blue,
    })
}

fn random_board(
    random: &mut Random,
    rows: usize,
    columns: usize,
    pieces: [usize; 3],
) -> Option<Board> {
    let walls = random.below(45);
    let mut squares: Vec<_> = [Square::Red, Square::Blue, Square::Hole]
        .into_iter()
        .zip(pieces)
        .flat_map(|(square, count)| std::iter::repeat_n(square, count))
        .collect();
    squares.resize_with(rows * columns, || {
        if random.chance(walls) { Square::Wall } else { Square::Floor }
    });
    random.shuffle(&mut squares);
    Board::new(rows, columns, squares).ok()
}

/// Returns whether the board could be checked.
fn check(board: &Board, most: usize) -> bool {
    let Some(expected) = naive_census(board, most) else { return false };
    let search = Search::new();
    assert_eq!(board.solve(&search).unwrap(), expected.outcome, "\n{board}");
    assert_eq!(board.census(&expected.outcome, &search).unwrap(), expected.census, "\n{board}");
    if expected.outcome == Outcome::Unsolvable {
        let route = board.route_dropping_blue_too(&search).unwrap();
        assert_eq!(route, expected.red_drops_with_blue, "\n{board}");
    }
    for (cpu, pruning, piece_words) in
        [(Cpu::PORTABLE, Pruning::Stranded, 3), (Cpu::detect(), Pruning::None, 4096)]
    {
        let find = FindRoute { cpu, piece_words, ..FindRoute::new(&search, Step::Won) };
        assert_eq!(space::with_space(board, pruning, find).unwrap(), expected.outcome, "\n{board}");
    }
    if let Outcome::Solved(route) = &expected.outcome {
        assert_eq!(board.replay(route).unwrap().last().unwrap().status(), Status::Won);
        assert_eq!(board.solve(&search.max_moves(Some(route.len()))).unwrap(), expected.outcome);
        let too_few = search.max_moves(Some(route.len() - 1));
        assert_eq!(board.solve(&too_few).unwrap(), Outcome::NoneWithinLimit, "\n{board}");
    }
    true
}

#[test]
fn every_board_of_up_to_six_cells() {
    const KINDS: [Square; 5] =
        [Square::Wall, Square::Floor, Square::Hole, Square::Red, Square::Blue];
    for (rows, columns) in [(1, 2), (2, 1), (2, 2), (1, 6), (6, 1), (2, 3), (3, 2)] {
        let cells = (rows * columns) as u32;
        for number in 0..5usize.pow(cells) {
            let squares = (0..cells).map(|cell| KINDS[number / 5usize.pow(cell) % 5]).collect();
            if let Ok(board) = Board::new(rows, columns, squares) {
                assert!(check(&board, usize::MAX));
            }
        }
    }
}

#[test]
fn every_two_marble_board_of_three_by_three() {
    let mut solver = SmallSolver::default();
    for places in (0..9 * 9 * 9).map(|number| [number % 9, number / 9 % 9, number / 81]) {
        let mask: usize = places.iter().fold(0, |mask, place| mask | 1 << place);
        for walls in (0..512).filter(|walls| walls & mask == 0 && mask.count_ones() == 3) {
            let mut squares: Vec<_> =
                (0..9).map(|at| [Square::Floor, Square::Wall][walls >> at & 1]).collect();
            for (place, piece) in places.into_iter().zip([Square::Red, Square::Blue, Square::Hole])
            {
                squares[place] = piece;
            }
            let board = Board::new(3, 3, squares).unwrap();
            let expected = naive_census(&board, usize::MAX).unwrap().outcome.route();
            assert_eq!(
                solver.solve(SmallBoard::of(&board).unwrap()),
                expected.as_deref(),
                "\n{board}"
            );
        }
    }
}

#[test]
fn two_marbles_across_the_size_boundaries() {
    let mut random = Random::new(1);
    let mut solver = SmallSolver::default();
    for (rows, columns) in (1..=10).flat_map(|rows| (1..=10).map(move |columns| (rows, columns))) {
        for _ in 0..if rows == 8 && columns == 8 { 2000 } else { 30 } {
            let Some(board) = random_board(&mut random, rows, columns, [1, 1, 1]) else { continue };
            assert!(check(&board, usize::MAX));
            if let Some(small) = SmallBoard::of(&board) {
                let vector = Cpu::detect().run(
                    #[inline(always)]
                    || solver.solve(small).map(<[_]>::to_vec),
                );
                assert_eq!(vector.as_deref(), solver.solve(small), "\n{board}");
            }
        }
    }
    for (rows, columns) in [(15, 16), (16, 17), (31, 33), (2, 257), (255, 3), (1000, 2), (2, 1000)]
    {
        for _ in 0..5 {
            assert!(check(
                &random_board(&mut random, rows, columns, [1, 1, 1]).unwrap(),
                usize::MAX
            ));
        }
    }
}

#[test]
fn many_marbles_across_the_key_widths() {
    let mut random = Random::new(2);
    let mut checked = 0;
    for _ in 0..700 {
        let (rows, columns) = (random.between(2, 12), random.between(2, 12));
        let most = *random.pick(&[2, 2, 3, 5, 20]);
        let pieces = [random.between(1, most), random.between(0, most), random.between(1, 3)];
        let board = random_board(&mut random, rows, columns, pieces);
        checked += usize::from(board.is_some_and(|board| check(&board, 600)));
    }
    assert!(checked > 400, "only {checked} boards were small enough");
}

/// Boards with too many positions to search naively are still compared tilt by tilt.
#[test]
fn every_space_and_the_plain_rule_tilt_alike() {
    struct Successors;
    impl space::OnSpace for Successors {
        type Output = (Vec<u64>, Vec<(Step, Vec<u64>)>);
        fn run(self, space: &impl space::Space) -> Self::Output {
            let mut all = Vec::new();
            let keep = |_, step, key: &[u64]| all.push((step, key.to_vec()));
            space.expand(&space.start(), space::Axes::BOTH, &mut space.scratch(), keep);
            (space.start(), all)
        }
    }
    let mut random = Random::new(3);
    for _ in 0..3000 {
        let side = *random.pick(&[8, 8, 12, 40]);
        let (rows, columns) = (random.between(side / 2, side), random.between(side / 2, side));
        let most = *random.pick(&[3, 6, 10, 60]);
        let pieces = [random.between(1, most), random.between(0, most), random.between(1, 2)];
        let Some(board) = random_board(&mut random, rows, columns, pieces) else { continue };
        let (_, successors) = space::with_space(&board, Pruning::None, Successors);
        for (direction, (step, key)) in Direction::ALL.into_iter().zip(successors) {
            let mut squares = board.squares().to_vec();
            let dropped_blue = naive_tilt(&mut squares, columns, direction);
            let reds = squares.iter().filter(|&&square| square == Square::Red).count();
            assert_eq!(
                step,
                Step::of(reds < board.count(Square::Red), dropped_blue, reds > 0, false)
            );

            let tilt = board.tilt(board.start(), direction);
            assert_eq!(tilt.status() == Status::Lost, dropped_blue);
            if tilt.status() == Status::Open {
                let after = board.starting_from(&tilt.after);
                assert_eq!(after.squares(), squares, "\n{board}{direction}");
                let (mut expected, _) = space::with_space(&after, Pruning::None, Successors);
                expected.resize(key.len(), 0);
                assert_eq!(key, expected, "\n{board}{direction}");
            }
        }
    }
}

#[test]
fn a_red_marble_that_cannot_turn_in_time_is_stranded() {
    let board: Board = "R....B.\n###.###\n###O###".parse().unwrap();
    let stretches = stretches::Stretches::of(&board, Pruning::Stranded);
    assert!(stretches.is_stranded(Cell { row: 0, column: 0 }));
    assert!(!stretches.is_stranded(Cell { row: 0, column: 3 }));
}

/// A solvable board with a level of several pieces.
fn crowded() -> Board {
    let mut random = Random::new(4);
    let large = |board: &Board| {
        let search = Search::new().max_memory(32 << 20);
        let census = board.solve(&search).and_then(|outcome| board.census(&outcome, &search));
        census.is_ok_and(|census| {
            census.levels.iter().max() > Some(&5000) && census.shortest_routes > 0u8.into()
        })
    };
    std::iter::repeat_with(|| random_board(&mut random, 8, 8, [4, 4, 1]))
        .flatten()
        .find(large)
        .unwrap()
}

#[test]
fn threads_change_neither_the_route_nor_the_point_of_giving_up() {
    let board = crowded();
    let solved = board.solve(&Search::new()).unwrap();
    assert_eq!(solved, board.solve(&Search::new().threads(3)).unwrap());

    let tight = Search::new().max_memory(400_000);
    let gave_up = board.solve(&tight).unwrap_err();
    assert_eq!(Err(gave_up), board.solve(&tight.threads(3)));
    assert_eq!(gave_up.reason, Reason::Memory { limit: 400_000 });
    assert!(gave_up.progress.memory <= 400_000);
    assert!((1..solved.route().unwrap().len()).contains(&gave_up.progress.depth));
}

#[test]
fn an_observer_sees_every_depth_and_can_cancel() {
    let (stop, depths) = (AtomicBool::new(false), Mutex::new(Vec::new()));
    let observer = |progress: Progress| {
        depths.lock().unwrap().push(progress.depth);
        stop.store(progress.depth == 3, Ordering::Relaxed);
    };
    let gave_up =
        crowded().solve(&Search::new().on_progress(&observer).cancel_on(&stop)).unwrap_err();
    assert_eq!((gave_up.reason, gave_up.progress.depth), (Reason::Cancelled, 3));
    assert_eq!(*depths.lock().unwrap(), [0, 1, 2, 3]);
}
