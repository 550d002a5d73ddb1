//! Proposes what a line may look like. The search tests each proposal on the samples.

use super::Evidence;
use super::structure::Prefix;
use crate::language::{Count, Expression, Field, Kind, Number, Operator, Scope, Value, Variable};
use crate::read::Cursor;

const MAX_SINGLES: usize = 10;
const MAX_CHOICES: usize = 14;
/// A count is made of one or two of the latest variables.
const COUNT_VARIABLES: usize = 6;
/// The shapes of a table are proposed from this many of its lines in each sample.
const MAX_LINES: usize = 200;

/// Up to this many values in a line are seldom a list.
const FEW_VALUES: usize = 3;

const SINGLE_COST: f64 = 1.0;
const LIST_COST: f64 = 1.9;
/// For a list of fixed length, which the statement has or lacks.
const STATED_LIST_COST: f64 = 2.0;
const FIXED_LIST_COST: f64 = 4.2;
/// For a list up to a word, and up to the end of its line.
const ENDED_LIST_COST: f64 = 4.4;
const OPEN_LIST_COST: f64 = 6.5;
const GRID_COST: f64 = 0.2;
const INDEX_COST: f64 = 1.5;
const CHANCE_COST: f64 = 1.2;
/// For a value beside a list whose count is a lone variable, and beside any other.
const EXTRA_VALUE_COSTS: [f64; 2] = [1.0, 2.5];
/// For a text whose lines have different numbers of words, and the same.
const PHRASE_COSTS: [f64; 2] = [2.5, 3.5];
const CHOICE_COST: f64 = 2.0;

/// The first lines of a table in every sample, as words.
struct TableLines<'a> {
    prefix: &'a Prefix<'a>,
    count: Option<&'a Count>,
    lines: &'a [&'a [&'a str]],
    /// One line that is not empty, with the values before it.
    words: &'a [&'a str],
    scope: &'a Scope,
    /// Whether all have as many words.
    is_even: bool,
}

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
    let Some(example) =
        lines.iter().position(|it| !it.1.is_empty()).or((!lines.is_empty()).then_some(0))
    else {
        return Vec::new();
    };
    let scope = &lines[example].0.scope;
    let lines = Vec::from_iter(lines.iter().map(|it| &it.1[..]));
    let is_even = lines.iter().all(|line| line.len() == lines[example].len());
    let table = TableLines { prefix, count, words: lines[example], scope, is_even, lines: &lines };
    let commands = commands(&lines, prefix.kinds.len(), evidence).filter(|_| count.is_some());
    let mut shapes = table.fixed(evidence);
    shapes.extend(table.counted_lists());
    shapes.extend(table.open_ended());
    shapes.extend(commands);
    shapes
}

