//! The tuned solver against a naive one that works half by half, and against the plain rule.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;

use super::*;
use crate::cpu::Cpu;
use crate::random::Random;
use crate::search::{Outcome, Reason, Search};

/// For each tile, the tiles that share an edge with equal pips, from a drawing of the whole floor.
fn naive_neighbours(floor: &Floor) -> Vec<Vec<usize>> {
    let size = floor.size();
    let mut halves = vec![vec![None; 2 * size + 1]; size + 1];
    let mut dominoes = floor.dominoes().iter().enumerate();
    for (row, halves) in halves.iter_mut().enumerate().take(size) {
        for left in (row % 2..2 * size - 1).step_by(2) {
            let (index, domino) = dominoes.next().unwrap();
            (halves[left], halves[left + 1]) =
                (Some((index, domino.left())), Some((index, domino.right())));
        }
    }
    let mut neighbours = vec![Vec::new(); floor.dominoes().len()];
    for (row, column) in (0..size).flat_map(|row| (0..2 * size).map(move |column| (row, column))) {
        for other in [halves[row + 1][column], halves[row][column + 1]] {
            if let (Some((a, a_pips)), Some((b, b_pips))) = (halves[row][column], other)
                && a != b
                && a_pips == b_pips
            {
                neighbours[a].push(b);
                neighbours[b].push(a);
            }
        }
    }
    neighbours.iter_mut().for_each(|tiles| tiles.sort());
    neighbours
}

fn naive_path(neighbours: &[Vec<usize>]) -> Vec<Tile> {
    let mut distance = vec![usize::MAX; neighbours.len()];
    distance[0] = 0;
    let mut queue = VecDeque::from([0]);
    while let Some(tile) = queue.pop_front() {
        for &next in &neighbours[tile] {
            if distance[next] == usize::MAX {
                distance[next] = distance[tile] + 1;
                queue.push_back(next);
            }
        }
    }
    let goal = distance.iter().rposition(|&steps| steps != usize::MAX);
    let nearer = |&tile: &usize| {
        neighbours[tile].iter().copied().find(|&next| distance[next] < distance[tile])
    };
    let backwards: Vec<_> = std::iter::successors(goal, nearer).collect();
    backwards.into_iter().rev().map(Tile::from_index).collect()
}

fn check(floor: &Floor) {
    let neighbours = naive_neighbours(floor);
    for (index, expected) in neighbours.iter().enumerate() {
        let steps =
            Side::ALL.into_iter().filter_map(|side| floor.step(Tile::from_index(index), side));
        assert_eq!(
            &steps.map(Tile::index).collect::<Vec<_>>(),
            expected,
            "tile {index} of\n{floor}"
        );
    }
    let expected = naive_path(&neighbours);
    for cpu in [Cpu::PORTABLE, Cpu::detect()] {
        let path = floor.solve_on(cpu, &Search::new()).unwrap().route().unwrap();
        assert_eq!(path.tiles().collect::<Vec<_>>(), expected, "\n{floor}");
        assert_eq!(floor.replay(path.tiles()), Ok(path.goal()));
        let mut streamed = Vec::new();
        path.write_to(&mut streamed, b' ').unwrap();
        assert_eq!(String::from_utf8(streamed).unwrap(), path.to_string());
    }
}

fn floor_of(size: usize, mut pips: impl FnMut(usize) -> usize) -> Floor {
    let dominoes = (0..Floor::tiles_for(size))
        .map(|tile| Domino::new(pips(2 * tile) as u8, pips(2 * tile + 1) as u8).unwrap());
    Floor::new(size, dominoes.collect()).unwrap()
}

#[test]
fn every_very_small_floor() {
    for (size, faces) in [(1, 6usize), (2, 3), (3, 2)] {
        for number in 0..faces.pow(2 * Floor::tiles_for(size) as u32) {
            check(&floor_of(size, |half| number / faces.pow(half as u32) % faces + 1));
        }
    }
}

#[test]
fn random_floors_across_the_vector_widths() {
    let mut random = Random::new(1);
    for size in (1..=70).chain([127, 128, 129, 257]) {
        for ones in [0, 45, 60, 100] {
            check(&floor_of(size, |half| {
                if half < 2 * size || random.chance(ones) {
                    1
                } else {
                    random.between(1, 2 + ones / 15)
                }
            }));
        }
    }
}

fn winding(size: usize) -> Floor {
    floor_of(size, |half| {
        let (pair, offset) = (half / 2 / (2 * size - 1), half / 2 % (2 * size - 1));
        let door = if pair % 2 == 0 { 2 * size - 2 } else { size };
        if offset < size || offset == door { 1 } else { 2 + half % 2 }
    })
}

#[test]
fn a_winding_path_is_streamed_whole() {
    check(&winding(331));
}

#[test]
fn limits_are_kept() {
    let floor = winding(9);
    let steps = floor.solve(&Search::new()).unwrap().route().unwrap().tile_count() - 1;
    assert!(floor.solve(&Search::new().max_moves(Some(steps))).unwrap().route().is_some());
    assert_eq!(
        floor.solve(&Search::new().max_moves(Some(steps - 1))),
        Ok(Outcome::NoneWithinLimit)
    );
    let reason = |search: Search| floor.solve(&search).unwrap_err().reason;
    assert_eq!(reason(Search::new().max_memory(100)), Reason::Memory { limit: 100 });
    assert_eq!(reason(Search::new().cancel_on(&AtomicBool::new(true))), Reason::Cancelled);
}

#[test]
fn replay_names_the_first_bad_step() {
    let floor = floor_of(3, |_| 1);
    let replay = |tiles: &[u32]| floor.replay(tiles.iter().map(|&tile| Tile(tile)));
    assert_eq!(replay(&[]), Err(PathError::WrongStart));
    assert_eq!(replay(&[2, 1]), Err(PathError::WrongStart));
    assert_eq!(replay(&[1, 0]), Err(PathError::NoSuchTile { step: 2, tile: Tile(0) }));
    assert_eq!(
        replay(&[1, 2, 3, 4]),
        Err(PathError::NotTouching { step: 4, from: Tile(3), to: Tile(4) })
    );
}
