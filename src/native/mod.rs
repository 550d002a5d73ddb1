//! The judge's executor on this machine: threads, processes, and a temporary folder.

mod builder;
mod host;
pub mod process;
pub mod sandbox;
mod scratch;
mod slot;
mod stack;
mod subject;
mod toolbox;
mod tools;
mod worker;
mod workspace;

use std::collections::HashMap;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub use scratch::Scratch;
pub use subject::{Overrides, Prepared, ProgramSpec, files_of};

use crate::judge::executor::{
    BuildId, BuildOutput, Clock, Event, Executor, Run, RunId, RunOutput, SandboxFailure, Start,
};
use crate::judge::{self, JudgeContext, JudgeError, JudgeOutcome, Report, Settings, StageProgress};
use crate::source::Edit;
use crate::toolchain::checks::Profile;
use sandbox::{Isolation, SandboxMode};
use subject::ProgramSource;
use worker::{Task, Worker};
use workspace::{Program, Workspace};

/// How often the judge gets a tick, and Ctrl-C is checked.
const TICK: Duration = Duration::from_millis(50);

/// The callbacks through which the caller follows the judging.
#[derive(Clone, Copy)]
pub struct Observer<'a> {
    pub is_interrupted: &'a dyn Fn() -> bool,
    pub show: &'a dyn Fn(StageProgress),
    /// Gets each report that comes before the last.
    pub tell: &'a dyn Fn(&Report),
    /// Is told why the program is about to run without the sandbox.
    pub warn: &'a dyn Fn(&SandboxFailure),
}

/// Judges a program here, as confined as this machine and its tools allow. When this returns, none
/// of its processes or files is left.
pub fn judge(
    prepared: &Prepared,
    settings: &Settings,
    threads: usize,
    observer: Observer,
) -> Result<Report, JudgeError> {
    let mode = match &prepared.material {
        ProgramSource::Source { overrides, .. } => overrides.sandbox,
        ProgramSource::Command(_) => {
            return judge_with(Isolation::None, prepared, settings, threads, observer);
        }
    };
    let mut isolation =
        if mode == SandboxMode::Off { Isolation::FixedEnvironment } else { Isolation::Sandbox };
    loop {
        match judge_with(isolation, prepared, settings, threads, observer) {
            Err(JudgeError::NoSandbox(failure)) if mode != SandboxMode::Required => {
                if isolation == Isolation::Sandbox {
                    (observer.warn)(&failure);
                }
                isolation = isolation.weaker();
            }
            outcome => return outcome,
        }
    }
}

fn judge_with(
    isolation: Isolation,
    prepared: &Prepared,
    settings: &Settings,
    threads: usize,
    observer: Observer,
) -> Result<Report, JudgeError> {
    if isolation == Isolation::Sandbox {
        sandbox::verify()?;
    }
    let executor = NativeExecutor::new(prepared, isolation, threads, observer.is_interrupted)?;
    let report = judge_as_it_is(executor, prepared, settings, observer)?;
    // Look for the program's other files only if it does not build alone.
    let fuller = match &report.outcome {
        JudgeOutcome::Refused(messages) => prepared.completed(messages),
        JudgeOutcome::Unfinished(_) | JudgeOutcome::Tested(_) => None,
    };
    fuller.map_or(Ok(report), |fuller| judge_with(isolation, &fuller, settings, threads, observer))
}

fn judge_as_it_is(
    mut executor: NativeExecutor,
    prepared: &Prepared,
    settings: &Settings,
    Observer { show, tell, .. }: Observer,
) -> Result<Report, JudgeError> {
    let clock = Instant::now();
    let judging = judge::judge(
        &prepared.subject,
        settings,
        JudgeContext::new(&mut executor, &clock, show, tell),
    );
    let (mut judging, mut context) = (pin!(judging), Context::from_waker(Waker::noop()));
    loop {
        // The executor blocks inside its own `poll`, so this does not spin.
        if let Poll::Ready(outcome) = judging.as_mut().poll(&mut context) {
            return outcome;
        }
    }
}

impl Clock for Instant {
    fn now(&self) -> Duration {
        self.elapsed()
    }
}

/// What a thread has finished.
enum Done {
    Built(BuildId, BuildOutput, Option<Arc<Program>>),
    Ran(RunId, Option<RunOutput>),
}

/// Set to tell a thread that its work is no longer wanted.
#[derive(Clone, Default)]
struct StopFlag(Arc<AtomicBool>);

