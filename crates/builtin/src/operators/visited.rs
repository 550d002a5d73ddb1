//! Mutations for a visited set that is missing, never marked, or keyed by red alone.

use tiltile_lang::mutation::{MutationGenerator, NodeEdit, is_visited, takes_from_queue};
use tiltile_lang::source::{Kind, Node, Slot};

use super::marbles::said_of_blue;

/// The name of a set that is added, unless the program uses it.
const NEW_SET: &str = "seen";

/// Adds a visited set where a position is taken from the queue.
pub fn add_visited(generator: &mut MutationGenerator) {
    let code = generator.code;
    let set = code.dialect.set.filter(|_| generator.variables.is_unused(NEW_SET));
    let Some(set) = set else { return };
    let is_taking = |it: &Node| it.descendants().any(takes_from_queue);
    let settings = code.root.all(Kind::Assignment).chain(code.root.all(Kind::Declarator));
    for setting in settings.filter(is_taking) {
        let (Some(search), Some(taking)) = (setting.enclosing(Kind::Loop), setting.statement())
        else {
            continue;
        };
        let is_later_loop =
            |it: &Node| it.is(Kind::Loop) && it.range().start > taking.range().start;
        let Some(tilts) = taking.siblings().into_iter().find(is_later_loop) else { continue };
        let targets = setting.named_children().take(1).flat_map(Node::descendants);
        let names = targets.filter(|it| it.is(Kind::Name) || it.is(Kind::Declared));
        let names = Vec::from_iter(names.map(Node::text));
        // Try several runs of the names as the key: one of them is the count, and must be left
        // out.
        let stretches =
            (0..names.len().min(2)).flat_map(|first| [1, 2, 4].map(|length| first..first + length));
        let stretches = stretches.chain(std::iter::once(0..names.len()));
        for key in stretches.filter_map(|stretch| names.get(stretch)).map(|key| key.join(", ")) {
            let [create, test, mark] = set.map(|pattern| pattern.replace('#', &key));
            let skip = code.dialect.layout.guarded(&test, &code.ended("continue"));
            let check = NodeEdit::before(tilts, format!("{skip}\n{mark}"));
            generator.add(4, [NodeEdit::before(search, create), check]);
        }
    }
}

/// Changes the key `(rx, ry)` to `(rx, ry, bx, by)` wherever the set is used.
pub fn widen_keys<'a>(generator: &mut MutationGenerator<'a>) {
    let key_of = |user: Node<'a>| {
        let is_set = |it: Node| it.is(Kind::Name) && is_visited(it);
        match (user.kind(), user.sides()?) {
            (Kind::Binary, [key, set]) if is_set(set) => Some(key),
            (Kind::Call, [set, arguments]) if set.named_children().any(is_set) => {
                arguments.named_children().next()
            }
            _ => None,
        }
    };
    let widened = |key: Node<'a>| {
        let (red, blue) = (key.text(), said_of_blue(generator, key)?);
        // Leave a key that has blue in it already.
        let mentions = |name: String| key.descendants().any(|it| it.text() == name);
        let mut variables = key.descendants().filter(|it| it.is_variable());
        if variables.any(|variable| said_of_blue(generator, variable).is_some_and(mentions)) {
            return None;
        }
        let both = match key.kind() {
            Kind::List => format!("{}, {}", red.get(..red.len() - 1)?, blue.get(1..)?),
            _ => format!("({red}, {blue})"),
        };
        Some(NodeEdit::replace(key, both))
    };
    let keys = generator.code.root.descendants().filter_map(key_of);
    generator.add(2, Vec::from_iter(keys.filter_map(widened)));
}

