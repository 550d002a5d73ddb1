//! Mutations that give numbers a wider type.

use std::collections::HashSet;

use super::MutationGenerator;
use crate::mutation::ChangeReason::{self, Overflow, Precision};
use crate::mutation::{NodeEdit, puts_into_queue};
use crate::source::{Grammar, Kind, Node, Slot};

/// A type, the wider one, and their conversions in `scanf` and `printf`.
struct Widening {
    narrow: &'static str,
    wide: &'static str,
    conversions: [&'static str; 2],
    reason: ChangeReason,
}

impl<'a> MutationGenerator<'a> {
    /// Widens all the variables at once, and each computed one with those that its value flows into.
    /// Every such mutation needs a build, so the first tells whether the others are worth one.
    pub(super) fn widen_types(&mut self) {
        let (long, for_long, for_double) = match self.code.dialect.grammar {
            Grammar::C | Grammar::Cpp => ("long long", "lld", "lf"),
            Grammar::Java => ("long", "d", "f"),
            _ => return,
        };
        let int_cost = if self.signs.has_large_values { 1 } else { 6 };
        for (cost, narrow, wide, conversions, reason) in [
            (int_cost, "int", long, ["d", for_long], Overflow),
            (2, "short", "int", ["hd", "d"], Overflow),
            (2, "float", "double", ["f", for_double], Precision),
        ] {
            self.widen(cost, &Widening { narrow, wide, conversions, reason });
        }
        let is_product = |it: &Node| matches!(it.operator(), "*" | "<<");
        for product in self.code.root.all(Kind::Binary).filter(is_product) {
            if self.signs.has_large_values
                && let Some(first) = product.named_children().next()
                && !first.is(Kind::Binary)
                && product.named_children().all(|it| self.variables.is_integer(it))
            {
                self.replace_because(Overflow, 3, first, &format!("({long}){}", first.text()));
            }
        }
    }

    fn widen(&mut self, cost: u8, widening: &Widening) {
        let is_candidate = |name: &Node| {
            let is_counter = name.ancestors().take(3).any(|it| it.slot() == Slot::Header);
            let is_named = name.is(Kind::Declared)
                || name.is(Kind::Label) && name.scope().function_name() == name.text();
            is_named
                && !is_counter
                && name.text() != "main"
                && !(name.scope().function_name() == "main" && name.has_parent(Kind::Parameter))
                && name.written_type().is_some_and(|written| {
                    written
                        .text()
                        .split(['<', '>', '[', ' ', ','])
                        .any(|word| word == widening.narrow)
                })
        };
        // Java takes only an `int` as an index or a size.
        let is_index = |name: &str| {
            let is_inside = |node: Node| {
                node.ancestors().any(|it| {
                    it.slot() == Slot::Size
                        || it.has_parent(Kind::Index) && it.slot() != Slot::Object
                })
            };
            self.code.dialect.grammar == Grammar::Java
                && self.code.root.all(Kind::Name).any(|it| it.text() == name && is_inside(it))
        };
        let names = Vec::from_iter(
            self.code.root.descendants().filter(is_candidate).filter(|it| !is_index(it.text())),
        );
        let mut sets = vec![(cost, names.clone())];
        for name in &names {
            let reached = self.flow_from(name.text());
            let is_computed = self.code.root.descendants().any(|node| {
                node.text() == name.text()
                    && node.is_written()
                    && node.statement().is_some_and(|it| it.text().contains(['+', '*']))
            });
            let set = names.iter().copied().filter(|it| reached.contains(it.text()));
            sets.push((cost + if is_computed { 6 } else { 7 }, set.collect()));
        }
        for (cost, set) in sets {
            let node_edits = self.widened(&set, widening);
            self.add_because(widening.reason, cost, node_edits);
        }
    }

