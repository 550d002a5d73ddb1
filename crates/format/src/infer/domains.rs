//! Gives each variable its range, or a text its length: from the statement where it names them, and
//! else from its unnamed bounds or the samples, as a guess.

use std::collections::BTreeSet;

use super::names::{Naming, counts_cases, line_of};
use super::{Evidence, Observed, alphabets};
use crate::language::{Comparison, Condition, Expression, Number, Operator, Rule, Value, Variable};
use crate::statement::{Cue, Relation, UnnamedBound};

/// A count takes an unnamed bound from the description of another line only up to this.
const MAX_BORROWED_COUNT: i128 = 1000;
/// A number is taken for a code if the samples have each of its values this often on average.
const CODE_REPEATS: usize = 3;
const MAX_CODES: usize = 10;

/// What is known to be below a variable, and what above.
#[derive(Clone, Default)]
struct Bounds([Vec<Expression>; 2]);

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

impl Bounds {
    /// Fills its open sides from `other`.
    fn or(mut self, other: Self) -> Self {
        self.0
            .iter_mut()
            .zip(other.0)
            .filter(|it| it.0.is_empty())
            .for_each(|(own, other)| *own = other);
        self
    }

    fn is_closed(&self) -> bool {
        self.0.iter().all(|side| !side.is_empty())
    }
}