/// Marks a position as visited where it is tested for being new.
pub fn mark_visits(generator: &mut MutationGenerator) {
    let code = generator.code;
    for branch in code.root.all(Kind::If) {
        let (Some(test), Some(body)) = (branch.condition(), branch.child(Slot::Body)) else {
            continue;
        };
        let Some(&first) = body.statements().first() else { continue };
        let cells = test.all(Kind::Index).filter(|it| it.slot() != Slot::Object);
        let cells = cells.filter(|cell| is_visited(cell.indexed().0));
        let values = [code.dialect.layout.booleans[1], "1"];
        let mut marks: Vec<_> =
            cells.flat_map(|cell| values.map(|it| format!("{} = {it}", cell.text()))).collect();
        let lookups = test.all(Kind::Binary).filter(|it| it.operator().ends_with("in"));
        for [key, set] in lookups.filter_map(Node::sides) {
            let (key, set) = (key.text(), set.text());
            marks.extend(["add", "append"].map(|verb| format!("{set}.{verb}({key})")));
        }
        for mark in marks.iter().map(|mark| code.ended(mark)) {
            let node_edit = if code.is_jump(first) {
                NodeEdit::after(branch, mark)
            } else {
                NodeEdit::before(first, mark)
            };
            generator.add(3, [node_edit]);
        }
    }
}

/// Changes `seen[rx][ry]` to `seen[rx][ry][bx][by]`, everywhere.
pub fn widen_visited<'a>(generator: &mut MutationGenerator<'a>) {
    let cells = generator.code.root.all(Kind::Index).filter(|it| it.slot() != Slot::Object);
    let cells: Vec<_> =
        cells.filter(|it| is_visited(it.indexed().0) && it.indexed().1.len() == 2).collect();
    let mut names: Vec<_> = cells.iter().map(|cell| cell.indexed().0.text()).collect();
    names.sort_unstable();
    names.dedup();
    for name in names {
        let widened = |cell: &Node<'a>| {
            let blue: Option<Vec<_>> =
                cell.indexed().1.into_iter().map(|it| said_of_blue(generator, it)).collect();
            Some(NodeEdit::replace(*cell, format!("{}[{}]", cell.text(), blue?.join("]["))))
        };
        let uses = cells.iter().filter(|cell| cell.indexed().0.text() == name);
        let Some(mut node_edits) = uses.map(widened).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let is_name = |it: &Node| it.text() == name && it.named_children().next().is_none();
        let names = generator.code.root.descendants().filter(is_name);
        node_edits.extend(names.flat_map(doubled_dimensions));
        generator.add(2, node_edits);
    }
}

/// Returns the edits that give an array of two dimensions four, where `name` declares or
/// creates it.
fn doubled_dimensions<'a>(name: Node<'a>) -> Vec<NodeEdit<'a>> {
    let Some(statement) = name.statement() else { return Vec::new() };
    let is_setting = |it: &Node| matches!(it.kind(), Kind::Declarator | Kind::Assignment);
    let Some(setting) = name.ancestors().skip(1).take_while(is_setting).last() else {
        return Vec::new();
    };
    let mut node_edits = Vec::new();
    let sizes: Vec<_> = setting.descendants().filter(|it| it.slot() == Slot::Size).collect();
    if let [rows, columns] = sizes[..] {
        let [rows, bare] = [rows, columns].map(|size| size.bare().text());
        node_edits.push(NodeEdit::replace(columns.bare(), format!("{bare}][{rows}][{bare}")));
    }
    let brackets =
        statement.descendants().find(|it| it.text() == "[][]" && name.is(Kind::Declared));
    node_edits.extend(brackets.map(|brackets| NodeEdit::replace(brackets, "[][][][]")));
    // Nest a comprehension in itself, in place of its innermost value.
    let made = setting.child(Slot::Right).filter(|made| made.text().contains(" for "));
    if let Some((made, value)) = made.and_then(|made| Some((made, filling(made)?))) {
        let row = value.ancestors().nth(2).filter(|row| row.is(Kind::Binary));
        node_edits.push(match row.and_then(Node::sides) {
            Some([_, count]) => NodeEdit::replace(
                row.unwrap_or(value),
                format!("[{} for _ in range({})]", made.text(), count.text()),
            ),
            None => NodeEdit::replace(value, made.text()),
        });
    }
    node_edits
}

/// Returns the value in each cell of the array that `made` creates.
fn filling(made: Node) -> Option<Node> {
    made.descendants().find(|it| it.is(Kind::Bool) || it.is(Kind::Number))
}
