//! Mutations that change an operator or a literal, or add or subtract one.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::MutationGenerator;
use crate::mutation::idioms::is_visited;
use crate::source::{Kind, Node, Slot};

const MAX_CALLEES: usize = 6;

/// Returns the replacements for an operator, each with its cost.
fn other_operators(operator: &str) -> &'static [(u8, &'static str)] {
    match operator {
        "<" => &[(1, "<="), (2, ">"), (3, ">=")],
        "<=" => &[(1, "<"), (2, ">="), (3, ">")],
        ">" => &[(1, ">="), (2, "<"), (3, "<="), (5, "!=")],
        ">=" => &[(1, ">"), (2, "<="), (3, "<")],
        "==" => &[(2, "!="), (3, ">="), (4, ">"), (4, "<=")],
        "===" => &[(2, "!=="), (3, ">="), (4, ">"), (4, "<=")],
        "!=" => &[(2, "=="), (4, "<"), (4, ">")],
        "!==" => &[(2, "==="), (4, "<"), (4, ">")],
        "&&" => &[(2, "||")],
        "||" => &[(2, "&&")],
        "and" => &[(2, "or")],
        "or" => &[(2, "and")],
        "in" => &[(3, "not in")],
        "not in" => &[(3, "in")],
        "is" => &[(1, "==")],
        "+" => &[(2, "-"), (6, "*")],
        "-" => &[(2, "+")],
        "*" => &[(5, "+"), (6, "/")],
        "/" => &[(4, "%"), (6, "*")],
        "//" => &[(4, "%"), (4, "/")],
        "%" => &[(5, "/")],
        "&" => &[(4, "|")],
        "|" => &[(4, "&"), (4, "^")],
        "^" => &[(4, "|"), (4, "&")],
        "*=" => &[(5, "+=")],
        "+=" => &[(2, "-="), (4, "=")],
        "-=" => &[(2, "+="), (4, "=")],
        "++" => &[(2, "--")],
        "--" => &[(2, "++")],
        _ => &[],
    }
}

impl<'a> MutationGenerator<'a> {
    pub(super) fn change_tokens(&mut self) {
        self.change_calls();
        for node in self.code.root.descendants() {
            match node.kind() {
                Kind::Binary => self.change_binary(node),
                Kind::Assignment | Kind::Update if node.slot() != Slot::Header => {
                    self.change_assignment(node)
                }
                Kind::Unary if matches!(node.operator(), "!" | "not" | "-") => {
                    node.named_children().for_each(|operand| self.replace(3, node, operand.text()));
                }
                Kind::Number if node.ancestors().take(2).all(|it| it.slot() != Slot::Size) => {
                    self.change_number(node)
                }
                Kind::Bool if !node.ancestors().nth(2).is_some_and(|it| it.is(Kind::Loop)) => {
                    let [no, yes] = self.code.dialect.layout.booleans;
                    // Raise the cost of unmarking a visited position: that only hides a wrong
                    // index.
                    let target = node.parent().and_then(Node::sides).map(|[it, _]| it.indexed().0);
                    let cost =
                        if node.text() == yes && target.is_some_and(is_visited) { 5 } else { 3 };
                    self.replace(cost, node, if node.text() == yes { no } else { yes });
                }
                Kind::Arguments | Kind::List => self.reorder(node),
                Kind::Index => {
                    if let [.., row, column] = node.indexed().1[..] {
                        self.swap(4, row, column);
                    }
                }
                Kind::If | Kind::Elif => self.negate(node),
                _ => {}
            }
            if self.may_be_off_by_one(node) {
                for sign in ["+", "-"] {
                    self.replace(4, node, format!("{} {sign} 1", node.text()));
                }
            }
        }
    }

    fn change_binary(&mut self, node: Node<'a>) {
        let Some([left, right]) = node.sides() else { return };
        let has_text = left.is(Kind::Text) || right.is(Kind::Text);
        for token in node.children().filter(|child| child.is(Kind::Token)) {
            let others =
                other_operators(token.text()).iter().take(if has_text { 1 } else { usize::MAX });
            others
                .filter(|_| !has_text || node.is_comparison())
                .for_each(|&(cost, other)| self.replace(cost, token, other));
        }
        let Some(token) = node.token() else { return };
        if token.text() == "%" && right.integer() > Some(9) {
            let dividend = if node.has_parent(Kind::Binary) { left } else { left.bare() };
            self.replace(4, node, dividend.text());
        }
        match token.text() {
            _ if node.is_logical() => {
                [left, right].iter().for_each(|kept| self.replace(4, node, kept.text()));
                let [one, other] = [left.bare(), right.bare()];
                if one.is_comparison() && other.is_comparison() {
                    self.replace(6, node, format!("({}) != ({})", one.text(), other.text()));
                }
            }
            "==" if node.has_parent(Kind::Statement) => self.replace(1, token, "="),
            "/" if self.code.dialect.layout.is_indented => self.replace(2, token, "//"),
            "%" if self.code.dialect.layout.is_indented => self.replace(5, token, "//"),
            "^" if self.code.dialect.layout.is_indented => self.replace(4, token, "**"),
            // Exchange two values that are read one after the other.
            ">>" if left.operator() == ">>" => {
                left.named_children().last().into_iter().for_each(|it| self.swap(4, it, right))
            }
            "-" | "/" | "//" | "%"
                if !left.is(Kind::Binary)
                    && !right.is(Kind::Binary)
                    && !right.is(Kind::Number)
                    && !has_text =>
            {
                self.swap(5, left, right);
                self.replace(5, node, left.text())
            }
            "+" | "-" if !has_text => {
                self.replace(if right.is(Kind::Number) { 3 } else { 5 }, node, left.text())
            }
            _ => {}
        }
    }

