//! The judge, for programs that the page runs in its own workers.
//!
//! Unlike the rest of the playground this has a state: a future, which goes on a little whenever the
//! page says what has happened.

pub mod against;
pub mod executor;
pub mod format;
mod no_verdict;
pub mod opening;
pub mod program;
pub mod report;
mod trial;

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{self, Waker};
use std::time::Duration;

use against::{Against, PastedProblem};
use executor::{BrowserExecutor, Order, RunnerEvent};
use no_verdict::NoVerdict;
use opening::Opening;
use program::Program;
use report::{Block, ShownReport};
use serde::Serialize;
use tiltile_builtin::choose_problem;
use tiltile_exec::{JudgeError, Subject};
use tiltile_folder::{AgainstProblem, Preparation};
use tiltile_i18n::{Language, Localize, say};
use tiltile_judge::problem::Unknowns;
use tiltile_judge::report::{JudgeOutcome, Report};
use tiltile_judge::{
    DetectedProblem, JudgeContext, Observer, ProblemChoice, Settings, StageProgress, judge,
};
use tiltile_lang::toolchain::Submission;
use tiltile_puzzles::problem::Problem;
use trial::TrialOutcome;

use crate::{Context, RequestError};

#[derive(Default)]
pub struct Judging {
    /// The judging or the trial that was started last.
    task: Option<BrowserTask>,
    state: Rc<RefCell<JudgeState>>,
    trial: Rc<RefCell<Option<TrialOutcome>>>,
}

struct BrowserTask {
    executor: BrowserExecutor,
    progress: Rc<Cell<Option<StageProgress>>>,
    /// `None` once it has ended.
    future: Option<Pin<Box<dyn Future<Output = ()>>>>,
}

#[derive(Default)]
struct JudgeState {
    compared: Option<Rc<AgainstProblem>>,
    report: Option<Report>,
    no_verdict: Option<NoVerdict>,
    is_unread: bool,
    has_causes: bool,
}

/// What the page is to do next.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Turn {
    orders: Vec<Order>,
    stage: String,
    /// How much of the stage is done, from 0 to 1.
    done: f64,
    /// Whether the report has changed.
    has_news: bool,
    is_over: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Findings {
    report: Option<ShownReport>,
    /// Why there is no verdict, unless the judge was stopped.
    no_verdict: Vec<Block>,
    /// The format of the input, once a comparison has got that far. It is empty if none fits.
    format: Option<String>,
}

impl BrowserTask {
    fn start(
        submission: Arc<Submission>,
        slots: usize,
        work: impl AsyncFnOnce(BrowserExecutor, &dyn Fn(StageProgress)) + 'static,
    ) -> Self {
        let (executor, progress) =
            (BrowserExecutor::new(submission, slots), Rc::new(Cell::new(None)));
        let (own, shown) = (executor.clone(), progress.clone());
        let future = async move { work(own, &|progress| shown.set(Some(progress))).await };
        Self { executor, progress, future: Some(Box::pin(future)) }
    }
}

impl Judging {
    /// Starts to judge. Returns `None` if a program is in a language that tiltile lacks.
    pub fn start(
        &mut self,
        program: &Program,
        against: Option<&Against>,
        slots: usize,
        &Context { problem, language, .. }: &Context,
    ) -> Result<Option<Opening>, RequestError> {
        (self.task, self.state) = Default::default();
        let submission = Arc::new(program.submission(language)?);
        let pasted = against.map(|it| it.problem(language)).transpose()?;
        let own = program.unsupported_language().map(NoVerdict::UnsupportedLanguage);
        let other =
            against.and_then(Against::unsupported_language).map(NoVerdict::UnsupportedAccepted);
        if let Some(why) = own.or(other) {
            self.state.borrow_mut().no_verdict = Some(why);
            return Ok(None);
        }
        let opening = Opening::new(&submission, pasted.as_ref(), problem);
        let (state, shows_language) = (self.state.clone(), program.shows_language());
        self.task =
            Some(BrowserTask::start(submission.clone(), slots, async move |executor, show| {
                let name = submission.toolchain.name;
                let judging = judge_program(submission, pasted, problem, executor, show, &state);
                let outcome = match judging.await {
                    // A compile error may only mean that the menu names the wrong language.
                    Ok(Report { outcome: JudgeOutcome::Refused(_), .. }) if !shows_language => {
                        Err(Some(NoVerdict::UnrecognizedLanguage(name)))
                    }
                    Ok(report) => Ok(report),
                    Err(JudgeError::Interrupted) => Err(None),
                    Err(error) => Err(Some(NoVerdict::JudgeError(error))),
                };
                let state = &mut *state.borrow_mut();
                state.publish(outcome.as_ref().ok(), true);
                state.no_verdict = outcome.err().flatten();
            }));
        Ok(Some(opening))
    }

