//! The order in which a program reads its input, from its syntax tree.
//!
//! It is only evidence for one shape over another, so a read that is missed costs little.

use tiltile_lang::source::{Grammar, Kind, Node, Slot, Tree};

use crate::language::{Count, Field, Format, Item, Variable};

/// Calls that return the next value or line, and those that store it in their arguments.
const RETURNING: [&str; 10] = [
    "input",
    "readline",
    "readLine",
    "next",
    "nextInt",
    "nextLong",
    "nextDouble",
    "nextLine",
    "nextToken",
    "nextBigInteger",
];
const STORING: [&str; 5] = ["scanf", "scanf_s", "getline", "gets", "fgets"];
const MAX_STEPS: usize = 100;
const MAX_CALL_DEPTH: usize = 3;
/// What one difference costs, on the scale of a shape's cost, and the most that all of them do.
const STEP_COST: f64 = 0.7;
const MAX_COST: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Value,
    /// A loop starts, perhaps up to the value of that number.
    Open(Option<usize>),
    Close,
}

#[derive(Debug, Default)]
pub struct ProgramReads {
    steps: Vec<Step>,
    /// Where each value is stored.
    names: Vec<String>,
}

impl ProgramReads {
    /// Returns `None` if no read is found, as in a program that reads all its input at once.
    pub fn of(source: &str, grammar: Grammar) -> Option<Self> {
        let tree = Tree::parse(source, grammar)?;
        let functions = Vec::from_iter(tree.root().all(Kind::Function));
        let main =
            functions.iter().find(|it| it.function_name() == "main" && grammar != Grammar::Python);
        let mut reads = Self::default();
        reads.visit_parts(main.copied().unwrap_or(tree.root()), &functions, 0, "");
        (!reads.names.is_empty()).then_some(reads)
    }

    fn visit_parts(&mut self, node: Node, functions: &[Node], depth: usize, target: &str) {
        node.named_children().for_each(|part| self.visit(part, functions, depth, target));
    }

    /// `target` is the variable that the value of `node` goes to.
    fn visit(&mut self, node: Node, functions: &[Node], depth: usize, target: &str) {
        let is_comprehension =
            node.named_children().any(|it| it.is(Kind::Other) && it.text().starts_with("for "));
        let callee =
            node.arguments().map(|it| &node.text()[..it.range().start - node.range().start]);
        let callee = callee.and_then(|path| path.rsplit(['.', ':']).next()).unwrap_or_default();
        match node.kind() {
            _ if self.steps.len() > MAX_STEPS => {}
            Kind::Function => {}
            Kind::Loop => {
                self.visit_loop(node, |reads| reads.visit_parts(node, functions, depth, ""))
            }
            Kind::Binary if is_read_from_cin(node) => {
                node.text().split(">>").skip(1).for_each(|operand| self.add_value(operand));
            }
            Kind::Assignment | Kind::Declarator => {
                let Some([left, right]) =
                    node.sides().filter(|_| !node.text().contains("Tokenizer"))
                else {
                    return;
                };
                if left.is(Kind::List)
                    && right.all(Kind::Call).any(|it| RETURNING.contains(&it.callee()))
                {
                    left.named_children().for_each(|name| self.add_value(name.text()));
                } else {
                    self.visit(right, functions, depth, left.text());
                }
            }
            _ if is_comprehension && !node.text().ends_with("split()]") => {
                self.visit_loop(node, |reads| reads.visit_parts(node, functions, depth, target));
            }
            Kind::Call if STORING.contains(&callee) => {
                let arguments = node.arguments().into_iter().flat_map(Node::named_children);
                let stored = arguments.filter(|it| !matches!(it.kind(), Kind::Text | Kind::Number));
                stored
                    .filter(|it| !it.text().ends_with("in"))
                    .for_each(|it| self.add_value(it.text()));
            }
            Kind::Call if RETURNING.contains(&callee) => self.add_value(target),
            Kind::Call if callee == "split" => {
                self.visit_loop(node, |reads| reads.visit_parts(node, functions, depth, target));
            }
            _ => {
                self.visit_parts(node, functions, depth, target);
                let called =
                    functions.iter().find(|it| !callee.is_empty() && it.function_name() == callee);
                if let Some(&function) =
                    called.filter(|it| depth < MAX_CALL_DEPTH && !it.holds(node))
                {
                    self.visit_parts(function, functions, depth + 1, target);
                }
            }
        }
    }

