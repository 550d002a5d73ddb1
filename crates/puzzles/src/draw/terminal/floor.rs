//! A floor as bricks, with an arrow in the joint wherever a route crosses one.
//!
//! ```text
//! +-------+-------+
//! | 1   2 | 3   4 |
//! |  *1*  |  (2)  |
//! +---+-v-+---+---+
//!     | 2   5 |
//!     |  *3*  |
//! ```

use std::collections::HashSet;
use std::ops::Range;

use tiltile_i18n::{Language, say};

use super::{Canvas, Ink, window, wrapped};
use crate::domino::explain::UNREACHED;
use crate::domino::{Floor, Tile};
use crate::draw::svg::floor::FloorPicture;

const MAX_WHOLE_ROWS: usize = 16;
const CROPPED_ROWS: usize = 5;

struct Bricks<'a> {
    picture: &'a FloorPicture<'a>,
    route: &'a [Tile],
    ink: Ink,
    /// The characters that half a tile takes.
    half: usize,
    rows: Range<usize>,
    /// In halves.
    columns: Range<usize>,
}

/// Draws the picture's rival route if it has one, or else its shortest. A floor too large for
/// `width` is cropped to the route's two ends, or to its flagged step.
pub fn draw(picture: &FloorPicture, width: usize, language: Language) -> String {
    let FloorPicture { floor, shortest, rival, .. } = *picture;
    let (route, ink) =
        if rival.is_empty() { (shortest, Ink::Shortest) } else { (rival, Ink::Rival) };
    let size = floor.size();
    let half = match floor.last_tile().0 {
        ..1000 if (6 * size + 1..=8 * size).contains(&width) => 3,
        ..100_000 => 4,
        _ => 6,
    };
    let across = ((width - 1) / half / 2 * 2).clamp(4, 2 * size.max(2));
    let down = if size <= MAX_WHOLE_ROWS && across >= 2 * size { size } else { CROPPED_ROWS };

    let end = route.iter().copied().rfind(|&tile| floor.domino(tile).is_some());
    let focuses = match picture.flagged_step() {
        Some((_, tile)) => [Some(tile), None],
        None => [Some(Tile::FIRST), end],
    };
    let (mut text, mut shown) = (String::new(), None::<Bricks>);
    for focus in focuses.into_iter().flatten() {
        if shown.as_ref().is_some_and(|bricks| bricks.holds(floor, focus)) {
            continue;
        }
        let (row, left) = floor.place(focus);
        let (rows, columns) = (window(size, down, row), window(2 * size, across, left + 1));
        if rows.len() < size || columns.len() < 2 * size {
            let rows = format!("{}-{}", rows.start + 1, rows.end);
            text +=
                &wrapped("", &say!(language, explain::floor_cropped, tile = focus, rows), width);
        }
        text += &shown.insert(Bricks { picture, route, ink, half, rows, columns }).draw();
        text.push('\n');
    }
    text
}

impl Bricks<'_> {
    fn holds(&self, floor: &Floor, tile: Tile) -> bool {
        floor.domino(tile).is_some() && {
            let (row, left) = floor.place(tile);
            self.rows.contains(&row) && left >= self.columns.start && left + 1 < self.columns.end
        }
    }

    /// The row and column of the character at a tile's top left.
    fn corner(&self, tile: Tile) -> (usize, usize) {
        let (row, left) = self.picture.floor.place(tile);
        (3 * (row - self.rows.start), self.half * (left - self.columns.start))
    }

    fn draw(&self) -> String {
        let FloorPicture { floor, distances, .. } = *self.picture;
        let (mut canvas, half) = (Canvas::default(), self.half);
        let (near, far) = (half / 2, 2 * half - half / 2);
        let is_shown = |tile: &Tile| self.holds(floor, *tile);
        let halves =
            self.rows.clone().flat_map(|row| self.columns.clone().map(move |at| (row, at)));
        let mut tiles: Vec<Tile> =
            halves.filter_map(|(row, at)| Some(floor.half(row, at)?.0)).filter(is_shown).collect();
        tiles.dedup();
        let walked: HashSet<Tile> = self.route.iter().copied().filter(is_shown).collect();

        let joint = format!("+{}+", "-".repeat(2 * half - 1));
        let sides = format!("|{}|", " ".repeat(2 * half - 1));
        for &tile in &tiles {
            let (top, left) = self.corner(tile);
            for (row, line) in (top..).zip([&joint, &sides, &sides, &joint]) {
                canvas.write(row, left, line, Ink::Dim);
            }
        }
        for &tile in &tiles {
            let ((top, left), domino) = (self.corner(tile), floor.dominoes()[tile.index()]);
            let (number, ink) = match distances.get(tile.index()) {
                _ if walked.contains(&tile) => (format!("*{tile}*"), self.ink),
                Some(&UNREACHED) => (format!("({tile})"), Ink::Dim),
                _ => (tile.to_string(), Ink::Plain),
            };
            for column in [left, left + 2 * half] {
                canvas.write(top + 3, column, "+", Ink::Dim);
            }
            for (pips, column) in [(domino.left(), near), (domino.right(), far)] {
                canvas.write(top + 1, left + column, &pips.to_string(), ink);
            }
            canvas.write(top + 2, left + half - number.len() / 2, &number, ink);
        }

        for (pair, step) in
            self.route.windows(2).zip(2..).filter(|(pair, _)| pair.iter().any(is_shown))
        {
            let Some(side) = floor.side_between(pair[0], pair[1]) else { continue };
            let (tile, at) =
                if is_shown(&pair[0]) { (pair[0], side) } else { (pair[1], side.opposite()) };
            let (top, left) = self.corner(tile);
            let (down, right) =
                [(0, near), (0, far), (1, 0), (1, 2 * half), (3, near), (3, far)][at as usize];
            let (mark, ink) = match floor.step(pair[0], side) {
                None => ("X", Ink::Fault),
                Some(_) => (["^", "^", "<", ">", "v", "v"][side as usize], self.ink),
            };
            let ink = if self.picture.flagged == Some(step) { Ink::Fault } else { ink };
            canvas.write(top + down, left + right, mark, ink);
        }
        if let Some((_, tile)) = self.picture.flagged_step().filter(|(_, tile)| is_shown(tile)) {
            let ((top, left), number) = (self.corner(tile), format!("!{tile}!"));
            canvas.write(top + 2, left + half - number.len() / 2, &number, Ink::Fault);
        }
        canvas.into_text()
    }
}
