//! Runs cases in parallel, with the outcome that running them one by one would have.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use tiltile_exec::{JudgeError, Start};

use super::run_log::RunLog;
use super::{Runner, Target, TestResult, WarmScreening};
use crate::context::{Stage, StageProgress, Task};
use crate::problem::{CaseRequest, TestCase};

/// The time left is estimated only after this long, since the first runs are not typical.
const PACE_KNOWN_AFTER: Duration = Duration::from_secs(2);

/// Cases to run in order until `stop_when` holds. It stops at the same one on any number of
/// slots.
pub struct Batch<'a> {
    pub stage: Stage,
    pub count: usize,
    /// Asks for the case of that number. `None` skips it, and so does an illegal input.
    pub case: &'a dyn Fn(usize) -> Option<CaseRequest>,
    pub stop_when: &'a dyn Fn(&TestResult) -> bool,
    /// Whether every result is returned.
    pub keeps_results: bool,
    /// The cheapest start that will do. A warm run that fails is repeated in a new process.
    pub start: Start,
    /// Whether a warm failure counts without a repeat, for as long as spot checks confirm such
    /// failures. It is then evidence, and never a verdict.
    pub trusts_warm: bool,
    /// A shorter time limit than the real one. Reaching it is no verdict.
    pub time_limit: Option<Duration>,
    /// A build to run in place of the judged one. Its runs are not logged.
    pub target: Option<Target>,
    /// The time after which no run starts.
    pub last_start: Option<Duration>,
    /// The time at which the runs that are still going are abandoned.
    pub cutoff: Option<Duration>,
}

pub struct BatchResult {
    pub stopped_at: Option<Rc<TestResult>>,
    /// With `keeps_results`, those up to there, by their numbers.
    pub results: BTreeMap<usize, Rc<TestResult>>,
    /// The number of the case that it stopped at, or else of the first that did not run.
    pub reached: usize,
    /// How many cases ran up to there. Those that ran only because a slot was free are left out.
    pub runs: usize,
    /// Whether it stopped or reached its end before time ran out.
    pub is_whole: bool,
}

/// What became of one case.
enum Attempt {
    /// The problem made no case of the request, or did not uphold it.
    Skipped,
    /// The executor gave no result.
    Lost,
    Ran(Rc<TestResult>),
}

