//! A folder as the judge's problem. It remembers what its programs have said, so that a whole
//! class needs each case made once.

mod prepare;

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::time::Duration;

use tiltile_exec::{JudgeError, Limits, Start};
use tiltile_i18n::{Message, printable, say};
use tiltile_judge::problem::{
    NamedCase, ProblemName, Rejection, SimplerInputs, TestCase, TestGroup,
};
use tiltile_judge::{JudgeContext, Problem, Task};
use tiltile_lang::toolchain::Allowance;

use crate::fault::Fault;
use crate::oracle::Oracle;
use crate::package::{Digest, Group, Package, digest};

/// Random cases are remembered until they hold this many bytes.
const MAX_REMEMBERED_BYTES: usize = 256 << 20;
const EASY_CASES: usize = 3;

pub struct FolderProblem {
    oracle: Oracle,
    /// The samples first, and then from small to large.
    tests: Vec<FixedTest>,
    /// The time limit, where the folder states none.
    default_time: Duration,
    output_limit: u64,
    random_cases: usize,
    /// The cases that are known in advance, by their inputs.
    known: HashMap<Rc<str>, TestCase>,
    /// The inputs that no report may show.
    hidden: HashSet<Rc<str>>,
    /// Where the answers that no file holds have come from.
    sources: RefCell<HashMap<Digest, AnswerSource>>,
    random: RefCell<HashMap<(u64, u64), TestCase>>,
    random_bytes: Cell<usize>,
    /// What the checker has said, by the case and the output.
    verdicts: RefCell<HashMap<Digest, Option<Rejection>>>,
}

struct FixedTest {
    name: String,
    case: TestCase,
    group: usize,
    is_hidden: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum AnswerSource {
    /// A file has it. In a Kattis package it need not be a right output itself.
    File,
    /// One run of the solution has given it.
    Run(Start),
    /// A new process has given it again.
    Confirmed,
    /// A warm runtime has given it, and new processes do not. No output is wrong for this case.
    Refuted,
}

fn key_of(case: &TestCase) -> Digest {
    verdict_key(case, b"")
}

fn verdict_key(case: &TestCase, output: &[u8]) -> Digest {
    digest([case.input.as_bytes(), case.expected.as_bytes(), output, &case.rules.to_le_bytes()])
}

/// Returns a case that shares the texts, which may be large.
fn case_of(input: Rc<str>, expected: Rc<str>, rules: usize) -> TestCase {
    TestCase { size: input.split_ascii_whitespace().count(), input, expected, rules }
}

impl FolderProblem {
    pub fn package(&self) -> &Package {
        &self.oracle.package
    }

    fn named_tests(&self, is_hidden: bool) -> Vec<NamedCase> {
        let tests = self.tests.iter().filter(|test| test.is_hidden == is_hidden);
        tests
            .map(|test| NamedCase { name: test.name.clone(), case: test.case.clone().into() })
            .collect()
    }

    /// Makes the case of a legal input. Returns `None` for a hidden test's.
    async fn solved(
        &self,
        context: &JudgeContext<'_>,
        input: String,
        rules: usize,
    ) -> Result<Option<TestCase>, JudgeError> {
        if self.hidden.contains(input.as_str()) {
            return Ok(None);
        } else if let Some(case) = self.known.get(input.as_str()) {
            return Ok(Some(case.clone()));
        }
        let solved = self.oracle.solve(context, &input, None, Start::Warm).await;
        let solved = solved.map_err(|error| with_input(error, &input))?;
        let case = case_of(input.into(), solved.answer, rules);
        self.sources.borrow_mut().entry(key_of(&case)).or_insert(AnswerSource::Run(solved.start));
        Ok(Some(case))
    }

    async fn random_case(
        &self,
        context: &JudgeContext<'_>,
        seed: u64,
        number: u64,
    ) -> Result<Option<TestCase>, JudgeError> {
        if let Some(case) = self.random.borrow().get(&(seed, number)) {
            return Ok(Some(case.clone()));
        }
        let Some(input) = self.oracle.generate(context, seed, number).await? else {
            return Ok(None);
        };
        let case = self.solved(context, input, 0).await?;
        if let Some(case) = case.as_ref().filter(|_| self.random_bytes.get() < MAX_REMEMBERED_BYTES)
        {
            self.random_bytes.update(|bytes| bytes + case.input.len() + case.expected.len());
            self.random.borrow_mut().insert((seed, number), case.clone());
        }
        Ok(case)
    }

    async fn rejection(
        &self,
        context: &JudgeContext<'_>,
        case: &TestCase,
        output: &[u8],
    ) -> Result<Option<Rejection>, JudgeError> {
        let key = key_of(case);
        let source = self.sources.borrow().get(&key).copied().unwrap_or(AnswerSource::File);
        if source != AnswerSource::File && output == case.expected.as_bytes() {
            return Ok(None);
        }
        let Some(rejection) = self.checked(context, case, output).await? else {
            return Ok(None);
        };
        let source = match source {
            AnswerSource::Run(start) => self.confirm(context, case, start).await?,
            settled => settled,
        };
        self.sources.borrow_mut().insert(key, source);
        Ok(Some(rejection).filter(|_| source != AnswerSource::Refuted))
    }

