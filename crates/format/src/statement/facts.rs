//! Reads what a statement says of its variables: their order, their bounds, and which are counts.

use super::Statement;
use super::prose::{Token, sentences};
use super::terms::{Names, Term, terms};
use super::vocabulary::{COUNTED, LENGTH_WORDS, NEXT_LINE, NUMERALS};
use crate::language::Comparison::{self, AtMost, Less};
use crate::language::{Expression, Number, Variable};

const MAX_CHAINED: usize = 40;

/// All that is read of a statement. Its variables are numbered as in `names`.
#[derive(Default)]
pub struct Facts {
    pub names: Names,
    /// Where the description of the input names a variable, in order.
    pub mentions: Vec<Mention>,
    /// The variables that say how many of something there are.
    pub counts: Vec<Variable>,
    /// The plain numbers that count lines, and those that count anything else.
    pub line_counts: Vec<usize>,
    pub value_counts: Vec<usize>,
    /// Runs of numbers with commas between them, which may list a variable's values.
    pub sets: Vec<Vec<Number>>,
    pub relations: Vec<Relation>,
    pub unnamed: Vec<UnnamedBound>,
    /// Each sentence about the input, in lower case, with the variables in it.
    pub sentences: Vec<(String, Vec<Variable>)>,
    pub quoted: Vec<String>,
    /// The nouns that have stood before a variable, as "cost" does in "cost w".
    pub(super) nouns: Vec<(String, Variable)>,
}

pub struct Mention {
    pub name: Variable,
    /// The number of the input's line that is being described, from 0.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Relation {
    pub left: Expression,
    pub comparison: Comparison,
    pub right: Expression,
    /// Whether it is about the magnitude of `left`, which is a lone variable.
    pub is_of_magnitude: bool,
}

/// Bounds such as "each number is at most 100".
#[derive(Clone, Debug, Default)]
pub struct UnnamedBound {
    pub limits: Vec<(Comparison, Expression)>,
    pub is_of_length: bool,
    pub is_of_magnitude: bool,
    pub line: usize,
}

impl Facts {
    pub fn of(statement: &Statement) -> Self {
        let mut facts = Self::default();
        let input = sentences(&statement.input);
        // A first reading learns the names, some of which look like words until they are compared.
        input.iter().for_each(|tokens| drop(terms(tokens, &mut facts.names)));
        let mut line = None;
        for tokens in &input {
            let terms = terms(tokens, &mut facts.names);
            let lines = lines_described(&terms, &mut line);
            facts.note_mentions(tokens, &terms, &lines);
            facts.note_numbers(&terms);
            facts.note_chains(&terms);
            facts.note_chains_of_words(&terms, &lines);
            facts.note_phrases(&terms, Some(&lines));
        }
        let stated = facts.relations.len();
        for tokens in sentences(&statement.story) {
            let terms = terms(&tokens, &mut facts.names);
            let known = facts.relations.len();
            facts.note_chains(&terms);
            let chained = facts.relations.len() - known;
            facts.note_phrases(&terms, None);
            // In a story, `n < 2` or "at most K" may be a part of the task, and no bound of the input.
            let found = facts.relations.split_off(known).into_iter().enumerate();
            let is_bounded = |name: &Expression| {
                facts.relations[..stated].iter().any(|it| it.left == *name || it.right == *name)
            };
            let is_kept = |(number, it): &(usize, Relation)| match [&it.left, &it.right]
                .map(Expression::constant)
            {
                [None, None] => *number < chained,
                [None, _] => !is_bounded(&it.left),
                [_, _] => !is_bounded(&it.right),
            };
            let kept = Vec::from_iter(found.filter(is_kept).map(|it| it.1));
            facts.relations.extend(kept);
        }
        facts.close_chains();
        facts
    }

    /// Adds `S ≤ N` to `S ≤ E ≤ N`, since `S` may come before `E`.
    fn close_chains(&mut self) {
        let is_upper = |it: &&Relation| {
            matches!(it.comparison, AtMost | Less)
                && it.right.constant().is_none()
                && it.left.lone_variable().is_some()
        };
        let uppers =
            Vec::from_iter(self.relations.iter().filter(is_upper).take(MAX_CHAINED).cloned());
        for first in &uppers {
            let seconds = uppers.iter().filter(|second| second.left == first.right);
            self.relations.extend(
                seconds.map(|second| Relation { right: second.right.clone(), ..first.clone() }),
            );
        }
    }

