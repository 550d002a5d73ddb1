//! Mutations that add the output for failure, or a test of the move limit.

use tiltile_lang::mutation::{MutationGenerator, NodeEdit};
use tiltile_lang::source::{Edit, Kind, Node, Slot};

const MAX_COUNTERS: usize = 4;

/// Returns a statement that prints the failure as the program prints its answer.
fn failure_print(generator: &MutationGenerator) -> Option<String> {
    let values = generator.code.lone_values().into_iter();
    let value = values.min_by_key(|it| it.statement().map(|it| it.text().len()))?;
    let failure = Edit::new(value.range(), generator.failure_value.to_string());
    Some(value.statement()?.edited(vec![failure]))
}

pub fn report_failure(generator: &mut MutationGenerator) {
    let code = generator.code;
    let (layout, failure) = (&code.dialect.layout, generator.failure_value);
    for value in code.printed_values().into_iter().filter(|it| !it.is(Kind::Number)) {
        let text = value.text();
        let mut choices = vec![layout.choice(text, "1", "0")];
        if value.is_variable() || value.is(Kind::Index) {
            let tests = ["> 10", "== 0"].map(|test| format!("{text} {test}"));
            choices.extend(tests.map(|test| layout.choice(&test, &failure.to_string(), text)));
        }
        for choice in choices {
            let choice =
                if value.has_parent(Kind::Binary) { format!("({choice})") } else { choice };
            generator.replace(3, value, choice);
        }
    }
    let returned = code.ended(&format!("return {failure}"));
    let print = failure_print(generator);
    // In Python, also try a loop's `else`: it runs only if no `break` followed the answer.
    let otherwise = print.as_ref().filter(|_| layout.is_indented).map(|it| format!("else: {it}"));
    let endings = [Some(returned), print.clone(), otherwise];
    let is_outermost = |node: &Node| node.parent().and_then(Node::statement).is_none();
    for search in code.root.all(Kind::Loop).filter(is_outermost) {
        if search.all(Kind::Loop).count() > 1 && search.descendants().any(|it| code.is_jump(it)) {
            for ending in endings.iter().flatten() {
                generator.add(2, [NodeEdit::after(search, ending)]);
            }
        }
    }
    let last = code.root.statements().pop().filter(|_| !code.is_compiled());
    if let (Some(last), Some(print)) = (last, print) {
        generator.add(3, [NodeEdit::after(last, print)]);
    }
}

/// Returns the variables of `scope` that seem to count tilts, the likeliest first.
fn counters<'a>(generator: &MutationGenerator<'a>, scope: Node<'a>) -> Vec<Node<'a>> {
    let rank = |variable: Node| {
        let parent = variable.parent().filter(|it| it.slot() != Slot::Header)?;
        let other = parent.named_children().last().and_then(|it| generator.code.number(it));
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
        if counters.len() < MAX_COUNTERS && counters.iter().all(|it| it.text() != variable.text()) {
            counters.push(variable);
        }
    }
    counters
}

/// Adds a test of the move limit where a position has just been taken, or a recursive call
/// begins.
pub fn guard_the_limit(generator: &mut MutationGenerator) {
    for search in generator.code.root.descendants().filter(|it| it.is_search()) {
        let places = search.child(Slot::Body).map(Node::statements).unwrap_or_default();
        let is_decision = |it: &&Node| matches!(it.kind(), Kind::If | Kind::Loop);
        let counters = counters(generator, search);
        for &place in places.iter().filter(is_decision).take(4) {
            counters.iter().for_each(|&counter| guard(generator, place, counter));
        }
    }
}

fn guard<'a>(generator: &mut MutationGenerator<'a>, place: Node<'a>, counter: Node) {
    if !generator.variables.reaches(counter.indexed().0, place) {
        return;
    }
    for way in generator.exit_statements(place) {
        for test in [">= 10", "> 10"] {
            let guard =
                generator.code.dialect.layout.guarded(&format!("{} {test}", counter.text()), &way);
            generator.add(3, [NodeEdit::before(place, guard)]);
        }
    }
}

/// Moves a number near ten by one, and makes ten of another that is compared with something.
pub fn change_limits(generator: &mut MutationGenerator) {
    let is_size = |node: &Node| node.ancestors().take(2).any(|outer| outer.slot() == Slot::Size);
    for node in generator.code.root.all(Kind::Number).filter(|node| !is_size(node)) {
        let Some(number @ 4..1000) = node.integer() else { continue };
        if (9..=12).contains(&number) {
            generator.replace(2, node, (number - 1).to_string());
            generator.replace(2, node, (number + 1).to_string());
        }
        if node.parent().is_some_and(Node::is_comparison) {
            generator.replace(4, node, "10");
        }
    }
}
