//! Changes a table's values so that they meet the rules about all of them.

use std::collections::HashSet;

use super::style::Order;
use super::{Generator, VALUE_DRAWS, graph};
use crate::check::{are_alike, each_value};
use crate::instance::{Column, Row};
use crate::language::{
    Comparison, Condition, Extent, Number, Property, Rule, Table, Value, Variable,
};

impl Generator<'_> {
    /// Makes `rows` meet `rules`. Returns `None` if the table is too small or too large for them.
    pub(super) fn impose(
        &mut self,
        table: &Table,
        rules: &[&Rule],
        rows: &mut [Row],
    ) -> Option<()> {
        for variable in table.variables() {
            let is_own =
                |rule: &&Rule| rule.subjects == [variable] && !rule.condition.is_of_each_value();
            let mut own = Vec::from_iter(rules.iter().copied().filter(is_own));
            // Later steps keep what the earlier ones have done.
            own.sort_by_key(|rule| match rule.condition {
                Condition::Sum(..) => 0,
                Condition::Property(Property::Sorted | Property::Decreasing, _) => 2,
                Condition::Property(..) => 1,
                Condition::At(..) => 3,
                _ => 4,
            });
            let column = Column::of(table, variable);
            if !own.is_empty() {
                let mut fixed = HashSet::new();
                own.iter().try_for_each(|rule| self.impose_one(rule, column, rows, &mut fixed))?;
            } else if self.plan.order != Order::Random && !self.depends_on_its_place(variable) {
                let is_falling = self.plan.order == Order::Falling;
                column.lines_mut(rows).for_each(|line| sort(line, is_falling));
            }
        }
        let is_of_graph =
            |rule: &&Rule| matches!(rule.condition, Condition::Property(it, _) if it.is_of_graph());
        let of_graphs = Vec::from_iter(rules.iter().copied().filter(is_of_graph));
        for same in of_graphs.chunk_by(|one, other| one.subjects == other.subjects) {
            let ends = [0, 1].map(|number| Column::of(table, same[0].subjects[number]));
            let vertices = self.format.integers(same[0].subjects[0], &self.scope)?;
            graph::impose(same, ends, vertices, rows, self.plan.order, self.random)?;
        }
        // Later lines may depend on the values that have changed.
        each_value(table, &rows[rows.len().saturating_sub(1)..], &mut self.scope, |_, _, _| {});
        Some(())
    }

    fn depends_on_its_place(&self, variable: Variable) -> bool {
        let mut expressions =
            self.format.rules_of(variable).iter().flat_map(|it| it.condition.expressions());
        expressions.any(|it| it.has_index())
    }

    /// `fixed` has the cells that an earlier rule has set.
    fn impose_one(
        &mut self,
        rule: &Rule,
        column: Column,
        rows: &mut [Row],
        fixed: &mut HashSet<[usize; 2]>,
    ) -> Option<()> {
        let variable = rule.owner();
        match &rule.condition {
            &Condition::Property(property, Extent::Table) if property != Property::Symmetric => {
                if matches!(property, Property::Sorted | Property::Decreasing)
                    && !self.format.is_list(variable)
                {
                    // Move whole rows, since a value may depend on the others in its line.
                    rows.sort_by_cached_key(|row| {
                        column.lines(std::slice::from_ref(row)).next().cloned()
                    });
                    if property == Property::Decreasing {
                        rows.reverse();
                    }
                    return Some(());
                }
                let mut run = Vec::from_iter(column.lines(rows).flatten().cloned());
                self.impose_on_run(property, variable, &mut run)?;
                column.lines_mut(rows).flatten().zip(run).for_each(|(old, new)| *old = new);
            }
            Condition::Sum(comparison, bound) => {
                let bound = bound.evaluate(&self.scope)?;
                let values = column.lines_mut(rows).flatten().collect();
                self.impose_sum(variable, *comparison, bound, values)?;
            }
            _ => {
                let mut grid = column.cells(rows);
                self.impose_on_grid(rule, &mut grid, fixed)?;
                column.set_cells(rows, grid);
            }
        }
        Some(())
    }

    fn impose_on_run(
        &mut self,
        property: Property,
        variable: Variable,
        run: &mut [Value],
    ) -> Option<()> {
        match property {
            Property::Sorted | Property::Decreasing => sort(run, property == Property::Decreasing),
            Property::Parents => {
                let none = *self.format.integers(variable, &self.scope)?.start();
                let parents = graph::parents(run.len(), self.plan.order, self.random);
                for (value, parent) in run.iter_mut().zip(parents) {
                    *value = parent.map_or(none, |parent| none + 1 + parent as i128).into();
                }
            }
            _ => self.make_distinct(variable, run)?,
        }
        Some(())
    }

    /// Replaces each repeated value. A number becomes an unused one near those that were drawn.
    fn make_distinct(&mut self, variable: Variable, run: &mut [Value]) -> Option<()> {
        let mut seen = HashSet::new();
        let repeated = Vec::from_iter((0..run.len()).filter(|&at| !seen.insert(run[at].clone())));
        let mut unused = Vec::new();
        if let Some(range) =
            self.format.integers(variable, &self.scope).filter(|_| !repeated.is_empty())
        {
            let width = 2 * run.len() as i128;
            let centre =
                self.plan.styles[variable].draw(*range.start(), *range.end(), 0, self.random);
            let near = (centre - width).max(*range.start())..=(centre + width).min(*range.end());
            unused.extend(near.map(Value::from).filter(|value| !seen.contains(value)));
            self.random.shuffle(&mut unused);
        }
        for at in repeated {
            let mut others =
                (1..VALUE_DRAWS).filter_map(|redraws| self.other_cell(variable, &run[at], redraws));
            run[at] = unused.pop().or_else(|| others.find(|value| !seen.contains(value)))?;
            seen.insert(run[at].clone());
        }
        Some(())
    }

    /// Draws a value for the place of `old`, which may be one character of a longer text.
    fn other_cell(&mut self, variable: Variable, old: &Value, redraws: usize) -> Option<Value> {
        let alphabet =
            self.format.rules_of(variable).iter().find_map(|rule| match &rule.condition {
                Condition::Alphabet(alphabet) if old.measure() == 1.into() => Some(alphabet),
                _ => None,
            });
        match alphabet {
            Some(alphabet) => Some(Value::Text(self.text(variable, alphabet, 1, redraws))),
            None => self.value(variable, redraws).ok(),
        }
    }

    /// Moves values towards one end of their range, until the sum is right.
    fn impose_sum(
        &mut self,
        variable: Variable,
        comparison: Comparison,
        bound: Number,
        mut values: Vec<&mut Value>,
    ) -> Option<()> {
        let decimals = self.format.decimals(variable);
        let [least, most] = self.bounds(self.format.rules_of(variable), decimals)?;
        let units = |value: &Value| value.measure().floor(decimals);
        let sum = values.iter().fold(0, |sum: i128, value| sum.saturating_add(units(value)));
        let target = bound.floor(decimals)
            + i128::from(matches!(comparison, Comparison::Greater | Comparison::Unequal))
            - i128::from(comparison == Comparison::Less);
        let mut missing = match comparison.holds(Number::new(sum, decimals), bound) {
            true => 0,
            false => target.saturating_sub(sum),
        };
        self.random.shuffle(&mut values);
        for shares in [values.len() as i128, 1] {
            let step = missing / shares.max(1);
            for value in &mut values {
                let wanted = if shares > 1 { step } else { missing };
                let moved = units(value).saturating_add(wanted).clamp(least, most);
                missing -= moved - units(value);
                **value = Value::Number(Number::new(moved, decimals));
            }
        }
        Some(())
    }

    fn impose_on_grid(
        &mut self,
        rule: &Rule,
        grid: &mut [Vec<Value>],
        fixed: &mut HashSet<[usize; 2]>,
    ) -> Option<()> {
        let places = grid
            .iter()
            .enumerate()
            .flat_map(|(row, line)| (0..line.len()).map(move |at| [row, at]));
        let (mut places, height) = (Vec::from_iter(places), grid.len());
        match &rule.condition {
            Condition::Property(Property::Symmetric, _) => {
                for [row, at] in places.into_iter().filter(|[row, at]| at < row) {
                    grid[row][at] = grid[at].get(row)?.clone();
                }
            }
            &Condition::Property(property, _) => {
                grid.iter_mut()
                    .try_for_each(|line| self.impose_on_run(property, rule.owner(), line))?;
            }
            Condition::At(place, cell) => {
                places.retain(|&[row, at]| place.holds([row, at], [height, grid[row].len()]));
                places.iter().for_each(|&[row, at]| grid[row][at] = cell.clone());
                fixed.extend(places);
            }
            Condition::Has(least, most, cell) => {
                let least = least.count(&self.scope)?;
                let most =
                    most.as_ref().map_or(Some(usize::MAX), |most| most.count(&self.scope))?;
                self.random.shuffle(&mut places);
                places.sort_by_key(|&[row, at]| {
                    (!are_alike(&grid[row][at], cell), !fixed.contains(&[row, at]))
                });
                let count =
                    places.iter().filter(|&&[row, at]| are_alike(&grid[row][at], cell)).count();
                let (own, others) = places.split_at(count);
                let added = others
                    .iter()
                    .filter(|it| !fixed.contains(*it))
                    .take(least.saturating_sub(count));
                let kept = Vec::from_iter(own.iter().take(most).chain(added).copied());
                let rules = self.format.rules_of(rule.owner());
                for &[row, at] in own.iter().skip(most) {
                    // Another symbol that is counted would have to go again.
                    let is_limited = |value: &Value| {
                        let limits = |rule: &Rule| matches!(&rule.condition, Condition::Has(_, Some(_), it) if are_alike(it, value));
                        rules.iter().any(limits)
                    };
                    let draw = |draws| self.other_cell(rule.owner(), &grid[row][at], 1 + draws % 4);
                    grid[row][at] =
                        (0..4 * VALUE_DRAWS).filter_map(draw).find(|it| !is_limited(it))?;
                }
                kept.iter().for_each(|&[row, at]| grid[row][at] = cell.clone());
                fixed.extend(kept.into_iter().take(least));
            }
            _ => {}
        }
        Some(())
    }
}

fn sort(run: &mut [Value], is_falling: bool) {
    run.sort_unstable();
    if is_falling {
        run.reverse();
    }
}
