//! Drawings as the pages of a PDF. They hold only paths in plain colours, which stay vectors.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Pdf, Rect, Ref};
use resvg::tiny_skia::{PathSegment, Point};
use resvg::usvg::{self, LineCap, Node, Paint};
use tiltile_puzzles::draw::svg::Drawing;

pub fn document(pages: &[Drawing]) -> io::Result<Vec<u8>> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let (catalogue, tree, mut kids) = (next.bump(), next.bump(), Vec::new());
    for drawing in pages {
        let (page, stream) = (next.bump(), next.bump());
        let paper = Rect::new(0.0, 0.0, drawing.width as f32, drawing.height as f32);
        pdf.page(page).parent(tree).media_box(paper).contents(stream).resources();
        pdf.stream(stream, &content(drawing)?).filter(Filter::FlateDecode);
        kids.push(page);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.catalog(catalogue).pages(tree);
    Ok(pdf.finish())
}

fn content(drawing: &Drawing) -> io::Result<Vec<u8>> {
    let (options, resolvers) = (usvg::Options::default(), usvg::Resolvers::default());
    let tree = usvg::Tree::from_str(&drawing.to_bare_svg(), &options, &resolvers);
    let mut content = Content::new();
    // A PDF counts upwards from the foot of the page.
    content.transform([1.0, 0.0, 0.0, -1.0, 0.0, drawing.height as f32]);
    content.set_line_join(LineJoinStyle::RoundJoin);
    add_group(tree.map_err(io::Error::other)?.root(), &mut content);
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
    packed.write_all(&content.finish())?;
    packed.finish()
}

fn add_group(group: &usvg::Group, content: &mut Content) {
    for node in group.children() {
        match node {
            Node::Group(group) => add_group(group, content),
            Node::Path(path) => add_path(path, content),
            _ => {}
        }
    }
}

fn add_path(path: &usvg::Path, content: &mut Content) {
    let rgb = |paint: &Paint| match paint {
        Paint::Color(it) => [it.red, it.green, it.blue].map(|part| f32::from(part) / 255.0),
        _ => [0.0; 3],
    };
    let to = path.abs_transform();
    content.save_state().transform([to.sx, to.ky, to.kx, to.sy, to.tx, to.ty]);
    if let Some([red, green, blue]) = path.fill().map(|fill| rgb(fill.paint())) {
        content.set_fill_rgb(red, green, blue);
    }
    if let Some(stroke) = path.stroke() {
        let [red, green, blue] = rgb(stroke.paint());
        let is_round = stroke.linecap() == LineCap::Round;
        content
            .set_stroke_rgb(red, green, blue)
            .set_line_width(stroke.width().get())
            .set_line_cap(if is_round { LineCapStyle::RoundCap } else { LineCapStyle::ButtCap })
            .set_dash_pattern(stroke.dasharray().into_iter().flatten().copied(), 0.0);
    }
    let mut pen = Point::zero();
    for segment in path.data().segments() {
        let (_, end) = match segment {
            PathSegment::MoveTo(end) => (content.move_to(end.x, end.y), end),
            PathSegment::LineTo(end) => (content.line_to(end.x, end.y), end),
            PathSegment::QuadTo(bend, end) => {
                let [a, b] =
                    [pen, end].map(|it| [(it.x + 2.0 * bend.x) / 3.0, (it.y + 2.0 * bend.y) / 3.0]);
                (content.cubic_to(a[0], a[1], b[0], b[1], end.x, end.y), end)
            }
            PathSegment::CubicTo(a, b, end) => {
                (content.cubic_to(a.x, a.y, b.x, b.y, end.x, end.y), end)
            }
            PathSegment::Close => (content.close_path(), pen),
        };
        pen = end;
    }
    match (path.fill(), path.stroke()) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.fill_nonzero(),
        (None, Some(_)) => content.stroke(),
        (None, None) => content.end_path(),
    };
    content.restore_state();
}
