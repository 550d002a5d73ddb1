//! Fits an input to its changed values: it shortens what they count, and moves what they bound.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::instance::{Column, Part, Row};
use crate::language::{
    Comparison, Condition, Count, Field, Format, Item, Number, Scope, Table, Value, Variable,
};

/// What a run loses.
#[derive(Clone)]
pub enum Removal {
    /// Any run that is too long loses the surplus from this place on.
    At(usize),
    /// Of the runs that have no count, that of this number loses a piece.
    Open { run: usize, piece: Range<usize> },
}

impl Default for Removal {
    fn default() -> Self {
        Self::At(usize::MAX)
    }
}

struct Refitter<'a> {
    format: &'a Format,
    removal: &'a Removal,
    scope: Scope,
    /// The lengths of the runs so far that have no count.
    open_lengths: Vec<usize>,
}

/// Returns `None` if a run is now too short.
pub fn refit(format: &Format, parts: &mut [Part], removal: &Removal) -> Option<()> {
    Refitter { format, removal, scope: Scope::default(), open_lengths: Vec::new() }
        .block(&format.items, parts)
}

/// Returns the length of each run that has no count, in the order that [`Removal::Open`] has.
pub fn open_lengths(format: &Format, parts: &[Part]) -> Vec<usize> {
    let removal = &Removal::default();
    let mut refitter =
        Refitter { format, removal, scope: Scope::default(), open_lengths: Vec::new() };
    refitter.block(&format.items, &mut parts.to_vec());
    refitter.open_lengths
}

impl Refitter<'_> {
    fn block(&mut self, items: &[Item], parts: &mut [Part]) -> Option<()> {
        for pair in items.iter().zip(parts) {
            match pair {
                (Item::Table(table), Part::Rows(rows)) => self.table(table, rows)?,
                (Item::Cases(count, body), Part::Cases(cases)) => {
                    self.fit(count, cases)?;
                    cases.iter_mut().try_for_each(|case| self.block(body, case))?;
                }
                _ => unreachable!("the parts were made for these items"),
            }
        }
        Some(())
    }

    fn fit<T>(&mut self, count: &Count, run: &mut Vec<T>) -> Option<()> {
        if let Count::Exactly(count) = count {
            return self.shorten(run, count.count(&self.scope)?);
        }
        self.open_lengths.push(run.len());
        if let Removal::Open { run: number, piece } = self.removal
            && number + 1 == self.open_lengths.len()
        {
            run.drain(piece.clone());
        }
        Some(())
    }

    fn shorten<T>(&self, run: &mut Vec<T>, length: usize) -> Option<()> {
        let surplus = run.len().checked_sub(length)?;
        let start = if let Removal::At(start) = *self.removal { start.min(length) } else { length };
        run.drain(start..start + surplus);
        Some(())
    }

    fn table(&mut self, table: &Table, rows: &mut Vec<Row>) -> Option<()> {
        table.count.iter().try_for_each(|count| self.fit(count, rows))?;
        // A range that depends on the line has no value in this scope.
        let outer = self.scope.without(table.variables());
        for (row, number) in rows.iter_mut().zip(1..) {
            self.scope.index = number;
            for (field, values) in table.choices[row.choice].iter().zip(&mut row.fields) {
                match field {
                    Field::Single(variable) => self.scope.set(*variable, &values[0]),
                    Field::List(_, count) => self.fit(count, values)?,
                    Field::Literal(_) => {}
                }
            }
        }
        if rows.iter().flat_map(|row| &row.fields).any(|values| values.len() > 1)
            || table.count.is_some()
        {
            self.renumber(table, rows, &outer);
        }
        for (row, number) in rows.iter_mut().zip(1..) {
            for (field, values) in table.choices[row.choice].iter().zip(&mut row.fields) {
                let Some(variable) = field.variable() else { continue };
                for (value, place) in values.iter_mut().zip(1..) {
                    self.scope.index =
                        if matches!(field, Field::List(..)) { place } else { number };
                    self.fit_value(variable, value)?;
                    self.scope.set(variable, value);
                }
            }
        }
        table
            .variables()
            .try_for_each(|variable| self.fit_sum(variable, Column::of(table, variable), rows))
    }

    /// Lowers values until their sum is no more than a rule allows.
    fn fit_sum(&self, variable: Variable, column: Column, rows: &mut [Row]) -> Option<()> {
        for rule in self.format.rules_of(variable) {
            let Condition::Sum(Comparison::Equal | Comparison::AtMost, bound) = &rule.condition
            else {
                continue;
            };
            let Some(range) = self.format.integers(variable, &self.scope) else { continue };
            let integers = column.lines(rows).flatten().filter_map(Value::integer);
            let sum = integers.fold(0, i128::saturating_add);
            let mut surplus = sum.saturating_sub(bound.evaluate(&self.scope)?.floor(0)).max(0);
            for value in column.lines_mut(rows).flatten() {
                let Some(old) = value.integer() else { continue };
                let taken = surplus.min(old - range.start()).max(0);
                (*value, surplus) = ((old - taken).into(), surplus - taken);
            }
        }
        Some(())
    }

    /// Closes the gaps among the values that one size bounds, if some are now too large. That keeps a
    /// permutation one, and a graph as it is.
    fn renumber(&self, table: &Table, rows: &mut [Row], outer: &Scope) {
        let mut done = Vec::new();
        for variable in table.variables() {
            let Some(range) = self.format.integers(variable, outer) else { continue };
            let is_alike = |&it: &Variable| self.format.integers(it, outer) == Some(range.clone());
            let group = Vec::from_iter(table.variables().filter(is_alike));
            if done.contains(&group) {
                continue;
            }
            let values = group.iter().flat_map(|&it| Column::of(table, it).lines(rows)).flatten();
            let used = BTreeSet::from_iter(values.filter_map(Value::integer));
            if used.last() > Some(range.end()) {
                let used = Vec::from_iter(used);
                for &variable in &group {
                    for value in Column::of(table, variable).lines_mut(rows).flatten() {
                        let rank = used.partition_point(|&other| Some(other) < value.integer());
                        *value = (range.start() + rank as i128).into();
                    }
                }
            }
            done.push(group);
        }
    }

    fn fit_value(&self, variable: Variable, value: &mut Value) -> Option<()> {
        for rule in self.format.rules_of(variable) {
            match (&rule.condition, &mut *value) {
                (Condition::Range(least, most), Value::Number(number)) => {
                    let decimals = number.decimals();
                    let least = least.evaluate(&self.scope)?.ceiling(decimals);
                    let most = most.evaluate(&self.scope)?.floor(decimals);
                    *number = Number::new(number.floor(decimals).max(least).min(most), decimals);
                }
                (Condition::Length(_, most), Value::Text(text)) => {
                    let mut characters = Vec::from_iter(text.chars());
                    let most = most.count(&self.scope)?;
                    if self.shorten(&mut characters, most).is_some() {
                        *text = String::from_iter(characters);
                    }
                }
                _ => {}
            }
        }
        Some(())
    }
}
