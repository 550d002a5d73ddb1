//! Checks a folder's programs against its tests before any program is judged, so that a broken
//! part is reported as the folder's fault and never becomes a verdict.

use std::collections::HashMap;
use std::time::Duration;

use tiltile_exec::{JudgeError, Limits, Start};
use tiltile_i18n::{Message, grouped, say};
use tiltile_judge::problem::TestCase;
use tiltile_judge::wording::milliseconds;
use tiltile_judge::{JudgeContext, RANDOM_CASES, Stage};

use super::{AnswerSource, FixedTest, FolderProblem, case_of, key_of, verdict_key};
use crate::fault::{Failure, Fault};
use crate::oracle::{Oracle, Preparation, Solved, checker_message};
use crate::package::{Package, StatedLimits, Test, TestInput};
use crate::program::Role;

/// The default time limit is at least this many times the solution's slowest test.
const TIME_FACTOR: f64 = 2.0;
/// On how many tests a checker is given nonsense.
const CHECKER_PROBES: usize = 3;
/// This many random cases warm the runtimes up, and as many again are timed.
const TIMED_CASES: usize = 8;
/// Making a case may cost this much on average before AC needs a tenth as many, and then a hundredth.
const CASE_COSTS: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(100)];

/// A test with its input and its answer at hand.
struct MadeTest {
    case: TestCase,
    /// What the solution has printed, if it was run.
    solved: Option<Solved>,
}

impl FolderProblem {
    pub async fn prepare(
        package: Package,
        context: &JudgeContext<'_>,
        options: Preparation,
    ) -> Result<Self, JudgeError> {
        let mut oracle = Oracle::new(package);
        oracle.schedule.count = options.random_cases.unwrap_or(oracle.schedule.count);
        // A verdict needs inputs that are known to be legal.
        if let Some(format) = oracle.package.format.as_ref().filter(|_| !oracle.can_validate()) {
            let note = Message::of(Fault::FormatHasGuesses { file: format.name.clone() });
            oracle.package.notes.push(note);
            oracle.model = None;
        }
        let is_needed = needs_solution(&oracle, options)?;
        // A student may have called her own program `solution`, beside tests that need none.
        let mut uses_solution =
            is_needed || oracle.solution().is_some() && !options.judges_solution;
        if uses_solution && !is_needed {
            match oracle.build(context, &[Role::Solution]).await {
                Err(JudgeError::MissingTool { .. }) => uses_solution = false,
                built => built?,
            }
        }
        if is_needed
            && options.judges_solution
            && let Some(solution) = oracle.solution()
        {
            let program = solution.name.clone();
            oracle.package.add_note(move |language| say!(language, folder::own_reference, program));
        }
        let has_random_cases = uses_solution && oracle.can_generate();
        let mut roles = vec![Role::Validator, Role::Checker];
        roles.extend(uses_solution.then_some(Role::Solution));
        roles.extend(has_random_cases.then_some(Role::Generator));
        oracle.build(context, &roles).await?;
        let tests = oracle
            .package
            .tests
            .iter()
            .map(|test| make_test(&oracle, context, test, uses_solution));
        let made = context.all(Stage::Preparing, tests).await?;

        let answers = made.iter().map(|made| &*made.case.expected);
        if oracle.package.tests.iter().all(|test| test.answer.is_none()) {
            require_an_answer(&oracle, answers.clone())?;
        }
        oracle.package.widen_tolerance(answers);
        note_unused_and_slow(&mut oracle, &made);
        let mut problem = Self::with_tests(oracle, &made, options);
        let pairs = problem.package().tests.iter().zip(&made);
        context
            .all(Stage::Preparing, pairs.map(|(test, made)| problem.verify(context, test, made)))
            .await?;
        let cases = problem.tests.iter().map(|test| &test.case);
        let answered = cases.filter(|case| !case.expected.trim().is_empty());
        let probes = Vec::from_iter(answered.take(CHECKER_PROBES));
        problem.oracle.require_rejection(context, &probes).await?;
        problem.solve_own_tests(context).await?;
        if has_random_cases {
            problem.random_cases = problem.affordable_cases(context, options.seed).await?;
        }
        Ok(problem)
    }

