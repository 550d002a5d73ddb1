//! Generates, validates and solves inputs with a problem's own programs.

mod checker;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

pub(crate) use checker::said_in;
use tiltile_exec::{Ending, JudgeError, Limits, Start};
use tiltile_judge::{JudgeContext, Stage};

use crate::fault::{Failure, Fault};
use crate::files::plain_text;
use crate::package::{Package, Rules, Test, TestInput};
use crate::program::{Program, Protocol, Request, Role};

/// A problem's program may take this long, or this many times the problem's own limit.
const MIN_TIME: Duration = Duration::from_secs(10);
const TIME_FACTOR: u32 = 5;
const MIN_MEMORY: u64 = 2 << 30;
const MAX_OUTPUT: u64 = 128 << 20;
/// Seeds stay below this, so that a generator can read one as an `int`.
const SEEDS: u64 = 1_000_000_000;
/// The exit code with which a Kattis validator accepts.
const KATTIS_ACCEPTED: i32 = 42;

pub struct Oracle {
    pub package: Package,
    /// The number of the solution that is used.
    solution: Cell<usize>,
}

/// Why an input is not legal.
pub struct Violation {
    pub validator: String,
    pub message: String,
}

/// The solution's output for one input.
pub(crate) struct Solved {
    pub answer: Rc<str>,
    pub time: Duration,
    pub start: Start,
}

impl Oracle {
    pub fn new(package: Package) -> Self {
        Self { package, solution: Cell::new(0) }
    }

    fn limits(&self) -> Limits {
        let stated = self.package.limits;
        let time = MIN_TIME.max(stated.time.unwrap_or_default() * TIME_FACTOR);
        Limits { time, memory: MIN_MEMORY.max(stated.memory.unwrap_or(0) * 2), output: MAX_OUTPUT }
    }

    pub(crate) fn solution(&self) -> Option<&Program> {
        self.package.solutions.get(self.solution.get())
    }

    /// Builds the programs in those roles, several at a time.
    pub async fn build(
        &self,
        context: &JudgeContext<'_>,
        roles: &[Role],
    ) -> Result<(), JudgeError> {
        let Package { generators, validators, checkers, solutions, .. } = &self.package;
        let lists = [
            (Role::Generator, generators),
            (Role::Validator, validators),
            (Role::Checker, checkers),
        ];
        let others = lists.into_iter().filter(|(role, _)| roles.contains(role)).flat_map(|it| it.1);
        let (others, wants_solution) = (Vec::from_iter(others), roles.contains(&Role::Solution));
        // A missing compiler is reported to whichever task waits, so choose among solutions alone.
        while wants_solution && self.solution.get() + 1 < solutions.len() {
            match solutions[self.solution.get()].build(context).await {
                Err(JudgeError::MissingTool { .. }) => self.solution.update(|number| number + 1),
                built => {
                    built?;
                    break;
                }
            }
        }
        let programs =
            Vec::from_iter(others.into_iter().chain(self.solution().filter(|_| wants_solution)));
        context
            .all(Stage::Preparing, programs.into_iter().map(|it| it.build(context)))
            .await
            .map(drop)
    }

    /// Returns the total time of its programs' runs so far.
    pub(crate) fn spent(&self) -> Duration {
        let Package { generators, validators, solutions, .. } = &self.package;
        generators.iter().chain(validators).chain(solutions).map(|it| it.spent.get()).sum()
    }

    /// Whether an input that it accepts is known to be legal.
    pub(crate) fn can_validate(&self) -> bool {
        !self.package.validators.is_empty() && self.package.unusable_validator.is_none()
    }

    /// Fails unless it has every validator of the problem, and at least one.
    pub fn require_validator(&self) -> Result<(), Fault> {
        match self.package.unusable_validator.clone() {
            Some(program) => Err(Fault::UnknownLanguage { program }),
            None if self.package.validators.is_empty() => Err(Fault::NoValidator),
            None => Ok(()),
        }
    }

    /// Returns the input of that `seed` and `number`. The generators take turns.
    pub async fn generate(
        &self,
        context: &JudgeContext<'_>,
        seed: u64,
        number: u64,
    ) -> Result<String, JudgeError> {
        let generators = &self.package.generators;
        let turn = number.checked_rem(generators.len() as u64).ok_or(Fault::NoGenerator)?;
        // Each `--seed` starts over a million further on.
        let seed = ((seed % SEEDS) * 1_000_003 + number % SEEDS) % SEEDS;
        let generator = &generators[turn as usize];
        let request =
            Request { arguments: vec![seed.to_string()], warm_codes: &[0], ..Request::default() };
        let input =
            self.printed_by(generator, context, request, Some(&format!("seed {seed}"))).await?;
        match self.legal_rules(context, &input).await? {
            Ok(_) => Ok(input),
            Err(Violation { validator, message }) => {
                Err(Fault::IllegalGenerated { validator, generator: generator.name.clone(), seed }
                    .with(message)
                    .into())
            }
        }
    }

    /// Returns a test's input, which a program may have to print.
    pub(crate) async fn input_of(
        &self,
        context: &JudgeContext<'_>,
        input: &TestInput,
    ) -> Result<Rc<str>, JudgeError> {
        match input {
            TestInput::Text(text) => Ok(text.clone()),
            TestInput::PrintedBy(program) => {
                Ok(self.printed_by(program, context, Request::default(), None).await?.into())
            }
        }
    }

