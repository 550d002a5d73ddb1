//! The judged program, with its problem, its limits and the runs so far.

use std::rc::Rc;
use std::time::Duration;

use tiltile_exec::{
    BuildId, BuildOutput, Ending, JudgeError, Limits, ProgramId, Run, RunFile, Start,
};
use tiltile_lang::source::Edit;
use tiltile_lang::toolchain::checks::Profile;
use tiltile_lang::toolchain::{Allowance, OutsideEffect};

use super::run_log::RunLog;
use super::{CaseCountHeader, TestResult, WarmScreening, two_cases, without_label};
use crate::budget::Budget;
use crate::context::{JudgeContext, Stage, StageProgress};
use crate::problem::{CaseRequest, Problem, Rejection, TestCase};
use crate::settings::Settings;

/// A build, with the limits that it runs under.
#[derive(Clone, Copy)]
pub struct Target {
    pub build: BuildId,
    pub limits: Limits,
}

pub struct Runner<'a> {
    pub context: &'a JudgeContext<'a>,
    pub settings: &'a Settings,
    pub problem: Rc<dyn Problem>,
    pub judged: Target,
    pub began: Duration,
    /// When to stop. Until there is a failure, only the user sets it.
    pub deadline: Option<Duration>,
    pub budget: Budget,
    pub warm_screening: WarmScreening,
    pub log: RunLog,
    /// Whether the deadline came before a run that was over a limit could be repeated alone.
    pub(crate) has_unconfirmed_failure: bool,
    pub(crate) adaptation: Adaptation,
    allowance: Allowance,
    /// Whether it runs a patched copy, and not the user's own program.
    is_patched: bool,
}

/// What is done to a program's source and input so that it can be judged.
#[derive(Clone, Default)]
pub(crate) struct Adaptation {
    /// The edits of every build. They point the program's files at the case and its answer.
    pub edits: Vec<Edit>,
    pub case_count_header: CaseCountHeader,
    /// A case to put before each input, for a program that reads a count of cases.
    pub first_case: Option<TestCase>,
    /// Set where there is no sandbox, and a copy with further edits could do harm.
    pub outside_effect: Option<OutsideEffect>,
}

impl<'a> Runner<'a> {
    /// Starts the judged build, with `edits` to its source.
    pub(crate) fn new(
        context: &'a JudgeContext<'a>,
        settings: &'a Settings,
        problem: Rc<dyn Problem>,
        allowance: Allowance,
        edits: Vec<Edit>,
    ) -> Self {
        let build = context.build(ProgramId::JUDGED, Profile::Judged, &edits);
        let mut runner = Self {
            context,
            settings,
            judged: Target { build, limits: problem.limits(allowance) },
            problem: problem.clone(),
            began: context.now(),
            deadline: None,
            budget: settings.budget,
            warm_screening: WarmScreening::new(false),
            log: RunLog::default(),
            has_unconfirmed_failure: false,
            adaptation: Adaptation { edits, ..Adaptation::default() },
            allowance,
            is_patched: false,
        };
        runner.set_problem(problem);
        runner
    }

    /// Starts the judged build of a copy with further `edits`.
    pub(crate) fn patched(&self, edits: &[Edit], deadline: Duration) -> Self {
        let edits = [&self.adaptation.edits, edits].concat();
        let mut copy =
            Self::new(self.context, self.settings, self.problem.clone(), self.allowance, edits);
        copy.adaptation.case_count_header = self.adaptation.case_count_header;
        Self { budget: self.budget, deadline: Some(deadline), is_patched: true, ..copy }
    }

    /// Waits for the judged build, and turns warm runs on if it allows them. Returns `None` if the
    /// deadline comes first.
    pub(crate) async fn finish_build(&mut self) -> Result<Option<BuildOutput>, JudgeError> {
        let built = self.built(self.judged.build, Stage::Building, self.deadline).await?;
        let can_run_warm = built.as_ref().is_some_and(|built| built.can_run_warm);
        self.warm_screening = WarmScreening::new(can_run_warm && !self.settings.is_fresh);
        Ok(built)
    }

    /// Clears the log, and goes on with `problem`. Its limits get the language's allowance, unless
    /// the user has set others.
    pub fn set_problem(&mut self, problem: Rc<dyn Problem>) {
        let limits = problem.limits(self.allowance);
        self.judged.limits = Limits {
            time: self.settings.time_limit.unwrap_or(limits.time * self.context.time_factor()),
            memory: self.settings.memory_limit.unwrap_or(limits.memory),
            ..limits
        };
        (self.problem, self.log) = (problem, RunLog::default());
    }

