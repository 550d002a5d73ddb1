//! Reads an input by the shape of a format. `check` applies the rules.

use crate::instance::{Part, Row};
use crate::language::{Count, Field, Format, Item, Kind, Scope, Table, Value};

/// A place in an input, with the values before it.
#[derive(Clone)]
pub struct Cursor<'a> {
    lines: &'a [&'a str],
    pub at: usize,
    pub scope: Scope,
}

/// The item that the input does not fit at the cursor. `None` if the input should have ended.
pub type Mismatch<'f> = Option<&'f Item>;

/// Returns the lines of an input, without the empty ones at its end.
pub fn lines_of(input: &str) -> Vec<&str> {
    input.trim_end().lines().collect()
}

impl Format {
    /// Returns the values of an input, or else the number, from 0, of the line that does not fit.
    pub(crate) fn read(&self, input: &str) -> Result<Vec<Part>, (usize, Mismatch<'_>)> {
        self.read_as(input, &self.kinds())
    }

    pub(crate) fn read_as(
        &self,
        input: &str,
        kinds: &[Kind],
    ) -> Result<Vec<Part>, (usize, Mismatch<'_>)> {
        let lines = lines_of(input);
        let mut cursor = Cursor::new(&lines);
        let parts = cursor.block(&self.items, kinds).map_err(|item| (cursor.at, Some(item)))?;
        if cursor.rest().is_empty() { Ok(parts) } else { Err((cursor.at, None)) }
    }
}

impl<'a> Cursor<'a> {
    /// An input may lack this many empty lines at its end, since nobody sees them there.
    const MAX_MISSING_LINES: usize = 4;

    pub fn new(lines: &'a [&'a str]) -> Self {
        Self { lines, at: 0, scope: Scope::default() }
    }

    pub fn rest(&self) -> &'a [&'a str] {
        self.lines.get(self.at..).unwrap_or_default()
    }

    fn block<'f>(&mut self, items: &'f [Item], kinds: &[Kind]) -> Result<Vec<Part>, &'f Item> {
        items.iter().map(|item| self.item(item, kinds)).collect()
    }

    pub fn item<'f>(&mut self, item: &'f Item, kinds: &[Kind]) -> Result<Part, &'f Item> {
        match item {
            Item::Table(table @ Table { count: None, .. }) => {
                self.scope.index = 1;
                Ok(Part::Rows(vec![self.row(table, kinds).ok_or(item)?]))
            }
            Item::Table(table @ Table { count: Some(count), .. }) => self
                .repeat(count, item, |cursor| cursor.row(table, kinds).ok_or(item))
                .map(Part::Rows),
            Item::Cases(count, body) => {
                self.repeat(count, item, |cursor| cursor.block(body, kinds)).map(Part::Cases)
            }
        }
    }

    fn repeat<'f, T>(
        &mut self,
        count: &Count,
        item: &'f Item,
        mut read: impl FnMut(&mut Self) -> Result<T, &'f Item>,
    ) -> Result<Vec<T>, &'f Item> {
        let wanted = match count {
            Count::Exactly(count) => count.count(&self.scope).ok_or(item)?,
            _ => usize::MAX,
        };
        let mut found = Vec::new();
        while found.len() < wanted {
            match (count, self.rest().first()) {
                (Count::UntilEnd, None) => break,
                (Count::Until(last), Some(line))
                    if line.split_whitespace().eq(last.split_whitespace()) =>
                {
                    self.at += 1;
                    break;
                }
                _ => {}
            }
            let start = self.at;
            self.scope.index = found.len() + 1;
            found.push(read(self)?);
            // A case of no lines would be repeated for ever.
            if self.at == start {
                return Err(item);
            }
        }
        Ok(found)
    }

    fn row(&mut self, table: &Table, kinds: &[Kind]) -> Option<Row> {
        let is_missing = self.at < self.lines.len() + Self::MAX_MISSING_LINES;
        let line = self.rest().first().copied().or(is_missing.then_some(""))?;
        let row = table.choices.iter().enumerate().find_map(|(choice, fields)| {
            let mut rest = line.trim();
            let fields = fields.iter().map(|field| self.field(field, &mut rest, kinds));
            Some(Row { choice, fields: fields.collect::<Option<_>>()? }).filter(|_| rest.is_empty())
        })?;
        self.at += 1;
        Some(row)
    }

    /// Takes a field's values from the start of `rest`.
    fn field(&mut self, field: &Field, rest: &mut &str, kinds: &[Kind]) -> Option<Vec<Value>> {
        let value = |word: &str, variable: usize| match kinds[variable] {
            Kind::Number => Value::parse(word),
            Kind::Word | Kind::Phrase => Value::Text(word.into()),
        };
        match field {
            Field::Literal(literal) => (take_word(rest)? == literal).then(Vec::new),
            &Field::Single(variable) => {
                let text = match kinds[variable] {
                    Kind::Phrase if !rest.is_empty() => std::mem::take(rest),
                    _ => take_word(rest)?,
                };
                let value = value(text, variable);
                self.scope.set(variable, &value);
                Some(vec![value])
            }
            Field::List(variable, Count::Exactly(count)) => (0..count.count(&self.scope)?)
                .map(|_| Some(value(take_word(rest)?, *variable)))
                .collect(),
            Field::List(variable, open) => {
                let mut values = Vec::new();
                loop {
                    match (take_word(rest), open) {
                        (Some(word), Count::Until(last)) if word == last => return Some(values),
                        (Some(word), _) => values.push(value(word, *variable)),
                        (None, _) => return (*open == Count::UntilEnd).then_some(values),
                    }
                }
            }
        }
    }
}

fn take_word<'t>(rest: &mut &'t str) -> Option<&'t str> {
    let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    *rest = after.trim_start();
    Some(word).filter(|word| !word.is_empty())
}
