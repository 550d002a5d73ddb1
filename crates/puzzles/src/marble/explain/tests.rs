use std::collections::BTreeSet;

use super::*;
use crate::marble::{Cell, Color, Direction, Position, Square};
use crate::random::Random;

fn random_board(random: &mut Random) -> Board {
    let (rows, columns) = (random.between(2, 5), random.between(3, 5));
    let mut squares = vec![Square::Hole, Square::Red];
    for piece in [Square::Blue, Square::Blue, Square::Red, Square::Hole] {
        squares.extend(random.chance(if piece == Square::Blue { 60 } else { 25 }).then_some(piece));
    }
    squares.resize_with(rows * columns, || {
        if random.chance(25) { Square::Wall } else { Square::Floor }
    });
    random.shuffle(&mut squares);
    Board::new(rows, columns, squares).unwrap()
}

/// The fewest tilts from `start` that end in a `goal` tilt, going on only after tilts that `pass`.
fn fewest(
    board: &Board,
    start: &Position,
    pass: fn(&Tilt) -> bool,
    goal: fn(&Tilt) -> bool,
) -> Option<usize> {
    let (mut seen, mut level) = (BTreeSet::from([start.clone()]), vec![start.clone()]);
    for depth in 1.. {
        let tilts = level.iter().flat_map(|from| Direction::ALL.map(|way| board.tilt(from, way)));
        let tilts: Vec<Tilt> = tilts.collect();
        if tilts.is_empty() || tilts.iter().any(goal) {
            return tilts.first().map(|_| depth);
        }
        level = tilts.into_iter().filter(pass).map(|tilt| tilt.after).collect();
        level.retain(|position| seen.insert(position.clone()));
    }
    None
}

/// Every cell that a red marble ever rolls over, if play goes on after a loss.
fn crossed_by_red(board: &Board) -> Vec<Cell> {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![board.start().clone()]);
    let mut crossed = BTreeSet::new();
    while let Some(from) = waiting.pop() {
        for tilt in Direction::ALL.map(|way| board.tilt(&from, way)) {
            for roll in tilt.rolls.iter().filter(|roll| roll.color == Color::Red) {
                let (first, last) = (roll.from.min(roll.to), roll.from.max(roll.to));
                let is_in_line = |cell: &Cell| (first.column..=last.column).contains(&cell.column);
                crossed.extend(
                    board.cells().filter(|cell| (first..=last).contains(cell) && is_in_line(cell)),
                );
            }
            waiting.extend(seen.insert(tilt.after.clone()).then_some(tilt.after));
        }
    }
    crossed.into_iter().collect()
}

fn is_open(tilt: &Tilt) -> bool {
    tilt.status() == Status::Open
}

fn is_won(tilt: &Tilt) -> bool {
    tilt.status() == Status::Won
}

fn has_no_red(tilt: &Tilt) -> bool {
    tilt.after.cells(Color::Red).next().is_none()
}

#[test]
fn the_reason_given_is_the_true_one() {
    let (mut random, mut met) = (Random::new(1), [0; 5]);
    for _ in 0..1500 {
        let board = random_board(&mut random);
        let Explanation { verdict, tilts, .. } =
            board.explain(&Search::new().max_moves(Some(3))).unwrap();
        let win = fewest(&board, board.start(), is_open, is_won);
        let together = fewest(&board, board.start(), is_open, has_no_red);
        let ever = fewest(&board, board.start(), |_| true, has_no_red);
        let (kind, length) = match &verdict {
            Conclusion::Solved(_) => (0, win.filter(|&tilts| tilts <= 3)),
            Conclusion::OverLimit { .. } => (1, win.filter(|&tilts| tilts > 3)),
            Conclusion::Unsolvable(Obstacle::RedDropsWithBlue(_)) => {
                (2, together.filter(|_| win.is_none()))
            }
            Conclusion::Unsolvable(Obstacle::BlueDropsFirst(_)) => {
                (3, ever.filter(|_| together.is_none()))
            }
            Conclusion::Unsolvable(Obstacle::RedNeverDrops { reach }) => {
                assert_eq!(*reach, crossed_by_red(&board), "\n{board}");
                (4, ever.is_none().then_some(0))
            }
            other => panic!("{other:?} for\n{board}"),
        };
        assert_eq!(length, Some(tilts.len()), "{verdict:?} for\n{board}");
        assert!(tilts.last().is_none_or(has_no_red));
        met[kind] += 1;
    }
    assert!(met.iter().all(|&boards| boards > 10), "{met:?}");
}

#[test]
fn a_review_finds_what_searching_after_every_tilt_finds() {
    let (mut random, search) = (Random::new(2), Search::new());
    for _ in 0..1500 {
        let board = random_board(&mut random);
        let best = board.solve(&search).unwrap().route();
        let mut route = best.as_deref().unwrap_or_default().to_vec();
        route.truncate(random.between(0, route.len()));
        route.extend((0..random.below(5)).map(|_| *random.pick(&Direction::ALL)));
        let shortest = best.map(|best| best.len());
        let review = board.review(route.clone().into(), shortest, &search).unwrap();

        let left = review.tilts.iter().map(|tilt| match tilt.status() {
            Status::Open => fewest(&board, &tilt.after, is_open, is_won),
            Status::Won => Some(0),
            Status::Lost => None,
        });
        let left: Vec<_> = std::iter::once(shortest).chain(left).collect();
        let played = review.tilts.len();
        let total = |step: usize| left[step].map(|left| step + left);
        let is_lost = |step: usize| review.tilts[step - 1].status() == Status::Lost;
        let first = (1..=played).find(|&step| total(step) != shortest || is_lost(step));
        let first = first.or((played < route.len()).then_some(played + 1));
        assert_eq!(review.fault.map(|(step, _)| step), first, "{route:?} on\n{board}");
        match review.fault {
            Some((step, BadTilt::Detour { total: told, .. })) => {
                assert_eq!(total(step), Some(told))
            }
            Some((step, BadTilt::DeadEnd { .. })) => {
                assert!(total(step).is_none() && !is_lost(step))
            }
            Some((step, BadTilt::Loses)) => assert!(is_lost(step)),
            Some((_, BadTilt::AfterTheEnd)) => assert!(!is_open(&review.tilts[played - 1])),
            None => {}
        }
        match review.end {
            End::Won => assert_eq!(left[played], Some(0)),
            End::Lost => assert!(is_lost(played)),
            End::Stuck { since } => assert_eq!(left.iter().position(Option::is_none), Some(since)),
            End::Open { remaining, .. } => assert_eq!(left[played], Some(remaining)),
        }
    }
}

#[test]
fn following_the_hints_plays_a_shortest_route() {
    let (mut random, search) = (Random::new(3), Search::new());
    for _ in 0..300 {
        let (board, mut route) = (random_board(&mut random), Vec::new());
        while let End::Open { next, .. } =
            board.hint_after(&route.clone().into(), &search).unwrap().end
        {
            route.push(next);
        }
        assert_eq!(board.solve(&search).unwrap().route().unwrap_or_default(), route.into());
    }
}

#[test]
fn with_no_room_to_search_only_walls_give_a_reason() {
    let tight = Search::new().max_memory(1);
    let find = |board: &str| obstacle::find(&board.parse().unwrap(), &tight).unwrap();
    assert!(matches!(find("R.#O"), Obstacle::RedNeverDrops { reach } if reach.len() == 2));
    assert_eq!(find("R..\n.O.\n..."), Obstacle::Undetermined);
}
