//! Where a switch can stand for a step, and what it must then give.

use super::step::{Action, Finish};
use super::{Code, Step};
use crate::source::{Kind, Node, Slot};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place<'a> {
    Value(Node<'a>),
    Statement(Node<'a>),
    Before(Node<'a>),
    After(Node<'a>),
}

impl<'a> Place<'a> {
    /// There is none where the compiler must know the value, or a name is declared.
    fn of(step: &Step<'a>) -> Option<Self> {
        match step.action {
            Action::Before(_) => return Some(Self::Before(step.node)),
            Action::After(_) => return Some(Self::After(step.node)),
            Action::Replace(_) | Action::Remove => {}
        }
        let reshapes = matches!(&step.action, Action::Replace(text) if text.contains("]["));
        let is_fixed = |node: Node| {
            let is_constant = node.is(Kind::Declaration)
                && node.text().split(' ').take(2).any(|it| it.starts_with("const"));
            let is_label = node.slot() == Slot::Value && node.has_parent(Kind::Case);
            is_constant
                || is_label
                || node.is(Kind::Constant)
                || node.slot() == Slot::Size && (node.has_parent(Kind::Declarator) || reshapes)
        };
        if step.node.outwards().any(is_fixed)
            || step.node.is(Kind::Declared)
            || step.node.slot() == Slot::Type
        {
            return None;
        }
        // Another operator may bind otherwise, so it takes the whole chain with it.
        let is_in_chain = |node: Node| {
            step.node.is(Kind::Mark)
                && node.is_logical()
                && node.parent().is_some_and(Node::is_logical)
        };
        let host = step.node.outwards().find(|&it| {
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

    /// The name that it calls, if it is a call.
    pub fn call(self) -> Option<&'a str> {
        let (Self::Value(node) | Self::Statement(node)) = self else { return None };
        (node.is(Kind::Call)
            || node.is(Kind::Statement) && node.parts().all(|it| it.is(Kind::Call)))
        .then(|| node.callee())
    }

    pub fn may_change_flow(self, text: &str) -> bool {
        let returns =
            matches!(self, Self::Statement(node) if node.all(Kind::Return).next().is_some());
        returns || text.contains("break")
    }
}

impl Step<'_> {
    pub(super) fn can_be_switched(&self) -> bool {
        Place::of(self).is_some()
    }
}

impl Node<'_> {
    /// Whether a conditional expression could stand in its place.
    fn is_plain_value(self) -> bool {
        use Kind::{Binary, Call, Index, Member, Name, Number, Ternary, Text, Truth, Unary};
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
            Binary | Call | Index | Member | Name | Number | Ternary | Text | Truth | Unary
        ) && !matches!(self.slot(), Slot::Object | Slot::Header)
            && !self.parent().is_some_and(is_target)
    }
}

/// The text that each switch must give for `steps`. A switch inside another that is set would be
/// passed by, so its steps go to the outer one.
pub fn alternatives<'a>(code: Code<'a>, steps: &[&Step<'a>]) -> Option<Vec<(Place<'a>, String)>> {
    let own: Vec<_> = steps.iter().map(|step| Place::of(step)).collect::<Option<_>>()?;
    let outermost = |&place: &Place<'a>| {
        let hosts = own.iter().filter(|it| matches!(it, Place::Value(_) | Place::Statement(_)));
        let round =
            hosts.filter(|host| host.node() != place.node() && host.node().holds(place.node()));
        round.max_by_key(|host| host.node().text().len()).copied().unwrap_or(place)
    };
    let mut groups: Vec<(Place, Vec<&Step>)> = Vec::new();
    for (place, &step) in own.iter().map(outermost).zip(steps) {
        match groups.iter_mut().find(|(known, _)| *known == place) {
            Some((_, steps)) => steps.push(step),
            None => groups.push((place, vec![step])),
        }
    }
    let text = |(place, steps): (Place<'a>, Vec<&Step>)| match (place, &steps[..]) {
        (Place::Value(node) | Place::Statement(node), _) => {
            Some((place, node.edited(code.edits(&steps, Finish::Rough))))
        }
        (_, [Step { action: Action::Before(text) | Action::After(text), .. }]) => {
            Some((place, text.clone()))
        }
        _ => None,
    };
    groups.into_iter().map(text).collect()
}
