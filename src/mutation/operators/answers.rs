//! Mutations that add the output for failure, or a test of the move limit.

use super::MutationGenerator;
use crate::mutation::NodeEdit;
use crate::problem::Problem;
use crate::source::{Edit, Kind, Node, Slot};

const MAX_COUNTERS: usize = 4;

impl<'a> MutationGenerator<'a> {
    /// Returns what the problem prints when there is no solution.
    pub(super) fn failure(&self) -> i64 {
        if self.problem == Problem::WinsInTen { 0 } else { -1 }
    }

    /// Returns a statement that prints the failure as the program prints its answer.
    fn failure_print(&self) -> Option<String> {
        let values = self.code.lone_values().into_iter();
        let value = values.min_by_key(|it| it.statement().map(|it| it.text().len()))?;
        Some(value.statement()?.edited(vec![Edit::new(value.range(), self.failure().to_string())]))
    }

    pub(super) fn report_failure(&mut self) {
        let (layout, failure) = (&self.code.dialect.layout, self.failure());
        for value in self.code.printed_values().into_iter().filter(|it| !it.is(Kind::Number)) {
            let text = value.text();
            let mut choices = vec![layout.choice(text, "1", "0")];
            if value.is_variable() || value.is(Kind::Index) {
                let tests = ["> 10", "== 0"].map(|test| format!("{text} {test}"));
                choices.extend(tests.map(|test| layout.choice(&test, &failure.to_string(), text)));
            }
            for choice in choices {
                self.replace(
                    3,
                    value,
                    if value.has_parent(Kind::Binary) { format!("({choice})") } else { choice },
                );
            }
        }
        let returned = self.code.ended(&format!("return {failure}"));
        let print = self.failure_print();
        // In Python, also try a loop's `else`: it runs only if no `break` followed the answer.
        let otherwise =
            print.as_ref().filter(|_| layout.is_indented).map(|it| format!("else: {it}"));
        let endings = [Some(returned), print.clone(), otherwise];
        for search in self
            .code
            .root
            .all(Kind::Loop)
            .filter(|it| it.parent().and_then(Node::statement).is_none())
        {
            if search.all(Kind::Loop).count() > 1
                && search.descendants().any(|it| self.code.leaves(it))
            {
                endings
                    .iter()
                    .flatten()
                    .for_each(|ending| self.add(2, [NodeEdit::after(search, ending)]));
            }
        }
        let last = self.code.root.statements().pop().filter(|_| !self.code.is_compiled());
        if let (Some(last), Some(print)) = (last, print) {
            self.add(3, [NodeEdit::after(last, print)]);
        }
    }

    /// Returns the variables of `scope` that seem to count tilts, the likeliest first.
    fn counters(&self, scope: Node<'a>) -> Vec<Node<'a>> {
        let rank = |variable: Node| {
            let parent = variable.parent().filter(|it| it.slot() != Slot::Header)?;
            let other = parent.named_children().last().and_then(|it| self.code.number(it));
            match (parent.operator(), other) {
                (_, Some(9..=11)) if parent.is_comparison() => Some(0),
                ("+" | "+=", Some(1)) | ("++", _) => Some(1),
                _ => None,
            }
        };
        let is_count =
            |node: &Node| node.is_variable() || node.is(Kind::Index) && node.slot() != Slot::Object;
        let mut found: Vec<_> =
            scope.descendants().filter(is_count).filter_map(|it| Some((rank(it)?, it))).collect();
        found.sort_by_key(|&(rank, _)| rank);
        let mut counters: Vec<Node> = Vec::new();
        for (_, variable) in found {
            if counters.len() < MAX_COUNTERS
                && counters.iter().all(|it| it.text() != variable.text())
            {
                counters.push(variable);
            }
        }
        counters
    }

    /// Adds a test of the move limit where a position has just been taken, or a recursive call
    /// begins.
    pub(super) fn guard_the_limit(&mut self) {
        if self.problem.max_moves().is_none() {
            return;
        }
        for search in self.code.root.descendants().filter(|it| it.is_search()) {
            let places = search.child(Slot::Body).map(Node::statements).unwrap_or_default();
            let is_decision = |it: &&Node| matches!(it.kind(), Kind::If | Kind::Loop);
            let counters = self.counters(search);
            for &place in places.iter().filter(is_decision).take(4) {
                counters.iter().for_each(|&counter| self.guard(place, counter));
            }
        }
    }

    fn guard(&mut self, place: Node<'a>, counter: Node) {
        if !self.variables.reaches(counter.indexed().0, place) {
            return;
        }
        for way in self.ways_out(place) {
            for test in [">= 10", "> 10"] {
                let guard =
                    self.code.dialect.layout.guarded(&format!("{} {test}", counter.text()), &way);
                self.add(3, [NodeEdit::before(place, guard)]);
            }
        }
    }
}
