//! A format under construction, with the values that the samples give to its variables.

use std::collections::BTreeSet;

use super::Evidence;
use crate::instance::{Part, values_mut};
use crate::language::{Comparison, Expression, Format, Kind, Number, Rule, Value, Variable};
use crate::statement::Cue;

pub struct Observed {
    pub format: Format,
    pub kinds: Vec<Kind>,
    pub samples: Vec<Vec<Part>>,
    /// Each variable's values in all samples.
    pub values: Vec<Vec<Value>>,
}

impl Observed {
    /// Reads the samples. Returns `None` if one does not fit.
    pub fn read(format: Format, kinds: Vec<Kind>, samples: &[&str]) -> Option<Self> {
        let read = samples.iter().map(|sample| format.read_as(sample, &kinds).ok());
        let mut samples = read.collect::<Option<Vec<_>>>()?;
        let mut values = vec![Vec::new(); kinds.len()];
        for (variable, value) in samples.iter_mut().flat_map(|it| values_mut(&format.items, it)) {
            values[variable].push(value.clone());
        }
        Some(Self { format, kinds, samples, values })
    }

    /// As [`Self::read`], but it first decides which variables are text.
    pub(super) fn new(
        format: Format,
        mut kinds: Vec<Kind>,
        samples: &[&str],
        evidence: &Evidence,
    ) -> Option<Self> {
        let numeric = Self::read(format, kinds.clone(), samples)?;
        let may_be_text = |variable: &Variable| {
            !numeric.format.is_count(*variable) && !numeric.format.is_list(*variable)
        };
        let all_text = (0..kinds.len())
            .map(|it| if may_be_text(&it) { kinds[it].max(Kind::Word) } else { kinds[it] });
        let texts = Self::read(numeric.format.clone(), all_text.collect(), samples)?;
        let is_integer =
            |variable: Variable| numeric.values[variable].iter().all(|it| it.integer().is_some());
        for (variable, kind) in kinds.iter_mut().enumerate() {
            let values = &numeric.values[variable];
            // A row of digits is a text if an earlier number gives its length.
            let longest =
                texts.values[variable].iter().map(Value::measure).max().unwrap_or(0.into());
            let is_telling = evidence.says(Cue::Unspaced) || longest > 2.into();
            let is_row = may_be_text(&variable)
                && is_telling
                && longest > 1.into()
                && values.iter().all(|value| value.integer() >= Some(0))
                && texts.length_of(variable, is_integer).is_some();
            if is_row || values.iter().any(|value| value.number().is_none()) {
                *kind = Kind::Word.max(*kind);
            }
        }
        Self::read(numeric.format, kinds, samples)
    }

    pub fn variables(&self) -> std::ops::Range<Variable> {
        0..self.kinds.len()
    }

    pub fn is_text(&self, variable: Variable) -> bool {
        self.kinds[variable] != Kind::Number
    }

    /// Returns a number's value, or a text's length, as an expression.
    pub fn measure(&self, variable: Variable) -> Expression {
        if self.is_text(variable) {
            Expression::Length(variable)
        } else {
            Expression::Variable(variable)
        }
    }

    /// Returns the characters that its values have in the samples.
    pub fn alphabet(&self, variable: Variable) -> BTreeSet<char> {
        self.values[variable].iter().flat_map(Value::characters).collect()
    }

    /// Returns the least and the most that it measures in the samples.
    pub fn span(&self, variable: Variable) -> [Number; 2] {
        let measures = || self.values[variable].iter().map(Value::measure);
        [measures().min(), measures().max()].map(|end| end.unwrap_or(0.into()))
    }

    /// Returns those of `rules` that hold in every sample.
    pub fn holding(&self, mut rules: Vec<Rule>) -> Vec<Rule> {
        for sample in &self.samples {
            for broken in self.format.broken(&rules, sample).into_iter().rev() {
                rules.remove(broken);
            }
        }
        rules
    }

    /// Whether a variable's measure compares so with `bound` in every sample.
    pub fn always(&self, variable: Variable, comparison: Comparison, bound: &Expression) -> bool {
        let is_usable = bound.variables().iter().all(|&it| self.format.can_see(variable, it));
        let rule = Rule::require(self.measure(variable), comparison, bound.clone());
        is_usable && !self.holding(Vec::from_iter(rule)).is_empty()
    }

    /// Returns the earlier number that is always a text's length. One that is no count comes first.
    pub fn length_of(
        &self,
        text: Variable,
        is_number: impl Fn(Variable) -> bool,
    ) -> Option<Variable> {
        // Here the earlier variable may itself be read as text, so its value is parsed again.
        let mut candidates =
            Vec::from_iter((0..text).filter(|&it| is_number(it) && self.format.can_see(text, it)));
        for sample in &mut self.samples.clone() {
            let mut latest = vec![None; text];
            for (variable, value) in values_mut(&self.format.items, sample) {
                if variable < text {
                    latest[variable] = Number::parse(&value.to_string());
                } else if variable == text {
                    candidates.retain(|&it| latest[it] == Some(value.measure()));
                }
            }
        }
        candidates.into_iter().max_by_key(|&it| (!self.format.is_count(it), it))
    }
}
