//! Generates, validates and solves inputs with a problem's own programs.

mod checker;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

pub(crate) use checker::checker_message;
use tiltile_exec::{Ending, JudgeError, Limits, RunOutput, Start};
use tiltile_format::{Candidates, InputModel, Schedule};
use tiltile_i18n::{Language, Localize, Message};
use tiltile_judge::problem::SimplerInputs;
use tiltile_judge::{JudgeContext, Stage};

use crate::fault::{Failure, Fault};
use crate::files::plain_text;
use crate::package::{FormatFile, Package, Rules, Test, TestInput};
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

/// How many inputs are made by a format, unless the user asks for another number.
const FORMAT_CASES: usize = 2000;
/// A format learns from at most this many tests, each of at most this many bytes.
const MAX_SAMPLES: usize = 8;
const MAX_SAMPLE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Default)]
pub struct Preparation {
    /// Whether the tests that are no samples must be kept from the programs' authors.
    pub hides_tests: bool,
    /// Whether random cases have been asked for, so that a generator must be usable.
    pub needs_generator: bool,
    /// Whether the program to be judged is the folder's own solution.
    pub judges_solution: bool,
    pub seed: u64,
    pub random_cases: Option<usize>,
}

pub struct Oracle {
    pub package: Package,
    /// The format that inputs are made by if there is no generator, and shrunk by.
    pub(crate) model: Option<InputModel>,
    pub(crate) schedule: Schedule,
    /// The number of the solution that is used.
    solution: Cell<usize>,
}

/// Why an input is not legal.
pub struct Violation {
    pub validator: String,
    pub message: Message,
}

/// The solution's output for one input.
pub(crate) struct Solved {
    pub answer: Rc<str>,
    pub time: Duration,
    pub start: Start,
}

impl Oracle {
    pub fn new(package: Package) -> Self {
        let samples = Self::samples(&package);
        let model = package.format.as_ref().map(|it| {
            InputModel::new(it.format.clone(), &samples).with_statement(&package.statement)
        });
        Self { package, model, schedule: Schedule { count: FORMAT_CASES }, solution: Cell::new(0) }
    }

    /// Returns the smallest inputs that anybody may see.
    pub(crate) fn samples(package: &Package) -> Vec<&str> {
        let tests = package.tests.iter().filter(|it| it.is_public || !package.accepted.is_empty());
        let mut samples =
            Vec::from_iter(tests.chain(&package.own_tests).filter_map(|test| match &test.input {
                TestInput::Text(text) => {
                    Some(&**text).filter(|text| text.len() <= MAX_SAMPLE_BYTES)
                }
                TestInput::PrintedBy(_) => None,
            }));
        samples.sort_by_key(|sample| sample.len());
        samples.truncate(MAX_SAMPLES);
        samples
    }

    /// Fails if the user's format rejects the input of the test called `name`.
    fn require_fit(&self, input: &str, name: &str) -> Result<(), Fault> {
        let Some(FormatFile { name: file, format }) = &self.package.format else { return Ok(()) };
        format.validate(input).map_err(|why| Fault::FormatRejects {
            file: file.clone(),
            test: name.into(),
            why,
        })
    }

    pub(crate) fn can_generate(&self) -> bool {
        !self.package.generators.is_empty() || self.model.is_some()
    }

    /// Returns the simpler inputs that its format gives, or else those that a validator can sort out.
    pub(crate) fn simpler_inputs(&self, input: &str) -> SimplerInputs {
        match self.model.as_ref().filter(|model| model.format().validate(input).is_ok()) {
            Some(model) => {
                let Candidates { cuts, simplifications } = model.simpler(input);
                SimplerInputs { cuts, simplifications }
            }
            None if self.can_validate() => SimplerInputs::by_lines_and_numbers(input),
            None => SimplerInputs::default(),
        }
    }

