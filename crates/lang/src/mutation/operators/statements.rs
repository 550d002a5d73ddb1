//! Mutations that add, remove or move a statement, or change how it leaves a block.

use super::MutationGenerator;
use crate::mutation::NodeEdit;
use crate::mutation::variables::TWINS;
use crate::source::{Kind, Node, Slot};

/// The longest statement, in bytes, that is moved or removed as a whole.
const MAX_STATEMENT_BYTES: usize = 400;

impl<'a> MutationGenerator<'a> {
    pub(super) fn change_statements(&mut self) {
        for statement in self.code.statements() {
            let is_small =
                statement.text().len() <= MAX_STATEMENT_BYTES && !statement.contains(Kind::Loop);
            if self.code.is_jump(statement) {
                self.change_exit(statement);
                self.move_exit_out(statement);
            } else if is_small && !statement.is(Kind::Declaration) {
                let cost = if statement.is(Kind::Statement) { 4 } else { 5 };
                self.add(cost, [NodeEdit::remove(statement.with_its_test())]);
                self.move_statement(statement);
            }
            if statement.is(Kind::Loop)
                && statement.child(Slot::Body).is_none_or(|it| it.statements().is_empty())
            {
                self.add(3, [NodeEdit::remove(statement)]);
            }
            if statement.is(Kind::Statement) {
                self.add_twin(statement);
                self.repeat_later(statement);
            }
            if statement.siblings().last() == Some(&statement) && !self.code.is_jump(statement) {
                self.add_exit_after(statement);
            }
            if statement.is(Kind::If) {
                self.toggle_else_if(statement);
            }
        }
    }

    /// Reads and drops a line before a script's first read, for a count that it does not expect.
    pub(super) fn skip_a_line(&mut self) {
        let reads = |it: &Node| it.all(Kind::Call).any(|it| it.text() == "input()");
        let first = self.code.root.named_children().filter(|it| !it.is(Kind::Function)).find(reads);
        self.add(4, Vec::from_iter(first.map(|it| NodeEdit::before(it, "input()"))));
    }

    /// Returns the `break`, `continue` and `return` statements that could stand at `place`.
    pub fn exit_statements(&self, place: Node) -> Vec<String> {
        let scope = place.scope();
        let mut ways = Vec::new();
        let outer =
            |kind| place.ancestors().skip(1).find(|it| it.is(kind)).filter(|it| scope.holds(*it));
        if outer(Kind::Loop).or(outer(Kind::Switch)).is_some() {
            ways.push("break".to_owned());
        }
        ways.extend(outer(Kind::Loop).map(|_| "continue".to_owned()));
        let gives_value = scope.all(Kind::Return).any(|it| it.named_children().next().is_some());
        match scope.function_name() {
            _ if !scope.is(Kind::Function) => {}
            "main"
                if gives_value || scope.child(Slot::Type).is_some_and(|it| it.text() == "int") =>
            {
                ways.push("return 0".into());
            }
            _ if gives_value => ways.push(format!("return {}", self.failure_value)),
            _ => ways.push("return".into()),
        }
        ways.iter().map(|way| self.code.ended(way)).collect()
    }

    fn change_exit(&mut self, statement: Node<'a>) {
        if statement
            .ancestors()
            .any(|outer| matches!(outer.kind(), Kind::Loop | Kind::If | Kind::Case))
        {
            self.exit_statements(statement)
                .into_iter()
                .for_each(|way| self.replace(2, statement, way));
            self.add(4, [NodeEdit::remove(statement.with_its_test())]);
        }
        // Also remove a `-1` that is printed or stored just before: only this one tilt has failed.
        let before = statement.earlier_siblings().last();
        if let Some(announcement) =
            before.filter(|it| it.is(Kind::Statement) && it.text().contains("-1"))
        {
            for way in self
                .exit_statements(statement)
                .into_iter()
                .filter(|way| way.starts_with("continue"))
            {
                self.add(3, [NodeEdit::remove(announcement), NodeEdit::replace(statement, way)]);
            }
        }
    }

    fn add_exit_after(&mut self, last: Node<'a>) {
        let owner = last.ancestors().skip(1).find(|outer| !outer.is(Kind::Block));
        if !owner
            .is_some_and(|it| matches!(it.kind(), Kind::If | Kind::Elif | Kind::Else | Kind::Case))
        {
            return;
        }
        let has_printed = last.siblings().iter().any(|&it| self.code.is_print(it));
        let exit = has_printed.then(|| self.code.ended(self.code.dialect.exit));
        for way in self.exit_statements(last).into_iter().chain(exit) {
            self.add(if has_printed { 2 } else { 4 }, [NodeEdit::after(last, way)]);
        }
    }

