//! Applies a format's rules to the values of an input.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use tiltile_i18n::{Language, Localize, printable, say};

use crate::instance::{Column, Part, Row, each_table};
use crate::language::{
    Condition, Expression, Extent, Field, Format, Item, Number, Property, Rule, Scope, Table,
    Value, Variable,
};
use crate::read::lines_of;

/// Why a format does not accept an input. Lines count from 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Violation {
    /// The line does not have that shape.
    Shape {
        line: usize,
        shape: String,
    },
    /// The input has ended where that shape should come.
    TooShort {
        shape: String,
    },
    TooLong {
        line: usize,
    },
    Rule {
        rule: String,
    },
}

impl Localize for Violation {
    fn localize(&self, language: Language) -> String {
        printable(&match self {
            Self::Shape { line, shape } => say!(language, format::wrong_shape, line, shape),
            Self::TooShort { shape } => say!(language, format::too_short, shape),
            Self::TooLong { line } => say!(language, format::too_long, line),
            Self::Rule { rule } => say!(language, format::broken_rule, rule),
        })
    }
}

impl Format {
    pub fn validate(&self, input: &str) -> Result<(), Violation> {
        let parts = self.read(input).map_err(|(at, mismatch)| {
            let shape = match mismatch {
                None => return Violation::TooLong { line: at + 1 },
                Some(Item::Table(table)) => self.shape_text(table),
                Some(Item::Cases(count, _)) => self.repetition(count, "cases"),
            };
            match at < lines_of(input).len() {
                true => Violation::Shape { line: at + 1, shape },
                false => Violation::TooShort { shape },
            }
        })?;
        match self.broken(&self.rules, &parts).first() {
            Some(&number) => Err(Violation::Rule { rule: self.rule_text(&self.rules[number]) }),
            None => Ok(()),
        }
    }

    /// Returns the numbers of those `rules` that the values break. The rules need not be its own.
    pub(crate) fn broken(&self, rules: &[Rule], parts: &[Part]) -> Vec<usize> {
        let mut owned = vec![Vec::new(); self.names.len()];
        for (number, rule) in rules.iter().enumerate() {
            owned[rule.owner()].push((number, rule));
        }
        let decimals =
            Vec::from_iter((0..self.names.len()).map(|variable| self.decimals(variable)));
        let (mut is_broken, mut scope) = (vec![false; rules.len()], Scope::default());
        each_table(&self.items, parts, &mut |table, rows| {
            each_value(table, rows, &mut scope, |variable, value, scope| {
                for &(number, rule) in &owned[variable] {
                    is_broken[number] |= !allows(&rule.condition, value, decimals[variable], scope);
                }
            });
            for &(number, rule) in table.variables().flat_map(|variable| &owned[variable]) {
                is_broken[number] = is_broken[number] || !self.holds(rule, table, rows, &scope);
            }
        });
        (0..rules.len()).filter(|&number| is_broken[number]).collect()
    }

    pub(crate) fn decimals(&self, variable: Variable) -> u32 {
        let stated = self.rules_of(variable).iter().filter_map(|rule| match rule.condition {
            Condition::Decimals(count) => Some(count),
            _ => None,
        });
        stated.min().unwrap_or(0)
    }

    /// Returns the integers in a variable's first range, which are a graph's vertices.
    pub(crate) fn integers(
        &self,
        variable: Variable,
        scope: &Scope,
    ) -> Option<RangeInclusive<i128>> {
        let (least, most) =
            self.rules_of(variable).iter().find_map(|rule| match &rule.condition {
                Condition::Range(least, most) => least.evaluate(scope).zip(most.evaluate(scope)),
                _ => None,
            })?;
        Some(least.ceiling(0)..=most.floor(0)).filter(|range| !range.is_empty())
    }

