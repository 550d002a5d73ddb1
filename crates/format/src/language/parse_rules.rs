//! Parses the rules that stand beside a line.

use super::error::Cause;
use super::lexer::Lexeme;
use super::parse::{Parsed, Parser};
use super::{
    Comparison, Condition, Expression, Extent, Number, Operator, Place, Property, Rule, Template,
    Value, Variable,
};

impl Parser {
    pub fn rules(&mut self) -> Parsed<()> {
        loop {
            let start = self.peek().clone();
            let rules =
                if self.is_requirement() { self.requirements()? } else { self.conditions()? };
            let is_guess = self.take_guess(&start);
            for rule in rules {
                self.check_variables(&rule).map_err(|cause| start.error(cause))?;
                self.format.add_rule(Rule { is_guess, ..rule });
            }
            if self.is_at_end() {
                return Ok(());
            } else if !self.take(",") {
                return self.fail(Cause::WantedComma);
            }
        }
    }

    /// Whether the next rule is a comparison of expressions.
    fn is_requirement(&self) -> bool {
        let mut depth = 0;
        for token in &self.tokens[self.at..] {
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            if token.is("sum") || token.is(",") && depth == 0 {
                break;
            } else if Comparison::ALL.iter().any(|(mark, _)| token.is(mark)) {
                return true;
            }
        }
        false
    }

    /// Parses `u != v`, or a chain such as `u < v <= w`.
    fn requirements(&mut self) -> Parsed<Vec<Rule>> {
        self.take("require");
        let (start, mut left, mut rules) = (self.peek().clone(), self.expression()?, Vec::new());
        while let Some(comparison) = self.take_one_of(&Comparison::ALL) {
            let right = self.expression()?;
            let rule = Rule::require(left, comparison, right.clone());
            rules.push(rule.ok_or_else(|| start.error(Cause::WantedRule))?);
            left = right;
        }
        if rules.is_empty() { self.fail(Cause::WantedRule) } else { Ok(rules) }
    }

    /// Parses some variables, and what they must satisfy.
    fn conditions(&mut self) -> Parsed<Vec<Rule>> {
        let mut subjects = Vec::new();
        while self.peek().name().is_some() && (subjects.is_empty() || !self.starts_range()) {
            subjects.push(self.variable()?);
        }
        if subjects.is_empty() {
            return self.fail(Cause::WantedRule);
        }
        let condition = self.condition(&subjects)?;
        Ok(match condition {
            Condition::Property(..) => vec![Rule { subjects, condition, is_guess: false }],
            _ => {
                subjects.into_iter().map(|subject| Rule::new(subject, condition.clone())).collect()
            }
        })
    }

    /// Whether the next name is the start of a range, as `N` is in `M N-1..9` and not in `M N -1..9`.
    fn starts_range(&self) -> bool {
        let next = self.peek_past(1);
        let is_sign = next.is("-") && next.gap > 0 && self.peek_past(2).gap == 0;
        next.is("..") || Operator::INFIX.iter().any(|it| next.is(it.0)) && !is_sign
    }

    fn condition(&mut self, subjects: &[Variable]) -> Parsed<Condition> {
        if let Some(property) = self.take_one_of(&Property::ALL) {
            let is_of_lines = self.take("in");
            if is_of_lines {
                self.expect("each").and_then(|()| self.expect("line"))?;
            }
            let extent = if is_of_lines { Extent::EachLine } else { Extent::Table };
            Ok(Condition::Property(property, extent))
        } else if let Some(place) = self.take_one_of(&Place::ALL) {
            Ok(Condition::At(place, self.value()?))
        } else if self.take("has") {
            let least = self.expression()?;
            let most = match self.take("or") {
                true => self.expect("more").map(|()| None)?,
                false => Some(self.upper_bound(&least)?),
            };
            self.expect("of")?;
            Ok(Condition::Has(least, most, self.value()?))
        } else if self.take("sum") {
            self.numeric_uses
                .extend(subjects.iter().map(|&it| (it, self.tokens[self.at - 1].clone())));
            let comparison = self.take_one_of(&Comparison::ALL);
            let comparison = comparison.ok_or_else(|| self.peek().error(Cause::Wanted("<=")))?;
            Ok(Condition::Sum(comparison, self.expression()?))
        } else if self.take("in") {
            self.values().map(Condition::OneOf)
        } else if matches!(self.peek().lexeme, Lexeme::Quoted(_)) {
            let (start, least) = (self.peek().clone(), self.text()?);
            self.expect("..")?;
            let template = Template::new(least, self.text()?);
            template.map(Condition::Template).ok_or_else(|| start.error(Cause::BadTemplate))
        } else if self.take("of") {
            Ok(Condition::Alphabet(expanded(&self.text()?)))
        } else if self.take("decimals") {
            let start = self.peek().clone();
            let count = self.value()?.integer().and_then(|count| u32::try_from(count).ok());
            let count = count.filter(|&count| count <= Number::MAX_DECIMALS);
            Ok(Condition::Decimals(count.ok_or_else(|| start.error(Cause::BadNumber))?))
        } else if !(self.peek_past(1).is("(") && self.peek_past(1).gap == 0) && self.take("length")
        {
            let least = self.expression()?;
            Ok(Condition::Length(least.clone(), self.upper_bound(&least)?))
        } else if self.is_at_end() || self.peek().is(",") || self.peek().is("?") {
            self.fail(Cause::WantedRule)
        } else {
            let least = self.expression()?;
            if !self.peek().is("..") {
                return self.fail(Cause::Wanted(".."));
            }
            Ok(Condition::Range(least.clone(), self.upper_bound(&least)?))
        }
    }

