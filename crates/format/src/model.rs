//! A format together with its samples: the source of test inputs, and of what they assume.

use std::mem::discriminant;
use std::rc::Rc;

use fastrand::Rng;
use tiltile_i18n::{Language, Localize, clipped, printable, say};

use crate::generate::{Phase, Schedule, generate};
use crate::infer::{SoftRule, soft_rules};
use crate::instance::Part;
use crate::language::{Condition, Format, Rule};
use crate::shrink::{self, Candidates};
use crate::statement::Statement;

/// The first small inputs keep every soft rule. The next keep ever fewer, until the rest keep none.
/// Both are shares of the small inputs.
const STRICT_END: f64 = 0.08;
const SOFT_RULES_END: f64 = 0.55;
/// The first half of each later phase keeps the soft rules of at least this weight.
const STRONG_SOFT_RULE: f64 = 0.15;
/// How many broken soft rules an input's assumptions name. They are the likeliest to be rules.
const MAX_NAMED_SOFT_RULES: usize = 4;
const MAX_PROMISES: usize = 3;

/// What must be true of the problem for an input to be legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Assumption {
    /// A guessed rule is right, as it is written in the format.
    Guess(String),
    /// This holds in every sample and not in the input, so it must be no rule.
    NoRule(String),
    /// The input keeps what this sentence of the statement promises.
    Promise(String),
    NoOtherRules,
    /// The problem has only one right answer for each input.
    OneAnswer,
    /// A real number may be off by no more than the default tolerance.
    SmallError,
}

#[derive(Clone)]
pub struct InputModel {
    format: Rc<Format>,
    /// What holds in every sample without being a rule. An input that keeps these is likelier legal.
    soft_rules: Rc<[SoftRule]>,
    promises: Vec<String>,
}

impl InputModel {
    pub fn new(format: Format, samples: &[&str]) -> Self {
        Self {
            soft_rules: soft_rules(&format, samples).into(),
            promises: Vec::new(),
            format: format.into(),
        }
    }

    /// Adds the statement's promises to what every input assumes, while rules may be missing.
    pub fn with_statement(self, statement: &Statement) -> Self {
        let promises = statement.promises().into_iter().filter(|_| self.format.may_lack_rules);
        Self { promises: promises.take(MAX_PROMISES).map(|it| clipped(&it)).collect(), ..self }
    }

    pub fn format(&self) -> &Format {
        &self.format
    }

    /// Returns the input of that `seed` and `number`, or `None` if the rules were not met.
    pub fn generate(&self, schedule: Schedule, seed: u64, number: u64) -> Option<String> {
        let random =
            &mut Rng::with_seed(Rng::with_seed(seed).u64(..) ^ Rng::with_seed(!number).u64(..));
        let (phase, progress) = schedule.place_of(number);
        let relaxation = (progress - STRICT_END) / (SOFT_RULES_END - STRICT_END);
        let is_kept = |soft_rule: &&SoftRule| match phase {
            Phase::Small => {
                relaxation < 0.0
                    || relaxation < 1.0
                        && random.f64() < (1.0 - relaxation).powf(0.15 / soft_rule.weight).min(0.9)
            }
            _ => {
                progress < 0.5
                    && soft_rule.weight >= STRONG_SOFT_RULE
                    && !is_span(&soft_rule.rule)
                    && !matches!(soft_rule.rule.condition, Condition::Has(_, Some(_), _))
            }
        };
        let kept = Vec::from_iter(
            self.soft_rules.iter().filter(is_kept).map(|soft_rule| soft_rule.rule.clone()),
        );
        // Sizes and values grow twice: while soft rules are kept, and again when they are not.
        let growth = match phase {
            Phase::Small if self.soft_rules.is_empty() => progress,
            Phase::Small if progress < STRICT_END => progress / STRICT_END,
            Phase::Small if progress < SOFT_RULES_END => (4.0 * relaxation).fract(),
            Phase::Small => (progress - SOFT_RULES_END) / (1.0 - SOFT_RULES_END),
            _ => progress,
        };
        match generate(&self.format.with_rules(kept), phase, growth, random) {
            None if phase == Phase::Largest => generate(&self.format, phase, growth, random),
            input => input,
        }
    }

