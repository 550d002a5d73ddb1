//! What these two problems' programs often leave out.

use super::Finder;
use crate::problem::Problem;
use crate::repair::Step;
use crate::repair::landmarks::{is_visited, takes_from_queue};
use crate::source::{Edit, Kind, Node, Slot};

const MOST_COUNTERS: usize = 4;

impl<'a> Finder<'a> {
    pub(super) fn add_idioms(&mut self) {
        self.mark_visits();
        self.copy_grids();
        if self.is_about_boards() {
            self.report_failure();
            self.guard_the_limit();
            self.spell_the_hole();
            self.clear_start_letters();
            self.test_blue();
        }
    }

    /// What the problem prints when there is no way.
    pub(super) fn failure(&self) -> i64 {
        if self.problem == Problem::WinsInTen { 0 } else { -1 }
    }

    /// A statement that prints the failure as the program prints its answer.
    fn failure_print(&self) -> Option<String> {
        let values = self.code.printed_values();
        let is_alone = |value: &&Node| {
            values.iter().filter(|it| it.statement() == value.statement()).count() == 1
        };
        let value = values
            .iter()
            .filter(is_alone)
            .min_by_key(|it| it.statement().map(|it| it.text().len()))?;
        Some(value.statement()?.edited(vec![Edit::new(value.range(), self.failure().to_string())]))
    }

    fn report_failure(&mut self) {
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
        let endings = [Some(returned), self.failure_print()];
        for search in self
            .code
            .root
            .all(Kind::Loop)
            .filter(|it| it.parent().and_then(Node::statement).is_none())
        {
            if search.all(Kind::Loop).count() > 1 && search.inwards().any(|it| self.code.leaves(it))
            {
                endings
                    .iter()
                    .flatten()
                    .for_each(|ending| self.add(2, [Step::after(search, ending)]));
            }
        }
        for last in self
            .code
            .root
            .steps()
            .into_iter()
            .last()
            .filter(|_| !self.code.is_compiled())
            .into_iter()
        {
            endings[1].iter().for_each(|print| self.add(3, [Step::after(last, print)]));
        }
    }

    /// The variables of `scope` that seem to count tilts, the likeliest first.
    fn counters(&self, scope: Node<'a>) -> Vec<Node<'a>> {
        let rank = |variable: Node| {
            let parent = variable.parent().filter(|it| it.slot() != Slot::Header)?;
            let other = parent.parts().last().and_then(|it| self.code.number(it));
            match (parent.operator(), other) {
                (_, Some(9..=11)) if parent.is_comparison() => Some(0),
                ("+" | "+=", Some(1)) | ("++", _) => Some(1),
                _ => None,
            }
        };
        let is_count =
            |node: &Node| node.is_variable() || node.is(Kind::Index) && node.slot() != Slot::Object;
        let mut found: Vec<_> =
            scope.inwards().filter(is_count).filter_map(|it| Some((rank(it)?, it))).collect();
        found.sort_by_key(|&(rank, _)| rank);
        let mut counters: Vec<Node> = Vec::new();
        for (_, variable) in found {
            if counters.len() < MOST_COUNTERS
                && counters.iter().all(|it| it.text() != variable.text())
            {
                counters.push(variable);
            }
        }
        counters
    }

    /// Only where a position has just been taken, or a recursive call begins.
    fn guard_the_limit(&mut self) {
        let is_search = |node: &Node| match node.kind() {
            Kind::Loop => {
                node.child(Slot::Body).is_some_and(|it| it.inwards().any(takes_from_queue))
            }
            Kind::Function => {
                node.all(Kind::Call).any(|call| call.callee() == node.function_name())
            }
            _ => false,
        };
        for search in self
            .code
            .root
            .inwards()
            .filter(is_search)
            .filter(|_| self.problem.max_moves().is_some())
            .collect::<Vec<_>>()
        {
            let places = search.child(Slot::Body).map(Node::steps).unwrap_or_default();
            let is_decision = |it: &&Node| matches!(it.kind(), Kind::If | Kind::Loop);
            for &place in places.iter().filter(is_decision).take(4) {
                for counter in self.counters(search) {
                    self.guard(place, counter);
                }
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
                self.add(3, [Step::before(place, guard)]);
            }
        }
    }

    /// The digit, in quotes or not, wherever a square is compared with it.
    fn spell_the_hole(&mut self) {
        let tests: Vec<_> = self.code.comparisons().filter_map(Node::sides).collect();
        let is_board = |cell: Node| {
            let is_same = |other: &Node| other.indexed().0.text() == cell.indexed().0.text();
            tests.iter().any(|[other, square]| is_same(other) && square.square().is_some())
        };
        let zeros = tests
            .iter()
            .filter(|[cell, it]| is_board(*cell) && (it.text() == "0" || it.mentions_square("0o")));
        self.add(
            1,
            Vec::from_iter(zeros.map(|&[_, zero]| Step::replace(zero, self.code.letter('O')))),
        );
    }

    fn clear_start_letters(&mut self) {
        let clearing = |branch: Node<'a>| {
            let [cell, letter] = branch.condition().filter(|it| it.is_comparison())?.sides()?;
            let last =
                *branch.child(Slot::Body)?.steps().last().filter(|it| !self.code.leaves(**it))?;
            let cleared = self.code.ended(&format!("{} = {}", cell.text(), self.code.letter('.')));
            letter.mentions_square("RB").then(|| (branch.scope(), Step::after(last, cleared)))
        };
        let steps: Vec<_> = self.code.root.inwards().filter_map(clearing).collect();
        for (at, (scope, step)) in steps.iter().enumerate() {
            self.add(2, [step.clone()]);
            if let Some((_, next)) = steps.get(at + 1).filter(|(other, _)| other == scope) {
                self.add(2, [step.clone(), next.clone()]);
            }
        }
    }

