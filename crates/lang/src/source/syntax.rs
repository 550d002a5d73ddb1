//! A source as tree-sitter reads it: the grammar's own nodes, and their leaves as tokens.
//!
//! A syntax error or a macro can hide a node, but it leaves the tokens round it intact.

use std::ops::Range;

use super::conditionals::mark_compiled;
use super::grammar::{BoundedParser, Grammar};
use super::{Lexeme, Token};

pub type SyntaxNode<'a> = tree_sitter::Node<'a>;

const QUOTES: [char; 3] = ['"', '\'', '`'];
#[rustfmt::skip]
const LITERALS: [&str; 8] = [
    "string", "string_literal", "raw_string_literal", "interpreted_string_literal",
    "template_string", "char_literal", "character_literal", "rune_literal",
];
/// Leaves that hold code, and are parsed in turn: a macro's body, and what a stray `<` or quote has
/// taken in.
const UNPARSED: [&str; 4] = ["preproc_arg", "jsx_text", "string_content", "string_fragment"];

#[derive(Default)]
pub struct Syntax<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    /// With the strings in triple quotes, where people also keep their notes.
    pub comments: Vec<Range<usize>>,
    tree: Option<tree_sitter::Tree>,
    is_out_of_fuel: bool,
}

impl<'a> Syntax<'a> {
    /// Parses `text`. If that takes too much work, it has no nodes and no tokens.
    pub fn new(text: &'a str, grammar: Grammar) -> Self {
        // Only the grammar of C++ accepts old C's `main() {}`, which has no type.
        let grammar = if grammar == Grammar::C { Grammar::Cpp } else { grammar };
        // JavaScript has the same comments and strings as the languages that the playground lacks.
        let mut parser =
            BoundedParser::new(grammar).or_else(|| BoundedParser::new(Grammar::JavaScript));
        let (mut syntax, mut pending) = (Self { text, ..Self::default() }, Vec::new());
        pending.push(0..text.len());
        while let Some(part) = pending.pop() {
            let Some(tree) = parser.as_mut().and_then(|it| it.parse(&text[part.clone()])) else {
                return Self { text, is_out_of_fuel: true, ..Self::default() };
            };
            syntax.add_leaves(tree.root_node(), part, &mut pending);
            syntax.tree.get_or_insert(tree);
        }
        syntax.tokens.sort_by_key(|token| token.start);
        syntax.comments.sort_by_key(|comment| comment.start);
        let mut end = 0;
        for token in &mut syntax.tokens {
            token.starts_line = end == 0 || text[end..token.start].contains(['\r', '\n']);
            end = token.range().end;
        }
        mark_compiled(&mut syntax.tokens);
        syntax
    }

    /// Adds the leaves under `root`, which is the tree of that `part` of the text.
    fn add_leaves(
        &mut self,
        root: SyntaxNode,
        part: Range<usize>,
        pending: &mut Vec<Range<usize>>,
    ) {
        let range_of =
            |node: SyntaxNode| part.start + node.start_byte()..part.start + node.end_byte();
        let mut stack = vec![(root, root)];
        while let Some((node, parent)) = stack.pop() {
            let (range, kind) = (range_of(node), node.kind());
            let text = self.text.get(range.clone()).unwrap_or_default();
            let quoted = LITERALS.contains(&kind).then(|| quoted(node, text)).flatten();
            let (lexeme, range) = match quoted {
                _ if text.trim_start().is_empty() || kind == "line_continuation" => continue,
                _ if kind.ends_with("comment") || quoted.is_some() && is_triple_quoted(text) => {
                    self.comments.push(range);
                    continue;
                }
                Some(inner) => {
                    (Lexeme::Literal, range.start + inner.start..range.start + inner.end)
                }
                None if node.child_count() > 0 && kind != "regex" => {
                    stack.extend(node.children(&mut node.walk()).map(|child| (child, node)));
                    continue;
                }
                None if UNPARSED.contains(&kind) && range != part => {
                    pending.push(range);
                    continue;
                }
                None if text.starts_with(|it: char| it.is_alphanumeric() || "_$".contains(it)) => {
                    (Lexeme::Word, range)
                }
                None => (Lexeme::Mark, range),
            };
            self.tokens.push(Token {
                lexeme,
                start: range.start,
                parent_start: if parent.is_error() { range.start } else { range_of(parent).start },
                text: &self.text[range],
                starts_line: false,
                is_compiled: true,
            });
        }
    }

    /// Whether the tokens are sure to hold all of the code. After a quote that is part of no
    /// literal, the parser may have taken code for a string or a comment.
    pub fn has_all_tokens(&self) -> bool {
        let is_stray = |token: &Token| !token.is_literal() && token.text.ends_with(QUOTES);
        !self.is_out_of_fuel && !self.tokens.iter().any(is_stray)
    }

    pub fn has_errors(&self) -> bool {
        self.tree.as_ref().is_none_or(|tree| tree.root_node().has_error())
    }

    pub fn lines(&self) -> impl Iterator<Item = &[Token<'a>]> {
        self.tokens.chunk_by(|_, next| !next.starts_line)
    }

    /// Returns the nodes of those kinds that are in no other such node, in the order of the text.
    pub fn outermost(&self, kinds: &[&str]) -> Vec<SyntaxNode<'_>> {
        self.tree.iter().flat_map(|tree| outermost_in(tree.root_node(), kinds)).collect()
    }

    pub fn text_of(&self, node: SyntaxNode) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// Returns the text of the child in that field of `node`.
    pub fn field(&self, node: SyntaxNode, field: &str) -> Option<&'a str> {
        Some(self.text_of(node.child_by_field_name(field)?))
    }
}

/// Returns the nodes of those kinds below `root` that are in no other such node.
pub fn outermost_in<'t>(root: SyntaxNode<'t>, kinds: &[&str]) -> Vec<SyntaxNode<'t>> {
    let (mut found, mut stack) = (Vec::new(), vec![root]);
    while let Some(node) = stack.pop() {
        match node != root && kinds.contains(&node.kind()) {
            true => found.push(node),
            false => stack.extend(node.named_children(&mut node.walk())),
        }
    }
    found.reverse();
    found
}

/// Returns the bytes between the quotes in `text`, which is that of `literal`, if it has both.
fn quoted(literal: SyntaxNode, text: &str) -> Option<Range<usize>> {
    let inside = text.find(QUOTES)? + 1..text.rfind(QUOTES)?;
    // A raw string of C++ has parentheses inside its quotes.
    let raw = literal.named_child(0).filter(|it| it.kind() == "raw_string_content");
    let start = literal.start_byte();
    let inside = raw.map_or(inside, |it| it.start_byte() - start..it.end_byte() - start);
    (!literal.has_error() && inside.start <= inside.end).then_some(inside)
}

fn is_triple_quoted(literal: &str) -> bool {
    let literal = literal.trim_start_matches(char::is_alphabetic);
    literal.starts_with("\"\"\"") || literal.starts_with("'''")
}
