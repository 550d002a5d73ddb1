//! Instruments a source to record its variables after each statement.

use tiltile_lang::mutation::{Code, Variables, puts_into_queue};
use tiltile_lang::source::{Edit, Grammar, Kind, Node, Slot, Source};
use tiltile_lang::toolchain::Submission;

use super::tracers::{self, Tracer};

struct Tracing<'a, 's> {
    source: &'s Source,
    tracer: &'static Tracer,
    variables: Variables<'a>,
    edits: Vec<Edit>,
}

/// Returns the edits with which a program records its variables, or `None` if it cannot be traced.
pub fn tracing_edits(submission: &Submission, code: Option<Code>) -> Option<Vec<Edit>> {
    let source = &submission.source;
    let tracer = match submission.toolchain.dialect.as_ref()?.grammar {
        Grammar::Python => return Some(under_python_tracer(source)),
        Grammar::C | Grammar::Cpp => &tracers::C,
        Grammar::Java => &tracers::JAVA,
        Grammar::JavaScript => &tracers::JAVASCRIPT,
        _ => return None,
    };
    let code = code?;
    let edits = vec![code.with_runtime(tracer.runtime)];
    let mut tracing = Tracing { source, tracer, variables: Variables::new(code), edits };
    tracing.walk(code.root, !code.is_compiled());
    Some(tracing.edits)
}

/// Turns every line into a comment, which the tracer below them reads back and runs.
fn under_python_tracer(source: &Source) -> Vec<Edit> {
    let end = source.text.len();
    let starts = (1..=source.line_at(end)).map(|line| source.line_start(line));
    let tracer = Edit::insert(end, format!("\n{}", tracers::PYTHON));
    starts.map(|start| Edit::insert(start, "#|")).chain([tracer]).collect()
}

impl<'a> Tracing<'a, '_> {
    /// Instruments `node` and its descendants. Edits at one offset keep their order, so the outer
    /// ones open first and close last.
    fn walk(&mut self, node: Node<'a>, is_in_call: bool) {
        let is_body = node.is(Kind::Block) && node.has_parent(Kind::Function);
        let is_in_call = is_body || is_in_call && !node.is(Kind::Function);
        let range = node.range();
        let (start, end) = match node.is(Kind::Block) {
            true => (range.start + 1, range.end - 1),
            false => (range.start, range.end),
        };
        let [opening, closing] =
            if is_in_call { self.code_around(node) } else { Default::default() };
        self.insert(start, opening);
        node.named_children().for_each(|part| self.walk(part, is_in_call));
        self.insert(end, closing);
    }

    fn insert(&mut self, offset: usize, text: String) {
        self.edits.extend((!text.is_empty()).then(|| Edit::insert(offset, text)));
    }

    /// Returns the code to put before and after `node`, inside the braces of a block.
    fn code_around(&self, node: Node<'a>) -> [String; 2] {
        let [mut opening, mut closing] = [String::new(), String::new()];
        match node.parent().filter(|_| node.is(Kind::Block) || node.is_lone_body()) {
            Some(function) if function.is(Kind::Function) => {
                let [enter, leave] = self.tracer.call;
                let names = self.in_head(function, node).chain(self.globals(node));
                (opening, closing) =
                    (format!("{enter}{}", self.snapshot(function, '>', names)), leave.into());
            }
            Some(owner) if matches!(owner.kind(), Kind::If | Kind::Loop) => {
                opening = self.snapshot(owner, '.', self.in_head(owner, node));
            }
            _ => {}
        }
        let is_listed = node.parent().is_some_and(|it| {
            matches!(it.kind(), Kind::Block | Kind::Case | Kind::Module) || node.is_lone_body()
        });
        if is_listed && matches!(node.kind(), Kind::Statement | Kind::Declaration) {
            // Disable `close()`: the trace is written to standard output at the end.
            opening += if node.text().ends_with(".close();") { "if(false)" } else { "" };
            closing = format!(";{}", self.after(node));
        }
        match node.is_lone_body() {
            true => [format!("{{{opening}"), closing + "}"],
            false => [opening, closing],
        }
    }

    fn after(&self, statement: Node<'a>) -> String {
        // After a call, also record the globals, which it may have changed.
        let calls = statement.all(Kind::Call).next().is_some();
        let names = self.mentioned(statement).chain(self.globals(statement).filter(|_| calls));
        let queue = statement.named_children().filter(|&it| puts_into_queue(it)).find_map(|put| {
            let (queue, rest) = put.text().split_once('.')?;
            let is_named = put.all(Kind::Name).any(|name| name.text() == queue);
            (is_named && rest.starts_with(put.callee())).then_some(queue)
        });
        let last = queue.map(|queue| self.filled(self.tracer.last, statement, queue));
        self.snapshot(statement, '.', names) + &last.unwrap_or_default()
    }

    fn snapshot(&self, at: Node, mark: char, names: impl Iterator<Item = &'a str>) -> String {
        let mut names: Vec<_> = names.collect();
        names.sort_unstable();
        names.dedup();
        let seen = names.into_iter().map(|name| self.filled(self.tracer.see, at, name));
        self.filled(self.tracer.snapshot, at, &mark.to_string()) + &String::from_iter(seen)
    }

    fn filled(&self, pattern: &str, at: Node, text: &str) -> String {
        let line = self.source.line_at(at.range().start);
        pattern.replace('@', &line.to_string()).replace('#', text)
    }

    /// Returns the variables that a function or a branch names before its `body`.
    fn in_head(&self, owner: Node<'a>, body: Node<'a>) -> impl Iterator<Item = &'a str> {
        let is_head = move |part: &Node| {
            !matches!(part.slot(), Slot::Body | Slot::Otherwise)
                && part.range().end <= body.range().start
        };
        owner.named_children().filter(is_head).flat_map(|part| self.mentioned(part))
    }

    /// Returns the variables that have a value once `node` has run.
    fn mentioned(&self, node: Node<'a>) -> impl Iterator<Item = &'a str> {
        let is_own = move |name: &Node| name.scope() == node.scope();
        node.descendants().filter(is_own).filter(|&name| self.has_value(name)).map(Node::text)
    }

    fn has_value(&self, name: Node<'a>) -> bool {
        let is_bare = |it: Node| {
            it.is(Kind::Declaration) || it.is(Kind::Declarator) && it.child(Slot::Value).is_none()
        };
        match name.kind() {
            Kind::Declared => !name.parent().is_some_and(is_bare),
            Kind::Name => name.is_variable() && self.variables.reaches(name, name),
            _ => false,
        }
    }

    /// Returns the outer variables that the function round `place` names.
    fn globals(&self, place: Node<'a>) -> impl Iterator<Item = &'a str> {
        let is_outer = move |name: &Node<'a>| {
            let declared = self.variables.declaration(name.text(), *name);
            declared.is_some_and(|it| !it.scope().is(Kind::Function))
                && declared == self.variables.declaration(name.text(), place)
        };
        let function = Some(place.scope()).filter(|it| it.is(Kind::Function));
        let names = function.into_iter().flat_map(|it| it.all(Kind::Name));
        let names = names.filter(move |name| name.scope() == place.scope() && name.is_variable());
        names.filter(is_outer).map(Node::text)
    }
}
