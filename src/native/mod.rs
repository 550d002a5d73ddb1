//! The judge's executor on this machine: threads, processes, and a temporary folder.

mod builder;
mod host;
pub mod process;
pub mod sandbox;
mod scratch;
mod seat;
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
pub use subject::{Entrant, Overrides, Prepared, files_of};

use crate::judge::executor::{
    BuildId, Built, Clock, Event, Executor, Ran, Run, RunId, SandboxFailure, Start,
};
use crate::judge::{self, Headway, Lab, Report, Ruling, Settings, Trouble};
use crate::source::Edit;
use crate::toolchain::checks::Profile;
use sandbox::{Isolation, SandboxMode};
use subject::Material;
use worker::{Task, Worker};
use workspace::{Program, Workspace};

/// How often the judge hears that time has passed, and Ctrl-C is looked for.
const TICK: Duration = Duration::from_millis(50);

/// How the caller follows a verdict that is being made.
#[derive(Clone, Copy)]
pub struct Observer<'a> {
    pub is_interrupted: &'a dyn Fn() -> bool,
    pub show: &'a dyn Fn(Headway),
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
) -> Result<Report, Trouble> {
    let mode = match &prepared.material {
        Material::Source { overrides, .. } => overrides.sandbox,
        Material::Command(_) => {
            return judge_with(Isolation::None, prepared, settings, threads, observer);
        }
    };
    let mut isolation =
        if mode == SandboxMode::Off { Isolation::FixedEnvironment } else { Isolation::Sandbox };
    loop {
        match judge_with(isolation, prepared, settings, threads, observer) {
            Err(Trouble::NoSandbox(failure)) if mode != SandboxMode::Required => {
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
) -> Result<Report, Trouble> {
    if isolation == Isolation::Sandbox {
        sandbox::verify()?;
    }
    let machine = Machine::new(prepared, isolation, threads, observer.is_interrupted)?;
    let report = judge_as_it_is(machine, prepared, settings, observer)?;
    // Only a program that does not build alone is changed for it.
    let fuller = match &report.ruling {
        Ruling::Refused(messages) => prepared.completed(messages),
        Ruling::Unfinished(_) | Ruling::Tested(_) => None,
    };
    fuller.map_or(Ok(report), |fuller| judge_with(isolation, &fuller, settings, threads, observer))
}

fn judge_as_it_is(
    mut machine: Machine,
    prepared: &Prepared,
    settings: &Settings,
    Observer { show, tell, .. }: Observer,
) -> Result<Report, Trouble> {
    let clock = Instant::now();
    let judging =
        judge::judge(&prepared.subject, settings, Lab::new(&mut machine, &clock, show, tell));
    let (mut judging, mut context) = (pin!(judging), Context::from_waker(Waker::noop()));
    loop {
        // The machine waits inside its own `poll`, so this does not spin.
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
    Built(BuildId, Built, Option<Arc<Program>>),
    Ran(RunId, Option<Ran>),
}

/// Set to tell a thread that its work is no longer wanted.
#[derive(Clone, Default)]
struct Halt(Arc<AtomicBool>);

impl Halt {
    fn set(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    fn is_set(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

struct Machine<'a> {
    seats: usize,
    isolation: Isolation,
    /// What each of a crowd of runs may take, so that runaways leave the machine half its memory.
    memory_share: u64,
    is_interrupted: &'a dyn Fn() -> bool,
    workspace: Arc<Workspace>,
    programs: HashMap<BuildId, Arc<Program>>,
    running: HashMap<RunId, Halt>,
    builds: usize,
    runs: usize,
    workers: usize,
    /// Dropping it sends the workers home.
    tasks: Option<Sender<Task>>,
    queue: Arc<Mutex<Receiver<Task>>>,
    report: Sender<Result<Done, Trouble>>,
    reports: Receiver<Result<Done, Trouble>>,
    closing: Halt,
    threads: Vec<JoinHandle<()>>,
    /// It is deleted last, after the threads have ended.
    _scratch: Scratch,
}

impl<'a> Machine<'a> {
    fn new(
        prepared: &Prepared,
        isolation: Isolation,
        seats: usize,
        is_interrupted: &'a dyn Fn() -> bool,
    ) -> Result<Self, Trouble> {
        let scratch = Scratch::new(prepared.subject.toolchain.is_some_and(|it| !it.is_script))?;
        let ((tasks, queue), (report, reports)) = (mpsc::channel(), mpsc::channel());
        Ok(Self {
            seats,
            isolation,
            memory_share: process::installed_memory()
                .map_or(u64::MAX, |all| all / 2 / seats as u64),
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
            closing: Halt::default(),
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

    fn hire_worker(&mut self) {
        let worker = Worker::new(self.workspace.clone(), self.workers, self.closing.clone());
        let (queue, report) = (self.queue.clone(), self.report.clone());
        self.workers += 1;
        self.spawn(move || worker.serve(&queue, &report));
    }
}

impl Executor for Machine<'_> {
    fn seats(&self) -> usize {
        self.seats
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
        let (id, abandoned) = (RunId(self.runs), Halt::default());
        self.runs += 1;
        self.running.insert(id, abandoned.clone());
        if self.workers < self.seats.min(self.running.len()) {
            self.hire_worker();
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

    fn poll(&mut self, _: &mut Context) -> Poll<Result<Event, Trouble>> {
        let done = self.reports.recv_timeout(TICK);
        Poll::Ready(match done {
            _ if (self.is_interrupted)() => Err(Trouble::Interrupted),
            Ok(Ok(Done::Built(id, built, program))) => {
                self.programs.extend(program.map(|program| (id, program)));
                Ok(Event::Built(id, built))
            }
            Ok(Ok(Done::Ran(id, ran))) => {
                self.running.remove(&id);
                Ok(Event::Ran(id, ran))
            }
            Ok(Err(trouble)) => Err(trouble),
            Err(_) => Ok(Event::Tick),
        })
    }
}

impl Drop for Machine<'_> {
    fn drop(&mut self) {
        self.closing.set();
        self.tasks = None;
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}
