//! Tells code from comments and string literals, closely enough for all the languages at once.

use std::ops::Range;

use crate::judge::Toolchain;

pub struct Scan {
    /// The text with spaces for its comments and for the insides of its literals, byte for byte.
    pub code: String,
    pub comments: String,
    /// The insides of the literals.
    pub literals: Vec<Range<usize>>,
}

impl Scan {
    pub fn new(text: &str, toolchain: Toolchain) -> Self {
        let mut scan = Self { code: String::new(), comments: String::new(), literals: Vec::new() };
        let is_python = toolchain.is_python();
        while let Some(letter) = text[scan.code.len()..].chars().next() {
            let rest = &text[scan.code.len()..];
            let through = |end: &str, from: usize| {
                rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
            };
            let comment = match is_python {
                true if letter == '#' => Some(through("\n", 1)),
                false if rest.starts_with("//") => Some(through("\n", 2)),
                false if rest.starts_with("/*") => Some(through("*/", 2)),
                _ => ["\"\"\"", "'''"]
                    .into_iter()
                    .find(|quotes| rest.starts_with(quotes))
                    .map(|quotes| through(quotes, 3)),
            };
            if let Some(length) = comment {
                scan.comments.extend([&rest[..length], "\n"]);
                scan.blank(&rest[..length]);
                continue;
            }
            scan.code.push(letter);
            if let Some(inside) = literal(rest, letter, toolchain) {
                scan.literals.push(scan.code.len()..scan.code.len() + inside.len());
                scan.blank(inside);
                scan.code.push(letter);
            }
        }
        scan
    }

    fn blank(&mut self, text: &str) {
        self.code.extend(text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
}

/// The inside of the literal that `text` starts with.
fn literal(text: &str, quote: char, toolchain: Toolchain) -> Option<&str> {
    if !matches!(quote, '"' | '\'' | '`') {
        return None;
    }
    let mut letters = text.char_indices().skip(1);
    let inside = loop {
        match letters.next()? {
            (_, '\\') => drop(letters.next()),
            (_, '\n') if quote != '`' => return None,
            (at, letter) if letter == quote => break &text[1..at],
            _ => {}
        }
    };
    // Elsewhere a long stretch between single quotes is two lifetimes, or a number like 1'000'000.
    let has_quoted_strings = toolchain.is_python() || toolchain == Toolchain::Node;
    let is_character = inside.starts_with('\\') || inside.chars().count() == 1;
    (quote != '\'' || has_quoted_strings || is_character).then_some(inside)
}
