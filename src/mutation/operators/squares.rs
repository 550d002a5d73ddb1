//! Mutations of how the board is spelt, cleared and copied.

use super::MutationGenerator;
use crate::mutation::NodeEdit;
use crate::source::{Kind, Node, Slot};

impl<'a> MutationGenerator<'a> {
    /// Replaces the digit `0` by the letter `O` wherever a square is compared with it.
    pub(super) fn spell_the_hole(&mut self) {
        let tests: Vec<_> = self.code.comparisons().filter_map(Node::sides).collect();
        let is_board = |cell: Node| {
            let is_same = |other: &Node| other.indexed().0.text() == cell.indexed().0.text();
            tests.iter().any(|[other, square]| is_same(other) && square.square().is_some())
        };
        let zeros = tests
            .iter()
            .filter(|[cell, it]| is_board(*cell) && (it.text() == "0" || it.mentions_square("0o")));
        self.add(
            1,
            Vec::from_iter(zeros.map(|&[_, zero]| NodeEdit::replace(zero, self.code.letter('O')))),
        );
    }

    pub(super) fn clear_start_letters(&mut self) {
        let clearing = |branch: Node<'a>| {
            let [cell, letter] = branch.condition().filter(|it| it.is_comparison())?.sides()?;
            let last = *branch
                .child(Slot::Body)?
                .statements()
                .last()
                .filter(|it| !self.code.leaves(**it))?;
            let cleared = self.code.ended(&format!("{} = {}", cell.text(), self.code.letter('.')));
            letter.mentions_square("RB").then(|| (branch.scope(), NodeEdit::after(last, cleared)))
        };
        let node_edits: Vec<_> = self.code.root.descendants().filter_map(clearing).collect();
        for (at, (scope, node_edit)) in node_edits.iter().enumerate() {
            self.add(2, [node_edit.clone()]);
            if let Some((_, next)) = node_edits.get(at + 1).filter(|(other, _)| other == scope) {
                self.add(2, [node_edit.clone(), next.clone()]);
            }
        }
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
