//! Mutations that replace variables: a single one, or all in a line that was copied and not
//! adapted.

use super::MutationGenerator;
use crate::mutation::NodeEdit;
use crate::mutation::node_edit::Formatting;
use crate::mutation::variables::TWINS;
use crate::source::{Kind, Node, Slot};

impl<'a> MutationGenerator<'a> {
    pub(super) fn change_names(&mut self) {
        for variable in self.code.root.descendants().filter(|node| node.is_variable()) {
            if !self.variables.reaches(variable, variable) {
                continue;
            }
            for (unlikeness, other) in self.variables.look_alikes(variable) {
                // Raise the cost if the list would then hold a variable twice.
                let list = variable.parent().filter(|it| it.is(Kind::List));
                let is_listed =
                    list.is_some_and(|it| it.named_children().any(|it| it.text() == other));
                self.replace(3 + unlikeness + u8::from(is_listed), variable, other);
            }
        }
        let is_phrase = |node: &Node| {
            matches!(node.kind(), Kind::Statement | Kind::Return | Kind::Arguments | Kind::List)
                || node.is(Kind::Index) && node.slot() != Slot::Object
                || node.slot() == Slot::Condition
        };
        for phrase in self.code.root.descendants().filter(is_phrase) {
            self.change_neighbours(phrase);
            self.change_twins(&[phrase]);
        }
        // Also change two neighbouring statements together, as for a row and its column.
        for block in self.code.root.all(Kind::Block) {
            let statements = block.statements();
            let pairs = statements.windows(2);
            for pair in pairs.filter(|pair| pair.iter().all(|it| it.is(Kind::Statement))) {
                self.change_twins(pair);
            }
        }
    }

    /// Replaces all the variables of some phrases by their twins: in one direction, the other, or
    /// both.
    fn change_twins(&mut self, phrases: &[Node<'a>]) {
        for [one, other] in TWINS {
            let [forth, back] = [[one, other], [other, one]].map(|pair| {
                Vec::from_iter(phrases.iter().flat_map(|&phrase| self.twinned(phrase, pair)))
            });
            let is_free =
                |node_edit: &&NodeEdit| !forth.iter().any(|taken| taken.clashes(node_edit));
            let both: Vec<_> = forth.iter().chain(back.iter().filter(is_free)).cloned().collect();
            let changes_each = |node_edits: &Vec<NodeEdit>| {
                phrases.iter().all(|phrase| node_edits.iter().any(|edit| phrase.holds(edit.node)))
            };
            // Exchanging the two marbles' indices is a common fault, so it is cheap.
            let is_exchange = phrases[0].is(Kind::Index) && forth.len() == 2 && both.len() == 4;
            for (cost, node_edits) in
                [(4, forth), (4, back), (if is_exchange { 2 } else { 4 }, both)]
            {
                if node_edits.len() > 1 && changes_each(&node_edits) {
                    self.add(cost, node_edits);
                }
            }
        }
    }

    /// Replaces two or four variables in a row in the same way, as `x, y` by `nx, ny`.
    fn change_neighbours(&mut self, phrase: Node<'a>) {
        let parts = if phrase.is(Kind::Index) {
            phrase.indexed().1
        } else {
            phrase.named_children().collect()
        };
        let rows = [2, 4].into_iter().flat_map(|length| parts.windows(length));
        for row in rows.filter(|row| row.iter().all(|it| it.is_variable())) {
            for (unlikeness, other) in self.variables.look_alikes(row[0]) {
                let pair = difference(row[0].text(), other);
                let twins = row
                    .iter()
                    .map(|&it| Some(NodeEdit::replace(it, self.variables.twin(it, pair)?)));
                self.add(3 + unlikeness, twins.collect::<Option<Vec<_>>>().unwrap_or_default());
            }
        }
    }

    /// Returns the edits that replace each variable of `phrase` by its twin.
    fn twinned(&self, phrase: Node<'a>, pair: [&str; 2]) -> Vec<NodeEdit<'a>> {
        let mut node_edits: Vec<NodeEdit> = Vec::new();
        for variable in phrase.descendants().filter(|node| node.is_variable()) {
            if !node_edits.last().is_some_and(|outer| outer.node.holds(variable)) {
                node_edits.extend(
                    self.variables
                        .twin(variable, pair)
                        .map(|twin| NodeEdit::replace(variable, twin)),
                );
            }
        }
        node_edits
    }

    /// Returns the text of `phrase` with each variable replaced by its twin.
    pub fn twin_text(&self, phrase: Node<'a>, pair: [&str; 2]) -> Option<String> {
        let node_edits = self.twinned(phrase, pair);
        let edits = self.code.edits(&Vec::from_iter(&node_edits), Formatting::Rough);
        (!node_edits.is_empty()).then(|| phrase.edited(edits))
    }
}

/// Returns two names without their common prefix and suffix.
fn difference<'t>(mut one: &'t str, mut other: &'t str) -> [&'t str; 2] {
    while let Some(last) = one.chars().last().filter(|&it| other.ends_with(it)) {
        [one, other] = [one, other].map(|name| &name[..name.len() - last.len_utf8()]);
    }
    while let Some(first) = one.chars().next().filter(|&it| other.starts_with(it)) {
        [one, other] = [one, other].map(|name| &name[first.len_utf8()..]);
    }
    [one, other]
}