    /// Wherever red's drop is tested, blue's may be missing.
    fn test_blue(&mut self) {
        let layout = &self.code.dialect.layout;
        for branch in self.code.root.all(Kind::If) {
            let is_about_hole = |test: &Node| test.is_variable() || test.mentions_square("O");
            let Some(test) = branch.condition().filter(is_about_hole) else { continue };
            let Some(blue) = self.said_of_blue(test) else { continue };
            for way in self.ways_out(branch) {
                self.add(3, [Step::before(branch, layout.guarded(&blue, &way))]);
            }
            let stays = if test.is_variable() {
                format!("{}{blue}", layout.not)
            } else {
                blue.replace("==", "!=")
            };
            self.replace(3, test, format!("{} {} {stays}", test.text(), layout.and));
        }
    }

    /// A position is tested for being new, and may never be marked, or only too late.
    fn mark_visits(&mut self) {
        for branch in self.code.root.all(Kind::If) {
            let (Some(test), Some(body)) = (branch.condition(), branch.child(Slot::Body)) else {
                continue;
            };
            let Some(&first) = body.steps().first() else { continue };
            let cells = test
                .all(Kind::Index)
                .filter(|it| it.slot() != Slot::Object && is_visited(it.indexed().0));
            let values = [self.code.dialect.layout.truths[1], "1"];
            let mut marks: Vec<_> =
                cells.flat_map(|cell| values.map(|it| format!("{} = {it}", cell.text()))).collect();
            for [key, set] in test
                .all(Kind::Binary)
                .filter(|it| it.operator().ends_with("in"))
                .filter_map(Node::sides)
            {
                marks.extend(
                    ["add", "append"].map(|verb| format!("{}.{verb}({})", set.text(), key.text())),
                );
            }
            for mark in marks.iter().map(|mark| self.code.ended(mark)).collect::<Vec<_>>() {
                let step = if self.code.leaves(first) {
                    Step::after(branch, mark)
                } else {
                    Step::before(first, mark)
                };
                self.add(3, [step]);
            }
        }
    }

    /// A grid that is handed on, or copied only one level deep, is shared with its rows.
    fn copy_grids(&mut self) {
        let Some(copy) = self.code.dialect.grid_copy else { return };
        for grid in self
            .code
            .root
            .inwards()
            .filter(|it| it.is_variable() && self.variables.depth(it.text()) == 2)
            .collect::<Vec<_>>()
        {
            let is_shallow = |outer: &Node| {
                let rest = outer.text().replacen(grid.text(), "", 1);
                ["[:]", ".copy()", "copy()", "copy.copy()", "list()", "[...]", ".slice()"]
                    .contains(&rest.as_str())
            };
            let is_handed_on = grid.slot() == Slot::Right && grid.has_parent(Kind::Assignment)
                || grid.has_parent(Kind::Arguments);
            match grid.outwards().skip(1).take(2).find(is_shallow) {
                Some(shallow) => self.replace(2, shallow, copy.replace('#', grid.text())),
                None if is_handed_on => self.replace(5, grid, copy.replace('#', grid.text())),
                None => {}
            }
        }
    }
}
