//! The embedded fonts of PNG and PDF output. `subset.py` makes them, and `OFL.txt` is their licence.

use std::io;
use std::sync::Arc;

use resvg::usvg::{Options, Tree, fontdb};

static REGULAR: &[u8] = include_bytes!("NotoSansCJKkr-Regular.otf");
static BOLD: &[u8] = include_bytes!("NotoSansCJKkr-Bold.otf");

/// Parses an SVG document, and sets its text in the embedded fonts. The system's fonts are never
/// loaded, so that every machine draws the same bytes.
pub fn typeset(svg: &str) -> io::Result<Tree> {
    let mut options = Options::default();
    for font in [REGULAR, BOLD] {
        options.fontdb_mut().load_font_source(fontdb::Source::Binary(Arc::new(font)));
    }
    Tree::from_str(svg, &options).map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use resvg::usvg::Node;
    use tiltile_i18n::catalogue::picture::ENTRIES;
    use tiltile_puzzles::draw::svg::Drawing;

    use super::typeset;

    #[test]
    fn every_text_of_a_picture_has_its_glyphs_and_fits_its_width() {
        let tiles = Vec::from_iter((100..200).map(|tile| tile.to_string())).join(", ");
        let messages = ENTRIES.iter().flat_map(|entry| [entry.en, entry.ko]);
        let mut drawings = Vec::new();
        for text in messages.chain([tiles.as_str()]) {
            let mut line = Drawing::new(0.0, 20.0);
            line.width = line.words_from(text, (0.0, 10.0), 8.0, "#000");
            drawings.extend([line, Drawing::paragraph(text, 240.0, 7.0, "#000")]);
        }
        let mut label = Drawing::new(0.0, 20.0);
        label.width = label.label_from("1234567890 > -1 / RGB! ←↑→↓", (0.0, 10.0), 8.0, "#000");
        for drawing in drawings.into_iter().chain([label]) {
            let tree = typeset(&drawing.to_bare_svg()).unwrap();
            assert!(tree.root().has_children(), "{}", drawing.body);
            for node in tree.root().children() {
                let Node::Text(text) = node else { panic!("{}", drawing.body) };
                assert!(
                    f64::from(text.bounding_box().right()) <= drawing.width,
                    "{}",
                    drawing.body
                );
                for glyph in text.layouted().iter().flat_map(|span| &span.positioned_glyphs) {
                    assert_ne!(glyph.id.0, 0, "add {} to subset.py", glyph.text);
                }
            }
        }
    }
}