    /// Returns the soft rules that an input keeps, and those that it breaks.
    fn soft_rules_of(&self, input: &str) -> (Vec<Rule>, Vec<Rule>) {
        let mut rules =
            Vec::from_iter(self.soft_rules.iter().map(|soft_rule| soft_rule.rule.clone()));
        let Ok(parts) = self.format.read(input) else { return (rules, Vec::new()) };
        let numbers = self.format.broken(&rules, &parts);
        let mut broken =
            Vec::from_iter(numbers.into_iter().rev().map(|number| rules.remove(number)));
        broken.reverse();
        (rules, broken)
    }

    /// Returns what an input assumes. The list is empty only if the format has no guesses.
    pub fn assumptions(&self, input: &str) -> Vec<Assumption> {
        let (format, (kept, broken)) = (&self.format, self.soft_rules_of(input));
        let guesses = || format.rules.iter().filter(|rule| rule.is_guess);
        let as_guess = |rule: &Rule| Assumption::Guess(format.rule_text(rule));
        // A guessed range is no assumption while the input stays within the values of the samples.
        let is_within_samples = |rule: &&Rule| {
            kept.iter().any(|it| {
                it.subjects == rule.subjects
                    && discriminant(&it.condition) == discriminant(&rule.condition)
            })
        };
        let mut assumptions = Vec::from_iter(
            guesses().filter(|rule| is_span(rule) && !is_within_samples(rule)).map(as_guess),
        );
        let others =
            broken.iter().filter(|soft_rule| !is_span(soft_rule)).take(MAX_NAMED_SOFT_RULES);
        assumptions.extend(others.map(|soft_rule| Assumption::NoRule(format.rule_text(soft_rule))));
        assumptions.extend(self.promises.iter().cloned().map(Assumption::Promise));
        assumptions.extend(format.may_lack_rules.then_some(Assumption::NoOtherRules));
        if assumptions.is_empty() {
            assumptions.extend(guesses().map(as_guess));
        }
        assumptions
    }

    /// Returns simpler inputs. They keep each soft rule that `input` keeps, other than its sizes.
    pub fn simpler(&self, input: &str) -> Candidates {
        let (format, (mut kept, _)) = (self.format.clone(), self.soft_rules_of(input));
        kept.retain(|soft_rule| match soft_rule.condition {
            Condition::Range(..) => !format.is_size(soft_rule.owner()),
            _ => !matches!(soft_rule.condition, Condition::Length(..)),
        });
        shrink::candidates(&self.format, input, move |parts: &[Part]| {
            format.broken(&kept, parts).is_empty()
        })
    }
}

fn is_span(rule: &Rule) -> bool {
    matches!(
        rule.condition,
        Condition::Range(..)
            | Condition::Length(..)
            | Condition::Alphabet(_)
            | Condition::Template(_)
    )
}

impl Assumption {
    /// Returns it for scripts, in the format's own language.
    pub fn code(&self) -> String {
        match self {
            Self::Guess(rule) => rule.clone(),
            Self::NoRule(rule) => format!("no rule: {rule}?"),
            Self::Promise(sentence) => format!("statement: {sentence}"),
            Self::NoOtherRules => "no other rules?".into(),
            Self::SmallError => "error of 1e-6?".into(),
            Self::OneAnswer => "one right answer?".into(),
        }
    }
}

impl Localize for Assumption {
    fn localize(&self, language: Language) -> String {
        printable(&match self {
            Self::Guess(rule) => say!(language, format::guess, rule = rule.trim_end_matches('?')),
            Self::NoRule(rule) => say!(language, format::no_rule, rule),
            Self::Promise(sentence) => say!(language, format::promise, sentence),
            Self::NoOtherRules => say!(language, format::no_other_rules),
            Self::SmallError => say!(language, format::small_error),
            Self::OneAnswer => say!(language, format::one_answer),
        })
    }
}
