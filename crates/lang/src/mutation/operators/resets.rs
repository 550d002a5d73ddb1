//! Mutations that put a variable back as it was: for a loop's next iteration, or after a
//! recursive call.

use super::MutationGenerator;
use crate::mutation::{NodeEdit, puts_into_queue};
use crate::source::{Grammar, Kind, Node, Slot};

impl<'a> MutationGenerator<'a> {
    /// Resets what a loop changes, each variable alone and all together, at the start of its body.
    pub(super) fn add_resets(&mut self) {
        for loop_node in self.code.root.all(Kind::Loop) {
            let Some(body) = loop_node.child(Slot::Body) else { continue };
            let Some(&first) = body.statements().first() else { continue };
            let mut resets = Vec::new();
            for name in self.changed_in(body) {
                let reset = self
                    .reset(name, loop_node)
                    .filter(|it| !resets.contains(it) && !body.text().contains(it.as_str()));
                resets.extend(reset);
            }
            let has_inner_loop = body.contains(Kind::Loop);
            let prints = body.descendants().any(|it| self.code.is_print(it));
            let cost = 5 - u8::from(has_inner_loop) - u8::from(prints);
            resets.iter().for_each(|reset| self.add(cost, [NodeEdit::before(first, reset)]));
            if resets.len() > 1 && prints {
                self.add(cost + 1, [NodeEdit::before(first, resets.join("\n"))]);
            }
        }
    }

    /// Returns the variables that a body changes, itself or through the functions that it calls.
    fn changed_in(&self, body: Node<'a>) -> Vec<Node<'a>> {
        let is_called =
            |it: &Node| body.all(Kind::Call).any(|call| call.callee() == it.function_name());
        let functions = self.code.root.all(Kind::Function).filter(is_called);
        let is_filled = |name: Node| {
            let object = name.ancestors().take_while(|it| it.slot() == Slot::Object).last();
            object.and_then(Node::parent).is_some_and(|call| {
                puts_into_queue(call) || call.is(Kind::Call) && call.callee() == "insert"
            })
        };
        let is_read = |name: Node| {
            name.slot() != Slot::Object
                && !name.has_parent(Kind::Assignment)
                && !name.has_parent(Kind::Update)
        };
        let names = [body].into_iter().chain(functions).flat_map(|it| it.all(Kind::Name));
        names.filter(|&it| it.is_written() && !is_read(it) || is_filled(it)).collect()
    }

    /// Returns the statement that gives a variable the value that it had before the loop.
    fn reset(&self, name: Node<'a>, loop_node: Node<'a>) -> Option<String> {
        let text = name.text();
        let is_before = |it: &Node| {
            it.range().end <= loop_node.range().start || it.scope() != loop_node.scope()
        };
        let declared = self.variables.declaration(text, loop_node).filter(is_before);
        let Some(declared) =
            declared.filter(|it| self.variables.declaration(text, name) == Some(*it))
        else {
            let first = self
                .variables
                .first_assignment(text)
                .filter(|it| is_before(it) && !self.code.is_compiled())?;
            let is_own = first.has_parent(Kind::Assignment) && first.scope() == loop_node.scope();
            return first
                .statement()
                .filter(|it| is_own && !it.text().contains("input"))
                .map(Node::unindented);
        };
        let declarator = declared.declarators().last();
        let value =
            declarator.filter(|it| it.operator() == "=").and_then(|it| it.named_children().last());
        let is_array =
            declarator.is_some_and(|it| it.descendants().any(|it| it.slot() == Slot::Size));
        let kind = declared.written_type().map_or("", Node::text);
        let is_c = matches!(self.code.dialect.grammar, Grammar::C | Grammar::Cpp);
        let is_container =
            is_c && (kind.contains('<') || kind.ends_with("string")) && !kind.contains("pair<");
        let has_size = declarator.is_some_and(|it| it.contains(Kind::Arguments));
        Some(match value {
            _ if declared.has_parent(Kind::Parameter) => return None,
            _ if is_c && is_array && kind.contains('<') => {
                format!("for (auto& each : {text}) each = {{}};")
            }
            _ if is_c && is_array => format!("memset({text}, 0, sizeof {text});"),
            Some(value) => format!("{text} = {};", value.text()),
            None if is_container && has_size => {
                format!("{text} = {kind}{};", declarator?.text().strip_prefix(text)?)
            }
            None if is_container && (kind.contains("queue") || kind.contains("stack")) => {
                format!("{text} = {{}};")
            }
            None if is_container => format!("{text}.clear();"),
            None if self.variables.is_integer(name) => format!("{text} = 0;"),
            None => return None,
        })
    }

    /// Takes a choice back after the recursive call that has tried it.
    pub(super) fn add_undoing(&mut self) {
        for statement in self.code.statements().filter(|it| it.scope().recurses()) {
            let name = statement.scope().function_name();
            if !statement.is(Kind::Statement)
                || !statement.all(Kind::Call).any(|it| it.callee() == name)
            {
                continue;
            }
            for choice in statement.earlier_siblings() {
                let undoing = choice.named_children().next().and_then(|it| self.undoing(it));
                let undoing =
                    undoing.filter(|_| choice.is(Kind::Statement)).map(|it| self.code.ended(&it));
                self.add(3, Vec::from_iter(undoing.map(|it| NodeEdit::after(statement, it))));
            }
        }
    }

    fn undoing(&self, choice: Node) -> Option<String> {
        let ([no, yes], [target, value]) = (self.code.dialect.layout.booleans, choice.sides()?);
        let (target, value) = (target.text(), value.text());
        Some(match (choice.kind(), choice.operator()) {
            (Kind::Assignment, "=") if choice.sides()?[0].is(Kind::Index) => {
                format!("{target} = {}", if value == yes { no } else { "0" })
            }
            (Kind::Assignment, "+=") => format!("{target} -= {value}"),
            (Kind::Assignment, "-=") => format!("{target} += {value}"),
            (Kind::Call, _) => match target.rsplit_once('.')? {
                (list, "push_back") => format!("{list}.pop_back()"),
                (list, "append" | "push") => format!("{list}.pop()"),
                _ => return None,
            },
            _ => return None,
        })
    }
}
