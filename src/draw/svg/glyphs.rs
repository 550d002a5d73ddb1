//! Digits and symbols as pen strokes, each in a box 6 wide and 10 high.

use super::{Drawing, Point, stroked};

const WIDTH: f64 = 6.0;
const HEIGHT: f64 = 10.0;
const ADVANCE: f64 = 8.5;

/// Relative path data, from the box's top left. A character with no strokes is a space.
fn strokes(symbol: char) -> &'static str {
    match symbol {
        '0' => "m3 0c-2 0-3 2-3 5s1 5 3 5 3-2 3-5-1-5-3-5z",
        '1' => "m1 2 2.6-2v10",
        '2' => "m.2 2.4c.2-3.2 5.6-3.3 5.6.3 0 2.5-3.3 4.3-5.6 7.3h5.8",
        '3' => {
            "m.3 1.6c1.2-2.5 5.2-2 5.2.8 0 1.6-1.3 2.4-3 2.4 2 0 3.4.8 3.4 2.6 0 3.2-4.7 3.4-5.9.8"
        }
        '4' => "m4.6 10v-10l-4.8 7h6.5",
        '5' => "m5.4 0h-4.4l-.5 4.6c2-1.6 5.4-.9 5.4 2.2 0 3.7-4.5 4-5.8 1.6",
        '6' => "m5.3.8c-2.5-2-5.3.2-5.3 5 0 3 1.2 4.2 3 4.2s3-1.3 3-3.1-1.2-3-2.9-3-3 1.2-3.1 2.6",
        '7' => "m0 0h6l-3.8 10",
        '8' => "m3 4.6a2.6 2.3 0 0 1 0-4.6 2.6 2.3 0 0 1 0 4.6 3 2.7 0 0 0 0 5.4 3 2.7 0 0 0 0-5.4",
        '9' => {
            "m.7 9.2c2.5 2 5.3-.2 5.3-5 0-3-1.2-4.2-3-4.2s-3 1.3-3 3.1 1.2 3 2.9 3 3-1.2 3.1-2.6"
        }
        'R' => "m.5 10v-10h2.6a2.7 2.7 0 0 1 0 5.4h-2.6m2.7 0 2.8 4.6",
        'B' => "m.5 4.7h2.6a2.35 2.35 0 0 0 0-4.7h-2.6v10h2.9a2.65 2.65 0 0 0 0-5.3",
        'G' => "m6 1.6c-1.8-3-6.5-1.8-6.5 3.4s4.2 6 6.8 3.8v-3.4h-2.8",
        'N' => "m0 10v-10l6 10v-10",
        '←' => "m9 5h-12m4.5-4.5-4.5 4.5 4.5 4.5",
        '→' => "m-3 5h12m-4.5-4.5 4.5 4.5-4.5 4.5",
        '↑' => "m3 11v-12m-4.5 4.5 4.5-4.5 4.5 4.5",
        '↓' => "m3-1v12m-4.5-4.5 4.5 4.5 4.5-4.5",
        '✓' => "m-1.5 5.5 3.2 3.3 5.8-7.3",
        '✗' => "m-.7 1.3 7.4 7.4m0-7.4-7.4 7.4",
        '★' => "m3-.6 1.4 3.8 4 .2-3.1 2.5 1 3.9-3.3-2.2-3.3 2.2 1-3.9-3.1-2.5 4-.2z",
        '☺' => "m3 4.4a2.3 2.3 0 0 1 0-4.6 2.3 2.3 0 0 1 0 4.6m-4.2 5.2c.5-4 7.9-4 8.4 0z",
        '!' => "m3 0v6.2m0 3.7v.1",
        '…' => "m-2 5h.1m4.9 0h.1m4.9 0h.1",
        '⋮' => "m3 0v.1m0 4.9v.1m0 4.9v.1",
        '-' => "m.5 5.5h5",
        '=' => "m0 3.5h6m-6 3.6h6",
        '>' => "m0 1.5 6 3.5-6 3.5",
        _ => "",
    }
}

fn natural_width(text: &str) -> f64 {
    (text.chars().count() as f64 - 1.0) * ADVANCE + WIDTH
}

impl Drawing {
    pub fn label_width(text: &str, height: f64) -> f64 {
        natural_width(text) * height / HEIGHT
    }

    /// Writes digits and symbols round a centre.
    pub fn label(&mut self, text: &str, (x, y): Point, height: f64, color: &str) {
        let left = x - Self::label_width(text, height) / 2.0;
        self.label_from(text, (left, y), height, color);
    }

    /// Writes from the middle of a left edge, and returns where the label ends.
    pub fn label_from(&mut self, text: &str, (x, y): Point, height: f64, color: &str) -> f64 {
        let glyph = |(index, symbol)| format!("M{} 0{}", index as f64 * ADVANCE, strokes(symbol));
        let data: String = text.chars().enumerate().map(glyph).collect();
        let (top, scale, pen) = (y - height / 2.0, height / HEIGHT, stroked(color, 1.6));
        self.path(
            &data,
            &format!(r#"transform="translate({x:.1} {top:.1}) scale({scale:.2})" {pen}"#),
        );
        x + Self::label_width(text, height)
    }
}
