//! Mutations that replace variables: a single one, or all in a line that was copied and not
//! adapted.

use super::MutationGenerator;
use crate::mutation::node_edit::Formatting;
use crate::mutation::variables::TWINS;
use crate::mutation::{ChangeReason, NodeEdit};
use crate::source::{Kind, Node, Slot};

impl<'a> MutationGenerator<'a> {
    pub(super) fn change_names(&mut self) {
        for variable in self.code.root.descendants().filter(|node| node.is_variable()) {
            let is_counter = variable.slot() == Slot::Left && variable.has_parent(Kind::Loop);
            if is_counter || !self.variables.reaches(variable, variable) {
                continue;
            }
            for (name_distance, other) in self.variables.look_alikes(variable) {
                self.replace(3 + name_distance, variable, other);
            }
            for other in self.variables.unlike_names(variable) {
                self.replace(6, variable, other);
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

    /// Lets an assignment reach the global variable that a local one of the same name hides.
    pub(super) fn use_globals(&mut self) {
        let names = |scope: Node<'a>| {
            let is_set = move |it: &Node| {
                it.is_written() && it.scope() == scope && it.slot() != Slot::Object
            };
            scope.descendants().filter(|it| it.is_name()).filter(is_set)
        };
        let globals = Vec::from_iter(names(self.code.root).map(Node::text));
        for function in self.code.root.all(Kind::Function) {
            let Some(body) = function.child(Slot::Body) else { continue };
            for local in
                names(function).filter(|it| body.holds(*it) && globals.contains(&it.text()))
            {
                let declarator =
                    local.parent().filter(|it| it.is(Kind::Declarator) && it.operator() == "=");
                let declaration = local
                    .statement()
                    .filter(|it| it.is(Kind::Declaration) && it.all(Kind::Declared).count() == 1);
                let node_edit = match declarator.zip(declaration) {
                    Some((set, whole)) => {
                        Some(NodeEdit::replace(whole, self.code.ended(set.text())))
                    }
                    None if self.code.dialect.layout.is_indented
                        && local.has_parent(Kind::Assignment) =>
                    {
                        body.statements()
                            .first()
                            .map(|&it| NodeEdit::before(it, format!("global {}", local.text())))
                    }
                    None => None,
                };
                self.add_because(ChangeReason::ShadowedGlobal, 3, Vec::from_iter(node_edit));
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
            for (name_distance, other) in self.variables.look_alikes(row[0]) {
                let pair = difference(row[0].text(), other);
                let twins = row
                    .iter()
                    .map(|&it| Some(NodeEdit::replace(it, self.variables.twin(it, pair)?)));
                self.add(3 + name_distance, twins.collect::<Option<Vec<_>>>().unwrap_or_default());
            }
        }
    }

    /// Returns the edits that replace each variable of `phrase` by its twin.
    fn twinned(&self, phrase: Node<'a>, pair: [&str; 2]) -> Vec<NodeEdit<'a>> {
        let mut node_edits: Vec<NodeEdit> = Vec::new();
        for variable in phrase.descendants().filter(|node| node.is_variable()) {
            if !node_edits.last().is_some_and(|outer| outer.node.holds(variable)) {
                let twin = self.variables.twin(variable, pair);
                node_edits.extend(twin.map(|twin| NodeEdit::replace(variable, twin)));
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
