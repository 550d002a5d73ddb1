//! Writes a format as the text that it is parsed from.

use std::fmt;

use super::parse::COMPLETENESS;
use super::{
    Comparison, Condition, Count, Expression, Extent, Field, Format, Item, Operator, Place,
    Property, Rule, Table, Value,
};

/// Rules go on in a further line past this column.
const WIDTH: usize = 96;
/// A longer shape does not move the other lines' rules.
const MAX_ALIGNED: usize = 32;
const GAP: usize = 3;

struct PrintedLine {
    shape: String,
    rules: Vec<String>,
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.printed_lines(&self.items, "");
        let widths = lines.iter().map(|line| line.shape.chars().count());
        let column = widths.filter(|&width| width <= MAX_ALIGNED).max().unwrap_or(0);
        for PrintedLine { shape, rules } in lines {
            let mut line = format!("{shape:column$}{:GAP$}", "");
            for (number, rule) in rules.iter().enumerate() {
                if number > 0 && line.len() + rule.len() > WIDTH {
                    writeln!(formatter, "{line},")?;
                    line = " ".repeat(column + GAP);
                } else if number > 0 {
                    line += ", ";
                }
                line += rule;
            }
            writeln!(formatter, "{}", line.trim_end())?;
        }
        match self.may_lack_rules {
            true => writeln!(formatter, "{}?", COMPLETENESS.join(" ")),
            false => Ok(()),
        }
    }
}

impl Format {
    fn printed_lines(&self, items: &[Item], indent: &str) -> Vec<PrintedLine> {
        let mut lines = Vec::new();
        for item in items {
            match item {
                Item::Table(table) => {
                    let rules = table.variables().flat_map(|variable| self.rules_of(variable));
                    let shape = format!("{indent}{}", self.shape_text(table));
                    lines.push(PrintedLine { shape, rules: self.merged(&Vec::from_iter(rules)) });
                }
                Item::Cases(count, body) => {
                    let shape = format!("{indent}{}:", self.repetition(count, "cases"));
                    lines.push(PrintedLine { shape, rules: Vec::new() });
                    lines.extend(self.printed_lines(body, &format!("{indent}  ")));
                }
            }
        }
        lines
    }

    pub(crate) fn shape_text(&self, table: &Table) -> String {
        let field = |field: &Field| match field {
            Field::Literal(text) => quoted(text),
            Field::Single(variable) => self.names[*variable].clone(),
            Field::List(variable, count) => {
                format!("{}[{}]", self.names[*variable], self.count(count))
            }
        };
        let line = |fields: &Vec<Field>| match fields.is_empty() {
            true => "blank".into(),
            false => Vec::from_iter(fields.iter().map(field)).join(" "),
        };
        let choices = Vec::from_iter(table.choices.iter().map(line)).join(" | ");
        match &table.count {
            Some(count) => format!("{}: {choices}", self.repetition(count, "lines")),
            None => choices,
        }
    }

    pub(crate) fn repetition(&self, count: &Count, noun: &str) -> String {
        match count {
            Count::Exactly(_) => format!("{} {noun}", self.count(count)),
            _ => format!("{noun} {}", self.count(count)),
        }
    }

    fn count(&self, count: &Count) -> String {
        match count {
            Count::Exactly(count) => self.expression(count, 0),
            Count::Until(text) => format!("until {}", quoted(text)),
            Count::UntilEnd => "until end".into(),
        }
    }

    /// Writes neighbours with one condition as one rule, such as `u v 1..N`.
    fn merged(&self, rules: &[&Rule]) -> Vec<String> {
        let are_alike = |one: &&Rule, other: &&Rule| {
            (&one.condition, one.is_guess) == (&other.condition, other.is_guess)
                && !matches!(one.condition, Condition::Property(..) | Condition::Require(..))
        };
        let as_one = |run: &[&Rule]| {
            let subjects = run.iter().flat_map(|rule| rule.subjects.clone()).collect();
            self.rule_text(&Rule { subjects, ..run[0].clone() })
        };
        rules.chunk_by(are_alike).map(as_one).collect()
    }

