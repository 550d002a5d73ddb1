//! Checks the accepted programs on the samples, and settles the format of the input.

use tiltile_exec::JudgeError;
use tiltile_format::{InputModel, Phase, ProgramReads, Schedule, infer};
use tiltile_i18n::{opening, say};
use tiltile_judge::problem::TestCase;
use tiltile_judge::{JudgeContext, Stage};

use super::tally::Tally;
use super::vetting::{AnswerFilter, Objection};
use super::{AgainstProblem, Sample, programs_of};
use crate::fault::Fault;
use crate::files::plain_text;
use crate::oracle::{Oracle, Preparation};
use crate::package::{Package, Test};
use crate::program::{Program, Request, Role};

/// A format is tried on this many small inputs. It is taken if the first program answers this many.
const TRIAL_INPUTS: u32 = 12;
const ENOUGH_ANSWERED: usize = 4;
const SHOWN_LINES: usize = 4;

impl AgainstProblem {
    pub async fn prepare(
        mut package: Package,
        context: &JudgeContext<'_>,
        options: Preparation,
    ) -> Result<Self, JudgeError> {
        // Here the user's own tests are the samples.
        package.tests.append(&mut package.own_tests);
        let mut oracle = Oracle::new(package);
        oracle.schedule.count = options.random_cases.unwrap_or(oracle.schedule.count);
        if oracle.package.tests.is_empty() && !oracle.can_generate() {
            return Err(Fault::NoSample.into());
        }
        let answering =
            if oracle.package.accepted.is_empty() { Role::Solution } else { Role::Accepted };
        oracle
            .build(context, &[answering, Role::Generator, Role::Validator, Role::Checker])
            .await?;
        let samples = oracle.package.tests.iter().map(|test| sample(&oracle, context, test));
        let mut samples = context.all(Stage::Preparing, samples).await?;
        samples.sort_by_key(|sample| sample.case.input.len());
        let answers = Vec::from_iter(samples.iter().map(|sample| &*sample.case.expected));
        if let Some(sample) = samples.iter().find(|it| it.other_answer.is_some()) {
            let test = sample.name.clone();
            oracle
                .package
                .add_note(move |language| say!(language, against::sample_unchecked, test));
        }
        oracle.package.widen_tolerance(answers.iter().copied());
        oracle
            .require_rejection(context, &Vec::from_iter(samples.first().map(|it| &it.case)))
            .await?;
        let answer_filter = AnswerFilter::new(
            &answers,
            &oracle.package.statement,
            programs_of(&oracle)[0].source(),
        );
        let (objections, is_clean, tally) = Default::default();
        let mut problem = Self { oracle, samples, answer_filter, objections, is_clean, tally };
        if !problem.oracle.can_generate() {
            problem.infer_format(context).await?;
        } else if !problem.package().generators.is_empty() && !problem.oracle.can_validate() {
            // A guessed format would shrink a generator's legal input into one that may not be.
            problem.oracle.model = None;
        }
        problem.try_programs(context, options.seed).await?;
        let kinds = match (problem.package().generators.is_empty(), problem.oracle.model.is_some())
        {
            (false, _) => vec![None],
            (true, true) => Phase::ALL.map(Some).into(),
            (true, false) => Vec::new(),
        };
        problem.tally = Tally::new(options.seed, kinds).into();
        Ok(problem)
    }

    /// Runs the programs on a few inputs, where a verdict could rest on them. It notes whether they show
    /// that several answers are right, and fails if there is nothing to compare a program on.
    async fn try_programs(
        &mut self,
        context: &JudgeContext<'_>,
        seed: u64,
    ) -> Result<(), JudgeError> {
        let may_disagree = self.programs().len() > 1
            && (self.oracle.can_validate() || self.oracle.model.is_none());
        if !self.oracle.can_generate() || !may_disagree && !self.samples.is_empty() {
            return Ok(());
        }
        let (problem, step) = (&*self, (self.oracle.schedule.count as u64 / 40).max(1));
        let trials = (0..2 * TRIAL_INPUTS).map(|number| async move {
            let Some(input) =
                problem.oracle.generate(context, seed, step * u64::from(number)).await?
            else {
                return Ok(None);
            };
            Ok(Some(match problem.answered(context, input.into()).await? {
                Some(case) => problem.rerun(context, &case).await?.err(),
                None => Some(Objection::Fails),
            }))
        });
        let objections =
            Vec::from_iter(context.all(Stage::Preparing, trials).await?.into_iter().flatten());
        self.oracle.package.has_several_answers |=
            may_disagree && objections.contains(&Some(Objection::Disputed));
        match objections.iter().all(|it| *it == Some(Objection::Fails)) && self.samples.is_empty() {
            true if objections.is_empty() => Err(Fault::NoInputs.into()),
            true => Err(Fault::AnswersNothing { program: self.programs()[0].name.clone() }.into()),
            false => Ok(()),
        }
    }