impl Runner<'_> {
    /// Returns a batch for the judged build that stops at the first failure, or at the deadline.
    pub fn plan<'s>(
        &self,
        stage: Stage,
        count: usize,
        case: &'s dyn Fn(usize) -> Option<CaseRequest>,
    ) -> Batch<'s> {
        Batch {
            stage,
            count,
            case,
            stop_when: &|result| !result.is_accepted(),
            keeps_results: false,
            start: Start::Warm,
            trusts_warm: false,
            time_limit: None,
            target: None,
            last_start: None,
            cutoff: self.deadline,
        }
    }

    /// Runs one case in a new process, with no other run beside it. Returns `None` if `cutoff`
    /// comes first.
    pub async fn run_alone(
        &mut self,
        stage: Stage,
        target: Option<Target>,
        case: &TestCase,
        cutoff: Option<Duration>,
    ) -> Result<Option<Rc<TestResult>>, JudgeError> {
        let case = |_| Some(case.clone().into());
        let plan = self.plan(stage, 1, &case);
        let batch = Batch { stop_when: &|_| true, start: Start::Alone, target, cutoff, ..plan };
        Ok(self.run_batch(batch).await?.stopped_at)
    }

    /// Runs one case with a shorter `time_limit`, and keeps it out of the log. Returns `None` if
    /// `cutoff` comes first.
    pub async fn probe(
        &mut self,
        stage: Stage,
        case: &TestCase,
        start: Start,
        time_limit: Duration,
        cutoff: Option<Duration>,
    ) -> Result<Option<Rc<TestResult>>, JudgeError> {
        let case = |_| Some(case.clone().into());
        let plan = self.plan(stage, 1, &case);
        let (target, time_limit) = (Some(self.judged), Some(time_limit));
        let batch = Batch { stop_when: &|_| true, start, target, time_limit, cutoff, ..plan };
        Ok(self.run_batch(batch).await?.stopped_at)
    }

    /// Runs a batch, and returns only when none of its runs is left.
    pub async fn run_batch(&mut self, batch: Batch<'_>) -> Result<BatchResult, JudgeError> {
        let mut log = std::mem::take(&mut self.log);
        let outcome = self.run_into(&batch, &mut log).await;
        self.log = log;
        outcome
    }

    async fn run_into(
        &self,
        batch: &Batch<'_>,
        log: &mut RunLog,
    ) -> Result<BatchResult, JudgeError> {
        let (context, began) = (self.context, self.context.now());
        let width = if batch.start == Start::Alone { 1 } else { context.queue_length() };
        let mut tasks: Vec<(usize, Task<Attempt>)> = Vec::new();
        // Numbers from `end` on are no longer wanted.
        let (mut next, mut end) = (0, batch.count);
        let (mut stop, mut finished, mut results) = (None, Vec::new(), BTreeMap::new());
        loop {
            if context.is_past(batch.cutoff) {
                end = end.min(tasks.first().map_or(next, |&(number, _)| number));
            }
            tasks.retain(|&(number, _)| number < end);
            while tasks.len() < width && next < end && !context.is_past(batch.last_start) {
                match (batch.case)(next) {
                    Some(request) => tasks.push((next, Box::pin(self.attempt(request, batch)))),
                    // Finding that there is no case can take long too.
                    None if context.is_past(batch.cutoff) => end = next,
                    None => {}
                }
                next += 1;
            }
            if tasks.is_empty() {
                break;
            }
            self.show(batch.progress(next - tasks.len(), began, context.now()));
            match context.next_done(&mut tasks).await? {
                None | Some((_, Attempt::Skipped)) => {}
                Some((number, Attempt::Lost)) => end = number,
                Some((number, Attempt::Ran(result))) => {
                    finished.push(number);
                    results.extend(batch.keeps_results.then(|| (number, result.clone())));
                    if batch.target.is_none() {
                        log.record(number, &result);
                    }
                    if (batch.stop_when)(&result) {
                        (end, stop) = (number, Some((number, result)));
                    }
                }
            }
        }
        context.until_idle().await?;
        let (number, stopped_at) = stop.unzip();
        let reached = number.unwrap_or(next.min(end));
        let is_counted = |number: usize| number < reached + usize::from(stopped_at.is_some());
        log.end_batch(reached);
        results.retain(|&number, _| is_counted(number));
        Ok(BatchResult {
            runs: finished.into_iter().filter(|&number| is_counted(number)).count(),
            is_whole: stopped_at.is_some() || reached == batch.count,
            stopped_at,
            results,
            reached,
        })
    }

    /// Makes a case and runs it: in a warm runtime if it may, and in a new process unless that
    /// settles it.
    async fn attempt(
        &self,
        request: CaseRequest,
        batch: &Batch<'_>,
    ) -> Result<Attempt, JudgeError> {
        let Some(case) = self.case(request).await? else { return Ok(Attempt::Skipped) };
        let Target { build, limits } = batch.target.unwrap_or(self.judged);
        let run = |start| {
            let mut limits =
                if start == Start::Warm { WarmScreening::limits(limits) } else { limits };
            limits.time = limits.time.min(batch.time_limit.unwrap_or(Duration::MAX));
            self.execute(&case, Target { build, limits }, start, None)
        };
        let mut failed_warm = None;
        if batch.start == Start::Warm && self.warm_screening.takes(&case) {
            match run(Start::Warm).await? {
                None => self.warm_screening.note_declined(),
                Some(warm)
                    if warm.is_accepted()
                        || batch.trusts_warm && self.warm_screening.lets_failure_stand() =>
                {
                    self.warm_screening.note_pass();
                    return Ok(Attempt::Ran(warm.into()));
                }
                warm => failed_warm = warm,
            }
        }
        let start = if batch.start == Start::Warm { Start::Fresh } else { batch.start };
        let Some(result) = run(start).await? else { return Ok(Attempt::Lost) };
        if let Some(warm) = failed_warm
            && (result.is_accepted()
                || batch.trusts_warm && !result.answers_like(&warm, &*self.problem))
        {
            self.warm_screening.note_disagreement();
        }
        if !result.is_accepted() && !self.problem.upholds(self.context, &case).await? {
            return Ok(Attempt::Skipped);
        }
        Ok(Attempt::Ran(result.into()))
    }
}

impl Batch<'_> {
    fn progress(&self, finished: usize, began: Duration, now: Duration) -> StageProgress {
        let spent = now - began;
        let by_pace = (finished > 0 && spent >= PACE_KNOWN_AFTER).then(|| {
            let seconds = spent.as_secs_f64() / finished as f64 * (self.count - finished) as f64;
            Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
        });
        let end = self.last_start.into_iter().chain(self.cutoff).min();
        let by_time = end.map_or(0.0, |end| spent.div_duration_f64(end.saturating_sub(began)));
        StageProgress {
            stage: self.stage,
            done: (finished as f64 / self.count as f64).max(by_time).min(1.0),
            left: by_pace.map(|left| end.map_or(left, |end| left.min(end.saturating_sub(now)))),
        }
    }
}
