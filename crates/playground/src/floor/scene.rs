//! Pictures of a floor for the page: all of it, or the part round one place.

use tiltile_i18n::Language;
use tiltile_puzzles::domino::explain::{Survey, UNREACHED};
use tiltile_puzzles::domino::{Floor, Tile};
pub use tiltile_puzzles::draw::svg::floor::FloorPicture as Picture;
use tiltile_puzzles::draw::svg::floor::{HALF, MAX_ROWS};
use tiltile_puzzles::draw::svg::palette::{BLUE, ORANGE, RAMP, SKY, WHITE};
use tiltile_puzzles::draw::svg::{Drawing, dashed, filled, map, stroked};

use crate::request::Place;
use crate::scene::{Grid, Scene, grouped, rolling};

pub fn bare(floor: &Floor) -> Picture<'_> {
    Picture { floor, distances: &[], shortest: &[], rival: &[], flagged: None }
}

pub fn overview(picture: &Picture, language: Language) -> Scene {
    if picture.floor.size() <= MAX_ROWS {
        return around(picture, (0, 0), MAX_ROWS, |_| {});
    }
    map_scene(&picture.draw(language))
}

/// Returns the scene of a map, with room for the badges on its corners.
fn map_scene(map: &Drawing) -> Scene {
    const MARGIN: f64 = 14.0;
    let view = [-MARGIN, -MARGIN, map.width + 2.0 * MARGIN, map.height + 2.0 * MARGIN];
    Scene { view, ..Scene::new(map, None) }
}

/// At most `span` rows with `(row, column)` near their middle, under what `overlay` adds.
pub fn around(
    picture: &Picture,
    (row, column): Place,
    span: usize,
    overlay: impl FnOnce(&mut Drawing),
) -> Scene {
    let size = picture.floor.size();
    let (span, width) = if size <= span { (size, 2 * size) } else { (span, span * 3 / 2) };
    let top = row.saturating_sub(span / 2).min(size - span);
    let left = column.saturating_sub(width / 2).min(2 * size - width);
    let mut drawing = picture.window(top..top + span, left.saturating_sub(1)..left + width + 1);
    overlay(&mut drawing);
    let grid = Grid { origin: (0.0, 0.0), side: HALF, rows: size, columns: 2 * size };
    let view = [left, top, width, span].map(|halves| halves as f64 * HALF);
    Scene { view, ..Scene::new(&drawing, Some(grid)) }
}

/// A frame round the last tile `walked`, and fainter ones round the `choices`.
pub fn walking(picture: &Picture, walked: &[Tile], span: usize, choices: &[Tile]) -> Scene {
    let mut tiles =
        walked.iter().rev().copied().filter(|&tile| picture.floor.domino(tile).is_some());
    let here = tiles.next().unwrap_or(Tile::FIRST);
    let before = tiles.next().unwrap_or(here);
    around(picture, picture.floor.place(here), span, |drawing| {
        for &tile in choices {
            outline(drawing, picture, tile, &dashed(&stroked("var(--accent)", 3.5), 5.0, 8.0));
        }
        grouped(drawing, &rolling(picture.middle(before), picture.middle(here)), |drawing| {
            outline(drawing, picture, here, &stroked(ORANGE, 4.0));
        });
    })
}

/// The search after `step` steps: tiles that it has reached, and the level that it has just added.
pub fn level(floor: &Floor, survey: &Survey, step: usize) -> Scene {
    let is_reached = |distance: u32| distance as usize <= step;
    let shortest = if step + 1 == survey.levels.len() { &survey.path[..] } else { &[] };
    if floor.size() > MAX_ROWS {
        let so_far = survey.distances.iter().map(|&at| if is_reached(at) { at } else { UNREACHED });
        let so_far: Vec<u32> = so_far.collect();
        let (rows, columns) = Picture { distances: &survey.distances, ..bare(floor) }.extent();
        let picture = Picture { distances: &so_far, shortest, ..bare(floor) };
        return map_scene(&map::draw(&picture, rows, columns));
    }
    let picture = Picture { shortest, ..bare(floor) };
    around(&picture, (0, 0), MAX_ROWS, |drawing| {
        for (index, &distance) in
            survey.distances.iter().enumerate().filter(|(_, at)| is_reached(**at))
        {
            let (tile, is_new) = (Tile::from_index(index), distance as usize == step);
            let tint = filled(if is_new { RAMP[0] } else { SKY });
            outline(drawing, &picture, tile, &format!(r#"{tint} opacity=".3""#));
            if is_new {
                outline(drawing, &picture, tile, &stroked(ORANGE, 4.0));
            }
            let (x, y) = picture.middle(tile);
            drawing.rectangle((x - 12.0, y + 6.0), (24.0, 18.0), 9.0, &filled(BLUE));
            let length = (distance + 1).to_string();
            drawing.label(&length, (x, y + 15.0), if length.len() > 2 { 7.5 } else { 10.0 }, WHITE);
        }
    })
}

fn outline(drawing: &mut Drawing, picture: &Picture, tile: Tile, paint: &str) {
    let (x, y) = picture.middle(tile);
    let corner = (x - HALF + 2.5, y - HALF / 2.0 + 2.5);
    drawing.rectangle(corner, (2.0 * HALF - 5.0, HALF - 5.0), 8.0, paint);
}
