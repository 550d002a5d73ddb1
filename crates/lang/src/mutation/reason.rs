//! What is wrong with the code that a mutation changes, if the mutation turns out to be the fix.

use tiltile_i18n::Language;

use super::NodeEdit;
use super::node_edit::Action;
use crate::source::Kind;

#[derive(Clone, Copy, Debug)]
pub enum ChangeReason {
    /// A comparison goes the wrong way when its sides are equal.
    Boundary,
    OffByOne,
    WrongOperator,
    WrongValue,
    WrongVariable,
    WrongExpression,
    WrongOrder,
    WrongExit,
    WrongBranch,
    WrongPlace,
    FirstValue,
    MissingExit,
    MissingTest,
    MissingStatement,
    MissingReturn,
    NeedlessTest,
    NeedlessCode,
    SharedGrid,
    ShadowedGlobal,
    ShortArray,
    EmptyCollection,
    TextForNumber,
    SameObject,
    StrayLineEnd,
    SortOrder,
    Precision,
    Overflow,
    LeftoverState,
    OutputFormat,
    RecursionDepth,
    SlowInput,
    RepeatedWork,
    /// One that only a problem's expert can put into words.
    Particular(fn(Language) -> String),
}

impl ChangeReason {
    /// Returns the reason that the form of the edits shows. There must be at least one.
    pub(super) fn of(node_edits: &[NodeEdit]) -> Self {
        let NodeEdit { node, action } = &node_edits[0];
        let (old, new) = match action {
            Action::Remove if node_edits.iter().any(NodeEdit::adds) => return Self::WrongPlace,
            Action::Remove if node.is(Kind::If) => return Self::NeedlessTest,
            Action::Remove => return Self::NeedlessCode,
            Action::Before(text) | Action::After(text) => return Self::of_addition(text),
            Action::Replace(text) => (node.text(), text.as_str()),
        };
        let is_exchange = matches!(node_edits, [_, other]
            if other.node.text() == new && other.action == Action::Replace(old.into()));
        let added = new.trim_matches(['(', ')']).strip_prefix(old.trim_matches(['(', ')']));
        let added = added.unwrap_or_default().trim_start_matches([' ', ')']);
        let is_one_apart = node.integer().zip(new.parse().ok()).map(|(a, b)| a.abs_diff(b));
        let lost = old.strip_prefix(new).unwrap_or_default().replace(' ', "");
        match node.kind() {
            _ if is_exchange => Self::WrongOrder,
            _ if is_one_apart == Some(1) || matches!(added, "+ 1" | "- 1") => Self::OffByOne,
            _ if matches!(lost.as_str(), "+1" | "-1") => Self::OffByOne,
            _ if ["&&", "||", "and ", "or "].iter().any(|it| added.starts_with(it)) => {
                Self::MissingTest
            }
            _ if node.is_logical() && old.contains(new) => Self::NeedlessTest,
            Kind::Token if matches!(old, "if" | "elif" | "else") => Self::WrongBranch,
            Kind::Token if old.starts_with(['<', '>']) && new.starts_with(&old[..1]) => {
                Self::Boundary
            }
            Kind::Token => Self::WrongOperator,
            Kind::Number | Kind::Text | Kind::Bool => Self::WrongValue,
            Kind::Return | Kind::Break | Kind::Continue => Self::WrongExit,
            Kind::Name | Kind::Member if !new.contains([' ', '(', '[', '!']) => {
                if new.parse::<i64>().is_ok() { Self::WrongValue } else { Self::WrongVariable }
            }
            _ => Self::WrongExpression,
        }
    }

    fn of_addition(statement: &str) -> Self {
        match statement.split([' ', ';', '(']).next().unwrap_or_default() {
            "if" => Self::MissingTest,
            "break" | "continue" | "return" => Self::MissingExit,
            word if word.ends_with("exit") => Self::MissingExit,
            _ => Self::MissingStatement,
        }
    }

    /// Whether the change gives the same answers sooner, which only an optimised build can show.
    pub fn is_about_speed(self) -> bool {
        matches!(self, Self::SlowInput | Self::RepeatedWork)
    }
}
