//! Makes smaller and simpler floors from a failing one.

use tiltile_puzzles::domino::generate::Shape;
use tiltile_puzzles::domino::{Domino, Floor};
use tiltile_puzzles::puzzle::Puzzle;
use tiltile_puzzles::random::Random;

use super::Change;

/// The largest N whose pips are simplified. Nobody reads a larger floor tile by tile.
const READABLE: usize = 12;

/// Returns smaller floors, the smallest first: the floor's two corners, and floors of the shapes
/// that a corner would spoil.
pub fn cuts(floor: &Floor) -> Vec<Change<Floor>> {
    let size = floor.size();
    let gaps = (1..=5).map(|halvings| size >> halvings).chain([2, 1]);
    let mut sizes: Vec<_> = gaps.map(|gap| size.saturating_sub(gap)).collect();
    sizes.extend([2, 3, 4, 5, size / 8, size / 4]);
    sizes.retain(|smaller| (1..size).contains(smaller));
    sizes.sort_unstable();
    sizes.dedup();

    let mut cuts: Vec<Change<Floor>> = Vec::new();
    for smaller in sizes {
        let gap = size - smaller;
        cuts.push(Box::new(move |floor| without(floor, gap, (size, size))));
        cuts.push(Box::new(move |floor| without(floor, gap, (0, 0))));
        for shape in [Shape::Winding, Shape::ManyPaths, Shape::Fallback] {
            let make = move || Puzzle::Floor(shape.floor(smaller, &mut Random::new(0)));
            cuts.push(Box::new(move |_| (smaller >= shape.min_size()).then(make)));
        }
    }
    if size <= READABLE {
        for gap in [2, 1].into_iter().filter(|&gap| gap < size) {
            let rows = if gap == 1 { size..=size } else { 0..=size - gap };
            for at in rows.flat_map(|row| (0..=size - gap).map(move |column| (row, column))) {
                cuts.push(Box::new(move |floor| without(floor, gap, at)));
            }
        }
    }
    cuts
}

/// Takes out `gap` rows and as many tiles of every other row, starting `at` a row and a tile.
fn without(floor: &Floor, gap: usize, at: (usize, usize)) -> Option<Puzzle> {
    let size = floor.size() - gap;
    let mut dominoes = Vec::new();
    for row in 0..size {
        // Remove rows in pairs, so that long rows stay long.
        let old_row = row + if row >= at.0 { gap - gap % 2 } else { 0 };
        for column in 0..size - row % 2 {
            let old_column = column + if column >= at.1 { gap } else { 0 };
            dominoes.push(floor.domino(floor.half(old_row, 2 * old_column + row % 2)?.0)?);
        }
    }
    Floor::new(size, dominoes).ok().map(Puzzle::Floor)
}

pub fn simplifications(floor: &Floor) -> Vec<Change<Floor>> {
    let mut simpler: Vec<Change<Floor>> = vec![Box::new(by_frequency)];
    if floor.size() > READABLE {
        return simpler;
    }
    let halves = 2 * floor.dominoes().len();
    for span in (0..=halves.ilog2()).rev().map(|power| 1 << power) {
        for (start, low) in (0..halves).step_by(span).flat_map(|start| [(start, 1), (start, 2)]) {
            let lower = move |half, pips: u8| {
                if (start..start + span).contains(&half) { pips.min(low) } else { pips }
            };
            simpler.push(Box::new(move |floor| repainted(floor, lower)));
        }
    }
    simpler
}

/// Returns a floor with the same links, with 1 for the commonest pips, 2 for the next, and so on.
fn by_frequency(floor: &Floor) -> Option<Puzzle> {
    let mut counts = [0usize; 7];
    for pips in floor.dominoes().iter().flat_map(|domino| [domino.left(), domino.right()]) {
        counts[usize::from(pips)] += 1;
    }
    let mut faces = [1, 2, 3, 4, 5, 6];
    faces.sort_by_key(|&face: &u8| std::cmp::Reverse(counts[usize::from(face)]));
    repainted(floor, |_, pips| 1 + faces.iter().take_while(|&&face| face != pips).count() as u8)
}

/// Returns the floor with other pips. `paint` gets each half's number and pips.
fn repainted(floor: &Floor, paint: impl Fn(usize, u8) -> u8) -> Option<Puzzle> {
    let dominoes = floor.dominoes().iter().enumerate().map(|(index, domino)| {
        Domino::new(paint(2 * index, domino.left()), paint(2 * index + 1, domino.right()))
    });
    Floor::new(floor.size(), dominoes.collect::<Option<_>>()?).ok().map(Puzzle::Floor)
}
