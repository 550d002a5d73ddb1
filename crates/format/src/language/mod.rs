//! The syntax tree of a format, with its parser and its printer.

mod error;
mod expression;
mod guess;
mod lexer;
mod number;
mod parse;
mod parse_rules;
mod print;
mod rule;
mod template;

pub use error::FormatError;
pub use expression::{Comparison, Expression, Operator, Scope};
pub use guess::Guess;
pub use lexer::is_free_name;
pub use number::{Number, Value};
pub use rule::{Condition, Extent, Place, Property, Rule};
pub use template::Template;

/// The number of a variable. They are numbered in the order in which an input has them.
pub type Variable = usize;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Format {
    pub(crate) names: Vec<String>,
    pub(crate) items: Vec<Item>,
    /// Sorted by [`Rule::owner`].
    pub(crate) rules: Vec<Rule>,
    /// Whether it is only a guess that these are all of the problem's rules.
    pub(crate) may_lack_rules: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Table(Table),
    /// A block that is repeated. Rules apply to each case by itself.
    Cases(Count, Vec<Item>),
}

/// One line, or a run of lines of the same kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// `None` for one line.
    pub count: Option<Count>,
    /// The forms that a line may have. If there are several, each starts with its own literal.
    pub choices: Vec<Vec<Field>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Literal(String),
    Single(Variable),
    List(Variable, Count),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Count {
    Exactly(Expression),
    /// Up to a line, or in a list a word, that is no part of what is repeated.
    Until(String),
    /// Up to the end of the input, or in a list that of the line.
    UntilEnd,
}

/// How a variable's value is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Number,
    Word,
    /// Text with spaces, which takes the rest of its line.
    Phrase,
}

impl Field {
    pub fn variable(&self) -> Option<Variable> {
        match *self {
            Self::Literal(_) => None,
            Self::Single(variable) | Self::List(variable, _) => Some(variable),
        }
    }
}

impl Count {
    pub fn fixed(count: usize) -> Self {
        Self::Exactly((count as i128).into())
    }

    pub fn mentions(&self, variable: Variable) -> bool {
        matches!(self, Self::Exactly(count) if count.variables().contains(&variable))
    }
}

impl Table {
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.choices.iter().flatten()
    }

    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.fields().filter_map(Field::variable)
    }

    pub fn has(&self, variable: Variable) -> bool {
        self.variables().any(|own| own == variable)
    }

    /// Whether a count of its lines, or of a list's values, uses `variable`.
    pub fn is_counted_by(&self, variable: Variable) -> bool {
        let counts_list =
            |field: &Field| matches!(field, Field::List(_, count) if count.mentions(variable));
        self.has_lines_counted_by(variable) || self.fields().any(counts_list)
    }

    pub fn has_lines_counted_by(&self, variable: Variable) -> bool {
        self.count.as_ref().is_some_and(|count| count.mentions(variable))
    }
}

/// Returns every item, each block of cases before what it holds.
pub fn all_items(items: &[Item]) -> Vec<&Item> {
    let mut all = Vec::new();
    for item in items {
        all.push(item);
        if let Item::Cases(_, body) = item {
            all.extend(all_items(body));
        }
    }
    all
}

impl Format {
    /// Whether an input that it accepts may still be illegal.
    pub fn has_guesses(&self) -> bool {
        self.may_lack_rules || self.rules.iter().any(|rule| rule.is_guess)
    }

    pub(crate) fn add_rule(&mut self, rule: Rule) {
        let at = self.rules.partition_point(|other| other.owner() <= rule.owner());
        self.rules.insert(at, rule);
    }

    pub(crate) fn with_rules(&self, rules: impl IntoIterator<Item = Rule>) -> Self {
        let mut format = self.clone();
        rules.into_iter().for_each(|rule| format.add_rule(rule));
        format
    }

    /// Returns the rules that can be checked once `variable` has been read.
    pub(crate) fn rules_of(&self, variable: Variable) -> &[Rule] {
        let end_of = |owner| self.rules.partition_point(|rule| rule.owner() < owner);
        &self.rules[end_of(variable)..end_of(variable + 1)]
    }

    pub(crate) fn kinds(&self) -> Vec<Kind> {
        let kind = |variable| self.rules_of(variable).iter().map(|it| it.condition.kind()).max();
        (0..self.names.len()).map(|variable| kind(variable).unwrap_or(Kind::Number)).collect()
    }

    pub(crate) fn tables(&self) -> impl Iterator<Item = &Table> {
        all_items(&self.items).into_iter().filter_map(|item| match item {
            Item::Table(table) => Some(table),
            Item::Cases(..) => None,
        })
    }

    pub(crate) fn table_of(&self, variable: Variable) -> &Table {
        self.tables().find(|table| table.has(variable)).expect("every variable has a field")
    }

    pub(crate) fn is_list(&self, variable: Variable) -> bool {
        self.table_of(variable)
            .fields()
            .any(|it| matches!(*it, Field::List(own, _) if own == variable))
    }

    /// Whether it has one value in each case.
    pub(crate) fn is_scalar(&self, variable: Variable) -> bool {
        let table = self.table_of(variable);
        table.count.is_none() && table.choices.len() == 1 && !self.is_list(variable)
    }

    /// Whether `earlier` has exactly one current value whenever `variable` is read.
    pub(crate) fn can_see(&self, variable: Variable, earlier: Variable) -> bool {
        let holds = |items: &[Item], variable| {
            all_items(items)
                .into_iter()
                .any(|it| matches!(it, Item::Table(table) if table.has(variable)))
        };
        let has_ended = all_items(&self.items).into_iter().any(|item| {
            matches!(item, Item::Cases(_, body) if holds(body, earlier) && !holds(body, variable))
        });
        let is_visible = self.is_scalar(earlier) && !has_ended
            || self.share_a_line(earlier, variable) && !self.is_list(earlier);
        earlier < variable && is_visible
    }

    pub(crate) fn share_a_line(&self, one: Variable, other: Variable) -> bool {
        let has = |line: &[Field], variable| line.iter().any(|it| it.variable() == Some(variable));
        self.table_of(one).choices.iter().any(|line| has(line, one) && has(line, other))
    }

    /// Whether a block of cases is repeated by a count that uses `variable`.
    pub(crate) fn counts_cases(&self, variable: Variable) -> bool {
        let is_counted =
            |item: &Item| matches!(item, Item::Cases(count, _) if count.mentions(variable));
        all_items(&self.items).into_iter().any(is_counted)
    }

    /// Whether the length of an input depends on it.
    pub(crate) fn is_count(&self, variable: Variable) -> bool {
        let is_length = |rule: &Rule| {
            matches!(rule.condition, Condition::Length(..)) && rule.condition.mentions(variable)
        };
        self.counts_cases(variable)
            || self.tables().any(|table| table.is_counted_by(variable))
            || self.rules.iter().any(is_length)
    }

    /// Whether it is a count, or bounds a run of values, as the number of a graph's vertices does.
    pub(crate) fn is_size(&self, variable: Variable) -> bool {
        let is_bounded = |rule: &Rule| {
            matches!(&rule.condition, Condition::Range(_, most) if most.variables().contains(&variable))
                && !self.is_scalar(rule.owner())
        };
        self.is_count(variable) || self.is_scalar(variable) && self.rules.iter().any(is_bounded)
    }
}
