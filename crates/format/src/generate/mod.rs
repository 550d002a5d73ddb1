//! Makes random inputs by a format.
//!
//! Values are drawn one by one within their own rules. Rules about a whole table are then imposed on
//! it. Last, the format validates the text, so what cannot be met gives no input and never a wrong one.

mod graph;
mod impose;
mod schedule;
mod style;

use std::collections::HashSet;

use fastrand::Rng;
pub use schedule::{Phase, Schedule};
use style::{Plan, Style};

use crate::check::allows;
use crate::instance::{Part, Row};
use crate::language::{
    Condition, Count, Field, Format, Item, Number, Property, Rule, Scope, Table, Value, Variable,
};

/// The most values and characters in one input.
const MAX_CELLS: usize = 2_100_000;
/// How often a value is drawn, and a line, before the attempt at the whole input ends.
const VALUE_DRAWS: usize = 24;
const LINE_DRAWS: usize = 12;
/// Attempts at one input end after this many, or once they have drawn this many cells.
const MAX_ATTEMPTS: usize = 40;
const MAX_DRAWN: usize = 3 * MAX_CELLS;

/// Why an attempt has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Failure {
    Unsatisfied,
    TooLarge,
}

type Drawn<T> = Result<T, Failure>;

struct Generator<'a> {
    format: &'a Format,
    random: &'a mut Rng,
    plan: Plan,
    scope: Scope,
    /// How many values and characters have been drawn.
    cells: usize,
}

/// Returns an input of that phase, or `None` if the rules were not met. `progress` goes from 0 to 1
/// within the phase.
pub fn generate(format: &Format, phase: Phase, progress: f64, random: &mut Rng) -> Option<String> {
    let (mut size_limit, mut drawn) = (MAX_CELLS as i128, 0);
    for attempt in 0..MAX_ATTEMPTS {
        let plan = Plan::new(format, phase, progress, attempt, size_limit, random);
        let mut generator = Generator { format, random, plan, scope: Scope::default(), cells: 0 };
        match generator.block(&format.items).map(|parts| format.render(&parts)) {
            Ok(input) if format.validate(&input).is_ok() => return Some(input),
            Err(Failure::TooLarge) => size_limit = size_limit.min(generator.plan.largest_count) / 2,
            _ => {}
        }
        drawn += generator.cells;
        if drawn > MAX_DRAWN {
            break;
        }
    }
    None
}

