//! A backward slice: the statements that a value is computed from.
//!
//! It follows variables by name and ignores the order of statements. Nearly all of a small program is
//! then in every slice, so what tells is how many steps back a statement lies.

use std::collections::{HashMap, VecDeque};

use super::Code;
use crate::source::{Kind, Node, Slot};

impl<'a> Code<'a> {
    /// Returns the statements that the `start` nodes depend on, each with its number of steps from
    /// them. Only statements that `has_run` count.
    pub fn backward_slice(
        self,
        start: &[Node<'a>],
        has_run: impl Fn(Node) -> bool,
    ) -> HashMap<Node<'a>, usize> {
        let mut sources: HashMap<&str, Vec<Node>> = HashMap::new();
        for statement in self.statements().filter(|&it| has_run(it)) {
            given_values(statement)
                .for_each(|name| sources.entry(name).or_default().push(statement));
        }
        let mut steps = HashMap::new();
        let mut waiting = VecDeque::from_iter(start.iter().map(|&node| (node, 0)));
        while let Some((node, count)) = waiting.pop_front() {
            let Some(statement) = node.statement().filter(|it| !steps.contains_key(it)) else {
                continue;
            };
            steps.insert(statement, count);
            let names = own_nodes(node).filter(|it| matches!(it.kind(), Kind::Name | Kind::Label));
            let data = names.filter_map(|it| sources.get(it.text())).flatten().copied();
            let control = statement.outer_statement();
            // A loop's course also depends on what leaves it early.
            let exits = statement
                .descendants()
                .filter(|&it| statement.is(Kind::Loop) && self.is_jump(it) && has_run(it));
            waiting.extend(data.chain(control).chain(exits).map(|it| (it, count + 1)));
        }
        steps
    }
}

/// Returns the nodes of a statement or an expression, without the statements inside it.
fn own_nodes(node: Node) -> impl Iterator<Item = Node> {
    node.descendants().filter(move |it| it.statement() == node.statement())
}

/// Returns the names of the variables, or of the function, that a statement gives a value.
fn given_values(statement: Node<'_>) -> impl Iterator<Item = &str> {
    let is_changed_by_call = move |it: Node| {
        statement.is(Kind::Statement)
            && it.slot() == Slot::Object
            && statement.named_children().all(|it| it.is(Kind::Call))
    };
    let names = own_nodes(statement).filter(|it| it.is_name());
    let names = names.filter(move |&it| it.is_written() || is_changed_by_call(it)).map(Node::text);
    let is_result = statement.is(Kind::Return) && statement.scope().is(Kind::Function);
    names.chain(is_result.then(|| statement.scope().function_name()))
}
