//! Mutations that enlarge or copy arrays.

use super::MutationGenerator;
use crate::mutation::NodeEdit;
use crate::source::{Kind, Node, Slot};

impl<'a> MutationGenerator<'a> {
    /// Raises the sizes of arrays to the next of `rooms`, which must ascend.
    pub fn enlarge_arrays(&mut self, rooms: &[i64]) {
        let sizes: Vec<_> = self
            .code
            .root
            .descendants()
            .filter(|it| it.slot() == Slot::Size)
            .map(Node::bare)
            .collect();
        let mut everywhere = Vec::new();
        for array in sizes.chunk_by(|one, other| one.statement() == other.statement()) {
            let node_edits: Vec<_> =
                array.iter().filter_map(|&size| self.enlarged(size, rooms, 0)).collect();
            everywhere.extend(node_edits.clone());
            self.add(2, node_edits);
            for node_edit in
                array.iter().filter_map(|&size| self.enlarged(size, rooms, 1)).collect::<Vec<_>>()
            {
                self.add(3, [node_edit]);
            }
        }
        self.add(2, everywhere);
    }

    /// Returns the edit that raises an array's size to the next of `rooms`, or skips `further` of
    /// those.
    fn enlarged(&self, size: Node<'a>, rooms: &[i64], further: usize) -> Option<NodeEdit<'a>> {
        let number = self.code.number(size).filter(|&number| number > 6)?;
        let room = rooms.iter().filter(|&&room| room > number).nth(further)?;
        Some(NodeEdit::replace(size, room.to_string()))
    }

    /// Makes a deep copy of a grid that is passed on, or is copied only one level deep.
    pub(super) fn copy_grids(&mut self) {
        let Some(copy) = self.code.dialect.grid_copy else { return };
        for grid in self
            .code
            .root
            .descendants()
            .filter(|it| it.is_variable() && self.variables.depth(it.text()) == 2)
            .collect::<Vec<_>>()
        {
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
