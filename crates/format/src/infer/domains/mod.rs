//! Gives each variable its range, or a text its length: from the statement where it names them, and
//! else from its unnamed bounds or the samples, as a guess.

mod sampled;
mod stated;

use stated::Bounds;

use super::names::{Naming, counts_cases};
use super::{Evidence, Observed, alphabets};
use crate::language::{Condition, Expression, Number, Operator, Rule, Value, Variable};

struct Domains<'a> {
    observed: &'a Observed,
    naming: &'a Naming,
    evidence: &'a Evidence<'a>,
}

pub fn add(observed: &mut Observed, naming: &Naming, evidence: &Evidence) {
    let domains = Domains { observed, naming, evidence };
    let (bounds, requirements) = domains.stated();
    let mut rules = Vec::new();
    for variable in observed.variables() {
        rules.extend(domains.rules(variable, &bounds));
    }
    observed.format = observed.format.with_rules(rules.into_iter().chain(requirements));
}

impl Domains<'_> {
    fn decimals(&self, variable: Variable) -> u32 {
        let numbers = self.observed.values[variable].iter().filter_map(Value::number);
        numbers.map(Number::decimals).max().unwrap_or(0)
    }

    fn rules(&self, variable: Variable, stated: &[Bounds]) -> Vec<Rule> {
        // The page may really have said 231 or 263, and not a power of two.
        let is_power = |it: &Expression| {
            it.constant().is_some_and(|it| {
                (it.floor(0) + 1).trailing_zeros().max(it.floor(0).trailing_zeros()) >= 31
                    && it > 0.into()
            })
        };
        let may_be_miscopied =
            !self.evidence.input.contains('^') && stated[variable].upper.iter().any(is_power);
        let observed = self.observed;
        let is_guess = may_be_miscopied || !stated[variable].is_closed();
        let rule = |condition| Rule { is_guess, ..Rule::new(variable, condition) };
        let [low, high] = observed.span(variable);
        let [own, near] = self.unnamed(variable, stated);
        let is_named = !stated[variable].upper.is_empty();
        let likely = stated[variable].clone().or(own);
        let ends = |Bounds { lower, upper }| {
            [self.tightest(lower, Operator::Max), self.tightest(upper, Operator::Min)]
        };
        if observed.is_text(variable) {
            let [lower, upper] = ends(likely.or(near));
            let exact =
                observed.length_of(variable, |it| !observed.is_text(it)).map(Expression::Variable);
            let length = match exact.filter(|_| high > 1.into() || upper.is_some()) {
                Some(exact) => Rule::new(variable, Condition::Length(exact.clone(), exact)),
                None => {
                    let lower = lower.filter(|it| it.constant().is_none_or(|it| it > 0.into()));
                    let least =
                        lower.unwrap_or(if upper.is_some() { 1.into() } else { low.into() });
                    rule(Condition::Length(least, upper.unwrap_or(high.into())))
                }
            };
            return alphabets::rules(observed, variable, length, self.evidence);
        }
        let is_bounded = !likely.upper.is_empty();
        if let Some(codes) = self
            .codes(variable)
            .filter(|codes| !is_named && (!is_bounded || codes.len() == 2 && high <= 2.into()))
        {
            return vec![rule(Condition::OneOf(codes))];
        }
        let [lower, upper] = ends(match self.indexed(variable).filter(|_| !is_bounded) {
            Some(indexes) => stated[variable].clone().or(indexes),
            None => likely.or(near),
        });
        let limit = upper.as_ref().map_or(Some(high), Expression::constant);
        if let Some(values) = limit.and_then(|limit| self.series(variable, limit)) {
            return vec![Rule::new(variable, Condition::OneOf(values)).guessed()];
        }
        let is_open = upper.is_some() || observed.format.is_count(variable) || low == high;
        let least = lower.unwrap_or(if is_open { low.min(1.into()) } else { low }.into());
        let is_cases = counts_cases(observed, variable, self.evidence);
        let most = upper.unwrap_or(if is_cases { high.max(2.into()) } else { high }.into());
        let decimals = Some(self.decimals(variable)).filter(|&count| count > 0);
        let decimals =
            decimals.map(|count| Rule::new(variable, Condition::Decimals(count)).guessed());
        [rule(Condition::Range(least, most))].into_iter().chain(decimals).collect()
    }

    /// Joins bounds with `min` or `max`, and leaves out a number that never decides.
    fn tightest(&self, bounds: Vec<Expression>, operator: Operator) -> Option<Expression> {
        let (numbers, formulas): (Vec<_>, Vec<_>) =
            bounds.into_iter().partition(|it| it.constant().is_some());
        let number = numbers.into_iter().reduce(|one, other| one.folded(operator, other));
        let side = usize::from(operator == Operator::Min);
        let decides = |number: &Expression| {
            let limit = |it: Variable| {
                self.naming.limits[self.naming.stated[it]?][side].map(Expression::Number)
            };
            let extremes = formulas
                .iter()
                .filter(|it| it.lone_variable().is_some())
                .filter_map(|it| it.substituted(&limit));
            extremes
                .into_iter()
                .all(|extreme| extreme.clone().folded(operator, number.clone()) != extreme)
        };
        let number = number.filter(decides);
        number.into_iter().chain(formulas).reduce(|one, other| one.binary(operator, other))
    }
}