    /// Starts a build with further `edits`. It is refused if the source must not be edited.
    pub fn build(&self, profile: Profile, edits: &[Edit]) -> BuildId {
        if self.adaptation.outside_effect.is_some() && !edits.is_empty() {
            return self.context.refused_build();
        }
        self.context.build(ProgramId::JUDGED, profile, &[&self.adaptation.edits, edits].concat())
    }

    /// Waits for a build. Returns `None` if `cutoff` comes first.
    pub async fn built(
        &self,
        build: BuildId,
        stage: Stage,
        cutoff: Option<Duration>,
    ) -> Result<Option<BuildOutput>, JudgeError> {
        self.context.built(build, self.shown_stage(stage), cutoff).await
    }

    pub fn show(&self, progress: StageProgress) {
        (self.context.show)(StageProgress { stage: self.shown_stage(progress.stage), ..progress });
    }

    /// Returns the stage to show as progress. All work on a patched copy is its validation.
    fn shown_stage(&self, stage: Stage) -> Stage {
        if self.is_patched { Stage::Validating } else { stage }
    }

    /// Makes a case. Returns `None` if its input is not legal, or the generator skips it.
    pub(crate) async fn case(&self, request: CaseRequest) -> Result<Option<TestCase>, JudgeError> {
        match request {
            CaseRequest::Ready(case) => Ok(Some(case)),
            CaseRequest::Lazy(make) => Ok(Some(make())),
            CaseRequest::Input(input) => self.problem.make_case(self.context, input).await,
            CaseRequest::Random { seed, number } => {
                self.problem.generate(self.context, seed, number).await
            }
        }
    }

    /// Makes those of the cases that can be made, and shows that as a part of `stage`.
    pub(crate) async fn cases(
        &self,
        stage: Stage,
        requests: impl IntoIterator<Item = CaseRequest>,
    ) -> Result<Vec<TestCase>, JudgeError> {
        let tasks = Vec::from_iter(requests.into_iter().map(|request| self.case(request)));
        let cases = self.context.all(self.shown_stage(stage), tasks.into_iter());
        Ok(cases.await?.into_iter().flatten().collect())
    }

    /// Whether a text that the judge has put together is a right answer.
    pub(crate) async fn is_right(
        &self,
        case: &TestCase,
        output: &[u8],
    ) -> Result<bool, JudgeError> {
        Ok(self.check_leniently(case, output).await?.is_none())
    }

    /// Checks an output that gives no verdict, such as a mutant's. A checker that fails on it has
    /// only not accepted it.
    async fn check_leniently(
        &self,
        case: &TestCase,
        output: &[u8],
    ) -> Result<Option<Rejection>, JudgeError> {
        match self.problem.check(self.context, case, output).await {
            Err(JudgeError::BrokenProblem { .. }) => {
                Ok(Some(Rejection { class: "unchecked", reason: None, difference: None }))
            }
            outcome => outcome,
        }
    }

    /// Runs one case and checks its output. Returns `None` if a warm runtime declines.
    pub(crate) async fn execute(
        &self,
        case: &TestCase,
        Target { build, limits }: Target,
        start: Start,
        file: Option<RunFile>,
    ) -> Result<Option<TestResult>, JudgeError> {
        let Adaptation { case_count_header: header, first_case, .. } = &self.adaptation;
        let input = match first_case {
            Some(first) => two_cases(&first.input, &case.input),
            None if *header == CaseCountHeader::Plain => case.input.to_string(),
            None => format!("1\n{}", case.input),
        };
        let run = Run { files: Vec::from_iter(file), ..Run::new(build, input, limits, start) };
        let Some(mut ran) = self.context.run(run).await? else { return Ok(None) };
        if *header == CaseCountHeader::CountAndLabel {
            ran.output = without_label(&ran.output);
        }
        let is_original = build == self.judged.build && !self.is_patched;
        let rejection = match ran.usage.ending {
            Ending::Exited(0) if is_original => {
                self.problem.check(self.context, case, &ran.output).await?
            }
            Ending::Exited(0) => self.check_leniently(case, &ran.output).await?,
            _ => None,
        };
        Ok(Some(TestResult::new(case.clone(), ran, rejection, start)))
    }
}
