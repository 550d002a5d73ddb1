//! What a number seems to be from its values in the samples: an index, a code, or one of a series.

use std::collections::BTreeSet;

use super::{Bounds, Domains};
use crate::infer::names::counts_cases;
use crate::language::{Comparison, Expression, Number, Operator, Value, Variable};
use crate::statement::Cue;

/// A number is taken for a code if the samples have each of its values this often on average.
const CODE_REPEATS: usize = 3;
const MAX_CODES: usize = 10;

impl Domains<'_> {
    /// Returns the first and the last index, if a variable seems to be one into an earlier size.
    pub(super) fn indexed(&self, variable: Variable) -> Option<Bounds> {
        let (observed, format) = (self.observed, &self.observed.format);
        let neighbours = observed
            .variables()
            .filter(|&it| format.share_a_line(variable, it) && !observed.is_text(it));
        let pair = Vec::from_iter(neighbours.take(2));
        let lowest = |&it: &Variable| observed.span(it)[0].floor(0);
        let least = pair.iter().chain([&variable]).map(lowest).min()?.min(1);
        let is_numbered =
            self.evidence.says_anywhere(Cue::Numbered) || !self.evidence.statement.has_prose();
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
        sizes.sort_by_key(|&size| format.table_of(variable).has_lines_counted_by(size));
        let most = sizes
            .into_iter()
            .find_map(last_index)
            .filter(|_| least >= -1 && !format.is_count(variable))?;
        Some(Bounds { lower: vec![least.into()], upper: vec![most] })
    }

    /// Returns the values of a variable that seems to be a code, such as a kind of cell or of query.
    pub(super) fn codes(&self, variable: Variable) -> Option<Vec<Value>> {
        let (format, values) = (&self.observed.format, &self.observed.values[variable]);
        let codes = BTreeSet::from_iter(values);
        let as_values = |set: &Vec<Number>| Vec::from_iter(set.iter().copied().map(Value::Number));
        let listed = self.evidence.facts.sets.iter().map(as_values);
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
    pub(super) fn series(&self, variable: Variable, most: Number) -> Option<Vec<Value>> {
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
            let mut sentences = self.evidence.facts.sentences.iter();
            sentences.any(|(sentence, names)| cue.is_in(sentence) && is_about_it(names))
                && (cue == Cue::Power || own.len() > 3 && !self.observed.format.is_count(variable))
        };
        let (_, series) = all
            .into_iter()
            .find(|(cue, series)| is_cued(*cue) && fits(series) && self.decimals(variable) == 0)?;
        Some((low == 0).then_some(0).into_iter().chain(series).map(Value::from).collect())
    }
}
