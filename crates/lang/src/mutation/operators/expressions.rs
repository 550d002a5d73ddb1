//! Mutations that rebuild an integer expression from what the program and the problem have.

use std::collections::HashSet;

use super::MutationGenerator;
use crate::source::{Kind, Node, Slot};

/// How many variables, and how many longer expressions, are tried at each place.
const MAX_VARIABLES: usize = 5;
const MAX_EXPRESSIONS: usize = 4;
/// The longest expression, in bytes, that is copied from elsewhere.
const MAX_EXPRESSION_BYTES: usize = 30;

impl<'a> MutationGenerator<'a> {
    pub(super) fn change_expressions(&mut self) {
        for node in self.code.root.descendants() {
            let is_fixed = |it: Node| it.slot() == Slot::Size || it.is(Kind::Constant);
            if node.is(Kind::Group)
                || node.is_written()
                || node.slot() == Slot::Object
                || node.ancestors().any(is_fixed)
            {
                continue;
            }
            if self.variables.is_integer(node) && !self.is_taken_by_reference(node) {
                self.adjust(node);
                self.substitute(node);
                if self.is_result(node) {
                    self.extend(node);
                }
            } else if !self.code.is_compiled() && node.is(Kind::Name) && self.is_result(node) {
                self.pick_an_element(node);
            }
        }
    }

    /// Whether it is the whole of a value that is stored, returned, printed or compared.
    fn is_result(&self, node: Node) -> bool {
        node.parent().is_some_and(|parent| match parent.kind() {
            Kind::Assignment | Kind::Declarator | Kind::Return => true,
            Kind::Binary => parent.is_comparison() || parent.operator() == "<<",
            Kind::Arguments => node.statement().is_some_and(|it| self.code.is_print(it)),
            _ => false,
        })
    }

    /// Moves an index, a bound or a factor by one, rounds a quotient up, or regroups a sum.
    fn adjust(&mut self, node: Node<'a>) {
        let text = node.text();
        let is_in_sum = node
            .parent()
            .is_some_and(|it| it.is_arithmetic() && matches!(it.operator(), "+" | "-"));
        let ends_in_number = node.is_arithmetic()
            && matches!(node.operator(), "+" | "-")
            && node.named_children().last().is_some_and(|it| it.is(Kind::Number));
        if !node.is(Kind::Number) && !is_in_sum && !ends_in_number {
            for sign in ["+", "-"] {
                self.replace(5, node, node.enclose(&format!("{text} {sign} 1")));
            }
        }
        let Some([left, right]) = node.sides().filter(|_| node.is_arithmetic()) else { return };
        let (operator, [one, other]) = (node.operator(), [left.text(), right.text()]);
        if matches!(operator, "/" | "//") {
            self.replace(5, node, format!("({one} + {other} - 1) {operator} {other}"));
        }
        if operator == "-" && !right.is(Kind::Number) && !node.has_parent(Kind::Arguments) {
            self.replace(6, node, format!("{}abs({text})", self.code.dialect.math));
        }
        if let Some([inner, last]) = right.sides().filter(|_| right.is_arithmetic()) {
            let group = format!("({one} {operator} {})", inner.text());
            self.replace(6, node, format!("{group} {} {}", right.operator(), last.text()));
        }
    }

    /// Puts a variable for a number, a small number for a variable, or a nearby expression for either.
    fn substitute(&mut self, node: Node<'a>) {
        let is_bound = node
            .ancestors()
            .take(4)
            .any(|it| it.slot() == Slot::Header || it.callee() == "range" && it.is(Kind::Call));
        if !is_bound && !self.is_result(node) {
            return;
        }
        if !node.is(Kind::Name) {
            let cost = if node.is(Kind::Number) { 6 } else { 7 };
            for variable in self.variables.integers_at(node).into_iter().take(MAX_VARIABLES) {
                self.replace(cost, node, variable.text());
            }
        }
        if !node.is(Kind::Number) {
            for number in ["0", "1"] {
                self.replace(if is_bound { 5 } else { 7 }, node, number);
            }
        }
        for other in self.expressions_near(node) {
            let text = if other.is(Kind::Binary) {
                node.enclose(other.text())
            } else {
                other.text().into()
            };
            self.replace(7, node, text);
        }
    }

