//! How often an invariant would hold by chance.

use fastrand::Rng;

use super::Observed;
use crate::instance::values_mut;
use crate::language::{Condition, Rule, Value, Variable};

/// How many times each sample is drawn anew.
const TRIALS: usize = 24;
const MAX_TRIAL_VALUES: usize = 5000;

/// Returns how likely each rule is to hold in samples of the same sizes, with values drawn anew.
pub fn chances(observed: &Observed, rules: &[Rule]) -> Vec<f64> {
    let (format, random) = (&observed.format, &mut Rng::with_seed(0));
    let is_size = Vec::from_iter(observed.variables().map(|it| format.is_size(it)));
    let is_scalar = Vec::from_iter(observed.variables().map(|it| format.is_scalar(it)));
    let domain = |variable| format.rules_of(variable).first().map(|rule| &rule.condition);
    let mut chances = vec![1.0; rules.len()];
    for sample in &observed.samples {
        let mut parts = sample.clone();
        let mut own = vec![Vec::new(); is_size.len()];
        for (variable, value) in values_mut(&format.items, &mut parts) {
            own[variable].push(value.clone());
        }
        if own.iter().map(Vec::len).sum::<usize>() > MAX_TRIAL_VALUES {
            continue;
        }
        let characters_of =
            |values: &Vec<Value>| Vec::from_iter(values.iter().flat_map(Value::characters));
        let characters = Vec::from_iter(own.iter().map(characters_of));
        let spans = Vec::from_iter(observed.variables().map(|variable| {
            // Values that one line has side by side are drawn from one span.
            let is_peer = |&it: &Variable| {
                it == variable
                    || format.share_a_line(variable, it)
                        && !is_size[it]
                        && !observed.is_text(it)
                        && domain(it) == domain(variable)
            };
            let pool = if is_scalar[variable] { &observed.values } else { &own };
            let peers = observed.variables().filter(is_peer).flat_map(|peer| &pool[peer]);
            let measures = peers.map(|value| value.measure().floor(0));
            measures.clone().min().unwrap_or(0)..=measures.max().unwrap_or(0)
        }));
        let mut held = vec![TRIALS as f64 + 0.3; rules.len()];
        for _ in 0..TRIALS {
            for (variable, value) in
                values_mut(&format.items, &mut parts).into_iter().filter(|it| !is_size[it.0])
            {
                let lists_values = |rule: &Rule| matches!(rule.condition, Condition::OneOf(_));
                let is_coded = format.rules_of(variable).iter().any(lists_values);
                *value = match &*value {
                    _ if is_coded => own[variable][random.usize(..own[variable].len())].clone(),
                    Value::Text(text) => Value::Text(
                        text.chars().filter_map(|_| random.choice(&characters[variable])).collect(),
                    ),
                    Value::Number(_) => random.i128(spans[variable].clone()).into(),
                };
            }
            format.broken(rules, &parts).into_iter().for_each(|number| held[number] -= 1.0);
        }
        for (chance, held) in chances.iter_mut().zip(held) {
            *chance *= held / (TRIALS as f64 + 0.3);
        }
    }
    chances
}
