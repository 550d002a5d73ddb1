//! The headers and modules that a source in C, C++, Python or JavaScript brings in.

use super::{Syntax, SyntaxNode, Token};

impl<'a> Syntax<'a> {
    /// Returns the token after each `#include`, with the header's name. The token is a literal if
    /// the name is in quotes.
    pub fn includes(&self) -> impl Iterator<Item = (Token<'a>, &'a str)> {
        self.lines().filter(|line| line.len() > 1 && line[0].is("#include")).map(|line| {
            let rest = &self.text[line[1].start..line[line.len() - 1].range().end];
            let is_quoted = line[1].is_literal();
            (line[1], if is_quoted { line[1].text } else { rest.trim_matches(['<', '>', ' ']) })
        })
    }

    /// Returns the dotted name of all that Python imports. `from a import b` gives `a.b`.
    pub fn python_imports(&self) -> Vec<String> {
        let names = |statement: SyntaxNode| {
            let module = self.field(statement, "module_name");
            let mut names = Vec::from_iter(
                (statement.children_by_field_name("name", &mut statement.walk()))
                    .map(|name| self.field(name, "name").unwrap_or(self.text_of(name))),
            );
            names.extend(names.is_empty().then_some("*"));
            names.into_iter().map(move |name| match module {
                Some(dots) if dots.ends_with('.') => format!("{dots}{name}"),
                Some(module) => format!("{module}.{name}"),
                None => name.to_owned(),
            })
        };
        let statements = self.outermost(&["import_statement", "import_from_statement"]);
        statements.into_iter().flat_map(names).collect()
    }

    /// Returns the name of each module that JavaScript imports, or the first token of the
    /// expression that computes it.
    pub fn javascript_imports(&self) -> impl Iterator<Item = Token<'a>> {
        let declared = self.tokens.array_windows().filter_map(|[before, name]| {
            (before.is_any(&["from", "import"]) && name.is_literal()).then_some(*name)
        });
        let called = self.tokens.array_windows().filter_map(|[call, bracket, name]| {
            (call.is_any(&["require", "import"]) && bracket.is("(")).then_some(*name)
        });
        called.chain(declared)
    }
}
