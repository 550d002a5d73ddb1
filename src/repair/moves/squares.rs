//! How the board is spelt, cleared and copied.

use super::Finder;
use crate::repair::Step;
use crate::source::{Kind, Node, Slot};

impl<'a> Finder<'a> {
    /// The digit, in quotes or not, wherever a square is compared with it.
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
            Vec::from_iter(zeros.map(|&[_, zero]| Step::replace(zero, self.code.letter('O')))),
        );
    }

    pub(super) fn clear_start_letters(&mut self) {
        let clearing = |branch: Node<'a>| {
            let [cell, letter] = branch.condition().filter(|it| it.is_comparison())?.sides()?;
            let last =
                *branch.child(Slot::Body)?.steps().last().filter(|it| !self.code.leaves(**it))?;
            let cleared = self.code.ended(&format!("{} = {}", cell.text(), self.code.letter('.')));
            letter.mentions_square("RB").then(|| (branch.scope(), Step::after(last, cleared)))
        };
        let steps: Vec<_> = self.code.root.inwards().filter_map(clearing).collect();
        for (at, (scope, step)) in steps.iter().enumerate() {
            self.add(2, [step.clone()]);
            if let Some((_, next)) = steps.get(at + 1).filter(|(other, _)| other == scope) {
                self.add(2, [step.clone(), next.clone()]);
            }
        }
    }

    /// A grid that is handed on, or copied only one level deep, is shared with its rows.
    pub(super) fn copy_grids(&mut self) {
        let Some(copy) = self.code.dialect.grid_copy else { return };
        for grid in self
            .code
            .root
            .inwards()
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
            match grid.outwards().skip(1).take(2).find(is_shallow) {
                Some(shallow) => self.replace(2, shallow, copy.replace('#', grid.text())),
                None if is_handed_on => self.replace(5, grid, copy.replace('#', grid.text())),
                None => {}
            }
        }
    }
}
