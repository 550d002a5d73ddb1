//! Parses the lines of a format, and its expressions. `parse_rules` has the rules.

use super::error::{Cause, FormatError};
use super::lexer::{self, Lexeme, Token};
use super::{
    Condition, Count, Expression, Field, Format, Guess, Item, Kind, Operator, Table, Variable,
};

/// A gap this wide sets the rules apart from the line that they are about.
const RULES_GAP: usize = 2;
const MAX_NESTING: usize = 4;
const MAX_PARENTHESES: usize = 16;
pub(super) const COMPLETENESS: [&str; 3] = ["no", "other", "rules"];

pub(super) type Parsed<T> = Result<T, FormatError>;

#[derive(Default)]
pub(super) struct Parser {
    pub format: Format,
    /// The lines that are left, the next one last.
    lines: Vec<Vec<Token>>,
    pub tokens: Vec<Token>,
    pub at: usize,
    parentheses: usize,
    /// Where each variable is defined.
    definitions: Vec<Token>,
    /// Each variable in an expression, other than in `length`.
    pub numeric_uses: Vec<(Variable, Token)>,
    /// The variables that a count may use.
    visible: Vec<Variable>,
    /// The tokens of each line's rules, which are parsed once all lines are known.
    rule_lines: Vec<Vec<Token>>,
    /// The first token and the mark of each guess.
    guesses: Vec<[Token; 2]>,
}

impl Format {
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        Self::parse_with_guesses(text).map(|(format, _)| format)
    }

    /// Also returns its guesses, in the order of the text.
    pub fn parse_with_guesses(text: &str) -> Result<(Self, Vec<Guess>), FormatError> {
        let mut parser = Parser { lines: lexer::lines(text)?, ..Parser::default() };
        parser.lines.reverse();
        let indent = parser.lines.last().map_or(0, |line| line[0].gap);
        parser.format.items = parser.block(indent, 0)?;
        if let Some(line) = parser.lines.last() {
            return Err(line[0].error(Cause::BadIndent));
        } else if parser.format.items.is_empty() {
            return Err(FormatError { line: 1, column: 1, cause: Cause::Empty });
        }
        for tokens in std::mem::take(&mut parser.rule_lines) {
            (parser.tokens, parser.at) = (tokens, 0);
            parser.rules()?;
        }
        parser.check_kinds()?;
        let guess = |[first, mark]: &[Token; 2]| Guess {
            place: first.offset(text)..mark.offset(text) + 1,
            is_completeness: first.is(COMPLETENESS[0]),
        };
        let mut guesses = Vec::from_iter(parser.guesses.iter().map(guess));
        guesses.sort_by_key(|guess| guess.place.start);
        Ok((parser.format, guesses))
    }
}

impl Parser {
    pub fn peek(&self) -> &Token {
        self.peek_past(0)
    }

    pub fn peek_past(&self, skipped: usize) -> &Token {
        &self.tokens[(self.at + skipped).min(self.tokens.len() - 1)]
    }

    pub fn fail<T>(&self, cause: Cause) -> Parsed<T> {
        Err(self.peek().error(cause))
    }

    pub fn take(&mut self, code: &str) -> bool {
        let is_there = self.peek().is(code);
        self.at += usize::from(is_there);
        is_there
    }

    /// Takes the `?` that makes a guess of what began at `first`.
    pub fn take_guess(&mut self, first: &Token) -> bool {
        let mark = self.peek().clone();
        let is_guess = self.take("?");
        self.guesses.extend(is_guess.then(|| [first.clone(), mark]));
        is_guess
    }

    pub fn expect(&mut self, code: &'static str) -> Parsed<()> {
        if self.take(code) { Ok(()) } else { self.fail(Cause::Wanted(code)) }
    }

