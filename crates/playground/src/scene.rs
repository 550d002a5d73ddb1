//! A picture as the page shows it: in the page's colours, and with the grid that a pointer needs.

use serde::Serialize;
use tiltile_puzzles::draw::svg::palette::{
    FADED, INK, MUTED, PALE_YELLOW, RULE, SKY, UNREACHED, WALL, WHITE,
};
use tiltile_puzzles::draw::svg::{Drawing, Point};

/// The paints that differ between light and dark, and the CSS properties that the page sets them by.
const THEMED: [(&str, &str, &str); 11] = [
    ("fill", WHITE, "floor"),
    ("fill", WALL, "wall"),
    ("stroke", WALL, "wall"),
    ("fill", INK, "hole"),
    ("stroke", INK, "pips"),
    ("stroke", RULE, "grid"),
    ("stroke", MUTED, "edge"),
    ("stroke", FADED, "faded"),
    ("fill", UNREACHED, "unreached"),
    ("stroke", PALE_YELLOW, "tint"),
    ("stroke", SKY, "path"),
];

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
    /// SVG elements, made from numbers alone: no text of the user's is in them. A group with
    /// `data-roll="x y"` arrives from that offset, and one with `data-drop` then falls.
    pub markup: String,
    /// The left, top, width and height of the part to show.
    pub view: [f64; 4],
    pub grid: Option<Grid>,
}

/// Where a board's cells or a floor's halves lie.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Grid {
    pub origin: Point,
    pub side: f64,
    pub rows: usize,
    pub columns: usize,
}

impl Scene {
    pub fn new(drawing: &Drawing, grid: Option<Grid>) -> Self {
        let markup = THEMED.iter().fold(drawing.body.clone(), |markup, (paint, color, name)| {
            markup.replace(&format!("{paint}=\"{color}\""), &format!("{paint}=\"var(--{name})\""))
        });
        Self { markup, view: [0.0, 0.0, drawing.width, drawing.height], grid }
    }
}

/// Puts what `draw` adds into a group with these attributes.
pub fn grouped(drawing: &mut Drawing, attributes: &str, draw: impl FnOnce(&mut Drawing)) {
    drawing.body += &format!("<g {attributes}>");
    draw(drawing);
    drawing.body += "</g>";
}

/// The attribute of a group that comes `from` one point `to` where it is drawn.
pub fn rolling(from: Point, to: Point) -> String {
    format!(r#"data-roll="{:.1} {:.1}""#, from.0 - to.0, from.1 - to.1)
}
