//! A visited set that is missing, never marked, or about red alone.

use super::Finder;
use crate::repair::Step;
use crate::repair::landmarks::{is_visited, takes_from_queue};
use crate::source::{Kind, Node, Slot};

/// The name of a set that is added, unless the program uses it.
const NEW_SET: &str = "seen";

impl<'a> Finder<'a> {
    pub(super) fn mend_visited(&mut self) {
        self.mark_visits();
        if self.is_about_boards() {
            self.widen_visited();
            self.widen_keys();
            self.add_visited();
            self.add_memory();
            self.reshape_visited();
        }
    }

    /// Where a position is unpacked from the queue, before the tilts from it are tried.
    fn add_visited(&mut self) {
        let Some(set) = self.new_set() else { return };
        let is_taking = |it: &Node| it.inwards().any(takes_from_queue);
        let settings =
            self.code.root.all(Kind::Assignment).chain(self.code.root.all(Kind::Declarator));
        for setting in settings.filter(is_taking) {
            let (Some(search), Some(taking)) = (setting.enclosing(Kind::Loop), setting.statement())
            else {
                continue;
            };
            let Some(tilts) = taking
                .siblings()
                .into_iter()
                .find(|it| it.is(Kind::Loop) && it.range().start > taking.range().start)
            else {
                continue;
            };
            let targets = setting.parts().take(1).flat_map(Node::inwards);
            let names: Vec<_> = targets
                .filter(|it| it.is(Kind::Name) || it.is(Kind::Declared))
                .map(Node::text)
                .collect();
            // Which names are the position and which the count is left to the runs.
            let stretches = (0..names.len().min(2))
                .flat_map(|first| [1, 2, 4].map(|length| first..first + length));
            let stretches = stretches.chain(std::iter::once(0..names.len()));
            for key in stretches.filter_map(|stretch| names.get(stretch)).map(|key| key.join(", "))
            {
                self.add_set(set, [search, tilts], &key, &self.code.ended("continue"));
            }
        }
    }

    /// A recursive search has nothing to add when it is called as it has been before.
    fn add_memory(&mut self) {
        let Some(set) = self.new_set() else { return };
        for search in self.code.root.all(Kind::Function).filter(|it| it.recurses()) {
            let Some(body) = search.child(Slot::Body) else { continue };
            let parameters = search.all(Kind::Declared).filter(|it| !body.holds(*it));
            let key = Vec::from_iter(parameters.map(Node::text)).join(", ");
            let Some(&first) = body.steps().first() else { continue };
            for way in self.ways_out(first) {
                self.add_set(set, [search, first], &key, &way);
            }
        }
    }

    fn new_set(&self) -> Option<[&'static str; 3]> {
        self.code.dialect.set.filter(|_| self.variables.is_unused(NEW_SET))
    }

    /// Creates `set` before `search`. Before `place` it leaves by `way` if `key` is in there, and
    /// otherwise adds it.
    fn add_set(&mut self, set: [&str; 3], [search, place]: [Node<'a>; 2], key: &str, way: &str) {
        let [create, test, mark] = set.map(|it| it.replace('#', key));
        let skip = format!("{}\n{mark}", self.code.dialect.layout.guarded(&test, way));
        self.add(4, [Step::before(search, create), Step::before(place, skip)]);
    }

    /// An array that is made with its sizes in the wrong order, or with one row for all.
    fn reshape_visited(&mut self) {
        let Some(rows) = self.code.dialect.rows else { return };
        for [name, made] in self.code.root.all(Kind::Assignment).filter_map(Node::sides) {
            let depth = self.variables.depth(name.text());
            let value = filling(made);
            if let Some(value) = value.filter(|_| depth > 1 && made.text().starts_with('[')) {
                let array =
                    (0..depth).fold(value.text().to_owned(), |it, _| rows.replace('#', &it));
                self.replace(if is_visited(name) { 3 } else { 5 }, made, array);
            }
        }
    }

    /// `(rx, ry) in seen` becomes `(rx, ry, bx, by) in seen`, and so does what is put there.
    fn widen_keys(&mut self) {
        let key_of = |user: Node<'a>| {
            let is_set = |it: Node| it.is(Kind::Name) && is_visited(it);
            match (user.kind(), user.sides()?) {
                (Kind::Binary, [key, set]) if is_set(set) => Some(key),
                (Kind::Call, [set, arguments]) if set.parts().any(is_set) => {
                    arguments.parts().next()
                }
                _ => None,
            }
        };
        let widened = |key: Node<'a>| {
            let (red, blue) = (key.text(), self.said_of_blue(key)?);
            let both = match key.kind() {
                Kind::List => format!("{}, {}", red.get(..red.len() - 1)?, blue.get(1..)?),
                _ => format!("({red}, {blue})"),
            };
            Some(Step::replace(key, both))
        };
        self.add(
            2,
            Vec::from_iter(self.code.root.inwards().filter_map(key_of).filter_map(widened)),
        );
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

