//! Taking out what is printed beside the answer.

use super::{Finder, Move, Purpose};
use crate::repair::Step;
use crate::source::{Kind, Node, Slot};

impl<'a> Finder<'a> {
    /// A loop that only prints comes before the prints in it, and a call before its function.
    pub(super) fn silence_prints(&mut self) {
        let functions = self.code.root.all(Kind::Function);
        let printers =
            functions.filter(|it| it.child(Slot::Body).is_some_and(|it| self.only_prints(it, &[])));
        let printers: Vec<_> = printers.map(Node::function_name).collect();
        let mut statements: Vec<_> =
            self.code.statements().filter(|&it| self.only_prints(it, &printers)).collect();
        statements.sort_by_key(|statement| printers.contains(&statement.scope().function_name()));
        let mut steps: Vec<_> = statements.into_iter().map(Step::remove).collect();

        steps.extend(self.code.root.all(Kind::Call).filter_map(without_prompt));
        steps.extend(self.code.lone_values().into_iter().filter_map(without_label));
        let silence = |step| Move { steps: vec![step], cost: 0, purpose: Purpose::Silence };
        self.moves.extend(steps.into_iter().map(silence));
    }

    fn only_prints(&self, node: Node, printers: &[&str]) -> bool {
        let is_print = |it: Node| {
            self.code.is_print(it) || it.is(Kind::Statement) && printers.contains(&it.callee())
        };
        let mut statements = node.inwards().filter(|it| it.is_statement());
        statements.clone().any(is_print)
            && statements.all(|it| is_print(it) || matches!(it.kind(), Kind::Loop | Kind::If))
    }
}

fn without_prompt(call: Node) -> Option<Step> {
    let prompt = call.arguments().filter(|it| it.all(Kind::Text).next().is_some())?;
    (call.text().strip_suffix(prompt.text()) == Some("input")).then(|| Step::replace(prompt, "()"))
}

/// Leaves `value` as all that its statement prints.
fn without_label(value: Node) -> Option<Step> {
    let print = value.statement()?.parts().next()?;
    let says_more = |text: &str| !text.replace("\\n", "").replace("%d", "").trim().is_empty();
    let label =
        print.all(Kind::Text).find(|it| !value.holds(*it) && it.quoted().is_some_and(says_more))?;
    Some(match print.arguments() {
        Some(_) if label.text().contains("%d") => Step::replace(label, "\"%d\\n\""),
        Some(arguments) => Step::replace(arguments, format!("({})", value.text())),
        None => Step::replace(label, "\"\""),
    })
}
