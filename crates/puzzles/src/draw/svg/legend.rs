//! What the marks on a floor mean, in words.

use tiltile_i18n::{Language, grouped, say};

use super::floor::{FloorPicture, rival_pen, shortest_pen, unreached_paint};
use super::palette::{FAULT, INK};
use super::strip::{Owner, heading};
use super::{Drawing, map};
use crate::domino::Tile;
use crate::domino::explain::UNREACHED;

const HEIGHT: f64 = 30.0;
const GAP: f64 = 36.0;

/// The entries that the picture needs, side by side as far as `width` allows.
pub fn draw(
    picture: &FloorPicture,
    is_map: bool,
    width: f64,
    language: Language,
) -> Option<Drawing> {
    let routes = [(Owner::Shortest, picture.shortest), (Owner::Rival, picture.rival)];
    let routes = routes.into_iter().filter(|(_, tiles)| !tiles.is_empty());
    let mut entries =
        Vec::from_iter(routes.map(|(owner, tiles)| route(picture, owner, tiles, is_map, language)));
    if picture.flagged_step().is_some() {
        entries.push(with_caption(badge('!'), &say!(language, picture::first_fault)));
    }
    let last = picture.floor.last_tile();
    if let Some(goal) = picture.shortest.last().filter(|_| !picture.is_reached(last)) {
        entries.push(with_caption(badge('✗'), &say!(language, picture::fallback, last, goal)));
    }
    if !is_map && picture.distances.contains(&UNREACHED) {
        let mut sample = Drawing::new(36.0, HEIGHT);
        sample.rectangle((0.0, 6.0), (36.0, 18.0), 4.0, &unreached_paint());
        entries.push(with_caption(sample, &say!(language, picture::unreached)));
    }
    let mut rows: Vec<Drawing> = Vec::new();
    for entry in entries {
        match rows.last_mut() {
            Some(row) if row.width + GAP + entry.width <= width => {
                row.place(&entry, (row.width + GAP, 0.0))
            }
            _ => rows.push(entry),
        }
    }
    rows.into_iter().reduce(|upper, lower| upper.above(&lower, 6.0))
}

/// The route's line, then its length in tiles and, beside a rival, in halves.
fn route(
    picture: &FloorPicture,
    owner: Owner,
    tiles: &[Tile],
    is_map: bool,
    language: Language,
) -> Drawing {
    let (pen, name) = match owner {
        Owner::Rival => (rival_pen(), say!(language, picture::your_route)),
        Owner::Shortest | Owner::Nobody => (shortest_pen(), say!(language, picture::shortest_path)),
    };
    let mut sample = Drawing { width: 94.0, ..heading(owner, "") };
    match is_map {
        true => map::trace(&mut sample, "M44 15h44", owner, 3.0),
        false => sample.path("M48 15h38", &pen),
    }
    let mut text =
        format!("{name}: {}", say!(language, picture::tiles, count = grouped(tiles.len())));
    if let Some(count) = picture.floor.length_in_halves(tiles).filter(|_| !picture.rival.is_empty())
    {
        text += &format!(", {}", say!(language, picture::halves, count = grouped(count)));
    }
    with_caption(sample, &text)
}

fn badge(symbol: char) -> Drawing {
    let mut badge = Drawing::new(26.0, HEIGHT);
    badge.badge((15.0, HEIGHT / 2.0), 11.0, symbol, FAULT);
    badge
}

fn with_caption(mut sample: Drawing, text: &str) -> Drawing {
    sample.width = sample.words_from(text, (sample.width + 10.0, HEIGHT / 2.0), 12.0, INK);
    sample
}
