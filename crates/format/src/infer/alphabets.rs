//! Guesses what a text may be: one of a few words, or any run of some characters.

use std::collections::BTreeSet;

use super::{Evidence, Observed};
use crate::language::{Condition, Rule, Template, Value, Variable};
use crate::statement::Cue;

/// With more kinds of letter than this, the samples are taken to use the whole alphabet.
const MAX_SYMBOLS: usize = 4;

/// Returns the rules of a text, whose `length` is known already.
pub fn rules(
    observed: &Observed,
    variable: Variable,
    length: Rule,
    evidence: &Evidence,
) -> Vec<Rule> {
    let rule = |condition| Rule::new(variable, condition).guessed();
    let texts = Vec::from_iter(observed.values[variable].iter().map(Value::to_string));
    let words = BTreeSet::from_iter(&texts);
    let mut alphabet = observed.alphabet(variable);
    // Two texts with a character in common, such as two strands of DNA, have one alphabet.
    let is_lone_text = |other| observed.is_text(other) && observed.format.is_scalar(other);
    for other in observed.variables().filter(|&other| is_lone_text(other)) {
        let own = observed.alphabet(other);
        if observed.format.is_scalar(variable) && own.is_superset(&alphabet) {
            alphabet = own;
        }
    }
    let is_row = matches!(&length.condition, Condition::Length(least, most) if least == most && least.constant().is_none());
    let has_stated_length = matches!(&length.condition, Condition::Length(_, most) if most.constant() != Some(observed.span(variable)[1]));

    let is_named = |text: &&String| {
        text.chars().count() > 1 && evidence.statement.input.contains(text.as_str())
    };
    let is_keyword = words.iter().all(is_named) && (words.len() > 1 || !has_stated_length)
        || words.len() * 3 <= texts.len();
    // Such as a time or a sum. Characters drawn at random would seldom make one.
    let has_syntax = alphabet.iter().any(char::is_ascii_digit)
        && alphabet.iter().any(|it| !it.is_alphanumeric())
        && !evidence.says(Cue::Letters);
    if let Some(template) = Template::around(&texts).filter(|_| has_syntax && !is_row) {
        return vec![rule(Condition::Template(template))];
    } else if !is_row && (is_keyword && !has_stated_length || has_syntax) {
        let (quoted, mut words) = (&evidence.facts.quoted, words);
        if words.iter().all(|word| quoted.contains(word)) {
            words.extend(
                quoted.iter().filter(|it| !it.is_empty() && !it.contains(char::is_whitespace)),
            );
        }
        return vec![rule(Condition::OneOf(words.into_iter().cloned().map(Value::Text).collect()))];
    }

    let has = |is_one: fn(&char) -> bool| alphabet.iter().filter(|it| is_one(it)).count();
    let [small, capitals, digits] =
        [char::is_ascii_lowercase, char::is_ascii_uppercase, char::is_ascii_digit].map(has);
    let quoted = evidence.facts.quoted.iter().filter_map(|it| it.parse::<char>().ok());
    let quoted = BTreeSet::from_iter(quoted);
    let is_varied = alphabet.len() > MAX_SYMBOLS && !is_row;
    let says = |cue| evidence.says(cue) || is_varied && evidence.says_anywhere(cue);
    let is_listed = alphabet.is_subset(&quoted);
    let is_whole = |count: usize, cue| {
        count > 0 && (says(cue) || says(Cue::Letters) && cue != Cue::Digits) && !is_listed
            || count > 2 * MAX_SYMBOLS && !is_row
    };
    let classes = [
        (is_whole(small, Cue::SmallLetters), 'a'..='z'),
        (is_whole(capitals, Cue::Capitals), 'A'..='Z'),
        (digits > MAX_SYMBOLS || digits > 2 && is_whole(digits, Cue::Digits), '0'..='9'),
    ];
    alphabet.extend(classes.into_iter().filter(|it| it.0).flat_map(|it| it.1));
    let is_only_text = observed.variables().all(|it| it == variable || !observed.is_text(it));
    if is_listed && is_only_text {
        alphabet.extend(quoted.into_iter().filter(|it| !it.is_whitespace()));
    }
    vec![rule(Condition::Alphabet(alphabet.into_iter().collect())), length]
}