impl TableLines<'_> {
    /// Returns a line of single values, with one more field among them.
    fn shape(&self, before: usize, middle: Option<Field>, after: usize, cost: f64) -> LineShape {
        let (first, added) = (self.prefix.kinds.len(), before + usize::from(middle.is_some()));
        let singles = |from: usize, count: usize| (from..from + count).map(Field::Single);
        let fields = singles(first, before).chain(middle).chain(singles(first + added, after));
        let kinds = vec![Kind::Number; added + after];
        let cost = cost + SINGLE_COST * (before + after) as f64;
        LineShape { choices: vec![fields.collect()], kinds, cost }
    }

    fn list(&self, before: usize, count: Count, after: usize, cost: f64) -> LineShape {
        self.shape(before, Some(Field::List(self.prefix.kinds.len() + before, count)), after, cost)
    }

    /// Returns the shapes in which every line has as many values.
    fn fixed(&self, evidence: &Evidence) -> Vec<LineShape> {
        let (width, mut shapes) = (self.words.len(), Vec::new());
        if self.is_even && width <= MAX_SINGLES && (self.count.is_none() || width > 0) {
            shapes.push(self.shape(width, None, 0, 0.0));
        }
        if self.is_even && width > FEW_VALUES {
            let cost = if evidence.facts.value_counts.contains(&width) {
                STATED_LIST_COST
            } else {
                FIXED_LIST_COST
            };
            shapes.push(self.list(0, Count::fixed(width), 0, cost));
        }
        shapes
    }

    /// Returns the shapes with a list whose length an earlier value gives.
    fn counted_lists(&self) -> Vec<LineShape> {
        let (Self { prefix, words, .. }, mut shapes) = (self, Vec::new());
        let first = prefix.kinds.len();
        for (before, after) in [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (3, 0)] {
            let Some(length) = words.len().checked_sub(before + after) else { continue };
            let mut scope = self.scope.clone();
            (0..before).for_each(|at| scope.set(first + at, &Value::parse(words[at])));
            let numeric =
                (0..before).filter(|&at| Number::parse(words[at]).is_some()).map(|at| first + at);
            let scalars = Vec::from_iter(prefix.scalars.iter().copied().chain(numeric));
            let mut counts = count_candidates(&scalars, &prefix.counts);
            if self.count.is_some() {
                scope.index = 1;
                counts.push((Expression::Index, INDEX_COST));
            }
            for (count, cost) in counts.into_iter().filter(|it| it.0.count(&scope) == Some(length))
            {
                let cost = LIST_COST + cost + self.coincidence_cost(&count, before, after);
                shapes.push(self.list(before, Count::Exactly(count), after, cost));
            }
        }
        shapes
    }

    /// Returns the cost of the ways in which a list may have that `length` only by chance.
    fn coincidence_cost(&self, length: &Expression, before: usize, after: usize) -> f64 {
        // Lines of one width say little for a count that each of them has for itself.
        let is_own = length.variables().iter().any(|&it| it >= self.prefix.kinds.len());
        let own = if is_own && self.is_even { CHANCE_COST } else { 0.0 };
        // A few values match a count by chance, and then another value has no part to play.
        let is_spare = |it: &Variable| {
            !length.variables().contains(it) && self.count.is_some_and(|count| !count.mentions(*it))
        };
        let is_chance = self.is_even
            && self.words.len() <= FEW_VALUES
            && self.prefix.scalars.iter().any(is_spare);
        let width = if is_chance { CHANCE_COST } else { self.count.map_or(0.0, |_| GRID_COST) };
        // A value beside a list is more often a part of it, above all if the count is one short.
        let extras = if is_own { after } else { before + after };
        own + width
            + extras as f64 * EXTRA_VALUE_COSTS[usize::from(length.lone_variable().is_none())]
    }

    /// Returns the shapes that end in a list with no count, or in a text with spaces.
    fn open_ended(&self) -> Vec<LineShape> {
        let (Self { lines, words, .. }, mut shapes) = (self, Vec::new());
        for before in 0..words.len().min(FEW_VALUES) {
            let last = words[words.len() - 1];
            if !self.is_even
                && ["0", "-1"].contains(&last)
                && lines.iter().all(|it| it.last() == Some(&last))
            {
                // Nothing tells a value before such a list from its first, so that costs little.
                let cost = ENDED_LIST_COST - 0.9 * SINGLE_COST * before as f64;
                shapes.push(self.list(before, Count::Until(last.into()), 0, cost));
            }
            let has_word = lines
                .iter()
                .any(|line| line.iter().skip(before).any(|it| it.parse::<f64>().is_err()));
            if has_word && lines.iter().any(|line| line.len() > before + 1) {
                let text = Field::Single(self.prefix.kinds.len() + before);
                let mut phrase =
                    self.shape(before, Some(text), 0, PHRASE_COSTS[usize::from(self.is_even)]);
                phrase.kinds[before] = Kind::Phrase;
                shapes.push(phrase);
            }
        }
        shapes.extend((!self.is_even).then(|| self.list(0, Count::UntilEnd, 0, OPEN_LIST_COST)));
        shapes
    }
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