    /// Whether the rows of a table satisfy a rule about all of them.
    fn holds(&self, rule: &Rule, table: &Table, rows: &[Row], scope: &Scope) -> bool {
        if rule.condition.is_of_each_value() {
            return true;
        }
        let columns = Vec::from_iter(rule.subjects.iter().map(|&it| Column::of(table, it)));
        let values = |column: Column| column.lines(rows).flatten();
        let range = || self.integers(rule.subjects[0], scope);
        match (&rule.condition, &columns[..]) {
            (Condition::Sum(comparison, bound), &[column]) => {
                let add =
                    |sum: Number, value: &Value| sum.combined(value.number()?, i128::checked_add);
                let sum = values(column).try_fold(0.into(), add).zip(bound.evaluate(scope));
                sum.is_some_and(|(sum, bound)| comparison.holds(sum, bound))
            }
            (Condition::Has(least, most, cell), &[column]) => {
                let count =
                    column.cells(rows).iter().flatten().filter(|it| are_alike(it, cell)).count();
                let count = Number::from(count as i128);
                is_within(count, least, most.as_ref().unwrap_or(&count.into()), scope)
            }
            (Condition::At(place, wanted), &[column]) => {
                let grid = column.cells(rows);
                grid.iter().enumerate().all(|(row, line)| {
                    let is_there = |at: &usize| place.holds([row, *at], [grid.len(), line.len()]);
                    (0..line.len()).filter(is_there).all(|at| are_alike(&line[at], wanted))
                })
            }
            (Condition::Property(Property::Symmetric, _), &[column]) => {
                let grid = column.cells(rows);
                grid.iter().all(|line| line.len() == grid.len())
                    && (0..grid.len()).all(|row| (0..row).all(|at| grid[row][at] == grid[at][row]))
            }
            (&Condition::Property(property, Extent::EachLine), &[column]) => {
                let holds = |line: &Vec<Value>| run_has(property, &Vec::from_iter(line), range());
                column.cells(rows).iter().all(holds)
            }
            (&Condition::Property(property, _), &[column]) => {
                run_has(property, &Vec::from_iter(values(column)), range())
            }
            (&Condition::Property(property, _), &[from, to]) if property.is_of_graph() => {
                let edge = |(from, to): (&Value, &Value)| Some([from.integer()?, to.integer()?]);
                let edges: Option<Vec<_>> = values(from).zip(values(to)).map(edge).collect();
                edges
                    .zip(range())
                    .is_some_and(|(edges, vertices)| graph_has(property, &edges, vertices))
            }
            _ => {
                let mut columns = Vec::from_iter(columns.iter().map(|&column| values(column)));
                let next = || columns.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>();
                are_distinct(std::iter::from_fn(next))
            }
        }
    }
}

/// Calls `visit` with each value of a table, once the scope has it.
pub fn each_value(
    table: &Table,
    rows: &[Row],
    scope: &mut Scope,
    mut visit: impl FnMut(Variable, &Value, &Scope),
) {
    for (row, number) in rows.iter().zip(1..) {
        for (field, values) in table.choices[row.choice].iter().zip(&row.fields) {
            let Some(variable) = field.variable() else { continue };
            for (value, place) in values.iter().zip(1..) {
                scope.index = if matches!(field, Field::List(..)) { place } else { number };
                scope.set(variable, value);
                visit(variable, value, scope);
            }
        }
    }
}

/// Whether one value satisfies a condition. The scope has that value already.
pub fn allows(condition: &Condition, value: &Value, decimals: u32, scope: &Scope) -> bool {
    match (condition, value) {
        (Condition::Range(least, most), &Value::Number(number)) => {
            number.decimals() <= decimals && is_within(number, least, most, scope)
        }
        (Condition::Length(least, most), Value::Text(_)) => {
            is_within(value.measure(), least, most, scope)
        }
        (Condition::Alphabet(alphabet), Value::Text(text)) => {
            text.chars().all(|character| alphabet.binary_search(&character).is_ok())
        }
        (Condition::Range(..) | Condition::Length(..) | Condition::Alphabet(_), _) => false,
        (Condition::Template(template), _) => template.allows(&value.to_string()),
        (Condition::OneOf(values), _) => values.contains(value),
        (Condition::Require(left, comparison, right), _) => {
            let sides = left.evaluate(scope).zip(right.evaluate(scope));
            sides.is_some_and(|(left, right)| comparison.holds(left, right))
        }
        _ => true,
    }
}

