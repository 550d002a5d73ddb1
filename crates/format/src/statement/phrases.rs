//! Reads bounds that are put in words, such as "at most 100", and finds what they are about.

use super::facts::{Facts, Relation, UnnamedBound};
use super::terms::Term;
use super::vocabulary::{
    AFTER_BOUND, BEFORE_BOUND, COUNTED, KINDS_OF_NUMBER, LENGTH_UNITS, LENGTH_WORDS,
    MAGNITUDE_WORDS, NO_TOPICS, PARTICLES,
};
use crate::language::Comparison::{self, AtLeast, AtMost, Less};
use crate::language::{Expression, Operator, Variable};

/// A phrase that bounds something, and the terms that it covers.
struct Phrase {
    limits: Vec<(Comparison, Expression)>,
    start: usize,
    end: usize,
    is_of_length: bool,
    /// Whether it only names a kind of number, so that any stated bound counts first.
    is_weak: bool,
}

impl Facts {
    /// Reads bounds in words. With no `lines`, it keeps only those of a named variable.
    pub(super) fn note_phrases(&mut self, terms: &[Term], lines: Option<&[usize]>) {
        let mut phrases: Vec<Phrase> = Vec::new();
        for phrase in (0..terms.len()).filter_map(|at| phrase_at(terms, at)) {
            let is_upper = |it: &(Comparison, Expression)| matches!(it.0, AtMost | Less);
            let is_other_side = |it: &_| is_upper(it) != is_upper(&phrase.limits[0]);
            match phrases.last_mut() {
                Some(last) if phrase.start < last.end => {}
                // "At least 1 and at most 9" is one phrase, and so is "a natural number of at most 9".
                Some(last)
                    if phrase.start <= last.end + 5
                        && topic(&terms[last.end..phrase.start]).is_none()
                        && terms[last.end..phrase.start].iter().all(|it| it.name().is_none())
                        && (phrase.is_weak || last.limits.iter().all(is_other_side)) =>
                {
                    if !phrase.is_weak || last.limits.iter().all(is_upper) {
                        last.limits.extend(phrase.limits);
                    }
                    (last.end, last.is_weak) = (phrase.end, last.is_weak && phrase.is_weak);
                    last.is_of_length |= phrase.is_of_length;
                }
                _ => phrases.push(phrase),
            }
        }
        let mut previous_end = 0;
        for Phrase { limits, start, end, is_of_length, .. } in phrases {
            let around =
                &terms[previous_end.max(start.saturating_sub(6))..terms.len().min(end + 3)];
            let has =
                |words: &[&str], terms: &[Term]| terms.iter().any(|it| it.starts_with_any(words));
            let is_of_magnitude = has(&MAGNITUDE_WORDS, around);
            let is_of_length = is_of_length
                || has(&LENGTH_WORDS, &terms[previous_end.max(start.saturating_sub(4))..start]);
            previous_end = end;
            let subjects = self.subjects(&terms[..start], &terms[end..]);
            for (&name, (comparison, bound)) in
                subjects.iter().flat_map(|it| limits.iter().map(move |limit| (it, limit)))
            {
                self.relations.push(Relation::of(name, *comparison, bound, is_of_magnitude));
            }
            if let Some(lines) = lines.filter(|_| subjects.is_empty()) {
                self.unnamed.push(UnnamedBound {
                    limits,
                    is_of_length,
                    is_of_magnitude,
                    line: lines[start],
                });
            }
        }
    }

    /// Returns the variables that a phrase between those terms is about.
    fn subjects(&self, before: &[Term], after: &[Term]) -> Vec<Variable> {
        let is_noun = |term: &&Term| {
            let word = term.word();
            !word.is_empty() && !word.ends_with(['고', '며', '다', '은', '는', '에', '가', '로'])
                || word == "같은"
        };
        let nouns = after.iter().take(4).take_while(is_noun).count();
        let following = listed(after[nouns..].iter());
        let is_count = after.get(nouns + 1).is_some_and(|it| it.starts_with_any(&COUNTED));
        if !following.is_empty() && !is_count {
            return following;
        }
        let Some(at) = topic(before) else {
            let near = before.iter().rev().take(8).skip_while(|it| it.name().is_none());
            let is_english = before.iter().all(|it| it.word().is_ascii());
            return if is_english || before.last().is_some_and(|it| *it == Term::Sign('(')) {
                listed(near)
            } else {
                Vec::new()
            };
        };
        let (word, earlier) = (before[at].word(), &before[..at]);
        let noun = word.trim_end_matches(['은', '는']);
        if noun.is_empty() {
            return listed(earlier.iter().rev());
        } else if let [owners @ .., last] = earlier
            && last.word() == "의"
            && LENGTH_WORDS.contains(&noun)
        {
            return listed(owners.iter().rev());
        }
        let mut known = Vec::from_iter(self.nouns.iter().filter(|it| it.0 == noun).map(|it| it.1));
        known.dedup();
        if known.len() == 1 && !["정수", "자연수", "개수", "길이"].contains(&noun) {
            known
        } else {
            Vec::new()
        }
    }
}

