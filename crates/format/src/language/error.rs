//! What is wrong with the text of a format, and where.

use tiltile_i18n::{Language, Localize, printable, say};

#[derive(Clone, Debug, PartialEq)]
pub struct FormatError {
    /// Both count from 1, the column in characters.
    pub line: usize,
    pub column: usize,
    pub(super) cause: Cause,
}

/// A `String` is the name of a variable, unless the variant says otherwise.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Cause {
    Empty,
    TooLarge,
    OpenQuote,
    BadNumber,
    /// The mark or keyword that must come here.
    Wanted(&'static str),
    WantedField,
    WantedExpression,
    WantedText,
    WantedRule,
    WantedComma,
    BadIndent,
    UnclearChoice,
    DefinedTwice(String),
    Unknown(String),
    NotVisible(String),
    NotNumber(String),
    NoValues(String),
    MixedKinds(String),
    EmptyRange,
    BadTemplate,
    BadSubjects,
}

impl FormatError {
    /// Returns where it is among the bytes of `text`.
    pub fn offset(&self, text: &str) -> usize {
        super::guess::offset(text, self.line, self.column)
    }

    /// Returns its line of `text`, and under that a mark at its column.
    pub fn marked(&self, text: &str) -> String {
        const MARGIN: usize = 60;
        let line = text.lines().nth(self.line - 1).unwrap_or_default();
        let skipped = self.column.saturating_sub(MARGIN);
        let shown = printable(&String::from_iter(line.chars().skip(skipped).take(2 * MARGIN)));
        let before = shown.chars().take(self.column - 1 - skipped);
        // A wide space keeps the mark under a line of Korean.
        let gap = before.map(|it| if ('가'..='힣').contains(&it) { '\u{3000}' } else { ' ' });
        format!("{shown}\n{}^", String::from_iter(gap))
    }
}

impl Localize for FormatError {
    fn localize(&self, language: Language) -> String {
        let cause = match &self.cause {
            Cause::Empty => say!(language, format::empty),
            Cause::TooLarge => say!(language, format::too_large),
            Cause::OpenQuote => say!(language, format::open_quote),
            Cause::BadNumber => say!(language, format::bad_number),
            Cause::Wanted(mark) => say!(language, format::wanted, mark),
            Cause::WantedField => say!(language, format::wanted_field),
            Cause::WantedExpression => say!(language, format::wanted_expression),
            Cause::WantedText => say!(language, format::wanted_text),
            Cause::WantedRule => say!(language, format::wanted_rule),
            Cause::WantedComma => say!(language, format::wanted_comma),
            Cause::BadIndent => say!(language, format::bad_indent),
            Cause::UnclearChoice => say!(language, format::unclear_choice),
            Cause::DefinedTwice(name) => say!(language, format::defined_twice, name),
            Cause::Unknown(name) => say!(language, format::unknown, name),
            Cause::NotVisible(name) => say!(language, format::not_visible, name),
            Cause::NotNumber(name) => say!(language, format::not_number, name),
            Cause::NoValues(name) => say!(language, format::no_values, name),
            Cause::MixedKinds(name) => say!(language, format::mixed_kinds, name),
            Cause::EmptyRange => say!(language, format::empty_range),
            Cause::BadTemplate => say!(language, format::bad_template),
            Cause::BadSubjects => say!(language, format::bad_subjects),
        };
        printable(&say!(language, format::at, line = self.line, column = self.column, cause))
    }
}