    fn visit_loop(&mut self, node: Node, visit_body: impl FnOnce(&mut Self)) {
        let is_head = |part: &Node| match node.kind() {
            Kind::Loop => part.slot() != Slot::Body,
            _ => part.text().starts_with("for "),
        };
        let names = node.named_children().filter(is_head).flat_map(|head| head.all(Kind::Name));
        let bound =
            names.filter_map(|name| self.names.iter().rposition(|it| it == name.text())).last();
        let start = self.steps.len();
        self.steps.push(Step::Open(bound));
        visit_body(self);
        if self.steps.len() == start + 1 {
            self.steps.truncate(start)
        } else {
            self.steps.push(Step::Close)
        }
    }

    fn add_value(&mut self, place: &str) {
        let mut words = place.split(|it: char| !it.is_alphanumeric() && it != '_');
        self.names.push(words.find(|word| !word.is_empty()).unwrap_or_default().into());
        self.steps.push(Step::Value);
    }

    /// Returns the edit distance between its steps and those that `format` needs, as a cost.
    pub(super) fn distance(&self, format: &Format) -> f64 {
        let (wanted, _) = steps_of(format);
        let mut row = Vec::from_iter((0..=wanted.len()).map(|count| count as f64));
        for &own in &self.steps {
            let mut diagonal = row[0];
            row[0] += 1.0;
            for (at, &other) in wanted.iter().enumerate() {
                let change = match (own, other) {
                    _ if own == other => 0.0,
                    (Step::Open(None), Step::Open(_)) => 0.3,
                    _ => 2.0,
                };
                let least = (diagonal + change).min(row[at].min(row[at + 1]) + 1.0);
                diagonal = std::mem::replace(&mut row[at + 1], least);
            }
        }
        (row[wanted.len()] * STEP_COST).min(MAX_COST)
    }

    /// Returns its name for a variable, as far as it reads in step with `format`.
    pub(super) fn name_of(&self, format: &Format, variable: Variable) -> Option<&str> {
        let (wanted, variables) = steps_of(format);
        let is_alike = |(own, other): &(&Step, &Step)| {
            std::mem::discriminant(*own) == std::mem::discriminant(*other)
        };
        let in_step = self.steps.iter().zip(&wanted).take_while(is_alike);
        let shared = in_step.filter(|(own, _)| **own == Step::Value).count();
        Some(&self.names[variables[..shared].iter().position(|it| *it == Some(variable))?])
    }
}

fn is_read_from_cin(binary: Node) -> bool {
    let stream = binary.text().split(">>").next().unwrap_or_default();
    binary.operator() == ">>" && stream.trim().ends_with("cin")
}

/// Returns the steps that read a format, and the variable of each value.
fn steps_of(format: &Format) -> (Vec<Step>, Vec<Option<Variable>>) {
    fn open(count: &Count, variables: &[Option<Variable>]) -> Step {
        Step::Open(variables.iter().rposition(|it| it.is_some_and(|it| count.mentions(it))))
    }
    fn add(items: &[Item], steps: &mut Vec<Step>, variables: &mut Vec<Option<Variable>>) {
        for item in items {
            let count = match item {
                Item::Cases(count, _) => Some(count),
                Item::Table(table) => table.count.as_ref(),
            };
            steps.extend(count.map(|count| open(count, variables)));
            match item {
                Item::Cases(_, body) => add(body, steps, variables),
                Item::Table(table) => {
                    // A program reads the first word of a command once, and then branches.
                    let arguments = table.choices.iter().skip(1).flat_map(|line| &line[1..]);
                    for field in table.choices[0].iter().chain(arguments) {
                        match field {
                            Field::List(_, count) => {
                                steps.extend([open(count, variables), Step::Value, Step::Close])
                            }
                            _ => steps.push(Step::Value),
                        }
                        variables.push(field.variable());
                    }
                }
            }
            steps.extend(count.map(|_| Step::Close));
        }
    }
    let (mut steps, mut variables) = (Vec::new(), Vec::new());
    add(&format.items, &mut steps, &mut variables);
    (steps, variables)
}
