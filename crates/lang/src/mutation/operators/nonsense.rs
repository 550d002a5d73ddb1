//! Recognises the edits that no person would make, though they may pass every test.

use crate::mutation::node_edit::{Action, Formatting};
use crate::mutation::{Code, NodeEdit};
use crate::source::{Kind, Node, Slot, words_in};

/// Longer alternatives are not compared, since that is done for each mutation within them.
const MAX_ALTERNATIVE_BYTES: usize = 400;

impl<'a> Code<'a> {
    /// Whether the edits change nothing, add code that cannot be reached, or say one thing twice, as
    /// in `x < x`, `x = x`, `(y, x, y, x)`, `c ? x : x` and `a[1] = 1; a[1] = 1;`.
    pub(super) fn is_nonsense(self, node_edits: &[NodeEdit<'a>]) -> bool {
        let changes_nothing =
            |edit: &NodeEdit| matches!(&edit.action, Action::Replace(it) if it == edit.node.text());
        node_edits.iter().all(changes_nothing)
            || node_edits.iter().any(|NodeEdit { node, action }| match action {
                Action::After(_) => !self.goes_on(*node),
                Action::Replace(text) if reads_itself(*node, text) => true,
                Action::Replace(_) if self.repeats_a_neighbour(*node, node_edits) => true,
                Action::Replace(_) if self.makes_alternatives_equal(*node, node_edits) => true,
                Action::Replace(_) => {
                    let mut outer = node.ancestors().skip(1).take_while(|it| !it.is_statement());
                    outer.any(|it| needs_different_parts(it) && self.repeats_a_part(it, node_edits))
                }
                Action::Before(_) | Action::Remove => false,
            })
    }

    /// Whether the edits make the assignment round `node` the same as one beside it that they leave alone.
    fn repeats_a_neighbour(self, node: Node, node_edits: &[NodeEdit]) -> bool {
        let is_assignment = |it: &Node| {
            it.is(Kind::Statement)
                && it.named_children().any(|it| it.is(Kind::Assignment) && it.operator() == "=")
        };
        let Some(own) = node.statement().filter(is_assignment) else { return false };
        let is_alone = node_edits.iter().all(|edit| own.holds(edit.node));
        let has_effect = own.contains(Kind::Call) || own.contains(Kind::Update);
        if !is_alone || has_effect {
            return false;
        }
        let edited = own.edited(self.edits(&Vec::from_iter(node_edits), Formatting::Rough));
        let siblings = own.siblings();
        let mut pairs = siblings.windows(2).filter(|pair| pair.contains(&own));
        pairs.any(|pair| pair.iter().any(|it| *it != own && it.text() == edited))
    }

    /// Whether the edits make both alternatives of the nearest choice round `node` the same.
    fn makes_alternatives_equal(self, node: Node<'a>, node_edits: &[NodeEdit]) -> bool {
        let Some(parts) = node.ancestors().skip(1).find_map(|it| self.alternatives(it)) else {
            return false;
        };
        let [one, other] = parts.map(|it| it.text().len());
        one.max(other) <= MAX_ALTERNATIVE_BYTES && {
            let [[old, new], [other_old, other_new]] = parts.map(|it| self.texts(it, node_edits));
            new == other_new && old != other_old
        }
    }

    /// Returns the text of `part` before and after the edits, without its spaces.
    fn texts(self, part: Node, node_edits: &[NodeEdit]) -> [String; 2] {
        let inside = Vec::from_iter(node_edits.iter().filter(|edit| part.holds(edit.node)));
        [part.text(), &part.edited(self.edits(&inside, Formatting::Rough))]
            .map(|it| it.replace(' ', ""))
    }

    fn repeats_a_part(self, whole: Node, node_edits: &[NodeEdit]) -> bool {
        let has_name = |part: &Node| part.contains(Kind::Name);
        let parts = whole.named_children().filter(has_name);
        let parts = Vec::from_iter(parts.map(|it| self.texts(it, node_edits)));
        // `x < min(x, y)` says it twice too.
        let repeats = |one: &str, other: &str| {
            one == other
                || ["min", "max"]
                    .iter()
                    .any(|it| one.starts_with(&format!("{it}({other},")) && whole.is_comparison())
        };
        parts.iter().enumerate().any(|(at, [old, new])| {
            parts[..at]
                .iter()
                .any(|[other_old, other_new]| repeats(new, other_new) && !repeats(old, other_old))
        })
    }
}

fn needs_different_parts(node: Node) -> bool {
    match node.kind() {
        Kind::Binary => !matches!(node.operator(), "*" | "**"),
        Kind::Assignment => matches!(node.operator(), "=" | "-="),
        Kind::Arguments => {
            node.parent().is_some_and(|it| matches!(it.callee(), "min" | "max" | "swap"))
        }
        Kind::List => true,
        _ => false,
    }
}

/// Whether `text` would make a variable's first value depend on that variable, as in `int i = i`.
fn reads_itself(node: Node, text: &str) -> bool {
    let value =
        node.ancestors().find(|it| it.slot() == Slot::Value && it.has_parent(Kind::Declarator));
    let name = value.and_then(|it| it.parent()?.all(Kind::Declared).next());
    name.is_some_and(|name| words_in(text).any(|word| word == name.text()))
}
