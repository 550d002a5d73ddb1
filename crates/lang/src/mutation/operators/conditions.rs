//! Mutations that drop a test, or add one that the program makes elsewhere.

use std::collections::HashSet;

use super::MutationGenerator;
use crate::mutation::idioms::is_visited;
use crate::mutation::{ChangeReason, NodeEdit};
use crate::source::{Kind, Node, Slot};

/// How many of a function's own tests are tried in each of its branches.
const MAX_BORROWED: usize = 5;

impl<'a> MutationGenerator<'a> {
    pub(super) fn change_conditions(&mut self) {
        self.code.root.descendants().for_each(|choice| self.keep_one_alternative(choice));
        let branches = Vec::from_iter(self.code.branches());
        for &branch in &branches {
            let is_key = |test: &Node<'a>| is_flag(*test) || self.key_tests.contains(test);
            let [key_tests, others] = [true, false]
                .map(|it| self.borrowed_tests(branch, &branches, |test| is_key(test) == it));
            key_tests.into_iter().for_each(|test| self.borrow(5, branch, test));
            for test in others {
                self.borrow(7, branch, test);
                // A branch that was copied may have been given the wrong one of its siblings' tests.
                let form = |it: Node| Vec::from_iter(it.named_children().map(Node::kind));
                for own in terms(branch).into_iter().filter(|&it| form(it) == form(test)) {
                    self.replace(6, own, test.text());
                }
            }
            self.drop_the_test(branch);
            for test in terms(branch).into_iter().filter(|it| it.is_arithmetic()) {
                let is_zero = format!("{} == 0", test.text());
                self.replace_because(ChangeReason::WrongExpression, 4, test, &is_zero);
            }
        }
    }

    /// Runs the body of an `if` always, or for as long as its condition holds.
    fn drop_the_test(&mut self, branch: Node<'a>) {
        let is_plain = branch.is(Kind::If)
            && branch.child(Slot::Otherwise).is_none()
            && !branch.is_lone_body();
        let Some(body) = branch.child(Slot::Body).filter(|_| is_plain) else { return };
        let text = in_place_of(branch, body);
        if !text.is_empty() && body.statements().iter().all(|&it| self.code.goes_on(it)) {
            self.replace_because(ChangeReason::NeedlessTest, 5, branch, &text);
            branch.token().into_iter().for_each(|word| self.replace(5, word, "while"));
        }
    }

    /// Drops a choice between two alternatives, and keeps one of them.
    fn keep_one_alternative(&mut self, choice: Node<'a>) {
        for kept in self.code.alternatives(choice).into_iter().flatten() {
            let text =
                if choice.is(Kind::If) { in_place_of(choice, kept) } else { kept.text().into() };
            if !text.is_empty() {
                self.replace_because(ChangeReason::NeedlessTest, 5, choice, &text);
            }
        }
    }

    /// Makes a branch depend on whether a nearby variable is zero.
    pub(super) fn test_for_zero(&mut self) {
        for (last, whole) in
            self.code.branches().filter_map(|it| terms(it).pop().zip(it.condition()))
        {
            for variable in self.variables.integers_at(last).into_iter().take(MAX_BORROWED) {
                let (name, or) = (variable.text(), self.code.dialect.layout.or);
                self.add(7, [self.also(last, &format!("{name} > 0"))]);
                self.replace(7, whole, format!("{} {or} {name} == 0", whole.text()));
            }
        }
    }