    /// `seen[rx][ry]` becomes `seen[rx][ry][bx][by]`, everywhere.
    fn widen_visited(&mut self) {
        let cells = self.code.root.all(Kind::Index).filter(|it| it.slot() != Slot::Object);
        let cells: Vec<_> =
            cells.filter(|it| is_visited(it.indexed().0) && it.indexed().1.len() == 2).collect();
        let mut names: Vec<_> = cells.iter().map(|cell| cell.indexed().0.text()).collect();
        names.sort_unstable();
        names.dedup();
        for name in names {
            let widened = |cell: &Node<'a>| {
                let blue: Option<Vec<_>> =
                    cell.indexed().1.into_iter().map(|it| self.said_of_blue(it)).collect();
                Some(Step::replace(*cell, format!("{}[{}]", cell.text(), blue?.join("]["))))
            };
            let uses = cells.iter().filter(|cell| cell.indexed().0.text() == name);
            let Some(mut steps) = uses.map(widened).collect::<Option<Vec<_>>>() else { continue };
            let places = self
                .code
                .root
                .inwards()
                .filter(|it| it.text() == name && it.parts().next().is_none());
            steps.extend(places.flat_map(|place| self.doubled_dimensions(place)));
            self.add(2, steps);
        }
    }

    /// The steps that give an array of two dimensions four, where `name` declares or creates it.
    fn doubled_dimensions(&self, name: Node<'a>) -> Vec<Step<'a>> {
        let Some(statement) = name.statement() else { return Vec::new() };
        let is_setting = |it: &Node| matches!(it.kind(), Kind::Declarator | Kind::Assignment);
        let Some(setting) = name.outwards().skip(1).take_while(is_setting).last() else {
            return Vec::new();
        };
        let mut steps = Vec::new();
        let sizes: Vec<_> = setting.inwards().filter(|it| it.slot() == Slot::Size).collect();
        if let [rows, columns] = sizes[..] {
            let [rows, bare] = [rows, columns].map(|size| size.bare().text());
            steps.push(Step::replace(columns.bare(), format!("{bare}][{rows}][{bare}")));
        }
        let brackets =
            statement.inwards().find(|it| it.text() == "[][]" && name.is(Kind::Declared));
        steps.extend(brackets.map(|brackets| Step::replace(brackets, "[][][][]")));
        // A comprehension takes itself for its innermost value.
        let made = setting.child(Slot::Right).filter(|made| made.text().contains(" for "));
        if let Some((made, value)) = made.and_then(|made| Some((made, filling(made)?))) {
            let row = value.outwards().nth(2).filter(|row| row.is(Kind::Binary));
            steps.push(match row.and_then(Node::sides) {
                Some([_, count]) => Step::replace(
                    row.unwrap_or(value),
                    format!("[{} for _ in range({})]", made.text(), count.text()),
                ),
                None => Step::replace(value, made.text()),
            });
        }
        steps
    }
}

/// The value in each cell of the array that `made` creates.
fn filling(made: Node) -> Option<Node> {
    made.inwards().find(|it| it.is(Kind::Truth) || it.is(Kind::Number))
}