impl StopFlag {
    fn set(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    fn is_set(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

struct NativeExecutor<'a> {
    slots: usize,
    isolation: Isolation,
    /// The memory for each of several parallel runs, so that runaway programs leave the machine
    /// half of its own.
    memory_share: u64,
    is_interrupted: &'a dyn Fn() -> bool,
    workspace: Arc<Workspace>,
    programs: HashMap<BuildId, Arc<Program>>,
    running: HashMap<RunId, StopFlag>,
    builds: usize,
    runs: usize,
    workers: usize,
    /// Dropping the sender stops the workers.
    tasks: Option<Sender<Task>>,
    queue: Arc<Mutex<Receiver<Task>>>,
    report: Sender<Result<Done, JudgeError>>,
    reports: Receiver<Result<Done, JudgeError>>,
    closing: StopFlag,
    threads: Vec<JoinHandle<()>>,
    /// It is deleted last, after the threads have ended.
    _scratch: Scratch,
}

impl<'a> NativeExecutor<'a> {
    fn new(
        prepared: &Prepared,
        isolation: Isolation,
        slots: usize,
        is_interrupted: &'a dyn Fn() -> bool,
    ) -> Result<Self, JudgeError> {
        let scratch = Scratch::new(prepared.subject.toolchain.is_some_and(|it| !it.is_script))?;
        let ((tasks, queue), (report, reports)) = (mpsc::channel(), mpsc::channel());
        Ok(Self {
            slots,
            isolation,
            memory_share: process::installed_memory()
                .map_or(u64::MAX, |all| all / 2 / slots as u64),
            is_interrupted,
            workspace: Workspace::new(prepared.material.clone(), isolation, scratch.0.clone())
                .into(),
            programs: HashMap::new(),
            running: HashMap::new(),
            builds: 0,
            runs: 0,
            workers: 0,
            tasks: Some(tasks),
            queue: Arc::new(Mutex::new(queue)),
            report,
            reports,
            closing: StopFlag::default(),
            threads: Vec::new(),
            _scratch: scratch,
        })
    }

    fn spawn(&mut self, work: impl FnOnce() + Send + 'static) {
        match thread::Builder::new().spawn(work) {
            Ok(thread) => self.threads.push(thread),
            Err(error) => drop(self.report.send(Err(error.into()))),
        }
    }

    fn start_worker(&mut self) {
        let worker = Worker::new(self.workspace.clone(), self.workers, self.closing.clone());
        let (queue, report) = (self.queue.clone(), self.report.clone());
        self.workers += 1;
        self.spawn(move || worker.serve(&queue, &report));
    }
}

impl Executor for NativeExecutor<'_> {
    fn slots(&self) -> usize {
        self.slots
    }

    fn is_confined(&self) -> bool {
        self.isolation == Isolation::Sandbox
    }

    fn build(&mut self, profile: Profile, edits: &[Edit]) -> BuildId {
        let id = BuildId(self.builds);
        self.builds += 1;
        let (workspace, edits) = (self.workspace.clone(), edits.to_vec());
        let (report, closing) = (self.report.clone(), self.closing.clone());
        self.spawn(move || {
            let built = workspace.build(id, profile, &edits, &closing);
            drop(
                report.send(
                    built.map(|(built, program)| Done::Built(id, built, program.map(Arc::new))),
                ),
            );
        });
        id
    }

    fn run(&mut self, mut run: Run) -> RunId {
        let (id, abandoned) = (RunId(self.runs), StopFlag::default());
        self.runs += 1;
        self.running.insert(id, abandoned.clone());
        if self.workers < self.slots.min(self.running.len()) {
            self.start_worker();
        }
        let heap = run.limits.memory;
        if run.start != Start::Alone {
            run.limits.memory = heap.min(self.memory_share);
        }
        match (self.programs.get(&run.build).cloned(), &self.tasks) {
            (Some(program), Some(tasks)) => {
                drop(tasks.send(Task { id, run, heap, program, abandoned }))
            }
            _ => drop(self.report.send(Ok(Done::Ran(id, None)))),
        }
        id
    }

    fn abandon(&mut self, run: RunId) {
        self.running.get(&run).inspect(|abandoned| abandoned.set());
    }

    fn poll(&mut self, _: &mut Context) -> Poll<Result<Event, JudgeError>> {
        let done = self.reports.recv_timeout(TICK);
        Poll::Ready(match done {
            _ if (self.is_interrupted)() => Err(JudgeError::Interrupted),
            Ok(Ok(Done::Built(id, built, program))) => {
                self.programs.extend(program.map(|program| (id, program)));
                Ok(Event::Built(id, built))
            }
            Ok(Ok(Done::Ran(id, ran))) => {
                self.running.remove(&id);
                Ok(Event::Ran(id, ran))
            }
            Ok(Err(error)) => Err(error),
            Err(_) => Ok(Event::Tick),
        })
    }
}

impl Drop for NativeExecutor<'_> {
    fn drop(&mut self) {
        self.closing.set();
        self.tasks = None;
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}
