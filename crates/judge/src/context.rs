//! Turns the executor's events into futures, so that a stage or a problem can wait for a build or
//! a run while others go on.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::future::{self, poll_fn};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Poll, ready};
use std::time::Duration;

use tiltile_exec::{
    BuildId, BuildOutput, Clock, Event, Executor, JudgeError, ProgramId, Run, RunId, RunOutput,
};
use tiltile_lang::source::Edit;
use tiltile_lang::toolchain::Submission;
use tiltile_lang::toolchain::checks::Profile;

/// Work that may wait for programs, and may fail. It is boxed so that a trait object can return it.
pub type Task<'a, T> = Pin<Box<dyn Future<Output = Result<T, JudgeError>> + 'a>>;

/// Returns a task that is done already.
pub fn ready<'a, T: 'a>(value: T) -> Task<'a, T> {
    Box::pin(future::ready(Ok(value)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Building and checking a problem's own programs.
    Preparing,
    Building,
    Identifying,
    Suite,
    Measuring,
    Checking,
    Random,
    Confirming,
    Scoring,
    Diagnosing,
    Shrinking,
    Repairing,
    Validating,
    Tracing,
}

#[derive(Clone, Copy, Debug)]
pub struct StageProgress {
    pub stage: Stage,
    /// How much of the stage is done, from 0 to 1.
    pub done: f64,
    /// How long the rest of the stage may take, once that can be told.
    pub left: Option<Duration>,
}

/// The judge's access to the outside: the executor, the clock, and the display of progress.
pub struct JudgeContext<'a> {
    executor: RefCell<&'a mut dyn Executor>,
    clock: &'a dyn Clock,
    pub(crate) show: &'a dyn Fn(StageProgress),
    events: RefCell<Events>,
    /// The builds of the problem's own programs.
    added: RefCell<Vec<AddedBuild>>,
}

struct AddedBuild {
    source: Arc<Submission>,
    profile: Profile,
    program: ProgramId,
    build: BuildId,
}

/// What the executor has reported so far.
#[derive(Default)]
struct Events {
    count: usize,
    builds: HashMap<BuildId, BuildOutput>,
    running: HashSet<RunId>,
    /// The running ones that nobody waits for.
    abandoned: HashSet<RunId>,
    finished: HashMap<RunId, Option<RunOutput>>,
    /// It goes to the next future that waits.
    error: Option<JudgeError>,
}

/// Abandons a run when the future that waits for it is dropped.
struct RunGuard<'c, 'a> {
    context: &'c JudgeContext<'a>,
    run: RunId,
}

impl Drop for RunGuard<'_, '_> {
    fn drop(&mut self) {
        let mut events = self.context.events.borrow_mut();
        events.finished.remove(&self.run);
        if events.running.contains(&self.run) {
            events.abandoned.insert(self.run);
            self.context.executor.borrow_mut().abandon(self.run);
        }
    }
}

impl<'a> JudgeContext<'a> {
    pub fn new(
        executor: &'a mut dyn Executor,
        clock: &'a dyn Clock,
        show: &'a dyn Fn(StageProgress),
    ) -> Self {
        Self {
            executor: executor.into(),
            clock,
            show,
            events: RefCell::default(),
            added: RefCell::default(),
        }
    }

    /// Runs `work` to its end, polling it again after each event of the executor.
    pub async fn drive<T>(&self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        poll_fn(|waker| {
            loop {
                if let Poll::Ready(outcome) = work.as_mut().poll(waker) {
                    return Poll::Ready(outcome);
                }
                let event = ready!(self.executor.borrow_mut().poll(waker));
                self.events.borrow_mut().record(event);
            }
        })
        .await
    }

    /// Waits until `find` returns something, or the executor fails.
    async fn until<T>(&self, find: impl Fn(&mut Events) -> Option<T>) -> Result<T, JudgeError> {
        poll_fn(|_| {
            let mut events = self.events.borrow_mut();
            let outcome = events.error.take().map(Err).or_else(|| find(&mut events).map(Ok));
            outcome.map_or(Poll::Pending, Poll::Ready)
        })
        .await
    }

    /// Waits for the next event. A long computation calls it now and then, to notice Ctrl-C.
    pub async fn next_event(&self) -> Result<(), JudgeError> {
        let seen = self.events.borrow().count;
        self.until(|events| (events.count > seen).then_some(())).await
    }

    /// Builds a program that a problem needs, such as its solution, unless it has been built in
    /// this context.
    pub async fn build_added(
        &self,
        source: &Arc<Submission>,
        profile: Profile,
    ) -> Result<(BuildId, BuildOutput), JudgeError> {
        let build = self.start_added(source, profile)?;
        Ok((build, self.built(build, Stage::Preparing, None).await?.unwrap_or_default()))
    }

    fn start_added(
        &self,
        source: &Arc<Submission>,
        profile: Profile,
    ) -> Result<BuildId, JudgeError> {
        let mut added = self.added.borrow_mut();
        let mut of_source = added.iter().filter(|known| Arc::ptr_eq(&known.source, source));
        if let Some(known) = of_source.clone().find(|known| known.profile == profile) {
            return Ok(known.build);
        }
        let program = match of_source.next() {
            Some(known) => known.program,
            None => self.executor.borrow_mut().add_program(source.clone())?,
        };
        let build = self.build(program, profile, &[]);
        added.push(AddedBuild { source: source.clone(), profile, program, build });
        Ok(build)
    }

