//! The invariants that a format's shape allows, each with how common it is among problems.

use std::collections::BTreeMap;

use super::Observed;
use crate::instance::{Column, each_table};
use crate::language::{
    Comparison, Condition, Expression, Extent, Operator, Place, Property, Rule, Value, Variable,
};
use crate::statement::Cue;

const MAX_SYMBOLS: usize = 10;
/// A symbol is a marker, such as a start or a key, if at most one cell in this many has it.
const MARKER_RARITY: usize = 5;

/// A rule that may hold.
pub struct Candidate {
    pub rule: Rule,
    pub cue: Cue,
    /// Roughly the share of problems of such a shape that have the rule: of all of them, and of those
    /// whose description of the input has the cue.
    pub prior: f64,
    pub cued_prior: f64,
}

struct Candidates<'a> {
    observed: &'a Observed,
    all: Vec<Candidate>,
}

pub fn candidates(observed: &Observed) -> Vec<Candidate> {
    let mut candidates = Candidates { observed, all: Vec::new() };
    for variable in observed.variables().filter(|&it| !observed.values[it].is_empty()) {
        candidates.of_number(variable);
        candidates.of_run(variable);
        candidates.of_pair(variable);
        candidates.of_grid(variable);
    }
    candidates.all
}

impl Candidates<'_> {
    fn add(&mut self, rule: Option<Rule>, cue: Cue, [prior, cued_prior]: [f64; 2]) {
        self.all.extend(rule.map(|rule| Candidate { rule, cue, prior, cued_prior }));
    }

    fn add_property(
        &mut self,
        subjects: &[Variable],
        property: Property,
        extent: Extent,
        cue: Cue,
        priors: [f64; 2],
    ) {
        let condition = Condition::Property(property, extent);
        self.add(Some(Rule { subjects: subjects.into(), condition, is_guess: false }), cue, priors);
    }

    /// Returns the least and the most of a number that has a range.
    fn range(&self, variable: Variable) -> Option<Vec<&Expression>> {
        let mut conditions =
            self.observed.format.rules_of(variable).iter().map(|rule| &rule.condition);
        conditions.find(|it| matches!(it, Condition::Range(..))).map(Condition::expressions)
    }

    fn of_number(&mut self, variable: Variable) {
        use Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        let (format, own) = (&self.observed.format, Expression::Variable);
        if self.range(variable).is_none() {
            return;
        }
        for (rest, cue) in [(0, Cue::Even), (1, Cue::Odd)] {
            let remainder = own(variable).binary(Operator::Remainder, 2);
            self.add(Rule::require(remainder, Equal, rest.into()), cue, [0.004, 1.0]);
        }
        let earlier = Vec::from_iter(
            (0..variable).filter(|&it| format.can_see(variable, it) && self.range(it).is_some()),
        );
        for other in earlier {
            let compared = |comparison| Rule::require(own(other), comparison, own(variable));
            if !format.share_a_line(variable, other) || format.is_list(variable) {
                self.add(compared(AtLeast), Cue::Ordered, [0.003, 0.01]);
            } else {
                let is_pair = other + 1 == variable
                    && self.range(other) == self.range(variable)
                    && !format.is_count(variable);
                let [rising, falling] = if is_pair { [0.08, 0.01] } else { [0.004, 0.01] };
                for (comparison, prior) in
                    [(Less, rising), (AtMost, rising), (Greater, falling), (AtLeast, falling)]
                {
                    self.add(compared(comparison), Cue::Ordered, [prior, 1.5 * prior]);
                }
                self.add(compared(Unequal).filter(|_| is_pair), Cue::Distinct, [0.3, 1.0]);
            }
            if !format.is_scalar(variable) && format.is_scalar(other) {
                let sum = |comparison, bound| {
                    Some(Rule::new(variable, Condition::Sum(comparison, bound)))
                };
                if !format.is_size(other) {
                    self.add(sum(AtLeast, own(other)), Cue::Sum, [0.12, 0.2]);
                }
                for bound in [own(other), own(other).binary(Operator::Subtract, 1)] {
                    self.add(sum(Equal, bound), Cue::Sum, [0.02, 0.5]);
                }
            }
        }
    }

    fn of_run(&mut self, variable: Variable) {
        let format = &self.observed.format;
        let table = format.table_of(variable);
        if format.is_scalar(variable) || format.is_count(variable) {
            return;
        }
        // Such rules are mostly about a list, or the first value of a line.
        let is_alone = format.is_list(variable) || table.variables().count() == 1;
        let is_first = table.variables().next() == Some(variable) && table.choices.len() == 1;
        let scale = if is_alone {
            1.0
        } else if is_first {
            0.7
        } else {
            0.05
        };
        let extents = [Extent::Table, Extent::EachLine];
        for &extent in
            &extents[..if format.is_list(variable) && table.count.is_some() { 2 } else { 1 }]
        {
            for (property, cue, priors) in [
                (Property::Permutation, Cue::Distinct, [0.3, 1.0]),
                (Property::Parents, Cue::Tree, if is_alone { [0.01, 1.0] } else { [0.0; 2] }),
                (Property::Distinct, Cue::Distinct, [0.2, 1.5]),
                (Property::Sorted, Cue::Sorted, [0.06, 1.5]),
                (Property::Decreasing, Cue::Sorted, [0.005, 0.5]),
            ] {
                self.add_property(&[variable], property, extent, cue, priors.map(|it| it * scale));
            }
        }
    }

    /// Adds the rules about the first two values of each line, which may be a point or an edge.
    fn of_pair(&mut self, second: Variable) {
        let format = &self.observed.format;
        let table = format.table_of(second);
        let pair = Vec::from_iter(table.variables().take(2));
        let Some(count) = table.count.as_ref().filter(|_| table.choices.len() == 1) else { return };
        if pair.get(1) != Some(&second) || pair.iter().any(|&it| format.is_list(it)) {
            return;
        }
        self.add_property(&pair, Property::Distinct, Extent::Table, Cue::Distinct, [0.2, 1.0]);
        let [one, other] = [pair[0], second]
            .map(|it| self.range(it).and_then(|mut it| it.pop()).map(Expression::variables));
        let Some(sizes) = one.filter(|it| Some(it) == other.as_ref() && !it.is_empty()) else {
            return;
        };
        let tree =
            if sizes.iter().any(|&size| count.mentions(size)) { [1000.0; 2] } else { [0.0; 2] };
        for (property, cue, priors) in [
            (Property::Tree, Cue::Tree, tree),
            (Property::Simple, Cue::Simple, [0.5, 1.0]),
            (Property::Connected, Cue::Connected, [0.4, 1.0]),
            (Property::Acyclic, Cue::Acyclic, [0.1, 1.0]),
        ] {
            self.add_property(&pair, property, Extent::Table, cue, priors);
        }
    }

    fn of_grid(&mut self, variable: Variable) {
        let (observed, format) = (self.observed, &self.observed.format);
        let (table, rules) = (format.table_of(variable), format.rules_of(variable));
        let is_row = |it: &Rule| matches!(&it.condition, Condition::Length(least, most) if least == most && *least != 1.into());
        let is_map =
            table.count.is_some() && (format.is_list(variable) || rules.iter().any(is_row));
        if !is_map && !format.is_list(variable) {
            return;
        }
        // How often each symbol comes in each case.
        let mut tallies: Vec<BTreeMap<Value, usize>> = Vec::new();
        for sample in &observed.samples {
            each_table(&format.items, sample, &mut |own, rows| {
                if std::ptr::eq(own, table) {
                    let mut tally = BTreeMap::new();
                    let cells = Column::of(table, variable).cells(rows).into_iter().flatten();
                    cells.for_each(|cell| *tally.entry(cell).or_default() += 1);
                    tallies.push(tally);
                }
            });
        }
        let rule = |condition| Some(Rule::new(variable, condition));
        let cells: usize = tallies.iter().flat_map(BTreeMap::values).sum();
        let is_coded = self.range(variable).is_none() || observed.span(variable)[1] <= 3.into();
        let symbols = tallies.first().filter(|it| it.len() <= MAX_SYMBOLS);
        for symbol in symbols.into_iter().flat_map(BTreeMap::keys) {
            let counts = || tallies.iter().map(|tally| tally.get(symbol).copied().unwrap_or(0));
            let [least, most] = [counts().min(), counts().max()]
                .map(|it| Expression::from(it.unwrap_or(0) as i128));
            let has = |least: &Expression, most: Option<&Expression>| {
                rule(Condition::Has(least.clone(), most.cloned(), symbol.clone()))
            };
            let at = |place| rule(Condition::At(place, symbol.clone()));
            if is_map {
                self.add(at(Place::Border), Cue::Border, [0.08, 1.0]);
            }
            if is_map && is_coded {
                for place in [Place::First, Place::Last] {
                    self.add(at(place), Cue::Corner, [0.1, 0.6]);
                }
            }
            if is_map && is_coded && counts().sum::<usize>() * MARKER_RARITY <= cells {
                let priors =
                    if (&least, &most) == (&1.into(), &1.into()) { [0.5, 1.0] } else { [0.2, 0.2] };
                self.add(has(&least, Some(&most)).filter(|_| least != 0.into()), Cue::One, priors);
                let may_count_it = |&other: &Variable| {
                    format.is_scalar(other)
                        && !observed.is_text(other)
                        && !format.is_count(other)
                        && format.can_see(variable, other)
                };
                for size in (0..variable).filter(may_count_it).map(Expression::Variable) {
                    self.add(has(&size, Some(&size)), Cue::One, [0.5, 1.0]);
                    self.add(has(&size, None), Cue::AtLeastOne, [0.3, 1.0]);
                }
            }
            self.add(has(&1.into(), None).filter(|_| is_coded), Cue::AtLeastOne, [0.2, 1.0]);
        }
        if is_map {
            let zero = if observed.is_text(variable) {
                tallies.first().and_then(|it| it.keys().next()).cloned()
            } else {
                Some(0.into())
            };
            let diagonal = zero.and_then(|zero| rule(Condition::At(Place::Diagonal, zero)));
            self.add(diagonal, Cue::Symmetric, [0.3, 0.6]);
            let symmetric = rule(Condition::Property(Property::Symmetric, Extent::Table));
            self.add(symmetric, Cue::Symmetric, [0.2, 1.0]);
        }
    }
}