    /// Adds a term, a modulus or a bound to a result, or takes a term away.
    fn extend(&mut self, node: Node<'a>) {
        let (text, math) = (node.text(), self.code.dialect.math);
        let code = self.code;
        let whole = if node.is(Kind::Binary) { format!("({text})") } else { text.into() };
        let target = node.parent().filter(|it| it.is(Kind::Assignment) && it.operator() == "=");
        if let Some([target, _]) = target.and_then(Node::sides).filter(|[it, _]| {
            self.variables.is_integer(*it) && self.variables.has_value_at(*it, node)
        }) {
            if !text.contains(target.text()) && node.enclosing(Kind::Loop).is_some() {
                ["max", "min"].iter().filter(|it| code.has_function(it)).for_each(|it| {
                    self.replace(5, node, format!("{math}{it}({}, {text})", target.text()))
                });
            }
            // A value that is set back at a bound may have to wrap round it.
            let test = node
                .ancestors()
                .find_map(Node::condition)
                .filter(|it| it.text().starts_with(target.text()));
            let bound = test
                .and_then(|it| it.named_children().last()?.integer())
                .filter(|_| node.is(Kind::Number));
            for modulus in bound.into_iter().flat_map(|it| [it, it.saturating_add(1)]) {
                self.replace(5, node, format!("{} % {modulus}", target.text()));
            }
        }
        if node.is(Kind::Number) || node.is(Kind::Call) && text.contains("input") {
            return;
        }
        let is_compared = node.parent().is_some_and(Node::is_comparison);
        if !is_compared {
            for modulus in self.moduli() {
                self.replace(5, node, format!("{whole} % {modulus}"));
                if text.contains('-') || node.statement().is_some_and(|it| self.code.is_print(it)) {
                    self.replace(6, node, format!("({text} + {modulus}) % {modulus}"));
                }
            }
            if code.has_function("max") {
                self.replace(6, node, format!("{math}max({text}, 0)"));
            }
        }
        // Add nothing that is on either side already, as in `a + b < b`.
        let sides =
            node.parent().filter(|_| is_compared).and_then(Node::sides).unwrap_or([node; 2]);
        let is_beside = |term: Node| sides.iter().any(|it| it.text() == term.text());
        let variables = self.variables.integers_at(node).into_iter().take(MAX_VARIABLES);
        let terms = variables.chain(self.expressions_near(node));
        for term in terms.filter(|&it| !it.is(Kind::Binary) && !is_beside(it)) {
            for sign in ["+", "-"] {
                self.replace(7, node, format!("{text} {sign} {}", term.text()));
            }
        }
    }

    /// Returns what the program takes remainders by, and the problem's numbers that look like a modulus.
    fn moduli(&self) -> Vec<String> {
        let remainders = self.code.root.all(Kind::Binary).filter(|it| it.operator() == "%");
        let own = remainders
            .filter_map(|it| it.named_children().last())
            .filter(|it| self.code.number(*it) > Some(9));
        let stated = self
            .numbers
            .iter()
            .filter(|&&it| it > 1000 && it % 10 != 0 && i32::try_from(it).is_ok());
        let mut moduli =
            Vec::from_iter(own.map(|it| it.text().to_owned()).chain(stated.map(i64::to_string)));
        moduli.dedup();
        moduli.truncate(3);
        moduli
    }

    fn expressions_near(&self, place: Node<'a>) -> Vec<Node<'a>> {
        let fits = |it: &Node<'a>| {
            matches!(it.kind(), Kind::Index | Kind::Binary | Kind::Call)
                && it.text().len() <= MAX_EXPRESSION_BYTES
                && !it.text().contains("input")
                && !it.holds(place)
                && self.variables.is_integer(*it)
        };
        let mut found = Vec::from_iter(self.variables.uses_near(place).filter(fits));
        found.sort_by_key(|it| it.range().start.abs_diff(place.range().start));
        let mut seen = HashSet::new();
        let found = found
            .into_iter()
            .filter(|it| seen.insert(it.text()) && self.variables.has_value_at(*it, place));
        found.take(MAX_EXPRESSIONS).collect()
    }

    /// Takes one element of a list that is used whole.
    fn pick_an_element(&mut self, list: Node<'a>) {
        if self.variables.depth(list.text()) > 0 {
            let variables = self.variables.integers_at(list).into_iter().take(MAX_VARIABLES);
            for index in Vec::from_iter(variables.map(Node::text).chain(["-1", "0"])) {
                self.replace(6, list, format!("{}[{index}]", list.text()));
            }
        }
    }
}
