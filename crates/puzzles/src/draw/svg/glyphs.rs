//! Text as pen strokes, 10 high. Digits and symbols have a box 6 wide, and letters their own.

use super::{Drawing, Point, hangul, latin, stroked};

const WIDTH: f64 = 6.0;
const HEIGHT: f64 = 10.0;
const GAP: f64 = 2.5;
/// The height of a line of words, for letters of height 1.
const LEADING: f64 = 2.0;

/// Relative path data, from the box's top left.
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

/// A character's strokes, which start from its top left, and its width.
fn glyph(symbol: char) -> (String, f64) {
    let letter = latin::letter(symbol).map(|(strokes, width)| (strokes.into(), width));
    letter.or_else(|| hangul::syllable(symbol)).unwrap_or_else(|| (strokes(symbol).into(), WIDTH))
}

impl Drawing {
    pub fn label_width(text: &str, height: f64) -> f64 {
        (text.chars().map(|symbol| glyph(symbol).1 + GAP).sum::<f64>() - GAP) * height / HEIGHT
    }

    /// Writes digits and symbols round a centre.
    pub fn label(&mut self, text: &str, (x, y): Point, height: f64, color: &str) {
        let left = x - Self::label_width(text, height) / 2.0;
        self.label_from(text, (left, y), height, color);
    }

    /// Writes from the middle of a left edge, and returns where the label ends.
    pub fn label_from(&mut self, text: &str, at: Point, height: f64, color: &str) -> f64 {
        self.write(text, at, height, &stroked(color, 1.6))
    }

    /// The same with a finer pen, which Hangul needs.
    pub fn words_from(&mut self, text: &str, at: Point, height: f64, color: &str) -> f64 {
        self.write(text, at, height, &stroked(color, 1.1))
    }

    pub fn star(&mut self, (x, y): Point, height: f64, paint: &str) {
        let (scale, data) = (height / HEIGHT, format!("M-3-5{}", strokes('★')));
        self.path(
            &data,
            &format!(r#"transform="translate({x:.1} {y:.1}) scale({scale})" {paint}"#),
        );
    }

    /// Words in lines of at most `width`, which break at spaces.
    pub fn paragraph(text: &str, width: f64, height: f64, color: &str) -> Self {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if Self::label_width(&format!("{line} {word}"), height) <= width => {
                    *line += &format!(" {word}");
                }
                _ => lines.push(word.into()),
            }
        }
        let mut paragraph = Self::new(0.0, lines.len() as f64 * LEADING * height);
        for (number, line) in lines.iter().enumerate() {
            let middle = (number as f64 + 0.5) * LEADING * height;
            paragraph.width =
                paragraph.words_from(line, (0.0, middle), height, color).max(paragraph.width);
        }
        paragraph
    }

    fn write(&mut self, text: &str, (x, y): Point, height: f64, pen: &str) -> f64 {
        let (mut data, mut left) = (String::new(), 0.0);
        for (strokes, width) in text.chars().map(glyph) {
            data += &format!("M{left} 0{strokes}");
            left += width + GAP;
        }
        let (top, scale) = (y - height / 2.0, height / HEIGHT);
        self.path(
            &data,
            &format!(r#"transform="translate({x:.1} {top:.1}) scale({scale:.2})" {pen}"#),
        );
        x + Self::label_width(text, height)
    }
}

#[cfg(test)]
mod tests {
    use tiltile_i18n::catalogue::picture::ENTRIES;

    use super::*;

    #[test]
    fn every_word_of_a_picture_can_be_drawn() {
        for template in ENTRIES.iter().flat_map(|entry| [entry.en, entry.ko]) {
            for symbol in template.chars().filter(|symbol| !" {|}_".contains(*symbol)) {
                assert!(!glyph(symbol).0.is_empty(), "{symbol} in {template}");
            }
        }
    }

    #[test]
    fn no_two_syllables_look_alike() {
        let drawn = std::collections::HashSet::<_>::from_iter(('가'..='힣').map(|it| glyph(it).0));
        assert_eq!(drawn.len(), 19 * 21 * 28);
    }

    #[test]
    fn a_paragraph_keeps_within_its_width() {
        let paragraph = Drawing::paragraph(&["기울이기 tilts"; 20].join(" "), 200.0, 8.0, "#000");
        assert!((150.0..=200.0).contains(&paragraph.width) && paragraph.height > 100.0);
    }
}
