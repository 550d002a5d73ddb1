//! A program's variables, and which of them are easily mistyped for one another.

use std::collections::{HashMap, HashSet};

use super::Code;
use crate::source::{Kind, Node, Slot};

/// Parts of names that come in pairs.
pub const TWINS: [[&str; 2]; 12] = [
    ["r", "b"],
    ["red", "blue"],
    ["1", "2"],
    ["x", "y"],
    ["r", "c"],
    ["i", "j"],
    ["row", "col"],
    ["n", "m"],
    ["h", "w"],
    ["first", "second"],
    ["left", "right"],
    ["cur", "next"],
];
const MAX_LOOK_ALIKES: usize = 6;
const MAX_UNLIKE_NAMES: usize = 12;

pub struct Variables<'a> {
    pub(super) code: Code<'a>,
    declarations: HashMap<&'a str, Vec<Node<'a>>>,
    /// For each function and the module, the first occurrence of each variable or member.
    occurrences: HashMap<Node<'a>, Vec<Node<'a>>>,
    /// The most indices that follow each.
    depths: HashMap<&'a str, usize>,
    /// Where each is first given a value.
    assignments: HashMap<&'a str, Node<'a>>,
    /// Those that are looped over, measured, or asked for a member.
    collections: HashSet<&'a str>,
}

impl<'a> Node<'a> {
    /// Whether it is a variable, or a member of one such as `now.x`, and no part of a longer one.
    pub fn is_variable(self) -> bool {
        let is_path = |node: Node| {
            matches!(node.kind(), Kind::Name | Kind::Member | Kind::Label | Kind::Token)
        };
        let is_called = self.slot() == Slot::Object && self.has_parent(Kind::Call);
        matches!(self.kind(), Kind::Name | Kind::Member)
            && self.descendants().all(is_path)
            && !is_called
    }
}

impl<'a> Variables<'a> {
    pub fn new(code: Code<'a>) -> Self {
        let mut this = Self {
            code,
            declarations: HashMap::new(),
            occurrences: HashMap::new(),
            depths: HashMap::new(),
            assignments: HashMap::new(),
            collections: HashSet::new(),
        };
        let mut seen = HashSet::new();
        for node in code.root.descendants() {
            if node.is(Kind::Declared) {
                this.declarations.entry(node.text()).or_default().push(node);
            }
            if (node.is(Kind::Declared) || node.is_variable())
                && seen.insert((node.scope(), node.text()))
            {
                this.occurrences.entry(node.scope()).or_default().push(node);
            }
            if node.is_name() && node.is_written() {
                this.assignments.entry(node.text()).or_insert(node);
            }
            if node.is(Kind::Name) && is_used_as_collection(node) {
                this.collections.insert(node.text());
            }
            let (array, indices) = node.indexed();
            let depth = this.depths.entry(array.text()).or_default();
            *depth = indices.len().max(*depth);
        }
        this
    }

    /// Returns the most indices that the variable is ever given.
    pub fn depth(&self, name: &str) -> usize {
        self.depths.get(name).copied().unwrap_or(0)
    }