    /// Starts a build.
    pub(crate) fn build(&self, program: ProgramId, profile: Profile, edits: &[Edit]) -> BuildId {
        self.executor.borrow_mut().build(program, profile, edits)
    }

    /// Returns a build that counts as refused, and starts nothing.
    pub(crate) fn refused_build(&self) -> BuildId {
        let (build, output) = (BuildId(usize::MAX), BuildOutput::default());
        self.events.borrow_mut().builds.insert(build, BuildOutput { is_refused: true, ..output });
        build
    }

    /// Waits for a build. Returns `None` if `cutoff` comes first.
    pub async fn built(
        &self,
        build: BuildId,
        stage: Stage,
        cutoff: Option<Duration>,
    ) -> Result<Option<BuildOutput>, JudgeError> {
        while !self.events.borrow().builds.contains_key(&build) && !self.is_past(cutoff) {
            (self.show)(StageProgress { stage, done: 0.0, left: None });
            self.next_event().await?;
        }
        Ok(self.events.borrow().builds.get(&build).cloned())
    }

    /// Runs a program. Returns `None` if a warm runtime declines. Dropping the future abandons the
    /// run.
    pub async fn run(&self, run: Run) -> Result<Option<RunOutput>, JudgeError> {
        let run = self.executor.borrow_mut().run(run);
        self.events.borrow_mut().running.insert(run);
        let _guard = RunGuard { context: self, run };
        self.until(|events| events.finished.remove(&run)).await
    }

    /// Waits until the abandoned runs have ended, so that the next run can be alone.
    pub(crate) async fn until_idle(&self) -> Result<(), JudgeError> {
        self.until(|events| events.running.is_empty().then_some(())).await
    }

    /// Removes and returns the first of `tasks` that is done, with its number. If none is, it waits
    /// for one event and returns `None`.
    pub(crate) async fn next_done<T>(
        &self,
        tasks: &mut Vec<(usize, Task<'_, T>)>,
    ) -> Result<Option<(usize, T)>, JudgeError> {
        let first_done = poll_fn(|waker| {
            let mut polled =
                tasks.iter_mut().map(|(_, task)| task.as_mut().poll(waker)).enumerate();
            Poll::Ready(polled.find(|(_, outcome)| outcome.is_ready()))
        });
        match first_done.await {
            Some((at, Poll::Ready(outcome))) => Ok(Some((tasks.remove(at).0, outcome?))),
            _ => self.next_event().await.map(|()| None),
        }
    }

    /// Does `tasks`, several at a time, and returns their results in order. Of several errors it
    /// returns the earliest task's, so that the outcome is the same on any number of slots.
    pub async fn all<'t, T: 't>(
        &self,
        stage: Stage,
        tasks: impl ExactSizeIterator<Item = impl Future<Output = Result<T, JudgeError>> + 't>,
    ) -> Result<Vec<T>, JudgeError> {
        let count = tasks.len();
        let kept_errors = tasks.map(|task| -> Task<'t, _> { Box::pin(async { Ok(task.await) }) });
        let (mut waiting, mut running) = (kept_errors.enumerate(), Vec::new());
        let (mut results, mut end) = (BTreeMap::new(), count);
        loop {
            running.extend(waiting.by_ref().take(self.queue_length() - running.len()));
            running.retain(|&(number, _)| number < end);
            if running.is_empty() {
                return results.into_values().collect();
            }
            let done = results.len() as f64 / count as f64;
            (self.show)(StageProgress { stage, done, left: None });
            if let Some((number, result)) = self.next_done(&mut running).await? {
                end = if result.is_err() { number } else { end };
                results.insert(number, result);
            }
        }
    }

    /// Returns how many runs to ask for at once: a second one for each slot, so that no slot idles
    /// while the next case is made.
    pub(crate) fn queue_length(&self) -> usize {
        2 * self.executor.borrow().slots()
    }

    /// Returns how many times slower than usual programs run here.
    pub fn time_factor(&self) -> u32 {
        self.executor.borrow().time_factor()
    }

    pub(crate) fn is_confined(&self) -> bool {
        self.executor.borrow().is_confined()
    }

    pub fn now(&self) -> Duration {
        self.clock.now()
    }

    pub fn is_past(&self, time: Option<Duration>) -> bool {
        time.is_some_and(|time| self.now() >= time)
    }
}

impl Events {
    fn record(&mut self, event: Result<Event, JudgeError>) {
        self.count += 1;
        match event {
            Ok(Event::Built(build, output)) => drop(self.builds.insert(build, output)),
            Ok(Event::Ran(run, output)) => {
                self.running.remove(&run);
                if !self.abandoned.remove(&run) {
                    self.finished.insert(run, output);
                }
            }
            Ok(Event::Tick) => {}
            Err(error) => self.error = Some(error),
        }
    }
}
