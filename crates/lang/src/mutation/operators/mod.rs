//! The mutation operators. Each mutation has a cost, which is low for what a teacher would look for
//! first.

mod arrays;
mod conditions;
mod constants;
mod expressions;
mod java_streams;
mod names;
mod nonsense;
mod output;
mod prints;
mod repetition;
mod resets;
mod rewrites;
mod speed;
mod statements;
mod tokens;
mod undefined;
mod widening;

use std::collections::HashSet;

pub use conditions::{is_flag, terms};

use super::{ChangeReason, Code, NodeEdit, Variables};
use crate::source::{Kind, Node};

/// The most mutations of one source. More could never be tried in time.
const MAX_MUTATIONS: usize = 20_000;
/// The longest source on which the quadratic operators run.
const MAX_QUADRATIC_BYTES: usize = 20_000;
/// The highest cost of a mutation that is made for a known cause. A changed comparison there still
/// comes first.
const MAX_REMEDY_COST: u8 = 3;

/// Edits that a person would call one change.
#[derive(Clone)]
pub struct Mutation<'a> {
    pub node_edits: Vec<NodeEdit<'a>>,
    pub cost: u8,
    pub purpose: Purpose,
    pub reason: ChangeReason,
    /// Whether it is made for a cause that the program is known to have, or shows signs of.
    pub is_remedy: bool,
    /// The name of the operator that made it.
    pub operator: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It takes out text that is no part of the answer.
    Silence,
    Fix,
}

/// What is known of a program's fault and of its problem, to aim the mutations.
pub struct Guidance<'a> {
    pub signs: FailureSigns,
    /// The numbers of the statement and of the accepted programs.
    pub numbers: Vec<i64>,
    /// The words of the right answers, other than numbers.
    pub words: Vec<String>,
    pub misprints: Vec<Misprint>,
    /// The problem's own operators, which run beside the general ones.
    pub operators: Vec<Operator<'a>>,
    /// The comparisons that are worth copying into other branches.
    pub key_tests: Vec<Node<'a>>,
    /// What a function returns when it finds no solution.
    pub failure_value: i64,
}

/// The first wrong word of an output.
#[derive(Clone)]
pub struct Misprint {
    pub printed: String,
    pub expected: String,
}

/// What the failing run looks like. Each sign turns on operators whose mutations cost much to try.
#[derive(Clone, Copy, Default)]
pub struct FailureSigns {
    /// It ran out of time or memory.
    pub is_slow: bool,
    /// Its recursion reached the runtime's limit.
    pub is_too_deep: bool,
    /// Its input or answer is large enough for an `int` to overflow.
    pub has_large_values: bool,
    /// It crashed, or a sanitizer saw a bad index.
    pub may_overrun: bool,
    /// Spaces stand between the words of its answer, and not only line ends.
    pub has_spaced_answer: bool,
}

impl Default for Guidance<'_> {
    fn default() -> Self {
        Self {
            signs: FailureSigns::default(),
            numbers: Vec::new(),
            words: Vec::new(),
            misprints: Vec::new(),
            operators: Vec::new(),
            key_tests: Vec::new(),
            failure_value: -1,
        }
    }
}

/// Collects the mutations of one source.
pub struct MutationGenerator<'a> {
    pub code: Code<'a>,
    pub variables: Variables<'a>,
    pub failure_value: i64,
    key_tests: Vec<Node<'a>>,
    signs: FailureSigns,
    numbers: Vec<i64>,
    words: Vec<String>,
    misprints: Vec<Misprint>,
    /// The one that is running.
    operator: Operator<'a>,
    mutations: Vec<Mutation<'a>>,
}