    async fn printed_by(
        &self,
        generator: &Program,
        context: &JudgeContext<'_>,
        request: Request<'_>,
        case: Option<&str>,
    ) -> Result<String, JudgeError> {
        let (ran, _) = generator.run(context, request, self.limits()).await?;
        if ran.usage.ending != Ending::Exited(0) {
            return Err(generator.failure(&ran, case, self.limits()).into());
        } else if ran.output.is_empty() {
            let (program, case) = (generator.name.clone(), case.map(Into::into));
            return Err(Fault::Failed { program, case, how: Failure::Silent }
                .with(ran.errors)
                .into());
        }
        Ok(plain_text(&ran.output))
    }

    /// Returns the number of the first rules under which an input is legal, or else why it is not
    /// under the first. A test has its own.
    pub async fn legal_rules(
        &self,
        context: &JudgeContext<'_>,
        input: &str,
    ) -> Result<Result<usize, Violation>, JudgeError> {
        self.first_legal_rules(context, input, false).await
    }

    /// As [`Self::legal_rules`], but quicker where the reason is not wanted.
    pub(crate) async fn rules_if_legal(
        &self,
        context: &JudgeContext<'_>,
        input: &str,
    ) -> Result<Option<usize>, JudgeError> {
        Ok(self.first_legal_rules(context, input, true).await?.ok())
    }

    async fn first_legal_rules(
        &self,
        context: &JudgeContext<'_>,
        input: &str,
        trusts_warm_rejection: bool,
    ) -> Result<Result<usize, Violation>, JudgeError> {
        let own = self.test_with(input).map(|test| test.rules);
        let mut first = None;
        for (number, rules) in
            self.package.rules.iter().enumerate().filter(|it| own.is_none_or(|own| own == it.0))
        {
            match self.violation(context, input, rules, None, trusts_warm_rejection).await? {
                None => return Ok(Ok(number)),
                Some(violation) => first = first.or(Some(violation)),
            }
        }
        Ok(first.map_or(Ok(0), Err))
    }

    /// Runs every validator on the input of the test called `case`, up to the first that rejects it.
    pub(crate) async fn violation(
        &self,
        context: &JudgeContext<'_>,
        input: &str,
        rules: &Rules,
        case: Option<&str>,
        trusts_warm_rejection: bool,
    ) -> Result<Option<Violation>, JudgeError> {
        for (number, validator) in self.package.validators.iter().enumerate() {
            let accepting: &[i32] = match validator.protocol {
                Protocol::Kattis => &[KATTIS_ACCEPTED],
                Protocol::Testlib => &[0, KATTIS_ACCEPTED],
            };
            let warm_codes =
                if trusts_warm_rejection { &[0, 1, 3, KATTIS_ACCEPTED, 43] } else { accepting };
            let arguments = rules.validator_arguments.get(number).cloned().unwrap_or_default();
            let request = Request { input, arguments, warm_codes, ..Request::default() };
            let (ran, _) = validator.run(context, request, self.limits()).await?;
            match ran.usage.ending {
                Ending::Exited(code) if accepting.contains(&code) => {}
                // A failed assertion is the usual way to reject.
                Ending::Exited(_) | Ending::Signalled(_) => {
                    return Ok(Some(Violation {
                        validator: validator.name.clone(),
                        message: validator.message(&ran),
                    }));
                }
                _ => return Err(validator.failure(&ran, case, self.limits()).into()),
            }
        }
        Ok(None)
    }

    /// Returns the answer that the problem itself has for an input: a test's, or else the solution's.
    /// It is `None` if there is neither.
    pub async fn own_answer(
        &self,
        context: &JudgeContext<'_>,
        input: &str,
    ) -> Result<Option<Rc<str>>, JudgeError> {
        match self.test_with(input).and_then(|test| test.answer.clone()) {
            None if self.solution().is_some() => {
                self.build(context, &[Role::Solution]).await?;
                Ok(Some(self.solve(context, input, None, Start::Fresh).await?.answer))
            }
            known => Ok(known),
        }
    }

    fn test_with(&self, input: &str) -> Option<&Test> {
        self.package
            .tests
            .iter()
            .find(|test| matches!(&test.input, TestInput::Text(text) if **text == *input))
    }

    /// Runs the solution on the input of the test called `case`, with that start at best.
    pub(crate) async fn solve(
        &self,
        context: &JudgeContext<'_>,
        input: &str,
        case: Option<&str>,
        start: Start,
    ) -> Result<Solved, JudgeError> {
        let solution = self.solution().ok_or(Fault::NeedsSolution)?;
        let warm_codes: &[i32] = if start == Start::Warm { &[0] } else { &[] };
        let request = Request { input, warm_codes, ..Request::default() };
        let (ran, start) = solution.run(context, request, self.limits()).await?;
        if ran.usage.ending != Ending::Exited(0) {
            return Err(solution.failure(&ran, case, self.limits()).into());
        }
        Ok(Solved { answer: plain_text(&ran.output).into(), time: ran.usage.time, start })
    }
}