    pub(crate) fn rule_text(&self, rule: &Rule) -> String {
        let subjects = Vec::from_iter(rule.subjects.iter().map(|&it| self.names[it].as_str()));
        let (text, mark) = (|it| self.expression(it, 0), if rule.is_guess { "?" } else { "" });
        let span = |least, most| match least == most {
            true => text(least),
            false => format!("{}..{}", text(least), text(most)),
        };
        let condition = match &rule.condition {
            Condition::Require(left, comparison, right) => {
                let comparison = name_of(&Comparison::ALL, *comparison);
                return format!("{} {comparison} {}{mark}", text(left), text(right));
            }
            Condition::Range(least, most) => format!("{}..{}", text(least), text(most)),
            Condition::Template(it) => format!("{}..{}", quoted(&it.least), quoted(&it.most)),
            Condition::Decimals(count) => format!("decimals {count}"),
            Condition::OneOf(values) => {
                format!("in {}", Vec::from_iter(values.iter().map(value)).join(" "))
            }
            Condition::Alphabet(alphabet) => format!("of {}", quoted(&abridged(alphabet))),
            Condition::Length(least, most) => format!("length {}", span(least, most)),
            Condition::Sum(comparison, bound) => {
                format!("sum {} {}", name_of(&Comparison::ALL, *comparison), text(bound))
            }
            Condition::Has(least, most, cell) => {
                let count = most.as_ref().map(|most| span(least, most));
                format!("has {} of {}", count.unwrap_or(text(least) + " or more"), value(cell))
            }
            Condition::At(place, cell) => {
                format!("{} {}", name_of(&Place::ALL, *place), value(cell))
            }
            Condition::Property(property, extent) => {
                let extent = if *extent == Extent::EachLine { " in each line" } else { "" };
                format!("{}{extent}", name_of(&Property::ALL, *property))
            }
        };
        format!("{} {condition}{mark}", subjects.join(" "))
    }

    /// Writes an operand of an operator with that `binding`.
    fn expression(&self, expression: &Expression, binding: u8) -> String {
        match expression {
            Expression::Number(number) if *number < 0.into() && binding > 1 => {
                format!("({number})")
            }
            Expression::Number(number) => number.to_string(),
            Expression::Variable(variable) => self.names[*variable].clone(),
            Expression::Length(variable) => format!("length({})", self.names[*variable]),
            Expression::Index => "index".into(),
            Expression::Binary(operator, sides) => {
                let side = |number: usize, binding| self.expression(&sides[number], binding);
                let Some((mark, _, own)) = Operator::INFIX.into_iter().find(|it| it.1 == *operator)
                else {
                    let function = name_of(&Operator::FUNCTIONS, *operator);
                    return format!("{function}({}, {})", side(0, 0), side(1, 0));
                };
                let is_negation = *operator == Operator::Subtract
                    && sides[0] == 0.into()
                    && sides[1].constant().is_none();
                let text = match is_negation {
                    true => format!("-{}", side(1, 3)),
                    false => format!("{}{mark}{}", side(0, own), side(1, own + 1)),
                };
                if own < binding { format!("({text})") } else { text }
            }
        }
    }
}

fn name_of<T: PartialEq>(table: &[(&'static str, T)], wanted: T) -> &'static str {
    table.iter().find(|(_, item)| *item == wanted).map_or("", |it| it.0)
}

fn value(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Text(text) => quoted(text),
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Writes runs as `a-z`. In a sorted alphabet, a hyphen of its own never follows a letter or a digit.
fn abridged(alphabet: &[char]) -> String {
    let follows = |one: &char, next: &char| {
        one.is_ascii_alphanumeric()
            && next.is_ascii_alphanumeric()
            && *one as u32 + 1 == *next as u32
    };
    let run = |run: &[char]| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => String::from_iter(run),
    };
    alphabet.chunk_by(follows).map(run).collect()
}
