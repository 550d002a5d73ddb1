//! A floor with its pips, and the routes across it.

use std::collections::HashSet;
use std::ops::Range;

use tiltile_i18n::Language;

use super::palette::{BLUE, FADED, FAULT, INK, MUTED, ORANGE, RULE, SKY, UNREACHED as DIM, WHITE};
use super::{Drawing, Point, dashed, legend, map, outlined, polyline, stroked};
use crate::domino::explain::UNREACHED;
use crate::domino::{Floor, Tile};

/// The side of half a tile.
pub const HALF: f64 = 56.0;
/// More rows than this, or twice as many halves across, become a distance map.
pub const MAX_ROWS: usize = 16;
const MAX_STEPS: usize = 4000;
/// Where each side lies from a tile's middle, in halves down and right.
const JOINTS: [(f64, f64); 6] =
    [(-0.5, -0.5), (-0.5, 0.5), (0.0, -1.0), (0.0, 1.0), (0.5, -0.5), (0.5, 0.5)];

/// The routes need not be possible, and any of the lists may be empty.
#[derive(Clone, Copy)]
pub struct FloorPicture<'a> {
    pub floor: &'a Floor,
    /// Each tile's steps from tile 1, or [`UNREACHED`].
    pub distances: &'a [u32],
    pub shortest: &'a [Tile],
    pub rival: &'a [Tile],
    /// The place in `rival` to mark as its first fault, counted from 1.
    pub flagged: Option<usize>,
}

/// The centre of a half, given its row and column.
pub fn centre((row, column): (usize, usize)) -> Point {
    ((column as f64 + 0.5) * HALF, (row as f64 + 0.5) * HALF)
}

