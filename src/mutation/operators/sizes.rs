//! Mutations that enlarge arrays, or remove undefined behaviour from C and C++.

use super::MutationGenerator;
use crate::mutation::NodeEdit;
use crate::source::{Kind, Node, Slot};

/// A row of ten squares, and the zero that ends it.
const BOARD_ROOM: i64 = 11;
/// For a floor's rows, its halves in a row, its tiles, and its halves.
const FLOOR_ROOMS: [i64; 4] = [505, 1005, 250_005, 500_005];

impl<'a> MutationGenerator<'a> {
    pub(super) fn enlarge_arrays(&mut self) {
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
                array.iter().filter_map(|&size| self.enlarged(size, 0)).collect();
            everywhere.extend(node_edits.clone());
            self.add(2, node_edits);
            for node_edit in
                array.iter().filter_map(|&size| self.enlarged(size, 1)).collect::<Vec<_>>()
            {
                self.add(3, [node_edit]);
            }
        }
        self.add(2, everywhere);
        self.define_the_undefined();
    }

    /// Returns the edit that raises an array's size to the next usual one, or skips `further` of
    /// those.
    fn enlarged(&self, size: Node<'a>, further: usize) -> Option<NodeEdit<'a>> {
        let number = self.code.number(size).filter(|&number| number > 6)?;
        let rooms = if self.is_about_boards() { &[BOARD_ROOM][..] } else { &FLOOR_ROOMS };
        let room = rooms.iter().filter(|&&room| room > number).nth(further)?;
        Some(NodeEdit::replace(size, room.to_string()))
    }

    /// Adds a missing `return`, or zeroes a local variable. These are cheap only at a known defect.
    fn define_the_undefined(&mut self) {
        let Some(zero) = self.code.dialect.unset_local else { return };
        for function in self.code.root.all(Kind::Function) {
            let Some(kind) = function.child(Slot::Type).filter(|it| it.text() != "void") else {
                continue;
            };
            let last = function.child(Slot::Body).and_then(|body| body.statements().pop());
            let must_return = function.function_name() != "main";
            if must_return
                && function.all(Kind::Return).all(|it| it.named_children().next().is_none())
            {
                self.replace(2, kind, "void");
            } else if let Some(last) = last.filter(|last| must_return && !last.is(Kind::Return)) {
                [self.failure(), 0]
                    .iter()
                    .for_each(|it| self.add(2, [NodeEdit::after(last, format!("return {it};"))]));
            }
            for local in function.all(Kind::Declared).filter(|it| it.has_parent(Kind::Declaration))
            {
                self.replace(4, local, format!("{}{zero}", local.text()));
            }
        }
    }
}
