//! Mutations that remove what is printed beside the answer.

use super::{Mutation, MutationGenerator, Purpose};
use crate::mutation::{ChangeReason, NodeEdit};
use crate::source::{Kind, Node, Slot};

impl<'a> MutationGenerator<'a> {
    /// Adds a mutation for each print. A loop that only prints comes before the prints in it, and a
    /// call before its function.
    pub(super) fn silence_prints(&mut self) {
        let functions = self.code.root.all(Kind::Function);
        let printers =
            functions.filter(|it| it.child(Slot::Body).is_some_and(|it| self.only_prints(it, &[])));
        let printers: Vec<_> = printers.map(Node::function_name).collect();
        let mut statements: Vec<_> =
            self.code.statements().filter(|&it| self.only_prints(it, &printers)).collect();
        statements.sort_by_key(|statement| printers.contains(&statement.scope().function_name()));
        let mut node_edits: Vec<_> = statements.into_iter().map(NodeEdit::remove).collect();

        node_edits.extend(self.code.root.all(Kind::Call).filter_map(without_prompt));
        node_edits.extend(self.code.lone_values().into_iter().filter_map(without_label));
        let operator = self.operator.name;
        let silence = |node_edit| Mutation {
            operator,
            node_edits: vec![node_edit],
            cost: 0,
            purpose: Purpose::Silence,
            reason: ChangeReason::NeedlessCode,
            is_remedy: true,
        };
        self.mutations.extend(node_edits.into_iter().map(silence));
    }

    fn only_prints(&self, node: Node, printers: &[&str]) -> bool {
        let is_print = |it: Node| {
            self.code.is_print(it) || it.is(Kind::Statement) && printers.contains(&it.callee())
        };
        let mut statements = node.descendants().filter(|it| it.is_statement());
        statements.clone().any(is_print)
            && statements.all(|it| is_print(it) || matches!(it.kind(), Kind::Loop | Kind::If))
    }
}

fn without_prompt(call: Node) -> Option<NodeEdit> {
    let prompt = call.arguments().filter(|it| it.contains(Kind::Text))?;
    (call.text().strip_suffix(prompt.text()) == Some("input"))
        .then(|| NodeEdit::replace(prompt, "()"))
}

/// Returns the edit that leaves `value` as all that its statement prints.
fn without_label(value: Node) -> Option<NodeEdit> {
    let print = value.statement()?.named_children().next()?;
    let says_more = |text: &str| !text.replace("\\n", "").replace("%d", "").trim().is_empty();
    let label =
        print.all(Kind::Text).find(|it| !value.holds(*it) && it.quoted().is_some_and(says_more))?;
    Some(match print.arguments() {
        Some(_) if label.text().contains("%d") => NodeEdit::replace(label, "\"%d\\n\""),
        Some(arguments) => NodeEdit::replace(arguments, format!("({})", value.text())),
        None => NodeEdit::replace(label, "\"\""),
    })
}
