//! Reads what a statement says of its variables: their order, their bounds, and which are counts.

use super::Statement;
use super::prose::{Token, sentences};
use super::terms::{Names, Term, terms};
use crate::language::{Comparison, Expression, Number, Operator, Variable};

use Comparison::{AtLeast, AtMost, Greater, Less};

const MAX_CHAINED: usize = 40;
/// What follows a bound in Korean. A particle may come first, and a word need only start so.
const AFTER_BOUND: [(&str, Comparison); 18] = [
    ("보다 작거나", AtMost),
    ("보다 적거나", AtMost),
    ("보다 같거나 작", AtMost),
    ("보다 크지", AtMost),
    ("보다 크거나", AtLeast),
    ("보다 같거나 크", AtLeast),
    ("보다 같거나 큰", AtLeast),
    ("보다 작지", AtLeast),
    ("보다 작", Less),
    ("보다 크", Greater),
    ("보다 큰", Greater),
    ("이하", AtMost),
    ("이내", AtMost),
    ("넘지", AtMost),
    ("초과하지", AtMost),
    ("이상", AtLeast),
    ("미만", Less),
    ("초과", Greater),
];
const BEFORE_BOUND: [(&str, Comparison); 22] = [
    ("최대", AtMost),
    ("많아야", AtMost),
    ("최소", AtLeast),
    ("적어도", AtLeast),
    ("at most", AtMost),
    ("up to", AtMost),
    ("not exceed", AtMost),
    ("not exceeding", AtMost),
    ("never exceed", AtMost),
    ("no more than", AtMost),
    ("not more than", AtMost),
    ("no greater than", AtMost),
    ("not greater than", AtMost),
    ("no larger than", AtMost),
    ("no longer than", AtMost),
    ("less than or equal to", AtMost),
    ("at least", AtLeast),
    ("no less than", AtLeast),
    ("greater than or equal to", AtLeast),
    ("less than", Less),
    ("smaller than", Less),
    ("greater than", Greater),
];
/// Words for a kind of number, with its least value.
const KINDS_OF_NUMBER: [(&str, i128); 7] = [
    ("음이 아닌", 0),
    ("non negative", 0),
    ("nonnegative", 0),
    ("자연수", 1),
    ("양의", 1),
    ("양수", 1),
    ("positive", 1),
];
const PARTICLES: [&str; 6] = ["을", "를", "개", "개를", "이", "가"];
const LENGTH_UNITS: [&str; 7] = ["자", "글자", "문자", "characters", "letters", "symbols", "자리"];
const LENGTH_WORDS: [&str; 2] = ["길이", "length"];
const MAGNITUDE_WORDS: [&str; 3] = ["절댓값", "절대값", "absolute"];
/// What follows the name of a count.
const COUNTED: [&str; 17] = [
    "개",
    "줄",
    "명",
    "행",
    "쌍",
    "가지",
    "마리",
    "장",
    "lines",
    "rows",
    "integers",
    "numbers",
    "space",
    "test",
    "cases",
    "characters",
    "following",
];
/// The words for the numbers from four on, in Korean and in English.
const NUMERALS: [&str; 7] = [
    "네 넷째 four",
    "다섯 다섯째 five",
    "여섯 여섯째 six",
    "일곱 일곱째 seven",
    "여덟 여덟째 eight",
    "아홉 아홉째 nine",
    "열 열째 ten",
];
/// The ends of Korean words that look like a sentence's topic, and are none.
const NO_TOPICS: [&str; 16] = [
    "에는",
    "에서는",
    "부터는",
    "하는",
    "되는",
    "있는",
    "없는",
    "내는",
    "지는",
    "않는",
    "않은",
    "같은",
    "작은",
    "넘는",
    "또는",
    "혹은",
];
/// The words that lead on to the input's next line, in a sentence that speaks of a line.
const NEXT_LINE: [&str; 19] = [
    "첫",
    "둘째",
    "두",
    "셋째",
    "세",
    "넷째",
    "네",
    "다음",
    "이어",
    "이후",
    "마지막",
    "그",
    "first",
    "second",
    "third",
    "next",
    "following",
    "last",
    "then",
];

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
    /// Each sentence about the input, in small letters, with the variables in it.
    pub sentences: Vec<(String, Vec<Variable>)>,
    pub quoted: Vec<String>,
    /// The nouns that have stood before a variable, as "cost" does in "cost w".
    nouns: Vec<(String, Variable)>,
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
            facts.note_chains(&terms);
            let chained = facts.relations.len();
            facts.note_phrases(&terms, None);
            // In a story, "at most K" is a part of the task more often than of the input.
            let phrased = facts.relations.split_off(chained);
            let is_bounded = |name: &Expression| {
                facts.relations[..stated].iter().any(|it| it.left == *name || it.right == *name)
            };
            let kept = Vec::from_iter(
                phrased
                    .into_iter()
                    .filter(|it| it.right.constant().is_some() && !is_bounded(&it.left)),
            );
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
            let spelled = NUMERALS
                .iter()
                .position(|it| it.split(' ').any(|it| it == pair[0].word()))
                .map(|it| it + 4);
            let written =
                if let Term::Formula(it) = &pair[0] { it.count(&Default::default()) } else { None };
            let is_counting = match pair[0].word().ends_with('째') || pair[1].word().ends_with('째')
            {
                true => terms[at + 1..].iter().take(2).any(|it| it.word().starts_with("줄까지")),
                false => COUNTED.iter().any(|word| pair[1].word().starts_with(word)),
            };
            let is_line = |term: &Term| {
                ["줄", "행", "lines", "rows"].iter().any(|it| term.word().starts_with(it))
            };
            let counts = if terms[at + 1..].iter().take(3).any(is_line) {
                &mut self.line_counts
            } else {
                &mut self.value_counts
            };
            counts.extend(spelled.or(written).filter(|_| is_counting));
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
            let next = terms[at + 1..].first().map_or("", Term::word);
            match term {
                Term::Quoted(text) => self.quoted.push(text.clone()),
                Term::Formula(formula)
                    if COUNTED.iter().any(|it| next.starts_with(it)) && next != "개수" =>
                {
                    self.counts.extend(formula.variables());
                }
                Term::Formula(formula) => named.extend(formula.variables()),
                _ => {}
            }
            let is_index = ["번", "th"].iter().any(|it| next.starts_with(it) && next != "the");
            let is_counting = COUNTED.iter().any(|it| next.starts_with(it))
                && self.mentions.iter().any(|it| Some(it.name) == term.name());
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
            let (left, right) =
                (operands(terms[..at].iter().rev(), true), operands(terms[at + 1..].iter(), false));
            let most = if comparison == Comparison::Unequal { 1 } else { usize::MAX };
            let [left, right] =
                [left, right].map(|side| Vec::from_iter(side.into_iter().take(most)));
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

    /// Reads bounds in words. With no `lines`, it keeps only those of a named variable.
    fn note_phrases(&mut self, terms: &[Term], lines: Option<&[usize]>) {
        let mut phrases: Vec<Phrase> = Vec::new();
        for phrase in (0..terms.len()).filter_map(|at| phrase_at(terms, at)) {
            let is_upper = |it: &(Comparison, Expression)| matches!(it.0, AtMost | Less);
            match phrases.last_mut() {
                Some(last) if phrase.start < last.end => {}
                // "At least 1 and at most 9" is one phrase, and so is "a natural number of at most 9".
                Some(last)
                    if phrase.start <= last.end + 5
                        && topic(&terms[last.end..phrase.start]).is_none()
                        && terms[last.end..phrase.start].iter().all(|it| it.name().is_none())
                        && (phrase.is_weak
                            || last
                                .limits
                                .iter()
                                .all(|it| is_upper(it) != is_upper(&phrase.limits[0]))) =>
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
            let has = |words: &[&str], terms: &[Term]| {
                terms.iter().any(|it| words.iter().any(|word| it.word().starts_with(word)))
            };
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
        let is_count = after
            .get(nouns + 1)
            .is_some_and(|it| COUNTED.iter().any(|word| it.word().starts_with(word)));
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

impl Relation {
    fn of(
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
    let mut is_led_on = false;
    let describe = |(at, term): (usize, &Term)| {
        let word = term.word();
        let is_line = word.starts_with('줄') || word.starts_with("line");
        is_led_on |= NEXT_LINE
            .iter()
            .any(|it| word == *it || it.len() > 3 && word.starts_with(it) || word == "첫째");
        let is_counted = terms[..at].iter().rev().take(2).any(|it| it.name().is_some());
        // "From the second line, N lines" goes on only once.
        let has_just_gone_on =
            terms[..at].iter().rev().take(4).any(|it| it.word().starts_with('줄'));
        if is_line && (std::mem::take(&mut is_led_on) || is_counted && at <= 2) && !has_just_gone_on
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

/// Returns the variables of a list such as "N, M and K" at the start of `terms`.
fn listed<'t>(terms: impl Iterator<Item = &'t Term>) -> Vec<Variable> {
    let mut names = Vec::new();
    for term in terms {
        let is_joint = *term == Term::Sign(',') || ["과", "와", "and"].contains(&term.word());
        match term.name() {
            Some(name) => names.push(name),
            None if is_joint && !names.is_empty() => {}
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

/// Returns how many of `terms` spell `phrase`. Its last word may have an ending.
fn spelled(terms: &[Term], phrase: &str) -> Option<usize> {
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
        let word = rest.get(at).map_or("", Term::word);
        LENGTH_UNITS
            .iter()
            .rfind(|unit| {
                word.starts_with(**unit)
                    && !["자연수", "문자열"].iter().any(|it| word.starts_with(it))
            })
            .copied()
    };
    // "At most 5 digits" bounds a number's value.
    let limit = |comparison, bound: &Expression, unit: Option<&str>| match (unit, comparison) {
        (Some("자리"), AtMost) => {
            (Less, Expression::from(10).folded(Operator::Power, bound.clone()))
        }
        _ => (comparison, bound.clone()),
    };
    if let Some((length, least)) =
        KINDS_OF_NUMBER.iter().find_map(|(it, least)| Some((spelled(rest, it)?, *least)))
    {
        return phrase(vec![(AtLeast, least.into())], length, false)
            .map(|it| Phrase { is_weak: true, ..it });
    }
    if let Some((length, comparison)) =
        BEFORE_BOUND.iter().find_map(|(it, own)| Some((spelled(rest, it)?, *own)))
        && let Some(Term::Formula(bound)) = rest.get(length)
    {
        let unit = unit_at(length + 1).or(unit_at(length + 2));
        let is_count = rest
            .get(length + 1)
            .is_some_and(|it| ["번", "줄"].iter().any(|word| it.word().starts_with(word)));
        return phrase(
            vec![limit(comparison, bound, unit)],
            length + 1,
            unit.is_some_and(|it| it != "자리"),
        )
        .filter(|_| !is_count);
    }
    let Term::Formula(bound) = &rest[0] else { return None };
    let unit = unit_at(1);
    let is_of_length = unit.is_some_and(|it| it != "자리");
    let skipped =
        usize::from(unit.is_some() || rest.get(1).is_some_and(|it| PARTICLES.contains(&it.word())));
    if let Some((length, comparison)) = AFTER_BOUND
        .iter()
        .find_map(|(it, own)| Some((spelled(rest.get(1 + skipped..)?, it)?, *own)))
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