    pub fn first_assignment(&self, name: &str) -> Option<Node<'a>> {
        self.assignments.get(name).copied()
    }

    /// Whether it is a variable of the program, and no name of the library's.
    pub fn is_assigned(&self, name: &str) -> bool {
        self.assignments.contains_key(name)
    }

    pub fn is_collection(&self, name: &str) -> bool {
        self.collections.contains(name)
    }

    pub fn is_unused(&self, name: &str) -> bool {
        !self.depths.contains_key(name)
    }

    /// Returns the declaration that `name` refers to at `place`.
    pub fn declaration(&self, name: &str, place: Node) -> Option<Node<'a>> {
        let reaches = |declared: &&Node| {
            let is_scope = |it: &Node| {
                matches!(it.kind(), Kind::Block | Kind::Loop | Kind::Function | Kind::Module)
            };
            let is_local = declared.scope().is(Kind::Function);
            declared.ancestors().find(is_scope).is_some_and(|scope| scope.holds(place))
                && (!is_local || declared.range().end < place.range().start)
        };
        let known = self.declarations.get(name)?.iter().filter(reaches);
        known
            .max_by_key(|declared| (declared.scope().is(Kind::Function), declared.range().start))
            .copied()
    }

    /// Returns the variables that could be meant in place of `variable`, each with how unlike it
    /// they are.
    pub fn look_alikes(&self, variable: Node<'a>) -> Vec<(u8, &'a str)> {
        let rated = self
            .substitutes(variable, |_| true)
            .filter_map(|it| Some((name_distance(variable.text(), it)?, it)));
        let mut found: Vec<_> = rated.collect();
        found.sort_unstable();
        found.dedup();
        found.truncate(MAX_LOOK_ALIKES);
        found
    }

    /// Returns the variables of the same kind whose names are unlike this one's.
    pub fn unlike_names(&self, variable: Node<'a>) -> Vec<&'a str> {
        let is_alike = |it: &str| {
            self.is_assigned(it)
                && self.is_collection(it) == self.is_collection(variable.text())
                && self.depth(it) == self.depth(variable.text())
        };
        let is_typed = |it: &&str| !self.code.is_compiled() || self.type_of(it, variable).is_some();
        let mut found = Vec::from_iter(self.substitutes(variable, is_alike).filter(is_typed));
        found.retain(|_| is_typed(&variable.text()) && self.is_assigned(variable.text()));
        found.truncate(MAX_UNLIKE_NAMES);
        found
    }

    /// Returns the variable whose name has the second of `pair` where this one's has the first.
    pub fn twin(&self, variable: Node<'a>, pair: [&str; 2]) -> Option<&'a str> {
        self.substitutes(variable, |substitute| is_twin(variable.text(), substitute, pair)).next()
    }

    /// Whether the variable that is written at `variable` could be written at `place` too.
    pub fn reaches(&self, variable: Node, place: Node) -> bool {
        let name =
            variable.descendants().find(|it| !it.is(Kind::Member)).unwrap_or(variable).text();
        !self.code.is_compiled() || self.declaration(name, place).is_some()
    }

    /// Returns the wanted variables that could stand in place of `variable`, by scope and by type.
    fn substitutes(
        &self,
        variable: Node<'a>,
        is_wanted: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = &'a str> {
        let scopes = variable.ancestors().filter_map(|scope| self.occurrences.get(&scope));
        let fits = move |substitute: &&Node| {
            let types = [variable, **substitute].map(|it| self.type_of(it.text(), variable));
            let is_same_type = types[0] == types[1] || types.contains(&None);
            substitute.text() != variable.text()
                && self.depth(substitute.text()).min(1) == self.depth(variable.text()).min(1)
                && is_same_type
                && self.reaches(**substitute, variable)
        };
        scopes
            .flatten()
            .filter(move |substitute| is_wanted(substitute.text()))
            .filter(fits)
            .map(|substitute| substitute.text())
    }

    /// Returns the variable's type as it is written, with its number of dimensions.
    fn type_of(&self, name: &str, place: Node) -> Option<(&'a str, usize)> {
        let declared = self.declaration(name, place)?;
        let written = declared.written_type()?.text();
        let dimensions = declared.ancestors().filter(|node| node.child(Slot::Size).is_some());
        (written != "auto").then(|| (written, dimensions.count()))
    }
}

fn is_used_as_collection(name: Node) -> bool {
    let Some(parent) = name.parent() else { return false };
    match parent.kind() {
        Kind::Member | Kind::Call => name.slot() == Slot::Object,
        Kind::Loop => name.slot() == Slot::Right,
        Kind::Binary => {
            parent.operator().ends_with("in") && parent.named_children().last() == Some(name)
        }
        Kind::Arguments => {
            let measures = |it: Node| {
                matches!(it.callee(), "len" | "sum" | "min" | "max" | "sorted" | "join" | "set")
            };
            parent.named_children().count() == 1 && parent.parent().is_some_and(measures)
        }
        _ => false,
    }
}

fn is_twin(name: &str, other: &str, [from, to]: [&str; 2]) -> bool {
    if name.len() + to.len() != other.len() + from.len() {
        return false;
    }
    let [name, other, from, to] = [name, other, from, to].map(str::to_lowercase);
    let swapped = |(at, _)| format!("{}{to}{}", &name[..at], &name[at + from.len()..]);
    name.match_indices(&from).map(swapped).any(|twin| twin == other)
}

/// Returns how unlike two names are, from 0 for twins to 2, or `None` if they have little in
/// common.
fn name_distance(name: &str, other: &str) -> Option<u8> {
    let is_paired = |&[one, two]: &[&str; 2]| {
        is_twin(name, other, [one, two]) || is_twin(name, other, [two, one])
    };
    if TWINS.iter().any(is_paired) {
        return Some(0);
    }
    let (name, other) = (name.to_lowercase(), other.to_lowercase());
    let [end, other_end] =
        [&name, &other].map(|path| path.rsplit(['.', '>']).next().unwrap_or_default());
    let extends = |long: &str, short: &str| {
        long.ends_with(short) || short.len() > 1 && long.starts_with(short)
    };
    match strsim::osa_distance(&name, &other) {
        0 | 1 if name.len().max(other.len()) > 1 => Some(1),
        _ if extends(end, other_end) || extends(other_end, end) => Some(1),
        distance if distance <= 1.max(name.len().min(other.len()).div_ceil(2)) => Some(2),
        _ => None,
    }
}