    /// Takes the next token if it is in `table`, and returns what stands beside it there.
    pub fn take_one_of<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(code, _)| self.take(code)).map(|it| it.1)
    }

    pub fn is_at_end(&self) -> bool {
        self.peek().lexeme == Lexeme::End
    }

    /// Takes text in quotes, which must not be empty.
    pub fn text(&mut self) -> Parsed<String> {
        match self.peek().lexeme.clone() {
            Lexeme::Quoted(text) if !text.trim().is_empty() => {
                self.at += 1;
                Ok(text)
            }
            _ => self.fail(Cause::WantedText),
        }
    }

    fn block(&mut self, indent: usize, depth: usize) -> Parsed<Vec<Item>> {
        let (mut items, outer) = (Vec::new(), self.visible.len());
        while let Some(tokens) = self.lines.pop_if(|line| line[0].gap == indent) {
            self.start_line(tokens);
            if self.peek().is(COMPLETENESS[0]) {
                let first = self.peek().clone();
                COMPLETENESS.into_iter().try_for_each(|word| self.expect(word))?;
                self.format.may_lack_rules |= self.take_guess(&first);
            } else if self.tokens.iter().any(|token| token.is("cases")) {
                items.push(self.cases(indent, depth)?);
                continue;
            } else {
                items.push(Item::Table(self.table()?));
            }
            if !self.is_at_end() {
                return self.fail(Cause::WantedField);
            }
        }
        self.visible.truncate(outer);
        Ok(items)
    }

    /// Makes the shape of a line the tokens to parse, and keeps its rules for later.
    fn start_line(&mut self, mut tokens: Vec<Token>) {
        let starts_rules = |pair: &[Token]| {
            pair[1].gap >= RULES_GAP && pair[1].lexeme != Lexeme::End && !pair[0].is(":")
        };
        if let Some(before) = tokens.windows(2).position(starts_rules) {
            let rules = tokens.split_off(before + 1);
            tokens.push(rules[0].clone());
            tokens[before + 1].lexeme = Lexeme::End;
            self.rule_lines.push(rules);
        }
        (self.tokens, self.at) = (tokens, 0);
    }

    fn cases(&mut self, indent: usize, depth: usize) -> Parsed<Item> {
        let (count, header) = (self.repetition("cases")?, self.tokens[0].clone());
        if depth == MAX_NESTING {
            return self.fail(Cause::TooLarge);
        } else if !self.is_at_end() {
            return self.fail(Cause::BadIndent);
        }
        let inner = self.lines.last().map(|line| line[0].gap).filter(|&inner| inner > indent);
        match inner.map(|inner| self.block(inner, depth + 1)).transpose()? {
            Some(body) if !body.is_empty() => Ok(Item::Cases(count, body)),
            _ => Err(header.error(Cause::BadIndent)),
        }
    }

    /// Parses `N lines:` or `lines until "0":`, with that `noun`.
    fn repetition(&mut self, noun: &'static str) -> Parsed<Count> {
        let is_open = self.take(noun);
        if is_open && !self.peek().is("until") {
            return self.fail(Cause::Wanted("until"));
        }
        let count = self.count()?;
        if !is_open {
            self.expect(noun)?;
        }
        self.expect(":").map(|()| count)
    }

    fn count(&mut self) -> Parsed<Count> {
        if self.take("until") {
            return Ok(if self.take("end") { Count::UntilEnd } else { Count::Until(self.text()?) });
        }
        let (start, count) = (self.peek().clone(), self.expression()?);
        match count.variables().into_iter().find(|it| !self.visible.contains(it)) {
            Some(hidden) => Err(start.error(Cause::NotVisible(self.format.names[hidden].clone()))),
            None => Ok(Count::Exactly(count)),
        }
    }

    fn table(&mut self) -> Parsed<Table> {
        let is_repeated = self.tokens.iter().any(|token| token.is("lines") || token.is(":"));
        let count = is_repeated.then(|| self.repetition("lines")).transpose()?;
        let (outer, start) = (self.visible.len(), self.peek().clone());
        let mut choices = vec![self.fields()?];
        while self.take("|") {
            self.visible.truncate(outer);
            choices.push(self.fields()?);
        }
        if count.is_some() || choices.len() > 1 {
            self.visible.truncate(outer);
        }
        let is_clear = |(number, line): (usize, &Vec<Field>)| {
            matches!(line.first(), Some(Field::Literal(_)))
                && choices[..number].iter().all(|other| other.first() != line.first())
        };
        match choices.len() == 1 || choices.iter().enumerate().all(is_clear) {
            true => Ok(Table { count, choices }),
            false => Err(start.error(Cause::UnclearChoice)),
        }
    }

    fn fields(&mut self) -> Parsed<Vec<Field>> {
        let mut fields = Vec::new();
        if self.take("blank") {
            return Ok(fields);
        }
        while fields.is_empty() || !self.is_at_end() && !self.peek().is("|") {
            if matches!(self.peek().lexeme, Lexeme::Quoted(_)) {
                fields.extend(self.text()?.split_whitespace().map(|it| Field::Literal(it.into())));
                continue;
            }
            let variable = self.definition()?;
            if self.take("[") {
                fields.push(Field::List(variable, self.count()?));
                self.expect("]")?;
            } else {
                fields.push(Field::Single(variable));
                self.visible.push(variable);
            }
        }
        Ok(fields)
    }

    fn definition(&mut self) -> Parsed<Variable> {
        let token = self.peek().clone();
        let Some(name) = token.name().map(str::to_owned) else {
            return self.fail(Cause::WantedField);
        };
        if self.format.names.contains(&name) {
            return self.fail(Cause::DefinedTwice(name));
        }
        self.at += 1;
        self.format.names.push(name);
        self.definitions.push(token);
        Ok(self.definitions.len() - 1)
    }

    pub fn variable(&mut self) -> Parsed<Variable> {
        let Some(name) = self.peek().name() else { return self.fail(Cause::WantedExpression) };
        let Some(variable) = self.format.names.iter().position(|known| known == name) else {
            return self.fail(Cause::Unknown(name.into()));
        };
        self.at += 1;
        Ok(variable)
    }

    pub fn expression(&mut self) -> Parsed<Expression> {
        self.operations(1)
    }

    /// Parses operands that are joined by operators of at least that `binding`.
    fn operations(&mut self, binding: u8) -> Parsed<Expression> {
        let mut left = self.operand()?;
        while let Some((_, operator, own)) =
            Operator::INFIX.into_iter().find(|&(mark, _, own)| own >= binding && self.take(mark))
        {
            left = left.binary(operator, self.operations(own + 1)?);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Expression> {
        if self.parentheses > MAX_PARENTHESES {
            return self.fail(Cause::TooLarge);
        }
        self.parentheses += 1;
        let operand = if let Lexeme::Number(number) = self.peek().lexeme {
            self.at += 1;
            number.into()
        } else if self.take("-") {
            Expression::from(0).folded(Operator::Subtract, self.operations(3)?)
        } else if self.take("index") {
            Expression::Index
        } else if self.take("length") {
            self.in_parentheses(|parser| parser.variable().map(Expression::Length))?
        } else if let Some(function) = self.take_one_of(&Operator::FUNCTIONS) {
            self.in_parentheses(|parser| {
                let left = parser.expression()?;
                parser.expect(",")?;
                Ok(left.binary(function, parser.expression()?))
            })?
        } else if self.peek().is("(") {
            self.in_parentheses(Self::expression)?
        } else {
            let (token, variable) = (self.peek().clone(), self.variable()?);
            self.numeric_uses.push((variable, token));
            Expression::Variable(variable)
        };
        self.parentheses -= 1;
        Ok(operand)
    }

    fn in_parentheses(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Parsed<Expression>,
    ) -> Parsed<Expression> {
        self.expect("(")?;
        let expression = inside(self)?;
        self.expect(")").map(|()| expression)
    }

    /// Fails unless every variable is either a number or a text, and has values to choose from.
    fn check_kinds(&self) -> Parsed<()> {
        let (kinds, names) = (self.format.kinds(), &self.format.names);
        for (variable, token) in self.definitions.iter().enumerate() {
            let has = |wanted: fn(&Condition) -> bool| {
                self.format.rules_of(variable).iter().any(|rule| wanted(&rule.condition))
            };
            let has_range = has(|it| matches!(it, Condition::Range(..)));
            let has_length = has(|it| matches!(it, Condition::Length(..)));
            let is_text = kinds[variable] != Kind::Number;
            let is_number = has_range || has(|it| matches!(it, Condition::Decimals(_)));
            let has_values = if is_text { has_length } else { has_range };
            if is_number && (is_text || has_length) {
                return Err(token.error(Cause::MixedKinds(names[variable].clone())));
            } else if !has_values
                && !has(|it| matches!(it, Condition::OneOf(_) | Condition::Template(_)))
            {
                return Err(token.error(Cause::NoValues(names[variable].clone())));
            }
        }
        match self.numeric_uses.iter().find(|(variable, _)| kinds[*variable] != Kind::Number) {
            Some((variable, token)) => Err(token.error(Cause::NotNumber(names[*variable].clone()))),
            None => Ok(()),
        }
    }
}
