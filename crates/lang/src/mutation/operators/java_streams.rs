//! The mutation that buffers a Java program's input and output.

use super::MutationGenerator;
use crate::mutation::ChangeReason::SlowInput;
use crate::mutation::NodeEdit;
use crate::source::{Kind, Node, Slot};

/// The writer takes the first of these names that the program does not use.
const WRITER_NAMES: [&str; 3] = ["out", "writer", "bufferedOut"];

/// The start of the class that takes the place of `Scanner`. A tab is one level of indentation.
const FAST_SCANNER: &str = "\
static class FastScanner {
\tBufferedReader reader;
\tStringTokenizer words = new StringTokenizer(\"\");
\tFastScanner(InputStream in) { reader = new BufferedReader(new InputStreamReader(in)); }
\tString next() {
\t\ttry {
\t\t\twhile (!words.hasMoreTokens()) words = new StringTokenizer(reader.readLine());
\t\t} catch (IOException error) { throw new UncheckedIOException(error); }
\t\treturn words.nextToken();
\t}";
/// Its other methods, of which only those that the program calls are added.
const METHODS: [(&str, &str); 4] = [
    ("nextInt", "int nextInt() { return Integer.parseInt(next()); }"),
    ("nextLong", "long nextLong() { return Long.parseLong(next()); }"),
    ("nextDouble", "double nextDouble() { return Double.parseDouble(next()); }"),
    ("close", "void close() {}"),
];

impl<'a> MutationGenerator<'a> {
    pub(super) fn buffer_streams(&mut self) {
        let Some(first) = self.code.root.first_of_main() else { return };
        let (reading, writing) = (self.replace_scanner(first.scope()), self.buffer_output(first));
        let mut packages = Vec::new();
        packages.extend((!reading.is_empty() || !writing.is_empty()).then_some("java.io"));
        packages.extend((!reading.is_empty()).then_some("java.util"));
        let imports = Vec::from_iter(self.import(&packages, first));
        self.add_because(SlowInput, 1, [writing, reading, imports].concat());
    }

    /// Returns the edits that put a buffered reader in the place of `Scanner`, if that reads often and
    /// only by words.
    fn replace_scanner(&self, main: Node<'a>) -> Vec<NodeEdit<'a>> {
        let root = self.code.root;
        let calls = Vec::from_iter(root.all(Kind::Call).filter(|call| {
            let object = call.child(Slot::Object);
            let declared = object.and_then(|it| self.variables.declaration(it.text(), *call));
            declared.and_then(Node::written_type).is_some_and(|it| it.text() == "Scanner")
        }));
        let is_known = |call: &Node| {
            call.callee() == "next" || METHODS.iter().any(|(name, _)| *name == call.callee())
        };
        if !calls.iter().all(is_known) || !calls.iter().any(|&call| may_repeat(call, main)) {
            return Vec::new();
        }
        let used = METHODS.iter().filter(|(name, _)| calls.iter().any(|it| it.callee() == *name));
        let methods = String::from_iter(used.map(|(_, method)| format!("\n\t{method}")));
        let level = Some(main.indentation()).filter(|it| !it.is_empty());
        let class = format!("{FAST_SCANNER}{methods}\n}}")
            .replace('\t', level.as_deref().unwrap_or("    "));
        let types = root
            .named_children()
            .filter(|it| !it.is_import())
            .flat_map(Node::descendants)
            .filter(|it| it.text() == "Scanner");
        let renamed = types.map(|it| NodeEdit::replace(it, "FastScanner"));
        renamed.chain([NodeEdit::before(main, class)]).collect()
    }

    /// Returns the edits that print through a buffer, and flush it wherever the program ends. `first` is the
    /// start of `main`.
    fn buffer_output(&self, first: Node<'a>) -> Vec<NodeEdit<'a>> {
        let (code, main) = (self.code, first.scope());
        let is_stream = |it: &Node| it.text() == "System.out" && it.slot() == Slot::Object;
        let streams = Vec::from_iter(code.root.all(Kind::Member).filter(is_stream));
        let is_free = |name: &&str| code.root.all(Kind::Declared).all(|it| it.text() != *name);
        let name = WRITER_NAMES.into_iter().find(is_free);
        let Some(name) = name.filter(|_| streams.iter().any(|&it| may_repeat(it, main))) else {
            return Vec::new();
        };
        let mut node_edits =
            Vec::from_iter(streams.into_iter().map(|it| NodeEdit::replace(it, name)));
        let writer = "new PrintWriter(new BufferedOutputStream(System.out))";
        node_edits.push(NodeEdit::before(main, format!("static PrintWriter {name} = {writer};")));
        let flush = format!("{name}.flush();");
        let ends = |it: &Node| code.is_exit(*it) || it.is(Kind::Return) && it.scope() == main;
        node_edits.extend(code.statements().filter(ends).map(|it| NodeEdit::before(it, &flush)));
        let last = first.siblings().pop().filter(|&it| code.goes_on(it));
        node_edits.extend(last.map(|it| NodeEdit::after(it, flush)));
        node_edits
    }

    /// Returns the edit that imports those of `packages` that are not imported whole.
    fn import(&self, packages: &[&str], inside_class: Node<'a>) -> Option<NodeEdit<'a>> {
        let parts = self.code.root.named_children();
        let lines = packages.iter().map(|package| format!("import {package}.*;"));
        let missing =
            Vec::from_iter(lines.filter(|line| parts.clone().all(|it| it.text() != line)));
        let anchor = parts.clone().find(|it| it.is_import() || it.holds(inside_class))?;
        (!missing.is_empty()).then(|| NodeEdit::before(anchor, missing.join("\n")))
    }
}

/// Whether `node` can run more than once: it is in a loop, or outside `main`.
fn may_repeat(node: Node, main: Node) -> bool {
    node.enclosing(Kind::Loop).is_some() || !main.holds(node)
}
