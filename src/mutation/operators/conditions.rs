//! Mutations that add a condition that the program tests elsewhere, or tests for the other marble.

use super::MutationGenerator;
use crate::mutation::NodeEdit;
use crate::mutation::topics::is_visited;
use crate::mutation::variables::{COLOUR_TWINS, TWINS};
use crate::source::{Kind, Node};

/// How many of a function's own tests are tried in each of its branches.
const MAX_BORROWED: usize = 5;

impl<'a> MutationGenerator<'a> {
    pub(super) fn add_conditions(&mut self) {
        let branches: Vec<_> = self
            .code
            .root
            .descendants()
            .filter(|it| matches!(it.kind(), Kind::If | Kind::Elif))
            .collect();
        self.test_both_marbles(&branches);
        for &branch in &branches {
            for test in self.borrowed_tests(branch, &branches) {
                self.borrow(branch, test);
            }
        }
    }

    /// Adds a test of the other marble's drop wherever one marble's is tested: at one place, and at
    /// all its copies.
    fn test_both_marbles(&mut self, branches: &[Node<'a>]) {
        let pairs =
            TWINS[..COLOUR_TWINS].iter().flat_map(|&[red, blue]| [[red, blue], [blue, red]]);
        for pair in pairs {
            let mut copies: Vec<(Vec<Kind>, usize, NodeEdit)> = Vec::new();
            for &branch in branches {
                for test in
                    terms(branch).into_iter().filter(|it| is_flag(*it) || it.mentions_square("O"))
                {
                    let Some(twin) = self.twin_text(test, pair) else { continue };
                    let opposite = self.opposite(test, &twin);
                    let guards = self.guards(branch, &twin).into_iter();
                    let node_edits = [self.also(test, &opposite), self.also(test, &twin)]
                        .into_iter()
                        .chain(guards);
                    let form: Vec<_> = test
                        .parent()
                        .into_iter()
                        .flat_map(Node::named_children)
                        .map(Node::kind)
                        .collect();
                    copies.extend(
                        node_edits
                            .enumerate()
                            .map(|(way, node_edit)| (form.clone(), way, node_edit)),
                    );
                }
            }
            for (form, way, node_edit) in &copies {
                let alike = copies.iter().filter(|(other, how, _)| other == form && how == way);
                let mut node_edits: Vec<_> =
                    alike.map(|(.., node_edit)| node_edit.clone()).collect();
                node_edits.dedup_by(|one, other| one.node == other.node);
                self.add(3, [node_edit.clone()]);
                self.add(3, node_edits);
            }
        }
    }

    /// Returns flags, and tests for the hole or the limit, from other branches of the same
    /// function.
    fn borrowed_tests(&self, branch: Node<'a>, branches: &[Node<'a>]) -> Vec<Node<'a>> {
        let is_about_limit = |test: Node| {
            test.is_comparison()
                && test.named_children().any(|it| matches!(self.code.number(it), Some(9..=11)))
        };
        let is_telling = |test: &Node| {
            is_flag(*test)
                || test.is_comparison() && test.mentions_square("O")
                || is_about_limit(*test)
        };
        let reaches = |test: &Node| {
            test.descendants()
                .filter(|it| it.is_variable())
                .all(|it| self.variables.reaches(it, branch))
        };
        let others =
            branches.iter().filter(|other| other.scope() == branch.scope() && !other.holds(branch));
        let mut tests: Vec<_> =
            others.flat_map(|&other| terms(other)).filter(is_telling).filter(reaches).collect();
        tests.sort_by_key(|test| test.range().start.abs_diff(branch.range().start));
        let mut known: Vec<_> = terms(branch).into_iter().map(Node::text).collect();
        tests.retain(|test| {
            !known.contains(&test.text()) && {
                known.push(test.text());
                true
            }
        });
        tests.truncate(MAX_BORROWED);
        tests
    }

    fn borrow(&mut self, branch: Node<'a>, test: Node) {
        let Some(&last) = terms(branch).last() else { return };
        // Let the test bypass the visited set: a win counts even at a position that has been seen.
        for unseen in terms(branch)
            .into_iter()
            .filter(|it| it.descendants().any(|name| name.is(Kind::Name) && is_visited(name)))
        {
            self.replace(
                4,
                unseen,
                format!("({} {} {})", test.text(), self.code.dialect.layout.or, unseen.text()),
            );
        }
        for condition in [self.opposite(test, test.text()), test.text().to_owned()] {
            self.add(5, [self.also(last, &condition)]);
        }
        self.add(5, Vec::from_iter(self.guards(branch, test.text()).into_iter().take(1)));
    }

    fn also(&self, test: Node<'a>, condition: &str) -> NodeEdit<'a> {
        NodeEdit::replace(
            test,
            format!("{} {} {condition}", test.text(), self.code.dialect.layout.and),
        )
    }

    /// Returns the early exits that could go before `branch` if `condition` holds, the most local
    /// first.
    fn guards(&self, branch: Node<'a>, condition: &str) -> Vec<NodeEdit<'a>> {
        let mut ways = if branch.is(Kind::If) && !branch.is_lone_body() {
            self.ways_out(branch)
        } else {
            Vec::new()
        };
        ways.retain(|way| !way.starts_with("break"));
        ways.iter()
            .map(|way| NodeEdit::before(branch, self.code.dialect.layout.guarded(condition, way)))
            .collect()
    }

    /// Returns the negation of `text`, which has the form of `test`.
    fn opposite(&self, test: Node, text: &str) -> String {
        let (not, operator) = (self.code.dialect.layout.not, test.operator());
        let opposites = [["==", "!="], ["===", "!=="], ["<", ">="], [">", "<="]];
        let other = opposites
            .iter()
            .find(|pair| pair.contains(&operator))
            .map(|pair| pair[usize::from(pair[0] == operator)]);
        match other {
            Some(other) if test.is_comparison() => text.replacen(operator, other, 1),
            _ => text.strip_prefix(not).map_or_else(|| format!("{not}{text}"), str::to_owned),
        }
    }
}

/// Returns the operands of the `and`s and `or`s in a branch's condition.
fn terms(branch: Node) -> Vec<Node> {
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
fn is_flag(test: Node) -> bool {
    let Some([first, last]) = test.sides().filter(|_| !test.is_variable()) else {
        return test.is_variable();
    };
    first.is_variable()
        && (test.is(Kind::Unary)
            || test.operator() == "==" && (last.is(Kind::Bool) || last.text() == "1"))
}