    /// Checks an output, and runs no checker twice on the same one.
    async fn checked(
        &self,
        context: &JudgeContext<'_>,
        case: &TestCase,
        output: &[u8],
    ) -> Result<Option<Rejection>, JudgeError> {
        if self.package().checkers.is_empty() {
            return self.oracle.check(context, case, output).await;
        }
        let key = verdict_key(case, output);
        if let Some(verdict) = self.verdicts.borrow().get(&key) {
            return Ok(verdict.clone());
        }
        let verdict = self.oracle.check(context, case, output).await?;
        self.verdicts.borrow_mut().insert(key, verdict.clone());
        Ok(verdict)
    }

    /// Runs the solution again in a new process, before its answer rejects a program.
    async fn confirm(
        &self,
        context: &JudgeContext<'_>,
        case: &TestCase,
        first: Start,
    ) -> Result<AnswerSource, JudgeError> {
        let solve = async || {
            let solved = self.oracle.solve(context, &case.input, None, Start::Fresh).await;
            solved.map(|it| it.answer).map_err(|error| with_input(error, &case.input))
        };
        let again = solve().await?;
        if again == case.expected || self.checked(context, case, again.as_bytes()).await?.is_none()
        {
            let accepted = self.oracle.require_acceptance(context, case, None).await;
            return accepted
                .map(|()| AnswerSource::Confirmed)
                .map_err(|error| with_input(error, &case.input));
        }
        let solution = self.oracle.solution().ok_or(Fault::NeedsSolution)?;
        if first != Start::Warm || solve().await? != again {
            let fault = Fault::FlakySolution { solution: solution.name.clone() };
            return Err(with_input(fault.into(), &case.input));
        }
        solution.stop_running_warm();
        self.random.borrow_mut().clear();
        Ok(AnswerSource::Refuted)
    }
}

/// Adds the start of the input on which a program has failed, since no file holds it.
fn with_input(mut error: JudgeError, input: &str) -> JudgeError {
    if let JudgeError::BrokenProblem { details, .. } = &mut error {
        let lines = Vec::from_iter(input.lines().take(4).map(|line| format!("> {line}\n")));
        details.insert_str(0, &lines.concat());
    }
    error
}

impl Problem for FolderProblem {
    fn name(&self) -> ProblemName {
        ProblemName::Title(self.package().name.clone())
    }

    fn limits(&self, allowance: Allowance) -> Limits {
        Limits {
            output: self.output_limit,
            ..self.package().limits.for_language(allowance, self.default_time)
        }
    }

    fn tests(&self) -> Vec<NamedCase> {
        self.named_tests(false)
    }

    fn hidden_tests(&self) -> Vec<NamedCase> {
        self.named_tests(true)
    }

    fn make_case<'a>(
        &'a self,
        context: &'a JudgeContext,
        input: String,
    ) -> Task<'a, Option<TestCase>> {
        let case = async move {
            let Some(rules) = self.oracle.rules_if_legal(context, &input).await? else {
                return Ok(None);
            };
            self.solved(context, input, rules).await
        };
        // Drop an input that the problem's programs cannot take: the validator may be too lenient.
        Box::pin(async {
            match case.await {
                Err(JudgeError::BrokenProblem { .. }) => Ok(None),
                outcome => outcome,
            }
        })
    }

    fn random_cases(&self) -> usize {
        self.random_cases
    }

    fn generate<'a>(
        &'a self,
        context: &'a JudgeContext,
        seed: u64,
        number: u64,
    ) -> Task<'a, Option<TestCase>> {
        match self.random_cases {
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
        Box::pin(self.rejection(context, case, output))
    }

    fn simpler_inputs(&self, case: &TestCase) -> SimplerInputs {
        self.oracle.solution().map(|_| self.oracle.simpler_inputs(&case.input)).unwrap_or_default()
    }

    fn groups(&self) -> Vec<TestGroup> {
        let (groups, points) = (&self.package().groups, self.package().points());
        let test_group = |(number, group): (usize, &Group)| {
            let (name, is_only) = (printable(&group.name), groups.len() == 1);
            let name = Message::new(move |language| match name.as_str() {
                "" if is_only => say!(language, grade::all_tests),
                "" => say!(language, grade::other_tests),
                name => name.into(),
            });
            let tests = self.tests.iter().filter(|test| test.group == number);
            let cases = tests.map(|test| test.case.clone().into()).collect();
            TestGroup {
                needs_every_test: group.needs_every_test,
                prerequisites: group.prerequisites.clone(),
                ..TestGroup::new(name, points[number], cases)
            }
        };
        groups.iter().enumerate().map(test_group).collect()
    }

    fn constants(&self) -> Vec<i64> {
        self.package().constants()
    }

    fn easy_cases(&self) -> Vec<TestCase> {
        self.tests
            .iter()
            .filter(|test| !test.is_hidden)
            .take(EASY_CASES)
            .map(|test| test.case.clone())
            .collect()
    }
}
