//! The judge, for a program that the page runs in its own workers.
//!
//! Unlike the rest of the playground this has a state: the judge's future, which goes on a little
//! whenever the page says what has happened.

pub mod executor;
pub mod no_verdict;
pub mod program;
pub mod report;

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Waker};
use std::time::Duration;

use executor::{BrowserExecutor, Order, RunnerEvent};
use no_verdict::NoVerdict;
use report::ShownReport;
use serde::Serialize;
use tiltile_builtin::choose_problem;
use tiltile_exec::{JudgeError, Subject};
use tiltile_i18n::{Language, Localize};
use tiltile_judge::report::{JudgeOutcome, Report};
use tiltile_judge::{Observer, Settings, StageProgress, judge};
use tiltile_lang::toolchain::Submission;
use tiltile_puzzles::problem::Problem;

pub struct Judging {
    executor: BrowserExecutor,
    news: Rc<RefCell<News>>,
    /// `None` once it has ended.
    future: Option<Pin<Box<dyn Future<Output = ()>>>>,
}

#[derive(Default)]
struct News {
    progress: Option<StageProgress>,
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

impl Judging {
    /// Starts to judge. Unless the program `shows_language`, a compile error may only mean that it
    /// is in another.
    pub fn start(
        submission: Submission,
        shows_language: bool,
        problem: Option<Problem>,
        slots: usize,
    ) -> Self {
        let (submission, news) = (Arc::new(submission), Rc::<RefCell<News>>::default());
        let executor = BrowserExecutor::new(submission.clone(), slots);
        let (mut for_judge, clock, shared) = (executor.clone(), executor.clone(), news.clone());
        let future = async move {
            let publish = |report: Option<&Report>, has_causes| {
                let news = &mut *shared.borrow_mut();
                (news.report, news.is_unread, news.has_causes) =
                    (report.cloned(), true, has_causes);
            };
            let show = |progress| shared.borrow_mut().progress = Some(progress);
            let tell = |report: &Report| publish(Some(report), false);
            let preview = |report: &Report| publish(Some(report), true);
            let observer = Observer { show: &show, tell: &tell, preview: &preview };
            let (names, toolchain) = (vec![submission.source.name.clone()], submission.toolchain);
            let subject =
                Subject { submission: Some(submission), toolchain: Some(toolchain), names };
            let (choice, settings) = (choose_problem(&subject, problem), Settings::default());
            let judging = judge(&subject, &choice, &settings, &mut for_judge, &clock, observer);
            let (report, no_verdict) = match judging.await {
                Ok(Report { outcome: JudgeOutcome::Refused(_), .. }) if !shows_language => {
                    (None, Some(NoVerdict::UnrecognizedLanguage(toolchain.name)))
                }
                Ok(report) => (Some(report), None),
                Err(JudgeError::Interrupted) => (None, None),
                Err(error) => (None, Some(NoVerdict::JudgeError(error))),
            };
            publish(report.as_ref(), true);
            shared.borrow_mut().no_verdict = no_verdict;
        };
        Self { executor, news, future: Some(Box::pin(future)) }
    }

    pub fn proceed(
        &mut self,
        happened: Vec<RunnerEvent>,
        now: Duration,
        language: Language,
    ) -> Turn {
        self.executor.receive(happened, now);
        let context = &mut Context::from_waker(Waker::noop());
        self.future.take_if(|future| future.as_mut().poll(context).is_ready());
        let news = &mut *self.news.borrow_mut();
        Turn {
            orders: self.executor.take_orders(),
            stage: news.progress.map(|it| it.localize(language)).unwrap_or_default(),
            done: news.progress.map_or(0.0, |progress| progress.done),
            has_news: std::mem::take(&mut news.is_unread),
            is_over: self.future.is_none(),
        }
    }

    pub fn why_no_verdict(&self, language: Language) -> Option<String> {
        self.news.borrow().no_verdict.as_ref().map(|why| why.localize(language))
    }

    /// Returns the report so far, if there is a verdict.
    pub fn told(&self, language: Language) -> Option<ShownReport> {
        let news = self.news.borrow();
        ShownReport::new(news.report.as_ref()?, news.has_causes, language)
    }
}
