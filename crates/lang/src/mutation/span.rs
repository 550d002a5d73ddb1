//! A stretch of a source that something is suspected in.

use std::ops::Range;

use super::{Code, Variables};
use crate::source::{Kind, Node, Slot};

/// A range of bytes in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span(pub Range<usize>);

impl Span {
    /// Whether `node` is in it, or is the statement or part of the statement that it heads.
    pub fn touches(&self, node: Node) -> bool {
        let overlaps = |it: Range<usize>| it.start < self.0.end && self.0.start < it.end;
        let owner = node.outer_statement().filter(|it| it.is(Kind::If) && node.is_statement());
        overlaps(node.head()) || owner.is_some_and(|owner| overlaps(owner.head()))
    }
}

impl Code<'_> {
    /// Returns the declarations of the arrays that are indexed in `stretch` and have a fixed size.
    pub fn arrays_in(self, stretch: &Range<usize>) -> Vec<Span> {
        let variables = Variables::new(self);
        let cells = self.root.all(Kind::Index).filter(|cell| stretch.contains(&cell.range().start));
        let declared =
            cells.filter_map(|cell| variables.declaration(cell.indexed().0.text(), cell));
        let whole = declared.filter_map(|name| name.declarators().last());
        let is_sized = |it: &Node| {
            it.descendants()
                .any(|size| size.slot() == Slot::Size && self.number(size.bare()).is_some())
        };
        whole.filter(is_sized).map(|it| Span(it.head())).collect()
    }
}
