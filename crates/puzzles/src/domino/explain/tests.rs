use num_bigint::BigUint;

use super::*;
use crate::domino::Domino;
use crate::random::Random;
use crate::search::{Reason, Search};

fn random_floor(random: &mut Random) -> Floor {
    let (size, faces) = (random.between(1, 5), random.between(1, 3));
    let mut pips = || random.between(1, faces) as u8;
    let dominoes = (0..Floor::tiles_for(size)).map(|_| Domino::new(pips(), pips()).unwrap());
    Floor::new(size, dominoes.collect()).unwrap()
}

fn steps(floor: &Floor, from: Tile) -> impl Iterator<Item = Tile> + '_ {
    Side::ALL.into_iter().filter_map(move |side| floor.step(from, side))
}

/// Every shortest path to every tile, by the plain rule, level by level.
fn all_paths(floor: &Floor) -> Vec<Vec<Tile>> {
    let (mut paths, mut level) = (Vec::<Vec<Tile>>::new(), vec![vec![Tile::FIRST]]);
    while !level.is_empty() {
        paths.extend(level.iter().cloned());
        let longer = level.iter().flat_map(|path| {
            steps(floor, path[path.len() - 1]).map(|next| [&path[..], &[next]].concat())
        });
        level = longer.filter(|new| paths.iter().all(|old| old.last() != new.last())).collect();
    }
    paths
}

#[test]
fn surveys_and_reviews_agree_with_listing_every_path() {
    let (mut random, search) = (Random::new(4), Search::new());
    for _ in 0..400 {
        let floor = random_floor(&mut random);
        let (survey, mut paths) = (floor.survey(&search).unwrap(), all_paths(&floor));
        assert!(floor.solve(&search).unwrap().route().unwrap().tiles().eq(survey.path.clone()));
        for (index, &distance) in survey.distances.iter().enumerate() {
            let path = paths.iter().find(|path| path.last() == Some(&Tile::from_index(index)));
            assert_eq!(path.map_or(UNREACHED, |path| path.len() as u32 - 1), distance);
        }
        for (depth, &tiles) in (0..).zip(&survey.levels) {
            assert_eq!(survey.distances.iter().filter(|&&at| at == depth).count(), tiles as usize);
        }
        paths.retain(|path| path.last() == Some(&survey.goal()));
        assert_eq!(survey.shortest_routes, BigUint::from(paths.len()));

        let mut route = random.pick(&paths).clone();
        route.truncate(random.between(1, route.len()));
        for _ in 0..random.below(4) {
            let mut choices: Vec<Tile> = steps(&floor, route[route.len() - 1]).collect();
            choices.push(Tile(random.below(26) as u32));
            route.push(*random.pick(&choices));
        }
        let begins_one = |tiles: &[Tile]| paths.iter().any(|path| path.starts_with(tiles));
        let first = (1..=route.len()).find(|&step| !begins_one(&route[..step]));
        let fault = survey.review(&floor, route.clone()).fault;
        assert_eq!(fault.map(|(step, _)| step), first, "{route:?} on\n{floor}");
        if let Some((step, fault)) = fault {
            let is_illegal = floor.replay(route[..step].iter().copied()).is_err();
            assert_eq!(matches!(fault, BadStep::Illegal(_)), is_illegal);
            if let BadStep::Detour { better, .. } = fault {
                assert!(begins_one(&[&route[..step - 1], &[better]].concat()));
            }
        }
    }
}

fn open_floor(size: usize) -> Floor {
    Floor::new(size, vec![Domino::new(1, 1).unwrap(); Floor::tiles_for(size)]).unwrap()
}

#[test]
fn counts_pass_64_bits() {
    // A shortest path is 100 steps down and to the right, and 50 along a row, in any order.
    let choose = (1..=50u32).fold(BigUint::from(1u8), |ways, step| ways * (100 + step) / step);
    assert!(choose.bits() > 64);
    assert_eq!(open_floor(101).exact_survey(&Search::new()).unwrap().shortest_routes, choose);
}

#[test]
fn a_rounded_count_has_its_first_30_digits_right() {
    for size in [61, 91, 101, 400] {
        let [rounded, exact] = [Floor::survey, Floor::exact_survey].map(|survey| {
            survey(&open_floor(size), &Search::new()).unwrap().shortest_routes.to_string()
        });
        let right = if exact.len() <= 38 { exact.len() } else { 30 };
        assert_eq!((rounded.len(), &rounded[..right]), (exact.len(), &exact[..right]));
    }
}

#[test]
fn a_survey_stops_at_its_memory_limit() {
    let gave_up = open_floor(100).survey(&Search::new().max_memory(50_000)).unwrap_err();
    assert_eq!(gave_up.reason, Reason::Memory { limit: 50_000 });
}

#[test]
fn halves_run_from_the_first_left_half_to_the_last_right_half() {
    let halves = |route: &[u32]| {
        open_floor(3).length_in_halves(&Vec::from_iter(route.iter().copied().map(Tile)))
    };
    assert_eq!(halves(&[1]), Some(2));
    assert_eq!(halves(&[1, 2, 3]), Some(6));
    assert_eq!(halves(&[1, 4, 6]), Some(4));
    assert_eq!([halves(&[]), halves(&[3, 4]), halves(&[9])], [None; 3]);
}
