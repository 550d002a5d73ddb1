//! A copy of the source with probes, which tell where a run goes and end one that never would.

use std::collections::HashMap;

use super::step::Finish;
use super::{Code, Step, Switchboard};
use crate::source::{Edit, Kind, Node, Slot};
use crate::toolchain::Switching;

pub struct Draft<'a> {
    pub code: Code<'a>,
    /// The bodies of functions, loops and branches. A probe has the number of its own.
    pub(super) sites: Vec<Node<'a>>,
    numbers: HashMap<Node<'a>, usize>,
    /// Edits that make every run shorter.
    haste: Vec<Edit>,
}

impl<'a> Draft<'a> {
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
        let sites: Vec<_> = code.root.inwards().filter(is_site).collect();
        Self { code, numbers: sites.iter().copied().zip(0..).collect(), sites, haste: Vec::new() }
    }

    pub fn without_probes(self) -> Self {
        Self { sites: Vec::new(), numbers: HashMap::new(), ..self }
    }

    pub fn with_lowered_limit(self) -> Self {
        Self { haste: self.code.with_lowered_limit(), ..self }
    }

    /// The probe that is passed before `node` is reached, unless that is at the top level.
    pub fn site_of(&self, node: Node) -> Option<usize> {
        node.outwards().find_map(|outer| self.numbers.get(&outer).copied())
    }

    /// The edits for a script that makes `steps`. A quiet one needs no probes in its branches.
    pub fn script(&self, steps: &[&Step], start: &str, is_loud: bool) -> Vec<Edit> {
        let is_wanted =
            |site: Node| is_loud || site.has_parent(Kind::Loop) || site.has_parent(Kind::Function);
        let mut edits = vec![self.runtime(start)];
        for site in self.sites.iter().copied().filter(|&site| is_wanted(site)) {
            let [opening, closing] = self.probe(site);
            edits.extend(opening.into_iter().chain(closing));
        }
        self.with_steps(edits, steps)
    }

    /// The edits for a build that makes `steps`, and holds all of `switchboard`.
    pub fn switched(&self, steps: &[&Step], switchboard: &Switchboard) -> Vec<Edit> {
        let mut edits = vec![self.runtime("")];
        self.wrap(self.code.root, switchboard, &mut edits);
        self.with_steps(edits, steps)
    }

    fn with_steps(&self, mut edits: Vec<Edit>, steps: &[&Step]) -> Vec<Edit> {
        edits.extend(self.code.edits(steps, Finish::Rough).into_iter().chain(self.haste.clone()));
        edits
    }

    /// Edits at one offset keep their order, so these come from the outside in, and out again.
    fn wrap(&self, node: Node, switchboard: &Switchboard, edits: &mut Vec<Edit>) {
        let ([probe, probe_end], [switch, switch_end]) =
            (self.probe(node), switchboard.round(node));
        edits.extend(probe.into_iter().chain(switch));
        edits.extend(self.first_value(node));
        node.parts().for_each(|part| self.wrap(part, switchboard, edits));
        edits.extend(switch_end.into_iter().chain(probe_end));
    }

    /// A compiler that insists on a value before each use cannot see through the switches.
    fn first_value(&self, node: Node) -> Option<Edit> {
        let Switching::File { zero_of: Some(zero_of), .. } = self.code.dialect.switching else {
            return None;
        };
        let is_unset = node.is(Kind::Declarator)
            && node.parts().count() == 1
            && node.scope().is(Kind::Function);
        let declaration = node.parent().filter(|it| is_unset && !it.text().starts_with("final"))?;
        let end = node.range().end;
        Some(Edit::new(end..end, format!("={}", zero_of(declaration.child(Slot::Type)?.text()))))
    }

    fn probe(&self, site: Node) -> [Option<Edit>; 2] {
        let Some(number) = self.numbers.get(&site) else { return [None, None] };
        let (probe, range) =
            (self.code.dialect.probe.replace('#', &number.to_string()), site.range());
        let at = |offset: usize, text: String| Some(Edit::new(offset..offset, text));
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
