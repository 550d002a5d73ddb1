//! Recognises the usual parts of a graph search, by how people name them.

use crate::source::{Kind, Node, Slot};

/// How people name a visited set.
const VISITED: [&str; 8] = ["vis", "vst", "check", "chk", "seen", "used", "discover", "memo"];

const TAKES: [&str; 10] = [
    "pop",
    "popleft",
    "pop_front",
    "pop_back",
    "poll",
    "pollFirst",
    "pollLast",
    "remove",
    "shift",
    "get",
];

const PUTS: [&str; 10] = [
    "push",
    "push_back",
    "emplace",
    "emplace_back",
    "append",
    "add",
    "addLast",
    "offer",
    "offerLast",
    "put",
];

pub fn is_visited(array: Node) -> bool {
    let name = array.text().to_lowercase();
    matches!(name.as_str(), "v" | "c" | "ch") || VISITED.iter().any(|word| name.contains(word))
}

pub fn takes_from_queue(node: Node) -> bool {
    let is_plain = |it: Node| it.text() == "()" || it.text() == "(0)" && node.callee() != "get";
    node.arguments().is_some_and(is_plain) && TAKES.contains(&node.callee())
}

pub fn puts_into_queue(node: Node) -> bool {
    node.is(Kind::Call) && PUTS.contains(&node.callee())
}

impl Node<'_> {
    /// Whether it is a recursive function, or a loop that takes from a queue.
    pub fn is_search(self) -> bool {
        let body = self.child(Slot::Body).filter(|_| self.is(Kind::Loop));
        self.recurses() || body.is_some_and(|it| it.descendants().any(takes_from_queue))
    }
}