impl Generator<'_> {
    fn block(&mut self, items: &[Item]) -> Drawn<Vec<Part>> {
        let part = |item: &Item| match item {
            Item::Table(table) => self.table(table).map(Part::Rows),
            Item::Cases(count, body) => {
                let count = self.count(count)?;
                self.repeat(count, |generator, _| generator.block(body)).map(Part::Cases)
            }
        };
        items.iter().map(part).collect()
    }

    fn count(&mut self, count: &Count) -> Drawn<usize> {
        let count = match count {
            Count::Exactly(count) => count.count(&self.scope).ok_or(Failure::Unsatisfied)?,
            _ => self.random.usize(1..=self.plan.open_count),
        };
        self.plan.largest_count = self.plan.largest_count.max(count as i128);
        Ok(count)
    }

    /// Draws `count` things. It stops as soon as their average size shows that they will not fit.
    fn repeat<T>(
        &mut self,
        count: usize,
        mut draw: impl FnMut(&mut Self, usize) -> Drawn<T>,
    ) -> Drawn<Vec<T>> {
        let (start, mut drawn) = (self.cells, Vec::new());
        for number in 1..=count {
            drawn.push(draw(self, number)?);
            let each = ((self.cells - start) / number).max(1);
            if start.saturating_add(each.saturating_mul(count)) > MAX_CELLS {
                return Err(Failure::TooLarge);
            }
        }
        Ok(drawn)
    }

    fn table(&mut self, table: &Table) -> Drawn<Vec<Row>> {
        let count = table.count.as_ref().map_or(Ok(1), |count| self.count(count))?;
        let rules = Vec::from_iter(table.variables().flat_map(|it| self.format.rules_of(it)));
        let is_composite_key =
            |rule: &&Rule| rule.is(Property::Distinct) && rule.subjects.len() > 1;
        let keys = Vec::from_iter(rules.iter().copied().filter(is_composite_key));
        let mut seen = HashSet::new();
        let mut rows = self.repeat(count, |generator, number| {
            for redraws in 0..LINE_DRAWS {
                let row = match generator.row(table, number, redraws) {
                    Err(Failure::Unsatisfied) => continue,
                    row => row?,
                };
                let key = |rule: &Rule| {
                    let fields = table.choices[row.choice].iter().zip(&row.fields);
                    let own = fields.filter(|(field, _)| {
                        field.variable().is_some_and(|it| rule.subjects.contains(&it))
                    });
                    Vec::from_iter(own.flat_map(|(_, values)| values.clone()))
                };
                let mut own_keys = keys.iter().map(|rule| key(rule)).enumerate();
                if own_keys.all(|key| key.1.is_empty() || seen.insert(key)) {
                    return Ok(row);
                }
            }
            Err(Failure::Unsatisfied)
        })?;
        self.impose(table, &rules, &mut rows).ok_or(Failure::Unsatisfied)?;
        Ok(rows)
    }

    fn row(&mut self, table: &Table, number: usize, redraws: usize) -> Drawn<Row> {
        let choice = self.random.usize(..table.choices.len());
        let field = |field: &Field| {
            self.scope.index = number;
            match field {
                Field::Literal(_) => Ok(Vec::new()),
                Field::Single(variable) => Ok(vec![self.value(*variable, redraws)?]),
                Field::List(variable, count) => {
                    let count = self.count(count)?;
                    self.repeat(count, |generator, place| {
                        generator.scope.index = place;
                        generator.value(*variable, redraws)
                    })
                }
            }
        };
        Ok(Row { choice, fields: table.choices[choice].iter().map(field).collect::<Drawn<_>>()? })
    }

    /// Draws a value that satisfies its own rules, and puts it into the scope. The more `redraws`
    /// there have been, the further it strays from its style.
    fn value(&mut self, variable: Variable, redraws: usize) -> Drawn<Value> {
        let (rules, decimals) = (self.format.rules_of(variable), self.format.decimals(variable));
        for redraws in redraws..VALUE_DRAWS {
            let value = self.draw(variable, rules, decimals, redraws)?;
            self.scope.set(variable, &value);
            if rules.iter().all(|rule| allows(&rule.condition, &value, decimals, &self.scope)) {
                return Ok(value);
            }
        }
        Err(Failure::Unsatisfied)
    }

    fn draw(
        &mut self,
        variable: Variable,
        rules: &[Rule],
        decimals: u32,
        redraws: usize,
    ) -> Drawn<Value> {
        self.cells += 1;
        let mut alphabet = None;
        for rule in rules {
            match &rule.condition {
                Condition::OneOf(values) if self.plan.is_size[variable] => {
                    let sizes = values.iter().filter_map(Value::integer);
                    let [least, most] =
                        [sizes.clone().min(), sizes.clone().max()].map(Option::unwrap_or_default);
                    let wanted = self.plan.styles[variable].draw(least, most, redraws, self.random);
                    return Ok(sizes.filter(|&size| size <= wanted).max().unwrap_or(least).into());
                }
                Condition::Template(template) => {
                    let styles = [Style::Uniform, Style::Uniform, Style::Ends];
                    let draw = |least, most| {
                        styles[self.random.usize(..styles.len())].draw(least, most, 0, self.random)
                    };
                    return template.filled(draw).map(Value::Text).ok_or(Failure::Unsatisfied);
                }
                Condition::OneOf(values) => {
                    let number = self.plan.symbol(variable, values.len(), redraws, self.random);
                    return Ok(values[number].clone());
                }
                Condition::Alphabet(own) => alphabet = Some(own),
                _ => {}
            }
        }
        let [least, most] = self.bounds(rules, decimals).ok_or(Failure::Unsatisfied)?;
        let style = self.plan.styles[variable];
        let Some(alphabet) = alphabet else {
            let units = style.draw(least, most, redraws, self.random);
            return Ok(Value::Number(Number::new(units, decimals)));
        };
        let length = style.draw(least.max(1), most.max(1), redraws, self.random);
        self.plan.largest_count = self.plan.largest_count.max(length);
        let length = usize::try_from(length).ok().filter(|&it| it <= MAX_CELLS);
        let length = length.ok_or(Failure::TooLarge)?;
        self.cells += length;
        Ok(Value::Text(self.text(variable, alphabet, length, redraws)))
    }

    /// Returns what all the ranges, or all the lengths, of a variable have in common.
    fn bounds(&self, rules: &[Rule], decimals: u32) -> Option<[i128; 2]> {
        let [mut least, mut most] = [i128::MIN, i128::MAX];
        for rule in rules {
            if let Condition::Range(from, to) | Condition::Length(from, to) = &rule.condition {
                least = least.max(from.evaluate(&self.scope)?.ceiling(decimals));
                most = most.min(to.evaluate(&self.scope)?.floor(decimals));
            }
        }
        (least <= most && least > i128::MIN).then_some([least, most])
    }

    /// Draws a text. A space comes only between two other characters.
    fn text(
        &mut self,
        variable: Variable,
        alphabet: &[char],
        length: usize,
        redraws: usize,
    ) -> String {
        let non_spaces = Vec::from_iter(alphabet.iter().copied().filter(|&it| it != ' '));
        let mut text = String::new();
        for at in 0..length {
            let may_be_space = non_spaces.len() < alphabet.len() && at > 0 && at + 1 < length;
            text.push(match may_be_space && !text.ends_with(' ') && self.random.u8(..4) == 0 {
                true => ' ',
                false => {
                    non_spaces[self.plan.symbol(variable, non_spaces.len(), redraws, self.random)]
                }
            });
        }
        text
    }
}
