//! Mutations that give the same answers within the limits of time and of recursion.

use super::MutationGenerator;
use crate::mutation::ChangeReason::{RecursionDepth, RepeatedWork, SlowInput};
use crate::mutation::NodeEdit;
use crate::source::{Grammar, Kind, Node, Slot};

impl<'a> MutationGenerator<'a> {
    pub(super) fn speed_up(&mut self) {
        match self.code.dialect.grammar {
            Grammar::Python if self.signs.is_too_deep => self.allow_deep_recursion(),
            Grammar::Python if self.signs.is_slow => {
                self.read_lines_directly();
                self.search_sets();
                self.remember_results();
            }
            Grammar::Cpp if self.signs.is_slow => {
                self.unsynchronise_streams();
                self.pass_by_reference();
            }
            Grammar::Java if self.signs.is_slow => self.buffer_streams(),
            _ => {}
        }
    }

    /// Returns the edit that adds a statement after a script's imports, which then include `sys`.
    fn with_sys(&self, statement: &str) -> Option<NodeEdit<'a>> {
        let parts = self.code.root.named_children();
        let has_sys =
            parts.clone().take_while(|it| it.is_import()).any(|it| it.text() == "import sys");
        let import = if has_sys { "" } else { "import sys\n" };
        let first = parts.into_iter().find(|it| !it.is_import())?;
        Some(NodeEdit::before(first, format!("{import}{statement}")))
    }

    fn allow_deep_recursion(&mut self) {
        let limit = self.code.root.all(Kind::Call).find(|it| it.callee() == "setrecursionlimit");
        let node_edit = match limit.and_then(Node::arguments) {
            Some(arguments) => Some(NodeEdit::replace(arguments, "(10 ** 6)")),
            None => self.with_sys("sys.setrecursionlimit(10 ** 6)"),
        };
        self.add_because(RecursionDepth, 1, Vec::from_iter(node_edit));
    }

    fn read_lines_directly(&mut self) {
        let reads = self.code.root.all(Kind::Call).any(|it| it.text() == "input()");
        if reads && !self.variables.is_assigned("input") {
            let node_edit = self.with_sys("input = lambda: sys.stdin.readline().rstrip('\\n')");
            self.add_because(SlowInput, 1, Vec::from_iter(node_edit));
        }
    }

    /// Makes a set of a list that `in` searches.
    fn search_sets(&mut self) {
        for test in self.code.root.all(Kind::Binary).filter(|it| it.operator().ends_with("in")) {
            let searched = test.named_children().last();
            let list = searched.and_then(|it| self.variables.first_assignment(it.text()));
            let assignment = list.and_then(Node::parent).filter(|it| it.is(Kind::Assignment));
            let Some([name, value]) = assignment.and_then(Node::sides) else { continue };
            let set = match value.text() {
                "[]" => "set()".into(),
                text if text.starts_with("list(") => text.replacen("list", "set", 1),
                text => format!("set({text})"),
            };
            let is_append = |it: &Node| it.text().strip_suffix(".append") == Some(name.text());
            let appends = self.code.root.all(Kind::Member).filter(is_append);
            let mut node_edits = vec![NodeEdit::replace(value, set)];
            let add = format!("{}.add", name.text());
            node_edits.extend(appends.map(|it| NodeEdit::replace(it, &add)));
            self.add_because(RepeatedWork, 1, node_edits);
        }
    }

    fn remember_results(&mut self) {
        let returns = |it: &Node| it.all(Kind::Return).any(|it| it.contains(Kind::Call));
        for function in self.code.root.named_children().filter(|it| it.recurses()).filter(returns) {
            let cache = "from functools import lru_cache\n@lru_cache(None)";
            self.add_because(RepeatedWork, 2, [NodeEdit::before(function, cache)]);
        }
    }

    fn unsynchronise_streams(&mut self) {
        let text = self.code.root.text();
        let is_endl =
            |it: &Node| matches!(it.text(), "endl" | "std::endl") && it.slot() == Slot::Right;
        let ends = self.code.root.descendants().filter(is_endl);
        let mut node_edits = Vec::from_iter(ends.map(|it| NodeEdit::replace(it, "'\\n'")));
        let uses_stdio = ["printf", "scanf", "puts", "getchar"].iter().any(|it| text.contains(it));
        let prefix = if text.contains("namespace std") { "" } else { "std::" };
        let settings = [
            (!uses_stdio && !text.contains("sync_with_stdio"))
                .then(|| format!("{prefix}ios::sync_with_stdio(false);")),
            (text.contains("cin") && !text.contains("cin.tie"))
                .then(|| format!("{prefix}cin.tie(nullptr);")),
        ];
        let settings = Vec::from_iter(settings.into_iter().flatten()).join("\n");
        let first = self.code.root.first_of_main().filter(|_| !settings.is_empty());
        node_edits.splice(..0, first.map(|it| NodeEdit::before(it, settings)));
        self.add_because(SlowInput, 1, node_edits);
    }

    fn pass_by_reference(&mut self) {
        let is_copied = |it: &Node| {
            it.text().contains(['<'])
                && !it.text().contains(['&', '*'])
                && !it.text().starts_with("pair")
                || it.text().starts_with("string ")
        };
        let copied = self.code.root.all(Kind::Parameter).filter(is_copied);
        let types = copied.filter_map(|it| it.child(Slot::Type));
        let node_edits = types.map(|it| NodeEdit::replace(it, format!("const {}&", it.text())));
        self.add_because(RepeatedWork, 2, Vec::from_iter(node_edits));
    }
}
