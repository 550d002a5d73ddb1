//! Mutations that give a variable another first value, or take a number from the problem.

use super::MutationGenerator;
use crate::mutation::ChangeReason::FirstValue;
use crate::source::{Kind, Node, Slot};

const MAX_BORROWED: usize = 10;
/// In a source with more numbers than this, a 0 or a 1 is seldom meant to be anything else.
const FEW_NUMBERS: usize = 12;
/// A number from this on may be meant as "more than any value".
const MIN_INFINITY: f64 = 99.0;

impl<'a> MutationGenerator<'a> {
    pub(super) fn change_first_values(&mut self) {
        for name in self.code.root.descendants().filter(|it| it.is_name()) {
            let Some(parent) =
                name.parent().filter(|_| name.is_written() && self.changes_later(name))
            else {
                continue;
            };
            let is_assignment = matches!(parent.kind(), Kind::Declarator | Kind::Assignment)
                && parent.operator() == "="
                && parent.ancestors().take(2).all(|it| it.slot() != Slot::Header);
            let value =
                parent.named_children().last().filter(|it| is_assignment && is_constant(*it));
            let is_unset = parent.is(Kind::Declaration)
                && name
                    .written_type()
                    .is_some_and(|it| matches!(it.text(), "int" | "long" | "long long" | "ll"));
            for (cost, first) in self.first_values(name) {
                match value {
                    Some(value) => self.replace_because(FirstValue, cost, value, &first),
                    None if is_unset => {
                        let initialised = format!("{} = {first}", name.text());
                        self.replace_because(FirstValue, cost + 1, name, &initialised)
                    }
                    None => {}
                }
            }
        }
    }

    /// Whether the variable is computed further on. One that is only read from the input is not.
    fn changes_later(&self, name: Node) -> bool {
        let is_set = |it: Node| it.has_parent(Kind::Assignment) || it.has_parent(Kind::Update);
        name.scope()
            .all(Kind::Name)
            .any(|it| it != name && it.text() == name.text() && it.is_written() && is_set(it))
    }

    fn first_values(&self, name: Node) -> Vec<(u8, String)> {
        let declared = self.variables.declaration(name.text(), name).unwrap_or(name);
        let is_long = declared.written_type().is_some_and(|it| it.text().starts_with(['l', 'L']));
        let infinity = self.code.dialect.infinities[usize::from(is_long)];
        let is_ordered = |name: Node| {
            let call = name.parent().and_then(Node::parent).filter(|it| it.is(Kind::Call));
            let comparison = name.parent().filter(|it| it.is_comparison());
            comparison.is_some_and(|it| it.operator().starts_with(['<', '>']))
                || call.is_some_and(|it| matches!(it.callee(), "min" | "max"))
        };
        let is_compared =
            name.scope().all(Kind::Name).any(|it| it.text() == name.text() && is_ordered(it));
        let extremes = [format!("-{infinity}"), infinity.into()].map(|it| (3, it));
        let small = ["0", "1", "-1"].map(|it| (3, it.to_owned()));
        small.into_iter().chain(extremes.into_iter().filter(|_| is_compared)).collect()
    }

    /// Replaces a number by one that the statement or an accepted program has, or by a far larger one.
    pub(super) fn borrow_constants(&mut self) {
        let is_size = |node: &Node| node.ancestors().take(2).any(|it| it.slot() == Slot::Size);
        let own = Vec::from_iter(self.code.root.all(Kind::Number).filter_map(Node::integer));
        for node in self.code.root.all(Kind::Number).filter(|it| !is_size(it)) {
            let Ok(value) = node.text().parse::<f64>() else { continue };
            let is_in_table =
                node.has_parent(Kind::List) && node.parent().is_some_and(|it| it.text().len() > 20);
            let mut others = self.numbers.clone();
            // A bound that is included needs one more.
            let bounds = self.numbers.iter().filter(|&&it| it >= 10 && value >= 10.0);
            others.extend(bounds.map(|bound| bound.saturating_add(1)));
            let is_common = value.abs() <= 1.0 && own.len() > FEW_NUMBERS;
            others
                .retain(|&it| (it as f64 - value).abs() > 1.0 && !(is_common && own.contains(&it)));
            let distance = |other: i64| ((other as f64 + 1.0) / (value.abs() + 1.0)).ln().abs();
            others.sort_by(|&one, &other| distance(one).total_cmp(&distance(other)));
            let count = if is_in_table || is_common { 2 } else { MAX_BORROWED };
            for other in others.into_iter().take(count) {
                let is_typo =
                    value >= 10.0 && strsim::osa_distance(node.text(), &other.to_string()) <= 2;
                let cost = if is_typo {
                    4
                } else if value.abs() > 1.0 {
                    5
                } else {
                    7
                };
                let other = if value < 0.0 { -other } else { other };
                if !self.code.is_compiled() || i32::try_from(other).is_ok() {
                    self.replace(cost, node, other.to_string());
                }
            }
            if value.abs() >= MIN_INFINITY {
                let sign = if value < 0.0 { "-" } else { "" };
                self.replace(4, node, format!("{sign}{}", self.code.dialect.infinities[0]));
                if let Some(number @ ..100_000_000) = node.integer() {
                    self.replace(5, node, number.saturating_mul(10).to_string());
                }
            }
        }
    }
}

/// Whether it is made of numbers alone, as `-1` and `10 ** 9` are.
fn is_constant(value: Node) -> bool {
    value.contains(Kind::Number)
        && value
            .descendants()
            .all(|it| matches!(it.kind(), Kind::Number | Kind::Token | Kind::Binary | Kind::Unary))
        || value.text().parse::<f64>().is_ok()
}
