use super::*;
use crate::domino::generate::{self, Shape};
use crate::random::Random;
use crate::search::Search;

fn any_floor(random: &mut Random) -> Floor {
    let size = random.between(2, 7);
    match random.below(3) {
        0 => Shape::Random.floor(size, random),
        1 => Shape::Fallback.floor(size, random),
        _ => generate::uniform(size, &[1, 1, 2], random),
    }
}

fn any_model(random: &mut Random) -> Model {
    use Fallback::{Farthest, FoundLast, Highest, LastTile};
    let mut order = Side::ALL;
    random.shuffle(&mut order);
    let mut sides = |percent| {
        Sides::of(&Side::ALL.into_iter().filter(|_| random.chance(percent)).collect::<Vec<_>>())
    };
    Model {
        skipped: sides(15),
        wrapping: sides(25),
        order,
        unit: *random.pick(&[Unit::Tile, Unit::Half]),
        traversal: *random.pick(&[Traversal::BreadthFirst, Traversal::DepthFirst]),
        fallback: *random.pick(&[Highest, LastTile, FoundLast, Farthest]),
        first_line: *random.pick(&[FirstLine::Tiles, FirstLine::Steps, FirstLine::Goal]),
        prints_backwards: random.chance(50),
    }
}

/// A tile, and which half of it if the model tells them apart.
type Spot = (Tile, usize);

fn naive_neighbours(model: &Model, floor: &Floor, (tile, half): Spot) -> Vec<Spot> {
    let (size, by_halves) = (floor.size() as i32, model.unit == Unit::Half);
    let pips = |tile, half: usize| floor.domino(tile).map(|it| [it.left(), it.right()][half]);
    let through = |side: Side| {
        if by_halves && side.half() != half {
            return Some((tile, 1 - half));
        }
        let next = if model.wrapping.contains(side) {
            let offset = [-size, 1 - size, -1, 1, size - 1, size][side as usize];
            let next = Tile(tile.0.checked_add_signed(offset)?);
            (pips(next, 1 - side.half()) == pips(tile, side.half())).then_some(next)?
        } else {
            floor.step(tile, side)?
        };
        (!model.skipped.contains(side)).then_some((next, if by_halves { 1 - half } else { 0 }))
    };
    model.order.into_iter().filter_map(through).collect()
}

/// Adds each way that is one step longer than `way` and ends somewhere new.
fn naive_extend(model: &Model, floor: &Floor, way: &[Spot], ways: &mut Vec<Vec<Spot>>) {
    for next in naive_neighbours(model, floor, way[way.len() - 1]) {
        if ways.iter().all(|way| way.last() != Some(&next)) {
            let longer = [way, &[next]].concat();
            ways.push(longer.clone());
            if model.traversal == Traversal::DepthFirst {
                naive_extend(model, floor, &longer, ways);
            }
        }
    }
}

/// The answer of a program that keeps the whole way to every spot.
fn naive_print(model: &Model, floor: &Floor) -> (i64, Vec<Tile>) {
    let (mut ways, mut taken) = (vec![vec![(Tile::FIRST, 0)]], 0);
    while let Some(way) = ways.get(taken).cloned() {
        naive_extend(model, floor, &way, &mut ways);
        taken += 1;
    }
    let end = |way: &Vec<Spot>| way[way.len() - 1].0;
    let highest = ways.iter().map(end).max().unwrap();
    let goal = match model.fallback {
        _ if highest == floor.last_tile() => highest,
        Fallback::Highest => highest,
        Fallback::AnyReached => Tile::FIRST,
        Fallback::LastTile => floor.last_tile(),
        Fallback::FoundLast => end(&ways[ways.len() - 1]),
        Fallback::Farthest => end(ways.iter().rev().max_by_key(|way| way.len()).unwrap()),
    };
    let way = ways.iter().find(|way| end(way) == goal);
    let mut tiles = way.map_or(vec![goal], |way| way.iter().map(|spot| spot.0).collect());
    tiles.dedup();
    let count = match model.first_line {
        FirstLine::Tiles => tiles.len() as i64,
        FirstLine::Steps => tiles.len() as i64 - 1,
        FirstLine::Goal => goal.0.into(),
    };
    if model.prints_backwards {
        tiles.reverse();
    }
    (count, tiles)
}

#[test]
fn the_right_model_is_right() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let floor = any_floor(&mut random);
        let path = floor.solve(&Search::new()).unwrap().route().unwrap();
        let (count, own) = Model::RIGHT.print(&floor);
        assert_eq!((floor.replay(own), count), (Ok(path.goal()), path.tile_count() as i64));
        assert!(Model::RIGHT.could_print(&floor, count, path.tiles().collect()));
    }
}

#[test]
fn any_choices_together_print_what_the_naive_program_does() {
    let mut random = Random::new(2);
    for _ in 0..3000 {
        let (floor, model) = (any_floor(&mut random), any_model(&mut random));
        for model in [model, Model { fallback: Fallback::AnyReached, ..model }] {
            assert_eq!(model.print(&floor), naive_print(&model, &floor), "{model:?}\n{floor}");
        }
    }
}

#[test]
fn a_model_owns_its_answers_in_any_order_of_sides_and_few_of_other_models() {
    let (mut random, mut borrowed) = (Random::new(3), 0);
    for _ in 0..3000 {
        let (floor, model) = (any_floor(&mut random), any_model(&mut random));
        let (count, tiles) = model.print(&floor);
        borrowed += usize::from(any_model(&mut random).could_print(&floor, count, tiles.clone()));
        let usual = Model { order: Side::ALL, ..model };
        assert!(usual.could_print(&floor, count, tiles), "{model:?}\n{floor}");
    }
    assert!(borrowed < 450, "{borrowed}");
}
