//! Runs tree-sitter's parsers, with a bound on their work.

use std::cell::Cell;
use std::ops::ControlFlow;

use tree_sitter::{ParseOptions, Parser, Tree};

/// A unit of fuel pays for about a hundred parser steps, or for reading one chunk. This is enough
/// for about 2 MB of code. Without a bound, some syntax errors take quadratic time.
const FUEL: usize = 60_000;
const CHUNK_BYTES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    C,
    Cpp,
    Go,
    Java,
    JavaScript,
    Python,
    Rust,
}

/// A parser whose fuel is shared by all the texts that it parses.
pub struct BoundedParser {
    parser: Parser,
    fuel: Cell<usize>,
}

impl BoundedParser {
    /// Returns `None` if this build lacks the grammar. The playground has only those of the
    /// languages that it runs.
    pub fn new(grammar: Grammar) -> Option<Self> {
        let language = match grammar {
            Grammar::JavaScript => tree_sitter_javascript::LANGUAGE,
            Grammar::Python => tree_sitter_python::LANGUAGE,
            #[cfg(not(target_family = "wasm"))]
            Grammar::C => tree_sitter_c::LANGUAGE,
            #[cfg(not(target_family = "wasm"))]
            Grammar::Cpp => tree_sitter_cpp::LANGUAGE,
            #[cfg(not(target_family = "wasm"))]
            Grammar::Go => tree_sitter_go::LANGUAGE,
            #[cfg(not(target_family = "wasm"))]
            Grammar::Java => tree_sitter_java::LANGUAGE,
            #[cfg(not(target_family = "wasm"))]
            Grammar::Rust => tree_sitter_rust::LANGUAGE,
            #[cfg(target_family = "wasm")]
            _ => return None,
        };
        let mut parser = Parser::new();
        parser.set_language(&language.into()).ok()?;
        Some(Self { parser, fuel: FUEL.into() })
    }

    /// Returns `None` once the fuel is spent.
    pub fn parse(&mut self, text: &str) -> Option<Tree> {
        // Compilers take a lone carriage return for a line end, and the grammars do not.
        let lines = Vec::from_iter(text.split("\r\n").map(|it| it.replace('\r', "\n")));
        let bytes = lines.join("\r\n").into_bytes();
        let spend = || self.fuel.replace(self.fuel.get().saturating_sub(1)) > 0;
        let mut read = |offset: usize, _| {
            let rest = bytes.get(offset..).filter(|_| spend()).unwrap_or_default();
            &rest[..rest.len().min(CHUNK_BYTES)]
        };
        let mut progress =
            |_: &_| if spend() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        let options = ParseOptions::new().progress_callback(&mut progress);
        self.parser.parse_with_options(&mut read, None, Some(options)).filter(|_| spend())
    }
}
