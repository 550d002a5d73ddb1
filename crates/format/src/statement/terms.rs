//! Finds the variables in a sentence, and the arithmetic on them.

use std::collections::HashSet;

use super::prose::{Piece, Token};
use crate::language::{Comparison, Expression, Operator, Variable};

const SUBSCRIPTS: [&str; 4] = ["ij", "i", "j", "k"];
const MAX_DEPTH: usize = 6;

/// A piece of a sentence. Variables are numbered as in [`Names`].
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Formula(Expression),
    /// A variable between bars: its magnitude, or its length.
    Magnitude(Variable),
    Comparison(Comparison),
    /// In lower case.
    Word(String),
    Quoted(String),
    Sign(char),
}

#[derive(Clone, Default)]
pub struct Names {
    pub all: Vec<String>,
    /// Those that have had a subscript, and so have several values.
    pub indexed: HashSet<Variable>,
}

impl Term {
    pub fn word(&self) -> &str {
        if let Self::Word(text) = self { text } else { "" }
    }

    /// Whether it is a word that starts with one of `stems`.
    pub fn starts_with_any(&self, stems: &[&str]) -> bool {
        stems.iter().any(|stem| self.word().starts_with(stem))
    }

    pub fn name(&self) -> Option<Variable> {
        if let Self::Formula(Expression::Variable(name)) = self { Some(*name) } else { None }
    }
}

struct TermReader<'a> {
    tokens: &'a [Token],
    at: usize,
    depth: usize,
    names: &'a mut Names,
}

pub fn terms(tokens: &[Token], names: &mut Names) -> Vec<Term> {
    let mut reader = TermReader { tokens, at: 0, depth: 0, names };
    let mut terms = Vec::new();
    while let Some(token) = tokens.get(reader.at) {
        let term = reader.magnitude().or_else(|| reader.attempt(|it| it.sum()).map(Term::Formula));
        terms.push(term.unwrap_or_else(|| {
            reader.at += 1;
            plain_term(token)
        }));
    }
    terms
}

/// Returns the term of a token that starts no formula.
fn plain_term(token: &Token) -> Term {
    match (&token.piece, comparison(token)) {
        (_, Some(comparison)) => Term::Comparison(comparison),
        (Piece::Quoted(text), _) => Term::Quoted(text.clone()),
        (Piece::Sign(sign), _) => Term::Sign(*sign),
        _ => Term::Word(token.word().to_lowercase()),
    }
}

fn comparison(token: &Token) -> Option<Comparison> {
    let signs = [
        ('≤', Comparison::AtMost),
        ('<', Comparison::Less),
        ('≥', Comparison::AtLeast),
        ('>', Comparison::Greater),
        ('≠', Comparison::Unequal),
    ];
    signs.into_iter().find(|(sign, _)| token.is(*sign)).map(|it| it.1)
}