/// A way to make mutations.
#[derive(Clone, Copy)]
pub struct Operator<'a> {
    /// Its name in the debug log.
    pub name: &'static str,
    pub generate: fn(&mut MutationGenerator<'a>),
    /// Whether each of its changes is also tried at all the similar places at once.
    pub is_repeated: bool,
    /// Whether it repairs a cause that the program is known to have, which makes it cheap.
    pub is_remedy: bool,
    /// The reason for all its changes. With `None`, the form of each change gives its reason.
    pub reason: Option<ChangeReason>,
    /// Whether it searches the source for each node, and so is left out for a long one.
    is_quadratic: bool,
}

impl<'a> Operator<'a> {
    pub fn new(name: &'static str, generate: fn(&mut MutationGenerator<'a>)) -> Self {
        Self {
            name,
            generate,
            is_repeated: false,
            is_remedy: false,
            reason: None,
            is_quadratic: false,
        }
    }

    pub fn remedy_if(self, is_remedy: bool) -> Self {
        Self { is_remedy, ..self }
    }

    fn quadratic(self) -> Self {
        Self { is_quadratic: true, ..self }
    }

    pub fn because(self, reason: ChangeReason) -> Self {
        Self { reason: Some(reason), ..self }
    }

    pub fn repeated(self) -> Self {
        Self { is_repeated: true, ..self }
    }
}

/// Returns the operators that suit any problem.
fn general_operators<'a>() -> impl Iterator<Item = Operator<'a>> {
    use ChangeReason::{LeftoverState, OutputFormat, SharedGrid, ShortArray};
    use MutationGenerator as Generator;
    [
        Operator::new("first-value", Generator::change_first_values).quadratic(),
        Operator::new("token", Generator::change_tokens).repeated(),
        Operator::new("constant", Generator::borrow_constants).repeated(),
        Operator::new("variable", Generator::change_names).repeated(),
        Operator::new("statement", Generator::change_statements).repeated(),
        Operator::new("library-call", Generator::rewrite_calls).repeated(),
        Operator::new("output", Generator::change_output)
            .quadratic()
            .repeated()
            .because(OutputFormat),
        Operator::new("misprint", Generator::correct_misprints).repeated(),
        Operator::new("skipped-line", Generator::skip_a_line),
        Operator::new("expression", Generator::change_expressions).quadratic(),
        Operator::new("condition", Generator::change_conditions),
        Operator::new("zero-test", Generator::test_for_zero).quadratic(),
        Operator::new("reset", Generator::add_resets).quadratic().because(LeftoverState),
        Operator::new("undo", Generator::add_undoing),
        Operator::new("shadowing", Generator::use_globals),
        Operator::new("wider-type", Generator::widen_types).quadratic(),
        Operator::new("array-size", Generator::enlarge_arrays).because(ShortArray),
        Operator::new("grid-copy", Generator::copy_grids).because(SharedGrid),
        Operator::new("speed", Generator::speed_up).remedy_if(true),
        Operator::new("undefined-behaviour", Generator::remove_undefined_behaviour),
        Operator::new("debug-output", Generator::silence_prints),
    ]
    .into_iter()
}

impl<'a> Code<'a> {
    /// Returns the source's mutations, the cheapest first.
    pub fn mutations(self, guidance: &Guidance<'a>) -> Vec<Mutation<'a>> {
        let operators =
            Vec::from_iter(guidance.operators.iter().copied().chain(general_operators()));
        let mut generator = MutationGenerator {
            code: self,
            variables: Variables::new(self),
            failure_value: guidance.failure_value,
            key_tests: guidance.key_tests.clone(),
            signs: guidance.signs,
            numbers: guidance.numbers.clone(),
            words: guidance.words.clone(),
            misprints: guidance.misprints.clone(),
            operator: operators[0],
            mutations: Vec::new(),
        };
        let is_short = self.root.text().len() <= MAX_QUADRATIC_BYTES;
        for operator in operators.into_iter().filter(|it| is_short || !it.is_quadratic) {
            generator.apply(operator);
        }
        let mut mutations = generator.mutations;
        mutations.sort_by_key(|found| (found.cost, found.node_edits.len()));
        let mut seen = HashSet::new();
        mutations.retain(|found| seen.insert(found.node_edits.clone()));
        mutations.truncate(MAX_MUTATIONS);
        mutations
    }
}

impl<'a> Mutation<'a> {
    /// Whether it changes what a compiler must know, so that no switch of a schema can stand for
    /// it.
    pub fn needs_build(&self) -> bool {
        self.reason.is_about_speed() || self.node_edits.iter().any(|edit| !edit.can_be_switched())
    }

