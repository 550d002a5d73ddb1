//! A problem whose answers come from programs that an online judge has accepted.
//!
//! Such a program is right only on legal inputs, and a guessed format may make others. So an input on
//! which one misbehaves is dropped, where a folder's solution would be blamed. Only the first program
//! runs on every input. The rest of the `vetting` waits until the judged program differs.

mod prepare;
mod tally;
mod trial;
mod vetting;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use tally::Tally;
use tiltile_exec::{JudgeError, Limits};
use tiltile_format::Assumption as Guess;
use tiltile_i18n::Message;
use tiltile_judge::problem::{
    Assumption, NamedCase, ProblemName, Rejection, SimplerInputs, TestCase, TriedInputs, Unknowns,
    has_real_number,
};
use tiltile_judge::{JudgeContext, Problem, Task};
use tiltile_lang::toolchain::Allowance;
pub use trial::Trial;
use vetting::{AnswerFilter, Objection};

use crate::oracle::Oracle;
use crate::package::{Digest, Package, StatedLimits, digest};
use crate::program::Program;

const EASY_CASES: usize = 3;

pub struct AgainstProblem {
    oracle: Oracle,
    /// The samples and any other tests, from small to large. They are known to be legal.
    samples: Vec<Sample>,
    answer_filter: AnswerFilter,
    /// What vetting has found, by the digest of the input.
    objections: RefCell<HashMap<Digest, Option<Objection>>>,
    /// Whether each program is free of sanitizer reports on the samples, once that is known.
    is_clean: RefCell<HashMap<usize, bool>>,
    tally: RefCell<Tally>,
}

struct Sample {
    name: String,
    case: TestCase,
    /// Another answer that is known to be right, where several are.
    other_answer: Option<TestCase>,
}

fn key_of(input: &str) -> Digest {
    digest([input.as_bytes()])
}

impl AgainstProblem {
    pub fn package(&self) -> &Package {
        &self.oracle.package
    }

    /// Whether it has any inputs besides the samples.
    pub fn can_generate(&self) -> bool {
        self.oracle.can_generate()
    }

    /// Returns the accepted programs, or else the folder's solution. There is at least one.
    fn programs(&self) -> Vec<&Program> {
        programs_of(&self.oracle)
    }

    fn sample(&self, input: &str) -> Option<&TestCase> {
        self.samples.iter().map(|it| &it.case).find(|case| *case.input == *input)
    }

    /// Whether an input that has become a case is legal for certain. A generator's is: whoever wrote
    /// that knows the rules.
    fn is_known_legal(&self, input: &str) -> bool {
        self.oracle.can_validate() || self.oracle.model.is_none() || self.sample(input).is_some()
    }

    async fn random_case(
        &self,
        context: &JudgeContext<'_>,
        seed: u64,
        number: u64,
    ) -> Result<Option<TestCase>, JudgeError> {
        let phase =
            self.package().generators.is_empty().then(|| self.oracle.schedule.place_of(number).0);
        let now = context.now() / context.time_factor();
        if !self.tally.borrow_mut().has_time(seed, number, phase, now) {
            return Ok(None);
        }
        let Some(input) = self.oracle.generate(context, seed, number).await? else {
            return Ok(None);
        };
        let key = key_of(&input);
        if self.sample(&input).is_some() || !self.tally.borrow_mut().is_new(seed, number, key) {
            return Ok(None);
        }
        let case = self.answered(context, input.into()).await?;
        if case.is_none() {
            self.objections.borrow_mut().insert(key, Some(Objection::Fails));
        }
        self.tally.borrow_mut().record(seed, phase, key);
        Ok(case)
    }
}

fn programs_of(oracle: &Oracle) -> Vec<&Program> {
    match &oracle.package.accepted[..] {
        [] => Vec::from_iter(oracle.solution()),
        accepted => accepted.iter().collect(),
    }
}

impl Problem for AgainstProblem {
    fn name(&self) -> ProblemName {
        ProblemName::Title(self.package().name.clone())
    }

    fn limits(&self, allowance: Allowance) -> Limits {
        self.package().limits.for_language(allowance, StatedLimits::DEFAULT_TIME)
    }

    fn tests(&self) -> Vec<NamedCase> {
        let named = |Sample { name, case, .. }: &Sample| NamedCase {
            name: name.clone(),
            case: case.clone().into(),
        };
        self.samples.iter().map(named).collect()
    }

