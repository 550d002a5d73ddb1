//! Finds the literals that stand for a board's squares, and the loop that reads them.

use tiltile_lang::mutation::{Code, takes_from_queue};
use tiltile_lang::source::{Kind, Node};

/// Queries on a node of a program that reads a board.
pub trait BoardNode: Copy {
    /// Returns the character of a literal that stands for a square of the board, or is often typed
    /// for one.
    fn square(self) -> Option<char>;

    fn mentions_square(self, squares: &str) -> bool;

    /// Whether it is a loop with no other in it, that looks at the board's squares.
    fn is_roll(self) -> bool;
}

impl BoardNode for Node<'_> {
    fn square(self) -> Option<char> {
        let mut letters = self.quoted()?.chars();
        letters.next().filter(|&letter| "#.RBO0o".contains(letter) && letters.next().is_none())
    }

    fn mentions_square(self, squares: &str) -> bool {
        self.descendants().filter_map(Self::square).any(|square| squares.contains(square))
    }

    fn is_roll(self) -> bool {
        let is_counted = self.operator() == "for"
            && self.condition().is_none_or(|it| !it.mentions_square("#.O"));
        self.is(Kind::Loop)
            && !is_counted
            && self.all(Kind::Loop).count() == 1
            && self.mentions_square("#.O")
            && !self.descendants().any(takes_from_queue)
    }
}

/// Returns a character literal, quoted as the program quotes the board's squares.
pub fn square_literal(code: Code, letter: char) -> String {
    let known = code.root.descendants().find(|node| node.square().is_some());
    let quote = known.map_or("'", |known| &known.text()[..1]);
    format!("{quote}{letter}{quote}")
}