    /// Moves a statement past a neighbour, or into or out of a block.
    fn move_statement(&mut self, statement: Node<'a>) {
        let siblings = statement.siblings();
        let Some(at) = siblings.iter().position(|&it| it == statement) else { return };
        let (text, removal) = (statement.unindented(), NodeEdit::remove(statement));
        let size_cost = (text.lines().count() / 3).min(2) as u8;
        let mut put = |cost, node_edit: NodeEdit<'a>| {
            self.add(cost + size_cost, [removal.clone(), node_edit])
        };
        let is_test = statement.is(Kind::If);
        for (distance, &earlier) in
            siblings[..at].iter().rev().take(if is_test { 4 } else { 1 }).enumerate()
        {
            put(4 + u8::from(distance > 0), NodeEdit::before(earlier, &text));
        }
        for &later in siblings[at + 1..].iter().take(if is_test { 3 } else { 1 }) {
            put(5, NodeEdit::after(later, &text));
        }
        let body_of =
            |neighbour: Option<&Node<'a>>| neighbour?.child(Slot::Body).map(Node::statements);
        if let Some(&last) = body_of(siblings[..at].last()).iter().flatten().last() {
            put(5, NodeEdit::after(last, &text));
        }
        if let Some(&first) = body_of(siblings.get(at + 1)).iter().flatten().next() {
            put(5, NodeEdit::before(first, &text));
        }
        let outer = statement.outer_statement().filter(|it| it.scope() == statement.scope());
        if let Some(outer) = outer.filter(|_| siblings.len() > 1) {
            put(5, NodeEdit::before(outer, &text));
            put(5, NodeEdit::after(outer, &text));
        }
    }

    /// Moves a `break`, `continue` or `return` out by one level.
    fn move_exit_out(&mut self, way_out: Node<'a>) {
        let outer = way_out.outer_statement();
        if let Some(outer) =
            outer.filter(|it| it.scope() == way_out.scope() && way_out.siblings().len() > 1)
        {
            self.add(3, [NodeEdit::remove(way_out), NodeEdit::after(outer, way_out.text())]);
        }
    }

    /// Repeats a statement after the loop that it is in, for the last group or element. One of a
    /// branch is also repeated in the other branches.
    fn repeat_later(&mut self, statement: Node<'a>) {
        let outer = statement.outer_statement();
        let branches =
            outer.filter(|it| it.is(Kind::If)).into_iter().flat_map(|it| it.all(Kind::Block));
        let branches = branches.filter(|it| it.outer_statement() == outer);
        let ends =
            branches.filter(|it| !it.holds(statement)).filter_map(|it| it.statements().pop());
        let around = statement.enclosing(Kind::Loop).filter(|it| it.scope() == statement.scope());
        for place in Vec::from_iter(ends.chain(around)) {
            if self.variables.has_value_at(statement, place) && !place.is_lone_body() {
                self.add(6, [NodeEdit::after(place, statement.unindented())]);
            }
        }
    }

    /// Repeats a statement for its twin: for y after x, or for blue after red.
    fn add_twin(&mut self, statement: Node<'a>) {
        let siblings = statement.siblings();
        for pair in TWINS.into_iter().flat_map(|[one, other]| [[one, other], [other, one]]) {
            let is_new = |twin: &String| siblings.iter().all(|it| it.text() != twin);
            if let Some(twin) = self.twin_text(statement, pair).filter(is_new) {
                self.add(5, [NodeEdit::after(statement, twin)]);
            }
        }
    }

    /// Changes `if` to `else if`, and the reverse.
    fn toggle_else_if(&mut self, branch: Node<'a>) {
        let is_indented = self.code.dialect.layout.is_indented;
        let words =
            branch.descendants().filter(|it| it.is(Kind::Token) && it.statement() == Some(branch));
        for word in words {
            match word.text() {
                "elif" => self.replace(4, word, "if"),
                "else" if !is_indented => self.replace(4, word, ""),
                _ => {}
            }
        }
        let before = branch.earlier_siblings().last();
        let is_open =
            |it: &Node| it.is(Kind::If) && it.named_children().all(|part| !part.is(Kind::Else));
        if let (Some(_), Some(word), true) = (before.filter(is_open), branch.token(), is_indented) {
            self.replace(4, word, "elif");
        }
    }
}

impl Node<'_> {
    /// Returns the `if` that would be empty without this statement, or else the statement itself.
    fn with_its_test(self) -> Self {
        let outer = self.outer_statement();
        let is_emptied = |it: &Self| {
            it.is(Kind::If) && it.child(Slot::Otherwise).is_none() && self.siblings().len() == 1
        };
        outer.filter(is_emptied).filter(|it| !it.is_lone_body()).unwrap_or(self)
    }
}
