//! A thread that runs one case after another in its seat.

use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex};

use super::host::RunningHost;
use super::seat::Seat;
use super::workspace::{Program, Workspace};
use super::{Done, Halt};
use crate::judge::Trouble;
use crate::judge::executor::{BuildId, Ending, Ran, Run, RunId, Start, Usage};

pub struct Task {
    pub id: RunId,
    pub run: Run,
    /// What a runtime's heap is pinned to, even when a crowd leaves the run less memory.
    pub heap: u64,
    pub program: Arc<Program>,
    pub abandoned: Halt,
}

pub struct Worker {
    workspace: Arc<Workspace>,
    number: usize,
    closing: Halt,
    /// The build whose script is in the seat.
    installed: Option<BuildId>,
    host: Option<RunningHost>,
}

impl Worker {
    pub fn new(workspace: Arc<Workspace>, number: usize, closing: Halt) -> Self {
        Self { workspace, number, closing, installed: None, host: None }
    }

    pub fn serve(mut self, queue: &Mutex<Receiver<Task>>, report: &Sender<Result<Done, Trouble>>) {
        let mut seat = match Seat::new(&self.workspace.root, &format!("run{}", self.number)) {
            Ok(seat) => seat,
            Err(error) => return drop(report.send(Err(error.into()))),
        };
        let next = || queue.lock().ok()?.recv().ok();
        while let Some(task) = next() {
            drop(report.send(self.perform(&task, &mut seat).map(|ran| Done::Ran(task.id, ran))));
        }
    }

    fn perform(&mut self, task: &Task, seat: &mut Seat) -> Result<Option<Ran>, Trouble> {
        let (Task { run, program, .. }, closing) = (task, self.closing.clone());
        let is_unwanted = || task.abandoned.is_set() || closing.is_set();
        if is_unwanted() {
            return Ok(None);
        }
        if self.installed.replace(run.build) != Some(run.build) {
            self.host = None;
            program.install(seat)?;
        }
        if let Some((name, text)) = &run.file {
            seat.put(name, text)?;
        }
        let usage = match run.start {
            Start::Warm => self.run_warm(task, seat)?,
            Start::Fresh | Start::Alone => {
                let (fresh, confinement) = (program.fresh(task.heap), &program.confinement);
                let outcome = seat.run(&fresh, confinement, &run.input, run.limits, &is_unwanted);
                match outcome.as_ref().map(|usage| usage.map(|usage| usage.ending)) {
                    Ok(Some(Ending::Exited(0))) => self.workspace.note_success(),
                    Ok(Some(_)) | Err(Trouble::CannotStart { .. }) => {
                        self.workspace.check_confinement(&closing)?;
                    }
                    Ok(None) | Err(_) => {}
                }
                outcome?
            }
        };
        Ok(usage.map(|usage| seat.collect(usage)).transpose()?)
    }

    /// A warm run is short, so it is let finish even if abandoned. That spares the host.
    fn run_warm(&mut self, task: &Task, seat: &Seat) -> Result<Option<Usage>, Trouble> {
        let limits = task.run.limits;
        let start = || {
            let (host, confinement) = (task.program.host(task.heap)?, &task.program.confinement);
            RunningHost::start(host, confinement, seat, limits, &self.closing)
        };
        let Some(mut host) = self.host.take().or_else(start) else { return Ok(None) };
        seat.lay_out(&task.run.input)?;
        let usage = host.run(seat, limits.time, &self.closing);
        self.host = usage.is_some().then_some(host);
        Ok(usage)
    }
}
