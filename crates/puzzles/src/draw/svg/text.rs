//! Labels and paragraphs as `<text>`. A text's `height` is that of its digits and capitals.

use unicode_width::UnicodeWidthChar;

use super::{Drawing, Point};

/// PNG and PDF use the first, which the program embeds. An SVG's viewer uses the first that it has.
pub const FONT_FAMILY: &str = "'Noto Sans CJK KR', 'Malgun Gothic', sans-serif";
/// The height of a capital, in ems.
const CAP_HEIGHT: f64 = 0.733;
/// The height of a paragraph's line, in capitals.
const LEADING: f64 = 2.0;
const BOLD: &str = r#" font-weight="bold""#;

impl Drawing {
    /// Returns a generous estimate, since the font that shows an SVG is not known.
    pub fn label_width(text: &str, height: f64) -> f64 {
        let ems = |character: char| match character {
            ' ' | ',' | '.' | ':' | 'i' | 'l' => 0.3,
            'f' | 'r' | 't' => 0.4,
            'm' | 'w' | 'A'..='Z' => 0.85,
            _ if character.width_cjk() == Some(2) => 1.0,
            _ => 0.6,
        };
        text.chars().map(ems).sum::<f64>() * height / CAP_HEIGHT
    }

    /// Writes digits and symbols in bold, centred on a point.
    pub fn label(&mut self, text: &str, centre: Point, height: f64, color: &str) {
        self.text(text, centre, height, color, &format!(r#"{BOLD} text-anchor="middle""#));
    }

    /// Writes digits and symbols in bold from the middle of a left edge. Returns where they end.
    pub fn label_from(&mut self, text: &str, at: Point, height: f64, color: &str) -> f64 {
        self.text(text, at, height, color, BOLD);
        at.0 + Self::label_width(text, height)
    }

    /// Writes words from the middle of a left edge. Returns where they end.
    pub fn words_from(&mut self, text: &str, at: Point, height: f64, color: &str) -> f64 {
        self.text(text, at, height, color, "");
        at.0 + Self::label_width(text, height)
    }

    /// Wraps words into lines of at most `width`. A column of running text is under half an em.
    pub fn paragraph(text: &str, width: f64, height: f64, color: &str) -> Self {
        let lines = textwrap::wrap(text, (2.0 * width * CAP_HEIGHT / height) as usize);
        let mut paragraph = Self::new(width, lines.len() as f64 * LEADING * height);
        for (number, line) in lines.iter().enumerate() {
            let middle = (number as f64 + 0.5) * LEADING * height;
            paragraph.text(line, (0.0, middle), height, color, "");
        }
        paragraph
    }

    fn text(&mut self, text: &str, (x, y): Point, height: f64, color: &str, style: &str) {
        if !text.is_empty() {
            let (baseline, size) = (y + height / 2.0, height / CAP_HEIGHT);
            let text = text.replace('&', "&amp;").replace('<', "&lt;");
            put!(
                self,
                r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size:.1}" fill="{color}"{style}>{text}</text>"#
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_label_stays_text() {
        let mut drawing = Drawing::new(100.0, 20.0);
        drawing.words_from("<g> & 뷁", (0.0, 10.0), 8.0, "#000");
        let svg = drawing.to_svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let label = document.descendants().find(|node| node.has_tag_name("text"));
        assert_eq!(label.unwrap().text(), Some("<g> & 뷁"));
    }
}
