//! Queries on a program's statements and expressions, for every language.

use crate::source::{Edit, Grammar, Kind, Node, Slot, Tree};
use crate::toolchain::{Dialect, Switching};

const COMPARISONS: [&str; 8] = ["<", "<=", ">", ">=", "==", "!=", "===", "!=="];
/// What a printed number is often wrapped in.
const CONVERSIONS: [&str; 5] = ["str", "String", "valueOf", "toString", "to_string"];

/// A syntax tree, with the description of its language.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub root: Node<'a>,
    pub dialect: &'static Dialect,
}

impl<'a> Code<'a> {
    pub fn new(tree: &'a Tree, dialect: &'static Dialect) -> Self {
        Self { root: tree.root(), dialect }
    }

    /// Whether a compiler must accept each edit before it can be tried.
    pub fn is_compiled(self) -> bool {
        matches!(self.dialect.switching, Switching::File { .. })
    }

    pub fn statements(self) -> impl Iterator<Item = Node<'a>> {
        self.root.descendants().filter(|node| node.is_statement())
    }

    /// Whether a function of the usual library can be called. C has none of them, and only says so
    /// when it links, without a line.
    pub fn has_function(self, name: &str) -> bool {
        self.dialect.grammar != Grammar::C || self.root.descendants().any(|it| it.text() == name)
    }

    pub fn branches(self) -> impl Iterator<Item = Node<'a>> {
        self.root.descendants().filter(|node| matches!(node.kind(), Kind::If | Kind::Elif))
    }

    /// Returns the two things that a conditional expression, or an `if` with a plain `else`, chooses between.
    pub fn alternatives(self, choice: Node<'a>) -> Option<[Node<'a>; 2]> {
        match choice.kind() {
            Kind::Ternary => {
                let first = usize::from(self.dialect.grammar != Grammar::Python);
                Some([choice.named_children().nth(first)?, choice.named_children().last()?])
            }
            Kind::If if !choice.is_lone_body() => {
                let other = choice.child(Slot::Otherwise)?;
                let other = if other.is(Kind::Else) { other.child(Slot::Body)? } else { other };
                let is_chain = matches!(other.kind(), Kind::If | Kind::Elif);
                (!is_chain).then_some([choice.child(Slot::Body)?, other])
            }
            _ => None,
        }
    }

    pub fn comparisons(self) -> impl Iterator<Item = Node<'a>> {
        self.root.descendants().filter(|node| node.is_comparison())
    }

    /// Returns the edit that inserts our `runtime` code where the language allows it.
    pub fn with_runtime(self, runtime: &str) -> Edit {
        let must_lead =
            |it: &Node| ["#!", "from __future__"].iter().any(|word| it.text().starts_with(word));
        let offset = match self.dialect.switching {
            Switching::File { is_runtime_last: true, .. } => self.root.range().end,
            _ => self.root.named_children().filter(must_lead).last().map_or(0, |it| it.range().end),
        };
        Edit::insert(offset, format!("\n{runtime}"))
    }

    /// Returns `text` with the language's statement terminator.
    pub fn ended(self, text: &str) -> String {
        format!("{text}{}", self.dialect.layout.terminator)
    }

    pub fn is_print(self, statement: Node) -> bool {
        let is_error = ["stderr", ".err."].iter().any(|it| statement.text().contains(it));
        statement.is(Kind::Statement)
            && self.dialect.prints.contains(&statement.callee())
            && !is_error
    }

    pub fn is_exit(self, statement: Node) -> bool {
        statement.is(Kind::Statement) && matches!(statement.callee(), "exit" | "quit")
    }

    pub fn is_jump(self, statement: Node) -> bool {
        matches!(statement.kind(), Kind::Return | Kind::Break | Kind::Continue)
            || self.is_exit(statement)
    }

    /// Whether control can pass from `statement` to the next one, as far as its syntax tells.
    pub fn goes_on(self, statement: Node) -> bool {
        let ends = |body: Node| body.statements().last().is_some_and(|&last| !self.goes_on(last));
        match statement.kind() {
            Kind::If => {
                let branches = statement.named_children().filter(|it| it.slot() != Slot::Condition);
                let mut bodies = branches.map(|it| match it.kind() {
                    Kind::Elif | Kind::Else => it.child(Slot::Body).unwrap_or(it),
                    _ => it,
                });
                let last =
                    statement.named_children().last().filter(|it| it.slot() == Slot::Otherwise);
                last.is_none_or(|it| it.is(Kind::Elif)) || !bodies.all(ends)
            }
            _ => !self.is_jump(statement),
        }
    }

    /// Returns every value that is printed, without the text round it.
    pub fn printed_values(self) -> Vec<Node<'a>> {
        let mut values = Vec::new();
        let prints = self.statements().filter(|&it| self.is_print(it));
        for print in prints.flat_map(Node::named_children) {
            match print.arguments() {
                Some(_) => print.each_argument().for_each(|it| gather_values(it, &mut values)),
                None => gather_values(print, &mut values),
            }
        }
        values
    }

    /// Returns the printed values that are the only one of their statement.
    pub fn lone_values(self) -> Vec<Node<'a>> {
        let values = self.printed_values();
        let prints = values.chunk_by(|one, other| one.statement() == other.statement());
        prints.filter(|values| values.len() == 1).flatten().copied().collect()
    }

    /// Returns the value of an integer literal or a named constant.
    pub fn number(self, node: Node) -> Option<i64> {
        let value_of = |name: Node<'a>| {
            let parent = name.parent().filter(|_| name.slot() != Slot::Right)?;
            let is_setting = matches!(parent.kind(), Kind::Declarator | Kind::Assignment);
            parent.named_children().last().filter(|_| is_setting)
        };
        if !node.is(Kind::Name) {
            return node.integer();
        }
        let mut values =
            self.root.descendants().filter(|it| it.text() == node.text()).filter_map(value_of);
        let value = values.next()?.integer();
        value.filter(|_| values.next().is_none())
    }
}