    /// Parses `..MOST` if that comes next, and otherwise returns `least` again.
    fn upper_bound(&mut self, least: &Expression) -> Parsed<Expression> {
        if !self.take("..") {
            return Ok(least.clone());
        }
        let (start, most) = (self.peek().clone(), self.expression()?);
        match least.constant().zip(most.constant()) {
            Some((least, most)) if least > most => Err(start.error(Cause::EmptyRange)),
            _ => Ok(most),
        }
    }

    fn value(&mut self) -> Parsed<Value> {
        let is_negative = self.take("-");
        match self.peek().lexeme {
            Lexeme::Number(number) => {
                self.at += 1;
                Ok(Value::Number(if is_negative { number.negated() } else { number }))
            }
            _ if is_negative => self.fail(Cause::BadNumber),
            _ => self.text().map(Value::Text),
        }
    }

    /// Parses one or more values. If any is a text, all are.
    fn values(&mut self) -> Parsed<Vec<Value>> {
        let mut values = vec![self.value()?];
        while !self.is_at_end() && !self.peek().is(",") && !self.peek().is("?") {
            values.push(self.value()?);
        }
        if values.iter().any(|value| value.number().is_none()) {
            values.iter_mut().for_each(|value| *value = Value::Text(value.to_string()));
        }
        Ok(values)
    }

    fn check_variables(&self, rule: &Rule) -> Result<(), Cause> {
        let (format, owner) = (&self.format, rule.owner());
        let is_usable = |variable| match rule.condition {
            Condition::Require(..) if variable == owner => true,
            _ if rule.condition.is_of_each_value() => format.can_see(owner, variable),
            _ => format.can_see(owner, variable) && format.is_scalar(variable),
        };
        let mut used = rule.condition.expressions().into_iter().flat_map(Expression::variables);
        if let Some(hidden) = used.find(|&variable| !is_usable(variable)) {
            return Err(Cause::NotVisible(format.names[hidden].clone()));
        }
        let Condition::Property(property, extent) = rule.condition else { return Ok(()) };
        let is_column = |&it: &Variable| format.share_a_line(it, owner) && !format.is_list(it);
        let are_columns = extent == Extent::Table && rule.subjects.iter().all(is_column);
        let is_fitting = match rule.subjects[..] {
            [one, other] if property.is_of_graph() => are_columns && one != other,
            [_] => !property.is_of_graph(),
            _ => property == Property::Distinct && are_columns,
        };
        if is_fitting { Ok(()) } else { Err(Cause::BadSubjects) }
    }
}

/// Returns the characters of a text such as `a-z_`, in order.
fn expanded(text: &str) -> Vec<char> {
    let (characters, mut alphabet) = (Vec::from_iter(text.chars()), Vec::new());
    let mut rest = &characters[..];
    while !rest.is_empty() {
        rest = match rest {
            &[from, '-', to, ref rest @ ..]
                if from < to && from.is_ascii_alphanumeric() && to.is_ascii_alphanumeric() =>
            {
                alphabet.extend((from..=to).filter(char::is_ascii_alphanumeric));
                rest
            }
            _ => {
                alphabet.push(rest[0]);
                &rest[1..]
            }
        };
    }
    alphabet.sort_unstable();
    alphabet.dedup();
    alphabet
}
