//! The mutation operators. Each mutation has a cost, which is low for what a teacher would look for
//! first.

mod arrays;
mod conditions;
mod names;
mod prints;
mod statements;
mod tokens;
mod undefined;

use std::collections::{HashMap, HashSet};

pub use conditions::{is_flag, terms};

use super::node_edit::Action;
use super::{Code, NodeEdit, Span, Variables};
use crate::source::{Kind, Node};

/// The most mutations of one source. More could never be tried in time.
const MAX_MUTATIONS: usize = 6000;
/// The most places at which one mutation is repeated.
const MAX_PLACES: usize = 16;
/// The cost that is added to a mutation outside the code that a known cause is about.
const GUIDANCE: u8 = 2;
/// The highest cost of a mutation that is made for a known cause. A changed comparison there still
/// comes first.
const REMEDY: u8 = 3;

/// Edits that a person would call one change.
#[derive(Clone)]
pub struct Mutation<'a> {
    pub node_edits: Vec<NodeEdit<'a>>,
    pub cost: u8,
    pub purpose: Purpose,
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
    /// The code that a known cause is about.
    pub suspects: Vec<Span>,
    /// The problem's own operators, which run beside the general ones.
    pub operators: Vec<Operator<'a>>,
    /// The comparisons that are worth copying into other branches.
    pub key_tests: Vec<Node<'a>>,
    /// What a function returns when it finds no solution.
    pub failure_value: i64,
}

impl Default for Guidance<'_> {
    fn default() -> Self {
        let failure_value = -1;
        Self { suspects: Vec::new(), operators: Vec::new(), key_tests: Vec::new(), failure_value }
    }
}

/// Collects the mutations of one source.
pub struct MutationGenerator<'a> {
    pub code: Code<'a>,
    pub variables: Variables<'a>,
    pub failure_value: i64,
    key_tests: Vec<Node<'a>>,
    /// The name of the operator that is running.
    operator: &'static str,
    /// The mutations that are made for a known cause.
    remedies: Vec<Mutation<'a>>,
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
}

impl<'a> Operator<'a> {
    pub fn new(name: &'static str, generate: fn(&mut MutationGenerator<'a>)) -> Self {
        Self { name, generate, is_repeated: false, is_remedy: false }
    }

    pub fn repeated(self) -> Self {
        Self { is_repeated: true, ..self }
    }
}

/// Returns the operators that suit any problem.
fn general_operators<'a>() -> [Operator<'a>; 7] {
    use MutationGenerator as Generator;
    [
        Operator::new("token", Generator::change_tokens).repeated(),
        Operator::new("variable", Generator::change_names).repeated(),
        Operator::new("statement", Generator::change_statements).repeated(),
        Operator::new("condition", Generator::borrow_conditions),
        Operator::new("grid-copy", Generator::copy_grids),
        Operator::new("undefined-behaviour", Generator::define_the_undefined),
        Operator::new("debug-output", Generator::silence_prints),
    ]
}

