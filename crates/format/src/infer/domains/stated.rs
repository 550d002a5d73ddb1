//! The bounds that the statement gives to a variable, with its name or without.

use super::Domains;
use crate::infer::names::line_of;
use crate::language::{Comparison, Expression, Number, Operator, Rule, Variable};
use crate::statement::{Relation, UnnamedBound};

/// A count takes an unnamed bound from the description of another line only up to this.
const MAX_BORROWED_COUNT: i128 = 1000;

/// What is known to be below a variable, and what above.
#[derive(Clone, Default)]
pub struct Bounds {
    pub lower: Vec<Expression>,
    pub upper: Vec<Expression>,
}

impl Bounds {
    /// Fills its open sides from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            lower: if self.lower.is_empty() { other.lower } else { self.lower },
            upper: if self.upper.is_empty() { other.upper } else { self.upper },
        }
    }

    pub fn is_closed(&self) -> bool {
        !self.lower.is_empty() && !self.upper.is_empty()
    }
}

impl Domains<'_> {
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
        let Bounds { lower, upper } = bounds;
        let (side, inclusive) = match comparison {
            Comparison::AtLeast => (lower, bound.clone()),
            Comparison::Greater => (lower, bound.clone().folded(Operator::Add, step)),
            Comparison::AtMost => (upper, bound.clone()),
            Comparison::Less => (upper, bound.clone().folded(Operator::Subtract, step)),
            Comparison::Equal | Comparison::Unequal => return false,
        };
        let holds = self.observed.always(variable, comparison, &bound);
        if holds && !side.contains(&inclusive) {
            side.push(inclusive);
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
    pub(super) fn stated(&self) -> (Vec<Bounds>, Vec<Rule>) {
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
            let [least, most] = self.naming.limits[name];
            let own = &mut bounds[variable];
            if let Some(least) = least.filter(|_| own.lower.is_empty()) {
                self.add_bound(variable, Comparison::AtLeast, least.into(), own);
            }
            if let Some(most) = most.filter(|_| own.upper.is_empty()) {
                self.add_bound(variable, Comparison::AtMost, most.into(), own);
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
    pub(super) fn unnamed(&self, variable: Variable, stated: &[Bounds]) -> [Bounds; 2] {
        let (observed, unnamed) = (self.observed, &self.evidence.facts.unnamed);
        let (line, is_count) = (line_of(observed, variable), observed.format.is_count(variable));
        let all = |is_wanted: &dyn Fn(&UnnamedBound) -> bool| {
            let mut all = Bounds::default();
            let wanted = unnamed.iter().filter(|it| is_wanted(it));
            for Bounds { lower, upper } in wanted.filter_map(|it| self.applied(it, variable)) {
                all.lower.extend(lower);
                all.upper.extend(upper);
            }
            all
        };
        let follows_count = observed
            .variables()
            .any(|it| line_of(observed, it) + 1 == line && observed.format.is_count(it));
        let mut near =
            all(&|it| it.line > line || it.line + 1 == line && !is_count && !follows_count);
        if is_count {
            near.lower.clear();
            near.upper.retain(|it| it.constant().is_some_and(|it| it <= MAX_BORROWED_COUNT.into()));
        }
        let on_line = Vec::from_iter(unnamed.iter().filter(|it| it.line == line && has_upper(it)));
        let is_peer = |&it: &Variable| line_of(observed, it) == line && stated[it].upper.is_empty();
        let peers = Vec::from_iter(observed.variables().filter(is_peer));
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
}

fn has_upper(bound: &UnnamedBound) -> bool {
    bound.limits.iter().any(|it| matches!(it.0, Comparison::AtMost | Comparison::Less))
}