    /// Returns the wanted tests from other branches of the same function, the nearest first.
    fn borrowed_tests(
        &self,
        branch: Node<'a>,
        branches: &[Node<'a>],
        is_wanted: impl Fn(&Node<'a>) -> bool,
    ) -> Vec<Node<'a>> {
        let reaches = |test: &Node| {
            test.descendants()
                .filter(|it| it.is_variable())
                .all(|it| self.variables.reaches(it, branch))
        };
        let others =
            branches.iter().filter(|other| other.scope() == branch.scope() && !other.holds(branch));
        let mut tests: Vec<_> =
            others.flat_map(|&other| terms(other)).filter(is_wanted).filter(reaches).collect();
        tests.sort_by_key(|test| test.range().start.abs_diff(branch.range().start));
        let mut known: HashSet<_> = terms(branch).into_iter().map(Node::text).collect();
        tests.retain(|test| known.insert(test.text()));
        tests.truncate(MAX_BORROWED);
        tests
    }

    fn borrow(&mut self, cost: u8, branch: Node<'a>, test: Node) {
        let Some(&last) = terms(branch).last() else { return };
        // Let the test bypass the visited set: a win counts even at a position that has been seen.
        let names_visited = |term: &Node| term.all(Kind::Name).any(is_visited);
        for unseen in terms(branch).into_iter().filter(names_visited) {
            let or = self.code.dialect.layout.or;
            self.replace(cost - 1, unseen, format!("({} {or} {})", test.text(), unseen.text()));
        }
        for condition in [self.opposite(test, test.text()), test.text().to_owned()] {
            self.add(cost, [self.also(last, &condition)]);
        }
        self.add(cost, Vec::from_iter(self.guards(branch, test.text()).into_iter().take(1)));
    }

    /// Returns the edit that makes `test` need `condition` too.
    pub fn also(&self, test: Node<'a>, condition: &str) -> NodeEdit<'a> {
        let and = self.code.dialect.layout.and;
        NodeEdit::replace(test, format!("{} {and} {condition}", test.text()))
    }

    /// Returns the early exits that could go before `branch` if `condition` holds, the most local
    /// first.
    pub fn guards(&self, branch: Node<'a>, condition: &str) -> Vec<NodeEdit<'a>> {
        if !branch.is(Kind::If) || branch.is_lone_body() {
            return Vec::new();
        }
        let layout = &self.code.dialect.layout;
        let ways = self.exit_statements(branch).into_iter().filter(|way| !way.starts_with("break"));
        ways.map(|way| NodeEdit::before(branch, layout.guarded(condition, &way))).collect()
    }

    /// Returns the negation of `text`, which has the form of `test`.
    pub fn opposite(&self, test: Node, text: &str) -> String {
        let (not, operator) = (self.code.dialect.layout.not, test.operator());
        let opposites = [["==", "!="], ["===", "!=="], ["<", ">="], [">", "<="]];
        let other = opposites
            .iter()
            .find(|pair| pair.contains(&operator))
            .map(|pair| pair[usize::from(pair[0] == operator)]);
        match other {
            Some(other) if test.is_comparison() => text.replacen(operator, other, 1),
            _ if test.is(Kind::Binary) => format!("{not}({text})"),
            _ => text.strip_prefix(not).map_or_else(|| format!("{not}{text}"), str::to_owned),
        }
    }
}

/// Returns the statements of `body`, indented to stand where `branch` does.
fn in_place_of(branch: Node, body: Node) -> String {
    let statements = Vec::from_iter(body.statements().into_iter().map(Node::unindented));
    statements.join("\n").replace('\n', &format!("\n{}", branch.indentation()))
}

/// Returns the operands of the `and`s and `or`s in a branch's condition.
pub fn terms(branch: Node) -> Vec<Node> {
    fn gather<'a>(node: Node<'a>, terms: &mut Vec<Node<'a>>) {
        match node.bare().is_logical() {
            true => node.bare().named_children().for_each(|part| gather(part, terms)),
            false => terms.push(node.bare()),
        }
    }
    let mut terms = Vec::new();
    branch.condition().into_iter().for_each(|condition| gather(condition, &mut terms));
    terms
}

/// Whether a test is a flag: `fell`, `!fell` or `fell == true`.
pub fn is_flag(test: Node) -> bool {
    let Some([first, last]) = test.sides().filter(|_| !test.is_variable()) else {
        return test.is_variable();
    };
    first.is_variable()
        && (test.is(Kind::Unary)
            || test.operator() == "==" && (last.is(Kind::Bool) || last.text() == "1"))
}