    /// Whether it makes some of the edits of `other`, and no further ones.
    pub fn is_part_of(&self, other: &Self) -> bool {
        self.node_edits.len() < other.node_edits.len()
            && self.node_edits.iter().all(|edit| other.node_edits.contains(edit))
    }

    /// Whether it changes a number, a test for one value, or the code under such a test. It can
    /// then fit a single input without being right for any other.
    pub fn may_be_special_case(&self) -> bool {
        let is_literal = |node: Node| matches!(node.bare().kind(), Kind::Number | Kind::Text);
        let is_value_test = |node: Node| {
            matches!(node.operator(), "==" | "===" | "!=" | "!==")
                && node.sides().is_some_and(|sides| sides.into_iter().any(is_literal))
        };
        let tests_a_value = |outer: Node| {
            let condition = outer.condition().filter(|_| !outer.is(Kind::Loop));
            outer.is(Kind::Case) || condition.is_some_and(|it| it.descendants().any(is_value_test))
        };
        self.node_edits.iter().any(|NodeEdit { node, .. }| {
            is_literal(*node) || node.ancestors().any(|it| is_value_test(it) || tests_a_value(it))
        })
    }

    pub fn clashes(&self, other: &Self) -> bool {
        self.node_edits
            .iter()
            .any(|node_edit| other.node_edits.iter().any(|other| node_edit.clashes(other)))
    }
}

impl<'a> MutationGenerator<'a> {
    pub fn add(&mut self, cost: u8, node_edits: impl Into<Vec<NodeEdit<'a>>>) {
        let node_edits = node_edits.into();
        if !node_edits.is_empty() {
            let reason = self.operator.reason.unwrap_or_else(|| ChangeReason::of(&node_edits));
            self.add_because(reason, cost, node_edits);
        }
    }

    fn add_because(
        &mut self,
        reason: ChangeReason,
        cost: u8,
        node_edits: impl Into<Vec<NodeEdit<'a>>>,
    ) {
        let (node_edits, Operator { name, is_remedy, .. }) = (node_edits.into(), self.operator);
        if !node_edits.is_empty() && !self.code.is_nonsense(&node_edits) {
            let cost = if is_remedy { cost.min(MAX_REMEDY_COST) } else { cost };
            let purpose = Purpose::Fix;
            self.mutations.push(Mutation {
                node_edits,
                cost,
                purpose,
                reason,
                is_remedy,
                operator: name,
            });
        }
    }

    fn apply(&mut self, operator: Operator<'a>) {
        let first = self.mutations.len();
        self.operator = operator;
        (operator.generate)(self);
        if operator.is_repeated {
            self.repeat_at_look_alikes(first);
        }
    }

    pub fn replace(&mut self, cost: u8, node: Node<'a>, text: impl Into<String>) {
        self.add(cost, [NodeEdit::replace(node, text)]);
    }

    fn replace_because(&mut self, reason: ChangeReason, cost: u8, node: Node<'a>, text: &str) {
        self.add_because(reason, cost, [NodeEdit::replace(node, text)]);
    }

    fn swap(&mut self, cost: u8, one: Node<'a>, other: Node<'a>) {
        if one.text() != other.text() {
            self.add(
                cost,
                [NodeEdit::replace(one, other.text()), NodeEdit::replace(other, one.text())],
            );
        }
    }
}