impl Domains<'_> {
    fn decimals(&self, variable: Variable) -> u32 {
        let numbers = self.observed.values[variable].iter().filter_map(Value::number);
        numbers.map(Number::decimals).max().unwrap_or(0)
    }

    /// Returns a formula of the statement in the format's variables. Its subscript `i` becomes the
    /// index, from 1.
    fn translated(&self, formula: &Expression) -> Option<Expression> {
        formula.substituted(&|name| match self.naming.variable(name) {
            None if self.evidence.facts.names.all[name] == "i" => Some(Expression::Index),
            variable => Some(self.observed.measure(variable?)),
        })
    }

    /// Adds a bound, if the samples keep it. Returns whether they do.
    fn add_bound(
        &self,
        variable: Variable,
        comparison: Comparison,
        bound: Expression,
        bounds: &mut Bounds,
    ) -> bool {
        let step = Number::new(1, self.decimals(variable));
        let (side, inclusive) = match comparison {
            Comparison::AtLeast => (0, bound.clone()),
            Comparison::Greater => (0, bound.clone().folded(Operator::Add, step)),
            Comparison::AtMost => (1, bound.clone()),
            Comparison::Less => (1, bound.clone().folded(Operator::Subtract, step)),
            Comparison::Equal | Comparison::Unequal => return false,
        };
        let holds = self.observed.always(variable, comparison, &bound);
        if holds && !bounds.0[side].contains(&inclusive) {
            bounds.0[side].push(inclusive);
        }
        holds
    }

    /// As [`Self::add_bound`], for a bound on the magnitude.
    fn add_magnitude(
        &self,
        variable: Variable,
        comparison: Comparison,
        bound: Expression,
        bounds: &mut Bounds,
    ) -> bool {
        let is_upper = matches!(comparison, Comparison::AtMost | Comparison::Less);
        if self.observed.is_text(variable) {
            return self.add_bound(variable, comparison, bound, bounds);
        }
        let negated = Expression::from(0).folded(Operator::Subtract, bound.clone());
        !is_upper
            || self.add_bound(variable, comparison, bound, bounds)
                && self.add_bound(variable, comparison.mirrored(), negated, bounds)
    }

    /// Returns the bounds that the statement gives by name, and its other relations as rules.
    fn stated(&self) -> (Vec<Bounds>, Vec<Rule>) {
        let (observed, mut rules) = (self.observed, Vec::new());
        let mut bounds = vec![Bounds::default(); observed.kinds.len()];
        for Relation { left, comparison, right, is_of_magnitude } in &self.evidence.facts.relations
        {
            let Some((left, right)) = self.translated(left).zip(self.translated(right)) else {
                continue;
            };
            let Some(rule) = Rule::require(left.clone(), *comparison, right.clone()) else {
                continue;
            };
            let last = rule.owner();
            if (left.has_index() || right.has_index()) && observed.format.is_scalar(last) {
                continue;
            }
            let is_usable = |it: &Variable| *it == last || observed.format.can_see(last, *it);
            let side = [(&left, *comparison, &right), (&right, comparison.mirrored(), &left)];
            match side
                .into_iter()
                .find(|it| it.0.lone_variable() == Some(last) && it.1 != Comparison::Unequal)
            {
                Some((_, comparison, bound)) if *is_of_magnitude => {
                    self.add_magnitude(last, comparison, bound.clone(), &mut bounds[last]);
                }
                Some((_, comparison, bound)) => {
                    self.add_bound(last, comparison, bound.clone(), &mut bounds[last]);
                }
                None if *is_of_magnitude && left.lone_variable().is_some() => {}
                None if [&left, &right].iter().all(|it| it.variables().iter().all(is_usable)) => {
                    let is_of_texts = *comparison == Comparison::Unequal && observed.is_text(last);
                    rules.extend(Some(rule).filter(|it| !rules.contains(it) && !is_of_texts));
                }
                None => {}
            }
        }
        // In `1 ≤ K ≤ N ≤ 9`, whichever comes first needs a bound from the far end of the chain.
        for variable in observed.variables() {
            let Some(name) = self.naming.stated[variable] else { continue };
            for (side, comparison) in
                [Comparison::AtLeast, Comparison::AtMost].into_iter().enumerate()
            {
                if let Some(limit) =
                    self.naming.limits[name][side].filter(|_| bounds[variable].0[side].is_empty())
                {
                    self.add_bound(variable, comparison, limit.into(), &mut bounds[variable]);
                }
            }
        }
        (bounds, observed.holding(rules))
    }

    /// Returns an unnamed bound as it applies to a variable, if the samples keep all of it.
    fn applied(&self, unnamed: &UnnamedBound, variable: Variable) -> Option<Bounds> {
        let mut bounds = Bounds::default();
        let add = if unnamed.is_of_magnitude { Self::add_magnitude } else { Self::add_bound };
        let is_fitting = unnamed.is_of_length || !self.observed.is_text(variable);
        let holds = |(comparison, bound): &(Comparison, Expression)| {
            self.translated(bound)
                .is_some_and(|bound| add(self, variable, *comparison, bound, &mut bounds))
        };
        (is_fitting && unnamed.limits.iter().all(holds)).then_some(bounds)
    }

    /// Returns the unnamed bounds of a variable: those in the description of its own line, and those
    /// near that. Where it is unclear which of several is meant, it takes them all, which can only be
    /// too narrow.
    fn unnamed(&self, variable: Variable, stated: &[Bounds]) -> [Bounds; 2] {
        let (observed, unnamed) = (self.observed, &self.evidence.facts.unnamed);
        let (line, is_count) = (line_of(observed, variable), observed.format.is_count(variable));
        let all = |is_wanted: &dyn Fn(&UnnamedBound) -> bool| {
            let applied = Vec::from_iter(
                unnamed
                    .iter()
                    .filter(|it| is_wanted(it))
                    .filter_map(|it| self.applied(it, variable)),
            );
            Bounds([0, 1].map(|side| applied.iter().flat_map(|it| it.0[side].clone()).collect()))
        };
        let follows_count = observed
            .variables()
            .any(|it| line_of(observed, it) + 1 == line && observed.format.is_count(it));
        let mut near =
            all(&|it| it.line > line || it.line + 1 == line && !is_count && !follows_count);
        if is_count {
            near.0[0].clear();
            near.0[1].retain(|it| it.constant().is_some_and(|it| it <= MAX_BORROWED_COUNT.into()));
        }
        let on_line = Vec::from_iter(unnamed.iter().filter(|it| it.line == line && has_upper(it)));
        let peers = Vec::from_iter(
            observed
                .variables()
                .filter(|&it| line_of(observed, it) == line && stated[it].0[1].is_empty()),
        );
        let in_order =
            peers.iter().zip(&on_line).map(|(&peer, unnamed)| self.applied(unnamed, peer));
        let in_order =
            in_order.collect::<Option<Vec<_>>>().filter(|_| peers.len() == on_line.len());
        let own = in_order
            .and_then(|all| all.into_iter().nth(peers.iter().position(|&it| it == variable)?));
        // With fewer bounds than values, as for an edge with a weight, the bound is the last value's.
        let is_passed_over = peers.len() > on_line.len()
            && peers.last() != Some(&variable)
            && self.indexed(variable).is_some();
        let on_line = if is_passed_over { Bounds::default() } else { all(&|it| it.line == line) };
        [own.unwrap_or_default().or(on_line), near]
    }

    /// Returns the first and the last index, if a variable seems to be one into an earlier size.
    fn indexed(&self, variable: Variable) -> Option<[Expression; 2]> {
        let (observed, format) = (self.observed, &self.observed.format);
        let neighbours = observed
            .variables()
            .filter(|&it| format.share_a_line(variable, it) && !observed.is_text(it));
        let pair = Vec::from_iter(neighbours.take(2));
        let least = pair
            .iter()
            .copied()
            .chain([variable])
            .map(|it| observed.span(it)[0].floor(0))
            .min()?
            .min(1);
        let is_numbered =
            self.evidence.says_anywhere(Cue::Numbered) || !self.evidence.statement.has_prose();
        let counts_its_lines = |size: Variable| {
            format.table_of(variable).count.as_ref().is_some_and(|it| it.mentions(size))
        };
        let last_index = |size: Variable| {
            let own = Expression::Variable(size);
            let before = own.clone().binary(Operator::Subtract, 1);
            let most = if least < 1 && observed.always(variable, Comparison::AtMost, &before) {
                before
            } else {
                own
            };
            let is_near = observed.span(variable)[1].floor(0) * 2
                >= observed.span(size)[1].floor(0)
                || !format.is_count(size);
            let reaches = |it| {
                observed.always(it, Comparison::AtMost, &most)
                    && !observed.always(it, Comparison::Less, &most)
            };
            let is_index = observed.always(variable, Comparison::AtMost, &most)
                && (is_near && is_numbered
                    || reaches(variable)
                    || pair.contains(&variable) && pair.iter().any(|&it| reaches(it)));
            is_index.then_some(most)
        };
        let is_size = |&it: &Variable| {
            format.is_scalar(it)
                && !observed.is_text(it)
                && !counts_cases(observed, it, self.evidence)
                && !format.share_a_line(variable, it)
        };
        let sizes = Vec::from_iter((0..variable).filter(is_size));
        let mut sizes = Vec::from_iter(sizes.iter().copied().filter(|&it| {
            it == sizes[0] && (0..=variable).any(|it| !format.is_scalar(it)) || format.is_count(it)
        }));
        sizes.sort_by_key(|&size| counts_its_lines(size));
        let most = sizes
            .into_iter()
            .find_map(last_index)
            .filter(|_| least >= -1 && !format.is_count(variable))?;
        Some([least.into(), most])
    }

    /// Returns the values of a variable that seems to be a code, such as a kind of cell or of query.
    fn codes(&self, variable: Variable) -> Option<Vec<Value>> {
        let (format, values) = (&self.observed.format, &self.observed.values[variable]);
        let codes = BTreeSet::from_iter(values);
        let listed = self
            .evidence
            .facts
            .sets
            .iter()
            .map(|set| Vec::from_iter(set.iter().copied().map(Value::Number)));
        let mut listed = listed.filter(|set| {
            codes.iter().all(|code| set.contains(code))
                && (set.len() > 2 || values.len() > 3)
                && !counts_cases(self.observed, variable, self.evidence)
                && set.iter().all(|it| it.integer().is_some() || self.decimals(variable) > 0)
        });
        let table = format.table_of(variable);
        let (is_first, is_grid) = (
            table.variables().next() == Some(variable),
            format.is_list(variable) && table.count.is_some(),
        );
        let is_small =
            codes.iter().all(|code| code.integer().is_some_and(|it| (0..=2).contains(&it)));
        let is_code = (2..=MAX_CODES).contains(&codes.len())
            && !format.is_count(variable)
            && !format.is_scalar(variable)
            && (codes.len() * CODE_REPEATS <= values.len()
                && (is_grid
                    || codes.len() == 2
                    || format.is_list(variable) && self.indexed(variable).is_none())
                || is_small
                    && is_first
                    && codes.len() < values.len()
                    && table.variables().count() > 2);
        listed.next().or_else(|| is_code.then(|| codes.into_iter().cloned().collect()))
    }

    /// Returns the powers or the first primes up to `most`, if the statement speaks of such numbers and
    /// the samples have no others, but for zero.
    fn series(&self, variable: Variable, most: Number) -> Option<Vec<Value>> {
        let (most, [low, high]) =
            (most.floor(0), self.observed.span(variable).map(|it| it.floor(0)));
        let powers = |base: i128| {
            Vec::from_iter(std::iter::successors(Some(low.clamp(1, base)), |it| {
                Some(it * base).filter(|&it| it <= most)
            }))
        };
        let is_prime = |number: &i128| (2..*number).all(|divisor| number % divisor != 0);
        let primes = Vec::from_iter((2..=most.min(high.clamp(50, 200))).filter(is_prime));
        let own = Vec::from_iter(self.observed.values[variable].iter().filter_map(Value::integer));
        let all = [(Cue::Power, powers(2)), (Cue::Power, powers(3)), (Cue::Prime, primes)];
        let fits =
            |series: &[i128]| high > 3 && own.iter().all(|it| *it == 0 || series.contains(it));
        let is_cued = |cue: Cue| {
            let name = self.naming.stated[variable];
            let is_about_it = |names: &[Variable]| name.is_none_or(|name| names.contains(&name));
            self.evidence
                .facts
                .sentences
                .iter()
                .any(|(sentence, names)| cue.is_in(sentence) && is_about_it(names))
                && (cue == Cue::Power || own.len() > 3 && !self.observed.format.is_count(variable))
        };
        let (_, series) = all
            .into_iter()
            .find(|(cue, series)| is_cued(*cue) && fits(series) && self.decimals(variable) == 0)?;
        Some((low == 0).then_some(0).into_iter().chain(series).map(Value::from).collect())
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
            !self.evidence.input.contains('^') && stated[variable].0[1].iter().any(is_power);
        let (observed, is_guess) =
            (self.observed, may_be_miscopied || !stated[variable].is_closed());
        let rule = |condition| Rule { is_guess, ..Rule::new(variable, condition) };
        let [low, high] = observed.span(variable);
        let [own, near] = self.unnamed(variable, stated);
        let (is_named, likely) =
            (!stated[variable].0[1].is_empty(), stated[variable].clone().or(own));
        let ends = |Bounds([lower, upper])| {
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
        let is_bounded = !likely.0[1].is_empty();
        if let Some(codes) = self
            .codes(variable)
            .filter(|codes| !is_named && (!is_bounded || codes.len() == 2 && high <= 2.into()))
        {
            return vec![rule(Condition::OneOf(codes))];
        }
        let indexed = self
            .indexed(variable)
            .filter(|_| !is_bounded)
            .map(|it| Bounds(it.map(|end| vec![end])));
        let [lower, upper] = ends(match indexed {
            Some(indexed) => stated[variable].clone().or(indexed),
            None => likely.or(near),
        });
        if let Some(values) = upper
            .as_ref()
            .or(Some(&high.into()))
            .and_then(|it| self.series(variable, it.constant()?))
        {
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

fn has_upper(bound: &UnnamedBound) -> bool {
    bound.limits.iter().any(|it| matches!(it.0, Comparison::AtMost | Comparison::Less))
}
