//! One change to one syntax node, and the text edits that make it.

use std::ops::Range;

use super::{ChangeReason, Code};
use crate::source::{Edit, Kind, Node};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct NodeEdit<'a> {
    pub node: Node<'a>,
    pub action: Action,
}

/// What is done to a node. An added statement is given without indentation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Replace(String),
    Remove,
    Before(String),
    After(String),
}

/// How much the layout of the result matters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Formatting {
    /// No edit reaches outside its node, so probes and switches can stand beside it.
    Rough,
    /// The result is laid out as a person would leave it.
    Tidy,
}

impl<'a> NodeEdit<'a> {
    pub fn replace(node: Node<'a>, text: impl Into<String>) -> Self {
        Self { node, action: Action::Replace(text.into()) }
    }

    pub fn remove(node: Node<'a>) -> Self {
        Self { node, action: Action::Remove }
    }

    pub fn before(node: Node<'a>, statement: impl Into<String>) -> Self {
        Self { node, action: Action::Before(statement.into()) }
    }

    pub fn after(node: Node<'a>, statement: impl Into<String>) -> Self {
        Self { node, action: Action::After(statement.into()) }
    }

    pub fn adds(&self) -> bool {
        matches!(self.action, Action::Before(_) | Action::After(_))
    }

    /// Returns the code that it changes, and what it puts in. A comparison stands for its operator.
    pub fn texts(&self) -> [String; 2] {
        let new = match &self.action {
            Action::Replace(text) | Action::Before(text) | Action::After(text) => text,
            Action::Remove => "",
        };
        let is_boundary =
            matches!(ChangeReason::of(std::slice::from_ref(self)), ChangeReason::Boundary);
        let old = self.node.parent().filter(|_| is_boundary).unwrap_or(self.node).text();
        [old, new].map(|text| Vec::from_iter(text.split_whitespace()).join(" "))
    }

    /// Whether one of the two replaces or removes the other's node.
    pub fn clashes(&self, other: &Self) -> bool {
        let overwrites = |outer: &Self, inner: &Self| !outer.adds() && outer.node.holds(inner.node);
        overwrites(self, other) || overwrites(other, self)
    }

    /// Returns the span to underline: a whole comparison for its operator, and only the first line
    /// of a statement.
    pub fn focus(&self) -> Range<usize> {
        let whole = self.node.parent().filter(|it| !it.is_statement() && self.node.is(Kind::Token));
        whole.unwrap_or(self.node).head()
    }
}

impl Node<'_> {
    /// Returns the span of its first line.
    pub fn head(self) -> Range<usize> {
        let line = self.text().split(['\r', '\n']).next().unwrap_or_default();
        self.range().start..self.range().start + line.trim_end().len()
    }

    pub fn starts_line(self) -> bool {
        self.margins().0.trim().is_empty()
    }

    /// Returns the white space that its first line begins with.
    pub fn indentation(self) -> String {
        self.margins().0.chars().take_while(|character| character.is_whitespace()).collect()
    }

    /// Returns its text without its indentation, to be added elsewhere.
    pub fn unindented(self) -> String {
        let indentation = self.indentation();
        let lines = self.text().lines().map(|line| line.strip_prefix(&indentation).unwrap_or(line));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// Returns the length of the rest of its last line, if that is blank or a comment.
    fn trailer(self) -> Option<usize> {
        let rest = self.margins().1;
        let is_blank =
            rest.trim().is_empty() || ["#", "//"].iter().any(|it| rest.trim().starts_with(it));
        is_blank.then_some(rest.len())
    }
}

impl Code<'_> {
    /// Returns the text edits for node edits that do not clash. Lines that they add end with a line
    /// feed.
    pub fn edits(self, node_edits: &[&NodeEdit], formatting: Formatting) -> Vec<Edit> {
        let edits = |node_edit: &&NodeEdit| match &node_edit.action {
            Action::Replace(text) => vec![Edit::new(node_edit.node.range(), text)],
            Action::Remove => vec![self.removal(node_edit.node, node_edits, formatting)],
            Action::Before(text) => self.addition(node_edit.node, text, true, formatting),
            Action::After(text) => self.addition(node_edit.node, text, false, formatting),
        };
        node_edits.iter().flat_map(edits).collect()
    }

    fn removal(self, node: Node, node_edits: &[&NodeEdit], formatting: Formatting) -> Edit {
        let (layout, siblings) = (&self.dialect.layout, node.siblings());
        let is_removed = |sibling: &Node| node_edits.contains(&&NodeEdit::remove(*sibling));
        let empties_block = layout.is_indented
            && siblings.iter().all(is_removed)
            && siblings.first() == Some(&node);
        let Range { start, end } = node.range();
        match node.trailer().filter(|_| node.starts_line()) {
            _ if formatting == Formatting::Rough || node.is_lone_body() || empties_block => {
                Edit::new(start..end, layout.nothing)
            }
            Some(trailer) => {
                let line_start = start - node.margins().0.len();
                Edit::new(line_start - node.break_before()..end + trailer, "")
            }
            None if layout.is_indented => Edit::new(start..end, layout.nothing),
            None => {
                let rest = node.margins().1;
                Edit::new(start..end + rest.len() - rest.trim_start().len(), "")
            }
        }
    }

    fn addition(
        self,
        anchor: Node,
        text: &str,
        is_before: bool,
        formatting: Formatting,
    ) -> Vec<Edit> {
        let Range { start, end } = anchor.range();
        let new_line = format!("\n{}", anchor.indentation());
        let text = text.replace('\n', &new_line);
        if anchor.is_lone_body() {
            let (before, after) = match is_before {
                true => (format!("{{ {text} "), " }".to_owned()),
                false => ("{ ".to_owned(), format!(" {text} }}")),
            };
            return vec![Edit::insert(start, before), Edit::insert(end, after)];
        }
        let opens_line =
            |node: &Node| node.starts_line() && node.indentation() == anchor.indentation();
        let space = if self.dialect.layout.is_indented { "; " } else { " " };
        vec![match anchor.trailer().filter(|_| anchor.siblings().iter().any(opens_line)) {
            _ if is_before && anchor.starts_line() => Edit::insert(start, text + &new_line),
            _ if is_before => Edit::insert(start, text + space),
            Some(trailer) if formatting == Formatting::Tidy => {
                Edit::insert(end + trailer, new_line + &text)
            }
            Some(_) => Edit::insert(end, new_line + &text),
            None => Edit::insert(end, format!("{space}{text}")),
        }]
    }
}
