//! Drawings as the pages of a PDF. Paths stay vectors, and text can be selected.

use std::io;

use krilla::Document;
use krilla::geom::Size;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use tiltile_puzzles::draw::svg::Drawing;

use crate::cli::fonts::typeset;

pub fn document(pages: &[Drawing]) -> io::Result<Vec<u8>> {
    let mut document = Document::new();
    for drawing in pages {
        let tree = typeset(&drawing.to_bare_svg())?;
        let size = Size::from_wh(drawing.width as f32, drawing.height as f32);
        let size = size.ok_or(io::ErrorKind::InvalidInput)?;
        let mut page = document.start_page_with(PageSettings::new(size));
        page.surface().draw_svg(&tree, size, SvgSettings::default());
    }
    document.finish().map_err(io::Error::other)
}