impl FloorPicture<'_> {
    /// The floor or its map, under a legend of the routes.
    pub fn draw(&self, language: Language) -> Drawing {
        let (rows, columns) = self.extent();
        let is_map = rows > MAX_ROWS || columns > 2 * MAX_ROWS;
        let mut floor =
            if is_map { map::draw(self, rows, columns) } else { self.window(0..rows, 0..columns) };
        let (width, height) = (floor.width, floor.height);
        if columns < 2 * self.floor.size() {
            floor.ellipsis((width + 24.0, height / 2.0), (12.0, 0.0));
            floor.width += 44.0;
        }
        if rows < self.floor.size() {
            floor.ellipsis((width / 2.0, height + 24.0), (0.0, 12.0));
            floor.height += 44.0;
        }
        if is_map {
            floor = floor.above(&map::scale(self, language), 14.0);
        }
        let legend = legend::draw(self, is_map, width, language);
        legend.map_or(floor.clone(), |legend| legend.above(&floor, 14.0))
    }

    /// The rows and the columns of halves to show. A large floor is cut to what can be reached.
    pub fn extent(&self) -> (usize, usize) {
        let size = self.floor.size();
        if size <= MAX_ROWS || self.distances.is_empty() {
            return (size, 2 * size);
        }
        let reached = self.distances.iter().enumerate().filter(|(_, steps)| **steps != UNREACHED);
        let reached = reached.map(|(index, _)| Tile::from_index(index));
        let walked = self.rival.iter().copied().filter(|&tile| self.floor.domino(tile).is_some());
        let (rows, columns) = reached.chain(walked).fold((5, 12), |(rows, columns), tile| {
            let (row, column) = self.floor.place(tile);
            (rows.max(row + 2), columns.max(column + 4))
        });
        (rows.min(size), columns.min(2 * size))
    }

    /// The tiles of `rows` that lie within the `columns` of halves, and the routes over them. The
    /// origin stays the floor's own.
    pub fn window(&self, rows: Range<usize>, columns: Range<usize>) -> Drawing {
        let mut drawing = Drawing::new(columns.end as f64 * HALF, rows.end as f64 * HALF);
        let lefts = rows.clone().flat_map(|row| {
            (columns.start..columns.end - 1)
                .filter(move |at| at % 2 == row % 2)
                .map(move |at| (row, at))
        });
        let shows =
            |(row, column): (usize, usize)| rows.contains(&row) && columns.contains(&column);
        let tiles: Vec<Tile> =
            lefts.filter_map(|(row, column)| Some(self.floor.half(row, column)?.0)).collect();
        for &tile in &tiles {
            self.body(&mut drawing, tile);
        }
        drawing.path(&self.line(self.shortest, shows), &shortest_pen());
        drawing.path(&self.line(self.rival, shows), &rival_pen());
        for &tile in &tiles {
            self.face(&mut drawing, tile);
        }
        if let Some(&goal) = self.shortest.last().filter(|goal| tiles.contains(goal)) {
            let (x, y) = self.middle(goal);
            drawing.badge((x, y + 15.0), 9.0, '★', BLUE);
        }
        let last = self.floor.last_tile();
        if !self.is_reached(last) && tiles.contains(&last) {
            let (x, y) = self.middle(last);
            drawing.badge((x, y + 15.0), 9.0, '✗', FAULT);
        }
        if let Some((from, to)) = self.flagged_step() {
            let (x, y) = self.middle(to);
            let at = match from.and_then(|from| self.floor.side_between(from, to)) {
                Some(side) => {
                    let (down, right) = JOINTS[side.opposite() as usize];
                    (x + right * HALF, y + down * HALF)
                }
                None => (x, y + 15.0),
            };
            drawing.badge(at, 9.5, '!', FAULT);
        }
        drawing
    }

    /// The tiles that the flagged step leaves and enters. It stays put if its tile does not exist.
    pub fn flagged_step(&self) -> Option<(Option<Tile>, Tile)> {
        let walked = self.rival.get(..self.flagged?)?.iter().rev().take(2).copied();
        let mut walked = walked.filter(|&tile| self.floor.domino(tile).is_some());
        walked.next().map(|to| (walked.next(), to))
    }

    pub fn middle(&self, tile: Tile) -> Point {
        let (x, y) = centre(self.floor.place(tile));
        (x + HALF / 2.0, y)
    }

    pub fn is_reached(&self, tile: Tile) -> bool {
        self.distances.get(tile.index()) != Some(&UNREACHED)
    }

    fn body(&self, drawing: &mut Drawing, tile: Tile) {
        let (x, y) = self.middle(tile);
        let paint =
            if self.is_reached(tile) { outlined(WHITE, MUTED, 1.4) } else { unreached_paint() };
        let paint = format!(r#"class="tile" data-tile="{tile}" {paint}"#);
        let corner = (x - HALF + 2.0, y - HALF / 2.0 + 2.0);
        drawing.rectangle(corner, (2.0 * HALF - 4.0, HALF - 4.0), 8.0, &paint);
        drawing.path(&polyline([(x, y - 8.0), (x, y + 20.0)]), &stroked(RULE, 1.5));
    }

    fn face(&self, drawing: &mut Drawing, tile: Tile) {
        let Some(domino) = self.floor.domino(tile) else { return };
        let ((x, y), is_reached) = (self.middle(tile), self.is_reached(tile));
        let mut dots = String::new();
        for (count, x) in [(domino.left(), x - HALF / 2.0), (domino.right(), x + HALF / 2.0)] {
            for (right, down) in pips(count) {
                dots += &format!("M{} {}h.01", x + 10.0 * right, y + 11.0 * down);
            }
        }
        drawing.path(&dots, &stroked(if is_reached { INK } else { FADED }, 7.6));
        let number = tile.to_string();
        let height = if number.len() <= 3 { 9.5 } else { 6.0 };
        drawing.label(&number, (x, y - 17.0), height, if is_reached { INK } else { MUTED });
    }

    /// A route through the centres of the halves that it crosses. Each stretch is drawn once.
    fn line(&self, route: &[Tile], shows: impl Fn((usize, usize)) -> bool) -> String {
        let mut halves = self.floor.halves_along(route);
        let Some(mut from) = halves.next() else { return String::new() };
        let (mut data, mut drawn, mut pen) = (String::new(), HashSet::new(), None);
        for to in halves {
            if (shows(from) || shows(to))
                && drawn.len() < MAX_STEPS
                && drawn.insert((from.min(to), from.max(to)))
            {
                let ((x, y), (to_x, to_y)) = (centre(from), centre(to));
                if pen.replace(to) != Some(from) {
                    data += &format!("M{x} {y}");
                }
                data += &format!("L{to_x} {to_y}");
            }
            from = to;
        }
        data
    }
}

pub fn unreached_paint() -> String {
    dashed(&outlined(DIM, FADED, 1.0), 3.0, 4.0)
}

pub fn shortest_pen() -> String {
    stroked(SKY, 17.0)
}

pub fn rival_pen() -> String {
    dashed(&stroked(ORANGE, 5.5), 6.0, 8.0)
}

/// Where a die's pips lie, in steps from its centre.
fn pips(count: u8) -> impl Iterator<Item = Point> {
    let pairs = [(1.0, -1.0), (1.0, 1.0), (1.0, 0.0)].into_iter().take(usize::from(count / 2));
    pairs.flat_map(|(x, y): Point| [(x, y), (-x, -y)]).chain((count % 2 == 1).then_some((0.0, 0.0)))
}