impl TermReader<'_> {
    /// Goes back to where it was if `read` fails.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = read(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    fn take(&mut self, signs: &str) -> Option<char> {
        let token = self.tokens.get(self.at)?;
        signs.chars().find(|&sign| token.is(sign)).inspect(|_| self.at += 1)
    }

    fn magnitude(&mut self) -> Option<Term> {
        self.attempt(|it| {
            let name = it.take("|").and_then(|_| it.name())?;
            it.take("|").map(|_| Term::Magnitude(name))
        })
    }

    fn sum(&mut self) -> Option<Expression> {
        let mut left = self.product()?;
        while let Some((sign, right)) = self.attempt(|it| it.take("+-").zip(it.product())) {
            left = left.folded(if sign == '+' { Operator::Add } else { Operator::Subtract }, right);
        }
        Some(left)
    }

    fn product(&mut self) -> Option<Expression> {
        let mut left = self.power()?;
        loop {
            // Write `2N` and `N(N-1)` as products, but not `N(100)`.
            let is_implied =
                self.tokens.get(self.at).is_some_and(|it| it.is_attached && !it.is('-'));
            let start = self.at;
            let step = self.attempt(|it| Some((it.take("*/")?, it.power()?))).or_else(|| {
                let right = self.attempt(|it| {
                    is_implied.then(|| it.power())?.filter(|factor| factor.constant().is_none())
                })?;
                let is_product = left.constant().is_some() != self.tokens[start].is('(')
                    || right.lone_variable().is_none();
                self.at = if is_product { self.at } else { start };
                is_product.then_some(('*', right))
            });
            let Some((sign, right)) = step else { return Some(left) };
            left =
                left.folded(if sign == '*' { Operator::Multiply } else { Operator::Divide }, right);
        }
    }

    fn power(&mut self) -> Option<Expression> {
        let is_negated = self.take("-").is_some();
        let mut value = self.operand()?;
        if let Some(exponent) = self.attempt(|it| it.take("^").and_then(|_| it.operand())) {
            value = value.folded(Operator::Power, exponent);
        }
        Some(if is_negated { Expression::from(0).folded(Operator::Subtract, value) } else { value })
    }

    fn operand(&mut self) -> Option<Expression> {
        let token = self.tokens.get(self.at).filter(|_| self.depth < MAX_DEPTH)?;
        if let Piece::Number(number) = token.piece {
            self.at += 1;
            return Some(number.into());
        }
        // A browser copies N<sup>2</sup> as N2.
        let known = |name: &str| self.names.all.iter().position(|it| it == name);
        if let Some(base) = token
            .word()
            .strip_suffix('2')
            .filter(|base| known(&format!("{base}1")).is_none())
            .and_then(known)
            && self.tokens[..self.at]
                .last()
                .is_some_and(|it| it.is('≤') || it.is('<') || self.depth > 0)
        {
            self.at += 1;
            return Some(Expression::Variable(base).binary(Operator::Power, 2));
        }
        let function = Operator::FUNCTIONS.into_iter().find(|it| it.0 == token.word());
        if function.is_none() && !token.is('(') && !token.is('{') {
            return self.name().map(Expression::Variable);
        }
        self.at += 1;
        self.depth += 1;
        let inside = match function {
            Some((_, function)) => (|| {
                let left = self.take("({").and_then(|_| self.sum())?;
                Some(left.folded(function, self.take(",").and_then(|_| self.sum())?))
            })(),
            None => self.sum(),
        };
        self.depth -= 1;
        inside.filter(|_| self.take(")}").is_some())
    }

    /// Takes a variable. `A_i`, `Ai`, `A[i]` and the members of `A1, …, AN` are all `A`.
    fn name(&mut self) -> Option<Variable> {
        let token = self.tokens.get(self.at)?;
        let Piece::Latin { word, subscript } = &token.piece else { return None };
        let near = |reach: usize| {
            &self.tokens[self.at.saturating_sub(reach)..self.tokens.len().min(self.at + reach + 1)]
        };
        let is_compared = near(1).iter().any(|it| comparison(it).is_some());
        let is_short =
            word.len() == 1 || word.len() <= 3 && word.ends_with(|it: char| it.is_ascii_digit());
        let stem = SUBSCRIPTS.iter().find_map(|it| word.strip_suffix(it)).filter(|stem| {
            subscript.is_empty()
                && (stem.len() == 1
                    || stem.starts_with(|it: char| it.is_ascii_uppercase()) && is_compared)
        });
        let next = self.tokens.get(self.at + 1).map_or("", Token::word);
        let is_in_korean = near(2).iter().any(|it| matches!(it.piece, Piece::Word(_)));
        let is_english_word = ["a", "A", "I"].contains(&word.as_str())
            && !token.is_in_formula
            && !["", "and", "or", "is", "are", "lines", "integers"].contains(&next)
            && next.is_ascii()
            || self.at > 0 && token.is_attached && self.tokens[self.at - 1].is('\'');
        let is_known =
            self.names.all.iter().any(|name| name == word || Some(name.as_str()) == stem);
        let is_name = is_short
            || stem.is_some_and(|it| it.len() == 1)
            || !subscript.is_empty()
            || is_known
            || word.len() <= 6 && (is_compared || token.is_in_formula)
            || word.len() == 2 && is_in_korean;
        if !is_name || is_english_word && subscript.is_empty() && !is_compared {
            return None;
        }
        let is_sibling = |it: &&Token| it.word().starts_with(&word[..1]) && it.word().len() <= 3;
        let is_in_series =
            near(5).iter().any(|it| it.is('…')) && near(5).iter().filter(is_sibling).count() > 1;
        let is_numbered = !subscript.is_empty() && subscript.chars().all(|it| it.is_ascii_digit());
        let (name, is_indexed) = match stem {
            _ if is_in_series && subscript.is_empty() => (word[..1].to_owned(), true),
            _ if is_numbered && !is_in_series => (format!("{word}{subscript}"), false),
            Some(stem) => (stem.to_owned(), true),
            None => (word.clone(), !subscript.is_empty()),
        };
        let number = self.names.all.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.names.all.push(name);
            self.names.all.len() - 1
        });
        self.names.indexed.extend(is_indexed.then_some(number));
        self.at += 1;
        Some(number)
    }
}