    pub(crate) fn limits(&self) -> Limits {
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
        let Package { accepted, generators, validators, checkers, solutions, .. } = &self.package;
        let lists = [
            (Role::Accepted, accepted),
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
        let programs = others.into_iter().chain(self.solution().filter(|_| wants_solution));
        let builds = Vec::from_iter(programs.map(|program| program.build(context)));
        context.all(Stage::Preparing, builds.into_iter()).await.map(drop)
    }

    /// Returns the total time of its programs' runs so far.
    pub(crate) fn spent(&self) -> Duration {
        let Package { generators, validators, solutions, .. } = &self.package;
        generators.iter().chain(validators).chain(solutions).map(|it| it.spent.get()).sum()
    }

    /// Whether an input that it accepts is known to be legal.
    pub(crate) fn can_validate(&self) -> bool {
        self.package.has_validators() || self.package.confirmed_format().is_some()
    }

    /// Fails unless an input that it accepts is known to be legal.
    pub fn require_validator(&self) -> Result<(), Fault> {
        match self.package.unusable_validator.clone() {
            _ if self.can_validate() => Ok(()),
            Some(program) => Err(Fault::UnknownLanguage { program }),
            None => Err(match &self.package.format {
                Some(format) => Fault::FormatHasGuesses { file: format.name.clone() },
                None => Fault::NoValidator,
            }),
        }
    }

    /// Returns the input of that `seed` and `number`. The generators take turns. With none, the
    /// format makes it, and may make none that is legal.
    pub async fn generate(
        &self,
        context: &JudgeContext<'_>,
        seed: u64,
        number: u64,
    ) -> Result<Option<String>, JudgeError> {
        let generators = &self.package.generators;
        if let Some(model) = self.model.as_ref().filter(|_| generators.is_empty()) {
            let Some(input) = model.generate(self.schedule, seed, number) else { return Ok(None) };
            let is_legal = self.package.validators.is_empty()
                || self.rules_if_legal(context, &input).await?.is_some();
            return Ok(is_legal.then_some(input));
        }
        let turn = number.checked_rem(generators.len() as u64).ok_or(Fault::NoGenerator)?;
        // Each `--seed` starts over a million further on.
        let seed = ((seed % SEEDS) * 1_000_003 + number % SEEDS) % SEEDS;
        let generator = &generators[turn as usize];
        let request =
            Request { arguments: vec![seed.to_string()], warm_codes: &[0], ..Request::default() };
        let input =
            self.printed_by(generator, context, request, Some(&format!("seed {seed}"))).await?;
        match self.legal_rules(context, &input).await? {
            Ok(_) => Ok(Some(input)),
            Err(Violation { validator, message }) => {
                Err(Fault::IllegalGenerated { validator, generator: generator.name.clone(), seed }
                    .with(message.localize(Language::English))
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

    /// Runs a program for the test called `case`, and fails unless it exits with 0.
    pub(crate) async fn run_to_success(
        &self,
        context: &JudgeContext<'_>,
        program: &Program,
        request: Request<'_>,
        case: Option<&str>,
    ) -> Result<(RunOutput, Start), JudgeError> {
        let (ran, start) = program.run(context, request, self.limits()).await?;
        match ran.usage.ending {
            Ending::Exited(0) => Ok((ran, start)),
            _ => Err(program.failure(&ran, case, self.limits()).into()),
        }
    }

    async fn printed_by(
        &self,
        generator: &Program,
        context: &JudgeContext<'_>,
        request: Request<'_>,
        case: Option<&str>,
    ) -> Result<String, JudgeError> {
        let (ran, _) = self.run_to_success(context, generator, request, case).await?;
        if ran.output.is_empty() {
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

    /// Fails if a test's input is not legal.
    pub(crate) async fn require_legal(
        &self,
        context: &JudgeContext<'_>,
        test: &Test,
        input: &str,
    ) -> Result<(), JudgeError> {
        self.require_fit(input, &test.name)?;
        let rules = &self.package.rules[test.rules];
        match self.violation(context, input, rules, Some(&test.name), false).await? {
            Some(Violation { validator, message }) => {
                let fault = Fault::IllegalTest { validator, test: test.name.clone() };
                Err(fault.with(message.localize(Language::English)).into())
            }
            None => Ok(()),
        }
    }

    /// Runs every validator on the input of the test called `case`, up to the first that rejects it.
    async fn violation(
        &self,
        context: &JudgeContext<'_>,
        input: &str,
        rules: &Rules,
        case: Option<&str>,
        trusts_warm_rejection: bool,
    ) -> Result<Option<Violation>, JudgeError> {
        if let Some(FormatFile { name, format }) = self.package.confirmed_format()
            && let Err(why) = format.validate(input)
        {
            return Ok(Some(Violation { validator: name.clone(), message: Message::of(why) }));
        }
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
                    let said = validator.message(&ran);
                    let message = Message::new(move |_| said.clone());
                    return Ok(Some(Violation { validator: validator.name.clone(), message }));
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
        let (ran, start) = self.run_to_success(context, solution, request, case).await?;
        Ok(Solved { answer: plain_text(&ran.output).into(), time: ran.usage.time, start })
    }
}
