//! The values of one input, arranged as its format is.

use std::fmt::Write;

use crate::language::{Count, Field, Format, Item, Table, Value, Variable};

/// What an input has for one [`Item`].
#[derive(Clone, Debug)]
pub enum Part {
    Rows(Vec<Row>),
    Cases(Vec<Vec<Part>>),
}

#[derive(Clone, Debug)]
pub struct Row {
    /// Which of its table's choices it is.
    pub choice: usize,
    /// The values of each field. A literal has none.
    pub fields: Vec<Vec<Value>>,
}

/// Where a variable stands in its table.
#[derive(Clone, Copy)]
pub struct Column {
    choice: usize,
    field: usize,
    is_list: bool,
}

impl Column {
    pub fn of(table: &Table, variable: Variable) -> Self {
        let column = |(choice, line): (usize, &Vec<Field>)| {
            let field = line.iter().position(|field| field.variable() == Some(variable))?;
            Some(Self { choice, field, is_list: matches!(line[field], Field::List(..)) })
        };
        table.choices.iter().enumerate().find_map(column).expect("the table has the variable")
    }

    /// Returns its values in each row that has it.
    pub fn lines(self, rows: &[Row]) -> impl Iterator<Item = &Vec<Value>> + Clone {
        rows.iter()
            .filter(move |row| row.choice == self.choice)
            .map(move |row| &row.fields[self.field])
    }

    pub fn lines_mut(self, rows: &mut [Row]) -> impl Iterator<Item = &mut Vec<Value>> {
        let own = rows.iter_mut().filter(move |row| row.choice == self.choice);
        own.map(move |row| &mut row.fields[self.field])
    }

    /// Returns it as a grid. The cells of a text that stands alone are its characters.
    pub fn cells(self, rows: &[Row]) -> Vec<Vec<Value>> {
        let cells = |line: &Vec<Value>| match &line[..] {
            [Value::Text(text)] if !self.is_list => {
                text.chars().map(|character| Value::Text(character.into())).collect()
            }
            _ => line.clone(),
        };
        self.lines(rows).map(cells).collect()
    }

    pub fn set_cells(self, rows: &mut [Row], grid: Vec<Vec<Value>>) {
        for (line, cells) in self.lines_mut(rows).zip(grid) {
            *line = match &line[..] {
                [Value::Text(_)] if !self.is_list => {
                    vec![Value::Text(cells.iter().map(Value::to_string).collect())]
                }
                _ => cells,
            };
        }
    }
}

/// Calls `visit` with the rows of each table, in the order of the input.
pub fn each_table<'a>(
    items: &'a [Item],
    parts: &'a [Part],
    visit: &mut dyn FnMut(&'a Table, &'a [Row]),
) {
    for pair in items.iter().zip(parts) {
        match pair {
            (Item::Table(table), Part::Rows(rows)) => visit(table, rows),
            (Item::Cases(_, body), Part::Cases(cases)) => {
                cases.iter().for_each(|case| each_table(body, case, visit));
            }
            _ => unreachable!("the parts were made for these items"),
        }
    }
}

/// Returns every value with its variable, in the order of the input.
pub fn values_mut<'a>(items: &[Item], parts: &'a mut [Part]) -> Vec<(Variable, &'a mut Value)> {
    let mut found = Vec::new();
    for pair in items.iter().zip(parts) {
        match pair {
            (Item::Table(table), Part::Rows(rows)) => {
                for Row { choice, fields } in rows {
                    for (field, values) in table.choices[*choice].iter().zip(fields) {
                        let Some(variable) = field.variable() else { continue };
                        found.extend(values.iter_mut().map(|value| (variable, value)));
                    }
                }
            }
            (Item::Cases(_, body), Part::Cases(cases)) => {
                found.extend(cases.iter_mut().flat_map(|case| values_mut(body, case)));
            }
            _ => unreachable!("the parts were made for these items"),
        }
    }
    found
}

impl Format {
    /// Returns the text of an input.
    pub(crate) fn render(&self, parts: &[Part]) -> String {
        let mut text = String::new();
        render_block(&self.items, parts, &mut text);
        text
    }
}

fn render_block(items: &[Item], parts: &[Part], text: &mut String) {
    for pair in items.iter().zip(parts) {
        let count = match pair {
            (Item::Table(table), Part::Rows(rows)) => {
                rows.iter().for_each(|row| render_row(&table.choices[row.choice], row, text));
                table.count.as_ref()
            }
            (Item::Cases(count, body), Part::Cases(cases)) => {
                cases.iter().for_each(|case| render_block(body, case, text));
                Some(count)
            }
            _ => unreachable!("the parts were made for these items"),
        };
        if let Some(Count::Until(last)) = count {
            *text += last;
            text.push('\n');
        }
    }
}

fn render_row(fields: &[Field], row: &Row, text: &mut String) {
    let start = text.len();
    for (field, values) in fields.iter().zip(&row.fields) {
        for value in values {
            write!(text, "{value} ").expect("a string takes any text");
        }
        if let Field::Literal(word) | Field::List(_, Count::Until(word)) = field {
            *text += word;
            text.push(' ');
        }
    }
    text.truncate(start.max(text.len().saturating_sub(1)));
    text.push('\n');
}