fn gather_values<'a>(node: Node<'a>, values: &mut Vec<Node<'a>>) {
    let joins_text = node.operator() == "<<" || node.contains(Kind::Text);
    match node.kind() {
        Kind::Binary if joins_text => {
            node.named_children().for_each(|part| gather_values(part, values))
        }
        Kind::Call if CONVERSIONS.contains(&node.callee()) => {
            node.each_argument().for_each(|it| gather_values(it, values));
        }
        Kind::Text | Kind::Other => {}
        _ if matches!(node.text(), "cout" | "endl") => {}
        _ => values.push(node),
    }
}

impl<'a> Node<'a> {
    pub fn is_statement(self) -> bool {
        use Kind::{Break, Continue, Declaration, If, Loop, Return, Statement, Switch};
        matches!(
            self.kind(),
            If | Loop | Switch | Return | Break | Continue | Statement | Declaration
        ) && self.slot() != Slot::Header
    }

    /// Whether it is the whole of a branch or a loop's body, with no braces round it.
    pub fn is_lone_body(self) -> bool {
        self.is_statement() && matches!(self.slot(), Slot::Body | Slot::Otherwise)
    }

    /// Returns the statement that it is, or is in.
    pub fn statement(self) -> Option<Self> {
        self.ancestors().find(|node| node.is_statement())
    }

    /// Returns the nearest statement round it.
    pub fn outer_statement(self) -> Option<Self> {
        self.parent()?.statement()
    }

    /// Returns the statements of a body.
    pub fn statements(self) -> Vec<Self> {
        match self.is_statement() {
            true => vec![self],
            false => self.named_children().filter(|part| part.is_statement()).collect(),
        }
    }

    /// Returns the statements of its own block, itself among them.
    pub fn siblings(self) -> Vec<Self> {
        self.parent().filter(|_| !self.is_lone_body()).unwrap_or(self).statements()
    }

    pub fn earlier_siblings(self) -> impl Iterator<Item = Self> {
        self.siblings().into_iter().take_while(move |&sibling| sibling != self)
    }

    pub fn is_import(self) -> bool {
        ["import ", "from "].iter().any(|word| self.text().starts_with(word))
    }

    /// Whether it is the name of a variable, in a use or in a declaration.
    pub fn is_name(self) -> bool {
        matches!(self.kind(), Kind::Name | Kind::Declared)
    }

    /// Returns the declarators round a declared name, the innermost first.
    pub fn declarators(self) -> impl Iterator<Item = Self> {
        self.ancestors().skip(1).take_while(|node| node.is(Kind::Declarator))
    }

    pub fn condition(self) -> Option<Self> {
        self.child(Slot::Condition).map(Self::bare)
    }

    /// Returns the function that it is in, or else the whole source.
    pub fn scope(self) -> Self {
        self.ancestors()
            .find(|node| matches!(node.kind(), Kind::Function | Kind::Module))
            .unwrap_or(self)
    }

    pub fn function_name(self) -> &'a str {
        self.all(Kind::Label).next().map_or("", Self::text)
    }

    /// Returns the first statement of the function `main` that is in it.
    pub fn first_of_main(self) -> Option<Self> {
        let main = self.all(Kind::Function).find(|it| it.function_name() == "main")?;
        main.child(Slot::Body)?.statements().first().copied()
    }

    /// Whether it is a function that calls itself.
    pub fn recurses(self) -> bool {
        self.is(Kind::Function)
            && self.all(Kind::Call).any(|call| call.callee() == self.function_name())
    }

    pub fn token(self) -> Option<Self> {
        self.children().find(|child| child.is(Kind::Token))
    }

    pub fn operator(self) -> &'a str {
        self.token().map_or("", Self::text)
    }

    /// Returns its first and last named children.
    pub fn sides(self) -> Option<[Self; 2]> {
        Some([self.named_children().next()?, self.named_children().last()?])
    }

    pub fn is_comparison(self) -> bool {
        self.is(Kind::Binary) && COMPARISONS.contains(&self.operator())
    }

    pub fn is_logical(self) -> bool {
        self.is(Kind::Binary) && matches!(self.operator(), "&&" | "||" | "and" | "or")
    }

    pub fn arguments(self) -> Option<Self> {
        self.named_children().find(|part| part.is(Kind::Arguments)).filter(|_| self.is(Kind::Call))
    }

    pub fn each_argument(self) -> impl Iterator<Item = Self> {
        self.arguments().into_iter().flat_map(Self::named_children)
    }

    /// Returns the last name before its first parenthesis: `println`, or `cout` for a line of
    /// output.
    pub fn callee(self) -> &'a str {
        let path = self.text().split(['(', '<']).next().unwrap_or_default().trim_end();
        path.rsplit(['.', ':', '>']).next().unwrap_or_default()
    }

    /// Splits `a[i][j]` into the array and its indices.
    pub fn indexed(self) -> (Self, Vec<Self>) {
        match (self.is(Kind::Index), self.sides()) {
            (true, Some([object, index])) => {
                let (array, mut indices) = object.indexed();
                indices.push(index.bare());
                (array, indices)
            }
            _ => (self, Vec::new()),
        }
    }
}
