//! Mutations that enlarge or copy arrays.

use super::MutationGenerator;
use crate::mutation::NodeEdit;
use crate::source::{Kind, Node, Slot};

/// How many sizes are tried for one array.
const MAX_SIZES: usize = 4;
const MAX_LENGTH: i64 = 50_000_000;

impl<'a> MutationGenerator<'a> {
    /// Raises the sizes of arrays to the problem's next bounds: each array, and all at once.
    pub(super) fn enlarge_arrays(&mut self) {
        let sizes =
            self.code.root.descendants().filter(|it| it.slot() == Slot::Size).map(Node::bare);
        let sizes = Vec::from_iter(sizes);
        let cost = if self.signs.may_overrun { 2 } else { 5 };
        let mut everywhere = Vec::new();
        for array in sizes.chunk_by(|one, other| one.statement() == other.statement()) {
            let node_edits =
                Vec::from_iter(array.iter().filter_map(|&size| self.enlarged(size, 0)));
            everywhere.extend(node_edits.clone());
            self.add(cost, node_edits);
            for &size in array {
                for skipped in 0..MAX_SIZES {
                    let node_edit = self.enlarged(size, skipped);
                    self.add(cost + 1 + skipped as u8 / 2, Vec::from_iter(node_edit));
                }
            }
        }
        self.add(cost, everywhere);
    }

    /// Returns the edit that raises an array's size to the next bound, past `skipped` of them.
    fn enlarged(&self, size: Node<'a>, skipped: usize) -> Option<NodeEdit<'a>> {
        let Some(number) = self.code.number(size).filter(|&number| number > 3) else {
            let is_computed = skipped == 0 && size.contains(Kind::Name);
            return is_computed.then(|| NodeEdit::replace(size, format!("{} + 1", size.text())));
        };
        let bounds = self.numbers.iter().map(|&bound| with_room(bound));
        let bounds = bounds.filter(|&bound| bound > number && bound < MAX_LENGTH);
        let mut sizes = Vec::from_iter(bounds.chain([number.saturating_mul(10)]));
        sizes.sort_unstable();
        Some(NodeEdit::replace(size, sizes.get(skipped)?.to_string()))
    }

    /// Makes a deep copy of a grid that is passed on, or is copied only one level deep.
    pub(super) fn copy_grids(&mut self) {
        let Some(copy) = self.code.dialect.grid_copy else { return };
        let is_grid = |node: &Node| node.is_variable() && self.variables.depth(node.text()) == 2;
        for grid in Vec::from_iter(self.code.root.descendants().filter(is_grid)) {
            let is_shallow = |outer: &Node| {
                let rest = outer.text().replacen(grid.text(), "", 1);
                ["[:]", ".copy()", "copy()", "copy.copy()", "list()", "[...]", ".slice()"]
                    .contains(&rest.as_str())
            };
            let is_handed_on = grid.slot() == Slot::Right && grid.has_parent(Kind::Assignment)
                || grid.has_parent(Kind::Arguments);
            match grid.ancestors().skip(1).take(2).find(is_shallow) {
                Some(shallow) => self.replace(2, shallow, copy.replace('#', grid.text())),
                None if is_handed_on => self.replace(5, grid, copy.replace('#', grid.text())),
                None => {}
            }
        }
    }
}

/// Returns a size for `bound` elements, with room for counting from one or for a string's zero.
fn with_room(bound: i64) -> i64 {
    bound.saturating_add(if bound < 100 { 1 } else { 5 })
}
