//! The judge, for a program that the page runs in its own workers.
//!
//! Unlike the rest of the playground this has a state: the judge's future, which goes on a little
//! whenever the page says what has happened.

pub mod desk;
pub mod no_verdict;
pub mod program;
pub mod told;

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Waker};
use std::time::Duration;

use serde::Serialize;

use crate::judge::{Headway, Lab, Report, Ruling, Settings, Subject, Trouble, judge};
use crate::messages::{Language, Localize};
use crate::problem::Problem;
use crate::toolchain::Submission;
use desk::{Desk, Happening, Order};
use no_verdict::NoVerdict;
use told::Told;

pub struct Judging {
    desk: Desk,
    news: Rc<RefCell<News>>,
    /// `None` once it has ended.
    future: Option<Pin<Box<dyn Future<Output = ()>>>>,
}

#[derive(Default)]
struct News {
    headway: Option<Headway>,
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
    /// Unless the program `shows_language`, a compile error may only mean that it is in another.
    pub fn start(
        submission: Submission,
        shows_language: bool,
        problem: Option<Problem>,
        seats: usize,
    ) -> Self {
        let (submission, news) = (Arc::new(submission), Rc::<RefCell<News>>::default());
        let desk = Desk::new(submission.clone(), seats);
        let (mut executor, clock, shared) = (desk.clone(), desk.clone(), news.clone());
        let future = async move {
            let publish = |report: Option<&Report>, has_causes| {
                let news = &mut *shared.borrow_mut();
                (news.report, news.is_unread, news.has_causes) =
                    (report.cloned(), true, has_causes);
            };
            let show = |headway| shared.borrow_mut().headway = Some(headway);
            let tell = |report: &Report| publish(Some(report), false);
            let preview = |report: &Report| publish(Some(report), true);
            let mut lab = Lab::new(&mut executor, &clock, &show, &tell);
            lab.preview = &preview;
            let (names, toolchain) = (vec![submission.source.name.clone()], submission.toolchain);
            let subject =
                Subject { submission: Some(submission), toolchain: Some(toolchain), names };
            let settings = Settings { problem, ..Settings::default() };
            let (report, no_verdict) = match judge(&subject, &settings, lab).await {
                Ok(Report { ruling: Ruling::Refused(_), .. }) if !shows_language => {
                    (None, Some(NoVerdict::UnrecognizedLanguage(toolchain.name)))
                }
                Ok(report) => (Some(report), None),
                Err(Trouble::Interrupted) => (None, None),
                Err(trouble) => (None, Some(NoVerdict::Trouble(trouble))),
            };
            publish(report.as_ref(), true);
            shared.borrow_mut().no_verdict = no_verdict;
        };
        Self { desk, news, future: Some(Box::pin(future)) }
    }

    pub fn proceed(&mut self, happened: Vec<Happening>, now: Duration, language: Language) -> Turn {
        self.desk.receive(happened, now);
        let context = &mut Context::from_waker(Waker::noop());
        self.future.take_if(|future| future.as_mut().poll(context).is_ready());
        let news = &mut *self.news.borrow_mut();
        Turn {
            orders: self.desk.take_orders(),
            stage: news.headway.map(|it| it.localize(language)).unwrap_or_default(),
            done: news.headway.map_or(0.0, |headway| headway.done),
            has_news: std::mem::take(&mut news.is_unread),
            is_over: self.future.is_none(),
        }
    }

    pub fn why_no_verdict(&self, language: Language) -> Option<String> {
        self.news.borrow().no_verdict.as_ref().map(|why| why.localize(language))
    }

    /// The report so far, if there is a verdict.
    pub fn told(&self, language: Language) -> Option<Told> {
        let news = self.news.borrow();
        Told::new(news.report.as_ref()?, news.has_causes, language)
    }
}
