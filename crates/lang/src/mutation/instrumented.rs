//! Instruments a source with probes, which record coverage and use up fuel, so that an endless run
//! ends.

use std::collections::HashMap;

use super::node_edit::Formatting;
use super::{Code, MutantSchema, NodeEdit};
use crate::source::{Edit, Kind, Node, Slot};
use crate::toolchain::Switching;

pub struct InstrumentedSource<'a> {
    pub code: Code<'a>,
    /// The bodies of functions, loops and branches. A probe's number is its body's index here.
    pub(super) sites: Vec<Node<'a>>,
    numbers: HashMap<Node<'a>, usize>,
    /// The number of the probe that each branch's condition passes when it is false.
    conditions: HashMap<Node<'a>, usize>,
    /// Edits that make every run shorter.
    shortcuts: Vec<Edit>,
}

impl<'a> InstrumentedSource<'a> {
    pub fn new(code: Code<'a>) -> Self {
        let is_site = |node: &Node| {
            let is_owner = |it: Node| {
                matches!(
                    it.kind(),
                    Kind::Function | Kind::Loop | Kind::If | Kind::Elif | Kind::Else
                )
            };
            node.is_lone_body() || node.is(Kind::Block) && node.parent().is_some_and(is_owner)
        };
        let sites: Vec<_> = code.root.descendants().filter(is_site).collect();
        // A condition that declares a variable cannot be put in parentheses.
        let is_value = |it: &Node| !it.is(Kind::Declaration) && !it.is(Kind::Other);
        let conditions = code.branches().filter_map(Node::condition).filter(is_value);
        Self {
            code,
            conditions: conditions.zip(sites.len()..).collect(),
            numbers: sites.iter().copied().zip(0..).collect(),
            sites,
            shortcuts: Vec::new(),
        }
    }

    pub fn without_probes(self) -> Self {
        Self { sites: Vec::new(), numbers: HashMap::new(), conditions: HashMap::new(), ..self }
    }

    pub fn with_shortcuts(self, shortcuts: Vec<Edit>) -> Self {
        Self { shortcuts, ..self }
    }

    /// Returns the probe that is passed before `node` is reached, or `None` at the top level.
    pub fn site_of(&self, node: Node) -> Option<usize> {
        node.ancestors().find_map(|outer| self.numbers.get(&outer).copied())
    }

    /// Returns the probes that a branch passes when its condition is true, and when it is false.
    pub fn outcomes_of(&self, branch: Node) -> Option<[usize; 2]> {
        Some([
            *self.numbers.get(&branch.child(Slot::Body)?)?,
            *self.conditions.get(&branch.condition()?)?,
        ])
    }

    /// Returns the edits that instrument a script and apply `node_edits`. Branches get probes only for
    /// coverage.
    pub fn script(
        &self,
        node_edits: &[&NodeEdit],
        start: &str,
        records_coverage: bool,
    ) -> Vec<Edit> {
        let is_wanted = |site: Node| {
            records_coverage || site.has_parent(Kind::Loop) || site.has_parent(Kind::Function)
        };
        let mut edits = vec![self.runtime(start)];
        let conditions =
            self.code.branches().filter_map(Node::condition).filter(|_| records_coverage);
        for site in self.sites.iter().copied().filter(|&site| is_wanted(site)).chain(conditions) {
            let [opening, closing] = self.probe(site);
            edits.extend(opening.into_iter().chain(closing));
        }
        self.with_node_edits(edits, node_edits)
    }

    /// Returns the edits that instrument a compiled source, apply `node_edits`, and add the switches of
    /// `schema`.
    pub fn switched(&self, node_edits: &[&NodeEdit], schema: &MutantSchema) -> Vec<Edit> {
        let mut edits = vec![self.runtime("")];
        self.wrap(self.code.root, schema, &mut edits);
        self.with_node_edits(edits, node_edits)
    }

    fn with_node_edits(&self, mut edits: Vec<Edit>, node_edits: &[&NodeEdit]) -> Vec<Edit> {
        edits.extend(self.code.edits(node_edits, Formatting::Rough));
        edits.extend(self.shortcuts.clone());
        edits
    }

    /// Adds the probes and switches round `node` and its descendants. Edits at one offset keep
    /// their order, so the outer ones open first and close last.
    fn wrap(&self, node: Node, schema: &MutantSchema, edits: &mut Vec<Edit>) {
        let ([probe, probe_end], [switch, switch_end]) =
            (self.probe(node), schema.edits_around(node));
        edits.extend(probe.into_iter().chain(switch));
        edits.extend(self.first_value(node));
        node.named_children().for_each(|part| self.wrap(part, schema, edits));
        edits.extend(switch_end.into_iter().chain(probe_end));
    }

    /// Returns an initialiser for a local variable. Java's check for definite assignment cannot see
    /// through switches.
    fn first_value(&self, node: Node) -> Option<Edit> {
        let Switching::File { zero_of: Some(zero_of), .. } = self.code.dialect.switching else {
            return None;
        };
        let is_unset = node.is(Kind::Declarator)
            && node.named_children().count() == 1
            && node.scope().is(Kind::Function);
        let declaration = node.parent().filter(|it| is_unset && !it.text().starts_with("final"))?;
        let end = node.range().end;
        Some(Edit::insert(end, format!("={}", zero_of(declaration.child(Slot::Type)?.text()))))
    }

    fn probe(&self, site: Node) -> [Option<Edit>; 2] {
        let range = site.range();
        let at = |offset: usize, text: String| Some(Edit::insert(offset, text));
        if let Some(number) = self.conditions.get(&site) {
            let probe = self.code.dialect.probe_if_false.replace('#', &number.to_string());
            return [at(range.start, "(".into()), at(range.end, format!("){probe}"))];
        }
        let Some(number) = self.numbers.get(&site) else { return [None, None] };
        let probe = self.code.dialect.probe.replace('#', &number.to_string());
        match self.code.dialect.layout.is_indented {
            true if site.starts_line() => {
                [at(range.start, format!("{probe}\n{}", site.indentation())), None]
            }
            true => [at(range.start, probe + "; "), None],
            false if site.is(Kind::Block) => [at(range.start + 1, probe), None],
            false => [at(range.start, format!("{{{probe}")), at(range.end, "}".into())],
        }
    }

    fn runtime(&self, start: &str) -> Edit {
        self.code.with_runtime(&format!("{}{start}", self.code.dialect.runtime))
    }
}