    /// Takes the likeliest format whose inputs the first program can read, or else the nearest to that.
    async fn infer_format(&mut self, context: &JudgeContext<'_>) -> Result<(), JudgeError> {
        let reads = |program: &Program| {
            ProgramReads::of(program.source(), program.toolchain.dialect.as_ref()?.grammar)
        };
        let reads = Vec::from_iter(self.programs().into_iter().filter_map(reads));
        let samples = Oracle::samples(&self.oracle.package);
        let formats = infer(&samples, &self.package().statement, &reads);
        let models = Vec::from_iter(formats.into_iter().map(|format| {
            InputModel::new(format, &samples).with_statement(&self.package().statement)
        }));
        let mut best = None;
        for model in models {
            self.oracle.model = Some(model.clone());
            let (problem, model_in_use) = (&*self, &model);
            let answered = (0..TRIAL_INPUTS).map(|number| async move {
                let schedule = Schedule { count: 2 * TRIAL_INPUTS as usize };
                let Some(input) = model_in_use.generate(schedule, 0, number.into()) else {
                    return Ok(false);
                };
                Ok(problem.answered(context, input.into()).await?.is_some())
            });
            let count =
                context.all(Stage::Preparing, answered).await?.into_iter().filter(|it| *it).count();
            if best.as_ref().is_none_or(|(best_count, _)| count > *best_count + 1) {
                best = Some((count, model));
            }
            if count >= ENOUGH_ANSWERED {
                break;
            }
        }
        self.oracle.model = best.map(|(_, model)| model);
        Ok(())
    }
}

/// Runs every accepted program on a test, and fails unless they all answer it alike.
async fn sample(
    oracle: &Oracle,
    context: &JudgeContext<'_>,
    test: &Test,
) -> Result<Sample, JudgeError> {
    let input = oracle.input_of(context, &test.input).await?;
    oracle.require_legal(context, test, &input).await?;
    let (mut first, mut other_answer): (Option<(&Program, TestCase)>, _) = (None, None);
    for program in programs_of(oracle) {
        let request = Request { input: &input, ..Request::default() };
        let (ran, _) = oracle.run_to_success(context, program, request, Some(&test.name)).await?;
        let own = TestCase { rules: test.rules, ..TestCase::new(&input, &plain_text(&ran.output)) };
        let (other, answers) = match (&first, &test.answer) {
            (Some((other, case)), _) => (Some(other.name.clone()), vec![case.expected.to_string()]),
            (None, Some(answer)) => (None, possible_answers(answer, &own.expected)),
            (None, None) => (None, vec![own.expected.to_string()]),
        };
        let mut is_right = false;
        for answer in &answers {
            let case = TestCase { expected: answer.as_str().into(), ..own.clone() };
            is_right =
                is_right || oracle.check(context, &case, own.expected.as_bytes()).await?.is_none();
        }
        if !is_right && oracle.package.lacks_checker() {
            other_answer
                .get_or_insert(TestCase { expected: answers[0].as_str().into(), ..own.clone() });
        } else if !is_right {
            let [expected, actual] = [&answers[0], &*own.expected]
                .map(|it| opening(it, SHOWN_LINES, Default::default()));
            let (program, test) = (program.name.clone(), test.name.clone());
            let source = other.as_ref().unwrap_or(&test);
            let details = format!("{source}:\n{expected}\n{program}:\n{actual}");
            let fault = Fault::AnswersDiffer { program, other, test };
            return Err(fault.with(details).into());
        }
        first.get_or_insert((program, own));
    }
    Ok(Sample { name: test.name.clone(), case: first.ok_or(Fault::NeedsSolution)?.1, other_answer })
}

/// Returns a sample's answer, and also its start if words follow that which may be an explanation.
fn possible_answers(answer: &str, output: &str) -> Vec<String> {
    let count = output.trim_end().lines().count();
    let start = String::from_iter(answer.split_inclusive('\n').take(count));
    let is_explained = count > 0 && answer[start.len()..].contains(char::is_alphabetic);
    [answer.to_owned()].into_iter().chain(is_explained.then_some(start)).collect()
}