    /// Starts to run both programs on `input`. What the judge has found stays.
    pub fn try_input(
        &mut self,
        program: &Program,
        against: &Against,
        input: String,
        slots: usize,
        language: Language,
    ) -> Result<Opening, RequestError> {
        let (submission, pasted) =
            (Arc::new(program.submission(language)?), against.problem(language)?);
        let opening = Opening::new(&submission, Some(&pasted), None);
        self.trial = Rc::default();
        let trial = self.trial.clone();
        self.task =
            Some(BrowserTask::start(submission.clone(), slots, async move |mut executor, show| {
                let clock = executor.clone();
                let context = JudgeContext::new(&mut executor, &clock, show);
                let outcome =
                    context.drive(TrialOutcome::of(&context, &submission, &pasted, &input)).await;
                trial.replace(Some(outcome));
            }));
        Ok(opening)
    }

    pub fn proceed(
        &mut self,
        happened: Vec<RunnerEvent>,
        now: Duration,
        language: Language,
    ) -> Result<Turn, RequestError> {
        let none = || RequestError::Message(say!(language, judge::interrupted));
        let BrowserTask { executor, progress, future } = self.task.as_mut().ok_or_else(none)?;
        executor.receive(happened, now);
        let context = &mut task::Context::from_waker(Waker::noop());
        future.take_if(|future| future.as_mut().poll(context).is_ready());
        Ok(Turn {
            orders: executor.take_orders(),
            stage: progress.get().map(|it| it.localize(language)).unwrap_or_default(),
            done: progress.get().map_or(0.0, |progress| progress.done),
            has_news: std::mem::take(&mut self.state.borrow_mut().is_unread),
            is_over: future.is_none(),
        })
    }

    pub fn findings(&self, language: Language) -> Findings {
        let JudgeState { compared, report, no_verdict, has_causes, .. } = &*self.state.borrow();
        let shown = |report| ShownReport::new(report, compared.as_deref(), *has_causes, language);
        Findings {
            report: report.as_ref().and_then(shown),
            no_verdict: no_verdict.iter().flat_map(|why| why.blocks(language)).collect(),
            format: compared.as_ref().map(|it| it.format().unwrap_or_default().0),
        }
    }

    pub fn trial(&self, language: Language) -> Vec<Block> {
        self.trial.borrow().iter().flat_map(|it| it.blocks(language)).collect()
    }
}

impl JudgeState {
    fn publish(&mut self, report: Option<&Report>, has_causes: bool) {
        (self.report, self.is_unread, self.has_causes) = (report.cloned(), true, has_causes);
    }
}

/// Judges against the `pasted` problem, or else for a puzzle.
async fn judge_program(
    submission: Arc<Submission>,
    pasted: Option<PastedProblem>,
    puzzle: Option<Problem>,
    mut executor: BrowserExecutor,
    show: &dyn Fn(StageProgress),
    state: &RefCell<JudgeState>,
) -> Result<Report, JudgeError> {
    let (names, toolchain) = (vec![submission.source.name.clone()], Some(submission.toolchain));
    let (subject, clock) =
        (Subject { submission: Some(submission), toolchain, names }, executor.clone());
    let choice = match pasted {
        None => choose_problem(&subject, puzzle),
        Some(pasted) => {
            let context = JudgeContext::new(&mut executor, &clock, show);
            let package = pasted.package(pasted.format.as_ref())?;
            let preparing = AgainstProblem::prepare(package, &context, Preparation::default());
            let problem = Rc::new(context.drive(preparing).await?);
            state.borrow_mut().compared = Some(problem.clone());
            ProblemChoice::Known(DetectedProblem::asked(problem))
        }
    };
    let tell = |report: &Report| state.borrow_mut().publish(Some(report), false);
    let preview = |report: &Report| state.borrow_mut().publish(Some(report), true);
    let observer = Observer { show, tell: &tell, preview: &preview };
    judge(&subject, &choice, &Settings::default(), &mut executor, &clock, observer).await
}