    fn change_assignment(&mut self, node: Node<'a>) {
        let (Some(token), Some([target, _])) = (node.token(), node.sides()) else { return };
        for &(cost, other) in other_operators(token.text()) {
            self.replace(cost, token, other);
        }
        let is_tested = node.ancestors().any(|outer| outer.slot() == Slot::Condition);
        match token.text() {
            "=" if is_tested => self.replace(1, token, "=="),
            "=" if node.has_parent(Kind::Statement) && target.is_variable() => {
                self.replace(5, token, "+=")
            }
            "++" if !node.has_parent(Kind::Statement) => {
                self.replace(2, node, format!("{} + 1", target.text()))
            }
            _ => {}
        }
    }

    fn change_number(&mut self, node: Node<'a>) {
        let Some(number) = node.integer().filter(|number| number.unsigned_abs() < 100_000_000)
        else {
            return;
        };
        for other in [number - 1, number + 1] {
            self.replace(if number.abs() < 1000 { 3 } else { 5 }, node, other.to_string());
        }
        if number.abs() > 1 && node.slot() == Slot::Right && node.has_parent(Kind::Assignment) {
            self.replace(4, node, "0");
        }
        let is_index = node.ancestors().take(3).any(|outer| outer.is(Kind::Index));
        if matches!(number.abs(), 1 | 2)
            && !is_index
            && (number.abs() == 1 || node.has_parent(Kind::List))
        {
            self.replace(3, node, (-number).to_string());
        } else if is_index && number < 5 {
            (0..5)
                .filter(|other: &i64| (other - number).abs() == 2)
                .for_each(|other| self.replace(4, node, other.to_string()));
        }
    }

    /// Calls what a similar call in the same function does, as for left where right is meant.
    fn change_calls(&mut self) {
        let functions = self.code.root.all(Kind::Function).map(Node::function_name);
        let functions = HashSet::<_>::from_iter(functions);
        let calls = self.code.root.all(Kind::Call).filter(|it| functions.contains(it.callee()));
        let form = |it: Node<'a>| {
            let count = it.arguments().map(|it| it.named_children().count());
            (it.scope(), it.parent().map(Node::kind), count)
        };
        let mut callees: HashMap<_, BTreeSet<_>> = HashMap::new();
        for call in calls.clone() {
            callees.entry(form(call)).or_default().insert(call.callee());
        }
        for call in calls {
            let Some(name) = call.descendants().find(|it| it.text() == call.callee()) else {
                continue;
            };
            for &other in callees[&form(call)].iter().take(MAX_CALLEES) {
                self.replace(4, name, other);
            }
        }
    }

    fn reorder(&mut self, list: Node<'a>) {
        let parts: Vec<_> = list.named_children().collect();
        // Replace a tuple such as `(p[0], p[1])` by `p`.
        let is_tuple = list.is(Kind::List) && !self.code.is_compiled();
        let mut sources = list.all(Kind::Index).map(|cell| cell.indexed().0.text());
        if let Some(source) =
            sources.next().filter(|&it| is_tuple && sources.any(|other| other == it))
        {
            self.replace(5, list, source);
        }
        let is_plain = |node: Node| !matches!(node.kind(), Kind::Other | Kind::List | Kind::Update);
        for gap in [1, 2] {
            for (&one, &other) in parts.iter().zip(parts.iter().skip(gap)).take(8) {
                if is_plain(one) && one.kind() == other.kind() {
                    self.swap(if one.is(Kind::Number) { 3 } else { 3 + gap as u8 }, one, other);
                }
            }
        }
    }

    fn negate(&mut self, branch: Node<'a>) {
        let Some(test) = branch.condition() else { return };
        if test.is_variable() || matches!(test.kind(), Kind::Index | Kind::Call) {
            self.replace(3, test, format!("{}{}", self.code.dialect.layout.not, test.text()));
        }
    }

    pub(super) fn is_taken_by_reference(&self, argument: Node) -> bool {
        let Some(call) = argument.parent().and_then(Node::parent).filter(|it| it.is(Kind::Call))
        else {
            return false;
        };
        let at = call.each_argument().position(|it| it == argument);
        let called =
            self.code.root.all(Kind::Function).filter(|it| it.function_name() == call.callee());
        called.filter_map(|it| it.all(Kind::Parameter).nth(at?)).any(|it| it.text().contains('&'))
    }

    /// Whether `node` is a count that is passed on, returned, stored or printed.
    fn may_be_off_by_one(&self, node: Node) -> bool {
        let Some(parent) = node.parent() else { return false };
        let is_sum = node.is(Kind::Binary) && matches!(node.operator(), "+" | "-" | "*");
        let is_count = is_sum
            || node.is_variable() && self.variables.depth(node.text()) == 0
            || matches!(node.callee(), "len" | "size") && node.is(Kind::Call);
        let is_target =
            node.ancestors().any(|it| it.slot() == Slot::Left && !it.has_parent(Kind::Binary));
        let is_handed_on =
            matches!(parent.kind(), Kind::Arguments | Kind::List | Kind::Return | Kind::Assignment);
        let is_printed =
            parent.operator() == "<<" && node.slot() == Slot::Right && node.text() != "endl";
        let is_stored = node.is(Kind::Index) && parent.is(Kind::Assignment);
        !is_target
            && !self.is_taken_by_reference(node)
            && (is_count && (is_handed_on || is_printed) || is_stored)
    }
}