impl<'a> Code<'a> {
    /// Returns the source's mutations, the cheapest first. Those that are made for a known cause,
    /// or touch a suspect, are cheaper.
    pub fn mutations(self, guidance: &Guidance<'a>) -> Vec<Mutation<'a>> {
        let mut generator = MutationGenerator {
            code: self,
            variables: Variables::new(self),
            failure_value: guidance.failure_value,
            key_tests: guidance.key_tests.clone(),
            operator: "",
            remedies: Vec::new(),
            mutations: Vec::new(),
        };
        let operators = guidance.operators.iter().copied().chain(general_operators());
        let (repeated, single): (Vec<_>, Vec<_>) =
            operators.partition(|operator| operator.is_repeated);
        repeated.into_iter().for_each(|operator| generator.apply(operator));
        generator.repeat_at_look_alikes();
        single.into_iter().for_each(|operator| generator.apply(operator));
        let mut mutations = generator.mutations;
        for found in &mut mutations {
            let is_suspect = |node_edit: &NodeEdit| {
                guidance.suspects.iter().any(|it| it.touches(node_edit.node))
            };
            if !found.node_edits.iter().any(is_suspect) && found.purpose == Purpose::Fix {
                found.cost += GUIDANCE;
            }
        }
        mutations.extend(generator.remedies);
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
        self.node_edits.iter().any(|edit| !edit.can_be_switched())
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
        let is_unreachable = |node_edit: &NodeEdit| {
            matches!(node_edit.action, Action::After(_)) && !self.code.goes_on(node_edit.node)
        };
        if !node_edits.is_empty() && !node_edits.iter().any(is_unreachable) {
            self.mutations.push(Mutation {
                node_edits,
                cost,
                purpose: Purpose::Fix,
                operator: self.operator,
            });
        }
    }

    fn apply(&mut self, operator: Operator<'a>) {
        let known = self.mutations.len();
        self.operator = operator.name;
        (operator.generate)(self);
        if operator.is_remedy {
            let cheaper = |found: Mutation<'a>| Mutation { cost: found.cost.min(REMEDY), ..found };
            self.remedies.extend(self.mutations.drain(known..).map(cheaper));
        }
    }

    pub fn replace(&mut self, cost: u8, node: Node<'a>, text: impl Into<String>) {
        let text = text.into();
        if text != node.text() {
            self.add(cost, [NodeEdit::replace(node, text)]);
        }
    }

    fn swap(&mut self, cost: u8, one: Node<'a>, other: Node<'a>) {
        if one.text() != other.text() {
            self.add(
                cost,
                [NodeEdit::replace(one, other.text()), NodeEdit::replace(other, one.text())],
            );
        }
    }

    /// Adds mutations that make one change at several similar places, since copied code repeats its
    /// fault.
    fn repeat_at_look_alikes(&mut self) {
        let (mut groups, mut numbers) = (Vec::<(Mutation, usize)>::new(), HashMap::new());
        for found @ Mutation { node_edits, .. } in &self.mutations {
            let node_edit = &node_edits[0];
            let is_one_change = node_edits.len() == 1
                || node_edit.action == Action::Remove
                    && node_edit.node.named_children().count() == 0;
            for likeness in
                likenesses(node_edit, node_edits.len() > 1).into_iter().filter(|_| is_one_change)
            {
                let actions: Vec<_> = node_edits.iter().map(|edit| &edit.action).collect();
                let key =
                    (actions, if node_edit.adds() { "" } else { node_edit.node.text() }, likeness);
                let number = *numbers.entry(key).or_insert(groups.len());
                match groups.get_mut(number) {
                    Some((group, _)) if group.clashes(found) => {}
                    Some((group, places)) => {
                        group.node_edits.extend(node_edits.iter().cloned());
                        *places += 1;
                    }
                    None => groups.push((found.clone(), 1)),
                }
            }
        }
        let repeated = groups.into_iter().filter(|(_, places)| (2..=MAX_PLACES).contains(places));
        self.mutations.extend(repeated.map(|(group, _)| group));
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Likeness<'a> {
    Words(&'a str),
    Form(Vec<Kind>),
    Scope(Node<'a>),
    Any,
}

fn likenesses<'a>(node_edit: &NodeEdit<'a>, is_moved: bool) -> Vec<Likeness<'a>> {
    let node = node_edit.node;
    // Compare statements by the condition that leads to them.
    let test = node.ancestors().skip(1).find_map(Node::condition).filter(|_| node.is_statement());
    let Some(setting) = test.or(node.parent()) else { return Vec::new() };
    let form = || Likeness::Form(setting.descendants().map(Node::kind).collect());
    match node.kind() {
        Kind::Text => vec![Likeness::Any],
        Kind::Number if node.integer() > Some(2) => vec![Likeness::Any],
        Kind::Name => vec![Likeness::Words(setting.text()), Likeness::Scope(node.scope())],
        Kind::Number | Kind::Member => vec![Likeness::Words(setting.text())],
        _ if node_edit.action == Action::Remove && !is_moved => Vec::new(),
        _ => vec![Likeness::Words(setting.text()), form()],
    }
}