    /// Returns the names of a variable, and of the variables and functions that get its value.
    fn flow_from(&self, name: &'a str) -> HashSet<&'a str> {
        let (mut reached, mut waiting) = (HashSet::from([name]), vec![name]);
        while let Some(name) = waiting.pop() {
            let uses =
                self.code.root.all(Kind::Name).filter(|it| it.text() == name && !it.is_written());
            waiting.extend(uses.filter_map(|it| self.receiver(it)).filter(|it| reached.insert(it)));
        }
        reached
    }

    /// Returns the name of the variable or function that `value` flows into.
    fn receiver(&self, value: Node<'a>) -> Option<&'a str> {
        let parent = value.parent()?;
        let first_name =
            |node: Node<'a>| node.descendants().find(|it| it.is_name()).map(Node::text);
        match parent.kind() {
            Kind::Assignment | Kind::Declarator => first_name(parent),
            Kind::Return => Some(parent.scope().function_name()),
            Kind::Index if value.slot() != Slot::Object => None,
            Kind::Arguments => {
                let (call, at) =
                    (parent.parent()?, parent.named_children().position(|it| it == value)?);
                let mut functions = self.code.root.all(Kind::Function);
                match functions.find(|it| it.function_name() == call.callee()) {
                    Some(function) => first_name(function.all(Kind::Parameter).nth(at)?),
                    None if puts_into_queue(call) => first_name(call),
                    None => self.receiver(call),
                }
            }
            _ if parent.is_statement() || parent.is_comparison() => None,
            _ => self.receiver(parent),
        }
    }

    /// Returns the edits that widen the declarations of `names`, and keep the rest of the program valid.
    fn widened(&self, names: &[Node<'a>], widening: &Widening) -> Vec<NodeEdit<'a>> {
        let Widening { narrow, wide, conversions, .. } = *widening;
        let mut types = Vec::from_iter(names.iter().filter_map(|it| it.written_type()));
        types.dedup();
        let is_widened = |node: Node| {
            node.is(Kind::Declared) && node.written_type().is_some_and(|it| types.contains(&it))
        };
        let mut all = HashSet::<_>::from_iter(names.iter().map(|it| it.text()));
        all.extend(self.code.root.descendants().filter(|&it| is_widened(it)).map(Node::text));
        let mentions = |node: Node| {
            let is_subscript = |inner: Node| {
                inner
                    .ancestors()
                    .take_while(|&it| it != node)
                    .any(|it| it.has_parent(Kind::Index) && it.slot() != Slot::Object)
            };
            node.descendants().any(|it| all.contains(it.text()) && !is_subscript(it))
        };
        let is_java = self.code.dialect.grammar == Grammar::Java;
        let mut node_edits = Vec::new();
        for node in self.code.root.descendants() {
            // The type stands again in `new int[n]` and in `vector<int>(n)`.
            let is_stored = node
                .ancestors()
                .find(|it| matches!(it.kind(), Kind::Declarator | Kind::Assignment))
                .and_then(|it| it.named_children().next())
                .is_some_and(mentions);
            let is_in_type = types.iter().any(|it| it.holds(node))
                || is_stored
                    && node.ancestors().any(|it| it.slot() == Slot::Type || it.is(Kind::Constant));
            let is_leaf = node.named_children().next().is_none() && !node.is(Kind::Token);
            let arguments = Vec::from_iter(node.each_argument());
            let text = match node.callee() {
                _ if node.text() == narrow && is_leaf && is_in_type => Some((node, wide.into())),
                _ if !node.is(Kind::Call) => None,
                "scanf" | "scanf_s" | "printf" => {
                    arguments.split_first().map(|(&format, values)| {
                        let is_wide = values.iter().map(|&value| mentions(value));
                        (format, converted(format.text(), is_wide, conversions))
                    })
                }
                // Both arguments must have one type.
                name @ ("min" | "max")
                    if !is_java
                        && arguments.len() == 2
                        && mentions(arguments[0]) != mentions(arguments[1]) =>
                {
                    node.named_children()
                        .next()
                        .filter(|it| it.text().ends_with(name))
                        .map(|it| (it, format!("{}<{wide}>", it.text())))
                }
                "nextInt" | "parseInt" if is_stored && narrow == "int" => Some((
                    node,
                    node.text().replacen("Integer.", "Long.", 1).replacen("Int(", "Long(", 1),
                )),
                _ => None,
            };
            let text = text.filter(|(node, text)| node.text() != text);
            node_edits.extend(text.map(|(node, text)| NodeEdit::replace(node, text)));
        }
        node_edits
    }
}

/// Returns a format whose conversions are changed for those of its values that are wide.
fn converted(
    format: &str,
    mut is_wide: impl Iterator<Item = bool>,
    [narrow, wide]: [&str; 2],
) -> String {
    let mut pieces = format.split('%');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let conversion = piece.trim_start_matches(|it: char| !it.is_ascii_alphabetic());
        let is_changed =
            !piece.is_empty() && is_wide.next() == Some(true) && conversion.starts_with(narrow);
        text + "%" + &if is_changed { piece.replacen(narrow, wide, 1) } else { piece.into() }
    })
}