    fn note_numbers(&mut self, terms: &[Term]) {
        for (at, pair) in terms.windows(2).enumerate() {
            let in_words = NUMERALS
                .iter()
                .position(|it| it.split(' ').any(|it| it == pair[0].word()))
                .map(|it| it + 4);
            let in_digits =
                if let Term::Formula(it) = &pair[0] { it.count(&Default::default()) } else { None };
            let is_counting = match pair[0].word().ends_with('째') || pair[1].word().ends_with('째')
            {
                true => terms[at + 1..].iter().take(2).any(|it| it.word().starts_with("줄까지")),
                false => pair[1].starts_with_any(&COUNTED),
            };
            let is_line = |term: &Term| term.starts_with_any(&["줄", "행", "lines", "rows"]);
            let counts = if terms[at + 1..].iter().take(3).any(is_line) {
                &mut self.line_counts
            } else {
                &mut self.value_counts
            };
            counts.extend(in_words.or(in_digits).filter(|_| is_counting));
        }
        let number = |term: &Term| if let Term::Formula(it) = term { it.constant() } else { None };
        let is_member = |term: &Term| {
            number(term).is_some()
                || *term == Term::Sign(',')
                || ["또는", "or", "혹은"].contains(&term.word())
        };
        let sets = terms
            .split(|term| !is_member(term))
            .map(|run| Vec::from_iter(run.iter().filter_map(number)));
        self.sets.extend(sets.filter(|set| set.len() > 1 && set.is_sorted()));
    }

    /// Reads chains such as `1 ≤ the length ≤ 20`.
    fn note_chains_of_words(&mut self, terms: &[Term], lines: &[usize]) {
        for (at, pair) in terms.windows(2).enumerate() {
            let [Term::Formula(least), Term::Comparison(lower)] = pair else { continue };
            let rest = &terms[at + 2..];
            let words = rest
                .iter()
                .take(5)
                .take_while(|it| !it.word().is_empty() || matches!(it, Term::Sign('{' | '}')))
                .count();
            if let ([Term::Comparison(upper), Term::Formula(most), ..], 1..) =
                (&rest[words..], words)
            {
                let is_of_length = rest[..words].iter().any(|it| LENGTH_WORDS.contains(&it.word()));
                let limits = vec![(lower.mirrored(), least.clone()), (*upper, most.clone())];
                self.unnamed.push(UnnamedBound {
                    limits,
                    is_of_length,
                    is_of_magnitude: false,
                    line: lines[at],
                });
            }
        }
    }

    fn note_mentions(&mut self, tokens: &[Token], terms: &[Term], lines: &[usize]) {
        let mut named = Vec::new();
        for (at, term) in terms.iter().enumerate() {
            let next = terms.get(at + 1).map_or("", Term::word);
            let is_before_unit = COUNTED.iter().any(|unit| next.starts_with(unit));
            match term {
                Term::Quoted(text) => self.quoted.push(text.clone()),
                Term::Formula(formula) if is_before_unit && next != "개수" => {
                    self.counts.extend(formula.variables());
                }
                Term::Formula(formula) => named.extend(formula.variables()),
                _ => {}
            }
            let is_index = ["번", "th"].iter().any(|it| next.starts_with(it) && next != "the");
            let is_counting =
                is_before_unit && self.mentions.iter().any(|it| Some(it.name) == term.name());
            if let Some(name) = term.name().filter(|_| !is_index && !is_counting) {
                self.mentions.push(Mention { name, line: lines[at] });
                let noun = terms[..at].last().map_or("", Term::word);
                self.nouns.extend((noun.chars().count() > 1).then(|| (noun.to_owned(), name)));
            }
        }
        let words = tokens
            .iter()
            .map(|it| format!("{}{}", if it.is_attached { "" } else { " " }, it.text()));
        self.sentences.push((String::from_iter(words).to_lowercase(), named));
    }

