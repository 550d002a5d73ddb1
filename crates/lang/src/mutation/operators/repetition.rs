//! Mutations that make one change at several places.

use std::collections::HashMap;

use super::{Mutation, MutationGenerator};
use crate::mutation::NodeEdit;
use crate::mutation::node_edit::Action;
use crate::source::{Kind, Node};

/// The most places at which one mutation is repeated.
const MAX_PLACES: usize = 16;

impl MutationGenerator<'_> {
    /// Adds mutations that make one change at several similar places, since copied code repeats its
    /// fault. The changes are the mutations from number `first` on.
    pub(super) fn repeat_at_look_alikes(&mut self, first: usize) {
        let (mut groups, mut numbers) = (Vec::<(Mutation, usize)>::new(), HashMap::new());
        for found @ Mutation { node_edits, .. } in &self.mutations[first..] {
            let node_edit = &node_edits[0];
            let is_one_change = node_edits.len() == 1
                || node_edit.action == Action::Remove
                    && node_edit.node.named_children().count() == 0;
            for likeness in
                likenesses(node_edit, node_edits.len() > 1).into_iter().filter(|_| is_one_change)
            {
                let actions: Vec<_> = node_edits.iter().map(|edit| &edit.action).collect();
                let key =
                    (actions, if node_edit.adds() { "" } else { node_edit.node.text() }, likeness);
                let number = *numbers.entry(key).or_insert(groups.len());
                match groups.get_mut(number) {
                    Some((group, _)) if group.clashes(found) => {}
                    Some((group, places)) => {
                        group.node_edits.extend(node_edits.iter().cloned());
                        *places += 1;
                    }
                    None => groups.push((found.clone(), 1)),
                }
            }
        }
        let repeated = groups.into_iter().filter(|(_, places)| (2..=MAX_PLACES).contains(places));
        self.mutations.extend(repeated.map(|(group, _)| group));
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Likeness<'a> {
    Words(&'a str),
    Form(Vec<Kind>),
    Scope(Node<'a>),
    Any,
}

fn likenesses<'a>(node_edit: &NodeEdit<'a>, is_moved: bool) -> Vec<Likeness<'a>> {
    let node = node_edit.node;
    // Compare statements by the condition that leads to them.
    let test = node.ancestors().skip(1).find_map(Node::condition).filter(|_| node.is_statement());
    let Some(context) = test.or(node.parent()) else { return Vec::new() };
    let form = || Likeness::Form(context.descendants().map(Node::kind).collect());
    match node.kind() {
        Kind::Text => vec![Likeness::Any],
        Kind::Number if node.integer() > Some(2) => vec![Likeness::Any],
        Kind::Name => vec![Likeness::Words(context.text()), Likeness::Scope(node.scope())],
        Kind::Number | Kind::Member => vec![Likeness::Words(context.text())],
        _ if node_edit.action == Action::Remove && !is_moved => Vec::new(),
        _ => vec![Likeness::Words(context.text()), form()],
    }
}