    fn make_case<'a>(
        &'a self,
        context: &'a JudgeContext,
        input: String,
    ) -> Task<'a, Option<TestCase>> {
        Box::pin(async move {
            if let Some(case) = self.sample(&input) {
                return Ok(Some(case.clone()));
            }
            match self.oracle.rules_if_legal(context, &input).await {
                Ok(Some(_)) => self.answered(context, Rc::from(input)).await,
                Ok(None) | Err(JudgeError::BrokenProblem { .. }) => Ok(None),
                Err(error) => Err(error),
            }
        })
    }

    fn random_cases(&self) -> usize {
        if self.oracle.can_generate() { self.oracle.schedule.count } else { 0 }
    }

    fn generate<'a>(
        &'a self,
        context: &'a JudgeContext,
        seed: u64,
        number: u64,
    ) -> Task<'a, Option<TestCase>> {
        match self.random_cases() {
            0 => tiltile_judge::ready(None),
            _ => Box::pin(self.random_case(context, seed, number)),
        }
    }

    fn check<'a>(
        &'a self,
        context: &'a JudgeContext,
        case: &'a TestCase,
        output: &'a [u8],
    ) -> Task<'a, Option<Rejection>> {
        let mut others = self.samples.iter().filter_map(|it| it.other_answer.as_ref());
        let comparison = &self.package().rules[case.rules].comparison;
        match output == case.expected.as_bytes()
            || others.any(|it| it.input == case.input && comparison.check(it, output).is_none())
        {
            true => tiltile_judge::ready(None),
            false => Box::pin(self.oracle.check(context, case, output)),
        }
    }

    fn upholds<'a>(&'a self, context: &'a JudgeContext, case: &'a TestCase) -> Task<'a, bool> {
        Box::pin(async move {
            let key = key_of(&case.input);
            let known = self.objections.borrow().get(&key).copied();
            let objection = match known {
                _ if self.sample(&case.input).is_some() => None,
                Some(objection) => objection,
                None => self.vet(context, case).await?,
            };
            self.objections.borrow_mut().insert(key, objection);
            Ok(objection.is_none())
        })
    }

    fn unknowns(&self) -> Option<&dyn Unknowns> {
        Some(self)
    }

    fn simpler_inputs(&self, case: &TestCase) -> SimplerInputs {
        // Never trade an input that is known to be legal for one that is not.
        match self.is_known_legal(&case.input) && !self.oracle.can_validate() {
            true => SimplerInputs::default(),
            false => self.oracle.simpler_inputs(&case.input),
        }
    }

    fn constants(&self) -> Vec<i64> {
        self.package().constants()
    }

    fn easy_cases(&self) -> Vec<TestCase> {
        self.samples.iter().take(EASY_CASES).map(|it| it.case.clone()).collect()
    }
}

impl Unknowns for AgainstProblem {
    fn accepted_programs(&self) -> Vec<String> {
        self.programs().iter().map(|program| program.name.clone()).collect()
    }

    fn assumptions(&self, case: &TestCase, is_answer: bool) -> Vec<Assumption> {
        let model = self.oracle.model.as_ref().filter(|_| !self.is_known_legal(&case.input));
        let mut guesses = model.map(|model| model.assumptions(&case.input)).unwrap_or_default();
        let (package, is_legal) = (self.package(), guesses.is_empty());
        if is_answer && package.checkers.is_empty() {
            let is_disputed = is_legal
                && self.sample(&case.input).is_none()
                && self.objections.borrow().values().any(|it| *it == Some(Objection::Disputed));
            guesses
                .extend((package.has_several_answers || is_disputed).then_some(Guess::OneAnswer));
            guesses.extend(
                (package.has_default_tolerance && has_real_number(&case.expected))
                    .then_some(Guess::SmallError),
            );
        }
        let assumption = |guess: Guess| Assumption {
            code: guess.code(),
            may_excuse_answer: guess == Guess::OneAnswer,
            words: Message::of(guess),
        };
        guesses.into_iter().map(assumption).collect()
    }

    fn format(&self) -> Option<(String, bool)> {
        let format = self.oracle.model.as_ref()?.format();
        Some((format.to_string(), format.has_guesses()))
    }

    fn tried(&self) -> Vec<TriedInputs> {
        let objections = self.objections.borrow();
        self.tally.borrow().by_kind(|key| objections.get(key).copied().flatten())
    }
}
