//! Proposes what a line may look like. The search tests each proposal on the samples.

use super::Evidence;
use super::structure::Prefix;
use crate::language::{Count, Expression, Field, Kind, Number, Operator, Value, Variable};
use crate::read::Cursor;

const MAX_SINGLES: usize = 10;
const MAX_CHOICES: usize = 14;
/// A count is made of one or two of the latest variables.
const COUNT_VARIABLES: usize = 6;
/// The shapes of a table are proposed from this many of its lines in each sample.
const MAX_LINES: usize = 200;

const SINGLE_COST: f64 = 1.0;
const LIST_COST: f64 = 1.9;
const FIXED_LIST_COST: f64 = 4.2;
const OPEN_LIST_COST: f64 = 6.5;
const PHRASE_COST: f64 = 2.5;
const CHOICE_COST: f64 = 2.0;

/// The fields of a table, with the kinds of the variables that it adds.
pub struct LineShape {
    pub choices: Vec<Vec<Field>>,
    pub kinds: Vec<Kind>,
    pub cost: f64,
}

/// Returns the counts that can be made of `scalars`, with their costs. Those in `used` cost more.
pub fn count_candidates(scalars: &[Variable], used: &[Variable]) -> Vec<(Expression, f64)> {
    use Operator::{Add, Multiply, Power, Subtract};
    let latest = &scalars[scalars.len().saturating_sub(COUNT_VARIABLES)..];
    let mut counts = Vec::new();
    for (place, &variable) in latest.iter().enumerate() {
        let own = || Expression::Variable(variable);
        let two_to_it = || Expression::from(2).binary(Power, own());
        let forms = [
            (own(), 0.0),
            (own().binary(Subtract, 1), 1.2),
            (own().binary(Add, 1), 3.6),
            (Expression::from(2).binary(Multiply, own()), 2.5),
            (own().binary(Multiply, own()), 3.0),
            (two_to_it(), 3.0),
            (two_to_it().binary(Subtract, 1), 3.5),
        ];
        let reuse = if used.contains(&variable) { 0.3 } else { 0.0 };
        counts.extend(forms.map(|(count, cost)| (count, cost + reuse)));
        for &earlier in &latest[..place] {
            let with = |operator| (Expression::Variable(earlier).binary(operator, own()), 4.0);
            counts.extend([Add, Multiply].map(with));
        }
    }
    counts
}

