//! A source's syntax tree, with node kinds that serve every language.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::{Edit, WorkingCopy};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Module,
    Function,
    Block,
    If,
    Elif,
    Else,
    Loop,
    Switch,
    Case,
    Return,
    Break,
    Continue,
    /// An expression that stands as a statement.
    Statement,
    Declaration,
    Parameter,
    /// One name of a declaration, with its sizes and its value.
    Declarator,
    Binary,
    Unary,
    Assignment,
    /// `++` or `--`.
    Update,
    Ternary,
    Call,
    Arguments,
    Index,
    Member,
    /// In parentheses.
    Group,
    /// A tuple, a list or an initialiser.
    List,
    /// A variable, where it is used.
    Name,
    /// A variable, where it is declared.
    Declared,
    /// The name of a member or a function.
    Label,
    /// With its sign.
    Number,
    /// A string or a character, with its quotes.
    Text,
    Bool,
    /// An operator, a keyword or punctuation.
    Token,
    /// What a compiler must know: a macro, a template's arguments, an enumeration.
    Constant,
    Other,
}

/// What a node is to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Condition,
    Body,
    Otherwise,
    /// The first or last part of a `for`.
    Header,
    Left,
    Right,
    /// What is called, indexed, or asked for a member.
    Object,
    Value,
    Type,
    /// Of an array.
    Size,
    Any,
}

pub struct Tree<'a> {
    pub(super) text: &'a str,
    /// Each before its children.
    pub(super) entries: Vec<Entry>,
}

pub(super) struct Entry {
    pub kind: Kind,
    pub slot: Slot,
    pub range: Range<usize>,
    pub parent: Option<usize>,
    /// The number of the first node that is not inside it.
    pub after: usize,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree<'a>,
    number: usize,
}

impl<'a> Tree<'a> {
    pub fn root(&'a self) -> Node<'a> {
        Node { tree: self, number: 0 }
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.number]
    }

    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    pub fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    pub fn slot(self) -> Slot {
        self.entry().slot
    }

    pub fn range(self) -> Range<usize> {
        self.entry().range.clone()
    }

    pub fn text(self) -> &'a str {
        &self.tree.text[self.range()]
    }

    /// Returns the text before it and after it, on its first and last lines.
    pub fn margins(self) -> (&'a str, &'a str) {
        let before = &self.tree.text[..self.range().start];
        let after = &self.tree.text[self.range().end..];
        let (mut before, mut after) = (before.rsplit(['\r', '\n']), after.split(['\r', '\n']));
        (before.next().unwrap_or_default(), after.next().unwrap_or_default())
    }

    /// Returns the length of the line end that its first line follows.
    pub fn break_before(self) -> usize {
        let above = &self.tree.text[..self.range().start - self.margins().0.len()];
        if above.ends_with("\r\n") { 2 } else { above.len().min(1) }
    }

    /// Returns its text with `edits`, which lie inside it.
    pub fn edited(self, edits: Vec<Edit>) -> String {
        let start = self.range().start;
        let relative =
            |Edit { range, text }| Edit::new(range.start - start..range.end - start, text);
        WorkingCopy::of_text(self.text(), edits.into_iter().map(relative)).text
    }

    pub fn parent(self) -> Option<Self> {
        Some(Self { number: self.entry().parent?, ..self })
    }

    pub fn has_parent(self, kind: Kind) -> bool {
        self.parent().is_some_and(|parent| parent.is(kind))
    }

    /// Returns itself, its parent, and so on.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// Returns the nearest of that kind that it is, or is in.
    pub fn enclosing(self, kind: Kind) -> Option<Self> {
        self.ancestors().find(|node| node.is(kind))
    }

    /// Returns itself and all that is in it, in the order of the text.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (self.number..self.entry().after).map(move |number| Self { number, ..self })
    }

    pub fn all(self, kind: Kind) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.descendants().filter(move |node| node.is(kind))
    }

    /// Whether it, or anything in it, is of that kind.
    pub fn contains(self, kind: Kind) -> bool {
        self.descendants().any(|node| node.is(kind))
    }

    pub fn holds(self, other: Self) -> bool {
        (self.number..self.entry().after).contains(&other.number)
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let within = move |number| (number < self.entry().after).then_some(Self { number, ..self });
        std::iter::successors(within(self.number + 1), move |child| within(child.entry().after))
    }

    /// Returns the children other than tokens.
    pub fn named_children(self) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(|child| !child.is(Kind::Token))
    }

    pub fn child(self, slot: Slot) -> Option<Self> {
        self.children().find(|child| child.slot() == slot)
    }

    /// Returns what its parentheses hold, if it is in any.
    pub fn bare(self) -> Self {
        self.named_children().next().filter(|_| self.is(Kind::Group)).map_or(self, Self::bare)
    }

    pub fn integer(self) -> Option<i64> {
        self.text().parse().ok().filter(|_| self.is(Kind::Number))
    }

    /// Returns what stands between the quotes of a literal.
    pub fn quoted(self) -> Option<&'a str> {
        let inside = self.text().strip_prefix(['\'', '"'])?.strip_suffix(['\'', '"']);
        inside.filter(|_| self.is(Kind::Text))
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}
