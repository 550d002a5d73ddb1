//! The judge's reports and warnings, in words.

mod against;
mod counterexample;
mod crash;
mod difference;
mod outputs;
mod repair;
mod report;
mod rounds;
mod warnings;

use std::time::Duration;

pub use outputs::side_by_side;
pub use report::{paragraphs, unfinished};
pub use rounds::changes;
use tiltile_i18n::{Language, Localize, grouped, say};
pub use warnings::{notes, summary_notes};

use crate::context::{Stage, StageProgress};
use crate::paragraph::Advice;
use crate::report::Report;
use crate::run::Verdict;

fn advice_in(report: &Report) -> Advice {
    if report.is_hint { Advice::Withheld } else { Advice::Given }
}

fn has_random_cases(report: &Report) -> bool {
    report.problem.as_ref().is_some_and(|detected| detected.problem.random_cases() > 0)
}

pub fn milliseconds(time: Duration) -> String {
    format!("{} ms", grouped(time.as_micros().div_ceil(1000)))
}

/// Returns an estimate, in whole seconds or minutes.
fn time_left(time: Duration, language: Language) -> String {
    match time.as_secs() {
        seconds @ ..120 => say!(language, judge::seconds_left, seconds = seconds + 1),
        seconds => say!(language, judge::minutes_left, minutes = grouped(seconds.div_ceil(60))),
    }
}

impl Localize for Verdict {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::Accepted => say!(language, judge::accepted),
            Self::WrongAnswer => say!(language, judge::wrong_answer),
            Self::TimeLimit => say!(language, judge::time_limit_exceeded),
            Self::MemoryLimit => say!(language, judge::memory_limit_exceeded),
            Self::RuntimeError => say!(language, judge::runtime_error),
            Self::OutputLimit => say!(language, judge::output_limit_exceeded),
            Self::CompileError => say!(language, judge::compile_error),
            Self::Different => say!(language, against::different),
            Self::Same => say!(language, against::same),
        }
    }
}

impl Localize for StageProgress {
    fn localize(&self, language: Language) -> String {
        let stage = match self.stage {
            Stage::Preparing => say!(language, judge::preparing),
            Stage::Building => say!(language, judge::building),
            Stage::Identifying => say!(language, judge::identifying),
            Stage::Suite => say!(language, judge::running_suite),
            Stage::Measuring => say!(language, judge::measuring),
            Stage::Checking => say!(language, judge::checking),
            Stage::Random => say!(language, judge::running_random),
            Stage::Confirming => say!(language, judge::confirming),
            Stage::Scoring => say!(language, grade::scoring),
            Stage::Diagnosing => say!(language, judge::diagnosing),
            Stage::Shrinking => say!(language, judge::shrinking),
            Stage::Repairing => say!(language, repair::repairing),
            Stage::Validating => say!(language, repair::validating),
            Stage::Tracing => say!(language, step::watching),
        };
        match self.left {
            Some(left) => format!("{stage}, {}", time_left(left, language)),
            None => stage,
        }
    }
}
