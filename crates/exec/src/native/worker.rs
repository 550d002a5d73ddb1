//! A thread that runs one case after another.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex};

use super::StopFlag;
use super::host::{RunningHost, order_for};
use super::slot::WorkerSlot;
use super::workspace::{Program, Workspace};
use crate::{BuildId, BuildOutput, Ending, JudgeError, Run, RunId, RunOutput, Start, Usage};

pub struct Task {
    pub id: RunId,
    pub run: Run,
    /// What a runtime's heap is pinned to, even when parallel runs leave this one less memory.
    pub heap: u64,
    pub workspace: Arc<Workspace>,
    pub program: Arc<Program>,
    pub abandoned: StopFlag,
}

/// What a thread has finished.
pub enum Done {
    Built(BuildId, BuildOutput, Option<Arc<Program>>),
    Ran(RunId, Option<RunOutput>),
}

pub struct Worker {
    number: usize,
    closing: StopFlag,
    /// One for each program, by its folder, so that a runtime stays warm while others run.
    slots: HashMap<PathBuf, ProgramSlot>,
}

/// Where a worker runs one program.
struct ProgramSlot {
    host: Option<RunningHost>,
    slot: WorkerSlot,
    /// The build whose script is in the slot.
    installed: Option<BuildId>,
}

impl Worker {
    pub fn new(number: usize, closing: StopFlag) -> Self {
        Self { number, closing, slots: HashMap::new() }
    }

    pub fn serve(
        mut self,
        queue: &Mutex<Receiver<Task>>,
        report: &Sender<Result<Done, JudgeError>>,
    ) {
        let next = || queue.lock().ok()?.recv().ok();
        while let Some(task) = next() {
            drop(report.send(self.perform(&task).map(|ran| Done::Ran(task.id, ran))));
        }
    }

    fn perform(&mut self, task: &Task) -> Result<Option<RunOutput>, JudgeError> {
        let root = &task.workspace.root;
        let slot = match self.slots.entry(root.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let slot = WorkerSlot::new(root, &format!("run{}", self.number))?;
                new.insert(ProgramSlot { host: None, slot, installed: None })
            }
        };
        slot.perform(task, &self.closing)
    }
}

impl ProgramSlot {
    fn perform(
        &mut self,
        task: &Task,
        closing: &StopFlag,
    ) -> Result<Option<RunOutput>, JudgeError> {
        let Task { run, workspace, program, .. } = task;
        let is_unwanted = || task.abandoned.is_set() || closing.is_set();
        if is_unwanted() {
            return Ok(None);
        }
        if self.installed.replace(run.build) != Some(run.build) {
            self.host = None;
            program.install(&self.slot)?;
        }
        run.files.iter().try_for_each(|file| self.slot.put(&file.name, &file.text))?;
        // Empty them, so that what an earlier run wrote is not taken for this one's.
        run.wanted_files.iter().try_for_each(|name| self.slot.put(name, ""))?;
        let usage = match run.start {
            Start::Warm => self.run_warm(task, closing)?,
            Start::Fresh | Start::Alone => {
                let fresh = program.fresh(task.heap).with(&run.arguments);
                let confinement = &program.confinement;
                let outcome =
                    self.slot.run(&fresh, confinement, &run.input, run.limits, &is_unwanted);
                match outcome.as_ref().map(|usage| usage.map(|usage| usage.ending)) {
                    // A Kattis validator that works ends with 42 or 43.
                    Ok(Some(Ending::Exited(0 | 42 | 43))) => workspace.note_success(),
                    Ok(Some(_)) | Err(JudgeError::CannotStart { .. }) => {
                        workspace.check_confinement(closing)?;
                    }
                    Ok(None) | Err(_) => {}
                }
                outcome?
            }
        };
        Ok(usage.map(|usage| self.slot.collect(usage, run)).transpose()?)
    }

    /// Runs a case in the warm runtime. It finishes even if abandoned, since cancelling would kill
    /// the runtime.
    fn run_warm(&mut self, task: &Task, closing: &StopFlag) -> Result<Option<Usage>, JudgeError> {
        let (limits, slot) = (task.run.limits, &self.slot);
        let Some(order) = order_for(&task.run.arguments) else { return Ok(None) };
        let start = || {
            let (host, confinement) = (task.program.host(task.heap)?, &task.program.confinement);
            RunningHost::start(host, confinement, slot, limits, closing)
        };
        let Some(mut host) = self.host.take().or_else(start) else { return Ok(None) };
        slot.write_input(&task.run.input)?;
        let usage = host.run(slot, &order, limits, closing);
        self.host = usage.is_some().then_some(host);
        Ok(usage)
    }
}
