//! Finds where a schema's switch can stand for an edit, and the code that it must then give.

use super::node_edit::{Action, Formatting};
use super::{Code, NodeEdit};
use crate::source::{Kind, Node, Slot};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum SwitchSite<'a> {
    Value(Node<'a>),
    Statement(Node<'a>),
    Before(Node<'a>),
    After(Node<'a>),
}

impl<'a> SwitchSite<'a> {
    /// Returns `None` where the compiler must know the value, or a name is declared.
    fn of(node_edit: &NodeEdit<'a>) -> Option<Self> {
        match node_edit.action {
            Action::Before(_) => return Some(Self::Before(node_edit.node)),
            Action::After(_) => return Some(Self::After(node_edit.node)),
            Action::Replace(_) | Action::Remove => {}
        }
        let reshapes = matches!(&node_edit.action, Action::Replace(text) if text.contains("]["));
        let is_fixed = |node: Node| {
            let is_constant = node.is(Kind::Declaration)
                && node.text().split(' ').take(2).any(|it| it.starts_with("const"));
            let is_label = node.slot() == Slot::Value && node.has_parent(Kind::Case);
            is_constant
                || is_label
                || node.is(Kind::Constant)
                || node.slot() == Slot::Size && (node.has_parent(Kind::Declarator) || reshapes)
        };
        if node_edit.node.ancestors().any(is_fixed)
            || node_edit.node.is(Kind::Declared)
            || node_edit.node.slot() == Slot::Type
        {
            return None;
        }
        // Switch a whole chain of `&&` and `||`: another operator changes how it groups.
        let is_in_chain = |node: Node| {
            node_edit.node.is(Kind::Token)
                && node.is_logical()
                && node.parent().is_some_and(Node::is_logical)
        };
        let host = node_edit.node.ancestors().find(|&it| {
            it.is_statement() || it.is(Kind::Function) || it.is_plain_value() && !is_in_chain(it)
        })?;
        match host.kind() {
            Kind::Declaration | Kind::Loop | Kind::Function => None,
            _ if host.is_statement() => Some(Self::Statement(host)),
            _ => Some(Self::Value(host)),
        }
    }

    pub fn node(self) -> Node<'a> {
        let (Self::Value(node) | Self::Statement(node) | Self::Before(node) | Self::After(node)) =
            self;
        node
    }

    /// Returns the name that it calls, if it is a call.
    pub fn call(self) -> Option<&'a str> {
        let (Self::Value(node) | Self::Statement(node)) = self else { return None };
        (node.is(Kind::Call)
            || node.is(Kind::Statement) && node.named_children().all(|it| it.is(Kind::Call)))
        .then(|| node.callee())
    }

    pub fn may_change_flow(self, text: &str) -> bool {
        let returns = matches!(self, Self::Statement(node) if node.contains(Kind::Return));
        returns || text.contains("break")
    }
}

impl NodeEdit<'_> {
    pub(super) fn can_be_switched(&self) -> bool {
        SwitchSite::of(self.as_assignment().as_ref().unwrap_or(self)).is_some()
    }

    /// Returns an added assignment that does what this edit does, if it gives a plain variable a
    /// first value. A declaration cannot be switched, and an assignment can.
    fn as_assignment(&self) -> Option<Self> {
        let Action::Replace(text) = &self.action else { return None };
        let is_plain = self.node.is(Kind::Declared) && !text.contains('{');
        let declaration = self.node.parent().filter(|it| is_plain && it.is(Kind::Declaration))?;
        Some(match declaration.scope().is(Kind::Function) {
            true => NodeEdit::after(declaration, format!("{text};")),
            false => NodeEdit::before(declaration.scope().first_of_main()?, format!("{text};")),
        })
    }
}

impl Node<'_> {
    /// Whether a conditional expression could stand in its place.
    fn is_plain_value(self) -> bool {
        use Kind::{Binary, Bool, Call, Index, Member, Name, Number, Ternary, Text, Unary};
        let is_target = |parent: Node| match parent.kind() {
            Kind::Assignment => self.slot() == Slot::Left,
            // An argument may be taken by reference, or choose among overloads.
            Kind::Update | Kind::Statement | Kind::Arguments => true,
            Kind::Unary => parent.operator() == "&",
            Kind::Binary => parent.operator() == ">>",
            _ => false,
        };
        matches!(
            self.kind(),
            Binary | Call | Index | Member | Name | Number | Ternary | Text | Bool | Unary
        ) && !matches!(self.slot(), Slot::Object | Slot::Header)
            && !self.parent().is_some_and(is_target)
    }
}

/// Returns the code that each switch must give for `node_edits`. A switch inside another that is set is
/// never reached, so its edits go to the outer one.
pub fn alternatives<'a>(
    code: Code<'a>,
    node_edits: &[&NodeEdit<'a>],
) -> Option<Vec<(SwitchSite<'a>, String)>> {
    let switchable = node_edits.iter().map(|&edit| edit.as_assignment().unwrap_or(edit.clone()));
    let node_edits = Vec::from_iter(switchable);
    let own: Vec<_> = node_edits.iter().map(SwitchSite::of).collect::<Option<_>>()?;
    let outermost = |&place: &SwitchSite<'a>| {
        let hosts =
            own.iter().filter(|it| matches!(it, SwitchSite::Value(_) | SwitchSite::Statement(_)));
        let enclosing =
            hosts.filter(|host| host.node() != place.node() && host.node().holds(place.node()));
        enclosing.max_by_key(|host| host.node().text().len()).copied().unwrap_or(place)
    };
    let mut groups: Vec<(SwitchSite, Vec<&NodeEdit>)> = Vec::new();
    for (place, node_edit) in own.iter().map(outermost).zip(&node_edits) {
        match groups.iter_mut().find(|(known, _)| *known == place) {
            Some((_, node_edits)) => node_edits.push(node_edit),
            None => groups.push((place, vec![node_edit])),
        }
    }
    let text =
        |(place, node_edits): (SwitchSite<'a>, Vec<&NodeEdit>)| match (place, &node_edits[..]) {
            (SwitchSite::Value(node) | SwitchSite::Statement(node), _) => {
                Some((place, node.edited(code.edits(&node_edits, Formatting::Rough))))
            }
            (_, [NodeEdit { action: Action::Before(text) | Action::After(text), .. }]) => {
                Some((place, text.clone()))
            }
            _ => None,
        };
    groups.into_iter().map(text).collect()
}
