//! Follows `#if` far enough to tell which lines the online judge is sure to compile.

use std::collections::HashSet;

use super::Token;

pub struct Preprocessor<'a> {
    defined: HashSet<&'a str>,
    /// For each open `#if`: whether its current branch is taken, if that is known.
    branches: Vec<Option<bool>>,
    /// How many of those are not known to be taken.
    in_doubt: usize,
}

impl<'a> Preprocessor<'a> {
    /// The names that the online judge defines.
    pub const JUDGES_NAMES: [&'static str; 2] = ["ONLINE_JUDGE", "BOJ"];

    pub fn new() -> Self {
        Self { defined: Self::JUDGES_NAMES.into(), branches: Vec::new(), in_doubt: 0 }
    }

    pub fn is_surely_compiled(&self) -> bool {
        self.in_doubt == 0
    }

    /// Takes in a line, and tells whether it is a directive.
    pub fn read(&mut self, line: &[Token<'a>]) -> bool {
        let [hash, directive, rest @ ..] = line else { return false };
        if !hash.is("#") {
            return false;
        }
        let words: Vec<_> =
            rest.iter().filter(|token| !token.is_any(&["(", ")"])).map(|it| it.text).collect();
        match (directive.text, &words[..]) {
            ("define", [name, ..]) if self.is_surely_compiled() => drop(self.defined.insert(name)),
            ("ifdef", [name]) | ("if", ["defined", name]) => {
                self.enter(Some(self.defined.contains(name)));
            }
            ("ifndef", [name]) | ("if", ["!", "defined", name]) => {
                self.enter(Some(!self.defined.contains(name)));
            }
            ("if", [digit @ ("0" | "1")]) => self.enter(Some(*digit == "1")),
            ("if" | "ifdef" | "ifndef", _) => self.enter(None),
            ("else" | "elif", _) => {
                let was_taken = self.leave().filter(|_| directive.is("else"));
                self.enter(was_taken.map(|was_taken| !was_taken));
            }
            ("endif", _) => drop(self.leave()),
            _ => {}
        }
        true
    }

    fn enter(&mut self, is_taken: Option<bool>) {
        self.in_doubt += usize::from(is_taken != Some(true));
        self.branches.push(is_taken);
    }

    fn leave(&mut self) -> Option<bool> {
        let was_taken = self.branches.pop()?;
        self.in_doubt -= usize::from(was_taken != Some(true));
        was_taken
    }
}