    fn with_tests(oracle: Oracle, made: &[MadeTest], options: Preparation) -> Self {
        let package = &oracle.package;
        let mut pairs = Vec::from_iter(package.tests.iter().zip(made));
        pairs.sort_by_key(|(test, made)| (!test.is_public, made.case.input.len()));
        let (mut tests, mut sources, mut known) = (Vec::new(), HashMap::new(), HashMap::new());
        for (test, MadeTest { case, .. }) in pairs {
            let answer = if test.answer.is_some() {
                AnswerSource::File
            } else {
                AnswerSource::Run(Start::Fresh)
            };
            sources.entry(key_of(case)).or_insert(answer);
            known.entry(case.input.clone()).or_insert_with(|| case.clone());
            let is_hidden = options.hides_tests && !test.is_public;
            tests.push(FixedTest {
                name: test.name.clone(),
                case: case.clone(),
                group: test.group,
                is_hidden,
            });
        }
        // A student's own answers may be wrong, so they count only where there is no solution.
        for test in package.own_tests.iter().filter(|_| oracle.solution().is_none()) {
            if let (TestInput::Text(input), Some(answer)) = (&test.input, &test.answer) {
                known
                    .entry(input.clone())
                    .or_insert_with(|| case_of(input.clone(), answer.clone(), 0));
            }
        }
        let slowest = slowest_time(made).unwrap_or_default();
        let needed = slowest.as_secs_f64() * package.limits.time_factor.unwrap_or(TIME_FACTOR);
        let longest = made.iter().map(|made| made.case.expected.len() as u64).max().unwrap_or(0);
        Self {
            default_time: StatedLimits::DEFAULT_TIME.max(Duration::from_secs(needed.ceil() as u64)),
            output_limit: package.limits.output.unwrap_or(Limits::USUAL_OUTPUT.max(2 * longest)),
            hidden: tests
                .iter()
                .filter(|test| test.is_hidden)
                .map(|test| test.case.input.clone())
                .collect(),
            sources: sources.into(),
            random_cases: 0,
            random: Default::default(),
            random_bytes: Default::default(),
            verdicts: Default::default(),
            oracle,
            tests,
            known,
        }
    }

    /// Fails unless the checker accepts a test's answer, and the solution gives a right one.
    async fn verify(
        &self,
        context: &JudgeContext<'_>,
        test: &Test,
        made: &MadeTest,
    ) -> Result<(), JudgeError> {
        let (case, oracle) = (&made.case, &self.oracle);
        let solved = made.solved.as_ref().map(|solved| &solved.answer);
        if test.answer.is_none() || oracle.answers_are_outputs() || solved == Some(&case.expected) {
            oracle.require_acceptance(context, case, Some(&test.name)).await?;
            let key = verdict_key(case, case.expected.as_bytes());
            self.verdicts.borrow_mut().insert(key, None);
        }
        if let Some((answer, solution)) = solved.zip(oracle.solution())
            && let Some(rejection) = self.checked(context, case, answer.as_bytes()).await?
        {
            let fault =
                Fault::WrongSolution { solution: solution.name.clone(), test: test.name.clone() };
            return Err(fault.with(checker_message(&rejection)).into());
        }
        Ok(())
    }

    /// Solves those of the user's own tests that are legal, so that a failure there is not passed over.
    async fn solve_own_tests(&mut self, context: &JudgeContext<'_>) -> Result<(), JudgeError> {
        let oracle = &self.oracle;
        let solve = async |name: &str, input: &str| {
            let Some(rules) = oracle.rules_if_legal(context, input).await? else { return Ok(None) };
            let solved = oracle.solve(context, input, Some(name), Start::Fresh).await?;
            Ok(Some(case_of(input.into(), solved.answer, rules)))
        };
        let inputs =
            Vec::from_iter(oracle.package.own_inputs().filter(|_| oracle.solution().is_some()));
        let tasks = inputs.into_iter().map(|(name, input)| solve(name, input));
        for case in context.all(Stage::Preparing, tasks).await?.into_iter().flatten() {
            self.sources.get_mut().entry(key_of(&case)).or_insert(AnswerSource::Run(Start::Fresh));
            self.known.entry(case.input.clone()).or_insert(case);
        }
        Ok(())
    }

