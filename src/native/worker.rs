//! A thread that runs one case after another in its slot.

use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex};

use super::host::RunningHost;
use super::slot::WorkerSlot;
use super::workspace::{Program, Workspace};
use super::{Done, StopFlag};
use crate::judge::JudgeError;
use crate::judge::executor::{BuildId, Ending, Run, RunId, RunOutput, Start, Usage};

pub struct Task {
    pub id: RunId,
    pub run: Run,
    /// What a runtime's heap is pinned to, even when parallel runs leave this one less memory.
    pub heap: u64,
    pub program: Arc<Program>,
    pub abandoned: StopFlag,
}

pub struct Worker {
    workspace: Arc<Workspace>,
    number: usize,
    closing: StopFlag,
    /// The build whose script is in the slot.
    installed: Option<BuildId>,
    host: Option<RunningHost>,
}

impl Worker {
    pub fn new(workspace: Arc<Workspace>, number: usize, closing: StopFlag) -> Self {
        Self { workspace, number, closing, installed: None, host: None }
    }

    pub fn serve(
        mut self,
        queue: &Mutex<Receiver<Task>>,
        report: &Sender<Result<Done, JudgeError>>,
    ) {
        let mut slot = match WorkerSlot::new(&self.workspace.root, &format!("run{}", self.number)) {
            Ok(slot) => slot,
            Err(error) => return drop(report.send(Err(error.into()))),
        };
        let next = || queue.lock().ok()?.recv().ok();
        while let Some(task) = next() {
            drop(report.send(self.perform(&task, &mut slot).map(|ran| Done::Ran(task.id, ran))));
        }
    }

    fn perform(
        &mut self,
        task: &Task,
        slot: &mut WorkerSlot,
    ) -> Result<Option<RunOutput>, JudgeError> {
        let (Task { run, program, .. }, closing) = (task, self.closing.clone());
        let is_unwanted = || task.abandoned.is_set() || closing.is_set();
        if is_unwanted() {
            return Ok(None);
        }
        if self.installed.replace(run.build) != Some(run.build) {
            self.host = None;
            program.install(slot)?;
        }
        if let Some(file) = &run.file {
            slot.put(&file.name, &file.text)?;
        }
        let usage = match run.start {
            Start::Warm => self.run_warm(task, slot)?,
            Start::Fresh | Start::Alone => {
                let (fresh, confinement) = (program.fresh(task.heap), &program.confinement);
                let outcome = slot.run(&fresh, confinement, &run.input, run.limits, &is_unwanted);
                match outcome.as_ref().map(|usage| usage.map(|usage| usage.ending)) {
                    Ok(Some(Ending::Exited(0))) => self.workspace.note_success(),
                    Ok(Some(_)) | Err(JudgeError::CannotStart { .. }) => {
                        self.workspace.check_confinement(&closing)?;
                    }
                    Ok(None) | Err(_) => {}
                }
                outcome?
            }
        };
        Ok(usage.map(|usage| slot.collect(usage)).transpose()?)
    }

    /// Runs a case in the warm runtime. It finishes even if abandoned, since cancelling would kill
    /// the runtime.
    fn run_warm(&mut self, task: &Task, slot: &WorkerSlot) -> Result<Option<Usage>, JudgeError> {
        let limits = task.run.limits;
        let start = || {
            let (host, confinement) = (task.program.host(task.heap)?, &task.program.confinement);
            RunningHost::start(host, confinement, slot, limits, &self.closing)
        };
        let Some(mut host) = self.host.take().or_else(start) else { return Ok(None) };
        slot.write_input(&task.run.input)?;
        let usage = host.run(slot, limits.time, &self.closing);
        self.host = usage.is_some().then_some(host);
        Ok(usage)
    }
}
