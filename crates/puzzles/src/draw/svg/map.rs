//! A large floor as a map, coloured by distance from tile 1.

use std::collections::HashSet;

use tiltile_i18n::{Language, say};

use super::floor::FloorPicture;
use super::palette::{BLUE, FAULT, INK, MUTED, ORANGE, RAMP, UNREACHED as DIM, WHITE};
use super::strip::Owner;
use super::{Drawing, Point, dashed, filled, run_paint, runs, stroked};
use crate::domino::explain::UNREACHED;
use crate::domino::{Floor, Tile};

const WIDTH: f64 = 1000.0;
const HEIGHT: f64 = 700.0;
const MAX_BLOCKS: usize = 125_000;
const MAX_SEGMENTS: usize = 300_000;
const MAX_LINE_BYTES: usize = 200_000;

/// An upper bound on the bytes that drawing a route of so many tiles takes, beyond a fixed few MB.
pub fn memory_to_trace(tiles: usize) -> u64 {
    // A set may be half empty, and holds its old table too while it grows.
    (4 * size_of::<[(i32, i32); 2]>() * tiles.min(MAX_SEGMENTS)) as u64
}

/// Draws the first `rows` rows and `columns` halves. A block shows the nearest of its tiles.
pub fn draw(picture: &FloorPicture, rows: usize, columns: usize) -> Drawing {
    let FloorPicture { floor, distances, .. } = *picture;
    let half = (WIDTH / columns as f64).min(HEIGHT / rows as f64).min(28.0);
    let mut block = 1;
    while rows.div_ceil(block) * columns.div_ceil(block) > MAX_BLOCKS || half * (block as f64) < 1.0
    {
        block += 1;
    }
    let (down, across) = (rows.div_ceil(block), columns.div_ceil(block));
    let mut nearest = vec![UNREACHED; down * across];
    for (index, &distance) in distances.iter().enumerate().filter(|(_, steps)| **steps != UNREACHED)
    {
        let (row, left) = floor.place(Tile::from_index(index));
        for column in [left, left + 1] {
            let shown = &mut nearest[row / block * across + column / block];
            *shown = distance.min(*shown);
        }
    }
    let levels = u64::from(farthest(picture)) + 1;
    let band = |&distance: &u32| u64::from(distance) * RAMP.len() as u64 / levels;
    let bands: Vec<u64> = nearest.iter().map(band).collect();

    let side = half * block as f64;
    let mut map = Drawing::new(across as f64 * side, down as f64 * side);
    map.rectangle((0.0, 0.0), (map.width, map.height), 0.0, &filled(DIM));
    for (band, color) in (0..).zip(RAMP) {
        let data = runs(down, across, |row, column| bands[row * across + column] == band);
        map.path(&data, &run_paint(color, side));
    }

    let middle = |tile| -> Point {
        let (row, left) = floor.place(tile);
        ((left as f64 + 1.0) * half, (row as f64 + 0.5) * half)
    };
    for (owner, route) in [(Owner::Shortest, picture.shortest), (Owner::Rival, picture.rival)] {
        // A route that fills the map must leave its colours visible.
        let room = map.width * map.height / (route.len() as f64 * half * 2.0);
        trace(&mut map, &line(floor, route, middle), owner, (room / 8.0).clamp(0.1, 3.0));
    }
    map.badge(middle(Tile::FIRST), 11.0, '1', INK);
    if let Some(&goal) = picture.shortest.last() {
        map.badge(middle(goal), 11.0, '★', BLUE);
    }
    if let Some((_, tile)) = picture.flagged_step() {
        map.badge(middle(tile), 11.0, '!', FAULT);
    }
    map
}

fn farthest(picture: &FloorPicture) -> u32 {
    picture.distances.iter().copied().filter(|&steps| steps != UNREACHED).max().unwrap_or(0)
}

/// Draws a route on the map. A route's line has a dark edge, so that it shows on every colour of
/// the map.
pub fn trace(drawing: &mut Drawing, data: &str, owner: Owner, width: f64) {
    drawing.path(data, &stroked(INK, width * 1.9));
    let pen = match owner {
        Owner::Rival => dashed(&stroked(ORANGE, width), 4.0, 7.0),
        Owner::Shortest | Owner::Nobody => stroked(WHITE, width),
    };
    drawing.path(data, &pen);
}

/// Snaps the route to ever coarser points, until few enough different segments are left.
fn line(floor: &Floor, route: &[Tile], middle: impl Fn(Tile) -> Point) -> String {
    let snapped = |pitch: i32| {
        let snap = |length: f64| (length / f64::from(pitch)).round() as i32 * pitch;
        let tiles = route.iter().filter(|&&tile| floor.domino(tile).is_some());
        let mut points = tiles.map(|&tile| middle(tile)).map(|(x, y)| (snap(x), snap(y)));
        let Some(mut from) = points.next() else { return Some(String::new()) };
        let (mut data, mut drawn, mut pen) = (String::new(), HashSet::new(), None);
        // The last stroke, which the next lengthens if it goes the same way, and its place in `data`.
        let (mut stroke, mut written) = ((0, 0), 0);
        for to in points {
            if from != to && drawn.insert((from.min(to), from.max(to))) {
                if drawn.len() > MAX_SEGMENTS || data.len() > MAX_LINE_BYTES {
                    return None;
                }
                let mut step = (to.0 - from.0, to.1 - from.1);
                if pen.replace(to) != Some(from) {
                    data += &format!("M{} {}", from.0, from.1);
                } else if step.0 * stroke.1 == step.1 * stroke.0
                    && step.0 * stroke.0 + step.1 * stroke.1 > 0
                {
                    data.truncate(written);
                    step = (stroke.0 + step.0, stroke.1 + step.1);
                }
                (stroke, written) = (step, data.len());
                data += &format!("l{} {}", step.0, step.1);
            }
            from = to;
        }
        Some(data)
    };
    (0..12).find_map(|power| snapped(1 << power)).unwrap_or_default()
}

/// The colours, between the lengths in tiles that they stand for.
pub fn scale(picture: &FloorPicture, language: Language) -> Drawing {
    let mut scale = Drawing::new(0.0, 16.0);
    let mut left = scale.words_from(&say!(language, picture::path_length), (2.0, 8.0), 12.0, INK);
    left = scale.label_from("1", (left + 12.0, 8.0), 13.0, MUTED) + 10.0;
    for color in RAMP {
        scale.rectangle((left, 1.0), (16.5, 14.0), 0.0, &filled(color));
        left += 16.0;
    }
    let farthest = (farthest(picture) + 1).to_string();
    left = scale.label_from(&farthest, (left + 10.0, 8.0), 13.0, MUTED) + 30.0;
    scale.rectangle((left, 1.0), (24.0, 14.0), 0.0, &filled(DIM));
    scale.width =
        scale.words_from(&say!(language, picture::unreached), (left + 34.0, 8.0), 12.0, INK);
    scale
}
