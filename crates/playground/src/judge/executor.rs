//! The judge's executor and clock in a browser. Orders go out to the page, and events come back.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tiltile_exec::{
    BuildId, BuildOutput, Clock, Ending, Event, Executor, JudgeError, ProgramId, Run, RunFile,
    RunId, RunOutput, Start, Usage,
};
use tiltile_lang::source::{Edit, INPUT_FILE, OUTPUT_FILE};
use tiltile_lang::toolchain::Submission;
use tiltile_lang::toolchain::checks::Profile;

/// Python as WebAssembly takes up to about twice its usual time.
const TIME_FACTOR: u32 = 2;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "to", rename_all = "kebab-case")]
pub enum Order {
    /// Says whether the script compiles.
    Check {
        build: usize,
        script: Script,
    },
    Run {
        run: usize,
        job: Job,
    },
    Abandon {
        run: usize,
    },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Script {
    name: String,
    text: String,
    /// The toolchain's id.
    language: &'static str,
    /// Whether it is the accepted program, and not the judged one or an edit of that.
    is_accepted: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Job {
    script: Script,
    input: String,
    /// The files that standard input and output are.
    input_file: &'static str,
    output_file: &'static str,
    milliseconds: f64,
    memory: u64,
    max_output: u64,
    /// Whether a runtime that has run other cases will do.
    is_warm: bool,
    is_alone: bool,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "was", rename_all = "kebab-case")]
pub enum RunnerEvent {
    Checked {
        build: usize,
        refusal: Option<String>,
        can_run_warm: bool,
    },
    /// A run has ended. It has no result if it was abandoned, or a warm runtime declined it.
    Ran {
        run: usize,
        result: Option<RunResult>,
    },
    Stopped,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunResult {
    end: End,
    milliseconds: f64,
    /// 0 where the browser does not tell.
    memory: u64,
    output: String,
    errors: String,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum End {
    Exit(i32),
    OverTime,
    OverMemory,
    OverOutput,
}

#[derive(Clone)]
pub struct BrowserExecutor(Rc<RefCell<ExecutorState>>);

struct ExecutorState {
    /// The judged program is first.
    programs: Vec<Arc<Submission>>,
    slots: usize,
    builds: Vec<Script>,
    runs: usize,
    orders: Vec<Order>,
    events: VecDeque<Event>,
    now: Duration,
    is_stopped: bool,
}

impl BrowserExecutor {
    pub fn new(submission: Arc<Submission>, slots: usize) -> Self {
        Self(Rc::new(RefCell::new(ExecutorState {
            programs: vec![submission],
            slots: slots.max(1),
            builds: Vec::new(),
            runs: 0,
            orders: Vec::new(),
            events: VecDeque::new(),
            now: Duration::ZERO,
            is_stopped: false,
        })))
    }

    pub fn receive(&self, happened: Vec<RunnerEvent>, now: Duration) {
        let state = &mut *self.0.borrow_mut();
        state.now = state.now.max(now);
        for event in happened {
            state.events.push_back(match event {
                RunnerEvent::Checked { build, refusal, can_run_warm } => {
                    let (is_refused, messages) = (refusal.is_some(), refusal.unwrap_or_default());
                    let built =
                        BuildOutput { is_refused, messages, can_run_warm, has_sanitizers: false };
                    Event::Built(BuildId(build), built)
                }
                RunnerEvent::Ran { run, result } => {
                    Event::Ran(RunId(run), result.map(RunOutput::from))
                }
                RunnerEvent::Stopped => {
                    state.is_stopped = true;
                    continue;
                }
            });
        }
        state.events.push_back(Event::Tick);
    }

    pub fn take_orders(&self) -> Vec<Order> {
        std::mem::take(&mut self.0.borrow_mut().orders)
    }
}

pub fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or_default()
}

impl From<RunResult> for RunOutput {
    fn from(RunResult { end, milliseconds, memory, output, errors }: RunResult) -> Self {
        let ending = match end {
            End::Exit(code) => Ending::Exited(code),
            End::OverTime => Ending::OverTime,
            End::OverMemory => Ending::OverMemory,
            End::OverOutput => Ending::OverOutput,
        };
        let usage = Usage { ending, time: duration(milliseconds), memory };
        Self { usage, output: output.into_bytes(), errors, files: Vec::new() }
    }
}

impl Clock for BrowserExecutor {
    fn now(&self) -> Duration {
        self.0.borrow().now
    }
}

impl Executor for BrowserExecutor {
    fn slots(&self) -> usize {
        self.0.borrow().slots
    }

    fn is_confined(&self) -> bool {
        true
    }

    fn time_factor(&self) -> u32 {
        TIME_FACTOR
    }

    fn add_program(&mut self, source: Arc<Submission>) -> Result<ProgramId, JudgeError> {
        let programs = &mut self.0.borrow_mut().programs;
        programs.push(source);
        Ok(ProgramId(programs.len() - 1))
    }

    fn build(&mut self, program: ProgramId, _: Profile, edits: &[Edit]) -> BuildId {
        let ExecutorState { programs, builds, orders, .. } = &mut *self.0.borrow_mut();
        let submission = &programs[program.0];
        let script = Script {
            name: submission.file_name.clone(),
            text: submission.copy(edits).text,
            language: submission.toolchain.id,
            is_accepted: program != ProgramId::JUDGED,
        };
        orders.push(Order::Check { build: builds.len(), script: script.clone() });
        builds.push(script);
        BuildId(builds.len() - 1)
    }

    fn run(&mut self, Run { build, input, limits, start, mut files, .. }: Run) -> RunId {
        let ExecutorState { builds, runs, orders, .. } = &mut *self.0.borrow_mut();
        let job = Job {
            // For a script, the only file that a run brings is another text of it.
            script: files.pop().map_or_else(
                || builds[build.0].clone(),
                |RunFile { name, text }| Script { name, text, ..builds[build.0] },
            ),
            input,
            input_file: INPUT_FILE,
            output_file: OUTPUT_FILE,
            milliseconds: limits.time.as_secs_f64() * 1e3,
            memory: limits.memory,
            max_output: limits.output,
            is_warm: start == Start::Warm,
            is_alone: start == Start::Alone,
        };
        *runs += 1;
        orders.push(Order::Run { run: *runs, job });
        RunId(*runs)
    }

    fn abandon(&mut self, RunId(run): RunId) {
        self.0.borrow_mut().orders.push(Order::Abandon { run });
    }

    fn poll(&mut self, _: &mut Context) -> Poll<Result<Event, JudgeError>> {
        let state = &mut *self.0.borrow_mut();
        if state.is_stopped {
            return Poll::Ready(Err(JudgeError::Interrupted));
        }
        state.events.pop_front().map_or(Poll::Pending, |event| Poll::Ready(Ok(event)))
    }
}
