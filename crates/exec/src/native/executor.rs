//! Hands builds and runs to threads, and turns their results into events.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tiltile_lang::source::Edit;
use tiltile_lang::toolchain::Submission;
use tiltile_lang::toolchain::checks::Profile;

use super::build_cache::BuildCache;
use super::sandbox::Isolation;
use super::subject::ProgramSource;
use super::worker::{Done, Task, Worker};
use super::workspace::{Program, Workspace};
use super::{Overrides, Scratch, StopFlag, process};
use crate::{BuildId, Event, Executor, JudgeError, ProgramId, Run, RunId, Start};

/// How often the judge gets a tick, and Ctrl-C is checked.
const TICK: Duration = Duration::from_millis(50);

pub struct NativeExecutor<'a> {
    slots: usize,
    isolation: Isolation,
    /// The memory for each of several parallel runs, so that runaway programs leave the machine
    /// half of its own.
    memory_share: u64,
    is_interrupted: &'a dyn Fn() -> bool,
    /// One for each program, by its number.
    workspaces: Vec<Arc<Workspace>>,
    programs: HashMap<BuildId, Arc<Program>>,
    running: HashMap<RunId, StopFlag>,
    /// The program of each build, by its number.
    builds: Vec<ProgramId>,
    runs: usize,
    workers: usize,
    /// Dropping the sender stops the workers.
    tasks: Option<Sender<Task>>,
    queue: Arc<Mutex<Receiver<Task>>>,
    report: Sender<Result<Done, JudgeError>>,
    reports: Receiver<Result<Done, JudgeError>>,
    closing: StopFlag,
    threads: Vec<JoinHandle<()>>,
    /// The programs' folders. They are deleted last, after the threads have ended.
    folders: Vec<Scratch>,
}

impl<'a> NativeExecutor<'a> {
    pub fn new(isolation: Isolation, slots: usize, is_interrupted: &'a dyn Fn() -> bool) -> Self {
        let ((tasks, queue), (report, reports)) = (mpsc::channel(), mpsc::channel());
        Self {
            slots,
            isolation,
            memory_share: process::installed_memory()
                .map_or(u64::MAX, |all| all / 2 / slots as u64),
            is_interrupted,
            workspaces: Vec::new(),
            programs: HashMap::new(),
            running: HashMap::new(),
            builds: Vec::new(),
            runs: 0,
            workers: 0,
            tasks: Some(tasks),
            queue: Arc::new(Mutex::new(queue)),
            report,
            reports,
            closing: StopFlag::default(),
            threads: Vec::new(),
            folders: Vec::new(),
        }
    }

    /// Gives a program a folder of its own, which is all that its sandbox can read of ours.
    pub fn add(
        &mut self,
        source: ProgramSource,
        cache: Option<BuildCache>,
    ) -> Result<ProgramId, JudgeError> {
        let isolation = match source {
            ProgramSource::Source { .. } => self.isolation,
            ProgramSource::Command(_) => Isolation::None,
        };
        if isolation == Isolation::Sandbox {
            super::sandbox::verify()?;
        }
        let folder = Scratch::new(source.is_compiled())?;
        self.workspaces.push(Workspace::new(source, isolation, folder.0.clone(), cache).into());
        self.folders.push(folder);
        Ok(ProgramId(self.workspaces.len() - 1))
    }

    fn spawn(&mut self, work: impl FnOnce() + Send + 'static) {
        match thread::Builder::new().spawn(work) {
            Ok(thread) => self.threads.push(thread),
            Err(error) => drop(self.report.send(Err(error.into()))),
        }
    }

    fn start_worker(&mut self) {
        let worker = Worker::new(self.workers, self.closing.clone());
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

    fn add_program(&mut self, submission: Arc<Submission>) -> Result<ProgramId, JudgeError> {
        let (overrides, folder) = (Overrides::default(), std::env::current_dir()?);
        self.add(ProgramSource::Source { submission, overrides, folder }, BuildCache::open())
    }

    fn build(&mut self, program: ProgramId, profile: Profile, edits: &[Edit]) -> BuildId {
        let id = BuildId(self.builds.len());
        self.builds.push(program);
        let (workspace, edits) = (self.workspaces[program.0].clone(), edits.to_vec());
        let (report, closing) = (self.report.clone(), self.closing.clone());
        self.spawn(move || {
            let outcome = workspace.build(id, profile, &edits, &closing);
            let done =
                outcome.map(|(built, program)| Done::Built(id, built, program.map(Arc::new)));
            drop(report.send(done));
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
                let workspace = self.workspaces[self.builds[run.build.0].0].clone();
                drop(tasks.send(Task { id, run, heap, workspace, program, abandoned }))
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
