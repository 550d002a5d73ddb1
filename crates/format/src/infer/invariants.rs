//! Decides which of the invariants that hold in every sample are rules.
//!
//! The odds of one are how common it is, over how often it would hold by chance. With high odds it
//! becomes a guessed rule. With fair odds it is a soft rule, which only the first inputs keep.

use super::candidates::{Candidate, candidates};
use super::chance::chances;
use super::implied::without_implied;
use super::names::{Naming, counts_cases};
use super::{Evidence, Observed};
use crate::language::{
    Comparison, Condition, Expression, Format, Operator, Property, Rule, Variable,
};

/// The least odds of a soft rule, of a rule with a cue in the statement, and of one with none.
const SOFT_RULE_ODDS: f64 = 0.1;
const CUED_ODDS: f64 = 1.0;
const UNCUED_ODDS: f64 = 40.0;
/// The same where there is no statement, so that the lack of a cue says nothing.
const UNAIDED_ODDS: f64 = 5.0;
/// The odds that a guessed range or alphabet is no wider than the samples show.
const SPAN_ODDS: f64 = 0.3;

/// An invariant that holds in every sample, but is too uncertain to be one of the format's rules.
#[derive(Clone)]
pub struct SoftRule {
    pub rule: Rule,
    /// How likely it is to be a rule after all, from 0 to 1.
    pub weight: f64,
}

/// Returns the candidates that hold, each with how often it would by chance.
fn holding(observed: &Observed) -> Vec<(Candidate, f64)> {
    let mut all = candidates(observed);
    let rules = observed.holding(all.iter().map(|it| it.rule.clone()).collect());
    all.retain(|candidate| rules.contains(&candidate.rule));
    all.into_iter().zip(chances(observed, &rules)).collect()
}

pub fn add(observed: &mut Observed, naming: &Naming, evidence: &Evidence) {
    let is_rule = |(Candidate { rule, cue, prior, cued_prior }, chance): &(Candidate, f64)| {
        let is_about_it = |(sentence, names): &(String, Vec<Variable>)| {
            let mut named = names.iter().filter_map(|&name| naming.variable(name));
            cue.is_in(sentence)
                && (named.clone().all(|it| observed.format.is_size(it))
                    || named.any(|it| rule.subjects.contains(&it)))
        };
        // Samples are often written in order, and with no value twice, for no reason.
        let is_often_incidental = [Property::Distinct, Property::Sorted, Property::Decreasing]
            .iter()
            .any(|&it| rule.is(it));
        let uncued = match evidence.statement.has_prose() {
            _ if cue.is_in(&evidence.story) && !is_often_incidental => UNAIDED_ODDS,
            true if is_often_incidental => f64::INFINITY,
            true => UNCUED_ODDS,
            false => UNAIDED_ODDS,
        };
        !counts_cases(observed, rule.owner(), evidence)
            && (evidence.facts.sentences.iter().any(is_about_it)
                && *cued_prior >= CUED_ODDS * chance
                || *prior >= uncued * chance)
            && *cued_prior > 0.0
    };
    let rules = holding(observed).into_iter().filter(is_rule).map(|it| it.0.rule);
    let rules =
        rules.chain(stated_multiples(observed, naming, evidence)).map(Rule::guessed).collect();
    observed.format = observed.format.with_rules(without_implied(rules, &observed.format));
}

/// Returns a rule for each "multiple of 3" that the samples keep.
fn stated_multiples(observed: &Observed, naming: &Naming, evidence: &Evidence) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (sentence, names) in &evidence.facts.sentences {
        let before = sentence.split_once("의 배수").and_then(|it| it.0.rsplit(' ').next());
        let after = ["multiple of ", "divisible by "]
            .iter()
            .find_map(|it| sentence.split_once(it)?.1.split(' ').next());
        let Some(divisor) =
            before.or(after).and_then(|it| it.trim_end_matches([',', ')']).parse::<i128>().ok())
        else {
            continue;
        };
        let named = Vec::from_iter(names.iter().filter_map(|&name| naming.variable(name)));
        let is_meant = |it: &Variable| named.is_empty() || named.contains(it);
        for variable in observed.variables().filter(|it| !observed.is_text(*it) && is_meant(it)) {
            let remainder = Expression::Variable(variable).binary(Operator::Remainder, divisor);
            rules.extend(Rule::require(remainder, Comparison::Equal, 0.into()));
        }
    }
    observed.holding(rules)
}

/// Returns what holds in `samples` beyond the format's rules, the likeliest rule first. That includes
/// the span of each range, and the characters of each alphabet, that is a guess.
pub fn soft_rules(format: &Format, samples: &[&str]) -> Vec<SoftRule> {
    let samples = Vec::from_iter(samples.iter().copied().filter(|it| format.validate(it).is_ok()));
    let observed = Observed::read(format.clone(), format.kinds(), &samples);
    let Some(observed) = observed.filter(|_| !samples.is_empty() && format.has_guesses()) else {
        return Vec::new();
    };
    let soft_rule = |rule, odds: f64| SoftRule { rule, weight: odds / (1.0 + odds) };
    let likely = holding(&observed)
        .into_iter()
        .filter(|(it, chance)| it.prior >= SOFT_RULE_ODDS * chance && it.prior > 0.0);
    let mut soft_rules = Vec::from_iter(
        likely
            .filter(|_| format.may_lack_rules)
            .map(|(it, chance)| soft_rule(it.rule, it.prior / chance.max(1e-9))),
    );
    soft_rules
        .retain(|soft_rule| !without_implied(vec![soft_rule.rule.clone()], format).is_empty());
    let is_sampled = |rule: &Rule| !observed.values[rule.owner()].is_empty();
    for rule in format.rules.iter().filter(|rule| rule.is_guess && is_sampled(rule)) {
        let [low, high] = observed.span(rule.owner()).map(Expression::Number);
        let span = match rule.condition {
            Condition::Range(..) => Condition::Range(low, high),
            Condition::Length(..) => Condition::Length(low, high),
            Condition::Alphabet(_) => {
                Condition::Alphabet(Vec::from_iter(observed.alphabet(rule.owner())))
            }
            _ => continue,
        };
        soft_rules.push(soft_rule(Rule::new(rule.owner(), span), SPAN_ODDS));
    }
    soft_rules.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    soft_rules
}