/// Returns the variables of a list such as "N, M and K" at the start of `terms`.
fn listed<'t>(terms: impl Iterator<Item = &'t Term>) -> Vec<Variable> {
    let mut names = Vec::new();
    for term in terms {
        let is_conjunction = *term == Term::Sign(',') || ["과", "와", "and"].contains(&term.word());
        match term.name() {
            Some(name) => names.push(name),
            None if is_conjunction && !names.is_empty() => {}
            None => break,
        }
    }
    names
}

/// Returns the place of the last word that ends a Korean sentence's topic.
fn topic(terms: &[Term]) -> Option<usize> {
    terms.iter().rposition(|term| {
        term.word().ends_with(['은', '는']) && !NO_TOPICS.iter().any(|it| term.word().ends_with(it))
    })
}

/// Returns how many of the first `terms` match `phrase`. Its last word may have an ending.
fn match_length(terms: &[Term], phrase: &str) -> Option<usize> {
    let mut words = terms.iter().enumerate().filter(|it| *it.1 != Term::Sign('-'));
    let mut end = 0;
    for wanted in phrase.split(' ') {
        let (at, term) = words.next()?;
        if !term.word().starts_with(wanted) || wanted.is_ascii() && term.word() != wanted {
            return None;
        }
        end = at + 1;
    }
    Some(end)
}

fn phrase_at(terms: &[Term], start: usize) -> Option<Phrase> {
    let rest = &terms[start..];
    let phrase = |limits, length: usize, is_of_length| {
        Some(Phrase { limits, start, end: start + length, is_of_length, is_weak: false })
    };
    let unit_at = |at: usize| {
        let term = rest.get(at).filter(|it| !it.starts_with_any(&["자연수", "문자열"]))?;
        LENGTH_UNITS.into_iter().rfind(|unit| term.word().starts_with(unit))
    };
    // "At most 5 digits" bounds a number's value.
    let limit = |comparison, bound: &Expression, unit: Option<&str>| match (unit, comparison) {
        (Some("자리"), AtMost) => {
            (Less, Expression::from(10).folded(Operator::Power, bound.clone()))
        }
        _ => (comparison, bound.clone()),
    };
    if let Some((length, least)) =
        KINDS_OF_NUMBER.iter().find_map(|(it, least)| Some((match_length(rest, it)?, *least)))
    {
        return phrase(vec![(AtLeast, least.into())], length, false)
            .map(|it| Phrase { is_weak: true, ..it });
    }
    if let Some((length, comparison)) =
        BEFORE_BOUND.iter().find_map(|(it, own)| Some((match_length(rest, it)?, *own)))
        && let Some(Term::Formula(bound)) = rest.get(length)
    {
        let unit = unit_at(length + 1).or(unit_at(length + 2));
        let is_count = rest.get(length + 1).is_some_and(|it| it.starts_with_any(&["번", "줄"]));
        let is_of_length = unit.is_some_and(|it| it != "자리");
        let limits = vec![limit(comparison, bound, unit)];
        return phrase(limits, length + 1, is_of_length).filter(|_| !is_count);
    }
    let Term::Formula(bound) = &rest[0] else { return None };
    let unit = unit_at(1);
    let is_of_length = unit.is_some_and(|it| it != "자리");
    let skipped =
        usize::from(unit.is_some() || rest.get(1).is_some_and(|it| PARTICLES.contains(&it.word())));
    if let Some((length, comparison)) = AFTER_BOUND
        .iter()
        .find_map(|(it, own)| Some((match_length(rest.get(1 + skipped..)?, it)?, *own)))
    {
        return phrase(vec![limit(comparison, bound, unit)], 1 + skipped + length, is_of_length);
    }
    // "Between 1 and N", and its other forms.
    let first = terms[..start].last().map_or("", Term::word);
    let (at, most) = rest.iter().enumerate().skip(2).take(2).find_map(|(at, term)| match term {
        Term::Formula(most) => Some((at, most)),
        _ => None,
    })?;
    let closes = |word: &str| rest[at + 1..].iter().take(2).any(|it| it.word().contains(word));
    let joint = rest[at - 1].word();
    let is_range = rest[at - 1] == Term::Sign('~')
        || rest[at - 1] == Term::Sign('…') && at == 2
        || ["between", "from", "range"].contains(&first) && ["and", "to"].contains(&joint)
        || (joint.ends_with("부터") || joint.ends_with("에서"))
            && (closes("까지") || closes("사이"))
        || ["과", "와"].contains(&joint) && closes("사이");
    phrase(vec![(AtLeast, bound.clone()), (AtMost, most.clone())], at + 1, is_of_length)
        .filter(|_| is_range && bound.constant().is_some())
}
