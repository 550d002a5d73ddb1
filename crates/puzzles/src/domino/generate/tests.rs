use super::*;
use crate::domino::Path;
use crate::domino::mistakes::Model;
use crate::search::Search;

fn floors(shape: Shape) -> impl Iterator<Item = (Floor, Path)> {
    let mut random = Random::new(1);
    let sizes = (shape.min_size()..=24).flat_map(|size| [size; 5]).chain([499, 500]);
    sizes.map(move |size| {
        let floor = shape.floor(size, &mut random);
        assert_eq!(floor.size(), size);
        let path = floor.solve(&Search::new()).unwrap().route().unwrap();
        (floor, path)
    })
}

#[test]
fn a_winding_path_holds_every_tile() {
    for (floor, path) in floors(Shape::Winding) {
        assert_eq!(path.tile_count(), floor.dominoes().len(), "N = {}", floor.size());
    }
}

#[test]
fn a_maze_leads_to_the_last_tile_and_steps_every_way() {
    for (floor, path) in floors(Shape::Maze) {
        assert_eq!(path.goal(), floor.last_tile());
        let steps = || path.tiles().zip(path.tiles().skip(1));
        let is_used = |side| steps().any(|(from, to)| floor.step(from, side) == Some(to));
        assert!(floor.size() < 100 || Side::ALL.into_iter().all(is_used));
    }
}

#[test]
fn a_fallback_floor_shuts_the_last_tile_out() {
    for (floor, path) in floors(Shape::Fallback) {
        assert!(path.goal() < floor.last_tile());
        assert!(floor.size() < 100 || path.tile_count() > floor.size() / 2);
    }
}

#[test]
fn large_random_floors_are_not_shut_in() {
    for (floor, path) in floors(Shape::Random).filter(|(floor, _)| floor.size() > 100) {
        assert!(path.tile_count() > floor.size() / 2);
    }
}

#[test]
fn many_paths_are_equally_short() {
    for (floor, path) in floors(Shape::ManyPaths) {
        let mut backwards = Model::RIGHT;
        backwards.order.reverse();
        let (first, other) = (Model::RIGHT.solve(&floor), backwards.solve(&floor));
        assert_eq!((path.goal(), path.tile_count()), (floor.last_tile(), other.len()));
        assert_ne!(first, other, "N = {}", floor.size());
    }
}

#[test]
fn every_end_of_the_tree_is_in_the_queue_at_once() {
    for (floor, path) in floors(Shape::WideFrontier) {
        let widths = Model::RIGHT.level_widths(&floor);
        let ends = 1 << (2 * ((floor.size() - 1).ilog2() - 1));
        assert_eq!(path.goal(), floor.last_tile());
        assert!(
            widths[..path.tile_count()].iter().any(|&width| width >= ends),
            "N = {}",
            floor.size()
        );
    }
}
