//! SVG pictures.
//!
//! A [`Drawing`] is a part with a size. Parts are put [beside](Drawing::beside) or
//! [above](Drawing::above) each other, and [`Drawing::to_svg`] puts the whole on its own paper,
//! which keeps it legible on light and dark pages.

/// Appends formatted markup to a [`Drawing`].
macro_rules! put {
    ($drawing:expr, $($markup:tt)*) => {
        $drawing.body.push_str(&format!($($markup)*))
    };
}

pub mod board;
pub mod floor;
mod legend;
pub mod map;
pub mod palette;
pub mod strip;
mod text;

use text::FONT_FAMILY;

const MARGIN: f64 = 18.0;
const STAR: &str = "M0-5.6l1.4 3.8 4 .2-3.1 2.5 1 3.9-3.3-2.2-3.3 2.2 1-3.9-3.1-2.5 4-.2z";
const PERSON: &str = "M0-.6a2.3 2.3 0 0 1 0-4.6 2.3 2.3 0 0 1 0 4.6m-4.2 5.2c.5-4 7.9-4 8.4 0z";

/// A place in a drawing: right, then down.
pub type Point = (f64, f64);

/// Markup that fills a rectangle whose top left is the origin.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    pub body: String,
}

impl Drawing {
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, body: String::new() }
    }

    /// Adds `part` with its top left at a point, and grows to hold it.
    pub fn place(&mut self, part: &Self, (x, y): Point) {
        put!(self, "<g transform=\"translate({x:.1} {y:.1})\">{}</g>\n", part.body);
        self.width = self.width.max(x + part.width);
        self.height = self.height.max(y + part.height);
    }

    pub fn beside(mut self, right: &Self, gap: f64) -> Self {
        self.place(right, (self.width + gap, 0.0));
        self
    }

    pub fn above(mut self, lower: &Self, gap: f64) -> Self {
        self.place(lower, (0.0, self.height + gap));
        self
    }

    /// A whole SVG document.
    pub fn to_svg(&self) -> String {
        let [width, height] = [self.width, self.height].map(|side| (side + 2.0 * MARGIN).ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{FONT_FAMILY}\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <rect x=\".5\" y=\".5\" width=\"{}\" height=\"{}\" rx=\"12\" fill=\"{}\" stroke=\"{}\"/>\n\
             <g transform=\"translate({MARGIN} {MARGIN})\">\n{}</g>\n</svg>\n",
            width - 1.0,
            height - 1.0,
            palette::PAPER,
            palette::RULE,
            self.body
        )
    }

    /// A whole SVG document with no paper and no margin.
    pub fn to_bare_svg(&self) -> String {
        let Self { width, height, body } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             font-family=\"{FONT_FAMILY}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             {body}</svg>\n"
        )
    }

    pub fn scaled(&self, scale: f64) -> Self {
        let body = format!("<g transform=\"scale({scale:.4})\">{}</g>", self.body);
        Self { width: self.width * scale, height: self.height * scale, body }
    }

    /// Turned a quarter to the left.
    pub fn sideways(&self) -> Self {
        let body =
            format!("<g transform=\"matrix(0 -1 1 0 0 {:.1})\">{}</g>", self.width, self.body);
        Self { width: self.height, height: self.width, body }
    }

    /// Draws a rectangle. `paint` here and below is attributes, such as `fill="red"`.
    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, corner: f64, paint: &str) {
        put!(
            self,
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{corner}" {paint}/>"#
        );
    }

    pub fn circle(&mut self, (x, y): Point, radius: f64, paint: &str) {
        put!(self, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {paint}/>"#);
    }

    pub fn path(&mut self, data: &str, paint: &str) {
        if !data.is_empty() {
            put!(self, r#"<path d="{data}" {paint}/>"#);
        }
    }

    /// A white symbol on a coloured disc.
    pub fn badge(&mut self, centre: Point, radius: f64, symbol: char, color: &str) {
        self.circle(centre, radius, &outlined(color, palette::WHITE, radius / 9.0));
        let pen = stroked(palette::WHITE, 1.6);
        // Few fonts have all of these, and some would show them as emoji.
        match symbol {
            '✓' => self.icon("M-4.5 .5l3.2 3.3 5.8-7.3", centre, radius, &pen),
            '✗' => self.icon("M-3.7-3.7l7.4 7.4m0-7.4-7.4 7.4", centre, radius, &pen),
            '☺' => self.icon(PERSON, centre, radius, &pen),
            '★' => self.star(centre, radius, &pen),
            _ => self.label(&symbol.to_string(), centre, radius, palette::WHITE),
        }
    }

    /// Adds three dots round a centre, `step` apart, which stand for what is left out.
    fn ellipsis(&mut self, (x, y): Point, step: Point) {
        for place in [-1.0, 0.0, 1.0] {
            let centre = (x + place * step.0, y + place * step.1);
            self.circle(centre, (step.0 + step.1) / 6.0, &filled(palette::MUTED));
        }
    }

    pub fn star(&mut self, centre: Point, height: f64, paint: &str) {
        self.icon(STAR, centre, height, paint);
    }

    /// Adds a path that is 10 high round the origin, moved to a centre and scaled to `height`.
    fn icon(&mut self, data: &str, (x, y): Point, height: f64, paint: &str) {
        let transform = format!("translate({x:.1} {y:.1}) scale({:.2})", height / 10.0);
        self.path(data, &format!(r#"transform="{transform}" {paint}"#));
    }
}

pub fn filled(color: &str) -> String {
    format!(r#"fill="{color}""#)
}

pub fn stroked(color: &str, width: f64) -> String {
    outlined("none", color, width)
}

pub fn outlined(fill: &str, line: &str, width: f64) -> String {
    format!(r#"fill="{fill}" stroke="{line}" stroke-width="{width:.1}""#)
}

pub fn dashed(paint: &str, dash: f64, gap: f64) -> String {
    format!(r#"{paint} stroke-dasharray="{dash:.1} {gap:.1}""#)
}

fn polyline(points: impl IntoIterator<Item = Point>) -> String {
    let command = |(index, (x, y)): (usize, Point)| {
        format!("{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' })
    };
    points.into_iter().enumerate().map(command).collect()
}

/// Path data for a grid: one horizontal stroke, a unit thick, for each run of chosen cells.
fn runs(rows: usize, columns: usize, is_chosen: impl Fn(usize, usize) -> bool) -> String {
    let mut data = String::new();
    for row in 0..rows {
        let (mut pen, mut column) = (None, 0);
        while let Some(start) = (column..columns).find(|&column| is_chosen(row, column)) {
            column = (start..columns).find(|&column| !is_chosen(row, column)).unwrap_or(columns);
            data += &match pen.replace(column) {
                None => format!("M{start} {row}.5h{}", column - start),
                Some(pen) => format!("m{} 0h{}", start - pen, column - start),
            };
        }
    }
    data
}

/// The paint for [`runs`] whose cells are `side` wide.
fn run_paint(color: &str, side: f64) -> String {
    format!(
        r#"transform="scale({side:.4})" fill="none" stroke="{color}" stroke-linecap="butt" shape-rendering="crispEdges""#
    )
}