    /// Makes the first random cases, and returns how many AC needs at their cost. The program
    /// under test has no part in that, so a whole class gets the same ones.
    async fn affordable_cases(
        &mut self,
        context: &JudgeContext<'_>,
        seed: u64,
    ) -> Result<usize, JudgeError> {
        let (mut spent, mut cases) = (Duration::ZERO, Vec::new());
        for first in [0, TIMED_CASES] {
            spent = self.oracle.spent();
            let tasks = (first..first + TIMED_CASES)
                .map(|number| self.random_case(context, seed, number as u64));
            cases.extend(context.all(Stage::Preparing, tasks).await?.into_iter().flatten());
        }
        let cost = (self.oracle.spent() - spent) / TIMED_CASES as u32;
        let count = CASE_COSTS
            .iter()
            .filter(|&&bound| cost > bound)
            .fold(RANDOM_CASES, |count, _| count / 10);

        // With no test, these are all that shows whether the solution and the checker work.
        if let Some(case) = cases.first().filter(|_| self.tests.is_empty()) {
            require_an_answer(&self.oracle, cases.iter().map(|case| &*case.expected))?;
            let input = TestInput::Text(case.input.clone());
            let test = Test::sample(format!("random-{seed}-0"), input, None);
            self.verify(context, &test, &MadeTest { case: case.clone(), solved: None }).await?;
            self.oracle.require_rejection(context, &[case]).await?;
        }
        // A format's inputs grow from the first to the last, so a part of them would leave out the largest.
        if self.package().generators.is_empty() {
            if cases.is_empty() && self.oracle.schedule.count > 0 {
                return Err(Fault::NoInputs.into());
            }
            return Ok(self.oracle.schedule.count);
        } else if count < RANDOM_CASES {
            let count = grouped(count);
            self.oracle
                .package
                .add_note(move |language| say!(language, folder::few_random_cases, count));
        }
        Ok(count)
    }
}

/// Whether the solution has any work to do. It fails if there is work and no solution.
fn needs_solution(oracle: &Oracle, options: Preparation) -> Result<bool, Fault> {
    let (Package { tests, own_tests, .. }, can_generate) = (&oracle.package, oracle.can_generate());
    let unanswered = tests.iter().chain(own_tests).find(|test| test.answer.is_none());
    match (oracle.solution(), unanswered) {
        (Some(_), _) if tests.is_empty() && !can_generate => Err(Fault::NoTests),
        (Some(_), _) => Ok(unanswered.is_some()
            || !own_tests.is_empty()
            || can_generate
            || oracle.can_validate()),
        (None, Some(test)) => Err(Fault::NoAnswer { test: test.name.clone() }),
        (None, None) if options.needs_generator || tests.is_empty() && can_generate => {
            Err(Fault::NeedsSolution)
        }
        (None, None) if tests.is_empty() => Err(Fault::NoTests),
        (None, None) => Ok(false),
    }
}

/// Fails if the solution has given `answers`, and all are empty. Every program would be wrong by them.
fn require_an_answer<'a>(
    oracle: &Oracle,
    answers: impl Iterator<Item = &'a str>,
) -> Result<(), Fault> {
    let are_empty = answers.map(|answer| answer.trim().is_empty()).reduce(|a, b| a && b);
    match oracle.solution().filter(|_| are_empty == Some(true)) {
        Some(solution) => {
            Err(Fault::Failed { program: solution.name.clone(), case: None, how: Failure::Silent })
        }
        None => Ok(()),
    }
}

/// Validates a test, and runs the solution on it if it `is_solved`.
async fn make_test(
    oracle: &Oracle,
    context: &JudgeContext<'_>,
    test: &Test,
    is_solved: bool,
) -> Result<MadeTest, JudgeError> {
    let (input, name) = (oracle.input_of(context, &test.input).await?, Some(test.name.as_str()));
    oracle.require_legal(context, test, &input).await?;
    let solved = match is_solved {
        true => Some(oracle.solve(context, &input, name, Start::Fresh).await?),
        false => None,
    };
    let answer = test.answer.clone().or(solved.as_ref().map(|solved| solved.answer.clone()));
    Ok(MadeTest { case: case_of(input, answer.unwrap_or_default(), test.rules), solved })
}

/// Returns the solution's longest time on a test, if it was run.
fn slowest_time(made: &[MadeTest]) -> Option<Duration> {
    made.iter().filter_map(|made| Some(made.solved.as_ref()?.time)).max()
}

/// Notes a generator that has no solution to go with it, and a solution that is over its own limit.
fn note_unused_and_slow(oracle: &mut Oracle, made: &[MadeTest]) {
    let Some(solution) = oracle.solution() else {
        if oracle.can_generate() {
            oracle.package.add_note(|language| say!(language, folder::generator_unused));
        }
        return;
    };
    let (stated, program) = (oracle.package.limits, solution.name.clone());
    let limit =
        stated.time.map(|time| stated.for_language(solution.toolchain.allowance, time).time);
    if let Some((slowest, limit)) = slowest_time(made).zip(limit)
        && slowest > limit
    {
        let [time, limit] = [slowest, limit].map(milliseconds);
        oracle
            .package
            .add_note(move |language| say!(language, folder::slow_solution, program, time, limit));
    }
}
