//! Judges other people's programs: hunts for an input that breaks one, and says why it does.
//!
//! This is logic alone. It opens no file, starts no process and reads no clock, but asks an
//! [`Executor`] and a [`Clock`]. So it also runs in a page, and under the mock of its tests.

pub mod diagnose;
mod examine;
pub mod executor;
mod framing;
mod growth;
mod hunt;
mod identify;
mod inspect;
mod lab;
mod lines;
mod log;
mod mend;
mod report;
mod runner;
mod score;
mod screen;
mod scrutiny;
mod several_cases;
mod shrink;
mod study;
#[cfg(test)]
mod tests;
mod trial;
pub mod watch;
mod wiring;

use std::sync::Arc;
use std::time::Duration;

pub use executor::Trouble;
#[cfg(doc)]
use executor::{Clock, Executor};
pub use growth::Cost;
pub use hunt::{RANDOM_CASES, Tally};
pub use identify::{Clue, named_in};
pub use lab::{Headway, Lab, Stage};
pub use lines::{Pointer, Reason};
pub use mend::Fix;
pub use report::{Counterexample, Findings, Report, Ruling, Sign, Warning, Work};
pub use trial::{Trial, Verdict};

use crate::problem::{Problem, suite};
use crate::puzzle::Puzzle;
use crate::source::Habit;
use crate::toolchain::checks::Profile;
use crate::toolchain::{Allowance, Submission, Toolchain};
use executor::Limits;
use framing::Framing;
use identify::{Reading, TextEvidence};
use inspect::Inspector;
use runner::{Runner, Target};
use screen::Screen;
use wiring::Wiring;

/// A longer build, such as Zig's or Go's first, takes nothing from the time for a failure.
const USUAL_BUILD_TIME: Duration = Duration::from_secs(15);

/// What is known of a program before it runs.
pub struct Subject {
    /// `None` for a command, which is ready as it is.
    pub submission: Option<Arc<Submission>>,
    pub toolchain: Option<&'static Toolchain>,
    /// The names on the way to its file, or in its command, the most telling first.
    pub names: Vec<String>,
}

/// `None` leaves a choice to the problem and the language.
#[derive(Clone, Default)]
pub struct Settings {
    pub problem: Option<Problem>,
    /// The user's own cases, with their names.
    pub tests: Vec<(String, Puzzle)>,
    /// The counterexamples to earlier versions of the program, which are tried first.
    pub retried: Vec<Puzzle>,
    pub seed: u64,
    pub random_cases: Option<usize>,
    pub random_time: Option<Duration>,
    pub deadline: Option<Duration>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// Whether every case gets a new process.
    pub is_fresh: bool,
    pub goal: Goal,
    /// Whether the report keeps the fix back. It is searched for all the same, to find its lines.
    pub is_hint: bool,
}

/// How much is to be said of a wrong program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// Its marks, and the causes that show quickly.
    Score,
    Causes,
    #[default]
    Fix,
}

impl Settings {
    /// How many random cases AC needs. No clock decides that unless the user asks for a time, so the
    /// verdict is the same from every command, on any machine and under any load.
    fn required_random_cases(&self) -> usize {
        if self.random_time.is_some() { 0 } else { self.random_cases.unwrap_or(RANDOM_CASES) }
    }

    /// The problem's limits with the language's allowance, unless the user has set others.
    fn limits(&self, problem: Problem, toolchain: Option<&Toolchain>, factor: u32) -> Limits {
        let Allowance { seconds, megabytes } = toolchain.map_or(Allowance::NONE, |it| it.allowance);
        let time = problem.time_limit() * seconds.0 + Duration::from_secs(seconds.1);
        let memory = problem.memory_limit() * megabytes.0 + (megabytes.1 << 20);
        Limits {
            time: self.time_limit.unwrap_or(time * factor),
            memory: self.memory_limit.unwrap_or(memory),
        }
    }
}

pub async fn judge(
    subject: &Subject,
    settings: &Settings,
    mut lab: Lab<'_>,
) -> Result<Report, Trouble> {
    let (began, submission) = (lab.now(), subject.submission.as_deref());
    let evidence = TextEvidence::of(subject);
    let named = settings.problem.map(|it| (it, Clue::Asked)).or_else(|| evidence.problem());
    let files = submission.map_or(&[][..], |submission| &submission.files);
    let mut wiring = Wiring::suggested(files);

    lab.redirections = wiring.edits();
    let build = lab.build(Profile::Judged, &[]);
    let mut inspector = Inspector::start(&mut lab, submission);
    let built = lab.built(build, Stage::Building, None).await?.unwrap_or_default();
    if built.is_refused {
        let ruling = Ruling::Refused(subject.in_users_terms(&built.messages));
        return Ok(subject.report(settings, &wiring.habits(), named, ruling));
    }

    let factor = lab.executor.time_factor();
    let limits_for = |problem| settings.limits(problem, subject.toolchain, factor);
    let problem = named.map_or(Problem::FewestInTen, |(problem, _)| problem);
    let mut runner = Runner {
        judged: Target { build, limits: limits_for(problem) },
        problem,
        began: began.max(lab.now().saturating_sub(USUAL_BUILD_TIME)),
        // A build that crawls must not leave the cases without time.
        deadline: settings.deadline.map(|time| (began + time).max(lab.now() + time / 2)),
        has_open_suspect: false,
        screen: Screen::new(built.can_run_warm && !settings.is_fresh),
        log: Default::default(),
        lab,
    };
    if framing::wants_a_count(&mut runner, named.unzip().0).await? {
        runner.lab.framing = Framing::CountAndLabel;
    }
    if let Some(better) = wiring::improve(&mut runner, files, named.unzip().0).await? {
        (runner.lab.redirections, wiring) = (better.edits(), better);
        inspector = Inspector::start(&mut runner.lab, submission);
    }
    if !runner.lab.executor.is_confined() {
        runner.lab.outside_effect = submission.and_then(|it| it.outside_effect(&wiring.edits()));
    }
    let mut habits = wiring.habits();
    habits.extend((runner.lab.framing != Framing::Plain).then_some(Habit::CaseCount));
    let reading = match named {
        Some((problem, clue)) => Some(Reading { problem, clue, failed: Vec::new() }),
        None => evidence.identify_by_answers(&mut runner, &limits_for).await?,
    };
    let Some(reading) = reading else {
        let skipped = suite::cases(problem).len() + settings.required_random_cases();
        let tally = Tally { skipped, ..Tally::default() };
        return Ok(subject.report(settings, &habits, None, Ruling::Unfinished(tally)));
    };
    runner.set_problem(reading.problem, limits_for(reading.problem));
    let report_of =
        |ruling| subject.report(settings, &habits, Some((reading.problem, reading.clue)), ruling);
    examine::examine(&mut runner, inspector, subject, settings, &reading, &report_of)
        .await
        .map(report_of)
}

impl Subject {
    fn report(
        &self,
        settings: &Settings,
        found: &[Habit],
        problem: Option<(Problem, Clue)>,
        ruling: Ruling,
    ) -> Report {
        let own = self.submission.iter().flat_map(|submission| &submission.habits);
        let habits = own.chain(found).cloned().collect();
        let (submission, toolchain) = (self.submission.clone(), self.toolchain);
        Report { submission, toolchain, problem, habits, ruling, is_hint: settings.is_hint }
    }

    fn in_users_terms(&self, message: &str) -> String {
        self.submission.as_ref().map_or(message.into(), |it| it.in_users_terms(message))
    }
}