/// Returns the shapes that the lines of a table with that `count` may have, from where `prefix` is.
pub fn line_shapes(prefix: &Prefix, count: Option<&Count>, evidence: &Evidence) -> Vec<LineShape> {
    let lines_of = |cursor: &Cursor| match count {
        None => 1,
        Some(Count::Exactly(count)) => count.count(&cursor.scope).unwrap_or(0),
        Some(Count::Until(last)) => {
            cursor.rest().iter().take_while(|line| line.trim() != last).count()
        }
        Some(Count::UntilEnd) => cursor.rest().len(),
    };
    let mut lines = Vec::new();
    for cursor in &prefix.cursors {
        let own = cursor.rest().iter().take(lines_of(cursor).min(MAX_LINES));
        lines.extend(own.map(|line| (cursor, Vec::from_iter(line.split_whitespace()))));
    }
    let Some((cursor, words)) = lines.iter().find(|it| !it.1.is_empty()).or(lines.first()) else {
        return Vec::new();
    };
    let first = prefix.kinds.len();
    let shape = |before: usize, middle: Option<Field>, after: usize, cost: f64| {
        let middle_count = usize::from(middle.is_some());
        let singles = |from: usize, count: usize| (from..from + count).map(Field::Single);
        let fields = singles(first, before)
            .chain(middle)
            .chain(singles(first + before + middle_count, after));
        let kinds = vec![Kind::Number; before + middle_count + after];
        LineShape {
            choices: vec![fields.collect()],
            kinds,
            cost: cost + SINGLE_COST * (before + after) as f64,
        }
    };
    let list = |before: usize, count, after, cost| {
        shape(before, Some(Field::List(first + before, count)), after, cost)
    };

    let mut shapes = Vec::new();
    let is_even = lines.iter().all(|it| it.1.len() == words.len());
    if is_even && words.len() <= MAX_SINGLES && (count.is_none() || !words.is_empty()) {
        shapes.push(shape(words.len(), None, 0, 0.0));
    }
    if is_even && words.len() > 3 {
        shapes.push(list(
            0,
            Count::Exactly((words.len() as i128).into()),
            0,
            if evidence.facts.value_counts.contains(&words.len()) {
                LIST_COST + 0.1
            } else {
                FIXED_LIST_COST
            },
        ));
    }
    for (before, after) in [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (3, 0)] {
        let Some(length) = words.len().checked_sub(before + after) else { continue };
        let mut scope = cursor.scope.clone();
        (0..before).for_each(|at| scope.set(first + at, &Value::parse(words[at])));
        let numeric =
            (0..before).filter(|&at| Number::parse(words[at]).is_some()).map(|at| first + at);
        let scalars = Vec::from_iter(prefix.scalars.iter().copied().chain(numeric));
        let mut counts = count_candidates(&scalars, &prefix.counts);
        if count.is_some() {
            scope.index = 1;
            counts.push((Expression::Index, 1.5));
        }
        for (length_of, cost) in counts.into_iter().filter(|it| it.0.count(&scope) == Some(length))
        {
            // Lines of one length say little for a count that each of them has for itself.
            let is_own = length_of.variables().iter().any(|&it| it >= first);
            let doubt = if is_own && is_even { 1.2 } else { 0.0 };
            // A few values in a line match a count by chance, and then another value has no part to play.
            let has_spare = prefix.scalars.iter().any(|it| {
                !length_of.variables().contains(it)
                    && count.is_some_and(|count| !count.mentions(*it))
            });
            let is_chance = is_even && words.len() <= 3 && has_spare;
            let doubt =
                doubt + if is_chance { 1.2 } else { 0.2 * f64::from(u8::from(count.is_some())) };
            // A value beside a list is more often a part of it.
            let extras = if is_own { after } else { before + after };
            let extra = extras as f64 * if length_of.lone_variable().is_some() { 1.0 } else { 2.5 };
            shapes.push(list(
                before,
                Count::Exactly(length_of),
                after,
                LIST_COST + cost + doubt + extra,
            ));
        }
    }
    let has_word = |from: usize| {
        lines.iter().any(|it| it.1.iter().skip(from).any(|it| it.parse::<f64>().is_err()))
    };
    for before in 0..words.len().min(3) {
        let last = words[words.len() - 1];
        if !is_even
            && ["0", "-1"].contains(&last)
            && lines.iter().all(|it| it.1.last() == Some(&last))
        {
            shapes.push(list(
                before,
                Count::Until(last.into()),
                0,
                LIST_COST + 2.5 - before as f64 * 0.9,
            ));
        }
        if has_word(before) && lines.iter().any(|it| it.1.len() > before + 1) {
            let mut phrase = shape(
                before,
                Some(Field::Single(first + before)),
                0,
                PHRASE_COST + if is_even { 1.0 } else { 0.0 },
            );
            phrase.kinds[before] = Kind::Phrase;
            shapes.push(phrase);
        }
    }
    shapes.extend((!is_even).then(|| list(0, Count::UntilEnd, 0, OPEN_LIST_COST)));
    let lines = Vec::from_iter(lines.iter().map(|it| &it.1[..]));
    shapes.extend(commands(&lines, first, evidence).filter(|_| count.is_some()));
    shapes
}

/// Returns one choice for each first word, if lines with the same first word have as many words.
fn commands(lines: &[&[&str]], first: Variable, evidence: &Evidence) -> Option<LineShape> {
    let mut commands: Vec<(&str, usize)> = Vec::new();
    for line in lines {
        let (&name, arguments) = line.split_first()?;
        match commands.iter().find(|it| it.0 == name) {
            Some(&(_, count)) if count != arguments.len() => return None,
            Some(_) => {}
            None => commands.push((name, arguments.len())),
        }
    }
    let is_even = commands.iter().all(|it| it.1 == commands[0].1);
    let is_code = |name: &str| {
        Number::parse(name).is_none_or(|it| (Number::from(0)..=9.into()).contains(&it))
    };
    let is_plausible = (2..=MAX_CHOICES).contains(&commands.len())
        && commands.iter().all(|it| is_code(it.0) && it.1 <= MAX_SINGLES)
        && (!is_even || commands[0].1 > 0 && commands.len() <= 3 && lines.len() > commands.len());
    commands.sort_unstable();
    let mut next = first;
    let choice = |&(name, count): &(&str, usize)| {
        next += count;
        [Field::Literal(name.into())]
            .into_iter()
            .chain((next - count..next).map(Field::Single))
            .collect()
    };
    let choices = commands.iter().map(choice).collect();
    let widest = commands.iter().map(|it| it.1).max()?;
    // A first word of letters is a command more often than a value.
    let is_named =
        |name| !evidence.statement.has_prose() || evidence.statement.input.contains(name);
    let are_words = commands.iter().all(|it| Number::parse(it.0).is_none() && is_named(it.0))
        && lines.len() > commands.len();
    let cost = if are_words { -0.5 } else { CHOICE_COST }
        + SINGLE_COST * (1 + widest) as f64
        + 0.1 * commands.len() as f64;
    // Numbered commands go 1, 2, 3.
    let last = commands.iter().filter_map(|it| it.0.parse::<usize>().ok()).max().unwrap_or(0);
    let cost = cost + 2.0 * last.saturating_sub(commands.len()) as f64;
    is_plausible.then(|| LineShape { choices, kinds: vec![Kind::Number; next - first], cost })
}
