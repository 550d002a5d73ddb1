//! The largest sum of a run of numbers. Its oracle is another program.

use std::sync::Arc;
use std::time::Duration;

use tiltile_exec::{Ending, JudgeError, Limits, Run, Start};
use tiltile_i18n::{Language, Localize};
use tiltile_judge::problem::{CaseRequest, NamedCase, ProblemName, SimplerInputs, TestCase};
use tiltile_judge::{JudgeContext, Problem, Task};
use tiltile_lang::source::Source;
use tiltile_lang::toolchain::checks::Profile;
use tiltile_lang::toolchain::{Allowance, Submission, Toolchain};

pub struct LargestSum {
    solution: Arc<Submission>,
    /// Stands in for the usual way to shrink.
    pub simpler: Option<fn() -> SimplerInputs>,
}

impl LargestSum {
    pub fn solved_by(solution: &str) -> Self {
        let source = Source::new("solution.py".into(), solution.as_bytes());
        let python = Toolchain::of_source("solution.py".as_ref()).unwrap();
        Self { solution: Arc::new(Submission::new(source, python)), simpler: None }
    }

    async fn solve(&self, context: &JudgeContext<'_>, input: &str) -> Result<String, JudgeError> {
        let (build, _) = context.build_added(&self.solution, Profile::Judged).await?;
        let limits = self.limits(Allowance::NONE);
        let mut message = String::new();
        for start in [Start::Warm, Start::Fresh] {
            let run = Run::new(build, input.into(), limits, start);
            let Some(ran) = context.run(run).await? else { continue };
            if ran.usage.ending == Ending::Exited(0) {
                return Ok(String::from_utf8_lossy(&ran.output).into());
            }
            message = ran.errors;
        }
        Err(JudgeError::BrokenProblem { fault: Box::new(SolutionFailed), details: message })
    }
}

struct SolutionFailed;

impl Localize for SolutionFailed {
    fn localize(&self, _: Language) -> String {
        "the solution failed".into()
    }
}

fn is_legal(input: &str) -> bool {
    let [count, numbers] = Vec::from_iter(input.lines())[..] else { return false };
    let is_in_range = |word: &str| matches!(word.parse(), Ok(-100..=100));
    count.parse() == Ok(numbers.split(' ').count()) && numbers.split(' ').all(is_in_range)
}

impl Problem for LargestSum {
    fn name(&self) -> ProblemName {
        ProblemName::Title("largest-sum".into())
    }

    fn limits(&self, _: Allowance) -> Limits {
        Limits::new(Duration::from_secs(20), 256 << 20)
    }

    fn tests(&self) -> Vec<NamedCase> {
        vec![NamedCase { name: "sample".into(), case: CaseRequest::Input("3\n1 2 3\n".into()) }]
    }

    fn make_case<'a>(
        &'a self,
        context: &'a JudgeContext,
        input: String,
    ) -> Task<'a, Option<TestCase>> {
        Box::pin(async move {
            match is_legal(&input) {
                true => Ok(Some(TestCase::new(&input, &self.solve(context, &input).await?))),
                false => Ok(None),
            }
        })
    }

    fn simpler_inputs(&self, case: &TestCase) -> SimplerInputs {
        self.simpler.map_or_else(|| SimplerInputs::by_lines_and_numbers(&case.input), |it| it())
    }

    fn random_cases(&self) -> usize {
        100
    }

    fn generate<'a>(
        &'a self,
        context: &'a JudgeContext,
        seed: u64,
        number: u64,
    ) -> Task<'a, Option<TestCase>> {
        let mut random = fastrand::Rng::with_seed(seed ^ number);
        let count = random.usize(6..=12);
        let numbers = Vec::from_iter((0..count).map(|_| random.i32(-20..=20).to_string()));
        self.make_case(context, format!("{count}\n{}\n", numbers.join(" ")))
    }
}
