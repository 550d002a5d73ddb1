//! What the syntax tells of the types of variables and expressions.

use super::Variables;
use crate::source::{Kind, Node, Slot};

/// How people spell an integer type, also through a `typedef`.
const INTEGERS: [&str; 12] = [
    "int",
    "long",
    "long long",
    "long long int",
    "long int",
    "short",
    "ll",
    "LL",
    "lint",
    "lld",
    "int64_t",
    "i64",
];
const ARITHMETIC: [&str; 6] = ["+", "-", "*", "/", "//", "%"];

impl<'a> Node<'a> {
    /// Whether it is assigned to, read into, or has its address taken.
    pub fn is_written(self) -> bool {
        let Some(parent) = self.parent() else { return false };
        match parent.kind() {
            _ if self.is(Kind::Declared) => true,
            Kind::Update => true,
            Kind::Binary => parent.operator() == ">>" && parent.text().contains("cin"),
            Kind::Unary => parent.operator() == "&",
            Kind::List | Kind::Group => parent.is_written(),
            Kind::Index | Kind::Member => self.slot() == Slot::Object && parent.is_written(),
            _ => self.slot() == Slot::Left,
        }
    }

    pub fn is_arithmetic(self) -> bool {
        self.is(Kind::Binary) && ARITHMETIC.contains(&self.operator())
    }

    /// Returns the type in the declaration that it is a part of.
    pub fn written_type(self) -> Option<Self> {
        self.ancestors().find_map(|node| node.child(Slot::Type))
    }

    /// Returns `text` in a form that can stand in its place, though `text` has an operator.
    pub fn enclose(self, text: &str) -> String {
        let is_operand = self.parent().is_some_and(|it| match it.kind() {
            Kind::Binary => !it.is_comparison() && !it.is_logical() && it.operator() != "<<",
            Kind::Index | Kind::Member => self.slot() == Slot::Object,
            kind => kind == Kind::Unary,
        });
        let is_first_term = self.slot() == Slot::Left
            && self.parent().is_some_and(|it| matches!(it.operator(), "+" | "-"));
        if is_operand && !is_first_term && text.contains(['+', '-', '*', '/', '%', '?']) {
            format!("({text})")
        } else {
            text.into()
        }
    }
}

impl<'a> Variables<'a> {
    /// Whether an expression is an integer. A compiler must agree, so in a script it only may be one.
    pub fn is_integer(&self, node: Node<'a>) -> bool {
        let (base, indices) = node.indexed();
        match node.kind() {
            Kind::Number => node.integer().is_some(),
            Kind::Group | Kind::Binary if node.is(Kind::Group) || node.is_arithmetic() => {
                node.named_children().all(|part| self.is_integer(part))
            }
            Kind::Call if !self.code.is_compiled() => {
                matches!(node.callee(), "len" | "int" | "sum" | "min" | "max" | "abs" | "count")
            }
            Kind::Name | Kind::Index if base.is(Kind::Name) => match self.code.is_compiled() {
                true => {
                    self.element_type(base, indices.len()).is_some_and(|it| INTEGERS.contains(&it))
                }
                false => {
                    self.is_assigned(base.text())
                        && self.depth(base.text()) == indices.len()
                        && !(indices.is_empty() && self.is_collection(base.text()))
                        && !node.text().contains(':')
                }
            },
            _ => false,
        }
    }

    /// Returns the type of the variable after so many indices.
    fn element_type(&self, variable: Node, indices: usize) -> Option<&'a str> {
        let declared = self.declaration(variable.text(), variable)?;
        let mut written = declared.written_type()?.text();
        let declarators = declared.declarators();
        let is_dimension =
            |it: &Node| it.children().any(|it| matches!(it.text(), "[" | "*" | "[]"));
        for _ in 0..indices.checked_sub(declarators.filter(is_dimension).count())? {
            let inner = written.split_once("vector<").and_then(|(_, it)| it.strip_suffix('>'));
            written = inner.or(written.strip_suffix("[]"))?.trim();
        }
        Some(written)
    }

    /// Returns the integer variables that have a value at `place`, the nearest in the text first.
    pub fn integers_at(&self, place: Node<'a>) -> Vec<Node<'a>> {
        let mut found = Vec::from_iter(
            self.uses_near(place).filter(|&it| it.is(Kind::Name) && self.is_integer(it)),
        );
        found.sort_by_key(|it| it.range().start.abs_diff(place.range().start));
        let mut seen = std::collections::HashSet::new();
        found.retain(|it| seen.insert(it.text()) && self.has_value_at(*it, place));
        found
    }

    /// Returns the nodes of the function that `place` is in, or of the top level.
    pub fn uses_near(&self, place: Node<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let scope = place.scope();
        scope.descendants().filter(move |it| scope.is(Kind::Function) || it.scope() == scope)
    }

    /// Whether every variable of `code` has a value at `place`, and means there what it means now.
    pub fn has_value_at(&self, code: Node<'a>, place: Node<'a>) -> bool {
        code.all(Kind::Name).filter(|it| it.is_variable()).all(|name| {
            match self.code.is_compiled() {
                true => {
                    let [here, there] = [name, place].map(|at| self.declaration(name.text(), at));
                    here.is_none()
                        || there.map(|it| it.written_type().map(Node::text))
                            == here.map(|it| it.written_type().map(Node::text))
                }
                false => self.first_assignment(name.text()).is_none_or(|first| {
                    first.scope() != place.scope() || first.range().end <= place.range().start
                }),
            }
        })
    }
}