/// Whether two cells are written alike. A rule may name the character `"0"` as `0`.
pub fn are_alike(cell: &Value, other: &Value) -> bool {
    cell == other
        || cell.number().is_some() != other.number().is_some()
            && cell.to_string() == other.to_string()
}

fn is_within(number: Number, least: &Expression, most: &Expression, scope: &Scope) -> bool {
    least.evaluate(scope).is_some_and(|least| least <= number)
        && most.evaluate(scope).is_some_and(|most| number <= most)
}

fn are_distinct<T: Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

fn run_has(property: Property, run: &[&Value], range: Option<RangeInclusive<i128>>) -> bool {
    match (property, range) {
        (Property::Distinct, _) => are_distinct(run),
        (Property::Sorted, _) => run.is_sorted(),
        (Property::Decreasing, _) => run.iter().rev().is_sorted(),
        (Property::Permutation, Some(range)) => {
            range.end() - range.start() + 1 == run.len() as i128 && are_distinct(run)
        }
        (Property::Parents, Some(range)) => {
            let none = *range.start();
            let edge = |(parent, child): (&&Value, i128)| Some([parent.integer()?, child]);
            let edges: Option<Vec<_>> = run.iter().zip(none + 1..).map(edge).collect();
            edges.is_some_and(|edges| {
                edges.iter().filter(|edge| edge[0] == none).count() == 1
                    && graph_has(Property::Tree, &edges, none..=none + run.len() as i128)
            })
        }
        _ => false,
    }
}

fn graph_has(property: Property, edges: &[[i128; 2]], vertices: RangeInclusive<i128>) -> bool {
    let count = vertices.end() - vertices.start() + 1;
    match property {
        _ if !edges.iter().flatten().all(|end| vertices.contains(end)) => false,
        Property::Simple => {
            edges.iter().all(|[from, to]| from != to)
                && are_distinct(edges.iter().map(|&[from, to]| [from.min(to), from.max(to)]))
        }
        Property::Acyclic => is_acyclic(edges),
        Property::Tree if edges.len() as i128 != count - 1 => false,
        _ => {
            let number = |vertex: i128| (vertex - vertices.start()) as usize;
            (1..=edges.len() as i128 + 1).contains(&count)
                && is_connected(count as usize, edges.iter().map(|edge| edge.map(number)))
        }
    }
}

fn is_connected(count: usize, edges: impl Iterator<Item = [usize; 2]>) -> bool {
    let (mut parents, mut components) = (Vec::from_iter(0..count), count);
    for edge in edges {
        let [one, other] = edge.map(|mut vertex| {
            while parents[vertex] != vertex {
                parents[vertex] = parents[parents[vertex]];
                vertex = parents[vertex];
            }
            vertex
        });
        components -= usize::from(one != other);
        parents[one] = other;
    }
    components == 1
}

/// Whether a directed graph has no cycle, by Kahn's topological sort.
fn is_acyclic(edges: &[[i128; 2]]) -> bool {
    let mut vertices = edges.concat();
    vertices.sort_unstable();
    vertices.dedup();
    let (mut targets, mut in_degrees) = (vec![Vec::new(); vertices.len()], vec![0; vertices.len()]);
    for edge in edges {
        let [from, to] = edge.map(|end| vertices.partition_point(|&vertex| vertex < end));
        targets[from].push(to);
        in_degrees[to] += 1;
    }
    let mut sources = Vec::from_iter((0..vertices.len()).filter(|&vertex| in_degrees[vertex] == 0));
    while let Some(vertex) = sources.pop() {
        for &target in &targets[vertex] {
            in_degrees[target] -= 1;
            sources.extend((in_degrees[target] == 0).then_some(target));
        }
    }
    in_degrees.iter().all(|&count| count == 0)
}