    /// Reads chains such as `1 ≤ N, M ≤ 100`.
    fn note_chains(&mut self, terms: &[Term]) {
        for (at, term) in terms.iter().enumerate() {
            let Term::Comparison(comparison) = *term else { continue };
            let most = if comparison == Comparison::Unequal { 1 } else { usize::MAX };
            let mut left = operands(terms[..at].iter().rev(), true);
            let mut right = operands(terms[at + 1..].iter(), false);
            left.truncate(most);
            right.truncate(most);
            for (left, right) in
                left.iter().flat_map(|left| right.iter().map(move |right| (left, right)))
            {
                self.relations.extend(match (left, right) {
                    (Term::Formula(left), Term::Formula(right)) => Some(Relation {
                        left: left.clone(),
                        comparison,
                        right: right.clone(),
                        is_of_magnitude: false,
                    }),
                    (Term::Magnitude(name), Term::Formula(bound)) => {
                        Some(Relation::of(*name, comparison, bound, true))
                    }
                    (Term::Formula(bound), Term::Magnitude(name)) => {
                        Some(Relation::of(*name, comparison.mirrored(), bound, true))
                    }
                    _ => None,
                });
            }
        }
    }
}

impl Relation {
    pub(super) fn of(
        name: Variable,
        comparison: Comparison,
        bound: &Expression,
        is_of_magnitude: bool,
    ) -> Self {
        Self { left: Expression::Variable(name), comparison, right: bound.clone(), is_of_magnitude }
    }
}

/// Returns, for each term, the number of the input's line that it describes.
fn lines_described(terms: &[Term], line: &mut Option<usize>) -> Vec<usize> {
    let mut is_next_line_announced = false;
    let describe = |(at, term): (usize, &Term)| {
        let word = term.word();
        let is_line = word.starts_with('줄') || word.starts_with("line");
        is_next_line_announced |= NEXT_LINE
            .iter()
            .any(|it| word == *it || it.len() > 3 && word.starts_with(it) || word == "첫째");
        let is_counted = terms[..at].iter().rev().take(2).any(|it| it.name().is_some());
        // "From the second line, N lines" advances only once.
        let has_just_advanced =
            terms[..at].iter().rev().take(4).any(|it| it.word().starts_with('줄'));
        if is_line
            && (std::mem::take(&mut is_next_line_announced) || is_counted && at <= 2)
            && !has_just_advanced
        {
            let is_first =
                terms[..at].iter().any(|it| it.word().starts_with('첫') || it.word() == "first");
            *line = Some(line.map_or(usize::from(!is_first), |line| line + 1));
        }
        line.unwrap_or(0)
    };
    terms.iter().enumerate().map(describe).collect()
}

/// Returns the terms on one side of a comparison: one, or a list of variables.
///
/// In `1 ≤ N, M ≤ 9` both comparisons are about both. In `1 ≤ K ≤ N, M ≤ 9` the comma ends a chain.
fn operands<'t>(side: impl Iterator<Item = &'t Term>, is_before: bool) -> Vec<&'t Term> {
    let is_length = |term: &&Term| ["의", "길이"].contains(&term.word());
    let side = Vec::from_iter(side.filter(|it| !is_length(it)).take(24));
    let is_variable = |term: &Term| term.name().is_some() || matches!(term, Term::Magnitude(_));
    let mut count = 1;
    while side.first().is_some_and(|it| is_variable(it))
        && side.get(2 * count - 1).is_some_and(|it| **it == Term::Sign(','))
        && side.get(2 * count).is_some_and(|it| is_variable(it) || **it == Term::Sign('…'))
    {
        count += 1;
    }
    // What stands beyond the list tells whether its far end belongs to another chain.
    let is_other_chain = match side.get(2 * count - 1..).unwrap_or_default() {
        [Term::Comparison(Comparison::Unequal), ..] => true,
        [Term::Comparison(_), bound, rest @ ..] if is_before => {
            is_variable(bound) || matches!(rest, [Term::Comparison(_), ..])
        }
        [Term::Comparison(_), _, Term::Comparison(_), ..] => true,
        _ => false,
    };
    side.into_iter().step_by(2).take(if is_other_chain { 1 } else { count }).collect()
}
